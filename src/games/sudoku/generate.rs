//! Makes puzzles that have one solution.

use fastrand::Rng;

use super::board::{Board, CELLS};
use super::solve::{Solutions, solve};

/// The puzzle for `seed` and its solution. It has `clues` clues, or a few more where no further one can go.
pub fn generate(seed: u64, clues: usize) -> (Board, Board) {
    let mut rng = Rng::with_seed(seed);
    let mut order: [usize; CELLS] = std::array::from_fn(|at| at);
    rng.shuffle(&mut order);
    let solution = complete(&mut rng, &order);
    rng.shuffle(&mut order);
    let mut puzzle = solution;
    for at in order {
        if puzzle.filled().count() > clues && solve(&puzzle.without([at])) == Solutions::One(solution) {
            puzzle.0[at] = 0;
        }
    }
    (puzzle, solution)
}

/// Puts a random digit that leaves a solution in each cell in turn.
fn complete(rng: &mut Rng, order: &[usize]) -> Board {
    let mut board = Board::EMPTY;
    for &at in order {
        let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
        rng.shuffle(&mut digits);
        for digit in digits {
            board.0[at] = digit;
            match solve(&board) {
                Solutions::One(solution) => return solution,
                Solutions::Several(_) => break,
                Solutions::None => {}
            }
        }
    }
    board
}
