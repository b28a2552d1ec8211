//! Follows a board and its keypad from one picture to the next.

use std::time::Duration;

use super::keypad::{Keypad, Likeness, PopupWatch};
use super::thumbnail::{self, Thumbnail};
use crate::games::driver::Steady;
use crate::games::sudoku::board::{CELLS, SIZE};
use crate::games::sudoku::read::{Sheet, spot};
use crate::games::sudoku::seen::SAME_INK;
use crate::geometry::{Cell, Frame, PixelPos, PixelRect};
use crate::vision::digits::{self, Content, contrast};

/// The chance at which a key still counts as showing its digit.
const KEY_READ: f32 = 0.3;
/// How far around the board is captured, in cells: enough to measure its border.
const MARGIN: f32 = 0.3;

/// Something to click.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClickTarget {
    /// The cell at this place in reading order.
    Cell(usize),
    /// The key for this digit.
    Key(u8),
    /// The same on a keypad that has popped up.
    PopupKey(u8),
}

/// One key over time.
#[derive(Clone, Copy)]
struct KeyState {
    first: Thumbnail,
    now: Thumbnail,
    in_view: bool,
}

/// A board and its keypad, as the last picture showed them.
pub struct SudokuWatch {
    /// What the cells hold.
    pub sheet: Sheet,
    /// The game's keys, if any were found.
    pub keypad: Option<Keypad>,
    /// The keys that may pop up, for as long as no other way of entry is known.
    pub popup: Option<PopupWatch>,
    /// How each cell looks.
    pub looks: Vec<Thumbnail>,
    /// The cells that something blank lies over.
    pub covered: Vec<Cell>,
    /// When the picture was taken.
    pub now: Duration,
    /// How many pictures there have been.
    pub pictures: u64,
    /// What has to be captured.
    pub region: PixelRect,
    keys: [Option<KeyState>; 9],
    picture: Steady<Frame>,
}

impl SudokuWatch {
    /// Starts from the picture that `sheet` and `keypad` were found in.
    pub fn new(frame: &Frame, sheet: Sheet, keypad: Option<Keypad>) -> Self {
        let board = sheet.grid.bounds().grown(MARGIN * sheet.grid.cell_w.max(sheet.grid.cell_h));
        let spots = keypad.iter().flat_map(Keypad::keys).flat_map(|key| [key.face, key.label.spot()]);
        let region = spots.fold(board, |region, spot| region.union(spot.rect().grown(1.0)));
        let keys = std::array::from_fn(|at| {
            let look = Thumbnail::of(frame, keypad?.key(at as u8 + 1)?.face);
            Some(KeyState { first: look, now: look, in_view: true })
        });
        Self {
            looks: SIZE.cells().map(|cell| Thumbnail::of(frame, spot(&sheet.grid, cell))).collect(),
            region: region.intersection(frame.rect()).unwrap_or(region),
            popup: keypad
                .is_none_or(|keypad| keypad.likeness == Likeness::Doubtful)
                .then(|| PopupWatch::new(&sheet.grid, frame.rect())),
            covered: Vec::new(),
            now: Duration::ZERO,
            pictures: 0,
            picture: Steady::default(),
            sheet,
            keypad,
            keys,
        }
    }

    /// Takes in a new picture. Only what has changed is read again.
    pub fn update(&mut self, frame: &Frame, now: Duration) {
        (self.now, self.pictures) = (now, self.pictures + 1);
        // A clock beside the board must not keep it from being still.
        let cropped = self.popup.as_ref().and_then(|_| frame.crop(self.region));
        let (frame, grid) = (cropped.as_ref().unwrap_or(frame), self.sheet.grid);
        let last = self.picture.value();
        if last == Some(frame) {
            return;
        }
        let is_changed = |&cell: &Cell| last.is_none_or(|last| differ(last, frame, spot(&grid, cell).rect()));
        let changed: Vec<_> = SIZE.cells().filter(is_changed).collect();
        self.picture.see(frame, now);
        for (&cell, guess) in changed.iter().zip(digits::read(frame, changed.iter().map(|&cell| spot(&grid, cell)))) {
            self.looks[SIZE.index(cell)] = Thumbnail::of(frame, spot(&grid, cell));
            self.sheet.update(frame, cell, guess);
        }
        self.covered = self.sheet.covered(frame);
        for key in self.keypad.iter().flat_map(Keypad::keys) {
            let look = Thumbnail::of(frame, key.face);
            if let Some(state) = self.keys[usize::from(key.label.digit) - 1].as_mut().filter(|state| state.now != look)
            {
                let chance = || digits::read(frame, [key.label.spot()])[0].chance(Content::Digit(key.label.digit));
                (state.now, state.in_view) = (look, !look.differs_from(&state.first) || chance() >= KEY_READ);
            }
        }
    }

    /// For how long the picture has stayed the same.
    pub const fn still_time(&self) -> Duration {
        self.picture.time(self.now)
    }

    /// Where to click `target`, if it exists.
    pub fn place(&self, target: ClickTarget) -> Option<PixelPos> {
        match target {
            ClickTarget::Cell(at) => Some(self.sheet.grid.centre(SIZE.cell(at))),
            ClickTarget::Key(digit) => Some(self.keypad?.key(digit)?.label.centre),
            ClickTarget::PopupKey(digit) => Some(self.popup.as_ref()?.keys()?.key(digit)?.label.centre),
        }
    }

    /// How `target` looks, if it exists.
    pub fn look(&self, target: ClickTarget) -> Option<Thumbnail> {
        match target {
            ClickTarget::Cell(at) => Some(self.looks[at]),
            ClickTarget::Key(digit) => Some(self.key_state(digit)?.now),
            ClickTarget::PopupKey(_) => None,
        }
    }

    /// Where a keypad has popped up, if one has.
    pub fn popup_bounds(&self) -> Option<PixelRect> {
        self.popup.as_ref()?.bounds()
    }

    /// Whether the key for `digit` is still where it was found.
    pub fn shows_key(&self, digit: u8) -> bool {
        self.key_state(digit).is_some_and(|state| state.in_view)
    }

    /// Whether the cell at `at` holds pencil marks and no digit.
    pub fn has_marks(&self, at: usize) -> bool {
        self.sheet.cells[at].guess.best() == Content::Marks
    }

    /// The key of one of `digits` that looks selected, if one does.
    pub fn selected_key(&self, digits: &[u8]) -> Option<u8> {
        let looks: Vec<_> = digits.iter().filter_map(|&digit| Some((digit, self.key_state(digit)?.now))).collect();
        thumbnail::odd_one_out(&looks).or_else(|| self.key_in_other_ink(digits))
    }

    /// The one key of `digits` that is not printed in the ink of all the others.
    fn key_in_other_ink(&self, digits: &[u8]) -> Option<u8> {
        let keys: Vec<_> = digits.iter().filter_map(|&digit| self.keypad?.key(digit)).collect();
        let inks: Vec<_> = digits::read(self.picture.value()?, keys.iter().map(|key| key.label.spot()));
        let stands_alone =
            |at: &usize| inks.iter().filter(|other| contrast(inks[*at].ink, other.ink) < SAME_INK).count() == 1;
        match (0..keys.len()).filter(stands_alone).collect::<Vec<_>>()[..] {
            [only] => Some(keys[only].label.digit),
            _ => None,
        }
    }

    /// Whether the key for `digit` has another fill or outline than at first.
    pub fn has_lit_up(&self, digit: u8) -> bool {
        self.key_state(digit).is_some_and(|state| state.now.is_restyled_from(&state.first))
    }

    /// The cell that looks selected, if one does. An empty one may look like the clues, or like a highlighted digit.
    /// The `hovered` cell is left out.
    pub fn selected_cell(&self, hovered: usize) -> Option<usize> {
        let among = |filled: bool| {
            let cells = (0..CELLS).filter(|&at| at != hovered && (self.sheet.cells[at].digit != 0) == filled);
            thumbnail::odd_one_out(&cells.map(|at| (at, self.looks[at])).collect::<Vec<_>>())
        };
        among(false).or_else(|| among(true))
    }

    fn key_state(&self, digit: u8) -> Option<&KeyState> {
        self.keys[usize::from(digit) - 1].as_ref()
    }
}

/// Whether two pictures differ within `rect`.
fn differ(a: &Frame, b: &Frame, rect: PixelRect) -> bool {
    let Some(rect) = rect.intersection(a.rect()).filter(|_| a.rect() == b.rect()) else { return true };
    (rect.y..rect.bottom()).any(|y| a.span(rect, y) != b.span(rect, y))
}
