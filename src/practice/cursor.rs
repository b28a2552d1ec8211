//! Playing a board by keyboard: the arrow keys choose a cell, and Enter or Space plays it.

use eframe::egui::{Event, Key, Ui};

use crate::geometry::{Cell, Size};
use crate::viewport::arrow;

/// The cell that the keys are on, from the first key until the next click.
#[derive(Default)]
pub struct Cursor(pub Option<Cell>);

impl Cursor {
    /// Follows this frame's keys in order, and returns the cells that they play. A control with the focus keeps its keys.
    pub fn follow(&mut self, ui: &Ui, size: Size) -> Vec<Cell> {
        if ui.memory(|memory| memory.focused().is_some()) {
            return Vec::new();
        }
        let mut played = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            let at = self.0.filter(|&cell| size.contains(cell)).unwrap_or(Cell::new(size.rows / 2, size.cols / 2));
            match event {
                Event::PointerButton { .. } => self.0 = None,
                Event::Key { key: Key::Enter | Key::Space, pressed: true, .. } => played.push(*self.0.insert(at)),
                event => self.0 = arrow(&event).map(|step| size.step(at, step).unwrap_or(at)).or(self.0),
            }
        }
        played
    }
}
