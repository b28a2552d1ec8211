//! What a game asks a device to do.
//!
//! Code that need not tell one gesture from another asks the methods here, which name every one.

use serde::{Deserialize, Serialize};

use super::PixelPos;

/// One action on a device's canvas.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gesture {
    /// A left click or a tap.
    Click(PixelPos),
    /// A right click, or a long press on a touch screen.
    RightClick(PixelPos),
    /// A straight move with the left button or a finger down.
    Drag {
        /// Where it goes down.
        from: PixelPos,
        /// Where it comes up.
        to: PixelPos,
    },
    /// A move of the pointer with no click. A touch screen does nothing.
    Hover(PixelPos),
    /// A digit key, 0 to 9, for the window that has the focus.
    Digit(u8),
    /// Another key, likewise.
    Key(Key),
}

/// The keys that steer a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is what its name says")]
pub enum Key {
    Up,
    Left,
    Down,
    Right,
    W,
    A,
    S,
    D,
}

impl Gesture {
    /// Where a button or a finger goes down, if one does.
    pub const fn pressed_at(self) -> Option<PixelPos> {
        match self {
            Self::Click(pos) | Self::RightClick(pos) | Self::Drag { from: pos, .. } => Some(pos),
            Self::Hover(_) | Self::Digit(_) | Self::Key(_) => None,
        }
    }

    /// Where it leaves the pointer, if it moves it.
    pub const fn ends_at(self) -> Option<PixelPos> {
        match self {
            Self::Click(pos) | Self::RightClick(pos) | Self::Drag { to: pos, .. } | Self::Hover(pos) => Some(pos),
            Self::Digit(_) | Self::Key(_) => None,
        }
    }

    /// Whether a button or a finger goes down.
    pub const fn is_press(self) -> bool {
        self.pressed_at().is_some()
    }

    /// Whether it goes to the window with the focus, and not to the one under the pointer.
    pub const fn is_key(self) -> bool {
        self.ends_at().is_none()
    }

    /// Whether it can change a game, as all but a hover can.
    pub const fn is_input(self) -> bool {
        self.is_press() || self.is_key()
    }

    /// The same gesture with each of its places moved by `shift`.
    pub fn moved(self, shift: impl Fn(PixelPos) -> PixelPos) -> Self {
        match self {
            Self::Click(pos) => Self::Click(shift(pos)),
            Self::RightClick(pos) => Self::RightClick(shift(pos)),
            Self::Drag { from, to } => Self::Drag { from: shift(from), to: shift(to) },
            Self::Hover(pos) => Self::Hover(shift(pos)),
            Self::Digit(_) | Self::Key(_) => self,
        }
    }

    /// Whether `other` is the same, but for a few pixels.
    pub fn is_like(self, other: Self) -> bool {
        const SLACK: f32 = 3.0;
        let are_near = |a: Option<PixelPos>, b| a.zip(b).is_none_or(|(a, b)| a.distance(b) <= SLACK);
        let [this, that] = [self, other].map(|gesture| gesture.moved(|_| PixelPos::new(0.0, 0.0)));
        this == that && are_near(self.pressed_at(), other.pressed_at()) && are_near(self.ends_at(), other.ends_at())
    }
}
