//! What threats decide without a search: won positions, and which moves are worth trying.

use super::evaluator::Ranked;
use super::lines::{Shape, Threat};
use super::points::Point;
use super::position::Position;
use crate::games::inarow::Side;

/// How a game must end, in moves of both sides up to the five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The mover makes five.
    Wins(usize),
    /// The other side does.
    Loses(usize),
}

impl Position {
    /// How the game ends, where the threats on the board settle that.
    #[inline]
    pub fn verdict(&self) -> Option<Verdict> {
        let mover = self.mover();
        let has = |threat| self.count(mover, threat) > 0;
        match self.count(!mover, Threat::Five) {
            _ if has(Threat::Five) => Some(Verdict::Wins(1)),
            0 if has(Threat::OpenFour) => Some(Verdict::Wins(3)),
            // Only a four could interrupt these.
            0 if (has(Threat::FourThree) | has(Threat::DoubleThree)) && self.fours(!mover).is_empty() => {
                Some(Verdict::Wins(5))
            }
            0 | 1 => None,
            _ => Some(Verdict::Loses(2)),
        }
    }

    /// The point at which the mover has to stop a five.
    #[inline]
    pub fn forced_block(&self) -> Option<Point> {
        self.find(!self.mover(), Threat::Five)
    }

    /// Whether the other side has a three, which it will make unstoppable.
    pub fn faces_three(&self) -> bool {
        self.count(!self.mover(), Threat::OpenFour) > 0
    }

    /// Whether the other side could make two threats with one stone, other than two fours.
    pub fn faces_fork(&self) -> bool {
        (self.count(!self.mover(), Threat::FourThree) | self.count(!self.mover(), Threat::DoubleThree)) > 0
    }

    /// Appends the moves that are worth trying where no five is at stake. Against a three, or a four
    /// and a three to come, those are the mover's own fours and the moves that could get in the way.
    pub fn candidates(&self, moves: &mut Vec<Ranked>) {
        let (mover, other) = (self.mover(), !self.mover());
        let mut add = |point| moves.push(Ranked { point, merit: 0.0 });
        let is_four = |point| self.fours(mover).contains(point);
        if let Some(danger) = self.find(other, Threat::OpenFour) {
            let blocks =
                |point| point == danger || self.builds_with(point, danger, other, Shape::ClosedFour, Shape::ClosedFour);
            self.fours(other).points().filter(|&point| !is_four(point) && blocks(point)).for_each(&mut add);
            self.fours(mover).points().for_each(add);
        } else if let Some((danger, block)) = self.unanswerable_four_three() {
            let spoils = |point| {
                point == danger
                    || is_four(point)
                    || self.builds_with(point, danger, other, Shape::ClosedThree, Shape::OpenThree)
                    // The block of the four would then be a four itself.
                    || self.builds_with(point, block, mover, Shape::ClosedThree, Shape::ClosedThree)
            };
            self.near_stones().points().filter(|&point| spoils(point)).for_each(add);
        } else {
            self.near_stones().points().for_each(add);
        }
    }

    /// Whether `point` and `target` could be part of one five, along which `side` makes at least these shapes at them.
    #[inline]
    fn builds_with(&self, point: Point, target: Point, side: Side, at_point: Shape, at_target: Shape) -> bool {
        point.direction_to(target).is_some_and(|direction| {
            self.crossing(point)[direction][side].reaches(at_point)
                && self.crossing(target)[direction][side].reaches(at_target)
        })
    }

    /// Where the other side could make a four and a three, and the block of that four, if it is no four itself.
    fn unanswerable_four_three(&self) -> Option<(Point, Point)> {
        let (mover, other) = (self.mover(), !self.mover());
        let danger = self.find(other, Threat::FourThree)?;
        let mut partners = self
            .fours(other)
            .points()
            .filter(|&it| self.builds_with(it, danger, other, Shape::ClosedFour, Shape::ClosedFour));
        let block = partners.next().filter(|&block| !self.fours(mover).contains(block))?;
        partners.next().is_none().then_some((danger, block))
    }
}
