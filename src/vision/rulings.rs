//! Measures the lines between the cells of a grid.

use super::digits::{Colour, contrast};
use super::probe::Axis;
use super::stats::middle;
use crate::geometry::{Frame, Grid, PixelPos};

/// How far to each side of a boundary its line is looked for, in cells. Wide gaps push lines aside.
const REACH: f32 = 0.24;
/// Where a side of a cell is crossed, along its length. The middle value counts, so one may hit a mark.
const CROSSINGS: [f32; 3] = [0.2, 0.5, 0.8];
/// Less contrast than this is no line.
const FAINTEST: f32 = 3.0;

/// How much ink the line that has `line` cells before it has beside cell number `along`: its
/// contrast times its width in pixels. A step between two colours counts as a thin line.
/// It is exactly 0 where nothing is drawn, and `None` at the edge of the picture.
pub fn weight(frame: &Frame, grid: &Grid, axis: Axis, line: usize, along: usize) -> Option<f32> {
    let mut weights = [0.0; CROSSINGS.len()];
    for (weight, crossing) in weights.iter_mut().zip(CROSSINGS) {
        let (before, along) = (line as f32 - REACH, along as f32 + crossing);
        let (start, step, pitch) = match axis {
            Axis::Down => (grid.point(before, along), [1.0, 0.0], grid.cell_w),
            Axis::Across => (grid.point(along, before), [0.0, 1.0], grid.cell_h),
        };
        let length = (2.0 * REACH * pitch) as usize;
        let colour = |at: usize| -> Option<Colour> {
            let [red, green, blue] =
                frame.get(PixelPos::new(start.x + step[0] * at as f32, start.y + step[1] * at as f32))?;
            Some([red, green, blue, 0].map(f32::from))
        };
        let (first, last) = (colour(0)?, colour(length)?);
        let inks = (0..length).filter_map(colour).map(|here| contrast(here, first).min(contrast(here, last)));
        *weight = inks.chain([contrast(first, last) / 2.0]).filter(|&ink| ink >= FAINTEST).sum();
    }
    Some(middle(weights))
}
