//! Color Tiles through its public face: solving, and reading pictures.

#![expect(clippy::unwrap_used, reason = "a failure in a helper should fail its test")]

mod reading;
mod solving;
