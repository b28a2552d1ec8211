//! Any game of k in a row, as the driver plays it.

use super::state::{GameState, Seating};
use super::{Board, End, Rule, Side};
use crate::games::text::{BoardText, TextError};
use crate::games::{
    Action, Answer, Budget, Change, Clarity, ExpectedEnd, Mark, Options, Plan, Refusal, Rules, SeenBoard, Turn,
};
use crate::geometry::Cell;
use crate::language::{Phrase, tr};

/// A preview and a mark can pass for so many pieces too many. More are something over the board.
const MAX_SURPLUS: usize = 2;
/// So many known pieces may be hidden by marks.
const MAX_MARKED: usize = 2;

/// Chooses the moves of one game.
pub trait Chooser: Send {
    /// The move of `side`, unless the board is full, and what there is to say about it.
    fn choose(&mut self, board: &Board, side: Side, rule: Rule, budget: &Budget) -> Option<(Cell, Option<Phrase>)>;
}

/// The rules of k in a row, with moves chosen by a `C`.
pub struct RowRules<C> {
    state: GameState,
    chooser: C,
}

impl<C: Chooser + 'static> RowRules<C> {
    /// The game in `text`, on a board with as many places each way as `sides` allows.
    ///
    /// # Errors
    /// Where the text is not such a board.
    pub fn parse(
        text: &BoardText,
        sides: std::ops::RangeInclusive<usize>,
        rule: Rule,
        options: &Options,
        chooser: C,
    ) -> Result<Box<dyn Rules>, TextError> {
        let board = Board::parse(text)?;
        if !sides.contains(&board.size().cols) {
            let (least, most) = sides.into_inner();
            let sizes = if least == most { least.to_string() } else { tr!("range", least = least, most = most) };
            return Err(text.error(tr!("text-other-size", size = board.size(), sizes = sizes)));
        }
        Ok(Box::new(Self { state: GameState::new(board, rule, Seating::of(options)), chooser }))
    }
}

fn pieces_of(seen: &SeenBoard) -> Board {
    let mut board = Board::empty(seen.size.cols);
    for cell in seen.filled() {
        board[cell] = Side::BOTH.into_iter().find(|side| side.symbol() == seen[cell]);
    }
    board
}

fn clicked(sent: &[Action]) -> Option<Cell> {
    sent.last()?.clicked()
}

impl<C: Chooser> Rules for RowRules<C> {
    fn turn(&self, sent: &[Action]) -> Turn {
        let state = &self.state;
        match (state.outcome(), clicked(sent)) {
            // `choose` then refuses it, as that result is not ours.
            _ if state.was_over_at_the_start() => Turn::Ours,
            (Some(outcome), _) => Turn::Over(outcome),
            _ if !state.is_our_turn() => Turn::Opponents,
            (None, Some(cell)) => {
                state.outcome_of(&state.board.with(cell, state.ours)).map_or(Turn::Opponents, Turn::Over)
            }
            (None, None) => Turn::Ours,
        }
    }

    fn choose(&mut self, budget: &Budget) -> Result<Plan, Refusal> {
        let GameState { board, ours, rule, .. } = &self.state;
        let chosen = board.end(*rule).is_none().then(|| self.chooser.choose(board, *ours, *rule, budget));
        let (cell, remark) = chosen.flatten().ok_or(Refusal::AlreadyOver)?;
        Ok(Plan::new(vec![Action::Click(cell)], remark))
    }

    fn allows(&self, moves: &[Action]) -> bool {
        matches!(*moves, [Action::Click(cell)] if self.state.board[cell].is_none() && self.state.outcome().is_none())
    }

    fn judge(&self, sent: &[Action], seen: &SeenBoard) -> Change {
        let (state, board, clicked) = (&self.state, pieces_of(seen), clicked(sent));
        if let Some(landed) = clicked.and_then(|cell| state.landing_beside(cell, &board)) {
            return Change::LandedOn(landed);
        }
        match state.after(&board, clicked) {
            Some(_) if board.follows(&state.board) => {
                Change::Onward { made: clicked.iter().filter(|&&cell| board[cell].is_some()).count() }
            }
            Some(_) if state.is_replaced_by(&board) => Change::NewGame,
            Some(_) => Change::Undone,
            None => {
                clicked.filter(|&cell| board[cell] == Some(!state.ours)).map_or(Change::Unexplained, Change::WentWrong)
            }
        }
    }

    fn accept(&mut self, sent: &[Action], seen: &SeenBoard) {
        if let Some(next) = self.state.after(&pieces_of(seen), clicked(sent)) {
            self.state = next;
        }
    }

    fn follow(&mut self, advised: &[Action], seen: &SeenBoard) -> bool {
        self.state.after_hint(pieces_of(seen), clicked(advised)).map(|next| self.state = next).is_some()
    }

    /// Names the sides as the game so far does, and sees through the marks on its pieces.
    fn clarify(&self, sent: &[Action], seen: &mut SeenBoard) -> Clarity {
        let (state, mut board, mut clarity) = (&self.state, pieces_of(seen), Clarity::Plain);
        let (ours, doubtful) = (state.ours, &mut seen.doubtful);
        if state.has_sides_swapped(&board) {
            board.swap_sides();
        }
        // Apps paint over a winning line, so a change at a winning move of ours stands for all of it. But a
        // plain piece of the other side beside plain ones of ours may mean that we were wrong about our side.
        if let Some(cell) = clicked(sent)
            && let Some(line) = state.board.line_through(cell, ours, state.rule)
        {
            let reads_as = |cell: Cell, side| board[cell] == Some(side) && !doubtful.contains(&cell);
            let is_theirs = reads_as(cell, !ours) && line.iter().all(|&other| other == cell || reads_as(other, ours));
            if (board[cell].is_some() || doubtful.contains(&cell)) && (state.has_placed() || !is_theirs) {
                clarity = if reads_as(cell, ours) { Clarity::Plain } else { Clarity::EndAssumed };
                // Where the painted pieces outnumber our others, those are the ones in doubt.
                let is_ours = |cell: &mut Cell| line.contains(cell) || state.board[*cell] == Some(ours);
                doubtful.extract_if(.., is_ours).chain(line.iter().copied()).for_each(|cell| board[cell] = Some(ours));
            }
        }
        // A mark that comes to lie on a known piece does not change whose it is.
        if doubtful.len() <= MAX_MARKED {
            let known = &state.board;
            doubtful.extract_if(.., |&mut cell| known[cell].is_some()).for_each(|cell| board[cell] = known[cell]);
        }
        seen.symbols = board.size().cells().map(|cell| board[cell].map_or(Mark::EMPTY.symbol, Side::symbol)).collect();
        if board.count(Side::X).abs_diff(board.count(Side::O)) > 1 + MAX_SURPLUS { Clarity::Covered } else { clarity }
    }

    fn expected(&self, sent: &[Action]) -> Option<ExpectedEnd> {
        let (state, clicked) = (&self.state, clicked(sent));
        let outcome = state.foregone(clicked).filter(|_| !state.was_over_at_the_start())?;
        Some(ExpectedEnd {
            outcome,
            deciding: clicked.map_or_else(|| state.deciding_cells().collect(), |cell| vec![cell]),
        })
    }

    fn turn_if_play_goes_on(&self) -> Option<Turn> {
        self.state
            .laxer_rule(&self.state.board)
            .map(|_| if self.state.is_our_turn() { Turn::Ours } else { Turn::Opponents })
    }

    /// In the text form, `x` moves when the counts are equal, unless a side is chosen.
    fn answer(&mut self, budget: &Budget) -> Answer {
        let GameState { board, rule, seating, .. } = &self.state;
        if let Some(End::Win { side, .. }) = board.end(*rule) {
            return Answer::none(tr!("text-won", side = side.symbol()));
        }
        match self.chooser.choose(board, board.behind().or(seating.side).unwrap_or(Side::X), *rule, budget) {
            Some((cell, _)) => Answer { text: cell.to_string(), shortfall: None },
            None => Answer::none(tr!("text-drawn")),
        }
    }
}
