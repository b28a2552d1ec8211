//! A plan being carried out: which clicks are sent, and which may safely go next.

use crate::games::driver::MoveId;
use crate::games::tiles::Board;
use crate::geometry::Cell;

/// One click of a plan.
#[derive(Clone, Debug)]
pub struct PlannedClick {
    pub id: MoveId,
    pub click: Cell,
    pub takes: Vec<Cell>,
}

/// The clicks that remain. Those that are sent come first, and work in any order.
pub struct ClickPlan {
    steps: Vec<PlannedClick>,
    sent: usize,
}

impl ClickPlan {
    /// The plan that makes `clicks` on `board`.
    pub fn new(board: &Board, clicks: &[Cell]) -> Self {
        let mut board = board.clone();
        let step = |(at, &click)| PlannedClick { id: MoveId(at), click, takes: board.click(click) };
        Self { steps: clicks.iter().enumerate().map(step).collect(), sent: 0 }
    }

    pub fn clicks(&self) -> impl Iterator<Item = Cell> {
        self.steps.iter().map(|step| step.click)
    }

    /// The clicks that are sent and not confirmed.
    pub fn sent(&self) -> &[PlannedClick] {
        &self.steps[..self.sent]
    }

    pub fn is_all_sent(&self) -> bool {
        self.sent == self.steps.len()
    }

    /// Whether one click is still to be sent.
    pub fn is_at_last_click(&self) -> bool {
        self.sent + 1 == self.steps.len()
    }

    /// Drops a sent click, which the board has shown to be made.
    pub fn confirm(&mut self, id: MoveId) -> Option<PlannedClick> {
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
    pub fn send(&mut self, board: &Board, ready: impl Fn(&PlannedClick) -> bool) -> Option<&PlannedClick> {
        let at = (self.sent..self.steps.len()).find(|&at| {
            let step = &self.steps[at];
            let overtaken = &self.steps[self.sent..at];
            board.taken_by(step.click) == step.takes
                && ready(step)
                && are_independent(board, self.sent().iter().chain([step]))
                && replays(board, self.sent().iter().chain([step]).chain(overtaken))
        })?;
        self.steps[self.sent..=at].rotate_right(1);
        self.sent += 1;
        self.sent().last()
    }
}

/// Whether each of `steps`, which are all right on `board`, takes the same whichever others are made before it.
fn are_independent<'a>(board: &Board, steps: impl Iterator<Item = &'a PlannedClick> + Clone) -> bool {
    let colour = |cell: Cell| board.get(cell).map_or(0, |colour| 1_u32 << colour.index());
    let may_be_gone = |cell: Cell| steps.clone().any(|step| step.takes.contains(&cell));
    let is_own = |cell: &Cell| steps.clone().filter(|step| step.takes.contains(cell)).count() == 1;
    let takes_no_more = |step: &PlannedClick| {
        let mut seen = step.takes.iter().fold(0, |colours, &cell| colours | colour(cell));
        let other_ways = board.rays(step.click).filter(|ray| !ray.clone().any(|cell| step.takes.contains(&cell)));
        other_ways.into_iter().all(|ray| {
            let tiles = ray.filter(|&cell| board.get(cell).is_some());
            let in_front = tiles.clone().take_while(|&cell| may_be_gone(cell)).count();
            let possible = tiles.take(in_front + 1).fold(0, |colours, cell| colours | colour(cell));
            let matches = seen & possible != 0;
            seen |= possible;
            !matches
        })
    };
    steps.clone().all(|step| step.takes.iter().all(is_own) && takes_no_more(step))
}

/// Whether each of `steps` takes what it should, in this order.
fn replays<'a>(board: &Board, steps: impl IntoIterator<Item = &'a PlannedClick>) -> bool {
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
            let mut plan = ClickPlan::new(&board, &solve(&board, &Budget::new(Duration::ZERO)).clicks);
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
