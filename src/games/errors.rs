//! Why a board cannot be read or will not be played.

use thiserror::Error;

use crate::geometry::{Cell, Grid, Size};

/// Why a picture gave no playable board.
#[derive(Clone, Debug, Error, PartialEq)]
pub enum ReadError {
    /// Nothing looks like a board.
    #[error("No board found. Bring the whole game into view and start it, or pick the board manually.")]
    NoBoard,
    /// Some cells hold neither a piece nor nothing.
    #[error(
        "This is not a playable board: {} of its cells show something else, such as a title, a \
         dialog or a hover mark. Start the game and uncover the board.",
        cells.len()
    )]
    Covered {
        /// Where the board seems to be.
        grid: Grid,
        /// The cells that show something else.
        cells: Vec<Cell>,
    },
    /// The pieces have more colours than a game has.
    #[error(
        "This is not a playable board: it has {found} colours, and the most is {most}. Check that the game is in view."
    )]
    TooManyColours {
        /// The colours counted.
        found: usize,
        /// The limit.
        most: usize,
    },
    /// The pieces' colours run into each other.
    #[error("The colours on this board cannot be told apart safely. Zoom in, or turn on the game's shapes.")]
    ColoursUnclear,
    /// A few cells, as in a how-to figure.
    #[error(
        "This is not a playable board: at {size} cells it is too small, like a how-to figure. Bring the game itself into view."
    )]
    TooSmall {
        /// Its size.
        size: Size,
    },
    /// One side has more pieces than taking turns allows.
    #[error(
        "This is not a playable board: one side has {} pieces and the other {}. Move the pointer off the board, or start a new game.",
        counts[0], counts[1]
    )]
    UnevenSides {
        /// The pieces of each side.
        counts: [usize; 2],
    },
    /// The cells are clear, but not where the board begins and ends.
    #[error("The edges of the board are in doubt. Bring all of it into view, or pick it manually.")]
    EdgesInDoubt,
}

/// Why a game will not play, or play on, a board that it has read.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum Refusal {
    /// Some cells could not be read with confidence.
    #[error("These cells (row,col) could not be read for certain: {}. Correct them in the preview, or zoom in.", Cell::list(.0))]
    Doubtful(Vec<Cell>),
    /// Some entries break the rules.
    #[error("These cells (row,col) conflict: {}. Erase the wrong entry in the game, or correct a misread cell in the preview.", Cell::list(.0))]
    Conflict(Vec<Cell>),
    /// The puzzle cannot be completed.
    #[error(
        "This puzzle has no solution. Erase your own entries in the game, or correct a misread cell in the preview."
    )]
    NoSolution,
    /// The puzzle can be completed in more than one way.
    #[error(
        "This puzzle has several solutions, so a clue may have been missed. Check the reading. To go on, press Play anyway or pass --set ambiguous=play."
    )]
    SeveralSolutions,
    /// The game takes no keys, and no keypad was found.
    #[error("No way to enter a digit was found. Bring the game's keypad into view, or pick it manually.")]
    NoKeypad,
    /// Entries come out as pencil marks.
    #[error("The game is in notes mode. Turn notes off and start again.")]
    NotesMode,
    /// The game had ended before any move of ours.
    #[error("This game is already over. Begin a new one, then start again.")]
    AlreadyOver,
    /// The board changed in a way that no move explains.
    #[error("These cells (row,col) changed in a way that no move explains: {}. Check the game, then start again.", Cell::list(.0))]
    Unexplained(Vec<Cell>),
    /// A move did something other than what was meant.
    #[error("The game did not take the move at {0} (row,col) as it was meant. Check that cell, then start again.")]
    WentWrong(Cell),
}

impl Refusal {
    /// The choice, as a key and a value, with which a person can have the board played all the same.
    pub fn waiver(&self) -> Option<(&'static str, &'static str)> {
        (*self == Self::SeveralSolutions).then_some(("ambiguous", "play"))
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
