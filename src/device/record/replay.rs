//! Shows a recorded run again, and checks that the same gestures are made.

use std::time::Duration;

use image::RgbaImage;

use super::{RecordedEvent, Recording};
use crate::device::{Cue, Device, DeviceError, Traits};
use crate::geometry::{Frame, Gesture, PixelRect};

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
    /// The last picture of the region, and of the whole canvas.
    region: Option<Frame>,
    canvas: Option<Frame>,
    /// How many pictures have been decoded, and the last of them.
    decoded: usize,
    last_decoded: RgbaImage,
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
            region: None,
            canvas: None,
            decoded: 0,
            last_decoded: RgbaImage::default(),
        }
    }

    /// The next recorded click or key, as the one that the player would not make, if any is left.
    pub fn declined(&self) -> Option<DeviceError> {
        let (.., recorded) = self.next_input()?;
        Some(DeviceError::Declined { number: self.gestures + 1, recorded: format!("{recorded:?}") })
    }

    /// The events before the next click or key, with their places.
    fn ahead(&self) -> impl Iterator<Item = (usize, &RecordedEvent)> {
        let is_input =
            |event: &RecordedEvent| matches!(event, RecordedEvent::Gesture { gesture, .. } if gesture.is_input());
        self.recording.events.iter().enumerate().skip(self.at).take_while(move |(_, event)| !is_input(event))
    }

    fn next_input(&self) -> Option<(usize, u64, Gesture)> {
        let at = self.at + self.ahead().count();
        match *self.recording.events.get(at)? {
            RecordedEvent::Gesture { time, gesture } => Some((at, time, gesture)),
            _ => None,
        }
    }

    /// Picture `number`, laid over those before it.
    fn decode(&mut self, number: usize) -> Result<RgbaImage, DeviceError> {
        for png in self.recording.pictures.iter().take(number + 1).skip(self.decoded) {
            let mut image = image::load_from_memory(png).map_err(DeviceError::capture)?.into_rgba8();
            let clear = image.pixels_mut().zip(self.last_decoded.pixels()).filter(|(pixel, _)| pixel[3] == 0);
            clear.for_each(|(pixel, before)| *pixel = *before);
            (self.decoded, self.last_decoded) = (self.decoded + 1, image);
        }
        Ok(self.last_decoded.clone())
    }

    const fn shown(&mut self, whole_canvas: bool) -> &mut Option<Frame> {
        if whole_canvas { &mut self.canvas } else { &mut self.region }
    }

    /// Goes on to after `event`, which happened at `time`. A picture on the way stays to be asked for later.
    fn pass(&mut self, event: usize, time: u64) -> Result<(), DeviceError> {
        for passed in self.at..=event {
            if let RecordedEvent::Capture { whole_canvas, picture, x, y, .. } = self.recording.events[passed] {
                *self.shown(whole_canvas) = Some(Frame::at(x, y, self.decode(picture)?));
            }
        }
        let time = Duration::from_micros(time);
        self.clock = self.clock.max(time + self.delay);
        (self.at, self.last_event, self.delay) = (event + 1, self.clock, self.clock - time);
        Ok(())
    }
}

impl Device for Replay {
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        let whole = region.is_none();
        let next = self.ahead().find_map(|(at, event)| match *event {
            RecordedEvent::Capture { time, whole_canvas, .. } if whole_canvas == whole => Some((at, time)),
            _ => None,
        });
        if let Some((at, time)) = next {
            self.pass(at, time)?;
        }
        let shown = self.shown(whole).clone().filter(|_| self.clock < self.last_event + AFTERMATH);
        shown.ok_or(DeviceError::RecordingEnded)
    }

    fn perform(&mut self, made: Gesture, _: Duration) -> Result<(), DeviceError> {
        if !made.is_input() {
            if let Some((_, &RecordedEvent::Gesture { time, .. })) = { self.ahead().next() } {
                self.pass(self.at, time)?;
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
        self.pass(at, time)
    }

    fn traits(&self) -> Traits {
        self.recording.traits
    }

    fn cue(&mut self) -> Cue {
        let looks_first =
            self.ahead().any(|(_, event)| matches!(event, RecordedEvent::Capture { whole_canvas: false, .. }));
        match (self.recording.events.get(self.at), self.next_input()) {
            (Some(RecordedEvent::Capture { .. }), _) if looks_first => Cue::Look,
            (_, next) => Cue::Act(next.map(|(.., gesture)| gesture)),
        }
    }

    fn now(&self) -> Duration {
        self.clock
    }

    fn sleep(&mut self, time: Duration) {
        self.clock += time;
    }

    /// The next input comes from the last moves that were chosen before it.
    fn recorded_moves(&mut self) -> Option<String> {
        let (events, until) = (&self.recording.events, self.at + self.ahead().count());
        self.at += usize::from(matches!(events.get(self.at), Some(RecordedEvent::Moves(_))));
        events[..until]
            .iter()
            .rev()
            .find_map(|event| if let RecordedEvent::Moves(moves) = event { Some(moves.clone()) } else { None })
    }
}
