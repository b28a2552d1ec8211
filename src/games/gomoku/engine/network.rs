//! The network that judges positions and ranks moves: its weights, their file form, and its forward pass.
//!
//! Each pattern of a line has a vector. At an empty point, the vectors of its eight lines (four
//! directions, two sides) are added and clipped, once as each side sees them: those are the
//! point's traits. Their sum over the board goes through two small layers to give the value. The
//! first layer also says which traits make a good move here.

use std::sync::{Arc, LazyLock};

use fearless_simd::{f32x16, i16x32, prelude::*};

use super::lines::{PATTERNS, SHORT_PATTERNS, shortened_patterns};
use super::points::{POINTS, Point, STRIDE};
use super::position::Crossing;

/// How many traits a point has for one side.
pub const TRAITS: usize = 32;
/// A trait of one, as an integer.
pub const TRAIT_ONE: f32 = 128.0;
/// The highest trait: the traits of 128 points add up within 16 bits.
pub const MAX_TRAIT: i16 = 255;
/// Brings a board's sum of traits to the size of one.
pub const SUM_SCALE: f32 = 1.0 / (8.0 * TRAIT_ONE);
/// The width of the hidden layers.
pub const HIDDEN: usize = 32;
/// Straight lines have vectors of their own, and so have diagonal ones.
pub const VECTORS: usize = 2 * SHORT_PATTERNS;
/// How many of the last moves draw the next one towards them.
pub const RECENT_MOVES: usize = 2;
/// From how far they do.
const RECENT_REACH: usize = 5;

/// Two vectors: a pattern's as an own line and as an enemy one, or a point's traits for each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Pair(pub [[i16; TRAITS]; 2]);

impl Pair {
    /// All zeros.
    pub const ZERO: Self = Self([[0; TRAITS]; 2]);
}

/// Where a dense layer is among the [`Network::head`]: a row for each input, then a row of biases.
#[derive(Clone, Copy, Debug)]
pub struct Layer<const INPUTS: usize, const OUTPUTS: usize> {
    /// The index of its first weight.
    pub start: usize,
}

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    /// The index after its last weight.
    pub const fn end(self) -> usize {
        self.start + (INPUTS + 1) * OUTPUTS
    }

    /// Its outputs, or `floor` where that is more.
    #[inline(always)]
    pub fn apply<S: Simd>(self, simd: S, head: &[f32], input: &[f32; INPUTS], floor: f32) -> [f32; OUTPUTS] {
        let rows = &head[self.start..self.end()].as_chunks::<OUTPUTS>().0[..=INPUTS];
        let mut output = [0.0; OUTPUTS];
        for (from, output) in (0..OUTPUTS).step_by(16).zip(output.as_chunks_mut::<16>().0) {
            // Four sums, so that no addition waits for the one before.
            let zero = f32x16::splat(simd, 0.0);
            let [mut a, mut b, mut c, mut d] =
                [f32x16::from_slice(simd, &rows[INPUTS][from..from + 16]), zero, zero, zero];
            for row in (0..INPUTS / 4).map(|quarter| 4 * quarter) {
                a += f32x16::from_slice(simd, &rows[row][from..from + 16]) * input[row];
                b += f32x16::from_slice(simd, &rows[row + 1][from..from + 16]) * input[row + 1];
                c += f32x16::from_slice(simd, &rows[row + 2][from..from + 16]) * input[row + 2];
                d += f32x16::from_slice(simd, &rows[row + 3][from..from + 16]) * input[row + 3];
            }
            (a + b + (c + d)).max(floor).store_array(output);
        }
        output
    }
}

/// From the board's sums, the mover's first.
pub const FIRST: Layer<{ 2 * TRAITS }, HIDDEN> = Layer { start: 0 };
/// From the first layer towards the value.
pub const SECOND: Layer<HIDDEN, 16> = Layer { start: FIRST.end() };
/// From the first layer to how much each trait of a point speaks for playing there.
pub const WISHES: Layer<HIDDEN, { 2 * TRAITS }> = Layer { start: SECOND.end() };
/// From the second layer to the logarithm of the mover's odds.
pub const VALUE: Layer<16, 1> = Layer { start: WISHES.end() };
/// How many weights the head has: the layers, then those of [`nearness`].
pub const HEAD: usize = VALUE.end() + RECENT_MOVES * (RECENT_REACH + 1).pow(2);

/// The weight that speaks for playing so far `down` and `across` from the move `age` moves before the last.
pub fn nearness(age: usize, down: usize, across: usize) -> Option<usize> {
    let (near, far) = (down.min(across), down.max(across));
    (far <= RECENT_REACH).then(|| VALUE.end() + (age * (RECENT_REACH + 1) + near) * (RECENT_REACH + 1) + far)
}

/// Which of the [`VECTORS`] a short pattern has along `direction`.
pub const fn vector_of(direction: usize, pattern: usize) -> usize {
    direction / 2 * SHORT_PATTERNS + pattern
}

/// What the layers make of a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Judgement {
    /// What went in.
    pub input: [f32; 2 * TRAITS],
    /// The outputs of [`FIRST`].
    pub first: [f32; HIDDEN],
    /// The outputs of [`SECOND`].
    pub second: [f32; 16],
    /// The logarithm of the mover's odds of winning.
    pub value: f32,
}

/// The weights.
pub struct Network {
    /// By straight or diagonal, then by pattern. A long pattern has the vector of its short one.
    vectors: Box<[[Pair; PATTERNS]; 2]>,
    /// The weights of the layers.
    pub head: Vec<f32>,
    /// The weights of [`nearness`] by age and by the difference of the points.
    pulls: Box<[[f32; 2 * POINTS]; RECENT_MOVES]>,
}

impl Network {
    /// The one that ships.
    pub fn trained() -> Arc<Self> {
        static TRAINED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let bytes = include_bytes!("../../../../assets/gomoku.bin");
            Arc::new(Network::from_bytes(bytes).expect("the embedded weights fit the network"))
        });
        Arc::clone(&TRAINED)
    }

    /// A network of [`VECTORS`] vectors and [`HEAD`] other weights.
    ///
    /// # Panics
    /// If there are fewer.
    pub fn new(short_vectors: &[Pair], head: Vec<f32>) -> Self {
        let mut vectors = vec![Pair::ZERO; 2 * PATTERNS];
        for (long, short) in shortened_patterns() {
            vectors[long] = short_vectors[vector_of(0, short)];
            vectors[PATTERNS + long] = short_vectors[vector_of(2, short)];
        }
        let pull = |age, gap: usize| {
            let from_corner = (gap + RECENT_REACH * (STRIDE + 1)) % (2 * POINTS);
            let [down, across] = [from_corner / STRIDE, from_corner % STRIDE].map(|at| at.abs_diff(RECENT_REACH));
            nearness(age, down, across).map_or(0.0, |weight| head[weight])
        };
        let pulls = Box::new(std::array::from_fn(|age| std::array::from_fn(|gap| pull(age, gap))));
        let vectors = Box::<[_]>::from(vectors.as_chunks().0).try_into().expect("there are two kinds of line");
        Self { vectors, head, pulls }
    }

    /// The network that [`to_bytes`](Self::to_bytes) wrote, if `bytes` has the right length.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (vectors, head) = bytes.split_at_checked(VECTORS * size_of::<Pair>())?;
        let numbers: Vec<_> = vectors.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
        let vectors: Vec<_> = numbers.as_chunks().0.as_chunks().0.iter().copied().map(Pair).collect();
        (head.len() == 4 * HEAD)
            .then(|| Self::new(&vectors, head.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect()))
    }

    /// Its file form: the vectors as 16-bit integers, then the head as 32-bit floats, all little-endian.
    pub fn to_bytes(&self) -> Vec<u8> {
        let vectors = self.short_vectors().flat_map(|pair| pair.0.as_flattened()).flat_map(|it| it.to_le_bytes());
        vectors.chain(self.head.iter().flat_map(|weight| weight.to_le_bytes())).collect()
    }

    /// Its [`VECTORS`].
    pub fn short_vectors(&self) -> impl Iterator<Item = &Pair> {
        self.vectors.iter().flat_map(|kind| &kind[..SHORT_PATTERNS])
    }

    /// The traits, for each side, of a point with these lines.
    #[inline(always)]
    pub fn traits<S: Simd>(&self, simd: S, crossing: &Crossing) -> [i16x32<S>; 2] {
        let (mut for_x, mut for_o) = (i16x32::splat(simd, 0), i16x32::splat(simd, 0));
        for (direction, [x, o]) in crossing.iter().enumerate() {
            let (x, o) = (&self.vectors[direction / 2][x.pattern()].0, &self.vectors[direction / 2][o.pattern()].0);
            for_x += i16x32::load_array_ref(simd, &x[0]) + i16x32::load_array_ref(simd, &o[1]);
            for_o += i16x32::load_array_ref(simd, &o[0]) + i16x32::load_array_ref(simd, &x[1]);
        }
        [for_x.max(0).min(MAX_TRAIT), for_o.max(0).min(MAX_TRAIT)]
    }

    /// Judges a board by its sums of traits, scaled by [`SUM_SCALE`], the mover's first.
    #[inline(always)]
    pub fn judge<S: Simd>(&self, simd: S, input: [f32; 2 * TRAITS]) -> Judgement {
        let first = FIRST.apply(simd, &self.head, &input, 0.0);
        let second = SECOND.apply(simd, &self.head, &first, 0.0);
        let weights = &self.head[VALUE.start..VALUE.end()];
        let terms = f32x16::from_slice(simd, &weights[..second.len()]) * f32x16::load_array(simd, second);
        Judgement { input, first, second, value: terms.reduce_sum() + weights[second.len()] }
    }

    /// How much the move at `earlier`, `age` moves before the last, speaks for playing at `point`.
    #[inline(always)]
    pub fn pull(&self, age: usize, earlier: Point, point: Point) -> f32 {
        self.pulls[age][point.index().wrapping_sub(earlier.index()) % (2 * POINTS)]
    }
}
