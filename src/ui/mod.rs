//! The window. It shows events and passes on commands; all work is done on other threads.

mod app;
mod aside;
mod controls;
mod jobs;
mod picker;
mod preview;
mod theme;

use anyhow::anyhow;
use eframe::egui::{Vec2, ViewportBuilder, vec2};

/// The size of the window at first, which is also its least.
const SIZE: Vec2 = vec2(340.0, 532.0);

/// Opens the window, and returns when it is closed.
///
/// # Errors
/// If no window can be opened.
pub fn open() -> anyhow::Result<()> {
    let viewport = ViewportBuilder::default()
        .with_title("Gridling")
        .with_inner_size(SIZE)
        .with_min_inner_size(SIZE)
        .with_drag_and_drop(true)
        .with_always_on_top();
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    eframe::run_native("gridling", options, Box::new(|creation| Ok(Box::new(app::App::new(&creation.egui_ctx)))))
        .map_err(|error| {
            anyhow!("The window could not be opened ({error}). Run Gridling inside a desktop session, or see --help.")
        })
}
