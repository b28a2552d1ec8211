//! Finds the board that a person means.

use std::borrow::Cow;
use std::time::Duration;

use super::{Halt, MAX_BOARDS};
use crate::device::record::Setup;
use crate::device::{Device, DeviceError, SystemKind, WindowStack};
pub(super) use crate::games::screen::blank_previews;
use crate::games::screen::{blank_board, is_blank};
use crate::games::{self, Game, Options, ReadError, Session};
use crate::geometry::{Cell, Frame, Gesture, Grid, PixelRect};

/// How long a hover effect takes to fade.
const FADE_TIME: Duration = Duration::from_millis(400);
/// The share of a board's size that is looked at around it: room for its frame and labels.
const SURROUND: f32 = 0.3;

/// Which board to look for.
#[derive(Clone)]
pub struct Request {
    /// The game.
    pub game: &'static dyn Game,
    /// What the game is told.
    pub options: Options,
    /// The cells that the person has corrected.
    pub corrections: Vec<(Cell, char)>,
    /// Where a board was last. One that is still there comes before any other.
    pub last_region: Option<PixelRect>,
    /// Where the board has to be. No other is taken in its place.
    pub place: Option<PixelRect>,
    /// The windows in the picture, where they are known. A keypad counts only in the board's own.
    pub windows: Option<WindowStack>,
}

impl Request {
    /// Any board of `game`.
    pub fn new(game: &'static dyn Game) -> Self {
        Self {
            game,
            options: Options::default(),
            corrections: Vec::new(),
            last_region: None,
            place: None,
            windows: None,
        }
    }

    /// The request that a recorded run began with, if this release has its game.
    pub fn recorded(setup: &Setup) -> Option<Self> {
        let Setup { pick, keypad, size, border, .. } = *setup;
        let options = Options { pick, keypad, size, border, chosen: setup.chosen.clone(), touch_only: false };
        Some(Self { options, corrections: setup.corrections.clone(), ..Self::new(games::named(&setup.game)?) })
    }

    /// What a recording has to keep of it.
    pub fn setup(&self, interval: Duration) -> Setup {
        Setup {
            game: self.game.name().into(),
            interval_ms: interval.as_millis() as u64,
            pick: self.options.pick,
            keypad: self.options.keypad,
            size: self.options.size,
            border: self.options.border,
            chosen: self.options.chosen.clone(),
            corrections: self.corrections.clone(),
        }
    }

    /// Finds the board in `frame`, after blanking any preview there.
    ///
    /// # Errors
    /// Why it shows no playable board.
    pub fn find_in(&self, frame: &mut Frame) -> Result<Box<dyn Session>, ReadError> {
        blank_previews(frame);
        self.locate(frame)
    }

    pub(super) fn locate(&self, frame: &Frame) -> Result<Box<dyn Session>, ReadError> {
        let last = self.last_region.filter(|_| self.options.pick.is_none());
        let mut session = match (self.place, last) {
            (Some(place), _) => self.locate_at(frame, place)?,
            (None, Some(last)) => self.locate_at(frame, last).or_else(|_| self.locate_any(frame))?,
            (None, None) => self.locate_any(frame)?,
        };
        let board = session.reading().grid.bounds();
        if let Some(stack) = self.windows.as_ref().filter(|_| self.game.has_keypad())
            && let Some(window) = stack.holder_of(board).filter(|window| !stack.is_alone(window.id, frame.rect()))
            && let Some(part) = frame.crop(window.bounds)
        {
            session = self.locate_among_others(&stack.isolate(&part, window.id, Some(board)), board)?;
        }
        self.corrections.iter().for_each(|&(cell, symbol)| session.correct(cell, symbol));
        Ok(session)
    }

    /// The board that takes up most of `place`, whichever others there are.
    fn locate_at(&self, frame: &Frame, place: PixelRect) -> Result<Box<dyn Session>, ReadError> {
        // The surroundings alone are quicker to search. But they may cut through another board, or
        // leave out a keypad, so only the very same place counts there, and only with its keys.
        let near = frame.crop(around(place)).filter(|near| near.rect() != frame.rect());
        let is_whole = |found: &dyn Session| {
            found.region() == place && (!self.game.has_keypad() || !found.reading().keys.is_empty())
        };
        let nearby = near.map(|near| self.locate_among_others(&near, place));
        match nearby {
            Some(Ok(found)) if is_whole(found.as_ref()) => Ok(found),
            // What is wrong further away is about something else.
            Some(Err(error)) => self.locate_among_others(frame, place).or(Err(error)),
            _ => self.locate_among_others(frame, place),
        }
    }

    fn locate_among_others(&self, frame: &Frame, place: PixelRect) -> Result<Box<dyn Session>, ReadError> {
        let mut rest = Cow::Borrowed(frame);
        for _ in 0..MAX_BOARDS {
            let found = self.locate_any(&rest)?;
            // A keypad may come and go, so the board alone is compared.
            let board = found.reading().grid.bounds();
            if place.contains(board.centre()) && is_much_of(board, place) {
                return Ok(found);
            }
            blank_board(rest.to_mut(), &found.reading());
        }
        Err(ReadError::NoBoard)
    }

    fn locate_any(&self, frame: &Frame) -> Result<Box<dyn Session>, ReadError> {
        let session = self.game.locate(frame, &self.options)?;
        let grid = session.reading().grid;
        match self.options.size {
            Some(wanted) if wanted != grid.size() => Err(ReadError::OtherSize { found: grid.size(), wanted }),
            // A saved pick outlives its game, and a blank window there would pass for an empty board.
            _ if self.options.pick.is_some() && is_blank(frame, grid.bounds()) => Err(ReadError::NoBoard),
            _ => Ok(session),
        }
    }

    /// This request as it applies to the picture that `device` has just given.
    ///
    /// # Errors
    /// If the device has gone.
    pub fn on(&self, device: &mut dyn Device) -> Result<Self, DeviceError> {
        let mut request = Self { windows: device.windows()?, ..self.clone() };
        request.options.touch_only = device.traits().system == SystemKind::Android;
        Ok(request)
    }

    /// Finds the board on `device` in order to play it. If something is on the board, that may be
    /// a hover effect or a tile still falling, so it looks once more with the pointer out of the way.
    ///
    /// # Errors
    /// Why there is no playable board, or the device failed.
    pub fn find_on(&self, device: &mut dyn Device) -> Result<Box<dyn Session>, Halt> {
        // Esc counts from now on.
        device.control(true)?;
        let mut frame = device.capture(None)?;
        let request = self.on(device)?;
        match request.find_in(&mut frame) {
            Err(ReadError::Covered { grid, .. }) => {
                uncover(device, &grid)?;
                Ok(request.find_in(&mut device.capture(None)?)?)
            }
            found => Ok(found?),
        }
    }
}

/// Takes the pointer off `grid`, and waits until any hover effect has faded.
///
/// # Errors
/// If the pointer cannot be moved.
pub fn uncover(device: &mut dyn Device, grid: &Grid) -> Result<(), Halt> {
    device.perform(Gesture::Hover(grid.beside()), Duration::ZERO)?;
    device.sleep(FADE_TIME);
    Ok(())
}

/// What has to be seen to find the board in `region` again.
pub(super) fn around(region: PixelRect) -> PixelRect {
    region.grown(SURROUND * region.width.max(region.height) as f32)
}

/// Whether `board` is more than a picture that happens to lie where a board was.
fn is_much_of(board: PixelRect, place: PixelRect) -> bool {
    2 * board.width >= place.width || 2 * board.height >= place.height
}
