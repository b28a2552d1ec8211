//! Cells, grids and pictures, with a type for each coordinate space.
//!
//! - A [`Cell`] is a place on a board.
//! - A [`PixelPos`] or [`PixelRect`] is a place on a device's *canvas*: one picture of all its
//!   screens, in captured pixels, with no negative coordinates.
//! - A [`DesktopPos`] is where the operating system takes the pointer to be.

mod cell;
mod frame;
mod gesture;
mod grid;
mod pixel;

pub use cell::{Cell, CellRect, Size};
pub use frame::{Frame, Rgb};
pub use gesture::{Gesture, Key};
pub use grid::Grid;
pub use pixel::{DesktopPos, Pick, PixelPos, PixelRect};
