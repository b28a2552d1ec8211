//! Corrects the aim in an app whose clicks land beside the cell that it draws under the pointer.

use crate::games::Refusal;
use crate::geometry::{Cell, Grid, PixelPos};
use crate::language::{Phrase, tr};

/// How far the aim is moved after each such click, in cells.
const STEP: f32 = 0.3;
/// After so many, no aim is likely to help.
const MAX_STRAYS: usize = 3;

#[derive(Default)]
pub struct Aim {
    /// Right and down, in cells.
    shift: [f32; 2],
    strays: usize,
    /// Where the last stray click was meant to go, and where it went.
    last: Option<[Cell; 2]>,
}

impl Aim {
    /// Where to click in order to hit `pos`. It stays on the board.
    pub fn correct(&self, pos: PixelPos, grid: &Grid) -> PixelPos {
        let [right, down] = self.shift;
        grid.bounds().grown(-1.0).nearest_to(PixelPos::new(pos.x + right * grid.cell_w, pos.y + down * grid.cell_h))
    }

    /// A click that was `meant` for one cell has `landed` on the next. Returns what to say.
    pub fn strayed(&mut self, meant: Cell, landed: Cell) -> Phrase {
        self.shift[0] += STEP * (meant.col as f32 - landed.col as f32);
        self.shift[1] += STEP * (meant.row as f32 - landed.row as f32);
        (self.strays, self.last) = (self.strays + 1, Some([meant, landed]));
        Phrase::new(move || tr!("aim-adjusted", meant = meant, landed = landed))
    }

    /// Why no more clicks should be made, if that is so.
    pub fn refusal(&self) -> Option<Refusal> {
        self.last.filter(|_| self.strays >= MAX_STRAYS).map(|[meant, landed]| Refusal::LandsElsewhere { meant, landed })
    }
}
