//! The board, its rules and its text form.

use crate::games::text::{BoardText, TextError};
use crate::games::{Action, Mark};
use crate::geometry::{Cell, Size};
use crate::language::tr;

/// The size of the board.
pub const SIZE: Size = Size { cols: 9, rows: 9 };
/// The number of cells.
pub const CELLS: usize = SIZE.area();

/// The digit in each cell in reading order, with 0 for an empty one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board(pub [u8; CELLS]);

/// Whether two different cells share a row, a column or a box.
pub const fn are_peers(a: usize, b: usize) -> bool {
    a != b && (a / 9 == b / 9 || a % 9 == b % 9 || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3))
}

/// The character for `digit` in the text form.
pub const fn symbol(digit: u8) -> char {
    if digit == 0 { '.' } else { (b'0' + digit) as char }
}

/// The digit that `symbol` stands for, with 0 for an empty cell.
pub const fn digit(symbol: char) -> Option<u8> {
    match symbol {
        '.' => Some(0),
        '0'..='9' => Some(symbol as u8 - b'0'),
        _ => None,
    }
}

impl Board {
    /// No digit at all.
    pub const EMPTY: Self = Self([0; CELLS]);

    /// Reads nine rows of nine, or one row of 81.
    ///
    /// # Errors
    /// If the text has another size or another symbol.
    pub fn parse(text: &BoardText) -> Result<Self, TextError> {
        let is_grid = text.rows().len() > 1;
        if let Some(row) = text.rows().iter().find(|row| is_grid && row.text.chars().count() != SIZE.cols) {
            return Err(TextError {
                line: row.line,
                problem: tr!("text-sudoku-row", length = row.text.chars().count()),
            });
        }
        let (size, digits) = text.cells(|| tr!("text-cells-sudoku"), digit)?;
        let board = digits.try_into().ok().filter(|_| size == SIZE || size.rows == 1);
        board.map(Self).ok_or_else(|| text.error(tr!("text-not-sudoku", size = size)))
    }

    /// The cells that hold a digit.
    pub fn filled(&self) -> impl Iterator<Item = usize> + Clone {
        (0..CELLS).filter(|&at| self.0[at] != 0)
    }

    /// The cells that hold none.
    pub fn empty(&self) -> impl Iterator<Item = usize> + Clone {
        (0..CELLS).filter(|&at| self.0[at] == 0)
    }

    /// The digits that are not yet on the board nine times.
    pub fn unfinished(&self) -> Vec<u8> {
        (1..=9).filter(|digit| self.0.iter().filter(|&other| other == digit).count() < 9).collect()
    }

    /// This board with `cells` emptied.
    pub fn without(mut self, cells: impl IntoIterator<Item = usize>) -> Self {
        cells.into_iter().for_each(|at| self.0[at] = 0);
        self
    }

    /// This board with the digits of `moves` entered.
    pub fn after(mut self, moves: &[Action]) -> Self {
        for action in moves {
            if let Action::Enter(cell, digit) = *action {
                self.0[SIZE.index(cell)] = digit;
            }
        }
        self
    }

    /// What a reading shows of it.
    pub fn marks(&self) -> Vec<Mark> {
        self.0.iter().map(|&digit| Mark { symbol: symbol(digit), colour: None }).collect()
    }

    /// The cells whose digit is also in a peer.
    pub fn conflicts(&self) -> Vec<Cell> {
        let clashes = |&a: &usize| self.filled().any(|b| self.0[a] == self.0[b] && are_peers(a, b));
        self.filled().filter(clashes).map(|at| SIZE.cell(at)).collect()
    }

    /// All 81 cells on one line.
    pub fn line(&self) -> String {
        String::from_utf8_lossy(&self.0.map(|digit| symbol(digit) as u8)).into_owned()
    }
}

impl std::str::FromStr for Board {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Self::parse(&BoardText::on_line(1, text))
    }
}
