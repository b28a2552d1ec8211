//! Follows a person's game and shows the next move. It only captures: it never takes the mouse or a key.
//!
//! A mark over the game shows in captures, so advice rests only on pictures without it. While it
//! shows, its pixels are put back as they were before it came, and such a picture serves only to
//! notice a change. The mark is then taken away, and the board is read afresh.

use std::time::Duration;

use super::{Controls, Detected, Event, Halt, Request, Summary};
use crate::device::{Device, Layout};
use crate::games::driver::{Advice, Adviser, Hint, Steady, Tip};
use crate::games::screen::{blank_previews, differs_only_in};
use crate::games::{Budget, Driver, Outcome, ReadError, Reading};
use crate::geometry::{Cell, Frame, Grid, PixelRect};

/// Between two looks.
const LOOK_EVERY: Duration = Duration::from_millis(80);
/// Where something always moves, the board is read this often all the same.
const RESTLESS: Duration = Duration::from_millis(700);
/// Between the looks that wait for the mark to go, and how many there may be: desktops fade windows out.
const FADE_STEP: Duration = Duration::from_millis(50);
const FADE_LOOKS: usize = 8;
/// How often the whole screen is searched for a board that is out of view.
const SEARCH_EVERY: Duration = Duration::from_secs(1);
/// How long a board has to stay gone after the hint for its last move for the game to count as ended.
const ENDED_AFTER: Duration = Duration::from_secs(3);
/// How long a board is waited for. The person may be reading something else meanwhile.
const GIVE_UP_AFTER: Duration = Duration::from_secs(60);
/// A hover effect makes this many cells unreadable at most, and is no change of the game.
const HOVER_CELLS: usize = 2;
/// A mark that spoils the picture this often in a row, each time as soon as it shows, covers more
/// than it should, and is given up.
const MAX_FALSE_ALARMS: usize = 3;
const AS_SOON_AS: Duration = Duration::from_millis(1500);
/// The pixels around the mark that scaling may tint.
const BLEED: f32 = 2.0;

/// Something that can mark cells over the game.
pub trait Marker {
    /// Shows `tips` in place of any earlier mark, and returns the pixels that they cover.
    fn show(&mut self, layout: &Layout, grid: &Grid, tips: &[Tip]) -> Vec<PixelRect>;

    /// Takes the mark away.
    fn hide(&mut self);
}

/// Gives hints for the board that was found, until the game ends or `controls` stop or pause it.
pub fn hint(
    device: &mut dyn Device,
    found: Detected,
    marker: Option<&mut dyn Marker>,
    controls: &Controls,
    think: Duration,
    listener: &mut dyn FnMut(Event),
) -> Summary {
    let (began, Detected { mut request, driver, .. }) = (device.now(), found);
    // Windows move while hints are given, and a hint needs no keys.
    request.windows = None;
    let mut follower = Follower {
        adviser: Adviser::new(request.game, &request.options),
        device,
        corrections: std::mem::take(&mut request.corrections),
        corrected: None,
        request,
        driver,
        marker: marker.map(|marker| marker as _),
        controls,
        think,
        listener,
        advised: None,
        hint: Hint::default(),
        beneath: Vec::new(),
        marked_at: began,
        false_alarms: 0,
        lost_since: None,
    };
    let ending = follower.follow();
    follower.marker.iter_mut().for_each(|marker| marker.hide());
    let unconfirmed = usize::from(ending.is_ok() && follower.lost_since.is_some());
    Summary { ending, unconfirmed, time: follower.device.now().saturating_sub(began), ..Halt::Stopped.into() }
}

struct Follower<'a> {
    device: &'a mut dyn Device,
    request: Request,
    /// The cells that the person has corrected, and the board as it read when they did.
    corrections: Vec<(Cell, char)>,
    corrected: Option<Reading>,
    /// The board as last read.
    driver: Driver,
    adviser: Adviser,
    marker: Option<&'a mut dyn Marker>,
    controls: &'a Controls,
    think: Duration,
    listener: &'a mut dyn FnMut(Event),
    /// The board that the hint is for, and the picture that it was read in.
    advised: Option<(Reading, Frame)>,
    hint: Hint,
    /// What lay under the mark when it came; nothing while no mark shows.
    beneath: Vec<Frame>,
    marked_at: Duration,
    false_alarms: usize,
    lost_since: Option<Duration>,
}

impl Follower<'_> {
    fn follow(&mut self) -> Result<Outcome, Halt> {
        // The board in the last picture, and in the last one that was read.
        let (mut last, mut read) = (Steady::default(), None);
        let (mut read_at, mut searched_at) = (self.device.now(), self.device.now());
        loop {
            let (frame, now) = (self.look()?, self.device.now());
            let board = frame.crop(self.driver.reading().grid.bounds());
            let is_still = !last.see(&board, now);
            if board != read && (is_still || now >= read_at + RESTLESS) {
                (read, read_at) = (board, now);
                if let Some(outcome) = self.consider(frame, &mut read)? {
                    return Ok(outcome);
                }
            }
            if let Some(since) = self.lost_since {
                match self.hint.ending {
                    Some(outcome) if now >= since + ENDED_AFTER => return Ok(outcome),
                    _ if now >= since + GIVE_UP_AFTER => return Err(Halt::BoardGone),
                    _ if now >= searched_at.max(since) + SEARCH_EVERY => {
                        if searched_at <= since {
                            // Said only now, as falling tiles and pickers come and go.
                            (self.listener)(Event::BoardLost);
                        }
                        self.search()?;
                        searched_at = self.device.now();
                    }
                    _ => {}
                }
            }
            self.wait(LOOK_EVERY)?;
        }
    }

    fn wait(&mut self, time: Duration) -> Result<(), Halt> {
        self.device.sleep(time);
        if self.controls.is_stopped() || self.controls.is_paused() { Err(Halt::Stopped) } else { Ok(()) }
    }

    /// A picture of the board and its surroundings, with the mark painted out.
    fn look(&mut self) -> Result<Frame, Halt> {
        let mut frame = self.device.capture(Some(super::find::around(self.driver.region())))?;
        self.beneath.iter().for_each(|patch| frame.paste(patch));
        Ok(frame)
    }

    /// Acts on a picture in which the board has changed. `read` becomes the board as it was in the end read.
    fn consider(&mut self, mut frame: Frame, read: &mut Option<Frame>) -> Result<Option<Outcome>, Halt> {
        let is_alarm = !self.beneath.is_empty();
        if is_alarm {
            let found = self.find(&frame);
            if self.is_as_advised(&found, &frame) {
                return Ok(None);
            }
            frame = self.unmark()?;
            *read = frame.crop(self.driver.reading().grid.bounds());
        }
        let found = self.find(&frame);
        if self.is_as_advised(&found, &frame) {
            let is_the_marks_doing = is_alarm && self.device.now() < self.marked_at + AS_SOON_AS;
            self.false_alarms = if is_the_marks_doing { self.false_alarms + 1 } else { 0 };
        } else if !self.take(found, &frame) {
            (self.lost_since, self.advised) = (self.lost_since.or(Some(self.device.now())), None);
        } else if self.advised.as_ref().is_none_or(|(advised, _)| !advised.shows_same_as(&self.driver.reading())) {
            // Thinking takes time, in which the person may move on: the next look tells.
            if let Some(outcome) = self.advise(&frame) {
                return Ok(Some(outcome));
            }
        }
        self.mark(&frame);
        Ok(None)
    }

    /// A new reading of the board in its place.
    fn find(&mut self, frame: &Frame) -> Result<Driver, ReadError> {
        let mut found = Request { place: Some(self.driver.region()), ..self.request.clone() }.locate(frame)?;
        let now = found.reading();
        let then = self.corrected.get_or_insert_with(|| now.clone());
        for &(cell, symbol) in self.corrections.iter().filter(|(cell, _)| now.is_unchanged_at(*cell, then)) {
            found.correct(cell, symbol);
        }
        Ok(found)
    }

    fn is_as_advised(&self, found: &Result<Driver, ReadError>, frame: &Frame) -> bool {
        self.advised.as_ref().is_some_and(|(advised, then)| match found {
            Ok(driver) => advised.shows_same_as(&driver.reading()),
            Err(ReadError::Covered { grid, cells }) => {
                cells.len() <= HOVER_CELLS
                    && grid.coincides_with(&advised.grid)
                    && differs_only_in([then, frame], grid, cells)
            }
            Err(_) => false,
        })
    }

    /// Takes what was `found` for the board, and returns whether there is one. A board with few
    /// pieces left may be known only to the driver that has seen it with more.
    fn take(&mut self, found: Result<Driver, ReadError>, frame: &Frame) -> bool {
        let is_here = |found: &Driver, known: &Driver| found.reading().grid.coincides_with(&known.reading().grid);
        let in_place = found.as_ref().is_ok_and(|found| is_here(found, &self.driver));
        let resumed = !in_place && self.driver.find_again(frame).is_ok();
        if let Some(found) = found.ok().filter(|found| is_here(found, &self.driver)) {
            self.driver = found;
        }
        self.lost_since = self.lost_since.filter(|_| !in_place && !resumed);
        in_place || resumed
    }

    /// Looks for the board all over the screen. If it has moved, the next look is at its new place.
    fn search(&mut self) -> Result<(), Halt> {
        let mut frame = self.device.capture(None)?;
        blank_previews(&mut frame);
        if self.driver.find_again(&frame).is_ok() {
            // The board may have moved, so the pick no longer points at it.
            self.request.options.pick = None;
        }
        Ok(())
    }

    fn advise(&mut self, frame: &Frame) -> Option<Outcome> {
        self.false_alarms = 0;
        let (reading, _) = self.advised.insert((self.driver.reading(), frame.clone()));
        (self.listener)(Event::Board(reading.clone(), self.driver.status().progress));
        (self.listener)(Event::Thinking);
        let advice =
            self.adviser.advise(reading.board(), &Budget::new(self.think).stopped_by(self.controls.stop_flag()));
        self.hint = Hint::default();
        (self.listener)(match advice {
            Ok(Advice::Finished(outcome)) => return Some(outcome),
            Ok(Advice::Move(hint)) => {
                self.hint = hint.clone();
                Event::Hint(hint)
            }
            Ok(Advice::Wait) => Event::OpponentsTurn,
            Err(refusal) => Event::NoHint(refusal),
        });
        None
    }

    /// Shows the hint over the game, of which `bare` is a picture without a mark.
    fn mark(&mut self, bare: &Frame) {
        if self.false_alarms >= MAX_FALSE_ALARMS {
            self.marker = None;
        }
        let (Some(marker), Some((advised, _)), false) = (&mut self.marker, &self.advised, self.hint.moves.is_empty())
        else {
            return;
        };
        let covered = marker.show(&self.device.layout(), &advised.grid, &self.hint.tips());
        self.marked_at = self.device.now();
        self.beneath = covered.into_iter().filter_map(|rect| bare.crop(rect.grown(BLEED))).collect();
    }

    /// Takes the mark away, and returns a picture from when it has gone.
    fn unmark(&mut self) -> Result<Frame, Halt> {
        self.marker.iter_mut().for_each(|marker| marker.hide());
        let marked: Vec<_> = self.beneath.drain(..).map(|patch| patch.rect()).collect();
        let (mut beneath, mut looks) = (Steady::default(), 0);
        loop {
            self.wait(FADE_STEP)?;
            let frame = self.look()?;
            let parts: Vec<_> = marked.iter().map(|&rect| frame.crop(rect)).collect();
            looks += 1;
            if !beneath.see(&parts, self.device.now()) || looks > FADE_LOOKS {
                return Ok(frame);
            }
        }
    }
}
