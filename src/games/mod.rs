//! The games: rules and text forms, reading a board, and choosing moves.
//!
//! A game only answers questions. Capturing, clicking, waiting, retrying and stopping belong to
//! [`crate::player`].

mod budget;
mod coach;
mod errors;
mod evidence;
pub mod gomoku;
pub mod inarow;
mod options;
pub mod screen;
mod session;
pub mod sudoku;
pub mod text;
pub mod tictactoe;
pub mod tiles;
mod verdict;

pub use budget::Budget;
pub use coach::{Advice, Coach, Hint, Tip};
pub use errors::{ReadError, Refusal};
pub use evidence::Evidence;
pub use options::{Choice, Options, choice};
pub use session::{Mark, Move, MoveId, Next, Progress, Reading, Session, Sight};
pub use verdict::{Outcome, Outlook, Remark};

pub use crate::geometry::Pick;
use crate::geometry::{Frame, Size};
use crate::language::look_up;
use text::{BoardText, Layout, TextError};

/// Every game, in the order that the window lists them.
pub const GAMES: &[&dyn Game] = &[&tiles::Tiles, &sudoku::Sudoku, &gomoku::Gomoku, &tictactoe::TicTacToe];

/// The game with this [`Game::name`].
pub fn named(name: &str) -> Option<&'static dyn Game> {
    GAMES.iter().copied().find(|game| game.name() == name)
}

/// Every game's name, for a message.
pub fn names() -> String {
    GAMES.iter().map(|game| game.name()).collect::<Vec<_>>().join(", ")
}

/// One kind of game.
pub trait Game: Sync {
    /// Its name on the command line and in files.
    fn name(&self) -> &'static str;

    /// Its name for people, which is the message `game-NAME`.
    fn title(&self) -> String {
        look_up(&format!("game-{}", self.name())).unwrap_or_default()
    }

    /// What a person may choose about it. The window, the command line and the settings offer each.
    fn choices(&self) -> &'static [Choice] {
        &[]
    }

    /// Whether its apps may have a keypad, which a person can point out in [`Options::keypad`].
    fn has_keypad(&self) -> bool {
        false
    }

    /// Whether its board may lie in a frame of one colour, which a person can name in [`Options::border`].
    fn has_border(&self) -> bool {
        false
    }

    /// Whether it is played on boards of `size`.
    fn allows(&self, size: Size) -> bool;

    /// How much `reading` speaks for this game, where nobody has named it.
    fn evidence(&self, reading: &Reading) -> Evidence {
        Evidence::of_pieces(reading, 1)
    }

    /// Gives hints for one game.
    fn coach(&self, options: &Options) -> Box<dyn Coach>;

    /// Finds a board in `frame` and reads it.
    ///
    /// # Errors
    /// Why nothing in the picture, or at the picked place, is a playable board.
    fn locate(&self, frame: &Frame, options: &Options) -> Result<Box<dyn Session>, ReadError>;

    /// Finds its boards among lines of text.
    fn layout(&self) -> Box<dyn Layout> {
        Box::<text::Rows>::default()
    }

    /// Answers a board in text form.
    ///
    /// # Errors
    /// Where the text is not a board of this game.
    fn solve(&self, board: &BoardText, options: &Options, budget: &Budget) -> Result<Answer, TextError>;
}

/// What [`Game::solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The answer in text form; empty where there is none.
    pub text: String,
    /// Why it falls short of a solution, if it does.
    pub shortfall: Option<String>,
}
