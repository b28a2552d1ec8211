//! The window. It shows events and passes on commands; all work is done on other threads.

mod app;
mod commands;
mod controls;
mod device_job;
mod editor;
mod finding;
mod inbox;
mod jobs;
mod menus;
mod notice;
mod overlay;
mod picker;
mod picture;
mod preview;
mod profile_editing;
mod profile_form;
mod shortcuts;
mod stage;
mod store;
mod theme;
mod widgets;
mod window_dodger;

use eframe::egui::{Vec2, ViewportBuilder, vec2};

pub use app::App;
pub use overlay::Overlay;

/// The size of the window at first, which is also its least.
pub const SIZE: Vec2 = vec2(340.0, 572.0);

/// Opens the window, and returns when it is closed.
///
/// # Errors
/// If no window can be opened.
pub fn open() -> anyhow::Result<()> {
    let window = ViewportBuilder::default()
        .with_title("Gridling")
        .with_inner_size(SIZE)
        .with_min_inner_size(SIZE)
        .with_drag_and_drop(true)
        // The mark's viewport can be clear only if this one can.
        .with_transparent(cfg!(target_os = "macos"))
        .with_always_on_top();
    crate::viewport::open(window, |ctx| {
        let mut app = App::new(ctx, &crate::files::folder());
        app.listen_everywhere();
        Box::new(app)
    })
}
