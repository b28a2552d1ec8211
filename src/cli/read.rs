//! `gridling read`.

use std::io::Write;

use serde_json::json;

use super::{Status, args};
use crate::files::screenshot;
use crate::games::{GAMES, ReadError, Refusal};
use crate::player::{Halt, Request};

pub fn run(args: &args::Read) -> anyhow::Result<Status> {
    let mut frame = screenshot::open(&args.image)?;
    let mut reason = Halt::from(ReadError::NoBoard);
    for &game in args.game.as_ref().map_or(GAMES, std::slice::from_ref) {
        let reading = Request::new(game).find_in(&mut frame).map(|session| session.reading());
        let refusal = match reading {
            Ok(reading) if reading.doubtful.is_empty() => {
                let mut out = std::io::stdout();
                if args.json {
                    let grid = reading.grid;
                    let [x, y, w, h] = [grid.x, grid.y, grid.cell_w, grid.cell_h]
                        .map(|px| (f64::from(px) * 100.0).round() / 100.0 + 0.0);
                    let grid = json!({"x": x, "y": y, "cell_w": w, "cell_h": h, "cols": grid.cols, "rows": grid.rows});
                    writeln!(out, "{}", json!({"game": game.name(), "grid": grid, "board": reading.rows()}))?;
                } else {
                    if args.game.is_none() {
                        eprintln!("{} ({})", game.title(), game.name());
                    }
                    writeln!(out, "{}\n", reading.rows().join("\n"))?;
                }
                return Ok(Status::Done);
            }
            Ok(reading) => Refusal::Doubtful(reading.doubtful).into(),
            Err(error) => error.into(),
        };
        if reason == ReadError::NoBoard.into() {
            reason = refusal;
        }
    }
    eprintln!("gridling: {}: {reason}", args.image.display());
    Ok(Status::FellShort)
}
