//! Remembers what searches found out about positions, by their hash. Threads share it without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::points::{POINTS, Point};
use super::{Score, WON};

/// Stands for no point.
const NO_POINT: u64 = POINTS as u64 - 1;
/// Depth is stored in parts of a move.
const DEPTH_PARTS: f32 = 4.0;
/// Searches are counted modulo this, to tell old entries from new ones.
const ERAS: u64 = 16;
/// An entry of an earlier search gives way to one that is up to this many stored parts shallower.
const AGEING: i64 = 24;

/// How a remembered score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    AtLeast = 1,
    AtMost = 2,
    Exact = 3,
}

/// What is known about one position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: f32,
    pub best: Option<Point>,
}

/// From the top bit down, a word holds 24 bits of the hash, the score (16), the depth (8), the
/// best move (10), the era (4) and the bound (2). Zero is an empty slot.
#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; 4]);

/// The hash table.
#[derive(Default)]
pub struct Table {
    buckets: Vec<Bucket>,
    era: u64,
}

impl Table {
    /// Gets ready for a search that wants `wanted` bytes and may have `most`. What it holds is lost if it changes size.
    pub fn prepare(&mut self, wanted: usize, most: usize) {
        let [wanted, most] = [wanted, most].map(|bytes| 1 << (bytes / size_of::<Bucket>()).max(1).ilog2());
        if !(wanted.min(most)..=most).contains(&self.buckets.len()) {
            // The old one goes first, so that both never count against the limit.
            self.buckets = Vec::new();
            self.buckets.resize_with(wanted.min(most), Bucket::default);
        }
        self.era = (self.era + 1) % ERAS;
    }

    #[inline]
    fn bucket(&self, hash: u64) -> &[AtomicU64; 4] {
        &self.buckets[hash as usize & (self.buckets.len() - 1)].0
    }

    /// What is known about the position with `hash`, which the search reached after `ply` moves.
    #[inline]
    pub fn get(&self, hash: u64, ply: usize) -> Option<Entry> {
        let word = self.bucket(hash).iter().map(|slot| slot.load(Relaxed)).find(|word| word >> 40 == hash >> 40)?;
        let best = word >> 6 & NO_POINT;
        Some(Entry {
            bound: [None, Some(Bound::AtLeast), Some(Bound::AtMost), Some(Bound::Exact)][word as usize & 3]?,
            score: sooner(Score::from((word >> 24) as i16), -(ply as Score)),
            depth: f32::from((word >> 16) as u8) / DEPTH_PARTS,
            best: (best != NO_POINT).then_some(Point(best as u16)),
        })
    }

    /// Remembers `entry` in place of the same position's, or else of the least useful one nearby.
    pub fn set(&self, hash: u64, ply: usize, entry: Entry) {
        let worth = |slot: &&AtomicU64| match slot.load(Relaxed) {
            word if word >> 40 == hash >> 40 => i64::MIN,
            word => i64::from((word >> 16) as u8) - AGEING * i64::from(word >> 2 & (ERAS - 1) != self.era),
        };
        let word = hash >> 40 << 40
            | u64::from(sooner(entry.score, ply as Score) as u16) << 24
            | u64::from((entry.depth * DEPTH_PARTS).ceil() as u8) << 16
            | entry.best.map_or(NO_POINT, |point| point.0.into()) << 6
            | self.era << 2
            | entry.bound as u64;
        self.bucket(hash).iter().min_by_key(worth).inspect(|slot| slot.store(word, Relaxed));
    }
}

/// A win or loss is stored as so many moves from its position, not from the root.
fn sooner(score: Score, plies: Score) -> Score {
    if score.abs() >= WON { score + plies * score.signum() } else { score }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gomoku::engine::WIN;

    #[test]
    fn it_grows_as_wanted_and_never_past_the_limit() {
        let mut table = Table::default();
        for (wanted, most, expected) in
            [(4096, 1 << 20, 4096), (1 << 20, 10_000, 8192), (64, 10_000, 8192), (64, 100, 64)]
        {
            table.prepare(wanted, most);
            assert_eq!(size_of_val(table.buckets.as_slice()), expected);
        }
    }

    #[test]
    fn a_win_is_as_far_from_its_position_however_that_was_reached() {
        let (mut table, hash) = (Table::default(), u64::MAX / 7);
        table.prepare(4096, 4096);
        let entry = Entry { score: WIN - 9, bound: Bound::Exact, depth: 2.5, best: Some(Point(77)) };
        table.set(hash, 4, entry);
        assert_eq!(table.get(hash, 2), Some(Entry { score: WIN - 7, ..entry }));
        assert_eq!(table.get(hash ^ 1 << 63, 2), None);
    }
}
