//! The command line. Results go to standard output, and messages to standard error.

mod args;
#[cfg(windows)]
mod console;
mod devices;
mod engine;
mod help;
mod live;
mod play;
mod profile;
mod progress;
mod read;
mod solve;

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use crate::files::settings::{Opened, Settings};
use crate::language::{Language, tr};
use args::Command;

/// Names a language, ahead of the settings and the system.
const LANGUAGE_VARIABLE: &str = "GRIDLING_LANGUAGE";

/// How a command that could run went. An error is bad usage or an unreadable file: exit status 2.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    /// Exit status 0.
    Done,
    /// No board found, no solution, or stopped early: exit status 1.
    FellShort,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    language().adopt();
    let result = match help::parse().command {
        None if engine::is_the_programs_name() => engine::run(&args::Engine::default()),
        None => in_a_window(crate::ui::open),
        Some(Command::Play(args)) => ensure_mode_is_known().and_then(|()| play::run(&args)),
        Some(Command::Hint(args)) => play::hint(&args),
        Some(Command::Read(args)) => read::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Practice(args)) => {
            in_a_window(|| crate::practice::open(args.game, args.seed, args.role(), args.fps))
        }
        Some(Command::Profile(args)) => profile::run(&args),
        Some(Command::Devices(args)) => devices::run(&args),
        Some(Command::Replay(args)) => play::replay(&args),
        Some(Command::Engine(args)) => engine::run(&args),
        Some(Command::Completions(args)) => help::complete(&args),
    };
    match result {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::FellShort) => ExitCode::from(1),
        // Whoever closed the pipe has all that they wanted.
        Err(error) if error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            complain(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

/// The language that is asked for. It is needed before the arguments are parsed, for their help and errors.
fn language() -> Language {
    let args: Vec<_> = std::env::args_os().map(|arg| arg.to_string_lossy().into_owned()).collect();
    let mut words = args.iter().flat_map(|arg| arg.splitn(2, '='));
    let flag = words.find(|&word| word == "--language").and_then(|_| words.next()?.parse().ok());
    flag.or_else(|| std::env::var(LANGUAGE_VARIABLE).ok()?.parse().ok())
        // A command that needs the settings says what is wrong with them.
        .unwrap_or_else(|| Settings::load(&Settings::path()).unwrap_or_default().language())
}

/// The good lines of the settings. The bad ones are pointed out.
fn settings() -> Settings {
    let path = Settings::path();
    let Opened { settings, mistakes, .. } = Opened::at(&path);
    mistakes.iter().for_each(|mistake| complain(format_args!("{}: {mistake}", path.display())));
    settings
}

/// Nothing clicks while the settings may have been meant to forbid it.
fn ensure_mode_is_known() -> anyhow::Result<()> {
    let Some(doubt) = Opened::at(&Settings::path()).doubt else { return Ok(()) };
    settings();
    anyhow::bail!(tr!("doubt-in-terminal", doubt = doubt))
}

fn in_a_window(open: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<Status> {
    #[cfg(windows)]
    console::close_if_ours();
    open().map(|()| Status::Done)
}

/// Writes a line to standard error. Unlike `eprintln!`, this does not panic when nobody is reading.
fn say(message: impl Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

fn complain(problem: impl Display) {
    say(format_args!("gridling: {problem}"));
}
