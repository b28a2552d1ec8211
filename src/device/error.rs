//! What can go wrong with a device, and what to do about it.

use std::fmt::Display;

use thiserror::Error;

use super::SystemKind;
use super::adb::AdbError;
use crate::language::tr;

/// Why a device cannot capture or act.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum DeviceError {
    /// There is no desktop to connect to.
    #[error("{}", tr!("no-display", cause = _0))]
    NoDisplay(String),
    /// The desktop has gone.
    #[error("{}", tr!("display-lost"))]
    DisplayLost,
    /// Capturing failed.
    #[error("{}", tr!("capture-failed", cause = _0))]
    Capture(String),
    /// Sending input failed.
    #[error("{}", tr!("input-failed", cause = _0, advice = _1.why_clicks_fail()))]
    Input(String, SystemKind),
    /// macOS would show only the wallpaper.
    #[error("{}", tr!("no-capture-permission"))]
    NoCapturePermission,
    /// A Wayland desktop lacks something that safe play needs.
    #[error("{}", tr!("wayland-lacks", lack = _0))]
    WaylandLacks(String),
    /// Each capture would flash the screen, and pass through a file.
    #[error("{}", tr!("wayland-screenshots"))]
    WaylandScreenshots,
    /// The pointer is not where it was sent.
    #[error("{}", tr!("pointer-astray", advice = _0.why_clicks_fail()))]
    PointerAstray(SystemKind),
    /// A gesture lies on no monitor.
    #[error("{}", tr!("off-screen"))]
    OffScreen,
    /// A stop came in the middle of a gesture.
    #[error("{}", tr!("stopped"))]
    Interrupted,
    /// A phone cannot be used.
    #[error(transparent)]
    Phone(#[from] AdbError),
    /// A replay was asked for a gesture that the recording does not have next.
    #[error("{}", tr!("replay-diverged", number = number, made = made, recorded = recorded))]
    Diverged {
        /// Which gesture, from 1.
        number: usize,
        /// What the player did.
        made: String,
        /// What the recording has.
        recorded: String,
    },
    /// A replay was asked for more than was recorded.
    #[error("{}", tr!("recording-ended"))]
    RecordingEnded,
    /// A replay came to an end with recorded gestures left.
    #[error("{}", tr!("replay-declined", number = number, recorded = recorded))]
    Declined {
        /// The first of them, from 1.
        number: usize,
        /// What it is.
        recorded: String,
    },
}

impl DeviceError {
    pub(super) fn capture(cause: impl Display) -> Self {
        Self::Capture(cause.to_string())
    }
}
