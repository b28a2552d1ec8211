//! Hints for k in a row: advises the person's side alone.

use super::course::{Course, Wishes};
use super::{Board, Chooser, Rule, Variant};
use crate::games::{Advice, Budget, Coach, Hint, Options, Reading, Refusal};
use crate::geometry::Cell;

pub struct RowCoach {
    rule: Rule,
    choose: Chooser,
    wishes: Wishes,
    /// The game as last seen, with the person in our seat.
    course: Option<Course>,
    hinted: Option<Cell>,
}

impl RowCoach {
    pub fn new(variant: Variant, options: &Options) -> Self {
        let choose = (variant.chooser)(variant.rule, options);
        Self { rule: variant.rule, choose, wishes: Wishes::of(options), course: None, hinted: None }
    }
}

impl Coach for RowCoach {
    fn advise(&mut self, reading: &Reading, budget: &Budget) -> Result<Advice, Refusal> {
        let board: Board = reading.parse()?;
        let followed = self.course.take().and_then(|course| course.after_hint(board.clone(), self.hinted));
        let course = self.course.insert(followed.unwrap_or_else(|| Course::new(board, self.rule, self.wishes)));
        match course.outcome() {
            Some(_) if course.was_over_at_the_start() => return Err(Refusal::AlreadyOver),
            Some(outcome) => return Ok(Advice::Finished(outcome)),
            None => {}
        }
        let best = course.is_our_turn().then(|| (self.choose)(&course.board, course.ours, budget)).flatten();
        let Some((cell, remark)) = best else { return Ok(Advice::Wait) };
        self.hinted = Some(cell);
        Ok(Advice::Move(Hint::click(cell, remark, course.outcome_of(&course.board.with(cell, course.ours)))))
    }
}
