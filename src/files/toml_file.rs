//! Reads and writes the small TOML files that people edit, whichever editor saved them.

use std::fmt::Display;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Deserializer, Serialize, de::Error as _};
use thiserror::Error;

use crate::language::tr;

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
        Self::new(path, tr!("file-broken", line = line_at(text, at), problem = problem))
    }

    pub(super) fn in_toml(path: &Path, text: &str, cause: &toml::de::Error) -> Self {
        Self::in_text(path, text, cause.span().map_or(0, |span| span.start), cause.message())
    }
}

/// The line that byte `at` of `text` is on, from 1.
pub fn line_at(text: &str, at: usize) -> usize {
    1 + text.bytes().take(at).filter(|&byte| byte == b'\n').count()
}

/// The text of the file at `path`, if there is one.
pub fn read(path: &Path) -> Result<Option<String>, FileError> {
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 <= MAX_BYTES => {}
        Ok(_) => return Err(FileError::new(path, tr!("file-too-large"))),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(cause) => return Err(FileError::new(path, tr!("file-unreadable", cause = cause))),
    }
    // Through a buffer, as the decoder can lose its last bytes in the tiny reads of `read_to_string`.
    let decoded: Vec<u8> = io::BufReader::new(super::as_text(&bytes[..])).bytes().map_while(Result::ok).collect();
    let text = String::from_utf8_lossy(&decoded).into_owned();
    let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
    // Saving would turn such a comment or path to rubbish for good.
    match text.find([char::REPLACEMENT_CHARACTER, '\0']) {
        Some(at) => Err(FileError::new(path, tr!("file-not-unicode", line = line_at(&text, at)))),
        None => Ok(Some(text)),
    }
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
