//! Finds what is drawn inside one cell.
//!
//! Places are measured from the middle of the cell, whose sides are at 0.5.

use super::figure::Figure;
use super::pixels::{CellPixels, radius};
use super::site::{Form, PieceLook, Site};
use crate::geometry::Rgb;
use crate::vision::colour::channel_gap;
use crate::vision::palette::{commonest, median, share};
use crate::vision::stats::middle;

/// Ink that stays outside this square is a border, a bevel or a box around the last move.
const MARGIN: f32 = 0.42;
/// Straight ink that stays outside this square is a cursor or a bold box.
const BOX: f32 = 0.33;
/// Ink that comes in from the edge, and stays outside this square, is not part of a figure further in.
const INTRUSION: f32 = 0.25;
/// Fewer pixels than this are a speck.
const MIN_PIXELS: usize = 5;
/// A part with less than this share of the largest part's ink is a speck too.
const MIN_PART: f32 = 0.04;
/// How far from the middle of its cell a piece may be.
const MAX_OFFSET: f32 = 0.24;
/// Less of a cell than this, off to one side, is what compression does to a line.
const MIN_FRINGE: f32 = 0.03;
/// A figure smaller than this, and no cross or ring, is a dot or a dash that stands for an empty cell.
const MAX_DOT: f32 = 0.2;
/// The least size of a stone.
const MIN_STONE: f32 = 0.4;
/// The least radius of the outline of a stone.
const MIN_OUTLINE: f32 = 0.33;
/// The least size of a picture that is not solid.
const MIN_DRAWING: f32 = 0.45;
/// The share of its strongest ink that the core of a stroke has, as against its glow or shadow.
const CORE: f32 = 0.5;
/// Ink that is no stronger, and stays this far from the middle, is the glow or the shadow of a stone next door.
const MAX_GLOW: u8 = 70;
const GLOW_CLEARANCE: f32 = 0.1;
/// Colours this close are one colour of a figure.
const SAME_INK: u8 = 30;

/// A connected piece of ink.
#[derive(Clone)]
struct Part {
    pixels: Vec<usize>,
    /// How near it comes to the middle of the cell: along the farther axis, and in a straight line.
    depth: f32,
    radius: f32,
    /// The most sides of the cell that one of its pixels is on.
    edges: usize,
}

impl CellPixels {
    /// What it holds, where ink is whatever differs from `ground` by more than `threshold`.
    pub fn site(&self, ground: Rgb, threshold: u8) -> Site {
        let parts = self.parts(ground, threshold);
        let Some(whole) = self.figure(parts.clone()) else { return Site::Empty };
        let palette = whole.palette();
        let mut steps: Vec<_> = palette.iter().map(|&colour| channel_gap(colour, ground)).collect();
        steps.sort_unstable();
        let strong = steps[steps.len() * 9 / 10];
        let core = self.figure(self.parts(ground, threshold.max((CORE * f32::from(strong)) as u8)));
        let main = commonest(&palette, SAME_INK);
        // A glow or a frame may lie around a stone.
        let is_stone = (whole.is_solid() && share(&palette, main, SAME_INK) >= 0.5)
            || core
                .as_ref()
                .is_some_and(|core| core.has_a_full_heart() && core.extent() >= MIN_STONE && whole.is_solid());

        // A cross or ring much smaller than the whole is a mark on something else.
        let core = core.filter(|core| !is_stone && 2.0 * core.extent() >= whole.extent());
        // A stone of the board's colour is only an outline, with perhaps a number or a mark inside.
        let parts_reach = parts.iter().map(|part| part.radius).fold(f32::MAX, f32::min);
        let outer = parts.into_iter().filter(|part| part.radius > MIN_OUTLINE);
        let outline = self.figure(outer.collect()).filter(|outline| outline.extent() > 2.0 * MIN_OUTLINE);
        let glyph = core.iter().chain([&whole]).chain(&outline).find_map(|figure| Some((figure, figure.glyph()?)));
        let struck = if glyph.is_none() && !is_stone { whole.under_a_strike() } else { None };
        let (figure, form) = match glyph.or(struck.as_ref().map(|(figure, form)| (figure, *form))) {
            Some(glyph) => glyph,
            None if whole.extent() < MAX_DOT => return Site::Empty,
            None if whole.offset() > MAX_OFFSET && whole.share_of_cell() < MIN_FRINGE => return Site::Empty,
            None if whole.offset() > MAX_OFFSET => return Site::Fringe,
            None if whole.is_solid() && whole.extent() < MIN_STONE => return Site::Sign,
            None if whole.is_solid() => (&whole, Form::Solid),
            None if strong <= MAX_GLOW && parts_reach > GLOW_CLEARANCE => return Site::Fringe,
            None if whole.spans_the_cell() => return Site::Covered,
            None if whole.extent() >= MIN_DRAWING && whole.is_squarish(1.35) => (&whole, Form::Drawing),
            None => (&whole, Form::Scrawl),
        };
        if figure.offset() > MAX_OFFSET {
            return Site::Covered;
        }
        let colour = match form {
            Form::Solid => median(&figure.body()),
            // The edges of a thin stroke blend with the background, so only its strongest part tells its colour.
            _ => {
                let palette = figure.palette();
                let half = middle(palette.iter().map(|&colour| channel_gap(colour, ground)));
                median(&palette.into_iter().filter(|&colour| channel_gap(colour, ground) >= half).collect::<Vec<_>>())
            }
        };
        Site::Piece(PieceLook { form, colour, ground, extent: figure.extent(), palette, thumbnail: figure.thumbnail() })
    }

    fn part(&self, pixels: Vec<usize>) -> Part {
        let (mut depth, mut nearest, mut edges) = (f32::MAX, f32::MAX, 0);
        for &index in &pixels {
            let [x, y] = self.place(index);
            (depth, nearest) = (depth.min(x.abs().max(y.abs())), nearest.min(radius(x, y)));
            edges = edges.max(self.edges(index));
        }
        Part { pixels, depth, radius: nearest, edges }
    }

    /// The connected pieces of ink, without specks and without what belongs to the border.
    fn parts(&self, ground: Rgb, threshold: u8) -> Vec<Part> {
        let mut ink: Vec<_> = self.pixels().iter().map(|&colour| channel_gap(colour, ground) > threshold).collect();
        let mut parts = Vec::new();
        for start in 0..ink.len() {
            if ink[start] {
                parts.push(self.part(self.take_part(&mut ink, start)));
            }
        }
        parts.retain(|part| {
            let is_corner = part.edges == 2 && part.radius > MARGIN;
            // A box comes nearest the middle along its sides, and a ring as large comes nearer on the diagonals.
            let is_box = part.depth > BOX && part.radius < 1.1 * part.depth;
            part.pixels.len() >= MIN_PIXELS && part.depth <= MARGIN && !is_corner && !is_box
        });
        parts
    }

    /// The figure that `parts` make, without those that come in from outside or are slight beside the rest.
    fn figure(&self, mut parts: Vec<Part>) -> Option<Figure<'_>> {
        let is_inner = |part: &Part| part.depth <= INTRUSION;
        if parts.iter().any(is_inner) {
            parts.retain(|part| is_inner(part) || part.edges == 0);
        }
        let largest = parts.iter().map(|part| part.pixels.len()).max()?;
        parts.retain(|part| part.pixels.len() as f32 >= MIN_PART * largest as f32);
        Some(Figure::new(self, parts.into_iter().flat_map(|part| part.pixels).collect()))
    }

    /// Takes the connected ink around `start` out of `ink`.
    fn take_part(&self, ink: &mut [bool], start: usize) -> Vec<usize> {
        ink[start] = false;
        let (mut part, mut done) = (vec![start], 0);
        while let Some(&index) = part.get(done) {
            done += 1;
            let around = |at: usize, end: usize| at.saturating_sub(1)..(at + 2).min(end);
            for y in around(index / self.width, self.height) {
                for next in around(index % self.width, self.width).map(|x| y * self.width + x) {
                    if std::mem::take(&mut ink[next]) {
                        part.push(next);
                    }
                }
            }
        }
        part
    }
}
