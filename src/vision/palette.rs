//! The typical one of many colours.

use super::colour::channel_gap;
use super::stats::{middle, spread};
use crate::geometry::Rgb;

/// How many colours are tried as the commonest. Any colour with a fair share is among so many.
const CANDIDATES: usize = 24;

/// The median of each channel.
pub fn median(colours: &[Rgb]) -> Rgb {
    [0, 1, 2].map(|channel| middle(colours.iter().map(|colour| colour[channel])))
}

/// The share of `colours` that are within `tolerance` of `colour`.
pub fn share(colours: &[Rgb], colour: Rgb, tolerance: u8) -> f32 {
    colours.iter().filter(|&&other| channel_gap(colour, other) <= tolerance).count() as f32
        / colours.len().max(1) as f32
}

/// The median of those `colours` that are within `tolerance` of `colour`.
pub fn median_near(colours: &[Rgb], colour: Rgb, tolerance: u8) -> Rgb {
    median(&colours.iter().copied().filter(|&other| channel_gap(colour, other) <= tolerance).collect::<Vec<_>>())
}

/// The colour that most of `colours` are within `tolerance` of.
pub fn commonest(colours: &[Rgb], tolerance: u8) -> Rgb {
    let shares = spread(colours, CANDIDATES).into_iter().map(|colour| (colour, share(colours, colour, tolerance)));
    let best = shares.max_by(|a, b| a.1.total_cmp(&b.1));
    best.map_or_else(Rgb::default, |(colour, _)| median_near(colours, colour, tolerance))
}
