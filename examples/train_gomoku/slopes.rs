//! How wrong the network is about a sample, and how each weight bears on that.
//!
//! The forward pass is the engine's own, so the weights are trained as they will be rounded.

use fearless_simd::{Level, dispatch};
use gridling::games::gomoku::engine::evaluator::{Evaluator, Ranked};
use gridling::games::gomoku::engine::network::*;
use gridling::games::gomoku::engine::points::{MAX_SIDE, POINTS};
use gridling::games::gomoku::engine::position::Position;
use gridling::games::inarow::{Board, Side};

use crate::openings::RULE;
use crate::play::chance_at_odds;
use crate::samples::Sample;

/// How much of the value to learn is the chance in play, and not that of the position's own search.
const PLAYED_SHARE: f32 = 0.6;
/// How much a wrong move counts against a wrong value.
const MOVE_WEIGHT: f32 = 0.25;

/// A [`Pair`] in floats, where one is a trait of one.
pub type Vector = [f32; 2 * TRAITS];

/// The sum over some samples.
pub struct Slopes {
    pub vectors: Vec<Vector>,
    pub head: Vec<f32>,
    /// The cross-entropies of the value, beyond the least possible, and of the move.
    pub losses: [f32; 2],
    /// An empty board of each size.
    boards: Vec<Position>,
}

impl Slopes {
    pub fn new() -> Self {
        let boards = (0..=MAX_SIDE).map(|side| Position::new(&Board::empty(side), Side::X, RULE)).collect();
        Self { vectors: vec![[0.0; 2 * TRAITS]; VECTORS], head: vec![0.0; HEAD], losses: [0.0; 2], boards }
    }

    /// Replaces the sums with those over `samples`.
    pub fn measure(&mut self, network: &Network, samples: &[Sample]) {
        self.vectors.as_flattened_mut().fill(0.0);
        self.head.fill(0.0);
        self.losses = [0.0; 2];
        let (mut evaluator, mut boards) = (Evaluator::new(network), std::mem::take(&mut self.boards));
        for sample in samples {
            let position = &mut boards[sample.side];
            sample.moves.iter().for_each(|&point| position.play(point));
            dispatch!(Level::new(), _simd => self.add(network, &mut evaluator, position, sample));
            sample.moves.iter().for_each(|_| position.undo());
            evaluator.rewind(0);
        }
        self.boards = boards;
    }

    #[inline(always)]
    fn add(&mut self, network: &Network, evaluator: &mut Evaluator, position: &Position, sample: &Sample) {
        let judged = *evaluator.judge(position);
        let target = PLAYED_SHARE * sample.played + (1.0 - PLAYED_SHARE) * sample.searched;
        let chance = chance_at_odds(judged.value);
        self.losses[0] += cross_entropy(target, chance) - cross_entropy(target, target);
        let mut moves = Vec::with_capacity(128);
        position.candidates(&mut moves);
        let wishes = evaluator.rank(position, &mut moves);
        let of_merits = self.of_merits(position, &moves, sample);

        let mover = position.mover();

        let mut of_wishes = [0.0; 2 * TRAITS];
        for (point, pair) in evaluator.traits().filter(|(point, _)| of_merits[point.index()] != 0.0) {
            add_scaled(&mut of_wishes, &as_seen(pair, mover), of_merits[point.index()] / TRAIT_ONE);
        }
        let of_second = rectified(self.back(VALUE, network, &judged.second, &[chance - target]), &judged.second);
        let mut of_first = self.back(SECOND, network, &judged.first, &of_second);
        add_scaled(&mut of_first, &self.back(WISHES, network, &judged.first, &of_wishes), 1.0);
        let of_input = self.back(FIRST, network, &judged.input, &rectified(of_first, &judged.first));

        for (point, pair) in evaluator.traits() {
            let (traits, mut own) = (as_seen(pair, mover), [0.0; 2 * TRAITS]);
            let of_merit = of_merits[point.index()];
            for at in 0..2 * TRAITS {
                let slope = of_input[at] * (SUM_SCALE * TRAIT_ONE) + of_merit * wishes[at];
                own[at] = if (traits[at] > 0.0) & (traits[at] < f32::from(MAX_TRAIT)) { slope } else { 0.0 };
            }
            // The other side's lines are its own in the second half of the traits.
            let mut other = own;
            other[..TRAITS].copy_from_slice(&own[TRAITS..]);
            other[TRAITS..].copy_from_slice(&own[..TRAITS]);
            for (direction, lines) in position.crossing(point).iter().enumerate() {
                add_scaled(&mut self.vectors[vector_of(direction, lines[mover].pattern())], &own, 1.0);
                add_scaled(&mut self.vectors[vector_of(direction, lines[!mover].pattern())], &other, 1.0);
            }
        }
    }

    /// The slope of each point's merit. It adds those of the weights of nearness.
    #[inline(always)]
    fn of_merits(&mut self, position: &Position, moves: &[Ranked], sample: &Sample) -> [f32; POINTS] {
        let mut slopes = [0.0; POINTS];
        let Some(best) = sample.best.filter(|&best| moves.iter().any(|it| it.point == best)) else { return slopes };
        let most = moves.iter().fold(f32::MIN, |most, ranked| most.max(ranked.merit));
        moves.iter().for_each(|ranked| slopes[ranked.point.index()] = (ranked.merit - most).max(-20.0).exp());
        let total: f32 = moves.iter().map(|ranked| slopes[ranked.point.index()]).sum();
        self.losses[1] -= (slopes[best.index()] / total).ln();
        for &Ranked { point, .. } in moves {
            let slope = MOVE_WEIGHT * (slopes[point.index()] / total - f32::from(point == best));
            slopes[point.index()] = slope;
            for (age, earlier) in position.history().take(RECENT_MOVES).enumerate() {
                let (a, b) = (point.cell(), earlier.cell());
                nearness(age, a.row.abs_diff(b.row), a.col.abs_diff(b.col)).inspect(|&at| self.head[at] += slope);
            }
        }
        slopes
    }

    /// Adds the slopes of a layer's weights, given those of its outputs, and returns those of its inputs.
    #[inline(always)]
    fn back<const INPUTS: usize, const OUTPUTS: usize>(
        &mut self,
        layer: Layer<INPUTS, OUTPUTS>,
        network: &Network,
        input: &[f32; INPUTS],
        of_output: &[f32; OUTPUTS],
    ) -> [f32; INPUTS] {
        let rows = self.head[layer.start..layer.end()].as_chunks_mut::<OUTPUTS>().0;
        for (row, &input) in rows.iter_mut().zip(input.iter().chain(&[1.0])) {
            add_scaled(row, of_output, input);
        }
        let (weights, mut of_input) = (network.head[layer.start..].as_chunks::<OUTPUTS>().0, [0.0; INPUTS]);
        for (output, slope) in of_output.iter().enumerate().filter(|(_, slope)| **slope != 0.0) {
            of_input.iter_mut().zip(weights).for_each(|(sum, row)| *sum += row[output] * slope);
        }
        of_input
    }
}

/// A point's traits, the mover's first.
#[inline(always)]
fn as_seen(pair: &Pair, mover: Side) -> Vector {
    let (mut traits, own, other) = ([0.0; 2 * TRAITS], &pair.0[mover], &pair.0[!mover]);
    for at in 0..TRAITS {
        (traits[at], traits[TRAITS + at]) = (own[at].into(), other[at].into());
    }
    traits
}

#[inline(always)]
pub fn add_scaled<const COUNT: usize>(sums: &mut [f32; COUNT], terms: &[f32; COUNT], scale: f32) {
    for at in 0..COUNT {
        sums[at] += terms[at] * scale;
    }
}

#[inline(always)]
fn rectified<const COUNT: usize>(slopes: [f32; COUNT], outputs: &[f32; COUNT]) -> [f32; COUNT] {
    std::array::from_fn(|at| if outputs[at] > 0.0 { slopes[at] } else { 0.0 })
}

fn cross_entropy(target: f32, chance: f32) -> f32 {
    -target * chance.max(1e-6).ln() - (1.0 - target) * (1.0 - chance).max(1e-6).ln()
}
