//! Gradient descent on the network, with AdamW.

use fastrand::Rng;
use gridling::vision::digits::network::{Network, OUTPUTS, SHAPES, multiply};
use gridling::vision::digits::{CLASSES, Content, GEOMETRY_SCALE, chances};
use support::adam::Adam;

use crate::cells::Sample;

/// How fast weights shrink, as a share of the learning rate.
const DECAY: f32 = 0.03;
/// Samples that go through the network together: few enough to stay in the processor's cache.
const CHUNK: usize = 8;

/// A network in training.
pub struct Learner {
    /// The weights so far.
    pub network: Network,
    optimisers: [Adam; SHAPES.len()],
}

impl Learner {
    /// Random weights that keep the size of their input.
    pub fn new(rng: &mut Rng) -> Self {
        let layers = SHAPES.map(|shape| {
            let limit = (6.0 / shape.fan_in() as f32).sqrt();
            let weights = (0..shape.fan_in() * shape.outputs).map(|_| (rng.f32() * 2.0 - 1.0) * limit);
            weights.chain(vec![0.0; shape.outputs]).collect()
        });
        Self { network: Network(layers), optimisers: SHAPES.map(|shape| Adam::new(shape.parameters(), DECAY)) }
    }

    /// Takes one step on `batch`, and returns its mean cross-entropy.
    pub fn step(&mut self, batch: &[Sample], rate: f32) -> f32 {
        let turned = std::array::from_fn(|layer| {
            let shape = SHAPES[layer];
            transpose(&self.network.0[layer][..shape.fan_in() * shape.outputs], shape.outputs)
        });
        // The weights' gradients are gathered transposed, which saves transposing the far larger windows.
        let mut gradients = SHAPES.map(|shape| (vec![0.0; shape.fan_in() * shape.outputs], vec![0.0; shape.outputs]));
        let loss: f32 = batch.chunks(CHUNK).map(|chunk| self.add_gradients(chunk, &turned, &mut gradients)).sum();
        for (layer, (of_weights, of_biases)) in gradients.into_iter().enumerate() {
            let gradient = [transpose(&of_weights, SHAPES[layer].fan_in()), of_biases].concat();
            self.optimisers[layer].step(&mut self.network.0[layer], &gradient, rate);
        }
        loss / batch.len() as f32
    }

    fn add_gradients(
        &self,
        chunk: &[Sample],
        turned: &[Vec<f32>; SHAPES.len()],
        gradients: &mut [(Vec<f32>, Vec<f32>)],
    ) -> f32 {
        let (mut values, mut windows) = (vec![input(chunk)], Vec::new());
        for (layer, shape) in SHAPES.iter().enumerate() {
            windows.push(shape.windows(&values[layer]));
            values.push(self.network.apply(layer, &windows[layer]));
        }
        let outputs = values[SHAPES.len()].as_chunks().0;
        let (losses, slopes): (Vec<_>, Vec<_>) =
            chunk.iter().zip(outputs).map(|(sample, out)| loss(sample, out)).unzip();
        let mut slopes = slopes.concat();
        for (layer, shape) in SHAPES.iter().enumerate().rev() {
            let (of_weights, of_biases) = &mut gradients[layer];
            add(of_weights, &multiply(&transpose(&slopes, shape.outputs), &windows[layer], shape.fan_in()));
            slopes.chunks(shape.outputs).for_each(|place| add(of_biases, place));
            if layer > 0 {
                let of_windows = multiply(&slopes, &turned[layer], shape.fan_in());
                slopes = vec![0.0; values[layer].len()];
                shape.for_each_run(chunk.len(), |to, from, length| {
                    add(&mut slopes[to..][..length], &of_windows[from..])
                });
                let rectified = slopes.iter_mut().zip(&values[layer]);
                rectified.for_each(|(slope, &value)| *slope = if value > 0.0 { *slope } else { 0.0 });
            }
        }
        losses.iter().sum()
    }
}

/// The network's input for `samples`.
pub fn input(samples: &[Sample]) -> Vec<f32> {
    samples.iter().flat_map(|sample| sample.patch.ink.as_flattened()).copied().collect()
}

/// The cross-entropy, and the slope at each output of that plus the error in the geometry.
fn loss(sample: &Sample, outputs: &[f32; OUTPUTS]) -> (f32, [f32; OUTPUTS]) {
    let (chances, truth) = (chances(outputs), sample.content.class());
    let mut slopes = [0.0; OUTPUTS];
    for (slope, chance) in slopes.iter_mut().zip(chances) {
        *slope = if chance < 1e-9 { 0.0 } else { chance };
    }
    slopes[truth] -= 1.0;
    // All print has a height, but only a digit has a place.
    let measured = match sample.content {
        Content::Digit(_) => sample.geometry.len(),
        Content::Marks | Content::Other => 1,
        Content::Blank => 0,
    };
    for (at, truth) in (CLASSES..).zip(sample.geometry).take(measured) {
        slopes[at] = (outputs[at] - truth * GEOMETRY_SCALE).clamp(-1.0, 1.0);
    }
    (-chances[truth].max(1e-9).ln(), slopes)
}

fn add(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

fn transpose(matrix: &[f32], cols: usize) -> Vec<f32> {
    let mut turned = Vec::with_capacity(matrix.len());
    (0..cols).for_each(|col| turned.extend(matrix.chunks_exact(cols).map(|row| row[col])));
    turned
}
