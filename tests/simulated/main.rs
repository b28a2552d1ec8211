//! The real player on one simulated device that has every fault, against a simulated app of each game.
#![allow(clippy::unwrap_used, reason = "helpers of tests fail by panicking, as tests do")]

mod apps;
mod device;
mod faults;
mod hints;
mod inarow;
mod practice;
mod recordings;
mod steps;
mod sudoku;
mod tiles;
mod toy;
