//! Recordings of a run: the board's region, the gestures, and when each came.
//!
//! A [`Recorder`] wraps any device and keeps the run in memory; nothing reaches the disk until
//! [`Recording::save`]. A [`Replay`] is a device that shows the run again.

mod recorder;
mod replay;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use thiserror::Error;

pub use recorder::Recorder;
pub use replay::Replay;

use super::Traits;
use crate::geometry::{Cell, Gesture, Pick, PixelRect, Rgb, Size};
use crate::language::tr;

/// The version of the folder's format.
const FORMAT: u32 = 2;
const MANIFEST: &str = "run.json";

/// How a run was started.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// The game's name.
    pub game: String,
    /// The least time between moves at the start.
    pub interval_ms: u64,
    /// Where the person said that the board is.
    pub pick: Option<Pick>,
    /// Where the person said that the keypad is.
    pub keypad: Option<PixelRect>,
    /// The size of the board, in a variant of the game.
    pub size: Option<Size>,
    /// The colour of its frame, in a variant of the game.
    pub border: Option<Rgb>,
    /// The game's choices.
    pub chosen: BTreeMap<String, String>,
    /// The cells that the person corrected.
    pub corrections: Vec<(Cell, char)>,
}

/// Something that happened. Times are microseconds on the device's clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum RecordedEvent {
    /// A capture, with the number of its picture and that picture's corner on the canvas.
    #[serde(rename = "look")]
    Capture {
        time: u64,
        whole_canvas: bool,
        picture: usize,
        x: u32,
        y: u32,
    },
    Gesture {
        time: u64,
        gesture: Gesture,
    },
    /// The moves that were chosen, in the text form.
    Moves(String),
}

/// Format 1 kept chosen moves as a `decision` of cells, and had only clicks, hovers and digits.
fn upgrade_from_1(manifest: &mut Value) -> serde_json::Result<()> {
    for event in manifest["events"].as_array_mut().into_iter().flatten() {
        if let Some(cells) = event.get("decision") {
            *event = serde_json::to_value(RecordedEvent::Moves(Cell::list(&Vec::<Cell>::deserialize(cells)?)))?;
        }
    }
    manifest["format"] = FORMAT.into();
    Ok(())
}

/// One run.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recording {
    format: u32,
    /// How it was started.
    pub setup: Setup,
    /// How it ended: a tag such as `cleared`, or in a recording of an early release a sentence.
    pub ending: String,
    traits: Traits,
    events: Vec<RecordedEvent>,
    /// As PNG files. Each is clear wherever it is the same as the one before.
    #[serde(skip)]
    pictures: Vec<Vec<u8>>,
}

/// Why a recording could not be saved or opened.
#[derive(Debug, Error)]
#[error("{}: {problem}", path.display())]
pub struct RecordingError {
    path: PathBuf,
    problem: String,
}

fn at<E: std::fmt::Display>(path: &Path, advice: fn() -> String) -> impl FnOnce(E) -> RecordingError {
    move |cause| RecordingError {
        path: path.into(),
        problem: tr!("cause-and-advice", cause = cause, advice = advice()),
    }
}

fn picture_path(folder: &Path, number: usize) -> PathBuf {
    folder.join(format!("{number:05}.png"))
}

impl Recording {
    /// Makes `folder` if need be, and checks that saving there would replace nothing.
    ///
    /// # Errors
    /// If it cannot be made, or holds anything.
    pub fn prepare(folder: &Path) -> Result<(), RecordingError> {
        let advice = || tr!("record-name-empty");
        let mut entries = fs::create_dir_all(folder).and_then(|()| fs::read_dir(folder)).map_err(at(folder, advice))?;
        entries.next().map_or(Ok(()), |_| Err(at(folder, advice)(tr!("record-not-empty"))))
    }

    /// Writes the run into a new or empty `folder`.
    ///
    /// # Errors
    /// If the folder holds anything, or cannot be written.
    pub fn save(&self, folder: &Path) -> Result<(), RecordingError> {
        Self::prepare(folder)?;
        let write = || -> std::io::Result<()> {
            for (number, picture) in self.pictures.iter().enumerate() {
                fs::write(picture_path(folder, number), picture)?;
            }
            fs::write(folder.join(MANIFEST), serde_json::to_vec(self)?)
        };
        write().map_err(at(folder, || tr!("record-free-space")))
    }

    /// Reads the run that was saved in `folder`.
    ///
    /// # Errors
    /// If it is not a whole recording that this release knows.
    pub fn open(folder: &Path) -> Result<Self, RecordingError> {
        let advice = || tr!("record-name-whole");
        let manifest = folder.join(MANIFEST);
        let bytes = fs::read(&manifest).map_err(at(&manifest, advice))?;
        let mut value: Value = serde_json::from_slice(&bytes).map_err(at(&manifest, advice))?;
        if value["format"].as_u64().is_some_and(|format| format > FORMAT.into()) {
            return Err(at(&manifest, || tr!("record-update"))(tr!("record-later")));
        }
        if value["format"] == 1 {
            upgrade_from_1(&mut value).map_err(at(&manifest, advice))?;
        }
        let mut recording: Self = serde_json::from_value(value).map_err(at(&manifest, advice))?;
        let numbers = recording.events.iter().filter_map(|event| match event {
            RecordedEvent::Capture { picture, .. } => Some(*picture),
            _ => None,
        });
        for path in numbers.max().into_iter().flat_map(|last| 0..=last).map(|number| picture_path(folder, number)) {
            recording.pictures.push(fs::read(&path).map_err(at(&path, advice))?);
        }
        Ok(recording)
    }

    /// Whether it shows a board. A run that found none keeps no picture.
    pub fn has_pictures(&self) -> bool {
        !self.pictures.is_empty()
    }
}
