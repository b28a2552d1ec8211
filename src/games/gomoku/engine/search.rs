//! Principal-variation search that follows forcing and likely lines furthest.
//!
//! A four has one reply and a three has a few, so those are the only ones tried. Where depth runs
//! out, a search for a win by fours alone takes over. Unlikely moves are searched less deeply or
//! not at all, but none is left out while every move so far loses, so that a win is a proof.

use super::lines::Shape;
use super::ordering::rough_ln;
use super::points::Point;
use super::table::{Bound, Entry};
use super::worker::Worker;
use super::{MAX_PLY, Score, WIN, WON};

/// How many fours in a row are tried where depth runs out.
const LEAF_FOURS: u32 = 10;
/// From this depth on, it is worth a search to see whether only one move is good.
const SINGULAR_DEPTH: f32 = 6.0;
/// A remembered move is tested for that if it was searched at most this much less deeply.
const SINGULAR_SLACK: f32 = 3.0;

/// What is asked about a position.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub depth: f32,
    /// Scores up to this are all as bad.
    pub alpha: Score,
    /// Scores from this on are all as good.
    pub beta: Score,
    /// Whether the first move is expected to reach `beta`.
    pub expects_cut: bool,
}

impl Question {
    const fn is_main_line(self) -> bool {
        self.beta - self.alpha > 1
    }

    /// The same question for the other side, after a move that costs `cost`.
    fn reply(self, cost: f32) -> Self {
        let expects_cut = !self.expects_cut && !self.is_main_line();
        Self { depth: self.depth - cost, alpha: -self.beta, beta: -self.alpha, expects_cut }
    }
}

/// A move that is not the first to be tried.
#[derive(Clone, Copy)]
pub struct Later {
    pub surprise: f32,
    pub tried: usize,
    /// By how many hundred points the position looks below what is needed.
    pub shortfall: f32,
}

impl Worker<'_> {
    /// The score of a move at `point`. A `later` move only has to be shown no better than `alpha`, which is cheaper.
    pub fn try_move(&mut self, point: Point, asked: Question, later: Option<Later>) -> Score {
        let tuning = &self.shared.tuning;
        let (is_four, faces_three) =
            (self.position.fours(self.position.mover()).contains(point), self.position.faces_three());
        let cost = match () {
            () if is_four => tuning.four_cost,
            () if faces_three => tuning.block_cost,
            () if self.position.lines_reaching(point, self.position.mover(), Shape::OpenThree) > 0 => tuning.three_cost,
            () if self.position.faces_fork() => tuning.parry_cost,
            () => 1.0,
        };
        let Some(Later { surprise, tried, shortfall }) = later else {
            return -self.after(point, |this| this.search(asked.reply(cost)));
        };
        let reduction = (tuning.reduction
            + tuning.reduction_per_surprise * surprise
            + tuning.reduction_per_try * rough_ln(tried as f32)
            + tuning.reduction_per_shortfall * shortfall
            + tuning.reduction_of_four * f32::from(is_four)
            + tuning.reduction_facing_three * f32::from(faces_three)
            + tuning.reduction_expecting_cut * f32::from(asked.expects_cut)
            + tuning.reduction_on_main_line * f32::from(asked.is_main_line()))
            * (1.0 + tuning.reduction_per_depth * rough_ln(asked.depth.max(1.0)));
        let narrow = Question { beta: asked.alpha + 1, ..asked }.reply(cost);
        let reduced = narrow.depth - reduction.clamp(0.0, narrow.depth.max(0.0));
        self.after(point, |this| {
            let mut score = -this.search(Question { depth: reduced, expects_cut: true, ..narrow });
            if score > asked.alpha && reduced < narrow.depth && score < WON {
                score = -this.search(narrow);
            }
            if score > asked.alpha && score < asked.beta {
                score = -this.search(asked.reply(cost));
            }
            score
        })
    }

    fn search(&mut self, mut asked: Question) -> Score {
        if let Some(score) = self.decided() {
            return score;
        }
        let (ply, hash, tuning) = (self.ply(), self.position.hash(), &self.shared.tuning);
        if self.stopped || ply >= MAX_PLY {
            return 0;
        }
        if let Some(block) = self.position.forced_block() {
            return -self.after(block, |this| this.search(asked.reply(0.0)));
        }
        let Question { depth, alpha, beta, .. } = asked;
        let (faces_three, known) = (self.position.faces_three(), self.shared.table.get(hash, ply));
        if let Some(known) = known
            && known.bound != if known.score >= beta { Bound::AtMost } else { Bound::AtLeast }
            && (known.score >= beta.max(WON)
                || known.score <= alpha.min(-WON)
                || (known.depth >= depth && !asked.is_main_line()))
        {
            return known.score;
        }
        let (grace, caution) = match (faces_three, self.position.faces_fork()) {
            (true, _) => (tuning.three_grace, tuning.ample_facing_three),
            (false, true) => (tuning.fork_grace, tuning.ample_facing_fork),
            (false, false) => (0.0, 0.0),
        };
        let impression = self.value();
        let mut value = impression + (tuning.correction * *self.usual_error()) as Score;
        if depth <= -grace {
            return if value >= beta { value } else { self.value_unless_fours_win(value) };
        }
        if let Some(known) = known.filter(|known| known.score.abs() < WON)
            && known.bound != if known.score > value { Bound::AtMost } else { Bound::AtLeast }
        {
            value = known.score;
        }
        if !asked.is_main_line() && beta.abs() < WON {
            let ample = tuning.ample_margin + tuning.ample_per_depth * depth + caution;
            if (value - beta) as f32 >= ample.max(0.0) {
                return value;
            }
            if (alpha - value) as f32 >= (tuning.hopeless_margin + tuning.hopeless_per_depth * depth).max(0.0) {
                return self.value_unless_fours_win(value);
            }
        }
        let hint = known.and_then(|known| known.best).filter(|&point| self.position.is_empty_at(point));
        let mut extension = 0.0;
        if let (Some(known), Some(hint)) = (known, hint) {
            if depth >= SINGULAR_DEPTH
                && known.bound != Bound::AtMost
                && known.depth >= depth - SINGULAR_SLACK
                && known.score.abs() < WON
            {
                let beta = known.score - (tuning.singular_margin * depth) as Score;
                let others = Question { depth: depth / 2.0, alpha: beta - 1, beta, ..asked };
                if self.search_others(others, value, Some(hint), (-WIN, None)).0 < beta {
                    extension = tuning.singular_extension;
                } else if beta >= asked.beta {
                    // Two moves are good enough, so one of them will hold.
                    return beta;
                }
            }
        } else if let Some((score, _)) = self.win_by_fours(LEAF_FOURS, None) {
            return score;
        } else if depth > 2.0 {
            asked.depth -= tuning.unknown_cost;
        }

        let mut found = (-WIN, None);
        if let Some(hint) = hint {
            found = (self.try_move(hint, Question { depth: depth + extension, ..asked }, None), Some(hint));
        }
        match hint {
            Some(hint) if found.0 >= beta => self.reward(hint, 0..0, depth),
            _ => found = self.search_others(asked, value, hint, found),
        }
        let (score, best) = found;
        if !self.stopped {
            let bound = match score {
                _ if score >= beta => Bound::AtLeast,
                _ if score <= alpha => Bound::AtMost,
                _ => Bound::Exact,
            };
            if score.abs() < WON && bound != if score > impression { Bound::AtMost } else { Bound::AtLeast } {
                self.note_error(score - impression, depth);
            }
            self.shared.table.set(hash, ply, Entry { score, bound, depth, best });
        }
        score
    }

    fn value_unless_fours_win(&mut self, value: Score) -> Score {
        self.win_by_fours(LEAF_FOURS, None).map_or(value, |(score, _)| score)
    }

    /// Improves on the score and move `found` so far with the moves other than `done`. The position looks worth `value`.
    fn search_others(
        &mut self,
        mut asked: Question,
        value: Score,
        done: Option<Point>,
        found: (Score, Option<Point>),
    ) -> (Score, Option<Point>) {
        let (tuning, (mut best_score, mut best)) = (&self.shared.tuning, found);
        let (moves, mut tried) = (self.generate(), usize::from(best.is_some()));
        if moves.is_empty() {
            // The board is full.
            return (0, None);
        }
        asked.alpha = asked.alpha.max(best_score);
        let shortfall = (asked.alpha - value).clamp(0, 500) as f32 / 100.0;
        let limit = tuning.surprise_limit + tuning.surprise_per_depth * rough_ln(asked.depth.max(0.5))
            - tuning.surprise_per_shortfall * shortfall;
        for at in moves.clone() {
            self.bring_best_forward(at..moves.end);
            let (point, surprise) = (self.moves[at].point, -self.moves[at].merit);
            if Some(point) == done {
                continue;
            }
            if best_score > -WON && surprise + tuning.surprise_per_try * rough_ln(tried as f32) > limit {
                break;
            }
            let score = self.try_move(point, asked, (tried > 0).then_some(Later { surprise, tried, shortfall }));
            (best_score, tried) = (best_score.max(score), tried + 1);
            if score > asked.alpha {
                (asked.alpha, best) = (score, Some(point));
            }
            if self.stopped || score >= asked.beta {
                self.reward(point, moves.start..at, asked.depth);
                break;
            }
        }
        self.moves.truncate(moves.start);
        (best_score, best)
    }
}
