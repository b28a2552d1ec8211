//! The computer's own screens, mouse and keyboard.

#[cfg(target_os = "macos")]
mod macos;
mod mouse;
mod screens;
#[cfg(unix)]
mod signals;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use enigo::{Button, Coordinate, Direction, Enigo, InputResult, Keyboard, Mouse};

use super::{
    Device, DeviceError, Layout, Person, ProgramId, SystemKind, Traits, Window, WindowId, WindowKind, WindowStack,
};
use crate::geometry::{DesktopPos, Frame, Gesture, Key, PixelPos, PixelRect};

/// How far the pointer may be from where it was left: a nudge of the desk is not a hand.
const POINTER_SLACK: u32 = 4;
/// For this long after a key of ours, a press is taken to be that key.
const OWN_KEY_TIME: Duration = Duration::from_millis(100);

/// The keys that have gone down.
#[derive(Clone, Copy, Default)]
struct Keys {
    /// Esc, with any modifiers.
    escape: bool,
    other: bool,
}

/// Where input goes.
#[derive(Clone, Copy, Default)]
struct Input {
    focus: Option<WindowId>,
    keyboard_grabbed: bool,
    pointer_grabbed: bool,
}

/// A [`Window`] as the system places it.
#[derive(Clone, Copy)]
struct SystemWindow {
    id: WindowId,
    program: ProgramId,
    min: DesktopPos,
    max: DesktopPos,
    kind: WindowKind,
}

impl SystemWindow {
    fn contains(&self, pos: DesktopPos) -> bool {
        (self.min.x..self.max.x).contains(&pos.x) && (self.min.y..self.max.y).contains(&pos.y)
    }
}

/// What each system does in its own way.
trait System {
    fn kind(&self) -> SystemKind;

    /// Captures `region`; or, with none, lists the monitors anew into `layout` and captures them all.
    fn capture(&mut self, layout: &mut Layout, region: Option<PixelRect>) -> Result<Frame, DeviceError>;

    /// Starts or ends watching for Esc, and keeping it from other windows.
    fn take_escape(&mut self, take: bool) -> Result<(), DeviceError>;

    /// What has been pressed since the last call, while Esc is taken.
    fn keys_pressed(&mut self) -> Keys;

    /// Whether a modifier key is down; or the primary button, where that can hold up later input.
    fn is_busy(&mut self) -> bool {
        false
    }

    fn input(&mut self) -> Result<Input, DeviceError>;

    /// The windows on the screen, from the front to the back.
    fn windows(&mut self) -> Result<Vec<SystemWindow>, DeviceError>;

    /// The window that a click at `pos` would reach.
    fn window_at(&mut self, pos: DesktopPos) -> Result<Option<WindowId>, DeviceError> {
        Ok(self.windows()?.iter().find(|window| window.contains(pos)).map(|window| window.id))
    }

    /// Asks for `window` to get the focus, and returns whether this system can.
    fn give_focus(&mut self, _window: WindowId) -> Result<bool, DeviceError> {
        Ok(false)
    }

    fn input_settings(&self) -> enigo::Settings {
        enigo::Settings::default()
    }

    /// The button to press for an ordinary click.
    fn primary_button(&self) -> Button {
        Button::Left
    }

    fn move_pointer(&mut self, input: &mut Enigo, pos: DesktopPos) -> InputResult<()> {
        input.move_mouse(pos.x, pos.y, Coordinate::Abs)
    }

    fn type_digit(&mut self, input: &mut Enigo, digit: u8) -> InputResult<()> {
        input.key(enigo::Key::Unicode(char::from(b'0' + digit)), Direction::Click)
    }

    fn press_key(&mut self, input: &mut Enigo, key: Key) -> InputResult<()> {
        input.key(named_key(key), Direction::Click)
    }
}

const fn named_key(key: Key) -> enigo::Key {
    match key {
        Key::Up => enigo::Key::UpArrow,
        Key::Left => enigo::Key::LeftArrow,
        Key::Down => enigo::Key::DownArrow,
        Key::Right => enigo::Key::RightArrow,
        Key::W => enigo::Key::Unicode('w'),
        Key::A => enigo::Key::Unicode('a'),
        Key::S => enigo::Key::Unicode('s'),
        Key::D => enigo::Key::Unicode('d'),
    }
}

/// Whether this desktop lets a program have a key from any window. Wayland does not.
pub fn has_global_keys() -> bool {
    #[cfg(target_os = "linux")]
    return !wayland::is_running();
    #[cfg(not(target_os = "linux"))]
    true
}

/// Checks that the screen can be captured again and again, unnoticed and through no file.
///
/// # Errors
/// On a Wayland desktop other than Sway, where each capture is a screenshot by the desktop's own tool.
pub fn check_watchable() -> Result<(), DeviceError> {
    #[cfg(target_os = "linux")]
    if wayland::is_running() && !wayland::is_sway() {
        return Err(DeviceError::WaylandScreenshots);
    }
    Ok(())
}

/// The desktop that this program runs on.
pub struct Desktop {
    system: Box<dyn System>,
    layout: Layout,
    /// Made when control is first taken, because that may ask for a permission.
    input: Option<Enigo>,
    in_control: bool,
    /// Where the pointer was last put or seen.
    pointer: Option<DesktopPos>,
    /// When a key of ours was sent, until any sign of it has been passed over.
    typed_at: Option<Instant>,
    /// What the person did during a drag.
    unreported: Person,
    stop: Arc<AtomicBool>,
    #[cfg(unix)]
    signals: Option<signals::HeldSignals>,
}

impl Desktop {
    /// Connects to the desktop. Setting `stop` ends a drag.
    ///
    /// # Errors
    /// If there is none, or it may not be captured.
    pub fn open(stop: Arc<AtomicBool>) -> Result<Self, DeviceError> {
        #[cfg(windows)]
        let system = Box::new(windows::Windows::open());
        #[cfg(target_os = "macos")]
        let system = Box::new(macos::Mac::open()?);
        #[cfg(target_os = "linux")]
        let system: Box<dyn System> =
            if wayland::is_running() { Box::new(wayland::Wayland::default()) } else { Box::new(x11::X11::open()?) };
        Ok(Self {
            system,
            layout: Layout::default(),
            input: None,
            in_control: false,
            pointer: None,
            typed_at: None,
            unreported: Person::Idle,
            stop,
            #[cfg(unix)]
            signals: None,
        })
    }

    fn act(&mut self, action: impl FnOnce(&mut dyn System, &mut Enigo) -> InputResult<()>) -> Result<(), DeviceError> {
        let kind = self.system.kind();
        let input = self.input.as_mut().ok_or_else(|| DeviceError::Input("control was not taken".into(), kind))?;
        let Err(error) = action(self.system.as_mut(), input) else { return Ok(()) };
        // If the desktop has gone, report that instead.
        self.system.input()?;
        Err(DeviceError::Input(error.to_string(), kind))
    }

    fn type_with(
        &mut self,
        keys: impl FnOnce(&mut dyn System, &mut Enigo) -> InputResult<()>,
    ) -> Result<(), DeviceError> {
        let typed = self.act(keys);
        self.typed_at = Some(Instant::now());
        typed
    }

    /// Whether the window at `index` of `windows` is one of the overlays that span the screen and let clicks through.
    fn is_overlay(&mut self, windows: &[Window], index: usize) -> Result<bool, DeviceError> {
        let bounds = windows[index].bounds;
        if !self.layout.screens().any(|screen| bounds.intersection(screen) == Some(screen)) {
            return Ok(false);
        }
        let reached = self.window_at(bounds.centre())?;
        Ok(windows[index + 1..].iter().any(|behind| Some(behind.id) == reached))
    }
}

impl Device for Desktop {
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        let region = region.map(|region| region.intersection(self.layout.canvas()).ok_or(DeviceError::OffScreen));
        self.system.capture(&mut self.layout, region.transpose()?)
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        let primary = self.system.primary_button();
        let secondary = if primary == Button::Left { Button::Right } else { Button::Left };
        match gesture {
            Gesture::Click(pos) => self.click(primary, pos, press),
            Gesture::RightClick(pos) => self.click(secondary, pos, press),
            Gesture::Drag { from, to } => self.drag(from, to),
            Gesture::Hover(pos) => self.hover(pos),
            Gesture::Digit(digit) => self.type_with(|system, input| system.type_digit(input, digit)),
            Gesture::Key(key) => self.type_with(|system, input| system.press_key(input, key)),
        }
    }

    fn windows(&mut self) -> Result<Option<WindowStack>, DeviceError> {
        let Input { focus, keyboard_grabbed, pointer_grabbed } = self.system.input()?;
        let on_canvas = |SystemWindow { id, program, min, max, kind }| {
            Some(Window { id, program, kind, bounds: self.layout.to_canvas(min, max).reduce(PixelRect::union)? })
        };
        let mut windows: Vec<_> = self.system.windows()?.into_iter().filter_map(on_canvas).collect();
        for index in (0..windows.len()).rev() {
            if self.is_overlay(&windows, index)? {
                windows.remove(index);
            }
        }
        Ok(Some(WindowStack { windows, focus, keyboard_grabbed, pointer_grabbed }))
    }

    fn window_at(&mut self, pos: PixelPos) -> Result<Option<WindowId>, DeviceError> {
        self.layout.to_desktop(pos).map_or(Ok(None), |pos| self.system.window_at(pos))
    }

    fn give_focus(&mut self, window: WindowId) -> Result<bool, DeviceError> {
        self.system.give_focus(window)
    }

    fn traits(&self) -> Traits {
        Traits { system: self.system.kind(), moves_per_look: NonZeroUsize::MIN }
    }

    fn layout(&self) -> Layout {
        self.layout.clone()
    }

    fn control(&mut self, take: bool) -> Result<(), DeviceError> {
        if take == self.in_control {
            return Ok(());
        }
        self.system.take_escape(take)?;
        if take && self.input.is_none() {
            let failed = |error: enigo::NewConError| DeviceError::Input(error.to_string(), self.system.kind());
            self.input = Some(Enigo::new(&self.system.input_settings()).map_err(failed)?);
        }
        (self.pointer, self.in_control) = (self.locate_pointer(), take);
        #[cfg(unix)]
        {
            self.signals = take.then(signals::HeldSignals::new);
        }
        Ok(())
    }

    fn is_busy(&mut self) -> bool {
        self.system.is_busy()
    }

    fn person(&mut self) -> Person {
        if !matches!(self.unreported, Person::Idle | Person::Typed) {
            return std::mem::replace(&mut self.unreported, Person::Idle);
        }
        let has_typed = std::mem::replace(&mut self.unreported, Person::Idle) == Person::Typed;
        #[cfg(unix)]
        if self.signals.as_ref().is_some_and(signals::HeldSignals::is_waiting) {
            return Person::SentSignal;
        }
        let is_own_key = self.typed_at.is_some();
        self.typed_at.take_if(|at| at.elapsed() >= OWN_KEY_TIME);
        let keys = self.system.keys_pressed();
        if keys.escape {
            Person::PressedEscape
        } else if self.pointer.is_some_and(|pos| self.is_away_from(pos, POINTER_SLACK)) {
            self.pointer = self.locate_pointer();
            Person::MovedMouse
        } else if has_typed || (keys.other && !is_own_key) {
            Person::Typed
        } else {
            Person::Idle
        }
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // With the connection gone there is nothing left to give back.
        let _ = self.system.take_escape(false);
    }
}
