//! Shows a captured picture in the window, and finds its places there.

use eframe::egui::{
    Color32, ColorImage, Context, Pos2, Rect, TextureHandle, TextureOptions, emath::RectTransform, pos2, vec2,
};

use crate::geometry::{Cell, Frame, Grid, PixelPos, PixelRect};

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

/// The mapping that shows `part` of a canvas as large as fits in the middle of `room`.
pub fn fit(part: PixelRect, room: Rect) -> RectTransform {
    let area = area(part);
    RectTransform::from_to(
        area,
        Rect::from_center_size(room.center(), area.size() * (room.size() / area.size()).min_elem()),
    )
}

pub fn point(pos: PixelPos) -> Pos2 {
    pos2(pos.x, pos.y)
}

pub fn area(rect: PixelRect) -> Rect {
    Rect::from_min_max(point(rect.min()), point(rect.max()))
}

pub const WHOLE_TEXTURE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

pub fn square(view: &RectTransform, grid: &Grid, cell: Cell) -> Rect {
    view.transform_rect(Rect::from_center_size(point(grid.centre(cell)), vec2(grid.cell_w, grid.cell_h)))
}
