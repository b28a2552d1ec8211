//! Reads a printed digit, in any font and colours, with a small network of our own.
//!
//! The network sees a whole cell, with its lines, highlights and pencil marks, and says what is in
//! it, how tall that is and where. `examples/train_digits` makes its weights.

pub mod network;
mod patch;

use std::sync::LazyLock;

use rayon::prelude::*;

pub use patch::{Colour, Patch, SIDE, Spot, contrast};

use crate::geometry::{Frame, PixelPos};
use network::{BLOCK_ROWS, Network, OUTPUTS};

static TRAINED: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("../../../assets/digits.bin")).expect("the weights fit the network's shape")
});

/// The first outputs of the network score each [`Content`]; height and offsets follow.
pub const CLASSES: usize = 13;
/// Those are in cells, times this, so that their errors count in training.
pub const GEOMETRY_SCALE: f32 = 5.0;
/// A spot with less contrast than this is blank without asking the network.
const FLAT_CONTRAST: f32 = 6.0;

/// So many spots are worth another core's while.
const SPOTS_PER_TASK: usize = 16;

/// What a spot shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// Only background, lines and highlights.
    Blank,
    /// One digit, from 0 to 9, near the middle.
    Digit(u8),
    /// Only small print, such as pencil marks.
    Marks,
    /// A letter, a longer number, or a digit that is partly hidden.
    Other,
}

impl Content {
    /// The output of the network that scores it.
    pub const fn class(self) -> usize {
        match self {
            Self::Digit(digit) => digit as usize,
            Self::Blank => 10,
            Self::Marks => 11,
            Self::Other => 12,
        }
    }

    const fn of_class(class: usize) -> Self {
        match class {
            0..=9 => Self::Digit(class as u8),
            10 => Self::Blank,
            11 => Self::Marks,
            _ => Self::Other,
        }
    }
}

/// What the network makes of one spot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    chances: [f32; CLASSES],
    /// The height of the print in pixels, if there is any.
    pub height: f32,
    /// The middle of the digit, if there is one.
    pub centre: PixelPos,
    /// The colour of the strongest ink.
    pub ink: Colour,
}

impl Guess {
    /// The certainty that nothing is at `centre`.
    pub const fn blank(centre: PixelPos) -> Self {
        let mut chances = [0.0; CLASSES];
        chances[Content::Blank.class()] = 1.0;
        Self { chances, height: 0.0, centre, ink: [0.0; 4] }
    }

    /// How likely it is, from 0 to 1, that the spot shows `content`.
    pub const fn chance(&self, content: Content) -> f32 {
        self.chances[content.class()]
    }

    /// The likeliest content.
    pub fn best(&self) -> Content {
        Content::of_class((0..CLASSES).max_by(|&a, &b| self.chances[a].total_cmp(&self.chances[b])).unwrap_or(0))
    }

    /// The digit from 1 to 9 that has at least this chance, which is over a half.
    pub fn digit(&self, chance: f32) -> Option<u8> {
        (1..=9).find(|&digit| self.chance(Content::Digit(digit)) >= chance)
    }

    /// This guess with the mean chances of itself and `others`, which are views of the same thing.
    pub fn pooled(mut self, others: &[Self]) -> Self {
        for (class, chance) in self.chances.iter_mut().enumerate() {
            *chance = others.iter().fold(*chance, |sum, other| sum + other.chances[class]) / (others.len() + 1) as f32;
        }
        self
    }

    /// Takes any print for a pencil mark.
    pub fn demote_to_marks(&mut self) {
        self.chances[Content::Marks.class()] +=
            self.chances[..=9].iter().sum::<f32>() + std::mem::take(&mut self.chances[Content::Other.class()]);
        self.chances[..=9].fill(0.0);
    }

    fn take(&mut self, outputs: &[f32; OUTPUTS], spot: Spot) {
        self.chances = chances(outputs);
        let [height, right, down] = [0, 1, 2].map(|at| outputs[CLASSES + at] / GEOMETRY_SCALE);
        self.height = (height + 0.5) * spot.height;
        self.centre = PixelPos::new(spot.centre.x + right * spot.width, spot.centre.y + down * spot.height);
    }
}

/// The chance of each class, from the network's scores.
pub fn chances(outputs: &[f32; OUTPUTS]) -> [f32; CLASSES] {
    let top = outputs[..CLASSES].iter().fold(f32::MIN, |top, &score| top.max(score));
    let weights: [f32; CLASSES] = std::array::from_fn(|class| (outputs[class] - top).exp());
    let total: f32 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

/// Reads each of `spots`. A digit should be from a quarter to four fifths as tall as its spot.
pub fn read(frame: &Frame, spots: impl IntoIterator<Item = Spot>) -> Vec<Guess> {
    let spots: Vec<Spot> = spots.into_iter().collect();
    if spots.len() <= SPOTS_PER_TASK {
        return read_in_turn(frame, &spots);
    }
    spots.par_chunks(SPOTS_PER_TASK).flat_map_iter(|spots| read_in_turn(frame, spots)).collect()
}

fn read_in_turn(frame: &Frame, spots: &[Spot]) -> Vec<Guess> {
    let (mut guesses, mut inked) = (Vec::new(), Vec::new());
    for &spot in spots {
        let patch = Patch::of(frame, spot);
        guesses.push(Guess { ink: patch.ink_colour, ..Guess::blank(spot.centre) });
        if patch.contrast >= FLAT_CONTRAST {
            inked.push((guesses.len() - 1, spot, patch));
        }
    }
    for batch in inked.chunks(BLOCK_ROWS) {
        let mut input = vec![0.0; BLOCK_ROWS * SIDE * SIDE];
        for (input, (.., patch)) in input.chunks_mut(SIDE * SIDE).zip(batch) {
            input.copy_from_slice(patch.ink.as_flattened());
        }
        for (&(at, spot, _), outputs) in batch.iter().zip(TRAINED.run(input).as_chunks().0) {
            guesses[at].take(outputs, spot);
        }
    }
    guesses
}
