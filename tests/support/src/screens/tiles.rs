//! Draws Color Tiles in the looks that real games have.

use gridling::games::tiles::{Board, Colour};
use gridling::geometry::{Grid, PixelPos, Rgb, Size};

use crate::canvas::Canvas;

const BRIGHT: [u32; 12] = [
    0x0066FF, 0xFF9900, 0xFF6666, 0x00CC00, 0xCC66CC, 0xCC6600, 0xCCCC66, 0x66CCCC, 0xBBBBBB, 0xFF88FF, 0x224466,
    0x881111,
];
const PASTEL: [u32; 12] = [
    0x9DBFF9, 0xFFD8A8, 0xFF9E9E, 0x9BF2B4, 0xD59BF2, 0xD9B38C, 0xF2F28F, 0xB8F4F9, 0xA9A9B2, 0xFFC2E6, 0x7F9C8A,
    0xC47F7F,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Skin {
    /// Glossy tiles on a checkerboard that runs one cell past the grid, under a timer.
    Today,
    /// Beans on a checkerboard, in a gray border.
    Classic,
    /// Beans on plain white, in that border.
    Framed,
    /// Flat tiles on a dark checkerboard.
    Dark,
    /// Pale tiles and gray empty cells, with gaps between them.
    Pastel,
    /// Tiles on a plain page, with nothing to show the board's edges.
    Bare,
}

pub const SKINS: [Skin; 6] = [Skin::Today, Skin::Classic, Skin::Framed, Skin::Dark, Skin::Pastel, Skin::Bare];

#[derive(Clone, Copy, Debug)]
pub struct Screen {
    pub skin: Skin,
    pub grid: Grid,
    /// Whether each colour has a shape drawn on it.
    pub shapes: bool,
    pub size: (u32, u32),
}

fn rgb(hex: u32) -> Rgb {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

impl Screen {
    /// A board of `size` with some room around it.
    pub fn new(skin: Skin, pitch: f32, size: Size) -> Self {
        let grid = Grid {
            x: (2.3 * pitch).round(),
            y: (3.1 * pitch).round(),
            cell_w: pitch,
            cell_h: pitch,
            cols: size.cols,
            rows: size.rows,
        };
        let corner = grid.point(size.cols as f32 + 3.0, size.rows as f32 + 3.0);
        Self { skin, grid, shapes: false, size: (corner.x as u32, corner.y as u32) }
    }

    fn fill(&self, canvas: &mut Canvas, [left, top, right, bottom]: [f32; 4], colour: u32) {
        // Browsers draw boxes on whole pixels.
        let [min, max] = [self.grid.point(left, top), self.grid.point(right, bottom)]
            .map(|at| PixelPos::new(at.x.round(), at.y.round()));
        let centre = PixelPos::new(min.x.midpoint(max.x), min.y.midpoint(max.y));
        canvas.rect(centre, (centre.x - min.x, centre.y - min.y), 0.0, (rgb(colour), 1.0));
    }

    /// Everything but the tiles.
    pub fn empty(&self) -> Canvas {
        let (grid, pitch) = (self.grid, self.grid.cell_w);
        let mut canvas =
            Canvas::new(self.size.0, self.size.1, if self.skin == Skin::Dark { [12, 12, 16] } else { [255; 3] });
        if matches!(self.skin, Skin::Classic | Skin::Framed) {
            let line = 0.04_f32.max(1.0 / pitch);
            self.fill(&mut canvas, [-0.12, -1.84, 23.24, 16.8], 0xE1E1E1);
            self.fill(&mut canvas, [line - 0.12, line - 1.84, 23.24 - line, 16.8 - line], 0xFFFFFF);
        }
        let margin = isize::from(self.skin == Skin::Today);
        for row in -margin..grid.rows as isize + margin {
            for col in -margin..grid.cols as isize + margin {
                let (left, top, odd) = (col as f32, row as f32, (row + col).rem_euclid(2) as usize);
                let (gap, shades) = match self.skin {
                    Skin::Today => (0.0, [0xF7F7F7, 0xEDEDED]),
                    Skin::Classic => (0.0, [0xFFFFFF, 0xEDEDED]),
                    Skin::Dark => (0.0, [0x262A33, 0x30353F]),
                    Skin::Pastel => (0.06, [0xEEEEEE; 2]),
                    Skin::Framed | Skin::Bare => continue,
                };
                self.fill(&mut canvas, [left + gap, top + gap, left + 1.0 - gap, top + 1.0 - gap], shades[odd]);
            }
        }
        if self.skin != Skin::Bare {
            self.fill(&mut canvas, [0.2, -0.75, 0.45 * grid.cols as f32, -0.35], 0xF2566B);
            canvas.text(grid.point(grid.cols as f32 - 1.0, -0.55), 0.7 * pitch, "120", ([240, 80, 100], 1.0));
        }
        canvas
    }

    pub fn tile(&self, canvas: &mut Canvas, centre: PixelPos, colour: Colour) {
        let (pitch, palette) = (self.grid.cell_w, if self.skin == Skin::Pastel { PASTEL } else { BRIGHT });
        // Past the palette, colours are spread over the whole cube.
        let spread =
            || [colour.index() % 3, colour.index() / 3 % 3, colour.index() / 9].map(|step| 20 + 100 * step as u8);
        let paint = (palette.get(colour.index()).map_or_else(spread, |&hex| rgb(hex)), 1.0);
        let above = |share: f32| PixelPos::new(centre.x, centre.y - share * pitch);
        match self.skin {
            Skin::Classic | Skin::Framed => {
                canvas.disc(centre, 0.44 * pitch, paint);
                canvas.disc(above(0.2), 0.1 * pitch, ([255; 3], 0.6));
            }
            _ => canvas.rect(centre, (0.45 * pitch, 0.45 * pitch), 0.14 * pitch, paint),
        }
        if self.skin == Skin::Today {
            for band in [0.12, 0.18, 0.24, 0.3, 0.36] {
                canvas.rect(
                    above(band / 2.0 + 0.21),
                    (0.4 * pitch, (0.21 - band / 2.0) * pitch),
                    0.0,
                    ([255; 3], 0.08),
                );
            }
        }
        if self.shapes {
            let ink = if self.skin == Skin::Pastel { [50; 3] } else { [255; 3] };
            match colour.index() % 4 {
                0 => canvas.ring(centre, 0.24 * pitch, 0.08 * pitch, (ink, 1.0)),
                1 => canvas.disc(centre, 0.2 * pitch, (ink, 1.0)),
                2 => canvas.cross(centre, 0.17 * pitch, 0.1 * pitch, (ink, 1.0)),
                _ => canvas.text(centre, 0.7 * pitch, &colour.letter().to_string(), (ink, 1.0)),
            }
        }
    }

    pub fn draw(&self, board: &Board) -> Canvas {
        let mut canvas = self.empty();
        board.tiles().for_each(|(cell, colour)| self.tile(&mut canvas, self.grid.centre(cell), colour));
        canvas
    }
}
