//! Beam search for a short plan: after each number of clicks, keep the most promising positions.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use rayon::prelude::*;

use super::Solution;
use super::bits::{Counts, Layout, Spot};
use super::lanes::{LANES, Lanes, Word};
use crate::games::Budget;

fn w(i: usize) -> i32 {
    static W: std::sync::LazyLock<Vec<i32>> = std::sync::LazyLock::new(|| {
        std::env::var("W").unwrap_or("60,20,3,0,0,100,1000".into()).split(',').map(|x| x.parse().unwrap()).collect()
    });
    W[i]
}
/// What a position is worth, in hundredths of a tile taken.
const TILE: i32 = 100;

/// The width of the first search, which tells how long plans are and what a position costs.
const FIRST_WIDTH: usize = 16;
/// Wider beams gain little, and would take more than some 30 MB.
const MAX_WIDTH: usize = 12_000;
/// The positions that one thread expands at a time.
const CHUNK: usize = 4 * LANES;

/// The positions after some number of clicks.
struct Level {
    words: Vec<u64>,
    nodes: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Node {
    counts: Counts,
    hash: u64,
    /// The worth of the clicks so far.
    gained: i32,
    left: u16,
}

/// A click in a position of the level before.
#[derive(Clone, Copy)]
struct Child {
    worth: i32,
    gained: i32,
    parent: u16,
    click: Spot,
}

struct Search<'a> {
    layout: &'a Layout,
    /// By cell, a random key for hashing and the worth of taking the tile there.
    tiles: Vec<(u64, i32)>,
    /// Hashes of positions already reached. Races and collisions only let a twin through.
    reached: Vec<AtomicU64>,
}

/// Searches once, narrowly in round 0 and afterwards as widely as `budget` allows for a plan as long
/// as `best`. Also says whether no position was dropped.
pub fn search(layout: &Layout, best: &Solution, round: u64, budget: &Budget) -> (Solution, bool) {
    let mut rng = fastrand::Rng::with_seed(round);
    let tile = |spot: Spot| {
        let off_centre = |at: u8, len: usize| (2.0 * f32::from(at) + 1.0) / len as f32 - 1.0;
        let (a, b) = (off_centre(spot.line, layout.lines).powi(2), off_centre(spot.bit, layout.bits).powi(2));
        (rng.u64(..), TILE + (w(4) as f32 * (1.0 - (1.0 - a) * (1.0 - b))) as i32)
    };
    let slots = if round == 0 { 1 << 12 } else { 1 << 18 };
    let reached = std::iter::repeat_with(AtomicU64::default).take(slots).collect();
    let search = Search { layout, tiles: layout.spots().map(tile).collect(), reached };
    let run = if layout.bits <= 16 { Search::run::<u16> } else { Search::run::<u64> };
    run(&search, best, round > 0, budget)
}

impl Search<'_> {
    fn run<W: Word>(&self, best: &Solution, wide: bool, budget: &Budget) -> (Solution, bool) {
        let left = self.layout.tile_count() as u16;
        let root = Node { counts: self.layout.counts, hash: 0, gained: 0, left };
        let mut level = Level { words: self.layout.start.clone(), nodes: vec![root] };
        let mut history: Vec<Vec<(u16, Spot)>> = Vec::new();
        // The tiles left, the number of clicks, and the place in that level.
        let mut record = (left, 0, 0);
        let (mut exhaustive, began, mut expanded) = (true, Instant::now(), 0);
        while record.0 > 0 && !level.nodes.is_empty() {
            if budget.is_spent() {
                exhaustive = false;
                break;
            }
            let mut children = self.expand::<W>(&level);
            expanded += level.nodes.len();
            let width = if wide {
                let levels_left = best.clicks.len().saturating_sub(history.len()).max(1) + 1;
                let each = began.elapsed().as_secs_f32() / expanded as f32;
                ((budget.left().as_secs_f32() / levels_left as f32 / each) as usize).clamp(FIRST_WIDTH, MAX_WIDTH)
            } else {
                FIRST_WIDTH
            };
            if children.len() > width {
                children.select_nth_unstable_by_key(width, |child| -child.worth);
                children.truncate(width);
                exhaustive = false;
            }
            level = self.realise(&level, &children);
            history.push(children.iter().map(|child| (child.parent, child.click)).collect());
            record =
                level.nodes.iter().enumerate().map(|(at, node)| (node.left, history.len(), at)).fold(record, Ord::min);
        }
        let (left, depth, mut at) = record;
        let mut clicks = Vec::new();
        for steps in history[..depth].iter().rev() {
            let (parent, click) = steps[at];
            clicks.push(self.layout.cell(click));
            at = parent.into();
        }
        clicks.reverse();
        (Solution { clicks, left: left.into() }, exhaustive)
    }

    fn position<'a>(&self, level: &'a Level, at: usize) -> &'a [u64] {
        let stride = self.layout.start.len();
        &level.words[at * stride..][..stride]
    }

    /// Every new position one click on from `level`, with its worth.
    fn expand<W: Word>(&self, level: &Level) -> Vec<Child> {
        let chunks = (0..level.nodes.len().div_ceil(CHUNK)).into_par_iter();
        let lanes = || (Lanes::<W>::new(self.layout), Lanes::<W>::new(self.layout));
        let lists = chunks.map_init(lanes, |(parents, offspring), chunk| {
            let mut children = Vec::with_capacity(CHUNK * 32);
            let end = level.nodes.len().min((chunk + 1) * CHUNK);
            for first in (chunk * CHUNK..end).step_by(LANES) {
                let batch = first..end.min(first + LANES);
                batch.clone().for_each(|at| parents.load(at - first, self.position(level, at)));
                parents.survey();
                for at in batch {
                    for (line, scoring) in (0..).zip(&parents.scoring) {
                        let mut bits: u64 = scoring[at - first].as_();
                        while bits != 0 {
                            let click = Spot { line, bit: bits.trailing_zeros() as u8 };
                            bits &= bits - 1;
                            self.add_child(level, at, click, offspring, &mut children);
                        }
                    }
                }
            }
            let waiting = children.len() / LANES * LANES;
            appraise(offspring, &mut children[waiting..]);
            children
        });
        lists.collect::<Vec<_>>().concat()
    }

    #[inline]
    fn add_child<W: Word>(
        &self,
        level: &Level,
        at: usize,
        click: Spot,
        lanes: &mut Lanes<W>,
        children: &mut Vec<Child>,
    ) {
        let (node, position) = (&level.nodes[at], self.position(level, at));
        let take = self.layout.take(position, click);
        let hash = take.spots().iter().fold(node.hash, |hash, &spot| hash ^ self.tiles[self.layout.index(spot)].0);
        let slot = &self.reached[hash as usize & (self.reached.len() - 1)];
        if slot.load(Ordering::Relaxed) == hash {
            return;
        }
        slot.store(hash, Ordering::Relaxed);
        let lane = children.len() % LANES;
        lanes.load(lane, position);
        let (mut gained, mut counts) = (node.gained, node.counts);
        for &spot in take.spots() {
            let word = &mut lanes.tiles[usize::from(spot.line)][lane];
            *word = *word ^ (W::one() << spot.bit.into());
            let count = &mut counts[self.layout.code(spot)];
            gained += self.tiles[self.layout.index(spot)].1 + handicap(*count) - handicap(*count - 1);
            *count -= 1;
        }
        children.push(Child { worth: gained, gained, parent: at as u16, click });
        if lane == LANES - 1 {
            let batch = children.len() - LANES;
            appraise(lanes, &mut children[batch..]);
        }
    }

    /// The positions that `children` lead to.
    fn realise(&self, level: &Level, children: &[Child]) -> Level {
        let stride = self.layout.start.len();
        let mut words = vec![0; children.len() * stride];
        let nodes = words.par_chunks_mut(stride).zip(children).with_min_len(4 * CHUNK).map(|(position, child)| {
            let mut node = Node { gained: child.gained, ..level.nodes[usize::from(child.parent)] };
            position.copy_from_slice(self.position(level, child.parent.into()));
            let take = self.layout.take(position, child.click);
            self.layout.remove(position, &mut node.counts, &take);
            take.spots().iter().for_each(|&spot| node.hash ^= self.tiles[self.layout.index(spot)].0);
            node.left -= take.spots().len() as u16;
            node
        });
        Level { nodes: nodes.collect(), words }
    }
}

/// What it costs to have `count` tiles of a colour: a last one is lost, and an odd number needs a
/// click that takes three.
fn handicap(count: u16) -> i32 {
    i32::from(count % 2) * w(5) + i32::from(count == 1) * w(6)
}

/// Adds their prospects to the worth of the children whose positions are in `lanes`.
fn appraise<W: Word>(lanes: &mut Lanes<W>, children: &mut [Child]) {
    let prospects = lanes.survey();
    for (lane, child) in children.iter_mut().enumerate() {
        child.worth += w(0) * i32::from(prospects.fours[lane])
            + w(1) * i32::from(prospects.blocked_fours[lane])
            + w(2) * i32::from(prospects.half_fours[lane])
            - w(3) * i32::from(prospects.touching[lane]);
    }
}
