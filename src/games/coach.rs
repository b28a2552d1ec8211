//! Advice for a person who makes the moves.

use std::fmt;

use super::{Budget, Outcome, Reading, Refusal, Remark};
use crate::geometry::Cell;

/// Follows one game from reading to reading. It knows moves and no gestures, so it cannot click.
pub trait Coach {
    /// What to do on the board that is now seen.
    ///
    /// # Errors
    /// Why there is no advice for this board. A later one may have some again.
    fn advise(&mut self, reading: &Reading, budget: &Budget) -> Result<Advice, Refusal>;
}

/// What a [`Coach`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The person is to move.
    Move(Hint),
    /// The opponent is to move.
    Wait,
    /// The game is over.
    Finished(Outcome),
}

/// The move to make.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hint {
    /// The cell to play, or several that can be played in any order.
    pub tips: Vec<Tip>,
    /// What the game says of its plan.
    pub remark: Option<Remark>,
    /// How the game ends, if this move ends it: many games hide the board at that moment.
    pub ending: Option<Outcome>,
}

/// One cell of a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tip {
    /// Where to play.
    pub cell: Cell,
    /// What to enter there, in a game where a click is not all.
    pub symbol: Option<char>,
}

impl Hint {
    /// A click on `cell`.
    pub fn click(cell: Cell, remark: Option<Remark>, ending: Option<Outcome>) -> Self {
        Self { tips: vec![Tip { cell, symbol: None }], remark, ending }
    }
}

/// The text form: the cell, and `=` with the symbol if there is one.
impl fmt::Display for Tip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell.fmt(f)?;
        self.symbol.map_or(Ok(()), |symbol| write!(f, "={symbol}"))
    }
}
