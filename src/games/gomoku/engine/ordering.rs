//! In which order moves are tried: the network's, nudged by what has refuted moves so far.

use std::ops::Range;

use super::points::{POINTS, Point};
use super::worker::{NOWHERE, Worker};

/// Ranking the moves of a position takes as long as playing this many.
const RANKING_EFFORT: u64 = 4;
/// A refutation this deep moves a record of history half of the way to its end.
const HALF_HISTORY_DEPTH: f32 = 16.0;

impl Worker<'_> {
    /// Appends the mover's candidates to the moves, each with the logarithm of its chance as its merit.
    pub fn generate(&mut self) -> Range<usize> {
        let (start, ply, mover) = (self.moves.len(), self.ply(), self.position.mover());
        self.effort += RANKING_EFFORT;
        self.position.candidates(&mut self.moves);
        let moves = &mut self.moves[start..];
        self.evaluator.rank(&self.position, moves);
        let (tuning, record) = (&self.shared.tuning, &self.notes.record);
        let counter = record.counters[mover][self.position.history().next().unwrap_or(NOWHERE).index()];
        let (killer, history, mut total) = (record.killers[ply], &record.history[mover], 0.0);
        for ranked in moves.iter_mut() {
            ranked.merit += tuning.history_merit * history[ranked.point.index()];
            if ranked.point == killer {
                ranked.merit += tuning.killer_merit;
            }
            if ranked.point == counter {
                ranked.merit += tuning.counter_merit;
            }
            total += rough_exp(ranked.merit);
        }
        let scale = rough_ln(total);
        moves.iter_mut().for_each(|ranked| ranked.merit -= scale);
        start..self.moves.len()
    }

    /// Brings the best of the moves in `range` to its start. Most positions are settled by their
    /// first moves, so the rest are never sorted.
    #[inline]
    pub fn bring_best_forward(&mut self, range: Range<usize>) {
        let moves = &mut self.moves[range];
        // Merits are below one, so less one they are negative, and the best has the lowest bits.
        let keys = (0_u32..).zip(moves.iter()).map(|(at, it)| (it.merit - 1.0).to_bits() & !(POINTS as u32 - 1) | at);
        moves.swap(0, keys.min().unwrap_or_default() as usize % POINTS);
    }

    /// Notes that `point` refuted the last move at `depth`, after the moves in `failed` did not.
    pub fn reward(&mut self, point: Point, failed: Range<usize>, depth: f32) {
        let (ply, mover) = (self.ply(), self.position.mover());
        let (record, share) = (&mut self.notes.record, depth.max(1.0) / (depth.max(1.0) + HALF_HISTORY_DEPTH));
        let failures = self.moves[failed].iter().filter(|ranked| ranked.point != point).map(|it| (it.point, -1.0));
        for (point, end) in failures.chain([(point, 1.0)]) {
            let history = &mut record.history[mover][point.index()];
            *history += share * (end - *history);
        }
        record.killers[ply] = point;
        record.counters[mover][self.position.history().next().unwrap_or(NOWHERE).index()] = point;
    }
}

/// A float's bits grow by this as its logarithm grows by one, give or take 6%.
const BITS_PER_LN: f32 = (1 << 23) as f32 * std::f32::consts::LOG2_E;
const BITS_OF_ONE: i32 = 1.0_f32.to_bits() as i32;

/// The exponential within 6%, quickly, and the same on every machine.
#[inline]
fn rough_exp(x: f32) -> f32 {
    f32::from_bits(((x.clamp(-60.0, 60.0) * BITS_PER_LN) as i32 + BITS_OF_ONE) as u32)
}

/// The inverse of [`rough_exp`].
#[inline]
pub fn rough_ln(x: f32) -> f32 {
    (x.to_bits() as i32 - BITS_OF_ONE) as f32 * (1.0 / BITS_PER_LN)
}
