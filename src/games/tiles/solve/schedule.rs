//! Plans for a player that does not wait for one click to show before it sends the next.
//!
//! Time is counted in turns, of one click each. A click shows `lag` turns after it is sent, and
//! only then may one follow that it cleared the way for. So a long chain of such clicks costs time.

use super::bits::Layout;
use super::group::Group;

/// Turns for each click of the longest chain. They stand for the waits that a count of depths misses.
const COST_OF_DEPTH: f32 = 0.5;

/// Measures the chains of plans.
pub struct Chains {
    lag: usize,
    /// By tile, how many clicks the chain has that ends by taking it.
    lengths: Vec<u16>,
    /// By the length of a chain less one, the clicks that end one.
    ends: Vec<usize>,
}

impl Chains {
    pub fn new(layout: &Layout, lag: usize) -> Self {
        Self { lag, lengths: vec![0; layout.lines * layout.bits], ends: Vec::new() }
    }

    /// Roughly the turns that `plan` takes.
    pub fn turns(&mut self, layout: &Layout, plan: &[Group]) -> f32 {
        if self.lag <= 1 {
            return plan.len() as f32;
        }
        self.ends.clear();
        for group in plan {
            let before = group.blockers(layout).fold(0, |longest, tile| self.lengths[layout.index(tile)].max(longest));
            group.take.spots().iter().for_each(|&tile| self.lengths[layout.index(tile)] = before + 1);
            self.ends.resize(self.ends.len().max(usize::from(before) + 1), 0);
            self.ends[usize::from(before)] += 1;
        }
        // No click with `depth` others before it goes in the first `depth * lag` turns.
        let (mut shallower, mut idle) = (0, 0);
        for (depth, count) in self.ends.iter().enumerate() {
            (idle, shallower) = ((depth * self.lag).saturating_sub(shallower).max(idle), shallower + count);
        }
        (plan.len() + idle) as f32 + COST_OF_DEPTH * self.ends.len() as f32
    }
}

/// `plan` in the order that leaves few turns idle, and the turns that it then takes. The head of the
/// longest chain goes first.
pub fn order(layout: &Layout, plan: &[Group], lag: usize) -> (Vec<Group>, usize) {
    if lag <= 1 {
        return (plan.to_vec(), plan.len());
    }
    let mut lengths = vec![0; layout.lines * layout.bits];
    let with_chain = |&group: &Group| {
        let length = group.take.spots().iter().fold(0, |longest, &tile| lengths[layout.index(tile)].max(longest));
        group
            .blockers(layout)
            .for_each(|tile| lengths[layout.index(tile)] = lengths[layout.index(tile)].max(length + 1));
        (group, length)
    };
    let mut rest: Vec<(Group, u16)> = plan.iter().rev().map(with_chain).collect();
    rest.reverse();
    let (mut sent, mut shown) = (layout.start.clone(), layout.start.clone());
    let mut turns: Vec<Option<Group>> = Vec::new();
    while !rest.is_empty() {
        if let Some(group) = turns.len().checked_sub(lag).and_then(|turn| turns[turn]) {
            layout.remove(&mut shown, &group.take);
        }
        // Going early can put a third tile in sight of a pair that is overtaken.
        let may_go_first = |at: usize| {
            let mut position = sent.clone();
            [&rest[at]].into_iter().chain(&rest[..at]).all(|(group, _)| {
                let ready = group.is_ready(layout, &position);
                layout.remove(&mut position, &group.take);
                ready
            })
        };
        // So can it for a pair that is under way, should that have to be repeated.
        let spares_those_under_way = |at: usize| {
            let mut position = shown.clone();
            layout.remove(&mut position, &rest[at].0.take);
            turns.iter().rev().take(lag - 1).flatten().all(|group| group.is_ready(layout, &position))
        };
        let mut ready: Vec<usize> = (0..rest.len()).filter(|&at| rest[at].0.is_ready(layout, &shown)).collect();
        ready.sort_by_key(|&at| std::cmp::Reverse(rest[at].1));
        let next =
            ready.into_iter().find(|&at| spares_those_under_way(at) && may_go_first(at)).map(|at| rest.remove(at).0);
        next.inspect(|group| layout.remove(&mut sent, &group.take));
        turns.push(next);
    }
    (turns.iter().flatten().copied().collect(), turns.len())
}
