//! Runs the network on the positions of a search, redoing only the points that have changed.
//!
//! It catches up only when it is asked, so forced moves and searches by fours cost it nothing.

use fearless_simd::{Level, dispatch, f32x16, i16x32, i32x16, prelude::*};

use super::network::{Judgement, MAX_TRAIT, Network, Pair, RECENT_MOVES, SUM_SCALE, TRAIT_ONE, TRAITS, WISHES};
use super::points::{POINTS, Point};
use super::position::Position;

/// A wish of one, as an integer.
const WISH_ONE: f32 = 1024.0;
/// The slot of a stone, and of a point with no stone in line: it has no traits.
const NO_TRAITS: u32 = 0;

/// What is known of one position on the line that is being searched.
#[derive(Clone, Copy)]
struct Frame {
    stones: usize,
    /// How long `Evaluator::traits` and `Evaluator::journal` are with it.
    lengths: (usize, usize),
    /// The traits of all points, by side.
    sums: [[f32; TRAITS]; 2],
    judgement: Judgement,
}

/// A move, and how much speaks for it, as the logarithm of its unscaled chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranked {
    /// Where.
    pub point: Point,
    /// How much.
    pub merit: f32,
}

/// The network's view of one [`Position`].
pub struct Evaluator<'a> {
    network: &'a Network,
    level: Level,
    /// Where the traits of each point are.
    slots: Box<[u32; POINTS]>,
    /// Traits are only ever added at the end, so that an undo has nothing to compute.
    traits: Vec<Pair>,
    /// Slots as they were.
    journal: Vec<(Point, u32)>,
    frames: Vec<Frame>,
}

impl<'a> Evaluator<'a> {
    /// An evaluator that has seen no position.
    pub fn new(network: &'a Network) -> Self {
        let (slots, traits) = (Box::new([NO_TRAITS; POINTS]), vec![Pair::ZERO]);
        Self { network, level: Level::new(), slots, traits, journal: Vec::new(), frames: Vec::new() }
    }

    /// Forgets the positions of more than `stones` stones. It must be told of every undo.
    #[inline]
    pub fn rewind(&mut self, stones: usize) {
        while self.frames.pop_if(|frame| frame.stones > stones).is_some() {
            let (traits, journal) = self.frames.last().map_or((1, 0), |frame| frame.lengths);
            for &(point, slot) in self.journal[journal..].iter().rev() {
                self.slots[point.index()] = slot;
            }
            self.journal.truncate(journal);
            self.traits.truncate(traits);
        }
    }

    /// What the network makes of `position`.
    #[inline]
    pub fn judge(&mut self, position: &Position) -> &Judgement {
        if self.frames.last().is_none_or(|frame| frame.stones != position.stones()) {
            dispatch!(self.level, simd => self.catch_up(simd, position));
        }
        &self.frames[self.frames.len() - 1].judgement
    }

    /// Sets the merit of each of `moves`, and returns how much each trait counted, the mover's first.
    pub fn rank(&mut self, position: &Position, moves: &mut [Ranked]) -> [f32; 2 * TRAITS] {
        let first = self.judge(position).first;
        dispatch!(self.level, simd => {
            let wishes = WISHES.apply(simd, &self.network.head, &first, f32::MIN);
            self.set_merits(simd, position, &wishes, moves);
            wishes
        })
    }

    /// The points that have traits in the position last judged, with those.
    pub fn traits(&self) -> impl Iterator<Item = (Point, &Pair)> {
        let points = (0..).map(Point).zip(self.slots.iter());
        points.filter(|&(_, &slot)| slot != NO_TRAITS).map(|(point, &slot)| (point, &self.traits[slot as usize]))
    }

    #[inline(always)]
    fn catch_up<S: Simd>(&mut self, simd: S, position: &Position) {
        let (known, sums) = self.frames.last().map_or((0, [[0.0; TRAITS]; 2]), |frame| (frame.stones, frame.sums));
        let (first_new, zero) = (self.traits.len() as u32, [i16x32::splat(simd, 0); 2]);
        let mut tally = Tally { sums, gains: zero, counted: 0 };
        let placed = || position.history().take(position.stones() - known);
        // New stones are marked as done, so that the next loop passes over them.
        for stone in placed() {
            let slot = std::mem::replace(&mut self.slots[stone.index()], u32::MAX);
            self.journal.push((stone, slot));
            tally.replace(simd, &self.traits[slot as usize], zero);
        }
        for point in position.changed_since(known) {
            let slot = self.slots[point.index()];
            if slot < first_new {
                self.journal.push((point, slot));
                self.slots[point.index()] = self.traits.len() as u32;
                let new = self.network.traits(simd, position.crossing(point));
                tally.replace(simd, &self.traits[slot as usize], new);
                self.traits.push(Pair([new[0].to_array(), new[1].to_array()]));
            }
        }
        placed().for_each(|stone| self.slots[stone.index()] = NO_TRAITS);
        tally.carry(simd);
        let sums = tally.sums;
        let mut input = [0.0; 2 * TRAITS];
        input[..TRAITS].copy_from_slice(&sums[position.mover()]);
        input[TRAITS..].copy_from_slice(&sums[!position.mover()]);
        let (judgement, lengths) = (self.network.judge(simd, input), (self.traits.len(), self.journal.len()));
        self.frames.push(Frame { stones: position.stones(), lengths, sums, judgement });
    }

    #[inline(always)]
    fn set_merits<S: Simd>(&self, simd: S, position: &Position, wishes: &[f32; 2 * TRAITS], moves: &mut [Ranked]) {
        let (mover, own, other) = (position.mover(), whole(simd, &wishes[..TRAITS]), whole(simd, &wishes[TRAITS..]));
        for Ranked { point, merit } in moves.iter_mut() {
            let traits = &self.traits[self.slots[point.index()] as usize].0;
            let products = own.pairwise_dot_product(i16x32::load_array_ref(simd, &traits[mover]))
                + other.pairwise_dot_product(i16x32::load_array_ref(simd, &traits[!mover]));
            *merit = products.reduce_sum() as f32 * (1.0 / (WISH_ONE * TRAIT_ONE));
        }
        for (age, earlier) in position.history().take(RECENT_MOVES).enumerate() {
            moves.iter_mut().for_each(|ranked| ranked.merit += self.network.pull(age, earlier, ranked.point));
        }
    }
}

/// Sums of traits, with the latest changes still in 16 bits. Closures are avoided in vector code:
/// one that is not inlined loses the processor's wider instructions.
struct Tally<S: Simd> {
    sums: [[f32; TRAITS]; 2],
    gains: [i16x32<S>; 2],
    counted: i16,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    fn replace(&mut self, simd: S, old: &Pair, new: [i16x32<S>; 2]) {
        self.gains[0] += new[0] - i16x32::load_array_ref(simd, &old.0[0]);
        self.gains[1] += new[1] - i16x32::load_array_ref(simd, &old.0[1]);
        self.counted += 1;
        if self.counted == i16::MAX / MAX_TRAIT {
            self.carry(simd);
        }
    }

    /// The scale is a power of two, so the sums stay exact whatever the order of the moves.
    #[inline(always)]
    fn carry(&mut self, simd: S) {
        let ((a, b), (c, d)) = (self.gains[0].widen(), self.gains[1].widen());
        let (sums, gains) = (self.sums.as_flattened_mut().as_chunks_mut().0, [a, b, c, d]);
        for at in 0..gains.len() {
            let sum = f32x16::load_array_ref(simd, &sums[at]) + gains[at].to_float::<f32x16<S>>() * SUM_SCALE;
            sum.store_array(&mut sums[at]);
        }
        (self.gains, self.counted) = ([i16x32::splat(simd, 0); 2], 0);
    }
}

/// One side's wishes as integers.
#[inline(always)]
fn whole<S: Simd>(simd: S, wishes: &[f32]) -> i16x32<S> {
    let low: i32x16<S> = (f32x16::from_slice(simd, &wishes[..16]) * WISH_ONE).to_int();
    low.saturating_narrow((f32x16::from_slice(simd, &wishes[16..]) * WISH_ONE).to_int())
}

#[cfg(test)]
mod tests {
    use super::super::network::{FIRST, Layer, SECOND, VALUE, nearness, vector_of};
    use super::*;
    use crate::games::inarow::{Board, Rule, Side};
    use crate::geometry::Cell;

    fn plain_layer<const I: usize, const O: usize>(layer: Layer<I, O>, head: &[f32], input: &[f32]) -> Vec<f32> {
        let inputs = || input.iter().chain(&[1.0]).enumerate();
        (0..O).map(|out| inputs().map(|(at, value)| value * head[layer.start + at * O + out]).sum()).collect()
    }

    /// The traits of `cell` from nothing but the board, the mover's first.
    fn plain_traits(vectors: &[&Pair], board: &Board, position: &Position, cell: Cell) -> Vec<f32> {
        let in_line = board.pieces().any(|(stone, _)| Point::at(stone).direction_to(Point::at(cell)).is_some());
        let traits = [position.mover(), !position.mover()].into_iter().flat_map(|side| {
            (0..TRAITS).map(move |at| {
                let lines = position.crossing(Point::at(cell)).iter().enumerate();
                let vector =
                    |direction, line: super::super::lines::Line| vectors[vector_of(direction, line.pattern())].0;
                let sum: i16 =
                    lines.map(|(way, it)| vector(way, it[side])[0][at] + vector(way, it[!side])[1][at]).sum();
                f32::from(sum.clamp(0, MAX_TRAIT)) * f32::from(in_line)
            })
        });
        traits.collect()
    }

    #[test]
    fn after_any_moves_and_undos_it_agrees_with_a_plain_pass_over_the_board() {
        let network = Network::trained();
        let (head, vectors) = (&network.head, network.short_vectors().collect::<Vec<_>>());
        for seed in 0..6 {
            let (mut rng, mut board) = (fastrand::Rng::with_seed(seed), Board::empty([9, 15, 26][seed as usize % 3]));
            let mut position = Position::new(&board, Side::X, [Rule::FiveOrMore, Rule::ExactlyFive][seed as usize % 2]);
            let mut evaluator = Evaluator::new(&network);
            for _ in 0..12 {
                for _ in 0..rng.usize(..=position.stones().min(5)) {
                    board[position.history().next().unwrap().cell()] = None;
                    position.undo();
                    evaluator.rewind(position.stones());
                }
                for _ in 0..rng.usize(1..9) {
                    let cell = rng.choice(board.empties().collect::<Vec<_>>()).unwrap();
                    board[cell] = Some(position.mover());
                    position.play(Point::at(cell));
                }
                // The network sees the same under both rules.
                let free = Position::new(&board, position.mover(), Rule::FiveOrMore);
                let traits: Vec<_> = board.empties().map(|cell| plain_traits(&vectors, &board, &free, cell)).collect();
                let sums: Vec<f32> =
                    (0..2 * TRAITS).map(|at| traits.iter().map(|it| it[at] * SUM_SCALE).sum()).collect();
                let rectified = |values: Vec<f32>| values.into_iter().map(|it| it.max(0.0)).collect::<Vec<_>>();
                let first = rectified(plain_layer(FIRST, head, &sums));
                let value = plain_layer(VALUE, head, &rectified(plain_layer(SECOND, head, &first)))[0];
                let judged = evaluator.judge(&position);
                assert_eq!(judged.input.as_slice(), sums, "seed {seed}: {board}");
                assert!((judged.value - value).abs() < 1e-3, "seed {seed}: {board}");

                let mut moves: Vec<_> =
                    board.empties().map(|cell| Ranked { point: Point::at(cell), merit: 0.0 }).collect();
                evaluator.rank(&position, &mut moves);
                let wishes = plain_layer(WISHES, head, &first);
                for (Ranked { point, merit }, traits) in moves.into_iter().zip(traits) {
                    let pulls = position.history().take(RECENT_MOVES).enumerate().filter_map(|(age, earlier)| {
                        let (a, b) = (point.cell(), earlier.cell());
                        nearness(age, a.row.abs_diff(b.row), a.col.abs_diff(b.col)).map(|at| head[at])
                    });
                    let plain: f32 = traits.iter().zip(&wishes).map(|(a, b)| a * b / TRAIT_ONE).chain(pulls).sum();
                    assert!((merit - plain).abs() < 0.05, "seed {seed}, {}: {merit} for {plain}", point.cell());
                }
            }
        }
    }
}
