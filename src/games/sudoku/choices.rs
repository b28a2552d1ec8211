//! What a person may choose about Sudoku, and the troubles with an app that they have to decide on.

use crate::games::{Choice, Refusal, Waiver};
use crate::language::{Phrase, tr};

pub const ENTRY: Choice = Choice { key: "entry", values: &["auto", "keys", "cell-first", "digit-first"] };
pub const SELECTION: Choice = Choice { key: TRUST_SELECTION.key, values: &["check", TRUST_SELECTION.value] };
pub const HINTS: Choice = Choice { key: "hints", values: &["one", "all"] };
pub const TRUST_SELECTION: Waiver = Waiver { key: "selection", value: "trust" };
const USE_KEYPAD: Waiver = Waiver { key: ENTRY.key, value: "cell-first" };

/// Why digits cannot be entered safely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryProblem {
    /// The app takes no keys, and the digits beside it may be no keypad.
    KeypadInDoubt,
    /// Nothing on the screen shows which cell or digit is selected.
    SelectionUnseen,
    /// Entries come out as pencil marks.
    NotesMode,
    /// A keypad stays open over the board.
    PickerStuck,
}

impl From<EntryProblem> for Refusal {
    fn from(problem: EntryProblem) -> Self {
        let (words, waiver) = match problem {
            EntryProblem::KeypadInDoubt => (Phrase::new(|| tr!("keypad-in-doubt")), Some(USE_KEYPAD)),
            EntryProblem::SelectionUnseen => (Phrase::new(|| tr!("selection-unseen")), Some(TRUST_SELECTION)),
            EntryProblem::NotesMode => (Phrase::new(|| tr!("notes-mode")), None),
            EntryProblem::PickerStuck => (Phrase::new(|| tr!("picker-stuck")), None),
        };
        Self::OwnReason { words, waiver }
    }
}
