//! Reading one board in one app.

use super::{ReadError, Search, SeenBoard};
use crate::geometry::{Cell, CellRect, Frame, Grid, PixelPos, PixelRect, Rgb};
use crate::vision::grids::Candidate;

/// A floating button lies on at most so many cells each way. With a piece this near, another may lie under it.
const BUTTON_SIDE: usize = 3;
const BUTTON_CLEARANCE: usize = 2;

/// Reads the board at one place. It keeps what it has learnt of the app's looks.
pub trait Reader: Sized + Send + 'static {
    /// Learns and reads the board at `candidate`.
    ///
    /// # Errors
    /// Why that is no playable board of this game.
    fn learn(candidate: &Candidate, search: &Search) -> Result<Found<Self>, ReadError>;

    /// Reads a later picture, unless a shade lies over the board. An empty board may turn out to have another size.
    fn read(&mut self, frame: &Frame) -> Option<Reading>;

    /// The pixels that reading the board at `grid` looks at.
    fn region(&self, grid: &Grid) -> PixelRect {
        grid.bounds()
    }

    /// Whether this board, which was just found, has the looks of the `earlier` one.
    fn is_like(&self, _earlier: &Self) -> bool {
        true
    }

    /// Where to click `cell`, after so many first clicks have had no effect.
    fn aim(&self, grid: &Grid, cell: Cell, _failures: usize) -> PixelPos {
        grid.centre(cell)
    }

    /// A move has shown where it was meant to, so the grid is right.
    fn trust_the_grid(&mut self) {}
}

/// A board that was found.
pub struct Found<R> {
    /// What goes on reading it.
    pub reader: R,
    /// What it holds.
    pub reading: Reading,
}

/// A board as it was read from a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// Where it is.
    pub grid: Grid,
    /// What each cell holds, in reading order.
    pub marks: Vec<Mark>,
    /// Cells that could not be read with confidence. `read` refuses a board with any.
    pub doubtful: Vec<Cell>,
    /// Cells that break the rules.
    pub conflicts: Vec<Cell>,
    /// The buttons beside the board that moves are made with, each with its symbol.
    pub keys: Vec<(char, PixelRect)>,
}

impl Reading {
    /// A reading with no doubt, conflict or key.
    pub fn new(grid: Grid, marks: Vec<Mark>) -> Self {
        Self { grid, marks, doubtful: Vec::new(), conflicts: Vec::new(), keys: Vec::new() }
    }

    /// What the rules are told of it.
    pub fn board(&self) -> SeenBoard {
        let symbols = self.marks.iter().map(|mark| mark.symbol).collect();
        SeenBoard { size: self.grid.size(), symbols, doubtful: self.doubtful.clone() }
    }

    /// The rows of the board's text form.
    pub fn rows(&self) -> Vec<String> {
        self.board().rows()
    }

    /// The places of the board, and of all its keys together if it has any.
    pub fn places(&self) -> impl Iterator<Item = PixelRect> + use<> {
        std::iter::once(self.grid.bounds()).chain(self.keys.iter().map(|&(_, key)| key).reduce(PixelRect::union))
    }

    /// Whether its doubtful cells are so few, so close together and so far from play that a floating button would explain them.
    pub fn can_be_played_around(&self) -> bool {
        let (size, board) = (self.grid.size(), self.board());
        CellRect::around(self.doubtful.iter().copied()).is_some_and(|CellRect { rows, cols }| {
            let is_at_rim = rows.start.min(cols.start) <= 1 || rows.end + 1 >= size.rows || cols.end + 1 >= size.cols;
            let is_near = |piece: Cell| self.doubtful.iter().any(|cell| cell.steps_to(piece) <= BUTTON_CLEARANCE);
            let side = rows.len().max(cols.len());
            is_at_rim && side <= BUTTON_SIDE && 3 * BUTTON_SIDE <= size.cols && !board.filled().any(is_near)
        })
    }

    /// Whether `other` has the same symbols and doubts in the same place.
    pub fn shows_same_as(&self, other: &Self) -> bool {
        self.grid.coincides_with(&other.grid) && self.board() == other.board()
    }

    /// Whether this is still the game that read as `earlier`, and `cell` reads as it did then.
    pub fn is_unchanged_at(&self, cell: Cell, earlier: &Self) -> bool {
        let seen = |reading: &Self| {
            (reading.marks.get(reading.grid.size().index(cell)).copied(), reading.doubtful.contains(&cell))
        };
        let filled = || earlier.marks.iter().zip(&self.marks).filter(|(then, _)| **then != Mark::EMPTY);
        seen(self) == seen(earlier) && 2 * filled().filter(|(then, now)| then == now).count() >= filled().count()
    }
}

/// What one cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Its character in the text form.
    pub symbol: char,
    /// The colour that it stands for, where the symbol is only a name.
    pub colour: Option<Rgb>,
}

impl Mark {
    /// An empty cell.
    pub const EMPTY: Self = Self { symbol: '.', colour: None };
}
