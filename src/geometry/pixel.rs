//! Places on a canvas and on the desktop.

use serde::{Deserialize, Serialize};

/// A point on a canvas. Pixel `(0, 0)` spans from 0.0 to 1.0 each way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PixelPos {
    /// From the left.
    pub x: f32,
    /// From the top.
    pub y: f32,
}

impl PixelPos {
    /// The point at `x` and `y`.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The straight distance to `other`.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        ((self.x - other.x).powi(2) + (self.y - other.y).powi(2)).sqrt()
    }
}

/// A rectangle of whole pixels on a canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PixelRect {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
}

impl PixelRect {
    /// The smallest rectangle that holds two opposite corners, cut off at the canvas's top and left.
    pub fn between(a: PixelPos, b: PixelPos) -> Self {
        let (x, y) = (a.x.min(b.x) as u32, a.y.min(b.y) as u32);
        let (right, bottom) = (a.x.max(b.x).ceil() as u32, a.y.max(b.y).ceil() as u32);
        Self { x, y, width: right - x, height: bottom - y }
    }

    /// The rectangle of `width` and `height` around `centre`, to the nearest pixels.
    pub fn centred(centre: PixelPos, width: f32, height: f32) -> Self {
        let corner = |way: f32| PixelPos::new((centre.x + way * width).round(), (centre.y + way * height).round());
        Self::between(corner(-0.5), corner(0.5))
    }

    /// The column after the last.
    pub const fn right(self) -> u32 {
        self.x.saturating_add(self.width)
    }

    /// The row after the last.
    pub const fn bottom(self) -> u32 {
        self.y.saturating_add(self.height)
    }

    /// The top-left corner.
    pub const fn min(self) -> PixelPos {
        PixelPos::new(self.x as f32, self.y as f32)
    }

    /// The bottom-right corner.
    pub const fn max(self) -> PixelPos {
        PixelPos::new(self.right() as f32, self.bottom() as f32)
    }

    /// The middle.
    pub fn centre(self) -> PixelPos {
        let (min, max) = (self.min(), self.max());
        PixelPos::new(min.x.midpoint(max.x), min.y.midpoint(max.y))
    }

    /// Whether `pos` is inside.
    #[inline]
    pub fn contains(self, pos: PixelPos) -> bool {
        let (min, max) = (self.min(), self.max());
        (min.x..max.x).contains(&pos.x) && (min.y..max.y).contains(&pos.y)
    }

    /// The point inside that is nearest to `pos`.
    pub fn nearest_to(self, pos: PixelPos) -> PixelPos {
        let (min, max) = (self.min(), self.max());
        PixelPos::new(pos.x.clamp(min.x, max.x), pos.y.clamp(min.y, max.y))
    }

    /// The part that is also in `other`, if any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (x < right && y < bottom).then(|| Self { x, y, width: right - x, height: bottom - y })
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self { x, y, width: right - x, height: bottom - y }
    }

    /// This rectangle with `margin` pixels more on each side.
    pub fn grown(self, margin: f32) -> Self {
        let (min, max) = (self.min(), self.max());
        Self::between(PixelPos::new(min.x - margin, min.y - margin), PixelPos::new(max.x + margin, max.y + margin))
    }
}

/// A place that a person pointed out on a screenshot.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pick {
    /// A click near the board's top-left corner.
    Corner(PixelPos),
    /// A rectangle dragged roughly around the board.
    Area(PixelRect),
}

/// A pointer position as the operating system counts it: pixels on Windows and X11, points on
/// macOS. It is negative on a monitor left of or above the primary one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DesktopPos {
    /// From the left of the primary monitor.
    pub x: i32,
    /// From the top of the primary monitor.
    pub y: i32,
}
