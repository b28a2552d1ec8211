//! Shows a recorded run again, and checks that the same gestures are made.

use std::time::Duration;

use image::RgbaImage;

use super::{Event, Recording};
use crate::device::{Cue, Device, DeviceError, Traits};
use crate::geometry::{Cell, Frame, Gesture, PixelRect};

/// How long the last picture stays after the recording's end, for the player to make up its mind.
const AFTERMATH: Duration = Duration::from_secs(30);

/// A device that plays a [`Recording`] back, without taking any real time.
///
/// Pictures come in their order up to the next recorded click or key, and the last of them stays
/// until that is made. Its [`Cue`]s tell the player when that is due, and where. So a player still fits
/// that looks, waits, hovers, thinks or orders its moves otherwise than the recorded one: what is
/// checked is that it finds each recorded click right on the recorded pictures, and ends the same.
pub struct Replay {
    recording: Recording,
    /// The next event.
    at: usize,
    gestures: usize,
    clock: Duration,
    last_event: Duration,
    /// How much longer than the recorded player this one has waited.
    delay: Duration,
    /// A decision that went by before the player had made its own.
    decision: Option<Vec<Cell>>,
    /// The last picture of the region, and of the whole canvas.
    shown: [Option<Frame>; 2],
    /// How many pictures have been decoded, and the last of them.
    developed: (usize, RgbaImage),
}

impl Replay {
    /// Starts at the beginning of `recording`.
    pub fn new(recording: Recording) -> Self {
        Self {
            recording,
            at: 0,
            gestures: 0,
            clock: Duration::ZERO,
            last_event: Duration::ZERO,
            delay: Duration::ZERO,
            decision: None,
            shown: [None, None],
            developed: Default::default(),
        }
    }

    /// Whether every recorded click and key has been made.
    pub fn is_complete(&self) -> bool {
        self.next_input().is_none()
    }

    /// The events before the next click or key, with their places.
    fn ahead(&self) -> impl Iterator<Item = (usize, &Event)> {
        let is_input =
            |event: &Event| matches!(event, Event::Gesture { gesture: Gesture::Click(_) | Gesture::Digit(_), .. });
        self.recording.events.iter().enumerate().skip(self.at).take_while(move |(_, event)| !is_input(event))
    }

    fn next_input(&self) -> Option<(usize, u64, Gesture)> {
        let at = self.at + self.ahead().count();
        match *self.recording.events.get(at)? {
            Event::Gesture { time, gesture } => Some((at, time, gesture)),
            _ => None,
        }
    }

    /// Picture `number`, laid over those before it.
    fn develop(&mut self, number: usize) -> Result<RgbaImage, DeviceError> {
        for png in self.recording.pictures.iter().take(number + 1).skip(self.developed.0) {
            let mut image = image::load_from_memory(png).map_err(DeviceError::capture)?.into_rgba8();
            let clear = image.pixels_mut().zip(self.developed.1.pixels()).filter(|(pixel, _)| pixel[3] == 0);
            clear.for_each(|(pixel, before)| *pixel = *before);
            self.developed = (self.developed.0 + 1, image);
        }
        Ok(self.developed.1.clone())
    }

    /// Goes on to after `event`, which happened at `time`.
    fn pass(&mut self, event: usize, time: u64) {
        for passed in &self.recording.events[self.at..event] {
            if let Event::Decision(cells) = passed {
                self.decision = Some(cells.clone());
            }
        }
        let time = Duration::from_micros(time);
        self.clock = self.clock.max(time + self.delay);
        (self.at, self.last_event, self.delay) = (event + 1, self.clock, self.clock - time);
    }
}

impl Device for Replay {
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        let whole = region.is_none();
        let look = self.ahead().find_map(|(at, event)| match *event {
            Event::Look { time, whole_canvas, picture, x, y } if whole_canvas == whole => {
                Some((at, time, picture, x, y))
            }
            _ => None,
        });
        if let Some((at, time, picture, x, y)) = look {
            self.shown[usize::from(whole)] = Some(Frame::at(x, y, self.develop(picture)?));
            self.pass(at, time);
        }
        let shown = self.shown[usize::from(whole)].clone().filter(|_| self.clock < self.last_event + AFTERMATH);
        shown.ok_or(DeviceError::RecordingEnded)
    }

    fn perform(&mut self, made: Gesture, _: Duration) -> Result<(), DeviceError> {
        if let Gesture::Hover(_) = made {
            if let Some(&Event::Gesture { time, gesture: Gesture::Hover(_) }) = self.recording.events.get(self.at) {
                self.pass(self.at, time);
            }
            return Ok(());
        }
        let (at, time, recorded) = self.next_input().ok_or(DeviceError::RecordingEnded)?;
        self.gestures += 1;
        if !made.is_like(recorded) {
            return Err(DeviceError::Diverged {
                number: self.gestures,
                made: format!("{made:?}"),
                recorded: format!("{recorded:?}"),
            });
        }
        self.pass(at, time);
        Ok(())
    }

    fn traits(&self) -> Traits {
        self.recording.traits
    }

    fn cue(&mut self) -> Cue {
        let looks_first = self.ahead().any(|(_, event)| matches!(event, Event::Look { whole_canvas: false, .. }));
        match (self.recording.events.get(self.at), self.next_input()) {
            (Some(Event::Look { .. }), _) if looks_first => Cue::Look,
            (_, next) => Cue::Act(next.map(|(.., gesture)| gesture)),
        }
    }

    fn now(&self) -> Duration {
        self.clock
    }

    fn sleep(&mut self, time: Duration) {
        self.clock += time;
    }

    fn decided(&mut self, cells: Vec<Cell>) -> Vec<Cell> {
        let ahead = self.ahead().find_map(|(at, event)| match event {
            Event::Decision(kept) => Some((at, kept.clone())),
            _ => None,
        });
        match (self.decision.take(), ahead) {
            (_, Some((at, kept))) if at == self.at => {
                self.at += 1;
                kept
            }
            (passed, ahead) => passed.or(ahead.map(|(_, kept)| kept)).unwrap_or(cells),
        }
    }
}
