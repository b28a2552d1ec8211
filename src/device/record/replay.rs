//! Shows a recorded run again, and checks that the same gestures are made.

use std::time::Duration;

use image::RgbaImage;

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
            shown: [None, None],
            developed: Default::default(),
        }
    }

    /// Whether every recorded click and key has been made.
    pub fn is_complete(&self) -> bool {
        let is_input =
            |event: &Event| matches!(event, Event::Gesture { gesture: Gesture::Click(_) | Gesture::Digit(_), .. });
        !self.recording.events.iter().skip(self.at).any(is_input)
    }

    fn next_gesture(&self) -> Option<(usize, u64, Gesture)> {
        self.recording.events.iter().enumerate().skip(self.at).find_map(|(at, event)| match *event {
            Event::Gesture { time, gesture } => Some((at, time, gesture)),
            _ => None,
        })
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
            self.shown[usize::from(whole)] = Some(Frame::at(x, y, self.develop(picture)?));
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
