//! Capture and input: the desktop, a phone, and recordings of either. A device knows nothing about games.

pub mod adb;
pub mod desktop;
mod error;
mod layout;
pub mod record;
mod target;
mod window;

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

pub use error::DeviceError;
pub use layout::{Layout, Monitor};
pub use target::Target;
pub use window::{ProgramId, Window, WindowId, WindowKind, WindowStack};

use crate::geometry::{Frame, Gesture, PixelPos, PixelRect};
use crate::language::tr;

/// A screen to look at and a way to act on it. It lives on the thread that made it.
pub trait Device {
    /// A picture of `region`, or of the whole canvas.
    ///
    /// # Errors
    /// If the screen cannot be captured.
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError>;

    /// A picture of `region` that a recording leaves out, because it shows more than the board.
    ///
    /// # Errors
    /// If the screen cannot be captured.
    fn capture_unrecorded(&mut self, region: PixelRect) -> Result<Frame, DeviceError> {
        self.capture(Some(region))
    }

    /// Makes `gesture`, holding a click for `press`. Nothing is left pressed, even on failure.
    ///
    /// # Errors
    /// If it could not be made, or could have reached the wrong place.
    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError>;

    /// The windows, on a device that has any.
    ///
    /// # Errors
    /// If the desktop has gone.
    fn windows(&mut self) -> Result<Option<WindowStack>, DeviceError> {
        Ok(None)
    }

    /// The window that a click at `pos` would reach.
    ///
    /// # Errors
    /// If the desktop has gone.
    fn window_at(&mut self, _pos: PixelPos) -> Result<Option<WindowId>, DeviceError> {
        Ok(None)
    }

    /// Asks for `window` to get the focus, with no click. Returns whether this device can.
    ///
    /// # Errors
    /// If the desktop has gone.
    fn give_focus(&mut self, _window: WindowId) -> Result<bool, DeviceError> {
        Ok(false)
    }

    /// The board lies in `window`. A recording keeps nothing of any other.
    fn found_board_in(&mut self, _window: WindowId) {}

    /// What kind of device it is.
    fn traits(&self) -> Traits;

    /// The desktop's monitors, as of the last capture of them all. Other devices have none.
    fn layout(&self) -> Layout {
        Layout::default()
    }

    /// Takes the input and the stop key, or gives them back. Dropping a device gives them back too.
    ///
    /// # Errors
    /// If there is no way to click, or none to stop.
    fn control(&mut self, _take: bool) -> Result<(), DeviceError> {
        Ok(())
    }

    /// What the person has done since the last call.
    fn person(&mut self) -> Person {
        Person::Idle
    }

    /// Whether a key or a button is down that would change a gesture or hold it up: a modifier of the
    /// key that started play, or our own last click on its way through the window manager.
    fn is_busy(&mut self) -> bool {
        false
    }

    /// What a replay has next. Any other device leaves that to the player.
    fn cue(&mut self) -> Cue {
        Cue::Live
    }

    /// The time on this device's clock, which a replay or a simulation may run faster.
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    /// Lets `time` pass on that clock.
    fn sleep(&mut self, time: Duration) {
        std::thread::sleep(time);
    }

    /// The text form of the moves that the recorded run had chosen by now, if this is a replay. Thinking
    /// depends on the speed of the machine, so a replay does none.
    fn recorded_moves(&mut self) -> Option<String> {
        None
    }

    /// These moves have been chosen, and a recording keeps them.
    fn note_moves(&mut self, _moves: &str) {}
}

/// When the player may move. A replay sets the pace and the order, so that it outlives changes to either.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// Whenever it sees fit.
    Live,
    /// Not yet: the recorded run looked again first.
    Look,
    /// Now, if it is safe. The recorded run made this input, if it made another.
    Act(Option<Gesture>),
}

/// What the player has to know about a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Traits {
    /// The system that it runs.
    pub system: SystemKind,
    /// How many independent moves are worth sending on one picture, given what a picture costs.
    pub moves_per_look: NonZeroUsize,
}

/// The systems that differ in what stops a click from working.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SystemKind {
    /// Microsoft Windows.
    Windows,
    /// Apple's macOS.
    Mac,
    /// The X Window System.
    X11,
    /// A Wayland compositor.
    Wayland,
    /// An Android phone or emulator.
    Android,
}

impl SystemKind {
    /// The likely reason why no click has any effect, and what to do.
    pub fn why_clicks_fail(self) -> String {
        match self {
            Self::Windows => tr!("clicks-fail-windows"),
            Self::Mac => tr!("clicks-fail-mac"),
            Self::X11 => tr!("clicks-fail-x11"),
            Self::Wayland => tr!("clicks-fail-wayland"),
            Self::Android => tr!("clicks-fail-android"),
        }
    }
}

/// What the person at the device did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Person {
    /// Nothing.
    Idle,
    /// Moved the mouse.
    MovedMouse,
    /// Pressed Esc.
    PressedEscape,
    /// Pressed another key.
    Typed,
    /// Told the program to quit or to be suspended.
    SentSignal,
}
