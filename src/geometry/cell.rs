//! Places on a board.

use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// A place on a board, counted from 0 at the top left. Its text form is `row,col`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// Rows above this one.
    pub row: usize,
    /// Columns left of this one.
    pub col: usize,
}

impl Cell {
    /// The cell at `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The text form of `cells`, separated by spaces.
    pub fn list(cells: &[Self]) -> String {
        cells.iter().map(Self::to_string).collect::<Vec<_>>().join(" ")
    }

    /// How many steps it is to `other`, where a step may be diagonal.
    pub fn steps_to(self, other: Self) -> usize {
        self.row.abs_diff(other.row).max(self.col.abs_diff(other.col))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// The size of a board, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Size {
    /// Cells in a row.
    pub cols: usize,
    /// Cells in a column.
    pub rows: usize,
}

impl Size {
    /// The number of cells.
    pub const fn area(self) -> usize {
        self.cols * self.rows
    }

    /// Whether `cell` is on the board.
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Where `cell` comes in reading order.
    pub const fn index(self, cell: Cell) -> usize {
        cell.row * self.cols + cell.col
    }

    /// The cell that comes at `index` in reading order.
    pub const fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.cols, index % self.cols)
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.area()).map(move |index| self.cell(index))
    }

    /// The cell so many rows down and columns right of `cell`, if it is on the board.
    pub fn step(self, cell: Cell, (down, right): (isize, isize)) -> Option<Cell> {
        let row = cell.row.checked_add_signed(down)?;
        let col = cell.col.checked_add_signed(right)?;
        Some(Cell { row, col }).filter(|&cell| self.contains(cell))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.cols, self.rows)
    }
}

/// A block of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellRect {
    /// The rows that it spans.
    pub rows: Range<usize>,
    /// The columns that it spans.
    pub cols: Range<usize>,
}

impl CellRect {
    /// The block of `size` whose top-left cell is `first`.
    pub fn at(first: Cell, size: Size) -> Self {
        Self { rows: first.row..first.row + size.rows, cols: first.col..first.col + size.cols }
    }

    /// The smallest block that holds all of `cells`, if there are any.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let blocks = cells.into_iter().map(|cell| Self::at(cell, Size { cols: 1, rows: 1 }));
        blocks.reduce(|a, b| Self {
            rows: a.rows.start.min(b.rows.start)..a.rows.end.max(b.rows.end),
            cols: a.cols.start.min(b.cols.start)..a.cols.end.max(b.cols.end),
        })
    }

    /// Its size.
    pub fn size(&self) -> Size {
        Size { cols: self.cols.len(), rows: self.rows.len() }
    }

    /// Whether `cell` is inside.
    pub fn contains(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
    }

    /// Whether all of `other` is inside.
    pub fn holds(&self, other: &Self) -> bool {
        let within = |outer: &Range<usize>, inner: &Range<usize>| outer.start <= inner.start && inner.end <= outer.end;
        within(&self.rows, &other.rows) && within(&self.cols, &other.cols)
    }

    /// Its cells, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Cell { row, col }))
    }
}
