//! Tic-tac-toe and Gomoku, without a screen.
#![allow(clippy::unwrap_used, reason = "helpers of tests fail by panicking, as tests do")]

#[path = "../support/canvas.rs"]
mod canvas;
mod network;
mod paint;
mod perfect;
mod reading;
