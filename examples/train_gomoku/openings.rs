//! Varied positions to begin a game from, which neither side is sure to win.

use fastrand::Rng;
use gridling::games::gomoku::engine::evaluator::Evaluator;
use gridling::games::gomoku::engine::network::Network;
use gridling::games::gomoku::engine::points::Point;
use gridling::games::gomoku::engine::position::Position;
use gridling::games::inarow::{Board, Rule, Side};
use gridling::geometry::Cell;

/// The rule of all training. The network serves for both.
pub const RULE: Rule = Rule::FiveOrMore;
/// The last stone of an opening is the most even of this many.
const TRIES: usize = 12;

/// A board and the order of its stones.
#[derive(Clone)]
pub struct Game {
    pub board: Board,
    pub moves: Vec<Point>,
}

impl Game {
    /// Makes the next move.
    pub fn play(&mut self, cell: Cell) {
        self.board[cell] = Some(self.mover());
        self.moves.push(Point::at(cell));
    }

    pub fn mover(&self) -> Side {
        Side::BOTH[self.moves.len() % 2]
    }

    pub fn position(&self) -> Position {
        let mut position = Position::new(&Board::empty(self.board.size().cols), Side::X, RULE);
        self.moves.iter().for_each(|&point| position.play(point));
        position
    }

    /// A move by the network's chances, flattened by `temperature`. No five may be at stake.
    pub fn plausible_move(&self, network: &Network, temperature: f32, rng: &mut Rng) -> Option<Cell> {
        let (position, mut moves) = (self.position(), Vec::new());
        position.candidates(&mut moves);
        Evaluator::new(network).rank(&position, &mut moves);
        // The highest after adding Gumbel noise is a draw by the chances.
        let noisy = moves.iter().map(|ranked| (ranked.merit / temperature - (-rng.f32().ln()).ln(), ranked.point));
        noisy.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point.cell())
    }

    /// A few stones strewn around some point of a board of `side` lines, which `network` finds about even.
    pub fn opening(side: usize, network: &Network, rng: &mut Rng) -> Self {
        // Half are anywhere, since an edge is what evens out the first move.
        let margin = if rng.bool() { 1 } else { side / 3 };
        let (middle, spread) = ([(); 2].map(|()| rng.usize(margin..side - margin)), rng.usize(2..=4));
        let with_stone = |game: &Self, rng: &mut Rng| loop {
            let [row, col] = middle.map(|at| rng.usize(at.saturating_sub(spread)..side.min(at + spread + 1)));
            if game.board[Cell::new(row, col)].is_none() {
                let mut game = game.clone();
                game.play(Cell::new(row, col));
                break game;
            }
        };
        let empty = Self { board: Board::empty(side), moves: Vec::new() };
        let game = (0..rng.usize(1..=7)).fold(empty, |game, _| with_stone(&game, rng));
        let lean = |game: &Self| Evaluator::new(network).judge(&game.position()).value.abs().to_bits();
        (0..TRIES).map(|_| with_stone(&game, rng)).min_by_key(lean).unwrap_or(game)
    }
}
