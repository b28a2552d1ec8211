//! Positions as bitboards.
//!
//! Tiles never move, so a position is only which of them remain: one word for each *line* (a row or
//! a column, whichever is shorter) and then one for each line across those. The nearest tile in a
//! direction is one bit scan.

use crate::games::tiles::{Board, Colour};
use crate::geometry::Cell;

/// A cell, as a line and a bit of that line's word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    pub line: u8,
    pub bit: u8,
}

impl Spot {
    #[inline]
    pub fn is_empty_in(self, position: &[u64]) -> bool {
        position[usize::from(self.line)] >> self.bit & 1 == 0
    }
}

/// How many tiles of each colour remain, by [`Layout::code`].
pub type Counts = [u16; Colour::COUNT + 1];

/// The tiles that one click takes.
#[derive(Clone, Copy, Default)]
pub struct Take {
    spots: [Spot; 4],
    len: usize,
}

impl Take {
    pub fn of(tiles: &[Spot]) -> Self {
        let mut take = Self { len: tiles.len(), ..Self::default() };
        take.spots[..tiles.len()].copy_from_slice(tiles);
        take
    }

    pub fn spots(&self) -> &[Spot] {
        &self.spots[..self.len]
    }
}

/// What stays the same through a game.
pub struct Layout {
    pub lines: usize,
    pub bits: usize,
    /// The opening position.
    pub start: Vec<u64>,
    pub counts: Counts,
    lines_are_rows: bool,
    codes: Vec<u8>,
}

impl Layout {
    pub fn of(board: &Board) -> Self {
        let size = board.size();
        let (lines, bits) = (size.cols.max(size.rows), size.cols.min(size.rows));
        let mut layout = Self {
            lines,
            bits,
            start: vec![0; lines + bits],
            counts: [0; _],
            lines_are_rows: size.rows > size.cols,
            codes: vec![0; lines * bits],
        };
        for spot in layout.spots() {
            if let Some(colour) = board.get(layout.cell(spot)) {
                let index = layout.index(spot);
                layout.codes[index] = colour.index() as u8 + 1;
                layout.counts[colour.index() + 1] += 1;
                layout.start[usize::from(spot.line)] |= 1 << spot.bit;
                layout.start[lines + usize::from(spot.bit)] |= 1 << spot.line;
            }
        }
        layout
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let bits = self.bits as u8;
        (0..self.lines as u8).flat_map(move |line| (0..bits).map(move |bit| Spot { line, bit }))
    }

    pub fn index(&self, spot: Spot) -> usize {
        usize::from(spot.line) * self.bits + usize::from(spot.bit)
    }

    pub fn cell(&self, spot: Spot) -> Cell {
        let (line, bit) = (spot.line.into(), spot.bit.into());
        if self.lines_are_rows { Cell::new(line, bit) } else { Cell::new(bit, line) }
    }

    /// The colour that `spot` had at the start, from 1; 0 if it was empty.
    pub fn code(&self, spot: Spot) -> usize {
        self.codes[self.index(spot)].into()
    }

    pub fn tile_count(&self) -> usize {
        self.counts.iter().map(|&count| usize::from(count)).sum()
    }

    /// The tiles that have no other of their colour, and so can never be taken.
    pub fn lone_tiles(&self) -> usize {
        self.counts.iter().filter(|&&count| count == 1).count()
    }

    /// The tiles that lie in each direction from `centre` at the start, the nearest first.
    pub fn rays(&self, centre: Spot) -> [Vec<Spot>; 4] {
        let (along, across) = (|bit| Spot { bit, ..centre }, |line| Spot { line, ..centre });
        let is_tile = |spot: &Spot| self.code(*spot) != 0;
        [
            (0..centre.bit).rev().map(along).filter(is_tile).collect(),
            (centre.bit + 1..self.bits as u8).map(along).filter(is_tile).collect(),
            (0..centre.line).rev().map(across).filter(is_tile).collect(),
            (centre.line + 1..self.lines as u8).map(across).filter(is_tile).collect(),
        ]
    }

    /// What a click on the empty `spot` takes.
    #[inline]
    pub fn take(&self, position: &[u64], Spot { line, bit }: Spot) -> Take {
        let [along, across] = self.words_through(position, Spot { line, bit });
        let ((bits, near_bits), (lines, near_lines)) = (neighbours(along, bit), neighbours(across, line));
        let [before, after] = bits.map(|bit| Spot { line, bit });
        let [above, below] = lines.map(|line| Spot { line, bit });
        let seen = [before, after, above, below];
        let there = [near_bits[0], near_bits[1], near_lines[0], near_lines[1]];
        // Written without branches, which random colours would always mispredict.
        let colours: [u32; 4] = std::array::from_fn(|at| u32::from(there[at]) << self.code(seen[at]));
        let [a, b, c, d] = colours;
        let repeated = (a & b) | (c & d) | ((a | b) & (c | d));
        let mut take = Take::default();
        for at in 0..4 {
            take.spots[take.len & 3] = seen[at];
            take.len += usize::from(colours[at] & repeated != 0);
        }
        take
    }

    /// The words of the line through `spot` and of the one across it.
    #[inline]
    pub fn words_through(&self, position: &[u64], spot: Spot) -> [u64; 2] {
        [position[usize::from(spot.line)], position[self.lines + usize::from(spot.bit)]]
    }

    #[inline]
    pub fn remove(&self, position: &mut [u64], take: &Take) {
        for &spot in take.spots() {
            position[usize::from(spot.line)] ^= 1 << spot.bit;
            position[self.lines + usize::from(spot.bit)] ^= 1 << spot.line;
        }
    }
}

/// The nearest set bits below and above the clear bit `at`, and whether each exists. One that does
/// not is given as `at`.
#[inline]
fn neighbours(word: u64, at: u8) -> ([u8; 2], [bool; 2]) {
    let (below, above) = (word & ((1 << at) - 1), word >> at);
    let lower = below.checked_ilog2().map_or(at, |bit| bit as u8);
    ([lower, at + (above.trailing_zeros() & 63) as u8], [below != 0, above != 0])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Size;

    #[test]
    fn takes_what_the_plain_rules_take() {
        let mut rng = fastrand::Rng::with_seed(1);
        for seed in 0..60 {
            let size = Size { cols: rng.usize(1..=64), rows: rng.usize(1..=64) };
            let board = Board::deal_sized(size, &[rng.usize(..=size.area() / 4); 4], seed);
            let layout = Layout::of(&board);
            for spot in layout.spots().filter(|&spot| layout.code(spot) == 0) {
                let mut fast: Vec<Cell> =
                    layout.take(&layout.start, spot).spots().iter().map(|&s| layout.cell(s)).collect();
                let mut plain = board.taken_by(layout.cell(spot));
                fast.sort();
                plain.sort();
                assert_eq!(fast, plain, "{spot:?} on {board}");
            }
        }
    }
}
