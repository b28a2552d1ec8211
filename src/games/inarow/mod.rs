//! What tic-tac-toe and Gomoku share: the rules of k in a row, reading a board, and taking turns.

mod coach;
mod course;
mod read;
mod rules;
mod seat;
mod view;

pub use read::Profile;
pub use rules::{Board, DIRECTIONS, End, Rule, Side};

use super::text::{BoardText, TextError};
use super::{Answer, Budget, Choice, Coach, Options, ReadError, Remark, Session};
use crate::geometry::{Cell, Frame, Size};
use crate::language::tr;

/// Which pieces are ours.
pub const SIDE: Choice = Choice { key: "side", values: &["auto", "x", "o"] };

/// Who moves first where the counts do not tell.
pub const BEGINS: Choice = Choice { key: "begins", values: &["me", "opponent"] };

/// One k-in-a-row game, as far as it differs from the others.
#[derive(Clone, Copy)]
pub struct Variant {
    /// The boards that it is played on.
    pub profile: Profile,
    /// What wins.
    pub rule: Rule,
    /// Makes the player of one game.
    pub chooser: fn(Rule, &Options) -> Chooser,
}

/// Chooses a side's move on an unfinished board, and may have something to say about it.
pub type Chooser = Box<dyn FnMut(&Board, Side, &Budget) -> Option<(Cell, Option<Remark>)> + Send>;

impl Variant {
    /// Finds a board in `frame`, and takes a seat at it.
    ///
    /// # Errors
    /// Why nothing in the picture, or at the picked place, is a playable board.
    pub fn locate(mut self, frame: &Frame, options: &Options) -> Result<Box<dyn Session>, ReadError> {
        if let Some(size) = options.size.filter(|&size| self.allows(size)) {
            (self.profile.min_side, self.profile.max_side) = (size.cols, size.cols);
        }
        let (place, seen) = read::locate(frame, &self.profile, options.pick)?;
        Ok(Box::new(seat::Seat::new(self, place, seen, frame.rect(), options)))
    }

    /// Whether it is played on boards of `size`.
    pub fn allows(self, size: Size) -> bool {
        size.cols == size.rows && (self.profile.min_side..=self.profile.max_side).contains(&size.cols)
    }

    /// Gives hints for one game.
    pub fn coach(self, options: &Options) -> Box<dyn Coach> {
        Box::new(coach::RowCoach::new(self, options))
    }

    /// The move of the side that is to move on the board in `text`.
    ///
    /// # Errors
    /// Where the text is not a board of this game.
    pub fn solve(self, text: &BoardText, options: &Options, budget: &Budget) -> Result<Answer, TextError> {
        let board = Board::parse(text)?;
        let Profile { min_side, max_side, .. } = self.profile;
        if !self.allows(board.size()) {
            let sizes = if min_side == max_side {
                min_side.to_string()
            } else {
                tr!("range", least = min_side, most = max_side)
            };
            return Err(text.error(tr!("text-other-size", size = board.size(), sizes = sizes)));
        }
        let over = |how| Answer { text: String::new(), shortfall: Some(how) };
        if let Some(End::Win { side, .. }) = board.end(self.rule) {
            return Ok(over(tr!("text-won", side = side.symbol())));
        }
        let side = board.behind().or(course::Wishes::of(options).side).unwrap_or(Side::X);
        let best = (self.chooser)(self.rule, options)(&board, side, budget);
        Ok(best.map_or_else(|| over(tr!("text-drawn")), |(cell, _)| Answer { text: cell.to_string(), shortfall: None }))
    }
}
