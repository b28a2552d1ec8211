//! The Gomoku engine: against a plain search, in whole games, and through its protocol.
#![allow(clippy::unwrap_used, reason = "helpers of tests fail by panicking, as tests do")]

mod forced;
mod plain;
mod playing;
mod protocol;

use std::time::Duration;

use fastrand::Rng;
use gridling::games::Budget;
use gridling::games::gomoku::engine::{Analysis, Engine};
use gridling::games::inarow::{Board, Rule};
use gridling::geometry::Cell;

const RULES: [Rule; 2] = [Rule::FiveOrMore, Rule::ExactlyFive];

fn to_depth(board: &Board, rule: Rule, depth: u32) -> Analysis {
    Engine::to_depth(depth).analyse(board, board.to_move(), rule, &Budget::new(Duration::MAX)).unwrap()
}

/// An unfinished position of `side` lines, with up to `most` stones strewn over a corner of nine by nine.
fn strewn(seed: u64, rule: Rule, side: usize, most: usize) -> Board {
    let (rng, mut board) = (&mut Rng::with_seed(seed), Board::empty(side));
    let from = rng.usize(..2) * (side - 9);
    for _ in 0..rng.usize(10..most) {
        let (cell, side) = (Cell::new(from + rng.usize(..9), from + rng.usize(..9)), board.to_move());
        if board[cell].is_none() && board.line_through(cell, side, rule).is_none() {
            board[cell] = Some(side);
        }
    }
    board
}
