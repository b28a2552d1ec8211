//! Draws the board and its stones.

use eframe::egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};

use super::round::Round;
use crate::games::inarow::{End, Side};
use crate::geometry::{Cell, Grid};

const WOOD: [Color32; 2] = [Color32::from_rgb(0xE6, 0xC0, 0x7B), Color32::from_rgb(0xDA, 0xAE, 0x66)];
const LINE: Color32 = Color32::from_rgb(0x4A, 0x35, 0x1A);
const LABEL: Color32 = Color32::from_rgb(0x8C, 0x68, 0x32);
const ACCENT: Color32 = Color32::from_rgb(0xE5, 0x48, 0x3C);
/// The wood beyond the outer lines, in cells.
const MARGIN: f32 = 1.1;
/// The radius of a stone, in cells.
const STONE: f32 = 0.46;
/// How opaque the stone under the pointer is.
const PREVIEW: f32 = 0.35;

/// A board laid out in a part of the window.
pub struct Table<'a> {
    painter: &'a Painter,
    wood: Rect,
    lines: usize,
    pitch: f32,
}

impl<'a> Table<'a> {
    /// The largest board of `lines` that fits `area`, with its lines on whole pixels.
    pub fn new(painter: &'a Painter, area: Rect, lines: usize) -> Self {
        let cells = (lines - 1) as f32 + 2.0 * MARGIN;
        let scale = painter.pixels_per_point();
        let pitch = (area.size().min_elem() / cells * scale).floor().max(1.0) / scale;
        Self { painter, wood: Rect::from_center_size(area.center(), Vec2::splat(pitch * cells)), lines, pitch }
    }

    /// A cell around each crossing.
    pub fn grid(&self) -> Grid {
        let corner = self.centre(Cell::new(0, 0)) - Vec2::splat(self.pitch / 2.0);
        Grid { x: corner.x, y: corner.y, cell_w: self.pitch, cell_h: self.pitch, cols: self.lines, rows: self.lines }
    }

    /// Draws `round`, and a see-through stone for `preview`.
    pub fn draw(&self, round: &Round, preview: Option<(Cell, Side)>) {
        self.board();
        for (cell, side) in round.board().pieces() {
            stone(self.painter, self.centre(cell), STONE * self.pitch, side);
        }
        if let Some((cell, side)) = preview {
            let colour = [Color32::BLACK, Color32::WHITE][side].gamma_multiply(PREVIEW);
            self.painter.circle_filled(self.centre(cell), STONE * self.pitch, colour);
        }
        if let Some(&last) = round.moves().last() {
            self.painter.circle_filled(self.centre(last), 0.11 * self.pitch, ACCENT);
        }
        if let Some(End::Win { line, .. }) = round.end() {
            line.into_iter().for_each(|cell| self.ring(cell));
        }
    }

    pub fn ring(&self, cell: Cell) {
        self.painter.circle_stroke(self.centre(cell), (STONE - 0.05) * self.pitch, (0.08 * self.pitch, ACCENT));
    }

    fn centre(&self, cell: Cell) -> Pos2 {
        let scale = self.painter.pixels_per_point();
        let first = ((self.wood.min + Vec2::splat(MARGIN * self.pitch)) * scale).floor() + Vec2::splat(0.5);
        first / scale + vec2(cell.col as f32, cell.row as f32) * self.pitch
    }

    fn board(&self) {
        let (painter, wood, last) = (self.painter, self.wood, self.lines - 1);
        painter.rect_filled(wood.expand(3.0), 6.0, LABEL);
        let mut planks = Mesh::default();
        let corners = [wood.left_top(), wood.right_top(), wood.right_bottom(), wood.left_bottom()];
        corners.into_iter().zip([0, 0, 1, 1]).for_each(|(corner, shade)| planks.colored_vertex(corner, WOOD[shade]));
        planks.add_triangle(0, 1, 2);
        planks.add_triangle(0, 2, 3);
        painter.add(planks);

        let font = FontId::proportional(0.32 * self.pitch);
        for (line, letter) in (0..self.lines).zip('A'..) {
            let stroke = Stroke::new(if line == 0 || line == last { 2.0 } else { 1.0 }, LINE);
            let (left, bottom) = (self.centre(Cell::new(line, 0)), self.centre(Cell::new(last, line)));
            painter.line_segment([left, self.centre(Cell::new(line, last))], stroke);
            painter.line_segment([self.centre(Cell::new(0, line)), bottom], stroke);
            let out = 0.76 * self.pitch;
            painter.text(left - vec2(out, 0.0), Align2::CENTER_CENTER, self.lines - line, font.clone(), LABEL);
            painter.text(bottom + vec2(0.0, out), Align2::CENTER_CENTER, letter, font.clone(), LABEL);
        }
        let places = [3, last / 2, last - 3];
        for cell in places.into_iter().flat_map(|row| places.map(|col| Cell::new(row, col))) {
            // The smaller board has no star points along its sides.
            if self.lines > 15 || (cell.row == last / 2) == (cell.col == last / 2) {
                painter.circle_filled(self.centre(cell), 0.1 * self.pitch, LINE);
            }
        }
    }
}

/// Draws a stone lit from the upper left.
pub fn stone(painter: &Painter, centre: Pos2, radius: f32, side: Side) {
    const CORNERS: u32 = 32;
    let (rim, shine) =
        [(Color32::from_gray(14), Color32::from_gray(104)), (Color32::from_gray(214), Color32::WHITE)][side];
    painter.circle_filled(centre + vec2(0.06, 0.1) * radius, radius, Color32::from_black_alpha(64));
    painter.circle_filled(centre, radius, rim);
    let mut fan = Mesh::default();
    fan.colored_vertex(centre - Vec2::splat(0.35 * radius), shine);
    for corner in 0..CORNERS {
        let towards = Vec2::angled(corner as f32 / CORNERS as f32 * std::f32::consts::TAU);
        fan.colored_vertex(centre + towards * (radius - 1.0), rim);
        fan.add_triangle(0, 1 + corner, 1 + (corner + 1) % CORNERS);
    }
    painter.add(Shape::mesh(fan));
}
