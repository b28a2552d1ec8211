//! Learns that an app wants each move confirmed by a second click, as most on phones do.
//!
//! Such an app answers the first click with a mark. A hover effect in a game that has then frozen
//! looks the same, and there a second click would be wrong. So before the first move, the pointer
//! rests on its cell to see whether that alone shows.

use std::time::Duration;

use crate::geometry::{Frame, PixelRect};

/// How long a hover effect gets to show.
const HOVER_TIME: Duration = Duration::from_millis(250);
/// How long a mark stays before the second click: at the first move, and after that. Any sooner makes a double click.
const FIRST_WAIT: Duration = Duration::from_secs(3);
const LEARNT_WAIT: Duration = Duration::from_millis(620);

/// A cell as it was at some moment.
struct CellPicture {
    pixels: Option<Frame>,
    at: Duration,
}

impl CellPicture {
    fn differs_in(&self, picture: &Frame) -> bool {
        self.pixels.as_ref().is_some_and(|pixels| picture.crop(pixels.rect()).is_some_and(|now| now != *pixels))
    }
}

pub struct SecondClick {
    /// Whether the pointer alone changes a cell, once that is known.
    hover_shows: Option<bool>,
    before_hover: Option<CellPicture>,
    /// The cell of the move under way, before its first click, and whether it has changed with no move showing.
    before_click: Option<CellPicture>,
    was_marked: bool,
    /// How many moves in a row were made by their second click.
    confirmed: usize,
}

/// What to do before a click.
pub enum HoverTrial {
    Start,
    Wait,
    Done,
}

impl SecondClick {
    pub fn new(touch_only: bool) -> Self {
        let hover_shows = touch_only.then_some(false);
        Self { hover_shows, before_hover: None, before_click: None, was_marked: false, confirmed: 0 }
    }

    /// Takes a new `picture`. While it `lacks_the_move`, a change to that cell is a mark.
    pub fn see(&mut self, picture: &Frame, now: Duration, lacks_the_move: bool) {
        if let Some(before) = self.before_hover.as_ref().filter(|_| self.hover_shows.is_none()) {
            let shows = before.differs_in(picture);
            self.hover_shows = (shows || now >= before.at + HOVER_TIME).then_some(shows);
        }
        self.was_marked = lacks_the_move && self.before_click.as_ref().is_some_and(|before| before.differs_in(picture));
    }

    /// How far the trial of hovering on `cell` is. It begins with the first call.
    pub fn try_hover(&mut self, picture: &Frame, cell: PixelRect, now: Duration) -> HoverTrial {
        match (self.hover_shows, &self.before_hover) {
            (Some(_), _) => HoverTrial::Done,
            (None, Some(_)) => HoverTrial::Wait,
            (None, None) => {
                self.before_hover = Some(CellPicture { pixels: picture.crop(cell), at: now });
                HoverTrial::Start
            }
        }
    }

    /// Whether the trial has begun, and its cell has not been clicked yet.
    pub const fn is_trying_hover(&self) -> bool {
        self.before_hover.is_some()
    }

    /// The first click of a move is about to be made on `cell`.
    pub fn first_click(&mut self, picture: &Frame, cell: PixelRect, now: Duration) {
        self.before_hover = None;
        (self.before_click, self.was_marked) = (Some(CellPicture { pixels: picture.crop(cell), at: now }), false);
    }

    /// Another click of that move is about to be made.
    pub fn later_click(&mut self) {
        let is_second = self.before_click.take().is_some();
        self.confirmed =
            if is_second && self.was_marked { self.confirmed + 1 } else { self.confirmed.saturating_sub(1) };
    }

    /// The move has been made.
    pub fn made(&mut self) {
        if self.before_click.take().is_some() {
            self.confirmed = 0;
        }
    }

    /// Whether the second click is due, in a game that has taken no move yet if `is_first_move`.
    pub fn is_due(&self, now: Duration, is_first_move: bool) -> bool {
        // Where hovering shows, a click that was merely lost looks like one that left a mark.
        let wait = match (self.hover_shows == Some(false), self.confirmed) {
            (true, 1..) | (false, 2..) => LEARNT_WAIT,
            (true, 0) if is_first_move => FIRST_WAIT,
            _ => return false,
        };
        self.was_marked && self.before_click.as_ref().is_some_and(|before| now >= before.at + wait)
    }
}
