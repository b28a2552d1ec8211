//! What a stone at an empty point would make along one line, and along all four.
//!
//! A line matters only as far as the first enemy stone or edge, and five points at most. That
//! leaves 63 cases each way, so one small table holds the [`Shape`] of every line. The shapes are
//! derived from the rule alone: a four is one stone short of a five, a three one short of a four.

use std::sync::LazyLock;

use super::weights;
use crate::games::inarow::Rule;

/// How many points each way can bear on a five: four to make it, and one that makes it a six.
pub const REACH: usize = 5;
/// The bits of one arm of a line.
const ARM: u64 = (1 << REACH) - 1;
/// An arm's case is a 1 followed by a bit for each point before the first block.
const ARM_CASES: usize = 2 << REACH;

/// What a stone makes along one line. An open shape grows into an open one; a closed one is stopped by one reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    Dead,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    OpenTwo,
    /// An open two with three or more ways to become an open three.
    WideTwo,
    ClosedThree,
    OpenThree,
    /// An open three with two ways to become an open four.
    WideThree,
    ClosedFour,
    /// Two ways to make five.
    OpenFour,
    Five,
}

impl Shape {
    const ALL: [Self; 12] = {
        use Shape::*;
        [
            Dead,
            ClosedOne,
            OpenOne,
            ClosedTwo,
            OpenTwo,
            WideTwo,
            ClosedThree,
            OpenThree,
            WideThree,
            ClosedFour,
            OpenFour,
            Five,
        ]
    };
}

/// What a stone makes along all four lines together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    #[default]
    None,
    Three,
    DoubleThree,
    Four,
    /// A four, and in another line something that can become one.
    FourAndMore,
    FourThree,
    /// An open four or two fours: it cannot be blocked.
    OpenFour,
    Five,
}

impl Threat {
    /// How many there are.
    pub const COUNT: usize = Self::Five as usize + 1;

    fn of(shapes: [Shape; 4]) -> Self {
        let at_least = |least: Shape| shapes.iter().filter(|&&shape| shape >= least).count();
        match (at_least(Shape::ClosedFour), at_least(Shape::OpenThree)) {
            _ if at_least(Shape::Five) > 0 => Self::Five,
            (fours, _) if fours > 1 || at_least(Shape::OpenFour) > 0 => Self::OpenFour,
            (1, 2..) => Self::FourThree,
            (1, _) if at_least(Shape::ClosedThree) > 1 => Self::FourAndMore,
            (1, _) => Self::Four,
            (_, 2..) => Self::DoubleThree,
            (_, 1) => Self::Three,
            _ => Self::None,
        }
    }
}

/// The shapes of one side at one point, four bits a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shapes(u16);

impl Shapes {
    /// These shapes with one replaced.
    pub const fn with(self, direction: usize, shape: Shape) -> Self {
        Self(self.0 & !(15 << (4 * direction)) | (shape as u16) << (4 * direction))
    }

    /// Whether the shape along `direction` is `least` or better.
    pub const fn reaches(self, direction: usize, least: Shape) -> bool {
        self.0 >> (4 * direction) & 15 >= least as u16
    }
}

/// What the shapes at a point amount to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prospect {
    /// The threat that a stone there makes.
    pub threat: Threat,
    /// What it is worth to have such a point.
    pub value: i16,
}

/// Everything that is looked up, for one rule.
pub struct Tables {
    /// The case of an arm by its blocked and own bits, where the lowest bit is the nearest point.
    cases: [u8; 1 << (2 * REACH)],
    /// The same where the highest bit is the nearest point.
    mirrored: [u8; 1 << (2 * REACH)],
    shapes: [[Shape; ARM_CASES]; ARM_CASES],
    prospects: Box<[Prospect; 1 << 16]>,
}

impl Tables {
    /// The tables of `rule`, made on first use.
    pub fn of(rule: Rule) -> &'static Self {
        static FREE: LazyLock<Tables> = LazyLock::new(|| Tables::new(Rule::FiveOrMore));
        static EXACT: LazyLock<Tables> = LazyLock::new(|| Tables::new(Rule::ExactlyFive));
        if rule == Rule::ExactlyFive { &EXACT } else { &FREE }
    }

    /// The shape at the middle of a line of eleven points, given as the lowest bits of `own` and `blocked`.
    #[inline]
    pub fn shape(&self, own: u64, blocked: u64) -> Shape {
        let arm = |from: usize| ((blocked >> from & ARM) << REACH | own >> from & ARM) as usize;
        self.shapes[self.mirrored[arm(0)] as usize % ARM_CASES][self.cases[arm(REACH + 1)] as usize % ARM_CASES]
    }

    /// What `shapes` amount to.
    #[inline]
    pub fn prospect(&self, shapes: Shapes) -> Prospect {
        self.prospects[shapes.0 as usize]
    }

    fn new(rule: Rule) -> Self {
        let case = |blocked: usize, own: usize| {
            let open = 1 << (blocked | 1 << REACH).trailing_zeros();
            (open | own & (open - 1)) as u8
        };
        let mirror = |bits: usize| bits.reverse_bits() >> (usize::BITS as usize - REACH);
        let mut shapes = [[Shape::Dead; ARM_CASES]; ARM_CASES];
        // One more stone always gives a higher case, so what a line can grow into is already known.
        for left in (1..ARM_CASES).rev() {
            for right in (1..ARM_CASES).rev() {
                shapes[left][right] = derive(rule, left, right, &shapes);
            }
        }
        let mut prospects = vec![Prospect::default(); 1 << 16];
        for number in 0..Shape::ALL.len().pow(4) {
            let four = [0, 1, 2, 3].map(|place| Shape::ALL[number / Shape::ALL.len().pow(place) % Shape::ALL.len()]);
            let packed = (0..4).fold(Shapes::default(), |packed, direction| packed.with(direction, four[direction]));
            let threat = Threat::of(four);
            prospects[packed.0 as usize] = Prospect { threat, value: weights::value(four, threat) };
        }
        Self {
            cases: std::array::from_fn(|bits| case(bits >> REACH, bits)),
            mirrored: std::array::from_fn(|bits| case(mirror(bits >> REACH), mirror(bits & ARM as usize))),
            shapes,
            prospects: prospects.try_into().expect("there is a prospect for every 16 bits"),
        }
    }
}

/// The shape between two arms, from the shapes of the lines with one more stone.
fn derive(rule: Rule, left: usize, right: usize, known: &[[Shape; ARM_CASES]; ARM_CASES]) -> Shape {
    let run = |arm: usize| arm.trailing_ones().min(arm.ilog2()) as usize;
    if rule.wins(run(left) + 1 + run(right)) {
        return Shape::Five;
    }
    let grown = |arm: usize| (0..arm.ilog2()).map(move |point| arm | 1 << point).filter(move |&grown| grown != arm);
    let next = || grown(left).map(|left| known[left][right]).chain(grown(right).map(|right| known[left][right]));
    let ways = |least: Shape| next().filter(|&shape| shape >= least).count();
    match next().max().unwrap_or(Shape::Dead) {
        Shape::Five if ways(Shape::Five) > 1 => Shape::OpenFour,
        Shape::Five => Shape::ClosedFour,
        Shape::OpenFour if ways(Shape::OpenFour) > 1 => Shape::WideThree,
        Shape::OpenFour => Shape::OpenThree,
        Shape::ClosedFour => Shape::ClosedThree,
        Shape::WideThree | Shape::OpenThree if ways(Shape::OpenThree) > 2 => Shape::WideTwo,
        Shape::WideThree | Shape::OpenThree => Shape::OpenTwo,
        Shape::ClosedThree => Shape::ClosedTwo,
        Shape::WideTwo | Shape::OpenTwo => Shape::OpenOne,
        Shape::ClosedTwo => Shape::ClosedOne,
        Shape::OpenOne | Shape::ClosedOne | Shape::Dead => Shape::Dead,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(rule: Rule, line: &str) -> Shape {
        let bits = |symbol| line.bytes().rev().fold(0, |bits, at| bits << 1 | u64::from(at == symbol));
        Tables::of(rule).shape(bits(b'x'), bits(b'o'))
    }

    #[test]
    fn lines_have_their_usual_names() {
        for (line, expected) in [
            ("...xx*xx...", Shape::Five),
            ("...xx*x....", Shape::OpenFour),
            (".x.xx*.x...", Shape::OpenFour),
            ("..oxx*x....", Shape::ClosedFour),
            ("....x*x....", Shape::WideThree),
            ("...x.*x....", Shape::OpenThree),
            ("..o.x*x.o..", Shape::ClosedThree),
            (".....*x....", Shape::WideTwo),
            ("..oxx*xo...", Shape::Dead),
        ] {
            assert_eq!(shape(Rule::FiveOrMore, line), expected, "{line}");
        }
    }

    #[test]
    fn a_six_is_worthless_where_only_five_wins() {
        assert_eq!(shape(Rule::FiveOrMore, "..xxx*xx..."), Shape::Five);
        assert_eq!(shape(Rule::ExactlyFive, "..xxx*xx..."), Shape::Dead);
        assert_eq!(shape(Rule::ExactlyFive, ".x.xx*x...."), Shape::ClosedFour);
    }
}
