//! What a game says of its plan, its progress and its end.

use std::fmt;

use serde::Serialize;

use super::Progress;
use crate::language::tr;

/// What a game has to say about its plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    /// The plan clears the board.
    FullClear {
        /// Its length.
        clicks: usize,
    },
    /// No plan that clears the board was found.
    BestEffort {
        /// Its length.
        clicks: usize,
        /// The tiles that it leaves.
        left: usize,
    },
    /// A move against an opponent was chosen by looking ahead.
    Searched {
        /// How many moves ahead, not counting forced ones; 0 if the move was itself forced.
        depth: u32,
        /// What is expected.
        outlook: Outlook,
    },
}

/// What a player expects of a game against an opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// It wins within this many of its own moves.
    WinsIn(u32),
    /// The opponent can win within this many moves.
    LosesIn(u32),
    /// Neither is in sight; above zero, it likes its position.
    Open(i32),
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            Self::FullClear { clicks } => tr!("plan-full-clear", count = clicks),
            Self::BestEffort { clicks, left } => tr!("plan-best-effort", count = clicks, left = left),
            Self::Searched { depth: 0, outlook: Outlook::Open(_) } => tr!("plan-forced"),
            // Such an end was seen at once, or is remembered from an earlier search.
            Self::Searched { depth: ..=1, outlook: end @ (Outlook::WinsIn(_) | Outlook::LosesIn(_)) } => {
                end.to_string()
            }
            Self::Searched { depth, outlook } => tr!("plan-searched", depth = depth, outlook = outlook),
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

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            Self::Tiles { left, .. } => tr!("tiles-left", count = left),
            Self::Cells { left, .. } => tr!("cells-left", count = left),
            Self::Moves(made) => tr!("moves-made", count = made),
        })
    }
}

/// How a game ended. It is serialised as its figures alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Outcome {
    /// Every tile is gone.
    Cleared {
        /// The tiles taken.
        score: usize,
    },
    /// No click takes any of the remaining tiles.
    NoMovesLeft {
        /// The tiles taken.
        score: usize,
        /// The tiles that remain.
        left: usize,
    },
    /// The puzzle is complete.
    Solved,
    /// We beat the opponent.
    Won,
    /// The opponent beat us.
    Lost,
    /// Neither side won.
    Drawn,
}

impl Outcome {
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
