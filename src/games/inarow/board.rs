//! The board of any k-in-a-row game, what wins on it, and its text form.

use std::fmt;
use std::ops::{Index, IndexMut, Not};

use crate::games::Outcome;
use crate::games::text::{BoardText, TextError};
use crate::geometry::{Cell, Size};
use crate::language::tr;

/// The steps, down and right, along which a line can run. The last two are the diagonals.
pub const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// One of the two players. `!side` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Crosses or black stones.
    X,
    /// Noughts or white stones.
    O,
}

impl Side {
    /// Both sides.
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    /// Its character in the text form.
    pub const fn symbol(self) -> char {
        match self {
            Self::X => 'x',
            Self::O => 'o',
        }
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// What wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Three in a row: tic-tac-toe.
    Three,
    /// Five or more in a row: freestyle Gomoku.
    FiveOrMore,
    /// Five in a row, but not six: standard Gomoku.
    ExactlyFive,
    /// Five or more in a row, unless the other side blocks both ends: Caro.
    Caro,
}

impl Rule {
    /// Whether an unbroken line of this length wins, given whether it `is_shut_in` at both ends.
    pub const fn wins(self, length: usize, is_shut_in: bool) -> bool {
        match self {
            Self::Three => length >= 3,
            Self::FiveOrMore => length >= 5,
            Self::ExactlyFive => length == 5,
            Self::Caro => length >= 5 && !is_shut_in,
        }
    }
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum End {
    /// A side made a line.
    Win {
        /// The winner.
        side: Side,
        /// The line, from one end to the other.
        line: Vec<Cell>,
    },
    /// The board is full.
    Draw,
}

impl End {
    /// The result for `player`.
    pub fn outcome_for(&self, player: Side) -> Outcome {
        match self {
            Self::Win { side, .. } if *side == player => Outcome::Won,
            Self::Win { .. } => Outcome::Lost,
            Self::Draw => Outcome::Drawn,
        }
    }
}

/// The pieces on a board.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    side: usize,
    pieces: Vec<Option<Side>>,
}

impl Board {
    /// An empty board of `side` cells each way.
    pub fn empty(side: usize) -> Self {
        Self { side, pieces: vec![None; side * side] }
    }

    /// The board that `text` shows.
    ///
    /// # Errors
    /// If it is not square, has other symbols than `x`, `o` and `.`, or could not come from taking turns.
    pub fn parse(text: &BoardText) -> Result<Self, TextError> {
        let piece = |symbol| match symbol {
            '.' => Some(None),
            _ => Side::BOTH.into_iter().find(|side| side.symbol() == symbol).map(Some),
        };
        let (size, pieces) = text.cells(|| tr!("text-cells-inarow"), piece)?;
        if size.cols != size.rows {
            return Err(text.error(tr!("text-not-square", size = size)));
        }
        let board = Self { side: size.cols, pieces };
        if !board.is_balanced() {
            let [x, o] = Side::BOTH.map(|side| board.count(side));
            return Err(text.error(tr!("text-uneven", x = x, o = o)));
        }
        Ok(board)
    }

    /// Its size.
    pub const fn size(&self) -> Size {
        Size { cols: self.side, rows: self.side }
    }

    /// This board with one more piece.
    pub fn with(&self, cell: Cell, side: Side) -> Self {
        let mut board = self.clone();
        board[cell] = Some(side);
        board
    }

    /// Gives every piece to the other side.
    pub fn swap_sides(&mut self) {
        self.pieces.iter_mut().flatten().for_each(|side| *side = !*side);
    }

    /// Every piece, in reading order.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Side)> {
        self.size().cells().filter_map(|cell| Some((cell, self[cell]?)))
    }

    /// Every empty cell, in reading order.
    pub fn empties(&self) -> impl Iterator<Item = Cell> {
        self.size().cells().filter(|&cell| self[cell].is_none())
    }

    /// Whether it has no piece.
    pub fn is_empty(&self) -> bool {
        self.pieces().next().is_none()
    }

    /// How many pieces `side` has.
    pub fn count(&self, side: Side) -> usize {
        self.pieces.iter().filter(|&&piece| piece == Some(side)).count()
    }

    /// Whether taking turns could have given these counts.
    pub fn is_balanced(&self) -> bool {
        self.count(Side::X).abs_diff(self.count(Side::O)) <= 1
    }

    /// The side with fewer pieces, which must be the one to move. With equal counts it is whoever began.
    pub fn behind(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.count(side) < self.count(!side))
    }

    /// The side to move in the text form, where `x` moves when the counts are equal.
    pub fn to_move(&self) -> Side {
        self.behind().unwrap_or(Side::X)
    }

    /// Whether every piece of `earlier` is still here.
    pub fn follows(&self, earlier: &Self) -> bool {
        self.side == earlier.side && earlier.pieces().all(|(cell, side)| self[cell] == Some(side))
    }

    /// The winning line that `side` has, or would make, with a piece at `cell`.
    pub fn line_through(&self, cell: Cell, side: Side, rule: Rule) -> Option<Vec<Cell>> {
        let arm = |step: (isize, isize)| {
            let next = move |&from: &Cell| self.size().step(from, step).filter(|&to| self[to] == Some(side));
            std::iter::successors(Some(cell), next)
        };
        DIRECTIONS.into_iter().find_map(|(down, right)| {
            let is_blocked = |step| {
                arm(step).last().and_then(|end| self.size().step(end, step)).is_some_and(|next| self[next].is_some())
            };
            let is_shut_in = rule == Rule::Caro && is_blocked((down, right)) && is_blocked((-down, -right));
            let wins = rule.wins(arm((down, right)).count() + arm((-down, -right)).count() - 1, is_shut_in);
            wins.then(|| {
                let mut line: Vec<_> = arm((down, right)).chain(arm((-down, -right)).skip(1)).collect();
                line.sort_unstable();
                line
            })
        })
    }

    /// The empty cells at which `side` would win.
    pub fn winning_moves(&self, side: Side, rule: Rule) -> impl Iterator<Item = Cell> {
        self.empties().filter(move |&cell| self.line_through(cell, side, rule).is_some())
    }

    /// How the game has ended, if it has.
    pub fn end(&self, rule: Rule) -> Option<End> {
        let win = |(cell, side)| self.line_through(cell, side, rule).map(|line| End::Win { side, line });
        self.pieces().find_map(win).or_else(|| self.empties().next().is_none().then_some(End::Draw))
    }
}

impl Index<Cell> for Board {
    type Output = Option<Side>;

    fn index(&self, cell: Cell) -> &Option<Side> {
        &self.pieces[self.size().index(cell)]
    }
}

impl IndexMut<Cell> for Board {
    fn index_mut(&mut self, cell: Cell) -> &mut Option<Side> {
        let index = self.size().index(cell);
        &mut self.pieces[index]
    }
}

impl std::str::FromStr for Board {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Self::parse(&BoardText::on_line(1, text))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |row: &[Option<Side>]| row.iter().map(|piece| piece.map_or('.', Side::symbol)).collect::<String>();
        f.write_str(&self.pieces.chunks(self.side).map(row).collect::<Vec<_>>().join("/"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn six_in_a_row_wins_only_where_overlines_count() {
        let board: Board = "xxx.xx./oo.oo.o/......./......./......./......./.......".parse().unwrap();
        let gap = Cell::new(0, 3);
        assert_eq!(board.winning_moves(Side::X, Rule::FiveOrMore).collect::<Vec<_>>(), [gap]);
        assert_eq!(board.winning_moves(Side::X, Rule::ExactlyFive).count(), 0);
        assert_eq!(board.winning_moves(Side::O, Rule::ExactlyFive).collect::<Vec<_>>(), [Cell::new(1, 2)]);
    }

    #[test]
    fn a_game_ends_with_a_line_or_a_full_board() {
        let end = |text: &str| text.parse::<Board>().unwrap().end(Rule::Three);
        let line = vec![Cell::new(0, 2), Cell::new(1, 1), Cell::new(2, 0)];
        assert_eq!(end("xxo/xo./o.."), Some(End::Win { side: Side::O, line }));
        assert_eq!(end("xxo/oox/xox"), Some(End::Draw));
        assert_eq!(end("xxo/oox/xo."), None);
    }

    #[test]
    fn text_that_is_no_board_says_why() {
        let problem = |text: &str| text.parse::<Board>().unwrap_err().problem;
        assert!(problem("xx./.../...").contains("2 x and 0 o"));
        assert!(problem("x../...").contains("3 x 2"));
        assert!(problem("q../.../...").contains("'q'"));
    }
}
