//! Gets a picture of a board without the mark that the pointer has left on it.

use std::time::Duration;

use super::Halt;
use crate::device::{Device, Person, SystemKind};
use crate::games::ReadError;
use crate::games::driver::{glide_off, parking_places};
use crate::games::screen::usual_picture;
use crate::geometry::{Frame, Gesture, Grid, PixelPos, PixelRect};

/// From one step of a glide to the next, and how many such a hover effect takes to fade.
const STEP_TIME: Duration = Duration::from_millis(30);
const FADE_STEPS: usize = 12;
/// A mark that follows the pointer is seen at so many places along the diagonal. A band through two of them crosses
/// in a cell, so it takes five for every cell to be bare in most pictures.
const PLACES: u8 = 5;

/// A way to get the pointer's mark off a board.
#[derive(Clone, Copy, Debug)]
pub enum Uncovering {
    /// The pointer jumps off it.
    Jump,
    /// It goes over its edge in small steps.
    Glide,
    /// It goes from place to place, and whatever follows it is left out.
    Wander,
}

impl Uncovering {
    /// The ways that are worth trying on `device`, the quickest first.
    pub fn on(device: &dyn Device) -> &'static [Self] {
        // With no pointer, all that helps is the wait for an animation.
        if device.traits().system == SystemKind::Android {
            &[Self::Jump]
        } else {
            &[Self::Jump, Self::Glide, Self::Wander]
        }
    }

    /// The board that this may uncover, if a search has failed for `error`. A title or a dialog is no pointer's mark.
    pub fn board_of(self, error: Option<&ReadError>) -> Option<Grid> {
        let Some(ReadError::Covered { grid, cells }) = error else { return None };
        (matches!(self, Self::Jump) || cells.len() <= grid.cols + grid.rows).then_some(*grid)
    }

    /// A picture of `canvas`, after this has been done for the board at `grid`.
    ///
    /// # Errors
    /// If the person wants a stop, or the device failed.
    pub fn picture(self, device: &mut dyn Device, grid: &Grid, canvas: PixelRect) -> Result<Frame, Halt> {
        let place = parking_places(grid.bounds(), canvas).next().unwrap_or(canvas.min());
        match self {
            Self::Jump => picture_after(device, &[place]),
            Self::Glide => picture_after(device, &glide_off(grid, place)),
            Self::Wander => without_the_pointer(device, grid),
        }
    }
}

fn picture_after(device: &mut dyn Device, way: &[PixelPos]) -> Result<Frame, Halt> {
    for step in 0..way.len() + FADE_STEPS {
        match device.person() {
            Person::PressedEscape => return Err(Halt::Escape),
            Person::MovedMouse if step > 0 => return Err(Halt::MouseMoved),
            Person::SentSignal => return Err(Halt::Stopped),
            Person::Idle | Person::Typed | Person::MovedMouse => {}
        }
        way.get(step).map(|&place| device.perform(Gesture::Hover(place), Duration::ZERO)).transpose()?;
        device.sleep(STEP_TIME);
    }
    Ok(device.capture(None)?)
}

/// The canvas, with each pixel of the board as it mostly is while the pointer goes from place to place.
fn without_the_pointer(device: &mut dyn Device, grid: &Grid) -> Result<Frame, Halt> {
    let (mut boards, mut canvas) = (Vec::new(), None);
    for step in 0..PLACES {
        let line = |count: usize| ((f32::from(step) + 0.5) / f32::from(PLACES) * count as f32).floor() + 0.5;
        let picture = canvas.insert(picture_after(device, &[grid.point(line(grid.cols), line(grid.rows))])?);
        boards.extend(picture.crop(grid.bounds()));
    }
    let (mut canvas, board) = canvas.zip(usual_picture(&boards)).ok_or(ReadError::NoBoard)?;
    canvas.paste(&board);
    Ok(canvas)
}
