//! Finds the board that a person means.

use std::time::Duration;

use super::Halt;
use crate::device::record::Setup;
use crate::device::{Device, SystemKind};
use crate::games::{self, Game, Options, ReadError, Session};
use crate::geometry::{Cell, Frame, Gesture, PixelRect};
use crate::vision::border::Outline;

/// The outline of the window's preview. Whatever it encloses is never taken for a game, in a
/// screenshot or by another running copy either.
pub const PREVIEW_OUTLINE: Outline = Outline { colour: [0x5B, 0x6B, 0x8D], tolerance: 2, aspect: 0.68 };
/// How long a hover effect takes to fade.
const FADE_TIME: Duration = Duration::from_millis(400);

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
}

impl Request {
    /// Any board of `game`.
    pub fn new(game: &'static dyn Game) -> Self {
        Self { game, options: Options::default(), corrections: Vec::new(), last_region: None }
    }

    /// The request that a recorded run began with, if this release has its game.
    pub fn recorded(setup: &Setup) -> Option<Self> {
        let options =
            Options { pick: setup.pick, keypad: setup.keypad, chosen: setup.chosen.clone(), touch_only: false };
        Some(Self { options, corrections: setup.corrections.clone(), ..Self::new(games::named(&setup.game)?) })
    }

    /// What a recording has to keep of it.
    pub fn setup(&self, interval: Duration) -> Setup {
        Setup {
            game: self.game.name().into(),
            interval_ms: interval.as_millis() as u64,
            pick: self.options.pick,
            keypad: self.options.keypad,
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
        let at_last_region = self.last_region.filter(|_| self.options.pick.is_none()).and_then(|last| {
            let near = frame.crop(last.grown(0.3 * last.width.max(last.height) as f32))?;
            let found = self.game.locate(&near, &self.options).ok()?;
            // Only the very same place counts, because the crop may have cut through another board.
            (found.region() == last).then_some(found)
        });
        let mut session = at_last_region.map_or_else(|| self.game.locate(frame, &self.options), Ok)?;
        self.corrections.iter().for_each(|&(cell, symbol)| session.correct(cell, symbol));
        Ok(session)
    }

    /// This request as it applies to `device`.
    pub fn on(&self, device: &dyn Device) -> Self {
        let mut request = self.clone();
        request.options.touch_only = device.traits().system == SystemKind::Android;
        request
    }

    /// Finds the board on `device` in order to play it. If something is on the board, that may be
    /// a hover effect or a tile still falling, so it looks once more with the pointer out of the way.
    ///
    /// # Errors
    /// Why there is no playable board, or the device failed.
    pub fn find_on(&self, device: &mut dyn Device) -> Result<Box<dyn Session>, Halt> {
        let request = self.on(device);
        // Esc counts from now on.
        device.control(true)?;
        match request.find_in(&mut device.capture(None)?) {
            Err(ReadError::Covered { grid, .. }) => {
                device.perform(Gesture::Hover(grid.beside()), Duration::ZERO)?;
                device.sleep(FADE_TIME);
                Ok(request.find_in(&mut device.capture(None)?)?)
            }
            found => Ok(found?),
        }
    }
}

pub(super) fn blank_previews(frame: &mut Frame) {
    for preview in PREVIEW_OUTLINE.find(frame) {
        frame.paste(&Frame::plain(preview, PREVIEW_OUTLINE.colour));
    }
}
