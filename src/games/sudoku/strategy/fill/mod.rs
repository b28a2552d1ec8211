//! Fills in a puzzle so that no lost gesture can write a wrong digit.
//!
//! A digit is sent only while the screen shows its cell, or in a digit-first game its key, as
//! selected. All cells of one digit are filled together, so that a digit which comes early or late
//! is still right. A gesture that shows nothing is never made again on its own: something else is
//! selected first, which tells the player whether the game is frozen.

mod step;

use std::time::Duration;

use super::entry::{Act, EntryView, SentGesture, Way};
use super::learn::{self, Learner};
use super::picker::PickerCloser;
use super::selection::Selection;
use super::watch::ClickTarget;
use crate::games::Refusal;
use crate::games::driver::{MoveId, Next, Pointer};
use crate::games::sudoku::choices::EntryProblem;

/// How long the first entry gets to show before something else is selected. Its way is only a guess.
const FIRST_OVERDUE: Duration = Duration::from_millis(400);
/// A pencil mark that has stayed this long is no digit that is still growing.
const MARK_STILL: Duration = Duration::from_millis(200);

/// What to do next.
enum FillStep {
    Wait,
    /// Take the pointer off anything that could pass for a selection.
    Park,
    Select(ClickTarget),
    /// Click this clue, so that a picker closes.
    ClosePicker(usize),
    /// Send the digit for `cell`. With `click_first`, its selection is not waited for.
    Write {
        cell: usize,
        way: Way,
        click_first: bool,
    },
    Refuse(Refusal),
}

/// A digit that was sent.
struct SentDigit {
    cell: usize,
    way: Way,
    sent: SentGesture,
    /// Whether a picker was open, and whether nobody has had the chance to select another cell since.
    had_picker: bool,
    is_undisturbed: bool,
    /// Whether something else was selected because it did not show.
    was_overdue: bool,
    /// Whether its cell has gained or lost what looks like a pencil mark.
    made_marks: bool,
}

/// The entering of every digit.
pub struct Filler {
    /// The way that has been seen to work.
    way: Option<Way>,
    learner: Learner,
    /// It is parked on a clue, to which each move brings it back.
    pointer: Pointer,
    selection: Selection,
    closer: PickerCloser,
    /// The cell that was clicked last.
    clicked: Option<usize>,
    has_clicked: bool,
    pending: Vec<SentDigit>,
    /// The last entry that showed, and when it did.
    latest: Option<(SentDigit, Duration)>,
    entries: usize,
    /// How long after an entry the selection moves on by itself, if it has been seen to.
    moves_on_after: Option<Duration>,
    /// Whether the last digit showed only once its cell was left, as in a text field.
    shows_on_leaving: bool,
    /// Whether a gesture has been lost, after which none are sent together.
    has_lost_one: bool,
    /// Whether a mere click on a cell seems to have made a pencil mark.
    suspects_notes: bool,
    refusal: Option<Refusal>,
    moves: usize,
}

impl Filler {
    /// For a game that takes digits in the `chosen` way, or in any.
    pub fn new(scene: &EntryView, chosen: Option<Way>, trusts_selection: bool) -> Self {
        Self {
            way: chosen.filter(|&way| way == Way::DigitFirst),
            learner: Learner::new(scene, chosen),
            pointer: Pointer::new(scene.touch_only),
            selection: Selection::new(trusts_selection),
            closer: PickerCloser::default(),
            clicked: None,
            has_clicked: false,
            pending: Vec::new(),
            latest: None,
            entries: 0,
            moves_on_after: None,
            shows_on_leaving: false,
            has_lost_one: false,
            suspects_notes: false,
            refusal: None,
            moves: 0,
        }
    }

    /// The way of entry, once it is known.
    pub const fn way(&self) -> Option<Way> {
        self.way
    }

    /// The cell that was clicked last.
    pub const fn clicked(&self) -> Option<usize> {
        self.clicked
    }

    /// Whether any click has been sent.
    pub const fn has_begun(&self) -> bool {
        self.has_clicked
    }

    /// Whether any click has been seen to select something.
    pub const fn has_seen_a_selection(&self) -> bool {
        self.selection.has_shown
    }

    /// Whether a picker has stayed open in spite of clicks beside it.
    pub fn has_a_stuck_picker(&self) -> bool {
        self.closer.pending().count() > 0
    }

    /// The cells whose digits are sent and not confirmed.
    pub fn written(&self) -> impl Iterator<Item = usize> {
        self.pending.iter().map(|entry| entry.cell)
    }

    pub fn pending(&self) -> Vec<MoveId> {
        let clicks = self.selection.unanswered().iter().map(|&(id, _)| id);
        self.pending.iter().map(|entry| entry.sent.id).chain(clicks).chain(self.closer.pending()).collect()
    }

    /// Stops relying on the selection, because someone may have changed it.
    pub fn interrupted(&mut self) {
        self.selection.forget();
        self.selection.forget_clicks();
        self.pointer.set(Pointer::Anywhere);
        self.learner.digit = None;
        self.pending.iter_mut().for_each(|entry| entry.is_undisturbed = false);
    }

    /// Forgets the sent moves, because the board has been read afresh.
    pub fn start_over(&mut self) {
        self.interrupted();
        self.pending.clear();
        (self.clicked, self.latest, self.has_clicked) = (None, None, false);
        self.closer = PickerCloser::default();
    }

    /// The move `id` did nothing: it `was_lost`, or else it was never made.
    pub fn undo(&mut self, id: MoveId, was_lost: bool) {
        self.selection.ignored(id);
        self.closer.undo(id);
        let entry = self.pending.extract_if(.., |entry| entry.sent.id == id).next();
        if was_lost && entry.as_ref().is_some_and(|entry| entry.made_marks) {
            self.refusal = Some(EntryProblem::NotesMode.into());
        }
        self.has_lost_one |= was_lost && self.way.is_some();
        if was_lost && entry.is_some() && self.way.is_none() {
            self.learner.failed();
        }
    }

    /// Takes in a new picture.
    pub fn see(&mut self, scene: &EntryView) {
        let watch = scene.watch;
        self.pointer.see(watch.now);
        self.pending.iter_mut().for_each(|entry| entry.sent.see(watch));
        if self.learner.digit.is_none() && self.has_rested(scene) {
            self.learner.choose_digit(scene);
        }
        self.learner.has_seen_popup |= watch.popup_bounds().is_some();
        self.closer.see(scene, self.pending.iter().any(|entry| scene.board.0[entry.cell] != 0));
        self.notice_digit_first(scene);
        for entry in self.pending.extract_if(.., |entry| scene.board.0[entry.cell] != 0) {
            (self.way, self.entries) = (self.way.or(Some(entry.way)), self.entries + 1);
            self.shows_on_leaving = entry.was_overdue;
            self.latest = Some((entry, watch.now));
        }
        if scene.picker_open {
            return self.selection.see(scene);
        }
        if let Some((entry, shown_at)) = self.latest.as_ref().filter(|(entry, _)| entry.sent.id == MoveId(self.moves))
            && entry.way != Way::DigitFirst
            && entry.sent.moved_the_selection(scene)
        {
            self.moves_on_after.get_or_insert(watch.now.saturating_sub(*shown_at));
        }
        self.selection.see(scene);
        self.notice_notes(scene);
    }

    /// A digit that appears in a cell that was only clicked tells that the game is digit-first.
    fn notice_digit_first(&mut self, scene: &EntryView) {
        let clicks = self.selection.unanswered().iter().map(|&(_, target)| target);
        let clicks: Vec<_> = clicks.chain(self.selection.last_click().map(|sent| sent.target)).collect();
        let is_unsent =
            |at: usize| self.written().chain(self.latest.iter().map(|(entry, _)| entry.cell)).all(|sent| sent != at);
        let is_filled =
            |&at: &usize| scene.board.0[at] != 0 && clicks.contains(&ClickTarget::Cell(at)) && is_unsent(at);
        let Some(cell) = self.clicked.filter(is_filled) else { return };
        if let Some(ClickTarget::Key(_)) = clicks.last() {
            // The key has written it, into a cell that never showed as selected.
            self.refusal = Some(EntryProblem::SelectionUnseen.into());
        }
        self.selection.forget_clicks();
        self.selection.assume(SentGesture::new(MoveId(self.moves), ClickTarget::Key(scene.answer(cell)), scene.watch));
        (self.way, self.clicked) = (Some(Way::DigitFirst), None);
    }

    fn notice_notes(&mut self, scene: &EntryView) {
        let made_marks =
            |sent: &SentGesture| sent.still_time(scene.watch) >= MARK_STILL && sent.made_marks(scene.watch);
        self.suspects_notes |=
            self.way.is_none() && self.pending.is_empty() && self.selection.seen().is_some_and(made_marks);
        // A digit among pencil marks may not be readable until its cell is left, so that is waited for.
        self.pending.iter_mut().for_each(|entry| entry.made_marks |= made_marks(&entry.sent));
        let is_suspect = self.suspects_notes && self.way.is_none();
        if is_suspect && self.pending.iter().any(|entry| entry.sent.age(scene.watch) >= FIRST_OVERDUE) {
            self.refusal = Some(EntryProblem::NotesMode.into());
        }
    }

    fn has_rested(&self, scene: &EntryView) -> bool {
        learn::has_rested(self.pointer.parked_time(scene.watch.now), scene)
    }

    /// Whether the next move only selects something.
    pub fn prepares_next(&self, scene: &EntryView) -> bool {
        matches!(self.step(scene), FillStep::Park | FillStep::Select(_) | FillStep::ClosePicker(_))
    }

    /// What to do next.
    pub fn next(&mut self, scene: &EntryView) -> Next {
        let id = MoveId(self.moves + 1);
        let acts = match self.step(scene) {
            FillStep::Wait => return Next::Wait,
            FillStep::Refuse(refusal) => return Next::Refuse(refusal),
            FillStep::Park => {
                self.pointer.park();
                Vec::new()
            }
            FillStep::Select(target) if self.is_selected_by_the_game(target, scene) => {
                self.selection.assume(SentGesture::new(id, target, scene.watch));
                return Next::Wait;
            }
            FillStep::Select(target) => {
                if let ClickTarget::Cell(at) = target {
                    self.clicked = Some(at).filter(|&at| scene.board.0[at] == 0);
                }
                self.has_clicked = true;
                for entry in &mut self.pending {
                    (entry.is_undisturbed, entry.was_overdue) = (false, !entry.sent.is_fresh());
                }
                let is_alone = self.pending.iter().all(|entry| !entry.sent.is_fresh());
                self.selection.click(SentGesture::new(id, target, scene.watch), is_alone);
                vec![Act::Click(target)]
            }
            FillStep::ClosePicker(clue) => {
                self.selection.forget();
                self.pending.iter_mut().for_each(|entry| entry.is_undisturbed = false);
                self.closer.clicked(SentGesture::new(id, ClickTarget::Cell(clue), scene.watch));
                vec![Act::Click(ClickTarget::Cell(clue))]
            }
            FillStep::Write { cell, way, click_first } => {
                if self.pending.extract_if(.., |entry| entry.cell == cell).count() > 0 {
                    self.learner.failed();
                }
                let sent = SentGesture::new(id, ClickTarget::Cell(cell), scene.watch);
                self.pending.push(SentDigit {
                    cell,
                    way,
                    sent,
                    had_picker: scene.picker_open,
                    is_undisturbed: true,
                    was_overdue: false,
                    made_marks: false,
                });
                if way != Way::DigitFirst {
                    self.selection.forget();
                }
                let write = match way {
                    Way::Keys => Act::Type(cell),
                    Way::CellFirst => Act::Click(ClickTarget::Key(scene.answer(cell))),
                    Way::Popup => Act::Click(ClickTarget::PopupKey(scene.answer(cell))),
                    Way::DigitFirst => Act::Click(ClickTarget::Cell(cell)),
                };
                click_first.then_some(Act::Click(ClickTarget::Cell(cell))).into_iter().chain([write]).collect()
            }
        };
        self.moves += 1;
        scene.send(id, &acts)
    }

    /// Whether `target` is the last digit's key, and has lit up by itself. No click on it would show.
    fn is_selected_by_the_game(&self, target: ClickTarget, scene: &EntryView) -> bool {
        matches!(target, ClickTarget::Key(digit) if scene.board.unfinished() == [digit] && scene.watch.has_lit_up(digit))
    }
}
