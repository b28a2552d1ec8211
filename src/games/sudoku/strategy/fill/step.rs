//! Chooses the next step of filling in: what to select, when to send a digit, and when to wait.

use std::time::Duration;

use super::{FIRST_OVERDUE, FillStep, Filler, SentDigit};
use crate::games::Refusal;
use crate::games::sudoku::strategy::entry::{EntryView, Way};
use crate::games::sudoku::strategy::learn;
use crate::games::sudoku::strategy::selection::OVERDUE;
use crate::games::sudoku::strategy::watch::ClickTarget;

/// How long an entry gets that is expected to show only once its cell is left.
const LEAVING_TIME: Duration = Duration::from_millis(100);
/// How long the first entry is watched for the selection to move on by itself, and the same in a hurry.
const WATCH_TIME: Duration = Duration::from_millis(700);
const HURRIED_WATCH_TIME: Duration = Duration::from_millis(100);
/// How much longer than it has been seen to take the selection is given to move on.
const MOVE_ON_MARGIN: Duration = Duration::from_millis(60);
/// How long a keypad gets to pop up after a click has shown.
const POPUP_TIME: Duration = Duration::from_secs(2);
/// The entries that are made one gesture at a time, before any are sent together.
const CAREFUL_ENTRIES: usize = 2;

impl Filler {
    pub(super) fn step(&self, scene: &EntryView) -> FillStep {
        let watch = scene.watch;
        if let Some(refusal) = &self.refusal {
            return FillStep::Refuse(refusal.clone());
        }
        if !self.has_rested(scene) {
            return if self.pointer.may_hover() { FillStep::Park } else { FillStep::Wait };
        }
        if self.selection.is_awaited(scene) {
            return FillStep::Wait;
        }
        if let Some(step) = self.step_at_a_picker(scene) {
            return step;
        }
        if let Some(last) = self.pending.last() {
            let is_followed = self.selection.seen().is_some_and(|click| click.id.0 > last.sent.id.0);
            let overdue = match self.way {
                None => FIRST_OVERDUE,
                Some(_) if self.shows_on_leaving => LEAVING_TIME,
                Some(_) => OVERDUE,
            };
            return match last.sent.age(watch) {
                _ if last.sent.is_fresh() => self.step_along_with(last, scene),
                age if is_followed || age < overdue => FillStep::Wait,
                _ => self.select(scene),
            };
        }
        let way = match self.way.map_or_else(|| self.learner.way(), Ok) {
            Ok(way) => way,
            Err(refusal) => return FillStep::Refuse(refusal),
        };
        let selected = self.selection.seen().and_then(|click| match (click.target, way) {
            (ClickTarget::Key(digit), Way::DigitFirst) => Some((click, self.cells_for(digit, scene).next()?)),
            (ClickTarget::Cell(at), Way::Keys | Way::CellFirst | Way::Popup) => {
                Some((click, at)).filter(|_| scene.board.0[at] == 0)
            }
            _ => None,
        });
        match selected {
            Some((click, _)) if self.way.is_none() && !learn::has_settled(click, scene) => FillStep::Wait,
            Some((click, cell))
                if way == Way::Popup
                    && click.age(watch) >= POPUP_TIME
                    && !scene.may_click(ClickTarget::PopupKey(scene.answer(cell))) =>
            {
                FillStep::Refuse(Refusal::NoWayToEnter)
            }
            Some((_, cell)) => write(cell, way, false, scene),
            None if self.may_move_on(scene) => FillStep::Wait,
            None => self.select(scene),
        }
    }

    /// What to do about a picker or a keypad that an entry has left open, if anything.
    fn step_at_a_picker(&self, scene: &EntryView) -> Option<FillStep> {
        let (watch, popup) = (scene.watch, scene.watch.popup_bounds());
        let is_left_open = popup.is_some() && self.selection.last_click().is_none();
        let is_stuck = is_left_open && self.closer.has_failed(scene, self.pending.len());
        // Nobody knows which cell it is open for, until it has followed a click to another.
        if let Some(other) = scene.empty_beside_picker.filter(|_| is_stuck) {
            return Some(FillStep::Select(ClickTarget::Cell(other)));
        }
        let Some(last) = self.pending.last() else {
            let clue = self.closer.clue_to_click(scene, watch.still_time());
            return clue.filter(|_| is_left_open).map(FillStep::ClosePicker);
        };
        let age = last.sent.age(watch);
        let is_first_key = self.way.is_none() && last.way == Way::Keys && self.learner.has_popup_to_try();
        let may_click_instead =
            is_first_key && last.is_undisturbed && popup.is_some() && popup == last.sent.popup_before;
        // This comes first, because in some games a click beside the keypad leaves it open for another cell.
        if may_click_instead {
            return Some(if age >= OVERDUE { write(last.cell, Way::Popup, false, scene) } else { FillStep::Wait });
        }
        self.closer.clue_to_click(scene, age).filter(|_| last.had_picker).map(FillStep::ClosePicker)
    }

    /// Whether the selection may be about to move by itself, which would undo a click.
    fn may_move_on(&self, scene: &EntryView) -> bool {
        let time = match self.moves_on_after {
            Some(time) => time + MOVE_ON_MARGIN,
            None if self.entries > 1 || self.way == Some(Way::DigitFirst) => Duration::ZERO,
            None if scene.is_hurried => HURRIED_WATCH_TIME,
            None => WATCH_TIME,
        };
        self.latest.as_ref().is_some_and(|(_, shown_at)| scene.watch.now < *shown_at + time)
    }

    /// What may follow the `last` entry before any picture shows it. That saves a frame, and on a phone a capture.
    fn step_along_with(&self, last: &SentDigit, scene: &EntryView) -> FillStep {
        let is_steady = self.entries >= CAREFUL_ENTRIES && self.moves_on_after.is_none() && !self.has_lost_one;
        if !is_steady || scene.picker_open || last.way == Way::Popup || !(scene.touch_only || scene.is_hurried) {
            return FillStep::Wait;
        }
        // Many games hide the board with the last digit, and the others could never be confirmed then.
        let is_last = scene.board.empty().count() == self.pending.len() + 1;
        let can_select = self.selection.shows_plainly || last.way == Way::DigitFirst;
        match self.cells_for(scene.answer(last.cell), scene).next() {
            // A lost click leaves the selection on a cell that has this digit already.
            Some(cell) if scene.touch_only && scene.is_hurried && !is_last => {
                write(cell, last.way, last.way != Way::DigitFirst, scene)
            }
            Some(cell) if can_select && last.way != Way::DigitFirst => FillStep::Select(ClickTarget::Cell(cell)),
            // An input method can hold a key up until after the next click. A phone keeps its taps in order.
            None if can_select && scene.touch_only => {
                self.targets(scene).next().map_or(FillStep::Wait, FillStep::Select)
            }
            _ => FillStep::Wait,
        }
    }

    /// The cells that still need `digit`. A pencil mark shows best in a blank one.
    fn cells_for(&self, digit: u8, scene: &EntryView) -> impl Iterator<Item = usize> + use<> {
        let is_due = |&at: &usize| scene.answer(at) == digit && self.written().all(|written| written != at);
        let mut cells: Vec<_> = scene.open.iter().copied().filter(is_due).collect();
        cells.sort_by_key(|&at| self.way.is_none() && scene.watch.has_marks(at));
        cells.into_iter()
    }

    /// What could be selected to go on, best first.
    fn targets(&self, scene: &EntryView) -> impl Iterator<Item = ClickTarget> + use<> {
        let current = self.pending.last().or(self.latest.as_ref().map(|(entry, _)| entry));
        // Until the way is known, a click on any other cell could write the first digit there.
        let digits: Vec<u8> = match self.way {
            None => self.learner.digit.into_iter().collect(),
            Some(_) => current.map(|entry| scene.answer(entry.cell)).into_iter().chain(1..=9).collect(),
        };
        let cells = digits.into_iter().flat_map(|digit| self.cells_for(digit, scene));
        let target = |at| {
            if self.way == Some(Way::DigitFirst) { ClickTarget::Key(scene.answer(at)) } else { ClickTarget::Cell(at) }
        };
        cells.map(target).collect::<Vec<_>>().into_iter()
    }

    /// A click that selects something and will show, because it is not on what is selected already.
    fn select(&self, scene: &EntryView) -> FillStep {
        let unanswered = self.selection.unanswered();
        // A click on a cell does nothing in a digit-first game that has no digit selected.
        let is_silent = !self.selection.has_shown && matches!(unanswered.last(), Some((_, ClickTarget::Cell(_))));
        let key = self.learner.digit.filter(|_| self.way.is_none() && self.learner.may_try_keypad && is_silent);
        let selected = self.selection.seen().map(|click| click.target).or_else(|| self.looks_selected(scene));
        let fresh = key.map(ClickTarget::Key).into_iter().chain(self.targets(scene)).chain(self.detours(scene));
        // A second click on a selected cell shows in the games that take it to deselect.
        let again = self
            .targets(scene)
            .chain(self.written().filter(|_| self.way != Some(Way::DigitFirst)).map(ClickTarget::Cell));
        let is_untried =
            |&target: &ClickTarget| scene.may_click(target) && unanswered.iter().all(|&(_, tried)| tried != target);
        fresh
            .filter(|&target| Some(target) != selected)
            .chain(again)
            .find(is_untried)
            .map_or(FillStep::Wait, FillStep::Select)
    }

    fn looks_selected(&self, scene: &EntryView) -> Option<ClickTarget> {
        match (self.way, &self.latest) {
            (Some(Way::DigitFirst), _) => scene.watch.selected_key(&scene.board.unfinished()).map(ClickTarget::Key),
            (_, Some((entry, _))) => entry.sent.selected_since(scene).map(ClickTarget::Cell),
            (_, None) => scene.watch.selected_cell(scene.rest).map(ClickTarget::Cell),
        }
    }

    /// What can be selected only to move the selection, or to see that the game is alive. A silent board gets no such click.
    fn detours(&self, scene: &EntryView) -> Vec<ClickTarget> {
        let filled =
            self.latest.iter().map(|(entry, _)| entry.cell).chain(scene.board.filled().filter(|&at| at != scene.rest));
        match self.way {
            Some(Way::DigitFirst) => (1..=9).map(ClickTarget::Key).collect(),
            _ if !self.selection.has_shown => Vec::new(),
            Some(_) => filled.map(ClickTarget::Cell).collect(),
            // In some games a click on a digit selects that digit.
            None => filled.filter(|&at| Some(scene.board.0[at]) == self.learner.digit).map(ClickTarget::Cell).collect(),
        }
    }
}

/// The step that sends the digit for `cell`, once all that it clicks is in view.
fn write(cell: usize, way: Way, click_first: bool, scene: &EntryView) -> FillStep {
    let may_write = match way {
        Way::Keys => true,
        Way::CellFirst => scene.may_click(ClickTarget::Key(scene.answer(cell))),
        Way::Popup => scene.may_click(ClickTarget::PopupKey(scene.answer(cell))),
        Way::DigitFirst => scene.may_click(ClickTarget::Cell(cell)),
    };
    if may_write { FillStep::Write { cell, way, click_first } } else { FillStep::Wait }
}
