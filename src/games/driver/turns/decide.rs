//! Decides what to do next: move, take the pointer away, wait for an explanation, or end.

use std::time::Duration;

use super::{GONE, LastMove, MoveState, PREVIEW_FADES, TurnByTurn};
use crate::games::driver::second_click::HoverTrial;
use crate::games::driver::ways::ways;
use crate::games::driver::{Context, Move, MoveId, Next, Pointer};
use crate::games::{Action, Change, Outcome, Reader, Refusal, Turn};
use crate::geometry::{Gesture, PixelRect};

/// How long a preview gets to go, before the pointer leaves once more in a glide.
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

impl<R: Reader> TurnByTurn<R> {
    /// What to do, given the last picture.
    pub(super) fn decide(&mut self, context: &Context) -> Next {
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
}
