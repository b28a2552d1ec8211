//! Turns the mouse and the keys into a model's moves.

use eframe::egui::{Event, Key, Painter, PointerButton, Pos2, Rect};

use super::model::{Model, Stage};
use crate::geometry::{Cell, PixelPos};
use crate::viewport::arrow;

/// A practice game, with the pointer and the keyboard's cursor on it.
pub struct Controller {
    /// The game.
    pub model: Box<dyn Model>,
    pointer: Option<Pos2>,
    /// The cell that the left button went down on.
    pressed: Option<Cell>,
    /// The cell that the keys are on, from the first key until the next click.
    cursor: Option<Cell>,
}

impl Controller {
    /// Controls `model`.
    pub fn new(model: Box<dyn Model>) -> Self {
        Self { model, pointer: None, pressed: None, cursor: None }
    }

    /// Takes one frame's `events` in order, as a click and its key can come together, and draws the game in `rect`.
    pub fn show(&mut self, painter: &Painter, rect: Rect, events: &[Event], now: f64) {
        let stage = Stage { painter, rect, now, hovered: None, cursor: None };
        events.iter().for_each(|event| self.take(event, &stage));
        let hovered = self.pointer.and_then(|pos| self.cell_at(pos, &stage));
        self.model.draw(&Stage { hovered, cursor: self.cursor, ..stage });
    }

    fn cell_at(&self, pos: Pos2, stage: &Stage) -> Option<Cell> {
        self.model.grid(stage).cell_at(PixelPos::new(pos.x, pos.y))
    }

    fn take(&mut self, event: &Event, stage: &Stage) {
        match *event {
            Event::PointerMoved(pos) => self.pointer = Some(pos),
            Event::PointerGone => self.pointer = None,
            Event::PointerButton { pos, button, pressed, .. } => self.take_button(pos, button, pressed, stage),
            Event::Key { key, pressed: true, .. } if !self.model.key(key) => self.move_cursor(event, key, stage),
            _ => {}
        }
    }

    fn take_button(&mut self, pos: Pos2, button: PointerButton, is_down: bool, stage: &Stage) {
        self.cursor = None;
        match (button, is_down, self.cell_at(pos, stage)) {
            (PointerButton::Primary, true, Some(cell)) => self.model.click(*self.pressed.insert(cell), stage.now),
            (PointerButton::Primary, true, None) if stage.rect.contains(pos) => self.model.click_beside(pos, stage),
            (PointerButton::Primary, false, cell) => {
                if let Some((from, to)) = self.pressed.take().zip(cell).filter(|(from, to)| from != to) {
                    self.model.drag(from, to);
                }
            }
            (PointerButton::Secondary, true, Some(cell)) => self.model.right_click(cell),
            _ => {}
        }
    }

    /// A control with the focus keeps its keys.
    fn move_cursor(&mut self, event: &Event, key: Key, stage: &Stage) {
        if stage.painter.ctx().memory(|memory| memory.focused().is_some()) {
            return;
        }
        let size = self.model.grid(stage).size();
        let at = self.cursor.filter(|&cell| size.contains(cell)).unwrap_or(Cell::new(size.rows / 2, size.cols / 2));
        if matches!(key, Key::Enter | Key::Space) {
            self.model.click(*self.cursor.insert(at), stage.now);
        }
        self.cursor = arrow(event).map(|step| size.step(at, step).unwrap_or(at)).or(self.cursor);
    }
}
