//! Tic-tac-toe and Gomoku, without a screen.
#![allow(clippy::unwrap_used, reason = "helpers of tests fail by panicking, as tests do")]

mod network;
mod perfect;
mod reading;
