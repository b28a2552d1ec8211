//! Sudoku: reads the digits in any app, solves the puzzle, and fills it in.

mod board;
mod choices;
mod config;
mod find;
mod generate;
mod read;
mod rules;
mod seen;
mod solve;
mod specimens;
mod strategy;
mod text;

pub use board::{Board, CELLS, SIZE, are_peers};
pub use choices::EntryProblem;
pub use generate::generate;
pub use solve::{Solutions, solve};

use super::driver::Strategy;
use super::text::{BoardText, TextError, TextLayout};
use super::{AMBIGUOUS, Choice, Game, Options, ReadError, Rules, Search};
use crate::geometry::Size;
use crate::vision::grids::GridQuery;
use choices::{ENTRY, HINTS, SELECTION};

/// The game.
pub struct Sudoku;

impl Game for Sudoku {
    fn name(&self) -> &'static str {
        "sudoku"
    }

    fn allows(&self, size: Size) -> bool {
        size == SIZE
    }

    fn rules(&self, board: &BoardText, options: &Options) -> Result<Box<dyn Rules>, TextError> {
        Ok(Box::new(rules::SudokuRules::new(Board::parse(board)?, options)))
    }

    fn grids(&self, search: &Search) -> GridQuery {
        find::grids(search)
    }

    fn find(&self, search: &Search) -> Result<Box<dyn Strategy>, ReadError> {
        Ok(Box::new(strategy::DigitEntry::find(search)?))
    }

    fn choices(&self) -> &'static [Choice] {
        &[ENTRY, SELECTION, AMBIGUOUS, HINTS]
    }

    fn has_keypad(&self) -> bool {
        true
    }

    fn corrections(&self) -> &'static [char] {
        &['.', '1', '2', '3', '4', '5', '6', '7', '8', '9']
    }

    fn text_layout(&self) -> Box<dyn TextLayout> {
        Box::<text::Puzzles>::default()
    }
}
