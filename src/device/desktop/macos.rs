//! macOS.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use enigo::{Direction, Enigo, InputResult, Keyboard};
use objc2_core_graphics::{
    CGEventSource, CGEventSourceStateID, CGPreflightScreenCaptureAccess, CGRequestScreenCaptureAccess,
};

use super::System;
use super::screens::{Geometry, Screens};
use crate::device::{DeviceError, Layout, SystemKind};
use crate::geometry::{DesktopPos, Frame, PixelRect};

const ESCAPE_KEY: u16 = 53;
/// Command, Shift, Option and Control, on the left and on the right.
const MODIFIER_KEYS: [u16; 8] = [55, 54, 56, 60, 58, 61, 59, 62];
/// Far shorter than a tap of a key.
const ESCAPE_POLL: Duration = Duration::from_millis(8);
/// The keys 0 to 9 of the number pad, which give digits on every layout.
const DIGIT_KEYS: [u16; 10] = [82, 83, 84, 85, 86, 87, 88, 89, 91, 92];

#[derive(Default)]
pub struct Mac {
    screens: Screens,
    /// While Esc is taken, whether it has been down. Its watcher ends when this is dropped.
    escape: Option<Arc<AtomicBool>>,
    clicked: Option<DesktopPos>,
}

impl Mac {
    /// Without the permission a capture succeeds, but shows only the wallpaper.
    pub fn open() -> Result<Self, DeviceError> {
        let allowed = CGPreflightScreenCaptureAccess() || CGRequestScreenCaptureAccess();
        allowed.then(Self::default).ok_or(DeviceError::NoCapturePermission)
    }
}

/// The system tells only whether a key is down, so a thread keeps asking.
fn watch_escape() -> Arc<AtomicBool> {
    let pressed = Arc::<AtomicBool>::default();
    let watched = Arc::downgrade(&pressed);
    std::thread::spawn(move || {
        while let Some(pressed) = watched.upgrade() {
            pressed.fetch_or(
                CGEventSource::key_state(CGEventSourceStateID::HIDSystemState, ESCAPE_KEY),
                Ordering::Relaxed,
            );
            std::thread::sleep(ESCAPE_POLL);
        }
    });
    pressed
}

impl System for Mac {
    fn kind(&self) -> SystemKind {
        SystemKind::Mac
    }

    fn capture(&mut self, layout: &mut Layout, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        self.screens.capture(layout, region, Geometry::Exact)
    }

    fn take_escape(&mut self, take: bool) -> Result<(), DeviceError> {
        self.escape = take.then(watch_escape);
        Ok(())
    }

    fn escape_pressed(&mut self) -> bool {
        self.escape.as_ref().is_some_and(|pressed| pressed.swap(false, Ordering::Relaxed))
    }

    fn is_busy(&mut self) -> bool {
        MODIFIER_KEYS.into_iter().any(|key| CGEventSource::key_state(CGEventSourceStateID::HIDSystemState, key))
    }

    fn aim(&mut self, pos: DesktopPos) {
        self.clicked = Some(pos);
    }

    fn target_has_focus(&mut self) -> bool {
        let Some(pos) = self.clicked else { return false };
        let is_target = |window: &xcap::Window| -> xcap::XCapResult<bool> {
            let (x, y) = (pos.x - window.x()?, pos.y - window.y()?);
            Ok((0..window.width()? as i32).contains(&x)
                && (0..window.height()? as i32).contains(&y)
                && window.is_focused()?)
        };
        xcap::Window::all().is_ok_and(|windows| windows.iter().any(|window| is_target(window).unwrap_or(false)))
    }

    /// A key by its character looks up the layout, which aborts the process off the main thread.
    fn type_digit(&mut self, input: &mut Enigo, digit: u8) -> InputResult<()> {
        input.raw(DIGIT_KEYS[usize::from(digit)], Direction::Click)
    }
}
