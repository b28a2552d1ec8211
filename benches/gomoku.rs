//! The Gomoku engine's speed and punctuality, on one core and on all: `cargo bench --bench gomoku`.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use gridling::games::Budget;
use gridling::games::gomoku::engine::{Analysis, Engine};
use gridling::games::inarow::{Board, Rule};
use gridling::geometry::Cell;

const RULE: Rule = Rule::FiveOrMore;
const THINK: Duration = Duration::from_millis(100);
/// How many searches that use all their time are measured for each row.
const SEARCHES: usize = 40;

/// Four stones strewn away from the middle, which leaves black little of the first move's advantage.
fn opening(side: usize, seed: u64) -> Board {
    let (mut board, mut rng) = (Board::empty(side), fastrand::Rng::with_seed(seed));
    while board.pieces().count() < 4 {
        let cell = Cell::new(rng.usize(..6), rng.usize(1..side - 1));
        board[cell] = board[cell].or(Some(board.to_move()));
    }
    board
}

/// Searches from games of the engine against itself. Forced and won positions are answered early, and say nothing of speed.
fn searches(side: usize, threads: Option<NonZeroUsize>) -> Vec<(Analysis, Duration)> {
    let (mut all, mut engine, mut games) = (Vec::new(), Engine::new(threads), 0);
    while all.len() < SEARCHES {
        let mut board = opening(side, games);
        games += 1;
        while board.end(RULE).is_none() && board.pieces().count() < 24 {
            let began = Instant::now();
            let found =
                engine.analyse(&board, board.to_move(), RULE, &Budget::new(THINK)).expect("the board is not full");
            all.extend(began.elapsed().checked_sub(THINK).map(|late| (found, late)));
            board[found.best] = Some(board.to_move());
        }
    }
    all
}

fn main() {
    for (side, threads, cores) in
        [(15, Some(NonZeroUsize::MIN), "one core"), (15, None, "all cores"), (26, None, "all cores")]
    {
        let all = searches(side, threads);
        let nodes: u64 = all.iter().map(|(found, _)| found.nodes).sum();
        let (mut depths, mut lateness): (Vec<_>, Vec<_>) = all.iter().map(|&(found, late)| (found.depth, late)).unzip();
        depths.sort_unstable();
        lateness.sort_unstable();
        println!(
            "{side} lines, {cores}, {THINK:?}: {:.2} million positions a second, median depth {}; late by {:.1?}, at worst {:.1?}",
            nodes as f64 / THINK.as_secs_f64() / all.len() as f64 / 1e6,
            depths[all.len() / 2],
            lateness[all.len() / 2],
            lateness[all.len() - 1],
        );
    }
}
