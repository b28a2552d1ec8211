//! What a person meets in every game: detection, profiles, messages and the window.
#![allow(clippy::unwrap_used, reason = "helpers of tests fail by panicking, as tests do")]

mod command_line;
mod detecting;
mod layers;
mod messages;
mod profiles;
mod scenes;
mod window;
