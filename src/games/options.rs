//! What a person and a device tell a game before it looks for a board.

use std::collections::BTreeMap;

use crate::geometry::{Pick, PixelRect};

/// Something that a person may choose about a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its name in `--set KEY=VALUE` and in the settings.
    pub key: &'static str,
    /// Its name in the window.
    pub label: &'static str,
    /// Each value with its name in the window, the default first.
    pub values: &'static [(&'static str, &'static str)],
}

/// What a game is told besides the picture.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Where the person says that the board is.
    pub pick: Option<Pick>,
    /// Where the person says that the game's keypad is.
    pub keypad: Option<PixelRect>,
    /// Whether the device has neither keys nor a pointer that hovers.
    pub touch_only: bool,
    /// Values by [`Choice::key`].
    pub chosen: BTreeMap<String, String>,
}

impl Options {
    /// The value chosen for `choice`, or its default.
    pub fn value(&self, choice: &Choice) -> &'static str {
        let chosen = self.chosen.get(choice.key);
        let found = choice.values.iter().find(|(value, _)| chosen.is_some_and(|chosen| chosen == value));
        found.unwrap_or(&choice.values[0]).0
    }
}
