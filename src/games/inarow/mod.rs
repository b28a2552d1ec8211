//! What tic-tac-toe and Gomoku share: the rules of k in a row, reading a board, and taking turns.

mod course;
mod read;
mod rules;
mod seat;
mod view;

pub use read::Profile;
pub use rules::{Board, End, Rule, Side};

use super::text::{BoardText, TextError};
use super::{Answer, Budget, Choice, Options, ReadError, Remark, Session};
use crate::geometry::{Cell, Frame};

/// Which pieces are ours.
pub const SIDE: Choice = Choice {
    key: "side",
    label: "Play as",
    values: &[("auto", "Whoever is to move"), ("x", "X or black"), ("o", "O or white")],
};

/// Who moves first where the counts do not tell.
pub const BEGINS: Choice =
    Choice { key: "begins", label: "First move", values: &[("me", "Gridling"), ("opponent", "The opponent")] };

/// One k-in-a-row game, as far as it differs from the others.
#[derive(Clone, Copy)]
pub struct Variant {
    /// The boards that it is played on.
    pub profile: Profile,
    /// What wins.
    pub rule: Rule,
    /// Chooses a side's move on an unfinished board.
    pub choose: fn(&Board, Side, Rule, &Budget) -> Option<Chosen>,
}

/// A move, and what there is to say about it.
pub type Chosen = (Cell, Option<Remark>);

impl Variant {
    /// Finds a board in `frame`, and takes a seat at it.
    ///
    /// # Errors
    /// Why nothing in the picture, or at the picked place, is a playable board.
    pub fn locate(self, frame: &Frame, options: &Options) -> Result<Box<dyn Session>, ReadError> {
        let (place, seen) = read::locate(frame, &self.profile, options.pick)?;
        Ok(Box::new(seat::Seat::new(self, place, seen, frame.rect(), options)))
    }

    /// The move of the side that is to move on the board in `text`.
    ///
    /// # Errors
    /// Where the text is not a board of this game.
    pub fn solve(self, text: &BoardText, options: &Options, budget: &Budget) -> Result<Answer, TextError> {
        let board = Board::parse(text)?;
        let Profile { min_side, max_side, .. } = self.profile;
        if !(min_side..=max_side).contains(&board.size().cols) {
            let sizes = if min_side == max_side { min_side.to_string() } else { format!("{min_side} to {max_side}") };
            return Err(text.error(format!("the board is {}. This game has {sizes} rows and columns", board.size())));
        }
        let over = |how: &str| Answer { text: String::new(), shortfall: Some(format!("the game is over: {how}")) };
        if let Some(End::Win { side, .. }) = board.end(self.rule) {
            return Ok(over(&format!("{} has won", side.symbol())));
        }
        let side = board.behind().or(chosen_side(options)).unwrap_or(Side::X);
        let best = (self.choose)(&board, side, self.rule, budget);
        Ok(best.map_or_else(|| over("it is drawn"), |(cell, _)| Answer { text: cell.to_string(), shortfall: None }))
    }
}

fn chosen_side(options: &Options) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| options.value(&SIDE).chars().eq([side.symbol()]))
}
