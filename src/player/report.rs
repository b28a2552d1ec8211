//! What the player tells the window and the command line.

use std::fmt;
use std::time::Duration;

use thiserror::Error;

use crate::device::adb::AdbError;
use crate::device::{DeviceError, SystemKind};
use crate::games::driver::Hint;
use crate::games::{Outcome, Progress, ReadError, Reading, Refusal};
use crate::language::{Phrase, tr};

/// Something that happened during play.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The board as it now stands.
    Board(Reading, Progress),
    /// Moves are being chosen.
    Thinking,
    /// What the game says of its plan, or of a move that was made.
    Planned(Phrase),
    /// Moves are being made.
    Playing,
    /// The opponent is to move, and the mouse is the person's.
    OpponentsTurn,
    /// The board is out of view, and nothing is being clicked.
    BoardLost,
    /// Input would not reach the game, and none is being sent.
    Blocked(Obstacle),
    /// The person has paused the run.
    Paused,
    /// One move has been made, and the run waits to be told to make the next.
    Stepped,
    /// The move that the person should make.
    Hint(Hint),
    /// Why there is no hint for the board as it stands.
    NoHint(Refusal),
}

impl Event {
    /// What to tell the person, if anything.
    pub fn message(&self) -> Option<String> {
        Some(match self {
            Self::Board(..) => return None,
            Self::Planned(remark) => remark.to_string(),
            Self::Thinking => tr!("thinking"),
            Self::Playing => tr!("playing"),
            Self::OpponentsTurn => tr!("opponents-turn"),
            Self::BoardLost => tr!("board-lost"),
            Self::Blocked(obstacle) => obstacle.while_waiting(),
            Self::Paused => tr!("paused"),
            Self::Stepped => tr!("stepped"),
            Self::Hint(hint) => hint.to_string(),
            Self::NoHint(refusal) => refusal.to_string(),
        })
    }
}

/// What stands between a gesture and the game.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Obstacle {
    /// Another window would get the click, though it may not show.
    #[error("{}", tr!("obstacle-window"))]
    OtherWindow,
    /// A program has taken the keyboard or the pointer for itself.
    #[error("{}", tr!("obstacle-grab"))]
    Grab,
    /// The person has gone to another window.
    #[error("{}", tr!("obstacle-elsewhere"))]
    Elsewhere,
    /// The person is typing.
    #[error("{}", tr!("obstacle-typing"))]
    Typing,
    /// Another window would get the key.
    #[error("{}", tr!("obstacle-no-focus"))]
    NoFocus,
}

impl Obstacle {
    fn while_waiting(self) -> String {
        tr!("blocked-waiting", obstacle = self)
    }
}

/// Why a run ended before its game did.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum Halt {
    /// By the Stop button or Ctrl-C.
    #[error("{}", tr!("stopped"))]
    Stopped,
    /// By Esc.
    #[error("{}", tr!("stopped-by-esc"))]
    Escape,
    /// By a hand on the mouse.
    #[error("{}", tr!("stopped-by-mouse"))]
    MouseMoved,
    /// The board did not come back.
    #[error("{}", tr!("board-gone"))]
    BoardGone,
    /// The board was read again and again, and never stayed as read.
    #[error("{}", tr!("board-restless"))]
    Restless,
    /// A modifier key or the mouse button stayed down.
    #[error("{}", tr!("key-held"))]
    KeyHeld,
    /// Several moves in a row were ignored.
    #[error("{}", tr!("no-effect", advice = _0.why_clicks_fail()))]
    NoEffect(SystemKind),
    /// The game seems frozen, with a move that it may still take.
    #[error("{}", tr!("no-answer"))]
    NoAnswer,
    /// Something stayed between the input and the game.
    #[error("{}", tr!("blocked-stopped", obstacle = _0))]
    Blocked(Obstacle),
    /// The board did not take a key, and something else in its window may have.
    #[error("{}", tr!("key-went-astray"))]
    KeyWentAstray,
    /// There are this many boards, and it is not known which is meant.
    #[error("{}", tr!("which-board", count = *_0))]
    WhichBoard(usize),
    /// The only board could be something else, and nobody has said that it is this game.
    #[error("{}", tr!("unconvincing-board"))]
    UnconvincingBoard,
    /// Beside the only board that can be read there is a partly covered one.
    #[error("{}", tr!("covered-rival"))]
    CoveredRival,
    /// No playable board was found.
    #[error(transparent)]
    Unreadable(#[from] ReadError),
    /// The game will not play this board.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The device failed.
    #[error(transparent)]
    Device(DeviceError),
}

impl From<DeviceError> for Halt {
    fn from(error: DeviceError) -> Self {
        match error {
            DeviceError::Interrupted | DeviceError::Phone(AdbError::Stopped) => Self::Stopped,
            error => Self::Device(error),
        }
    }
}

/// How a run went.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// How the game ended, or why the run ended first. With a move [unconfirmed](Self::unconfirmed), it is only expected.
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
    /// The result that was to be expected, if the board went before it showed.
    pub fn expected(&self) -> Option<Outcome> {
        self.ending.clone().ok().filter(|_| self.unconfirmed > 0)
    }

    /// How it ended, in a word that is the same in every language.
    pub fn tag(&self) -> &'static str {
        match &self.ending {
            Ok(_) if self.expected().is_some() => "unconfirmed",
            Ok(outcome) => outcome.tag(),
            Err(Halt::Stopped | Halt::Escape | Halt::MouseMoved) => "interrupted",
            Err(_) => "stopped",
        }
    }

    /// How it ended and, if it clicked, how often and for how long.
    pub fn with_effort(&self) -> String {
        if self.clicks == 0 {
            return self.to_string();
        }
        let effort = tr!("effort", count = self.clicks, seconds = format!("{:.1}", self.time.as_secs_f32()));
        tr!("two-sentences", first = self, second = effort)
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
            Ok(outcome) if self.expected().is_some() => f.write_str(&tr!("outcome-unconfirmed", outcome = outcome)),
            Ok(outcome) => outcome.fmt(f),
            Err(halt) => halt.fmt(f),
        }
    }
}
