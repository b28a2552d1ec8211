//! One puzzle on a screen, from its reading to its last digit.

use std::time::Duration;

use super::compare::{Difference, Expected, is_same_board};
use super::entry::{Scene, Way};
use super::fill::Filler;
use super::keypad::Keypad;
use super::probe::{Probe, surest_clue};
use super::rules::{self, CELLS, SIZE};
use super::watch::Watch;
use super::{PROFILE, chosen_way, find};
use crate::games::{
    Budget, Mark, MoveId, Next, Options, Outcome, Pick, Progress, ReadError, Reading, Refusal, Remark, Session, Sight,
};
use crate::geometry::{Cell, Frame, PixelRect};

/// How many cells from a clicked cell a picker may reach.
const PICKER_REACH: usize = 5;
/// A picker prints on at least this many cells.
const PICKER_CELLS: usize = 3;

/// How far entering has come.
enum Phase {
    /// Nothing is under way. An earlier probe may have pointed to a way, with this digit.
    Idle(Option<(Way, u8)>),
    Probing(Box<Probe>, Option<Way>),
    Filling(Filler),
}

/// A Sudoku on a screen.
pub struct Play {
    options: Options,
    watch: Watch,
    expected: Expected,
    doubtful: Vec<usize>,
    /// The cells that had no digit and no pencil mark at the start.
    blank: Vec<usize>,
    phase: Phase,
    /// The clue that the pointer rests on.
    rest: usize,
    /// The empty cells that the last picture showed plainly.
    open: Vec<usize>,
    rest_in_view: bool,
    picker_open: bool,
    /// Whether the game has ever opened a picker.
    has_picker: bool,
    /// A cell with a wrong digit, and since when it has shown.
    wrong: Option<(usize, Duration)>,
}

/// The board and keypad in `frame`.
fn watch(frame: &Frame, pick: Option<Pick>, keypad: Option<PixelRect>) -> Result<Watch, ReadError> {
    let sheet = find::board(frame, pick)?;
    let keypad = Keypad::find(frame, &sheet.grid, &sheet.board().unfinished(), keypad);
    Ok(Watch::new(frame, sheet, keypad))
}

impl Play {
    /// Finds and reads a puzzle.
    pub fn locate(frame: &Frame, options: &Options) -> Result<Self, ReadError> {
        let watch = watch(frame, options.pick, options.keypad)?;
        let board = watch.sheet.board();
        Ok(Self {
            options: options.clone(),
            expected: Expected { start: board, board, solution: None, misread: [None; CELLS] },
            doubtful: watch.sheet.doubtful().collect(),
            blank: board.empty().filter(|&at| !watch.has_marks(at)).collect(),
            watch,
            phase: Phase::Idle(None),
            rest: 0,
            open: Vec::new(),
            rest_in_view: false,
            picker_open: false,
            has_picker: false,
            wrong: None,
        })
    }

    /// The cell that may have a picker open: games that have one also take keys, which close it.
    fn picking(&self) -> Option<usize> {
        let clicked = match &self.phase {
            Phase::Probing(probe, _) if !self.options.touch_only => probe.clicked(),
            // A game that opened none for the first digit has none, and what lies over it now is something else.
            Phase::Filling(filler) if self.has_picker && filler.way() == Way::Keys => filler.clicked(),
            _ => None,
        };
        clicked.filter(|&at| self.expected.board.0[at] == 0)
    }

    /// Whether the keys that are still needed are where they were. One may be drawn as pressed or selected.
    fn keypad_in_view(&self) -> bool {
        let uses_keypad = matches!(&self.phase, Phase::Filling(filler) if filler.way() != Way::Keys);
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
        self.open =
            self.expected.board.empty().filter(|&at| with(Difference::Unclear).all(|other| other != at)).collect();
        self.rest_in_view = with(Difference::Unclear).all(|at| at != self.rest);
        // A probe could not tell its digit from what a corrected cell is misread as.
        let is_plain = |at: &usize| self.expected.misread[*at].is_none();
        if !matches!(self.phase, Phase::Filling(_)) && self.open.iter().any(is_plain) {
            self.open = self.open.iter().copied().filter(is_plain).collect();
        }
        self.advance();
    }

    /// Moves on to the phase that the confirmed board calls for.
    fn advance(&mut self) {
        let Expected { board, solution: Some(solution), .. } = &self.expected else { return };
        match &mut self.phase {
            Phase::Filling(filler) => filler.confirm(board),
            Phase::Probing(probe, _) if probe.is_overtaken(board) => self.phase = Phase::Idle(None),
            Phase::Probing(probe, earlier) => {
                let Some(finding) = probe.finding(board) else { return };
                let digit = board.0[finding.cell];
                let can_repeat = board.empty().any(|at| solution.0[at] == digit);
                self.phase = if finding.certain || *earlier == Some(finding.way) || !can_repeat {
                    Phase::Filling(Filler::new(finding, digit))
                } else {
                    Phase::Idle(Some((finding.way, digit)))
                };
            }
            Phase::Idle(_) => {}
        }
    }
}

impl Session for Play {
    fn reading(&self) -> Reading {
        let marks = self.expected.board.0.map(|digit| Mark { symbol: rules::symbol(digit), colour: None });
        Reading {
            doubtful: self.doubtful.iter().map(|&at| SIZE.cell(at)).collect(),
            conflicts: self.expected.board.conflicts(),
            keys: self.watch.keypad.as_ref().map(Keypad::outlines).unwrap_or_default(),
            ..Reading::new(self.watch.sheet.grid, marks.to_vec())
        }
    }

    fn region(&self) -> PixelRect {
        self.watch.region
    }

    fn progress(&self) -> Progress {
        Progress::Cells { left: self.expected.board.empty().count(), total: self.expected.start.empty().count() }
    }

    fn observe(&mut self, frame: &Frame, now: Duration) -> Sight {
        if frame.rect().intersection(self.region()) != Some(self.region()) {
            return Sight::Lost;
        }
        // Thinking refuses such a board, and says which cells to correct.
        if self.expected.solution.is_none() && !self.doubtful.is_empty() {
            return Sight::InView;
        }
        // Once a corrected cell has been sent its digit, reading that digit there is no longer a mistake.
        for MoveId(at) in self.pending() {
            let answer = self.expected.solution.map(|solution| solution.0[at]);
            self.expected.misread[at].take_if(|first| Some(first.digit) == answer);
        }
        self.watch.update(frame, now);
        let differences = self.expected.differences(&self.watch.sheet, &self.watch.covered);
        let kinds = || differences.iter().map(|&(_, difference)| difference);
        // Where a picker has been seen, the least oddity may be one that is fading in or out.
        let is_plain = kinds().all(|difference| matches!(difference, Difference::Now(_)));
        let uncovered = if self.has_picker && self.picking().is_some() { is_plain } else { is_same_board(kinds()) };
        self.picker_open = false;
        // A picker that lies over empty cells alone reads as pencil marks in them.
        let is_printed = |&&at: &&usize| self.expected.board.0[at] == 0 && self.watch.has_marks(at);
        self.has_picker |= self.picking().is_some() && self.blank.iter().filter(is_printed).count() >= PICKER_CELLS;
        if uncovered {
            self.accept(&differences);
            let is_stuck = self.open.is_empty() && self.expected.board.empty().count() > 0;
            return if self.keypad_in_view() && !is_stuck { Sight::InView } else { Sight::Lost };
        }
        let Some(clicked) = self.picking().map(|at| SIZE.cell(at)) else { return Sight::Lost };
        let is_near = |cell: Cell| cell.row.abs_diff(clicked.row).max(cell.col.abs_diff(clicked.col)) < PICKER_REACH;
        let gone = differences.iter().filter(|(at, _)| self.expected.board.0[*at] != 0).count();
        self.picker_open = differences.iter().all(|&(at, _)| is_near(SIZE.cell(at)))
            && 2 * gone < self.expected.board.filled().count();
        self.has_picker |= self.picker_open;
        if self.picker_open { Sight::InView } else { Sight::Lost }
    }

    fn next(&mut self) -> Next {
        let Expected { board, solution: Some(solution), .. } = &self.expected else { return Next::Think };
        match self.wrong {
            Some((_, since)) if self.watch.now.saturating_sub(since) < 2 * PROFILE.settle() => return Next::Wait,
            Some((at, _)) => return Next::Refuse(Refusal::WentWrong(SIZE.cell(at))),
            None if board == solution => return Next::Finished(Outcome::Solved),
            None => {}
        }
        let Self { rest, rest_in_view, picker_open, options: Options { touch_only, .. }, .. } = *self;
        let scene = Scene {
            watch: &self.watch,
            board,
            solution,
            open: &self.open,
            rest,
            rest_in_view,
            picker_open,
            touch_only,
        };
        if let Phase::Idle(earlier) = self.phase
            && let Some(probe) = Probe::new(&scene, chosen_way(&self.options), earlier.map(|(_, digit)| digit))
        {
            self.phase = Phase::Probing(Box::new(probe), earlier.map(|(way, _)| way));
        }
        match &mut self.phase {
            Phase::Idle(_) => Next::Wait,
            Phase::Probing(probe, _) => probe.next(&scene),
            Phase::Filling(filler) => filler.next(&scene),
        }
    }

    fn think(&mut self, _budget: &Budget) -> Result<Option<Remark>, Refusal> {
        let (Reading { doubtful, .. }, board) = (self.reading(), self.expected.board);
        if !doubtful.is_empty() {
            return Err(Refusal::Doubtful(doubtful));
        }
        let solution = super::solution(&board, &self.options)?;
        let has_keypad = board.unfinished().into_iter().all(|digit| self.watch.shows_key(digit));
        let can_enter = match chosen_way(&self.options) {
            None => has_keypad || !self.options.touch_only,
            Some(Way::Keys) => !self.options.touch_only,
            Some(Way::CellFirst | Way::DigitFirst) => has_keypad,
        };
        if !can_enter && board != solution {
            return Err(Refusal::NoKeypad);
        }
        self.rest = surest_clue(&board, &self.watch).unwrap_or(0);
        (self.expected.solution, self.phase) = (Some(solution), Phase::Idle(None));
        Ok(None)
    }

    fn interrupted(&mut self) {
        match &mut self.phase {
            Phase::Filling(filler) => filler.distrust_selection(),
            phase => *phase = Phase::Idle(None),
        }
    }

    fn pending(&self) -> Vec<MoveId> {
        match &self.phase {
            Phase::Filling(filler) => filler.pending().map(MoveId).collect(),
            _ => Vec::new(),
        }
    }

    fn ignored(&mut self, id: MoveId) {
        if let Phase::Filling(filler) = &mut self.phase {
            filler.ignored(id, (!self.picker_open).then_some(&self.watch));
        }
    }

    fn resume(&mut self, frame: &Frame) -> Result<(), ReadError> {
        // Near where they were, a board and keypad are found that could not be found anywhere else.
        let (grid, keypad) = (self.watch.sheet.grid, self.watch.keypad.as_ref().and_then(Keypad::bounds));
        let in_place = watch(frame, Some(Pick::Area(grid.bounds())), keypad)
            .ok()
            .filter(|found| found.sheet.grid.coincides_with(&grid) && (keypad.is_none() || found.keypad.is_some()));
        let mut found = in_place.map_or_else(|| watch(frame, None, self.options.keypad), Ok)?;
        let differences = self.expected.differences(&found.sheet, &[]);
        if !is_same_board(differences.iter().map(|&(_, difference)| difference)) {
            let cells = differences.iter().map(|&(at, _)| SIZE.cell(at)).collect();
            return Err(ReadError::Covered { grid: found.sheet.grid, cells });
        }
        found.now = self.watch.now;
        self.watch = found;
        match &mut self.phase {
            Phase::Filling(filler) => filler.start_over(),
            phase => *phase = Phase::Idle(None),
        }
        self.accept(&differences);
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.wrong.is_none() && self.expected.solution == Some(self.expected.board)
    }

    fn outcome_if_gone(&self) -> Option<Outcome> {
        let is_sent = |at: usize| match &self.phase {
            Phase::Idle(_) => false,
            Phase::Probing(probe, _) => probe.written() == Some(at),
            Phase::Filling(filler) => filler.pending().any(|pending| pending == at),
        };
        (self.expected.solution.is_some() && self.wrong.is_none() && self.expected.board.empty().all(is_sent))
            .then_some(Outcome::Solved)
    }

    fn corrections(&self) -> &'static [char] {
        &['.', '1', '2', '3', '4', '5', '6', '7', '8', '9']
    }

    fn correct(&mut self, cell: Cell, symbol: char) {
        let Some(digit) = rules::digit(symbol).filter(|_| SIZE.contains(cell)) else { return };
        let at = SIZE.index(cell);
        (self.expected.start.0[at], self.expected.board.0[at]) = (digit, digit);
        self.expected.misread[at] = Some(self.watch.sheet.cells[at]);
        self.doubtful.retain(|&other| other != at);
        (self.expected.solution, self.phase) = (None, Phase::Idle(None));
    }
}
