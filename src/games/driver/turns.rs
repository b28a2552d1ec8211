//! The strategy for any game: make one move, and believe only what the rules can explain.
//!
//! A change counts once it has stopped moving. Some apps draw a preview under the pointer that
//! looks just like a piece, so the pointer is taken off the board before anything that it may be
//! resting on is acted upon.

use std::collections::VecDeque;
use std::time::Duration;

use super::aim::Aim;
use super::second_click::{HoverTrial, SecondClick};
use super::view::{ColouredBoard, View};
use super::ways::ways;
use super::{Context, Move, MoveId, Next, Pointer, Setback, Sight, Status, Strategy, rules_at};
use crate::games::{
    Action, Change, Clarity, ExpectedEnd, Found, Game, Mark, Options, Outcome, Progress, ReadError, Reader, Reading,
    Refusal, Rules, Search, SeenBoard, Turn,
};
use crate::geometry::{Cell, Frame, Gesture, Grid, PixelPos, PixelRect};
use crate::language::Phrase;

/// How long pieces must stay away to be an undo or a new game. They may be blinking, or the opponent may be about to open.
const GONE: Duration = Duration::from_millis(1200);
/// How long a preview may outlast the pointer.
const PREVIEW_FADES: Duration = Duration::from_millis(150);
/// How long it gets after that, before the pointer leaves once more in a glide.
const PREVIEW_STICKS: Duration = Duration::from_millis(700);
/// How long an opponent gets to show that play goes on, after a line that wins only in some apps.
const REPLY_TIME: Duration = Duration::from_secs(10);
/// How long something unexplained may stay with the pointer off the board.
const PATIENCE: Duration = Duration::from_secs(2);
/// How long it is put down to the person's pointer, while the opponent is to move.
const PERSONS_HOVER: Duration = Duration::from_secs(8);
/// How long an app may leave our move half drawn, or a notice on the board, while its engine thinks.
const HALF_DRAWN_TIME: Duration = Duration::from_secs(120);
const NOTICE_TIME: Duration = Duration::from_secs(40);
/// How often one move is sent, where its preview shows each time and the move never does.
const MAX_TRIES: usize = 8;
/// The same before any move has worked: the cells of a table show a click too.
const FIRST_TRIES: usize = 2;
/// A board whose cells are within this share of their old size has not been zoomed.
const SAME_SCALE: f32 = 0.05;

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

    /// Reads a new picture.
    fn look(&mut self, frame: &Frame) {
        let reading = self.reader.read(frame);
        if let Some(reading) = reading.as_ref().filter(|reading| reading.grid.size() != self.grid.size()) {
            self.start_over_on(reading.grid);
        }
        let mut reading = reading.filter(|reading| reading.grid.size() == self.grid.size());
        if let Some(Reading { doubtful, marks, .. }) = &mut reading {
            self.hidden.retain(|cell| doubtful.contains(cell) || marks[self.grid.size().index(*cell)] != Mark::EMPTY);
            // With two sides to choose from, a button may pass for a piece.
            self.hidden.iter().for_each(|&cell| marks[self.grid.size().index(cell)] = Mark::EMPTY);
            doubtful.retain(|cell| !self.hidden.contains(cell));
        }
        self.view.read_as(reading.as_ref(), self.rules.as_ref(), sent_moves(&self.sent), self.now);
    }

    /// The board, which was empty, has turned out to have other cells. Our click was on one of those.
    fn start_over_on(&mut self, grid: Grid) {
        let empty = ColouredBoard::of(&Reading::new(grid, vec![Mark::EMPTY; grid.size().area()]));
        let Ok(rules) = rules_at(self.game, &empty.board, &self.options) else { return };
        (self.grid, self.rules, self.confirmed) = (grid, rules, empty);
        self.sent = self
            .sent
            .take()
            .and_then(|sent| Some(LastMove { action: Action::Click(grid.cell_at(sent.aim?)?), ..sent }));
        self.plan.clear();
        self.hidden.clear();
    }

    /// Moves the confirmed game on to what is seen, if that can be believed.
    fn confirm(&mut self) {
        if self.is_as_confirmed() || !self.view.has_settled(self.now) || self.shows_only_our_hover() {
            return;
        }
        self.follow_a_stray_click();
        let change = self.rules.judge(self.sent_moves(), self.seen());
        let is_made = match change {
            Change::Onward { made } => made > 0,
            Change::Undone | Change::NewGame if self.view.steady_time(self.now) >= GONE => false,
            _ => return,
        };
        if self.may_be_our_preview(is_made) && !self.is_parked_for(PREVIEW_FADES) {
            return;
        }
        let board = SeenBoard { doubtful: Vec::new(), ..self.seen().clone() };
        if change == Change::NewGame {
            let Ok(rules) = rules_at(self.game, &board, &self.options) else { return };
            let expected = self.expected().map(|expected| Next::Unconfirmed(expected.outcome));
            (self.ending, self.rules) = (self.outcome().map(Next::Finished).or(expected), rules);
        } else {
            self.rules.accept(sent_moves(&self.sent), &board);
        }
        if is_made && self.seen().doubtful.is_empty() {
            self.reader.trust_the_grid();
        }
        if is_made {
            self.second_click.made();
        }
        self.view.forget_readings();
        self.plan.drain(..if is_made { self.plan.len().min(1) } else { self.plan.len() });
        self.sent.take_if(|_| change != Change::Onward { made: 0 });
        self.advance(MoveState::Lost, MoveState::Glimpsed);
        (self.confirmed, self.is_end_assumed) = (self.view.seen.clone(), self.view.clarity == Clarity::EndAssumed);
        (self.moves_made, self.tries) = (self.moves_made + usize::from(is_made), 0);
    }

    /// Takes a click that has landed beside its cell for the move that it made, once that can be no preview.
    fn follow_a_stray_click(&mut self) {
        if let Change::LandedOn(landed) = self.rules.judge(self.sent_moves(), self.seen())
            && self.is_parked_for(PREVIEW_FADES)
            && let Some(sent) = &mut self.sent
            && let Action::Click(meant) = std::mem::replace(&mut sent.action, Action::Click(landed))
        {
            self.remark = Some(self.aim.strayed(meant, landed));
        }
    }

    /// Whether all that is new is at the cell where hovering was tried. In some apps that stays until the click.
    fn shows_only_our_hover(&self) -> bool {
        self.second_click.is_trying_hover() && self.plan.front().is_some_and(|action| action.cells() == self.changed())
    }

    /// Whether the board shows nothing new, but perhaps for something unclear where we have clicked.
    fn lacks_our_click(&self) -> bool {
        let clicked = self.sent.as_ref().and_then(|sent| sent.action.clicked());
        clicked.is_some() && self.is_as_confirmed() && self.seen().doubtful.iter().all(|&cell| Some(cell) == clicked)
    }

    /// What appears under the person's pointer is checked later, when the pointer is ours again.
    fn may_be_our_preview(&self, is_made: bool) -> bool {
        let own: Vec<_> = self.sent_moves().iter().flat_map(|sent| sent.cells()).collect();
        let differs = |cell: Cell| self.seen()[cell] != self.confirmed.board[cell];
        let has_led_to_more = self.grid.size().cells().any(|cell| differs(cell) && !own.contains(&cell));
        if is_made { !has_led_to_more } else { self.pointer != Pointer::Anywhere }
    }

    /// Takes the pointer off the board, or waits if that is done.
    fn park(&mut self) -> Next {
        if self.pointer.park() { Next::Park } else { Next::Wait }
    }

    fn leave_the_pointer(&mut self) -> Next {
        self.pointer.set(Pointer::Anywhere);
        Next::OpponentsTurn
    }

    fn send(&mut self, action: Action, context: &Context) -> Next {
        if action.cells().iter().any(|cell| self.hidden.contains(cell)) {
            return Next::Refuse(Refusal::MoveHidden(action.cells()));
        }
        if let Some(refusal) = self.aim.refusal() {
            return Next::Refuse(refusal);
        }
        if self.tries > 0 && !self.rules.may_repeat(action) {
            return Next::Refuse(Refusal::NotRepeated);
        }
        if self.tries >= if self.moves_made == 0 { FIRST_TRIES } else { MAX_TRIES } {
            return Next::Refuse(action.cells().first().copied().map_or(Refusal::NotRepeated, Refusal::WentWrong));
        }
        self.way = if self.moves_made == 0 { self.tries } else { self.way };
        let recorded = context.recorded.and_then(Gesture::pressed_at);
        let aim = |cell| {
            let own = self.aim.correct(self.reader.aim(&self.grid, cell, self.way), &self.grid);
            recorded.filter(|recorded| recorded.distance(own) < self.grid.pitch() / 4.0).unwrap_or(own)
        };
        let Some(gestures) = ways(action, &self.grid, aim, self.options.touch_only).into_iter().cycle().nth(self.way)
        else {
            return Next::Refuse(Refusal::NoWayToEnter);
        };
        if let (Action::Click(cell), Some(picture)) = (action, self.view.picture()) {
            let place = PixelRect::centred(self.grid.centre(cell), self.grid.cell_w, self.grid.cell_h);
            match self.second_click.try_hover(picture, place, self.now) {
                HoverTrial::Start if recorded.is_none() => {
                    self.pointer.set(Pointer::OnOurMove);
                    return Next::Move(Move { id: MoveId::NONE, gestures: vec![Gesture::Hover(place.centre())] });
                }
                HoverTrial::Wait if recorded.is_none() => return Next::Wait,
                _ if self.tries == 0 => self.second_click.first_click(picture, place, self.now),
                _ => self.second_click.later_click(),
            }
        }
        (self.moves_sent, self.tries) = (self.moves_sent + 1, self.tries + 1);
        let (id, aim) = (MoveId(self.moves_sent), gestures.iter().find_map(|gesture| gesture.pressed_at()));
        self.sent = Some(LastMove { action, id, aim, state: MoveState::Pending });
        if aim.is_some() {
            self.pointer.set(Pointer::OnOurMove);
        }
        Next::Move(Move { id, gestures })
    }

    /// The end of the confirmed game, which was seen unless our last move was only taken to be there.
    const fn finished(&self, outcome: Outcome) -> Next {
        if self.is_end_assumed { Next::Unconfirmed(outcome) } else { Next::Finished(outcome) }
    }

    /// What to do while the screen shows something other than the confirmed game.
    fn await_explanation(&mut self) -> Next {
        let (steady, changed) = (self.view.steady_time(self.now), self.changed());
        let is_waiting = self.state() != Some(MoveState::Pending) && self.rules.turn(&[]) == Turn::Opponents;
        // The board is in view, so a result counts only if something shows where it would be made.
        let expected = self.expected().filter(|expected| expected.deciding.iter().any(|cell| changed.contains(cell)));
        let is_celebrated = expected.is_some() && self.view.pulses();
        let is_half_drawn = self.sent_moves().iter().any(|sent| sent.cells() == changed)
            && self.seen().doubtful == changed
            && self.rules.turn(self.sent_moves()) != Turn::Ours;
        let hides_a_piece = self.confirmed.board.filled().any(|cell| changed.contains(&cell));
        let is_under_a_notice = (hides_a_piece || !self.seen().doubtful.is_empty())
            && self.state() != Some(MoveState::Pending)
            && self.rules.turn(self.sent_moves()) == Turn::Opponents
            && expected.is_none();
        // A preview would have gone by now.
        let is_thinking = ((is_half_drawn && steady < HALF_DRAWN_TIME) || (is_under_a_notice && steady < NOTICE_TIME))
            && steady >= PATIENCE
            && (self.pointer == Pointer::Anywhere || self.is_parked_for(PREVIEW_FADES));
        if is_thinking || (is_waiting && steady < PERSONS_HOVER && !is_celebrated) {
            return self.leave_the_pointer();
        }
        if !self.view.has_settled(self.now) {
            return Next::Wait;
        }
        let has_stuck =
            self.pointer != Pointer::Absent && self.is_parked_for(PREVIEW_STICKS) && steady >= PREVIEW_STICKS;
        if has_stuck && !std::mem::replace(&mut self.has_glided, true) {
            return Next::GlideOff;
        }
        if steady < PATIENCE || !self.is_parked_for(PATIENCE) {
            return self.park();
        }
        match (self.rules.judge(self.sent_moves(), self.seen()), self.outcome(), expected) {
            (Change::WentWrong(cell), ..) => Next::Refuse(Refusal::WentWrong(cell)),
            (_, Some(outcome), _) => self.finished(outcome),
            (.., Some(expected)) => Next::Unconfirmed(expected.outcome),
            _ => Next::Refuse(Refusal::Unexplained(changed)),
        }
    }

    /// Whether the board that reads as `reading` is ours, and not another of the same game.
    fn is_our_board(&self, reading: &Reading) -> bool {
        let goes_on = || {
            let mut board = reading.board();
            self.rules.clarify(self.sent_moves(), &mut board);
            matches!(self.rules.judge(self.sent_moves(), &board), Change::Onward { .. })
        };
        // Few pieces do not tell this board from another, such as a picture of it, but its size does.
        let is_known = self.confirmed.board.filled().count() > 1
            || (reading.grid.cell_w / self.grid.cell_w - 1.0).abs() < SAME_SCALE;
        reading.doubtful.iter().all(|cell| self.hidden.contains(cell))
            && reading.grid.size() == self.grid.size()
            && (reading.grid.coincides_with(&self.grid) || (is_known && goes_on()))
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
        if let Some(ending) = &self.ending {
            return ending.clone();
        }
        let turn = self.rules.turn(&[]);
        let is_unconfirmed =
            self.second_click.is_due(self.now, self.moves_made == 0) && self.view.has_settled(self.now);
        let is_hover_stuck = self.shows_only_our_hover() && self.is_parked_for(PREVIEW_STICKS);
        let again = self.sent_moves().first().filter(|_| is_unconfirmed);
        if let Some(&action) = again.or(self.plan.front().filter(|_| is_hover_stuck)) {
            return self.send(action, context);
        }
        if !self.is_as_confirmed() || !(self.seen().doubtful.is_empty() || matches!(turn, Turn::Over(_))) {
            return self.await_explanation();
        }
        self.has_glided = false;
        // What showed at our move and went again may have been the first frames of an animation.
        let may_come_back = self.state() == Some(MoveState::Glimpsed) && self.view.steady_time(self.now) < GONE;
        let otherwise = self.rules.turn_if_play_goes_on();
        match (turn, self.plan.front()) {
            _ if self.state() == Some(MoveState::Pending) || may_come_back => Next::Wait,
            (Turn::Opponents, _) => self.leave_the_pointer(),
            (Turn::Over(_), _)
                if otherwise == Some(Turn::Opponents) && self.view.steady_time(self.now) < REPLY_TIME =>
            {
                self.leave_the_pointer()
            }
            _ if self.pointer != Pointer::OnOurMove && !self.is_parked_for(PREVIEW_FADES) => self.park(),
            // Only a click could tell, and on a finished board that may start another game.
            (Turn::Over(outcome), _) if otherwise == Some(Turn::Ours) => Next::Unconfirmed(outcome),
            (Turn::Over(outcome), _) => self.finished(outcome),
            (Turn::Ours, Some(&action)) => self.send(action, context),
            (Turn::Ours, None) => Next::Think,
        }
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
