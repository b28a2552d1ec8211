//! Names the outline of some ink: a cross, a ring, or something solid.
//!
//! Places are measured from the middle of the ink's own bounding box, whose sides are at 1. So a
//! cross is a cross at any size, weight or proportion.

use std::f32::consts::TAU;

use super::pixels::{CellPixels, radius};
use super::site::{Form, THUMBNAIL};
use crate::geometry::Rgb;
use crate::vision::stats::spread;

/// The fewest pixels each way in which a cross or a ring can be made out.
const MIN_GLYPH: usize = 6;
/// The share of its bounding box that a solid figure fills; a disc fills 0.79, and a bold cross 0.55.
const MIN_SOLID: f32 = 0.6;
/// The radius that a ring leaves empty and a cross does not.
const HOLE: f32 = 0.3;
/// The radius that a stone fills and a cross does not.
const HEART: f32 = 0.6;
/// Into how many directions the way round a figure is cut.
const SECTORS: usize = 16;
/// The widths that are tried for a line through a win, against the cell.
const STRIKE_WIDTHS: [f32; 3] = [0.08, 0.15, 0.24];
/// How many of a figure's pixels are kept as its palette.
const PALETTE: usize = 96;

/// Some ink in a cell. It is never empty.
pub struct Figure<'a> {
    patch: &'a CellPixels,
    ink: Vec<usize>,
    /// Where that ink is, from the middle of its bounding box.
    places: Vec<[f32; 2]>,
    /// The first column and row of its bounding box.
    first: [usize; 2],
    /// The width and height of its bounding box.
    size: [usize; 2],
}

impl<'a> Figure<'a> {
    /// The pixels of `patch` at the indices in `ink`.
    pub fn new(patch: &'a CellPixels, ink: Vec<usize>) -> Self {
        let (mut first, mut last) = ([usize::MAX; 2], [0; 2]);
        for index in &ink {
            for (axis, at) in [index % patch.width, index / patch.width].into_iter().enumerate() {
                (first[axis], last[axis]) = (first[axis].min(at), last[axis].max(at));
            }
        }
        let size = [0, 1].map(|axis| last[axis] - first[axis] + 1);
        let place = |index: &usize| {
            let at = [index % patch.width, index / patch.width];
            [0, 1].map(|axis| (2 * (at[axis] - first[axis]) + 1) as f32 / size[axis] as f32 - 1.0)
        };
        Self { patch, places: ink.iter().map(place).collect(), ink, first, size }
    }

    /// Its larger side, against the shorter side of the cell.
    pub fn extent(&self) -> f32 {
        self.size[0].max(self.size[1]) as f32 / self.patch.width.min(self.patch.height) as f32
    }

    /// Whether it reaches from one side of the cell to the other.
    pub fn spans_the_cell(&self) -> bool {
        self.size[0] == self.patch.width || self.size[1] == self.patch.height
    }

    /// How much of the cell it covers.
    pub fn share_of_cell(&self) -> f32 {
        self.ink.len() as f32 / self.patch.pixels().len() as f32
    }

    /// How far its middle is from the cell's.
    pub fn offset(&self) -> f32 {
        let [x, y] = [0, 1].map(|axis| self.first[axis] + self.size[axis] / 2);
        let [x, y] = self.patch.place(y * self.patch.width + x);
        x.abs().max(y.abs())
    }

    /// Samples of its colours.
    pub fn palette(&self) -> Vec<Rgb> {
        spread(&self.ink, PALETTE).into_iter().map(|index| self.patch.pixels()[index]).collect()
    }

    /// The ink where `within` holds, as an area in a bounding box of 2 by 2.
    fn area(&self, within: impl Fn(f32, f32) -> bool) -> f32 {
        4.0 * self.places.iter().filter(|&&[x, y]| within(x, y)).count() as f32 / (self.size[0] * self.size[1]) as f32
    }

    /// Whether neither side is more than `most` times the other.
    pub fn is_squarish(&self, most: f32) -> bool {
        self.size[0].max(self.size[1]) as f32 <= most * self.size[0].min(self.size[1]) as f32
    }

    /// Whether it is filled in, as a stone or a picture is.
    pub fn is_solid(&self) -> bool {
        // A bold digit is as dense as a stone, but has holes.
        self.is_squarish(1.45)
            && self.area(|_, _| true) >= 4.0 * MIN_SOLID
            && self.share_of_heart() >= 0.85
            && !self.is_cross()
    }

    /// Whether its middle is all ink, further out than in the boldest cross.
    pub fn has_a_full_heart(&self) -> bool {
        self.share_of_heart() >= 0.97
    }

    fn share_of_heart(&self) -> f32 {
        self.area(|x, y| radius(x, y) < HEART) / (HEART * HEART * TAU / 2.0)
    }

    /// Samples of its colours that are clear of a mark in its middle, and of a frame or a glow around it.
    pub fn body(&self) -> Vec<Rgb> {
        let places =
            self.ink.iter().zip(&self.places).filter(|(_, [x, y])| (HOLE..HEART + 0.1).contains(&radius(*x, *y)));
        spread(&places.map(|(&index, _)| self.patch.pixels()[index]).collect::<Vec<_>>(), PALETTE)
    }

    fn is_glyph_sized(&self) -> bool {
        self.size.iter().all(|&side| side >= MIN_GLYPH) && self.is_squarish(2.3)
    }

    /// Whether it is a cross or a ring, and which.
    pub fn glyph(&self) -> Option<Form> {
        if !self.is_glyph_sized() {
            return None;
        }
        [(self.is_ring(), Form::Ring), (self.is_cross(), Form::Cross)]
            .into_iter()
            .find_map(|(is, form)| is.then_some(form))
    }

    /// Nothing in the middle, and ink all the way round but for the gap that a pen may leave.
    fn is_ring(&self) -> bool {
        self.is_round() && self.area(|x, y| radius(x, y) < HOLE) < 0.03 && self.sectors() >= SECTORS - 1
    }

    /// Whether it keeps out of the corners of its bounding box.
    fn is_round(&self) -> bool {
        self.area(|x, y| radius(x, y) > 1.2) < 0.08 * self.area(|_, _| true)
    }

    /// In how many directions from the middle there is ink well out.
    fn sectors(&self) -> usize {
        let mut inked = [false; SECTORS];
        for &[x, y] in self.places.iter().filter(|[x, y]| radius(*x, *y) > 0.55) {
            inked[((y.atan2(x) / TAU + 0.5) * SECTORS as f32) as usize % SECTORS] = true;
        }
        inked.iter().filter(|&&inked| inked).count()
    }

    /// The share of its ink that is near a diagonal.
    fn share_on_diagonals(&self) -> f32 {
        // The bolder the strokes, the further they reach from their middle lines.
        let ink = self.area(|_, _| true);
        self.area(|x, y| (x.abs() - y.abs()).abs() < 0.28 + 0.15 * ink) / ink
    }

    /// Ink in the middle and towards each corner, and a notch in each side.
    fn is_cross(&self) -> bool {
        /// A notch is a wedge from the middle of a side; this much of it may be inked, of an area of 0.13.
        const MAX_IN_NOTCH: f32 = 0.035;
        let turned = |(cos, sin): (f32, f32), within: fn(f32, f32) -> bool| {
            self.area(|x, y| within(x * cos + y * sin, y * cos - x * sin))
        };
        // A brush leaves uneven notches, but then next to nothing lies off the diagonals.
        let (on_diagonals, is_sparse) = (self.share_on_diagonals(), self.area(|_, _| true) < 2.0);
        let has_arm_and_notch = |turn| {
            turned(turn, |x, y| x > 0.4 && y > 0.5) > 0.0
                && ((is_sparse && on_diagonals >= 0.95)
                    || turned(turn, |x, y| y.abs() < 0.5 * (x - 0.5)) <= MAX_IN_NOTCH)
        };
        self.area(|x, y| radius(x, y) < HOLE) > 0.0
            && on_diagonals >= 0.8
            && !self.has_a_full_heart()
            && [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].into_iter().all(has_arm_and_notch)
    }

    /// The cross or ring that is left when the line through a win is taken away.
    pub fn under_a_strike(&self) -> Option<(Self, Form)> {
        const DIAGONAL: f32 = std::f32::consts::FRAC_1_SQRT_2;
        if self.ink.iter().all(|&index| self.patch.edges(index) == 0) {
            return None;
        }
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
            let form = match rest.area(|x, y| radius(x, y) < 0.5) > 0.02 {
                true => (rest.share_on_diagonals() >= 0.95).then_some(Form::Cross),
                false => (rest.is_round() && rest.sectors() >= SECTORS * 3 / 4).then_some(Form::Ring),
            };
            form.filter(|_| rest.is_glyph_sized() && rest.offset() < 0.1).map(|form| (rest, form))
        })
    }

    /// The mean colour of each part of its bounding box.
    pub fn thumbnail(&self) -> Vec<Rgb> {
        let mut sums = [([0; 3], 0); THUMBNAIL * THUMBNAIL];
        for y in 0..self.size[1] {
            for x in 0..self.size[0] {
                let colour = self.patch.pixels()[(self.first[1] + y) * self.patch.width + self.first[0] + x];
                let (sum, count) = &mut sums[y * THUMBNAIL / self.size[1] * THUMBNAIL + x * THUMBNAIL / self.size[0]];
                *sum = [0, 1, 2].map(|channel| sum[channel] + u32::from(colour[channel]));
                *count += 1;
            }
        }
        sums.iter().map(|&(sum, count): &([u32; 3], u32)| sum.map(|sum| (sum / count.max(1)) as u8)).collect()
    }
}
