//! Finds lattices and borders in pictures and tells cells apart. It knows no game's rules.

mod areas;
pub mod blobs;
pub mod border;
pub mod colour;
pub mod digits;
pub mod edges;
pub mod extent;
pub mod glyphs;
pub mod grids;
pub mod lattice;
pub mod mask;
pub mod numbers;
pub mod palette;
pub mod patch;
pub mod probe;
pub mod rulings;
pub mod stats;
pub mod strokes;
pub mod surround;
