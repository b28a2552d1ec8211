//! `gridling read`.

use std::io::Write;

use serde_json::json;

use super::output::{ExitStatus, complain, say};
use super::{args, profile};
use crate::files::{screenshot, settings::Settings};
use crate::games::{Evidence, Refusal};
use crate::language::tr;
use crate::player::{self, Halt, MAX_BOARDS};

pub fn run(args: &args::Read) -> anyhow::Result<ExitStatus> {
    // What a picture shows does not depend on the settings.
    let requests = profile::requests(&Settings::default(), args.game, args.profile.as_deref())?;
    let mut frame = screenshot::open(&args.image)?;
    let refuse = |reason: Halt| {
        complain(format_args!("{}: {reason}", args.image.display()));
        Ok(ExitStatus::FellShort)
    };
    let boards = match player::boards(&mut frame, &requests, if args.all { MAX_BOARDS } else { 1 }) {
        Ok(boards) => boards,
        Err(error) => return refuse(error.into()),
    };
    let mut out = std::io::stdout();
    for board in boards {
        let (game, reading) = (board.request.game, board.driver.reading());
        if !reading.doubtful.is_empty() {
            return refuse(Refusal::Doubtful(reading.doubtful).into());
        }
        if requests.len() > 1 && board.evidence() == Evidence::Against {
            complain(format_args!(
                "{}: {}",
                args.image.display(),
                tr!("read-other-game", game = game.title(), name = game.name())
            ));
            return Ok(ExitStatus::FellShort);
        }
        if args.json {
            let grid = reading.grid;
            // Adding zero turns a negative zero into a plain one.
            let [x, y, w, h] =
                [grid.x, grid.y, grid.cell_w, grid.cell_h].map(|px| (f64::from(px) * 100.0).round() / 100.0 + 0.0);
            let grid = json!({"x": x, "y": y, "cell_w": w, "cell_h": h, "cols": grid.cols, "rows": grid.rows});
            writeln!(out, "{}", json!({"game": game.name(), "grid": grid, "board": reading.rows()}))?;
        } else {
            if requests.len() > 1 {
                say(format_args!("{} ({})", game.title(), game.name()));
            }
            writeln!(out, "{}\n", reading.rows().join("\n"))?;
        }
    }
    Ok(ExitStatus::Done)
}
