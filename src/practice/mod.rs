//! The games themselves, for a person or the auto-player to play: one window, and a [`Model`] of each game.
//!
//! Each runs in a process of its own, so the auto-player knows it only by the screen and the mouse.

mod controller;
mod model;
mod window;

pub mod gomoku;
mod sudoku;
mod tictactoe;
mod tiles;

use anyhow::ensure;

pub use controller::Controller;
pub use model::{Model, Role, Score, Stage, WindowStyle};

use crate::games::{Game, with_games};
use crate::language::tr;

/// Deals a game from a seed.
pub type Deal = fn(u64) -> Box<dyn Model>;

macro_rules! deals {
    ($($module:ident::$game:ident,)*) => { &[$((&crate::games::$module::$game, $module::deal)),*] };
}

/// Every game, with its practice model.
pub const PRACTICE_GAMES: &[(&dyn Game, Deal)] = with_games!(deals);

/// Opens the practice window of `game`, with a frame counter if `count_frames`, and returns when it is closed.
///
/// # Errors
/// If no window can be opened, or the game cannot be played over a network.
pub fn open(game: &dyn Game, seed: Option<u64>, network: Option<Role>, count_frames: bool) -> anyhow::Result<()> {
    let (_, deal) =
        PRACTICE_GAMES.iter().find(|(listed, _)| listed.name() == game.name()).expect("each game is listed");
    let mut model = deal(seed.unwrap_or_else(|| fastrand::u64(..)));
    ensure!(network.is_none_or(|role| model.connect(role)), tr!("practice-no-network", game = game.title()));
    window::open(tr!("practice-title", game = game.title()), model, count_frames)
}
