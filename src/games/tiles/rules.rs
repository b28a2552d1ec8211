//! A game of Color Tiles: its score, and one plan for as long as the clicks keep to it.

use super::Board;
use super::solve::{Pace, Solution, solve_at};
use crate::games::{Action, Answer, Budget, Change, Outcome, Plan, Refusal, Rules, SeenBoard, Turn};
use crate::geometry::Cell;
use crate::language::{Phrase, tr};

pub struct TilesRules {
    board: Board,
    /// The tiles that there were at first.
    dealt: usize,
    plan: Option<Solution>,
}

impl TilesRules {
    pub fn new(board: Board) -> Self {
        Self { dealt: board.tile_count(), board, plan: None }
    }

    /// The board after `clicks`, if each of them scores.
    fn after(&self, clicks: impl IntoIterator<Item = Option<Cell>>) -> Option<Board> {
        let mut board = self.board.clone();
        clicks.into_iter().all(|click| click.is_some_and(|cell| !board.click(cell).is_empty())).then_some(board)
    }

    /// What remains of `plan`, if it still ends as well. A person may have made several clicks between two looks.
    fn rest_of(&self, plan: &Solution) -> Option<Solution> {
        let ends_as_well = |clicks: &&[Cell]| {
            self.after(clicks.iter().copied().map(Some)).is_some_and(|board| board.tile_count() == plan.left)
        };
        let rest = (0..plan.clicks.len()).map(|made| &plan.clicks[made..]).find(ends_as_well)?;
        Some(Solution { clicks: rest.into(), left: plan.left })
    }

    fn solve(&mut self, budget: &Budget) -> &Solution {
        let pace = Pace { turn: budget.speed().move_time, lag: budget.speed().moves_under_way };
        let kept = self.plan.as_ref().and_then(|plan| self.rest_of(plan));
        self.plan.insert(kept.unwrap_or_else(|| solve_at(pace, &self.board, budget)))
    }
}

fn remark(solution: &Solution) -> Phrase {
    let (count, left) = (solution.clicks.len(), solution.left);
    Phrase::new(move || match left {
        0 => tr!("plan-full-clear", count = count),
        _ => tr!("plan-best-effort", count = count, left = left),
    })
}

impl Rules for TilesRules {
    fn turn(&self, sent: &[Action]) -> Turn {
        let is_stuck = |board: &Board| board.size().cells().all(|cell| board.taken_by(cell).is_empty());
        let left = self.after(sent.iter().map(|sent| sent.clicked())).filter(is_stuck).map(|board| board.tile_count());
        left.map_or(Turn::Ours, |left| Turn::Over(Outcome::of_score(self.dealt - left, left)))
    }

    fn choose(&mut self, budget: &Budget) -> Result<Plan, Refusal> {
        let solution = self.solve(budget);
        Ok(Plan::new(solution.clicks.iter().copied().map(Action::Click).collect(), Some(remark(solution))))
    }

    fn allows(&self, moves: &[Action]) -> bool {
        self.after(moves.iter().map(|action| action.clicked())).is_some()
    }

    fn judge(&self, _: &[Action], seen: &SeenBoard) -> Change {
        match Board::try_from(&seen.text()) {
            Ok(board) if self.board.has_come_to(&board) => Change::Onward { made: 0 },
            // Or else the last picture caught a falling tile in a cell.
            Ok(board) if board.tile_count() < self.dealt => Change::Undone,
            Ok(_) => Change::NewGame,
            Err(_) => Change::Unexplained,
        }
    }

    fn accept(&mut self, _: &[Action], seen: &SeenBoard) {
        if let Ok(board) = Board::try_from(&seen.text()) {
            (self.dealt, self.board) = (self.dealt.max(board.tile_count()), board);
        }
    }

    fn answer(&mut self, budget: &Budget) -> Answer {
        let solution = self.solve(budget);
        let shortfall = (solution.left > 0).then(|| remark(solution).to_string());
        Answer { text: Cell::list(&solution.clicks), shortfall }
    }
}
