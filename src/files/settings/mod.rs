//! The settings file: TOML in the system's config folder, over the defaults in `config/settings.toml`.
//!
//! A bad line costs no other. Saving edits the file as it is on disk, so that comments, unknown keys
//! and bad lines stay, and never touches one that does not load.

mod lines;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use global_hotkey::hotkey::{Code, HotKey};
use serde::de::{DeserializeOwned, Error as _, IntoDeserializer, value};
use serde::{Deserialize, Deserializer, Serialize};
use toml_edit::{DocumentMut, Item, TableLike};

use super::place;
use super::profiles::Profile;
use super::toml_file::{self, Chosen, FileError};
use crate::games::{self, GAMES, Game, Options};
use crate::geometry::PixelRect;
use crate::language::{Language, tr};
use lines::Lines;

const DEFAULTS: &str = include_str!("../../../config/settings.toml");
const FORMAT: u32 = 1;
/// The file's name in Gridling's [folder](super::folder).
pub const FILE: &str = "settings.toml";
/// As the game, it means whichever is on the screen; as the language, the system's.
pub const AUTO: &str = "auto";
/// The longest click interval.
pub const MAX_INTERVAL_MS: u64 = 1000;
/// The longest thinking time: an hour.
pub const MAX_THINK_MS: u64 = 3_600_000;

type ByName<T> = BTreeMap<String, T>;

/// What a person has chosen. `config/settings.toml` describes each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "described where people edit them")]
pub struct Settings {
    #[serde(deserialize_with = "toml_file::known_format::<_, FORMAT>")]
    format: u32,
    #[serde(deserialize_with = "game_name")]
    pub game: String,
    pub profile: String,
    #[serde(deserialize_with = "variant")]
    pub mode: Mode,
    pub overlay: bool,
    #[serde(deserialize_with = "language_tag")]
    pub language: String,
    #[serde(deserialize_with = "variant")]
    pub theme: Theme,
    #[serde(deserialize_with = "millis_up_to::<_, MAX_INTERVAL_MS>")]
    pub interval_ms: u64,
    #[serde(deserialize_with = "millis_up_to::<_, MAX_THINK_MS>")]
    pub think_ms: u64,
    #[serde(deserialize_with = "hotkey_name")]
    pub hotkey: String,
    adb: PathBuf,
    #[serde(default, deserialize_with = "place::read")]
    pub last_region: Option<PixelRect>,
    /// By game, then by [`games::Choice::key`].
    #[serde(default, deserialize_with = "choices")]
    pub choices: ByName<ByName<String>>,
}

/// What a settings file gave, however broken it is.
#[derive(Clone, Debug)]
pub struct Opened {
    /// Its good lines over the defaults. The mode is [`Mode::Hint`] if it is in doubt.
    pub settings: Settings,
    /// What is wrong with the file, each with the next step.
    pub mistakes: Vec<String>,
    /// Why it is not known whether the person wants clicks, if it is not.
    pub doubt: Option<Doubt>,
}

/// Why the mode is in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    /// This line is bad, and may be the mode's.
    #[error("{}", tr!("doubt-line", line = _0))]
    Line(usize),
    /// No line could be read.
    #[error("{}", tr!("doubt-file"))]
    File,
}

impl Opened {
    /// Opens the file at `path`. With none, the settings are the defaults.
    pub fn at(path: &Path) -> Self {
        Self::read(path).unwrap_or_else(|error| Self {
            settings: Settings { mode: Mode::Hint, ..Settings::default() },
            mistakes: vec![error.problem],
            doubt: Some(Doubt::File),
        })
    }

    fn read(path: &Path) -> Result<Self, FileError> {
        let text = toml_file::read(path)?.unwrap_or_default();
        let lines = Lines::sort(path, &text)?;
        let (mistakes, doubt) = (lines.mistakes(), lines.mode_in_doubt().map(Doubt::Line));
        let mode = if doubt.is_some() { Mode::Hint } else { lines.settings.mode };
        Ok(Self { settings: Settings { mode, ..lines.settings }, mistakes, doubt })
    }
}

/// What Start does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Plays the whole game.
    Play,
    /// Makes one move at a time.
    Step,
    /// Shows the next move, and never clicks.
    Hint,
}

/// The window's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Theme {
    /// As the system has them.
    Auto,
    /// Dark on light.
    Light,
    /// Light on dark.
    Dark,
}

impl Default for Settings {
    fn default() -> Self {
        static PARSED: LazyLock<Settings> = LazyLock::new(|| toml::from_str(DEFAULTS).expect("the defaults are valid"));
        PARSED.clone()
    }
}

impl Settings {
    /// Where the file is.
    pub fn path() -> PathBuf {
        super::folder().join(FILE)
    }

    /// The [settings](Opened::settings) in the file at `path`, or the defaults if there is none.
    ///
    /// # Errors
    /// If none of it can be read: it is not Unicode, too large or from a later release.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Opened::read(path).map(|opened| opened.settings)
    }

    /// Writes what differs from `before` into the file at `path`, atomically.
    ///
    /// # Errors
    /// If the file does not [load](Self::load), which leaves it as it is, or cannot be written.
    pub fn save(&self, before: &Self, path: &Path) -> Result<(), FileError> {
        let text = toml_file::read(path)?.unwrap_or(DEFAULTS.into());
        let [new, old] = [self, before].map(toml_edit::ser::to_document);
        let unwritten = |cause| FileError::unwritten(path, cause);
        let (new, old) = (new.map_err(unwritten)?, old.map_err(unwritten)?);
        let is_changed = |key: &&str| old.get(key).map(Item::to_string) != new.get(key).map(Item::to_string);
        let changed: Vec<_> = new.iter().map(|(key, _)| key).filter(is_changed).chain(["format"]).collect();
        let kept = Lines::sort(path, &text)?.retire(&changed);
        let lines = Lines::sort(path, &kept)?;
        let mut document: DocumentMut = lines.good_text().parse().map_err(|cause| FileError::unwritten(path, cause))?;
        merge(document.as_table_mut(), new.as_table(), Some(old.as_table()));
        document.entry("format").or_insert(toml_edit::value(i64::from(FORMAT)));
        toml_file::write(path, &lines.restore(&document.to_string()))
    }

    /// The chosen game, unless it is whichever is on the screen.
    pub fn game(&self) -> Option<&'static dyn Game> {
        games::named(&self.game)
    }

    /// The chosen language, or else the system's.
    pub fn language(&self) -> Language {
        self.language.parse().unwrap_or_else(|_| Language::of_system())
    }

    /// The choices made for `game`, less any that are mistyped.
    pub fn chosen(&self, game: &dyn Game) -> BTreeMap<String, String> {
        let chosen = self.choices.get(game.name()).into_iter().flatten();
        let checked = chosen.flat_map(|(key, value)| games::choice(game, key, value));
        checked.map(|(key, value)| (key.into(), value.into())).collect()
    }

    /// What to look for: `profile`, or else `game`, or else every game; each with the choices made for it.
    pub fn wanted(&self, profile: Option<&Profile>, game: Option<&'static dyn Game>) -> Vec<Profile> {
        let game = profile.map(|profile| profile.game).or(game);
        let with_choices = |&game: &&'static dyn Game| {
            let mut options: Options = profile.map(|profile| profile.options.clone()).unwrap_or_default();
            options.chosen = self.chosen(game).into_iter().chain(options.chosen).collect();
            Profile { game, options }
        };
        game.as_ref().map_or(GAMES, std::slice::from_ref).iter().map(with_choices).collect()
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

/// The settings in `text`, over the defaults.
fn parse(text: &str) -> Result<Settings, toml::de::Error> {
    let mut table = toml::de::DeTable::parse(text)?;
    for (key, value) in toml::de::DeTable::parse(DEFAULTS)?.into_inner() {
        table.get_mut().entry(key).or_insert(value);
    }
    Settings::deserialize(toml::de::Deserializer::from(table))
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

fn millis_up_to<'de, D: Deserializer<'de>, const MAX: u64>(from: D) -> Result<u64, D::Error> {
    let millis = f64::deserialize(from).ok().filter(|millis| (0.0..=MAX as f64).contains(millis));
    millis.map(|millis| millis.round() as u64).ok_or_else(|| D::Error::custom(tr!("expected-number", most = MAX)))
}

fn variant<'de, D: Deserializer<'de>, T: DeserializeOwned>(from: D) -> Result<T, D::Error> {
    toml_file::word(from, |word| {
        T::deserialize(word.into_deserializer()).map_err(|error: value::Error| error.to_string())
    })
}

fn choices<'de, D: Deserializer<'de>>(from: D) -> Result<ByName<ByName<String>>, D::Error> {
    let as_text = |chosen: ByName<Chosen>| chosen.into_iter().map(|(key, value)| (key, value.text())).collect();
    Ok(ByName::deserialize(from)?.into_iter().map(|(game, chosen)| (game, as_text(chosen))).collect())
}

fn game_name<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    toml_file::word(from, |name| {
        let unknown = || tr!("expected-one-of", values = format!("{AUTO}, {}", games::names()));
        (name == AUTO || games::named(name).is_some()).then(|| name.into()).ok_or_else(unknown)
    })
}

fn language_tag<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    toml_file::word(from, |tag| Ok(if tag == AUTO { AUTO } else { tag.parse::<Language>()?.tag() }.into()))
}

fn hotkey_name<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let name = String::deserialize(from)?.trim().to_owned();
    let usable = name.is_empty() || name.parse::<HotKey>().is_ok_and(|hotkey| hotkey.key != Code::Escape);
    usable.then_some(name).ok_or_else(|| D::Error::custom(tr!("expected-hotkey")))
}
