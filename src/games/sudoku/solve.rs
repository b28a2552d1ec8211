//! Solves a puzzle, and proves that no other solution exists.
//!
//! One word holds the places that one digit may take in one band of three rows. All 27 words are
//! narrowed together, in five vectors and with no branch, by these rules:
//!
//! - In a band, a digit takes each row once and each box once. Three cells where a row meets a box
//!   stay only if the other two rows can still take the other two boxes. The same goes for the
//!   columns and boxes of a stack. This covers pointing, claiming, and singles in boxes and columns.
//! - A digit with one place in a row takes that cell from the other digits.
//! - A cell with one digit takes that digit from the rest of its row.
//!
//! When they stall, the search tries both digits of the two-digit cell that sees most open cells.

use fearless_simd::{Level, dispatch, prelude::*, u8x32, u32x8};

use super::board::{Board, CELLS, are_peers};

/// How a puzzle can be completed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// In no way.
    None,
    /// In this way alone.
    One(Board),
    /// In this way and at least one other.
    Several(Board),
}

/// A row takes nine bits of a word and a tenth that catches carries.
const ROW_BITS: u32 = 10;
/// The first cell of each row of a band.
const ROW_STARTS: u32 = 1 | 1 << ROW_BITS | 1 << (2 * ROW_BITS);
const FIRST_ROW: u32 = 0o777;
const BAND: u32 = FIRST_ROW * ROW_STARTS;
const CARRIES: u32 = ROW_STARTS << 9;
/// A digit takes half a vector: a lane for each band, and one that stays zero.
const VECTORS: usize = 5;

/// A set of cells: 32 bits for each band.
type Cells = u128;

/// The bit of a cell in [`Cells`].
const fn bit_of(cell: usize) -> usize {
    cell / 27 * 32 + cell / 9 % 3 * ROW_BITS as usize + cell % 9
}

/// The peers of the cell at each bit.
static PEERS: [Cells; 96] = {
    let (mut peers, mut pair) = ([0; 96], 0);
    while pair < CELLS * CELLS {
        if are_peers(pair / CELLS, pair % CELLS) {
            peers[bit_of(pair / CELLS)] |= 1 << bit_of(pair % CELLS);
        }
        pair += 1;
    }
    peers
};

/// Finds up to two solutions of `puzzle`.
pub fn solve(puzzle: &Board) -> Solutions {
    dispatch!(Level::new(), simd => search(simd, Places::of(puzzle)))
}

#[inline(always)]
fn search<S: Simd>(simd: S, mut places: Places) -> Solutions {
    let mut untried = Vec::with_capacity(12);
    let mut found = Solutions::None;
    loop {
        if places.narrow(simd) {
            if let Some(bit) = places.best_guess(simd) {
                untried.push(places.split(simd, bit));
                continue;
            }
            if let Solutions::One(first) = found {
                return Solutions::Several(first);
            }
            found = Solutions::One(places.board());
        }
        match untried.pop() {
            Some(next) => places = next,
            None => return found,
        }
    }
}

/// Where each digit may still go.
#[derive(Clone, Copy)]
struct Places([[u32; 8]; VECTORS]);

impl Places {
    #[inline(always)]
    fn of(puzzle: &Board) -> Self {
        let (mut clues, mut barred) = ([0 as Cells; 10], [0 as Cells; 10]);
        for (cell, &digit) in puzzle.0.iter().enumerate() {
            clues[usize::from(digit)] |= 1 << bit_of(cell);
            barred[usize::from(digit)] |= PEERS[bit_of(cell)];
        }
        let mut places = Self([[0; 8]; VECTORS]);
        for digit in 0..9 {
            *places.of_digit(digit) = words((clues[0] | clues[digit + 1]) & !barred[digit + 1]);
        }
        places
    }

    #[inline(always)]
    fn of_digit(&mut self, digit: usize) -> &mut [u32; 4] {
        &mut self.0.as_flattened_mut().as_chunks_mut().0[digit]
    }

    /// Applies the rules for as long as they settle cells. Returns whether a solution may remain.
    #[inline(always)]
    fn narrow<S: Simd>(&mut self, simd: S) -> bool {
        let zero = u32x8::splat(simd, 0);
        let used = u32x8::load_array(simd, [1, 1, 1, 0, 1, 1, 1, 0]);
        let used_in_last = u32x8::load_array(simd, [1, 1, 1, 0, 0, 0, 0, 0]);
        let mut vectors = self.0.map(|words| u32x8::load_array(simd, words));
        let mut open_before = zero;
        loop {
            let before = vectors;
            let (mut singles, mut taken, mut wrapped) = ([zero; VECTORS], zero, zero);
            for at in 0..VECTORS {
                let places = fit_stacks(fit_bands(vectors[at]));
                // Only a word with no place left wraps around.
                wrapped |= places - if at + 1 == VECTORS { used_in_last } else { used };
                singles[at] = places & !whole_rows(places & (places - ROW_STARTS));
                taken |= singles[at];
                vectors[at] = places;
            }
            taken |= swapped(taken);
            let (mut once, mut twice) = (zero, zero);
            for at in 0..VECTORS {
                vectors[at] = (vectors[at] & !taken) | singles[at];
                (once, twice) = (once | vectors[at], twice | (once & vectors[at]));
            }
            (once, twice) = (once | swapped(once), twice | swapped(twice) | (once & swapped(once)));
            if any((wrapped >> 31) | (once ^ (used * BAND)) | (twice & taken)) {
                return false;
            }
            let mut changed = zero;
            for at in 0..VECTORS {
                vectors[at] &= first_or_whole_rows(vectors[at] & !twice);
                changed |= vectors[at] ^ before[at];
            }
            // A guess is cheaper than more rounds that settle no cell. A full board is checked to the end.
            if !any(if any(twice) { twice ^ open_before } else { changed }) {
                self.0 = vectors.map(|vector| vector.to_array());
                return true;
            }
            open_before = twice;
        }
    }

    /// The bit of the cell to guess at, unless every cell is settled.
    #[inline(always)]
    fn best_guess<S: Simd>(&self, simd: S) -> Option<usize> {
        let [mut one, mut two, mut three] = [u32x8::splat(simd, 0); 3];
        for words in self.0 {
            let places = u32x8::load_array(simd, words);
            [one, two, three] = [one | places, two | (one & places), three | (two & places)];
        }
        let open = first_half(two | swapped(two) | (one & swapped(one)));
        let crowded = first_half(three | swapped(three) | (two & swapped(one)) | (one & swapped(two)));
        let mut choices = if open == crowded { open } else { open & !crowded };
        let mut best = None;
        while choices != 0 {
            let bit = choices.trailing_zeros();
            choices &= choices - 1;
            // The score and the bit share a word, which compares with no branch.
            best = best.max(Some((PEERS[bit as usize] & open).count_ones() << 8 | bit));
        }
        best.map(|best| usize::from(best as u8))
    }

    /// Puts the lowest digit that can go there in the cell at `bit`, and returns the other case.
    #[inline(always)]
    fn split<S: Simd>(&mut self, simd: S, bit: usize) -> Self {
        let (cell, peers) = (words(1 << bit), words(PEERS[bit]));
        let in_both_halves = u32x8::from_fn(simd, |lane| cell[lane % 4]);
        let mut lanes = 0;
        for (at, words) in self.0.into_iter().enumerate() {
            lanes |= (u32x8::load_array(simd, words) & in_both_halves).simd_gt(0).to_bitmask() << (8 * at);
        }
        let digit = lanes.trailing_zeros() as usize / 4;
        let (mut other, places) = (*self, *self.of_digit(digit));
        *other.of_digit(digit) = std::array::from_fn(|band| places[band] & !cell[band]);
        *self.of_digit(digit) = std::array::from_fn(|band| places[band] & !peers[band]);
        other
    }

    #[inline(always)]
    fn board(&mut self) -> Board {
        let mut board = Board::EMPTY;
        for digit in 0..9 {
            let bands = *self.of_digit(digit);
            for row in 0..9 {
                let col = (bands[row / 3] >> (row as u32 % 3 * ROW_BITS)).trailing_zeros();
                board.0[row * 9 + col as usize] = digit as u8 + 1;
            }
        }
        board
    }
}

#[inline(always)]
fn words(cells: Cells) -> [u32; 4] {
    [cells as u32, (cells >> 32) as u32, (cells >> 64) as u32, 0]
}

#[inline(always)]
fn first_half<S: Simd>(lanes: u32x8<S>) -> Cells {
    Cells::from(lanes[0]) | Cells::from(lanes[1]) << 32 | Cells::from(lanes[2]) << 64
}

#[inline(always)]
fn any<S: Simd>(lanes: u32x8<S>) -> bool {
    lanes.simd_eq(0).any_false()
}

/// Exchanges the two digits of a vector.
#[inline(always)]
fn swapped<S: Simd>(lanes: u32x8<S>) -> u32x8<S> {
    lanes.rotate_elements_left::<4>()
}

/// Gives each band the word of the next one.
#[inline(always)]
fn next_band<S: Simd>(lanes: u32x8<S>) -> u32x8<S> {
    const BYTES: [u8; 16] = [4, 5, 6, 7, 8, 9, 10, 11, 0, 1, 2, 3, 12, 13, 14, 15];
    lanes.swizzle_dyn_within_blocks(u8x32::block_splat(BYTES.simd_into(lanes.simd)))
}

/// Gives each row of a band the bits of the next one, and leaves rubbish in the two highest bits.
#[inline(always)]
fn next_row<S: Simd>(bits: u32x8<S>) -> u32x8<S> {
    (bits >> ROW_BITS) | (bits << (2 * ROW_BITS))
}

/// Gives the first cell of each box, in each row, the bit of the next box. Clears the other cells.
#[inline(always)]
fn next_box<S: Simd>(bits: u32x8<S>) -> u32x8<S> {
    ((bits >> 3) & (0o011 * ROW_STARTS)) | ((bits << 6) & (0o100 * ROW_STARTS))
}

/// Gives each cell of the first row the bit of the next column in its box. Clears the other rows.
#[inline(always)]
fn next_col<S: Simd>(bits: u32x8<S>) -> u32x8<S> {
    ((bits >> 1) & 0o333) | ((bits << 2) & 0o444)
}

/// All cells of each row that has any of `cells`.
#[inline(always)]
fn whole_rows<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    let carried = (cells + BAND) & CARRIES;
    carried - (carried >> 9)
}

/// The first of `cells` in each row, or all of a row that has none.
#[inline(always)]
fn first_or_whole_rows<S: Simd>(cells: u32x8<S>) -> u32x8<S> {
    let less_one = cells + (CARRIES - ROW_STARTS);
    let rows_with_none = !less_one & CARRIES;
    (cells & !less_one) | (rows_with_none - (rows_with_none >> 9))
}

/// Keeps the places where a row meets a box, if the other rows of the band can take the other boxes.
#[inline(always)]
fn fit_bands<S: Simd>(places: u32x8<S>) -> u32x8<S> {
    let second = next_box(places | (places >> 1) | (places >> 2));
    let third = next_box(second);
    let fitting = next_row((second & next_row(third)) | (third & next_row(second)));
    places & ((fitting << 3) - fitting)
}

/// Keeps the places where a column meets a box, if the other columns of the stack can take the other boxes.
#[inline(always)]
fn fit_stacks<S: Simd>(places: u32x8<S>) -> u32x8<S> {
    let second = next_col(places | (places >> ROW_BITS) | (places >> (2 * ROW_BITS)));
    let third = next_col(second);
    places & (next_band((second & next_band(third)) | (third & next_band(second))) * ROW_STARTS)
}
