//! The real program on a real X server, used through the screen, the pointer and the keyboard.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a failure in a helper should fail its test")]

mod faults;
mod gestures;
mod habits;
mod inarow;
mod monitors;
mod stopping;
mod stranger;
mod strays;
mod sudoku;
mod window;
