//! What on a screen is no game, though it may look like one.

use super::Reading;
use crate::geometry::{Cell, Frame, Grid, PixelPos, PixelRect};
use crate::vision::border::Outline;
use crate::vision::colour::channel_gap;
use crate::vision::stats::middle;

/// The outline of the window's preview. Whatever it encloses is never taken for a game, in a
/// screenshot or by another running copy either.
pub const PREVIEW_OUTLINE: Outline = Outline { colour: [0x5B, 0x6B, 0x8D], tolerance: 2, aspect: 0.68 };
/// Neighbouring pixels that differ by no more than this are one surface.
const SMOOTH: u8 = 4;
/// A place whose colour has changed by more than this holds something else.
const CHANGED: u8 = 24;
/// Where a cell is probed, in cells from its corner: the middle, and where a ring or a cross would be.
const PROBES: [(f32, f32); 5] = [(0.5, 0.5), (0.2, 0.5), (0.5, 0.2), (0.3, 0.7), (0.7, 0.7)];

/// Hides every preview from searches.
pub fn blank_previews(frame: &mut Frame) {
    PREVIEW_OUTLINE.find(frame).into_iter().for_each(|preview| blank(frame, preview));
}

/// Hides a board and its keys from further searches.
pub fn blank_board(frame: &mut Frame, board: &Reading) {
    // Keys that were blanked one by one would look like an empty board.
    board.places().for_each(|place| blank(frame, place));
}

fn blank(frame: &mut Frame, rect: PixelRect) {
    frame.paste(&Frame::plain(rect, PREVIEW_OUTLINE.colour));
}

/// Whether no row of `area` crosses an edge.
pub fn is_blank(frame: &Frame, area: PixelRect) -> bool {
    let pixel = |x: u32, y: u32| frame.get(PixelPos::new(x as f32, y as f32));
    let is_smooth = |x, y| pixel(x, y).zip(pixel(x + 1, y)).is_none_or(|(a, b)| channel_gap(a, b) <= SMOOTH);
    (area.y..area.bottom()).all(|y| (area.x..area.right().saturating_sub(1)).all(|x| is_smooth(x, y)))
}

/// Whether two pictures of `grid` differ in none but the `hovered` cells.
pub fn differs_only_in(pictures: [&Frame; 2], grid: &Grid, hovered: &[Cell]) -> bool {
    let is_same = |cell: Cell, (right, down): (f32, f32)| {
        let [a, b] = pictures.map(|picture| picture.get(grid.point(cell.col as f32 + right, cell.row as f32 + down)));
        a.zip(b).is_some_and(|(a, b)| channel_gap(a, b) <= CHANGED)
    };
    grid.size().cells().all(|cell| hovered.contains(&cell) || PROBES.into_iter().all(|probe| is_same(cell, probe)))
}

/// Each pixel as most of `pictures` have it. They are all of one place.
pub fn usual_picture(pictures: &[Frame]) -> Option<Frame> {
    let first = pictures.first()?;
    let mut usual = first.image().clone();
    for (at, value) in usual.iter_mut().enumerate() {
        *value = middle(pictures.iter().filter_map(|picture| picture.image().as_raw().get(at).copied()));
    }
    Some(Frame::at(first.rect().x, first.rect().y, usual))
}
