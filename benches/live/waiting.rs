//! What doing nothing costs, and checking the games that have an opponent.

use std::fs;
use std::process::Stdio;
use std::time::Instant;

use gridling::games::gomoku::Gomoku;
use gridling::games::tictactoe::TicTacToe;
use support::desk::{Desk, Process, pause};

use crate::stopwatch;

/// How long a share of the processor is measured over, in milliseconds.
const SPAN: u64 = 5000;

/// Prints the share of one core that `process` takes, all its threads together.
fn load(name: &str, process: &mut Process) {
    let id = process.0.id();
    let nanoseconds = || -> f64 {
        let threads = fs::read_dir(format!("/proc/{id}/task")).unwrap();
        let figures = threads.filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
        figures.map(|line| line.split(' ').next().unwrap().parse::<f64>().unwrap()).sum()
    };
    pause(1500);
    let (before, began) = (nanoseconds(), Instant::now());
    pause(SPAN);
    assert!(process.0.try_wait().unwrap().is_none(), "{name} ended");
    println!("  {name:42} {:.2}% of a core", 100.0 * (nanoseconds() - before) / began.elapsed().as_nanos() as f64);
}

fn practice(desk: &Desk, game: &str) -> Process {
    let practice = desk.gridling(&["practice", game, "--seed", "1"]);
    desk.move_to(&desk.window("Your turn"), 100, 100);
    pause(600);
    practice
}

pub fn run(desk: &Desk) {
    println!("Waiting:");
    let gomoku = practice(desk, "gomoku");
    // The practice game waits for the first move, and Gridling is told to wait for it too.
    let mut play = desk.command(support::program());
    play.args(["play", "gomoku", "--set", "begins=opponent"]).stderr(Stdio::null());
    load("the command line, for a Gomoku opponent", &mut Process::start(&mut play));
    desk.write_settings("format = 1\ngame = \"gomoku\"\n[choices.gomoku]\nbegins = \"opponent\"\n");
    let mut window = desk.gridling(&[]);
    desk.move_to(&desk.window("^Gridling$"), 1400, 100);
    load("the window, idle", &mut window);
    desk.hands("key F8");
    load("the window, for a Gomoku opponent", &mut window);
    drop(window);
    println!("Gomoku in the practice window:");
    stopwatch::play(&Gomoku);
    drop(gomoku);
    println!("Tic-tac-toe in the practice window:");
    let _tictactoe = practice(desk, "tictactoe");
    stopwatch::play(&TicTacToe);
}
