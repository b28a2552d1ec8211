//! What entering digits is made of: the ways, the gestures, and watching for one to show.

use std::time::Duration;

use super::look::{self, Look};
use super::rules::{Board, SIZE};
use super::watch::{Target, Watch};
use crate::games::{Move, MoveId, Next, Refusal};
use crate::geometry::Gesture;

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
    /// The cells that cannot be read just now.
    pub unclear: &'a [usize],
    /// A clue. The pointer rests on it, so that no hover effect passes for a selection or an entry.
    pub rest: usize,
    /// Whether the last click opened a picker over the board. No click is safe then.
    pub picker_open: bool,
    /// Whether the device has no keyboard and no pointer.
    pub touch_only: bool,
    /// Whether the interval is too short to see each gesture's effect in.
    pub is_hurried: bool,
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
                Act::Type(at) => gestures.extend([Gesture::Hover(centre(at)), Gesture::Digit(self.answer(at))]),
            }
        }
        gestures.extend((!self.touch_only).then(|| Gesture::Hover(centre(self.rest))));
        Next::Move(Move { id, gestures })
    }

    /// The digit that belongs in the cell at `at`.
    pub fn answer(&self, at: usize) -> u8 {
        self.solution.0[at]
    }

    /// Whether `target` is in plain view.
    pub fn may_click(&self, target: Target) -> bool {
        !self.picker_open
            && match target {
                Target::Cell(at) if self.board.0[at] == 0 => self.open.contains(&at),
                Target::Cell(at) => !self.unclear.contains(&at),
                Target::Key(digit) => self.watch.shows_key(digit),
            }
    }
}

/// A gesture that was sent, with how things looked before it.
pub struct Sent {
    /// The move that it belongs to.
    pub id: MoveId,
    /// What it should change.
    pub target: Target,
    /// How that looked.
    pub before: Option<Look>,
    cells_before: Vec<Look>,
    had_marks: bool,
    picture: u64,
    /// When the first picture after it was taken: the gesture was surely made by then.
    made_by: Option<Duration>,
}

impl Sent {
    /// For a gesture at `target` that is about to be sent.
    pub fn new(id: MoveId, target: Target, watch: &Watch) -> Self {
        let had_marks = matches!(target, Target::Cell(at) if watch.has_marks(at));
        let (before, cells_before) = (watch.look(target), watch.looks.clone());
        Self { id, target, before, cells_before, had_marks, picture: watch.pictures, made_by: None }
    }

    /// Takes note of a new picture.
    pub fn see(&mut self, watch: &Watch) {
        self.made_by = self.made_by.or((watch.pictures > self.picture).then_some(watch.now));
    }

    /// Whether no picture has been taken since.
    pub const fn is_fresh(&self) -> bool {
        self.made_by.is_none()
    }

    /// How long the game has had to show it.
    pub fn age(&self, watch: &Watch) -> Duration {
        self.made_by.map_or(Duration::ZERO, |made_by| watch.now.saturating_sub(made_by))
    }

    /// How long the picture has stayed the same since it was made.
    pub fn still_time(&self, watch: &Watch) -> Duration {
        self.age(watch).min(watch.now.saturating_sub(watch.still_since))
    }

    /// Whether the target looks different in any way.
    pub fn changed(&self, watch: &Watch) -> bool {
        self.before.zip(watch.look(self.target)).is_some_and(|(before, now)| now.differs_from(&before))
    }

    /// Whether its cell has gained or lost a pencil mark.
    pub fn made_marks(&self, watch: &Watch) -> bool {
        let Target::Cell(at) = self.target else { return false };
        if self.had_marks { watch.looks[at].differs_only_inside(&self.cells_before[at]) } else { watch.has_marks(at) }
    }

    /// Whether the target changed in a way that gestures at other places cannot explain.
    pub fn singled_out(&self, scene: &Scene) -> bool {
        match self.target {
            Target::Cell(at) => look::is_singled_out(at, &self.cells_before, &scene.watch.looks, scene.rest),
            Target::Key(_) => self.changed(scene.watch),
        }
    }

    /// The empty cell that the selection has plainly gone to since.
    pub fn selected_since(&self, scene: &Scene) -> Option<usize> {
        scene.board.empty().find(|&at| look::is_singled_out(at, &self.cells_before, &scene.watch.looks, scene.rest))
    }

    /// Whether an empty cell other than its own has changed as a selection would change it.
    pub fn moved_the_selection(&self, scene: &Scene) -> bool {
        scene.board.empty().filter(|&at| Target::Cell(at) != self.target).any(|at| {
            let (before, now) = (&self.cells_before[at], &scene.watch.looks[at]);
            // An entry may take away pencil marks, but only a selection brings a cursor into a blank cell.
            now.is_restyled_from(before) || (now.differs_from(before) && before.is_blank())
        })
    }
}
