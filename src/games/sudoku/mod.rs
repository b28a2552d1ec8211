//! Sudoku: reads the digits in any app, solves the puzzle, and fills it in.

mod compare;
mod entry;
mod fill;
mod find;
mod generate;
mod keypad;
mod look;
mod probe;
mod read;
mod rules;
mod session;
mod solve;
mod watch;

use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;

pub use generate::generate;
pub use rules::{Board, CELLS, SIZE, are_peers};
pub use solve::{Solutions, solve};

use super::text::{BoardText, TextError};
use super::{Answer, Budget, Choice, Game, Options, ReadError, Session};
use crate::geometry::{Cell, Frame};
use entry::Way;

const ENTRY: Choice = Choice {
    key: "entry",
    label: "Enter digits by",
    values: &[
        ("auto", "Whatever the game takes"),
        ("keys", "Cell, then keyboard"),
        ("cell-first", "Cell, then keypad"),
        ("digit-first", "Keypad, then cell"),
    ],
};

const AMBIGUOUS: Choice = Choice {
    key: "ambiguous",
    label: "With several solutions",
    values: &[("refuse", "Enter nothing"), ("play", "Enter one of them")],
};

/// The way of entry that a person chose, if they did.
fn chosen_way(options: &Options) -> Option<Way> {
    match options.value(&ENTRY) {
        "keys" => Some(Way::Keys),
        "cell-first" => Some(Way::CellFirst),
        "digit-first" => Some(Way::DigitFirst),
        _ => None,
    }
}

/// `config/sudoku.toml`, which explains each field.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Profile {
    confidence: f32,
    fewest_digits: usize,
    settle_ms: u64,
}

impl Profile {
    fn settle(&self) -> Duration {
        Duration::from_millis(self.settle_ms)
    }
}

static PROFILE: LazyLock<Profile> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../config/sudoku.toml")).expect("the built-in profile is valid")
});

/// The game.
pub struct Sudoku;

impl Game for Sudoku {
    fn name(&self) -> &'static str {
        "sudoku"
    }

    fn title(&self) -> &'static str {
        "Sudoku"
    }

    fn choices(&self) -> &'static [Choice] {
        &[ENTRY, AMBIGUOUS]
    }

    fn has_keypad(&self) -> bool {
        true
    }

    fn locate(&self, frame: &Frame, options: &Options) -> Result<Box<dyn Session>, ReadError> {
        Ok(Box::new(session::Play::locate(frame, options)?))
    }

    fn is_whole_board(&self, line: &str) -> bool {
        // A line that is much too long for a row is a board, even with a cell too few: its error then says so.
        line.contains('/') || line.bytes().filter(|byte| !byte.is_ascii_whitespace()).nth(2 * SIZE.cols).is_some()
    }

    fn solve(&self, text: &BoardText, options: &Options, _budget: &Budget) -> Result<Answer, TextError> {
        let board = Board::parse(text)?;
        let unanswered = |why: String| Answer { text: String::new(), shortfall: Some(why) };
        Ok(match solve(&board) {
            Solutions::Several(_) if options.value(&AMBIGUOUS) != "play" => unanswered(
                "This puzzle has several solutions, so a clue may be missing. Check it, or set \"ambiguous\" to \"play\" for one of them."
                    .to_owned(),
            ),
            Solutions::One(solution) | Solutions::Several(solution) => Answer { text: solution.line(), shortfall: None },
            Solutions::None => match Cell::list(&board.conflicts()) {
                cells if cells.is_empty() => unanswered("This puzzle has no solution. Check its digits.".to_owned()),
                cells => unanswered(format!("This puzzle has no solution: these cells (row,col) conflict: {cells}.")),
            },
        })
    }
}
