//! Finds a keypad that a click on a cell has brought up: beside the board, over it, or around the cell.
//!
//! Only digits that were not there before the first click count, so it is no row of links.

use std::time::Duration;

use super::{HEIGHTS, Keypad, layout, ring};
use crate::games::driver::Steady;
use crate::games::sudoku::board::{Board, SIZE};
use crate::geometry::{Frame, Grid, PixelRect};
use crate::vision::edges::Edges;
use crate::vision::glyphs::{self, Glyph};

/// How far around the board it may open, in cells.
const REACH: f32 = 5.0;
/// The fewest keys that make one. A game may leave out those that cannot go in the cell.
const FEWEST: usize = 5;
/// Keys are at least this far apart, in cells. Pencil marks are closer.
const LEAST_PITCH: f32 = 0.45;
/// A digit this near to where one was, or to the middle of a cell that holds it, is that one. In cells.
const SAME_PLACE: f32 = 0.15;
/// How long it has to stay in one place: it may slide or grow into view.
const STILL: Duration = Duration::from_millis(60);

pub struct PopupWatch {
    /// What has to be captured.
    pub region: PixelRect,
    /// That, before the first click.
    bare: Option<Frame>,
    picture: Steady<Frame>,
    found: Option<Keypad>,
    place: Steady<Option<PixelRect>>,
    now: Duration,
}

impl PopupWatch {
    /// For the board at `grid` on `canvas`.
    pub fn new(grid: &Grid, canvas: PixelRect) -> Self {
        let region = grid.bounds().grown(REACH * grid.pitch());
        Self {
            region: region.intersection(canvas).unwrap_or(region),
            bare: None,
            picture: Steady::default(),
            found: None,
            place: Steady::default(),
            now: Duration::ZERO,
        }
    }

    /// Takes a picture from before the first click.
    pub fn see_bare(&mut self, frame: &Frame) {
        self.bare = Some(frame.clone());
    }

    /// Looks for it in a later picture of `board`, and tries hardest for the key of the `wanted` digit.
    pub fn see(&mut self, frame: &Frame, now: Duration, grid: &Grid, board: &Board, wanted: Option<u8>) {
        if self.picture.see(frame, now) {
            let bare = self.bare.get_or_insert_with(|| frame.clone());
            self.found = find(frame, bare, grid, board, wanted.as_slice());
        }
        self.place.see(&self.bounds(), now);
        self.now = now;
    }

    /// Where it is, if it is open.
    pub fn bounds(&self) -> Option<PixelRect> {
        self.found.as_ref()?.bounds()
    }

    /// Its keys, once they have come to rest.
    pub fn keys(&self) -> Option<&Keypad> {
        self.found.as_ref().filter(|_| self.place.time(self.now) >= STILL)
    }
}

fn find(frame: &Frame, bare: &Frame, grid: &Grid, board: &Board, wanted: &[u8]) -> Option<Keypad> {
    let has_changed =
        |rect: PixelRect| HEIGHTS.contains(&(rect.height as f32 / grid.cell_h)) && frame.crop(rect) != bare.crop(rect);
    let is_near = |glyph: &Glyph, place| glyph.centre.distance(place) <= SAME_PLACE * grid.pitch();
    let is_on_board = |glyph: &Glyph| {
        grid.cell_at(glyph.centre)
            .is_some_and(|cell| board.0[SIZE.index(cell)] == glyph.digit && is_near(glyph, grid.centre(cell)))
    };
    let (mut found, mut best) = (Vec::<Glyph>::new(), None);
    for level in 0..Edges::LEVELS {
        let is_unknown = |rect: PixelRect| !found.iter().any(|known| known.overlaps(rect));
        let mut new =
            glyphs::find(frame, Edges::of(frame).outlines_in(level), |rect| is_unknown(rect) && has_changed(rect));
        new.retain(|glyph| !is_on_board(glyph));
        if !new.is_empty() {
            // A shade or a highlight changes the pixels of digits that were there before.
            let old = glyphs::find(bare, Edges::of(bare).outlines_in(level), has_changed);
            new.retain(|glyph| !old.iter().any(|old| old.digit == glyph.digit && is_near(glyph, old.centre)));
        }
        found.extend(new);
        let fits = ring::best_fit(&found).into_iter().chain(layout::best_fit(&found, &[], false, grid));
        best = fits
            .filter(|fit| fit.matched() >= FEWEST && fit.pitch >= LEAST_PITCH * grid.pitch())
            .max_by_key(layout::Fit::matched);
        if best.is_some_and(|fit| fit.matched() == 9) {
            break;
        }
    }
    best.and_then(|fit| fit.keypad(frame, wanted).or_else(|| fit.keypad(frame, &[])))
}
