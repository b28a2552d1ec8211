//! The captured area, with the grid and the recognised cells drawn on it.

use eframe::egui::{
    Align2, Button, Color32, ColorImage, Context, FontId, Painter, Popup, Pos2, Rect, RectAlign, Sense, Shape, Stroke,
    StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, emath::GuiRounding, emath::RectTransform, pos2, vec2,
};

use super::theme::{ACCENT, DOUBT, STOP};
use crate::games::{Mark, Reading};
use crate::geometry::{Cell, Frame, PixelPos, PixelRect};
use crate::player::PREVIEW_OUTLINE;

/// The longer side of the preview's picture, in pixels. More would not show.
const PICTURE_SIDE: u32 = 1024;
/// The share of the board's size that is shown around it.
const SURROUND: f32 = 0.03;
/// Letters do not show in cells smaller than this.
const MIN_LETTERED: f32 = 11.0;

/// `frame` as a texture of at most `side` pixels each way.
pub fn texture(ctx: &Context, frame: &Frame, side: u32, options: TextureOptions) -> TextureHandle {
    let (width, height) = frame.image().dimensions();
    let shrink = width.max(height).div_ceil(side);
    let shrunk = (shrink > 1)
        .then(|| image::imageops::thumbnail(frame.image(), (width / shrink).max(1), (height / shrink).max(1)));
    let image = shrunk.as_ref().unwrap_or(frame.image());
    let pixels = image.pixels().map(|pixel| Color32::from_rgb(pixel[0], pixel[1], pixel[2])).collect();
    ctx.load_texture("capture", ColorImage::new([image.width() as usize, image.height() as usize], pixels), options)
}

/// The mapping that shows `area` of a canvas as large as fits in the middle of `room`.
pub fn fit(area: PixelRect, room: Rect) -> RectTransform {
    let area = Rect::from_min_max(point(area.min()), point(area.max()));
    RectTransform::from_to(
        area,
        Rect::from_center_size(room.center(), area.size() * (room.size() / area.size()).min_elem()),
    )
}

pub fn point(pos: PixelPos) -> Pos2 {
    pos2(pos.x, pos.y)
}

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// A picture, and what was read in it.
pub struct Preview {
    area: PixelRect,
    /// Dropped once play has made it out of date.
    picture: Option<TextureHandle>,
    pub reading: Option<Reading>,
    /// Cells that are why the board is refused.
    pub faults: Vec<Cell>,
    /// What a cell may be corrected to.
    pub corrections: &'static [char],
    chosen: Option<Cell>,
}

impl Preview {
    /// Shows `region` of `frame`, or all of it.
    pub fn new(ctx: &Context, frame: &Frame, region: Option<PixelRect>, reading: Option<Reading>) -> Self {
        let part =
            region.and_then(|region| frame.crop(region.grown(SURROUND * region.width.max(region.height) as f32)));
        let frame = part.as_ref().unwrap_or(frame);
        let picture = Some(texture(ctx, frame, PICTURE_SIDE, TextureOptions::LINEAR));
        Self { area: frame.rect(), picture, reading, faults: Vec::new(), corrections: &[], chosen: None }
    }

    /// Follows a game that is being played.
    pub fn update(&mut self, reading: Reading) {
        if self.reading.as_ref() != Some(&reading) {
            (self.picture, self.area) = (None, reading.grid.bounds());
            self.reading = Some(Reading { keys: Vec::new(), ..reading });
        }
    }

    /// Draws the preview, and returns a correction if the person has made one.
    pub fn show(preview: Option<&mut Self>, ui: &mut Ui, editable: bool) -> Option<(Cell, char)> {
        let width =
            ui.available_width().min((ui.available_height() - super::controls::STATUS_HEIGHT) / PREVIEW_OUTLINE.aspect);
        let (room, response) = ui.allocate_exact_size(vec2(width, width * PREVIEW_OUTLINE.aspect), Sense::click());
        let room = room.round_to_pixels(ui.pixels_per_point());
        let (painter, [r, g, b]) = (ui.painter_at(room), PREVIEW_OUTLINE.colour);
        painter.rect_filled(room, 0.0, Color32::from_rgb(r, g, b));
        let inside = room.shrink(2.0);
        painter.rect_filled(inside, 0.0, ui.visuals().extreme_bg_color);
        let Some(preview) = preview else {
            let words = "Open your game, then press Auto-locate.\n\nNo game at hand? Press Practice.";
            painter.text(
                room.center(),
                Align2::CENTER_CENTER,
                words,
                FontId::proportional(13.5),
                ui.visuals().weak_text_color(),
            );
            return None;
        };
        let view = fit(preview.area, inside.shrink(3.0));
        preview.draw(&ui.painter_at(inside), &view, ui.visuals().text_color());
        let grid = preview.reading.as_ref().filter(|_| editable && !preview.corrections.is_empty())?.grid;
        let response = response.on_hover_text("Click a cell to correct it.");
        if let Some(pos) =
            response.interact_pointer_pos().filter(|_| response.clicked()).map(|pos| view.inverse() * pos)
        {
            preview.chosen = grid.cell_at(PixelPos::new(pos.x, pos.y));
        }
        let cell = preview.chosen?;
        let menu = Popup::from_toggle_button_response(&response)
            .at_position(view * point(grid.point(cell.col as f32 + 0.5, cell.row as f32 + 1.0)))
            .align(RectAlign::BOTTOM)
            .align_alternatives(&[]);
        let symbol = menu.show(|ui| {
            let label = |symbol: char| if symbol == Mark::EMPTY.symbol { "Empty".into() } else { symbol.to_string() };
            let row = |row: &[char]| {
                ui.horizontal(|ui| {
                    row.iter()
                        .copied()
                        .filter(|&s| ui.add(Button::new(label(s)).min_size(vec2(34.0, 28.0))).clicked())
                        .last()
                })
                .inner
            };
            preview.corrections.chunks(5).filter_map(row).last()
        });
        Some((cell, symbol?.inner?))
    }

    fn draw(&self, painter: &Painter, view: &RectTransform, ink: Color32) {
        if let Some(picture) = &self.picture {
            // Faded, so that what was read stands out from what was seen.
            let tint = if self.reading.is_some() { Color32::WHITE.gamma_multiply(0.6) } else { Color32::WHITE };
            painter.image(picture.id(), *view.to(), WHOLE_TEXTURE, tint);
        }
        let Some(reading) = &self.reading else { return };
        let grid = reading.grid;
        let corner = |col: usize, row: usize| view * point(grid.point(col as f32, row as f32));
        let square = |cell: Cell| Rect::from_min_max(corner(cell.col, cell.row), corner(cell.col + 1, cell.row + 1));
        let line = Stroke::new(1.0, ACCENT.gamma_multiply(0.55));
        let down = (0..=grid.cols).map(|col| [corner(col, 0), corner(col, grid.rows)]);
        let across = (0..=grid.rows).map(|row| [corner(0, row), corner(grid.cols, row)]);
        painter.extend(down.chain(across).map(|ends| Shape::line_segment(ends, line)));
        for (cell, mark) in grid.size().cells().zip(&reading.marks).filter(|(_, mark)| **mark != Mark::EMPTY) {
            draw_mark(painter, square(cell), *mark, self.picture.is_none().then_some(ink));
        }
        let keys = reading
            .keys
            .iter()
            .map(|(_, key)| (view.transform_rect(Rect::from_min_max(point(key.min()), point(key.max()))), ACCENT));
        let doubtful = reading.doubtful.iter().map(|&cell| (square(cell), DOUBT));
        let faulty = reading.conflicts.iter().chain(&self.faults).map(|&cell| (square(cell), STOP));
        for (rect, colour) in keys.chain(faulty).chain(doubtful) {
            painter.rect(rect, 2.0, colour.gamma_multiply(0.2), Stroke::new(1.5, colour), StrokeKind::Inside);
        }
    }
}

/// `ink` is for a symbol that has no picture under it, and so needs no plate.
fn draw_mark(painter: &Painter, square: Rect, mark: Mark, ink: Option<Color32>) {
    let side = square.size().min_elem();
    let plate = mark
        .colour
        .map(|[r, g, b]| Color32::from_rgb(r, g, b))
        .or(ink.is_none().then_some(Color32::from_white_alpha(215)));
    if let Some(plate) = plate {
        painter.rect_filled(Rect::from_center_size(square.center(), Vec2::splat(0.8 * side)), 0.22 * side, plate);
    }
    if side >= MIN_LETTERED || mark.colour.is_none() {
        let on_plate = plate.map(|plate| if plate.intensity() > 0.45 { Color32::BLACK } else { Color32::WHITE });
        let colour = on_plate.or(ink).unwrap_or(Color32::BLACK);
        painter.text(square.center(), Align2::CENTER_CENTER, mark.symbol, FontId::monospace(0.68 * side), colour);
    }
}
