//! What the player tells the window and the command line.

use std::fmt;
use std::time::Duration;

use thiserror::Error;

use crate::device::{DeviceError, SystemKind};
use crate::games::{Outcome, Progress, ReadError, Reading, Refusal, Remark};

/// Something that happened during play.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The board as it now stands.
    Board(Reading, Progress),
    /// Moves are being chosen.
    Thinking,
    /// What the game says of its plan.
    Planned(Remark),
    /// Moves are being made.
    Playing,
    /// The opponent is to move, and the mouse is the person's.
    OpponentsTurn,
    /// The board is out of view, and nothing is being clicked.
    BoardLost,
    /// The person has paused the run.
    Paused,
}

impl Event {
    /// What to tell the person, if anything.
    pub fn message(&self) -> Option<String> {
        let text = match self {
            Self::Board(..) => return None,
            Self::Planned(remark) => return Some(remark.to_string()),
            Self::Thinking => "Thinking…",
            Self::Playing => "Playing.",
            Self::OpponentsTurn => "Waiting for the opponent. The mouse is yours.",
            Self::BoardLost => "The board is covered or has changed. Waiting for it…",
            Self::Paused => "Paused.",
        };
        Some(text.into())
    }
}

/// Why a run ended before its game did.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum Halt {
    /// By the Stop button or Ctrl-C.
    #[error("Stopped.")]
    Stopped,
    /// By Esc.
    #[error("Stopped by Esc.")]
    Escape,
    /// By a hand on the mouse.
    #[error("Stopped, because the mouse was moved.")]
    MouseMoved,
    /// The board did not come back.
    #[error(
        "Stopped, because the board is gone or stays covered. The game may be over; if not, uncover it and start again."
    )]
    BoardGone,
    /// The board was read again and again, and never stayed as read.
    #[error("Stopped, because the board keeps changing between moves. Let it settle, then start again.")]
    Restless,
    /// Several moves in a row were ignored.
    #[error("Stopped, because clicks have no effect. The game may be over or paused. {}", .0.why_clicks_fail())]
    NoEffect(SystemKind),
    /// No playable board was found.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// The game will not play this board.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The device failed.
    #[error(transparent)]
    Device(#[from] DeviceError),
}

/// How a run went.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// How the game ended, or why the run ended first.
    pub ending: Result<Outcome, Halt>,
    /// The clicks and taps sent.
    pub clicks: usize,
    /// The moves that the game ignored.
    pub ignored: usize,
    /// The moves that were never seen to be made or ignored.
    pub unconfirmed: usize,
    /// How long it took.
    pub time: Duration,
}

impl Summary {
    /// The clicks and the time, in words.
    pub fn effort(&self) -> String {
        format!("{} clicks in {:.1} s.", self.clicks, self.time.as_secs_f32())
    }
}

impl From<Halt> for Summary {
    fn from(halt: Halt) -> Self {
        Self { ending: Err(halt), clicks: 0, ignored: 0, unconfirmed: 0, time: Duration::ZERO }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.ending {
            Ok(outcome) if self.unconfirmed > 0 => {
                write!(f, "{outcome} The board vanished before the last move showed.")
            }
            Ok(outcome) => outcome.fmt(f),
            Err(halt) => halt.fmt(f),
        }
    }
}
