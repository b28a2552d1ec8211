//! The engine in whole games, and with little or no time.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gridling::games::Budget;
use gridling::games::gomoku::Outlook;
use gridling::games::gomoku::engine::{Analysis, Engine, Limits};
use gridling::games::inarow::{Board, End, Rule, Side};
use gridling::geometry::Cell;

use crate::{RULES, to_depth};

fn on_one_core(board: &Board, rule: Rule, budget: &Budget) -> Analysis {
    Engine::new(NonZeroUsize::new(1)).analyse(board, board.to_move(), rule, budget).unwrap()
}

fn at_once(board: &Board, rule: Rule) -> Analysis {
    on_one_core(board, rule, &Budget::new(Duration::ZERO))
}

fn strewn(seed: u64, rule: Rule) -> Board {
    crate::strewn(seed, rule, [9, 12, 26][seed as usize % 3], 60)
}

/// Whether `side`, to move, makes five within `moves` moves of which all but the last are fours.
fn wins_by_fours(board: &Board, side: Side, rule: Rule, moves: u32) -> bool {
    let four_wins = |cell| {
        let board = board.with(cell, side);
        let fives: Vec<_> = board.winning_moves(side, rule).collect();
        !fives.is_empty()
            && board.winning_moves(!side, rule).next().is_none()
            && wins_by_fours(&board.with(fives[0], !side), side, rule, moves - 1)
    };
    board.winning_moves(side, rule).next().is_some() || (moves > 1 && board.empties().any(four_wins))
}

#[test]
fn with_no_time_it_still_takes_a_win_and_makes_a_forced_block() {
    let (mut wins, mut blocks) = (0, 0);
    for (seed, rule) in (0..600).zip(RULES.into_iter().cycle()) {
        let board = strewn(seed, rule);
        let [ours, theirs] =
            [board.to_move(), !board.to_move()].map(|side| board.winning_moves(side, rule).collect::<Vec<_>>());
        let best = at_once(&board, rule).best;
        assert!(board[best].is_none(), "{board}");
        if !ours.is_empty() {
            wins += 1;
            assert!(ours.contains(&best), "{board}");
        } else if !theirs.is_empty() {
            blocks += 1;
            assert!(theirs.contains(&best), "{board}");
        }
    }
    assert!(wins > 20 && blocks > 20, "only {wins} wins and {blocks} blocks came up");
}

#[test]
fn it_finds_the_wins_by_fours_that_a_plain_search_proves() {
    let mut found = 0;
    for (seed, rule) in (0..900).step_by(3).zip(RULES.into_iter().cycle()) {
        let board = strewn(seed, rule);
        if wins_by_fours(&board, board.to_move(), rule, 4) && !wins_by_fours(&board, board.to_move(), rule, 2) {
            found += 1;
            assert!(matches!(to_depth(&board, rule, 2).outlook, Outlook::WinsIn(_)), "{board}");
        }
    }
    assert!(found > 10, "only {found} came up");
}

#[test]
fn a_win_that_it_announces_is_won_against_a_deeper_defence() {
    let mut announced = 0;
    for (seed, rule) in (0..120).zip(RULES.into_iter().cycle()) {
        let mut board = strewn(seed, rule);
        let (start, winner) = (board.clone(), board.to_move());
        if matches!(to_depth(&board, rule, 3).outlook, Outlook::WinsIn(3..)) {
            announced += 1;
            while board.end(rule).is_none() {
                let side = board.to_move();
                board = board.with(to_depth(&board, rule, if side == winner { 4 } else { 5 }).best, side);
            }
            assert!(matches!(board.end(rule), Some(End::Win { side, .. }) if side == winner), "{start}");
        }
    }
    assert!(announced > 10, "only {announced} came up");
}

#[test]
fn it_answers_an_open_three() {
    let board: Board =
        "x......../........./........./...ooo.../........./........./........./........./x.......x".parse().unwrap();
    for rule in RULES {
        assert!([Cell::new(3, 2), Cell::new(3, 6)].contains(&to_depth(&board, rule, 4).best));
    }
}

#[test]
fn a_stop_or_a_spent_budget_ends_the_search_within_a_few_thousand_positions() {
    let board = Board::empty(15).with(Cell::new(7, 7), Side::X).with(Cell::new(6, 8), Side::O);
    let stopped = Budget::new(Duration::MAX).stopped_by(Arc::new(AtomicBool::new(true)));
    assert!(on_one_core(&board, Rule::FiveOrMore, &stopped).nodes < 2000);
    assert!(at_once(&board, Rule::FiveOrMore).nodes < 2000);
}

#[test]
fn it_plays_a_small_board_to_the_end_from_the_middle() {
    for rule in RULES {
        let mut board = Board::empty(9);
        assert_eq!(at_once(&board, rule).best, Cell::new(4, 4));
        while board.end(rule).is_none() {
            let best = to_depth(&board, rule, 2).best;
            assert!(board[best].is_none(), "{board}");
            board = board.with(best, board.to_move());
        }
    }
}

#[test]
fn a_forced_block_is_played_without_a_search_however_long_it_may_think() {
    let board: Board =
        "x.x....../........./........./.xoooo.../........./........./........./........./x........".parse().unwrap();
    let analysis = on_one_core(&board, Rule::FiveOrMore, &Budget::new(Duration::from_secs(3600)));
    assert_eq!((analysis.best, analysis.depth), (Cell::new(3, 6), 0));
}

#[test]
fn on_several_threads_it_beats_a_shallow_search_on_any_board_under_either_rule() {
    for (side, rule) in [13, 15, 22, 26].into_iter().zip(RULES.into_iter().cycle()) {
        let (mut board, mut engine) = (Board::empty(side), Engine::new(NonZeroUsize::new(3)));
        engine.limits = Limits { effort: 20_000, ..Limits::NONE };
        while board.end(rule).is_none() {
            let best = match board.to_move() {
                Side::X => engine.analyse(&board, Side::X, rule, &Budget::new(Duration::MAX)).unwrap().best,
                Side::O => to_depth(&board, rule, 1).best,
            };
            assert!(board[best].is_none(), "{board}");
            board = board.with(best, board.to_move());
        }
        assert!(matches!(board.end(rule), Some(End::Win { side: Side::X, .. })), "{board}");
    }
}
