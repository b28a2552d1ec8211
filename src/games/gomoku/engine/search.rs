//! Principal-variation search, deepened step by step, that follows forcing lines furthest.
//!
//! A four has one reply and a three has a few, so those are the only ones tried. Where depth runs
//! out, a search for a win by fours alone takes over. Quiet moves that rank low are searched less
//! deeply or not at all, but never while every move so far loses.

use std::cmp::Reverse;

use super::position::{POINTS, Point, Position};
use super::shapes::{Shape, Threat};
use super::table::{Bound, Entry, Table};
use super::{Score, WIN, WON};
use crate::games::Budget;

/// Depth is counted in parts of a move, so that forcing moves can cost less than quiet ones.
const MOVE: i32 = 2;
/// The longest line that is followed.
const MAX_PLY: usize = 120;
/// Positions between looks at the clock: about a millisecond. A search always gets this many.
const CLOCK_INTERVAL: u64 = 1024;
/// How many fours in a row are tried where depth runs out.
const LEAF_FOURS: u32 = 10;
/// How many are tried from the position on the board, where a miss would cost most.
const ROOT_FOURS: u32 = 30;
/// How far one quiet move is taken to shift the value at most, for each part of depth that remains.
const FUTILITY_MARGIN: Score = 55;
/// Futility is judged only this near the end of a line.
const FUTILITY_DEPTH: i32 = 4 * MOVE;
/// What ranks a move first: more than any point is worth.
const FIRST: i32 = 1 << 20;
/// The most that past cutoffs add to a move's rank: about one open three.
const MAX_HISTORY: i32 = 96;

/// A search from one position.
pub struct Search<'a> {
    position: Position,
    table: Table,
    budget: &'a Budget,
    /// How often each side's move at each point has refuted something.
    history: Vec<[i32; 2]>,
    /// The ranked moves of every position on the current line, end to end.
    moves: Vec<(i32, Point)>,
    /// The positions visited.
    pub nodes: u64,
    /// Whether time ran out. Scores mean nothing from then on.
    pub stopped: bool,
}

impl<'a> Search<'a> {
    /// A search that ends with `budget`.
    pub fn new(position: Position, budget: &'a Budget) -> Self {
        let history = vec![[0; 2]; POINTS];
        Self { position, table: Table::new(), budget, history, moves: Vec::new(), nodes: 0, stopped: false }
    }

    /// The moves worth trying at the root, best first by their looks.
    pub fn candidates(&mut self) -> Vec<Point> {
        let (position, mover) = (&self.position, self.position.mover());
        let urgent = [(mover, Threat::Five), (!mover, Threat::Five), (mover, Threat::OpenFour)];
        if let Some(point) = urgent.into_iter().find_map(|(side, threat)| position.find(side, threat)) {
            return vec![point];
        }
        self.generate(None);
        self.moves.sort_by_key(|&(rank, _)| Reverse(rank));
        self.moves.drain(..).map(|(_, point)| point).collect()
    }

    /// The score that needs no search but for fours, and the first four if they win.
    pub fn at_a_glance(&mut self) -> (Score, Option<Point>) {
        if let Some(score) = self.decided() {
            return (score, None);
        }
        // Deepening finds the shortest win, so that following it always makes progress.
        let win = (1..=ROOT_FOURS).find_map(|fours| self.win_by_fours(fours, None));
        win.map_or((self.position.value(), None), |(score, point)| (score, Some(point)))
    }

    /// Searches `moves` to `depth`, and brings the best to the front. It returns that move's score,
    /// unless time ran out before the first move was done.
    pub fn deepen(&mut self, moves: &mut [Point], depth: u32) -> Option<Score> {
        let (depth, mut best) = (depth as i32 * MOVE, None);
        for at in 0..moves.len() {
            let alpha = best.unwrap_or(-WIN);
            let quiet = self.is_quiet(moves[at]) && alpha > -WON;
            let reduction = if quiet { reduction(depth, at) / 2 } else { 0 };
            let score = self.try_move(moves[at], depth - MOVE, reduction, (alpha, WIN), at == 0);
            if self.stopped {
                break;
            }
            if best.is_none_or(|best| score > best) {
                best = Some(score);
                moves[..=at].rotate_right(1);
            }
        }
        best
    }

    fn play(&mut self, point: Point) {
        self.nodes += 1;
        self.stopped |= self.nodes.is_multiple_of(CLOCK_INTERVAL) && self.budget.is_spent();
        self.position.play(point);
    }

    /// The score of `point`. Later moves only have to be shown no better than `alpha`, which is cheaper.
    fn try_move(&mut self, point: Point, depth: i32, reduction: i32, window: (Score, Score), first: bool) -> Score {
        let (alpha, beta) = window;
        self.play(point);
        let mut score = alpha + 1;
        if !first && reduction > 0 {
            score = -self.search(depth - reduction, -alpha - 1, -alpha);
        }
        if !first && score > alpha {
            score = -self.search(depth, -alpha - 1, -alpha);
        }
        if first || (score > alpha && score < beta) {
            score = -self.search(depth, -beta, -alpha);
        }
        self.position.undo();
        score
    }

    /// The score where the threats on the board already settle the game.
    fn decided(&self) -> Option<Score> {
        let (position, mover) = (&self.position, self.position.mover());
        let win_in = |plies: usize| WIN - (position.ply() + plies) as Score;
        match position.count(!mover, Threat::Five) {
            _ if position.count(mover, Threat::Five) > 0 => Some(win_in(1)),
            0 if position.count(mover, Threat::OpenFour) > 0 => Some(win_in(3)),
            0 | 1 => None,
            _ => Some(-win_in(2)),
        }
    }

    fn search(&mut self, depth: i32, alpha: Score, beta: Score) -> Score {
        if let Some(score) = self.decided() {
            return score;
        }
        let (mover, ply, hash) = (self.position.mover(), self.position.ply(), self.position.hash());
        if self.stopped || ply >= MAX_PLY {
            return self.position.value();
        }
        if alpha >= WIN - ply as Score {
            return alpha;
        }
        if let Some(block) = self.position.find(!mover, Threat::Five) {
            return self.try_move(block, depth, 0, (alpha, beta), true);
        }
        let threatened = self.position.count(!mover, Threat::OpenFour) > 0;
        let value = self.position.value();
        // A three is answered even past the last move, since it makes the value meaningless.
        if depth <= 0 && (!threatened || depth <= -MOVE) {
            let win = (value < beta).then(|| self.win_by_fours(LEAF_FOURS, None)).flatten();
            return win.map_or(value, |(score, _)| score);
        }

        let known = self.table.get(hash, ply);
        let narrow = beta - alpha == 1;
        if let Some(known) = known.filter(|known| narrow && (i32::from(known.depth) >= depth || known.score >= WON))
            && known.bound != if known.score >= beta { Bound::AtMost } else { Bound::AtLeast }
        {
            return known.score;
        }
        if narrow && !threatened && depth <= FUTILITY_DEPTH && beta.abs() < WON {
            if value - FUTILITY_MARGIN * depth >= beta {
                return value;
            }
            if value + 2 * FUTILITY_MARGIN * depth <= alpha && self.position.count(mover, Threat::DoubleThree) == 0 {
                return self.win_by_fours(LEAF_FOURS, None).map_or(value, |(score, _)| score);
            }
        }

        let (score, best) = self.search_moves(depth, (alpha, beta), known.and_then(|known| known.best), threatened);
        if !self.stopped {
            let bound = match score {
                _ if score >= beta => Bound::AtLeast,
                _ if score <= alpha => Bound::AtMost,
                _ => Bound::Exact,
            };
            self.table.set(hash, ply, Entry { score, bound, depth: depth.max(0) as u8, best });
        }
        score
    }

    /// The best score among the mover's moves, and its move if it beats the lower end of `window`.
    fn search_moves(
        &mut self,
        depth: i32,
        window: (Score, Score),
        hint: Option<Point>,
        threatened: bool,
    ) -> (Score, Option<Point>) {
        let ((mut alpha, beta), mover) = (window, self.position.mover());
        let start = self.moves.len();
        self.generate(hint);
        let end = self.moves.len();
        // With no move left the board is full, which is a draw.
        let (mut best_score, mut best) = (if start == end { 0 } else { -WIN }, hint);
        for tried in 0..end - start {
            // Most positions are settled by their first moves, so the rest are never sorted.
            let next = (start + tried..end).max_by_key(|&at| self.moves[at].0).unwrap_or(start);
            self.moves.swap(start + tried, next);
            let point = self.moves[start + tried].1;
            let optional = !threatened && best_score > -WON;
            if optional && tried >= breadth(depth) {
                break;
            }
            let reduction = match optional {
                true if self.is_quiet(point) => reduction(depth, tried),
                true => reduction(depth, tried) / 2,
                false => 0,
            };
            // Blocking a three is nearly forced, but a four played instead mostly puts off the trouble.
            let blocks = threatened && self.position.prospect(point, mover).threat < Threat::Four;
            let cost = if blocks { MOVE / 2 } else { MOVE };
            let score = self.try_move(point, depth - cost, reduction, (alpha, beta), tried == 0);
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(point));
            }
            if alpha >= beta || self.stopped {
                let history = &mut self.history[point.index()][mover];
                *history += (MAX_HISTORY - *history) * depth.clamp(0, 16) / 64;
                break;
            }
        }
        self.moves.truncate(start);
        (best_score, best)
    }

    fn is_quiet(&self, point: Point) -> bool {
        let mover = self.position.mover();
        self.position.prospect(point, mover).threat == Threat::None
            && self.position.prospect(point, !mover).threat < Threat::DoubleThree
    }

    /// Appends the mover's moves with their ranks. Against a three those are its blocks, and fours.
    fn generate(&mut self, hint: Option<Point>) {
        let (position, mover) = (&self.position, self.position.mover());
        let ranked = |point: Point| {
            let (own, other) = (position.prospect(point, mover), position.prospect(point, !mover));
            let rank = 5 * i32::from(own.value) + 3 * i32::from(other.value) + self.history[point.index()][mover];
            (if hint == Some(point) { FIRST } else { rank }, point)
        };
        if let Some(danger) = position.find(!mover, Threat::OpenFour) {
            let blocks = position.fours(!mover).filter(|&point| {
                position.prospect(point, mover).threat < Threat::Four
                    && position.share_a_line(point, danger, !mover, Shape::ClosedFour)
            });
            self.moves.extend(blocks.chain(position.fours(mover)).map(ranked));
        } else {
            self.moves.extend(position.near_stones().points().map(ranked));
        }
    }

    /// The score and first move of a win by at most `fours` fours in a row, each of which leaves
    /// one reply. After `last`, only fours that build on it or promise more are tried.
    fn win_by_fours(&mut self, fours: u32, last: Option<Point>) -> Option<(Score, Point)> {
        let mover = self.position.mover();
        if fours == 0 || self.stopped {
            return None;
        }
        // A block that makes a four of its own has to be blocked in turn, and with a four.
        let forced = self.position.find(!mover, Threat::Five);
        for point in self.position.fours(mover) {
            let threat = self.position.prospect(point, mover).threat;
            let promising = match (forced, last) {
                (Some(forced), _) => point == forced,
                _ if threat > Threat::Four => true,
                (None, Some(last)) => in_line(point, last),
                (None, None) => self.position.ply() == 0,
            };
            if !promising {
                continue;
            }
            self.play(point);
            let mut score = self.decided().map(|score| -score);
            if let (None, Some(block)) = (score, self.position.find(mover, Threat::Five)) {
                self.play(block);
                score = self.decided().or_else(|| self.win_by_fours(fours - 1, Some(point)).map(|(score, _)| score));
                self.position.undo();
            }
            self.position.undo();
            if let Some(score) = score.filter(|&score| score >= WON) {
                return Some((score, point));
            }
        }
        None
    }
}

/// Whether two points could be part of one five.
fn in_line(a: Point, b: Point) -> bool {
    let (down, across) = (a.cell().row.abs_diff(b.cell().row), a.cell().col.abs_diff(b.cell().col));
    down.max(across) < 5 && (down == 0 || across == 0 || down == across)
}

/// How many moves are tried at `depth`, unless they all lose.
fn breadth(depth: i32) -> usize {
    (5 + 3 * depth.max(0) / MOVE) as usize
}

/// How much less deeply a quiet move is searched at first, when `tried` others came before it.
fn reduction(depth: i32, tried: usize) -> i32 {
    if depth < 2 * MOVE { 0 } else { (depth.ilog2() * (tried + 1).ilog2()) as i32 / 2 }
}
