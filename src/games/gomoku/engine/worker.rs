//! One thread's share of a search: its position, its clock and what it has learnt on the way.

use std::sync::atomic::{AtomicBool, Ordering};

use super::evaluator::{Evaluator, Ranked};
use super::network::Network;
use super::points::{POINTS, Point};
use super::position::Position;
use super::table::Table;
use super::threats::Verdict;
use super::tuning::Tuning;
use super::{Limits, MAX_PLY, ODDS_SCALE, Score, WIN};
use crate::games::Budget;

/// Effort between looks at the clock: about a tenth of a millisecond. A search always gets this much.
const CLOCK_INTERVAL: u64 = 512;
/// Effort is counted in moves played. Running the network takes as long as this many.
const JUDGING_EFFORT: u64 = 2;
/// The network's scores stay below this, far from those of wins.
const MAX_VALUE: Score = 4000;
/// How many values a thread remembers.
const VALUES: usize = 1 << 16;

/// An error counts for at most this much.
const MAX_ERROR: Score = 250;
/// The share that an error found by a search of one move has in the running mean.
const ERROR_SHARE: f32 = 0.03;

/// A point off every board.
pub const NOWHERE: Point = Point(POINTS as u16 - 1);

/// Which moves have refuted others.
pub struct Record {
    /// By side and point, from -1 for always failing to 1.
    pub history: Box<[[f32; POINTS]; 2]>,
    /// By side, the last refutation of a move at each point.
    pub counters: Box<[[Point; POINTS]; 2]>,
    /// The last refutation at each distance from the root.
    pub killers: [Point; MAX_PLY + 1],
}

impl Default for Record {
    fn default() -> Self {
        let (history, counters) = (Box::new([[0.0; POINTS]; 2]), Box::new([[NOWHERE; POINTS]; 2]));
        Self { history, counters, killers: [NOWHERE; MAX_PLY + 1] }
    }
}

/// What the threads of one search share.
pub struct Shared<'a> {
    pub network: &'a Network,
    pub tuning: Tuning,
    pub table: &'a Table,
    pub limits: Limits,
    pub budget: &'a Budget,
    /// Set by the first thread that has nothing left to find.
    pub done: AtomicBool,
}

/// What a thread keeps from one search to the next.
pub struct Notes {
    pub record: Record,
    /// The top of a position's hash, and its value.
    values: Vec<(u16, i16)>,
    /// By mover and last move, how much better searches have found a position than it looked.
    errors: Box<[[f32; POINTS]; 2]>,
}

impl Default for Notes {
    fn default() -> Self {
        Self { record: Record::default(), values: vec![(0, 0); VALUES], errors: Box::new([[0.0; POINTS]; 2]) }
    }
}

/// A thread that searches.
pub struct Worker<'a> {
    pub shared: &'a Shared<'a>,
    pub notes: &'a mut Notes,
    pub position: Position,
    pub evaluator: Evaluator<'a>,
    /// The moves of every position on the current line, end to end.
    pub moves: Vec<Ranked>,
    /// The positions visited.
    pub nodes: u64,
    /// The work done, which follows the time taken but is the same on every machine.
    pub effort: u64,
    /// Whether time ran out. Scores mean nothing from then on.
    pub stopped: bool,
    next_look: u64,
    root_stones: usize,
}

impl<'a> Worker<'a> {
    pub fn new(shared: &'a Shared<'a>, notes: &'a mut Notes, position: Position) -> Self {
        Self {
            shared,
            notes,
            root_stones: position.stones(),
            position,
            evaluator: Evaluator::new(shared.network),
            moves: Vec::new(),
            nodes: 0,
            effort: 0,
            stopped: false,
            next_look: CLOCK_INTERVAL,
        }
    }

    /// The moves played since the root.
    pub const fn ply(&self) -> usize {
        self.position.stones() - self.root_stones
    }

    /// What `then` makes of the position after a move at `point`.
    #[inline]
    pub fn after<T>(&mut self, point: Point, then: impl FnOnce(&mut Self) -> T) -> T {
        self.nodes += 1;
        self.effort += 1;
        if self.effort >= self.next_look {
            self.look_at_the_clock();
        }
        self.position.play(point);
        let result = then(self);
        self.position.undo();
        self.evaluator.rewind(self.position.stones());
        result
    }

    #[cold]
    fn look_at_the_clock(&mut self) {
        let Shared { limits, budget, done, .. } = self.shared;
        self.next_look += CLOCK_INTERVAL;
        self.stopped |= self.effort >= limits.effort || done.load(Ordering::Relaxed) || budget.is_spent();
    }

    /// The score where the threats on the board already settle the game.
    #[inline]
    pub fn decided(&self) -> Option<Score> {
        self.position.verdict().map(|verdict| match verdict {
            Verdict::Wins(plies) => WIN - (self.ply() + plies) as Score,
            Verdict::Loses(plies) => (self.ply() + plies) as Score - WIN,
        })
    }

    /// How much better searches have found a position than it looked, after the move that was just made.
    #[inline]
    pub fn usual_error(&mut self) -> &mut f32 {
        &mut self.notes.errors[self.position.mover()][self.position.history().next().map_or(0, Point::index)]
    }

    /// Notes that a search to `depth` found the position better than it looked by `error`.
    pub fn note_error(&mut self, error: Score, depth: f32) {
        let usual = self.usual_error();
        *usual += ERROR_SHARE * depth.clamp(1.0, 8.0) * (error.clamp(-MAX_ERROR, MAX_ERROR) as f32 - *usual);
    }

    /// How good the position looks for the mover, without searching.
    #[inline]
    pub fn value(&mut self) -> Score {
        let hash = self.position.hash();
        let (check, known) = ((hash >> 48) as u16, &mut self.notes.values[hash as usize % VALUES]);
        if known.0 != check {
            self.effort += JUDGING_EFFORT;
            let value = (self.evaluator.judge(&self.position).value * ODDS_SCALE) as Score;
            *known = (check, value.clamp(-MAX_VALUE, MAX_VALUE) as i16);
        }
        known.1.into()
    }
}
