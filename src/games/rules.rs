//! What a game is, free of pixels and of time.

use std::ops::{Index, IndexMut};

use super::text::{BoardText, Row};
use super::{Action, Budget, Mark, Outcome, Refusal};
use crate::geometry::{Cell, Size};
use crate::language::Phrase;

/// One game as far as it has come, and the choice of its moves.
///
/// `sent` are the moves that have been made on the screen and are not yet part of the game, oldest first.
pub trait Rules: Send {
    /// Whose turn it is once `sent` are made.
    fn turn(&self, sent: &[Action]) -> Turn;

    /// Chooses moves on our turn. The driver makes them in order, for as long as nothing else changes the board.
    ///
    /// # Errors
    /// Why this board must not be played.
    fn choose(&mut self, budget: &Budget) -> Result<Plan, Refusal>;

    /// Whether `moves` can be made now, in that order. A replay asks this in place of choosing.
    fn allows(&self, moves: &[Action]) -> bool;

    /// Explains how the game came to `board`, which has its size. It predicts nothing.
    fn judge(&self, sent: &[Action], board: &SeenBoard) -> Change;

    /// Goes on to a `board` that was judged to be [`Change::Onward`] or [`Change::Undone`].
    fn accept(&mut self, sent: &[Action], board: &SeenBoard);

    /// Goes on to a `board` that a person has played to after being `advised`, and returns whether it is still this game.
    fn follow(&mut self, _advised: &[Action], board: &SeenBoard) -> bool {
        let goes_on = matches!(self.judge(&[], board), Change::Onward { .. } | Change::Undone);
        if goes_on {
            self.accept(&[], board);
        }
        goes_on
    }

    /// Corrects `board` by what the game so far says that it must hold.
    fn clarify(&self, _sent: &[Action], _board: &mut SeenBoard) -> Clarity {
        Clarity::Plain
    }

    /// The result that is bound to follow `sent`. Many apps hide the board at that moment.
    fn expected(&self, sent: &[Action]) -> Option<ExpectedEnd> {
        let Turn::Over(outcome) = self.turn(sent) else { return None };
        Some(ExpectedEnd { outcome, deciding: sent.iter().flat_map(|sent| sent.cells()).collect() })
    }

    /// Whose turn it would be, if the game has ended in a way that some apps play on from.
    fn turn_if_play_goes_on(&self) -> Option<Turn> {
        None
    }

    /// Whether a move that seems lost may be made again. It may not where making it twice would do harm.
    fn may_repeat(&self, _lost: Action) -> bool {
        true
    }

    /// What `gridling solve` prints.
    fn answer(&mut self, budget: &Budget) -> Answer {
        self.choose(budget)
            .map_or_else(Answer::none, |plan| Answer { text: Action::list(&plan.moves), shortfall: None })
    }
}

/// Who is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// We are.
    Ours,
    /// An opponent is.
    Opponents,
    /// Nobody is.
    Over(Outcome),
}

/// Moves that were chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// In order.
    pub moves: Vec<Action>,
    /// How many of them a hint shows.
    pub hinted: usize,
    /// What the game says of them.
    pub remark: Option<Phrase>,
}

impl Plan {
    /// A plan of `moves`, which hints give one at a time.
    pub const fn new(moves: Vec<Action>, remark: Option<Phrase>) -> Self {
        Self { moves, hinted: 1, remark }
    }
}

/// How a board that is seen follows from the game so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The game has gone on, or has stayed as it was.
    Onward {
        /// How many of the sent moves it shows.
        made: usize,
    },
    /// Moves have been taken back.
    Undone,
    /// It is another game.
    NewGame,
    /// A sent move has done something else at this cell.
    WentWrong(Cell),
    /// A sent click has made its move at this cell, which is next to its own.
    LandedOn(Cell),
    /// No moves explain it. It may be a passing effect.
    Unexplained,
}

/// What [`Rules::clarify`] made of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clarity {
    /// It is as seen, or as it has to be.
    Plain,
    /// Something unclear was taken for the move that ends the game.
    EndAssumed,
    /// It is so far from any position that something must lie over it.
    Covered,
}

/// A result that has not been seen yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExpectedEnd {
    /// The result.
    pub outcome: Outcome,
    /// The cells of which one has to change for it to come about.
    pub deciding: Vec<Cell>,
}

/// What [`Rules::answer`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    /// The answer in text form; empty where there is none.
    pub text: String,
    /// Why it falls short of a solution, if it does.
    pub shortfall: Option<String>,
}

impl Answer {
    /// No answer, for this reason.
    pub fn none(reason: impl ToString) -> Self {
        Self { text: String::new(), shortfall: Some(reason.to_string()) }
    }
}

/// A board as one picture shows it, in the symbols of the text form. It need not be a legal position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeenBoard {
    /// Its size.
    pub size: Size,
    /// What each cell holds, in reading order.
    pub symbols: Vec<char>,
    /// The cells that could not be read with confidence.
    pub doubtful: Vec<Cell>,
}

impl SeenBoard {
    /// A board of `size` with nothing on it.
    pub fn empty(size: Size) -> Self {
        Self { size, symbols: vec![Mark::EMPTY.symbol; size.area()], doubtful: Vec::new() }
    }

    /// The cells that hold something.
    pub fn filled(&self) -> impl Iterator<Item = Cell> {
        self.size.cells().filter(|&cell| self[cell] != Mark::EMPTY.symbol)
    }

    /// The cells that are doubtful, or hold something else than in `earlier`.
    pub fn changed_from(&self, earlier: &Self) -> Vec<Cell> {
        self.size.cells().filter(|&cell| self[cell] != earlier[cell] || self.doubtful.contains(&cell)).collect()
    }

    /// The rows of its text form.
    pub fn rows(&self) -> Vec<String> {
        self.symbols.chunks(self.size.cols).map(|row| row.iter().collect()).collect()
    }

    /// Its text form.
    pub fn text(&self) -> BoardText {
        let rows = self.rows().into_iter().map(|text| Row { line: 1, text });
        BoardText::of_rows(rows.collect()).unwrap_or_else(|| BoardText::on_line(1, ""))
    }
}

impl Index<Cell> for SeenBoard {
    type Output = char;

    fn index(&self, cell: Cell) -> &char {
        &self.symbols[self.size.index(cell)]
    }
}

impl IndexMut<Cell> for SeenBoard {
    fn index_mut(&mut self, cell: Cell) -> &mut char {
        &mut self.symbols[self.size.index(cell)]
    }
}
