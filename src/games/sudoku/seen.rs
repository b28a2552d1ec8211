//! One cell as it was read.

use super::config::CONFIG;
use crate::vision::digits::{Content, Guess};

/// Inks with less contrast than this are the same.
pub const SAME_INK: f32 = 24.0;
/// From this chance of showing something else than a cell does, it may be covered.
const MAYBE_COVERED: f32 = 0.1;

/// What one cell holds.
#[derive(Clone, Copy, Debug)]
pub struct SeenCell {
    /// The likeliest digit, with 0 for none.
    pub digit: u8,
    /// The chance that it is right.
    pub confidence: f32,
    /// Whether the digit is so low that it may be a pencil mark.
    pub is_undersized: bool,
    /// All that the network said.
    pub guess: Guess,
}

impl SeenCell {
    /// What `guess` says, by itself.
    pub fn of(guess: Guess) -> Self {
        let empty = guess.chance(Content::Blank) + guess.chance(Content::Marks);
        let digits = (1..=9).map(|digit| (digit, guess.chance(Content::Digit(digit))));
        let (digit, confidence) = digits.fold((0, empty), |best, next| if next.1 > best.1 { next } else { best });
        Self { digit, confidence, is_undersized: false, guess }
    }

    /// Whether it can be relied on.
    pub fn is_sure(&self) -> bool {
        self.confidence >= CONFIG.confidence
    }

    /// Whether something may lie over it, which would get a click on it.
    pub fn may_be_covered(&self) -> bool {
        self.guess.chance(Content::Other) >= MAYBE_COVERED
    }

    /// Whether it surely holds `digit`, or is surely empty for 0.
    pub fn is(&self, digit: u8) -> bool {
        self.digit == digit && self.is_sure()
    }
}
