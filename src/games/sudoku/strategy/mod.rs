//! The strategy of Sudoku: select a cell, enter its digit, and read it back.

mod compare;
mod entry;
mod fill;
mod hidden;
mod keypad;
mod learn;
mod picker;
mod recorded;
mod selection;
mod thumbnail;
mod watch;

use std::time::Duration;

use super::board::{self, CELLS, SIZE};
use super::choices::{EntryProblem, SELECTION, TRUST_SELECTION};
use super::config::CONFIG;
use super::find;
use super::read::Sheet;
use crate::games::driver::{Context, Next, Setback, Sight, Status, Strategy};
use crate::games::{Action, Found, Options, Outcome, Progress, ReadError, Reading, Refusal, Search};
use crate::geometry::{Cell, Frame, Gesture, PixelRect};
use crate::language::tr;
use compare::{Difference, ExpectedBoard, is_same_board};
use entry::{EntryView, Way};
use fill::Filler;
use keypad::Keypad;
use recorded::{FOLLOWED, Recorded};
use watch::SudokuWatch;

/// How many cells from a clicked cell a picker may reach.
const PICKER_REACH: usize = 5;
/// A picker prints on at least this many cells.
const PICKER_CELLS: usize = 3;
/// How far from its digits its other buttons may be, in cells.
const PICKER_FRAME: f32 = 2.0;

/// Who chooses the gestures.
enum Phase {
    /// Nobody: the puzzle is not solved yet.
    Unsolved,
    Filling(Box<Filler>),
    /// A recording that goes another way than the filler would.
    Following(Recorded),
}

/// A Sudoku on a screen.
pub struct DigitEntry {
    options: Options,
    watch: SudokuWatch,
    expected: ExpectedBoard,
    doubtful: Vec<usize>,
    /// The cells that had no digit and no pencil mark at the start.
    blank: Vec<usize>,
    phase: Phase,
    /// The empty cells that the last picture showed plainly, and the cells that it did not.
    open: Vec<usize>,
    unclear: Vec<usize>,
    picker_open: bool,
    beside_picker: Option<usize>,
    empty_beside_picker: Option<usize>,
    /// Whether the game has ever opened a picker.
    has_picker: bool,
    /// A cell with a wrong digit, and since when it has shown.
    wrong: Option<(usize, Duration)>,
}

/// The keypad of the board on `sheet`, within `area` if one is given.
fn keypad_of(sheet: &Sheet, frame: &Frame, area: Option<PixelRect>) -> Option<Keypad> {
    Keypad::find(frame, &sheet.grid, &sheet.board().unfinished(), area)
}

impl DigitEntry {
    /// Finds and reads a puzzle.
    pub fn find(search: &Search) -> Result<Self, ReadError> {
        let (sheet, options) = (search.best(|candidate| find::learn(candidate, search))?.reader, &search.options);
        let keypad = keypad_of(&sheet, search.frame, options.keypad);
        let watch = SudokuWatch::new(search.frame, sheet, keypad);
        let board = watch.sheet.board();
        Ok(Self {
            options: options.clone(),
            expected: ExpectedBoard { start: board, board, solution: None, misread: [None; CELLS], hidden: Vec::new() },
            doubtful: watch.sheet.doubtful().collect(),
            blank: board.empty().filter(|&at| !watch.has_marks(at)).collect(),
            watch,
            phase: Phase::Unsolved,
            open: Vec::new(),
            unclear: Vec::new(),
            picker_open: false,
            beside_picker: None,
            empty_beside_picker: None,
            has_picker: false,
            wrong: None,
        })
    }

    fn filler(&self) -> Option<&Filler> {
        if let Phase::Filling(filler) = &self.phase { Some(filler) } else { None }
    }

    fn filler_mut(&mut self) -> Option<&mut Filler> {
        if let Phase::Filling(filler) = &mut self.phase { Some(filler) } else { None }
    }

    /// What moves are chosen by, once the puzzle is solved.
    fn scene(&self, context: &Context) -> Option<EntryView<'_>> {
        Some(EntryView {
            watch: &self.watch,
            board: &self.expected.board,
            solution: self.expected.solution.as_ref()?,
            open: &self.open,
            unclear: &self.unclear,
            rest: self.expected.clues().next().unwrap_or(0),
            picker_open: self.picker_open,
            beside_picker: self.beside_picker,
            empty_beside_picker: self.empty_beside_picker,
            touch_only: self.options.touch_only,
            is_hurried: context.speed.moves_under_way > 1,
        })
    }

    /// Lets `work` change the phase in view of the scene.
    fn in_scene<T>(&mut self, context: &Context, work: impl FnOnce(&mut Phase, &EntryView) -> T) -> Option<T> {
        let mut phase = std::mem::replace(&mut self.phase, Phase::Unsolved);
        let result = self.scene(context).map(|scene| work(&mut phase, &scene));
        self.phase = phase;
        result
    }

    /// The cell that may have a picker open.
    fn picking(&self) -> Option<usize> {
        let clicked = match &self.phase {
            // A game that opened none for the first digit has none, and what lies over it now is something else.
            Phase::Filling(filler)
                if filler.way().is_none_or(|way| self.has_picker && matches!(way, Way::Keys | Way::Popup)) =>
            {
                filler.clicked()
            }
            Phase::Following(recorded) => recorded.clicked,
            _ => None,
        };
        clicked.filter(|&at| self.expected.board.0[at] == 0 && (!self.options.touch_only || self.watch.popup.is_some()))
    }

    /// Looks for a keypad that has popped up, for as long as that may be the way of entry.
    fn look_for_a_popup(&mut self, frame: &Frame, now: Duration) {
        let (clicked, has_begun) = match &self.phase {
            Phase::Unsolved => (None, false),
            Phase::Filling(filler) => (filler.clicked(), filler.has_begun()),
            Phase::Following(recorded) => (recorded.clicked, true),
        };
        let wanted = clicked.zip(self.expected.solution).map(|(at, solution)| solution.0[at]);
        if self.filler().and_then(Filler::way).is_some_and(|way| way != Way::Popup) {
            self.watch.popup = None;
        }
        match &mut self.watch.popup {
            Some(popup) if has_begun => popup.see(frame, now, &self.watch.sheet.grid, &self.expected.board, wanted),
            Some(popup) => popup.see_bare(frame),
            None => {}
        }
    }

    /// The one of `cells` that is farthest from the `clicked` one, of those that are clear of its picker and of all `differences`.
    fn farthest_from_picker(
        &self,
        cells: impl Iterator<Item = usize>,
        clicked: Cell,
        differences: &[(usize, Difference)],
    ) -> Option<usize> {
        let (grid, popup) = (self.watch.sheet.grid, self.watch.popup_bounds());
        let is_clear = |&cell: &Cell| {
            differences.iter().all(|&(at, _)| cell.steps_to(SIZE.cell(at)) > 1)
                && popup.is_none_or(|popup| !popup.grown(PICKER_FRAME * grid.pitch()).contains(grid.centre(cell)))
        };
        let farthest = cells.map(|at| SIZE.cell(at)).filter(is_clear).max_by_key(|&cell| cell.steps_to(clicked))?;
        (popup.is_some() || farthest.steps_to(clicked) + 1 >= PICKER_REACH).then(|| SIZE.index(farthest))
    }

    /// Whether the keys that are still needed are where they were. One may be drawn as pressed or selected.
    fn keypad_in_view(&self) -> bool {
        let uses_keypad =
            self.filler().and_then(Filler::way).is_some_and(|way| matches!(way, Way::CellFirst | Way::DigitFirst));
        !uses_keypad
            || self.expected.board.unfinished().into_iter().filter(|&digit| !self.watch.shows_key(digit)).count() <= 1
    }

    /// Takes the `differences` of a picture that shows the board for the truth.
    fn accept(&mut self, differences: &[(usize, Difference)]) {
        for &(at, difference) in differences {
            if let Difference::Now(digit) = difference {
                (self.expected.board.0[at], self.expected.misread[at]) = (digit, None);
            }
        }
        let with = |kind| differences.iter().filter(move |(_, difference)| *difference == kind).map(|&(at, _)| at);
        let since = |at| self.wrong.filter(|&(known, _)| known == at).map_or(self.watch.now, |(_, since)| since);
        self.wrong = with(Difference::Wrong).next().map(|at| (at, since(at)));
        let hidden = self.expected.start.filled().filter(|&at| !self.expected.is_plain_clue(at));
        self.unclear = with(Difference::Unclear).chain(hidden).collect();
        self.open = self.expected.board.empty().filter(|at| !self.unclear.contains(at)).collect();
        // The first digit could not be told from what a corrected cell is misread as.
        let is_plain = |at: &usize| self.expected.misread[*at].is_none();
        if self.filler().and_then(Filler::way).is_none() && self.open.iter().any(is_plain) {
            self.open = self.open.iter().copied().filter(is_plain).collect();
        }
    }

    /// Leaves the doubtful cells out, if the rest can be filled in without them. Returns whether it can.
    fn play_around_doubts(&mut self) -> bool {
        let Some(cells) = hidden::cells_to_leave(&self.expected.board, &self.doubtful, &self.watch) else {
            return false;
        };
        self.expected.hide(cells);
        self.doubtful.clear();
        true
    }

    /// Shows the last picture to whoever chooses the gestures.
    fn advance(&mut self) {
        self.in_scene(&Context::default(), |phase, scene| match phase {
            Phase::Filling(filler) => filler.see(scene),
            Phase::Following(recorded) => recorded.is_pending = false,
            Phase::Unsolved => {}
        });
    }

    fn is_finished(&self) -> bool {
        self.wrong.is_none() && self.expected.solution == Some(self.expected.board)
    }

    /// Whether one cell is left, and its digit has been sent.
    fn has_sent_the_last_digit(&self) -> bool {
        let [last] = self.expected.board.empty().collect::<Vec<_>>()[..] else { return false };
        let is_sent = match &self.phase {
            Phase::Unsolved => false,
            Phase::Filling(filler) => filler.written().any(|at| at == last),
            Phase::Following(recorded) => recorded.clicked == Some(last),
        };
        is_sent && self.wrong.is_none()
    }
}

/// The filler's next step; or, if that is not the `recorded` gesture, that gesture.
fn choose(phase: &mut Phase, scene: &EntryView, recorded: Option<Gesture>) -> Next {
    let (clicked, own) = match phase {
        Phase::Filling(filler) => (filler.clicked(), filler.next(scene)),
        Phase::Following(following) => (following.clicked, Next::Wait),
        Phase::Unsolved => return Next::Think,
    };
    let is_like = |gestures: &[Gesture], recorded| {
        gestures.iter().find(|gesture| gesture.is_input()).is_none_or(|own| own.is_like(recorded))
    };
    let Some(gesture) = recorded.filter(|&gesture| !matches!(&own, Next::Move(own) if is_like(&own.gestures, gesture)))
    else {
        return own;
    };
    let mut following = Recorded { clicked, is_pending: false };
    let followed = following.follow(gesture, scene);
    *phase = Phase::Following(following);
    followed.map_or(own, Next::Move)
}

impl Strategy for DigitEntry {
    fn reading(&self) -> Reading {
        Reading {
            doubtful: self.doubtful.iter().map(|&at| SIZE.cell(at)).collect(),
            conflicts: self.expected.board.conflicts(),
            keys: self.watch.keypad.as_ref().map(Keypad::outlines).unwrap_or_default(),
            ..Reading::new(self.watch.sheet.grid, self.expected.board.marks())
        }
    }

    fn region(&self) -> PixelRect {
        let is_filling = !matches!(self.phase, Phase::Unsolved);
        self.watch
            .popup
            .iter()
            .filter(|_| is_filling)
            .fold(self.watch.region, |region, popup| region.union(popup.region))
    }

    fn status(&self, context: &Context) -> Status {
        let (left, total) = (self.expected.board.empty().count(), self.expected.start.empty().count());
        let pending = match &self.phase {
            Phase::Filling(filler) => filler.pending(),
            Phase::Following(recorded) if recorded.is_pending => vec![FOLLOWED],
            _ => Vec::new(),
        };
        let problem = match self.filler() {
            Some(filler) if filler.has_a_stuck_picker() => Some(EntryProblem::PickerStuck),
            Some(filler) if !filler.has_seen_a_selection() => Some(EntryProblem::SelectionUnseen),
            _ => None,
        };
        Status {
            prepares_next: self
                .filler()
                .zip(self.scene(context))
                .is_some_and(|(filler, scene)| filler.prepares_next(&scene)),
            is_finished: self.is_finished(),
            expected: (self.is_finished() || self.has_sent_the_last_digit()).then_some(Outcome::Solved),
            why_unanswered: problem.map(Refusal::from),
            ..Status::new(Progress::counting_down(left, total, |left| tr!("cells-left", count = left)), pending)
        }
    }

    fn observe(&mut self, frame: &Frame, now: Duration) -> Sight {
        if frame.rect().intersection(self.watch.region) != Some(self.watch.region) {
            return Sight::Lost;
        }
        // Thinking refuses such a board, and says which cells to correct.
        if self.expected.solution.is_none() && !self.doubtful.is_empty() && !self.play_around_doubts() {
            return Sight::InView;
        }
        // Once a corrected cell has been sent its digit, reading that digit there is no longer a mistake.
        for at in self.filler().iter().flat_map(|filler| filler.written()).collect::<Vec<_>>() {
            let answer = self.expected.solution.map(|solution| solution.0[at]);
            self.expected.misread[at].take_if(|first| Some(first.digit) == answer);
        }
        self.look_for_a_popup(frame, now);
        self.watch.update(frame, now);
        let differences = self.expected.differences(&self.watch.sheet, &self.watch.covered);
        let kinds = || differences.iter().map(|&(_, difference)| difference);
        // Where a picker has been seen, the least oddity may be one that is fading in or out. Under it, our digits read as erased.
        let is_plain = kinds().all(|difference| matches!(difference, Difference::Now(1..)));
        let uncovered = if self.has_picker && self.picking().is_some() { is_plain } else { is_same_board(kinds()) };
        let board = self.watch.sheet.grid.bounds();
        let is_under_popup = self.watch.popup_bounds().is_some_and(|popup| popup.intersection(board).is_some());
        self.picker_open = false;
        // A picker that lies over empty cells alone reads as pencil marks in them.
        let is_printed = |&&at: &&usize| self.expected.board.0[at] == 0 && self.watch.has_marks(at);
        self.has_picker |= self.picking().is_some() && self.blank.iter().filter(is_printed).count() >= PICKER_CELLS;
        if uncovered && !is_under_popup {
            self.accept(&differences);
            self.advance();
            let is_stuck = self.open.is_empty() && self.expected.board.empty().count() > 0;
            return if self.keypad_in_view() && !is_stuck { Sight::InView } else { Sight::Lost };
        }
        let Some(clicked) = self.picking().map(|at| SIZE.cell(at)) else { return Sight::Lost };
        let is_near = |&(at, _): &(usize, Difference)| clicked.steps_to(SIZE.cell(at)) < PICKER_REACH;
        let gone = differences.iter().filter(|(at, _)| self.expected.board.0[*at] != 0).count();
        self.picker_open =
            is_under_popup || (differences.iter().all(is_near) && 2 * gone < self.expected.board.filled().count());
        self.beside_picker = self.farthest_from_picker(self.expected.clues(), clicked, &differences);
        self.empty_beside_picker = self.farthest_from_picker(self.open.iter().copied(), clicked, &differences);
        self.has_picker |= self.picker_open;
        if !self.picker_open {
            return Sight::Lost;
        }
        self.advance();
        Sight::InView
    }

    fn next(&mut self, context: &Context) -> Next {
        let ExpectedBoard { board, solution: Some(solution), .. } = &self.expected else { return Next::Think };
        match self.wrong {
            Some((_, since)) if self.watch.now.saturating_sub(since) < 2 * CONFIG.settle() => return Next::Wait,
            Some((at, _)) => return Next::Refuse(Refusal::WentWrong(SIZE.cell(at))),
            None if board == solution && !self.expected.hidden.is_empty() => {
                return Next::Refuse(hidden::left_out(&self.expected.hidden));
            }
            None if board == solution => return Next::Finished(Outcome::Solved),
            None => {}
        }
        self.in_scene(context, |phase, scene| choose(phase, scene, context.recorded)).unwrap_or(Next::Think)
    }

    fn carry_out(&mut self, moves: &[Action]) -> Result<(), Refusal> {
        let (board, solution) = (self.expected.board, self.expected.board.after(moves));
        let has_keypad = board.unfinished().into_iter().all(|digit| self.watch.shows_key(digit));
        let may_pop_up = self.watch.keypad.is_none();
        let can_enter = match Way::chosen(&self.options) {
            None => has_keypad || may_pop_up || !self.options.touch_only,
            Some(Way::Keys) => !self.options.touch_only,
            Some(Way::CellFirst | Way::Popup) => has_keypad || may_pop_up,
            Some(Way::DigitFirst) => has_keypad,
        };
        if !can_enter && board != solution {
            return Err(Refusal::NoWayToEnter);
        }
        let covered: Vec<_> = self.expected.corrected_under_cover().collect();
        let left_out = hidden::cells_under_a_button(&board, &covered, &self.watch).into_iter();
        self.expected.hide(left_out.filter(|&at| board.0[at] == 0).map(|at| (at, solution.0[at])).collect());
        self.expected.solution = Some(solution);
        let (chosen, trusts) = (Way::chosen(&self.options), self.options.value(&SELECTION) == TRUST_SELECTION.value);
        self.in_scene(&Context::default(), |phase, scene| {
            *phase = Phase::Filling(Box::new(Filler::new(scene, chosen, trusts)));
        });
        Ok(())
    }

    fn notify(&mut self, setback: Setback) {
        let Some(filler) = self.filler_mut() else { return };
        match setback {
            Setback::Ignored(id) => filler.undo(id, true),
            Setback::Withheld(id) => filler.undo(id, false),
            Setback::Interrupted => filler.interrupted(),
        }
    }

    fn find_again(&mut self, search: &Search) -> Result<(), ReadError> {
        let is_ours = |found: &Found<Sheet>| {
            is_same_board(self.expected.differences(&found.reader, &[]).iter().map(|&(_, difference)| difference))
        };
        let sheet = search
            .best(|candidate| find::learn(candidate, search).ok().filter(is_ours).ok_or(ReadError::NoBoard))?
            .reader;
        // Where it was, a keypad is found that could not be found anywhere else.
        let was = self
            .watch
            .keypad
            .as_ref()
            .and_then(Keypad::bounds)
            .filter(|_| sheet.grid.coincides_with(&self.watch.sheet.grid));
        let keypad = was
            .and_then(|_| keypad_of(&sheet, search.frame, was))
            .or_else(|| keypad_of(&sheet, search.frame, self.options.keypad))
            .filter(|_| self.filler().and_then(Filler::way) != Some(Way::Popup));
        let differences = self.expected.differences(&sheet, &[]);
        let mut found = SudokuWatch::new(search.frame, sheet, keypad);
        found.now = self.watch.now;
        self.watch = found;
        self.accept(&differences);
        self.filler_mut().into_iter().for_each(Filler::start_over);
        Ok(())
    }

    fn correct(&mut self, cell: Cell, symbol: char) {
        let Some(digit) = board::digit(symbol).filter(|_| SIZE.contains(cell)) else { return };
        let at = SIZE.index(cell);
        (self.expected.start.0[at], self.expected.board.0[at]) = (digit, digit);
        self.expected.misread[at] = Some(self.watch.sheet.cells[at]);
        self.doubtful.retain(|&other| other != at);
        self.expected.hidden.retain(|&(other, _)| other != at);
        (self.expected.solution, self.phase) = (None, Phase::Unsolved);
    }
}
