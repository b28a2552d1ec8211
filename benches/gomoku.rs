//! The Gomoku engine's speed, punctuality and strength: `cargo bench --bench gomoku [-- GAMES]`.

use std::time::{Duration, Instant};

use gridling::games::Budget;
use gridling::games::gomoku::engine::{Analysis, FULL_DEPTH, analyse};
use gridling::games::inarow::{Board, End, Rule, Side};
use gridling::geometry::Cell;

const RULE: Rule = Rule::FiveOrMore;
const THINK: Duration = Duration::from_millis(100);
/// The depth of the opponent: the same engine, looking one move and its reply ahead.
const SHALLOW: u32 = 2;

/// Four stones strewn away from the middle, which leaves black little of the first move's advantage.
fn opening(seed: u64) -> Board {
    let (mut board, mut rng) = (Board::empty(15), fastrand::Rng::with_seed(seed));
    while board.pieces().count() < 4 {
        let cell = Cell::new(rng.usize(..6), rng.usize(1..14));
        board[cell] = board[cell].or(Some(board.to_move()));
    }
    board
}

fn main() {
    let games = std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(20_u64);
    let (mut searches, mut won, mut drawn) = (Vec::<(Analysis, Duration)>::new(), 0, 0);
    for game in 0..games {
        let (mut board, ours) = (opening(game / 2), Side::BOTH[game as usize % 2]);
        while board.end(RULE).is_none() {
            let (side, began) = (board.to_move(), Instant::now());
            let depth = if side == ours { FULL_DEPTH } else { SHALLOW };
            let analysis = analyse(&board, side, RULE, depth, &Budget::new(THINK)).expect("the board is not full");
            // Forced and won positions are answered early, and say nothing of speed.
            searches.extend((side == ours && began.elapsed() >= THINK).then(|| (analysis, began.elapsed())));
            board[analysis.best] = Some(side);
        }
        won += usize::from(matches!(board.end(RULE), Some(End::Win { side, .. }) if side == ours));
        drawn += usize::from(board.end(RULE) == Some(End::Draw));
    }
    let nodes: u64 = searches.iter().map(|(analysis, _)| analysis.nodes).sum();
    let time: Duration = searches.iter().map(|&(_, time)| time).sum();
    let mut depths: Vec<_> = searches.iter().map(|(analysis, _)| analysis.depth).collect();
    let mut overruns: Vec<_> = searches.iter().map(|&(_, time)| time - THINK).collect();
    depths.sort_unstable();
    overruns.sort_unstable();
    println!("at {THINK:?} a move against depth {SHALLOW}: won {won}, drew {drawn} of {games}");
    if let (Some(depth), Some(worst)) = (depths.get(depths.len() / 2), overruns.last()) {
        println!("{:.2} million positions a second; median depth {depth}", nodes as f64 / time.as_secs_f64() / 1e6);
        println!(
            "past the budget: median {:.1?}, worst {worst:.1?} of {}",
            overruns[overruns.len() / 2],
            overruns.len()
        );
    }
}
