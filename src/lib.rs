//! Gridling plays grid puzzle games on a screen, from pixels alone.
//!
//! ```text
//! device --Frame--> vision --Grid, cells--> game --moves--> player --Gesture--> device
//!                                                             |
//!                                                   events --> ui, cli
//! ```

pub mod cli;
pub mod device;
pub mod files;
pub mod games;
pub mod geometry;
mod hotkey;
pub mod language;
pub mod player;
pub mod practice;
pub mod ui;
mod viewport;
pub mod vision;
