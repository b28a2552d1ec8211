//! What the loop does while the board is out of view.

use std::time::Duration;

use super::pace::Touch;
use super::{LOOK_LATER, LOOK_SOON, Run};
use crate::device::DeviceError;
use crate::device::adb::AdbError;
use crate::games::screen::blank_previews;
use crate::games::{Outcome, Sight};
use crate::geometry::Gesture;
use crate::player::{Event, Halt};

/// A board that is lost for less than this may only be crossed by a crowd of falling tiles.
const BLINK: Duration = Duration::from_millis(60);
/// A board that is lost for less than this was only a flicker, and is not searched for.
const SEARCH_AFTER: Duration = Duration::from_millis(500);
/// How long a board has to be back in view: a dialog that fades out still takes clicks.
const STEADY_TIME: Duration = Duration::from_millis(200);
/// How long a board has to stay gone after its last move for the game to count as ended.
const ENDED_AFTER: Duration = Duration::from_secs(3);
/// How long a lost board is waited for.
const GIVE_UP_AFTER: Duration = Duration::from_secs(15);
/// How often the board may be read again with no move confirmed in between.
const MAX_REREADS: usize = 8;

impl Run<'_> {
    /// Waits for a lost board, and searches the whole canvas for it now and then. Returns with the
    /// board in view, or with the outcome if the game turns out to have ended. With `must_reread`,
    /// a region that looks right is not enough.
    pub(super) fn recover(&mut self, must_reread: bool) -> Result<Option<Outcome>, Halt> {
        let (since, mut next_search) = (self.now, self.now + SEARCH_AFTER);
        self.stalled_since = None;
        let mut searched = false;
        // A hover effect would spoil the new reading, and the board may have moved under the pointer.
        let grid = self.session.reading().grid;
        let far = [(1.5, 0.5), (0.5, 1.5), (-0.5, 0.5), (0.5, -0.5)];
        let far = far.map(|(right, down)| grid.point(right * grid.cols as f32, down * grid.rows as f32));
        let mut resting_places = std::iter::once(grid.beside()).chain(far);
        loop {
            self.hands.wait(if self.now < since + BLINK { LOOK_SOON } else { LOOK_LATER })?;
            if self.hands.controls.is_paused() || (self.look()? == Sight::InView && !must_reread) {
                break;
            }
            if self.now >= next_search {
                self.tell(Event::BoardLost);
                let first = !std::mem::replace(&mut searched, true);
                let may_read = !first && !self.outbox.may_still_land(self.now);
                if may_read && self.reread()? {
                    break;
                }
                if (first || may_read)
                    && self.hands.is_holding()
                    && let Some(place) = resting_places.next()
                {
                    self.hands.perform(Gesture::Hover(place), Touch::default())?;
                }
                next_search = self.now + SEARCH_AFTER;
            }
            match self.session.outcome_if_gone() {
                Some(outcome) if self.now >= since + ENDED_AFTER => {
                    self.is_inferred = true;
                    return Ok(Some(outcome));
                }
                _ if self.now >= since + GIVE_UP_AFTER => return Err(Halt::BoardGone),
                _ => {}
            }
        }
        if searched {
            self.steady_at = self.now + STEADY_TIME;
            self.session.interrupted();
        }
        Ok(None)
    }

    fn reread(&mut self) -> Result<bool, Halt> {
        let mut frame = match self.hands.device.capture(None) {
            // Many games pass through black on the way to their result.
            Err(DeviceError::Phone(AdbError::BlackScreen)) if self.session.outcome_if_gone().is_some() => {
                return Ok(false);
            }
            captured => captured?,
        };
        blank_previews(&mut frame);
        if self.session.resume(&frame).is_err() {
            return Ok(false);
        }
        self.outbox.clear();
        self.seen = None;
        self.show_board();
        self.rereads += 1;
        if self.rereads > MAX_REREADS { Err(Halt::Restless) } else { Ok(true) }
    }
}
