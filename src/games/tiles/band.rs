//! The band that some games draw behind the pointer's row and column, and leave there when it goes.
//!
//! An empty cell in it looks like a tile of one more colour. But no colour of tile keeps to one row and one column.

use super::ground::{mode_of, shade_of};
use crate::geometry::{Cell, Rgb};
use crate::vision::colour::channel_gap;
use crate::vision::patch::Patch;

/// The fewest empty cells that show a band.
const MIN_CELLS: usize = 4;
/// Its cells are this close in colour, on a checkerboard too.
const SAME_LIGHT: u8 = 10;
/// A line with no tile in view may lie under a window.
const MIN_TILES: usize = 2;

/// How an empty cell looks in the band, on the two colours of a checkerboard.
#[derive(Clone, Copy, Debug)]
pub struct Band([Patch; 2]);

impl Band {
    /// The band among the `filled` cells of a board, given in reading order, and the cells that it lights.
    pub fn find(filled: &[(Cell, Patch)]) -> Option<(Self, Vec<Cell>)> {
        let axes: [fn(Cell) -> [usize; 2]; 2] = [|cell| [cell.row, cell.col], |cell| [cell.col, cell.row]];
        axes.into_iter().find_map(|place| {
            let last = filled.iter().map(|&(cell, _)| place(cell)[0]).max()?;
            (0..=last).find_map(|line| Self::along(filled, place, line))
        })
    }

    /// The same for one `line`. `place` gives a cell's line, and how far along that it is.
    fn along(filled: &[(Cell, Patch)], place: fn(Cell) -> [usize; 2], line: usize) -> Option<(Self, Vec<Cell>)> {
        let own: Vec<_> = filled.iter().filter(|&&(cell, _)| place(cell)[0] == line).collect();
        let run = own.chunk_by(|a, b| place(a.0)[1] + 1 == place(b.0)[1]).max_by_key(|run| run.len())?;
        if run.len() < 2 * MIN_CELLS || 4 * run.len() < 3 * own.len() {
            return None;
        }
        let light = mode_of(&run.iter().map(|(_, patch)| patch.ground()).collect::<Vec<_>>())?;
        let count = run.iter().filter(|(_, patch)| is_lit(patch, light)).count();
        let (mut lit, mut others): (Vec<_>, Vec<_>) = filled
            .iter()
            .copied()
            .filter(|(_, patch)| is_lit(patch, light))
            .partition(|&(cell, _)| place(cell)[0] == line);
        let level_with = |cell: Cell| others.iter().filter(|&&(other, _)| place(other)[1] == place(cell)[1]).count();
        let across =
            others.iter().map(|&(cell, _)| cell).max_by_key(|&cell| level_with(cell)).map(|cell| place(cell)[1]);
        lit.extend(others.extract_if(.., |&mut (cell, _)| Some(place(cell)[1]) == across));
        // The cells may reach past the board, to a few things of any colour.
        let is_cross = 3 * others.len() <= lit.len();
        let band = Self::of(&lit).filter(|_| is_cross && count >= MIN_CELLS && run.len() >= count + MIN_TILES)?;
        Some((band, lit.into_iter().map(|(cell, _)| cell).collect()))
    }

    /// The band in a line under the pointer, if its `empty` cells have all but all taken on one colour.
    pub fn under_the_pointer(empty: &[(Cell, Patch)]) -> Option<Self> {
        let light = mode_of(&empty.iter().map(|(_, patch)| patch.ground()).collect::<Vec<_>>())?;
        let lit: Vec<_> = empty.iter().copied().filter(|(_, patch)| is_lit(patch, light)).collect();
        Self::of(&lit).filter(|_| lit.len() >= MIN_CELLS && 4 * lit.len() >= 3 * empty.len())
    }

    fn of(lit: &[(Cell, Patch)]) -> Option<Self> {
        let on =
            |shade| Patch::median(lit.iter().filter(|(cell, _)| shade_of(*cell) == shade).map(|&(_, patch)| patch));
        Some(Self([on(0).or(on(1))?, on(1).or(on(0))?]))
    }

    /// How `cell` looks in it.
    pub const fn look(&self, cell: Cell) -> &Patch {
        &self.0[shade_of(cell)]
    }

    /// The same band, for cells that are counted from `first`.
    pub const fn counted_from(self, first: Cell) -> Self {
        Self([self.0[shade_of(first)], self.0[1 - shade_of(first)]])
    }
}

fn is_lit(patch: &Patch, light: Rgb) -> bool {
    channel_gap(patch.ground(), light) <= SAME_LIGHT
}
