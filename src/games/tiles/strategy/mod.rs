//! The strategy of Color Tiles: a stream of clicks from one plan, each checked through the tiles that are still falling.

mod lost;
mod plan;

use std::time::Duration;

use super::config::CONFIG;
use super::locate::{self, FoundTiles, MOST_TAKEN};
use super::watch::{CellView, Effects, MiddleColours, TilesWatch};
use super::{Board, Colour};
use crate::games::driver::{Context, Move, MoveId, Next, Setback, Sight, Status, Steady, Strategy};
use crate::games::{Action, Outcome, Progress, ReadError, Reading, Refusal, Search};
use crate::geometry::{Cell, Frame, Gesture, PixelRect};
use crate::language::{Phrase, tr};
use lost::{Repeats, Rests};
use plan::{ClickPlan, PlannedClick};

/// How long a taken tile may still be on the screen; about 0.7 s is usual.
const FALLING_TIME: Duration = Duration::from_secs(2);
/// How long a cell is taken to be as it was last seen, while falling tiles cross it.
const CROSSING_TIME: Duration = Duration::from_millis(300);
/// What has hidden the middle of a cell for this long, which is less than a frame, is no falling tile.
const LYING_TIME: Duration = Duration::from_millis(12);
/// How long a hover effect may hold up play before the pointer is moved off the board.
const HOVER_PATIENCE: Duration = Duration::from_millis(150);
/// The same while a click is unconfirmed: a slow game may yet take it to be where the pointer is.
const HOVER_PATIENCE_WITH_CLICK: Duration = Duration::from_millis(600);
/// How long it then gets to fade, before the pointer tries another place.
const FADING_TIME: Duration = Duration::from_millis(400);
/// The usual game has so many colours, with so many tiles of each.
const USUAL_COLOURS: usize = 10;
const USUAL_COUNT: usize = 20;

/// The picture is so bright that some tiles do not show in it.
pub fn washed_out() -> Refusal {
    Refusal::OwnReason { words: Phrase::new(|| tr!("washed-out")), waiver: None }
}

pub struct ClickStream {
    board: Board,
    watch: TilesWatch,
    plan: Option<ClickPlan>,
    score: usize,
    /// The last picture, cell by cell, if the board was in view.
    views: Option<Vec<CellView>>,
    /// When each cell was last known for certain to hold what the board says.
    known_at: Vec<Option<Duration>>,
    /// How the middle of each cell looks.
    middles: Vec<Steady<MiddleColours>>,
    /// Sent clicks that the player has given up, while falling tiles hide what became of them.
    doubted: Vec<MoveId>,
    rests: Rests,
    repeats: Repeats,
    /// Whether tiles may be missing from the picture, so that each click has to bear the reading out.
    is_washed_out: bool,
    /// Whether someone else may have clicked since the last confirmed click.
    was_interrupted: bool,
    refusal: Option<Refusal>,
    /// Tiles of confirmed clicks whose own cells have not yet shown any ground, and so are not known to be empty.
    unseen: Vec<Cell>,
    /// Confirmed tiles that may still be falling, and since when.
    falling: Vec<(Cell, Colour, Duration)>,
    /// The cell that the pointer was last put on, and the one before the last click.
    pointer: Option<Cell>,
    earlier_pointer: Option<Cell>,
    /// How often it has been moved out of the way since the last click, and when that last was.
    dodges: usize,
    dodged_at: Duration,
    now: Duration,
    last_click: Duration,
}

impl ClickStream {
    pub fn new(FoundTiles { board, watch }: FoundTiles) -> Self {
        Self {
            known_at: vec![None; board.size().area()],
            middles: vec![Steady::default(); board.size().area()],
            rests: Rests::new(board.size()),
            repeats: Repeats::default(),
            is_washed_out: watch.is_washed_out(),
            was_interrupted: true,
            refusal: None,
            board,
            watch,
            plan: None,
            score: 0,
            views: None,
            doubted: Vec::new(),
            unseen: Vec::new(),
            falling: Vec::new(),
            pointer: None,
            earlier_pointer: None,
            dodges: 0,
            dodged_at: Duration::ZERO,
            now: Duration::ZERO,
            last_click: Duration::ZERO,
        }
    }

    fn sent(&self) -> &[PlannedClick] {
        self.plan.as_ref().map_or(&[], ClickPlan::sent)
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
        self.repeats.worked(step.click);
        self.was_interrupted = false;
        for at in step.takes.iter().map(|&cell| self.board.size().index(cell)) {
            self.known_at[at] = None;
            self.views.iter_mut().for_each(|views| views[at] = views[at].emptied());
        }
        self.unseen.extend(&step.takes);
        self.board.remove(&step.takes);
        self.score += step.takes.len();
    }

    /// Makes each doubted click due again whose tiles have stayed in their places.
    fn take_back_doubted(&mut self) {
        let is_there = |&cell: &Cell| self.known_at[self.board.size().index(cell)].is_some();
        let is_lost = |step: &&PlannedClick| {
            self.doubted.contains(&step.id) && step.takes.iter().all(is_there) && self.rests.shows_lost(step, self.now)
        };
        for (id, click) in self.sent().iter().filter(is_lost).map(|step| (step.id, step.click)).collect::<Vec<_>>() {
            self.doubted.retain(|&doubted| doubted != id);
            self.plan.iter_mut().for_each(|plan| plan.take_back(id));
            if !self.repeats.may_repeat(click) || self.is_washed_out {
                self.stop_for(Refusal::WentWrong(click));
            }
        }
    }

    /// The screen has shown what the plan cannot explain.
    fn stop_for(&mut self, refusal: Refusal) {
        self.refusal = Some(if self.is_washed_out { washed_out() } else { refusal });
    }

    /// Whether it is a fresh board of the usual kind, less all tiles of a colour or two.
    fn lacks_a_colour(&self) -> bool {
        let counts = self.board.colour_counts().into_iter().filter(|&count| count > 0).collect::<Vec<_>>();
        self.board.size() == CONFIG.size
            && (USUAL_COLOURS - 2..USUAL_COLOURS).contains(&counts.len())
            && counts.iter().all(|count| count.is_multiple_of(USUAL_COUNT))
    }

    /// The outcome once the sent clicks are made.
    fn outcome(&self) -> Outcome {
        let sent = self.sent_tiles().count();
        Outcome::of_score(self.score + sent, self.board.tile_count() - sent)
    }

    fn is_finished(&self) -> bool {
        self.plan.as_ref().is_some_and(|plan| plan.is_all_sent() && plan.sent().is_empty())
    }

    /// The cell of the plan that a replay has next.
    fn recorded_cell(&self, context: &Context) -> Option<Cell> {
        let cell = self.watch.grid.cell_at(context.recorded?.pressed_at()?)?;
        self.plan.iter().flat_map(ClickPlan::clicks).find(|&click| click == cell)
    }

    /// Takes the pointer off the board; or, where its mark stays behind, to each corner in turn.
    fn dodge(&mut self) -> Next {
        let (last, earlier) = (self.board.size().cell(self.board.size().area() - 1), self.dodges);
        (self.dodges, self.dodged_at) = (self.dodges + 1, self.now);
        let corners = [Cell::new(0, 0), last, Cell::new(0, last.col), Cell::new(last.row, 0)];
        match earlier.checked_sub(1).map(|tried| corners.get(tried)) {
            None => Next::Park,
            Some(None) => Next::Wait,
            Some(Some(&corner)) => {
                self.pointer = Some(corner);
                Next::Move(Move { id: MoveId::NONE, gestures: vec![Gesture::Hover(self.watch.grid.centre(corner))] })
            }
        }
    }

    /// Its tiles have to be seen again, not remembered, before the click `id` is repeated.
    fn doubt(&mut self, id: MoveId) {
        let takes = self.sent().iter().filter(|step| step.id == id).flat_map(|step| &step.takes);
        for at in takes.map(|&cell| self.board.size().index(cell)).collect::<Vec<_>>() {
            self.known_at[at] = self.known_at[at].filter(|&known| known == self.now);
        }
        self.doubted.push(id);
        self.take_back_doubted();
    }
}

impl Strategy for ClickStream {
    fn reading(&self) -> Reading {
        locate::reading_of(&self.board, &self.watch)
    }

    fn region(&self) -> PixelRect {
        self.watch.grid.bounds()
    }

    fn status(&self, _: &Context) -> Status {
        let left = self.board.tile_count();
        let progress = Progress::counting_down(left, left + self.score, |left| tr!("tiles-left", count = left));
        let pending = self.sent().iter().map(|step| step.id).filter(|id| !self.doubted.contains(id));
        let is_at_the_end = self.plan.as_ref().is_some_and(|plan| plan.is_all_sent() && plan.sent().len() <= 1);
        Status {
            overlaps_moves: true,
            is_finished: self.is_finished(),
            expected: is_at_the_end.then(|| self.outcome()),
            why_unanswered: self.is_washed_out.then(washed_out),
            ..Status::new(progress, pending.collect())
        }
    }

    fn observe(&mut self, frame: &Frame, now: Duration) -> Sight {
        let (elapsed, before) = (now.saturating_sub(self.now), self.views.take());
        let effects = self.effects();
        (self.now, self.views) = (now, self.watch.look(frame, &self.board, &effects));
        // In a game that is frozen with clicks queued, the tiles hang in the air.
        if self.views.is_some() && self.views == before && !self.sent().is_empty() {
            self.falling.iter_mut().for_each(|(.., since)| *since += elapsed);
        }
        self.falling.retain(|&(_, _, since)| now.saturating_sub(since) < FALLING_TIME);
        let Some(views) = &self.views else { return Sight::Lost };
        if let Some(pointer) = self.pointer {
            self.watch.learn_band(frame, &self.board, views, pointer);
        }
        let size = self.board.size();
        let hovered = size.cells().map(|cell| effects.may_hover_on(cell));
        self.rests.update(views, before.as_deref(), hovered, now);
        if before.is_none() {
            self.middles.fill(Steady::default());
        }
        for (middle, view) in self.middles.iter_mut().zip(views) {
            middle.see(&view.middle, now);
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

    fn next(&mut self, context: &Context) -> Next {
        if let Some(refusal) = &self.refusal {
            return Next::Refuse(refusal.clone());
        }
        if self.is_finished() {
            return Next::Finished(self.outcome());
        }
        if self.plan.is_none() && self.is_washed_out && self.lacks_a_colour() {
            return Next::Refuse(washed_out());
        }
        let recorded = self.recorded_cell(context);
        let Some(plan) = &mut self.plan else { return Next::Think };
        // Many games hide the board with the last click, and the earlier ones could never be confirmed then.
        let goes_alone = recorded.is_none() && (plan.is_at_last_click() || self.is_washed_out);
        let is_held = goes_alone && !plan.sent().is_empty();
        let Some(views) = &self.views else { return Next::Wait };
        let (board, grid) = (&self.board, self.watch.grid);
        let view = |cell: Cell| views[board.size().index(cell)];
        let is_known = |cell: Cell| {
            self.known_at[board.size().index(cell)].is_some_and(|at| self.now < at + CROSSING_TIME)
                && (view(cell).is_plain(board.get(cell).is_some()) || view(cell).is_only_crossed())
        };
        let is_under_something = |cell: Cell| {
            !view(cell).shows_middle() && self.middles[board.size().index(cell)].time(self.now) >= LYING_TIME
        };
        // A cell on the way is not clicked, so it matters little what passes over it.
        let is_familiar = |cell: Cell| {
            view(cell).is_recognisable()
                || self.known_at[board.size().index(cell)].is_some_and(|at| self.now < at + FALLING_TIME)
        };
        let ready = |step: &PlannedClick| {
            !is_held
                && recorded.is_none_or(|cell| cell == step.click)
                && is_known(step.click)
                && !is_under_something(step.click)
                && step.takes.iter().all(|&cell| is_known(cell))
                && board.in_sight(step.click).all(is_familiar)
        };
        if let Some(step) = plan.send(board, ready) {
            (self.earlier_pointer, self.last_click) = (self.pointer.replace(step.click), self.now);
            self.rests.sent(step.id, self.now);
            self.dodges = 0;
            return Next::Move(Move { id: step.id, gestures: vec![Gesture::Click(grid.centre(step.click))] });
        }
        let effects = self.effects();
        let hovered = board.size().cells().any(|cell| effects.may_hover_on(cell) && !view(cell).is_intact());
        let patience = if self.sent().is_empty() { HOVER_PATIENCE } else { HOVER_PATIENCE_WITH_CLICK };
        let may_have_faded = self.dodges == 0 || self.now >= self.dodged_at + FADING_TIME;
        if hovered && may_have_faded && self.now >= self.last_click + patience { self.dodge() } else { Next::Wait }
    }

    fn carry_out(&mut self, moves: &[Action]) -> Result<(), Refusal> {
        let clicks: Vec<_> = moves.iter().filter_map(|action| action.clicked()).collect();
        self.plan = Some(ClickPlan::new(&self.board, &clicks));
        Ok(())
    }

    fn notify(&mut self, setback: Setback) {
        match setback {
            Setback::Ignored(id) => self.doubt(id),
            Setback::Withheld(id) => {
                self.pointer = self.earlier_pointer;
                self.plan.iter_mut().for_each(|plan| plan.take_back(id));
            }
            Setback::Interrupted => self.was_interrupted = true,
        }
    }

    fn find_again(&mut self, search: &Search) -> Result<(), ReadError> {
        let (tiles, under_way, sent) = (self.board.tile_count(), self.sent().len(), self.sent_tiles().count());
        // Each click that was under way as the board moved may have landed elsewhere.
        let goes_on = |board: &Board| {
            let most = if board.tile_count() > 0 { MOST_TAKEN * (under_way + 1) } else { sent };
            tiles.saturating_sub(board.tile_count()) <= most && self.board.has_come_to(board)
        };
        let found =
            search.best(|candidate| locate::learn_again(candidate, search, &self.watch, tiles, goes_on))?.reader;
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
        // Clicks that were under way as the board moved have landed elsewhere.
        let is_excused = self.was_interrupted || !found.watch.grid.coincides_with(&self.watch.grid);
        let differs = |&cell: &Cell| expected.get(cell).is_some() != found.board.get(cell).is_some();
        let unexplained: Vec<_> = expected.size().cells().filter(differs).collect();
        *self = Self { plan, score, repeats: std::mem::take(&mut self.repeats), ..Self::new(found) };
        if !is_excused && !unexplained.is_empty() {
            self.stop_for(Refusal::Unexplained(unexplained));
        }
        Ok(())
    }
}
