//! Fits keys that lie around a circle, as some games open them around a cell.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use super::layout::Fit;
use crate::geometry::PixelPos;
use crate::vision::glyphs::{self, Glyph};

/// The places on a ring: the digits, and perhaps an eraser, notes and a way to close it.
const PLACES: RangeInclusive<u8> = 9..=12;
/// How far a key may be from its place, in steps from one to the next.
const MAX_OFFSET: f32 = 0.25;

/// The ring with most of `glyphs` in place.
pub fn best_fit(glyphs: &[Glyph]) -> Option<Fit> {
    let pairs = glyphs.iter().flat_map(|first| glyphs.iter().map(move |second| (first, second)));
    // Keys that are far apart fix the circle best.
    let apart = pairs.filter(|(first, second)| (first.digit + 3..=first.digit + 5).contains(&second.digit));
    let turns = PLACES.flat_map(|places| [-1.0, 1.0].map(|way| way * TAU / f32::from(places)));
    let rings = apart.flat_map(|(first, second)| turns.clone().map(move |turn| through(first, second, turn, glyphs)));
    rings.max_by_key(Fit::matched)
}

/// The ring through two keys, on which each digit is `turn` further round than the one before.
fn through(first: &Glyph, second: &Glyph, turn: f32, glyphs: &[Glyph]) -> Fit {
    let (from, to) = (first.centre, second.centre);
    let inwards = 0.5 / (turn * f32::from(second.digit - first.digit) / 2.0).tan();
    let centre = PixelPos::new(
        from.x.midpoint(to.x) - inwards * (to.y - from.y),
        from.y.midpoint(to.y) + inwards * (to.x - from.x),
    );
    let (x, y) = (from.x - centre.x, from.y - centre.y);
    let places: [PixelPos; 9] = std::array::from_fn(|at| {
        let (sin, cos) = (turn * (at as f32 + 1.0 - f32::from(first.digit))).sin_cos();
        PixelPos::new(centre.x + x * cos - y * sin, centre.y + x * sin + y * cos)
    });
    let pitch = places[0].distance(places[1]);
    let labels = std::array::from_fn(|at| {
        let is_there = |glyph: &&Glyph| {
            usize::from(glyph.digit) == at + 1
                && glyphs::are_alike(glyph.height, first.height)
                && glyph.centre.distance(places[at]) <= MAX_OFFSET * pitch
        };
        glyphs.iter().find(is_there).copied()
    });
    Fit { labels, places: places.map(Some), pitch, height: first.height }
}
