//! A seat at a board on the screen: believing what is seen, and clicking only when it is our turn.
//!
//! A change counts once it has stopped moving. Some apps draw a preview under the pointer that
//! looks just like a piece, so the pointer is taken off the board before any piece that it may be
//! resting on is acted upon.

use std::time::Duration;

use super::course::{Course, Wishes};
use super::read::{self, Place, Seen};
use super::view::View;
use super::{Board, Chooser, Variant};
use crate::games::{
    Budget, Mark, Move, MoveId, Next, Options, Outcome, Progress, ReadError, Reading, Refusal, Remark, Session, Sight,
};
use crate::geometry::{Cell, Frame, Gesture, PixelPos, PixelRect, Rgb};

/// How long pieces must stay away to be an undo or a new game. They may be blinking, or the opponent may be about to open.
const GONE: Duration = Duration::from_millis(1200);
/// How long a preview may outlast the pointer.
const PREVIEW_FADES: Duration = Duration::from_millis(150);
/// How long something unexplained may stay with the pointer off the board.
const PATIENCE: Duration = Duration::from_secs(2);
/// How long it is put down to the person's pointer, while the opponent is to move.
const PERSONS_HOVER: Duration = Duration::from_secs(8);
/// How long our piece may stay half drawn. Some apps stop its animation while their engine thinks.
const FROZEN_IN_THOUGHT: Duration = Duration::from_secs(120);
/// How far off the board the pointer is parked, in pixels. Large cells must not push it out of the window.
const PARKING: f32 = 14.0;
/// How often one move is clicked, where its preview shows each time and its piece never does.
const MAX_TRIES: usize = 8;
/// The same before any click has placed a piece: the cells of a table show a click too.
const FIRST_TRIES: usize = 2;
/// Where to click, right of and below a crossing, while pieces may go on it or in the cell there. The
/// first suits both kinds of app; the second is for one that wants better aim.
const EITHER_WAY: [f32; FIRST_TRIES] = [0.2, 0.03];

/// Where the pointer is, as far as previews go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pointer {
    /// Wherever the person left it.
    Anywhere,
    /// Where we last clicked.
    OnOurMove,
    /// Off the board, since this time.
    Parked(Duration),
}

/// A [`Session`] of any k-in-a-row game.
pub struct Seat {
    variant: Variant,
    choose: Chooser,
    place: Place,
    canvas: PixelRect,
    hovers: bool,
    course: Course,
    colours: [Option<Rgb>; 2],
    view: View,
    now: Duration,
    pointer: Pointer,
    plan: Option<Cell>,
    pending: Option<MoveId>,
    /// Where we last clicked.
    aim: PixelPos,
    /// How often the planned move has been clicked.
    tries: usize,
    /// Whether the last click is known to have done nothing.
    missed: bool,
    moves_sent: usize,
    moves_made: usize,
    /// Whether something other than a plain piece of ours has stood for our winning move.
    is_win_assumed: bool,
    /// The result of a game that was cleared away as it ended, and whether it had shown.
    swept: Option<(Outcome, bool)>,
}

impl Seat {
    /// A seat at the board in `place`, which reads as `seen`.
    pub fn new(variant: Variant, mut place: Place, seen: Seen, canvas: PixelRect, options: &Options) -> Self {
        if !seen.board.is_empty() {
            place.settle();
        }
        Self {
            variant,
            choose: (variant.chooser)(variant.rule, options),
            aim: place.grid().bounds().centre(),
            place,
            canvas,
            hovers: !options.touch_only,
            course: Course::new(seen.board.clone(), variant.rule, Wishes::of(options)),
            colours: seen.colours,
            view: View::new(seen),
            now: Duration::ZERO,
            pointer: Pointer::Anywhere,
            plan: None,
            pending: None,
            tries: 0,
            missed: false,
            moves_sent: 0,
            moves_made: 0,
            is_win_assumed: false,
            swept: None,
        }
    }

    /// Reads a new picture.
    fn look(&mut self, frame: &Frame) {
        let grid = self.place.grid();
        let seen = self.place.read(frame);
        if self.place.grid() != grid {
            self.course.move_to(self.place.grid().cols, self.place.grid().cell_at(self.aim));
            self.plan = None;
        }
        self.view.update(frame, seen, &self.course, self.now);
    }

    fn since(&self, then: Duration) -> Duration {
        self.now.saturating_sub(then)
    }

    /// Whether the pointer has been off the board for `time`.
    fn is_parked_for(&self, time: Duration) -> bool {
        !self.hovers || matches!(self.pointer, Pointer::Parked(since) if self.since(since) >= time)
    }

    /// Moves the confirmed game on to what is seen, if that can be believed.
    fn confirm(&mut self) {
        let (seen, known) = (&self.view.seen, &self.course.board);
        let held = if seen.board.follows(known) { Duration::ZERO } else { GONE };
        if seen.board == *known || !self.view.has_settled(self.now) || self.since(self.view.steady_since) < held {
            return;
        }
        let Some(next) = self.course.after(&seen.board) else { return };
        let placed = self.course.claimed().is_some_and(|cell| seen.board[cell].is_some()) && held.is_zero();
        let answered = placed && seen.board.pieces().count() > known.pieces().count() + 1;
        // What appears under the person's pointer is checked later, when the pointer is ours again.
        let may_be_our_preview = !answered && (placed || self.pointer != Pointer::Anywhere);
        if may_be_our_preview && !self.is_parked_for(PREVIEW_FADES) {
            return;
        }
        if self.course.is_replaced_by(&seen.board) {
            self.swept = self.outcome_if_gone().map(|outcome| (outcome, self.course.outcome().is_some()));
        }
        if placed && seen.doubtful.is_empty() {
            self.place.settle();
        }
        self.is_win_assumed = self.view.is_win_assumed;
        self.missed = false;
        self.moves_made += usize::from(placed);
        self.pending = self.pending.filter(|_| next.claimed().is_some());
        (self.course, self.colours, self.plan, self.tries) = (next, seen.colours, None, 0);
    }

    fn send(&mut self, gesture: Gesture) -> Move {
        self.moves_sent += 1;
        Move { id: MoveId(self.moves_sent), gestures: vec![gesture] }
    }

    /// Takes the pointer off the board, or waits if that is done.
    fn park(&mut self) -> Next {
        if self.is_parked_for(Duration::ZERO) {
            return Next::Wait;
        }
        self.pointer = Pointer::Parked(self.now);
        let grid = self.place.grid();
        let (around, middle) = (self.place.bounds().grown(PARKING), grid.bounds().centre());
        let (min, max) = (around.min(), around.max());
        let spots = [(min.x, middle.y), (max.x, middle.y), (middle.x, max.y), (middle.x, min.y)]
            .map(|(x, y)| PixelPos::new(x, y));
        let is_free = |spot: &PixelPos| self.canvas.contains(*spot) && !self.place.bounds().contains(*spot);
        let spot = spots.into_iter().find(is_free).unwrap_or(grid.point(1.0, 1.0));
        Next::Move(self.send(Gesture::Hover(spot)))
    }

    fn click(&mut self, cell: Cell) -> Next {
        let grid = self.place.grid();
        self.aim = grid.centre(cell);
        if self.place.rival().is_some() {
            let shift = EITHER_WAY[self.tries % EITHER_WAY.len()] - if self.place.on_crossings() { 0.0 } else { 0.5 };
            self.aim = PixelPos::new(self.aim.x + shift * grid.cell_w, self.aim.y + shift * grid.cell_h);
        }
        let click = self.send(Gesture::Click(self.aim));
        self.course.claim(cell);
        (self.pending, self.pointer, self.tries, self.missed) =
            (Some(click.id), Pointer::OnOurMove, self.tries + 1, false);
        Next::Move(click)
    }

    fn leave_the_pointer(&mut self) -> Next {
        self.pointer = Pointer::Anywhere;
        Next::OpponentsTurn
    }

    /// The end of the confirmed game, which was seen unless our last piece was only taken to be there.
    fn finished(&self, outcome: Outcome) -> Next {
        if self.is_win_assumed { Next::Unconfirmed(outcome) } else { Next::Finished(outcome) }
    }

    /// What to do while the screen shows something other than the confirmed game.
    fn await_explanation(&mut self) -> Next {
        let steady = self.since(self.view.steady_since);
        let waiting = self.pending.is_none() && !self.course.is_our_turn();
        let (seen, known) = (&self.view.seen, &self.course.board);
        let is_changed = |cell: &Cell| seen.board[*cell] != known[*cell] || seen.doubtful.contains(cell);
        let changed: Vec<_> = known.size().cells().filter(is_changed).collect();
        // A preview would have gone by now.
        let is_half_drawn = self.course.claimed().is_some_and(|cell| changed == [cell] && seen.doubtful == [cell])
            && (PATIENCE..FROZEN_IN_THOUGHT).contains(&steady)
            && (self.pointer == Pointer::Anywhere || self.is_parked_for(PREVIEW_FADES));
        if is_half_drawn || (waiting && steady < PERSONS_HOVER) {
            return self.leave_the_pointer();
        }
        if !self.view.has_settled(self.now) {
            return Next::Wait;
        }
        if steady < PATIENCE || !self.is_parked_for(PATIENCE) {
            return self.park();
        }
        // The board is in view, so a result counts only if something shows where it would be made.
        let outcome = self.outcome_if_gone().filter(|_| {
            self.course.outcome().is_some() || self.course.deciding_cells().any(|cell| self.view.has_something_at(cell))
        });
        match (outcome, self.course.claimed()) {
            (_, Some(cell)) if seen.board[cell] == Some(!self.course.ours) => Next::Refuse(Refusal::WentWrong(cell)),
            (Some(outcome), _) if self.course.outcome().is_some() => self.finished(outcome),
            (Some(outcome), _) => Next::Unconfirmed(outcome),
            _ => Next::Refuse(Refusal::Unexplained(changed)),
        }
    }
}

impl Session for Seat {
    fn reading(&self) -> Reading {
        let board: &Board = &self.course.board;
        let mark =
            |cell| board[cell].map_or(Mark::EMPTY, |side| Mark { symbol: side.symbol(), colour: self.colours[side] });
        Reading::new(self.place.grid(), board.size().cells().map(mark).collect())
    }

    fn region(&self) -> PixelRect {
        let region = self.place.bounds();
        region.intersection(self.canvas).unwrap_or(region)
    }

    fn progress(&self) -> Progress {
        Progress::Moves(self.moves_made)
    }

    fn observe(&mut self, frame: &Frame, now: Duration) -> Sight {
        self.now = now;
        if !self.view.shows(frame) {
            self.look(frame);
        }
        if self.view.is_obscured() {
            return Sight::Lost;
        }
        // Whether that is our piece or only its preview is settled next, by taking the pointer away.
        if self.course.claimed().is_some_and(|cell| self.view.has_something_at(cell)) {
            self.pending = None;
        }
        self.confirm();
        Sight::InView
    }

    fn next(&mut self) -> Next {
        if let Some((outcome, was_seen)) = self.swept {
            return if was_seen { Next::Finished(outcome) } else { Next::Unconfirmed(outcome) };
        }
        let outcome = self.course.outcome();
        let as_confirmed = self.view.seen.board == self.course.board;
        if !as_confirmed || (!self.view.seen.doubtful.is_empty() && outcome.is_none()) {
            return self.await_explanation();
        }
        // What showed at our move and went again may have been the first frames of an animation.
        let may_come_back =
            self.course.claimed().is_some() && !self.missed && self.since(self.view.steady_since) < GONE;
        if self.pending.is_some() || may_come_back {
            return Next::Wait;
        }
        if outcome.is_none() && !self.course.is_our_turn() {
            return self.leave_the_pointer();
        }
        if self.pointer != Pointer::OnOurMove && !self.is_parked_for(PREVIEW_FADES) {
            return self.park();
        }
        let most_tries = if self.moves_made == 0 { FIRST_TRIES } else { MAX_TRIES };
        match (outcome, self.plan) {
            (Some(_), _) if self.course.was_over_at_the_start() => Next::Refuse(Refusal::AlreadyOver),
            (Some(outcome), _) => self.finished(outcome),
            (None, Some(cell)) if self.tries >= most_tries => Next::Refuse(Refusal::WentWrong(cell)),
            (None, Some(cell)) => self.click(cell),
            (None, None) => Next::Think,
        }
    }

    fn think(&mut self, budget: &Budget) -> Result<Option<Remark>, Refusal> {
        let (plan, remark) = (self.choose)(&self.course.board, self.course.ours, budget).unzip();
        self.plan = plan;
        Ok(remark.flatten())
    }

    fn decision(&self) -> Vec<Cell> {
        self.plan.into_iter().collect()
    }

    fn adopt(&mut self, decision: &[Cell]) {
        self.plan = self.course.board.empties().find(|cell| decision.contains(cell)).or(self.plan);
    }

    fn interrupted(&mut self) {
        self.pointer = Pointer::Anywhere;
    }

    fn pending(&self) -> Vec<MoveId> {
        self.pending.into_iter().collect()
    }

    fn ignored(&mut self, id: MoveId) {
        self.missed |= self.pending.take_if(|pending| *pending == id).is_some();
    }

    fn withheld(&mut self, id: MoveId) {
        self.ignored(id);
        (self.tries, self.pointer) = (self.tries.saturating_sub(1), Pointer::Anywhere);
    }

    fn is_opponents_turn(&self) -> bool {
        let has_moved = self.course.claimed().is_some() && !self.missed && self.course.winning_claim().is_none();
        self.course.outcome().is_none()
            && (!self.course.is_our_turn() || (has_moved && self.course.board.empties().count() > 1))
    }

    fn is_finished(&self) -> bool {
        self.moves_made > 0 && self.course.outcome().is_some() && self.view.seen.board == self.course.board
    }

    fn resume(&mut self, frame: &Frame) -> Result<(), ReadError> {
        let (known, grid) = (&self.course.board, self.place.grid());
        let is_ours = |(place, seen): &(Place, Seen)| {
            let mut swapped = seen.clone();
            swapped.swap_sides();
            let goes_on = seen.board.follows(known) || swapped.board.follows(known);
            // Few pieces do not tell this board from another, such as a picture of it, but its size does.
            let same_scale = (place.grid().cell_w / grid.cell_w - 1.0).abs() < 0.05;
            seen.is_playable()
                && self.view.has_ground_of(seen)
                && (place.grid().coincides_with(&grid) || (goes_on && (same_scale || known.pieces().count() > 1)))
        };
        let found = read::boards(frame, &self.variant.profile, None).find(is_ours);
        let (mut place, _) = found.ok_or(ReadError::NoBoard)?;
        if !known.is_empty() {
            place.settle();
        }
        // The last click moves with the board, since it tells which place is ours once the layout is known.
        let (across, down) = ((self.aim.x - grid.x) / grid.cell_w, (self.aim.y - grid.y) / grid.cell_h);
        self.aim = place.grid().point(across, down);
        (self.place, self.canvas, self.pending, self.pointer) = (place, frame.rect(), None, Pointer::Anywhere);
        self.view.forget_the_picture();
        Ok(())
    }

    fn outcome_if_gone(&self) -> Option<Outcome> {
        self.course.foregone().filter(|_| !self.missed && !self.course.was_over_at_the_start())
    }
}
