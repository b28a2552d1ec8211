//! Tells a floating button at the rim of a board from a stone: a button reaches out past its place.

use super::site::{Site, Sites};
use crate::geometry::{Cell, Frame, Grid, Rgb};
use crate::vision::colour::channel_gap;
use crate::vision::probe::{Axis, colour_at};

/// On a smaller board, a piece is larger than any button.
const LEAST_SIDE: usize = 9;
/// Where no stone reaches, in cells from the middle of its place: so far out, and so far to each side.
const OUTWARDS: [f32; 2] = [0.62, 0.72];
const SIDEWAYS: [f32; 3] = [-0.12, 0.0, 0.12];
const SAME_COLOUR: u8 = 24;

/// The `survey` of the board at `grid`, with each button counted as a covered place.
pub fn cover(mut survey: Sites, frame: &Frame, grid: &Grid) -> Sites {
    let size = grid.size();
    for (cell, site) in size.cells().zip(&mut survey.sites).filter(|_| size.cols >= LEAST_SIDE) {
        if site.look().is_some_and(|look| reaches_out(frame, grid, cell, look.colour)) {
            *site = Site::Covered;
        }
    }
    survey
}

/// Whether `colour` shows past the rim at `cell`, as it does not along most of that side.
fn reaches_out(frame: &Frame, grid: &Grid, cell: Cell, colour: Rgb) -> bool {
    Axis::BOTH.into_iter().any(|axis| {
        let (along, across) = axis.orient(cell.col, cell.row);
        let way = if across == 0 { -1.0 } else { 1.0 };
        let shows_at = |along: usize| {
            OUTWARDS.into_iter().flat_map(|out| SIDEWAYS.map(|side| (out, side))).all(|(out, side)| {
                let (right, down) = axis.orient(along as f32 + 0.5 + side, across as f32 + 0.5 + way * out);
                let place = grid.point(right, down);
                frame.rect().contains(place) && channel_gap(colour_at(frame, place), colour) <= SAME_COLOUR
            })
        };
        (across == 0 || across + 1 == grid.cols)
            && shows_at(along)
            && 2 * (0..grid.cols).filter(|&other| shows_at(other)).count() < grid.cols
    })
}
