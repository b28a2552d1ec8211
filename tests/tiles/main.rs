//! Color Tiles through its public face: solving, and reading pictures.

#![expect(clippy::unwrap_used, reason = "a failure in a helper should fail its test")]

#[path = "../support/canvas.rs"]
mod canvas;
mod reading;
#[path = "../support/tiles_screen.rs"]
mod screen;
mod solving;
