//! One game on the screen: the confirmed board, the plan, and what the last picture showed.

use std::time::Duration;

use super::locate::{self, Found};
use super::plan::{Plan, Step};
use super::watch::{CellView, Effects, Watch};
use super::{Board, Colour, solve};
use crate::games::{
    Budget, Mark, Move, MoveId, Next, Outcome, Progress, ReadError, Reading, Refusal, Remark, Repeat, Session, Sight,
};
use crate::geometry::{Cell, Frame, Gesture, PixelRect};

/// How long a taken tile may still be on the screen; about 0.7 s is usual.
const FALLING_TIME: Duration = Duration::from_secs(2);
/// How long a cell is taken to be as it was last seen, while falling tiles cross it.
const CROSSING_TIME: Duration = Duration::from_millis(300);
/// How long a hover effect may hold up play before the pointer is moved off the board.
const HOVER_PATIENCE: Duration = Duration::from_millis(150);
/// The move that takes the pointer off the board.
const PARK: MoveId = MoveId(usize::MAX);

pub struct TilesSession {
    board: Board,
    watch: Watch,
    plan: Option<Plan>,
    score: usize,
    /// The last picture, cell by cell, if the board was in view.
    views: Option<Vec<CellView>>,
    /// When each cell was last known for certain to hold what the board says.
    known_at: Vec<Option<Duration>>,
    /// Tiles of sent clicks that have been seen to leave.
    leaving: Vec<Cell>,
    /// Confirmed tiles that may still be falling, and since when.
    falling: Vec<(Cell, Colour, Duration)>,
    pointer: Option<Cell>,
    now: Duration,
    last_click: Duration,
}

impl TilesSession {
    pub fn new(Found { board, watch }: Found) -> Self {
        Self {
            known_at: vec![None; board.size().area()],
            board,
            watch,
            plan: None,
            score: 0,
            views: None,
            leaving: Vec::new(),
            falling: Vec::new(),
            pointer: None,
            now: Duration::ZERO,
            last_click: Duration::ZERO,
        }
    }

    fn sent(&self) -> &[Step] {
        self.plan.as_ref().map_or(&[], Plan::sent)
    }

    fn sent_tiles(&self) -> impl Iterator<Item = Cell> {
        self.sent().iter().flat_map(|step| step.takes.iter().copied())
    }

    fn effects(&self) -> Effects {
        let sent = self.sent_tiles().filter_map(|cell| Some((cell, self.board.get(cell)?)));
        let falling = self.falling.iter().map(|&(cell, colour, _)| (cell, colour));
        Effects { leaving: sent.chain(falling).collect(), pointer: self.pointer }
    }

    fn confirm(&mut self, id: MoveId) {
        let Some(step) = self.plan.as_mut().and_then(|plan| plan.confirm(id)) else { return };
        self.falling.extend(step.takes.iter().filter_map(|&cell| Some((cell, self.board.get(cell)?, self.now))));
        self.leaving.retain(|cell| !step.takes.contains(cell));
        if let Some(views) = &mut self.views {
            for at in step.takes.iter().map(|&cell| self.board.size().index(cell)) {
                (views[at], self.known_at[at]) = (views[at].emptied(), Some(self.now));
            }
        }
        self.board.remove(&step.takes);
        self.score += step.takes.len();
    }

    /// The outcome once the sent clicks are made.
    fn outcome(&self) -> Outcome {
        let sent = self.sent_tiles().count();
        match (self.score + sent, self.board.tile_count() - sent) {
            (score, 0) => Outcome::Cleared { score },
            (score, left) => Outcome::NoMovesLeft { score, left },
        }
    }
}

impl Session for TilesSession {
    fn reading(&self) -> Reading {
        let mark = |colour: Colour| Mark { symbol: colour.letter(), colour: Some(self.watch.rgb(colour)) };
        let marks = self.board.size().cells().map(|cell| self.board.get(cell).map_or(Mark::EMPTY, mark));
        Reading::new(self.watch.grid, marks.collect())
    }

    fn region(&self) -> PixelRect {
        self.watch.grid.bounds()
    }

    fn progress(&self) -> Progress {
        let left = self.board.tile_count();
        Progress::Tiles { left, total: left + self.score }
    }

    fn observe(&mut self, frame: &Frame, now: Duration) -> Sight {
        self.now = now;
        self.falling.retain(|&(_, _, since)| now.saturating_sub(since) < FALLING_TIME);
        self.views = self.watch.look(frame, &self.board, &self.effects());
        let Some(views) = &self.views else { return Sight::Lost };
        let size = self.board.size();
        for ((cell, view), known_at) in size.cells().zip(views).zip(&mut self.known_at) {
            let is_plain = if self.board.get(cell).is_some() { view.is_intact() } else { view.is_clickable() };
            *known_at = Some(now).filter(|_| is_plain).or(*known_at);
        }
        let newly_leaving = |cell: &Cell| views[size.index(*cell)].shows_ground() && !self.leaving.contains(cell);
        self.leaving.extend(self.sent_tiles().filter(newly_leaving).collect::<Vec<_>>());
        let made = self.sent().iter().filter(|step| step.takes.iter().all(|cell| self.leaving.contains(cell)));
        for id in made.map(|step| step.id).collect::<Vec<_>>() {
            self.confirm(id);
        }
        Sight::InView
    }

    fn next(&mut self) -> Next {
        if self.is_finished() {
            return Next::Finished(self.outcome());
        }
        let Some(plan) = &mut self.plan else { return Next::Think };
        let Some(views) = &self.views else { return Next::Wait };
        let (board, grid) = (&self.board, self.watch.grid);
        let view = |cell: Cell| views[board.size().index(cell)];
        let is_known = |cell: Cell| match self.known_at[board.size().index(cell)] {
            Some(at) => at == self.now || (self.now < at + CROSSING_TIME && view(cell).is_only_crossed()),
            None => false,
        };
        // A tile that was seen to leave is never clicked for again, whatever has fallen in its place.
        let ready = |step: &Step| {
            is_known(step.click)
                && step.takes.iter().all(|&cell| is_known(cell) && !self.leaving.contains(&cell))
                && board.in_sight(step.click).all(|cell| is_known(cell) || view(cell).is_recognisable())
        };
        if let Some(step) = plan.send(board, ready) {
            (self.pointer, self.last_click) = (Some(step.click), self.now);
            let gestures = vec![Gesture::Click(grid.centre(step.click))];
            return Next::Move(Move { id: step.id, gestures, repeat: Repeat::Costly });
        }
        let effects = self.effects();
        let hovered = board.size().cells().any(|cell| effects.may_hover_on(cell) && !view(cell).is_intact());
        if hovered && self.now.saturating_sub(self.last_click) >= HOVER_PATIENCE {
            self.pointer = None;
            return Next::Move(Move {
                id: PARK,
                gestures: vec![Gesture::Hover(grid.beside())],
                repeat: Repeat::Harmless,
            });
        }
        Next::Wait
    }

    fn think(&mut self, budget: &Budget) -> Result<Option<Remark>, Refusal> {
        let solution = solve::solve(&self.board, budget);
        self.plan = Some(Plan::new(&self.board, &solution.clicks));
        Ok(Some(solution.remark()))
    }

    fn decision(&self) -> Vec<Cell> {
        self.plan.iter().flat_map(Plan::clicks).collect()
    }

    fn adopt(&mut self, decision: &[Cell]) {
        let on_board = |cell: &Cell| self.board.size().step(*cell, (0, 0)).is_some();
        if decision.iter().all(on_board) {
            self.plan = Some(Plan::new(&self.board, decision));
        }
    }

    fn pending(&self) -> Vec<MoveId> {
        self.sent().iter().map(|step| step.id).collect()
    }

    fn ignored(&mut self, id: MoveId) {
        // Its tiles have to be seen again, not remembered, before it is repeated.
        for cell in
            self.sent().iter().filter(|step| step.id == id).flat_map(|step| step.takes.clone()).collect::<Vec<_>>()
        {
            let at = self.board.size().index(cell);
            self.known_at[at] = self.known_at[at].filter(|&known| known == self.now);
        }
        if let Some(plan) = &mut self.plan {
            plan.take_back(id);
        }
    }

    fn resume(&mut self, frame: &Frame) -> Result<(), ReadError> {
        let (before, sent) = (&self.board, self.sent_tiles().count());
        // A click that was under way as the board moved may have landed elsewhere and taken four.
        let goes_on = |board: &Board| {
            let taken = before.tile_count().saturating_sub(board.tile_count());
            let mut rest = before.clone();
            rest.remove(&board.size().cells().filter(|&cell| board.get(cell).is_none()).collect::<Vec<_>>());
            taken <= sent + if board.tile_count() > 0 { 4 } else { 0 } && rest.is_like(board)
        };
        let found = locate::find_again(frame, &self.watch, before.tile_count(), goes_on)?;
        let mut expected = self.board.clone();
        for step in self.sent().to_vec() {
            let Some(plan) = &mut self.plan else { break };
            if step.takes.iter().all(|&cell| found.board.get(cell).is_none()) {
                expected.remove(&step.takes);
                plan.confirm(step.id);
            } else {
                plan.take_back(step.id);
            }
        }
        let plan = self.plan.take().filter(|_| expected.is_like(&found.board));
        let score = self.score + self.board.tile_count().saturating_sub(found.board.tile_count());
        *self = Self { plan, score, ..Self::new(found) };
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.is_all_sent() && plan.sent().is_empty())
    }

    fn outcome_if_gone(&self) -> Option<Outcome> {
        self.plan.as_ref().is_some_and(Plan::is_all_sent).then(|| self.outcome())
    }
}
