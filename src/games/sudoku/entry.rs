//! What finding the way of entry and filling in share: the ways, the gestures, and waiting for one to show.

use std::time::Duration;

use super::PROFILE;
use super::look::{self, Look};
use super::rules::{Board, SIZE};
use super::watch::{Target, Watch};
use crate::games::{Move, MoveId, Next, Refusal, Repeat};
use crate::geometry::Gesture;

/// The id of a move that enters no digit, and so is never pending. An entry has its cell's place as its id.
pub const UNLISTED: MoveId = MoveId(usize::MAX);

/// How many settling times a gesture that shows nothing is waited for. Crediting its effect to a
/// later gesture would teach the wrong way of entry, or confirm the wrong selection.
pub const PATIENCE: u32 = 4;

/// How a game shows what is selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Showing {
    /// In a way that nothing else looks like, so it can be confirmed among other changes.
    Plainly,
    /// By a change that other gestures could cause too, so the click has to be sent alone.
    Faintly,
    /// Not at all, as far as has been seen.
    Never,
}

/// How a game takes a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// A click on the cell, then a key of the keyboard.
    Keys,
    /// A click on the cell, then on the game's keypad.
    CellFirst,
    /// A click on the game's keypad, then on each cell for that digit.
    DigitFirst,
}

/// One part of a move.
#[derive(Clone, Copy, Debug)]
pub enum Act {
    /// A click.
    Click(Target),
    /// The answer to this cell on the keyboard. Some games write where the pointer is, so it goes there.
    Type(usize),
}

/// All that is known when a move is chosen.
pub struct Scene<'a> {
    /// The last picture.
    pub watch: &'a Watch,
    /// The board as confirmed.
    pub board: &'a Board,
    /// The board to reach.
    pub solution: &'a Board,
    /// The empty cells that are in plain view, and so safe to click.
    pub open: &'a [usize],
    /// A clue. The pointer rests on it, so that no hover effect passes for a selection or an entry.
    pub rest: usize,
    /// Whether that clue is in plain view.
    pub rest_in_view: bool,
    /// Whether the last click opened a picker over the board. No click is safe then.
    pub picker_open: bool,
    /// Whether the device has no keyboard and no pointer.
    pub touch_only: bool,
}

impl Scene<'_> {
    /// The move made of `acts`, or a refusal if it needs a key that was not found.
    pub fn send(&self, id: MoveId, acts: &[Act]) -> Next {
        let centre = |at| self.watch.sheet.grid.centre(SIZE.cell(at));
        let mut gestures = Vec::new();
        for &act in acts {
            match act {
                Act::Click(target) => match self.watch.place(target) {
                    Some(place) => gestures.push(Gesture::Click(place)),
                    None => return Next::Refuse(Refusal::NoKeypad),
                },
                Act::Type(at) => {
                    gestures.extend(gestures.is_empty().then(|| Gesture::Hover(centre(at))));
                    gestures.push(Gesture::Digit(self.solution.0[at]));
                }
            }
        }
        gestures.extend((!self.touch_only).then(|| Gesture::Hover(centre(self.rest))));
        // A digit that arrives twice is erased in some games, and others have selected the next digit by then.
        Next::Move(Move { id, gestures, repeat: Repeat::Costly })
    }

    /// Whether `target` is in plain view.
    pub fn may_click(&self, target: Target) -> bool {
        !self.picker_open
            && match target {
                Target::Cell(at) => (at == self.rest && self.rest_in_view) || self.open.contains(&at),
                Target::Key(digit) => self.watch.shows_key(digit),
            }
    }
}

/// A gesture that was sent, with how things looked before it.
pub struct Sent {
    /// What it should change.
    pub target: Target,
    /// How that looked.
    pub before: Option<Look>,
    cells_before: Vec<Look>,
    picture: u64,
    chosen_at: Duration,
    /// When the first picture after it was taken: the gesture was surely made by then.
    made_by: Option<Duration>,
}

impl Sent {
    /// For a gesture at `target` that is about to be sent.
    pub fn new(watch: &Watch, target: Target) -> Self {
        let (before, cells_before) = (watch.look(target), watch.looks.clone());
        Self { target, before, cells_before, picture: watch.pictures, chosen_at: watch.now, made_by: None }
    }

    /// Whether the target looks different in any way.
    pub fn changed(&self, watch: &Watch) -> bool {
        self.before.zip(watch.look(self.target)).is_some_and(|(before, now)| now.differs_from(&before))
    }

    /// Whether it changed only in a small part, as by a pencil mark.
    pub fn changed_in_part(&self, watch: &Watch) -> bool {
        self.changed(watch) && self.before.zip(watch.look(self.target)).is_some_and(|(a, b)| !b.is_restyled_from(&a))
    }

    /// Whether it changed in a way that gestures at other places cannot explain.
    pub fn selected(&self, watch: &Watch) -> bool {
        match self.target {
            Target::Cell(at) => look::is_singled_out(at, &self.cells_before, &watch.looks),
            Target::Key(_) => self.changed(watch),
        }
    }

    /// Whether a picture has been taken since, late enough for a quick game to have answered.
    pub fn is_due(&self, watch: &Watch) -> bool {
        watch.pictures > self.picture && watch.now.saturating_sub(self.chosen_at) >= PROFILE.settle()
    }

    /// Whether the picture has stayed the same for `time` since the gesture was surely made. With
    /// `at_all`, it must not have changed since the gesture was chosen either.
    pub fn is_still_for(&mut self, watch: &Watch, time: Duration, at_all: bool) -> bool {
        watch.pictures > self.picture
            && watch.now >= watch.still_since.max(*self.made_by.get_or_insert(watch.now)) + time
            && (!at_all || watch.still_since <= self.chosen_at)
    }

    /// Whether the game has had `times` the time to settle since the gesture was surely made.
    pub fn has_settled(&mut self, watch: &Watch, times: u32) -> bool {
        watch.pictures > self.picture
            && watch.now.saturating_sub(*self.made_by.get_or_insert(watch.now)) >= times * PROFILE.settle()
    }
}
