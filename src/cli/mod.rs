//! The command line. Results go to standard output, and messages to standard error.

mod args;
#[cfg(windows)]
mod console;
mod devices;
mod engine;
mod help;
mod live;
mod output;
mod play;
mod profile;
mod progress;
mod read;
mod settings;
mod solve;

use std::io::ErrorKind;
use std::process::ExitCode;

use crate::files::settings::Settings;
use crate::language::Language;
use args::Command;
use output::{ExitStatus, complain};

/// Names a language, ahead of the settings and the system.
const LANGUAGE_VARIABLE: &str = "GRIDLING_LANGUAGE";

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    language().adopt();
    let result = match help::parse().command {
        None if engine::is_the_programs_name() => engine::run(&args::Engine::default()),
        None => in_a_window(crate::ui::open),
        Some(Command::Play(args)) => settings::ensure_mode_is_known().and_then(|()| play::run(&args)),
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
        Ok(ExitStatus::Done) => ExitCode::SUCCESS,
        Ok(ExitStatus::FellShort) => ExitCode::from(1),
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

fn in_a_window(open: impl FnOnce() -> anyhow::Result<()>) -> anyhow::Result<ExitStatus> {
    #[cfg(windows)]
    console::close_if_ours();
    open().map(|()| ExitStatus::Done)
}
