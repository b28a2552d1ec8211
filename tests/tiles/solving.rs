//! Plans, replayed by the plain rules.

use std::collections::HashMap;
use std::time::Duration;

use gridling::games::Budget;
use gridling::games::tiles::{Board, solve::solve};
use gridling::geometry::Size;

/// The tiles left and the clicks made by the plan found within `millis`.
fn played(board: &Board, millis: u64) -> (usize, usize) {
    let (solution, mut rest) = (solve(board, &Budget::new(Duration::from_millis(millis))), board.clone());
    for &cell in &solution.clicks {
        assert!(!rest.click(cell).is_empty(), "a miss at {cell} on {board}");
    }
    assert_eq!(solution.left, rest.tile_count(), "{board}");
    (solution.left, solution.clicks.len())
}

/// The same for the best plan there is.
fn best(board: &Board, known: &mut HashMap<String, (usize, usize)>) -> (usize, usize) {
    if let Some(&found) = known.get(&board.to_string()) {
        return found;
    }
    let mut found = (board.tile_count(), 0);
    for cell in board.size().cells() {
        let mut next = board.clone();
        if !next.click(cell).is_empty() {
            let (left, clicks) = best(&next, known);
            found = found.min((left, clicks + 1));
        }
    }
    known.insert(board.to_string(), found);
    found
}

#[test]
fn a_thousand_boards_are_cleared() {
    for seed in 0..1000 {
        assert_eq!(played(&Board::deal(seed), 0).0, 0, "seed {seed}");
    }
}

#[test]
fn shortened_plans_are_still_right() {
    let lengths = |millis| {
        (0..8)
            .map(|seed| played(&Board::deal(seed), millis))
            .inspect(|(left, _)| assert_eq!(*left, 0))
            .map(|(_, clicks)| clicks)
            .sum::<usize>()
    };
    assert!(lengths(300) < lengths(0));
}

#[test]
fn small_boards_get_the_best_score_in_the_fewest_clicks() {
    let mut uncleared = 0;
    for seed in 0..150 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let board = Board::deal_sized(Size { cols: 5, rows: 4 }, &[0; 3].map(|_| rng.usize(2..=4)), seed);
        let expected = best(&board, &mut HashMap::new());
        assert_eq!(played(&board, 10_000), expected, "{board}");
        uncleared += usize::from(expected.0 > 0);
    }
    assert!((10..140).contains(&uncleared), "both kinds were tried");
}

#[test]
fn other_sizes_and_counts_are_cleared() {
    let boards: [(usize, usize, &[usize]); 4] = [
        (10, 18, &[16; 6]),
        (40, 30, &[26; 26]),
        (64, 64, &[200; 10]),
        (23, 15, &[23, 17, 21, 19, 20, 25, 15, 20, 22, 18]),
    ];
    for (cols, rows, counts) in boards {
        // Odd counts take a beam search, which needs its time on a busy machine too.
        let think = if counts[0] % 2 == 1 { 2500 } else { 400 };
        assert_eq!(played(&Board::deal_sized(Size { cols, rows }, counts, 1), think).0, 0, "{cols} x {rows}");
    }
}
