//! The strategy for any game: make one move, and believe only what the rules can explain.
//!
//! A change counts once it has stopped moving. Some apps draw a preview under the pointer that
//! looks just like a piece, so the pointer is taken off the board before anything that it may be
//! resting on is acted upon.

mod believe;
mod decide;

use std::collections::VecDeque;
use std::time::Duration;

use super::aim::Aim;
use super::second_click::SecondClick;
use super::view::{ColouredBoard, View};
use super::{Context, MoveId, Next, Pointer, Setback, Sight, Status, Strategy, rules_at};
use crate::games::{
    Action, ExpectedEnd, Found, Game, Options, Outcome, Progress, ReadError, Reader, Reading, Refusal, Rules, Search,
    SeenBoard, Turn,
};
use crate::geometry::{Cell, Frame, Grid, PixelPos, PixelRect};
use crate::language::Phrase;

/// How long pieces must stay away to be an undo or a new game. They may be blinking, or the opponent may be about to open.
const GONE: Duration = Duration::from_millis(1200);
/// How long a preview may outlast the pointer.
const PREVIEW_FADES: Duration = Duration::from_millis(150);

/// Our last move, until the board has confirmed it.
struct LastMove {
    action: Action,
    id: MoveId,
    /// Where it was pressed, if it was.
    aim: Option<PixelPos>,
    state: MoveState,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum MoveState {
    /// Nothing has shown yet.
    Pending,
    /// Something has, which may be only a preview.
    Glimpsed,
    /// It is known to have done nothing.
    Lost,
}

/// Plays a game that `R` reads, one move at a time.
pub struct TurnByTurn<R> {
    game: &'static dyn Game,
    options: Options,
    reader: R,
    rules: Box<dyn Rules>,
    grid: Grid,
    canvas: PixelRect,
    /// The board that the rules are at.
    confirmed: ColouredBoard,
    /// The cells that a floating button has hidden from the start. They count as empty, and are never clicked.
    hidden: Vec<Cell>,
    view: View,
    now: Duration,
    pointer: Pointer,
    /// Whether it has left in a glide since the board was last as confirmed.
    has_glided: bool,
    aim: Aim,
    second_click: SecondClick,
    remark: Option<Phrase>,
    plan: VecDeque<Action>,
    sent: Option<LastMove>,
    /// How often the first move of the plan has been sent.
    tries: usize,
    /// Which of a move's ways is used. It is settled by the first move that works.
    way: usize,
    moves_sent: usize,
    moves_made: usize,
    /// Whether something unclear has stood for our last move.
    is_end_assumed: bool,
    /// How a game ended that a new one has replaced at once.
    ending: Option<Next>,
}

impl<R: Reader> TurnByTurn<R> {
    /// Takes on the board that `search` finds.
    ///
    /// # Errors
    /// Why it finds no playable board.
    pub fn find(search: &Search) -> Result<Box<dyn Strategy>, ReadError> {
        let Found { reader, mut reading } = search.best(|candidate| R::learn(candidate, search))?;
        if !reading.doubtful.is_empty() && !reading.can_be_played_around() {
            return Err(ReadError::Covered { grid: reading.grid, cells: reading.doubtful });
        }
        let hidden = std::mem::take(&mut reading.doubtful);
        let confirmed = ColouredBoard::of(&reading);
        Ok(Box::new(Self {
            rules: rules_at(search.game, &confirmed.board, &search.options).map_err(|_| ReadError::NoBoard)?,
            game: search.game,
            options: search.options.clone(),
            reader,
            grid: reading.grid,
            canvas: search.frame.rect(),
            view: View::new(confirmed.clone()),
            confirmed,
            hidden,
            now: Duration::ZERO,
            pointer: Pointer::new(search.options.touch_only),
            has_glided: false,
            aim: Aim::default(),
            second_click: SecondClick::new(search.options.touch_only),
            remark: None,
            plan: VecDeque::new(),
            sent: None,
            tries: 0,
            way: 0,
            moves_sent: 0,
            moves_made: 0,
            is_end_assumed: false,
            ending: None,
        }))
    }

    fn seen(&self) -> &SeenBoard {
        &self.view.seen.board
    }

    fn changed(&self) -> Vec<Cell> {
        self.seen().changed_from(&self.confirmed.board)
    }

    fn is_as_confirmed(&self) -> bool {
        self.seen().symbols == self.confirmed.board.symbols
    }

    fn sent_moves(&self) -> &[Action] {
        sent_moves(&self.sent)
    }

    fn state(&self) -> Option<MoveState> {
        self.sent.as_ref().map(|sent| sent.state)
    }

    fn advance(&mut self, from: MoveState, to: MoveState) {
        self.sent.iter_mut().filter(|sent| sent.state == from).for_each(|sent| sent.state = to);
    }

    fn outcome(&self) -> Option<Outcome> {
        if let Turn::Over(outcome) = self.rules.turn(&[]) { Some(outcome) } else { None }
    }

    fn expected(&self) -> Option<ExpectedEnd> {
        self.rules.expected(self.sent_moves()).filter(|_| self.state() != Some(MoveState::Lost))
    }

    fn is_parked_for(&self, time: Duration) -> bool {
        self.pointer.parked_time(self.now) >= time
    }
}

fn sent_moves(sent: &Option<LastMove>) -> &[Action] {
    sent.as_ref().map_or(&[], |sent| std::slice::from_ref(&sent.action))
}

impl<R: Reader> Strategy for TurnByTurn<R> {
    fn reading(&self) -> Reading {
        Reading { doubtful: self.hidden.clone(), ..Reading::new(self.grid, self.confirmed.marks()) }
    }

    fn region(&self) -> PixelRect {
        let region = self.reader.region(&self.grid);
        region.intersection(self.canvas).unwrap_or(region)
    }

    fn observe(&mut self, frame: &Frame, now: Duration) -> Sight {
        self.now = now;
        self.pointer.see(now);
        if self.view.see(frame, now) {
            self.look(frame);
        }
        if self.view.is_covered() {
            return Sight::Lost;
        }
        // Whether that is our move or only its preview is settled next, by taking the pointer away.
        let has_shown = |own: Vec<Cell>| self.changed().iter().any(|cell| own.is_empty() || own.contains(cell));
        if self.sent.as_ref().is_some_and(|sent| has_shown(sent.action.cells())) {
            self.advance(MoveState::Pending, MoveState::Glimpsed);
        }
        self.second_click.see(frame, now, self.lacks_our_click());
        self.confirm();
        Sight::InView
    }

    fn status(&self, _: &Context) -> Status {
        let pending = self.sent.iter().filter(|sent| sent.state == MoveState::Pending).map(|sent| sent.id);
        let under_way = if self.state() == Some(MoveState::Lost) { &[] } else { self.sent_moves() };
        Status {
            is_opponents_turn: self.rules.turn(under_way) == Turn::Opponents,
            is_finished: self.moves_made > 0 && self.is_as_confirmed() && self.outcome().is_some(),
            expected: self.expected().map(|expected| expected.outcome),
            ..Status::new(Progress::moves(self.moves_made), pending.collect())
        }
    }

    fn next(&mut self, context: &Context) -> Next {
        self.decide(context)
    }

    fn rules(&mut self) -> Option<&mut dyn Rules> {
        Some(self.rules.as_mut())
    }

    fn take_remark(&mut self) -> Option<Phrase> {
        self.remark.take()
    }

    fn carry_out(&mut self, moves: &[Action]) -> Result<(), Refusal> {
        self.plan = moves.iter().copied().collect();
        if moves.is_empty() { Err(Refusal::NoSolution) } else { Ok(()) }
    }

    fn notify(&mut self, setback: Setback) {
        if let Setback::Ignored(id) | Setback::Withheld(id) = setback
            && self.sent.as_ref().is_some_and(|sent| sent.id == id)
        {
            self.advance(MoveState::Pending, MoveState::Lost);
        }
        if let Setback::Withheld(_) = setback {
            self.tries = self.tries.saturating_sub(1);
        }
        if let Setback::Withheld(_) | Setback::Interrupted = setback {
            self.pointer.set(Pointer::Anywhere);
        }
    }

    fn find_again(&mut self, search: &Search) -> Result<(), ReadError> {
        let is_ours = |found: &Found<R>| found.reader.is_like(&self.reader) && self.is_our_board(&found.reading);
        let Found { reader, reading: Reading { grid, .. } } =
            search.best(|candidate| R::learn(candidate, search).ok().filter(is_ours).ok_or(ReadError::NoBoard))?;
        // The last click moves with the board, since it tells which cell is ours once the grid is known.
        let was = self.grid;
        let moved = |aim: PixelPos| grid.point((aim.x - was.x) / was.cell_w, (aim.y - was.y) / was.cell_h);
        self.sent.iter_mut().for_each(|sent| sent.aim = sent.aim.map(moved));
        self.advance(MoveState::Pending, MoveState::Glimpsed);
        self.pointer.set(Pointer::Anywhere);
        (self.reader, self.grid, self.canvas) = (reader, grid, search.frame.rect());
        self.view = View::new(self.confirmed.clone());
        Ok(())
    }
}
