//! Draws the mark: a frame around the cell to play, and a badge with each digit to enter.
//!
//! The middle of a cell is left bare, so that whatever the person puts there is seen at once.

use ab_glyph::{Font, FontRef, point};
use eframe::egui::{Color32, FontDefinitions};
use image::{Rgba, RgbaImage};

use crate::games::driver::Tip;
use crate::geometry::{Grid, PixelPos, PixelRect, Rgb};
use crate::ui::theme::HINT;

/// In cells: how far a frame reaches from the middle of its cell, how thick it is, and its rounding.
const FRAME_REACH: f32 = 0.58;
const FRAME_WIDTH: f32 = 0.13;
const FRAME_ROUNDING: f32 = 0.22;
/// In pixels: the least thickness that catches the eye, and the most that is not clumsy.
const FRAME_PIXELS: [f32; 2] = [5.0, 10.0];
/// In cells: the radius of a badge, and how far up and left of the middle it is; alone, and among many.
const LONE_BADGE: (f32, f32) = (0.27, 0.44);
const SMALL_BADGE: (f32, f32) = (0.22, 0.26);
/// The shades between the mark's colour and white. Few keep the digits smooth and the drawing quick.
const SHADES: f32 = 6.0;

/// A mark, on the canvas.
pub struct Picture {
    pub bounds: PixelRect,
    /// Each pixel is opaque or clear.
    image: RgbaImage,
}

impl Picture {
    /// The mark for `tips`, as far as it lies on `screen`.
    pub fn of(grid: &Grid, tips: &[Tip], screen: PixelRect) -> Option<Self> {
        let cell = grid.pitch();
        let room = |tip: &Tip| PixelRect::between(grid.centre(tip.cell), grid.centre(tip.cell)).grown(0.8 * cell);
        let bounds = tips.iter().map(room).reduce(PixelRect::union)?.intersection(screen)?;
        let mut picture = Self { bounds, image: RgbaImage::new(bounds.width, bounds.height) };
        let fonts = FontDefinitions::default();
        let font = FontRef::try_from_slice(fonts.font_data.get("Hack")?.bytes()).ok()?;
        for tip in tips {
            let (centre, alone) = (grid.centre(tip.cell), tips.len() == 1);
            if alone {
                let width = (FRAME_WIDTH * cell).clamp(FRAME_PIXELS[0], FRAME_PIXELS[1]);
                picture.shape(centre, FRAME_REACH * cell, FRAME_ROUNDING * cell, width);
            }
            if let Some(symbol) = tip.symbol {
                let (radius, shift) = if alone { LONE_BADGE } else { SMALL_BADGE };
                let middle = PixelPos::new(centre.x - shift * grid.cell_w, centre.y - shift * grid.cell_h);
                picture.shape(middle, radius * cell, radius * cell, f32::INFINITY);
                picture.write(&font, symbol, middle, 1.9 * radius * cell);
            }
        }
        Some(picture)
    }

    /// Paints the outer `width` of a rounded square. A white edge sets it off from any game.
    fn shape(&mut self, centre: PixelPos, reach: f32, rounding: f32, width: f32) {
        let area = PixelRect::between(centre, centre).grown(reach);
        for (x, y) in (area.y..area.bottom()).flat_map(|y| (area.x..area.right()).map(move |x| (x, y))) {
            let [right, down] =
                [x as f32 + 0.5 - centre.x, y as f32 + 0.5 - centre.y].map(|off| off.abs() - reach + rounding);
            let depth = rounding - right.max(0.0).hypot(down.max(0.0)) - right.max(down).min(0.0);
            if (0.0..width).contains(&depth) {
                self.put(x, y, (1.5 - depth.min(width - depth + 0.5)).clamp(0.0, 1.0));
            }
        }
    }

    fn write(&mut self, font: &FontRef, symbol: char, centre: PixelPos, size: f32) {
        let Some(glyph) = font.outline_glyph(font.glyph_id(symbol).with_scale_and_position(size, point(0.0, 0.0)))
        else {
            return;
        };
        let ink = glyph.px_bounds();
        let [left, top] = [centre.x - ink.width() / 2.0, centre.y - ink.height() / 2.0].map(|at| at.round() as u32);
        glyph.draw(|x, y, coverage| {
            // The square root makes thin strokes bolder.
            if coverage > 0.05 {
                self.put(left + x, top + y, coverage.min(1.0).sqrt());
            }
        });
    }

    fn put(&mut self, x: u32, y: u32, whiteness: f32) {
        if self.bounds.contains(PixelPos::new(x as f32, y as f32)) {
            let colour = HINT.lerp_to_gamma(Color32::WHITE, (whiteness * SHADES).round() / SHADES);
            self.image.put_pixel(x - self.bounds.x, y - self.bounds.y, Rgba(colour.to_array()));
        }
    }

    /// Its stretches of one colour, each one pixel high, counted from its own corner.
    pub fn runs(&self) -> Vec<(PixelRect, Rgb)> {
        self.stretches(|a, b| a == b)
    }

    /// The pixels of the canvas that it covers.
    pub fn covered(&self) -> Vec<PixelRect> {
        let on_canvas =
            |(run, _): (PixelRect, Rgb)| PixelRect { x: run.x + self.bounds.x, y: run.y + self.bounds.y, ..run };
        self.stretches(|a, b| a[3] == b[3]).into_iter().map(on_canvas).collect()
    }

    fn stretches(&self, alike: fn(&[u8; 4], &[u8; 4]) -> bool) -> Vec<(PixelRect, Rgb)> {
        let mut found = Vec::new();
        for (y, row) in (0..).zip(self.image.as_chunks().0.chunks(self.bounds.width as usize)) {
            let mut x = 0;
            for stretch in row.chunk_by(alike) {
                let ([r, g, b, alpha], width) = (stretch[0], stretch.len() as u32);
                found.extend((alpha > 0).then_some((PixelRect { x, y, width, height: 1 }, [r, g, b])));
                x += width;
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::Cell;

    #[test]
    fn a_mark_leaves_the_middle_of_every_cell_bare_and_stays_on_its_screen() {
        for pitch in [14.0, 25.0, 52.5, 140.0] {
            let grid = Grid { x: 0.0, y: 0.0, cell_w: pitch, cell_h: pitch, cols: 9, rows: 9 };
            let digits: Vec<_> = grid.size().cells().map(|cell| Tip { cell, symbol: Some('8') }).collect();
            for tips in [&digits[..], &digits[..1], &digits[80..], &[Tip { cell: Cell::new(4, 4), symbol: None }]] {
                let covered = Picture::of(&grid, tips, grid.bounds()).unwrap().covered();
                assert!(!covered.is_empty() && covered.iter().all(|&run| run.intersection(grid.bounds()) == Some(run)));
                assert!(
                    grid.size().cells().all(|cell| covered.iter().all(|run| !run.contains(grid.centre(cell)))),
                    "{pitch}"
                );
            }
        }
    }
}
