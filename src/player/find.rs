//! Finds the board that a person means.

use std::time::Duration;

use super::{Halt, Uncovering};
use crate::device::record::Setup;
use crate::device::{Device, DeviceError, SystemKind, WindowStack};
use crate::games::screen::{blank_previews, is_blank};
use crate::games::{Driver, Game, Options, ReadError, Search};
use crate::geometry::{Cell, Frame, PixelRect};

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

    /// The request that a recorded run began with, if it was of one of `games`.
    pub fn recorded(setup: &Setup, games: &[&'static dyn Game]) -> Option<Self> {
        let Setup { pick, keypad, size, border, .. } = *setup;
        let options = Options { pick, keypad, size, border, chosen: setup.chosen.clone(), touch_only: false };
        let game = games.iter().find(|game| game.name() == setup.game)?;
        Some(Self { options, corrections: setup.corrections.clone(), ..Self::new(*game) })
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
    pub fn find_in(&self, frame: &mut Frame) -> Result<Driver, ReadError> {
        blank_previews(frame);
        self.locate(frame)
    }

    pub(super) fn locate(&self, frame: &Frame) -> Result<Driver, ReadError> {
        let last = self.last_region.filter(|_| self.options.pick.is_none());
        let mut driver = match (self.place, last) {
            (Some(place), _) => self.locate_at(frame, place)?,
            (None, Some(last)) => self.locate_at(frame, last).or_else(|_| self.search(frame, None))?,
            (None, None) => self.search(frame, None)?,
        };
        let board = driver.reading().grid.bounds();
        if let Some(stack) = self.windows.as_ref().filter(|_| self.game.has_keypad())
            && let Some(window) = stack.holder_of(board).filter(|window| !stack.is_alone(window.id, frame.rect()))
            && let Some(part) = frame.crop(window.bounds)
        {
            driver = self.search(&stack.isolate(&part, window.id, Some(board)), Some(board))?;
        }
        self.corrections.iter().for_each(|&(cell, symbol)| driver.correct(cell, symbol));
        Ok(driver)
    }

    /// The board in its place, from a quick look at the surroundings alone.
    pub(super) fn locate_nearby(&self, frame: &Frame) -> Option<Driver> {
        self.search(&frame.crop(around(self.place?))?, self.place).ok()
    }

    /// The board that takes up most of `place`, whichever others there are.
    fn locate_at(&self, frame: &Frame, place: PixelRect) -> Result<Driver, ReadError> {
        // The surroundings alone are quicker to search. But they may cut through another board, or
        // leave out a keypad, so only the very same place counts there, and only with its keys.
        let near = frame.crop(around(place)).filter(|near| near.rect() != frame.rect());
        let is_whole =
            |found: &Driver| found.region() == place && (!self.game.has_keypad() || !found.reading().keys.is_empty());
        let nearby = near.map(|near| self.search(&near, Some(place)));
        match nearby {
            Some(Ok(found)) if is_whole(&found) => Ok(found),
            // The error from nearby is the one about this board.
            Some(Err(error)) => self.search(frame, Some(place)).or(Err(error)),
            _ => self.search(frame, Some(place)),
        }
    }

    fn search(&self, frame: &Frame, place: Option<PixelRect>) -> Result<Driver, ReadError> {
        let driver = Driver::find(&place.into_iter().fold(Search::new(self.game, frame, &self.options), Search::at))?;
        let grid = driver.reading().grid;
        match self.options.size {
            Some(wanted) if wanted != grid.size() => Err(ReadError::OtherSize { found: grid.size(), wanted }),
            // A saved pick outlives its game, and a blank window there would pass for an empty board.
            _ if self.options.pick.is_some() && is_blank(frame, grid.bounds()) => Err(ReadError::NoBoard),
            _ => Ok(driver),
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
    /// a hover effect or a tile still falling, so it looks again with the pointer out of the way.
    ///
    /// # Errors
    /// Why there is no playable board, or the device failed.
    pub fn find_on(&self, device: &mut dyn Device) -> Result<Driver, Halt> {
        // Esc counts from now on.
        device.control(true)?;
        let mut frame = device.capture(None)?;
        let request = self.on(device)?;
        let mut found = request.find_in(&mut frame);
        for way in Uncovering::on(device) {
            let Some(grid) = way.board_of(found.as_ref().err()) else { break };
            found = request.find_in(&mut way.picture(device, &grid, frame.rect())?);
        }
        Ok(found?)
    }
}

/// What has to be seen to find the board in `region` again.
pub(super) fn around(region: PixelRect) -> PixelRect {
    region.grown(SURROUND * region.width.max(region.height) as f32)
}
