//! The toy's rules.

use gridling::games::{Action, Budget, Change, Direction, Outcome, Plan, Refusal, Rules, SeenBoard, Turn};
use gridling::geometry::Cell;

/// The board after `action`, if that is a legal move.
pub fn after(board: &SeenBoard, action: Action) -> Option<SeenBoard> {
    let mut next = board.clone();
    let symbols: String = action.cells().into_iter().map(|cell| std::mem::replace(&mut next[cell], '.')).collect();
    match (action, symbols.as_str()) {
        (Action::Click(_), "g") | (Action::Flag(_), "r") | (Action::Drag(..), "by") => {}
        (Action::Slide(direction), _) => {
            let token = board.filled().find(|&cell| board[cell] == 't')?;
            (next[token], next[board.size.step(token, direction.step())?]) = ('.', 't');
        }
        _ => return None,
    }
    Some(next)
}

/// The moves that are still to be made.
pub fn moves(board: &SeenBoard) -> Vec<Action> {
    let moves_at = |cell: Cell| match board[cell] {
        'g' => vec![Action::Click(cell)],
        'r' => vec![Action::Flag(cell)],
        'b' => board
            .filled()
            .filter(|&to| board[to] == 'y' && to.row == cell.row)
            .map(|to| Action::Drag(cell, to))
            .collect(),
        't' => vec![Action::Slide(Direction::Right); board.size.cols - 1 - cell.col],
        _ => Vec::new(),
    };
    board.filled().flat_map(moves_at).collect()
}

pub struct ToyRules {
    board: SeenBoard,
    has_moved: bool,
}

impl ToyRules {
    pub const fn new(board: SeenBoard) -> Self {
        Self { board, has_moved: false }
    }

    fn after(&self, moves: &[Action]) -> Option<SeenBoard> {
        moves.iter().try_fold(self.board.clone(), |board, &action| after(&board, action))
    }
}

impl Rules for ToyRules {
    fn turn(&self, sent: &[Action]) -> Turn {
        if self.after(sent).is_some_and(|board| moves(&board).is_empty()) {
            Turn::Over(Outcome::Solved)
        } else {
            Turn::Ours
        }
    }

    fn choose(&mut self, _: &Budget) -> Result<Plan, Refusal> {
        Ok(Plan::new(moves(&self.board), None))
    }

    fn allows(&self, moves: &[Action]) -> bool {
        self.after(moves).is_some()
    }

    fn judge(&self, sent: &[Action], board: &SeenBoard) -> Change {
        let shows = |&made: &usize| self.after(&sent[..made]).is_some_and(|after| after.symbols == board.symbols);
        (0..=sent.len()).find(shows).map_or(Change::Unexplained, |made| Change::Onward { made })
    }

    fn accept(&mut self, _: &[Action], board: &SeenBoard) {
        (self.board, self.has_moved) = (board.clone(), true);
    }

    /// The first slide may have been made in a way that the app does not know.
    fn may_repeat(&self, lost: Action) -> bool {
        !matches!(lost, Action::Slide(_)) || !self.has_moved
    }
}
