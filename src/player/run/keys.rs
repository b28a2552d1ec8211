//! Notices keys that go somewhere else in the game's own window, such as a chat box.
//!
//! No system tells where in a window a key goes. So after one that the board did not take, another
//! is sent only if nothing else in the window has changed, and only once.

use std::time::Duration;

use super::Run;
use crate::device::Cue;
use crate::geometry::Frame;
use crate::player::Halt;

/// The window is large, so at full speed one picture of it serves several keys.
const PICTURE_EVERY: Duration = Duration::from_millis(250);
/// How far the board's and the keys' own effects reach, in cells.
const MARGIN: f32 = 0.25;

#[derive(Default)]
pub struct KeyCheck {
    /// The keys that were sent since the board last took one.
    untaken: usize,
    /// The window before the first of them, and when that was.
    before: Option<(Frame, Duration)>,
}

impl KeyCheck {
    /// The board has taken a key, or a dialog explains why it has not.
    pub fn clear(&mut self) {
        self.untaken = 0;
    }

    pub fn sent(&mut self) {
        self.untaken += 1;
    }
}

impl Run<'_> {
    /// Fails if the last key may have gone astray, so that this one would too.
    pub(super) fn check_before_key(&mut self) -> Result<(), Halt> {
        let is_recent = self.keys.before.as_ref().is_some_and(|(_, at)| self.now < *at + PICTURE_EVERY);
        if self.hands.device.cue() != Cue::Live || (self.keys.untaken == 0 && is_recent) {
            return Ok(());
        }
        let picture = self.window_without_board()?;
        let is_unchanged = picture.is_some() && picture.as_ref() == self.keys.before.as_ref().map(|(before, _)| before);
        if self.keys.untaken > usize::from(is_unchanged) {
            return Err(Halt::KeyWentAstray);
        }
        self.keys.before = picture.map(|picture| (picture, self.now));
        Ok(())
    }

    fn window_without_board(&mut self) -> Result<Option<Frame>, Halt> {
        let reading = self.driver.reading();
        let mut picture = self.hands.guard.picture(self.hands.device, None)?;
        for place in reading.places() {
            let blank = Frame::plain(place.grown(MARGIN * reading.grid.pitch()), [0; 3]);
            picture.iter_mut().for_each(|picture| picture.paste(&blank));
        }
        Ok(picture)
    }
}
