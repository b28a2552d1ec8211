//! Shows a recorded run again, and checks that the same gestures are made.

use std::time::Duration;

use super::{Event, Recording};
use crate::device::{Device, DeviceError, Traits};
use crate::geometry::{Cell, Frame, Gesture, PixelRect};

/// How far a gesture may be from the recorded one, in pixels, so that reading may improve.
const PLACE_SLACK: f32 = 3.0;
/// How long the last picture stays after the recording's end, for the player to make up its mind.
const AFTERMATH: Duration = Duration::from_secs(30);

/// A device that plays a [`Recording`] back, without taking any real time.
///
/// Pictures come in their order up to the next recorded gesture, and the last of them stays until
/// that gesture is made. So a player that looks more or less often than the recorded one still fits.
pub struct Replay {
    recording: Recording,
    /// The next event.
    at: usize,
    gestures: usize,
    clock: Duration,
    last_event: Duration,
    /// The last picture of the region, and of the whole canvas.
    shown: [Option<Frame>; 2],
}

impl Replay {
    /// Starts at the beginning of `recording`.
    pub fn new(recording: Recording) -> Self {
        Self { recording, at: 0, gestures: 0, clock: Duration::ZERO, last_event: Duration::ZERO, shown: [None, None] }
    }

    /// Whether every recorded gesture has been made.
    pub fn is_complete(&self) -> bool {
        self.next_gesture().is_none()
    }

    fn next_gesture(&self) -> Option<(usize, u64, Gesture)> {
        self.recording.events.iter().enumerate().skip(self.at).find_map(|(at, event)| match *event {
            Event::Gesture { time, gesture } => Some((at, time, gesture)),
            _ => None,
        })
    }

    fn pass(&mut self, event: usize, time: u64) {
        self.at = event + 1;
        self.last_event = Duration::from_micros(time);
        self.clock = self.last_event;
    }
}

impl Device for Replay {
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        let whole = region.is_none();
        let ahead = self.recording.events.iter().enumerate().skip(self.at);
        let look =
            ahead.take_while(|(_, event)| !matches!(event, Event::Gesture { .. })).find_map(
                |(at, event)| match *event {
                    Event::Look { time, whole_canvas, picture, x, y } if whole_canvas == whole => {
                        Some((at, time, picture, x, y))
                    }
                    _ => None,
                },
            );
        if let Some((at, time, picture, x, y)) = look {
            let image = image::load_from_memory(&self.recording.pictures[picture]).map_err(DeviceError::capture)?;
            self.shown[usize::from(whole)] = Some(Frame::at(x, y, image.into_rgba8()));
            self.pass(at, time);
        }
        let shown = self.shown[usize::from(whole)].clone().filter(|_| self.clock < self.last_event + AFTERMATH);
        shown.ok_or(DeviceError::RecordingEnded)
    }

    fn perform(&mut self, made: Gesture, _: Duration) -> Result<(), DeviceError> {
        let (at, time, recorded) = self.next_gesture().ok_or(DeviceError::RecordingEnded)?;
        self.gestures += 1;
        let same = match (made, recorded) {
            (Gesture::Click(a), Gesture::Click(b)) | (Gesture::Hover(a), Gesture::Hover(b)) => {
                a.distance(b) <= PLACE_SLACK
            }
            _ => made == recorded,
        };
        if !same {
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

    fn now(&self) -> Duration {
        self.clock
    }

    fn sleep(&mut self, time: Duration) {
        self.clock += time;
    }

    fn decided(&mut self, cells: Vec<Cell>) -> Vec<Cell> {
        let Some(Event::Decision(kept)) = self.recording.events.get(self.at) else { return cells };
        self.at += 1;
        kept.clone()
    }
}
