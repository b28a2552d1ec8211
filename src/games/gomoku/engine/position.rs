//! A board that knows, for every empty point, what a stone of either side would make there.
//!
//! A move changes only the points in line with it, so playing one costs a few dozen look-ups, and
//! taking it back restores them from a journal.

use super::shapes::{Prospect, REACH, Shape, Shapes, Tables, Threat};
use super::weights::MOVER_EIGHTHS;
use crate::games::inarow::{Board, Rule, Side};
use crate::geometry::Cell;

/// The most lines that a board may have.
pub const MAX_SIDE: usize = 26;
/// Points from one row to the next. A row of a [`PointSet`] is one word.
const STRIDE: usize = 32;
/// How many points there are, those off the board included.
pub const POINTS: usize = STRIDE * STRIDE;
/// From a point to the next one along each direction.
const STEPS: [isize; 4] = [1, STRIDE as isize, STRIDE as isize + 1, STRIDE as isize - 1];
/// The bit of a line's first point: a window around any neighbour of a move must start at bit 0 or later.
const FIRST_BIT: usize = 2 * REACH;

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

    /// Which line along `direction` it is on, and its bit in that line.
    const fn place(self, direction: usize) -> (usize, usize) {
        let Cell { row, col } = self.cell();
        match direction {
            0 => (row, FIRST_BIT + col),
            1 => (col, FIRST_BIT + row),
            2 => (STRIDE + col - row, FIRST_BIT + row),
            _ => (col + row, FIRST_BIT + row),
        }
    }
}

/// Some points, as a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PointSet([u32; STRIDE]);

impl PointSet {
    fn toggle(&mut self, point: Point) {
        self.0[point.cell().row] ^= 1 << point.cell().col;
    }

    /// Its points, in reading order.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let (mut row, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                row += 1;
                bits = *self.0[..MAX_SIDE].get(row)?;
            }
            let col = bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(Point::at(Cell::new(row, col)))
        })
    }
}

/// Sums over the empty points, for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Totals {
    value: [i32; 2],
    threats: [[u16; Threat::COUNT]; 2],
}

/// What it takes to undo a move.
#[derive(Clone)]
struct Played {
    point: Point,
    journal_length: usize,
    totals: Totals,
    fours: [PointSet; 2],
}

/// A board and the side to move.
#[derive(Clone)]
pub struct Position {
    tables: &'static Tables,
    side: usize,
    mover: Side,
    hash: u64,
    /// The stones of each side along each line of each direction.
    lines: [[[u64; 2]; 2 * STRIDE]; 4],
    /// The bits of each line that are off the board.
    walls: [[u64; 2 * STRIDE]; 4],
    stones: PointSet,
    shapes: [[Shapes; 2]; POINTS],
    totals: Totals,
    /// The empty points at which each side makes a four or better.
    fours: [PointSet; 2],
    journal: Vec<(Point, [Shapes; 2])>,
    played: Vec<Played>,
}

impl Position {
    /// `board` with `mover` to play.
    ///
    /// # Panics
    /// If the board has more than [`MAX_SIDE`] lines.
    pub fn new(board: &Board, mover: Side, rule: Rule) -> Self {
        let side = board.size().cols;
        assert!(side <= MAX_SIDE, "a board of {side} lines is too large for the engine");
        let mut position = Self {
            tables: Tables::of(rule),
            side,
            mover,
            hash: 0,
            lines: [[[0; 2]; 2 * STRIDE]; 4],
            walls: [[!0; 2 * STRIDE]; 4],
            stones: PointSet::default(),
            shapes: [[Shapes::default(); 2]; POINTS],
            totals: Totals::default(),
            fours: Default::default(),
            journal: Vec::new(),
            played: Vec::new(),
        };
        for point in board.size().cells().map(Point::at) {
            for direction in 0..4 {
                let (line, bit) = point.place(direction);
                position.walls[direction][line] &= !(1 << bit);
            }
        }
        board.pieces().for_each(|(cell, side)| position.toggle_stone(Point::at(cell), side));
        for point in board.empties().map(Point::at) {
            for side in Side::BOTH {
                let shapes = (0..4).fold(Shapes::default(), |shapes, direction| {
                    let (line, bit) = point.place(direction);
                    let (stones, from) = (position.lines[direction][line], bit - REACH);
                    let blocked = stones[!side] | position.walls[direction][line];
                    shapes.with(direction, position.tables.shape(stones[side] >> from, blocked >> from))
                });
                position.totals.threats[side][Threat::None as usize] += 1;
                position.reshape(point, side, shapes);
            }
        }
        position
    }

    /// The side to move.
    pub const fn mover(&self) -> Side {
        self.mover
    }

    /// A number that other positions of the same search almost never share.
    pub const fn hash(&self) -> u64 {
        self.hash
    }

    /// The moves played since it was made.
    pub const fn ply(&self) -> usize {
        self.played.len()
    }

    /// What a stone of `side` would make at the empty `point`.
    #[inline]
    pub fn prospect(&self, point: Point, side: Side) -> Prospect {
        self.tables.prospect(self.shapes[point.index()][side])
    }

    /// At how many points `side` would make `threat`.
    pub fn count(&self, side: Side, threat: Threat) -> u16 {
        self.totals.threats[side][threat as usize]
    }

    /// The points at which `side` would make a four or better.
    pub fn fours(&self, side: Side) -> impl Iterator<Item = Point> + use<> {
        self.fours[side].points()
    }

    /// A point at which `side` would make `threat`, which is a four or better.
    pub fn find(&self, side: Side, threat: Threat) -> Option<Point> {
        if self.count(side, threat) == 0 {
            return None;
        }
        self.fours(side).find(|&point| self.prospect(point, side).threat == threat)
    }

    /// Whether `a` and `b` could be part of one five in which `side` has at least `least` at both.
    pub fn share_a_line(&self, a: Point, b: Point, side: Side, least: Shape) -> bool {
        (0..4).any(|direction| {
            let ((line_a, bit_a), (line_b, bit_b)) = (a.place(direction), b.place(direction));
            let reaches = |point: Point| self.shapes[point.index()][side].reaches(direction, least);
            line_a == line_b && bit_a.abs_diff(bit_b) < REACH && reaches(a) && reaches(b)
        })
    }

    /// The empty points within two steps of a stone, or three in a straight line.
    pub fn near_stones(&self) -> PointSet {
        let mut near = PointSet::default();
        for (row, &stones) in self.stones.0[..self.side].iter().enumerate().filter(|(_, stones)| **stones != 0) {
            let square = stones | stones << 1 | stones >> 1 | stones << 2 | stones >> 2;
            let star = stones | stones << 3 | stones >> 3;
            for other in row.saturating_sub(3)..(row + 4).min(self.side) {
                near.0[other] |= [square | star, square, square, star][other.abs_diff(row)];
            }
        }
        near.0.iter_mut().zip(self.stones.0).for_each(|(near, stones)| *near &= !stones & ((1 << self.side) - 1));
        near
    }

    /// How good the position looks for the side to move, without searching.
    pub fn value(&self) -> i32 {
        self.totals.value[self.mover] * MOVER_EIGHTHS / 8 - self.totals.value[!self.mover]
    }

    /// Plays at the empty `point`.
    pub fn play(&mut self, point: Point) {
        self.played.push(Played { point, journal_length: self.journal.len(), totals: self.totals, fours: self.fours });
        self.journal.push((point, self.shapes[point.index()]));
        for side in Side::BOTH {
            self.reshape(point, side, Shapes::default());
            self.totals.threats[side][Threat::None as usize] -= 1;
        }
        self.toggle_stone(point, self.mover);
        for (direction, step) in STEPS.into_iter().enumerate() {
            let (line, bit) = point.place(direction);
            let (stones, walls) = (self.lines[direction][line], self.walls[direction][line]);
            let mut empty = !(stones[0] | stones[1] | walls) & ((2 << (2 * REACH)) - 1) << (bit - REACH);
            while empty != 0 {
                let other_bit = empty.trailing_zeros() as usize;
                empty &= empty - 1;
                let other = Point((point.0 as isize + (other_bit as isize - bit as isize) * step) as u16);
                let (old, from) = (self.shapes[other.index()], other_bit - REACH);
                let new = Side::BOTH.map(|side| {
                    old[side].with(direction, self.tables.shape(stones[side] >> from, (stones[!side] | walls) >> from))
                });
                if new != old {
                    self.journal.push((other, old));
                    self.reshape(other, Side::X, new[Side::X]);
                    self.reshape(other, Side::O, new[Side::O]);
                }
            }
        }
        self.mover = !self.mover;
    }

    /// Takes back the last move.
    pub fn undo(&mut self) {
        let Some(Played { point, journal_length, totals, fours }) = self.played.pop() else { return };
        // Each point is in a move's journal once, so the order does not matter.
        for (point, shapes) in self.journal.drain(journal_length..) {
            self.shapes[point.index()] = shapes;
        }
        (self.totals, self.fours, self.mover) = (totals, fours, !self.mover);
        self.toggle_stone(point, self.mover);
    }

    fn toggle_stone(&mut self, point: Point, side: Side) {
        self.hash ^= fastrand::Rng::with_seed(u64::from(point.0) << 32 | (side as u64) << 48).u64(..);
        self.stones.toggle(point);
        for direction in 0..4 {
            let (line, bit) = point.place(direction);
            self.lines[direction][line][side] ^= 1 << bit;
        }
    }

    #[inline]
    fn reshape(&mut self, point: Point, side: Side, shapes: Shapes) {
        let (old, new) = (self.prospect(point, side), self.tables.prospect(shapes));
        self.shapes[point.index()][side] = shapes;
        self.totals.value[side] += i32::from(new.value - old.value);
        if old.threat != new.threat {
            self.totals.threats[side][old.threat as usize] -= 1;
            self.totals.threats[side][new.threat as usize] += 1;
            if (old.threat >= Threat::Four) != (new.threat >= Threat::Four) {
                self.fours[side].toggle(point);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn state(position: &Position) -> impl PartialEq + use<> {
        (position.shapes, position.totals, position.fours, position.hash, position.lines, position.mover)
    }

    #[test]
    fn moves_and_undos_agree_with_a_fresh_position_and_with_the_rules() {
        for seed in 0..24 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let rule = [Rule::FiveOrMore, Rule::ExactlyFive][seed as usize % 2];
            let mut board = Board::empty([9, 12, MAX_SIDE][seed as usize % 3]);
            let mut position = Position::new(&board, Side::X, rule);
            // Crowding a corner makes long lines that meet the edges.
            let from = rng.usize(0..2) * (board.size().cols - 9);
            let mut cells: Vec<_> = (0..81).map(|at| Cell::new(from + at / 9, from + at % 9)).collect();
            rng.shuffle(&mut cells);
            for &cell in &cells[..70] {
                let before = state(&position);
                position.play(Point::at(cell));
                position.undo();
                assert!(state(&position) == before, "seed {seed}: {board}");
                board[cell] = Some(position.mover());
                position.play(Point::at(cell));
                assert!(state(&position) == state(&Position::new(&board, position.mover(), rule)), "{board}");
                for side in Side::BOTH {
                    let fives = position.fours(side).filter(|&at| position.prospect(at, side).threat == Threat::Five);
                    assert!(fives.map(Point::cell).eq(board.winning_moves(side, rule)), "seed {seed}: {board}");
                }
            }
        }
    }
}
