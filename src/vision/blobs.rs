//! Splits a picture into smooth patches and keeps those shaped like a cell.
//!
//! A blob is a connected area with no edge inside. Empty cells, tiles, stones and the squares
//! between lines all make blobs, at any scale, in one pass over the pixels.

use super::areas::{self, Area, Texture};
use super::mask::Mask;
use crate::geometry::{PixelPos, PixelRect};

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

/// The blobs between `steps`, in reading order.
pub fn between(steps: &Mask) -> Vec<Blob> {
    areas::find(steps, Texture::Smooth).filter_map(as_blob).collect()
}

fn as_blob(Area { bounds, pixels }: Area) -> Option<Blob> {
    // The last pixel before an edge counts as the edge, so it is added back.
    let rect = PixelRect { width: bounds.width + 1, height: bounds.height + 1, ..bounds };
    let (width, height) = (rect.width as f32, rect.height as f32);
    let cell_like = rect.width.min(rect.height) >= MIN_SIDE
        && width.max(height) <= MAX_ASPECT * width.min(height)
        && pixels as f32 >= MIN_FILL * width * height;
    cell_like.then(|| Blob { centre: rect.centre(), width, height })
}
