//! What a person and a device tell a game before it looks for a board.

use std::collections::BTreeMap;

use super::Game;
use crate::geometry::{Pick, PixelRect, Rgb, Size};
use crate::language::{look_up, tr};

/// Something that a person may choose about a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its name in `--set KEY=VALUE` and in the settings.
    pub key: &'static str,
    /// What it can be, the default first.
    pub values: &'static [&'static str],
}

/// A value of a [`Choice`] with which a person has a board played that would be refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waiver {
    /// The choice.
    pub key: &'static str,
    /// Its value.
    pub value: &'static str,
}

/// Plays a puzzle that has several solutions.
pub const PLAY_AMBIGUOUS: Waiver = Waiver { key: "ambiguous", value: "play" };
/// What to do with such a puzzle.
pub const AMBIGUOUS: Choice = Choice { key: PLAY_AMBIGUOUS.key, values: &["refuse", PLAY_AMBIGUOUS.value] };

impl Choice {
    /// Its name for people, which is the message `choice-KEY`.
    pub fn label(&self) -> String {
        look_up(&format!("choice-{}", self.key)).unwrap_or_default()
    }

    /// The name of `value` for people: the message `choice-KEY-VALUE`, or for a number the value itself.
    pub fn label_of(&self, value: &str) -> String {
        look_up(&format!("choice-{}-{value}", self.key)).unwrap_or_else(|| value.into())
    }
}

/// The choice of `game` that a person means by `key` and `value`, whatever their case.
///
/// # Errors
/// What the game has instead.
pub fn choice(game: &dyn Game, key: &str, value: &str) -> Result<(&'static str, &'static str), String> {
    let means = |typed: &str, word: &str| typed.trim().eq_ignore_ascii_case(word);
    let choice = game.choices().iter().find(|choice| means(key, choice.key));
    let choice = choice.ok_or_else(|| tr!("unknown-choice", game = game.title(), key = key))?;
    let known = choice.values.iter().find(|known| means(value, known));
    known
        .map(|&known| (choice.key, known))
        .ok_or_else(|| tr!("unknown-value", key = key, values = choice.values.join(", ")))
}

/// What a game is told besides the picture.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Where the person says that the board is.
    pub pick: Option<Pick>,
    /// Where the person says that the game's keypad is.
    pub keypad: Option<PixelRect>,
    /// The size of the board, in a variant of the game.
    pub size: Option<Size>,
    /// The colour of the frame around the board, in a variant of the game.
    pub border: Option<Rgb>,
    /// Whether the device has neither keys nor a pointer that hovers.
    pub touch_only: bool,
    /// Values by [`Choice::key`].
    pub chosen: BTreeMap<String, String>,
}

impl Options {
    /// The rectangle that the person has dragged around the board, if they have.
    pub const fn picked_area(&self) -> Option<PixelRect> {
        if let Some(Pick::Area(area)) = self.pick { Some(area) } else { None }
    }

    /// The value chosen for `choice`, or its default.
    pub fn value(&self, choice: &Choice) -> &'static str {
        let chosen = self.chosen.get(choice.key);
        let found = choice.values.iter().find(|&value| chosen.is_some_and(|chosen| chosen == value));
        found.unwrap_or(&choice.values[0])
    }
}
