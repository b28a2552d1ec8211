//! Finds the game's own keys for the digits.
//!
//! A keypad is digits of one size that count up at even steps, in one line or in several. Where a
//! key is drawn too oddly to be found, the steps still say where to look.

mod evidence;
mod layout;
mod popup;
mod ring;

pub use evidence::Likeness;
pub use popup::PopupWatch;

use crate::games::sudoku::board::symbol;
use crate::geometry::{Cell, Frame, Grid, PixelRect, Size};
use crate::vision::digits::{self, Spot};
use crate::vision::edges::Edges;
use crate::vision::glyphs::{self, Glyph};

/// How far a keypad may be from the board, in board widths.
const MAX_DISTANCE: f32 = 1.4;
/// How tall a key's digit is, in cells of the board.
const HEIGHTS: std::ops::RangeInclusive<f32> = 0.12..=1.6;
/// With this many it will do, if they are all the keys that are needed or the person pointed them out.
const FEWEST: usize = 3;
/// The layouts that a picked rectangle is cut into, if no digit in it stands alone.
const CUTS: [[usize; 2]; 5] = [[9, 1], [1, 9], [3, 3], [5, 2], [2, 5]];
/// The chance at which a key of such a layout counts as read.
const READ: f32 = 0.7;

/// One key.
#[derive(Clone, Copy, Debug)]
pub struct PadKey {
    /// Its digit as it is printed.
    pub label: Glyph,
    /// The part that changes when it is selected.
    pub face: Spot,
}

/// The digits beside a board that may be its keys.
#[derive(Clone, Copy, Debug)]
pub struct Keypad {
    /// The key for each digit from 1, where there is one.
    keys: [Option<PadKey>; 9],
    /// How sure it is that they are.
    pub likeness: Likeness,
}

impl Keypad {
    const fn new(keys: [Option<PadKey>; 9]) -> Self {
        Self { keys, likeness: Likeness::Certain }
    }

    /// The keypad beside `grid`, or in the `picked` rectangle. Apps may hide keys that are not `needed`.
    pub fn find(frame: &Frame, grid: &Grid, needed: &[u8], picked: Option<PixelRect>) -> Option<Self> {
        let (board, around) = (grid.bounds(), grid.bounds().grown(MAX_DISTANCE * 9.0 * grid.cell_w));
        let wanted = |rect: PixelRect| match picked {
            Some(picked) => picked.contains(rect.centre()),
            None => {
                HEIGHTS.contains(&(rect.height as f32 / grid.cell_h))
                    && around.contains(rect.centre())
                    && !board.contains(rect.centre())
            }
        };
        let mut found = Vec::<Glyph>::new();
        let (edges, mut best, mut print) = (Edges::of(frame), None, &[][..]);
        for outlines in edges.outlines() {
            print = outlines;
            let is_new = |rect: PixelRect| !found.iter().any(|known| known.overlaps(rect));
            found.extend(glyphs::find(frame, outlines, |rect| wanted(rect) && is_new(rect)));
            best = layout::best_fit(&found, needed, picked.is_some(), grid);
            if best.as_ref().is_some_and(|fit| fit.matched() == 9) {
                break;
            }
        }
        let picked_out = || picked.and_then(|area| Self::cut(frame, area).or_else(|| Self::loose(&found, needed)));
        let keypad = best.and_then(|fit| fit.keypad(frame, needed)).or_else(picked_out)?;
        Some(if picked.is_some() {
            keypad
        } else {
            Self { likeness: evidence::weigh(&keypad, frame, grid, print), ..keypad }
        })
    }

    /// The key for `digit`.
    pub fn key(&self, digit: u8) -> Option<PadKey> {
        *self.keys.get(usize::from(digit).checked_sub(1)?)?
    }

    /// Every key.
    pub fn keys(&self) -> impl Iterator<Item = PadKey> + use<> {
        self.keys.into_iter().flatten()
    }

    /// Each key's symbol and place, for a preview.
    pub fn outlines(&self) -> Vec<(char, PixelRect)> {
        self.keys().map(|key| (symbol(key.label.digit), key.face.rect())).collect()
    }

    /// The rectangle that holds all keys.
    pub fn bounds(&self) -> Option<PixelRect> {
        self.keys().map(|key| key.face.rect()).reduce(PixelRect::union)
    }

    /// The keys in no layout, if each `needed` digit is among the tallest `glyphs` just once.
    fn loose(glyphs: &[Glyph], needed: &[u8]) -> Option<Self> {
        let tallest = glyphs.iter().map(|glyph| glyph.height).reduce(f32::max)?;
        let mut keys = [None; 9];
        for &digit in needed {
            let mut labels =
                glyphs.iter().filter(|glyph| glyph.digit == digit && glyphs::are_alike(glyph.height, tallest));
            let (Some(&label), None) = (labels.next(), labels.next()) else { return None };
            keys[usize::from(digit) - 1] = Some(PadKey { label, face: label.spot() });
        }
        Some(Self::new(keys))
    }

    /// The even layout of `area` in which most keys read as their digit, and none as another.
    fn cut(frame: &Frame, area: PixelRect) -> Option<Self> {
        let layouts = CUTS.into_iter().flat_map(|cut| [(cut, false), (cut, true)]);
        let fits = layouts.filter_map(|([cols, rows], by_column)| {
            let grid = Grid::filling(area, Size { cols, rows });
            let keys: [PadKey; 9] = std::array::from_fn(|at| {
                let cell = if by_column { Cell::new(at % rows, at / rows) } else { grid.size().cell(at) };
                let face = Spot::square(grid.centre(cell), grid.pitch());
                PadKey { label: Glyph { digit: at as u8 + 1, centre: face.centre, height: face.height / 2.0 }, face }
            });
            let read = digits::read(frame, keys.map(|key| key.label.spot()));
            let right: Vec<_> =
                (1..).zip(read).filter_map(|(digit, guess)| Some(guess.digit(READ)? == digit)).collect();
            (right.len() >= FEWEST && !right.contains(&false)).then(|| (right.len(), Self::new(keys.map(Some))))
        });
        fits.max_by_key(|(right, _)| *right).map(|(_, keypad)| keypad)
    }
}
