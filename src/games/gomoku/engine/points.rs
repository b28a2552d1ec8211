//! Points of the board as small numbers, and sets of them as bits.

use crate::games::inarow::DIRECTIONS;
use crate::geometry::Cell;
use crate::vision::mask::ones;

/// The most lines that a board may have.
pub const MAX_SIDE: usize = 26;
/// Points from one row to the next. The spare columns keep a short step from wrapping onto the board.
pub const STRIDE: usize = 32;
/// How many points there are, those off the board included.
pub const POINTS: usize = STRIDE * STRIDE;

/// A point of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point(pub u16);

impl Point {
    /// The point at `cell`.
    pub const fn at(cell: Cell) -> Self {
        Self((cell.row * STRIDE + cell.col) as u16)
    }

    /// Its cell.
    pub const fn cell(self) -> Cell {
        Cell::new(self.index() / STRIDE, self.index() % STRIDE)
    }

    /// Its place in a table of [`POINTS`] entries.
    pub const fn index(self) -> usize {
        self.0 as usize % POINTS
    }

    /// The direction along which it and `other` could be part of one five.
    pub fn direction_to(self, other: Self) -> Option<usize> {
        const NONE: u8 = u8::MAX;
        const BY_GAP: [u8; POINTS] = {
            let (mut table, mut at) = ([NONE; POINTS], 0);
            while at < 16 {
                let (down, right) = DIRECTIONS[at / 4];
                table[(down * STRIDE as isize + right) as usize * (at % 4 + 1)] = (at / 4) as u8;
                at += 1;
            }
            table
        };
        Some(BY_GAP[self.index().abs_diff(other.index())]).filter(|&direction| direction != NONE).map(usize::from)
    }
}

/// Some points, as a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointSet {
    rows: [u32; MAX_SIDE],
    /// A bit for each row that has a point.
    in_use: u32,
}

impl PointSet {
    /// Adds `point`, or takes it out if it is there.
    #[inline]
    pub fn toggle(&mut self, point: Point) {
        let Cell { row, col } = point.cell();
        self.rows[row] ^= 1 << col;
        self.in_use = self.in_use & !(1 << row) | u32::from(self.rows[row] != 0) << row;
    }

    /// Whether it has no point.
    pub const fn is_empty(&self) -> bool {
        self.in_use == 0
    }

    /// Whether it has `point`.
    pub fn contains(&self, point: Point) -> bool {
        self.rows.get(point.cell().row).is_some_and(|row| row >> point.cell().col & 1 != 0)
    }

    /// The other points of a board of `side` lines within two steps of these, or three in a straight line.
    pub fn surroundings(&self, side: usize) -> Self {
        let mut padded = [0; MAX_SIDE + 6];
        for row in self.rows_in_use() {
            let here = self.rows[row];
            let (square, star) = (here | here << 1 | here >> 1 | here << 2 | here >> 2, here | here << 3 | here >> 3);
            for (near, added) in
                padded[row..].iter_mut().zip([star, square, square, square | star, square, square, star])
            {
                *near |= added;
            }
        }
        let mut near = Self::default();
        for row in 0..side.min(MAX_SIDE) {
            near.rows[row] = padded[row + 3] & !self.rows[row] & ((1 << side) - 1);
            near.in_use |= u32::from(near.rows[row] != 0) << row;
        }
        near
    }

    /// Its points, in reading order.
    #[inline]
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.rows_in_use()
            .flat_map(|row| ones(self.rows[row].into()).map(move |col| Point::at(Cell::new(row, col as usize))))
    }

    #[inline]
    fn rows_in_use(&self) -> impl Iterator<Item = usize> {
        ones(self.in_use.into()).map(|row| row as usize)
    }
}
