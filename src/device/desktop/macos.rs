//! macOS.

#![expect(unsafe_code, reason = "calls the operating system")]

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use enigo::{Direction, Enigo, InputResult, Keyboard};
use objc2_core_foundation::{CFArray, CFDictionary, CFNumber, CFRetained, CFString, CFType};
use objc2_core_graphics::{
    CGEventSource, CGEventSourceStateID, CGEventType, CGPreflightScreenCaptureAccess, CGRequestScreenCaptureAccess,
    CGWindowListCopyWindowInfo, CGWindowListOption,
};

use super::screens::{Geometry, Screens};
use super::{Input, Keys, System, SystemWindow};
use crate::device::{DeviceError, Layout, ProgramId, SystemKind, WindowId, WindowKind};
use crate::geometry::{DesktopPos, Frame, Key, PixelRect};

const ESCAPE_KEY: u16 = 53;
/// Command, Shift, Option and Control, on the left and on the right.
const MODIFIER_KEYS: [u16; 8] = [55, 54, 56, 60, 58, 61, 59, 62];
/// Far shorter than a tap of a key.
const ESCAPE_POLL: Duration = Duration::from_millis(8);
/// The keys 0 to 9 of the number pad, which give digits on every layout.
const DIGIT_KEYS: [u16; 10] = [82, 83, 84, 85, 86, 87, 88, 89, 91, 92];
/// The levels of the Dock and of what lies above all menus. Their windows span the screen, and let clicks through.
const DOCK_LEVEL: i64 = 20;
const POPUP_MENU_LEVEL: i64 = 101;

/// How the system describes a window.
type Description = CFDictionary<CFString, CFType>;

#[derive(Default)]
pub struct Mac {
    screens: Screens,
    /// While Esc is taken, whether it has been down. Its watcher ends when this is dropped.
    escape: Option<Arc<AtomicBool>>,
    /// How many keys had been pressed when it was last asked.
    key_count: u32,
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

fn number(of: &Description, key: &'static str) -> Option<f64> {
    of.get(&CFString::from_static_str(key))?.downcast_ref::<CFNumber>()?.as_f64()
}

fn describe(window: &Description) -> Option<SystemWindow> {
    let bounds = window.get(&CFString::from_static_str("kCGWindowBounds"))?.downcast::<CFDictionary>().ok()?;
    // SAFETY: a rectangle is a dictionary with strings for keys.
    let bounds: CFRetained<Description> = unsafe { CFRetained::cast_unchecked(bounds) };
    let [x, y, width, height] = ["X", "Y", "Width", "Height"].map(|key| number(&bounds, key).map(|at| at as i32));
    let level = number(window, "kCGWindowLayer")? as i64;
    let shows = number(window, "kCGWindowAlpha")? > 0.0 && level != DOCK_LEVEL && level <= POPUP_MENU_LEVEL;
    shows.then_some(SystemWindow {
        id: WindowId(number(window, "kCGWindowNumber")? as u64),
        program: ProgramId(number(window, "kCGWindowOwnerPID")? as u64),
        min: DesktopPos { x: x?, y: y? },
        max: DesktopPos { x: x? + width?, y: y? + height? },
        kind: if level == 0 { WindowKind::Ordinary } else { WindowKind::Popup },
    })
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
        self.keys_pressed();
        Ok(())
    }

    fn keys_pressed(&mut self) -> Keys {
        let count = CGEventSource::counter_for_event_type(CGEventSourceStateID::HIDSystemState, CGEventType::KeyDown);
        Keys {
            escape: self.escape.as_ref().is_some_and(|pressed| pressed.swap(false, Ordering::Relaxed)),
            other: std::mem::replace(&mut self.key_count, count) != count,
        }
    }

    fn is_busy(&mut self) -> bool {
        MODIFIER_KEYS.into_iter().any(|key| CGEventSource::key_state(CGEventSourceStateID::HIDSystemState, key))
    }

    /// The frontmost ordinary window has the focus.
    fn input(&mut self) -> Result<Input, DeviceError> {
        let front = self.windows()?.into_iter().find(|window| window.kind == WindowKind::Ordinary);
        Ok(Input { focus: front.map(|window| window.id), ..Input::default() })
    }

    fn windows(&mut self) -> Result<Vec<SystemWindow>, DeviceError> {
        let wanted = CGWindowListOption::OptionOnScreenOnly | CGWindowListOption::ExcludeDesktopElements;
        let list = CGWindowListCopyWindowInfo(wanted, 0).ok_or(DeviceError::DisplayLost)?;
        // SAFETY: the list holds dictionaries with strings for keys.
        let list: CFRetained<CFArray<Description>> = unsafe { CFRetained::cast_unchecked(list) };
        Ok(list.iter().filter_map(|window| describe(&window)).collect())
    }

    /// A key by its character looks up the layout, which aborts the process off the main thread.
    fn type_digit(&mut self, input: &mut Enigo, digit: u8) -> InputResult<()> {
        input.raw(DIGIT_KEYS[usize::from(digit)], Direction::Click)
    }

    /// By key code, as for digits.
    fn press_key(&mut self, input: &mut Enigo, key: Key) -> InputResult<()> {
        let code = match key {
            Key::Up => 126,
            Key::Left => 123,
            Key::Down => 125,
            Key::Right => 124,
            Key::W => 13,
            Key::A => 0,
            Key::S => 1,
            Key::D => 2,
        };
        input.raw(code, Direction::Click)
    }
}
