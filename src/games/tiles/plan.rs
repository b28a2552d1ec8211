//! A plan being carried out: which clicks are sent, and which may safely go next.

use super::Board;
use crate::games::MoveId;
use crate::geometry::Cell;

/// How far down the plan a click may be fetched from, when those before it have to wait.
const LOOKAHEAD: usize = 24;

/// One click of a plan.
#[derive(Clone, Debug)]
pub struct Step {
    pub id: MoveId,
    pub click: Cell,
    pub takes: Vec<Cell>,
}

/// The clicks that remain. Those that are sent come first, and work in any order.
pub struct Plan {
    steps: Vec<Step>,
    sent: usize,
}

impl Plan {
    /// The plan that makes `clicks` on `board`.
    pub fn new(board: &Board, clicks: &[Cell]) -> Self {
        let mut board = board.clone();
        let step = |(at, &click)| Step { id: MoveId(at), click, takes: board.click(click) };
        Self { steps: clicks.iter().enumerate().map(step).collect(), sent: 0 }
    }

    pub fn clicks(&self) -> impl Iterator<Item = Cell> {
        self.steps.iter().map(|step| step.click)
    }

    /// The clicks that are sent and not confirmed.
    pub fn sent(&self) -> &[Step] {
        &self.steps[..self.sent]
    }

    pub fn is_all_sent(&self) -> bool {
        self.sent == self.steps.len()
    }

    /// Drops a sent click, which the board has shown to be made.
    pub fn confirm(&mut self, id: MoveId) -> Option<Step> {
        let at = self.sent().iter().position(|step| step.id == id)?;
        self.sent -= 1;
        Some(self.steps.remove(at))
    }

    /// Makes a sent click the next one to send.
    pub fn take_back(&mut self, id: MoveId) {
        if let Some(step) = self.confirm(id) {
            self.steps.insert(self.sent, step);
        }
    }

    /// Marks as sent the first click that is `ready`, is right on `board` whichever of the sent
    /// ones are made, and leaves the rest of the plan as it is.
    pub fn send(&mut self, board: &Board, ready: impl Fn(&Step) -> bool) -> Option<&Step> {
        let unseen_by = |a: &Step, b: &Step| !board.in_sight(b.click).any(|cell| a.takes.contains(&cell));
        let at = (self.sent..self.steps.len()).take(LOOKAHEAD).find(|&at| {
            let step = &self.steps[at];
            let overtaken = &self.steps[self.sent..at];
            board.taken_by(step.click) == step.takes
                && ready(step)
                && self.sent().iter().all(|sent| unseen_by(sent, step) && unseen_by(step, sent))
                && replays(board, self.sent().iter().chain([step]).chain(overtaken))
        })?;
        self.steps[self.sent..=at].rotate_right(1);
        self.sent += 1;
        self.sent().last()
    }
}

/// Whether each of `steps` takes what it should, in this order.
fn replays<'a>(board: &Board, steps: impl IntoIterator<Item = &'a Step>) -> bool {
    let mut board = board.clone();
    steps.into_iter().all(|step| board.click(step.click) == step.takes)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::games::Budget;
    use crate::games::tiles::solve::solve;

    #[test]
    fn sent_clicks_are_right_whichever_of_them_are_ignored() {
        let mut widest = 0;
        for seed in 0..30 {
            let rng = std::cell::RefCell::new(fastrand::Rng::with_seed(seed));
            let mut board = Board::deal(seed);
            let mut plan = Plan::new(&board, &solve(&board, &Budget::new(Duration::ZERO)).clicks);
            while !plan.is_all_sent() {
                while plan.send(&board, |_| rng.borrow_mut().bool()).is_some() {}
                widest = widest.max(plan.sent().len());
                for step in plan.sent().to_vec() {
                    if rng.borrow_mut().u8(..4) == 0 {
                        plan.take_back(step.id);
                    } else {
                        assert_eq!(board.click(step.click), step.takes, "seed {seed}");
                        plan.confirm(step.id);
                    }
                }
            }
            assert_eq!(board.tile_count(), 0, "seed {seed}");
        }
        assert!(widest > 4, "batches were tried");
    }
}
