//! One puzzle: its solution, and the order in which a person is best told of it.

use super::board::{Board, CELLS, SIZE, are_peers};
use super::choices::HINTS;
use super::solve::{Solutions, solve};
use crate::games::{
    AMBIGUOUS, Action, Answer, Budget, Change, Options, Outcome, PLAY_AMBIGUOUS, Plan, Refusal, Rules, SeenBoard, Turn,
};
use crate::geometry::Cell;
use crate::language::tr;

pub struct SudokuRules {
    /// The puzzle as it was first seen, and as it now stands.
    start: Board,
    board: Board,
    solution: Option<Board>,
    /// The cell that was last named first. It stays the hint until it is filled.
    named: Option<usize>,
    plays_ambiguous: bool,
    hints_all: bool,
}

impl SudokuRules {
    pub fn new(board: Board, options: &Options) -> Self {
        let (plays_ambiguous, hints_all) =
            (options.value(&AMBIGUOUS) == PLAY_AMBIGUOUS.value, options.value(&HINTS) == "all");
        Self { start: board, board, solution: None, named: None, plays_ambiguous, hints_all }
    }

    /// The solution, or one of several if the person has chosen so.
    fn solve(&self) -> Result<Board, Refusal> {
        match solve(&self.start) {
            Solutions::None if self.start.conflicts().is_empty() => Err(Refusal::NoSolution),
            Solutions::None => Err(Refusal::Conflict(self.start.conflicts())),
            Solutions::Several(_) if !self.plays_ambiguous => Err(Refusal::SeveralSolutions),
            Solutions::One(solution) | Solutions::Several(solution) => Ok(solution),
        }
    }

    /// How many digits the row, column and box of a cell leave for it.
    fn candidates(&self, at: usize) -> u32 {
        let peers = self.board.filled().filter(|&other| are_peers(at, other));
        9 - peers.fold(0_u16, |digits, other| digits | 1 << self.board.0[other]).count_ones()
    }
}

impl Rules for SudokuRules {
    fn turn(&self, sent: &[Action]) -> Turn {
        let board = self.board.after(sent);
        if board.empty().count() == 0 && board.conflicts().is_empty() {
            Turn::Over(Outcome::Solved)
        } else {
            Turn::Ours
        }
    }

    /// A mistake to put right comes first, and then the cell that is easiest to see.
    fn choose(&mut self, _: &Budget) -> Result<Plan, Refusal> {
        let solution = self.solution.map_or_else(|| self.solve(), Ok)?;
        let mut due: Vec<usize> = (0..CELLS).filter(|&at| self.board.0[at] != solution.0[at]).collect();
        due.sort_by_cached_key(|&at| (self.board.0[at] == 0, Some(at) != self.named, self.candidates(at)));
        (self.solution, self.named) = (Some(solution), due.first().copied());
        let moves = due.iter().map(|&at| Action::Enter(SIZE.cell(at), solution.0[at])).collect();
        Ok(Plan { moves, hinted: if self.hints_all { due.len() } else { 1 }, remark: None })
    }

    fn allows(&self, moves: &[Action]) -> bool {
        self.turn(moves) != Turn::Ours
    }

    /// A person may erase a few entries of their own. Where most are gone, it is another puzzle.
    fn judge(&self, _: &[Action], seen: &SeenBoard) -> Change {
        let Ok(board) = Board::parse(&seen.text()) else { return Change::Unexplained };
        let kept = self.start.filled().filter(|&at| board.0[at] == self.start.0[at]).count();
        let goes_on = self.solution.is_some() && 4 * kept >= 3 * self.start.filled().count();
        if goes_on { Change::Onward { made: 0 } } else { Change::NewGame }
    }

    fn accept(&mut self, _: &[Action], seen: &SeenBoard) {
        self.board = Board::parse(&seen.text()).unwrap_or(self.board);
    }

    fn answer(&mut self, _: &Budget) -> Answer {
        match self.solve() {
            Ok(solution) => Answer { text: solution.line(), shortfall: None },
            Err(Refusal::SeveralSolutions) => Answer::none(tr!("text-several-solutions")),
            Err(Refusal::Conflict(cells)) => Answer::none(tr!("text-conflict", cells = Cell::list(&cells))),
            Err(_) => Answer::none(tr!("text-no-solution")),
        }
    }
}
