//! Whether a board that reads as one game could be something else.

use super::{Mark, Reading};

/// How much a reading speaks for its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// It can hardly be anything else.
    Strong,
    /// A table, or the blank board of another game, looks the same.
    Weak,
    /// It looks more like a game that Gridling does not play.
    Against,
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
