//! Gridling plays grid puzzle games on a screen, from pixels alone.
//!
//! ```text
//! device --Frame--> vision --Grid, cells--> game --moves--> player --Gesture--> device
//!                                                             |
//!                                                   events --> ui, cli
//! ```

pub mod games;
pub mod geometry;
pub mod vision;
