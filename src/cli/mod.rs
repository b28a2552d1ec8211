//! The command line. Results go to standard output, and messages to standard error.

mod args;
mod devices;
mod engine;
mod play;
mod read;
mod solve;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::Parser;

use args::{Args, Command};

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
    let result = match Args::parse().command {
        None if engine::is_the_programs_name() => engine::run(&args::Engine::default()),
        None => crate::ui::open().map(|()| Status::Done),
        Some(Command::Read(args)) => read::run(&args),
        Some(Command::Solve(args)) => solve::run(&args),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Devices(args)) => devices::run(&args),
        Some(Command::Replay(args)) => play::replay(&args),
        Some(Command::Engine(args)) => engine::run(&args),
        Some(Command::Practice(args)) => {
            crate::practice::open(args.game, args.seed, args.role()).map(|()| Status::Done)
        }
    };
    match result {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::FellShort) => ExitCode::from(1),
        // Whoever closed the pipe has all that they wanted.
        Err(error) if error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("gridling: {error:#}");
            ExitCode::from(2)
        }
    }
}
