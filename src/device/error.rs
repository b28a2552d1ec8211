//! What can go wrong with a device, and what to do about it.

use std::fmt::Display;

use thiserror::Error;

use super::adb::AdbError;

/// Why a device cannot capture or act.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum DeviceError {
    /// There is no desktop to connect to.
    #[error("No display was found ({0}). Run Gridling inside a desktop session.")]
    NoDisplay(String),
    /// Capturing failed.
    #[error("The screen could not be captured ({0}). Unlock it, and allow screen capture if the system asks.")]
    Capture(String),
    /// Sending input failed.
    #[error("The mouse or keyboard could not be used ({0}). {1}")]
    Input(String, &'static str),
    /// macOS would show only the wallpaper.
    #[error(
        "Gridling may not see the screen. Allow it under System Settings > Privacy & Security > Screen Recording, then open it again."
    )]
    NoCapturePermission,
    /// A Wayland desktop lacks something that safe play needs.
    #[error("Gridling cannot play on this Wayland desktop: {0}. Log in to an X11 (Xorg) session to play.")]
    WaylandLacks(&'static str),
    /// The pointer is not where it was sent.
    #[error("Stopped, because the pointer did not go where it was sent. Leave the mouse alone during play. {0}")]
    PointerAstray(&'static str),
    /// A gesture lies on no monitor.
    #[error("Part of the board is off the screen. Bring all of it into view.")]
    OffScreen,
    /// A key would reach another window.
    #[error("The game does not have the keyboard focus, so no key was sent. Click on the game, then start again.")]
    FocusLost,
    /// A phone cannot be used.
    #[error(transparent)]
    Phone(#[from] AdbError),
    /// A replay was asked for a gesture that the recording does not have next.
    #[error("The replay left the recording at gesture {number}: {made} was made where it has {recorded}.")]
    Diverged {
        /// Which gesture, from 1.
        number: usize,
        /// What the player did.
        made: String,
        /// What the recording has.
        recorded: String,
    },
    /// A replay was asked for more than was recorded.
    #[error("The recording ends here.")]
    RecordingEnded,
}

impl DeviceError {
    pub(super) fn capture(cause: impl Display) -> Self {
        Self::Capture(cause.to_string())
    }
}
