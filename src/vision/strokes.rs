//! Finds long straight lines that run across or down, whether or not they enclose anything.

use std::ops::Range;

use super::mask::{self, Mask, WORD};
use super::probe::Axis;
use crate::geometry::Frame;

/// Shorter runs of edge are text or texture.
const MIN_PIECE: u32 = 10;
/// So many dashes at even steps, of at most so many pixels, are a line and no text.
const MIN_DASHES: usize = 4;
const MAX_DASH_STEP: u32 = 32;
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

/// The strokes along `axis` that are `min_length` or longer, in order of place: for each of
/// `thresholds`, those that stand out by more than it.
pub fn find<const N: usize>(frame: &Frame, axis: Axis, thresholds: [u8; N], min_length: u32) -> [Vec<Stroke>; N] {
    // Each pixel is compared with the next two, so that a blurred or slightly wavering edge still makes one run.
    let neighbours = [1, 2].map(|aside| axis.orient(0, aside).into());
    Mask::of_steps(frame, neighbours, thresholds)
        .map(|steps| joined(&steps, axis, pieces(&steps, axis, MIN_PIECE), min_length))
}

/// The same for dashed and dotted strokes.
pub fn find_dashed(frame: &Frame, axis: Axis, threshold: u8, min_length: u32) -> Vec<Stroke> {
    let [steps] = Mask::of_steps(frame, [1, 2].map(|aside| axis.orient(0, aside).into()), [threshold]);
    joined(&steps, axis, pieces(&steps, axis, 1).iter().map(|runs| dashed(runs)).collect(), min_length)
}

/// The stretches in which `runs` come at even steps.
fn dashed(runs: &[Range<u32>]) -> Vec<Range<u32>> {
    let steps: Vec<[u32; 2]> =
        runs.windows(2).map(|pair| [pair[1].start - pair[0].start, pair[0].len() as u32]).collect();
    let (mut stretches, mut first) = (Vec::new(), 0);
    for even in steps.chunk_by(|a, b| a[0].abs_diff(b[0]) <= 1 && a[1].abs_diff(b[1]) <= 1 && a[0] <= MAX_DASH_STEP) {
        if even.len() >= MIN_DASHES {
            stretches.push(runs[first].start..runs[first + even.len()].start);
        }
        first += even.len();
    }
    stretches
}

/// For each line along `axis`, its runs of `least` pixels or more.
fn pieces(steps: &Mask, axis: Axis, least: u32) -> Vec<Vec<Range<u32>>> {
    if axis == Axis::Across { pieces_across(steps, least) } else { pieces_down(steps, least) }
}

fn pieces_across(steps: &Mask, least: u32) -> Vec<Vec<Range<u32>>> {
    let pieces = |row: &[u64]| {
        // Only a pixel that begins so many stays, which leaves nothing of most text.
        let beginnings = (0..row.len()).map(|at| {
            let both = u128::from(row[at]) | u128::from(row.get(at + 1).copied().unwrap_or(0)) << WORD;
            (0..least).fold(u64::MAX, |all, shift| all & (both >> shift) as u64)
        });
        mask::runs(beginnings).map(|run| run.start..run.end + least - 1).collect()
    };
    steps.rows().map(pieces).collect()
}

fn pieces_down(steps: &Mask, least: u32) -> Vec<Vec<Range<u32>>> {
    let rows: Vec<&[u64]> = steps.rows().collect();
    let mut pieces: Vec<Vec<Range<u32>>> = vec![Vec::new(); steps.rect().width as usize];
    let mut before = vec![0; rows.first().map_or(0, |row| row.len())];
    for (y, rows) in (0..).zip(rows.windows(least as usize)) {
        for (at, before) in before.iter_mut().enumerate() {
            let beginnings = rows.iter().fold(u64::MAX, |all, row| all & row[at]);
            let turns = beginnings ^ std::mem::replace(before, beginnings);
            for bit in mask::ones(turns) {
                let column = &mut pieces[at * WORD + bit as usize];
                match column.last_mut().filter(|_| beginnings >> bit & 1 == 0) {
                    Some(piece) => piece.end = y + least - 1,
                    None => column.push(y..steps.rect().height),
                }
            }
        }
    }
    pieces
}

fn joined(steps: &Mask, axis: Axis, pieces: Vec<Vec<Range<u32>>>, min_length: u32) -> Vec<Stroke> {
    let (start, first) = axis.orient(steps.rect().x, steps.rect().y);
    let mut strokes: Vec<Stroke> = Vec::new();
    for (line, pieces) in (first..).zip(pieces) {
        for edge in bridged(&pieces).into_iter().filter(|edge| edge.len() >= min_length as usize) {
            let place = line as f32 + 1.5;
            let edge = Stroke { along: (start + edge.start) as f32..(start + edge.end) as f32, aside: place..place };
            let thickest = (MAX_THICKNESS * edge.length()).max(5.0);
            let mut near = strokes.iter_mut().rev().take_while(|stroke| place - stroke.aside.start <= thickest);
            match near.find(|stroke| stroke.runs_beside(&edge)) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::vision::mask::tests::clutter;

    #[test]
    fn pieces_are_the_long_runs_of_each_line() {
        let (mut rng, mut found) = (fastrand::Rng::with_seed(3), 0);
        for _ in 0..40 {
            let [steps] = Mask::of_steps(&clutter(&mut rng), [[1, 0], [0, 1]], [4]);
            let (rows, rect) = (steps.rows().collect::<Vec<_>>(), steps.rect());
            for (axis, least) in Axis::BOTH.into_iter().flat_map(|axis| [(axis, 1), (axis, MIN_PIECE)]) {
                for (line, pieces) in (0..).zip(pieces(&steps, axis, least)) {
                    let is_set = |along: u32| {
                        let (x, y) = axis.orient(along as usize, line);
                        rows[y][x / WORD] >> (x % WORD) & 1 == 1
                    };
                    let set: Vec<u32> = (0..axis.orient(rect.width, rect.height).0).filter(|&at| is_set(at)).collect();
                    let long = set.chunk_by(|a, b| a + 1 == *b).filter(|run| run.len() >= least as usize);
                    assert_eq!(pieces, long.map(|run| run[0]..run[run.len() - 1] + 1).collect::<Vec<_>>());
                    found += pieces.len();
                }
            }
        }
        assert!(found > 100);
    }
}
