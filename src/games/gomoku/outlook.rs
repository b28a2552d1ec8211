//! What the engine expects of a game, and how that is told to a person.

use std::fmt;

use crate::language::{Phrase, tr};

/// What a player expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// It wins within this many of its own moves.
    WinsIn(u32),
    /// The opponent can win within this many moves.
    LosesIn(u32),
    /// Neither is in sight; above zero, it likes its position.
    Open(i32),
}

impl Outlook {
    /// What to say of a move that was chosen `depth` moves ahead, or with 0 was forced.
    pub fn remark(self, depth: u32) -> Phrase {
        Phrase::new(move || match (depth, self) {
            (0, Self::Open(_)) => tr!("plan-forced"),
            // Such an end was seen at once, or is remembered from an earlier search.
            (..=1, Self::WinsIn(_) | Self::LosesIn(_)) => self.to_string(),
            _ => tr!("plan-searched", depth = depth, outlook = self),
        })
    }
}

impl fmt::Display for Outlook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::WinsIn(moves) => tr!("outlook-wins", moves = moves),
            Self::LosesIn(moves) => tr!("outlook-loses", moves = moves),
            Self::Open(score) => tr!("outlook-open", score = format!("{score:+}")),
        })
    }
}
