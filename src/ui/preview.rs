//! The captured area, with the grid and the recognised cells drawn on it.

use eframe::egui::{
    Align2, Color32, Context, Direction, FontId, Layout, Painter, Rect, Sense, Shape, Stroke, StrokeKind,
    TextureHandle, TextureOptions, Ui, UiBuilder, Vec2, emath::GuiRounding, emath::RectTransform, vec2,
};

use super::editor::Editor;
use super::picture::{WHOLE_TEXTURE, area, fit, point, square, texture};
use super::theme::{ACCENT, DOUBT, HINT, STOP};
use crate::games::driver::Tip;
use crate::games::screen::PREVIEW_OUTLINE;
use crate::games::{Mark, Reading};
use crate::geometry::{Cell, Frame, PixelPos, PixelRect};
use crate::language::tr;

/// The longer side of the preview's picture, in pixels. More would not show.
const PICTURE_SIDE: u32 = 1024;
/// The share of the board's size that is shown around it.
const SURROUND: f32 = 0.03;
/// Letters do not show in cells smaller than this.
const MIN_LETTERED: f32 = 11.0;
/// A piece that differs this much from the text in brightness is near the background, and gets an outline.
const FAINT_FROM_INK: f32 = 0.6;

/// What the person has asked for in the preview.
pub enum PreviewCommand {
    Correct(Cell, char),
    /// One of several boards.
    Choose(usize),
}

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
    pub tips: Vec<Tip>,
    /// The boards to choose from.
    places: Vec<PixelRect>,
    /// The cell that is being corrected.
    pub chosen: Option<Cell>,
}

impl Preview {
    /// Shows `region` of `frame`, or all of it.
    pub fn new(ctx: &Context, frame: &Frame, region: Option<PixelRect>, reading: Option<Reading>) -> Self {
        let part =
            region.and_then(|region| frame.crop(region.grown(SURROUND * region.width.max(region.height) as f32)));
        let frame = part.as_ref().unwrap_or(frame);
        let picture = Some(texture(ctx, frame, PICTURE_SIDE, TextureOptions::LINEAR));
        Self {
            area: frame.rect(),
            picture,
            reading,
            faults: Vec::new(),
            corrections: &[],
            tips: Vec::new(),
            places: Vec::new(),
            chosen: None,
        }
    }

    /// Shows the boards in `places`, numbered.
    pub fn of_several(ctx: &Context, frame: &Frame, places: Vec<PixelRect>) -> Self {
        let all = places.iter().copied().reduce(PixelRect::union);
        Self { places, ..Self::new(ctx, frame, all, None) }
    }

    /// Follows a game that is being played.
    pub fn update(&mut self, reading: Reading) {
        if self.reading.as_ref() != Some(&reading) {
            (self.picture, self.area) = (None, reading.grid.bounds());
            self.reading = Some(Reading { keys: Vec::new(), ..reading });
        }
    }

    /// Draws the preview, at most `height` high. While `editable`, the person can ask for something in it.
    pub fn show(preview: Option<&mut Self>, ui: &mut Ui, height: f32, editable: bool) -> Option<PreviewCommand> {
        let width = ui.available_width().min(height / PREVIEW_OUTLINE.aspect);
        let sense = match &preview {
            Some(preview) if editable && !preview.corrections.is_empty() => Sense::click(),
            // The buttons below choose by keyboard.
            Some(preview) if editable && !preview.places.is_empty() => Sense::CLICK,
            _ => Sense::hover(),
        };
        let (room, response) = ui.allocate_exact_size(vec2(width, width * PREVIEW_OUTLINE.aspect), sense);
        let response = response.accessible_name(tr!("preview"));
        let room = room.round_to_pixels(ui.pixels_per_point());
        let (painter, [r, g, b]) = (ui.painter_at(room), PREVIEW_OUTLINE.colour);
        painter.rect_filled(room, 0.0, Color32::from_rgb(r, g, b));
        let inside = room.shrink(2.0);
        painter.rect_filled(inside, 0.0, ui.visuals().extreme_bg_color);
        let Some(preview) = preview else {
            let mut middle = ui.new_child(
                UiBuilder::new()
                    .max_rect(inside.shrink(12.0))
                    .layout(Layout::centered_and_justified(Direction::TopDown).with_cross_justify(false)),
            );
            middle.weak(tr!("welcome"));
            return None;
        };
        let view = fit(preview.area, inside.shrink(3.0));
        preview.draw(&ui.painter_at(inside), &view, ui.visuals().text_color());
        let clicked = response.interact_pointer_pos().filter(|_| response.clicked()).map(|pos| view.inverse() * pos);
        let clicked = clicked.map(|pos| PixelPos::new(pos.x, pos.y));
        let Some(reading) = preview.reading.as_ref().filter(|_| sense.is_focusable()) else {
            return preview
                .places
                .iter()
                .position(|place| clicked.is_some_and(|pos| place.contains(pos)))
                .map(PreviewCommand::Choose);
        };
        let first = reading.doubtful.first().or(reading.conflicts.first()).copied().unwrap_or(Cell::new(0, 0));
        preview.chosen = clicked.map_or(preview.chosen, |pos| reading.grid.cell_at(pos));
        preview.chosen = preview.chosen.or(response.has_focus().then_some(first));
        let editor = Editor { reading, symbols: preview.corrections, view: &view };
        let cell = preview.chosen.as_mut()?;
        let symbol = editor.show(ui, response.on_hover_text(tr!("correct-tip")), cell)?;
        Some(PreviewCommand::Correct(*cell, symbol))
    }

    fn draw(&self, painter: &Painter, view: &RectTransform, ink: Color32) {
        if let Some(picture) = &self.picture {
            // Faded, so that what was read stands out from what was seen.
            let tint = if self.reading.is_some() { Color32::WHITE.gamma_multiply(0.6) } else { Color32::WHITE };
            painter.image(picture.id(), *view.to(), WHOLE_TEXTURE, tint);
        }
        for (number, &place) in (1..).zip(&self.places) {
            let place = view.transform_rect(area(place));
            painter.rect(place, 2.0, ACCENT.gamma_multiply(0.15), Stroke::new(2.0, ACCENT), StrokeKind::Outside);
            painter.circle(place.center(), 13.0, ACCENT, Stroke::new(1.5, Color32::WHITE));
            painter.text(place.center(), Align2::CENTER_CENTER, number, FontId::proportional(17.0), Color32::WHITE);
        }
        let Some(reading) = &self.reading else { return };
        let grid = reading.grid;
        let corner = |col: usize, row: usize| view * point(grid.point(col as f32, row as f32));
        let square = |cell| square(view, &grid, cell);
        let line = Stroke::new(1.0, ACCENT.gamma_multiply(0.55));
        let down = (0..=grid.cols).map(|col| [corner(col, 0), corner(col, grid.rows)]);
        let across = (0..=grid.rows).map(|row| [corner(0, row), corner(grid.cols, row)]);
        painter.extend(down.chain(across).map(|ends| Shape::line_segment(ends, line)));
        for (cell, mark) in grid.size().cells().zip(&reading.marks).filter(|(_, mark)| **mark != Mark::EMPTY) {
            draw_mark(painter, square(cell), *mark, self.picture.is_none().then_some(ink));
        }
        let keys = reading.keys.iter().map(|(_, key)| (view.transform_rect(area(*key)), ACCENT));
        let doubtful = reading.doubtful.iter().map(|&cell| (square(cell), DOUBT));
        let faulty = reading.conflicts.iter().chain(&self.faults).map(|&cell| (square(cell), STOP));
        for (rect, colour) in keys.chain(faulty).chain(doubtful) {
            painter.rect(rect, 2.0, colour.gamma_multiply(0.2), Stroke::new(1.5, colour), StrokeKind::Inside);
        }
        for &Tip { cell, symbol } in &self.tips {
            let (rect, font) = (square(cell), FontId::monospace(0.68 * square(cell).height()));
            if self.tips.len() == 1 {
                painter.rect(rect, 3.0, HINT, Stroke::new(2.0, HINT.gamma_multiply(0.5)), StrokeKind::Outside);
            } else {
                painter.rect_filled(rect.shrink(0.1 * rect.height()), 3.0, HINT);
            }
            symbol.map(|symbol| painter.text(rect.center(), Align2::CENTER_CENTER, symbol, font, Color32::WHITE));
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
        // Black stones would vanish on the dark theme, and white ones on the light.
        let is_faint = |ink: &Color32| (ink.intensity() - plate.intensity()).abs() > FAINT_FROM_INK;
        let outline = ink.filter(is_faint).map_or(Stroke::NONE, |ink| Stroke::new(1.0, ink));
        let rect = Rect::from_center_size(square.center(), Vec2::splat(0.8 * side));
        painter.rect(rect, 0.22 * side, plate, outline, StrokeKind::Inside);
    }
    if side >= MIN_LETTERED || mark.colour.is_none() {
        let on_plate = plate.map(|plate| if plate.intensity() > 0.45 { Color32::BLACK } else { Color32::WHITE });
        let colour = on_plate.or(ink).unwrap_or(Color32::BLACK);
        painter.text(square.center(), Align2::CENTER_CENTER, mark.symbol, FontId::monospace(0.68 * side), colour);
    }
}
