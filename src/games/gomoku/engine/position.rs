//! A board that knows, for every empty point, what a stone of either side would make there.
//!
//! A move changes only the empty points in line with it, so playing one costs a few dozen
//! look-ups, and taking it back restores them from a journal.

use super::lines::{BEHIND, FIVE_REACH, Line, Lines, Shape, Threat};
use super::points::{MAX_SIDE, POINTS, Point, PointSet, STRIDE};
use crate::games::inarow::{Board, DIRECTIONS, Rule, Side};
use crate::geometry::Size;
use crate::vision::mask::ones;

/// The lines through a point, by direction and then by side.
pub type Crossing = [[Line; 2]; 4];

/// From a point to each point of its lines: the direction's index, times two arms, plus the place on the line.
const OFFSETS: [i16; 64] = {
    let (mut offsets, mut at) = ([0; 64], 0);
    while at < offsets.len() {
        let (down, right) = DIRECTIONS[at / (2 * BEHIND)];
        let ahead = (down * STRIDE as isize + right) as i16 * (at % BEHIND + 1) as i16;
        offsets[at] = if at & BEHIND == 0 { ahead } else { -ahead };
        at += 1;
    }
    offsets
};

/// The threats that one side could make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Threats {
    /// At how many points, by [`Threat`]. That of [`Threat::None`] means nothing.
    counts: [i16; Threat::Five as usize + 1],
    /// Where it makes a four or better.
    fours: PointSet,
}

impl Threats {
    #[inline]
    fn replace(&mut self, point: Point, old: Threat, new: Threat) {
        self.counts[old as usize] -= 1;
        self.counts[new as usize] += 1;
        if (old >= Threat::Four) != (new >= Threat::Four) {
            self.fours.toggle(point);
        }
    }
}

/// A line as it was before a stone changed it.
#[derive(Clone, Copy)]
struct Change {
    point: Point,
    /// Where the point is from the stone, as an index of [`OFFSETS`].
    offset: u16,
    old: [Line; 2],
}

/// What it takes to undo a move.
#[derive(Clone)]
struct Played {
    point: Point,
    journal_length: usize,
    threats: [Threats; 2],
}

/// A board and the side to move.
#[derive(Clone)]
pub struct Position {
    lines: &'static Lines,
    side: usize,
    mover: Side,
    hash: u64,
    stones: PointSet,
    /// A stone's own crossing stays as it was when the stone was played.
    crossings: Box<[Crossing; POINTS]>,
    threats: [Threats; 2],
    /// What lies past its length is spare room.
    journal: Vec<Change>,
    journal_length: usize,
    played: Vec<Played>,
}

impl Position {
    /// `board` with `mover` to play.
    ///
    /// # Panics
    /// If the board has more than [`MAX_SIDE`] lines.
    pub fn new(board: &Board, mover: Side, rule: Rule) -> Self {
        let (size, lines) = (board.size(), Lines::of(rule));
        assert!(size.cols <= MAX_SIDE, "a board of {size} is too large for the engine");
        let mut position = Self {
            lines,
            side: size.cols,
            mover,
            hash: scramble(POINTS * 2 + size.cols * 4 + rule as usize),
            stones: PointSet::default(),
            crossings: bare_crossings(size, lines),
            threats: Default::default(),
            journal: Vec::new(),
            journal_length: 0,
            played: Vec::new(),
        };
        for (cell, side) in board.pieces() {
            position.mover = side;
            position.play(Point::at(cell));
        }
        position.mover = mover;
        position
    }

    /// The side to move.
    pub const fn mover(&self) -> Side {
        self.mover
    }

    /// A number that other positions almost never share.
    pub const fn hash(&self) -> u64 {
        self.hash.wrapping_add(self.mover as u64 * (u64::MAX / 3))
    }

    /// How many stones there are.
    pub const fn stones(&self) -> usize {
        self.played.len()
    }

    /// The stones, the newest first. Those of the board that it was made from are in no useful order.
    pub fn history(&self) -> impl Iterator<Item = Point> {
        self.played.iter().rev().map(|played| played.point)
    }

    /// Whether `point` is on the board and has no stone.
    pub fn is_empty_at(&self, point: Point) -> bool {
        point.cell().row.max(point.cell().col) < self.side && !self.stones.contains(point)
    }

    /// The empty points near stones.
    pub fn near_stones(&self) -> PointSet {
        self.stones.surroundings(self.side)
    }

    /// The lines through the empty `point`.
    #[inline]
    pub fn crossing(&self, point: Point) -> &Crossing {
        &self.crossings[point.index()]
    }

    /// The points whose lines have changed within [`FIVE_REACH`] since there were `stones` stones, some more than once.
    #[inline]
    pub fn changed_since(&self, stones: usize) -> impl Iterator<Item = Point> {
        let from = self.played.get(stones).map_or(self.journal_length, |played| played.journal_length);
        self.journal[from..self.journal_length]
            .iter()
            .filter(|change| usize::from(change.offset) % BEHIND < FIVE_REACH)
            .map(|it| it.point)
    }

    /// Along how many lines a stone of `side` at the empty `point` would make `least` or better.
    #[inline]
    pub fn lines_reaching(&self, point: Point, side: Side, least: Shape) -> usize {
        self.crossing(point).iter().filter(|lines| lines[side].reaches(least)).count()
    }

    /// What a stone of `side` would make at the empty `point`.
    #[inline]
    pub fn threat(&self, point: Point, side: Side) -> Threat {
        Threat::of(force(self.crossing(point), side))
    }

    /// At how many points `side` would make `threat`.
    pub fn count(&self, side: Side, threat: Threat) -> i16 {
        self.threats[side].counts[threat as usize]
    }

    /// The points at which `side` would make a four or better.
    pub fn fours(&self, side: Side) -> &PointSet {
        &self.threats[side].fours
    }

    /// A point at which `side` would make `threat`, which is a four or better.
    #[inline]
    pub fn find(&self, side: Side, threat: Threat) -> Option<Point> {
        if self.count(side, threat) == 0 {
            return None;
        }
        self.fours(side).points().find(|&point| self.threat(point, side) == threat)
    }

    /// Plays at the empty `point`.
    pub fn play(&mut self, point: Point) {
        let (mover, start) = (self.mover, self.journal_length);
        self.played.push(Played { point, journal_length: start, threats: self.threats });
        for side in Side::BOTH {
            let old = self.threat(point, side);
            if old != Threat::None {
                self.threats[side].replace(point, old, Threat::None);
            }
        }
        let sharp = match mover {
            Side::X => self.change_lines::<{ Side::X as usize }>(point),
            Side::O => self.change_lines::<{ Side::O as usize }>(point),
        };
        for from_end in ones(sharp) {
            let Change { point: other, offset, old } = self.journal[self.journal_length - 1 - from_end as usize];
            let crossing = &self.crossings[other.index()];
            for side in Side::BOTH {
                let now = force(crossing, side);
                let before = now - crossing[direction_of(offset.into())][side].force() + old[side].force();
                if Threat::of(before) != Threat::of(now) {
                    self.threats[side].replace(other, Threat::of(before), Threat::of(now));
                }
            }
        }
        self.toggle_stone(point, mover);
    }

    /// Tells the points in line with `point` of a stone of the side `MOVER` there. It returns a bit
    /// for each change, the last one lowest, that is set where a threat may have come or gone.
    #[inline]
    fn change_lines<const MOVER: usize>(&mut self, point: Point) -> u64 {
        let (lines, Self { crossings, journal, journal_length, .. }) = (self.lines, self);
        if journal.len() < *journal_length + OFFSETS.len() {
            journal.resize(2 * (*journal_length + OFFSETS.len()), Change { point, offset: 0, old: Default::default() });
        }
        // A point's line has this point exactly if this point's line has that one.
        let gaps = crossings[point.index()].map(|[x, o]| u64::from(lines.gaps(x) | lines.gaps(o)));
        let (mut offsets, mut sharp, mut count) = (gaps[0] | gaps[1] << 16 | gaps[2] << 32 | gaps[3] << 48, 0, 0);
        let (changes, crossings) = (&mut journal[*journal_length..][..OFFSETS.len()], &mut **crossings);
        let successors = lines.successors();
        while offsets != 0 {
            let offset = offsets.trailing_zeros() as usize;
            offsets &= offsets - 1;
            let other = Point(point.0.wrapping_add_signed(OFFSETS[offset]));
            let pair = &mut crossings[other.index()][direction_of(offset)];
            let (old, place) = (*pair, offset ^ BEHIND);
            let new = [successors.after(old[0], place, MOVER != 0), successors.after(old[1], place, MOVER != 1)];
            (*pair, changes[count % OFFSETS.len()]) = (new, Change { point: other, offset: offset as u16, old });
            // The other side's lines only get worse. So may the mover's, where a six does not win.
            sharp = 2 * sharp + u64::from(Line::any_is_sharp([old[0], old[1], new[MOVER]]));
            count += 1;
        }
        *journal_length += count;
        sharp
    }

    /// Takes back the last move.
    pub fn undo(&mut self) {
        let Some(&Played { point, journal_length, ref threats }) = self.played.last() else { return };
        // Each point is in a move's journal once, so the order does not matter.
        for &Change { point, offset, old } in &self.journal[journal_length..self.journal_length] {
            self.crossings[point.index()][direction_of(offset.into())] = old;
        }
        (self.journal_length, self.threats) = (journal_length, *threats);
        self.played.truncate(self.played.len() - 1);
        self.toggle_stone(point, !self.mover);
    }

    #[inline]
    fn toggle_stone(&mut self, point: Point, side: Side) {
        self.hash ^= scramble(point.index() * 2 + side as usize);
        self.stones.toggle(point);
        self.mover = !self.mover;
    }
}

#[inline]
fn force(crossing: &Crossing, side: Side) -> u8 {
    crossing[0][side].force() + crossing[1][side].force() + crossing[2][side].force() + crossing[3][side].force()
}

const fn direction_of(offset: usize) -> usize {
    offset / (2 * BEHIND) % DIRECTIONS.len()
}

#[inline]
fn scramble(number: usize) -> u64 {
    fastrand::Rng::with_seed((number as u64) << 40).u64(..)
}

fn bare_crossings(size: Size, lines: &Lines) -> Box<[Crossing; POINTS]> {
    let mut crossings = Box::new([Crossing::default(); POINTS]);
    for cell in size.cells() {
        let room = |at: usize, step: isize| [at, usize::MAX, size.cols - 1 - at][(step + 1) as usize];
        let room = |down, right| room(cell.row, down).min(room(cell.col, right));
        crossings[Point::at(cell).index()] =
            DIRECTIONS.map(|(down, right)| [lines.bare(room(down, right), room(-down, -right)); 2]);
    }
    crossings
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Cell;

    fn state(position: &Position, board: &Board) -> impl PartialEq + use<> {
        let crossings: Vec<_> = board.empties().map(|cell| *position.crossing(Point::at(cell))).collect();
        (crossings, position.threats, position.hash(), position.mover)
    }

    #[test]
    fn moves_and_undos_agree_with_a_fresh_position_and_with_the_rules() {
        for seed in 0..24 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let rule = [Rule::FiveOrMore, Rule::ExactlyFive][seed as usize % 2];
            let mut board = Board::empty([9, 12, MAX_SIDE][seed as usize % 3]);
            let mut position = Position::new(&board, Side::X, rule);
            // Crowding a corner makes long lines that meet the edges.
            let from = rng.usize(0..2) * (board.size().cols - 9);
            let mut cells: Vec<_> = (0..81).map(|at| Cell::new(from + at / 9, from + at % 9)).collect();
            rng.shuffle(&mut cells);
            for &cell in &cells[..70] {
                let before = state(&position, &board);
                position.play(Point::at(cell));
                position.undo();
                assert!(state(&position, &board) == before, "seed {seed}: {board}");
                board[cell] = Some(position.mover());
                position.play(Point::at(cell));
                let fresh = Position::new(&board, position.mover(), rule);
                assert!(state(&position, &board) == state(&fresh, &board), "seed {seed}: {board}");
                for side in Side::BOTH {
                    let fives = position.fours(side).points().filter(|&at| position.threat(at, side) == Threat::Five);
                    assert!(fives.map(Point::cell).eq(board.winning_moves(side, rule)), "seed {seed}: {board}");
                }
            }
        }
    }
}
