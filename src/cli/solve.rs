//! `gridling solve`. It streams: each board is answered before the next is read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};

use super::{Status, args};
use crate::files::{self, settings::Settings};
use crate::games::text::Splitter;
use crate::games::{Budget, Options};

/// Longer than the largest board with a space after each cell.
const MAX_LINE: u64 = 1 << 16;
/// How long an answer may wait in the buffer for others.
const FLUSH_AFTER: Duration = Duration::from_millis(50);

pub fn run(args: &args::Solve) -> anyhow::Result<Status> {
    let options = Options { chosen: args.choosing.chosen(args.game)?, ..Options::default() };
    let file = args.file.as_ref().filter(|path| path.as_os_str() != "-");
    let source = file.map_or("standard input".into(), |path| path.display().to_string());
    let input: Box<dyn Read> = match file {
        Some(path) => Box::new(File::open(path).with_context(|| format!("{source} cannot be opened; check the name"))?),
        None => Box::new(io::stdin()),
    };
    answer_all(args, &options, BufReader::new(files::as_text(input))).context(source)
}

fn answer_all(args: &args::Solve, options: &Options, mut input: BufReader<impl Read>) -> anyhow::Result<Status> {
    let think = args.choosing.think.map_or_else(|| Settings::default().think(), Duration::from_millis);
    let (mut out, mut flushed) = (BufWriter::new(io::stdout().lock()), Instant::now());
    let (mut status, mut answered) = (Status::Done, false);
    let (mut splitter, mut line) = (Splitter::new(args.game), String::new());
    for number in 1.. {
        line.clear();
        let length = input.by_ref().take(MAX_LINE).read_line(&mut line)?;
        ensure!(
            (length as u64) < MAX_LINE,
            "line {number}: it is too long to be a board. Check that this is the right file"
        );
        // The end of the input closes a board as a blank line does, and a lone CR ends a line too.
        let lines = line.trim_end_matches('\n').trim_end_matches('\r').split('\r');
        for board in lines.map(|line| splitter.push(line)).collect::<Result<Vec<_>, _>>()?.into_iter().flatten() {
            let answer = args.game.solve(&board, options, &Budget::new(think))?;
            writeln!(out, "{}", answer.text)?;
            answered = true;
            if let Some(shortfall) = answer.shortfall {
                eprintln!("gridling: {}", board.error(shortfall));
                status = if answer.text.is_empty() { Status::FellShort } else { status };
            }
        }
        if input.buffer().is_empty() || flushed.elapsed() > FLUSH_AFTER {
            out.flush()?;
            flushed = Instant::now();
        }
        if length == 0 {
            break;
        }
    }
    ensure!(answered, "it holds no board. Give rows joined by '/', or a row a line");
    Ok(status)
}
