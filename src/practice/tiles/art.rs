//! Draws the game in its two looks. Sizes are those of the originals at 100%.

use eframe::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, emath::GuiRounding, pos2, vec2,
};

use super::game::{GAME_TIME, Round};
use crate::games::tiles::Colour;
use crate::geometry::{Cell, Grid};
use crate::language::tr;

/// The room that either skin is given.
pub const STAGE: Vec2 = vec2(660.0, 480.0);
const PITCH: f32 = 25.0;
const PALETTE: [u32; 10] =
    [0x0066FF, 0xFF9900, 0xFF6666, 0x00CC00, 0xCC66CC, 0xCC6600, 0xCCCC66, 0x66CCCC, 0xBBBBBB, 0xFF88FF];
const INK: Color32 = rgb(0x55505A);
const ACCENT: Color32 = rgb(0xF2566B);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Skin {
    /// Glossy tiles in a rounded pink frame, with the checkerboard running past the grid.
    Today,
    /// Beans in a thin gray border.
    Classic,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// A skin, scaled to fit a part of the window.
pub struct Scene<'a> {
    painter: &'a Painter,
    skin: Skin,
    origin: Pos2,
    scale: f32,
}

impl<'a> Scene<'a> {
    pub fn new(painter: &'a Painter, skin: Skin, room: Rect) -> Self {
        let scale = (room.size() / STAGE).min_elem();
        let frame = if skin == Skin::Classic { vec2(584.0, 466.0) } else { STAGE };
        let origin = (room.center() - scale * frame / 2.0).round_to_pixels(painter.pixels_per_point());
        Self { painter, skin, origin, scale }
    }

    fn rect(&self, x: f32, y: f32, width: f32, height: f32) -> Rect {
        Rect::from_min_size(self.origin + self.scale * vec2(x, y), self.scale * vec2(width, height))
    }

    pub fn grid(&self) -> Grid {
        let first =
            self.origin + self.scale * if self.skin == Skin::Classic { vec2(3.0, 46.0) } else { vec2(43.0, 55.0) };
        Grid { x: first.x, y: first.y, cell_w: PITCH * self.scale, cell_h: PITCH * self.scale, cols: 23, rows: 15 }
    }

    fn square(&self, place: Vec2) -> Rect {
        let corner = self.grid().point(place.x, place.y);
        Rect::from_min_size(pos2(corner.x, corner.y), Vec2::splat(PITCH * self.scale))
    }

    pub fn draw(&self, round: &Round, now: f64) {
        let (field, light, status) = match self.skin {
            Skin::Today => {
                let edge = Stroke::new(2.0 * self.scale, rgb(0xE6CFDD));
                self.painter.rect(
                    self.rect(0.0, 0.0, 660.0, 480.0),
                    14.0 * self.scale,
                    rgb(0xFDF3F8),
                    edge,
                    StrokeKind::Inside,
                );
                (self.rect(18.0, 20.0, 625.0, 435.0), rgb(0xF7F7F7), self.rect(34.0, 30.0, 592.0, 10.0))
            }
            Skin::Classic => {
                let edge = Stroke::new(self.scale.max(1.0), rgb(0xE1E1E1));
                self.painter.rect(self.rect(0.0, 0.0, 584.0, 466.0), 0.0, Color32::WHITE, edge, StrokeKind::Inside);
                (self.rect(3.0, 46.0, 575.0, 375.0), Color32::WHITE, self.rect(14.0, 18.0, 556.0, 10.0))
            }
        };
        let painter = self.painter.with_clip_rect(field);
        painter.rect_filled(field, 0.0, light);
        for (row, col) in
            (-2..16).flat_map(|row| (-1..24).map(move |col| (row, col))).filter(|(row, col)| (row + col) % 2 != 0)
        {
            painter.rect_filled(self.square(vec2(col as f32, row as f32)), 0.0, rgb(0xEDEDED));
        }
        let resting = round.board.tiles().map(|(cell, colour)| (vec2(cell.col as f32, cell.row as f32), colour));
        for (place, colour) in resting.chain(round.flying(now)) {
            self.tile(&painter, self.square(place), colour);
        }
        self.status(status, round, now);
        if round.is_over(now) {
            self.result(field, round);
        }
    }

    pub fn outline(&self, cell: Cell) {
        let square = self.square(vec2(cell.col as f32, cell.row as f32));
        self.painter.rect_stroke(square, 4.0 * self.scale, Stroke::new(2.0 * self.scale, INK), StrokeKind::Outside);
    }

    fn tile(&self, painter: &Painter, square: Rect, colour: Colour) {
        let (fill, unit) = (rgb(PALETTE[colour.index() % PALETTE.len()]), self.scale);
        let shade = |towards: Color32, share: f32| fill.lerp_to_gamma(towards, share);
        if self.skin == Skin::Classic {
            painter.circle(square.center(), 10.8 * unit, fill, Stroke::new(unit, shade(Color32::BLACK, 0.2)));
            painter.circle_filled(square.center() - Vec2::splat(4.0 * unit), 2.4 * unit, shade(Color32::WHITE, 0.65));
            return;
        }
        painter.rect_filled(square.shrink(unit), 4.0 * unit, shade(Color32::BLACK, 0.08));
        let (face, mut gloss) = (square.shrink(2.5 * unit), Mesh::default());
        for (band, (down, white)) in (0..).zip([(0.0, 0.45), (0.4, 0.0), (1.0, 0.18)]) {
            for x in [face.left(), face.right()] {
                gloss.colored_vertex(pos2(x, face.top() + down * face.height()), shade(Color32::WHITE, white));
            }
            if band > 0 {
                gloss.add_triangle(2 * band - 2, 2 * band - 1, 2 * band);
                gloss.add_triangle(2 * band - 1, 2 * band, 2 * band + 1);
            }
        }
        painter.add(gloss);
    }

    fn status(&self, strip: Rect, round: &Round, now: f64) {
        let track = strip.with_max_x(strip.left() + 0.55 * strip.width());
        let left = round.time_left(now);
        self.painter.rect_filled(track, 5.0 * self.scale, rgb(0xDDDADF));
        let bar = track.with_max_x(track.left() + track.width() * (left / GAME_TIME) as f32);
        self.painter.rect_filled(bar, 5.0 * self.scale, ACCENT);
        let font = |size: f32| FontId::proportional(size * self.scale);
        let beside = track.right_center() + vec2(8.0 * self.scale, 0.0);
        self.painter.text(beside, Align2::LEFT_CENTER, tr!("seconds", seconds = left.ceil()), font(13.0), INK);
        self.painter.text(strip.right_center(), Align2::RIGHT_CENTER, round.score, font(22.0), ACCENT);
    }

    fn result(&self, field: Rect, round: &Round) {
        let card = Rect::from_center_size(field.center(), self.scale * vec2(280.0, 130.0));
        self.painter.rect_filled(field, 0.0, Color32::from_white_alpha(150));
        self.painter.rect(card, 12.0 * self.scale, Color32::WHITE, Stroke::new(2.0, ACCENT), StrokeKind::Inside);
        let headline = if round.board.tile_count() == 0 { tr!("tiles-clear") } else { tr!("tiles-time-up") };
        for (down, size, colour, text) in
            [(-22.0, 32.0, ACCENT, headline), (26.0, 20.0, INK, tr!("tiles-score", score = round.score))]
        {
            let centre = card.center() + vec2(0.0, down * self.scale);
            self.painter.text(centre, Align2::CENTER_CENTER, text, FontId::proportional(size * self.scale), colour);
        }
    }
}
