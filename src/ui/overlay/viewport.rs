//! The mark on macOS, which always blends its windows: a clear viewport that belongs to Gridling's window.

use std::sync::Arc;

use eframe::egui::{Color32, Context, Id, Pos2, Rect, ViewportBuilder, ViewportId, pos2, vec2};

use super::{OPACITY, Picture};
use crate::geometry::{DesktopPos, PixelRect};
use crate::ui::picture::{area, fit};

/// What the window is to draw, and where in the desktop's points.
type PostedMark = Arc<(Picture, Rect)>;

/// Takes the mark away when it is dropped.
pub struct Showing(Context);

impl Drop for Showing {
    fn drop(&mut self) {
        self.0.data_mut(|data| data.remove::<PostedMark>(Id::NULL));
        self.0.request_repaint_of(ViewportId::ROOT);
    }
}

/// Has the window show `picture` between two corners. Any thread may call it.
pub(super) fn show(ctx: &Context, picture: Picture, [first, last]: [DesktopPos; 2]) -> Showing {
    let point = |at: DesktopPos| pos2(at.x as f32, at.y as f32);
    let place = Rect::from_min_max(point(first), point(last) + vec2(1.0, 1.0));
    ctx.data_mut(|data| data.insert_temp::<PostedMark>(Id::NULL, Arc::new((picture, place))));
    ctx.request_repaint_of(ViewportId::ROOT);
    Showing(ctx.clone())
}

/// Keeps up the mark that was posted, if any. The window calls this with each frame.
pub fn draw(ctx: &Context) {
    let Some(posted) = ctx.data(|data| data.get_temp::<PostedMark>(Id::NULL)) else { return };
    let place = posted.1 / ctx.zoom_factor();
    let window = ViewportBuilder::default().with_position(place.min).with_inner_size(place.size());
    let window = window.with_transparent(true).with_decorations(false).with_has_shadow(false).with_resizable(false);
    let window = window.with_mouse_passthrough(true).with_active(false).with_always_on_top();
    ctx.show_viewport_deferred(ViewportId::from_hash_of("hint"), window, move |ui, _| {
        let picture = &posted.0;
        let view = fit(PixelRect { x: 0, y: 0, ..picture.bounds }, Rect::from_min_size(Pos2::ZERO, place.size()));
        for (run, [r, g, b]) in picture.runs() {
            ui.painter().rect_filled(
                view.transform_rect(area(run)),
                0.0,
                Color32::from_rgb(r, g, b).gamma_multiply(OPACITY),
            );
        }
    });
}
