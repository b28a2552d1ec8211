//! A run of games against the computer, with a tally.

use fastrand::Rng;

use crate::games::inarow::{Board, End, Rule, Side};
use crate::games::tictactoe::best_moves;
use crate::geometry::Cell;

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Wins if it can, else blocks, else plays anywhere.
    Easy,
    /// Never loses.
    Perfect,
}

/// The games so far, from the person's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub won: usize,
    pub drawn: usize,
    pub lost: usize,
}

/// The game on the board, and those before it. `X` always begins.
pub struct Series {
    pub board: Board,
    pub person: Side,
    pub level: Level,
    pub tally: Tally,
    pub illegal_moves: usize,
    rng: Rng,
}

impl Series {
    pub fn new(seed: u64) -> Self {
        Self {
            board: Board::empty(3),
            person: Side::X,
            level: Level::Easy,
            tally: Tally::default(),
            illegal_moves: 0,
            rng: Rng::with_seed(seed),
        }
    }

    pub fn end(&self) -> Option<End> {
        self.board.end(Rule::Three)
    }

    /// The side to move, unless the game is over.
    pub fn turn(&self) -> Option<Side> {
        self.end().is_none().then(|| self.board.to_move())
    }

    pub fn play_again(&mut self) {
        self.board = Board::empty(3);
    }

    /// Makes a move for `side`, if it is legal.
    pub fn play(&mut self, side: Side, cell: Cell) {
        if self.turn() == Some(side) && self.board[cell].is_none() {
            self.board[cell] = Some(side);
            match self.end() {
                Some(End::Win { side, .. }) if side == self.person => self.tally.won += 1,
                Some(End::Win { .. }) => self.tally.lost += 1,
                Some(End::Draw) => self.tally.drawn += 1,
                None => {}
            }
        } else {
            self.illegal_moves += 1;
        }
    }

    /// Makes the computer's move, if it is its turn.
    pub fn reply(&mut self) {
        let (board, side) = (&self.board, !self.person);
        let moves = match self.level {
            Level::Perfect => best_moves(board, side),
            Level::Easy => {
                let urgent = [side, !side].into_iter().find_map(|side| board.winning_moves(side, Rule::Three).next());
                urgent.map_or_else(|| board.empties().collect(), |cell| vec![cell])
            }
        };
        if let Some(cell) = self.rng.choice(moves) {
            self.play(side, cell);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_easy_opponent_wins_before_it_blocks() {
        for (before, after) in [("xx./oo./..x", "xx./ooo/..x"), ("xx./o../...", "xxo/o../...")] {
            let mut series = Series { board: before.parse().unwrap(), ..Series::new(1) };
            series.reply();
            assert_eq!(series.board.to_string(), after);
        }
    }

    #[test]
    fn the_tally_counts_each_game_once_and_the_perfect_opponent_loses_none() {
        let (mut series, mut rng) = (Series { level: Level::Perfect, ..Series::new(2) }, Rng::with_seed(3));
        for game in 0..40 {
            series.person = Side::BOTH[game % 2];
            // Most of these clicks are out of turn, on a piece or after the end.
            for _ in 0..200 {
                series.play(series.person, Cell::new(rng.usize(..3), rng.usize(..3)));
                if rng.bool() && series.turn() == Some(!series.person) {
                    series.reply();
                }
            }
            series.play_again();
        }
        assert_eq!((series.tally.won, series.tally.drawn + series.tally.lost), (0, 40));
    }
}
