//! The computer as an opponent, thinking on a thread of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use fastrand::Rng;

use super::round::Round;
use crate::games::Budget;
use crate::games::gomoku::engine::{Engine, Limits};
use crate::games::inarow::{Board, Rule, Side};
use crate::geometry::Cell;
use crate::language::tr;

/// An instant reply is easy to miss, so none comes sooner than this.
const PAUSE: Duration = Duration::from_millis(250);
/// The longest that any level thinks.
const THINK: Duration = Duration::from_millis(1500);
/// How often the easy level plays beside a stone at random, where no five is at stake.
const EASY_LAPSES: f32 = 0.45;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Level {
    pub fn all() -> [(Self, String); 4] {
        [
            (Self::Easy, tr!("easy")),
            (Self::Medium, tr!("medium")),
            (Self::Hard, tr!("hard")),
            (Self::Expert, tr!("expert")),
        ]
    }

    /// Its move. All but the expert stop at a depth, so that a seed gives the same game on any machine.
    fn choose(self, board: &Board, rule: Rule, rng: &mut Rng, budget: &Budget) -> Option<Cell> {
        let five_at_stake = Side::BOTH.into_iter().any(|side| board.winning_moves(side, rule).next().is_some());
        let lapses = self == Self::Easy && !five_at_stake && rng.f32() < EASY_LAPSES;
        if lapses || board.pieces().count() == 1 {
            let touches = |a: Cell, b: Cell| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) == 1;
            let beside = board.empties().filter(|&cell| board.pieces().any(|(stone, _)| touches(cell, stone)));
            if let Some(cell) = rng.choice(beside.collect::<Vec<_>>()) {
                return Some(cell);
            }
        }
        let depth = match self {
            Self::Easy | Self::Medium => 1,
            Self::Hard => 4,
            Self::Expert => Limits::NONE.depth,
        };
        Some(Engine::to_depth(depth).analyse(board, board.to_move(), rule, budget)?.best)
    }
}

/// A move that is being chosen. Dropping it ends the search.
pub struct Thought {
    answer: Receiver<Cell>,
    stop: Arc<AtomicBool>,
}

impl Thought {
    /// Starts choosing the next move of `round`, and calls `wake` when it is ready.
    pub fn start(round: &Round, level: Level, seed: u64, wake: impl FnOnce() + Send + 'static) -> Self {
        let (done, answer) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let (round, budget) = (round.clone(), Budget::new(THINK).stopped_by(Arc::clone(&stop)));
        std::thread::spawn(move || {
            let pause = Budget::new(PAUSE);
            let mut rng = Rng::with_seed(seed.rotate_left(16) ^ round.moves().len() as u64);
            let best = level.choose(round.board(), round.terms().rule, &mut rng, &budget);
            std::thread::sleep(pause.left());
            if best.is_some_and(|cell| done.send(cell).is_ok()) {
                wake();
            }
        });
        Self { answer, stop }
    }

    /// The move, once it is chosen.
    pub fn answer(&self) -> Option<Cell> {
        self.answer.try_recv().ok()
    }
}

impl Drop for Thought {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::inarow::End;
    use crate::practice::gomoku::Terms;

    #[test]
    fn a_higher_level_beats_the_easy_one_from_second_place() {
        for seed in 0..4 {
            let (mut round, mut rng) = (Round::new(Terms::default()), Rng::with_seed(seed));
            while let Some(side) = round.turn() {
                let level = [Level::Easy, Level::Hard][side];
                let cell = level.choose(round.board(), Rule::FiveOrMore, &mut rng, &Budget::new(Duration::MAX));
                round.play(side, cell.unwrap()).unwrap();
            }
            assert!(matches!(round.end(), Some(End::Win { side: Side::O, .. })), "seed {seed}");
        }
    }
}
