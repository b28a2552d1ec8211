//! Reads and writes the small TOML files that people edit, whichever editor saved them.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::{Deserialize, Deserializer, Serialize, de::Error as _};
use thiserror::Error;

use crate::language::{Language, tr};

/// No such file comes near this size.
const MAX_BYTES: u64 = 1 << 20;

/// Why settings or a profile could not be loaded or saved.
#[derive(Clone, Debug, Error)]
#[error("{}: {problem}", path.display())]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong, and what to do.
    pub problem: String,
}

impl FileError {
    pub(super) fn new(path: &Path, problem: String) -> Self {
        Self { path: path.into(), problem }
    }

    pub(super) fn unwritten(path: &Path, cause: impl Display) -> Self {
        Self::new(path, tr!("file-unwritten", cause = cause))
    }

    /// A mistake at byte `at` of `text`.
    pub(super) fn in_text(path: &Path, text: &str, at: usize, problem: &str) -> Self {
        let line = 1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count();
        Self::new(path, tr!("file-broken", line = line, problem = problem))
    }

    pub(super) fn in_toml(path: &Path, text: &str, cause: &toml::de::Error) -> Self {
        Self::in_text(path, text, cause.span().map_or(0, |span| span.start), cause.message())
    }
}

/// The text of the file at `path`, if there is one.
pub fn read(path: &Path) -> Result<Option<String>, FileError> {
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 <= MAX_BYTES => Ok(Some(decode(&bytes))),
        Ok(_) => Err(FileError::new(path, tr!("file-too-large"))),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(FileError::new(path, tr!("file-unreadable", cause = cause))),
    }
}

/// Old editors save in the system's code page, and saving again must not turn a comment or a path to rubbish.
fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A few words say little, so a Chinese reader's file is taken to be Chinese where it can be.
    let region = (Language::current() == Language::Chinese).then_some(&b"cn"[..]);
    // A byte-order mark overrides the guess.
    let text = detector.guess(region, Utf8Detection::Allow).decode(bytes).0;
    if text.contains('\n') { text.into() } else { text.replace('\r', "\n") }
}

/// Replaces the file at `path` atomically, making its folder if need be.
pub fn write(path: &Path, text: &str) -> Result<(), FileError> {
    let write = || -> io::Result<()> {
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        // People keep such files behind links, which a rename would replace.
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(text.as_bytes())?;
        file.commit()
    };
    write().map_err(|cause| FileError::unwritten(path, cause))
}

/// Reads the number of a format, of which this release knows up to `LATEST`.
pub fn known_format<'de, D: Deserializer<'de>, const LATEST: u32>(from: D) -> Result<u32, D::Error> {
    (u32::deserialize(from)? <= LATEST).then_some(LATEST).ok_or_else(|| D::Error::custom(tr!("file-later-format")))
}

/// Reads a word, in any case and with any space around it, and has `parse` make a value of it.
pub fn word<'de, D: Deserializer<'de>, T>(
    from: D,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<T, D::Error> {
    parse(&String::deserialize(from)?.trim().to_lowercase()).map_err(D::Error::custom)
}

/// The value of a game's choice. People write one that is a number without quotes.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
pub enum Chosen {
    Word(String),
    Number(i64),
}

impl Chosen {
    pub fn text(&self) -> String {
        match self {
            Self::Word(word) => word.clone(),
            Self::Number(number) => number.to_string(),
        }
    }
}
