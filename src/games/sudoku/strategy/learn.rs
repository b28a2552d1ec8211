//! Enters the first digit by steps that are right in every kind of game, and so learns the kind.
//!
//! 1. Click a cell whose answer is the digit that looks selected, or else the lowest. If the digit
//!    appears, the game is digit-first.
//! 2. Once the cell shows as selected, type the digit.
//! 3. If that does nothing, click the digit on the keypad, or on one that has popped up.
//!
//! So a row of digits beside the board, which may be links, is clicked only in a game that takes no keys.

use std::time::Duration;

use super::entry::{EntryView, SentGesture, Way};
use super::keypad::Likeness;
use crate::games::Refusal;
use crate::games::sudoku::choices::EntryProblem;
use crate::games::sudoku::config::CONFIG;

/// Where only keys can enter a digit, there is no way to mistake, and a still picture ends a wait: after
/// this long for a hover effect, and for a picker.
const NO_HOVER_AFTER: Duration = Duration::from_millis(50);
const NO_PICKER_AFTER: Duration = Duration::from_millis(100);

pub struct Learner {
    /// The ways that are still to be tried, the next one last.
    ways: Vec<Way>,
    /// What to say once none has worked.
    refusal: Refusal,
    /// Whether the keypad may be clicked before any cell has shown as selected.
    pub may_try_keypad: bool,
    /// The digit to enter, once it is clear what looks selected.
    pub digit: Option<u8>,
    /// Whether a keypad that pops up may be tried, and whether one has been seen.
    may_try_popup: bool,
    pub has_seen_popup: bool,
}

impl Learner {
    /// For a game that takes digits in the `chosen` way, or in any.
    pub fn new(scene: &EntryView, chosen: Option<Way>) -> Self {
        use Way::{CellFirst, Keys, Popup};
        let likeness = scene.watch.keypad.map(|keypad| keypad.likeness);
        let keypad = likeness.map(|likeness| likeness >= Likeness::Likely);
        // A gesture may be lost, so a way gets a second try where no other is likelier.
        let mut ways = match (chosen, keypad) {
            (Some(CellFirst), None) => vec![Popup; 2],
            (Some(way), _) => vec![way; 2],
            (None, Some(true)) if scene.touch_only => vec![CellFirst; 3],
            (None, Some(false)) if scene.touch_only => Vec::new(),
            (None, None) if scene.touch_only => vec![Popup; 3],
            (None, Some(true)) => vec![Keys, CellFirst, CellFirst, Keys],
            (None, Some(false)) => vec![Keys],
            (None, None) => vec![Keys; 2],
        };
        ways.reverse();
        let refusal = if (chosen, keypad) == (None, Some(false)) {
            EntryProblem::KeypadInDoubt.into()
        } else {
            Refusal::NoWayToEnter
        };
        let least = if scene.touch_only { Likeness::Likely } else { Likeness::Certain };
        let (may_try_keypad, may_try_popup) = (chosen.is_none() && likeness >= Some(least), chosen.is_none());
        Self { ways, refusal, may_try_keypad, digit: None, may_try_popup, has_seen_popup: false }
    }

    /// Chooses the digit to start with: the one that a click on a cell would write, if any.
    pub fn choose_digit(&mut self, scene: &EntryView) {
        let selected_cell = scene.watch.selected_cell(scene.rest);
        // A click on the selected cell might show nothing, and one on the keypad would write there.
        let cells = scene.open.iter().filter(|&&at| Some(at) != selected_cell || scene.open.len() == 1);
        let digits: Vec<_> = cells.map(|&at| scene.answer(at)).collect();
        let selected = scene.watch.selected_key(&scene.board.unfinished()).filter(|digit| digits.contains(digit));
        // A game that always has a digit selected starts with the lowest.
        self.digit = selected.or(digits.iter().copied().min());
        self.may_try_keypad &= selected_cell.is_none();
    }

    /// The way to try now.
    pub fn way(&self) -> Result<Way, Refusal> {
        self.ways.last().copied().ok_or_else(|| self.refusal.clone())
    }

    /// Whether a keypad that has popped up is the next thing to try.
    pub const fn has_popup_to_try(&self) -> bool {
        self.may_try_popup && self.has_seen_popup
    }

    /// That way did nothing.
    pub fn failed(&mut self) {
        if self.ways.pop() == Some(Way::Keys) && self.has_popup_to_try() {
            self.ways = vec![Way::Popup; 2];
        }
    }
}

/// Whether any hover effect has had time to go, with the pointer `parked` for so long.
pub fn has_rested(parked: Duration, scene: &EntryView) -> bool {
    let is_unmoved = scene.watch.keypad.is_none() && scene.watch.still_time() >= parked;
    parked >= if is_unmoved { NO_HOVER_AFTER } else { CONFIG.settle() }
}

/// Whether the first click on a cell has had time to bring a digit or a picker.
pub fn has_settled(click: &SentGesture, scene: &EntryView) -> bool {
    let time = if scene.watch.keypad.is_none() { NO_PICKER_AFTER } else { CONFIG.settle() };
    click.still_time(scene.watch) >= time || click.age(scene.watch) >= 4 * CONFIG.settle()
}
