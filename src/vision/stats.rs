//! Typical values, and the typical one of many colours.

use super::colour::channel_gap;
use crate::geometry::Rgb;

/// How many colours are tried as the commonest. Any colour with a fair share is among so many.
const CANDIDATES: usize = 24;

/// The value that `share` of `values` lie below; 0 if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    match values.len().checked_sub(1) {
        Some(last) => *values.select_nth_unstable_by((last as f32 * share) as usize, f32::total_cmp).1,
        None => 0.0,
    }
}

/// The middle one of `values`, or the default if there are none.
pub fn middle<T: Copy + Default + PartialOrd>(values: impl IntoIterator<Item = T>) -> T {
    let mut values: Vec<_> = values.into_iter().collect();
    let half = values.len() / 2;
    if values.is_empty() {
        return T::default();
    }
    *values.select_nth_unstable_by(half, |a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal)).1
}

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

/// At most `count` of `values`, from all over. Golden-ratio steps do not fall in with the rows of a picture.
pub fn spread<T: Copy>(values: &[T], count: usize) -> Vec<T> {
    if values.len() <= count {
        return values.to_vec();
    }
    let place = |nth: usize| (nth as f64 * std::f64::consts::GOLDEN_RATIO).fract();
    (0..count).map(|nth| values[(place(nth) * values.len() as f64) as usize]).collect()
}
