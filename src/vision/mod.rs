//! Finds lattices and borders in pictures and tells cells apart. It knows no game's rules.

pub mod blobs;
pub mod border;
pub mod colour;
pub mod lattice;
pub mod patch;
