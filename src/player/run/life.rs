//! Looks for signs that a game which has not answered a click is alive, so that the click was lost and is not queued.
//!
//! The best sign is a later move that shows, which the outbox looks for. The signs here serve where there
//! is no such move, and tell when it is safe to make one.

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

/// From this long after an unanswered click, the game's surroundings are watched for any change, so often.
const WATCH_AFTER: Duration = ms(200);
const WATCH_EVERY: Duration = ms(60);
/// A game that has shown no change for this long is more likely still than frozen.
const LONGEST_FREEZE: Duration = ms(11_000);

/// The checks since the last move.
#[derive(Default)]
pub struct LifeChecks {
    made: usize,
    last_at: Duration,
    surroundings: Option<Frame>,
    ticks: usize,
    /// The first picture of the surroundings, when the last was taken, and whether one has differed.
    first_picture: Option<Frame>,
    watched_at: Duration,
    has_drawn: bool,
}

impl Run<'_> {
    /// Whether the pointer has to stay on a click that a frozen game may have queued. Many games take
    /// a click to be wherever the pointer is when they get to it, and in a stream of clicks that is a miss.
    pub(super) fn must_keep_still(&mut self) -> Result<bool, Halt> {
        let is_waiting = |time| self.outbox.unanswered_for(time, self.now).is_some();
        let is_at_risk = self.driver.status().overlaps_moves && !self.has_slow_captures();
        if !is_at_risk || self.life.has_drawn || !is_waiting(WATCH_AFTER) || is_waiting(LONGEST_FREEZE) {
            return Ok(false);
        }
        if self.now >= self.life.watched_at + WATCH_EVERY {
            let picture = self.surroundings()?;
            self.life.first_picture = self.life.first_picture.take().or_else(|| picture.clone());
            (self.life.watched_at, self.life.has_drawn) = (self.now, picture != self.life.first_picture);
        }
        Ok(!self.life.has_drawn)
    }

    fn surroundings(&mut self) -> Result<Option<Frame>, Halt> {
        Ok(self.hands.guard.picture(self.hands.device, Some(around(self.driver.region())))?)
    }

    /// Tells the outbox if the game is seen to be alive while a move is unanswered.
    pub(super) fn check_for_life(&mut self) -> Result<(), Halt> {
        let Some(&SentMove { released_at, .. }) = self.outbox.unanswered_for(CHECK_EVERY, self.now) else {
            return Ok(());
        };
        let is_alive = match self.hands.device.cue() {
            Cue::Live if self.now < self.life.last_at + CHECK_EVERY || !self.hands.is_holding() => false,
            Cue::Live => {
                (self.life.last_at, self.life.made) = (self.now, self.life.made + 1);
                let hovers = self.hands.device.traits().system != SystemKind::Android && !self.must_keep_still()?;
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
        let picture = self.surroundings()?;
        let before = std::mem::replace(&mut self.life.surroundings, picture);
        self.life.ticks += usize::from(before.is_some() && before != self.life.surroundings);
        Ok(self.life.ticks >= TICKS)
    }
}
