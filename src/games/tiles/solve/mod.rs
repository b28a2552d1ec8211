//! Plans a whole game.
//!
//! Random scans find a full clear within a fraction of a millisecond. The rest of the thinking time
//! goes to beam searches for a shorter one, which means one with more clicks that take four tiles.
//! A beam that never had to drop a position has tried everything, and ends the search early.

mod beam;
mod bits;
mod lanes;
mod scan;

use super::Board;
use crate::games::{Budget, Remark};
use crate::geometry::Cell;
use bits::Layout;

/// Clicks to make, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The cells to click.
    pub clicks: Vec<Cell>,
    /// The tiles that remain afterwards.
    pub left: usize,
}

impl Solution {
    /// What to tell the person about it.
    pub fn remark(&self) -> Remark {
        match (self.clicks.len(), self.left) {
            (clicks, 0) => Remark::FullClear { clicks },
            (clicks, left) => Remark::BestEffort { clicks, left },
        }
    }

    /// Lower is better: the score comes before the number of clicks.
    fn cost(&self) -> (usize, usize) {
        (self.left, self.clicks.len())
    }
}

/// The best plan found within `budget`. With no time at all, it is the first full clear found.
pub fn solve(board: &Board, budget: &Budget) -> Solution {
    let layout = Layout::of(board);
    let mut best = scan::first_clear(&layout);
    let shortest_possible = (0, board.tile_count().div_ceil(4));
    for round in 0.. {
        if budget.is_spent() || best.cost() == shortest_possible {
            break;
        }
        let (found, exhaustive) = beam::search(&layout, &best, round, budget);
        best = std::cmp::min_by_key(best, found, Solution::cost);
        if exhaustive {
            break;
        }
    }
    best
}
