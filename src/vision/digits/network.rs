//! A small convolutional network: its shape, its file form, and its forward pass.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};

use super::patch::SIDE;

/// The shape of one layer. A dense layer is one whose window covers its whole input.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// The width and height of its input.
    pub side: usize,
    /// Values at each place of its input.
    pub inputs: usize,
    /// The width and height of its window.
    pub window: usize,
    /// From one window to the next.
    pub stride: usize,
    /// Values at each place of its output.
    pub outputs: usize,
}

/// The values that the network gives for one patch.
pub const OUTPUTS: usize = 16;

/// The layers, in order. Each but the last is followed by a rectifier.
pub const SHAPES: [Shape; 5] = [
    Shape { side: SIDE, inputs: 1, window: 4, stride: 2, outputs: 16 },
    Shape { side: SIDE / 2, inputs: 16, window: 3, stride: 2, outputs: 32 },
    Shape { side: SIDE / 4, inputs: 32, window: 3, stride: 2, outputs: 64 },
    Shape { side: SIDE / 8, inputs: 64, window: 4, stride: 4, outputs: 96 },
    Shape { side: 1, inputs: 96, window: 1, stride: 1, outputs: OUTPUTS },
];

/// [`multiply`] works on blocks of this many rows, so batches are a multiple of it.
pub const BLOCK_ROWS: usize = 4;
/// The columns of such a block: with its rows, they fill half of the AVX2 registers.
const BLOCK_COLS: usize = 16;
/// Weights are stored as 16-bit multiples of one part in this many.
const WEIGHT_SCALE: f32 = 4096.0;

impl Shape {
    /// The values in one window.
    pub const fn fan_in(self) -> usize {
        self.window * self.window * self.inputs
    }

    /// The number of its weights, with a bias for each output at the end.
    pub const fn parameters(self) -> usize {
        (self.fan_in() + 1) * self.outputs
    }

    /// Calls `run(in_input, in_windows, length)` for each row of each window of `batch` inputs.
    /// What hangs over the edge of an input is left out.
    #[inline(always)]
    pub fn for_each_run(self, batch: usize, mut run: impl FnMut(usize, usize, usize)) {
        let Self { side, inputs, window, stride, .. } = self;
        let overhang = (window - stride) / 2;
        let visible = |start: usize| overhang.saturating_sub(start)..window.min(side + overhang - start);
        let mut in_windows = 0;
        for image in 0..batch {
            for top in (0..side).step_by(stride) {
                for left in (0..side).step_by(stride) {
                    let cols = visible(left);
                    for row in visible(top) {
                        let pixel = (image * side + top + row - overhang) * side + left + cols.start - overhang;
                        run(pixel * inputs, in_windows + (row * window + cols.start) * inputs, cols.len() * inputs);
                    }
                    in_windows += self.fan_in();
                }
            }
        }
    }

    /// Every window of `input`, one after another.
    #[inline(always)]
    pub fn windows(self, input: &[f32]) -> Vec<f32> {
        let places = input.len() / self.inputs;
        let mut windows = vec![0.0; places / self.stride.pow(2) * self.fan_in()];
        self.for_each_run(places / self.side.pow(2), |from, to, length| match input[from..].first_chunk::<4>() {
            // The first layer's runs are too short to be worth a call.
            Some(short) if length == short.len() => windows[to..][..short.len()].copy_from_slice(short),
            _ => windows[to..][..length].copy_from_slice(&input[from..][..length]),
        });
        windows
    }
}

/// The weights of each layer, a row for each value of its window, and then a row of biases.
#[derive(Clone, Debug, PartialEq)]
pub struct Network(pub [Vec<f32>; SHAPES.len()]);

impl Network {
    /// The network that [`to_bytes`](Self::to_bytes) wrote, if `bytes` has the right length.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut values = bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / WEIGHT_SCALE);
        (bytes.len() == 2 * SHAPES.iter().map(|shape| shape.parameters()).sum::<usize>())
            .then(|| Self(SHAPES.map(|shape| values.by_ref().take(shape.parameters()).collect())))
    }

    /// Its file form.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flatten().flat_map(|value| ((value * WEIGHT_SCALE).round() as i16).to_le_bytes()).collect()
    }

    /// What `layer` makes of its [`Shape::windows`].
    pub fn apply(&self, layer: usize, windows: &[f32]) -> Vec<f32> {
        let shape = SHAPES[layer];
        let (weights, biases) = self.0[layer].split_at(shape.fan_in() * shape.outputs);
        let mut output = multiply(windows, weights, shape.outputs);
        let floor = if layer + 1 == SHAPES.len() { f32::MIN } else { 0.0 };
        for place in output.chunks_exact_mut(shape.outputs) {
            place.iter_mut().zip(biases).for_each(|(value, bias)| *value = (*value + bias).max(floor));
        }
        output
    }

    /// The [`OUTPUTS`] for each patch in `input`, which holds a multiple of [`BLOCK_ROWS`] of them.
    pub fn run(&self, input: Vec<f32>) -> Vec<f32> {
        SHAPES.iter().enumerate().fold(input, |values, (layer, shape)| self.apply(layer, &shape.windows(&values)))
    }
}

/// The matrix product of `left` and `right`, which has `cols` columns.
///
/// # Panics
/// If the product is not made of whole blocks of 4 rows and 16 columns.
pub fn multiply(left: &[f32], right: &[f32], cols: usize) -> Vec<f32> {
    let depth = right.len() / cols;
    assert!(cols.is_multiple_of(BLOCK_COLS) && left.len().is_multiple_of(depth * BLOCK_ROWS));
    let mut product = vec![0.0; left.len() / depth * cols];
    dispatch!(Level::new(), simd => {
        let blocks = left.chunks_exact(depth * BLOCK_ROWS).zip(product.chunks_exact_mut(cols * BLOCK_ROWS));
        for (rows, out) in blocks {
            for col in (0..cols).step_by(BLOCK_COLS) {
                for (out, sums) in out.chunks_exact_mut(cols).zip(block(simd, rows, right, cols, col)) {
                    sums.store_slice(&mut out[col..][..BLOCK_COLS]);
                }
            }
        }
    });
    product
}

/// Multiplies and adds in two steps, not fused, so that every processor gets the same result.
#[inline(always)]
fn block<S: Simd>(simd: S, rows: &[f32], right: &[f32], cols: usize, col: usize) -> [f32x16<S>; BLOCK_ROWS] {
    let depth = rows.len() / BLOCK_ROWS;
    let row = |row: usize| &rows[row * depth..][..depth];
    let mut sums = [f32x16::splat(simd, 0.0); BLOCK_ROWS];
    for ((((weights, &a), &b), &c), &d) in right.chunks_exact(cols).zip(row(0)).zip(row(1)).zip(row(2)).zip(row(3)) {
        let weights = f32x16::from_slice(simd, &weights[col..col + BLOCK_COLS]);
        sums = [sums[0] + weights * a, sums[1] + weights * b, sums[2] + weights * c, sums[3] + weights * d];
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_layer_equals_a_plain_convolution() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut random = |count| (0..count).map(|_| rng.f32() - 0.5).collect::<Vec<_>>();
        let network = Network(SHAPES.map(|shape| random(shape.parameters())));
        for (layer, shape @ Shape { side, inputs, window, stride, outputs }) in SHAPES.into_iter().enumerate() {
            let input = random(BLOCK_ROWS * side * side * inputs);
            let (weights, across) = (&network.0[layer], side / stride);
            for (at, &fast) in network.apply(layer, &shape.windows(&input)).iter().enumerate() {
                let (place, output) = (at / outputs, at % outputs);
                let mut sum = weights[shape.fan_in() * outputs + output];
                for tap in 0..shape.fan_in() {
                    let y =
                        (place / across % across * stride + tap / inputs / window).wrapping_sub((window - stride) / 2);
                    let x = (place % across * stride + tap / inputs % window).wrapping_sub((window - stride) / 2);
                    if x < side && y < side {
                        let pixel = (place / across / across * side + y) * side + x;
                        sum += input[pixel * inputs + tap % inputs] * weights[tap * outputs + output];
                    }
                }
                let plain = if layer + 1 == SHAPES.len() { sum } else { sum.max(0.0) };
                assert!((fast - plain).abs() < 1e-3, "layer {layer}, value {at}: {fast} for {plain}");
            }
        }
    }
}
