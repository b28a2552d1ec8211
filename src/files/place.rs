//! Bounds the places on the screen that files and arguments name, because pictures of their size get made.

use serde::{Deserialize, Deserializer, de::Error as _};

use super::screenshot::MAX_PIXELS;
use crate::geometry::{Pick, PixelRect};
use crate::language::tr;

/// The farthest that a place may reach from the top left. Four 8K screens in a row end before it.
pub const MAX_REACH: u32 = 32_768;

/// Something that has a place on the screen.
pub trait Place: Sized {
    /// Whether some desktop could hold it.
    fn fits(&self) -> bool;

    /// Itself, if it [fits](Self::fits).
    ///
    /// # Errors
    /// The limits.
    fn checked(self) -> Result<Self, String> {
        let limits = || tr!("expected-place", most = MAX_REACH, millions = MAX_PIXELS / 1_000_000);
        Some(self).filter(Self::fits).ok_or_else(limits)
    }
}

impl Place for PixelRect {
    fn fits(&self) -> bool {
        self.right().max(self.bottom()) <= MAX_REACH && u64::from(self.width) * u64::from(self.height) <= MAX_PIXELS
    }
}

impl Place for Pick {
    fn fits(&self) -> bool {
        match self {
            Self::Corner(corner) => [corner.x, corner.y].iter().all(|reach| reach.abs() <= MAX_REACH as f32),
            Self::Area(area) => area.fits(),
        }
    }
}

/// Reads a place that fits.
pub(super) fn read<'de, D: Deserializer<'de>, T: Place + Deserialize<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from)?.checked().map(Some).map_err(D::Error::custom)
}
