//! The full-screen screenshot on which a person points out the board.

use eframe::egui::{
    Align2, Color32, Context, CursorIcon, FontId, Key, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, TextureFilter,
    TextureHandle, TextureOptions, Ui, Vec2, emath::RectTransform, vec2,
};

use super::picture::{WHOLE_TEXTURE, area, fit, texture};
use super::theme::{ACCENT, STOP};
use crate::geometry::{Frame, Pick, PixelPos, PixelRect};
use crate::language::tr;
use crate::viewport::arrow;

/// The magnifier's side on the screen, and how many pixels of the screenshot it spans.
const LOUPE_SIDE: f32 = 168.0;
const LOUPE_PIXELS: f32 = 21.0;
/// A shorter drag is a click with an unsteady hand.
const MIN_DRAG: f32 = 16.0;
/// How many pixels an arrow key moves the crosshair; with Shift it is one.
const KEY_STEP: f32 = 12.0;

/// What is being pointed out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Board,
    Keypad,
}

/// How picking ended.
pub enum Picked {
    At(Pick),
    Cancelled,
}

pub struct Picker {
    pub subject: Subject,
    pub frame: Frame,
    picture: TextureHandle,
    /// Where the button went down, on the canvas.
    pressed_at: Option<Pos2>,
    /// Where the arrow keys have taken the crosshair, on the canvas, since the mouse last moved.
    steered_to: Option<Pos2>,
}

impl Picker {
    pub fn new(ctx: &Context, subject: Subject, frame: Frame) -> Self {
        let options = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
        let picture = texture(ctx, &frame, ctx.input(|input| input.max_texture_side) as u32, options);
        Self { subject, frame, picture, pressed_at: None, steered_to: None }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<Picked> {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        // The window grows over several frames, so the mapping is made anew for each.
        let view = fit(self.frame.rect(), response.rect);
        painter.rect_filled(response.rect, 0.0, Color32::BLACK);
        painter.image(self.picture.id(), *view.to(), WHOLE_TEXTURE, Color32::WHITE);
        let (pointer, pressed, released, cancelled) = ui.input(|input| {
            let pointer = &input.pointer;
            let cancelled = input.key_pressed(Key::Escape) || pointer.secondary_clicked();
            let pressed = pointer.primary_pressed().then(|| pointer.press_origin().or(pointer.latest_pos())).flatten();
            (pointer.latest_pos(), pressed, pointer.primary_released(), cancelled)
        });
        let response = response.accessible_name(tr!("picker-keys"));
        let (space, enter) = ui.input(|input| (input.key_pressed(Key::Space), input.key_pressed(Key::Enter)));
        self.steer(ui, view.inverse() * pointer.unwrap_or(response.rect.center()));
        let pointer = self.steered_to.map(|pos| view * pos).or(pointer);
        let pressed = pressed.or(pointer.filter(|_| space || (enter && self.pressed_at.is_none())));
        let released = released || enter;
        self.hint(&painter, response.rect, pointer);
        if cancelled {
            return Some(Picked::Cancelled);
        }
        let pointer = pointer?;
        ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        self.pressed_at = pressed.map(|pos| view.inverse() * pos).or(self.pressed_at);
        self.guides(&painter, &view, response.rect, pointer);
        let [from, to] =
            [self.pressed_at.take_if(|_| released)?, view.inverse() * pointer].map(|pos| PixelPos::new(pos.x, pos.y));
        if (to.x - from.x).abs().max((to.y - from.y).abs()) >= MIN_DRAG {
            Some(Picked::At(Pick::Area(PixelRect::between(from, to))))
        } else {
            (self.subject == Subject::Board).then_some(Picked::At(Pick::Corner(from)))
        }
    }

    /// Follows the arrow keys, which start `from` the mouse.
    fn steer(&mut self, ui: &Ui, from: Pos2) {
        ui.input(|input| {
            let steps = input.events.iter().filter_map(arrow);
            let step = steps.fold(Vec2::ZERO, |sum, (down, right)| sum + vec2(right as f32, down as f32));
            if step != Vec2::ZERO {
                let to = self.steered_to.unwrap_or(from) + step * if input.modifiers.shift { 1.0 } else { KEY_STEP };
                self.steered_to = Some(area(self.frame.rect()).clamp(to));
            } else if input.pointer.delta() != Vec2::ZERO {
                self.steered_to = None;
            }
        });
    }

    fn guides(&self, painter: &Painter, view: &RectTransform, screen: Rect, pointer: Pos2) {
        let hair = Stroke::new(1.0, STOP);
        painter.hline(screen.x_range(), pointer.y, hair);
        painter.vline(pointer.x, screen.y_range(), hair);
        if let Some(from) = self.pressed_at {
            let dragged = Rect::from_two_pos(view * from, pointer);
            painter.rect(dragged, 0.0, ACCENT.gamma_multiply(0.15), Stroke::new(2.0, ACCENT), StrokeKind::Outside);
        }
        // Above and left of the pointer, so that the board stays in sight; elsewhere at an edge.
        let away =
            |at: f32, start: f32| (LOUPE_SIDE / 2.0 + 20.0) * if at - start > LOUPE_SIDE + 20.0 { -1.0 } else { 1.0 };
        let centre = pointer + vec2(away(pointer.x, screen.left()), away(pointer.y, screen.top()));
        let loupe = Rect::from_center_size(centre, Vec2::splat(LOUPE_SIDE));
        let pixel = (view.inverse() * pointer).floor() + Vec2::splat(0.5);
        let shown = Rect::from_center_size(pixel, Vec2::splat(LOUPE_PIXELS));
        painter.image(
            self.picture.id(),
            loupe,
            RectTransform::from_to(*view.from(), WHOLE_TEXTURE).transform_rect(shown),
            Color32::WHITE,
        );
        painter.rect_stroke(
            Rect::from_center_size(centre, Vec2::splat(LOUPE_SIDE / LOUPE_PIXELS)),
            0.0,
            hair,
            StrokeKind::Outside,
        );
        painter.rect_stroke(loupe, 3.0, Stroke::new(3.0, ACCENT), StrokeKind::Outside);
    }

    fn hint(&self, painter: &Painter, screen: Rect, pointer: Option<Pos2>) {
        let words = match self.subject {
            Subject::Board => tr!("picker-board"),
            Subject::Keypad => tr!("picker-keypad"),
        };
        let text = painter.layout_no_wrap(
            format!("{words}\n{}", tr!("picker-keys")),
            FontId::proportional(17.0),
            Color32::WHITE,
        );
        let at_bottom = pointer.is_none_or(|pointer| pointer.y < screen.bottom() - 140.0);
        let edge = if at_bottom { Align2::CENTER_BOTTOM } else { Align2::CENTER_TOP };
        let place = edge.align_size_within_rect(text.size(), screen.shrink(44.0));
        painter.rect_filled(place.expand2(vec2(18.0, 10.0)), 10.0, Color32::from_black_alpha(215));
        painter.galley(place.min, text, Color32::WHITE);
    }
}
