//! Compares what a picture shows with the board that is expected.

use crate::games::sudoku::board::{Board, CELLS, SIZE};
use crate::games::sudoku::read::Sheet;
use crate::games::sudoku::seen::SeenCell;
use crate::geometry::Cell;

/// The confidence at which a digit counts as read when it is the one that belongs there.
const EXPECTED: f32 = 0.6;
/// A highlight or an effect may make this many cells unreadable while the board counts as in view.
const MAX_UNCLEAR: usize = 2;

/// What should be on the screen.
pub struct ExpectedBoard {
    /// The board when it was found, with a person's corrections.
    pub start: Board,
    /// The board as last confirmed.
    pub board: Board,
    /// The board to reach, once it is known.
    pub solution: Option<Board>,
    /// For each cell that a person corrected, what it was read as.
    pub misread: [Option<SeenCell>; CELLS],
    /// The cells that are left alone, whatever they show, each with its answer. They count as clues.
    pub hidden: Vec<(usize, u8)>,
}

/// How a cell differs from what is expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difference {
    /// It was empty and has its answer, or the other way round.
    Now(u8),
    /// It cannot be read.
    Unclear,
    /// It was ours to fill, and has another digit than its answer.
    Wrong,
    /// Its clue is gone, or something lies over it.
    Foreign,
}

impl ExpectedBoard {
    pub fn is_hidden(&self, at: usize) -> bool {
        self.hidden.iter().any(|&(hidden, _)| hidden == at)
    }

    /// The clues that are in view, and so safe to click.
    pub fn clues(&self) -> impl Iterator<Item = usize> {
        self.start.filled().filter(|&at| self.is_plain_clue(at))
    }

    /// Whether the clue at `at` was read as it is, so that nothing lies over it.
    pub fn is_plain_clue(&self, at: usize) -> bool {
        !self.is_hidden(at) && self.misread[at].is_none()
    }

    /// The corrected cells that something may lie over. A correction tells what they hold, but does not uncover them.
    pub fn corrected_under_cover(&self) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(|&at| self.misread[at].is_some_and(|first| first.may_be_covered()))
    }

    /// Leaves the `cells` alone from now on, and takes each to hold its answer.
    pub fn hide(&mut self, cells: Vec<(usize, u8)>) {
        cells.iter().for_each(|&(at, digit)| (self.start.0[at], self.board.0[at]) = (digit, digit));
        self.hidden.extend(cells);
    }

    /// The cells of `sheet` that are not as expected, given those that are `covered`.
    pub fn differences(&self, sheet: &Sheet, covered: &[Cell]) -> Vec<(usize, Difference)> {
        let difference = |at: usize| {
            let (seen, known) = (sheet.cells[at], self.board.0[at]);
            let is_answer = self.solution.is_some_and(|solution| solution.0[at] == seen.digit);
            let is_misread_again =
                self.misread[at].is_some_and(|first| first.digit == seen.digit && (first.is_sure() || !seen.is_sure()));
            if covered.contains(&SIZE.cell(at)) {
                Some(Difference::Foreign)
            } else if is_misread_again || (seen.digit == known && seen.confidence >= EXPECTED) {
                None
            } else if known == 0 && is_answer && seen.confidence >= EXPECTED {
                Some(Difference::Now(seen.digit))
            } else if !seen.is_sure() {
                self.misread[at].is_none().then_some(Difference::Unclear)
            } else if self.start.0[at] != 0 {
                Some(Difference::Foreign)
            } else {
                Some(if seen.is(0) { Difference::Now(0) } else { Difference::Wrong })
            }
        };
        (0..CELLS).filter(|&at| !self.is_hidden(at)).filter_map(|at| Some((at, difference(at)?))).collect()
    }
}

/// Whether a board with these `differences` is the expected one. One wrong digit is a fault to
/// report; more are another board, or something over this one.
pub fn is_same_board(differences: impl Iterator<Item = Difference> + Clone) -> bool {
    let count = |kind| differences.clone().filter(|&difference| difference == kind).count();
    count(Difference::Foreign) == 0 && count(Difference::Unclear) <= MAX_UNCLEAR && count(Difference::Wrong) <= 1
}
