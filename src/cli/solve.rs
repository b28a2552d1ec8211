//! `gridling solve`. It streams: each board is answered before the next is read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use indicatif::ProgressBar;

use super::output::{ExitStatus, complain};
use super::{args, progress};
use crate::files::{self, settings::Settings};
use crate::games::text::Splitter;
use crate::games::{Budget, Options};
use crate::language::tr;

/// Longer than the largest board with a space after each cell.
const MAX_LINE: usize = 1 << 16;
/// How long an answer may wait in the buffer for others.
const FLUSH_AFTER: Duration = Duration::from_millis(50);

pub fn run(args: &args::Solve) -> anyhow::Result<ExitStatus> {
    let mut options = Options::default();
    args.choosing.choices.apply([(args.game, &mut options)])?;
    let file = args.file.as_ref().filter(|path| path.as_os_str() != "-");
    let source = file.map_or_else(|| "stdin".into(), |path| path.display().to_string());
    let (input, progress): (Box<dyn Read>, _) = match file {
        Some(path) => {
            let file = File::open(path).with_context(|| tr!("solve-cannot-open", path = source))?;
            let length = file.metadata().map(|about| about.len()).ok().filter(|&length| length > 0);
            (Box::new(file), progress::start(length))
        }
        // It would be drawn over what the person is typing.
        None if io::stdin().is_terminal() => (Box::new(io::stdin()), ProgressBar::hidden()),
        None => (Box::new(io::stdin()), progress::start(None)),
    };
    answer_all(args, &options, BufReader::new(files::as_text(input)), &progress).context(source)
}

/// Reads up to the next LF, CR or CRLF, and returns whether the input goes on. `line` comes with the
/// end of the line before, by which the second half of a CRLF is known, and leaves with its own.
fn read_line(input: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    if line.last() == Some(&b'\r') && input.fill_buf()?.first() == Some(&b'\n') {
        input.consume(1);
    }
    line.clear();
    while line.len() < MAX_LINE {
        let buffer = input.fill_buf()?;
        let end = memchr::memchr2(b'\n', b'\r', buffer);
        let taken = end.map_or(buffer.len(), |end| end + 1);
        line.extend(&buffer[..taken]);
        input.consume(taken);
        if end.is_some() || taken == 0 {
            break;
        }
    }
    Ok(!line.is_empty())
}

fn answer_all(
    args: &args::Solve,
    options: &Options,
    mut input: BufReader<impl Read>,
    progress: &ProgressBar,
) -> anyhow::Result<ExitStatus> {
    let think = args.choosing.think.map_or_else(|| Settings::default().think(), Duration::from_millis);
    // Answers wait here, so that they and the line of progress never share a line of the terminal.
    let (mut answers, mut flushed) = (Vec::new(), Instant::now());
    let flush = |answers: &mut Vec<u8>| progress.suspend(|| io::stdout().write_all(&std::mem::take(answers)));
    let (mut status, mut answered, mut position) = (ExitStatus::Done, 0_usize, 0);
    let (mut splitter, mut line) = (Splitter::new(args.game), Vec::new());
    let mut answer_lines = || -> anyhow::Result<()> {
        for number in 1.. {
            let goes_on = read_line(&mut input, &mut line)?;
            ensure!(line.len() < MAX_LINE, tr!("solve-line-too-long", line = number));
            position += line.len() as u64;
            let boards = splitter.push(std::str::from_utf8(&line)?)?;
            for board in boards.chain(if goes_on { None } else { splitter.finish() }) {
                let answer = args.game.rules(&board, options)?.answer(&Budget::new(think));
                writeln!(answers, "{}", answer.text)?;
                answered += 1;
                if let Some(shortfall) = answer.shortfall {
                    progress.suspend(|| complain(board.error(shortfall)));
                    status = if answer.text.is_empty() { ExitStatus::FellShort } else { status };
                }
            }
            if matches!(input.buffer(), [] | [b'\n']) || flushed.elapsed() > FLUSH_AFTER {
                flush(&mut answers)?;
                flushed = Instant::now();
                if !progress.is_hidden() {
                    progress.set_position(position);
                    progress.set_message(tr!("solve-answered", count = answered));
                }
            }
            if !goes_on {
                break;
            }
        }
        Ok(())
    };
    let result = answer_lines();
    flush(&mut answers)?;
    result?;
    ensure!(answered > 0, tr!("solve-no-board"));
    Ok(status)
}
