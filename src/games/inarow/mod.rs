//! What tic-tac-toe and Gomoku share: the rules of k in a row, and reading a board.

mod board;
mod read;
mod rules;
mod state;

use std::ops::RangeInclusive;

use serde::Deserialize;

pub use board::{Board, DIRECTIONS, End, Rule, Side};
pub use read::RowReader;
pub use rules::{Chooser, RowRules};
pub use state::{BEGINS, SIDE};

use crate::geometry::Size;

/// Which boards a game is played on, from its file in `config`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoardLimits {
    min_side: usize,
    max_side: usize,
    /// The least distance between two places, in pixels.
    pub min_cell: f32,
}

impl BoardLimits {
    /// How many places a board may have each way.
    pub const fn sides(&self) -> RangeInclusive<usize> {
        self.min_side..=self.max_side
    }

    /// Whether a board may have `size`.
    pub fn allow(&self, size: Size) -> bool {
        size.cols == size.rows && self.sides().contains(&size.cols)
    }
}
