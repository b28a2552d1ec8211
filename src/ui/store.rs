//! The settings and the profiles as the window has them, kept in step with their files.

use std::path::{Path, PathBuf};

use crate::files::FileError;
use crate::files::profiles::{Profile, Profiles};
use crate::files::settings::{self, AUTO, Doubt, Mode, Opened, Settings};
use crate::games::{Choice, Game};

/// What the game selector can be set to.
#[derive(Clone, PartialEq, Eq)]
pub enum GameSelection {
    Auto,
    Game(&'static str),
    Profile(String),
}

pub struct Store {
    pub settings: Settings,
    /// What the file has of them, and what was last tried, so that a failure is not retried each frame.
    saved: Settings,
    tried: Settings,
    path: PathBuf,
    /// Why the mode is "Hints only" until the person chooses one.
    pub doubt: Option<Doubt>,
    pub profiles: Profiles,
    /// The profile that the settings name.
    pub profile: Option<Profile>,
}

impl Store {
    /// What is in `folder`, and whatever went wrong in loading it.
    pub fn open(folder: &Path) -> (Self, Option<String>) {
        let path = folder.join(settings::FILE);
        let Opened { settings, mistakes: mut problems, doubt } = Opened::at(&path);
        if !problems.is_empty() {
            problems.push(path.display().to_string());
        }
        let (saved, tried) = (settings.clone(), settings.clone());
        let mut store = Self { settings, saved, tried, path, doubt, profiles: Profiles::under(folder), profile: None };
        let named = Some(store.settings.profile.clone()).filter(|name| !name.is_empty());
        let selected = named.map_or(Ok(()), |name| store.select(GameSelection::Profile(name)));
        problems.extend(selected.err().map(|error| error.to_string()));
        (store, Some(problems.join("\n")).filter(|problems| !problems.is_empty()))
    }

    pub fn choose_mode(&mut self, mode: Mode) {
        self.settings.mode = mode;
        if self.doubt.take().is_some() {
            // The file has no valid mode, so whichever is chosen has to be saved.
            self.saved.mode = if mode == Mode::Hint { Mode::Play } else { Mode::Hint };
            self.tried = self.saved.clone();
        }
    }

    pub fn selection(&self) -> GameSelection {
        match self.profile {
            Some(_) => GameSelection::Profile(self.settings.profile.clone()),
            None => self.settings.game().map_or(GameSelection::Auto, |game| GameSelection::Game(game.name())),
        }
    }

    /// A profile that does not load leaves the selection as it was.
    pub fn select(&mut self, selection: GameSelection) -> Result<(), FileError> {
        (self.profile, self.settings.profile) = match selection {
            GameSelection::Profile(name) => (Some(self.profiles.load(&name)?), name),
            GameSelection::Game(name) => {
                self.settings.game = name.into();
                (None, String::new())
            }
            GameSelection::Auto => return self.select(GameSelection::Game(AUTO)),
        };
        Ok(())
    }

    /// What to look for: one game, or each.
    pub fn wanted(&self) -> Vec<Profile> {
        self.settings.wanted(self.profile.as_ref(), self.settings.game())
    }

    /// Makes a choice in the settings. One that the profile has made changes only until that is chosen again, or saved.
    pub fn choose(&mut self, game: &dyn Game, choice: &Choice, value: &str) {
        let own = self
            .profile
            .as_mut()
            .map(|profile| &mut profile.options.chosen)
            .filter(|chosen| chosen.contains_key(choice.key));
        own.unwrap_or_else(|| self.settings.choices.entry(game.name().into()).or_default())
            .insert(choice.key.into(), value.into());
    }

    /// Writes the settings if they have changed since the last attempt.
    pub fn save(&mut self) -> Result<(), FileError> {
        if std::mem::replace(&mut self.tried, self.settings.clone()) != self.settings && self.settings != self.saved {
            self.settings.save(&self.saved, &self.path)?;
            self.saved = self.settings.clone();
        }
        Ok(())
    }
}
