//! A small picture to paint one cell on. Places are in cells, from the middle of the cell.

use std::io::Cursor;

use fastrand::Rng;
use gridling::vision::digits::Colour;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, Rgb, RgbImage, RgbaImage};

/// How many cells wide the picture is: a spot that is a little off sees its neighbours.
const SPAN: f32 = 1.3;

/// A picture of a cell and its surroundings.
pub struct Canvas {
    pixels: Vec<Colour>,
    side: usize,
    /// Pixels in a cell.
    pub scale: f32,
    /// Over how many pixels an edge fades.
    pub softness: f32,
}

/// The colour that is `share` of the way from `from` to `to`.
pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// The distance to a box with rounded corners, whose middle is at the origin.
pub fn rounded_box([x, y]: [f32; 2], half: [f32; 2], radius: f32) -> f32 {
    let (x, y) = (x.abs() - half[0] + radius, y.abs() - half[1] + radius);
    (x.max(0.0).powi(2) + y.max(0.0).powi(2)).sqrt() + x.max(y).min(0.0) - radius
}

impl Canvas {
    /// A picture in one colour.
    pub fn new(scale: f32, softness: f32, colour: Colour) -> Self {
        let side = (scale * SPAN) as usize;
        Self { pixels: vec![colour; side * side], side, scale, softness }
    }

    /// Paints the shape with this signed `distance`, which is measured from `centre` and lies within `reach` of it.
    pub fn paint(&mut self, centre: [f32; 2], reach: [f32; 2], colour: Colour, distance: impl Fn([f32; 2]) -> f32) {
        let (middle, sharpness) = (self.side as f32 / 2.0, self.scale / self.softness);
        let [cols, rows] = [0, 1].map(|axis| {
            let pixel = |way: f32| middle + (centre[axis] + way * reach[axis]) * self.scale + way * self.softness;
            pixel(-1.0) as usize..((pixel(1.0) + 1.0) as usize).min(self.side)
        });
        let cells_per_pixel = self.scale.recip();
        let place = |pixel: usize, axis: usize| (pixel as f32 + 0.5 - middle) * cells_per_pixel - centre[axis];
        for row in rows {
            for col in cols.clone() {
                let cover = 0.5 - distance([place(col, 0), place(row, 1)]) * sharpness;
                if cover > 0.0 {
                    let pixel = &mut self.pixels[row * self.side + col];
                    *pixel = mix(*pixel, colour, cover.min(1.0));
                }
            }
        }
    }

    /// Paints a box with rounded corners.
    pub fn paint_box(&mut self, centre: [f32; 2], half: [f32; 2], radius: f32, colour: Colour) {
        self.paint(centre, half, colour, |at| rounded_box(at, half, radius));
    }

    /// Lightens and darkens by up to `strength`, in smooth blotches of which `count` fit across and down.
    pub fn mottle(&mut self, rng: &mut Rng, count: [usize; 2], strength: f32) {
        let stride = count[0] + 1;
        let knots: Vec<f32> = (0..stride * (count[1] + 1)).map(|_| (rng.f32() * 2.0 - 1.0) * strength).collect();
        let steps = count.map(|count| count as f32 / self.side as f32);
        for (row, pixels) in self.pixels.chunks_mut(self.side).enumerate() {
            for (col, pixel) in pixels.iter_mut().enumerate() {
                let (x, y) = (col as f32 * steps[0], row as f32 * steps[1]);
                let (left, top) = (x as usize, y as usize);
                let along = |at: usize| knots[at] + (knots[at + 1] - knots[at]) * (x - left as f32);
                let (above, below) = (along(top * stride + left), along((top + 1) * stride + left));
                *pixel = pixel.map(|channel| channel + above + (below - above) * (y - top as f32));
            }
        }
    }

    /// The finished picture, through JPEG of this quality if one is given.
    pub fn finish(self, quality: Option<u8>) -> RgbaImage {
        let image = RgbImage::from_fn(self.side as u32, self.side as u32, |x, y| {
            let [red, green, blue, _] = self.pixels[y as usize * self.side + x as usize];
            Rgb([red as u8, green as u8, blue as u8])
        });
        let compressed = quality.and_then(|quality| {
            let mut bytes = Cursor::new(Vec::new());
            JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(&image).ok()?;
            image::load_from_memory(bytes.get_ref()).ok()
        });
        compressed.unwrap_or(DynamicImage::ImageRgb8(image)).into_rgba8()
    }
}
