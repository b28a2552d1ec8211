//! Plays around the few cells that a floating button hides, where the rest of the puzzle settles them.

use super::watch::SudokuWatch;
use crate::games::sudoku::board::{Board, SIZE};
use crate::games::sudoku::read::MAX_HIDDEN;
use crate::games::sudoku::solve::{Solutions, solve};
use crate::games::{Action, Refusal};
use crate::language::{Phrase, tr};

/// The cells to leave alone if those are `doubtful`, each with its answer. `None` if the puzzle needs them.
pub fn cells_to_leave(board: &Board, doubtful: &[usize], watch: &SudokuWatch) -> Option<Vec<(usize, u8)>> {
    let cells = cells_under_a_button(board, doubtful, watch);
    let mut rest = *board;
    cells.iter().for_each(|&at| rest.0[at] = 0);
    let Solutions::One(solution) = solve(&rest) else { return None };
    (doubtful.len() <= MAX_HIDDEN).then(|| cells.into_iter().map(|at| (at, solution.0[at])).collect())
}

/// The `doubtful` cells, and the empty ones beside them that the same button may cover.
pub fn cells_under_a_button(board: &Board, doubtful: &[usize], watch: &SudokuWatch) -> Vec<usize> {
    let is_beside_one = |at: usize| doubtful.iter().any(|&other| SIZE.cell(at).steps_to(SIZE.cell(other)) <= 1);
    // The plain face of a button reads as an empty cell, but not as one of the same colour.
    let is_odd = |at: usize| {
        !board.empty().any(|other| !is_beside_one(other) && watch.looks[at].has_the_middle_of(&watch.looks[other]))
    };
    let covered = board.empty().filter(|&at| !doubtful.contains(&at) && is_beside_one(at) && is_odd(at));
    doubtful.iter().copied().chain(covered).collect()
}

/// What to say once only these `cells` are left.
pub fn left_out(cells: &[(usize, u8)]) -> Refusal {
    let entries =
        Action::list(&cells.iter().map(|&(at, digit)| Action::Enter(SIZE.cell(at), digit)).collect::<Vec<_>>());
    Refusal::OwnReason { words: Phrase::new(move || tr!("cells-left-out", entries = entries.as_str())), waiver: None }
}
