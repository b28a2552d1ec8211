//! Looks for signs that a game which has not answered a click is alive, so that the click was lost and is not queued.
//!
//! The best sign is a later move that shows, which the outbox looks for. These serve where there is no such move.

use std::time::Duration;

use super::outbox::SentMove;
use super::pace::{Touch, ms};
use super::{LOOK_LATER, Run};
use crate::device::{Cue, SystemKind};
use crate::geometry::{Frame, Gesture, PixelPos, PixelRect};
use crate::player::Halt;
use crate::player::find::around;

/// How long after the last move the first check comes, and the time between two.
const CHECK_EVERY: Duration = ms(1000);
/// The pointer is moved at one check in so many: a frozen game may take a queued click to be wherever it then is.
const HOVER_EVERY: usize = 4;
/// How long a hover effect gets to show.
const HOVER_TIME: Duration = ms(300);
/// How long a cell has to be still beforehand, for a change to be the pointer's doing.
const STILL_TIME: Duration = ms(100);
/// A clock that has ticked at so many checks has outlasted the animations that go on in a frozen page.
const TICKS: usize = 11;

/// The checks since the last move.
#[derive(Default)]
pub struct LifeChecks {
    made: usize,
    last_at: Duration,
    surroundings: Option<Frame>,
    ticks: usize,
}

impl Run<'_> {
    /// Tells the outbox if the game is seen to be alive while a move is unanswered.
    pub(super) fn check_for_life(&mut self) -> Result<(), Halt> {
        let Some(&SentMove { released_at, .. }) = self.outbox.unanswered_for(CHECK_EVERY, self.now) else {
            return Ok(());
        };
        let is_alive = match self.hands.device.cue() {
            Cue::Live if self.now < self.life.last_at + CHECK_EVERY || !self.hands.is_holding() => false,
            Cue::Live => {
                (self.life.last_at, self.life.made) = (self.now, self.life.made + 1);
                let hovers = self.hands.device.traits().system != SystemKind::Android;
                match released_at.filter(|_| hovers && self.life.made % HOVER_EVERY == 1) {
                    Some(click) if self.answers_the_pointer(click)? => true,
                    _ => self.has_a_running_clock()?,
                }
            }
            // The signs are not in a recording, but the repeat that followed them is.
            Cue::Act(Some(next)) => self.outbox.would_repeat(next),
            Cue::Look | Cue::Act(None) => false,
        };
        if is_alive {
            self.outbox.saw_life(self.hands.device.now());
        }
        Ok(())
    }

    /// Whether the cell at `click` changes as the pointer leaves it, and as it comes back. Input is
    /// taken in order, so the click has been handled by then.
    fn answers_the_pointer(&mut self, click: PixelPos) -> Result<bool, Halt> {
        let grid = self.driver.reading().grid;
        let cell = PixelRect::between(click, click).grown(grid.pitch() / 2.0);
        let beside = self.driver.parking_places().next().unwrap_or(click);
        let away = self.hands.guard.within_window(self.hands.device, beside, grid.bounds())?;
        let way = if self.hands.pointer() == Some(click) { [away, click] } else { [click, away] };
        let mut seen = self.hands.device.capture_unrecorded(cell)?;
        if self.changes_within(STILL_TIME, &mut seen)? {
            return Ok(false);
        }
        let mut answers = true;
        for place in way {
            self.hands.perform(Gesture::Hover(place), Touch::default())?;
            answers = answers && self.changes_within(HOVER_TIME, &mut seen)?;
        }
        Ok(answers)
    }

    /// Whether the place that `seen` shows changes within `time`. `seen` becomes the last picture of it.
    fn changes_within(&mut self, time: Duration, seen: &mut Frame) -> Result<bool, Halt> {
        let until = self.hands.device.now() + time;
        while self.hands.device.now() < until {
            self.hands.wait(LOOK_LATER)?;
            let now = self.hands.device.capture_unrecorded(seen.rect())?;
            if std::mem::replace(seen, now) != *seen {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_a_running_clock(&mut self) -> Result<bool, Halt> {
        let picture = self.hands.guard.picture(self.hands.device, Some(around(self.driver.region())))?;
        let before = std::mem::replace(&mut self.life.surroundings, picture);
        self.life.ticks += usize::from(before.is_some() && before != self.life.surroundings);
        Ok(self.life.ticks >= TICKS)
    }
}
