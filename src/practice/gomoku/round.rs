//! One game, move by move. Black begins.

use thiserror::Error;

use crate::games::inarow::{Board, End, Rule, Side};
use crate::geometry::Cell;
use crate::language::tr;

/// The board and the rule of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The lines each way.
    pub lines: usize,
    /// What wins.
    pub rule: Rule,
}

impl Terms {
    /// The boards that are offered.
    pub const LINES: [usize; 2] = [15, 19];
}

impl Default for Terms {
    fn default() -> Self {
        Self { lines: Self::LINES[0], rule: Rule::FiveOrMore }
    }
}

/// Why a move is refused.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Illegal {
    /// The game has ended.
    #[error("{}", tr!("illegal-over"))]
    GameOver,
    /// The other side is to move.
    #[error("{}", tr!("illegal-turn"))]
    OutOfTurn,
    /// There is no such point.
    #[error("{}", tr!("illegal-off-board"))]
    OffTheBoard,
    /// A stone is there.
    #[error("{}", tr!("illegal-taken"))]
    Taken,
}

/// A game so far.
#[derive(Clone, Debug)]
pub struct Round {
    terms: Terms,
    board: Board,
    moves: Vec<Cell>,
}

impl Round {
    /// A game with no move yet.
    pub fn new(terms: Terms) -> Self {
        Self { terms, board: Board::empty(terms.lines), moves: Vec::new() }
    }

    /// Its board and rule.
    pub const fn terms(&self) -> Terms {
        self.terms
    }

    /// Its stones.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// Its moves, in order.
    pub fn moves(&self) -> &[Cell] {
        &self.moves
    }

    /// How it has ended, if it has.
    pub fn end(&self) -> Option<End> {
        self.board.end(self.terms.rule)
    }

    /// The side to move, unless it has ended.
    pub fn turn(&self) -> Option<Side> {
        self.end().is_none().then(|| self.board.to_move())
    }

    /// Puts a stone of `side` at `cell`.
    ///
    /// # Errors
    /// If the rules forbid that. Nothing changes then.
    pub fn play(&mut self, side: Side, cell: Cell) -> Result<(), Illegal> {
        match self.turn() {
            None => Err(Illegal::GameOver),
            Some(turn) if turn != side => Err(Illegal::OutOfTurn),
            _ if cell.row.max(cell.col) >= self.terms.lines => Err(Illegal::OffTheBoard),
            _ if self.board[cell].is_some() => Err(Illegal::Taken),
            _ => {
                self.board[cell] = Some(side);
                self.moves.push(cell);
                Ok(())
            }
        }
    }

    /// Takes back the last move of `side` and any reply to it. Returns whether there was one.
    pub fn take_back(&mut self, side: Side) -> bool {
        let last = self.moves.iter().rposition(|&cell| self.board[cell] == Some(side));
        self.moves.drain(last.unwrap_or(self.moves.len())..).for_each(|cell| self.board[cell] = None);
        last.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn illegal_moves_change_nothing_and_undo_returns_the_turn() {
        let mut round = Round::new(Terms::default());
        assert_eq!(round.play(Side::O, Cell::new(0, 0)), Err(Illegal::OutOfTurn));
        assert_eq!(round.play(Side::X, Cell::new(0, 15)), Err(Illegal::OffTheBoard));
        assert!(!round.take_back(Side::X));
        for col in 0..4 {
            round.play(Side::X, Cell::new(0, col)).unwrap();
            assert_eq!(round.play(Side::O, Cell::new(0, col)), Err(Illegal::Taken));
            round.play(Side::O, Cell::new(1, col)).unwrap();
        }
        round.play(Side::X, Cell::new(0, 4)).unwrap();
        assert_eq!(round.play(Side::O, Cell::new(1, 4)), Err(Illegal::GameOver));
        assert!(round.take_back(Side::O));
        assert_eq!((round.moves().len(), round.turn()), (7, Some(Side::O)));
    }
}
