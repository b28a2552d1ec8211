//! Acts and waits on a device, always ready to stop.

use std::time::Duration;

use super::guard::Guard;
use super::pace::Touch;
use crate::device::{Cue, Device, Person};
use crate::geometry::{Gesture, PixelPos};
use crate::player::{Controls, Halt, Obstacle};

/// How often a wait checks for a stop.
pub const TICK: Duration = Duration::from_millis(4);
/// The same while the mouse is the person's, when no click is near.
const IDLE_TICK: Duration = Duration::from_millis(25);
/// How long the person's pointer has to rest before it is taken.
const REST: Duration = Duration::from_millis(350);
/// How long their keyboard has to: people stop to think in the middle of a sentence.
const TYPING_REST: Duration = Duration::from_secs(3);
/// Two clicks on one place make a double click if they are closer than this. Systems use half a second at first.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(550);
/// How often it is asked whether a click has been handed on, which seldom takes longer.
const HANDOVER_TICK: Duration = Duration::from_micros(300);
/// A click that has been held up for longer rests on too old a picture.
const MAX_CLICK_DELAY: Duration = Duration::from_millis(40);
/// How long a key or a button may stay down before the run gives up.
const MAX_BUSY: Duration = Duration::from_secs(15);
/// How long a window that has been given the focus may take to notice.
const REFOCUS_TIME: Duration = Duration::from_millis(50);
/// How long a clicked window may take to get the focus.
const FOCUS_TIME: Duration = Duration::from_millis(600);

pub struct Hands<'a> {
    pub device: &'a mut dyn Device,
    pub controls: &'a Controls,
    pub guard: Guard,
    /// Whether the pointer is ours, so that any other move of it is a stop.
    holding: bool,
    /// When the person last moved it, while it was theirs.
    moved: Option<Duration>,
    typed: Option<Duration>,
    /// Since when a key or a button has been down.
    busy_since: Option<Duration>,
    last_pointing: Duration,
    /// Where the pointer was last sent.
    pointer: Option<PixelPos>,
    last_click: Option<(Gesture, Duration)>,
    /// Whether the last click was dropped for being late. The next is not, so that a slow machine still gets to play.
    was_late: bool,
    /// When the last gesture began.
    pub performed_at: Duration,
    pub clicks: usize,
}

impl<'a> Hands<'a> {
    pub fn new(device: &'a mut dyn Device, controls: &'a Controls) -> Self {
        Self {
            device,
            controls,
            guard: Guard::default(),
            holding: false,
            typed: None,
            pointer: None,
            last_click: None,
            was_late: false,
            moved: None,
            busy_since: None,
            last_pointing: Duration::ZERO,
            performed_at: Duration::ZERO,
            clicks: 0,
        }
    }

    /// Fails if the person wants the run to end.
    pub fn check(&mut self) -> Result<(), Halt> {
        if self.controls.is_stopped() {
            return Err(Halt::Stopped);
        }
        match self.device.person() {
            Person::PressedEscape => Err(Halt::Escape),
            Person::MovedMouse if self.holding && !self.controls.is_paused() => Err(Halt::MouseMoved),
            Person::MovedMouse => {
                self.moved = Some(self.device.now());
                Ok(())
            }
            Person::Typed => {
                self.typed = Some(self.device.now());
                Ok(())
            }
            Person::SentSignal => Err(Halt::Stopped),
            Person::Idle => Ok(()),
        }
    }

    pub fn wait(&mut self, time: Duration) -> Result<(), Halt> {
        let until = self.device.now() + time;
        loop {
            self.check()?;
            match until.saturating_sub(self.device.now()) {
                Duration::ZERO => return Ok(()),
                left => self.device.sleep(left.min(if self.holding { TICK } else { IDLE_TICK })),
            }
        }
    }

    /// Leaves the pointer to the person until the next gesture.
    pub fn let_go(&mut self) {
        (self.holding, self.busy_since) = (false, None);
    }

    /// Goes on after a pause. The key that ended it is no typing.
    pub fn take_control(&mut self) -> Result<(), Halt> {
        self.device.control(true)?;
        self.typed = None;
        Ok(self.guard.start(self.device)?)
    }

    pub const fn pointer(&self) -> Option<PixelPos> {
        self.pointer
    }

    /// What would keep `gesture` from the game; or, with none, any click.
    pub fn obstacle(&mut self, gesture: Option<Gesture>) -> Result<Option<Obstacle>, Halt> {
        let is_typing = self.typed.is_some_and(|typed| self.device.now() < typed + TYPING_REST);
        Ok(self.guard.obstacle(self.device, gesture)?.or(is_typing.then_some(Obstacle::Typing)))
    }

    pub const fn is_holding(&self) -> bool {
        self.holding
    }

    /// Whether the pointer may be taken at `now`.
    pub fn is_free(&mut self, now: Duration) -> Result<bool, Halt> {
        Ok(self.has_rested(now) && !self.is_busy()?)
    }

    fn has_rested(&self, now: Duration) -> bool {
        self.moved.is_none_or(|moved| now >= moved + REST)
    }

    fn is_busy(&mut self) -> Result<bool, Halt> {
        let now = self.device.now();
        self.busy_since = self.busy_since.or(Some(now)).filter(|_| self.device.is_busy());
        match self.busy_since {
            Some(since) if now >= since + MAX_BUSY => Err(Halt::KeyHeld),
            since => Ok(since.is_some()),
        }
    }

    /// Makes `gesture`, unless it returns what is in the way.
    pub fn perform(&mut self, gesture: Gesture, Touch { press, linger }: Touch) -> Result<Option<Obstacle>, Halt> {
        let earliest = match self.last_click {
            _ if !gesture.is_press() => self.last_pointing + linger,
            Some((last, at)) if last.is_like(gesture) => at + DOUBLE_CLICK_TIME,
            _ => Duration::ZERO,
        };
        if self.device.cue() == Cue::Live {
            self.wait(earliest.saturating_sub(self.device.now()))?;
        }
        let mut latest = self.device.now() + if gesture.is_press() { MAX_CLICK_DELAY } else { FOCUS_TIME };
        loop {
            self.check()?;
            let now = self.device.now();
            let obstacle = if self.is_busy()? { Some(Obstacle::Grab) } else { self.obstacle(Some(gesture))? };
            match obstacle {
                _ if !self.has_rested(now) => return Ok(Some(Obstacle::Elsewhere)),
                // A key needs the focus, and some games take no other notice of the click that gives it.
                None | Some(Obstacle::NoFocus) if gesture.is_input() && self.guard.ask_for_focus(self.device)? => {
                    self.wait(REFOCUS_TIME)?;
                    latest += REFOCUS_TIME;
                }
                None => break,
                // The window manager may still be handing our last click on, and the focus with it.
                Some(Obstacle::Grab | Obstacle::NoFocus) if now < latest => self.wait(HANDOVER_TICK)?,
                Some(_) => return Ok(obstacle),
            }
        }
        self.performed_at = self.device.now();
        // A busy system may take long to say that nothing is in the way, and the board may have moved meanwhile.
        if gesture.is_press() && self.device.cue() == Cue::Live {
            self.was_late = self.performed_at > latest && !self.was_late;
            if self.was_late {
                return Ok(Some(Obstacle::Grab));
            }
        }
        // What the person did says more than that the gesture was cut short.
        self.device.perform(gesture, press).or_else(|error| self.check().and(Err(error.into())))?;
        self.guard.made(self.device, gesture)?;
        self.holding = true;
        if let Some(pos) = gesture.ends_at() {
            (self.pointer, self.last_pointing) = (Some(pos), self.device.now());
        }
        if gesture.is_press() {
            (self.clicks, self.last_click) = (self.clicks + 1, Some((gesture, self.device.now())));
        }
        Ok(None)
    }
}
