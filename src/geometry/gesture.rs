//! What a game asks a device to do.

use serde::{Deserialize, Serialize};

use super::PixelPos;

/// One action on a device's canvas.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gesture {
    /// A left click or a tap.
    Click(PixelPos),
    /// A move of the pointer with no click. A touch screen does nothing.
    Hover(PixelPos),
    /// A digit key, 0 to 9, for the window that was last clicked.
    Digit(u8),
}

impl Gesture {
    /// Whether `other` is the same, but for a few pixels.
    pub fn is_like(self, other: Self) -> bool {
        const SLACK: f32 = 3.0;
        match (self, other) {
            (Self::Click(a), Self::Click(b)) | (Self::Hover(a), Self::Hover(b)) => a.distance(b) <= SLACK,
            _ => self == other,
        }
    }
}
