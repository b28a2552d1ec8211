//! Fits keys at even steps to the digits that were found beside a board.

use super::{FEWEST, Keypad, PadKey};
use crate::geometry::{Frame, Grid, PixelPos};
use crate::vision::digits::{self, Content, Spot};
use crate::vision::glyphs::{self, Glyph};

/// The keys in a full line: a row or a column of all, 5 + 4, 3 x 3, and the rarer ones.
const LINE_LENGTHS: [usize; 8] = [9, 5, 3, 2, 4, 6, 7, 8];
/// From one key to the next, in heights of a digit. Closer digits are a line of text.
const STEPS: std::ops::RangeInclusive<f32> = 1.0..=24.0;
/// How far a key may be from its place, in steps.
const MAX_OFFSET: f32 = 0.22;
/// With this many keys in place, a layout is no accident, and says where the others are.
const CONVINCING: usize = 6;
/// The chance at which a key counts as being where the others say. An eraser or a hint button may be there instead.
const TRACE: f32 = 0.1;
/// A key is watched in a square of up to this many heights of its digit.
const FACE_HEIGHTS: f32 = 2.2;
/// Of two like keypads, the board's own is this many times nearer to it. If neither is, one may be another program's.
const CLEARLY_NEARER: f32 = 1.25;

/// Keys at even steps.
#[derive(Clone, Copy)]
struct KeyLayout<'a> {
    /// The digits in the order of their places, with 0 for another key.
    order: &'a [u8],
    line_length: usize,
    /// A key that is known, and that sets the size.
    first: Glyph,
    /// To the next key of a line.
    step: [f32; 2],
    /// To the same place in the next line.
    line_step: [f32; 2],
}

impl KeyLayout<'_> {
    /// How many keys and lines `digit` comes after the first key.
    fn steps_to(&self, digit: u8) -> Option<[f32; 2]> {
        let place = |digit| self.order.iter().position(|&other| other == digit);
        let (from, to, length) = (place(self.first.digit)?, place(digit)?, self.line_length);
        Some([(to % length) as f32 - (from % length) as f32, (to / length) as f32 - (from / length) as f32])
    }

    fn place(&self, digit: u8) -> Option<PixelPos> {
        let [keys, lines] = self.steps_to(digit)?;
        let moved = |axis: usize| keys * self.step[axis] + lines * self.line_step[axis];
        Some(PixelPos::new(self.first.centre.x + moved(0), self.first.centre.y + moved(1)))
    }

    /// The shortest way from one key to another.
    fn pitch(&self) -> f32 {
        let [step, line_step] = [self.step, self.line_step].map(|[x, y]| x.hypot(y));
        if line_step > 0.0 { step.min(line_step) } else { step }
    }

    /// This layout with the steps that put `second` in the first key's line, if they are a keypad's.
    fn through(self, second: &Glyph) -> Option<Self> {
        let [keys, _] = self.steps_to(second.digit).filter(|&[keys, lines]| keys > 0.0 && lines == 0.0)?;
        let (x, y) = (second.centre.x - self.first.centre.x, second.centre.y - self.first.centre.y);
        let straight = x.abs().min(y.abs()) <= 0.3 * self.first.height;
        (straight && STEPS.contains(&(x.max(y) / keys / self.first.height)))
            .then_some(Self { step: [x / keys, y / keys], ..self })
    }

    /// This layout with the steps that put `third` in another line, if they are a keypad's.
    fn also_through(self, third: &Glyph) -> Option<Self> {
        let [_, lines] = self.steps_to(third.digit).filter(|&[_, lines]| lines != 0.0)?;
        let unmoved = self.place(third.digit)?;
        let line_step = [(third.centre.x - unmoved.x) / lines, (third.centre.y - unmoved.y) / lines];
        let along = usize::from(self.step[1] > self.step[0]);
        // A short last line may be centred, or pushed along by another key.
        let in_line =
            line_step[along].abs() <= (self.line_length as f32 / 2.0 - 0.5).max(1.0 + MAX_OFFSET) * self.step[along];
        (in_line && STEPS.contains(&(line_step[1 - along].abs() / self.first.height)))
            .then_some(Self { line_step, ..self })
    }
}

/// Where the keys of some layout are.
#[derive(Clone, Copy)]
pub struct Fit {
    /// For each digit from 1, its place, and the glyph that sits there.
    pub places: [Option<PixelPos>; 9],
    pub labels: [Option<Glyph>; 9],
    /// The shortest way from one key to another.
    pub pitch: f32,
    /// The height of a digit.
    pub height: f32,
}

impl Fit {
    /// `None` if a place holds another digit.
    fn of(layout: KeyLayout, glyphs: &[Glyph]) -> Option<Self> {
        let (mut labels, slack) = ([None; 9], MAX_OFFSET * layout.pitch());
        let one_line = layout.line_step == [0.0; 2];
        for &digit in layout.order.iter().filter(|&&digit| digit != 0) {
            if one_line && layout.steps_to(digit)?[1] != 0.0 {
                return None;
            }
            let place = layout.place(digit)?;
            let is_there =
                |glyph: &&Glyph| (glyph.centre.x - place.x).abs().max((glyph.centre.y - place.y).abs()) <= slack;
            let there = glyphs.iter().filter(is_there).max_by_key(|glyph| glyph.digit == digit);
            if there.is_some_and(|glyph| glyph.digit != digit) {
                return None;
            }
            labels[usize::from(digit) - 1] = there.copied();
        }
        let places = std::array::from_fn(|at| layout.place(at as u8 + 1));
        Some(Self { places, labels, pitch: layout.pitch(), height: layout.first.height })
    }

    fn has(&self, digits: &[u8]) -> bool {
        digits.iter().all(|&digit| self.labels[usize::from(digit) - 1].is_some())
    }

    fn shares_a_key_with(&self, other: &Self) -> bool {
        self.labels.iter().zip(&other.labels).any(|(ours, theirs)| ours.is_some() && ours == theirs)
    }

    /// How far its keys are from `board` on average, in pixels.
    fn distance(&self, board: &Grid) -> f32 {
        let outside = |at: PixelPos| at.distance(board.bounds().nearest_to(at));
        self.labels.iter().flatten().map(|label| outside(label.centre)).sum::<f32>() / self.matched() as f32
    }

    pub fn matched(&self) -> usize {
        self.labels.iter().flatten().count()
    }

    /// `None` if a needed key was not found, and its place shows no trace of it.
    pub fn keypad(&self, frame: &Frame, needed: &[u8]) -> Option<Keypad> {
        let height = self.height;
        let mut labels = self.labels;
        for &digit in needed.iter().filter(|&&digit| self.labels[usize::from(digit) - 1].is_none()) {
            let label = Glyph { digit, centre: self.places[usize::from(digit) - 1]?, height };
            let is_there = frame.rect().contains(label.centre)
                && digits::read(frame, [label.spot()])[0].chance(Content::Digit(digit)) >= TRACE;
            labels[usize::from(digit) - 1] = Some(is_there.then_some(label)?);
        }
        let side = self.pitch.min(FACE_HEIGHTS * height);
        Some(Keypad::new(
            labels.map(|label| label.map(|label| PadKey { label, face: Spot::square(label.centre, side) })),
        ))
    }
}

/// The layout with most keys in place, and of those the one in the largest print: counts and labels are
/// smaller. Where another in like print would serve as well, it is the one that is clearly nearest to `board`.
pub fn best_fit(glyphs: &[Glyph], needed: &[u8], picked: bool, board: &Grid) -> Option<Fit> {
    let mut fits = fits(glyphs, needed, picked);
    fits.sort_by(|a, b| b.matched().cmp(&a.matched()).then(b.height.total_cmp(&a.height)));
    let mut rivals = vec![*fits.first()?];
    for fit in fits.iter().filter(|fit| fit.has(needed) && fit.matched() >= CONVINCING.min(fits[0].matched())) {
        let is_alike = glyphs::are_alike(fit.height, fits[0].height);
        if is_alike && !rivals.iter().any(|rival| rival.shares_a_key_with(fit)) {
            rivals.push(*fit);
        }
    }
    rivals.sort_by(|a, b| a.distance(board).total_cmp(&b.distance(board)));
    let is_clear = rivals.get(1).is_none_or(|next| next.distance(board) >= CLEARLY_NEARER * rivals[0].distance(board));
    is_clear.then_some(rivals[0])
}

/// Every layout that has enough keys in place.
fn fits(glyphs: &[Glyph], needed: &[u8], picked: bool) -> Vec<Fit> {
    const ALL: &[u8] = &[1, 2, 3, 4, 5, 6, 7, 8, 9];
    const AFTER_ERASER: &[u8] = &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    // Some apps close up their row of keys as digits are finished.
    let shapes = LINE_LENGTHS.map(|length| (ALL, length)).into_iter().chain([(needed, 9), (AFTER_ERASER, 5)]);
    let mut fits = Vec::new();
    for &first in glyphs {
        let alike: Vec<_> =
            glyphs.iter().filter(|glyph| glyphs::are_alike(glyph.height, first.height)).copied().collect();
        for (order, line_length) in shapes.clone() {
            let start = KeyLayout { order, line_length, first, step: [0.0; 2], line_step: [0.0; 2] };
            for line in alike.iter().filter_map(|second| start.through(second)) {
                let layouts = alike.iter().filter_map(|third| line.also_through(third)).chain([line]);
                let is_enough =
                    |fit: &Fit| fit.matched() >= if picked || fit.has(needed) { FEWEST } else { CONVINCING };
                fits.extend(layouts.filter_map(|layout| Fit::of(layout, &alike)).filter(is_enough));
            }
        }
    }
    fits
}
