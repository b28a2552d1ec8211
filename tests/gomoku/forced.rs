//! Forced wins and defences, each proved by the plain search.

use gridling::games::gomoku::Outlook;
use gridling::games::gomoku::engine::position::Position;
use gridling::games::inarow::{Board, Rule};

use crate::plain::{Prover, bit, stones};
use crate::{RULES, strewn, to_depth};

/// Seeded positions on nine lines under each rule in turn, with the plain search for that rule.
fn positions(count: u64, mut check: impl FnMut(&Board, Rule, &Prover)) {
    let provers = RULES.map(Prover::new);
    for (seed, (rule, prover)) in (0..count).zip(RULES.into_iter().zip(&provers).cycle()) {
        check(&strewn(seed, rule, 9, 40), rule, prover);
    }
}

#[test]
fn it_finds_every_win_in_three_or_four_and_its_move_keeps_the_win() {
    let mut found = [0; 2];
    positions(600, |board, rule, prover| {
        let [own, other] = stones(board, board.to_move());
        // A forced block is played without a search.
        if prover.wins([other, own], 1) {
            return;
        }
        let Some(moves @ 3..) = (1..=4).find(|&moves| prover.wins([own, other], moves)) else { return };
        found[moves as usize - 3] += 1;
        let analysis = to_depth(board, rule, 8);
        let Outlook::WinsIn(promised) = analysis.outlook else { panic!("a win in {moves} was missed: {board}") };
        assert!(promised >= moves, "it promises {promised} for {moves}: {board}");
        assert!(promised > 4 || prover.loses([other, own | bit(analysis.best)], promised - 1), "{board}");
    });
    assert!(found.iter().all(|&count| count >= 15), "only {found:?} came up");
}

#[test]
fn it_promises_no_short_win_that_is_not_there() {
    let mut promises = 0;
    positions(300, |board, rule, prover| {
        if let Outlook::WinsIn(moves @ ..=4) = to_depth(board, rule, 4).outlook {
            promises += 1;
            assert!(prover.wins(stones(board, board.to_move()), moves), "{board}");
        }
    });
    assert!(promises > 50, "only {promises} came up");
}

#[test]
fn it_finds_one_of_the_few_defences_against_a_win_in_three() {
    let mut defended = 0;
    positions(400, |board, rule, prover| {
        let [own, other] = stones(board, board.to_move());
        if !prover.wins([other, own], 3) || prover.wins([other, own], 1) || prover.wins([own, other], 2) {
            return;
        }
        let holding: Vec<_> = board.empties().filter(|&cell| !prover.wins([other, own | bit(cell)], 3)).collect();
        if (1..=8).contains(&holding.len()) {
            defended += 1;
            assert!(holding.contains(&to_depth(board, rule, 5).best), "{board}");
        }
    });
    assert!(defended > 40, "only {defended} came up");
}

#[test]
fn every_move_that_it_leaves_out_near_the_stones_loses() {
    let mut left_out = 0;
    positions(400, |board, rule, prover| {
        let (position, [own, other]) = (Position::new(board, board.to_move(), rule), stones(board, board.to_move()));
        if position.verdict().is_none() && position.forced_block().is_none() {
            let mut tried = Vec::new();
            position.candidates(&mut tried);
            for point in position.near_stones().points().filter(|&point| tried.iter().all(|it| it.point != point)) {
                left_out += 1;
                assert!(prover.wins([other, own | bit(point.cell())], 3), "{} on {board}", point.cell());
            }
        }
    });
    assert!(left_out > 1000, "only {left_out} came up");
}
