//! The real player on one simulated device that has every fault, against a simulated app of each game.
#![allow(clippy::unwrap_used, reason = "helpers of tests fail by panicking, as tests do")]

#[path = "../support/canvas.rs"]
mod canvas;
#[allow(dead_code, reason = "the tests of reading use the rest")]
#[path = "../sudoku/draw.rs"]
mod draw;
#[path = "../inarow/paint.rs"]
mod paint;
#[path = "../support/tiles_screen.rs"]
mod screen;

mod apps;
mod device;
mod faults;
mod hints;
mod inarow;
mod recordings;
mod steps;
mod sudoku;
mod tiles;

/// How many seeds a test tries: `usual`, or `GRIDLING_SEEDS` for a longer run.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("GRIDLING_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(usual)
}
