//! Chooses the move: searches the position on the board ever deeper, until time is up or nothing is left to find.

use super::evaluator::Ranked;
use super::lines::Threat;
use super::points::Point;
use super::search::{Later, Question};
use super::worker::Worker;
use super::{Score, WIN, WON};

/// How many fours in a row are tried from the position on the board, where a miss would cost most.
const ROOT_FOURS: u32 = 24;
/// The best move's score is first looked for within this of the last one, which is quicker.
const ASPIRATION: Score = 30;

/// What one thread has found.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub best: Point,
    pub score: Score,
    /// The depth to which all moves were compared; 0 if the move was plain without that.
    pub depth: u32,
}

impl Worker<'_> {
    /// The move that needs no search but for fours, if there is one.
    pub fn at_a_glance(&mut self) -> Option<Finding> {
        let (position, mover) = (&self.position, self.position.mover());
        let urgent = [(mover, Threat::Five), (!mover, Threat::Five), (mover, Threat::OpenFour)];
        let forced = urgent.into_iter().find_map(|(side, threat)| position.find(side, threat));
        let (score, best) = (self.decided().zip(forced))
            // Deepening finds the shortest win, so that following it always makes progress.
            .or_else(|| (1..=ROOT_FOURS).find_map(|fours| self.win_by_fours(fours, None)))
            .or_else(|| forced.map(|block| (-self.after(block, Self::first_impression), block)))?;
        Some(Finding { best, score, depth: 0 })
    }

    fn first_impression(&mut self) -> Score {
        self.decided().unwrap_or_else(|| self.value())
    }

    /// The best move found, unless no stone is near an empty point. Threads differ by their `head_start` in depth.
    pub fn choose(&mut self, head_start: f32) -> Option<Finding> {
        self.generate();
        let mut moves = std::mem::take(&mut self.moves);
        moves.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        let mut found = Finding { best: moves.first()?.point, score: self.value(), depth: 0 };
        // Where all is lost, the move that holds out longest.
        let mut last_resort = Finding { score: -WIN, ..found };
        while moves.len() > 1 && found.depth < self.shared.limits.depth && found.score < WON && !self.stopped {
            self.deepen(&mut moves, &mut found, head_start, &mut last_resort);
            found.depth += u32::from(!self.stopped);
        }
        Some(match moves.first() {
            Some(first) if found.score > -WON => Finding { best: first.point, ..found },
            // The best move has just been shown to lose, and there was no time to try the next.
            Some(first) => {
                Finding { best: first.point, score: -self.after(first.point, Self::first_impression), ..found }
            }
            None => Finding { depth: found.depth, ..last_resort },
        })
    }

    /// Searches `moves` one move deeper than `found`, brings the best to the front and drops those that lose.
    fn deepen(&mut self, moves: &mut Vec<Ranked>, found: &mut Finding, head_start: f32, last_resort: &mut Finding) {
        let asked =
            Question { depth: (found.depth + 1) as f32 + head_start, alpha: -WON, beta: WIN, expects_cut: false };
        let mut at = 0;
        while let Some(&Ranked { point, merit }) = moves.get(at) {
            let score = if at == 0 {
                self.aspire(point, asked, found.score)
            } else {
                let later = Later { surprise: -merit, tried: at, shortfall: 0.0 };
                let mut score =
                    self.try_move(point, Question { alpha: found.score, beta: found.score + 1, ..asked }, Some(later));
                if score > found.score && !self.stopped {
                    // It is better, whether or not there is time to learn by how much.
                    moves[..=at].rotate_right(1);
                    let old = std::mem::replace(&mut found.score, score);
                    score = self.aspire(point, asked, score);
                    if !self.stopped && score <= old {
                        moves[..=at].rotate_left(1);
                        found.score = old;
                    } else if !self.stopped {
                        found.score = score;
                    }
                }
                score
            };
            if self.stopped {
                return;
            }
            if at == 0 {
                found.score = score;
            }
            if score >= WON {
                return;
            } else if score > -WON {
                at += 1;
            } else {
                moves.remove(at);
                if score > last_resort.score {
                    (last_resort.best, last_resort.score) = (point, score);
                }
            }
        }
    }

    /// The exact score of a move at `point`, which is thought to be near `guess`.
    fn aspire(&mut self, point: Point, asked: Question, guess: Score) -> Score {
        let (mut alpha, mut beta, mut margin) = (guess - ASPIRATION, guess + ASPIRATION, ASPIRATION);
        if guess.abs() >= WON {
            (alpha, beta) = (-WON, WON);
        }
        loop {
            let score = self.try_move(point, Question { alpha, beta, ..asked }, None);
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
