//! How far a game has come, and how it ended.

use std::fmt;

use serde::Serialize;

use crate::language::tr;

/// How far a game has come. It is displayed in the game's own words.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The pieces, cells or moves that are done.
    pub done: usize,
    /// How many there are in all, in a game of known length.
    pub total: Option<usize>,
    /// Words the number that is left, or in a game of unknown length the number done.
    words: fn(usize) -> String,
}

impl Progress {
    /// With so many of `total` things `left`, a number that `words` describes.
    pub const fn counting_down(left: usize, total: usize, words: fn(usize) -> String) -> Self {
        Self { done: total.saturating_sub(left), total: Some(total), words }
    }

    /// After so many moves of ours, in a game of unknown length.
    pub const fn moves(made: usize) -> Self {
        Self { done: made, total: None, words: |made| tr!("moves-made", count = made) }
    }
}

impl PartialEq for Progress {
    fn eq(&self, other: &Self) -> bool {
        (self.done, self.total) == (other.done, other.total)
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&(self.words)(self.total.map_or(self.done, |total| total - self.done)))
    }
}

/// How a game ended. These are the results of `play --json`, and each is serialised as its figures alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Outcome {
    /// Every piece is gone.
    Cleared {
        /// The pieces taken.
        score: usize,
    },
    /// No move takes any of the remaining pieces.
    NoMovesLeft {
        /// The pieces taken.
        score: usize,
        /// The pieces that remain.
        left: usize,
    },
    /// The puzzle is complete.
    Solved,
    /// We have won.
    Won,
    /// We have lost.
    Lost,
    /// Neither side won.
    Drawn,
}

impl Outcome {
    /// The end of a game of taking pieces, with so many taken and so many `left`.
    pub const fn of_score(score: usize, left: usize) -> Self {
        if left == 0 { Self::Cleared { score } } else { Self::NoMovesLeft { score, left } }
    }

    /// Its name in JSON and in recordings.
    pub const fn tag(self) -> &'static str {
        match self {
            Self::Cleared { .. } => "cleared",
            Self::NoMovesLeft { .. } => "no_moves_left",
            Self::Solved => "solved",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Drawn => "drawn",
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Cleared { score } => tr!("outcome-cleared", score = score),
            Self::NoMovesLeft { score, left } => tr!("outcome-no-moves", score = score, left = left),
            Self::Solved => tr!("outcome-solved"),
            Self::Won => tr!("outcome-won"),
            Self::Lost => tr!("outcome-lost"),
            Self::Drawn => tr!("outcome-drawn"),
        })
    }
}
