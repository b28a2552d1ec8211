//! What the loop does while the board is out of view.

use std::time::Duration;

use super::pace::Touch;
use super::{LOOK_IDLY, LOOK_LATER, LOOK_SOON, Run};
use crate::device::DeviceError;
use crate::device::adb::AdbError;
use crate::games::Outcome;
use crate::games::driver::{Setback, Sight, glide_off};
use crate::games::screen::blank_previews;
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
/// How long a lost board is waited for: on our turn, and on the opponent's, when the person may be reading something else.
const GIVE_UP_AFTER: Duration = Duration::from_secs(15);
const GIVE_UP_ON_THEIR_TURN: Duration = Duration::from_secs(120);
/// How much seldomer the board is searched for once that takes long.
const PATIENT_SEARCH: u32 = 4;
/// How often the board may be read again with no move confirmed in between.
const MAX_REREADS: usize = 8;
/// How long a board that never settles is waited for: after the last move of a game, and before it.
const RESTLESS_END: Duration = Duration::from_secs(10);
const RESTLESS_PLAY: Duration = Duration::from_secs(45);
/// So many moves may be sent that take the game no further, as where it undoes each.
const MAX_MOVES_IN_VAIN: usize = 60;
/// One wait counts for no more than this. A board that stays away is not restless.
const MOST_WASTED: Duration = Duration::from_secs(2);

impl Run<'_> {
    /// Waits for a lost board, and searches the whole canvas for it now and then. Returns with the
    /// board in view, or with the outcome if the game turns out to have ended. With `must_reread`,
    /// a region that looks right is not enough.
    pub(super) fn recover(&mut self, must_reread: bool) -> Result<Option<Outcome>, Halt> {
        let (since, mut next_search) = (self.now, self.now + SEARCH_AFTER);
        self.stalled_since = None;
        let mut searched = false;
        // A hover effect would spoil the new reading, and the board may have moved under the pointer.
        let (grid, places) = (self.driver.reading().grid, self.driver.parking_places().collect::<Vec<_>>());
        let mut ways_off: Vec<_> = places.iter().map(|&place| vec![place]).collect();
        ways_off.insert(1, glide_off(&grid, places[0]));
        let mut ways_off = ways_off.into_iter();
        // Since when no other program's window has been the reason.
        let mut gone_since = since;
        loop {
            let is_long = self.now >= since + GIVE_UP_AFTER;
            self.hands.wait(if self.now < since + BLINK {
                LOOK_SOON
            } else if is_long {
                LOOK_IDLY
            } else {
                LOOK_LATER
            })?;
            if self.hands.controls.is_paused() || (self.look()? == Sight::InView && !must_reread) {
                break;
            }
            let is_their_turn = self.driver.status().is_opponents_turn;
            if self.now >= next_search {
                self.tell(Event::BoardLost);
                let first = !std::mem::replace(&mut searched, true);
                let may_read = !first && !self.outbox.may_still_land(self.now);
                if may_read && self.reread()? {
                    break;
                }
                if (first || may_read) && (self.hands.is_holding() || !is_their_turn) {
                    match ways_off.next().filter(|_| first || !is_their_turn) {
                        Some(way) => way
                            .into_iter()
                            .try_for_each(|place| self.make(Gesture::Hover(place), Touch::GLIDE).map(drop))?,
                        None if is_their_turn => self.hands.let_go(),
                        None => {}
                    }
                }
                next_search = self.now + SEARCH_AFTER * if is_long { PATIENT_SEARCH } else { 1 };
            }
            if self.hands.guard.is_behind_another_program(self.hands.device, grid.bounds())? {
                gone_since = self.now;
            }
            match self.driver.status().expected.filter(|_| self.outbox.has_answered) {
                Some(outcome) if self.now >= gone_since + if is_their_turn { GIVE_UP_AFTER } else { ENDED_AFTER } => {
                    self.is_inferred = !self.driver.status().is_finished;
                    return Ok(Some(outcome));
                }
                _ if is_their_turn && self.now < gone_since + GIVE_UP_ON_THEIR_TURN => {}
                _ if self.now >= since + GIVE_UP_AFTER => return Err(Halt::BoardGone),
                _ => {}
            }
        }
        self.waste_since(since);
        if searched {
            self.steady_at = self.now + STEADY_TIME;
            self.driver.notify(Setback::Interrupted);
            // What covered the board may well have taken the last gesture.
            self.outbox.wait_afresh(self.now);
            self.outbox.saw_life(self.now);
            self.keys.clear();
        }
        Ok(None)
    }

    /// Counts the time from `then` to the last look as waited in vain.
    pub(super) fn waste_since(&mut self, then: Duration) {
        if self.outbox.len() == 0 {
            self.wasted += self.now.saturating_sub(then).min(MOST_WASTED);
        }
    }

    /// Ends a run whose board keeps coming and going, as one does whose winning line pulses, or that gets nowhere.
    pub(super) fn end_a_vain_wait(&mut self) -> Result<Option<Outcome>, Halt> {
        let status = self.driver.status();
        if status.progress.done > self.most_done {
            (self.most_done, self.moves_in_vain) = (status.progress.done, 0);
        }
        match status.expected.filter(|_| self.outbox.has_answered) {
            Some(outcome) if self.wasted >= RESTLESS_END => {
                self.is_inferred = !status.is_finished;
                Ok(Some(outcome))
            }
            _ if self.wasted >= RESTLESS_PLAY || self.moves_in_vain > MAX_MOVES_IN_VAIN => Err(Halt::Restless),
            _ => Ok(None),
        }
    }

    fn reread(&mut self) -> Result<bool, Halt> {
        let frame = match self.hands.device.capture(None) {
            // Many games pass through black on the way to their result.
            Err(DeviceError::Phone(AdbError::BlackScreen)) if self.driver.status().expected.is_some() => {
                return Ok(false);
            }
            captured => captured?,
        };
        // A like board in another window is someone else's game.
        let Some(mut frame) = self.hands.guard.crop(self.hands.device, frame)? else { return Ok(false) };
        blank_previews(&mut frame);
        if self.driver.find_again(&frame).is_err() {
            return Ok(false);
        }
        self.outbox.clear();
        self.seen = None;
        self.show_board();
        self.rereads += 1;
        if self.rereads > MAX_REREADS { Err(Halt::Restless) } else { Ok(true) }
    }
}
