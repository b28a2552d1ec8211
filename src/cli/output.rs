//! What a command gives back besides its results: messages, and the exit status.

use std::fmt::Display;
use std::io::Write;

/// How a command that could run went. An error is bad usage or an unreadable file: exit status 2.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ExitStatus {
    /// Exit status 0.
    Done,
    /// No board found, no solution, or stopped early: exit status 1.
    FellShort,
}

/// Writes a line to standard error. Unlike `eprintln!`, this does not panic when nobody is reading.
pub fn say(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

pub fn complain(problem: impl Display) {
    say(format_args!("gridling: {problem}"));
}
