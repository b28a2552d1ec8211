//! Finds what is drawn inside one cell, and names its outline.
//!
//! Places are measured from the middle: in a cell its sides are at 0.5, and in a figure its own
//! bounding box is at 1. So a cross is a cross at any size, weight or proportion.

use std::f32::consts::TAU;

use super::look::{Form, Look, Site, THUMBNAIL};
use crate::geometry::{Frame, PixelPos, PixelRect, Rgb};
use crate::vision::colour::channel_gap;
use crate::vision::probe::{colour_at, commonest, median, middle, share, spread};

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
/// The fewest pixels each way in which a cross or a ring can be made out.
const MIN_GLYPH: usize = 6;
/// A figure smaller than this, and no cross or ring, is a dot or a dash that stands for an empty cell.
const MAX_DOT: f32 = 0.2;
/// The least size of a stone.
const MIN_STONE: f32 = 0.4;
/// The least radius of the outline of a stone.
const MIN_OUTLINE: f32 = 0.33;
/// The least size of a picture that is not solid.
const MIN_DRAWING: f32 = 0.45;
/// The share of its bounding box that a solid figure fills; a disc fills 0.79, and a bold cross 0.55.
const MIN_SOLID: f32 = 0.6;
/// The share of its strongest ink that the core of a stroke has, as against its glow or shadow.
const CORE: f32 = 0.5;
/// Colours this close are one colour of a figure.
const SAME_INK: u8 = 30;
/// The radius that a ring leaves empty and a cross does not.
const HOLE: f32 = 0.3;
/// Into how many directions the way round a figure is cut.
const SECTORS: usize = 16;
/// The widths that are tried for a line through a win, against the cell.
const STRIKE_WIDTHS: [f32; 3] = [0.08, 0.15, 0.24];
/// How many of a figure's pixels are kept as its palette.
const PALETTE: usize = 96;

/// The pixels of one cell.
pub struct Patch {
    width: usize,
    height: usize,
    pixels: Vec<Rgb>,
}

impl Patch {
    /// What `frame` shows in `window`.
    pub fn of(frame: &Frame, window: PixelRect) -> Self {
        let mut pixels = Vec::with_capacity((window.width * window.height) as usize);
        let inside = frame.rect().intersection(window) == Some(window);
        for y in window.y..window.bottom() {
            if inside {
                let row = &frame.row(y)[(window.x - frame.rect().x) as usize..][..window.width as usize];
                pixels.extend(row.iter().map(|&[r, g, b, _]| [r, g, b]));
            } else {
                pixels.extend((window.x..window.right()).map(|x| colour_at(frame, PixelPos::new(x as f32, y as f32))));
            }
        }
        Self { width: window.width as usize, height: window.height as usize, pixels }
    }

    /// Its pixels, in reading order.
    pub fn pixels(&self) -> &[Rgb] {
        &self.pixels
    }

    /// The colours in its four corners.
    pub fn corners(&self) -> Vec<Rgb> {
        let last = self.pixels.len().saturating_sub(1);
        let ends = [0, self.width.saturating_sub(1)];
        ends.into_iter()
            .flat_map(|at| [at, last.saturating_sub(at)])
            .filter_map(|at| self.pixels.get(at).copied())
            .collect()
    }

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
        let is_stone = whole.is_solid() && share(&palette, main, SAME_INK) >= 0.5;

        // A cross or ring much smaller than the whole is a mark on something else.
        let core = core.filter(|core| !is_stone && 2.0 * core.extent() >= whole.extent());
        // A stone of the board's colour is only an outline, with perhaps a number or a mark inside.
        let outer = parts.into_iter().filter(|part| self.depth(part, f32::hypot) > MIN_OUTLINE);
        let outline = self.figure(outer.collect()).filter(|outline| outline.extent() > 2.0 * MIN_OUTLINE);
        let glyph = core.iter().chain([&whole]).chain(&outline).find_map(|figure| Some((figure, figure.glyph()?)));
        let struck = if glyph.is_none() && !is_stone { whole.under_a_strike() } else { None };
        let (figure, form) = match glyph.or(struck.as_ref().map(|(figure, form)| (figure, *form))) {
            Some(glyph) => glyph,
            None if whole.extent() < MAX_DOT => return Site::Empty,
            None if whole.offset() > MAX_OFFSET => return Site::Fringe,
            None if whole.is_solid() && whole.extent() < MIN_STONE => return Site::Sign,
            None if whole.is_solid() => (&whole, Form::Solid),
            None if whole.size[0] == self.width || whole.size[1] == self.height => return Site::Covered,
            None if whole.extent() >= MIN_DRAWING && whole.is_squarish(1.35) => (&whole, Form::Drawing),
            None => (&whole, Form::Scrawl),
        };
        if figure.offset() > MAX_OFFSET {
            return Site::Covered;
        }
        let colour = match form {
            Form::Solid => median(&palette),
            // The edges of a thin stroke blend with the background, so only its strongest part tells its colour.
            _ => {
                let palette = figure.palette();
                let half = middle(palette.iter().map(|&colour| channel_gap(colour, ground)));
                median(&palette.into_iter().filter(|&colour| channel_gap(colour, ground) >= half).collect::<Vec<_>>())
            }
        };
        Site::Piece(Look { form, colour, ground, extent: figure.extent(), palette, thumbnail: figure.thumbnail() })
    }

    /// Where the pixel at `index` is, from the middle of the cell.
    fn place(&self, index: usize) -> [f32; 2] {
        [(index % self.width, self.width), (index / self.width, self.height)]
            .map(|(at, of)| (at as f32 + 0.5) / of as f32 - 0.5)
    }

    /// How many of the cell's sides the pixel at `index` is on.
    fn edges(&self, index: usize) -> usize {
        let (x, y) = (index % self.width, index / self.width);
        usize::from(x == 0 || x + 1 == self.width) + usize::from(y == 0 || y + 1 == self.height)
    }

    /// How near `part` comes to the middle of the cell, by `measure`.
    fn depth(&self, part: &[usize], measure: fn(f32, f32) -> f32) -> f32 {
        part.iter().map(|&index| self.place(index)).map(|[x, y]| measure(x.abs(), y.abs())).fold(f32::MAX, f32::min)
    }

    /// The connected pieces of ink, without specks and without what belongs to the border.
    fn parts(&self, ground: Rgb, threshold: u8) -> Vec<Vec<usize>> {
        let mut ink: Vec<_> = self.pixels.iter().map(|&colour| channel_gap(colour, ground) > threshold).collect();
        let mut parts = Vec::new();
        for start in 0..ink.len() {
            if ink[start] {
                parts.push(self.take_part(&mut ink, start));
            }
        }
        parts.retain(|part| {
            let is_corner = part.iter().any(|&index| self.edges(index) == 2) && self.depth(part, f32::hypot) > MARGIN;
            // A box comes nearest the middle along its sides, and a ring as large comes nearer on the diagonals.
            let depth = self.depth(part, f32::max);
            let is_box = depth > BOX && self.depth(part, f32::hypot) < 1.1 * depth;
            part.len() >= MIN_PIXELS && depth <= MARGIN && !is_corner && !is_box
        });
        parts
    }

    /// The figure that `parts` make, without those that come in from outside or are slight beside the rest.
    fn figure(&self, mut parts: Vec<Vec<usize>>) -> Option<Figure<'_>> {
        let is_inner = |part: &Vec<usize>| self.depth(part, f32::max) <= INTRUSION;
        if parts.iter().any(is_inner) {
            parts.retain(|part| is_inner(part) || part.iter().all(|&index| self.edges(index) == 0));
        }
        let largest = parts.iter().map(Vec::len).max()?;
        parts.retain(|part| part.len() as f32 >= MIN_PART * largest as f32);
        Some(Figure::new(self, parts.concat()))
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

/// Some ink in a cell. It is never empty.
struct Figure<'a> {
    patch: &'a Patch,
    ink: Vec<usize>,
    /// The first column and row of its bounding box.
    first: [usize; 2],
    /// The width and height of its bounding box.
    size: [usize; 2],
}

impl<'a> Figure<'a> {
    fn new(patch: &'a Patch, ink: Vec<usize>) -> Self {
        let (mut first, mut last) = ([usize::MAX; 2], [0; 2]);
        for index in &ink {
            for (axis, at) in [index % patch.width, index / patch.width].into_iter().enumerate() {
                (first[axis], last[axis]) = (first[axis].min(at), last[axis].max(at));
            }
        }
        Self { patch, ink, first, size: [0, 1].map(|axis| last[axis] - first[axis] + 1) }
    }

    /// Its width and height, against the shorter side of the cell.
    fn sides(&self) -> [f32; 2] {
        self.size.map(|side| side as f32 / self.patch.width.min(self.patch.height) as f32)
    }

    fn extent(&self) -> f32 {
        self.sides()[0].max(self.sides()[1])
    }

    fn offset(&self) -> f32 {
        let [x, y] = [0, 1].map(|axis| self.first[axis] + self.size[axis] / 2);
        let [x, y] = self.patch.place(y * self.patch.width + x);
        x.abs().max(y.abs())
    }

    fn palette(&self) -> Vec<Rgb> {
        spread(&self.ink, PALETTE).into_iter().map(|index| self.patch.pixels[index]).collect()
    }

    /// Where its ink is, from the middle of its bounding box.
    fn places(&self) -> impl Iterator<Item = [f32; 2]> {
        self.ink.iter().map(|index| {
            let at = [index % self.patch.width, index / self.patch.width];
            [0, 1].map(|axis| (2 * (at[axis] - self.first[axis]) + 1) as f32 / self.size[axis] as f32 - 1.0)
        })
    }

    /// The ink where `within` holds, as an area in a bounding box of 2 by 2.
    fn area(&self, within: impl Fn(f32, f32) -> bool) -> f32 {
        4.0 * self.places().filter(|&[x, y]| within(x, y)).count() as f32 / (self.size[0] * self.size[1]) as f32
    }

    fn is_squarish(&self, most: f32) -> bool {
        self.size[0].max(self.size[1]) as f32 <= most * self.size[0].min(self.size[1]) as f32
    }

    fn is_solid(&self) -> bool {
        /// The area of the disc that must be all but full. A bold digit is as dense as a stone, but has holes.
        const HEART: f32 = 0.6 * 0.6 * TAU / 2.0;
        self.is_squarish(1.45)
            && self.area(|_, _| true) >= 4.0 * MIN_SOLID
            && self.area(|x, y| x.hypot(y) < 0.6) >= 0.85 * HEART
            && !self.is_cross()
    }

    fn is_glyph_sized(&self) -> bool {
        self.size.iter().all(|&side| side >= MIN_GLYPH) && self.is_squarish(1.9)
    }

    fn glyph(&self) -> Option<Form> {
        if !self.is_glyph_sized() {
            return None;
        }
        [(self.is_ring(), Form::Ring), (self.is_cross(), Form::Cross)]
            .into_iter()
            .find_map(|(is, form)| is.then_some(form))
    }

    /// Nothing in the middle, and ink all the way round but for the gap that a pen may leave.
    fn is_ring(&self) -> bool {
        let is_round = self.area(|x, y| x.hypot(y) > 1.2) < 0.08 * self.area(|_, _| true);
        is_round && self.area(|x, y| x.hypot(y) < HOLE) < 0.03 && self.sectors() >= SECTORS - 1
    }

    /// In how many directions from the middle there is ink well out.
    fn sectors(&self) -> usize {
        let mut inked = [false; SECTORS];
        for [x, y] in self.places().filter(|[x, y]| x.hypot(*y) > 0.55) {
            inked[((y.atan2(x) / TAU + 0.5) * SECTORS as f32) as usize % SECTORS] = true;
        }
        inked.iter().filter(|&&inked| inked).count()
    }

    /// The share of its ink that is near a diagonal.
    fn share_on_diagonals(&self) -> f32 {
        self.area(|x, y| (x.abs() - y.abs()).abs() < 0.5) / self.area(|_, _| true)
    }

    /// Ink in the middle and towards each corner, and a notch in each side.
    fn is_cross(&self) -> bool {
        /// A notch is a wedge from the middle of a side; this much of it may be inked, of an area of 0.13.
        const MAX_IN_NOTCH: f32 = 0.035;
        let turned = |(cos, sin): (f32, f32), within: fn(f32, f32) -> bool| {
            self.area(|x, y| within(x * cos + y * sin, y * cos - x * sin))
        };
        let has_arm_and_notch = |turn| {
            turned(turn, |x, y| x > 0.4 && y > 0.5) > 0.0
                && turned(turn, |x, y| y.abs() < 0.5 * (x - 0.5)) <= MAX_IN_NOTCH
        };
        self.area(|x, y| x.hypot(y) < HOLE) > 0.0
            && self.share_on_diagonals() >= 0.8
            && [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].into_iter().all(has_arm_and_notch)
    }

    /// The cross or ring that is left when the line through a win is taken away.
    fn under_a_strike(&self) -> Option<(Self, Form)> {
        const DIAGONAL: f32 = std::f32::consts::FRAC_1_SQRT_2;
        let normals = [[0.0, 1.0], [1.0, 0.0], [DIAGONAL, DIAGONAL], [DIAGONAL, -DIAGONAL]];
        let strikes = STRIKE_WIDTHS.into_iter().flat_map(|width| normals.map(|normal| (width, normal)));
        strikes.into_iter().find_map(|(width, [across, down])| {
            let is_struck = |&index: &usize| {
                let [x, y] = self.patch.place(index);
                (x * across + y * down).abs() <= width / 2.0
            };
            let (line, rest): (Vec<_>, Vec<_>) = self.ink.iter().copied().partition(is_struck);
            let leaves_the_cell = line.iter().any(|&index| self.patch.edges(index) > 0);
            let rest = (leaves_the_cell && !rest.is_empty()).then(|| Self::new(self.patch, rest))?;
            let form = match rest.area(|x, y| x.hypot(y) < 0.5) > 0.02 {
                true => (rest.share_on_diagonals() >= 0.95).then_some(Form::Cross),
                false => (rest.sectors() >= SECTORS * 3 / 4).then_some(Form::Ring),
            };
            form.filter(|_| rest.is_glyph_sized() && rest.offset() < 0.1).map(|form| (rest, form))
        })
    }

    /// The mean colour of each part of its bounding box.
    fn thumbnail(&self) -> Vec<Rgb> {
        let mut sums = [([0; 3], 0); THUMBNAIL * THUMBNAIL];
        for y in 0..self.size[1] {
            for x in 0..self.size[0] {
                let colour = self.patch.pixels[(self.first[1] + y) * self.patch.width + self.first[0] + x];
                let (sum, count) = &mut sums[y * THUMBNAIL / self.size[1] * THUMBNAIL + x * THUMBNAIL / self.size[0]];
                *sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(colour[channel]));
                *count += 1;
            }
        }
        sums.iter().map(|&(sum, count): &([u32; 3], u32)| sum.map(|sum| (sum / count.max(1)) as u8)).collect()
    }
}
