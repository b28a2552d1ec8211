//! Draws smooth shapes and text, for the pictures that tests read.

use std::sync::LazyLock;

use ab_glyph::{Font, FontVec, point};
use gridling::geometry::{Grid, PixelPos, Rgb};
use image::{Rgba, RgbaImage};

static FONTS: LazyLock<[FontVec; 2]> = LazyLock::new(|| {
    let fonts = eframe::egui::FontDefinitions::default().font_data;
    ["Hack", "Ubuntu-Light"]
        .map(|name| FontVec::try_from_vec((*fonts[name].font).as_ref().to_vec()).expect("egui's fonts are valid"))
});

/// A picture to draw on, with shapes given by their signed distance.
#[derive(Clone)]
pub struct Canvas(pub RgbaImage);

impl Canvas {
    pub fn new(width: u32, height: u32, [r, g, b]: Rgb) -> Self {
        Self(RgbaImage::from_pixel(width, height, Rgba([r, g, b, 255])))
    }

    pub fn blend(&mut self, x: i32, y: i32, colour: Rgb, alpha: f32) {
        if let Some(pixel) = self.0.get_pixel_mut_checked(x as u32, y as u32).filter(|_| alpha > 0.0) {
            for (channel, new) in pixel.0.iter_mut().zip(colour) {
                *channel = (f32::from(*channel) * (1.0 - alpha) + f32::from(new) * alpha).round() as u8;
            }
        }
    }

    /// Paints where `distance` from `centre` is negative, within `reach` of it.
    pub fn shape(
        &mut self,
        centre: PixelPos,
        reach: (f32, f32),
        paint: (Rgb, f32),
        distance: impl Fn(f32, f32) -> f32,
    ) {
        for y in (centre.y - reach.1 - 1.0) as i32..(centre.y + reach.1 + 2.0) as i32 {
            for x in (centre.x - reach.0 - 1.0) as i32..(centre.x + reach.0 + 2.0) as i32 {
                let inside = 0.5 - distance(x as f32 + 0.5 - centre.x, y as f32 + 0.5 - centre.y);
                self.blend(x, y, paint.0, paint.1 * inside.clamp(0.0, 1.0));
            }
        }
    }

    pub fn rect(&mut self, centre: PixelPos, half: (f32, f32), rounding: f32, paint: (Rgb, f32)) {
        self.shape(centre, half, paint, |x, y| {
            let (x, y) = (x.abs() - half.0 + rounding, y.abs() - half.1 + rounding);
            x.max(0.0).hypot(y.max(0.0)) + x.max(y).min(0.0) - rounding
        });
    }

    pub fn disc(&mut self, centre: PixelPos, radius: f32, paint: (Rgb, f32)) {
        self.rect(centre, (radius, radius), radius, paint);
    }

    pub fn ring(&mut self, centre: PixelPos, radius: f32, width: f32, paint: (Rgb, f32)) {
        self.shape(centre, (radius, radius), paint, |x, y| (x.hypot(y) - radius + width / 2.0).abs() - width / 2.0);
    }

    pub fn cross(&mut self, centre: PixelPos, half: f32, width: f32, paint: (Rgb, f32)) {
        self.shape(centre, (half + width, half + width), paint, |x, y| {
            let along = ((x.abs() + y.abs()) / 2.0).min(half);
            (x.abs() - along).hypot(y.abs() - along) - width / 2.0
        });
    }

    pub fn text(&mut self, centre: PixelPos, height: f32, text: &str, paint: (Rgb, f32)) {
        self.text_in(0, centre, height, text, paint);
    }

    /// The same in font 0, which is sturdy, or 1, which is thin.
    pub fn text_in(&mut self, font: usize, centre: PixelPos, height: f32, text: &str, paint: (Rgb, f32)) {
        let (font, advance) = (&FONTS[font], 0.52 * height);
        for (at, symbol) in text.chars().enumerate() {
            let x = centre.x + (at as f32 - text.chars().count() as f32 / 2.0) * advance;
            let glyph = font.glyph_id(symbol).with_scale_and_position(height, point(x, centre.y + 0.31 * height));
            if let Some(outline) = font.outline_glyph(glyph) {
                let corner = outline.px_bounds().min;
                outline.draw(|x, y, cover| {
                    self.blend(
                        corner.x as i32 + x as i32,
                        corner.y as i32 + y as i32,
                        paint.0,
                        paint.1 * cover.min(1.0),
                    );
                });
            }
        }
    }

    /// Draws the lines around the cells of `grid`; `outer` ones too, or only those between cells.
    pub fn rule(&mut self, grid: &Grid, width: f32, colour: Rgb, outer: bool) {
        let (cols, rows) = (grid.cols as f32, grid.rows as f32);
        let lines = |count: usize| (usize::from(!outer)..count + usize::from(outer)).map(|line| line as f32);
        for line in lines(grid.rows) {
            self.rect(
                grid.point(cols / 2.0, line),
                ((cols * grid.cell_w + width) / 2.0, width / 2.0),
                0.0,
                (colour, 1.0),
            );
        }
        for line in lines(grid.cols) {
            self.rect(
                grid.point(line, rows / 2.0),
                (width / 2.0, (rows * grid.cell_h + width) / 2.0),
                0.0,
                (colour, 1.0),
            );
        }
    }
}
