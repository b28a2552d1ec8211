//! Plans a whole game.
//!
//! Random scans find a full clear within a fraction of a millisecond. Where they do not, ever wider
//! beam searches look for one, or for the best score. The rest of the thinking time goes to
//! shortening the plan on every core, which means finding more clicks that take four tiles.

mod anneal;
mod beam;
mod bits;
mod group;
mod scan;
mod schedule;

use std::time::Duration;

use rayon::prelude::*;

use super::Board;
use crate::games::Budget;
use crate::geometry::Cell;
use bits::Layout;
use group::Group;

/// With no more tiles than this, a beam can try everything, and there is no need to think on.
const MAX_PROVABLE_TILES: usize = 16;

/// Shortening a plan for longer than this many of its clicks take costs more time than it saves.
const TURNS_OF_THOUGHT: u32 = 3;

/// How a plan will be played.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// From one click to the next.
    pub turn: Duration,
    /// The clicks that are sent by the time that the first shows. With several, few clicks count for
    /// less than short chains of clicks that wait for each other.
    pub lag: usize,
}

impl Pace {
    /// Only the number of clicks counts.
    pub const UNHURRIED: Self = Self { turn: Duration::MAX, lag: 1 };
}

/// Clicks to make, in order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The cells to click.
    pub clicks: Vec<Cell>,
    /// The tiles that remain afterwards.
    pub left: usize,
}

/// A line of play.
struct Line {
    groups: Vec<Group>,
    left: usize,
}

impl Line {
    /// Lower is better: the score comes before the number of clicks.
    fn cost(&self) -> (usize, usize) {
        (self.left, self.groups.len())
    }
}

/// The best plan found within `budget`. With no time at all, it is the first full clear found.
pub fn solve(board: &Board, budget: &Budget) -> Solution {
    solve_at(Pace::UNHURRIED, board, budget)
}

/// The plan that is soonest over at `pace`. The search for the best score may take all of `budget`.
pub fn solve_at(Pace { turn, lag }: Pace, board: &Board, budget: &Budget) -> Solution {
    let layout = Layout::of(board);
    let mut best = scan::first_clear(&layout);
    let mut proven = false;
    let is_small = layout.tile_count() <= MAX_PROVABLE_TILES;
    for width in beam::WIDTHS {
        if proven || budget.is_spent() || (best.left <= layout.lone_tiles() && !is_small) {
            break;
        }
        let (found, exhaustive) = beam::search(&layout, width, budget);
        (best, proven) = (std::cmp::min_by_key(best, found, Line::cost), exhaustive);
    }
    if !proven && !budget.is_spent() {
        let fours = Group::fours(&layout);
        let (time, seeds) = (
            budget.left().min(turn.saturating_mul(TURNS_OF_THOUGHT)),
            (0..rayon::current_num_threads() as u64).into_par_iter(),
        );
        let shortened = seeds.map(|seed| anneal::shorten(&layout, &fours, &best.groups, lag, seed, time, budget));
        best.groups = shortened.min_by_key(|&(_, turns)| turns).map_or(best.groups, |(plan, _)| plan);
    } else {
        best.groups = schedule::order(&layout, &best.groups, lag).0;
    }
    Solution { clicks: best.groups.iter().map(|group| layout.cell(group.click)).collect(), left: best.left }
}
