//! A toy game, which shows all that a new game needs: rules, a reader and a practice model.
//!
//! A green tile goes with a click, a red one with a right click, and a blue one when it is dragged to
//! the yellow one in its row. A black token is slid left or right until it is on the last column.

mod model;
mod read;
mod rules;
mod tests;

pub use model::deal;

use gridling::games::driver::{Strategy, TurnByTurn};
use gridling::games::text::{BoardText, TextError};
use gridling::games::{Game, Options, ReadError, Rules, Search, SeenBoard};
use gridling::geometry::{Rgb, Size};
use gridling::vision::grids::{GridQuery, LatticeLimits, Source};

const SIZE: Size = Size { cols: 6, rows: 6 };
/// Each symbol of the text form, and its colour.
const TILES: [(char, Rgb); 6] = [
    ('.', [190, 190, 190]),
    ('g', [0, 170, 0]),
    ('r', [220, 0, 0]),
    ('b', [90, 0, 160]),
    ('y', [240, 200, 0]),
    ('t', [0, 0, 0]),
];

pub struct Toy;

impl Game for Toy {
    fn name(&self) -> &'static str {
        "toy"
    }

    fn allows(&self, size: Size) -> bool {
        size == SIZE
    }

    fn rules(&self, board: &BoardText, _: &Options) -> Result<Box<dyn Rules>, TextError> {
        let (size, symbols) = board.cells(String::new, Some)?;
        Ok(Box::new(rules::ToyRules::new(SeenBoard { size, symbols, doubtful: Vec::new() })))
    }

    fn grids(&self, _: &Search) -> GridQuery {
        let lattices = LatticeLimits { spans: SIZE.cols..=SIZE.cols, ..LatticeLimits::default() };
        GridQuery { sources: vec![Source::Cells], min_pitch: 12.0, lattices }
    }

    fn find(&self, search: &Search) -> Result<Box<dyn Strategy>, ReadError> {
        TurnByTurn::<read::ToyReader>::find(search)
    }
}
