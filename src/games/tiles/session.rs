//! One game on the screen: the confirmed board, the plan, and what the last picture showed.

use std::time::Duration;

use super::locate::{self, Found};
use super::plan::{Plan, Step};
use super::watch::{CellView, Effects, Watch};
use super::{Board, Colour, solve};
use crate::games::{
    Budget, Mark, Move, MoveId, Next, Outcome, Progress, ReadError, Reading, Refusal, Remark, Repeat, Session, Sight,
};
use crate::geometry::{Cell, Frame, Gesture, PixelPos, PixelRect};

/// How long a taken tile may still be on the screen; about 0.7 s is usual.
const FALLING_TIME: Duration = Duration::from_secs(2);
/// How long a cell is taken to be as it was last seen, while falling tiles cross it.
const CROSSING_TIME: Duration = Duration::from_millis(300);
/// What has hidden the middle of a cell for this long, which is less than a frame, is no falling tile.
const LYING_TIME: Duration = Duration::from_millis(12);
/// How long a hover effect may hold up play before the pointer is moved off the board.
const HOVER_PATIENCE: Duration = Duration::from_millis(150);
/// The move that takes the pointer off the board.
const PARK: MoveId = MoveId(usize::MAX);

pub struct TilesSession {
    board: Board,
    watch: Watch,
    plan: Option<Plan>,
    pace: solve::Pace,
    /// The cell that a replay has next.
    preferred: Option<Cell>,
    score: usize,
    /// The last picture, cell by cell, if the board was in view.
    views: Option<Vec<CellView>>,
    /// When each cell was last known for certain to hold what the board says.
    known_at: Vec<Option<Duration>>,
    /// Since when the middle of each cell has looked as it does.
    same_since: Vec<Duration>,
    /// Sent clicks that the player has given up, while falling tiles hide what became of them.
    doubted: Vec<MoveId>,
    /// Tiles of confirmed clicks whose own cells have not yet shown any ground, and so are not known to be empty.
    unseen: Vec<Cell>,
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
            same_since: vec![Duration::ZERO; board.size().area()],
            board,
            watch,
            plan: None,
            pace: solve::Pace::UNHURRIED,
            preferred: None,
            score: 0,
            views: None,

            doubted: Vec::new(),
            unseen: Vec::new(),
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
        self.doubted.retain(|&doubted| doubted != id);
        for at in step.takes.iter().map(|&cell| self.board.size().index(cell)) {
            self.known_at[at] = None;
            self.views.iter_mut().for_each(|views| views[at] = views[at].emptied());
        }
        self.unseen.extend(&step.takes);
        self.board.remove(&step.takes);
        self.score += step.takes.len();
    }

    /// Makes each doubted click due again whose tiles have all been seen in their places.
    fn take_back_doubted(&mut self) {
        let is_there = |&cell: &Cell| self.known_at[self.board.size().index(cell)].is_some();
        let lost = self.sent().iter().filter(|step| self.doubted.contains(&step.id) && step.takes.iter().all(is_there));
        for id in lost.map(|step| step.id).collect::<Vec<_>>() {
            self.doubted.retain(|&doubted| doubted != id);
            self.plan.iter_mut().for_each(|plan| plan.take_back(id));
        }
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
        let (elapsed, before) = (now.saturating_sub(self.now), self.views.take());
        (self.now, self.views) = (now, self.watch.look(frame, &self.board, &self.effects()));
        // In a game that is frozen with clicks queued, the tiles hang in the air.
        if self.views.is_some() && self.views == before && !self.sent().is_empty() {
            self.falling.iter_mut().for_each(|(.., since)| *since += elapsed);
        }
        self.falling.retain(|&(_, _, since)| now.saturating_sub(since) < FALLING_TIME);
        let Some(views) = &self.views else { return Sight::Lost };
        let size = self.board.size();
        for (at, since) in self.same_since.iter_mut().enumerate() {
            if before.as_ref().is_none_or(|before| before[at].middle != views[at].middle) {
                *since = now;
            }
        }
        for ((cell, view), known_at) in size.cells().zip(views).zip(&mut self.known_at) {
            let is_plain = view.is_plain(self.board.get(cell).is_some());
            let is_still_known = known_at.is_some_and(|at| now < at + CROSSING_TIME) && view.is_half_clear();
            *known_at = Some(now).filter(|_| is_plain || is_still_known).or(*known_at);
        }
        // One tile that leaves tells that its click was made, while falling ones may hide the rest.
        let is_leaving = |&cell: &Cell| views[size.index(cell)].shows_ground();
        let made = self.sent().iter().filter(|step| step.takes.iter().any(is_leaving));
        for id in made.map(|step| step.id).collect::<Vec<_>>() {
            self.confirm(id);
        }
        let is_seen_empty =
            |at: usize| self.views.as_ref().is_some_and(|views| self.watch.shows_beneath(at, views[at]));
        for cell in self.unseen.extract_if(.., |cell| is_seen_empty(size.index(*cell))) {
            self.known_at[size.index(cell)] = Some(now);
        }
        self.take_back_doubted();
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
        let is_known = |cell: Cell| {
            self.known_at[board.size().index(cell)].is_some_and(|at| self.now < at + CROSSING_TIME)
                && (view(cell).is_plain(board.get(cell).is_some()) || view(cell).is_only_crossed())
        };
        let is_under_something = |cell: Cell| {
            !view(cell).shows_middle() && self.now >= self.same_since[board.size().index(cell)] + LYING_TIME
        };
        // A cell on the way is not clicked, so it matters little what passes over it.
        let is_familiar = |cell: Cell| {
            view(cell).is_recognisable()
                || self.known_at[board.size().index(cell)].is_some_and(|at| self.now < at + FALLING_TIME)
        };
        let ready = |step: &Step| {
            self.preferred.is_none_or(|cell| cell == step.click)
                && is_known(step.click)
                && !is_under_something(step.click)
                && step.takes.iter().all(|&cell| is_known(cell))
                && board.in_sight(step.click).all(is_familiar)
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
        let solution = solve::solve_at(self.pace, &self.board, budget);
        self.plan = Some(Plan::new(&self.board, &solution.clicks));
        Ok(Some(solution.remark()))
    }

    fn overlaps_moves(&self) -> bool {
        true
    }

    fn expect_pace(&mut self, turn: Duration, lag: usize) {
        self.pace = solve::Pace { turn, lag };
    }

    fn prefer(&mut self, click: Option<PixelPos>) {
        let planned = |cell: &Cell| self.plan.iter().flat_map(Plan::clicks).any(|click| click == *cell);
        self.preferred = click.and_then(|click| self.watch.grid.cell_at(click)).filter(planned);
    }

    fn decision(&self) -> Vec<Cell> {
        self.plan.iter().flat_map(Plan::clicks).collect()
    }

    fn adopt(&mut self, decision: &[Cell]) {
        if decision.iter().all(|&cell| self.board.size().contains(cell)) {
            self.plan = Some(Plan::new(&self.board, decision));
        }
    }

    fn pending(&self) -> Vec<MoveId> {
        self.sent().iter().map(|step| step.id).filter(|id| !self.doubted.contains(id)).collect()
    }

    fn ignored(&mut self, id: MoveId) {
        // Its tiles have to be seen again, not remembered, before it is repeated.
        for cell in
            self.sent().iter().filter(|step| step.id == id).flat_map(|step| step.takes.clone()).collect::<Vec<_>>()
        {
            let at = self.board.size().index(cell);
            self.known_at[at] = self.known_at[at].filter(|&known| known == self.now);
        }
        self.doubted.push(id);
        self.take_back_doubted();
    }

    fn resume(&mut self, frame: &Frame) -> Result<(), ReadError> {
        let (before, under_way) = (&self.board, self.sent().len());
        let sent = self.sent_tiles().count();
        // Each click that was under way as the board moved may have landed elsewhere and taken four.
        let goes_on = |board: &Board| {
            let taken = before.tile_count().saturating_sub(board.tile_count());
            let mut rest = before.clone();
            rest.remove(&board.size().cells().filter(|&cell| board.get(cell).is_none()).collect::<Vec<_>>());
            taken <= if board.tile_count() > 0 { 4 * (under_way + 1) } else { sent } && rest.is_like(board)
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
