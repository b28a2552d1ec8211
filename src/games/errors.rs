//! Why a board cannot be read or will not be played.

use thiserror::Error;

use crate::geometry::{Cell, Grid, Size};
use crate::language::tr;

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
    /// One side has more pieces than taking turns allows.
    #[error("{}", tr!("uneven-sides", one = counts[0], other = counts[1]))]
    UnevenSides {
        /// The pieces of each side.
        counts: [usize; 2],
    },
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

/// Why a game will not play, or play on, a board that it has read.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Refusal {
    /// Some cells could not be read with confidence.
    #[error("{}", tr!("cells-doubtful", cells = Cell::list(_0)))]
    Doubtful(Vec<Cell>),
    /// Some entries break the rules.
    #[error("{}", tr!("cells-conflict", cells = Cell::list(_0)))]
    Conflict(Vec<Cell>),
    /// The puzzle cannot be completed.
    #[error("{}", tr!("no-solution"))]
    NoSolution,
    /// The puzzle can be completed in more than one way.
    #[error("{}", tr!("several-solutions"))]
    SeveralSolutions,
    /// The game takes no keys, and no keypad was found.
    #[error("{}", tr!("no-keypad"))]
    NoKeypad,
    /// The game takes no keys, and the digits beside it may be no keypad.
    #[error("{}", tr!("keypad-in-doubt"))]
    KeypadInDoubt,
    /// Nothing on the screen shows which cell or digit is selected.
    #[error("{}", tr!("selection-unseen"))]
    SelectionUnseen,
    /// The picture is so bright that some pieces do not show in it.
    #[error("{}", tr!("washed-out"))]
    WashedOut,
    /// Entries come out as pencil marks.
    #[error("{}", tr!("notes-mode"))]
    NotesMode,
    /// The game had ended before any move of ours.
    #[error("{}", tr!("already-over"))]
    AlreadyOver,
    /// The board changed in a way that no move explains.
    #[error("{}", tr!("cells-unexplained", cells = Cell::list(_0)))]
    Unexplained(Vec<Cell>),
    /// A move did something other than what was meant.
    #[error("{}", tr!("went-wrong", cell = _0))]
    WentWrong(Cell),
}

impl Refusal {
    /// The choice, as a key and a value, with which a person can have the board played all the same.
    pub fn waiver(&self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::SeveralSolutions => Some(super::sudoku::PLAY_AMBIGUOUS),
            Self::KeypadInDoubt => Some(super::sudoku::USE_KEYPAD),
            Self::SelectionUnseen => Some(super::sudoku::TRUST_SELECTION),
            _ => None,
        }
    }

    /// The cells at fault, for marking in a preview.
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Doubtful(cells) | Self::Conflict(cells) | Self::Unexplained(cells) => cells,
            Self::WentWrong(cell) => std::slice::from_ref(cell),
            _ => &[],
        }
    }
}
