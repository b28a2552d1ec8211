//! What one side sees from an empty point along one line, and how a new stone changes that.
//!
//! A line matters only as far as the first enemy stone or edge, and five points at most. That
//! leaves 63 cases each way, so small tables hold every line and every change to one. The shapes
//! are derived from the rule alone: a four is one stone short of a five, a three one short of a four.

use std::sync::LazyLock;

use crate::games::inarow::Rule;
use crate::vision::mask::ones;

/// How many points each way can be part of a five.
pub const FIVE_REACH: usize = 4;
/// Where a six or a blocked five does not win, one more point matters.
const SIX_REACH: usize = 5;
/// An arm is a 1, for where it ends, followed by a bit for each point, set for an own stone. The lowest is the nearest.
type Arm = usize;
const ARMS: usize = 2 << SIX_REACH;
/// The points of a line are numbered outwards from 0 on the arm ahead, and from this on the arm behind.
pub const BEHIND: usize = 8;
/// More than any [`Line::pattern`].
pub const PATTERNS: usize = ARMS * ARMS / 2;
/// The patterns whose arms are within [`FIVE_REACH`], which come first.
pub const SHORT_PATTERNS: usize = pattern_of(1, 2 << FIVE_REACH);

/// What a stone makes along one line. An open shape grows into an open one; a closed one is stopped by one reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the game's usual names")]
pub enum Shape {
    /// The numbers begin so that the top bit of a [`Line`] is set from an open three on.
    Dead = 2,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    OpenTwo,
    ClosedThree,
    OpenThree,
    ClosedFour,
    /// Two ways to make five.
    OpenFour,
    Five,
}

/// What a stone makes along all four lines together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Threat {
    /// One three at most.
    None,
    /// Two open threes.
    DoubleThree,
    /// One way to make five.
    Four,
    /// A four and an open three.
    FourThree,
    /// An open four or two fours: it cannot be blocked.
    OpenFour,
    /// The win.
    Five,
}

impl Threat {
    /// That of four lines whose [`Line::force`] adds up to `force`.
    #[inline]
    pub const fn of(force: u8) -> Self {
        const BY_FORCE: [Threat; 256] = {
            let (mut threats, mut force) = ([Threat::Five; 256], 0);
            while force <= 40 {
                threats[force] = match force {
                    0 | 1 => Threat::None,
                    2..5 => Threat::DoubleThree,
                    5 => Threat::Four,
                    6..10 => Threat::FourThree,
                    _ => Threat::OpenFour,
                };
                force += 1;
            }
            threats
        };
        BY_FORCE[force as usize]
    }
}

/// Two arms. From the top bit down: the shape (4), the pattern (11), and whether the longer arm is ahead.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line(u16);

impl Line {
    /// A number for its stones and ends, which its mirror image shares.
    pub const fn pattern(self) -> usize {
        self.index() / 2
    }

    /// Whether a stone in its middle makes `least` or better.
    pub const fn reaches(self, least: Shape) -> bool {
        self.0 >= (least as u16) << 12
    }

    /// Whether one of `lines` is an open three or better.
    #[inline]
    pub const fn any_is_sharp([a, b, c]: [Self; 3]) -> bool {
        Self(a.0 | b.0 | c.0).reaches(Shape::OpenThree)
    }

    /// Its part in a [`Threat`]. Each shape outweighs four of the one below, but two fours are an open four.
    #[inline]
    pub const fn force(self) -> u8 {
        const FORCES: [u8; 16] = {
            let mut forces = [0; 16];
            forces[Shape::OpenThree as usize] = 1;
            forces[Shape::ClosedFour as usize] = 5;
            forces[Shape::OpenFour as usize] = 10;
            forces[Shape::Five as usize] = 41;
            forces
        };
        FORCES[self.shape_number()]
    }

    /// Its [`Shape`], as a number.
    pub const fn shape_number(self) -> usize {
        self.0 as usize >> 12
    }

    const fn index(self) -> usize {
        self.0 as usize % (2 * PATTERNS)
    }
}

/// Each line after an own stone, and after an enemy one, at each of its points: one line of the cache.
#[repr(align(64))]
pub struct Successors([[[Line; 2]; 2 * BEHIND]; 2 * PATTERNS]);

impl Successors {
    /// `line` after a stone at its point `place`.
    #[inline]
    pub fn after(&self, line: Line, place: usize, is_enemy: bool) -> Line {
        self.0[line.index()][place % (2 * BEHIND)][usize::from(is_enemy)]
    }
}

/// Every line under one rule.
pub struct Lines {
    reach: usize,
    by_arms: [[Line; ARMS]; ARMS],
    successors: Box<Successors>,
    gaps: [u16; 2 * PATTERNS],
}

impl Lines {
    /// The lines of `rule`, made on first use.
    pub fn of(rule: Rule) -> &'static Self {
        static FREE: LazyLock<Lines> = LazyLock::new(|| Lines::new(Rule::FiveOrMore, FIVE_REACH));
        static EXACT: LazyLock<Lines> = LazyLock::new(|| Lines::new(Rule::ExactlyFive, SIX_REACH));
        static CARO: LazyLock<Lines> = LazyLock::new(|| Lines::new(Rule::Caro, SIX_REACH));
        match rule {
            Rule::ExactlyFive => &EXACT,
            Rule::Caro => &CARO,
            Rule::FiveOrMore | Rule::Three => &FREE,
        }
    }

    /// The line without stones that has this much room to the edge each way.
    pub fn bare(&self, ahead: usize, behind: usize) -> Line {
        self.by_arms[1 << ahead.min(self.reach)][1 << behind.min(self.reach)]
    }

    /// What a stone makes of each line.
    #[inline]
    pub const fn successors(&self) -> &Successors {
        &self.successors
    }

    /// A bit for each empty point of `line`.
    #[inline]
    pub fn gaps(&self, line: Line) -> u16 {
        self.gaps[line.index()]
    }

    /// Every line.
    pub fn all(&self) -> impl Iterator<Item = Line> {
        arm_pairs(self.reach).map(|(ahead, behind)| self.by_arms[ahead][behind])
    }

    fn new(rule: Rule, reach: usize) -> Self {
        let (mut shapes, mut by_arms) = ([[Shape::Dead; ARMS]; ARMS], [[Line::default(); ARMS]; ARMS]);
        // One more stone always gives a higher arm, so what a line can grow into is already known.
        for (ahead, behind) in arm_pairs(reach).rev() {
            shapes[ahead][behind] = derive(rule, ahead, behind, &shapes);
            let index = 2 * pattern_of(ahead, behind) + usize::from(ahead > behind);
            by_arms[ahead][behind] = Line((shapes[ahead][behind] as u16) << 12 | index as u16);
        }
        let (mut successors, mut gaps) = (Box::new(Successors([Default::default(); 2 * PATTERNS])), [0; 2 * PATTERNS]);
        for (ahead, behind) in arm_pairs(reach) {
            let index = by_arms[ahead][behind].index();
            gaps[index] = (gaps_of(ahead) | gaps_of(behind) << BEHIND) as u16;
            successors.0[index] = std::array::from_fn(|place| {
                [false, true].map(|is_enemy| match place.checked_sub(BEHIND) {
                    None => by_arms[with_stone(ahead, place, is_enemy)][behind],
                    Some(place) => by_arms[ahead][with_stone(behind, place, is_enemy)],
                })
            });
        }

        Self { reach, by_arms, successors, gaps }
    }
}

/// Each pattern, and the short one that remains of it within [`FIVE_REACH`].
pub fn shortened_patterns() -> impl Iterator<Item = (usize, usize)> {
    let short = |arm| with_stone(arm, FIVE_REACH, true);
    let each_once = arm_pairs(SIX_REACH).filter(|(ahead, behind)| ahead <= behind);
    each_once.map(move |(ahead, behind)| (pattern_of(ahead, behind), pattern_of(short(ahead), short(behind))))
}

fn arm_pairs(reach: usize) -> impl DoubleEndedIterator<Item = (Arm, Arm)> {
    (1..2 << reach).flat_map(move |ahead| (1..2 << reach).map(move |behind| (ahead, behind)))
}

const fn pattern_of(a: Arm, b: Arm) -> usize {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    high * (high - 1) / 2 + low - 1
}

const fn gaps_of(arm: Arm) -> usize {
    !arm & ((1 << arm.ilog2()) - 1)
}

const fn with_stone(arm: Arm, place: usize, is_enemy: bool) -> Arm {
    match (place < arm.ilog2() as usize, is_enemy) {
        (false, _) => arm,
        (true, false) => arm | 1 << place,
        (true, true) => arm & ((1 << place) - 1) | 1 << place,
    }
}

/// The shape between two arms, from the shapes of the lines with one more stone.
fn derive(rule: Rule, ahead: Arm, behind: Arm, known: &[[Shape; ARMS]; ARMS]) -> Shape {
    let run = |arm: Arm| arm.trailing_ones().min(arm.ilog2()) as usize;
    // An arm does not tell an enemy stone from the edge, so here the edge blocks too.
    let is_blocked = |arm: Arm| gaps_of(arm) == 0 && run(arm) < SIX_REACH;
    if rule.wins(run(ahead) + 1 + run(behind), is_blocked(ahead) && is_blocked(behind)) {
        return Shape::Five;
    }
    let grown = |arm: Arm| ones(gaps_of(arm) as u64).map(move |place| with_stone(arm, place as usize, false));
    let next = || grown(ahead).map(|arm| known[arm][behind]).chain(grown(behind).map(|arm| known[ahead][arm]));
    match next().max().unwrap_or(Shape::Dead) {
        Shape::Five if next().filter(|&shape| shape == Shape::Five).count() > 1 => Shape::OpenFour,
        Shape::Five => Shape::ClosedFour,
        Shape::OpenFour => Shape::OpenThree,
        Shape::ClosedFour => Shape::ClosedThree,
        Shape::OpenThree => Shape::OpenTwo,
        Shape::ClosedThree => Shape::ClosedTwo,
        Shape::OpenTwo => Shape::OpenOne,
        Shape::ClosedTwo => Shape::ClosedOne,
        Shape::OpenOne | Shape::ClosedOne | Shape::Dead => Shape::Dead,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_shape(rule: Rule, text: &str, expected: Shape) {
        let lines = Lines::of(rule);
        let stones = text.bytes().enumerate().filter(|(_, symbol)| b"xo".contains(symbol));
        let line = stones.fold(lines.bare(SIX_REACH, SIX_REACH), |line, (at, symbol)| {
            lines.successors().after(
                line,
                at.abs_diff(SIX_REACH) - 1 + if at < SIX_REACH { BEHIND } else { 0 },
                symbol == b'o',
            )
        });
        assert_eq!(line.shape_number(), expected as usize, "{text}");
    }

    #[test]
    fn lines_have_their_usual_names() {
        for (text, expected) in [
            ("...xx*xx...", Shape::Five),
            ("...xx*x....", Shape::OpenFour),
            (".x.xx*.x...", Shape::OpenFour),
            ("..oxx*x....", Shape::ClosedFour),
            ("....x*x....", Shape::OpenThree),
            ("...x.*x....", Shape::OpenThree),
            ("..o.x*x.o..", Shape::ClosedThree),
            (".....*x....", Shape::OpenTwo),
            ("..oxx*xo...", Shape::Dead),
        ] {
            assert_shape(Rule::FiveOrMore, text, expected);
        }
    }

    #[test]
    fn a_six_is_worthless_where_only_five_wins() {
        assert_shape(Rule::FiveOrMore, "..xxx*xx...", Shape::Five);
        assert_shape(Rule::ExactlyFive, "..xxx*xx...", Shape::Dead);
        assert_shape(Rule::ExactlyFive, ".x.xx*x....", Shape::ClosedFour);
        assert_shape(Rule::Caro, "..oxx*xxo..", Shape::Dead);
        assert_shape(Rule::Caro, "..oxx*xx.o.", Shape::Five);
    }
}
