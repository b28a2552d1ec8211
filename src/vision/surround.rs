//! Tells the frame of a whole board from a window or the edge of a page that cuts one short.

use super::colour::channel_gap;
use super::palette::{median, share};
use crate::geometry::{Frame, Grid, Rgb};

/// How far out a frame is followed, in cells.
const DEPTH: f32 = 0.3;
/// How far to each side of the edge there may be tiles or a frame, as it is not known exactly.
const EDGE_SLACK: f32 = 0.12;
/// Along an even side, this share of the colours is this close. A checkerboard may run on past the board.
const EVEN_SHARE: f32 = 0.85;
const SAME_SIDE: u8 = 16;
/// Two sides are alike if each has the other's colours to within this, at most so many pixels further in or out.
const SAME_FRAME: u8 = 8;
const MAX_SHIFT: usize = 2;

/// Whether all sides of `grid` are even, and all but the top, where a timer may be, are alike.
pub fn is_framed(frame: &Frame, grid: &Grid) -> bool {
    let (cols, rows) = (grid.cols as f32, grid.rows as f32);
    // The colour at each pixel outwards, where that is even.
    let side = |length: usize, place: &dyn Fn(f32, f32) -> (f32, f32)| -> Option<Vec<Option<Rgb>>> {
        let pixels = 0..=((EDGE_SLACK + DEPTH) * grid.pitch()) as usize;
        let colour = |out: f32| {
            let places = (0..length).map(|along| place(along as f32 + 0.5, out));
            let colours: Vec<_> =
                places.map(|(right, down)| frame.get(grid.point(right, down))).collect::<Option<_>>()?;
            let is_even = share(&colours, median(&colours), SAME_SIDE) >= EVEN_SHARE;
            let mean =
                |channel: usize| colours.iter().map(|colour| usize::from(colour[channel])).sum::<usize>() / length;
            (is_even || out <= EDGE_SLACK).then(|| is_even.then(|| [0, 1, 2].map(|channel| mean(channel) as u8)))
        };
        pixels.map(|pixel| colour(pixel as f32 / grid.pitch() - EDGE_SLACK)).collect()
    };
    let sides = [
        side(grid.cols, &|along, out| (along, -out)),
        side(grid.rows, &|along, out| (-out, along)),
        side(grid.rows, &|along, out| (cols + out, along)),
        side(grid.cols, &|along, out| (along, rows + out)),
    ];
    let [Some(_), Some(left), Some(right), Some(foot)] = &sides else { return false };
    let has_colours_of = |side: &[Option<Rgb>], other: &[Option<Rgb>]| {
        other.iter().enumerate().filter_map(|(at, &colour)| Some((at, colour?))).all(|(at, colour)| {
            let mut near = side.iter().take(at + MAX_SHIFT + 1).skip(at.saturating_sub(MAX_SHIFT)).flatten();
            near.any(|&own| channel_gap(own, colour) <= SAME_FRAME)
        })
    };
    [right, foot].into_iter().all(|other| has_colours_of(left, other) && has_colours_of(other, left))
}
