//! Enters the first digit in a way that is right in every kind of game, and so learns the kind.
//!
//! 1. Click a clue. No game writes there, and any empty cell loses the selection.
//! 2. Click the key of a digit. A digit-first game selects it; a cell-first game has nowhere to write it.
//! 3. Click a cell whose answer is that digit. If the digit appears, the game is digit-first.
//! 4. Click the key again. If the digit appears now, the game is cell-first.
//! 5. Type the digit. If it appears now, the game takes keys.
//!
//! Any click may be lost, so one that shows nothing is made again, and the digit is the one that
//! would be right if what looks selected at the start stayed selected.

use std::time::Duration;

use super::entry::{Act, PATIENCE, Scene, Sent, Showing, UNLISTED, Way};
use super::look::Look;
use super::read::SAME_INK;
use super::rules::Board;
use super::solve::{Solutions, solve};
use super::watch::{Target, Watch};
use crate::games::{Next, Refusal};
use crate::vision::digits::contrast;

/// How often a click on the clue or the key is made while it shows nothing. In many games it never does.
const PREPARING_TRIES: u8 = 2;
/// The same for the cell. It is odd, because a second click deselects in some games.
const CELL_TRIES: u8 = 3;
/// How often steps 3 to 5 are gone through before giving up.
const ROUNDS: usize = 4;

/// Where only keys can enter a digit, there is no way to mistake, and a still picture ends a wait:
/// after this long for a hover that showed nothing, and for a selection that showed plainly.
const NO_HOVER_AFTER: Duration = Duration::from_millis(50);
const NO_PICKER_AFTER: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    Rest,
    Clue,
    SelectKey,
    Cell,
    Keypad,
    Keyboard,
}

/// What a probe found out.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    /// The way that entered the digit.
    pub way: Way,
    /// The cell that it went into.
    pub cell: usize,
    /// How the game showed what was selected.
    pub showing: Showing,
    /// In a digit-first game, how the digit's key looks while it is not selected.
    pub unselected_key: Option<Look>,
    /// Whether each step got a prompt answer, so that the digit cannot be a late answer to an earlier one.
    pub certain: bool,
}

/// The entering of one digit.
pub struct Probe {
    cell: usize,
    earlier: Option<u8>,
    /// The steps to take, in order.
    script: Vec<Step>,
    /// How many of them are done.
    done: usize,
    tries: u8,
    sent: Option<Sent>,
    had_marks: bool,
    made_marks: bool,
    cell_showing: Showing,
    /// Whether a filled cell looked selected at the start, and a click on the clue has not shown since.
    entry_selected: bool,
    /// How the key looked before a click changed it.
    unselected_key: Option<Look>,
    /// How often the cell has been clicked.
    cell_clicks: usize,
}

impl Probe {
    /// A probe of the `chosen` way, or of all that are possible. It follows an `earlier` probe's digit.
    pub fn new(scene: &Scene, chosen: Option<Way>, earlier: Option<u8>) -> Option<Self> {
        let (watch, cell) = (scene.watch, first_cell(scene, earlier)?);
        let allows = |way| chosen.is_none_or(|chosen| chosen == way);
        let keypad = watch.keypad.is_some() && chosen != Some(Way::Keys);
        let opening = [
            (Step::Rest, !scene.touch_only),
            (Step::Clue, keypad && chosen.is_none()),
            (Step::SelectKey, keypad && allows(Way::DigitFirst)),
        ];
        let round =
            [(Step::Cell, true), (Step::Keypad, keypad), (Step::Keyboard, !scene.touch_only && allows(Way::Keys))];
        let script =
            opening.into_iter().chain(round.repeat(ROUNDS)).filter_map(|(step, wanted)| wanted.then_some(step));
        Some(Self {
            cell,
            script: script.collect(),
            done: 0,
            tries: 0,
            sent: None,
            had_marks: false,
            made_marks: false,
            cell_showing: Showing::Never,
            entry_selected: false,
            earlier,
            unselected_key: None,
            cell_clicks: 0,
        })
    }

    /// The cell that is being filled, once it has been clicked.
    pub fn clicked(&self) -> Option<usize> {
        (self.cell_clicks > 0).then_some(self.cell)
    }

    /// The cell that is being filled, once a gesture has been sent that writes in most games.
    pub fn written(&self) -> Option<usize> {
        let sent = &self.script[..self.done + usize::from(self.tries > 0)];
        let writes = |step: &Step| matches!(step, Step::Keypad | Step::Keyboard);
        self.clicked().filter(|_| sent.iter().any(writes) || self.unselected_key.is_some())
    }

    /// Whether someone else has filled the cell first.
    pub fn is_overtaken(&self, board: &Board) -> bool {
        board.0[self.cell] != 0 && self.cell_clicks == 0
    }

    /// The way that worked, once the digit is on `board`.
    pub fn finding(&self, board: &Board) -> Option<Finding> {
        let cell = self.clicked().filter(|&cell| board.0[cell] != 0)?;
        let last_sent = if self.tries > 0 { self.done } else { self.done - 1 };
        let (way, showing) = match self.script[last_sent] {
            Step::Keyboard => (Way::Keys, self.cell_showing),
            Step::Keypad => (Way::CellFirst, self.cell_showing),
            _ if self.unselected_key.is_some() => (Way::DigitFirst, Showing::Plainly),
            _ => (Way::DigitFirst, Showing::Never),
        };
        let only_way = !self.script.contains(&Step::Keypad);
        let unselected_key = self.unselected_key.filter(|_| way == Way::DigitFirst && self.cell_clicks == 1);
        Some(Finding { way, cell, showing, unselected_key, certain: only_way || self.cell_clicks == 1 })
    }

    /// What to do next.
    pub fn next(&mut self, scene: &Scene) -> Next {
        if !self.conclude_step(scene) {
            return Next::Wait;
        }
        // Only with the pointer at rest is it clear what looks selected.
        if self.tries == 0 && self.script[..self.done].iter().all(|&step| step == Step::Rest) {
            self.cell = first_cell(scene, self.earlier).unwrap_or(self.cell);
            self.had_marks = scene.watch.has_marks(self.cell);
            self.entry_selected =
                scene.watch.selected_cell().is_some_and(|at| scene.board.0[at] != 0 && at != scene.rest);
        }
        let step = self.script.get(self.done).copied();
        if self.made_marks && self.tries == 0 && matches!(step, None | Some(Step::Cell)) {
            return Next::Refuse(Refusal::NotesMode);
        }
        let (cell, key) = (Target::Cell(self.cell), Target::Key(scene.solution.0[self.cell]));
        let (act, watched) = match step {
            None => return Next::Refuse(Refusal::NoKeypad),
            Some(Step::Rest) => (None, cell),
            Some(Step::Clue) => (Some(Act::Click(Target::Cell(scene.rest))), Target::Cell(scene.rest)),
            Some(Step::SelectKey) => (Some(Act::Click(key)), key),
            Some(Step::Cell) => (Some(Act::Click(cell)), cell),
            Some(Step::Keypad) => (Some(Act::Click(key)), cell),
            Some(Step::Keyboard) => (Some(Act::Type(self.cell)), cell),
        };
        if matches!(act, Some(Act::Click(target)) if !scene.may_click(target)) {
            // Only a key can close a picker.
            self.done += usize::from(scene.picker_open);
            return Next::Wait;
        }
        self.tries += 1;
        self.cell_clicks += usize::from(step == Some(Step::Cell));
        self.sent = Some(Sent::new(scene.watch, watched));
        scene.send(UNLISTED, act.as_slice())
    }

    /// Judges the last gesture, and moves on if it need not be made again. Returns false while that is too early.
    fn conclude_step(&mut self, scene: &Scene) -> bool {
        let (Some(sent), watch) = (&mut self.sent, scene.watch) else { return true };
        let (step, changed) = (self.script[self.done], sent.changed(watch) || scene.picker_open);
        let plainly = sent.selected(watch) || scene.picker_open;
        let keys_only = !self.script.contains(&Step::Keypad);
        let (over, tries) = match step {
            Step::Rest => {
                (sent.has_settled(watch, 1) || keys_only && sent.is_still_for(watch, NO_HOVER_AFTER, true), 1)
            }
            Step::Cell if keys_only && plainly && sent.is_still_for(watch, NO_PICKER_AFTER, false) => {
                (true, CELL_TRIES)
            }
            Step::Clue | Step::SelectKey => (changed || sent.is_due(watch), PREPARING_TRIES),
            Step::Cell => (sent.has_settled(watch, if plainly { 1 } else { PATIENCE }), CELL_TRIES),
            Step::Keypad | Step::Keyboard => (sent.has_settled(watch, PATIENCE), 1),
        };
        if !over {
            return false;
        }
        if changed && step == Step::Cell && self.cell_showing != Showing::Plainly {
            self.cell_showing = if plainly { Showing::Plainly } else { Showing::Faintly };
        }
        self.entry_selected &= !(changed && step == Step::Clue);
        if changed && step == Step::SelectKey {
            self.unselected_key = sent.before;
        }
        if self.cell_clicks > 0 && !scene.picker_open {
            self.made_marks |= if self.had_marks { sent.changed_in_part(watch) } else { watch.has_marks(self.cell) };
        }
        self.sent = None;
        if changed || self.tries >= tries {
            (self.done, self.tries) = (self.done + 1, 0);
            // A game that ignores clicks on clues would write the key's digit over the selected entry.
            self.done += usize::from(
                step == Step::Clue && self.entry_selected && watch.selected_key(&scene.board.unfinished()).is_none(),
            );
        }
        true
    }
}

/// The cell to start with: one for the `earlier` digit, or for the digit that suits what looks selected.
fn first_cell(scene: &Scene, earlier: Option<u8>) -> Option<usize> {
    let (watch, answer) = (scene.watch, |at: usize| scene.solution.0[at]);
    let selected = watch.selected_cell();
    let digit = earlier.or(watch.selected_key(&scene.board.unfinished())).or(selected.map(answer));
    // A game that always has a digit selected starts with the lowest. A pencil mark shows best in a blank cell.
    let rank = |&at: &usize| (Some(answer(at)) != digit, answer(at), watch.has_marks(at), Some(at) == selected);
    scene.open.iter().copied().min_by_key(rank)
}

/// The filled cell that is surest to be a clue, which no click can overwrite.
///
/// The clues alone have one solution. So a digit without which there are several is a clue, and so
/// are digits in one ink without which there are several.
pub fn surest_clue(board: &Board, watch: &Watch) -> Option<usize> {
    let ink = |at: usize| watch.sheet.cells[at].guess.ink;
    let inked_like = |at: usize| board.filled().filter(move |&other| contrast(ink(at), ink(other)) < SAME_INK);
    let is_open = |board: Board| matches!(solve(&board), Solutions::Several(_));
    let needed = board.filled().find(|&at| is_open(board.without([at])));
    needed.or_else(|| board.filled().find(|&at| is_open(board.without(inked_like(at))))).or(board.filled().next())
}
