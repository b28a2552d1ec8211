//! Hints for k in a row: works out which side is the person's, and advises that side alone.

use super::{BEGINS, Board, End, Side, Variant, chosen_side};
use crate::games::{Advice, Budget, Coach, Hint, Options, Outcome, Reading, Refusal};
use crate::geometry::Cell;

/// An undo, or a preview that goes, takes away this many pieces at most. More is a new game.
const TAKEN_BACK: usize = 2;

pub struct RowCoach {
    variant: Variant,
    chosen: Option<Side>,
    /// Whether the person moves when the counts are equal, as far as the choices say.
    person_begins: bool,
    table: Option<Table>,
}

/// The game as last seen.
struct Table {
    board: Board,
    person: Side,
    /// Whether the person moves when the counts are equal.
    opens: bool,
    /// Whether `person` is more than a guess.
    sure: bool,
    hinted: Option<Cell>,
}

impl RowCoach {
    pub fn new(variant: Variant, options: &Options) -> Self {
        Self { variant, chosen: chosen_side(options), person_begins: options.value(&BEGINS) == "me", table: None }
    }

    /// The seating at a game that is seen for the first time. Whoever asks for a hint is taken to be the one to move.
    fn sit_down(&self, board: Board) -> Table {
        let behind = board.behind();
        let person = self.chosen.or(behind).unwrap_or(if self.person_begins { Side::X } else { Side::O });
        let opens = behind.map_or(self.person_begins, |behind| behind != person);
        Table {
            sure: behind.is_some() || (self.chosen.is_some() && !board.is_empty()),
            board,
            person,
            opens,
            hinted: None,
        }
    }
}

impl Table {
    /// This game once the screen shows `board`, unless that is another.
    fn after(mut self, mut board: Board) -> Option<Self> {
        let [before, now] = [&self.board, &board].map(|board| board.pieces().count());
        if board.size() != self.board.size() || board.is_empty() || now + TAKEN_BACK < before {
            return None;
        }
        // Pictures are named by comparing them, so the names can change as pieces come.
        let kept = |name: fn(Side) -> Side| {
            self.board.pieces().filter(|&(cell, side)| board[cell] == Some(name(side))).count()
        };
        if kept(|side| !side) > kept(|side| side) {
            board.pieces().collect::<Vec<_>>().into_iter().for_each(|(cell, side)| board[cell] = Some(!side));
        }
        if !self.sure {
            // The side that is ahead began. Where the answer came at once, the hint was probably taken.
            let by_counts = board.behind().map(|behind| if self.opens { !behind } else { behind });
            let seen = by_counts.or(self.hinted.and_then(|cell| board[cell]));
            (self.person, self.sure) = (seen.unwrap_or(self.person), seen.is_some());
        }
        Some(Self { board, ..self })
    }

    fn outcome(&self, end: End) -> Outcome {
        match end {
            End::Win { side, .. } if side == self.person => Outcome::Won,
            End::Win { .. } => Outcome::Lost,
            End::Draw => Outcome::Drawn,
        }
    }
}

impl Coach for RowCoach {
    fn advise(&mut self, reading: &Reading, budget: &Budget) -> Result<Advice, Refusal> {
        let (board, Variant { rule, choose, .. }): (Board, _) = (reading.parse()?, self.variant);
        let table = match self.table.take().and_then(|table| table.after(board.clone())) {
            Some(table) => table,
            None if board.end(rule).is_some() => return Err(Refusal::AlreadyOver),
            None => self.sit_down(board),
        };
        let table = self.table.insert(table);
        if let Some(end) = table.board.end(rule) {
            return Ok(Advice::Finished(table.outcome(end)));
        }
        let is_persons_turn = table.board.behind().map_or(table.opens, |behind| behind == table.person);
        let best = is_persons_turn.then(|| choose(&table.board, table.person, rule, budget)).flatten();
        let Some((cell, remark)) = best else { return Ok(Advice::Wait) };
        table.hinted = Some(cell);
        let ending = table.board.with(cell, table.person).end(rule).map(|end| table.outcome(end));
        Ok(Advice::Move(Hint::click(cell, remark, ending)))
    }
}
