//! The pixels of one cell.
//!
//! Places are measured from the middle of the cell, whose sides are at 0.5.

use crate::geometry::{Frame, PixelPos, PixelRect, Rgb};
use crate::vision::probe::colour_at;

const BODY: std::ops::Range<f32> = 0.15..0.36;

/// How far a place is from the middle. `hypot` takes many times as long.
#[inline]
pub fn radius(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// The pixels of one cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellPixels {
    /// Pixels in a row.
    pub width: usize,
    /// Pixels in a column.
    pub height: usize,
    pixels: Vec<Rgb>,
}

impl CellPixels {
    /// What `frame` shows in `window`.
    pub fn of(frame: &Frame, window: PixelRect) -> Self {
        let inside = frame.rect().intersection(window) == Some(window);
        let mut pixels = Vec::with_capacity((window.width * window.height) as usize);
        for y in window.y..window.bottom() {
            if inside {
                pixels.extend(frame.span(window, y).iter().map(|&[r, g, b, _]| [r, g, b]));
            } else {
                pixels.extend((window.x..window.right()).map(|x| colour_at(frame, PixelPos::new(x as f32, y as f32))));
            }
        }
        Self { width: window.width as usize, height: window.height as usize, pixels }
    }

    /// Its pixels, in reading order.
    pub fn pixels(&self) -> &[Rgb] {
        &self.pixels
    }

    /// The colours in its four corners.
    pub fn corners(&self) -> Vec<Rgb> {
        let last = self.pixels.len().saturating_sub(1);
        let ends = [0, self.width.saturating_sub(1)];
        ends.into_iter()
            .flat_map(|at| [at, last.saturating_sub(at)])
            .filter_map(|at| self.pixels.get(at).copied())
            .collect()
    }

    /// The colours where a stone that fills it shows, clear of a mark in its middle and of a glow around it.
    pub fn body(&self) -> Vec<Rgb> {
        let is_on_body = |&index: &usize| {
            let [x, y] = self.place(index);
            BODY.contains(&radius(x, y))
        };
        (0..self.pixels.len()).filter(is_on_body).map(|index| self.pixels[index]).collect()
    }

    /// Where the pixel at `index` is, from the middle of the cell.
    pub fn place(&self, index: usize) -> [f32; 2] {
        [(index % self.width, self.width), (index / self.width, self.height)]
            .map(|(at, of)| (at as f32 + 0.5) / of as f32 - 0.5)
    }

    /// How many of the cell's sides the pixel at `index` is on.
    pub fn edges(&self, index: usize) -> usize {
        let (x, y) = (index % self.width, index / self.width);
        usize::from(x == 0 || x + 1 == self.width) + usize::from(y == 0 || y + 1 == self.height)
    }
}
