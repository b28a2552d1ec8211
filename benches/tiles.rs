//! The Color Tiles solver beside the scan baseline: `cargo bench --bench tiles [-- BOARDS]`.

use std::time::{Duration, Instant};

use gridling::games::Budget;
use gridling::games::tiles::{
    Board,
    solve::{Pace, solve_at},
};
use gridling::geometry::Cell;
use support::baselines::scan;

/// Seeds that the solver was not tuned on.
const FIRST_SEED: u64 = 1_000_000;

fn measure(name: &str, boards: u64, plan: impl Fn(&Board) -> Vec<Cell>) {
    let (mut times, mut cleared, mut clicks) = (Vec::new(), 0, 0);
    for mut board in (FIRST_SEED..FIRST_SEED + boards).map(Board::deal) {
        let began = Instant::now();
        let plan = plan(&board);
        times.push(began.elapsed());
        assert!(plan.iter().all(|&cell| !board.click(cell).is_empty()), "{name} missed");
        cleared += usize::from(board.tile_count() == 0);
        clicks += plan.len();
    }
    times.sort();
    let (median, clicks) = (times[times.len() / 2].as_secs_f64() * 1e3, clicks as f64 / boards as f64);
    println!("{name:24} {cleared:5} of {boards:<5} cleared {clicks:6.2} clicks {median:9.3} ms at the median");
}

fn main() {
    let boards = std::env::args().find_map(|arg| arg.parse().ok()).unwrap_or(100);
    let thinking =
        |ms, pace| move |board: &Board| solve_at(pace, board, &Budget::new(Duration::from_millis(ms))).clicks;
    measure("scan baseline", 1000, scan::scan);
    measure("first full clear", 1000, thinking(0, Pace::UNHURRIED));
    measure("25 ms of thinking", boards, thinking(25, Pace::UNHURRIED));
    measure("250 ms of thinking", boards, thinking(250, Pace::UNHURRIED));
    measure("for interval 0", boards, thinking(250, Pace { turn: Duration::from_micros(16_667), lag: 5 }));
}
