//! Draws what egui paints into a picture, with no window and no graphics driver.

use eframe::egui::epaint::{ClippedShape, ImageData, Primitive, Vertex};
use eframe::egui::{Color32, ColorImage, Context, Pos2, RawInput, Rect, Ui, Vec2, pos2};
use gridling::geometry::Frame;
use image::RgbaImage;

/// A screen for egui, at one pixel a point.
pub struct Raster {
    pub ctx: Context,
    size: Vec2,
    /// The fonts, which are the only texture.
    atlas: ColorImage,
    shapes: Vec<ClippedShape>,
    /// The picture of those shapes, once it has been asked for.
    frame: Option<Frame>,
}

impl Raster {
    pub fn new(size: Vec2) -> Self {
        Self { ctx: Context::default(), size, atlas: ColorImage::default(), shapes: Vec::new(), frame: None }
    }

    /// Lets `paint` paint the screen anew.
    pub fn run(&mut self, paint: impl FnMut(&mut Ui)) {
        let input = RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)), ..RawInput::default() };
        let mut output = self.ctx.run_ui(input, paint);
        for delta in output.textures_delta.set.values().flatten() {
            let ImageData::Color(image) = &delta.image;
            let Some([left, top]) = delta.pos else {
                self.atlas = ColorImage::clone(image);
                continue;
            };
            for (at, &pixel) in image.pixels().iter().enumerate() {
                self.atlas[(left + at % image.width(), top + at / image.width())] = pixel;
            }
        }
        output.textures_delta.clear();
        if output.shapes != self.shapes {
            (self.shapes, self.frame) = (output.shapes, None);
        }
    }

    /// What was last painted.
    pub fn frame(&mut self) -> &Frame {
        self.frame.get_or_insert_with(|| {
            let mut image = RgbaImage::new(self.size.x as u32, self.size.y as u32);
            for clipped in self.ctx.tessellate(self.shapes.clone(), 1.0) {
                let Primitive::Mesh(mesh) = clipped.primitive else { continue };
                let clip = clipped.clip_rect.intersect(Rect::from_min_size(Pos2::ZERO, self.size));
                for corners in mesh.triangles() {
                    fill(&mut image, corners.map(|at| mesh.vertices[at as usize]), clip, &self.atlas);
                }
            }
            Frame::new(image)
        })
    }
}

fn fill(image: &mut RgbaImage, [a, b, c]: [Vertex; 3], clip: Rect, atlas: &ColorImage) {
    let area = |p: Pos2, q: Pos2, r: Pos2| (q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x);
    let (whole, bounds) = (area(a.pos, b.pos, c.pos), Rect::from_points(&[a.pos, b.pos, c.pos]).intersect(clip));
    for y in bounds.min.y as u32..bounds.max.y.ceil() as u32 {
        for x in bounds.min.x as u32..bounds.max.x.ceil() as u32 {
            // A little off the middle, so that a pixel on an edge belongs to one triangle alone.
            let at = pos2(x as f32 + 0.503, y as f32 + 0.507);
            let shares =
                [area(at, b.pos, c.pos) / whole, area(a.pos, at, c.pos) / whole, area(a.pos, b.pos, at) / whole];
            if !shares.iter().all(|share| (0.0..=1.0).contains(share)) {
                continue;
            }
            let mix = |[a, b, c]: [f32; 3]| a * shares[0] + b * shares[1] + c * shares[2];
            let (u, v) = (mix([a.uv.x, b.uv.x, c.uv.x]), mix([a.uv.y, b.uv.y, c.uv.y]));
            let texel: Color32 = atlas[((u * atlas.width() as f32) as usize, (v * atlas.height() as f32) as usize)];
            let channel = |at: usize| {
                mix([a.color[at].into(), b.color[at].into(), c.color[at].into()]) * f32::from(texel[at]) / 255.0
            };
            let (pixel, kept) = (image.get_pixel_mut(x, y), 1.0 - channel(3) / 255.0);
            (0..4).for_each(|at| pixel[at] = (channel(at) + kept * f32::from(pixel[at]) + 0.5) as u8);
        }
    }
}
