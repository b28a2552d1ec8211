//! The Gomoku engine: alpha-beta search over line patterns.
//!
//! | file | its job |
//! |---|---|
//! | `shapes` | what a stone makes along a line, as tables |
//! | `weights` | what those shapes are worth |
//! | `position` | keeps the shapes of every point up to date |
//! | `table` | remembers searched positions |
//! | `search` | looks ahead |
//!
//! A five, a forced block and an open four are played without a search, so no budget is too short for them.

mod position;
mod search;
mod shapes;
mod table;
mod weights;

pub use position::MAX_SIDE;

use crate::games::inarow::{Board, Rule, Side};
use crate::games::{Budget, Outlook, Remark};
use crate::geometry::Cell;
use position::Position;
use search::Search;

/// How good a position is for the side to move.
type Score = i32;
/// The score of a five on the board. Each move until then takes one off.
const WIN: Score = 30_000;
/// Scores from here up are forced wins.
const WON: Score = WIN - 1_000;
/// A depth that no search reaches in the time that anyone would wait.
pub const FULL_DEPTH: u32 = 60;

/// The engine's move, and what lies behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// Where to play.
    pub best: Cell,
    /// What it expects.
    pub outlook: Outlook,
    /// How many moves ahead it looked, not counting forced ones.
    pub depth: u32,
    /// How many positions it visited.
    pub nodes: u64,
}

impl Analysis {
    /// What to tell a person.
    pub const fn remark(&self) -> Remark {
        Remark::Searched { depth: self.depth, outlook: self.outlook }
    }
}

/// The best move of `side` that is found within `budget` and `max_depth` moves, unless the board is full.
///
/// # Panics
/// If the board has more than [`MAX_SIDE`] lines.
pub fn analyse(board: &Board, side: Side, rule: Rule, max_depth: u32, budget: &Budget) -> Option<Analysis> {
    let mut search = Search::new(Position::new(board, side, rule), budget);
    let mut moves = search.candidates();
    let (mut score, first_four) = search.at_a_glance();
    if let Some(point) = first_four {
        moves = vec![point];
    }
    let mut depth = 0;
    while moves.len() > 1 && depth < max_depth && score.abs() < WON && !search.stopped {
        score = search.deepen(&mut moves, depth + 1).unwrap_or(score);
        depth += u32::from(!search.stopped);
    }
    let middle = Cell::new(board.size().rows / 2, board.size().cols / 2);
    let best = moves.first().map(|point| point.cell()).or(board.is_empty().then_some(middle))?;
    let moves_to_five = ((WIN - score.abs()) as u32).div_ceil(2);
    let outlook = match score {
        WON.. => Outlook::WinsIn(moves_to_five),
        _ if score <= -WON => Outlook::LosesIn(moves_to_five),
        _ => Outlook::Open(score),
    };
    Some(Analysis { best, outlook, depth, nodes: search.nodes })
}
