//! Gradient descent with AdamW.

/// How much of its running means of the gradient and of its square Adam keeps at each step.
const KEEP: [f32; 2] = [0.9, 0.995];

/// The optimiser's memory for one list of weights.
pub struct Adam {
    /// The two running means of each weight.
    means: Vec<[f32; 2]>,
    steps: i32,
    decay: f32,
}

impl Adam {
    /// For `count` weights that shrink by `decay` times the learning rate at each step.
    pub fn new(count: usize, decay: f32) -> Self {
        Self { means: vec![[0.0; 2]; count], steps: 0, decay }
    }

    /// Moves `weights` against `gradient`.
    pub fn step(&mut self, weights: &mut [f32], gradient: &[f32], rate: f32) {
        self.steps += 1;
        let unbias = KEEP.map(|keep| (1.0 - keep.powi(self.steps)).recip());
        for ((weight, [mean, square]), slope) in weights.iter_mut().zip(&mut self.means).zip(gradient) {
            // The small term keeps the means of an idle weight out of the slow subnormal numbers.
            let slope = slope + 1e-12;
            *mean += (1.0 - KEEP[0]) * (slope - *mean);
            *square += (1.0 - KEEP[1]) * (slope * slope - *square);
            *weight -= rate * (*mean * unbias[0] / ((*square * unbias[1]).sqrt() + 1e-6) + self.decay * *weight);
        }
    }
}
