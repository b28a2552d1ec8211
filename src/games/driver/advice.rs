//! Advice for a person who makes the moves: what the rules choose, with no gestures.

use std::fmt;

use super::rules_at;
use crate::games::{Action, Budget, Game, Options, Outcome, Refusal, Rules, SeenBoard, Turn};
use crate::geometry::Cell;
use crate::language::{Phrase, tr};

/// Follows a person's game from board to board.
pub struct Adviser {
    game: &'static dyn Game,
    options: Options,
    /// The rules, and the board that they are at.
    known: Option<(Box<dyn Rules>, SeenBoard)>,
    advised: Vec<Action>,
}

/// What an [`Adviser`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The person is to move.
    Move(Hint),
    /// The opponent is to move.
    Wait,
    /// The game is over.
    Finished(Outcome),
}

impl Adviser {
    /// For one game of `game`.
    pub fn new(game: &'static dyn Game, options: &Options) -> Self {
        Self { game, options: options.clone(), known: None, advised: Vec::new() }
    }

    /// What to do on the `board` that is now seen.
    ///
    /// # Errors
    /// Why there is no advice for this board. A later one may have some again.
    pub fn advise(&mut self, board: SeenBoard, budget: &Budget) -> Result<Advice, Refusal> {
        if !board.doubtful.is_empty() {
            return Err(Refusal::Doubtful(board.doubtful));
        }
        let same_size = self.known.take().filter(|(_, known)| known.size == board.size);
        let followed = same_size.and_then(|(mut rules, _)| rules.follow(&self.advised, &board).then_some(rules));
        let rules = followed.map_or_else(|| rules_at(self.game, &board, &self.options), Ok)?;
        let (rules, _) = self.known.insert((rules, board));
        let mut plan = match rules.turn(&[]) {
            Turn::Ours => rules.choose(budget)?,
            Turn::Opponents => return Ok(Advice::Wait),
            Turn::Over(outcome) => return Ok(Advice::Finished(outcome)),
        };
        plan.moves.truncate(plan.hinted);
        self.advised.clone_from(&plan.moves);
        let after_the_first = rules.turn(&plan.moves[..plan.moves.len().min(1)]);
        let ending = if let Turn::Over(outcome) = after_the_first { Some(outcome) } else { None };
        Ok(Advice::Move(Hint { moves: plan.moves, remark: plan.remark, ending }))
    }
}

/// The move to make. It is displayed in words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hint {
    /// One move, or several that can be made in any order.
    pub moves: Vec<Action>,
    /// What the game says of its plan.
    pub remark: Option<Phrase>,
    /// How the game ends, if this move ends it: many apps hide the board at that moment.
    pub ending: Option<Outcome>,
}

/// One cell of a hint's mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tip {
    /// Where to play.
    pub cell: Cell,
    /// What to enter there, in a game where a click is not all.
    pub symbol: Option<char>,
}

impl Hint {
    /// The cells to mark.
    pub fn tips(&self) -> Vec<Tip> {
        let tips = |&action: &Action| {
            let symbol = if let Action::Enter(_, digit) = action { char::from_digit(digit.into(), 10) } else { None };
            action.cells().into_iter().map(move |cell| Tip { cell, symbol })
        };
        self.moves.iter().flat_map(tips).collect()
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves =
            if let [only] = self.moves[..] { describe(only) } else { tr!("hint-several", count = self.moves.len()) };
        f.write_str(&match &self.remark {
            Some(remark) => tr!("two-sentences", first = moves, second = remark),
            None => moves,
        })
    }
}

/// People count rows and columns from 1.
fn describe(action: Action) -> String {
    let place = |cell: Cell| tr!("hint-cell", row = cell.row + 1, column = cell.col + 1);
    match action {
        Action::Click(cell) => tr!("hint-click", row = cell.row + 1, column = cell.col + 1),
        Action::Flag(cell) => tr!("hint-flag", cell = place(cell)),
        Action::Pair(first, second) => tr!("hint-pair", first = place(first), second = place(second)),
        Action::Drag(first, second) => tr!("hint-drag", first = place(first), second = place(second)),
        Action::Slide(direction) => tr!("hint-slide", direction = direction.name()),
        Action::Enter(cell, digit) => tr!("hint-enter", digit = digit, row = cell.row + 1, column = cell.col + 1),
    }
}
