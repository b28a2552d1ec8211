//! The numbers that steer the search. Self-play tunes them, and `assets/gomoku.toml` holds the result.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

/// Depths are in moves, and margins in points of score. A move's surprise is minus the logarithm of its chance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tuning {
    /// The depth that a four and its block cost together.
    pub four_cost: f32,
    /// The depth that blocking a three costs.
    pub block_cost: f32,
    /// The depth that a move costs where a fork is coming.
    pub parry_cost: f32,
    /// The depth that making a three costs.
    pub three_cost: f32,
    /// How far past the end of its depth a line goes on while there is a three to answer.
    pub three_grace: f32,
    /// The same while a fork is coming.
    pub fork_grace: f32,
    /// A position this far above what is needed is not searched.
    pub ample_margin: f32,
    /// That margin grows by this for each move of depth.
    pub ample_per_depth: f32,
    /// And by this where there is a three to answer.
    pub ample_facing_three: f32,
    /// And by this where a fork is coming.
    pub ample_facing_fork: f32,
    /// A position this far below what is needed is only searched for a win by fours.
    pub hopeless_margin: f32,
    /// That margin grows by this for each move of depth.
    pub hopeless_per_depth: f32,
    /// The depth that a position loses if no move of it is remembered.
    pub unknown_cost: f32,
    /// Moves are tried until they are this surprising.
    pub surprise_limit: f32,
    /// That limit grows by this with the logarithm of the depth.
    pub surprise_per_depth: f32,
    /// And shrinks by this for each hundred points that the position is below what is needed.
    pub surprise_per_shortfall: f32,
    /// And by this with the logarithm of the moves tried.
    pub surprise_per_try: f32,
    /// How much less deeply any later move is searched at first.
    pub reduction: f32,
    /// More for each unit of its surprise.
    pub reduction_per_surprise: f32,
    /// More with the logarithm of the moves tried.
    pub reduction_per_try: f32,
    /// More for each hundred points that the position is below what is needed.
    pub reduction_per_shortfall: f32,
    /// More for a four.
    pub reduction_of_four: f32,
    /// More where there is a three to answer.
    pub reduction_facing_three: f32,
    /// More where one move was expected to be enough.
    pub reduction_expecting_cut: f32,
    /// More on the line that is expected to be played.
    pub reduction_on_main_line: f32,
    /// The whole reduction grows by this share with the logarithm of the depth.
    pub reduction_per_depth: f32,
    /// What a record of refuting adds to a move's merit at most.
    pub history_merit: f32,
    /// What it adds to have refuted the last position at the same distance from the root.
    pub killer_merit: f32,
    /// What it adds to have refuted the same move before.
    pub counter_merit: f32,
    /// How far the network's value is corrected by how wrong it has been after the same move.
    pub correction: f32,
    /// A move is the only good one if all others are worse by this for each move of depth.
    pub singular_margin: f32,
    /// How much deeper the only good move is searched.
    pub singular_extension: f32,
}

impl Tuning {
    /// The one that ships.
    pub fn tuned() -> Self {
        static TUNED: LazyLock<Tuning> = LazyLock::new(|| {
            toml::from_str(include_str!("../../../../assets/gomoku.toml")).expect("the embedded tuning is valid")
        });
        *TUNED
    }
}
