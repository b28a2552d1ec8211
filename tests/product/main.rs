//! What a person meets in every game: detection, profiles, messages and the window.
#![allow(clippy::unwrap_used, reason = "helpers of tests fail by panicking, as tests do")]
#![allow(dead_code, reason = "each game's drawing is borrowed, and used in part")]

#[path = "../support/canvas.rs"]
mod canvas;
#[path = "../sudoku/draw.rs"]
mod draw;
#[path = "../inarow/paint.rs"]
mod paint;
#[path = "../support/tiles_screen.rs"]
mod screen;

mod command_line;
mod detecting;
mod messages;
mod profiles;
mod scenes;
mod window;
