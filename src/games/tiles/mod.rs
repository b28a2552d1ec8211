//! Color Tiles (打豆豆): click an empty cell, and of the nearest tiles in the four directions, those
//! that share a colour vanish.

mod coach;
mod field;
mod locate;
mod lost;
mod plan;
mod profile;
mod rules;
mod session;
pub mod solve;
mod survey;
mod watch;

pub use rules::{Board, Colour};

use super::text::{BoardText, TextError};
use super::{Answer, Budget, Coach, Game, Options, ReadError, Session};
use crate::geometry::{Cell, Frame, Size};

/// The game, for [`super::GAMES`].
pub struct Tiles;

impl Game for Tiles {
    fn name(&self) -> &'static str {
        "tiles"
    }

    fn allows(&self, size: Size) -> bool {
        [size.cols, size.rows].iter().all(|side| (2..=Board::MAX_SIDE).contains(side))
    }

    fn has_border(&self) -> bool {
        true
    }

    fn coach(&self, _: &Options) -> Box<dyn Coach> {
        Box::<coach::TilesCoach>::default()
    }

    fn locate(&self, frame: &Frame, options: &Options) -> Result<Box<dyn Session>, ReadError> {
        Ok(Box::new(session::TilesSession::new(locate::find(frame, options)?)))
    }

    fn solve(&self, board: &BoardText, _: &Options, budget: &Budget) -> Result<Answer, TextError> {
        let solution = solve::solve(&Board::try_from(board)?, budget);
        Ok(Answer {
            text: Cell::list(&solution.clicks),
            shortfall: (solution.left > 0).then(|| solution.remark().to_string()),
        })
    }
}
