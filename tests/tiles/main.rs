//! Color Tiles through its public face: solving, reading pictures, and playing a simulated game.

#![expect(clippy::unwrap_used, reason = "a failure in a helper should fail its test")]

#[path = "../support/canvas.rs"]
mod canvas;
mod game;
mod playing;
mod reading;
mod recordings;
#[path = "../support/tiles_screen.rs"]
mod screen;
mod solving;
