//! A cell boiled down to 4 x 4 colours: enough to tell what it holds and how much of it shows.

use super::colour::{Lab, channel_gap};
use super::stats::middle;
use crate::geometry::{Cell, Frame, Grid, Rgb};

/// Spots along a side of a patch.
const SIDE: usize = 4;
/// Spots in a patch.
pub const SPOTS: usize = SIDE * SIDE;
/// The spots around the middle of the cell, where a click lands.
pub const MIDDLE: [usize; 4] = [5, 6, 9, 10];
/// Pixels sampled along a side of a spot, so that the cost does not grow with the zoom.
const SAMPLES: usize = 3;
/// Only the middle of a cell is sampled, because gaps, shadows and hover outlines tint its edges.
const SAMPLED_FRACTION: f32 = 0.68;

/// The average colours of a cell's spots, in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patch(pub [Rgb; SPOTS]);

impl Patch {
    /// Samples `cell`, if the picture shows it.
    pub fn of(frame: &Frame, grid: &Grid, cell: Cell) -> Option<Self> {
        const ALONG: usize = SIDE * SAMPLES;
        let points: [_; ALONG] = std::array::from_fn(|at| {
            let offset = 0.5 + SAMPLED_FRACTION * ((at as f32 + 0.5) / ALONG as f32 - 0.5);
            grid.point(cell.col as f32 + offset, cell.row as f32 + offset)
        });
        let rect = frame.rect();
        if !rect.contains(points[0]) || !rect.contains(points[ALONG - 1]) {
            return None;
        }
        // Each sample lies between two pixels each way, so that a fractional pitch does not make
        // equal cells differ. The weights are in sixteenths.
        let between = |at: f32, start: u32, length: u32| {
            let sixteenths = ((at - start as f32 - 0.5) * 16.0 + 0.5) as u32;
            [(sixteenths / 16, 16 - sixteenths % 16), ((sixteenths / 16 + 1).min(length - 1), sixteenths % 16)]
        };
        let columns = points.map(|point| between(point.x, rect.x, rect.width));
        let mut sums = [[0_u32; 3]; SPOTS];
        for (down, point) in points.iter().enumerate() {
            let [(upper, up), (lower, low)] = between(point.y, rect.y, rect.height);
            let (upper, lower) = (frame.row(rect.y + upper), frame.row(rect.y + lower));
            // Red, green and blue go in 21 bits each of one word, to be weighted together.
            let spread = |[r, g, b, _]: [u8; 4]| u64::from(r) | u64::from(g) << 21 | u64::from(b) << 42;
            let column = |&(x, weight): &(u32, u32)| {
                u64::from(weight)
                    * (u64::from(up) * spread(upper[x as usize]) + u64::from(low) * spread(lower[x as usize]))
            };
            for (sum, columns) in sums[down / SAMPLES * SIDE..].iter_mut().zip(columns.as_chunks::<SAMPLES>().0) {
                let word: u64 = columns.as_flattened().iter().map(column).sum();
                *sum = [0, 1, 2].map(|channel| sum[channel] + (word >> (21 * channel) & 0x1F_FFFF) as u32);
            }
        }
        const WEIGHT: u32 = (256 * SAMPLES * SAMPLES) as u32;
        Some(Self(sums.map(|sum| sum.map(|total| ((total + WEIGHT / 2) / WEIGHT) as u8))))
    }

    /// The spot-by-spot median of `patches`, if there are any.
    pub fn median(patches: impl Iterator<Item = Self>) -> Option<Self> {
        let patches: Vec<Self> = patches.collect();
        let middle = |spot: usize, channel| middle(patches.iter().map(|patch| patch.0[spot][channel]));
        (!patches.is_empty()).then(|| Self(std::array::from_fn(|spot| [0, 1, 2].map(|channel| middle(spot, channel)))))
    }

    /// The colour of most of it, whatever small marks it has.
    pub fn ground(&self) -> Rgb {
        // Asked several times of each cell, so each median is built a bit at a time, with no branch.
        let median = |channel: usize| {
            let values: [u8; SPOTS] = std::array::from_fn(|spot| self.0[spot][channel]);
            (0..u8::BITS).rev().fold(0, |median, bit| {
                let below: u8 = values.iter().map(|&value| u8::from(value < median | 1 << bit)).sum();
                median | u8::from(usize::from(below) <= SPOTS / 2) << bit
            })
        };
        [median(0), median(1), median(2)]
    }

    /// Its average colour, which noise and a shift by part of a pixel hardly change.
    pub fn mean(&self) -> Rgb {
        [0, 1, 2].map(|channel| (self.0.iter().map(|spot| usize::from(spot[channel])).sum::<usize>() / SPOTS) as u8)
    }

    /// Its average colour with the middle left out, where a symbol would pale the differences.
    pub fn rim(&self) -> Lab {
        let rim = || (0..SPOTS).filter(|spot| !MIDDLE.contains(spot));
        Lab::from(
            [0, 1, 2].map(|channel| {
                (rim().map(|spot| usize::from(self.0[spot][channel])).sum::<usize>() / rim().count()) as u8
            }),
        )
    }

    /// How far each spot is from the same spot of `other`, in its most different channel.
    pub fn gaps(&self, other: &Self) -> [u8; SPOTS] {
        std::array::from_fn(|spot| channel_gap(self.0[spot], other.0[spot]))
    }

    /// The average of the [`gaps`](Self::gaps).
    pub fn distance(&self, other: &Self) -> f32 {
        self.gaps(other).into_iter().map(f32::from).sum::<f32>() / SPOTS as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ground_is_the_median_of_each_channel() {
        let mut rng = fastrand::Rng::with_seed(1);
        for most in [1, 3, 40, 255].repeat(50) {
            let patch = Patch(std::array::from_fn(|_| [rng.u8(..=most), 255 - rng.u8(..=most), rng.u8(..)]));
            assert_eq!(patch.ground(), crate::vision::palette::median(&patch.0));
        }
    }
}
