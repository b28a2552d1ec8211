//! The one loop for every game: look, plan, act, verify, stop. It runs on a thread of its own.

mod controls;
mod detect;
mod find;
mod hint;
mod report;
mod run;
mod step;

pub use controls::Controls;
pub use detect::{Detected, MAX_BOARDS, boards, doubt, find_again};
pub use find::{Request, uncover};
pub use hint::{Marker, hint};
pub use report::{Event, Halt, Obstacle, Summary};
pub use step::step;

use std::time::Duration;

use crate::device::Device;
use crate::games::Session;

/// Plays the board of `session` until it ends or is stopped, thinking for at most `think` at a time.
pub fn play(
    device: &mut dyn Device,
    session: &mut dyn Session,
    controls: &Controls,
    think: Duration,
    listener: &mut dyn FnMut(Event),
) -> Summary {
    run::Run::new(device, session, controls, think, listener).finish()
}

/// Finds the board that `request` asks for, and [`play`]s it.
pub fn find_and_play(
    device: &mut dyn Device,
    request: &Request,
    controls: &Controls,
    think: Duration,
    listener: &mut dyn FnMut(Event),
) -> Summary {
    match request.find_on(device) {
        Ok(mut session) => play(device, session.as_mut(), controls, think, listener),
        Err(halt) => halt.into(),
    }
}
