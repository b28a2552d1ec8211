//! Paints boards in seeded themes, as varied as those of real apps.

use fastrand::Rng;
use gridling::games::inarow::{Board, Side};
use gridling::geometry::{Cell, Frame, Grid, PixelPos, Rgb};

use crate::canvas::Canvas;

const BLACK: Rgb = [15, 15, 18];
const WHITE: Rgb = [250, 250, 248];
const RED: Rgb = [225, 35, 35];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Crossings,
    Cells,
    /// Only the lines between cells.
    Open,
    /// Tiles with corners this round, up to 1 for a circle.
    Tiles(f32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pieces {
    Stones { shaded: bool, numbered: bool },
    Strokes { width: f32 },
    Letters,
    Faces,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LastMove {
    Unmarked,
    Dot,
    Plus,
    Halo,
    Tint,
}

#[derive(Clone, Debug)]
pub struct Theme {
    pub grid: Grid,
    pub style: Style,
    pub pieces: Pieces,
    pub last_move: LastMove,
    /// The radius of a piece, in cells.
    pub radius: f32,
    pub colours: [Rgb; 2],
    pub page: Rgb,
    pub ground: Rgb,
    pub line: Rgb,
    pub line_width: f32,
    pub grain: f32,
    pub stars: bool,
}

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + rng.f32() * (high - low)
}

fn one_of<T: Copy>(rng: &mut Rng, options: &[T]) -> T {
    options[rng.usize(..options.len())]
}

fn grid(rng: &mut Rng, side: usize, pitch: f32) -> Grid {
    let (x, y) = (between(rng, 40.0, 70.0), between(rng, 40.0, 70.0));
    Grid { x, y, cell_w: pitch, cell_h: pitch, cols: side, rows: side }
}

impl Theme {
    pub fn gomoku(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let style = one_of(rng, &[Style::Crossings, Style::Crossings, Style::Cells]);
        let (side, pitch) = (one_of(rng, &[9, 11, 12, 13, 15, 15, 15, 19, 19, 22, 26]), between(rng, 19.0, 42.0));
        let boards = [
            ([222, 178, 98], [40, 28, 12], 9.0),
            ([190, 140, 90], [70, 45, 25], 12.0),
            ([240, 217, 181], [150, 125, 95], 0.0),
            ([252, 252, 252], [110, 110, 110], 0.0),
            ([70, 130, 90], [215, 230, 215], 0.0),
            ([84, 92, 112], [140, 150, 170], 0.0),
        ];
        let (ground, line, grain) = one_of(rng, &boards);
        let stones = Pieces::Stones { shaded: rng.bool(), numbered: pitch > 26.0 && rng.u8(..4) == 0 };
        let drawn = style == Style::Cells && grain == 0.0 && ground[0] > 200 && rng.bool();
        let colours = match drawn {
            true => one_of(rng, &[[BLACK, BLACK], [RED, [30, 60, 200]]]),
            false => one_of(rng, &[[BLACK, WHITE], [BLACK, WHITE], [BLACK, WHITE], [[25, 50, 200], [235, 60, 50]]]),
        };
        let marks = [LastMove::Unmarked, LastMove::Dot, LastMove::Plus, LastMove::Halo];
        Self {
            grid: grid(rng, side, pitch),
            style,
            pieces: if drawn { one_of(rng, &[Pieces::Strokes { width: 0.09 }, Pieces::Letters]) } else { stones },
            last_move: if drawn { LastMove::Tint } else { one_of(rng, &marks) },
            radius: if drawn { between(rng, 0.3, 0.36) } else { between(rng, 0.35, 0.49) },
            colours,
            page: one_of(rng, &[ground, [245, 245, 245], [32, 33, 36]]),
            ground,
            line,
            line_width: one_of(rng, &[1.0, 1.0, 1.5, 2.0]),
            grain,
            stars: style == Style::Crossings && rng.bool(),
        }
    }

    pub fn tictactoe(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let styles = [Style::Open, Style::Open, Style::Cells, Style::Tiles(0.0), Style::Tiles(0.3), Style::Tiles(1.0)];
        let looks = [
            (WHITE, BLACK, [BLACK, BLACK]),
            (WHITE, [205, 205, 205], [RED, [30, 60, 200]]),
            ([20, 189, 172], [13, 161, 146], [[84, 84, 84], [242, 235, 211]]),
            ([31, 54, 65], [20, 32, 42], [[49, 195, 189], [242, 177, 55]]),
            ([25, 25, 30], WHITE, [WHITE, WHITE]),
        ];
        let (style, (ground, line, colours)) = (one_of(rng, &styles), one_of(rng, &looks));
        let (strokes, pitch) = (Pieces::Strokes { width: between(rng, 0.03, 0.12) }, between(rng, 50.0, 150.0));
        let stones = Pieces::Stones { shaded: false, numbered: false };
        let pieces = one_of(rng, &[strokes, strokes, Pieces::Letters, Pieces::Letters, Pieces::Faces, stones]);
        let coloured = matches!(pieces, Pieces::Faces | Pieces::Stones { .. }) && colours[0] == colours[1];
        Self {
            grid: grid(rng, 3, pitch),
            style,
            pieces,
            last_move: LastMove::Unmarked,
            radius: between(rng, 0.22, if matches!(style, Style::Tiles(_)) { 0.3 } else { 0.38 }),
            colours: if coloured { [[230, 140, 40], [150, 170, 220]] } else { colours },
            page: if matches!(style, Style::Tiles(_)) { line } else { ground },
            ground,
            line,
            line_width: between(rng, 1.0, pitch / 14.0),
            grain: 0.0,
            stars: false,
        }
    }

    /// The bare board.
    pub fn canvas(&self) -> Canvas {
        let (grid, bounds) = (&self.grid, self.grid.bounds());
        let mut canvas = Canvas::new(bounds.right() + 60, bounds.bottom() + 60, self.page);
        let half = grid.cols as f32 * grid.cell_w / 2.0;
        if let Style::Tiles(rounding) = self.style {
            let half = 0.45 * grid.cell_w;
            grid.size()
                .cells()
                .for_each(|cell| canvas.rect(grid.centre(cell), (half, half), rounding * half, (self.ground, 1.0)));
            return canvas;
        }
        canvas.rect(bounds.centre(), (half, half), 0.0, (self.ground, 1.0));
        for (x, y) in (bounds.y..bounds.bottom()).flat_map(|y| (bounds.x..bounds.right()).map(move |x| (x, y))) {
            let wave = (x as f32 * 0.9 + 3.0 * (y as f32 / 47.0).sin()).sin()
                * (x as f32 / 13.0 + (x as f32 / 31.0).sin()).sin();
            canvas.blend(x as i32, y as i32, [60, 30, 0], self.grain / 150.0 * (1.0 + wave));
        }
        let corner = grid.point(0.5, 0.5);
        let squares = Grid { x: corner.x, y: corner.y, cols: grid.cols - 1, rows: grid.rows - 1, ..*grid };
        let ruled = if self.style == Style::Crossings { &squares } else { grid };
        canvas.rule(ruled, self.line_width, self.line, self.style != Style::Open);
        if self.stars {
            let near = if grid.cols < 13 { 2 } else { 3 };
            let places = [near, grid.cols - 1 - near];
            for cell in places.into_iter().flat_map(|row| places.map(|col| Cell::new(row, col))) {
                canvas.disc(grid.centre(cell), (0.11 * grid.cell_w).max(2.6), (self.line, 1.0));
            }
        }
        canvas
    }

    /// Draws the piece of move `number`.
    pub fn piece(&self, canvas: &mut Canvas, (cell, side): (Cell, Side), number: usize, opacity: f32) {
        let (centre, pitch) = (self.grid.centre(cell), self.grid.cell_w);
        let (radius, paint) = (self.radius * pitch, (self.colours[side], opacity));
        let off = |right: f32, down: f32| PixelPos::new(centre.x + right * radius, centre.y + down * radius);
        match (self.pieces, side) {
            (Pieces::Stones { shaded, numbered }, _) => {
                canvas.disc(centre, radius, paint);
                if paint.0 == WHITE {
                    canvas.ring(centre, radius, 1.0, ([90; 3], opacity));
                }
                if shaded {
                    (1..8).for_each(|step| {
                        canvas.disc(off(-0.3, -0.3), radius * step as f32 / 13.0, (WHITE, 0.07 * opacity))
                    });
                }
                if numbered {
                    let ink = if paint.0 == WHITE { BLACK } else { WHITE };
                    canvas.text(centre, 1.1 * radius, &number.to_string(), (ink, opacity));
                }
            }
            (Pieces::Strokes { width }, Side::X) => canvas.cross(centre, 0.8 * radius, width * pitch, paint),
            (Pieces::Strokes { width }, Side::O) => canvas.ring(centre, radius, width * pitch, paint),
            (Pieces::Letters, _) => canvas.text(centre, 2.6 * radius, ["X", "O"][side as usize], paint),
            (Pieces::Faces, _) => {
                canvas.disc(off(0.0, 0.2), 0.8 * radius, paint);
                for way in [-1.0, 1.0] {
                    let (ear, half) =
                        [(off(0.65 * way, -0.5), (0.3, 0.3)), (off(0.35 * way, -0.55), (0.18, 0.45))][side as usize];
                    canvas.rect(ear, (half.0 * radius, half.1 * radius), 0.18 * radius, paint);
                    canvas.disc(off(0.3 * way, 0.1), 0.1 * radius, (BLACK, opacity));
                }
            }
        }
    }

    /// The board with its pieces, and `last` marked as the last move.
    pub fn paint(&self, board: &Board, last: Option<Cell>) -> Canvas {
        let (mut canvas, pitch) = (self.canvas(), self.grid.cell_w);
        let last = last.map(|cell| self.grid.centre(cell));
        if let (Some(centre), LastMove::Tint) = (last, self.last_move) {
            canvas.rect(centre, (pitch / 2.0 - 1.0, pitch / 2.0 - 1.0), 0.0, ([255, 230, 0], 0.25));
        }
        board.pieces().zip(1..).for_each(|(piece, number)| self.piece(&mut canvas, piece, number, 1.0));
        match (last, self.last_move) {
            (Some(centre), LastMove::Dot) => canvas.disc(centre, 0.13 * pitch, (RED, 1.0)),
            (Some(centre), LastMove::Halo) => canvas.ring(centre, self.radius * pitch + 1.0, 2.0, (RED, 1.0)),
            (Some(centre), LastMove::Plus) => {
                [(0.24 * pitch, 1.0), (1.0, 0.24 * pitch)]
                    .into_iter()
                    .for_each(|half| canvas.rect(centre, half, 0.0, (RED, 1.0)));
            }
            _ => {}
        }
        canvas
    }
}

impl From<Canvas> for Frame {
    fn from(canvas: Canvas) -> Self {
        Self::new(canvas.0)
    }
}
