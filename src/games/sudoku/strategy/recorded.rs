//! Follows a recording that entered its digits by other steps than this release would, and checks each gesture.

use super::entry::EntryView;
use super::watch::ClickTarget;
use crate::games::driver::{Move, MoveId};
use crate::games::sudoku::board::SIZE;
use crate::geometry::Gesture;

/// Each gesture counts as made with the next picture: that shows a wrong digit, if it made one.
pub const FOLLOWED: MoveId = MoveId(usize::MAX);

pub struct Recorded {
    /// The cell that was clicked last.
    pub clicked: Option<usize>,
    pub is_pending: bool,
}

impl Recorded {
    /// The move that makes `gesture`, if that is right on this board.
    pub fn follow(&mut self, gesture: Gesture, scene: &EntryView) -> Option<Move> {
        let is_right = match gesture {
            Gesture::Click(pos) => {
                let is_popup_key = |digit| {
                    let key = scene.watch.place(ClickTarget::PopupKey(digit));
                    key.is_some_and(|key| gesture.is_like(Gesture::Click(key)))
                };
                if self.clicked.is_some_and(|at| is_popup_key(scene.answer(at))) {
                    return Some(self.made(gesture));
                }
                let cell = scene.watch.sheet.grid.cell_at(pos).map(|cell| SIZE.index(cell));
                self.clicked = cell.or(self.clicked);
                let mut keys = scene.watch.keypad.iter().flat_map(|keypad| keypad.keys());
                cell.is_some() || keys.any(|key| key.face.rect().contains(pos))
            }
            Gesture::Digit(digit) => self.clicked.is_some_and(|at| scene.answer(at) == digit),
            Gesture::Hover(_) => true,
            Gesture::RightClick(_) | Gesture::Drag { .. } | Gesture::Key(_) => false,
        };
        is_right.then(|| self.made(gesture))
    }

    fn made(&mut self, gesture: Gesture) -> Move {
        self.is_pending = true;
        Move { id: FOLLOWED, gestures: vec![gesture] }
    }
}
