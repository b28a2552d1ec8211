//! Splits a picture into smooth patches and keeps those shaped like a cell.
//!
//! A blob is a connected area with no edge inside. Empty cells, tiles, stones and the squares
//! between lines all make blobs, at any scale, in one pass over the pixels.

use rayon::prelude::*;

use crate::geometry::{Frame, PixelPos, PixelRect};

/// The least width and height of a blob: the inside of a cell of 9 or 10 pixels.
const MIN_SIDE: u32 = 6;
/// How many times longer than wide a blob may be.
const MAX_ASPECT: f32 = 1.6;
/// The share of its bounding box that a blob fills at least; a symbol may take the rest.
const MIN_FILL: f32 = 0.3;

/// A smooth, roughly square area.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blob {
    /// The middle of its bounding box.
    pub centre: PixelPos,
    /// The width of its bounding box.
    pub width: f32,
    /// The height of its bounding box.
    pub height: f32,
}

/// For each pixel, the most that a channel differs from the pixel to its right or below.
pub struct Edges {
    rect: PixelRect,
    strength: Vec<u8>,
}

/// Smooth pixels side by side, from `start` up to `end`.
#[derive(Clone, Copy)]
struct Run {
    start: u32,
    end: u32,
    label: u32,
}

/// A set of runs, as a node of a union-find forest.
#[derive(Clone, Copy)]
struct Area {
    parent: u32,
    bounds: PixelRect,
    pixels: u32,
}

impl Edges {
    /// Measures every pixel of `frame`.
    pub fn of(frame: &Frame) -> Self {
        let rect = frame.rect();
        let width = rect.width as usize;
        let mut strength = vec![0; width * rect.height as usize];
        strength.par_chunks_mut(width.max(1)).enumerate().with_min_len(64).for_each_init(
            || vec![[0; 4]; width],
            |steps, (line, out)| {
                let y = rect.y + line as u32;
                let here = frame.row(y).as_flattened();
                let below = frame.row((y + 1).min(rect.bottom() - 1)).as_flattened();
                // Two plain loops over bytes and words, because the compiler vectorises those.
                let bytes = steps.as_flattened_mut().iter_mut().zip(here).zip(&here[4..]).zip(below);
                for (((step, &here), &right), &below) in bytes {
                    *step = here.abs_diff(right).max(here.abs_diff(below));
                }
                for (out, &step) in out.iter_mut().zip(steps.iter()) {
                    let word = u32::from_le_bytes(step);
                    *out = (word as u8).max((word >> 8) as u8).max((word >> 16) as u8);
                }
            },
        );
        Self { rect, strength }
    }

    /// The part of the canvas that was measured.
    pub const fn rect(&self) -> PixelRect {
        self.rect
    }

    /// The strengths, a row at a time from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.strength.chunks(self.rect.width.max(1) as usize)
    }

    /// The blobs that remain when steps above `threshold` count as edges, in reading order.
    pub fn blobs(&self, threshold: u8) -> Vec<Blob> {
        self.areas(|row| smooth_runs(row, threshold)).filter_map(|area| area.as_blob()).collect()
    }

    /// The bounds of each connected set of steps above `threshold`, such as the outline of a letter.
    pub fn outlines(&self, threshold: u8) -> impl Iterator<Item = PixelRect> {
        let between_smooth_runs = move |row| {
            let (mut start, width) = (0, self.rect.width);
            let runs = smooth_runs(row, threshold).chain([(width, width)]);
            runs.map(move |run| (std::mem::replace(&mut start, run.1), run.0)).filter(|(start, end)| start < end)
        };
        self.areas(between_smooth_runs).map(|area| area.bounds)
    }

    /// The connected areas that the `runs` of each row make up.
    fn areas<'a, R: Iterator<Item = (u32, u32)>>(&'a self, runs: impl Fn(&'a [u8]) -> R) -> impl Iterator<Item = Area> {
        let mut areas: Vec<Area> = Vec::new();
        let (mut above, mut current) = (Vec::<Run>::new(), Vec::new());
        for (y, row) in (self.rect.y..).zip(self.rows()) {
            let mut first_above = 0;
            for (start, end) in runs(row) {
                while above.get(first_above).is_some_and(|run| run.end <= start) {
                    first_above += 1;
                }
                let bounds = PixelRect { x: self.rect.x + start, y, width: end - start, height: 1 };
                let touching = above[first_above..].iter().take_while(|run| run.start < end);
                let label = join(&mut areas, touching.map(|run| run.label), bounds);
                current.push(Run { start, end, label });
            }
            std::mem::swap(&mut above, &mut current);
            current.clear();
        }
        (0..).zip(areas).filter(|(label, area)| area.parent == *label).map(|(_, area)| area)
    }
}

impl Area {
    fn as_blob(&self) -> Option<Blob> {
        // The last pixel before an edge counts as the edge, so it is added back.
        let rect = PixelRect { width: self.bounds.width + 1, height: self.bounds.height + 1, ..self.bounds };
        let (width, height) = (rect.width as f32, rect.height as f32);
        let cell_like = rect.width.min(rect.height) >= MIN_SIDE
            && width.max(height) <= MAX_ASPECT * width.min(height)
            && self.pixels as f32 >= MIN_FILL * width * height;
        cell_like.then(|| Blob { centre: rect.centre(), width, height })
    }
}

/// The stretches of `row` with no step above `threshold`. Single pixels are only noise.
fn smooth_runs(row: &[u8], threshold: u8) -> impl Iterator<Item = (u32, u32)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + row[at..].iter().position(|&step| step <= threshold)?;
        // Most of a screen is flat, so whole chunks are passed over first.
        let chunks = row[start..].as_chunks::<16>().0.iter();
        let flat = chunks.take_while(|chunk| chunk.iter().fold(0, |a, &b| b.max(a)) <= threshold);
        at = start + 16 * flat.count();
        at += row[at..].iter().take_while(|&&step| step <= threshold).count();
        Some((start as u32, at as u32))
    })
    .filter(|(start, end)| end - start > 1)
}

/// Merges the areas in `labels` with a new run, and returns the label of the whole.
fn join(areas: &mut Vec<Area>, labels: impl Iterator<Item = u32>, run: PixelRect) -> u32 {
    let (mut bounds, mut pixels) = (run, run.width);
    let mut whole = None;
    for label in labels {
        let root = root_of(areas, label);
        if whole != Some(root) {
            let area = &mut areas[root as usize];
            (bounds, pixels) = (bounds.union(area.bounds), pixels + area.pixels);
            area.parent = *whole.get_or_insert(root);
        }
    }
    let parent = whole.unwrap_or(areas.len() as u32);
    match areas.get_mut(parent as usize) {
        Some(area) => *area = Area { parent, bounds, pixels },
        None => areas.push(Area { parent, bounds, pixels }),
    }
    parent
}

fn root_of(areas: &mut [Area], mut label: u32) -> u32 {
    while areas[label as usize].parent != label {
        let grandparent = areas[areas[label as usize].parent as usize].parent;
        areas[label as usize].parent = grandparent;
        label = grandparent;
    }
    label
}
