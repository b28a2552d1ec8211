//! Fills in a puzzle so that no lost gesture can write a wrong digit.
//!
//! A digit goes wherever the selection is, and a lost click leaves the selection where it was. So
//! all cells of one digit are filled together, which makes the old selection as right as the new
//! one. Only the step to the next digit can go wrong, and it is confirmed on the screen first.

use super::entry::{Act, PATIENCE, Scene, Sent, Showing, UNLISTED, Way};
use super::look::Look;
use super::probe::Finding;
use super::rules::{Board, SIZE};
use super::watch::{Target, Watch};
use crate::games::{MoveId, Next, Refusal};

/// Where a selection cannot be seen, this many clicks are trusted to make it. It is odd, because a
/// second click deselects in some games.
const BLIND_CLICKS: usize = 3;
/// After this many clicks that select nothing, the game is not taking clicks.
const MAX_CLICKS: usize = 8;
/// After this many ignored entries in a row, the selection is made afresh.
const MAX_MISSES: usize = 2;

/// What the game has selected, as far as is known.
enum Selection {
    Unknown,
    /// A click is on its way, after so many that showed nothing.
    Sent(Box<Sent>, usize),
    /// It is right for this digit. A key looked like this before it was selected.
    Made(u8, Option<Box<Look>>),
}

/// An entry that was sent.
struct Entry {
    cell: usize,
    had_marks: bool,
}

/// The entering of every digit after the first.
pub struct Filler {
    way: Way,
    showing: Showing,
    selection: Selection,
    /// The cell that was clicked last, and whether its digit is still to be sent.
    clicked: Option<(usize, bool)>,
    pending: Vec<Entry>,
    /// Entries that were ignored since one was confirmed.
    misses: usize,
    made_marks: bool,
}

impl Filler {
    /// Goes on from a probe that has just entered `digit`.
    pub fn new(finding: Finding, digit: u8) -> Self {
        Self {
            way: finding.way,
            showing: finding.showing,
            selection: Selection::Made(digit, finding.unselected_key.map(Box::new)),
            clicked: Some((finding.cell, false)),
            pending: Vec::new(),
            misses: 0,
            made_marks: false,
        }
    }

    /// The way of entry.
    pub fn way(&self) -> Way {
        self.way
    }

    /// The cell that was clicked last.
    pub fn clicked(&self) -> Option<usize> {
        self.clicked.map(|(cell, _)| cell)
    }

    /// The cells whose entries are not yet confirmed.
    pub fn pending(&self) -> impl Iterator<Item = usize> {
        self.pending.iter().map(|entry| entry.cell)
    }

    /// Stops relying on the selection, because someone may have changed it. A key that shows its selection is watched anyway.
    pub fn distrust_selection(&mut self) {
        if !matches!(self.selection, Selection::Made(_, Some(_))) {
            (self.selection, self.clicked) = (Selection::Unknown, self.clicked.map(|(cell, _)| (cell, false)));
        }
    }

    /// Forgets everything but the way of entry.
    pub fn start_over(&mut self) {
        (self.selection, self.clicked) = (Selection::Unknown, None);
        self.pending.clear();
    }

    /// Confirms the entries that are on `board`.
    pub fn confirm(&mut self, board: &Board) {
        if self.pending.extract_if(.., |entry| board.0[entry.cell] != 0).count() > 0 {
            self.misses = 0;
        }
    }

    /// Gives up on the entry with this `id`, so that it is made again. `uncovered` is the picture, if it shows the cells.
    pub fn ignored(&mut self, id: MoveId, uncovered: Option<&Watch>) {
        let Some(entry) = self.pending.extract_if(.., |entry| entry.cell == id.0).next() else { return };
        self.made_marks |= !entry.had_marks && uncovered.is_some_and(|watch| watch.has_marks(entry.cell));
        self.misses += 1;
        // The cell may be selected with only its digit lost, and another click could deselect it.
        let is_plain = self.showing == Showing::Plainly;
        let looks_unselected = is_plain && uncovered.is_some_and(|watch| watch.selected_cell() != Some(entry.cell));
        let digit_only = !looks_unselected && self.misses % 2 == 1;
        self.clicked = self.clicked.map(|(cell, _)| (cell, cell == entry.cell && digit_only));
        if self.way == Way::DigitFirst
            && self.misses.is_multiple_of(MAX_MISSES)
            && matches!(self.selection, Selection::Made(..))
        {
            self.selection = Selection::Unknown;
        }
    }

    /// What to do next.
    pub fn next(&mut self, scene: &Scene) -> Next {
        if self.made_marks {
            return Next::Refuse(Refusal::NotesMode);
        }
        // Batches are for a phone's slow pictures, and only while it takes what it is sent.
        if !self.pending.is_empty() && (!scene.touch_only || self.misses > 0) {
            return Next::Wait;
        }
        if let Some(next) = self.follow_selection(scene) {
            return next;
        }
        let entry = match self.selection {
            Selection::Made(digit, _) => self.enter(scene, digit),
            _ => None,
        };
        entry.unwrap_or_else(|| self.select(scene, None, 0))
    }

    fn unsent<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = usize> {
        scene.open.iter().copied().filter(|&at| self.pending().all(|pending| pending != at))
    }

    /// Brings the selection up to date with the picture. Returns what to do while a click has not shown.
    fn follow_selection(&mut self, scene: &Scene) -> Option<Next> {
        let watch = scene.watch;
        match &mut self.selection {
            Selection::Made(digit, Some(unselected))
                if watch.look(Target::Key(*digit)).is_some_and(|look| !look.differs_from(unselected)) =>
            {
                self.selection = Selection::Unknown;
            }
            Selection::Sent(sent, failed) => {
                let (target, clicks) = (sent.target, *failed + 1);
                // Any change is the doing of a click that was sent alone, as a repeated one is.
                let alone = clicks > 1 || self.showing != Showing::Plainly;
                let seen = scene.picker_open || if alone { sent.changed(watch) } else { sent.selected(watch) };
                let patience = if self.showing == Showing::Never { 1 } else { PATIENCE };
                let is_overdue = sent.has_settled(watch, patience) && self.pending.is_empty();
                if !seen && !is_overdue {
                    return Some(Next::Wait);
                }
                let unselected = sent.before.filter(|_| seen && matches!(target, Target::Key(_))).map(Box::new);
                let is_only_choice = self.targets(scene).iter().all(|&other| other == target);
                let blind = clicks >= BLIND_CLICKS && (self.showing == Showing::Never || is_only_choice);
                if !seen && !blind {
                    return Some(self.select(scene, Some(target), clicks));
                }
                if seen && self.showing == Showing::Never {
                    self.showing = if matches!(target, Target::Key(_)) { Showing::Plainly } else { Showing::Faintly };
                }
                self.selection = match target {
                    Target::Cell(at) => Selection::Made(scene.solution.0[at], None),
                    Target::Key(digit) => Selection::Made(digit, unselected),
                };
            }
            _ => {}
        }
        None
    }

    /// What could be selected to go on, lowest digit first.
    fn targets(&self, scene: &Scene) -> Vec<Target> {
        let mut cells: Vec<_> = self.unsent(scene).collect();
        cells.sort_by_key(|&at| scene.solution.0[at]);
        let target =
            |at: usize| if self.way == Way::DigitFirst { Target::Key(scene.solution.0[at]) } else { Target::Cell(at) };
        let mut targets: Vec<_> = cells.into_iter().map(target).collect();
        targets.dedup();
        targets
    }

    /// Clicks something to select, after `failed` clicks of which the `last` showed nothing.
    fn select(&mut self, scene: &Scene, last: Option<Target>, failed: usize) -> Next {
        if let Some(&at) = scene.open.first().filter(|_| failed >= MAX_CLICKS) {
            self.selection = Selection::Unknown;
            return Next::Refuse(Refusal::WentWrong(SIZE.cell(at)));
        }
        let targets = self.targets(scene);
        // The last target may have been selected after all, and would then show nothing again.
        let after_last = targets
            .iter()
            .position(|&target| Some(target) == last)
            .map(|at| at + usize::from(self.showing != Showing::Never));
        let Some(&target) = targets.get(after_last.unwrap_or(0)).or(targets.first()) else { return Next::Wait };
        if !scene.may_click(target) || (self.showing != Showing::Plainly && !self.pending.is_empty()) {
            return Next::Wait;
        }
        if let Target::Cell(at) = target {
            self.clicked = Some((at, true));
        }
        self.selection = Selection::Sent(Box::new(Sent::new(scene.watch, target)), failed);
        scene.send(UNLISTED, &[Act::Click(target)])
    }

    /// The next entry of `digit`, unless all have been sent.
    fn enter(&mut self, scene: &Scene, digit: u8) -> Option<Next> {
        let is_due = |at: usize| scene.board.0[at] == 0 && scene.solution.0[at] == digit;
        let selected = self.clicked.filter(|&(at, waits)| is_due(at) && (waits || scene.picker_open));
        let selected = selected.map(|(at, _)| at).filter(|_| self.way != Way::DigitFirst);
        let cell = selected.or_else(|| self.unsent(scene).find(|&at| is_due(at)))?;
        let click = selected.is_none().then_some(Act::Click(Target::Cell(cell)));
        let write = match self.way {
            Way::Keys => Some(Act::Type(cell)),
            Way::CellFirst => Some(Act::Click(Target::Key(digit))),
            Way::DigitFirst => None,
        };
        let acts: Vec<_> = click.into_iter().chain(write).collect();
        if acts.iter().any(|&act| matches!(act, Act::Click(target) if !scene.may_click(target))) {
            return Some(Next::Wait);
        }
        self.clicked = Some((cell, false));
        self.pending.push(Entry { cell, had_marks: scene.watch.has_marks(cell) || scene.picker_open });
        Some(scene.send(MoveId(cell), &acts))
    }
}
