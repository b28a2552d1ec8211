//! What entering digits is made of: the ways, the gestures, and watching for one to show.

use std::time::Duration;

use super::thumbnail::{self, Thumbnail};
use super::watch::{ClickTarget, SudokuWatch};
use crate::games::driver::{Move, MoveId, Next};
use crate::games::sudoku::board::{Board, SIZE};
use crate::games::sudoku::choices::ENTRY;
use crate::games::{Options, Refusal};
use crate::geometry::{Gesture, PixelRect};

/// How a game takes a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// A click on the cell, then a key of the keyboard.
    Keys,
    /// A click on the cell, then on the game's keypad.
    CellFirst,
    /// A click on the game's keypad, then on each cell for that digit.
    DigitFirst,
    /// A click on the cell, then on the keypad that this brings up.
    Popup,
}

impl Way {
    /// The way that a person chose, if they did.
    pub fn chosen(options: &Options) -> Option<Self> {
        match options.value(&ENTRY) {
            "keys" => Some(Self::Keys),
            "cell-first" => Some(Self::CellFirst),
            "digit-first" => Some(Self::DigitFirst),
            _ => None,
        }
    }
}

/// One part of a move.
#[derive(Clone, Copy, Debug)]
pub enum Act {
    /// A click.
    Click(ClickTarget),
    /// The answer to this cell on the keyboard. Some games write where the pointer is, so it goes there.
    Type(usize),
}

/// All that is known when a move is chosen.
pub struct EntryView<'a> {
    /// The last picture.
    pub watch: &'a SudokuWatch,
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
    /// Whether the last click opened a picker over the board. No cell can be selected then.
    pub picker_open: bool,
    /// A clue that is well clear of that picker, where a click may close it.
    pub beside_picker: Option<usize>,
    /// An empty cell that is as clear of it, where a click may move it.
    pub empty_beside_picker: Option<usize>,
    /// Whether the device has no keyboard and no pointer.
    pub touch_only: bool,
    /// Whether the interval is too short to see each gesture's effect in.
    pub is_hurried: bool,
}

impl EntryView<'_> {
    /// The move made of `acts`, or a refusal if it needs a key that was not found.
    pub fn send(&self, id: MoveId, acts: &[Act]) -> Next {
        let centre = |at| self.watch.sheet.grid.centre(SIZE.cell(at));
        let mut gestures = Vec::new();
        for &act in acts {
            match act {
                Act::Click(target) => match self.watch.place(target) {
                    Some(place) => gestures.push(Gesture::Click(place)),
                    None => return Next::Refuse(Refusal::NoWayToEnter),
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
    pub fn may_click(&self, target: ClickTarget) -> bool {
        match target {
            ClickTarget::PopupKey(_) => self.watch.place(target).is_some(),
            _ if self.picker_open => false,
            ClickTarget::Cell(at) if self.board.0[at] == 0 => self.open.contains(&at),
            ClickTarget::Cell(at) => !self.unclear.contains(&at),
            ClickTarget::Key(digit) => self.watch.shows_key(digit),
        }
    }
}

/// A gesture that was sent, with how things looked before it.
pub struct SentGesture {
    /// The move that it belongs to.
    pub id: MoveId,
    /// What it should change.
    pub target: ClickTarget,
    /// How that looked.
    pub before: Option<Thumbnail>,
    cells_before: Vec<Thumbnail>,
    had_marks: bool,
    /// Where a keypad had popped up.
    pub popup_before: Option<PixelRect>,
    picture: u64,
    /// When the first picture after it was taken: the gesture was surely made by then.
    made_by: Option<Duration>,
}

impl SentGesture {
    /// For a gesture at `target` that is about to be sent.
    pub fn new(id: MoveId, target: ClickTarget, watch: &SudokuWatch) -> Self {
        let had_marks = matches!(target, ClickTarget::Cell(at) if watch.has_marks(at));
        let (before, cells_before) = (watch.look(target), watch.looks.clone());
        let popup_before = watch.popup_bounds();
        Self { id, target, before, cells_before, had_marks, popup_before, picture: watch.pictures, made_by: None }
    }

    /// Takes note of a new picture.
    pub fn see(&mut self, watch: &SudokuWatch) {
        self.made_by = self.made_by.or((watch.pictures > self.picture).then_some(watch.now));
    }

    /// Whether no picture has been taken since.
    pub const fn is_fresh(&self) -> bool {
        self.made_by.is_none()
    }

    /// How long the game has had to show it.
    pub fn age(&self, watch: &SudokuWatch) -> Duration {
        self.made_by.map_or(Duration::ZERO, |made_by| watch.now.saturating_sub(made_by))
    }

    /// How long the picture has stayed the same since it was made.
    pub fn still_time(&self, watch: &SudokuWatch) -> Duration {
        self.age(watch).min(watch.still_time())
    }

    /// Whether the target looks different in any way.
    pub fn changed(&self, watch: &SudokuWatch) -> bool {
        self.before.zip(watch.look(self.target)).is_some_and(|(before, now)| now.differs_from(&before))
    }

    /// Whether a keypad that had popped up before it is still in that place.
    pub fn left_the_popup(&self, watch: &SudokuWatch) -> bool {
        let is_same =
            |(before, now): (PixelRect, PixelRect)| before.centre().distance(now.centre()) < watch.sheet.grid.pitch();
        self.popup_before.zip(watch.popup_bounds()).is_some_and(is_same)
    }

    /// Whether its cell has gained or lost a pencil mark.
    pub fn made_marks(&self, watch: &SudokuWatch) -> bool {
        let ClickTarget::Cell(at) = self.target else { return false };
        if self.had_marks { watch.looks[at].differs_only_inside(&self.cells_before[at]) } else { watch.has_marks(at) }
    }

    /// Whether the target changed in a way that gestures at other places cannot explain.
    pub fn singled_out(&self, scene: &EntryView) -> bool {
        match self.target {
            ClickTarget::Cell(at) => thumbnail::is_singled_out(at, &self.cells_before, &scene.watch.looks, scene.rest),
            ClickTarget::Key(_) | ClickTarget::PopupKey(_) => self.changed(scene.watch),
        }
    }

    /// The empty cell that the selection has plainly gone to since.
    pub fn selected_since(&self, scene: &EntryView) -> Option<usize> {
        scene
            .board
            .empty()
            .find(|&at| thumbnail::is_singled_out(at, &self.cells_before, &scene.watch.looks, scene.rest))
    }

    /// Whether an empty cell other than its own has changed as a selection would change it.
    pub fn moved_the_selection(&self, scene: &EntryView) -> bool {
        scene.board.empty().filter(|&at| ClickTarget::Cell(at) != self.target).any(|at| {
            let (before, now) = (&self.cells_before[at], &scene.watch.looks[at]);
            // An entry may take away pencil marks, but only a selection brings a cursor into a blank cell.
            now.is_restyled_from(before) || (now.differs_from(before) && before.is_blank())
        })
    }
}
