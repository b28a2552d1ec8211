//! Correcting a misread cell in the preview, by mouse or by keyboard.

use eframe::egui::{
    Button, Event, EventFilter, Key, Popup, RectAlign, Response, Stroke, StrokeKind, Ui, emath::RectTransform, vec2,
};

use super::picture::square;
use super::theme::ACCENT;
use crate::games::{Mark, Reading};
use crate::geometry::Cell;
use crate::language::tr;
use crate::viewport::arrow;

const KEYS_IN_A_ROW: usize = 5;

pub struct Editor<'a> {
    pub reading: &'a Reading,
    /// What a cell may be corrected to.
    pub symbols: &'static [char],
    pub view: &'a RectTransform,
}

impl Editor<'_> {
    /// Offers the symbols for `cell` of the `preview`, which the arrow keys move about, and returns the one chosen.
    pub fn show(&self, ui: &Ui, preview: Response, cell: &mut Cell) -> Option<char> {
        let typed = preview.has_focus().then(|| self.follow_keys(ui, &preview, cell)).flatten();
        let place = square(self.view, &self.reading.grid, *cell);
        if preview.has_focus() {
            ui.painter().rect_stroke(place, 2.0, Stroke::new(2.5, ACCENT), StrokeKind::Outside);
        }
        let name = |symbol: char| if symbol == Mark::EMPTY.symbol { tr!("empty") } else { symbol.to_string() };
        let shown = name(self.reading.marks[self.reading.grid.size().index(*cell)].symbol);
        let preview =
            preview.accessible_name(tr!("preview-cell", row = cell.row + 1, column = cell.col + 1, symbol = shown));
        let menu = Popup::from_toggle_button_response(&preview).at_position(place.center_bottom());
        let pressed = menu.align(RectAlign::BOTTOM).align_alternatives(&[]).show(|ui| {
            let row = |row: &[char]| {
                let press =
                    |ui: &mut Ui, symbol| ui.add(Button::new(name(symbol)).min_size(vec2(34.0, 28.0))).clicked();
                ui.horizontal(|ui| row.iter().copied().filter(|&symbol| press(ui, symbol)).last()).inner
            };
            self.symbols.chunks(KEYS_IN_A_ROW).filter_map(row).last()
        });
        typed.or(pressed.and_then(|menu| menu.inner))
    }

    /// Moves `cell` with the arrow keys, and returns any symbol that was typed.
    fn follow_keys(&self, ui: &Ui, preview: &Response, cell: &mut Cell) -> Option<char> {
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(preview.id, arrows));
        ui.input(|input| {
            for step in input.events.iter().filter_map(arrow) {
                *cell = self.reading.grid.size().step(*cell, step).unwrap_or(*cell);
            }
            input.events.iter().find_map(|event| match event {
                Event::Key { key: Key::Delete | Key::Backspace | Key::Num0, pressed: true, .. } => {
                    Some(Mark::EMPTY.symbol)
                }
                Event::Text(text) => text.chars().find(|symbol| self.symbols.contains(symbol)),
                _ => None,
            })
        })
    }
}
