//! Settles a doubtful digit by the other cells of its board.
//!
//! A board prints each digit alike wherever it stands. So one that the network doubts is known by a twin
//! that it is sure of, or by being unlike every other digit that it could be.

use super::config::CONFIG;
use super::seen::{SAME_INK, SeenCell};
use crate::geometry::Frame;
use crate::vision::digits::{Colour, Content, Patch, SIDE, Spot, contrast};

/// The network has to give its likeliest digit this chance, for the board to bear it out.
const LEAST_CHANCE: f32 = 0.25;
/// Two prints are twins if they differ in less than this share of their ink, and unlike from the larger on.
const TWINS: f32 = 0.3;
const UNLIKE: f32 = 0.36;
/// A twin is this many times nearer than any other digit, where the network is torn between digits.
const CLEARLY_NEARER: f32 = 1.4;
/// Prints are compared in a square of this many heights, shifted by up to so many samples.
const SPOT_HEIGHTS: f32 = 1.35;
const MAX_SHIFT: usize = 2;
/// What is left of the chance that a print is no digit, if it stands in another cell too.
const REPEATED: f32 = 0.1;

/// How one cell's digit is printed.
#[derive(Clone, Debug)]
struct Specimen {
    digit: u8,
    is_sure: bool,
    ink: Colour,
    patch: Patch,
}

/// The digits of one board.
#[derive(Clone, Debug)]
pub struct Specimens {
    /// Their height, in pixels.
    height: f32,
    all: Vec<Specimen>,
}

impl Specimens {
    /// Those of `cells`, which it settles where it can. Only a board with a doubtful cell needs any.
    pub fn settle_all(frame: &Frame, cells: &mut [SeenCell], height: f32) -> Self {
        let mut specimens = Self { height, all: Vec::new() };
        if cells.iter().all(SeenCell::is_sure) {
            return specimens;
        }
        let printed = |cells: &[SeenCell]| {
            let cells = cells.iter().filter(|cell| likeliest_digit(cell).is_some());
            cells.map(|cell| Specimen::of(frame, cell, height)).collect()
        };
        specimens.all = printed(cells);
        cells.iter_mut().for_each(|cell| *cell = specimens.settle(frame, *cell));
        specimens.all = printed(cells);
        specimens
    }

    /// `cell`, and sure of its digit if the others bear that out.
    pub fn settle(&self, frame: &Frame, cell: SeenCell) -> SeenCell {
        let Some(digit) = likeliest_digit(&cell).filter(|_| !cell.is_sure() && !cell.is_undersized) else {
            return cell;
        };
        let own = Specimen::of(frame, &cell, self.height);
        let gaps: Vec<_> = self.all.iter().map(|other| (other, difference(&own.patch, &other.patch))).collect();
        let nearest = |is_wanted: &dyn Fn(&Specimen) -> bool| {
            gaps.iter().filter(|(other, _)| other.is_sure && is_wanted(other)).map(|&(_, gap)| gap).reduce(f32::min)
        };
        let rival = nearest(&|other| other.digit != digit).unwrap_or(0.0);
        let chance = |content| cell.guess.chance(content);
        let is_likeliest_by_far =
            chance(Content::Digit(digit)) >= CONFIG.confidence * (1..=9).map(Content::Digit).map(chance).sum::<f32>();
        let lead = if is_likeliest_by_far { 1.0 } else { CLEARLY_NEARER };
        let has_twin = nearest(&|other| other.digit == digit).is_some_and(|gap| gap <= TWINS && lead * gap <= rival);

        // The player's digits have another ink, and may have another font.
        let is_ruled_out = |rival: u8| {
            nearest(&|other| other.digit == rival && contrast(other.ink, own.ink) < SAME_INK)
                .is_some_and(|gap| gap >= UNLIKE)
        };
        let possible = (1..=9).filter(|&other| !is_ruled_out(other)).map(|other| chance(Content::Digit(other)));
        // One of these is the cell itself.
        let is_repeated = gaps.iter().filter(|&&(other, gap)| other.digit == digit && gap <= TWINS).count() > 1;
        let no_digit =
            [Content::Blank, Content::Marks, Content::Other, Content::Digit(0)].map(chance).iter().sum::<f32>();
        let total = possible.sum::<f32>() + no_digit * if is_repeated { REPEATED } else { 1.0 };
        let is_only_one =
            !is_ruled_out(digit) && rival >= UNLIKE && chance(Content::Digit(digit)) >= CONFIG.confidence * total;
        if has_twin || is_only_one { SeenCell { digit, confidence: CONFIG.confidence, ..cell } } else { cell }
    }
}

impl Specimen {
    fn of(frame: &Frame, cell: &SeenCell, height: f32) -> Self {
        let patch = Patch::of(frame, Spot::square(cell.guess.centre, SPOT_HEIGHTS * height));
        Self { digit: likeliest_digit(cell).unwrap_or(0), is_sure: cell.is_sure(), ink: cell.guess.ink, patch }
    }
}

fn likeliest_digit(cell: &SeenCell) -> Option<u8> {
    Some(cell.digit).filter(|&digit| digit != 0 && cell.guess.chance(Content::Digit(digit)) >= LEAST_CHANCE)
}

/// The share of their ink that two prints do not have in common, where they fit best.
fn difference(a: &Patch, b: &Patch) -> f32 {
    const SPAN: usize = SIDE - 2 * MAX_SHIFT;
    let shifted = |(down, right): (usize, usize)| {
        let (mut apart, mut either) = (0.0, f32::EPSILON);
        for (a, b) in a.ink[MAX_SHIFT..][..SPAN].iter().zip(&b.ink[down..]) {
            for (&a, &b) in a[MAX_SHIFT..][..SPAN].iter().zip(&b[right..]) {
                (apart, either) = (apart + (a - b).abs(), either + a.max(b));
            }
        }
        apart / either
    };
    let shifts = (0..=2 * MAX_SHIFT).flat_map(|down| (0..=2 * MAX_SHIFT).map(move |right| (down, right)));
    shifts.map(shifted).fold(1.0, f32::min)
}
