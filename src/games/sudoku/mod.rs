//! Sudoku: reads the digits in any app, solves the puzzle, and fills it in.

mod coach;
mod compare;
mod entry;
mod fill;
mod find;
mod generate;
mod keypad;
mod learn;
mod look;
mod read;
mod recorded;
mod rules;
mod selection;
mod session;
mod solve;
mod text;
mod watch;

use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;

pub use generate::generate;
pub use rules::{Board, CELLS, SIZE, are_peers};
pub use solve::{Solutions, solve};

use super::text::{BoardText, Layout, TextError};
use super::{Answer, Budget, Choice, Coach, Game, Options, ReadError, Refusal, Session};
use crate::geometry::{Cell, Frame, Size};
use crate::language::tr;
use entry::Way;

const ENTRY: Choice = Choice { key: "entry", values: &["auto", "keys", "cell-first", "digit-first"] };
/// The choice, as a key and a value, by which a puzzle with several solutions is played.
pub(super) const PLAY_AMBIGUOUS: (&str, &str) = ("ambiguous", "play");
const AMBIGUOUS: Choice = Choice { key: PLAY_AMBIGUOUS.0, values: &["refuse", PLAY_AMBIGUOUS.1] };
/// The choices by which digits that may be no keypad are clicked, and by which a selection need not show.
pub(super) const USE_KEYPAD: (&str, &str) = (ENTRY.key, "cell-first");
pub(super) const TRUST_SELECTION: (&str, &str) = ("selection", "trust");
const SELECTION: Choice = Choice { key: TRUST_SELECTION.0, values: &["check", TRUST_SELECTION.1] };
const HINTS: Choice = Choice { key: "hints", values: &["one", "all"] };

/// The solution of `board`, or one of several if the person has chosen so.
fn solution(board: &Board, options: &Options) -> Result<Board, Refusal> {
    match solve(board) {
        Solutions::None if board.conflicts().is_empty() => Err(Refusal::NoSolution),
        Solutions::None => Err(Refusal::Conflict(board.conflicts())),
        Solutions::Several(_) if options.value(&AMBIGUOUS) != PLAY_AMBIGUOUS.1 => Err(Refusal::SeveralSolutions),
        Solutions::One(solution) | Solutions::Several(solution) => Ok(solution),
    }
}

impl std::str::FromStr for Board {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Self::parse(&BoardText::on_line(1, text))
    }
}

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

    fn choices(&self) -> &'static [Choice] {
        &[ENTRY, SELECTION, AMBIGUOUS, HINTS]
    }

    fn has_keypad(&self) -> bool {
        true
    }

    fn allows(&self, size: Size) -> bool {
        size == SIZE
    }

    fn coach(&self, options: &Options) -> Box<dyn Coach> {
        Box::new(coach::SudokuCoach::new(options))
    }

    fn locate(&self, frame: &Frame, options: &Options) -> Result<Box<dyn Session>, ReadError> {
        Ok(Box::new(session::Play::locate(frame, options)?))
    }

    fn layout(&self) -> Box<dyn Layout> {
        Box::<text::Puzzles>::default()
    }

    fn solve(&self, text: &BoardText, options: &Options, _budget: &Budget) -> Result<Answer, TextError> {
        let unanswered = |why: String| Answer { text: String::new(), shortfall: Some(why) };
        Ok(match solution(&Board::parse(text)?, options) {
            Ok(solution) => Answer { text: solution.line(), shortfall: None },
            Err(Refusal::SeveralSolutions) => unanswered(tr!("text-several-solutions")),
            Err(Refusal::Conflict(cells)) => unanswered(tr!("text-conflict", cells = Cell::list(&cells))),
            Err(_) => unanswered(tr!("text-no-solution")),
        })
    }
}
