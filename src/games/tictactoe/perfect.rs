//! Perfect tic-tac-toe.
//!
//! Minimax ranks the moves: a win, and the soonest; else a draw; else the latest loss. Among equals
//! it takes the move most likely to win against an opponent who plays at random, which is the one
//! that leaves the most ways to go wrong.

use std::cmp::Ordering;
use std::collections::HashMap;

use crate::games::inarow::{Board, Rule, Side};
use crate::geometry::Cell;

/// What a position is worth to us.
#[derive(Clone, Copy)]
struct Worth {
    /// Against best play: 0 for a draw, else one more than the cells left empty, negative for a loss.
    sure: i8,
    /// The chance of winning against random play.
    chance: f64,
}

impl Worth {
    /// Chances this close are the same but for rounding.
    const ROUNDING: f64 = 1e-9;

    fn compare(self, other: Self) -> Ordering {
        let differ = (self.chance - other.chance).abs() > Self::ROUNDING;
        self.sure.cmp(&other.sure).then(if differ { self.chance.total_cmp(&other.chance) } else { Ordering::Equal })
    }
}

/// All the best moves of `side` on an unfinished board, in reading order.
pub fn best_moves(board: &Board, side: Side) -> Vec<Cell> {
    let mut solver = Solver { ours: side, known: HashMap::new() };
    let moves: Vec<_> = board.empties().map(|cell| (cell, solver.after(board, cell, side))).collect();
    let is_best = |worth: Worth| moves.iter().all(|&(_, other)| worth.compare(other).is_ge());
    moves.iter().filter(|&&(_, worth)| is_best(worth)).map(|&(cell, _)| cell).collect()
}

struct Solver {
    ours: Side,
    known: HashMap<Board, Worth>,
}

impl Solver {
    /// The worth of `board` once `mover` has played at `cell`.
    fn after(&mut self, board: &Board, cell: Cell, mover: Side) -> Worth {
        let board = board.with(cell, mover);
        if let Some(&worth) = self.known.get(&board) {
            return worth;
        }
        let left = board.empties().count();
        let worth = if board.line_through(cell, mover, Rule::Three).is_some() {
            let sure = left as i8 + 1;
            if mover == self.ours { Worth { sure, chance: 1.0 } } else { Worth { sure: -sure, chance: 0.0 } }
        } else {
            let replies: Vec<_> = board.empties().map(|reply| self.after(&board, reply, !mover)).collect();
            let chosen = if mover == self.ours {
                let chance = replies.iter().map(|reply| reply.chance).sum::<f64>() / left as f64;
                replies.iter().map(|reply| reply.sure).min().map(|sure| Worth { sure, chance })
            } else {
                replies.into_iter().max_by(|a, b| a.compare(*b))
            };
            chosen.unwrap_or(Worth { sure: 0, chance: 0.0 })
        };
        self.known.insert(board, worth);
        worth
    }
}
