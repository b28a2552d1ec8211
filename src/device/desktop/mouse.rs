//! Moves the pointer, clicks and drags. No button is ever left down.

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use enigo::{Button, Direction, Mouse};

use super::Desktop;
use crate::device::{Device, DeviceError, Person};
use crate::geometry::{DesktopPos, PixelPos};

/// How long the pointer may take to arrive. macOS clicks where it last was.
const ARRIVAL_TIME: Duration = Duration::from_millis(25);
/// The longest that the pointer rests before a press. The picture that the click rests on grows old meanwhile.
const MAX_AIM_TIME: Duration = Duration::from_millis(3);
/// A drag goes in so many steps, each a frame long, because many games follow only what they see move.
const DRAG_STEPS: u8 = 6;
const DRAG_STEP_TIME: Duration = Duration::from_millis(17);

/// Releases a button when it goes out of scope, on an error or a panic too.
struct HeldButton<'a> {
    desktop: &'a mut Desktop,
    button: Button,
}

impl Drop for HeldButton<'_> {
    fn drop(&mut self) {
        let button = self.button;
        // If this fails the connection is gone, and the system lets go of the button itself.
        let _ = self.desktop.act(|_, input| input.button(button, Direction::Release));
    }
}

impl Desktop {
    pub(super) fn locate_pointer(&self) -> Option<DesktopPos> {
        self.input.as_ref()?.location().ok().map(|(x, y)| DesktopPos { x, y })
    }

    /// Whether the pointer is known to be away from `pos`. Wayland never tells.
    pub(super) fn is_away_from(&self, pos: DesktopPos, slack: u32) -> bool {
        self.locate_pointer().is_some_and(|at| at.x.abs_diff(pos.x).max(at.y.abs_diff(pos.y)) > slack)
    }

    /// Returns whether the pointer has arrived.
    fn go_to(&mut self, pos: DesktopPos) -> Result<bool, DeviceError> {
        self.act(|system, input| system.move_pointer(input, pos))?;
        self.pointer = Some(pos);
        let sent = Instant::now();
        while self.is_away_from(pos, 1) {
            if sent.elapsed() >= ARRIVAL_TIME {
                return Ok(false);
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(true)
    }

    pub(super) fn hover(&mut self, pos: PixelPos) -> Result<(), DeviceError> {
        // Between monitors of different sizes the system holds the pointer back, and that is no hand on the mouse.
        if self.layout.to_desktop(pos).map(|pos| self.go_to(pos)).transpose()? == Some(false) {
            self.pointer = self.locate_pointer().or(self.pointer);
        }
        Ok(())
    }

    fn on_desktop(&self, pos: PixelPos) -> Result<DesktopPos, DeviceError> {
        self.layout.to_desktop(pos).ok_or(DeviceError::OffScreen)
    }

    /// Presses `button` at `pos`, for a gesture that holds it for `time`.
    fn press(&mut self, button: Button, pos: DesktopPos, time: Duration) -> Result<HeldButton<'_>, DeviceError> {
        self.go_to(pos)?;
        // Some games take the place of a click from the last move that they have handled.
        std::thread::sleep((time / 4).min(MAX_AIM_TIME));
        if self.is_away_from(pos, 1) {
            return Err(DeviceError::PointerAstray(self.system.kind()));
        }
        let held = HeldButton { desktop: self, button };
        held.desktop.act(|_, input| input.button(button, Direction::Press))?;
        Ok(held)
    }

    pub(super) fn click(&mut self, button: Button, pos: PixelPos, time: Duration) -> Result<(), DeviceError> {
        let _held = self.press(button, self.on_desktop(pos)?, time)?;
        std::thread::sleep(time);
        Ok(())
    }

    /// A drag that is stopped goes back to its start, because half of one could be another move.
    pub(super) fn drag(&mut self, from: PixelPos, to: PixelPos) -> Result<(), DeviceError> {
        let along = |step: u8| {
            let share = f32::from(step) / f32::from(DRAG_STEPS);
            self.on_desktop(PixelPos::new(from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)))
        };
        let path = (0..=DRAG_STEPS).map(along).collect::<Result<Vec<_>, _>>()?;
        let held = self.press(self.system.primary_button(), path[0], DRAG_STEP_TIME)?;
        for &pos in &path {
            held.desktop.go_to(pos)?;
            std::thread::sleep(DRAG_STEP_TIME);
            if held.desktop.is_interrupted() {
                held.desktop.go_to(path[0])?;
                std::thread::sleep(DRAG_STEP_TIME);
                return Err(DeviceError::Interrupted);
            }
        }
        Ok(())
    }

    /// Whether a stop has come. What the person did is kept for the player to ask about.
    fn is_interrupted(&mut self) -> bool {
        self.unreported = self.person();
        self.stop.load(Relaxed) || !matches!(self.unreported, Person::Idle | Person::Typed)
    }
}
