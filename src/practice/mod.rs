//! The games themselves, for a person or the auto-player to play.
//!
//! Each runs in a process of its own, so the auto-player knows it only by the screen and the mouse.

mod tiles;

use anyhow::{anyhow, bail};
use eframe::egui::{Vec2, ViewportBuilder};

use crate::games::Game;

/// Opens the practice window of `game`, and returns when it is closed.
///
/// # Errors
/// If no window can be opened.
pub fn open(game: &dyn Game, seed: Option<u64>) -> anyhow::Result<()> {
    let seed = seed.unwrap_or_else(|| fastrand::u64(..));
    let (app, size): (Box<dyn eframe::App>, Vec2) = match game.name() {
        "tiles" => (Box::new(tiles::TilesPractice::new(seed)), tiles::WINDOW),
        name => bail!("There is no practice game for {name}."),
    };
    let viewport = ViewportBuilder::default().with_title(format!("{} practice", game.title())).with_inner_size(size);
    let options = eframe::NativeOptions { viewport: viewport.with_min_inner_size(size / 2.0), ..Default::default() };
    eframe::run_native("gridling-practice", options, Box::new(|_| Ok(app)))
        .map_err(|error| anyhow!("The window could not be opened ({error}). Run Gridling inside a desktop session."))
}
