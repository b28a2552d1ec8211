//! The search for a win by fours alone, each of which leaves one reply.

use super::lines::{Shape, Threat};
use super::points::Point;
use super::worker::Worker;
use super::{Score, WON};

impl Worker<'_> {
    /// The score and first move of a win by at most `fours` fours in a row. Only fours that help
    /// towards another threat are tried, and after the `last` one, only those that build on it.
    pub fn win_by_fours(&mut self, fours: u32, last: Option<Point>) -> Option<(Score, Point)> {
        let mover = self.position.mover();
        if fours == 0 || self.stopped || self.position.fours(mover).is_empty() {
            return None;
        }
        // A block that makes a four of its own has to be blocked in turn, and with a four.
        let (forced, all) = (self.position.forced_block(), *self.position.fours(mover));
        for point in all.points() {
            let lines = |least| self.position.lines_reaching(point, mover, least);
            let promising = match (forced, last) {
                (Some(forced), _) => point == forced,
                (None, None) => lines(Shape::ClosedThree) > 1,
                (None, Some(last)) if point.direction_to(last).is_some() => lines(Shape::ClosedThree) > 1,
                (None, Some(_)) => lines(Shape::OpenThree) > 1,
            };
            if !promising {
                continue;
            }
            let score = self.after(point, |this| match this.decided() {
                Some(score) => Some(-score),
                None => this.after(this.position.find(mover, Threat::Five)?, |this| {
                    this.decided().or_else(|| Some(this.win_by_fours(fours - 1, Some(point))?.0))
                }),
            });
            if let Some(score) = score.filter(|&score| score >= WON) {
                return Some((score, point));
            }
        }
        None
    }
}
