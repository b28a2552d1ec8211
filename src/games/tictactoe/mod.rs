//! Tic-tac-toe: three in a row on three by three.

mod perfect;

use std::sync::LazyLock;

pub use perfect::best_moves;

use super::driver::{Strategy, TurnByTurn};
use super::inarow::{BEGINS, Board, BoardLimits, Chooser, RowReader, RowRules, Rule, SIDE, Side};
use super::text::{BoardText, TextError};
use super::{Budget, Choice, Game, Options, ReadError, Rules, Search};
use crate::geometry::{Cell, Size};
use crate::language::Phrase;
use crate::vision::grids::{GridQuery, LatticeLimits, Source};

static LIMITS: LazyLock<BoardLimits> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../config/tictactoe.toml")).expect("the embedded file is valid")
});

/// The game of tic-tac-toe.
pub struct TicTacToe;

struct PerfectPlay;

impl Chooser for PerfectPlay {
    fn choose(&mut self, board: &Board, side: Side, _: Rule, _: &Budget) -> Option<(Cell, Option<Phrase>)> {
        best_moves(board, side).first().map(|&cell| (cell, None))
    }
}

impl Game for TicTacToe {
    fn name(&self) -> &'static str {
        "tictactoe"
    }

    fn allows(&self, size: Size) -> bool {
        LIMITS.allow(size)
    }

    fn rules(&self, board: &BoardText, options: &Options) -> Result<Box<dyn Rules>, TextError> {
        RowRules::parse(board, LIMITS.sides(), Rule::Three, options, PerfectPlay)
    }

    /// A dragged rectangle serves where the lines are drawn freehand.
    fn grids(&self, search: &Search) -> GridQuery {
        let sources = [Source::ThreeByThree].into_iter().chain(search.dragged(Size { cols: 3, rows: 3 })).collect();
        GridQuery { sources, min_pitch: LIMITS.min_cell, lattices: LatticeLimits::default() }
    }

    fn find(&self, search: &Search) -> Result<Box<dyn Strategy>, ReadError> {
        TurnByTurn::<RowReader>::find(search)
    }

    fn choices(&self) -> &'static [Choice] {
        &[SIDE, BEGINS]
    }
}
