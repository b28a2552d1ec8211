//! The Gomoku engine: alpha-beta search over line patterns, steered by a small network.
//!
//! | file | its job |
//! |---|---|
//! | `points`, `lines` | points as bits, and what a stone makes along a line as tables |
//! | `position`, `threats` | keep those lines up to date, and say what they force |
//! | `network`, `evaluator` | judge a position and rank its moves |
//! | `root`, `search`, `fours` | look ahead |
//! | `ordering`, `table`, `worker` | what a search remembers on the way |
//! | `tuning` | the numbers that steer it |
//!
//! A five, a forced block and an open four are played without a search, so no budget is too short for them.

pub mod evaluator;
mod fours;
pub mod lines;
pub mod network;
mod ordering;
pub mod points;
pub mod position;
mod root;
mod search;
mod table;
pub mod threats;
pub mod tuning;
mod worker;

pub use points::MAX_SIDE;

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::Outlook;
use crate::games::Budget;
use crate::games::inarow::{Board, Rule, Side};
use crate::geometry::Cell;
use network::Network;
use position::Position;
use root::Finding;
use table::Table;
use tuning::Tuning;
use worker::{Notes, Shared, Worker};

/// How good a position is for the side to move.
type Score = i32;
/// A score is this many times the logarithm of the odds of winning.
pub const ODDS_SCALE: f32 = 200.0;
/// The score of a five on the board. Each move until then takes one off.
const WIN: Score = 30_000;
/// Scores from here up are forced wins.
const WON: Score = WIN - 1_000;
/// The longest line that is followed.
const MAX_PLY: usize = 120;
/// The memory that an engine may use unless it is told otherwise.
pub const DEFAULT_MEMORY: usize = 128 << 20;
/// What the program takes besides its hash table and threads, with room to spare.
const PROGRAM_MEMORY: usize = 16 << 20;
/// What each thread takes, its stack included.
const THREAD_MEMORY: usize = 1 << 20;
/// The hash table that one thread makes good use of, for each millisecond. A larger one only costs time to clear.
const TABLE_PER_MS: usize = 64 << 10;
/// The same for each unit of effort.
const TABLE_PER_EFFORT: usize = 64;

/// Limits that give the same move on every machine, with one thread and time enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How many moves to look ahead.
    pub depth: u32,
    /// How much work to do; a unit is about a fifth of a microsecond.
    pub effort: u64,
}

impl Limits {
    /// Limits that no search reaches in the time that anyone would wait.
    pub const NONE: Self = Self { depth: 60, effort: u64::MAX };
}

/// The engine's move, and what lies behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// Where to play.
    pub best: Cell,
    /// What it expects.
    pub outlook: Outlook,
    /// How many moves ahead it looked, not counting forced ones; 0 if the move itself is forced, or the first.
    pub depth: u32,
    /// How many positions it visited.
    pub nodes: u64,
}

/// A player. What it finds out about one position helps with the next, so keep it for a whole game.
pub struct Engine {
    /// How many threads search. Fewer do if their memory would pass the limit.
    pub threads: NonZeroUsize,
    /// The most bytes that the whole program may take.
    pub memory: usize,
    /// Where a search ends if its time does not end first.
    pub limits: Limits,
    network: Arc<Network>,
    tuning: Tuning,
    table: Table,
    notes: Vec<Notes>,
}

impl Engine {
    /// The engine that ships, on this many `threads` or on all cores.
    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        let threads = threads.or(std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
        Self { threads, ..Self::with(Network::trained(), Tuning::tuned(), Limits::NONE) }
    }

    /// The engine that ships, on one thread and looking at most `depth` moves ahead.
    pub fn to_depth(depth: u32) -> Self {
        Self::with(Network::trained(), Tuning::tuned(), Limits { depth, ..Limits::NONE })
    }

    /// An engine on one thread that knows what it is given.
    pub fn with(network: Arc<Network>, tuning: Tuning, limits: Limits) -> Self {
        let (threads, memory) = (NonZeroUsize::MIN, DEFAULT_MEMORY);
        Self { threads, memory, limits, network, tuning, table: Table::default(), notes: Vec::new() }
    }

    /// The best move of `side` that is found within `budget`, unless the board is full.
    ///
    /// # Panics
    /// If the board has more than [`MAX_SIDE`] lines.
    pub fn analyse(&mut self, board: &Board, side: Side, rule: Rule, budget: &Budget) -> Option<Analysis> {
        if board.is_empty() {
            let best = Cell::new(board.size().rows / 2, board.size().cols / 2);
            return Some(Analysis { best, outlook: Outlook::Open(0), depth: 0, nodes: 0 });
        }
        let (position, spare) = (&Position::new(board, side, rule), self.memory.saturating_sub(PROGRAM_MEMORY));
        let threads = self.threads.get().min(spare / 2 / THREAD_MEMORY).max(1);
        self.notes.resize_with(threads, Notes::default);
        let wanted = self.useful_table(budget, threads);
        let Self { network, tuning, table, limits, notes, .. } = self;
        let (own_notes, others) = notes.split_first_mut()?;
        let shared = |table| Shared { network, tuning: *tuning, table, limits: *limits, budget, done: false.into() };
        // A forced move does not wait for a table to be made.
        let no_table = Table::default();
        let glance = shared(&no_table);
        let mut first = Worker::new(&glance, own_notes, position.clone());
        if let Some(found) = first.at_a_glance() {
            return Some(report(found, first.nodes));
        }
        table.prepare(wanted, spare.saturating_sub(threads * THREAD_MEMORY).max(TABLE_PER_MS));
        // The threads search the same tree, and help each other through the hash table.
        let shared = &shared(table);
        let run = |mut worker: Worker, number: usize| {
            let found = worker.choose(number as f32 / threads as f32);
            shared.done.store(true, Ordering::Relaxed);
            Some((found?, worker.nodes))
        };
        let findings: Vec<_> = std::thread::scope(|scope| {
            let helpers = others
                .iter_mut()
                .zip(1..)
                .map(|(notes, number)| scope.spawn(move || run(Worker::new(shared, notes, position.clone()), number)));
            let helpers: Vec<_> = helpers.collect();
            let own = run(Worker::new(shared, own_notes, position.clone()), 0);
            helpers.into_iter().filter_map(|helper| helper.join().ok().flatten()).chain(own).collect()
        });
        let (best, _) = findings.iter().max_by_key(|(found, _)| found.standing())?;
        Some(report(*best, findings.iter().map(|(_, nodes)| nodes).sum()))
    }

    /// The bytes of hash table that a search of `budget` can use well.
    fn useful_table(&self, budget: &Budget, threads: usize) -> usize {
        // A move of depth about doubles the effort.
        let effort = self.limits.effort.min(1 << (self.limits.depth + 10).min(32)) as usize;
        let ms = budget.left().as_millis().min(u16::MAX.into()) as usize + 1;
        (ms * TABLE_PER_MS).saturating_mul(threads.isqrt()).min(effort.saturating_mul(TABLE_PER_EFFORT))
    }
}

fn report(Finding { best, score, depth }: Finding, nodes: u64) -> Analysis {
    let moves_to_five = ((WIN - score.abs()) as u32).div_ceil(2);
    let outlook = match score {
        WON.. => Outlook::WinsIn(moves_to_five),
        _ if score <= -WON => Outlook::LosesIn(moves_to_five),
        _ => Outlook::Open(score),
    };
    Analysis { best: best.cell(), outlook, depth, nodes }
}
