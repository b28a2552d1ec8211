//! A captured picture and where it lies on its canvas.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use image::{Rgba, RgbaImage};

use super::{PixelPos, PixelRect};

/// A colour in sRGB.
pub type Rgb = [u8; 3];

/// A picture of a canvas or of a part of it. It is always addressed in canvas coordinates.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    rect: PixelRect,
    image: RgbaImage,
    memory: Memory,
}

/// What has been worked out from a picture's pixels. It is no part of the picture's value.
#[derive(Debug, Default)]
struct Memory(Mutex<Vec<Arc<dyn Any + Send + Sync>>>);

impl Memory {
    fn contents(&self) -> MutexGuard<'_, Vec<Arc<dyn Any + Send + Sync>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Memory {
    fn clone(&self) -> Self {
        Self(self.contents().clone().into())
    }
}

impl PartialEq for Memory {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Memory {}

impl Frame {
    /// A picture of a whole canvas.
    pub fn new(image: RgbaImage) -> Self {
        Self::at(0, 0, image)
    }

    /// A picture whose first pixel is at `x` and `y` on the canvas.
    pub fn at(x: u32, y: u32, image: RgbaImage) -> Self {
        let rect = PixelRect { x, y, width: image.width(), height: image.height() };
        Self { rect, image, memory: Memory::default() }
    }

    /// A picture of `rect` in one colour.
    pub fn plain(rect: PixelRect, [r, g, b]: Rgb) -> Self {
        Self::at(rect.x, rect.y, RgbaImage::from_pixel(rect.width, rect.height, Rgba([r, g, b, 255])))
    }

    /// The part of the canvas that it shows.
    pub const fn rect(&self) -> PixelRect {
        self.rect
    }

    /// Its pixels. Their alpha means nothing: Windows passes on whatever the screen held.
    pub const fn image(&self) -> &RgbaImage {
        &self.image
    }

    /// The pixels of canvas row `y`, from this picture's left edge.
    ///
    /// # Panics
    /// If the row is outside the picture.
    #[inline]
    pub fn row(&self, y: u32) -> &[[u8; 4]] {
        let width = self.rect.width as usize;
        &self.image.as_raw().as_chunks().0[(y - self.rect.y) as usize * width..][..width]
    }

    /// The colour at `pos`, if the picture shows it.
    #[inline]
    pub fn get(&self, pos: PixelPos) -> Option<Rgb> {
        self.rect.contains(pos).then(|| {
            let [r, g, b, _] = self.row(pos.y as u32)[(pos.x as u32 - self.rect.x) as usize];
            [r, g, b]
        })
    }

    /// The one `T` that belongs to these pixels. `work_out` makes it, unless an earlier call has.
    pub fn remembered<T: Any + Send + Sync>(&self, work_out: impl FnOnce() -> T) -> Arc<T> {
        let known = self.memory.contents().iter().find_map(|item| Arc::clone(item).downcast().ok());
        known.unwrap_or_else(|| {
            let made = Arc::new(work_out());
            self.memory.contents().push(made.clone());
            made
        })
    }

    /// A copy of the part that lies in `region`, if any does.
    pub fn crop(&self, region: PixelRect) -> Option<Self> {
        let rect = self.rect.intersection(region)?;
        let rows: Vec<_> = (rect.y..rect.bottom()).map(|y| self.span(rect, y).as_flattened()).collect();
        Some(Self::at(rect.x, rect.y, RgbaImage::from_raw(rect.width, rect.height, rows.concat())?))
    }

    /// Draws `other` over this picture, at its place on the canvas.
    pub fn paste(&mut self, other: &Self) {
        let Some(rect) = self.rect.intersection(other.rect) else { return };
        self.memory = Memory::default();
        let rows =
            self.image.as_chunks_mut().0.chunks_mut(self.rect.width as usize).skip((rect.y - self.rect.y) as usize);
        for (y, row) in (rect.y..rect.bottom()).zip(rows) {
            row[(rect.x - self.rect.x) as usize..][..rect.width as usize].copy_from_slice(other.span(rect, y));
        }
    }

    /// The pixels of canvas row `y` that lie in `rect`.
    ///
    /// # Panics
    /// If they are not all in the picture.
    pub fn span(&self, rect: PixelRect, y: u32) -> &[[u8; 4]] {
        &self.row(y)[(rect.x - self.rect.x) as usize..][..rect.width as usize]
    }
}
