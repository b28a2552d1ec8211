//! Finds long straight lines that run across or down, whether or not they enclose anything.

use std::ops::Range;

use super::colour::channel_gap;
use super::probe::Axis;
use crate::geometry::Frame;

/// Shorter runs of edge are text or texture.
const MIN_PIECE: u32 = 10;
/// How long a gap may be, against the shorter piece beside it. Crossing lines and the space between tiles make gaps.
const MAX_GAP: f32 = 0.3;
/// How thick a stroke may be, against its length.
const MAX_THICKNESS: f32 = 0.075;
/// How much of the longer of two edges the shorter must run beside, for them to be one stroke.
const MIN_OVERLAP: f32 = 0.8;

/// A straight line, or the gap between two rows of tiles.
#[derive(Clone, Debug, PartialEq)]
pub struct Stroke {
    /// Where it begins and ends along its axis.
    pub along: Range<f32>,
    /// Where its two edges are.
    pub aside: Range<f32>,
}

impl Stroke {
    /// How long it is.
    pub fn length(&self) -> f32 {
        self.along.end - self.along.start
    }

    /// Where its middle line is.
    pub fn place(&self) -> f32 {
        self.aside.start.midpoint(self.aside.end)
    }

    /// Whether the two begin and end at about the same places.
    pub fn runs_beside(&self, other: &Self) -> bool {
        let shared = self.along.end.min(other.along.end) - self.along.start.max(other.along.start);
        shared >= MIN_OVERLAP * self.length().max(other.length())
    }
}

/// The strokes along `axis` that are `min_length` or longer and stand out by more than `threshold`, in order of place.
pub fn find(frame: &Frame, axis: Axis, threshold: u8, min_length: u32) -> Vec<Stroke> {
    let rect = frame.rect();
    let ((start, length), (first, lines)) = axis.orient((rect.x, rect.width), (rect.y, rect.height));
    let mut pieces: Vec<Vec<Range<u32>>> = vec![Vec::new(); lines as usize];
    let mut runs = vec![0; lines as usize];
    // Each pixel is compared with the next two, so that a blurred or slightly wavering edge still makes one run.
    for y in 0..rect.height.saturating_sub(2) {
        let here = frame.row(rect.y + y);
        let [next, beyond] = [1, 2].map(|step| match axis {
            Axis::Across => frame.row(rect.y + y + step),
            Axis::Down => here.get(step as usize..).unwrap_or_default(),
        });
        for (x, ((a, b), c)) in (0..).zip(here.iter().zip(next).zip(beyond)) {
            let (along, line) = axis.orient(x, y);
            let run = &mut runs[line as usize];
            if [b, c].iter().any(|b| a != *b && channel_gap([a[0], a[1], a[2]], [b[0], b[1], b[2]]) > threshold) {
                *run += 1;
            } else if *run > 0 {
                if *run >= MIN_PIECE {
                    pieces[line as usize].push(along - *run..along);
                }
                *run = 0;
            }
        }
    }
    let mut strokes: Vec<Stroke> = Vec::new();
    for (line, (mut pieces, run)) in (first..).zip(pieces.into_iter().zip(runs)) {
        pieces.extend((run >= MIN_PIECE).then(|| length.saturating_sub(run)..length));
        for edge in bridged(&pieces).into_iter().filter(|edge| edge.len() >= min_length as usize) {
            let place = line as f32 + 1.5;
            let edge = Stroke { along: (start + edge.start) as f32..(start + edge.end) as f32, aside: place..place };
            let thin = |stroke: &Stroke| place - stroke.aside.start <= (MAX_THICKNESS * edge.length()).max(5.0);
            match strokes.iter_mut().rev().find(|stroke| thin(stroke) && stroke.runs_beside(&edge)) {
                Some(stroke) => {
                    stroke.along = stroke.along.start.min(edge.along.start)..stroke.along.end.max(edge.along.end);
                    stroke.aside.end = place;
                }
                None => strokes.push(edge),
            }
        }
    }
    strokes.sort_by(|a, b| a.place().total_cmp(&b.place()));
    strokes
}

/// `pieces` with their short gaps closed.
fn bridged(pieces: &[Range<u32>]) -> Vec<Range<u32>> {
    let close = |a: &Range<u32>, b: &Range<u32>| (b.start - a.end) as f32 <= MAX_GAP * a.len().min(b.len()) as f32;
    pieces.chunk_by(close).map(|chain| chain[0].start..chain[chain.len() - 1].end).collect()
}
