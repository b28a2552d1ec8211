//! Draws the practice Sudoku and its keypad, and says what is at a point.

use eframe::egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use super::game::{Round, Selection};
use crate::games::sudoku::{CELLS, are_peers};
use crate::geometry::Grid;

/// The board with the keypad below it, in cells.
pub const STAGE: Vec2 = vec2(9.0, 10.5);
/// Where the keypad begins, in cells from the top.
const KEYPAD_TOP: f32 = 9.4;
const INK: Color32 = Color32::from_rgb(0x22, 0x2A, 0x38);
const ENTRY: Color32 = Color32::from_rgb(0x1D, 0x5F, 0xD0);
const MISTAKE: Color32 = Color32::from_rgb(0xD0, 0x28, 0x28);
const THIN_LINE: Color32 = Color32::from_rgb(0xC2, 0xC8, 0xD4);
const SELECTED: Color32 = Color32::from_rgb(0xB4, 0xD4, 0xFF);
const SAME_DIGIT: Color32 = Color32::from_rgb(0xD6, 0xE2, 0xF4);
const TINT: Color32 = Color32::from_rgb(0xEE, 0xF2, 0xF8);
const SOLVED: Color32 = Color32::from_rgb(0xE0, 0xF5, 0xE2);

/// The stage, as large as fits in the middle of a window.
pub struct Scene<'a> {
    painter: &'a Painter,
    origin: Pos2,
    /// The side of a cell, in points.
    unit: f32,
}

impl<'a> Scene<'a> {
    pub fn new(painter: &'a Painter, room: Rect) -> Self {
        let unit = (room.size() / STAGE).min_elem().floor().max(1.0);
        Self { painter, origin: (room.center() - STAGE * unit / 2.0).round(), unit }
    }

    pub const fn grid(&self) -> Grid {
        Grid { x: self.origin.x, y: self.origin.y, cell_w: self.unit, cell_h: self.unit, cols: 9, rows: 9 }
    }

    pub fn key_at(&self, pos: Pos2) -> Option<u8> {
        (1..=9).find(|&digit| self.key(digit).contains(pos))
    }

    pub fn draw(&self, round: &Round) {
        (0..CELLS).for_each(|at| self.draw_cell(round, at));
        for line in [1, 2, 4, 5, 7, 8, 0, 3, 6, 9] {
            let stroke = if line % 3 == 0 { Stroke::new(2.0, INK) } else { Stroke::new(1.0, THIN_LINE) };
            let (board, at) =
                (self.cell(0).union(self.cell(CELLS - 1)), self.origin + Vec2::splat(line as f32 * self.unit));
            self.painter.hline(board.x_range(), at.y, stroke);
            self.painter.vline(at.x, board.y_range(), stroke);
        }
        let unfinished = round.board.unfinished();
        for digit in 1..=9 {
            let selected = round.selection == Selection::Digit(Some(digit));
            self.painter.rect_filled(self.key(digit), 0.15 * self.unit, if selected { SELECTED } else { TINT });
            self.write(
                digit,
                self.key(digit).center(),
                0.6,
                if unfinished.contains(&digit) { ENTRY } else { THIN_LINE },
            );
        }
    }

    fn cell(&self, at: usize) -> Rect {
        Rect::from_min_size(self.origin + vec2((at % 9) as f32, (at / 9) as f32) * self.unit, Vec2::splat(self.unit))
    }

    fn key(&self, digit: u8) -> Rect {
        self.cell(usize::from(digit) - 1)
            .translate(vec2(0.0, KEYPAD_TOP * self.unit))
            .shrink2(vec2(0.06 * self.unit, 0.0))
    }

    fn draw_cell(&self, round: &Round, at: usize) {
        let (rect, digit) = (self.cell(at), round.board.0[at]);
        let ground = match round.selection {
            _ if round.is_solved() => SOLVED,
            Selection::Cell(Some(cell)) if cell == at => SELECTED,
            Selection::Cell(Some(cell)) if are_peers(cell, at) => TINT,
            Selection::Cell(Some(cell)) if digit != 0 && digit == round.board.0[cell] => SAME_DIGIT,
            Selection::Digit(Some(selected)) if digit != 0 && digit == selected => SAME_DIGIT,
            _ => Color32::WHITE,
        };
        self.painter.rect_filled(rect, 0.0, ground);
        match digit {
            0 => (1..=9).filter(|mark| round.marks[at] >> mark & 1 == 1).for_each(|mark: u8| {
                let place = vec2(f32::from((mark - 1) % 3), f32::from((mark - 1) / 3)) - Vec2::splat(1.0);
                self.write(mark, rect.center() + place * 0.29 * self.unit, 0.27, INK);
            }),
            _ if round.clues.0[at] != 0 => self.write(digit, rect.center(), 0.68, INK),
            _ => self.write(digit, rect.center(), 0.68, if digit == round.solution.0[at] { ENTRY } else { MISTAKE }),
        }
    }

    /// Writes `digit` in a font of `size` cells.
    fn write(&self, digit: u8, centre: Pos2, size: f32, ink: Color32) {
        self.painter.text(centre, Align2::CENTER_CENTER, digit, FontId::proportional(size * self.unit), ink);
    }
}
