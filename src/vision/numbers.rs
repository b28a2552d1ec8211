//! Reads a whole number: on a tile, or on a counter of seven segments.
//!
//! The print is cut into digits, and each is read alone. Digits may touch, so several cuts are tried.

use std::ops::Range;

use super::digits::{self, Content, Spot, contrast};
use super::palette::commonest;
use super::stats::quantile;
use crate::geometry::{Frame, PixelPos, PixelRect, Rgb};

/// The most digits in a number.
pub const MAX_DIGITS: usize = 6;
/// Colours this close are one background.
const SAME_GROUND: u8 = 12;
/// Fainter print is no print.
const LEAST_CONTRAST: f32 = 20.0;
/// The share of the strongest contrast that is ink. Unlit segments and the blur between digits have less.
const INK_SHARE: f32 = 0.55;
/// Lower print, in pixels, cannot be read.
const MIN_HEIGHT: usize = 7;
/// How wide a digit is with its spacing, in heights.
const ADVANCE: Range<f32> = 0.4..1.3;
/// The least gaps that are tried as parting two digits, in heights. Segments have gaps between them too.
const GAPS: [f32; 3] = [0.0, 0.07, 0.13];
/// No cut into more digits is tried after one that reads with this confidence.
const READS_WELL: f32 = 0.9;
/// A digit is read in a square of this many times its height.
const SPOT_HEIGHTS: f32 = 1.7;

/// A number that was read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    /// Its value.
    pub value: u32,
    /// The chance of its least certain digit.
    pub confidence: f32,
}

/// The number in `area`, which holds nothing else: no line and no border.
pub fn read(frame: &Frame, area: PixelRect) -> Option<Number> {
    let print = NumberPrint::of(frame.crop(area)?)?;
    let (all, height) = (print.runs[0].start..print.runs[print.runs.len() - 1].end, print.rows.len() as f32);
    let fits = |count: &usize| ADVANCE.contains(&(all.len() as f32 / *count as f32 / height));
    let evenly = (1..=MAX_DIGITS).filter(fits).map(|count| print.cut_evenly(&all, count));
    let at_gaps = GAPS.map(|gap| {
        let digits = print.runs.chunk_by(|a, b| ((b.start - a.end) as f32) < gap * height);
        digits.map(|runs| runs[0].start..runs[runs.len() - 1].end).collect()
    });
    let is_spaced = |pair: &[Range<usize>]| middle(&pair[1]) - middle(&pair[0]) >= ADVANCE.start * height;
    let mut cuts: Vec<Vec<_>> = at_gaps.into_iter().chain(evenly).collect();
    cuts.retain(|cut| cut.len() <= MAX_DIGITS && cut.windows(2).all(is_spaced));
    cuts.dedup();
    cuts.sort_by_key(Vec::len);
    // Half of an 8 is a clear 3, so the first cut that reads well wins.
    let mut best: Option<Number> = None;
    for number in cuts.iter().map(|cut| print.read(cut)) {
        best = best.filter(|best| best.confidence >= number.confidence).or(Some(number));
        if number.confidence >= READS_WELL {
            break;
        }
    }
    best
}

fn middle(range: &Range<usize>) -> f32 {
    (range.start + range.end) as f32 / 2.0
}

/// Where the ink is in a picture of a number.
struct NumberPrint {
    picture: Frame,
    ground: Rgb,
    /// The rows with ink, and the runs of columns with ink. There is at least one.
    rows: Range<usize>,
    runs: Vec<Range<usize>>,
    /// How much ink each column has.
    columns: Vec<f32>,
}

impl NumberPrint {
    fn of(picture: Frame) -> Option<Self> {
        let colours: Vec<Rgb> = picture.image().pixels().map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
        let (ground, width) = (commonest(&colours, SAME_GROUND), picture.rect().width as usize);
        let float = |[r, g, b]: Rgb| [r, g, b, 0].map(f32::from);
        let inks: Vec<f32> = colours.iter().map(|&colour| contrast(float(colour), float(ground))).collect();
        let least = INK_SHARE * quantile(inks.iter().copied().filter(|&ink| ink >= LEAST_CONTRAST), 0.9);
        let is_ink = |&ink: &f32| ink >= least.max(LEAST_CONTRAST);
        let has_ink = |row: &[f32]| row.iter().any(is_ink);
        let rows = inks.chunks(width).position(has_ink)?..inks.chunks(width).rposition(has_ink)? + 1;
        let column = |x: usize| inks[x..].iter().step_by(width);
        let inked: Vec<usize> = (0..width).filter(|&x| column(x).any(is_ink)).collect();
        let runs = inked.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[run.len() - 1] + 1).collect();
        let columns = (0..width).map(|x| column(x).sum()).collect();
        (rows.len() >= MIN_HEIGHT).then_some(Self { picture, ground, rows, runs, columns })
    }

    /// `all` in `count` parts of about one width, cut where there is least ink.
    fn cut_evenly(&self, all: &Range<usize>, count: usize) -> Vec<Range<usize>> {
        let step = all.len() as f32 / count as f32;
        let cut = |at: usize| {
            let [first, last] = [-0.3, 0.3].map(|off| all.start + ((at as f32 + off) * step) as usize);
            (first..=last).min_by(|&a, &b| self.columns[a].total_cmp(&self.columns[b])).unwrap_or(first)
        };
        let cuts: Vec<_> = [all.start].into_iter().chain((1..count).map(cut)).chain([all.end]).collect();
        cuts.windows(2).map(|pair| pair[0]..pair[1]).collect()
    }

    /// The number whose digits lie in the columns of `cut`.
    fn read(&self, cut: &[Range<usize>]) -> Number {
        let (rect, side) = (self.picture.rect(), SPOT_HEIGHTS * self.rows.len() as f32);
        // A border of one pixel in the ground's colour is enough, as the edge of a picture repeats.
        let room = PixelRect { x: 0, y: 0, width: rect.width + 2, height: rect.height + 2 };
        cut.iter().fold(Number { value: 0, confidence: 1.0 }, |number, columns| {
            let mut alone = Frame::plain(room, self.ground);
            let own = PixelRect { x: rect.x + columns.start as u32, width: columns.len() as u32, ..rect };
            if let Some(part) = self.picture.crop(own) {
                alone.paste(&Frame::at(columns.start as u32 + 1, 1, part.image().clone()));
            }
            let centre = PixelPos::new(middle(columns) + 1.0, middle(&self.rows) + 1.0);
            let guess = digits::read(&alone, [Spot::square(centre, side)])[0];
            let chances = (0..=9).map(|digit| (digit, guess.chance(Content::Digit(digit))));
            let (digit, chance) = chances.fold((0, 0.0), |best, next| if next.1 > best.1 { next } else { best });
            Number { value: 10 * number.value + u32::from(digit), confidence: number.confidence.min(chance) }
        })
    }
}
