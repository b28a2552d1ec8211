//! Gridling plays grid puzzle games on a screen, from pixels alone.
//!
//! ```text
//! device --Frame--> vision --grids--> Reader --board--> Rules --Action--> driver --Gesture--> player --> device
//!                                                                                               |
//!                                                                                     events --> ui, cli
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
