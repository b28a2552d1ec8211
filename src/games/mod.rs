//! The games, and the one driver that follows any of them on a screen.
//!
//! A game is [`Rules`] and a [`Reader`]. Capturing, clicking, waiting, retrying and stopping belong
//! to [`crate::player`].

mod action;
mod budget;
pub mod driver;
mod errors;
mod evidence;
mod list;
mod options;
mod outcome;
mod reader;
mod rules;
pub mod screen;
mod search;
pub mod text;

pub mod gomoku;
pub mod inarow;
pub mod sudoku;
pub mod tictactoe;
pub mod tiles;

pub use action::{Action, Direction};
pub use budget::{Budget, Speed};
pub use driver::Driver;
pub use errors::{ReadError, Refusal};
pub use evidence::Evidence;
pub(crate) use list::with_games;
pub use list::{GAMES, named, names};
pub use options::{AMBIGUOUS, Choice, Options, PLAY_AMBIGUOUS, Waiver, choice};
pub use outcome::{Outcome, Progress};
pub use reader::{Found, Mark, Reader, Reading};
pub use rules::{Answer, Change, Clarity, ExpectedEnd, Plan, Rules, SeenBoard, Turn};
pub use search::{Search, is_picked, takes_up};

pub use crate::geometry::Pick;
use crate::geometry::Size;
use crate::language::look_up;
use crate::vision::grids::GridQuery;
use driver::Strategy;
use text::{BoardText, TextError, TextLayout};

/// One kind of game.
pub trait Game: Sync {
    /// Its name on the command line and in files.
    fn name(&self) -> &'static str;

    /// Whether it is played on boards of `size`.
    fn allows(&self, size: Size) -> bool;

    /// Its rules, at the position in `board`.
    ///
    /// # Errors
    /// Where the text is not a board of this game.
    fn rules(&self, board: &BoardText, options: &Options) -> Result<Box<dyn Rules>, TextError>;

    /// The grids that may be its board.
    fn grids(&self, search: &Search) -> GridQuery;

    /// Finds its board: for most games, with [`driver::TurnByTurn::find`] and their [`Reader`].
    ///
    /// # Errors
    /// Why `search` finds no playable board.
    fn find(&self, search: &Search) -> Result<Box<dyn Strategy>, ReadError>;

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

    /// The symbols that a person may correct a cell to; none if its readings are final.
    fn corrections(&self) -> &'static [char] {
        &[]
    }

    /// How much `reading` speaks for this game, where nobody has named it.
    fn evidence(&self, reading: &Reading) -> Evidence {
        Evidence::of_pieces(reading, 1)
    }

    /// Finds its boards among lines of text.
    fn text_layout(&self) -> Box<dyn TextLayout> {
        Box::<text::Rows>::default()
    }
}
