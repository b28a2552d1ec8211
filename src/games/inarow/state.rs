//! One game so far: which pieces are ours, and whose turn it is.
//!
//! The turn follows from the counts and from who began, so it stays right through an undo, or a
//! move that the person makes for us. With equal counts, nothing on the board says which side we
//! are: that stays a guess until a new piece appears.

use super::board::{Board, End, Rule, Side};
use crate::games::{Choice, Options, Outcome};
use crate::geometry::Cell;

/// Which pieces are ours.
pub const SIDE: Choice = Choice { key: "side", values: &["auto", "x", "o"] };

/// Who moves first where the counts do not tell.
pub const BEGINS: Choice = Choice { key: "begins", values: &["me", "opponent"] };

/// What the person has said about who plays what.
#[derive(Clone, Copy, Debug, Default)]
pub struct Seating {
    /// Our side.
    pub side: Option<Side>,
    /// Whether the opponent moves when the counts are equal.
    pub opponent_begins: bool,
}

impl Seating {
    /// Those in `options`.
    pub fn of(options: &Options) -> Self {
        let side = Side::BOTH.into_iter().find(|side| options.value(&SIDE).chars().eq([side.symbol()]));
        Self { side, opponent_begins: options.value(&BEGINS) == "opponent" }
    }
}

/// A game as last confirmed.
#[derive(Clone, Debug)]
pub struct GameState {
    /// The pieces.
    pub board: Board,
    /// Our side.
    pub ours: Side,
    /// The side that moves when the counts are equal.
    opener: Side,
    /// Whether `ours` is more than a guess.
    sure: bool,
    /// Whether we have clicked in this game.
    joined: bool,
    /// Whether a click of ours has been seen to place a piece of `ours`.
    placed: bool,
    /// Whether it had ended when we first saw it.
    stale: bool,
    pub rule: Rule,
    pub seating: Seating,
}

impl GameState {
    /// The game that we join at `board`.
    pub fn new(board: Board, rule: Rule, seating: Seating) -> Self {
        let behind = board.behind();
        let ours = seating.side.or(behind).unwrap_or(if seating.opponent_begins { Side::O } else { Side::X });
        let opener = behind.map_or(if seating.opponent_begins { !ours } else { ours }, |behind| !behind);
        // On an empty board there is no telling what an app's pieces will be named.
        let sure = behind.is_some() || (seating.side.is_some() && !board.is_empty());
        Self {
            stale: board.end(rule).is_some(),
            board,
            ours,
            opener,
            sure,
            joined: false,
            placed: false,
            rule,
            seating,
        }
    }

    /// Whether we are to move.
    pub fn is_our_turn(&self) -> bool {
        self.board.behind().unwrap_or(self.opener) == self.ours
    }

    /// Whether a click of ours has been seen to place a piece of our side.
    pub const fn has_placed(&self) -> bool {
        self.placed
    }

    /// The cells at which the opponent's move would end the game.
    pub fn deciding_cells(&self) -> impl Iterator<Item = Cell> {
        let is_last = self.board.empties().count() == 1;
        self.board
            .empties()
            .filter(move |&cell| is_last || self.board.line_through(cell, !self.ours, self.rule).is_some())
    }

    /// Whether it had ended when we first saw it, so that the result is not ours.
    pub const fn was_over_at_the_start(&self) -> bool {
        self.stale
    }

    /// The result, if the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_of(&self.board)
    }

    /// The result that the next move or two are bound to bring, if we have just `clicked` a cell or not.
    pub fn foregone(&self, clicked: Option<Cell>) -> Option<Outcome> {
        let board = match clicked {
            Some(cell) if self.is_our_turn() => self.board.with(cell, self.ours),
            _ if self.is_our_turn() => return self.outcome(),
            _ => self.board.clone(),
        };
        self.outcome_of(&board).or_else(|| {
            let can_win = board.winning_moves(!self.ours, self.rule).next().is_some();
            if can_win { Some(Outcome::Lost) } else { (board.empties().count() == 1).then_some(Outcome::Drawn) }
        })
    }

    /// Whether `board` names the sides the other way round. Pictures are named by comparing them, so that can change.
    pub fn has_sides_swapped(&self, board: &Board) -> bool {
        let kept = |name: fn(Side) -> Side| {
            self.board.pieces().filter(|&(cell, side)| board[cell] == Some(name(side))).count()
        };
        kept(|side| !side) > kept(|side| side)
    }

    /// Whether `board` is another game, and not this one a few moves on or back.
    pub fn is_replaced_by(&self, board: &Board) -> bool {
        let kept = self.board.pieces().filter(|&(cell, side)| board[cell] == Some(side)).count();
        let taken_back = self.board.follows(board) && kept > 0;
        !board.follows(&self.board) && !taken_back && 2 * kept <= self.board.pieces().count()
    }

    /// The game once the screen shows `board`, if taking turns and the cell that we have `clicked` can explain that.
    pub fn after(&self, board: &Board, clicked: Option<Cell>) -> Option<Self> {
        let joined = self.joined || clicked.is_some();
        if !board.is_balanced() {
            return None;
        }
        // Before our first click, a piece that vanishes was a preview, and the seating may have been wrong.
        if self.is_replaced_by(board) || (!joined && !board.follows(&self.board)) {
            return Some(Self::new(board.clone(), self.rule, self.seating));
        }
        let placed = clicked.and_then(|cell| board[cell]);
        let mut next = Self { board: board.clone(), joined, placed: self.placed || placed.is_some(), ..self.clone() };
        match (placed, board.behind()) {
            _ if self.sure => {}
            (Some(ours), _) => (next.ours, next.opener, next.sure) = (ours, ours, true),
            (None, Some(ours)) => (next.ours, next.opener, next.sure) = (ours, !ours, true),
            (None, None) => {}
        }
        next.rule = next.rule_played_by(&self.board).unwrap_or(self.rule);
        (board.behind() != Some(next.opener) && placed != Some(!next.ours)).then_some(next)
    }

    /// Another rule, under which the line that has ended the game on `board` does not win.
    pub fn laxer_rule(&self, board: &Board) -> Option<Rule> {
        let others = [Rule::ExactlyFive, Rule::Caro].into_iter().filter(|_| self.rule != Rule::Three);
        board.end(self.rule).and_then(|_| others.into_iter().find(|&rule| board.end(rule).is_none()))
    }

    /// The rule that the app turns out to have, if the side that seemed to have lost has moved since `earlier`.
    fn rule_played_by(&self, earlier: &Board) -> Option<Rule> {
        let End::Win { side: winner, .. } = self.board.end(self.rule)? else { return None };
        // A reply may block a line that had won already.
        let mut before_reply = self.board.clone();
        let replies = self.board.pieces().filter(|&(cell, side)| side != winner && earlier[cell].is_none());
        replies.for_each(|(cell, _)| before_reply[cell] = None);
        self.laxer_rule(&before_reply).filter(|_| self.board.behind().unwrap_or(self.opener) == winner)
    }

    /// The cell next to the `clicked` one that has our new piece on `board`, if the click has plainly landed there.
    pub fn landing_beside(&self, clicked: Cell, board: &Board) -> Option<Cell> {
        let is_new = |&(cell, side): &(Cell, Side)| side == self.ours && self.board[cell].is_none();
        let [(landed, _)] = board.pieces().filter(is_new).collect::<Vec<_>>()[..] else { return None };
        let is_beside = landed.steps_to(clicked) == 1;
        // The cells of tic-tac-toe are all close to each other, and too large to miss.
        let is_stray = is_beside && self.rule != Rule::Three && board[clicked].is_none() && board.follows(&self.board);
        (is_stray && self.after(board, Some(landed)).is_some()).then_some(landed)
    }

    /// The game once the screen shows `board`, where a person makes our moves and was last advised to play `hinted`.
    pub fn after_hint(&self, mut board: Board, hinted: Option<Cell>) -> Option<Self> {
        if self.has_sides_swapped(&board) {
            board.swap_sides();
        }
        // The counts were equal, so the side that is ahead began. If the answer came at once, the hint was probably taken.
        let first = match board.behind() {
            _ if self.sure || !self.is_our_turn() => None,
            Some(behind) => board.pieces().find(|&(_, side)| side != behind).map(|(cell, _)| cell),
            None => hinted,
        };
        Self { joined: true, ..self.clone() }.after(&board, first)
    }

    /// Our result, if the game ends with `board`.
    pub fn outcome_of(&self, board: &Board) -> Option<Outcome> {
        board.end(self.rule).map(|end| end.outcome_for(self.ours))
    }
}
