//! Whether a board that reads as one game could be something else.

use super::{Mark, Reading};

/// How much a reading speaks for its game, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// It looks more like a game that Gridling does not play.
    Against,
    /// A table, or the blank board of another game, looks the same.
    Weak,
    /// It can hardly be anything else.
    Strong,
}

impl Evidence {
    /// The evidence of a board that needs the `least` pieces to be convincing.
    pub fn of_pieces(reading: &Reading, least: usize) -> Self {
        if reading.marks.iter().filter(|&&mark| mark != Mark::EMPTY).count() >= least {
            Self::Strong
        } else {
            Self::Weak
        }
    }
}
