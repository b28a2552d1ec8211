//! Shortens a plan by simulated annealing.
//!
//! A plan is a division of the tiles into groups. One step forces a random group of four into it,
//! breaks up the groups that had those tiles, and plays the game through, pairing off the loose
//! tiles as they come in sight of each other. If that gets to the end, the new plan is kept if it
//! is no slower, and otherwise seldom, and less so as time runs out.

use std::time::Duration;

use super::bits::{Layout, Spot};
use super::group::Group;
use super::schedule::{self, Chains};
use crate::games::Budget;

/// The chance of taking a step that makes the plan a turn longer, at the start and at the end.
const WORSE_AT_FIRST: f32 = 0.06;
const WORSE_AT_LAST: f32 = 0.004;
/// How often a step may break up a further pair to get on.
const PARTNER_CHANGES: usize = 8;
/// In this last share of the time, of the plans that are estimated within so many turns of the best, one in so many is timed.
const TIMED_SHARE: f32 = 0.5;
const GOOD_ENOUGH: f32 = 2.0;
const TIMED_EVERY: usize = 32;
/// Steps between looks at the clock.
const STEPS_PER_CHECK: usize = 128;

/// A set of the first 128 groups of a plan.
type Groups = u128;

fn only(place: u16) -> Groups {
    Groups::from(u32::from(place) < Groups::BITS) << (u32::from(place) % Groups::BITS)
}

/// The group that takes a tile.
#[derive(Clone, Copy, Default)]
struct Owner {
    /// Its place in the plan.
    place: u16,
    /// How many tiles it takes; 0 if the plan leaves this one.
    size: u16,
}

struct Annealer<'a> {
    layout: &'a Layout,
    plan: Vec<Group>,
    /// By tile, the group that takes it, and those that wait for it, directly or not.
    owners: Vec<Owner>,
    waiters: Vec<Groups>,
    // The rest is working space for `replay`.
    position: Vec<u64>,
    waiting: Vec<Group>,
    played: Vec<Group>,
    loose: Vec<Spot>,
}

/// The quickest plan at `lag` found within `budget` that takes the same tiles as `start`, and its
/// turns. `time` is the whole time for annealing, over which it cools.
pub fn shorten(
    layout: &Layout,
    fours: &[Group],
    start: &[Group],
    lag: usize,
    seed: u64,
    time: Duration,
    budget: &Budget,
) -> (Vec<Group>, usize) {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut annealer = Annealer::new(layout, start);
    let mut chains = Chains::new(layout, lag);
    let mut turns = chains.turns(layout, start);
    let (mut best, mut least_turns, mut kept) = (schedule::order(layout, start, lag), turns, 0);
    let quicker =
        |best, plan: &[Group]| std::cmp::min_by_key(best, schedule::order(layout, plan, lag), |timed| timed.1);
    let tiles: Vec<[u16; 4]> =
        fours.iter().map(|four| [0, 1, 2, 3].map(|at| layout.index(four.take.spots()[at]) as u16)).collect();
    let spare = budget.left().saturating_sub(time);
    while !fours.is_empty() && budget.left() > spare {
        let time_left = budget.left().saturating_sub(spare).div_duration_f32(time);
        let worse = WORSE_AT_LAST * (WORSE_AT_FIRST / WORSE_AT_LAST).powf(time_left);
        for _ in 0..STEPS_PER_CHECK {
            let pick = rng.usize(..fours.len());
            let broken = tiles[pick].map(|tile| annealer.owners[usize::from(tile)]);
            let luck = rng.f32();
            let most_lost = 1 + u8::from(luck < worse);
            if fours_lost(broken) <= most_lost
                && annealer.may_fit(&fours[pick], broken)
                && annealer.replay(&fours[pick], broken.map(|owner| owner.place), &mut rng)
            {
                let new = chains.turns(layout, &annealer.played);
                if luck < worse.powf(new - turns) {
                    annealer.adopt_played();
                    turns = new;
                    // The estimate misses some waits, so a sample of the good plans is timed in full.
                    kept += 1;
                    let is_sampled =
                        time_left < TIMED_SHARE && turns <= least_turns + GOOD_ENOUGH && kept % TIMED_EVERY == 0;
                    if (lag > 1 && is_sampled) || (lag <= 1 && turns < least_turns) {
                        best = quicker(best, &annealer.plan);
                    }
                    least_turns = least_turns.min(turns);
                }
            }
        }
    }
    quicker(best, &annealer.plan)
}

/// How many different fours are among `broken`. Most steps end here, so it has no branch.
fn fours_lost([a, b, c, d]: [Owner; 4]) -> u8 {
    let differ = |x: Owner, y: Owner| x.place != y.place;
    u8::from(a.size == 4)
        + u8::from((b.size == 4) & differ(b, a))
        + u8::from((c.size == 4) & differ(c, a) & differ(c, b))
        + u8::from((d.size == 4) & differ(d, a) & differ(d, b) & differ(d, c))
}

impl<'a> Annealer<'a> {
    fn new(layout: &'a Layout, plan: &[Group]) -> Self {
        let mut annealer = Self {
            layout,
            plan: Vec::new(),
            owners: vec![Owner::default(); layout.lines * layout.bits],
            waiters: vec![0; layout.lines * layout.bits],
            position: layout.start.clone(),
            waiting: Vec::new(),
            played: plan.to_vec(),
            loose: Vec::new(),
        };
        annealer.adopt_played();
        annealer
    }

    fn adopt_played(&mut self) {
        std::mem::swap(&mut self.plan, &mut self.played);
        self.waiters.fill(0);
        for (place, group) in (0..self.plan.len() as u16).zip(&self.plan).rev() {
            let owner = Owner { place, size: group.take.spots().len() as u16 };
            group.take.spots().iter().for_each(|&tile| self.owners[self.layout.index(tile)] = owner);
            let waiters = self.waiters_for(group) | only(place);
            for tile in group.blockers(self.layout) {
                self.waiters[self.layout.index(tile)] |= waiters;
            }
        }
    }

    fn waiters_for(&self, group: &Group) -> Groups {
        group.take.spots().iter().fold(0, |all, &tile| all | self.waiters[self.layout.index(tile)])
    }

    /// Whether `four` is worth playing through. It must be new, leave no odd tile out, and not be
    /// blocked by a group that in turn waits for its tiles, as most are.
    fn may_fit(&self, four: &Group, broken: [Owner; 4]) -> bool {
        let waiters = broken.iter().fold(self.waiters_for(four), |waiters, owner| waiters & !only(owner.place));
        let is_stuck = |tile| {
            let owner = self.owners[self.layout.index(tile)];
            owner.size == 0 || waiters & only(owner.place) != 0
        };
        broken.iter().all(|owner| matches!(owner.size, 2 | 4))
            && broken.iter().any(|owner| owner.place != broken[0].place)
            && !four.blockers(self.layout).any(is_stuck)
    }

    /// Plays the plan with `four` in place of the `broken` groups, and says whether that worked.
    fn replay(&mut self, four: &Group, broken: [u16; 4], rng: &mut fastrand::Rng) -> bool {
        let unchanged = broken.into_iter().fold(u16::MAX, u16::min);
        let (before, after) = self.plan.split_at(unchanged.into());
        self.position.copy_from_slice(&self.layout.start);
        before.iter().for_each(|group| self.layout.remove(&mut self.position, &group.take));
        before.clone_into(&mut self.played);
        self.loose.clear();
        self.waiting.clear();
        for (place, group) in (unchanged..).zip(after) {
            if broken.contains(&place) {
                self.loose.extend(group.take.spots().iter().filter(|tile| !four.take.spots().contains(tile)));
            } else {
                self.waiting.push(*group);
            }
        }
        self.waiting.push(*four);
        rng.shuffle(&mut self.loose);
        let mut changes = 0..PARTNER_CHANGES;
        while !self.waiting.is_empty() || !self.loose.is_empty() {
            let got_on = self.play_ready_groups() | self.pair_loose_tiles();
            if !(got_on || changes.next().is_some() && self.change_partners()) {
                return false;
            }
        }
        true
    }

    fn play_ready_groups(&mut self) -> bool {
        let Self { layout, position, played, waiting, .. } = self;
        let before = waiting.len();
        waiting.retain(|group| {
            let ready = group.is_ready(layout, position);
            if ready {
                layout.remove(position, &group.take);
                played.push(*group);
            }
            !ready
        });
        waiting.len() < before
    }

    /// Plays a pair of `tile` and a loose tile, if one is in sight. Neither is loose afterwards.
    fn pair_with_loose(&mut self, tile: Spot, among: usize) -> bool {
        let code = self.layout.code(tile);
        let mut partners = self.loose[..among].iter().filter(|&&other| self.layout.code(other) == code);
        let Some(pair) = partners.find_map(|&other| Group::pair(self.layout, &self.position, tile, other)) else {
            return false;
        };
        self.loose.retain(|tile| !pair.take.spots().contains(tile));
        self.layout.remove(&mut self.position, &pair.take);
        self.played.push(pair);
        true
    }

    fn pair_loose_tiles(&mut self) -> bool {
        (1..self.loose.len()).any(|at| self.pair_with_loose(self.loose[at], at))
    }

    /// Where nothing else goes on, gives a loose tile the partner of a tile that is still waiting.
    fn change_partners(&mut self) -> bool {
        let colours = self.loose.iter().fold(0_u32, |colours, &tile| colours | 1 << self.layout.code(tile));
        for at in 0..self.waiting.len() {
            let &[a, b] = self.waiting[at].take.spots() else { continue };
            for (taken, other) in [(a, b), (b, a)] {
                if colours >> self.layout.code(a) & 1 == 1 && self.pair_with_loose(taken, self.loose.len()) {
                    self.waiting.remove(at);
                    self.loose.push(other);
                    return true;
                }
            }
        }
        false
    }
}
