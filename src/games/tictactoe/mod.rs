//! Tic-tac-toe: three in a row on three by three.

mod perfect;

use std::sync::LazyLock;

pub use perfect::best_moves;

use super::inarow::{BEGINS, Rule, SIDE, Variant};
use super::text::{BoardText, TextError};
use super::{Answer, Budget, Choice, Coach, Game, Options, ReadError, Session};
use crate::geometry::{Frame, Size};

static VARIANT: LazyLock<Variant> = LazyLock::new(|| Variant {
    profile: toml::from_str(include_str!("../../../config/tictactoe.toml")).expect("the embedded profile is valid"),
    rule: Rule::Three,
    chooser: |_, _| Box::new(|board, side, _| best_moves(board, side).first().map(|&cell| (cell, None))),
});

/// The game of tic-tac-toe.
pub struct TicTacToe;

impl Game for TicTacToe {
    fn name(&self) -> &'static str {
        "tictactoe"
    }

    fn choices(&self) -> &'static [Choice] {
        &[SIDE, BEGINS]
    }

    fn allows(&self, size: Size) -> bool {
        VARIANT.allows(size)
    }

    fn coach(&self, options: &Options) -> Box<dyn Coach> {
        VARIANT.coach(options)
    }

    fn locate(&self, frame: &Frame, options: &Options) -> Result<Box<dyn Session>, ReadError> {
        VARIANT.locate(frame, options)
    }

    fn solve(&self, board: &BoardText, options: &Options, budget: &Budget) -> Result<Answer, TextError> {
        VARIANT.solve(board, options, budget)
    }
}
