//! What every game's search starts from. It is kept with the picture, and each part is worked out
//! when it is first asked for, so that trying all games costs little more than trying one.

use std::sync::{Arc, OnceLock};

use super::areas::{self, Texture};
use super::blobs::{self, Blob};
use super::lattice::{self, Lattice};
use super::mask::Mask;
use crate::geometry::{Frame, PixelRect};

/// Steps that count as the edge of a cell, in the order to try them: for clean pictures with faint
/// cells, for compressed or shaded ones, and for textured ones.
const CELL_STEPS: [u8; Edges::LEVELS] = [5, 14, 32];
/// Steps that outline a digit: for pale digits, for digits on a texture, and for digits on glossy buttons.
const PRINT_STEPS: [u8; Edges::LEVELS] = [20, 44, 80];
/// Lower outlines, in pixels, are specks and dots.
const MIN_OUTLINE: u32 = 5;

/// Where the colour of a picture steps from a pixel to the one right of it or below it.
pub struct Edges {
    cells: [CellLayer; CELL_STEPS.len()],
    /// The lattices between the strongest steps of print.
    coarse: OnceLock<Vec<Lattice>>,
    print: [(Mask, OnceLock<Vec<PixelRect>>); PRINT_STEPS.len()],
}

/// The picture as it splits into cells at one height of step.
pub struct CellLayer {
    steps: Mask,
    blobs: OnceLock<Vec<Blob>>,
    lattices: OnceLock<Vec<Lattice>>,
}

impl Edges {
    /// How many layers there are, of cells and of print alike.
    pub const LEVELS: usize = 3;

    /// The edges of `frame`. They are measured once for as long as it stays the same.
    pub fn of(frame: &Frame) -> Arc<Self> {
        frame.remembered(|| {
            let ([a, b, c], [d, e, f]) = (CELL_STEPS, PRINT_STEPS);
            let [a, b, c, d, e, f] = Mask::of_steps(frame, [[1, 0], [0, 1]], [a, b, c, d, e, f]);
            Self {
                cells: [a, b, c].map(|steps| CellLayer { steps, blobs: OnceLock::new(), lattices: OnceLock::new() }),
                coarse: OnceLock::new(),
                print: [d, e, f].map(|steps| (steps, OnceLock::new())),
            }
        })
    }

    /// The layer at `level`, unless it has the very blobs of the one before.
    pub fn layer(&self, level: usize) -> Option<&CellLayer> {
        Some(&self.cells[level]).filter(|layer| level == 0 || layer.blobs() != self.cells[level - 1].blobs())
    }

    /// Those layers, from the faintest steps up.
    pub fn layers(&self) -> impl Iterator<Item = &CellLayer> {
        (0..Self::LEVELS).filter_map(|level| self.layer(level))
    }

    /// The lattices of each layer in turn.
    pub fn lattices(&self) -> impl Iterator<Item = &Lattice> {
        self.layers().flat_map(CellLayer::lattices)
    }

    /// The lattices that bold lines make on a texture so coarse that it breaks up the cells of every layer.
    pub fn coarse_lattices(&self) -> &[Lattice] {
        self.coarse.get_or_init(|| lattice::among(&blobs::between(&self.print[Self::LEVELS - 1].0)))
    }

    /// The bounds of each connected set of steps at `level`, such as the outline of a letter, sorted from the top.
    pub fn outlines_in(&self, level: usize) -> &[PixelRect] {
        let (steps, outlines) = &self.print[level];
        outlines.get_or_init(|| {
            let bounds = areas::find(steps, Texture::Rough).map(|area| area.bounds);
            let mut outlines: Vec<_> = bounds.filter(|rect| rect.height >= MIN_OUTLINE).collect();
            outlines.sort_by_key(|rect| rect.y);
            outlines
        })
    }

    /// Those outlines, from the faintest print up.
    pub fn outlines(&self) -> impl Iterator<Item = &[PixelRect]> {
        (0..Self::LEVELS).map(|level| self.outlines_in(level))
    }
}

impl CellLayer {
    /// Its blobs, in reading order.
    pub fn blobs(&self) -> &[Blob] {
        self.blobs.get_or_init(|| blobs::between(&self.steps))
    }

    /// The lattices that they form, the one with most members first.
    pub fn lattices(&self) -> &[Lattice] {
        self.lattices.get_or_init(|| lattice::among(self.blobs()))
    }
}
