//! Records a run as it passes through to another device.

use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use image::ImageResult;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use super::{FORMAT, RecordedEvent, Recording, Setup};
use crate::device::{Cue, Device, DeviceError, Layout, Person, Traits, WindowId, WindowStack};
use crate::geometry::{Frame, Gesture, PixelPos, PixelRect};

/// A recording ends once its pictures take this much. A game of Color Tiles takes a few megabytes.
const MAX_BYTES: usize = 64 << 20;
/// The share of the region's shorter side that is kept around it, for the board's frame.
const MARGIN: f32 = 0.16;
/// Pictures that may wait to be compressed.
const BACKLOG: usize = 8;

enum Note {
    Capture(Capture),
    GameWindow(WindowId),
    Other(RecordedEvent),
}

struct Capture {
    time: u64,
    whole_canvas: bool,
    frame: Frame,
    /// The windows just before the picture and just after it, as one may come or go meanwhile.
    stacks: Vec<WindowStack>,
}

/// A device that keeps what passes through it.
pub struct Recorder<'a> {
    device: &'a mut dyn Device,
    /// Pictures are compressed on another thread, so that a click follows its look at once.
    notes: SyncSender<Note>,
    /// The last look is passed on only after its click, in case that thread is behind.
    unsent: Option<Note>,
    keeper: JoinHandle<(Vec<RecordedEvent>, Vec<Vec<u8>>)>,
}

impl<'a> Recorder<'a> {
    /// Starts recording `device`.
    pub fn new(device: &'a mut dyn Device) -> Self {
        let (notes, received) = mpsc::sync_channel(BACKLOG);
        let keeper = thread::spawn(move || {
            let mut tape = Tape::default();
            received.into_iter().for_each(|note| tape.take(note));
            tape.release();
            (tape.events, tape.pictures)
        });
        Self { device, notes, unsent: None, keeper }
    }

    /// Ends the recording of a run that began with `setup` and ended as the tag `ending` says.
    pub fn finish(mut self, setup: Setup, ending: &str) -> Recording {
        self.flush();
        drop(self.notes);
        let (events, pictures) = self.keeper.join().unwrap_or_default();
        Recording { format: FORMAT, setup, ending: ending.into(), traits: self.device.traits(), events, pictures }
    }

    fn note(&mut self, note: Note) {
        self.flush();
        self.unsent = Some(note);
    }

    fn flush(&mut self) {
        // Play goes on even if the recording thread has died.
        if let Some(note) = self.unsent.take() {
            let _ = self.notes.send(note);
        }
    }

    fn time(&self) -> u64 {
        self.device.now().as_micros() as u64
    }
}

#[derive(Default)]
struct Tape {
    events: Vec<RecordedEvent>,
    pictures: Vec<Vec<u8>>,
    bytes: usize,
    last: Option<Frame>,
    region: Option<PixelRect>,
    window: Option<WindowId>,
    /// A picture of the whole canvas waits here until a later look tells where the board is in it.
    held: Vec<Note>,
}

impl Tape {
    fn take(&mut self, note: Note) {
        if self.bytes > MAX_BYTES {
            return;
        }
        match &note {
            Note::Capture(Capture { whole_canvas: false, frame, .. }) => self.region = Some(frame.rect()),
            Note::GameWindow(window) => return self.window = Some(*window),
            _ => {}
        }
        self.release();
        self.held.push(note);
    }

    fn release(&mut self) {
        let Some(region) = self.region else { return };
        let with_frame = region.grown(MARGIN * region.width.min(region.height) as f32);
        for note in std::mem::take(&mut self.held) {
            match note {
                Note::Capture(Capture { time, whole_canvas, frame, stacks }) => {
                    let Some(mut board) = (if whole_canvas { frame.crop(with_frame) } else { Some(frame) }) else {
                        continue;
                    };
                    if let Some(window) = self.window {
                        board = stacks.iter().fold(board, |board, stack| stack.isolate(&board, window, None));
                    }
                    self.keep(time, whole_canvas, board);
                }
                Note::GameWindow(_) => {}
                Note::Other(event) => self.events.push(event),
            }
        }
    }

    fn keep(&mut self, time: u64, whole_canvas: bool, frame: Frame) {
        let PixelRect { x, y, .. } = frame.rect();
        if self.last.as_ref() != Some(&frame) {
            let Ok(png) = compress(&frame, self.last.as_ref()) else { return };
            self.bytes += png.len();
            self.pictures.push(png);
            self.last = Some(frame);
        }
        self.events.push(RecordedEvent::Capture { time, whole_canvas, picture: self.pictures.len() - 1, x, y });
    }
}

fn compress(frame: &Frame, before: Option<&Frame>) -> ImageResult<Vec<u8>> {
    let mut image = frame.image().clone();
    image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
    if let Some(before) = before.filter(|before| before.rect() == frame.rect()) {
        let same = image.pixels_mut().zip(before.image().pixels()).filter(|(now, was)| now.0[..3] == was.0[..3]);
        same.for_each(|(pixel, _)| pixel.0 = [0; 4]);
    }
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up);
    image.write_with_encoder(encoder)?;
    Ok(png)
}

impl Device for Recorder<'_> {
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        self.flush();
        let before = self.device.windows()?;
        let (frame, time) = (self.device.capture(region)?, self.time());
        let mut stacks: Vec<_> = before.into_iter().chain(self.device.windows()?).collect();
        stacks.dedup();
        self.note(Note::Capture(Capture { time, whole_canvas: region.is_none(), frame: frame.clone(), stacks }));
        Ok(frame)
    }

    fn found_board_in(&mut self, window: WindowId) {
        self.note(Note::GameWindow(window));
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        self.device.perform(gesture, press)?;
        self.note(Note::Other(RecordedEvent::Gesture { time: self.time(), gesture }));
        Ok(())
    }

    fn note_moves(&mut self, moves: &str) {
        self.note(Note::Other(RecordedEvent::Moves(moves.into())));
    }

    delegate::delegate! {
        to self.device {
            fn capture_unrecorded(&mut self, region: PixelRect) -> Result<Frame, DeviceError>;
            fn windows(&mut self) -> Result<Option<WindowStack>, DeviceError>;
            fn window_at(&mut self, pos: PixelPos) -> Result<Option<WindowId>, DeviceError>;
            fn give_focus(&mut self, window: WindowId) -> Result<bool, DeviceError>;
            fn traits(&self) -> Traits;
            fn layout(&self) -> Layout;
            fn control(&mut self, take: bool) -> Result<(), DeviceError>;
            fn person(&mut self) -> Person;
            fn is_busy(&mut self) -> bool;
            fn cue(&mut self) -> Cue;
            fn now(&self) -> Duration;
            fn sleep(&mut self, time: Duration);
        }
    }
}
