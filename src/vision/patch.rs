//! A cell boiled down to 4 x 4 colours: enough to tell what it holds and how much of it shows.

use super::colour::{Lab, channel_gap};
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
        let columns = points.map(|point| (point.x as u32 - rect.x) as usize);
        let mut sums = [[0_u16; 3]; SPOTS];
        for (down, point) in points.iter().enumerate() {
            let row = frame.row(point.y as u32);
            for (across, &column) in columns.iter().enumerate() {
                let sum = &mut sums[down / SAMPLES * SIDE + across / SAMPLES];
                (0..3).for_each(|channel| sum[channel] += u16::from(row[column][channel]));
            }
        }
        const COUNT: u16 = (SAMPLES * SAMPLES) as u16;
        Some(Self(sums.map(|sum| sum.map(|total| ((total + COUNT / 2) / COUNT) as u8))))
    }

    /// The spot-by-spot median of `patches`, if there are any.
    pub fn median(patches: impl Iterator<Item = Self>) -> Option<Self> {
        let patches: Vec<Self> = patches.collect();
        let median = |spot: usize, channel| middle(&mut patches.iter().map(|p| p.0[spot][channel]).collect::<Vec<_>>());
        (!patches.is_empty()).then(|| Self(std::array::from_fn(|spot| [0, 1, 2].map(|channel| median(spot, channel)))))
    }

    /// The colour of most of it, whatever small marks it has.
    pub fn ground(&self) -> Rgb {
        [0, 1, 2].map(|channel| middle(&mut self.0.map(|spot| spot[channel])))
    }

    /// Its average colour, which noise and a shift by part of a pixel hardly change.
    pub fn mean(&self) -> Rgb {
        [0, 1, 2].map(|channel| (self.0.iter().map(|spot| usize::from(spot[channel])).sum::<usize>() / SPOTS) as u8)
    }

    /// Its average colour with the middle left out, where a symbol would pale the differences.
    pub fn rim(&self) -> Lab {
        Lab::mean((0..SPOTS).filter(|spot| !MIDDLE.contains(spot)).map(|spot| self.0[spot].into()))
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

fn middle(values: &mut [u8]) -> u8 {
    *values.select_nth_unstable(values.len() / 2).1
}
