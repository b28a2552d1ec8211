//! Why a board cannot be read or will not be played.

use thiserror::Error;

use super::options::{PLAY_AMBIGUOUS, Waiver};
use crate::geometry::{Cell, Grid, Size};
use crate::language::{Phrase, tr};

/// Why a picture gave no playable board.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum ReadError {
    /// Nothing looks like a board.
    #[error("{}", tr!("no-board"))]
    NoBoard,
    /// Some cells hold neither a piece nor nothing.
    #[error("{}", tr!("board-covered", count = cells.len()))]
    Covered {
        /// Where the board seems to be.
        grid: Grid,
        /// The cells that show something else.
        cells: Vec<Cell>,
    },
    /// The pieces have more colours than a game has.
    #[error("{}", tr!("too-many-colours", found = found, most = most))]
    TooManyColours {
        /// The colours counted.
        found: usize,
        /// The limit.
        most: usize,
    },
    /// The pieces' colours run into each other.
    #[error("{}", tr!("colours-unclear"))]
    ColoursUnclear,
    /// A few cells, as in a how-to figure.
    #[error("{}", tr!("board-too-small", size = size))]
    TooSmall {
        /// Its size.
        size: Size,
    },
    /// Every cell is clear, but the rules could not have led to this board.
    #[error("{0}")]
    Impossible(Phrase),
    /// The cells are clear, but not where the board begins and ends.
    #[error("{}", tr!("edges-in-doubt"))]
    EdgesInDoubt,
    /// The board is not the variant that was asked for.
    #[error("{}", tr!("other-size", found = found, wanted = wanted))]
    OtherSize {
        /// Its size.
        found: Size,
        /// The size in the profile.
        wanted: Size,
    },
}

impl ReadError {
    /// Of two reasons, the one that is likelier to be about a real board, or else this one.
    pub fn or_likelier(self, other: Self) -> Self {
        if other.likelihood() > self.likelihood() { other } else { self }
    }

    /// From 0 to 1. The further a reader got, the likelier it had a board of its game before it.
    fn likelihood(&self) -> f32 {
        match self {
            Self::NoBoard => 0.0,
            Self::TooSmall { .. } => 0.1,
            Self::ColoursUnclear => 0.2,
            Self::TooManyColours { .. } => 0.3,
            // A few clear cells say little, so each board counts as having some more that are not.
            Self::Covered { grid, cells } => 1.0 - 0.6 * (cells.len() + 4) as f32 / (grid.size().area() + 4) as f32,
            // As likely as a large board of which a quarter is covered, or a tenth.
            Self::EdgesInDoubt => 0.85,
            Self::Impossible(_) | Self::OtherSize { .. } => 0.94,
        }
    }
}

/// Why a game will not play, or play on, a board that it has read.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Refusal {
    /// Some cells could not be read with confidence.
    #[error("{}", tr!("cells-doubtful", cells = Cell::list(_0)))]
    Doubtful(Vec<Cell>),
    /// The next move belongs in these cells, and something lies over them.
    #[error("{}", tr!("move-hidden", cells = Cell::list(_0)))]
    MoveHidden(Vec<Cell>),
    /// Some entries break the rules.
    #[error("{}", tr!("cells-conflict", cells = Cell::list(_0)))]
    Conflict(Vec<Cell>),
    /// The puzzle cannot be completed.
    #[error("{}", tr!("no-solution"))]
    NoSolution,
    /// The puzzle can be completed in more than one way.
    #[error("{}", tr!("several-solutions"))]
    SeveralSolutions,
    /// The app has no way that is known to take a symbol.
    #[error("{}", tr!("no-way-to-enter"))]
    NoWayToEnter,
    /// A move did not show, and could do harm if it were made twice.
    #[error("{}", tr!("not-repeated"))]
    NotRepeated,
    /// A reason that only this game has.
    #[error("{words}")]
    OwnReason {
        /// The cause, and the next step.
        words: Phrase,
        /// How a person can have the board played all the same.
        waiver: Option<Waiver>,
    },
    /// The game had ended before any move of ours.
    #[error("{}", tr!("already-over"))]
    AlreadyOver,
    /// The board changed in a way that no move explains.
    #[error("{}", tr!("cells-unexplained", cells = Cell::list(_0)))]
    Unexplained(Vec<Cell>),
    /// A move did something other than what was meant.
    #[error("{}", tr!("went-wrong", cell = _0))]
    WentWrong(Cell),
    /// Clicks land beside their cells, however they are aimed.
    #[error("{}", tr!("lands-elsewhere", meant = meant, landed = landed))]
    LandsElsewhere {
        /// The cell of the last one.
        meant: Cell,
        /// Where it landed.
        landed: Cell,
    },
}

impl Refusal {
    /// How a person can have the board played all the same.
    pub const fn waiver(&self) -> Option<Waiver> {
        match self {
            Self::SeveralSolutions => Some(PLAY_AMBIGUOUS),
            Self::OwnReason { waiver, .. } => *waiver,
            _ => None,
        }
    }

    /// The cells at fault, for marking in a preview.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Doubtful(cells) | Self::MoveHidden(cells) | Self::Conflict(cells) | Self::Unexplained(cells) => cells,
            Self::WentWrong(cell) => std::slice::from_ref(cell),
            _ => &[],
        }
    }
}
