//! Locating and reading boards, beside one xcap capture: `cargo bench --bench reading [-- SCREENSHOT...]`. It needs Linux.

#![allow(dead_code, clippy::unwrap_used, reason = "it borrows a part of the tests' helpers")]

#[path = "../../tests/support/canvas.rs"]
mod canvas;
#[cfg(target_os = "linux")]
#[path = "../../tests/e2e/desk.rs"]
mod desk;
#[cfg(target_os = "linux")]
#[path = "../support/measure.rs"]
mod measure;
#[path = "../../tests/inarow/paint.rs"]
mod paint;
#[cfg(target_os = "linux")]
mod runs;
mod screens;
#[path = "../../tests/sudoku/draw.rs"]
mod sudoku_screen;
#[path = "../../tests/support/tiles_screen.rs"]
mod tiles_screen;

fn main() {
    #[cfg(target_os = "linux")]
    runs::main();
    #[cfg(not(target_os = "linux"))]
    eprintln!("This benchmark needs Xvfb.");
}
