//! Chooses the move: searches the position on the board ever deeper, until time is up or nothing is left to find.

use super::evaluator::Ranked;
use super::lines::Threat;
use super::points::Point;
use super::search::{Later, Question};
use super::worker::Worker;
use super::{Score, WON};

/// How many fours in a row are tried from the position on the board, where a miss would cost most.
const ROOT_FOURS: u32 = 24;
/// Longer rows of them are left to the main search once this many positions are spent: a few milliseconds.
const ROOT_FOURS_NODES: u64 = 10_000;
/// The best move's score is first looked for within this of the last one, which is quicker.
const ASPIRATION: Score = 30;

/// What one thread has found.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub best: Point,
    pub score: Score,
    /// The depth to which all moves were compared; 0 if the move is forced.
    pub depth: u32,
}

impl Finding {
    /// How far to trust it over another thread's: a win, then the deepest of the moves that hold, then the slowest loss.
    pub const fn standing(&self) -> (i32, Score) {
        match self.score {
            WON.. => (1, self.score),
            score if score > -WON => (0, self.depth as Score),
            score => (-1, score),
        }
    }
}

/// The moves that are not yet known to lose.
struct Field {
    /// The best first.
    moves: Vec<Ranked>,
    /// That of the first, as far as it is known.
    score: Score,
    /// The others, each with the most that it can score.
    lost: Vec<(Score, Point)>,
}

impl Field {
    /// Drops the move at `at` if its `score` is a loss, and says whether it stays.
    fn keeps(&mut self, at: usize, score: Score) -> bool {
        if score <= -WON {
            self.lost.push((score, self.moves.remove(at).point));
        }
        score > -WON
    }
}

impl Worker<'_> {
    /// The move that needs no search but for fours, if there is one.
    pub fn at_a_glance(&mut self) -> Option<Finding> {
        let (position, mover) = (&self.position, self.position.mover());
        let urgent = [(mover, Threat::Five), (!mover, Threat::Five), (mover, Threat::OpenFour)];
        let forced = urgent.into_iter().find_map(|(side, threat)| position.find(side, threat));
        let (score, best) = (self.decided().zip(forced))
            .or_else(|| self.shortest_win_by_fours())
            .or_else(|| forced.map(|block| (self.first_impression(block), block)))?;
        Some(Finding { best, score, depth: 0 })
    }

    /// The shortest is taken, so that following it always makes progress.
    fn shortest_win_by_fours(&mut self) -> Option<(Score, Point)> {
        let (mut last_size, limit) = (0, self.nodes + ROOT_FOURS_NODES);
        for fours in 1..=ROOT_FOURS {
            let before = self.nodes;
            let (win, size) = (self.win_by_fours(fours, None), self.nodes - before);
            if win.is_some() || size == last_size || self.nodes > limit {
                return win;
            }
            last_size = size;
        }
        None
    }

    fn first_impression(&mut self, point: Point) -> Score {
        -self.after(point, |this| this.decided().unwrap_or_else(|| this.value()))
    }

    /// The best move found, unless the board is full. Threads differ by their `head_start` in depth.
    pub fn choose(&mut self, head_start: f32) -> Option<Finding> {
        self.generate();
        let mut moves = std::mem::take(&mut self.moves);
        moves.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        let mut field = Field { moves, score: self.value(), lost: Vec::new() };
        // However little time there is, no move is played that loses on the spot while another does not.
        for at in (0..field.moves.len()).rev() {
            let verdict = self.after(field.moves[at].point, |this| this.decided());
            field.keeps(at, verdict.map_or(0, |score| -score));
        }
        let mut depth = 0;
        while field.moves.len() > 1 && depth < self.shared.limits.depth && field.score < WON && !self.stopped {
            self.deepen(&mut field, (depth + 1) as f32 + head_start);
            depth += u32::from(!self.stopped || depth == 0);
        }
        let (score, best) = match field.moves.first() {
            // The best move has just been shown to lose, and there was no time to try the next.
            Some(next) if field.score <= -WON => (self.first_impression(next.point), next.point),
            Some(first) => (field.score, first.point),
            None => field.lost.into_iter().map(|(bound, point)| (self.tightened(bound, point), point)).max()?,
        };
        Some(Finding { best, score, depth })
    }

    /// The score of a losing move at `point`. The search stops at any win for the other side, and there may be a quicker one.
    fn tightened(&mut self, bound: Score, point: Point) -> Score {
        let quickest = self.after(point, |this| this.decided().or_else(|| Some(this.shortest_win_by_fours()?.0)));
        quickest.map_or(bound, |score| bound.min(-score))
    }

    /// Searches the moves to `depth`, brings the best to the front and drops those that lose.
    fn deepen(&mut self, field: &mut Field, depth: f32) {
        let mut at = 0;
        while at < field.moves.len() && field.score < WON {
            let score = match at {
                0 => self.exact_score(field.moves[0].point, depth, field.score),
                _ => self.challenge(field, at, depth),
            };
            if self.stopped {
                return;
            }
            if at == 0 || score > field.score {
                field.moves[..=at].rotate_right(1);
                field.score = score;
            }
            at += usize::from(field.keeps(at, score));
        }
    }

    /// The score of the move at `at` if it beats the best, and else a bound on it.
    fn challenge(&mut self, field: &mut Field, at: usize, depth: f32) -> Score {
        let Ranked { point, merit } = field.moves[at];
        let asked = Question { depth, alpha: field.score, beta: field.score + 1, expects_cut: false };
        let bound = self.try_move(point, asked, Some(Later { surprise: -merit, tried: at, shortfall: 0.0 }));
        if bound <= field.score || bound >= WON || self.stopped {
            return bound;
        }
        let score = self.exact_score(point, depth, bound);
        if self.stopped {
            // It is better, though there was no time to learn by how much.
            field.moves[..=at].rotate_right(1);
            field.score = bound;
        }
        score
    }

    /// The score of a move at `point`, which is thought to be near `guess`. Any win will do, so its length is a bound.
    fn exact_score(&mut self, point: Point, depth: f32, guess: Score) -> Score {
        let (mut alpha, mut beta, mut margin) = (guess - ASPIRATION, guess + ASPIRATION, ASPIRATION);
        if guess.abs() >= WON {
            (alpha, beta) = (-WON, WON);
        }
        loop {
            let score = self.try_move(point, Question { depth, alpha, beta, expects_cut: false }, None);
            margin *= 2;
            match score {
                _ if self.stopped || score.abs() >= WON => return score,
                _ if score <= alpha => alpha = (score - margin).max(-WON),
                _ if score >= beta => beta = (score + margin).min(WON),
                _ => return score,
            }
        }
    }
}
