//! Finds digits that stand alone, wherever they are: on keys, or in cells that have no lines.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use super::blobs::Blob;
use super::digits::{self, Spot};
use super::lattice::{self, Lattice};
use crate::geometry::{Frame, PixelPos, PixelRect};

/// Lower outlines, in pixels, cannot be read.
const MIN_HEIGHT: u32 = 8;
/// How wide a digit's outline is for its height, from a bare 1 to a bold, wide 4.
const ASPECT: RangeInclusive<f32> = 0.1..=1.15;
/// An outline with a like one within this many heights is part of a word or a number.
const WORD_GAP: f32 = 0.3;
/// One with print within this gap on both sides, and a word of this length on one, is part of a sentence. Both are in heights.
const WORD_LENGTH: f32 = 2.0;
const SENTENCE_GAP: f32 = 0.9;
/// A digit is read in a square of this many times its height.
const SPOT_HEIGHTS: f32 = 1.8;
/// The chance at which an outline counts as a digit. A layout has to bear it out.
const LIKELY: f32 = 0.6;
/// The most outlines that are read in one picture, the tallest first. It bounds the time that a photograph takes.
const MAX_READ: usize = 400;
/// As blobs of these many heights, digits form lattices at pitches from 1 to 4 heights.
const BLOB_HEIGHTS: [f32; 2] = [1.25, 2.2];

/// A digit that stands alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    /// From 1 to 9.
    pub digit: u8,
    /// Its middle.
    pub centre: PixelPos,
    /// In pixels.
    pub height: f32,
}

impl Glyph {
    /// Whether the outline in `rect` is a part of it, or lies around it.
    pub fn overlaps(&self, rect: PixelRect) -> bool {
        rect.contains(self.centre) || rect.centre().distance(self.centre) < 0.4 * self.height
    }

    /// Where to read it.
    pub fn spot(&self) -> Spot {
        Spot::square(self.centre, self.height * SPOT_HEIGHTS)
    }
}

/// What each outline of a picture was read as, so that no game reads it again.
#[derive(Default)]
struct ReadOutlines(Mutex<HashMap<PixelRect, Option<Glyph>>>);

/// The lone digits at those of `outlines` that are `wanted`. The outlines are sorted from the top.
pub fn find(frame: &Frame, outlines: &[PixelRect], wanted: impl Fn(PixelRect) -> bool) -> Vec<Glyph> {
    let shaped =
        |rect: &PixelRect| rect.height >= MIN_HEIGHT && ASPECT.contains(&(rect.width as f32 / rect.height as f32));
    let mut lone: Vec<_> =
        outlines.iter().filter(|&&rect| shaped(&rect) && wanted(rect) && !is_in_text(rect, outlines)).collect();
    lone.sort_by_key(|rect| std::cmp::Reverse(rect.height));
    lone.truncate(MAX_READ);
    let remembered = frame.remembered(ReadOutlines::default);
    let mut known = remembered.0.lock().unwrap_or_else(PoisonError::into_inner);
    let unread: Vec<_> = lone.iter().map(|&&rect| rect).filter(|rect| !known.contains_key(rect)).collect();
    known.extend(unread.iter().copied().zip(read(frame, &unread)));
    lone.into_iter().filter_map(|rect| known[rect]).collect()
}

/// The digit in each of `outlines` that holds one.
fn read(frame: &Frame, outlines: &[PixelRect]) -> impl Iterator<Item = Option<Glyph>> {
    // An outline starts one pixel above and left of its ink.
    let centre = |rect: &PixelRect| PixelPos::new(rect.centre().x + 0.5, rect.centre().y + 0.5);
    let glyphs =
        outlines.iter().map(move |rect| Glyph { digit: 0, centre: centre(rect), height: rect.height as f32 - 1.0 });
    digits::read(frame, glyphs.clone().map(|glyph| glyph.spot())).into_iter().zip(glyphs).map(|(guess, glyph)| {
        // A key's border around a digit reads as that digit too, but as a far smaller one.
        guess.digit(LIKELY).filter(|_| are_alike(guess.height, glyph.height)).map(|digit| Glyph { digit, ..glyph })
    })
}

/// Whether two digits could be of one font and size.
pub fn are_alike(height: f32, other: f32) -> bool {
    height.max(other) <= 1.4 * height.min(other)
}

/// The lattices that `glyphs` stand on.
pub fn lattices(glyphs: &[Glyph]) -> impl Iterator<Item = Lattice> {
    BLOB_HEIGHTS.into_iter().flat_map(|scale| {
        let blob =
            |glyph: &Glyph| Blob { centre: glyph.centre, width: glyph.height * scale, height: glyph.height * scale };
        lattice::among(&glyphs.iter().map(blob).collect::<Vec<_>>())
    })
}

/// Whether `rect` is in a word or a sentence among `outlines`, which are sorted from the top.
fn is_in_text(rect: PixelRect, outlines: &[PixelRect]) -> bool {
    let (reach, height) = (rect.height / 2, rect.height as f32);
    let from = outlines.partition_point(|other| other.y + reach < rect.y);
    let gap = |a: PixelRect, b: PixelRect| a.x.max(b.x) as f32 - a.right().min(b.right()) as f32;
    let level = outlines[from..].iter().copied().take_while(|other| other.y <= rect.y + reach);
    let mut line: Vec<PixelRect> = level
        .filter(|&other| gap(other, rect) < (SENTENCE_GAP + WORD_LENGTH) * height && other != rect)
        .filter(|other| other.bottom().abs_diff(rect.bottom()) <= reach)
        .collect();
    let is_next_letter = |&other: &PixelRect| {
        (-1.0..WORD_GAP * height).contains(&gap(other, rect))
            && other.bottom().abs_diff(rect.bottom()) <= rect.height / 4
            && other.height * 3 >= rect.height * 2
    };
    if line.iter().any(is_next_letter) {
        return true;
    }
    line.retain(|other| other.height >= reach);
    line.sort_by_key(|other| other.x);
    let words = line.chunk_by(|&a, &b| gap(a, b) < WORD_GAP * height / 2.0);
    let words = words.filter_map(|letters| letters.iter().copied().reduce(PixelRect::union));
    let beside: Vec<_> = words.filter(|&word| (0.0..SENTENCE_GAP * height).contains(&gap(word, rect))).collect();
    beside.iter().any(|word| word.x < rect.x)
        && beside.iter().any(|word| word.x > rect.x)
        && beside.iter().any(|word| word.width as f32 >= WORD_LENGTH * height)
}
