//! Remembers what the search found out about positions, by their hash.

use super::position::Point;
use super::{Score, WON};

/// Entries in the table: 4 MB, which a search of a few seconds does not outgrow by much.
const ENTRIES: usize = 1 << 19;
/// Stands for no point.
const NO_POINT: u64 = 0x3FF;

/// How a remembered score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtLeast = 1,
    AtMost = 2,
    Exact = 3,
}

/// What is known about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: u8,
    pub best: Option<Point>,
}

/// From the top bit down, a word holds 28 bits of the hash, the score (16), the depth (8), the
/// best move (10) and the bound (2). Zero is an empty slot, so a new table costs nothing until used.
pub struct Table(Vec<u64>);

impl Table {
    /// An empty table.
    pub fn new() -> Self {
        Self(vec![0; ENTRIES])
    }

    /// What is known about the position with `hash`, which the search reached after `ply` moves.
    pub fn get(&self, hash: u64, ply: usize) -> Option<Entry> {
        let word = self.0[hash as usize % ENTRIES];
        let bound = [None, Some(Bound::AtLeast), Some(Bound::AtMost), Some(Bound::Exact)][word as usize & 3]?;
        let best = word >> 2 & NO_POINT;
        (word >> 36 == hash >> 36).then(|| Entry {
            score: sooner(Score::from((word >> 20) as i16), -(ply as Score)),
            bound,
            depth: (word >> 12) as u8,
            best: (best != NO_POINT).then_some(Point(best as u16)),
        })
    }

    /// Remembers `entry` in place of whatever had its slot.
    pub fn set(&mut self, hash: u64, ply: usize, entry: Entry) {
        self.0[hash as usize % ENTRIES] = hash >> 36 << 36
            | u64::from(sooner(entry.score, ply as Score) as u16) << 20
            | u64::from(entry.depth) << 12
            | entry.best.map_or(NO_POINT, |point| point.0.into()) << 2
            | entry.bound as u64;
    }
}

/// A win or loss is stored as so many moves from its position, not from the root.
fn sooner(score: Score, plies: Score) -> Score {
    if score.abs() >= WON { score + plies * score.signum() } else { score }
}
