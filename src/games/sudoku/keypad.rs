//! Finds the game's own keys for the digits.
//!
//! A keypad is digits of one size that count up at even steps, in one line or in several. Where a
//! key is drawn too oddly to be found, the steps still say where to look.

use super::rules::symbol;
use crate::geometry::{Cell, Frame, Grid, PixelPos, PixelRect, Size};
use crate::vision::blobs::Edges;
use crate::vision::digits::{self, Content, Spot};
use crate::vision::glyphs::{self, Glyph};

/// The keys in a full line: a row or a column of all, 5 + 4, 3 x 3, and the rarer ones.
const LINE_LENGTHS: [usize; 7] = [9, 5, 3, 2, 4, 6, 7];
/// How far a keypad may be from the board, in board widths.
const MAX_DISTANCE: f32 = 1.4;
/// How tall a key's digit is, in cells of the board.
const HEIGHTS: std::ops::RangeInclusive<f32> = 0.12..=1.6;
/// From one key to the next, in heights of a digit. Closer digits are a line of text.
const STEPS: std::ops::RangeInclusive<f32> = 1.0..=24.0;
/// How far a key may be from its place, in steps.
const MAX_OFFSET: f32 = 0.22;
/// With this many keys in place, a layout is no accident, and says where the others are.
const CONVINCING: usize = 6;
/// With this many it will do, if they are all the keys that are needed or the person pointed them out.
const FEWEST: usize = 3;
/// The chance at which a key counts as being where the others say. An eraser or a hint button may be there instead.
const TRACE: f32 = 0.1;
/// A key is watched in a square of up to this many heights of its digit.
const FACE_HEIGHTS: f32 = 2.2;
/// The layouts that a picked rectangle is cut into, if no digit in it stands alone.
const CUTS: [[usize; 2]; 5] = [[9, 1], [1, 9], [3, 3], [5, 2], [2, 5]];
/// The chance at which a key of such a layout counts as read.
const READ: f32 = 0.7;

/// One key.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// Its digit as it is printed.
    pub label: Glyph,
    /// The part that changes when it is selected.
    pub face: Spot,
}

/// The key for each digit from 1, where there is one.
#[derive(Clone, Copy, Debug)]
pub struct Keypad([Option<Key>; 9]);

impl Keypad {
    /// The keypad beside `grid`, or in the `picked` rectangle. Apps may hide keys that are not `needed`.
    pub fn find(frame: &Frame, edges: &Edges, grid: &Grid, needed: &[u8], picked: Option<PixelRect>) -> Option<Self> {
        let (board, around) = (grid.bounds(), grid.bounds().grown(MAX_DISTANCE * 9.0 * grid.cell_w));
        let wanted = |rect: PixelRect| match picked {
            Some(picked) => picked.contains(rect.centre()),
            None => {
                HEIGHTS.contains(&(rect.height as f32 / grid.cell_h))
                    && around.contains(rect.centre())
                    && !board.contains(rect.centre())
            }
        };
        let mut found = Vec::<Glyph>::new();
        let mut best = None;
        for threshold in glyphs::THRESHOLDS {
            let is_new = |rect: PixelRect| !found.iter().any(|known| rect.contains(known.centre));
            found.extend(glyphs::find(frame, edges, threshold, |rect| wanted(rect) && is_new(rect)));
            best = best_fit(&found, needed, picked.is_some());
            if best.as_ref().is_some_and(|fit| fit.matched() == 9) {
                break;
            }
        }
        let picked_out = || picked.and_then(|area| Self::cut(frame, area).or_else(|| Self::loose(&found, needed)));
        best.and_then(|fit| fit.keypad(frame, needed)).or_else(picked_out)
    }

    /// The key for `digit`.
    pub fn key(&self, digit: u8) -> Option<Key> {
        *self.0.get(usize::from(digit).checked_sub(1)?)?
    }

    /// Every key.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.0.into_iter().flatten()
    }

    /// Each key's symbol and place, for a preview.
    pub fn outlines(&self) -> Vec<(char, PixelRect)> {
        self.keys().map(|key| (symbol(key.label.digit), key.face.rect())).collect()
    }

    /// The rectangle that holds all keys.
    pub fn bounds(&self) -> Option<PixelRect> {
        self.keys().map(|key| key.face.rect()).reduce(PixelRect::union)
    }

    /// The keys in no layout, if each `needed` digit is among the tallest `glyphs` just once.
    fn loose(glyphs: &[Glyph], needed: &[u8]) -> Option<Self> {
        let tallest = glyphs.iter().map(|glyph| glyph.height).reduce(f32::max)?;
        let mut keys = [None; 9];
        for &digit in needed {
            let mut labels =
                glyphs.iter().filter(|glyph| glyph.digit == digit && glyphs::are_alike(glyph.height, tallest));
            let (Some(&label), None) = (labels.next(), labels.next()) else { return None };
            keys[usize::from(digit) - 1] = Some(Key { label, face: label.spot() });
        }
        Some(Self(keys))
    }

    /// The even layout of `area` in which most keys read as their digit, and none as another.
    fn cut(frame: &Frame, area: PixelRect) -> Option<Self> {
        let layouts = CUTS.into_iter().flat_map(|cut| [(cut, false), (cut, true)]);
        let fits = layouts.filter_map(|([cols, rows], by_column)| {
            let grid = Grid::filling(area, Size { cols, rows });
            let keys: [Key; 9] = std::array::from_fn(|at| {
                let cell = if by_column { Cell::new(at % rows, at / rows) } else { grid.size().cell(at) };
                let face = Spot::square(grid.centre(cell), grid.cell_w.min(grid.cell_h));
                Key { label: Glyph { digit: at as u8 + 1, centre: face.centre, height: face.height / 2.0 }, face }
            });
            let read = digits::read(frame, keys.map(|key| key.label.spot()));
            let right: Vec<_> =
                (1..).zip(read).filter_map(|(digit, guess)| Some(guess.digit(READ)? == digit)).collect();
            (right.len() >= FEWEST && !right.contains(&false)).then(|| (right.len(), Self(keys.map(Some))))
        });
        fits.max_by_key(|(right, _)| *right).map(|(_, keypad)| keypad)
    }
}

/// Keys at even steps.
#[derive(Clone, Copy)]
struct Layout<'a> {
    /// The digits in the order of their places.
    order: &'a [u8],
    line_length: usize,
    /// A key that is known, and that sets the size.
    first: Glyph,
    /// To the next key of a line.
    step: [f32; 2],
    /// To the same place in the next line.
    line_step: [f32; 2],
}

impl Layout<'_> {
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

/// A layout, and the glyph that sits at the place of each digit.
struct Fit<'a> {
    layout: Layout<'a>,
    labels: [Option<Glyph>; 9],
}

impl<'a> Fit<'a> {
    /// `None` if a place holds another digit.
    fn of(layout: Layout<'a>, glyphs: &[Glyph]) -> Option<Self> {
        let (mut labels, slack) = ([None; 9], MAX_OFFSET * layout.pitch());
        let one_line = layout.line_step == [0.0; 2];
        for &digit in layout.order {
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
        Some(Self { layout, labels })
    }

    fn matched(&self) -> usize {
        self.labels.iter().flatten().count()
    }

    /// `None` if a needed key was not found, and its place shows no trace of it.
    fn keypad(&self, frame: &Frame, needed: &[u8]) -> Option<Keypad> {
        let height = self.layout.first.height;
        let mut labels = self.labels;
        for &digit in needed.iter().filter(|&&digit| self.labels[usize::from(digit) - 1].is_none()) {
            let label = Glyph { digit, centre: self.layout.place(digit)?, height };
            let is_there = frame.rect().contains(label.centre)
                && digits::read(frame, [label.spot()])[0].chance(Content::Digit(digit)) >= TRACE;
            labels[usize::from(digit) - 1] = Some(is_there.then_some(label)?);
        }
        let side = self.layout.pitch().min(FACE_HEIGHTS * height);
        Some(Keypad(labels.map(|label| label.map(|label| Key { label, face: Spot::square(label.centre, side) }))))
    }
}

/// The layout with most keys in place, and of those the one in the largest print: counts and labels are smaller.
fn best_fit<'a>(glyphs: &[Glyph], needed: &'a [u8], picked: bool) -> Option<Fit<'a>> {
    const ALL: &[u8] = &[1, 2, 3, 4, 5, 6, 7, 8, 9];
    // Some apps close up their row of keys as digits are finished.
    let shapes = LINE_LENGTHS.map(|length| (ALL, length)).into_iter().chain([(needed, 9)]);
    let mut best: Option<Fit> = None;
    for &first in glyphs {
        let alike: Vec<_> =
            glyphs.iter().filter(|glyph| glyphs::are_alike(glyph.height, first.height)).copied().collect();
        for (order, line_length) in shapes.clone() {
            let start = Layout { order, line_length, first, step: [0.0; 2], line_step: [0.0; 2] };
            for line in alike.iter().filter_map(|second| start.through(second)) {
                let layouts = alike.iter().filter_map(|third| line.also_through(third)).chain([line]);
                for fit in layouts.filter_map(|layout| Fit::of(layout, &alike)) {
                    let has_needed = needed.iter().all(|&digit| fit.labels[usize::from(digit) - 1].is_some());
                    let enough = if picked || has_needed { FEWEST } else { CONVINCING };
                    let rank = |fit: &Fit| (fit.matched(), fit.layout.first.height);
                    if fit.matched() >= enough && best.as_ref().is_none_or(|best| rank(&fit) > rank(best)) {
                        best = Some(fit);
                    }
                }
            }
        }
    }
    best
}
