//! A simulated app of each game. It has rules and looks; its faults come from the device.

pub mod inarow;
pub mod practice;
pub mod sudoku;
pub mod tiles;

use std::sync::LazyLock;
use std::time::Duration;

use gridling::games::{Game, Outcome};
use gridling::geometry::{Frame, Gesture, Grid};
use gridling::practice::{Deal, PRACTICE_GAMES};

use crate::toy;

/// Every game and the toy, which stands for the next one, each with its practice model.
fn models() -> impl Iterator<Item = (&'static dyn Game, Deal)> {
    PRACTICE_GAMES.iter().copied().chain([(&toy::Toy as _, toy::deal as _)])
}

/// Those games.
pub static GAMES: LazyLock<Vec<&dyn Game>> = LazyLock::new(|| models().map(|(game, _)| game).collect());

/// Places are counted from the corner of the app's window.
pub trait App {
    fn game(&self) -> &'static dyn Game;

    fn grid(&self) -> Grid;

    /// Its window at `now`.
    fn draw(&mut self, now: Duration) -> &Frame;

    /// Lets an opponent or a timer act.
    fn tick(&mut self, _now: Duration) {}

    /// Makes any opponent answer at once.
    fn hasten(&mut self) {}

    /// Handles `gesture`, and returns whether that was a right thing to send.
    fn take(&mut self, gesture: Gesture, now: Duration) -> bool;

    /// Whether `gesture` would end the game.
    fn is_ended_by(&self, gesture: Gesture) -> bool;

    /// How many moves the player has made.
    fn moves(&self) -> usize;

    fn outcome(&self) -> Option<Outcome>;
}

/// A short game in each kind of app that `game` has. On a desktop each shows where the pointer is.
/// The practice model will do, for a game that has no apps of its own here.
pub fn samples(game: &dyn Game, seed: u64, on_phone: bool) -> Vec<Box<dyn App>> {
    match game.name() {
        "tiles" => vec![Box::new(tiles::sample(seed))],
        "sudoku" => sudoku::samples(seed, on_phone).map(|app| Box::new(app) as _).collect(),
        "gomoku" => vec![Box::new(inarow::gomoku_sample(seed))],
        "tictactoe" => vec![Box::new(inarow::tictactoe_sample(seed))],
        name => {
            let own = models().filter(|(listed, _)| listed.name() == name);
            own.map(|(game, deal)| Box::new(practice::PracticeApp::new(game, deal, seed)) as _).collect()
        }
    }
}
