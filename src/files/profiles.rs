//! Profiles: a hand-picked board or a variant of a game, kept by name as one TOML file each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::place::{self, Place};
use super::toml_file::{self, Chosen, FileError};
use crate::games::{self, Game, Options};
use crate::geometry::{Pick, PixelRect, Rgb, Size};
use crate::language::tr;

const FORMAT: u32 = 1;
/// In characters. Every file system takes this many, in any script.
const MAX_NAME: usize = 60;
/// Names that Windows keeps for its devices, besides COM and LPT with a digit.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// A game, and what it is told.
#[derive(Clone)]
pub struct Profile {
    /// The game.
    pub game: &'static dyn Game,
    /// The board's place, the variant and the choices.
    pub options: Options,
}

/// A profile as its file has it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    #[serde(default, deserialize_with = "toml_file::known_format::<_, FORMAT>")]
    format: u32,
    game: Spanned<String>,
    rows: Option<Spanned<usize>>,
    columns: Option<Spanned<usize>>,
    #[serde(alias = "border_color")]
    border_colour: Option<Spanned<String>>,
    #[serde(default, deserialize_with = "place::read")]
    board: Option<Pick>,
    #[serde(default, deserialize_with = "place::read")]
    keypad: Option<PixelRect>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    choices: BTreeMap<String, Spanned<Chosen>>,
}

/// The colour in `#RRGGBB`.
///
/// # Errors
/// What a colour looks like, if this is none.
pub fn parse_colour(text: &str) -> Result<Rgb, String> {
    let digits = Some(text.trim().trim_start_matches('#')).filter(|hex| hex.len() == 6 && !hex.starts_with('+'));
    let [_, rgb @ ..] =
        digits.and_then(|hex| u32::from_str_radix(hex, 16).ok()).ok_or_else(|| tr!("expected-colour"))?.to_be_bytes();
    Ok(rgb)
}

/// `colour` as `#RRGGBB`.
pub fn colour_text([r, g, b]: Rgb) -> String {
    format!("#{r:02X}{g:02X}{b:02X}")
}

impl Stored {
    fn of(Profile { game, options }: &Profile) -> Self {
        fn new<T>(value: T) -> Spanned<T> {
            Spanned::new(0..0, value)
        }
        Self {
            format: FORMAT,
            game: new(game.name().into()),
            rows: options.size.map(|size| new(size.rows)),
            columns: options.size.map(|size| new(size.cols)),
            border_colour: options.border.map(colour_text).map(new),
            board: options.pick,
            keypad: options.keypad,
            choices: options
                .chosen
                .iter()
                .map(|(key, value)| (key.clone(), new(Chosen::Word(value.clone()))))
                .collect(),
        }
    }

    /// The profile, or a mistake and the byte of the file that it is at.
    fn checked(self) -> Result<Profile, (usize, String)> {
        let game = games::named(&self.game.get_ref().trim().to_lowercase())
            .ok_or_else(|| (self.game.span().start, tr!("expected-one-of", values = games::names())))?;
        let mut options = Options { pick: self.board, keypad: self.keypad, ..Options::default() };
        options.size = match (self.rows, self.columns) {
            (None, None) => None,
            (Some(one), None) | (None, Some(one)) => return Err((one.span().start, tr!("profile-half-size"))),
            (Some(rows), Some(cols)) => match (Size { cols: *cols.get_ref(), rows: *rows.get_ref() }) {
                size if game.allows(size) => Some(size),
                size => return Err((rows.span().start, tr!("profile-size", game = game.title(), size = size))),
            },
        };
        if let Some(colour) = self.border_colour {
            let parsed = if game.has_border() {
                parse_colour(colour.get_ref())
            } else {
                Err(tr!("profile-no-border", game = game.title()))
            };
            options.border = Some(parsed.map_err(|problem| (colour.span().start, problem))?);
        }
        for (key, value) in self.choices {
            let (key, checked) =
                games::choice(game, &key, &value.get_ref().text()).map_err(|problem| (value.span().start, problem))?;
            options.chosen.insert(key.into(), checked.into());
        }
        Ok(Profile { game, options })
    }
}

/// The folder that holds the profiles.
#[derive(Clone, Debug)]
pub struct Profiles {
    folder: PathBuf,
}

impl Profiles {
    /// Those in `profiles` under Gridling's `folder`.
    pub fn under(folder: &Path) -> Self {
        Self { folder: folder.join("profiles") }
    }

    /// Their names, in order.
    pub fn names(&self) -> Vec<String> {
        let paths = std::fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut names: Vec<String> = paths
            .filter(|path| path.extension().is_some_and(|extension| extension == "toml"))
            .filter_map(|path| path.file_stem()?.to_str().filter(|name| is_usable(name)).map(String::from))
            .collect();
        names.sort_by_key(|name| name.to_lowercase());
        names
    }

    /// The profile that `name` means, if there is one. Case counts on no system, as it does not on some.
    pub fn find(&self, name: &str) -> Option<String> {
        let (name, names) = (name.trim(), self.names());
        let alike = || names.iter().find(|known| known.to_lowercase() == name.to_lowercase());
        names.iter().find(|known| *known == name).or_else(alike).cloned()
    }

    /// The file of the profile `name`.
    ///
    /// # Errors
    /// If that cannot be the name of a file on every system.
    pub fn path(&self, name: &str) -> Result<PathBuf, FileError> {
        let name = self.find(name).unwrap_or_else(|| name.trim().into());
        let unusable = || FileError::new(&self.folder, tr!("profile-bad-name", most = MAX_NAME));
        is_usable(&name).then(|| self.folder.join(format!("{name}.toml"))).ok_or_else(unusable)
    }

    /// The profile `name`, or the one in the file that `name` is the path of.
    ///
    /// # Errors
    /// If there is none, or it is broken, with the line.
    pub fn load(&self, name: &str) -> Result<Profile, FileError> {
        let path = if self.find(name).is_none() && name.to_lowercase().ends_with(".toml") {
            name.into()
        } else {
            self.path(name)?
        };
        let text = toml_file::read(&path)?.ok_or_else(|| FileError::new(&path, tr!("profile-missing")))?;
        let stored: Stored = toml::from_str(&text).map_err(|cause| FileError::in_toml(&path, &text, &cause))?;
        stored.checked().map_err(|(at, problem)| FileError::in_text(&path, &text, at, &problem))
    }

    /// Keeps `profile` as `name`, in place of any of that name, and returns its file.
    ///
    /// # Errors
    /// If the name or the variant is unusable, or the file cannot be written.
    pub fn save(&self, name: &str, profile: &Profile) -> Result<PathBuf, FileError> {
        let path = self.path(name)?;
        let unsaved = |problem: String| FileError::new(&path, tr!("profile-unsaved", problem = problem));
        profile.options.pick.map(Place::checked).transpose().map_err(unsaved)?;
        profile.options.keypad.map(Place::checked).transpose().map_err(unsaved)?;
        Stored::of(profile).checked().map_err(|(_, problem)| unsaved(problem))?;
        let text =
            toml_edit::ser::to_string(&Stored::of(profile)).map_err(|cause| FileError::unwritten(&path, cause))?;
        toml_file::write(&path, &text).map(|()| path)
    }

    /// Deletes the profile `name`.
    ///
    /// # Errors
    /// If there is none, or it cannot be removed.
    pub fn delete(&self, name: &str) -> Result<(), FileError> {
        let path = self.path(name)?;
        self.find(name).ok_or_else(|| FileError::new(&path, tr!("profile-missing")))?;
        std::fs::remove_file(&path).map_err(|cause| FileError::unwritten(&path, cause))
    }
}

fn is_usable(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim().to_lowercase();
    let is_port = matches!(stem.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    !stem.is_empty()
        && name.chars().count() <= MAX_NAME
        && !name.chars().any(|symbol| symbol.is_control() || r#"/\:*?"<>|"#.contains(symbol))
        && !is_port
        && !DEVICES.contains(&stem.as_str())
}
