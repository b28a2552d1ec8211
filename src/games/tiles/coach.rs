//! Hints for Color Tiles: one plan for as long as the person keeps to it.

use super::Board;
use super::solve::{Solution, solve};
use crate::games::{Advice, Budget, Coach, Hint, Outcome, Reading, Refusal};

#[derive(Default)]
pub struct TilesCoach {
    plan: Option<Solution>,
    /// The tiles that there were at first.
    dealt: usize,
}

/// What remains of `plan`, if it still ends as well on `board`. The person may have made several clicks between two looks.
fn rest_of(plan: &Solution, board: &Board) -> Option<Solution> {
    (0..plan.clicks.len()).find_map(|made| {
        let (mut board, clicks) = (board.clone(), &plan.clicks[made..]);
        let scores = |&cell| board.size().contains(cell) && !board.click(cell).is_empty();
        (clicks.iter().all(scores) && board.tile_count() == plan.left)
            .then(|| Solution { clicks: clicks.into(), left: plan.left })
    })
}

impl Coach for TilesCoach {
    fn advise(&mut self, reading: &Reading, budget: &Budget) -> Result<Advice, Refusal> {
        let board: Board = reading.parse()?;
        self.dealt = self.dealt.max(board.tile_count());
        let kept = self.plan.as_ref().and_then(|plan| rest_of(plan, &board));
        let plan = self.plan.insert(kept.unwrap_or_else(|| solve(&board, budget)));
        let outcome = match (self.dealt - plan.left, plan.left) {
            (score, 0) => Outcome::Cleared { score },
            (score, left) => Outcome::NoMovesLeft { score, left },
        };
        Ok(match plan.clicks[..] {
            [] => Advice::Finished(outcome),
            [cell, ref later @ ..] => {
                Advice::Move(Hint::click(cell, Some(plan.remark()), later.is_empty().then_some(outcome)))
            }
        })
    }
}
