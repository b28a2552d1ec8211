//! Sudoku in Solo, beside scripts of Tesseract, qqwing and xdotool that are given the geometry.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use gridling::device::Device;
use gridling::device::desktop::Desktop;
use gridling::games::Options;
use gridling::games::sudoku::{Board, SIZE, Sudoku, generate};
use gridling::geometry::{Cell, Frame, Grid};
use support::baselines::tesseract;
use support::desk::{Desk, Process, eventually, pause};
use support::measure::spread;

use crate::stopwatch;

const GAMES: u64 = 5;
/// Seeds that nothing was tuned on.
const FIRST_SEED: u64 = 5000;
const CLUES: usize = 30;
/// From a click to its key in the scripts, in seconds. At 0.005 a key can overtake the click.
const KEY_DELAY: f32 = 0.03;

fn screen() -> Frame {
    Desktop::open(Default::default()).unwrap().capture(None).unwrap()
}

/// The board that the screen shows, and where.
fn shown() -> Option<(String, Grid)> {
    let reading = support::locate(&Sudoku, &screen(), &Options::default()).ok()?.reading();
    Some((reading.rows().concat(), reading.grid))
}

fn open(desk: &Desk, puzzle: &Board) -> (Process, Grid) {
    // In a game id, `a` is one empty cell and `_` ends a number.
    let cells = puzzle.0.map(|digit| if digit == 0 { "a".to_owned() } else { format!("{digit}_") });
    let mut solo = desk.command("/usr/games/sgt-solo");
    solo.arg(format!("3x3:{}", cells.concat()))
        .env("SOLO_TILESIZE", "56")
        .env("NO_AT_BRIDGE", "1")
        .stderr(Stdio::null());
    desk.hands("mousemove 5 5");
    let solo = Process::start(&mut solo);
    eventually("Solo", || shown().filter(|(line, _)| *line == puzzle.line()));
    pause(300);
    (solo, shown().unwrap().1)
}

/// The script is spared the empty cells, and a misread digit is put right for it at no cost.
fn script(desk: &Desk, puzzle: &Board, grid: &Grid, one_tesseract: bool) {
    let clues: Vec<Cell> = puzzle.filled().map(|at| SIZE.cell(at)).collect();
    let mut files = tesseract::save_cells(&screen(), grid, &clues, desk.home()).unwrap();
    if one_tesseract {
        let list = desk.home().join("cells.txt");
        fs::write(&list, files.iter().map(|file| format!("{}\n", file.display())).collect::<String>()).unwrap();
        files = vec![list];
    }
    for file in files {
        assert!(tesseract::command(&file).output().expect("Install tesseract-ocr").status.success());
    }
    let mut qqwing = Command::new("qqwing");
    let qqwing = qqwing.args(["--solve", "--one-line"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let qqwing = qqwing.spawn().expect("Install qqwing");
    writeln!(qqwing.stdin.as_ref().unwrap(), "{}", puzzle.line()).unwrap();
    let solution = qqwing.wait_with_output().unwrap().stdout;
    let entries = puzzle.empty().map(|at| {
        let (centre, digit) = (grid.centre(SIZE.cell(at)), char::from(solution[at]));
        format!(
            "mousemove {:.0} {:.0} mousedown 1 mouseup 1 sleep {KEY_DELAY} key --delay 0 {digit} ",
            centre.x, centre.y
        )
    });
    desk.hands(&entries.collect::<String>());
}

fn time(name: &str, desk: &Desk, games: u64, play: impl Fn(&Board, &Grid)) -> f64 {
    let game = |seed| {
        let (puzzle, solution) = generate(seed, CLUES);
        let (_solo, grid) = open(desk, &puzzle);
        let began = Instant::now();
        play(&puzzle, &grid);
        let time = began.elapsed().as_secs_f64();
        eventually(name, || shown().filter(|(line, _)| *line == solution.line()));
        time
    };
    let [least, median, most] = spread((FIRST_SEED..FIRST_SEED + games).map(game));
    println!("  {name:34} {median:.2} s ({least:.2} to {most:.2})");
    median
}

pub fn run(desk: &Desk) {
    println!("Sudoku in Solo at interval 0, {} empty cells, from process start to exit:", SIZE.area() - CLUES);
    let by_cell = time("script, a Tesseract for each cell", desk, 3, |puzzle, grid| script(desk, puzzle, grid, false));
    let at_once = time("script, one Tesseract for all", desk, 3, |puzzle, grid| script(desk, puzzle, grid, true));
    let ours = time("Gridling", desk, GAMES, |_, _| {
        assert!(
            desk.command(support::program())
                .args(["play", "sudoku", "--interval", "0"])
                .output()
                .unwrap()
                .status
                .success()
        );
    });
    println!("  {:.1} and {:.1} times as fast", by_cell / ours, at_once / ours);
    let _solo = open(desk, &generate(FIRST_SEED, CLUES).0);
    stopwatch::play(&Sudoku);
}
