//! Hints for Sudoku: a mistake to put right, else the cell that is easiest to see, or all of them.

use super::rules::{self, Board, CELLS, SIZE, are_peers};
use super::{HINTS, solution};
use crate::games::{Advice, Budget, Coach, Hint, Options, Outcome, Reading, Refusal, Tip};

pub struct SudokuCoach {
    options: Options,
    /// The puzzle as it was first seen, and its solution.
    known: Option<(Board, Board)>,
    /// The cell that was last named. It stays the hint until it is filled.
    named: Option<usize>,
}

impl SudokuCoach {
    pub fn new(options: &Options) -> Self {
        Self { options: options.clone(), known: None, named: None }
    }
}

/// How many digits the row, column and box of a cell leave for it.
fn candidates(board: &Board, at: usize) -> usize {
    (1..=9).filter(|&digit| !board.filled().any(|other| board.0[other] == digit && are_peers(at, other))).count()
}

impl Coach for SudokuCoach {
    fn advise(&mut self, reading: &Reading, _: &Budget) -> Result<Advice, Refusal> {
        if !reading.doubtful.is_empty() {
            return Err(Refusal::Doubtful(reading.doubtful.clone()));
        }
        let board: Board = reading.parse()?;
        // A person may erase a few entries of their own. Where most are gone, it is another puzzle.
        let goes_on = |(first, _): &(Board, Board)| {
            4 * first.filled().filter(|&at| board.0[at] == first.0[at]).count() >= 3 * first.filled().count()
        };
        let (_, solved) = match self.known.filter(goes_on) {
            Some(known) => known,
            None => *self.known.insert((board, solution(&board, &self.options)?)),
        };
        let due: Vec<usize> = (0..CELLS).filter(|&at| board.0[at] != solved.0[at]).collect();
        let urgency = |&&at: &&usize| (board.0[at] == 0, Some(at) != self.named, candidates(&board, at));
        let Some(&first) = due.iter().min_by_key(urgency) else { return Ok(Advice::Finished(Outcome::Solved)) };
        self.named = Some(first);
        let shown = if self.options.value(&HINTS) == "all" { &due[..] } else { &[first] };
        let tips = shown.iter().map(|&at| Tip { cell: SIZE.cell(at), symbol: Some(rules::symbol(solved.0[at])) });
        Ok(Advice::Move(Hint {
            tips: tips.collect(),
            remark: None,
            ending: (due.len() == 1).then_some(Outcome::Solved),
        }))
    }
}
