//! Color Tiles in Chromium, on the tests' own page, beside the scan baseline.

use std::time::{SystemTime, UNIX_EPOCH};

use gridling::games::tiles::{Board, Colour, Tiles};
use gridling::geometry::Size;
use support::baselines::scan;
use support::browser::{Browser, Setup, Tally};
use support::desk::{Desk, pause};
use support::measure::{memory, spread};

use crate::stopwatch;

const GAMES: u64 = 9;
const BASELINE_GAMES: u64 = 3;
/// Seeds that nothing was tuned on.
const FIRST_SEED: u64 = 5000;
/// The page's board: its size, the middle of its first cell, and its pitch.
const SIZE: Size = Size { cols: 23, rows: 15 };
const FIRST_CELL: [usize; 2] = [45, 70];
const PITCH: usize = 25;

/// Deals `games` games for `play`, and prints the seconds from its call to the last point of each.
fn time(name: &str, desk: &Desk, browser: &Browser, games: u64, mut play: impl FnMut(&Tally)) -> f64 {
    let game = |seed| {
        // As it is for a person who starts play: a pointer on the board would first be moved away.
        desk.hands("mousemove 1000 900");
        browser.deal(Setup { seed, ..Setup::default() });
        let dealt = browser.tally();
        let began = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs_f64();
        play(&dealt);
        let tally = browser.tally();
        assert_eq!((tally.misses, tally.strays), (0, 0), "{name}");
        (tally.scored_at / 1e3 - began, tally)
    };
    let (times, tallies): (Vec<_>, Vec<_>) = (FIRST_SEED..FIRST_SEED + games).map(game).unzip();
    let ([least, median, most], cleared) = (spread(times), tallies.iter().filter(|tally| tally.score == 200).count());
    let clicks = tallies.iter().map(|tally| tally.clicks).sum::<usize>() as f64 / games as f64;
    println!("  {name:24} {median:.2} s ({least:.2} to {most:.2}), {clicks:.1} clicks, {cleared} of {games} at 200");
    median
}

/// The baseline is given the board and its place, and clicks blind.
fn click_by_scan(desk: &Desk, dealt: &Tally) {
    let board = Board::from_fn(SIZE, |cell| usize::try_from(dealt.dealt[SIZE.index(cell)]).ok().and_then(Colour::new));
    let clicks = scan::scan(&board.unwrap()).into_iter().map(|cell| {
        let (x, y) = (FIRST_CELL[0] + PITCH * cell.col, FIRST_CELL[1] + PITCH * cell.row);
        format!("mousemove {x} {y} mousedown 1 mouseup 1 sleep 0.05 ")
    });
    desk.hands(&clicks.collect::<String>());
}

pub fn run(desk: &Desk) {
    println!("Color Tiles in Chromium at interval 0, to the last point:");
    let browser = Browser::open(desk, 1.0);
    let baseline = time("scan baseline at 50 ms", desk, &browser, BASELINE_GAMES, |dealt| click_by_scan(desk, dealt));
    let ours = time("from process start", desk, &browser, GAMES, |_| {
        desk.command(support::program()).args(["play", "tiles", "--interval", "0"]).output().unwrap();
    });
    println!("  {:.1} times as fast", baseline / ours);
    browser.deal(Setup::default());
    stopwatch::play(&Tiles);

    desk.write_settings("format = 1\ninterval_ms = 0\n");
    let window = desk.gridling(&[]);
    desk.move_to(&desk.window("^Gridling$"), 1400, 100);
    pause(1500);
    let [idle, _] = memory(window.0.id());
    time("from the window's key", desk, &browser, BASELINE_GAMES, |_| {
        desk.hands("key F8");
        browser.when("a clear board", |tally| tally.score == 200);
        pause(500);
    });
    println!(
        "  the window holds {idle:.0} MB idle, and at most {:.0} MB more while playing",
        memory(window.0.id())[1] - idle
    );
}
