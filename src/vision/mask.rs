//! Pictures of one bit a pixel, which say where the colour steps.
//!
//! This is the only pass over every pixel that a search makes. All else works on 64 pixels at a time.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x64, u32x16};

use crate::geometry::{Frame, PixelRect};

/// Pixels in a word of a mask.
pub const WORD: usize = u64::BITS as usize;
/// The bytes of those pixels in a frame.
const CHUNK: usize = 4 * WORD;

/// A set of pixels. Each row ends with at least one spare bit, which is clear.
pub struct Mask {
    rect: PixelRect,
    words: Vec<u64>,
}

impl Mask {
    /// For each of `thresholds`, the pixels at which a channel differs by more than it from one of the
    /// two `neighbours`, which lie so many pixels right and down. Below the picture its last row repeats;
    /// a pixel with a neighbour right of the picture is left out.
    pub fn of_steps<const N: usize>(frame: &Frame, neighbours: [[usize; 2]; 2], thresholds: [u8; N]) -> [Self; N] {
        let rect = frame.rect();
        let (width, height, stride) = (rect.width as usize, rect.height as usize, Self::stride(rect));
        let measured = width.saturating_sub(neighbours[0][0].max(neighbours[1][0]));
        let mut masks = thresholds.map(|_| Self { rect, words: vec![0; stride * height] });
        let bytes = frame.image().as_raw();
        dispatch!(Level::new(), simd => {
            for y in 0..height {
                let start = |[right, down]: [usize; 2]| 4 * ((y + down).min(height - 1) * width + right);
                let starts = [start([0, 0]), start(neighbours[0]), start(neighbours[1])];
                for word in 0..measured.div_ceil(WORD) {
                    let rest = |at: usize| &bytes[starts[at] + word * CHUNK..];
                    let steps = match (rest(0).first_chunk(), rest(1).first_chunk(), rest(2).first_chunk()) {
                        (Some(here), Some(first), Some(second)) => largest_steps(simd, here, first, second),
                        _ => largest_steps(simd, &padded(rest(0)), &padded(rest(1)), &padded(rest(2))),
                    };
                    let inside = lowest_bits(measured - word * WORD);
                    for (mask, &threshold) in masks.iter_mut().zip(&thresholds) {
                        let above = steps.simd_gt(u8x64::splat(simd, threshold));
                        mask.words[y * stride + word] = above.to_bitmask() & inside;
                    }
                }
            }
        });
        masks
    }

    /// The words in a row of a mask of `rect`.
    const fn stride(rect: PixelRect) -> usize {
        rect.width as usize / WORD + 1
    }

    /// The part of the canvas that it covers.
    pub const fn rect(&self) -> PixelRect {
        self.rect
    }

    /// Its rows from the top, with the leftmost pixel in the lowest bit.
    pub fn rows(&self) -> std::slice::ChunksExact<'_, u64> {
        self.words.chunks_exact(Self::stride(self.rect))
    }
}

/// A word with its `count` lowest bits set, or all of them.
#[inline(always)]
pub const fn lowest_bits(count: usize) -> u64 {
    if count >= WORD { u64::MAX } else { (1 << count) - 1 }
}

/// The places of the set bits of `word`, from the lowest.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// For each word of `row`, the pixels that differ from the one to their left: where runs begin and end.
#[inline(always)]
pub fn turns(row: impl Iterator<Item = u64>) -> impl Iterator<Item = u64> {
    row.scan(0, |before, word| Some(word ^ (word << 1 | std::mem::replace(before, word) >> (WORD - 1))))
}

/// The stretches of set pixels in a `row` that ends with a clear one.
pub fn runs(row: impl Iterator<Item = u64>) -> impl Iterator<Item = Range<u32>> {
    let words = (0..).step_by(WORD).zip(turns(row));
    let mut places = words.flat_map(|(first, word)| ones(word).map(move |bit| first + bit));
    std::iter::from_fn(move || Some(places.next()?..places.next()?))
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; CHUNK] {
    std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))
}

/// For each pixel of `here`, the most that red, green or blue differs from `first` or `second`.
#[inline(always)]
fn largest_steps<S: Simd>(simd: S, here: &[u8; CHUNK], first: &[u8; CHUNK], second: &[u8; CHUNK]) -> u8x64<S> {
    let mut quarters = [u32x16::splat(simd, 0); 4];
    for (quarter, at) in quarters.iter_mut().zip([0, WORD, 2 * WORD, 3 * WORD]) {
        let here = u8x64::from_slice(simd, &here[at..][..WORD]);
        let first = u8x64::from_slice(simd, &first[at..][..WORD]);
        let second = u8x64::from_slice(simd, &second[at..][..WORD]);
        let steps = first.max(second).saturating_sub(here).max(here.saturating_sub(first.min(second)));
        let pixels: u32x16<S> = steps.bitcast();
        let (green, blue) = ((pixels >> 8).to_bytes(), (pixels >> 16).to_bytes());
        *quarter = steps.max(green).max(blue).bitcast();
    }
    let [a, b, c, d] = quarters;
    a.narrow(b).narrow(c.narrow(d))
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;
    use crate::vision::colour::channel_gap;

    /// Overlapping boxes and specks, at an odd size and place.
    pub fn clutter(rng: &mut fastrand::Rng) -> Frame {
        let rect = PixelRect { x: rng.u32(..9), y: rng.u32(..9), width: rng.u32(1..200), height: rng.u32(1..70) };
        let mut frame = Frame::plain(rect, [128; 3]);
        for most in [60, 14, 3].repeat(rng.usize(1..40)) {
            let part =
                PixelRect { x: rng.u32(..200), y: rng.u32(..70), width: rng.u32(1..most), height: rng.u32(1..most) };
            frame.paste(&Frame::plain(part, [rng.u8(100..160), rng.u8(100..160), rng.u8(100..160)]));
        }
        frame
    }

    #[test]
    fn steps_are_those_that_a_plain_comparison_finds() {
        let mut rng = fastrand::Rng::with_seed(1);
        for neighbours in [[[1, 0], [0, 1]], [[0, 1], [0, 2]], [[1, 0], [2, 0]]].repeat(20) {
            let (frame, threshold) = (clutter(&mut rng), rng.u8(..50));
            let (image, [mask]) = (frame.image(), Mask::of_steps(&frame, neighbours, [threshold]));
            let colour = |x: u32, y: u32| {
                image.get_pixel_checked(x, y.min(image.height() - 1)).map(|pixel| [pixel[0], pixel[1], pixel[2]])
            };
            for (y, row) in (0..).zip(mask.rows()) {
                let steps = |&x: &u32| {
                    let gaps = neighbours.map(|[right, down]| {
                        Some(channel_gap(colour(x, y)?, colour(x + right as u32, y + down as u32)?))
                    });
                    gaps[0].zip(gaps[1]).is_some_and(|(a, b)| a.max(b) > threshold)
                };
                let plain: Vec<u32> = (0..image.width()).filter(steps).collect();
                assert_eq!(runs(row.iter().copied()).flatten().collect::<Vec<_>>(), plain, "{neighbours:?}, row {y}");
            }
        }
    }
}
