//! Beam search for the best score: after each number of clicks, keep the best positions so far.
//!
//! It is for boards that random scans do not clear. A beam that never had to drop a position has
//! tried everything, so its plan is the best and the shortest there is.

use rayon::prelude::*;

use super::Line;
use super::bits::{Counts, Layout, Spot};
use super::group::Group;
use crate::games::Budget;

/// The widths to try in turn. The last takes some 100 MB on the usual board, after a minute.
pub const WIDTHS: [usize; 7] = [8, 32, 128, 512, 2048, 8192, 32_768];
/// What it costs, in tiles, to have an odd number of a colour, which needs a click that takes three.
const ODD_COST: usize = 2;
/// What it costs to have a single tile of a colour, which is lost.
const LONE_COST: usize = 10;

#[derive(Clone)]
struct Node {
    position: Vec<u64>,
    counts: Counts,
    hash: u64,
    left: usize,
}

/// A click in a position of the level before.
#[derive(Clone, Copy)]
struct Child {
    cost: u32,
    parent: u32,
    hash: u64,
    click: Spot,
}

/// The best line found with `width` positions a level, and whether no position was dropped.
pub fn search(layout: &Layout, width: usize, budget: &Budget) -> (Line, bool) {
    let mut rng = fastrand::Rng::with_seed(width as u64);
    let keys: Vec<u64> = layout.spots().map(|_| rng.u64(..)).collect();
    let left = layout.tile_count();
    let mut level = vec![Node { position: layout.start.clone(), counts: layout.counts, hash: 0, left }];
    let mut history: Vec<Vec<(u32, Spot)>> = Vec::new();
    // The tiles left, the number of clicks, and the place in that level.
    let mut record = (left, 0, 0);
    let mut exhaustive = true;
    while record.0 > 0 && !level.is_empty() {
        let parents = level.par_iter().enumerate().with_min_len(16).filter(|_| !budget.is_spent());
        let mut children: Vec<Child> = parents.flat_map_iter(|(at, node)| children(layout, &keys, node, at)).collect();
        if budget.is_spent() {
            exhaustive = false;
            break;
        }
        // The hash is random, so it breaks ties without favouring one part of the board.
        children.par_sort_unstable_by_key(|child| (child.cost, child.hash));
        children.dedup_by_key(|child| child.hash);
        exhaustive &= children.len() <= width;
        children.truncate(width);
        level = children.iter().map(|child| after(layout, &level[child.parent as usize], child)).collect();
        history.push(children.iter().map(|child| (child.parent, child.click)).collect());
        record = level.iter().enumerate().map(|(at, node)| (node.left, history.len(), at)).fold(record, Ord::min);
    }
    let (left, depth, mut at) = record;
    let mut clicks = Vec::new();
    for steps in history[..depth].iter().rev() {
        clicks.push(steps[at].1);
        at = steps[at].0 as usize;
    }
    let mut position = layout.start.clone();
    let play = |click: Spot| {
        let take = layout.take(&position, click);
        layout.remove(&mut position, &take);
        Group::new(click, take)
    };
    (Line { groups: clicks.into_iter().rev().map(play).collect(), left }, exhaustive)
}

fn children<'a>(layout: &'a Layout, keys: &'a [u64], node: &'a Node, at: usize) -> impl Iterator<Item = Child> {
    layout.spots().filter(|&spot| spot.is_empty_in(&node.position)).filter_map(move |click| {
        let take = layout.take(&node.position, click);
        take.spots().first()?;
        let (mut counts, mut hash) = (node.counts, node.hash);
        for &tile in take.spots() {
            counts[layout.code(tile)] -= 1;
            hash ^= keys[layout.index(tile)];
        }
        let cost =
            |&count: &u16| usize::from(count) + ODD_COST * usize::from(count % 2) + LONE_COST * usize::from(count == 1);
        Some(Child { cost: counts.iter().map(cost).sum::<usize>() as u32, parent: at as u32, hash, click })
    })
}

fn after(layout: &Layout, parent: &Node, child: &Child) -> Node {
    let mut node = Node { hash: child.hash, ..parent.clone() };
    let take = layout.take(&node.position, child.click);
    layout.remove(&mut node.position, &take);
    take.spots().iter().for_each(|&tile| node.counts[layout.code(tile)] -= 1);
    node.left -= take.spots().len();
    node
}
