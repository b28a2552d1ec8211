//! Acts and waits on a device, always ready to stop.

use std::time::Duration;

use super::pace::Touch;
use crate::device::{Device, DeviceError, Person};
use crate::geometry::Gesture;
use crate::player::{Controls, Halt};

/// How often a wait checks for a stop.
pub const TICK: Duration = Duration::from_millis(4);
/// The same while the mouse is the person's, when no click is near.
const IDLE_TICK: Duration = Duration::from_millis(25);
/// How long the person's pointer has to rest before it is taken.
const REST: Duration = Duration::from_millis(350);
/// How often it is asked whether a click has been handed on, which seldom takes longer.
const HANDOVER_TICK: Duration = Duration::from_micros(300);
/// A click that has been held up for longer rests on too old a picture.
const MAX_CLICK_DELAY: Duration = Duration::from_millis(40);
/// How long a key or a button may stay down before the run gives up.
const MAX_BUSY: Duration = Duration::from_secs(15);
/// How long a clicked window may take to get the focus.
const FOCUS_TIME: Duration = Duration::from_millis(600);

pub struct Hands<'a> {
    pub device: &'a mut dyn Device,
    pub controls: &'a Controls,
    /// Whether the pointer is ours, so that any other move of it is a stop.
    holding: bool,
    /// When the person last moved it, while it was theirs.
    moved: Option<Duration>,
    /// Since when a key or a button has been down.
    busy_since: Option<Duration>,
    last_pointing: Duration,
    pub clicks: usize,
}

impl<'a> Hands<'a> {
    pub fn new(device: &'a mut dyn Device, controls: &'a Controls) -> Self {
        Self {
            device,
            controls,
            holding: false,
            moved: None,
            busy_since: None,
            last_pointing: Duration::ZERO,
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

    pub const fn is_holding(&self) -> bool {
        self.holding
    }

    /// Whether the pointer may be taken at `now`.
    pub fn is_free(&mut self, now: Duration) -> Result<bool, Halt> {
        Ok(self.moved.is_none_or(|moved| now >= moved + REST) && !self.is_busy()?)
    }

    fn is_busy(&mut self) -> Result<bool, Halt> {
        let now = self.device.now();
        self.busy_since = self.busy_since.or(Some(now)).filter(|_| self.device.is_busy());
        match self.busy_since {
            Some(since) if now >= since + MAX_BUSY => Err(Halt::KeyHeld),
            since => Ok(since.is_some()),
        }
    }

    /// Makes `gesture`, unless a key or a button stays down for too long. Returns whether it did.
    pub fn perform(&mut self, gesture: Gesture, Touch { press, key_delay }: Touch) -> Result<bool, Halt> {
        let latest =
            self.device.now() + if matches!(gesture, Gesture::Click(_)) { MAX_CLICK_DELAY } else { FOCUS_TIME };
        while self.is_busy()? {
            if self.device.now() >= latest {
                return Ok(false);
            }
            self.wait(HANDOVER_TICK)?;
            self.last_pointing = self.device.now();
        }
        if let Gesture::Digit(_) = gesture {
            self.wait((self.last_pointing + key_delay).saturating_sub(self.device.now()))?;
        }
        let began = self.device.now();
        loop {
            self.check()?;
            match self.device.perform(gesture, press) {
                Err(DeviceError::FocusLost) if self.device.now() < began + FOCUS_TIME => self.device.sleep(TICK),
                result => break result?,
            }
        }
        self.holding = true;
        self.clicks += usize::from(matches!(gesture, Gesture::Click(_)));
        if !matches!(gesture, Gesture::Digit(_)) {
            self.last_pointing = self.device.now();
        }
        Ok(true)
    }
}
