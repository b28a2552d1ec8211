//! Fits the network to samples.
//!
//! Each vector is trained as the sum of three parts: one for its shape, one for its pattern and
//! one for the pattern along its kind of line. So a rare pattern begins as its shape does.

use fastrand::Rng;
use gridling::games::gomoku::engine::lines::{Lines, SHORT_PATTERNS, Shape};
use gridling::games::gomoku::engine::network::*;
use support::adam::Adam;

use crate::openings::RULE;
use crate::samples::Sample;
use crate::slopes::{Slopes, Vector, add_scaled};

const BATCH: usize = 512;
/// The learning rate falls in a straight line to nothing, after rising over this share of the run.
const WARM_UP: f32 = 0.02;
/// How fast weights shrink, as a share of the learning rate.
const DECAY: f32 = 0.01;
/// The newest samples, up to this many and a twentieth of all, are kept back to measure with.
const HELD_OUT: usize = 30_000;
const SHAPES: usize = Shape::Five as usize + 1;

/// A network in training.
pub struct Learner {
    /// The vectors' own parts, then those of the patterns, then those of the shapes.
    parts: Vec<Vector>,
    head: Vec<f32>,
    /// The three parts of each vector.
    recipes: Vec<[usize; 3]>,
}

impl Learner {
    /// Goes on from `network`.
    pub fn from(network: &Network) -> Self {
        let mut recipes = vec![[0; 3]; VECTORS];
        for (line, direction) in Lines::of(RULE).all().flat_map(|line| [(line, 0), (line, 2)]) {
            let own = vector_of(direction, line.pattern());
            recipes[own] = [own, VECTORS + line.pattern(), VECTORS + SHORT_PATTERNS + line.shape_number()];
        }
        let floats = |pair: &Pair| std::array::from_fn(|at| f32::from(pair.0.as_flattened()[at]) / TRAIT_ONE);
        let mut parts: Vec<_> = network.short_vectors().map(floats).collect();
        parts.resize(VECTORS + SHORT_PATTERNS + SHAPES, [0.0; 2 * TRAITS]);
        Self { parts, head: network.head.clone(), recipes }
    }

    /// Knows nothing.
    pub fn fresh(rng: &mut Rng) -> Self {
        let mut random = |limit: f32| (rng.f32() * 2.0 - 1.0) * limit;
        let head = (0..HEAD).map(|at| if at < VALUE.end() { random(0.15) } else { 0.0 }).collect();
        let mut learner = Self::from(&Network::new(&[Pair::ZERO; VECTORS], head));
        // Most lines are nearly bare, and should not drown the few that are not.
        for (shape, part) in learner.parts[VECTORS + SHORT_PATTERNS..].iter_mut().enumerate() {
            part.fill_with(|| random(if shape < Shape::ClosedTwo as usize { 0.03 } else { 0.3 }));
        }
        learner
    }

    /// The weights so far.
    pub fn network(&self) -> Network {
        let vector = |&[a, b, c]: &[usize; 3]| {
            let [a, b, c] = [a, b, c].map(|part| &self.parts[part]);
            let whole = |at: usize| ((a[at] + b[at] + c[at]) * TRAIT_ONE).clamp(-4000.0, 4000.0).round() as i16;
            Pair([0, TRAITS].map(|from| std::array::from_fn(|at| whole(from + at))))
        };
        Network::new(&self.recipes.iter().map(vector).collect::<Vec<_>>(), self.head.clone())
    }

    /// Goes over `samples`, which are newest first, `epochs` times, and prints the losses after each.
    pub fn fit(&mut self, samples: &mut [Sample], epochs: usize, peak_rate: f32, rng: &mut Rng) {
        let (held_out, samples) = samples.split_at_mut(HELD_OUT.min(samples.len() / 20));
        let (mut slopes, mut of_parts) = (Slopes::new(), self.parts.clone());
        let mut optimisers = [self.parts.as_flattened().len(), HEAD].map(|count| Adam::new(count, DECAY));
        let steps = samples.len().div_ceil(BATCH);
        for epoch in 0..epochs {
            rng.shuffle(samples);
            let mut losses = [0.0; 2];
            for (step, batch) in (epoch * steps..).zip(samples.chunks(BATCH)) {
                slopes.measure(&self.network(), batch);
                add_scaled(&mut losses, &slopes.losses, (samples.len() as f32).recip());
                of_parts.as_flattened_mut().fill(0.0);
                for (recipe, slope) in self.recipes.iter().zip(&slopes.vectors) {
                    recipe.iter().for_each(|&part| add_scaled(&mut of_parts[part], slope, 1.0));
                }
                let done = step as f32 / (epochs * steps) as f32;
                let rate = peak_rate * (1.0 - done).min(done / WARM_UP);
                optimisers[0].step(self.parts.as_flattened_mut(), of_parts.as_flattened(), rate);
                optimisers[1].step(&mut self.head, &slopes.head, rate);
            }
            slopes.measure(&self.network(), held_out);
            let [value, best] = slopes.losses.map(|loss| loss / held_out.len() as f32);
            eprintln!("epoch {epoch}: value {:.4}, move {:.3}; held out {value:.4}, {best:.3}", losses[0], losses[1]);
        }
    }
}
