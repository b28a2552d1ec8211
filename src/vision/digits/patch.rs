//! Turns a part of a picture into what the network sees: ink on nothing, whatever the colours.

use std::ops::Range;

use fearless_simd::{Level, dispatch, f32x4, prelude::*};

use crate::geometry::{Frame, PixelPos, PixelRect};
use crate::vision::stats::middle;

/// The width and height of a patch. The smallest digits in use, a quarter of their cell, get 8 rows.
pub const SIDE: usize = 32;
/// The rows and columns that decide the background and the contrast. Grid lines lie outside them.
const MIDDLE: Range<usize> = 6..SIDE - 6;
/// Added to the contrast before dividing by it, so that noise in an empty cell stays faint.
const NOISE_CONTRAST: f32 = 20.0;
/// Lines may be much stronger than a pale digit; they are cut off at this many times its ink.
const MAX_INK: f32 = 1.25;

/// A part of a canvas, to a fraction of a pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    /// Its middle.
    pub centre: PixelPos,
    /// From its left edge to its right.
    pub width: f32,
    /// From its top to its bottom.
    pub height: f32,
}

impl Spot {
    /// The square of `side` around `centre`.
    pub const fn square(centre: PixelPos, side: f32) -> Self {
        Self { centre, width: side, height: side }
    }

    /// The pixels that it touches.
    pub fn rect(self) -> PixelRect {
        let corner = |way: f32| PixelPos::new(self.centre.x + way * self.width, self.centre.y + way * self.height);
        PixelRect::between(corner(-0.5), corner(0.5))
    }

    /// Its colours, averaged down or stretched to `N` by `N`. Past the edge of `frame`, the edge repeats.
    pub fn resample<const N: usize>(self, frame: &Frame) -> [[Colour; N]; N] {
        let (rect, mut colours) = (frame.rect(), [[[0.0; 4]; N]; N]);
        dispatch!(Level::new(), simd => {
            let across = Taps::<N>::new(self.centre.x - rect.x as f32, self.width, rect.width);
            let down = Taps::<N>::new(self.centre.y - rect.y as f32, self.height, rect.height);
            let mut line = vec![[0.0; 4]; across.pixels.len()];
            for (row, out) in colours.iter_mut().enumerate() {
                line.fill([0.0; 4]);
                for &(y, weight) in down.of(row).iter().filter(|(_, weight)| *weight > 0.0) {
                    let bytes = frame.row(rect.y + y as u32)[across.pixels.clone()].as_flattened();
                    for (sum, &byte) in line.as_flattened_mut().iter_mut().zip(bytes) {
                        *sum += weight * f32::from(byte);
                    }
                }
                for (out, taps) in out.iter_mut().zip(across.taps.chunks_exact(across.each)) {
                    let mut sum = f32x4::splat(simd, 0.0);
                    for &(x, weight) in taps {
                        sum += f32x4::load_array_ref(simd, &line[x - across.pixels.start]) * weight;
                    }
                    sum.store_array(out);
                }
            }
        });
        colours
    }
}

/// Red, green and blue from 0 to 255, and a fourth value that only fills the vector.
pub type Colour = [f32; 4];

/// How different two colours look, from 0 to 255. Blue counts least, as it does for the eye.
#[inline]
pub fn contrast(a: Colour, b: Colour) -> f32 {
    let [red, green, blue] = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    (0.33 * red * red + 0.5 * green * green + 0.17 * blue * blue).sqrt()
}

/// The pixels that each of `N` samples along one axis averages, with their weights.
struct Taps<const N: usize> {
    taps: Vec<(usize, f32)>,
    each: usize,
    pixels: Range<usize>,
}

impl<const N: usize> Taps<N> {
    #[inline(always)]
    fn new(centre: f32, length: f32, limit: u32) -> Self {
        let step = length / N as f32;
        // A box of at least one pixel, which interpolates where the picture is stretched.
        let span = step.max(1.0);
        let each = span.ceil() as usize + 1;
        let mut taps = Vec::with_capacity(N * each);
        for sample in 0..N {
            let start = centre + (sample as f32 + 0.5 - N as f32 / 2.0) * step - span / 2.0;
            let first = start.floor();
            for tap in 0..each {
                let pixel = first + tap as f32;
                let overlap = (start + span).min(pixel + 1.0) - start.max(pixel);
                taps.push(((pixel as u32).min(limit - 1) as usize, overlap.max(0.0) / span));
            }
        }
        Self { pixels: taps[0].0..taps[taps.len() - 1].0 + 1, taps, each }
    }

    #[inline(always)]
    fn of(&self, sample: usize) -> &[(usize, f32)] {
        &self.taps[sample * self.each..][..self.each]
    }
}

/// How far each point of a [`Spot`] is from the colour behind its middle.
#[derive(Clone, Debug)]
pub struct Patch {
    /// From 0 for the background to about 1 for the strongest ink in the middle.
    pub ink: [[f32; SIDE]; SIDE],
    /// The colour of that ink.
    pub ink_colour: Colour,
    /// Its [`contrast`] with the background.
    pub contrast: f32,
}

impl Patch {
    /// The patch for `spot`.
    pub fn of(frame: &Frame, spot: Spot) -> Self {
        let colours = spot.resample::<SIDE>(frame);
        let background = median_of_middle(&colours);
        let mut ink = [[0.0; SIDE]; SIDE];
        for (ink, &colour) in ink.as_flattened_mut().iter_mut().zip(colours.as_flattened()) {
            *ink = contrast(colour, background);
        }
        let (mut strongest, mut ink_colour) = (0.0, background);
        for (row, col) in MIDDLE.flat_map(|row| MIDDLE.map(move |col| (row, col))) {
            if ink[row][col] > strongest {
                (strongest, ink_colour) = (ink[row][col], colours[row][col]);
            }
        }
        let scale = (strongest + NOISE_CONTRAST).recip();
        ink.as_flattened_mut().iter_mut().for_each(|ink| *ink = (*ink * scale).min(MAX_INK));
        Self { ink, ink_colour, contrast: strongest }
    }
}

fn median_of_middle(colours: &[[Colour; SIDE]; SIDE]) -> Colour {
    let samples = || colours[MIDDLE].iter().step_by(2).flat_map(|row| row[MIDDLE].iter().step_by(2));
    let [red, green, blue] = [0, 1, 2].map(|channel| middle(samples().map(|colour| (colour[channel] + 0.5) as u8)));
    [red, green, blue, 0].map(f32::from)
}
