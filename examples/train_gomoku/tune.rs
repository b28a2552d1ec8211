//! Tunes the search on the side of self-play, by simultaneous perturbation.
//!
//! One player has every number nudged up or down at random, and the other has each nudged the
//! opposite way. After their games all numbers move a little towards the winner's.

use std::collections::BTreeMap;

use fastrand::Rng;
use gridling::games::gomoku::engine::tuning::Tuning;

/// Nudges that each cost a few Elo, so that games can feel them.
const NUDGES: Tuning = Tuning {
    four_cost: 0.3,
    block_cost: 0.2,
    parry_cost: 0.25,
    three_cost: 0.25,
    three_grace: 0.4,
    fork_grace: 0.4,
    ample_margin: 35.0,
    ample_per_depth: 18.0,
    ample_facing_three: 50.0,
    ample_facing_fork: 50.0,
    hopeless_margin: 60.0,
    hopeless_per_depth: 35.0,
    unknown_cost: 0.3,
    surprise_limit: 0.5,
    surprise_per_depth: 0.4,
    surprise_per_shortfall: 0.2,
    surprise_per_try: 0.25,
    reduction: 0.25,
    reduction_per_surprise: 0.08,
    reduction_per_try: 0.15,
    reduction_per_shortfall: 0.15,
    reduction_of_four: 0.4,
    reduction_facing_three: 0.35,
    reduction_expecting_cut: 0.3,
    reduction_on_main_line: 0.3,
    reduction_per_depth: 0.15,
    history_merit: 0.6,
    killer_merit: 0.45,
    counter_merit: 0.45,
    correction: 0.3,
    singular_margin: 5.0,
    singular_extension: 0.35,
};

/// A change to every number of a [`Tuning`].
pub struct Nudge(BTreeMap<String, f32>);

impl Nudge {
    pub fn random(rng: &mut Rng) -> Self {
        Self(by_name(NUDGES).into_iter().map(|(name, size)| (name, if rng.bool() { size } else { -size })).collect())
    }

    /// `tuning` with this change made `times` over.
    pub fn applied(&self, tuning: Tuning, times: f32) -> Tuning {
        let numbers = by_name(tuning).into_iter().map(|(name, value)| (name.clone(), value + times * self.0[&name]));
        let table = toml::Table::try_from(numbers.collect::<BTreeMap<_, _>>()).expect("numbers make a table");
        table.try_into().expect("the names are those of a tuning")
    }
}

fn by_name(tuning: Tuning) -> BTreeMap<String, f32> {
    toml::Table::try_from(tuning).expect("a tuning makes a table").try_into().expect("a tuning is numbers")
}
