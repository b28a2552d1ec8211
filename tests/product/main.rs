//! What a person meets in every game: detection, hints, steps, profiles, messages and the window.
#![allow(clippy::unwrap_used, reason = "helpers of tests fail by panicking, as tests do")]
#![allow(dead_code, reason = "each game's simulated app is borrowed, and used in part")]

#[path = "../sudoku/app.rs"]
mod app;
#[path = "../support/canvas.rs"]
mod canvas;
#[path = "../sudoku/draw.rs"]
mod draw;
#[path = "../tiles/game.rs"]
mod game;
#[path = "../inarow/paint.rs"]
mod paint;
#[path = "../support/tiles_screen.rs"]
mod screen;
#[path = "../inarow/simulated.rs"]
mod simulated;

mod command_line;
mod detecting;
mod hints;
mod messages;
mod profiles;
mod scenes;
mod steps;
mod window;
