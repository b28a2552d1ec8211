//! Lets a gesture through only if it reaches the game's window, and takes the focus from nobody who wants it.

use std::time::Duration;

use crate::device::{Device, DeviceError, ProgramId, Window, WindowId, WindowKind, WindowStack};
use crate::geometry::{Frame, Gesture, PixelPos, PixelRect};
use crate::player::Obstacle;

/// Many games grab the pointer themselves from a press until they have handled its release.
const OWN_GRAB_TIME: Duration = Duration::from_millis(100);
/// The pointer rests this many pixels inside the window at least, clear of the edge that resizes it.
const EDGE: f32 = 3.0;

/// It guards nothing on a device with no windows.
#[derive(Default)]
pub struct Guard {
    game: Option<Window>,
    /// The window that the person started play from, until the game has had the focus.
    started_from: Option<WindowId>,
    /// The window that our pointer was last put on. Where the focus follows the pointer, it goes there too.
    hovered: Option<WindowId>,
    has_asked_for_focus: bool,
    /// Whether the game had the focus and the keyboard was grabbed at the start, as by the viewer of a virtual machine.
    game_grabs_keyboard: bool,
    has_focus: bool,
    clicked_at: Option<Duration>,
}

impl Guard {
    /// Guards the window that holds `board`.
    pub fn new(device: &mut dyn Device, board: PixelRect) -> Result<Self, DeviceError> {
        let game = device.windows()?.and_then(|stack| stack.holder_of(board));
        game.inspect(|game| device.found_board_in(game.id));
        let mut guard = Self { game, ..Self::default() };
        guard.start(device)?;
        Ok(guard)
    }

    /// The person has asked for play, so the focus may be taken from wherever it is now.
    pub fn start(&mut self, device: &mut dyn Device) -> Result<(), DeviceError> {
        if let Some((game, stack)) = self.stack(device)? {
            (self.started_from, self.has_asked_for_focus) = (stack.focus, false);
            self.game_grabs_keyboard = stack.keyboard_grabbed && stack.focus == Some(game.id);
        }
        Ok(())
    }

    fn stack(&self, device: &mut dyn Device) -> Result<Option<(Window, WindowStack)>, DeviceError> {
        self.game.map_or(Ok(None), |game| Ok(Some(game).zip(device.windows()?)))
    }

    /// What would keep `gesture` from the game; or, with none, any click.
    pub fn obstacle(
        &mut self,
        device: &mut dyn Device,
        gesture: Option<Gesture>,
    ) -> Result<Option<Obstacle>, DeviceError> {
        let Some((game, stack)) = self.stack(device)? else { return Ok(None) };
        self.has_focus = stack.focus == Some(game.id);
        self.started_from.take_if(|_| self.has_focus);
        self.game_grabs_keyboard &= stack.keyboard_grabbed;
        let is_key = gesture.is_some_and(Gesture::is_key);
        let is_picker = |window: Window| (window.kind, window.program) == (WindowKind::Popup, game.program);
        let has_just_clicked = self.clicked_at.is_some_and(|at| device.now() < at + OWN_GRAB_TIME);
        let is_grabbed = (stack.keyboard_grabbed && (is_key || !self.game_grabs_keyboard))
            || (stack.pointer_grabbed && !has_just_clicked);
        let is_wanted_elsewhere = |focus: Window| {
            focus.id != game.id
                && ![self.started_from, self.hovered].contains(&Some(focus.id))
                && focus.program != ProgramId::own()
        };
        Ok(match gesture {
            _ if is_grabbed && !stack.in_front_of(game.id).any(is_picker) => Some(Obstacle::Grab),
            _ if stack.focus.and_then(|id| stack.get(id)).is_some_and(is_wanted_elsewhere) => Some(Obstacle::Elsewhere),
            _ if stack.get(game.id).is_none() => Some(Obstacle::OtherWindow),
            Some(press) if press.is_press() && !stays_in(game.id, press, device)? => Some(Obstacle::OtherWindow),
            _ => (is_key && !self.has_focus).then_some(Obstacle::NoFocus),
        })
    }

    /// Notes that `gesture` was made.
    pub fn made(&mut self, device: &mut dyn Device, gesture: Gesture) -> Result<(), DeviceError> {
        if gesture.is_press() {
            (self.clicked_at, self.hovered) = (Some(device.now()), None);
        } else if let Some(pos) = gesture.ends_at() {
            self.hovered = device.window_at(pos)?;
        }
        Ok(())
    }

    /// Whether a click would have to give the game the focus, as of the last check. Some games take no other notice of it.
    pub fn lacks_focus(&self) -> bool {
        self.game.is_some() && !self.has_focus
    }

    /// Gives the game the focus if it lacks it, once for each start. Returns whether it did.
    pub fn ask_for_focus(&mut self, device: &mut dyn Device) -> Result<bool, DeviceError> {
        let game = self.game.filter(|_| !self.has_focus && !std::mem::replace(&mut self.has_asked_for_focus, true));
        game.map_or(Ok(false), |game| device.give_focus(game.id))
    }

    /// The place in the game's window that is nearest to `pos`, unless that brings it onto `board`.
    pub fn within_window(
        &self,
        device: &mut dyn Device,
        pos: PixelPos,
        board: PixelRect,
    ) -> Result<PixelPos, DeviceError> {
        let window = self.stack(device)?.and_then(|(game, stack)| stack.get(game.id));
        let inside = window.map(|window| window.bounds.grown(-EDGE).nearest_to(pos));
        Ok(inside.filter(|&inside| !board.contains(inside)).unwrap_or(pos))
    }

    /// Whether another program's window lies on `board`.
    pub fn is_behind_another_program(&self, device: &mut dyn Device, board: PixelRect) -> Result<bool, DeviceError> {
        Ok(self.stack(device)?.is_some_and(|(game, stack)| {
            let covers = |other: Window| other.program != game.program && other.bounds.intersection(board).is_some();
            stack.get(game.id).is_some() && stack.in_front_of(game.id).any(covers)
        }))
    }

    /// The part of `frame` that lies in the game's window, if that is on the screen.
    pub fn crop(&self, device: &mut dyn Device, frame: Frame) -> Result<Option<Frame>, DeviceError> {
        let Some((game, stack)) = self.stack(device)? else { return Ok(Some(frame)) };
        Ok(stack.get(game.id).and_then(|window| frame.crop(window.bounds)))
    }

    /// A picture of the game's window and no other, within `region` or else whole. It is not recorded.
    pub fn picture(&self, device: &mut dyn Device, region: Option<PixelRect>) -> Result<Option<Frame>, DeviceError> {
        let Some((game, stack)) = self.stack(device)? else {
            return region.map(|region| device.capture_unrecorded(region)).transpose();
        };
        let Some(region) = region.or(stack.get(game.id).map(|window| window.bounds)) else { return Ok(None) };
        Ok(Some(stack.isolate(&device.capture_unrecorded(region)?, game.id, None)))
    }
}

/// Whether `gesture` begins and ends in `window`.
fn stays_in(window: WindowId, gesture: Gesture, device: &mut dyn Device) -> Result<bool, DeviceError> {
    let mut places: Vec<_> = gesture.pressed_at().into_iter().chain(gesture.ends_at()).collect();
    places.dedup();
    places.into_iter().try_fold(true, |stays, pos| Ok(stays && device.window_at(pos)? == Some(window)))
}
