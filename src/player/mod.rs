//! The one loop for every game: look, plan, act, verify, stop. It runs on a thread of its own.

mod controls;
mod detect;
mod find;
mod hint;
mod report;
mod run;
mod uncover;

pub use controls::Controls;
pub use detect::{Detected, MAX_BOARDS, boards, doubt, find_again};
pub use find::Request;
pub use hint::{Marker, hint};
pub use report::{Event, Halt, Obstacle, Summary};
pub use uncover::Uncovering;

use std::time::Duration;

use crate::device::Device;
use crate::games::Driver;

/// Plays the board of `driver` until it ends or is stopped, thinking for at most `think` at a time.
pub fn play(
    device: &mut dyn Device,
    driver: &mut Driver,
    controls: &Controls,
    think: Duration,
    listener: &mut dyn FnMut(Event),
) -> Summary {
    run::Run::new(device, driver, controls, think, listener).finish()
}

/// As [`play`], but it pauses after each move until `controls` let it go on.
pub fn step(
    device: &mut dyn Device,
    driver: &mut Driver,
    controls: &Controls,
    think: Duration,
    listener: &mut dyn FnMut(Event),
) -> Summary {
    driver.go_step_by_step();
    play(device, driver, controls, think, &mut |event| {
        listener(if event == Event::Paused { Event::Stepped } else { event })
    })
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
        Ok(mut driver) => play(device, &mut driver, controls, think, listener),
        Err(halt) => halt.into(),
    }
}
