//! The settings file: TOML in the system's config folder, over the defaults in `config/settings.toml`.
//!
//! Saving edits the file as it is on disk, so that comments and unknown keys stay, and never
//! touches one that does not load.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use etcetera::BaseStrategy;
use global_hotkey::hotkey::{Code, HotKey};
use serde::{Deserialize, Deserializer, Serialize, de::Error as _};
use thiserror::Error;
use toml_edit::{DocumentMut, Item, TableLike};

use crate::games::{self, Game};
use crate::geometry::PixelRect;

const DEFAULTS: &str = include_str!("../../config/settings.toml");
const FORMAT: u32 = 1;
/// No settings file comes near this size.
const MAX_BYTES: u64 = 1 << 20;
/// The longest click interval.
pub const MAX_INTERVAL_MS: u64 = 1000;
/// The longest thinking time: an hour.
pub const MAX_THINK_MS: u64 = 3_600_000;

/// What a person has chosen. `config/settings.toml` describes each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "described where people edit them")]
pub struct Settings {
    #[serde(deserialize_with = "known_format")]
    format: u32,
    #[serde(deserialize_with = "game_name")]
    pub game: String,
    #[serde(deserialize_with = "millis_up_to::<_, MAX_INTERVAL_MS>")]
    pub interval_ms: u64,
    #[serde(deserialize_with = "millis_up_to::<_, MAX_THINK_MS>")]
    pub think_ms: u64,
    #[serde(deserialize_with = "hotkey_name")]
    pub hotkey: String,
    adb: PathBuf,
    pub last_region: Option<PixelRect>,
    /// By game, then by [`games::Choice::key`].
    #[serde(default)]
    pub choices: BTreeMap<String, BTreeMap<String, String>>,
}

/// Why the settings could not be loaded or saved.
#[derive(Clone, Debug, Error)]
#[error("{}: {problem}", path.display())]
pub struct SettingsError {
    path: PathBuf,
    problem: String,
}

impl Default for Settings {
    fn default() -> Self {
        static PARSED: LazyLock<Settings> = LazyLock::new(|| toml::from_str(DEFAULTS).expect("the defaults are valid"));
        PARSED.clone()
    }
}

impl Settings {
    /// Where the file is: `gridling/settings.toml` in the system's config folder.
    pub fn path() -> PathBuf {
        let folder = etcetera::base_strategy::choose_native_strategy().map(|system| system.config_dir());
        folder.unwrap_or_default().join("gridling").join("settings.toml")
    }

    /// The settings in the file at `path`, or the defaults if there is none.
    ///
    /// # Errors
    /// If it cannot be read or is broken, with the line.
    pub fn load(path: &Path) -> Result<Self, SettingsError> {
        parse(path, &read(path)?)
    }

    /// Writes what differs from `before` into the file at `path`, atomically.
    ///
    /// # Errors
    /// If the file is broken, which leaves it as it is, or cannot be written.
    pub fn save(&self, before: &Self, path: &Path) -> Result<(), SettingsError> {
        let text = read(path)?;
        parse(path, &text)?;
        let write = || -> Result<(), Box<dyn std::error::Error>> {
            let mut document: DocumentMut = text.parse()?;
            let [new, old] = [self, before].map(toml_edit::ser::to_document);
            merge(document.as_table_mut(), new?.as_table(), Some(old?.as_table()));
            document.entry("format").or_insert(toml_edit::value(i64::from(FORMAT)));
            std::fs::create_dir_all(path.parent().unwrap_or(path))?;
            // People keep their settings behind links, which a rename would replace.
            let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
            file.write_all(document.to_string().as_bytes())?;
            Ok(file.commit()?)
        };
        write().map_err(|cause| {
            error(path, format!("the settings could not be saved ({cause}). Check that you may write there."))
        })
    }

    /// The chosen game.
    pub fn game(&self) -> &'static dyn Game {
        games::named(&self.game).unwrap_or(games::GAMES[0])
    }

    /// The choices made for `game`.
    pub fn chosen(&self, game: &dyn Game) -> BTreeMap<String, String> {
        self.choices.get(game.name()).cloned().unwrap_or_default()
    }

    /// The least time between two moves.
    pub const fn interval(&self) -> Duration {
        Duration::from_millis(self.interval_ms)
    }

    /// The most time to spend choosing.
    pub const fn think(&self) -> Duration {
        Duration::from_millis(self.think_ms)
    }

    /// The `adb` program, if one is named.
    pub fn adb(&self) -> Option<&Path> {
        Some(self.adb.as_path()).filter(|path| !path.as_os_str().is_empty())
    }

    /// The key that starts and pauses, unless there is none.
    pub fn hotkey(&self) -> Option<HotKey> {
        self.hotkey.parse().ok()
    }
}

fn error(path: &Path, problem: String) -> SettingsError {
    SettingsError { path: path.into(), problem }
}

fn read(path: &Path) -> Result<String, SettingsError> {
    let mut text = String::new();
    match std::fs::File::open(path).and_then(|file| super::as_text(file).take(MAX_BYTES + 1).read_to_string(&mut text))
    {
        Ok(length) if length as u64 <= MAX_BYTES => Ok(text),
        Ok(_) => Err(error(path, "this is over 1 MB, so it is no settings file. Move it away to start afresh.".into())),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(DEFAULTS.into()),
        Err(cause) => Err(error(path, format!("{cause}. Check that you may read the file."))),
    }
}

fn parse(path: &Path, text: &str) -> Result<Settings, SettingsError> {
    let parsed = toml::de::DeTable::parse(text).and_then(|mut table| {
        for (key, value) in toml::de::DeTable::parse(DEFAULTS)?.into_inner() {
            table.get_mut().entry(key).or_insert(value);
        }
        Settings::deserialize(toml::de::Deserializer::from(table))
    });
    parsed.map_err(|cause| {
        let before = &text.as_bytes()[..cause.span().map_or(0, |span| span.start.min(text.len()))];
        let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
        error(path, format!("line {line}: {}. Correct that line, or delete the file to start afresh.", cause.message()))
    })
}

/// Copies into `file` what `new` has and `old` had not, keeping the comments around each value.
fn merge(file: &mut dyn TableLike, new: &dyn TableLike, old: Option<&dyn TableLike>) {
    for (key, item) in new.iter() {
        let was = old.and_then(|old| old.get(key));
        if was.is_some_and(|was| was.to_string() == item.to_string()) {
            continue;
        }
        let slot = file.entry(key).or_insert(Item::None);
        if let (Some(table), Some(new)) = (slot.as_table_like_mut(), item.as_table_like()) {
            merge(table, new, was.and_then(Item::as_table_like));
        } else if let Item::Value(mut value) = item.clone() {
            *value.decor_mut() = slot.as_value().map(|old| old.decor().clone()).unwrap_or_default();
            *slot = Item::Value(value);
        }
    }
}

fn known_format<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    let format = u32::deserialize(from)?;
    (format <= FORMAT)
        .then_some(FORMAT)
        .ok_or_else(|| D::Error::custom("a later release wrote this format; update Gridling"))
}

fn millis_up_to<'de, D: Deserializer<'de>, const MAX: u64>(from: D) -> Result<u64, D::Error> {
    let millis = f64::deserialize(from).ok().filter(|millis| (0.0..=MAX as f64).contains(millis));
    millis
        .map(|millis| millis.round() as u64)
        .ok_or_else(|| D::Error::custom(format!("expected a number from 0 to {MAX}")))
}

fn game_name<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let name = String::deserialize(from)?.trim().to_lowercase();
    let names: Vec<_> = games::GAMES.iter().map(|game| game.name()).collect();
    games::named(&name).map(|_| name).ok_or_else(|| D::Error::custom(format!("expected one of {}", names.join(", "))))
}

fn hotkey_name<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let name = String::deserialize(from)?.trim().to_owned();
    let usable = name.is_empty() || name.parse::<HotKey>().is_ok_and(|hotkey| hotkey.key != Code::Escape);
    usable
        .then_some(name)
        .ok_or_else(|| D::Error::custom("expected a key such as \"F8\" or \"Ctrl+Alt+G\", other than Esc"))
}
