//! `gridling engine`: carries the Gomocup protocol over standard input and output.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, SyncSender};

use super::args;
use super::output::ExitStatus;
use crate::files;
use crate::games::gomoku::protocol::Brain;

/// No command is this long, a folder's name included. The rest of such a line is dropped.
const MAX_LINE: u64 = 1 << 12;
/// How many lines may wait while a move is chosen.
const BACKLOG: usize = 1 << 10;

/// Whether the program was started as `pbrain-gridling` or the like, as managers start engines.
pub fn is_the_programs_name() -> bool {
    let program = std::env::args_os().next().map(PathBuf::from).unwrap_or_default();
    program.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().starts_with("pbrain-"))
}

pub fn run(args: &args::Engine) -> anyhow::Result<ExitStatus> {
    let stop = Arc::new(AtomicBool::new(false));
    let mut brain = Brain::new(args.threads.map(Into::into), Arc::clone(&stop));
    let (sender, lines) = mpsc::sync_channel(BACKLOG);
    // Reading goes on while a move is chosen, so that END takes effect at once.
    std::thread::spawn(move || listen(&sender, &stop));
    let mut out = io::stdout().lock();
    for line in lines {
        if let Some(answer) = brain.answer(&line) {
            writeln!(out, "{answer}")?;
        }
    }
    Ok(ExitStatus::Done)
}

/// Passes on each line until END or the end of the input.
fn listen(lines: &SyncSender<String>, stop: &AtomicBool) -> io::Result<()> {
    let mut input = BufReader::new(files::as_text(io::stdin()));
    loop {
        let mut bytes = Vec::new();
        match input.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes)? as u64 {
            0 => return Ok(()),
            MAX_LINE if !bytes.ends_with(b"\n") => drop(input.skip_until(b'\n')?),
            _ => {}
        }
        let line = String::from_utf8_lossy(&bytes).into_owned();
        if Brain::is_end(&line) || lines.send(line).is_err() {
            stop.store(true, Ordering::Relaxed);
            return Ok(());
        }
    }
}
