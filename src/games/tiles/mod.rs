//! Color Tiles (打豆豆): click an empty cell, and of the nearest tiles in the four directions, those
//! that share a colour vanish.

mod band;
mod board;
mod config;
mod field;
mod ground;
mod locate;
mod rules;
pub mod solve;
mod strategy;
mod survey;
mod watch;

pub use board::{Board, Colour};
pub use strategy::washed_out;

use super::driver::Strategy;
use super::text::{BoardText, TextError};
use super::{Game, Options, ReadError, Rules, Search};
use crate::geometry::Size;
use crate::vision::grids::GridQuery;

/// The game, for [`super::GAMES`].
pub struct Tiles;

impl Game for Tiles {
    fn name(&self) -> &'static str {
        "tiles"
    }

    fn allows(&self, size: Size) -> bool {
        [size.cols, size.rows].iter().all(|side| (2..=Board::MAX_SIDE).contains(side))
    }

    fn rules(&self, board: &BoardText, _: &Options) -> Result<Box<dyn Rules>, TextError> {
        Ok(Box::new(rules::TilesRules::new(Board::try_from(board)?)))
    }

    fn grids(&self, search: &Search) -> GridQuery {
        locate::grids(search)
    }

    fn find(&self, search: &Search) -> Result<Box<dyn Strategy>, ReadError> {
        Ok(Box::new(strategy::ClickStream::new(search.best(|candidate| locate::learn(candidate, search))?.reader)))
    }

    fn has_border(&self) -> bool {
        true
    }
}
