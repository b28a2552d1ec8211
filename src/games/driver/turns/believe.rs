//! Reads each new picture, and moves the confirmed game on to it once that can be believed.

use super::{GONE, LastMove, MoveState, PREVIEW_FADES, TurnByTurn, sent_moves};
use crate::games::driver::view::ColouredBoard;
use crate::games::driver::{Next, Pointer, rules_at};
use crate::games::{Action, Change, Clarity, Mark, Reader, Reading, SeenBoard};
use crate::geometry::{Cell, Frame};

/// A board whose cells are within this share of their old size has not been zoomed.
const SAME_SCALE: f32 = 0.05;

impl<R: Reader> TurnByTurn<R> {
    /// Reads a new picture.
    pub(super) fn look(&mut self, frame: &Frame) {
        let reading = self.reader.read(frame);
        if let Some(reading) = reading.as_ref().filter(|reading| reading.grid.size() != self.grid.size()) {
            self.start_over_on(reading);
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
    fn start_over_on(&mut self, reading: &Reading) {
        let grid = reading.grid;
        let empty = ColouredBoard::of(&Reading::new(grid, vec![Mark::EMPTY; grid.size().area()]));
        let Ok(rules) = rules_at(self.game, &empty.board, &self.options) else { return };
        (self.grid, self.rules, self.confirmed) = (grid, rules, empty);
        self.sent = self
            .sent
            .take()
            .and_then(|sent| Some(LastMove { action: Action::Click(grid.cell_at(sent.aim?)?), ..sent }));
        self.plan.clear();
        let has_button = !self.hidden.is_empty() && reading.can_be_played_around();
        self.hidden = if has_button { reading.doubtful.clone() } else { Vec::new() };
    }

    /// Moves the confirmed game on to what is seen, if that can be believed.
    pub(super) fn confirm(&mut self) {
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
    pub(super) fn shows_only_our_hover(&self) -> bool {
        self.second_click.is_trying_hover() && self.plan.front().is_some_and(|action| action.cells() == self.changed())
    }

    /// Whether the board shows nothing new, but perhaps for something unclear where we have clicked.
    pub(super) fn lacks_our_click(&self) -> bool {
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

    /// Whether the board that reads as `reading` is ours, and not another of the same game.
    pub(super) fn is_our_board(&self, reading: &Reading) -> bool {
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
