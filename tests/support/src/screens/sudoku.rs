//! Draws Sudoku screens in many themes, in fonts that the digit reader was not trained on.

use gridling::games::sudoku::{Board, CELLS, SIZE};
use gridling::geometry::{Frame, Grid, PixelPos, PixelRect, Rgb};

use crate::canvas::Canvas;

/// How cells are set apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lines {
    All,
    NoBorder,
    BoxesOnly,
    /// Tiles with gaps between them, and wider gaps between boxes.
    Gaps,
}

/// Where the keys are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pad {
    None,
    Row,
    FiveAndFour,
    /// A row that wraps after six, with the rest centred.
    Wrapped,
    /// The same after eight.
    LoneNine,
    /// Two rows of five, of which the first key erases.
    AfterEraser,
    Square,
    Calculator,
    Column,
    TwoColumns,
}

pub const PADS: [Pad; 7] =
    [Pad::Row, Pad::Wrapped, Pad::FiveAndFour, Pad::Square, Pad::Calculator, Pad::Column, Pad::TwoColumns];

#[derive(Clone, Copy, Debug)]
pub struct Theme {
    pub cell: [f32; 2],
    pub font: usize,
    /// In cells.
    pub digit_height: f32,
    pub paper: Rgb,
    pub ink: Rgb,
    pub accent: Rgb,
    /// How far thin lines are from the paper towards the ink.
    pub line_strength: f32,
    pub lines: Lines,
    pub pad: Pad,
    /// Whether each key has a small count below its digit.
    pub counts: bool,
    /// Whether a row of keys is bare and has words before it, as links do.
    pub caption: bool,
    /// The most that a texture adds to a pixel.
    pub grain: u8,
}

/// How a cell is highlighted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Light {
    Off,
    Faint,
    Filled,
    Outlined,
    /// Filled with the colour of an outline.
    Solid,
}

/// What a screen shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Screen {
    pub clues: Board,
    pub board: Board,
    /// A bit for each pencil mark.
    pub marks: [u16; CELLS],
    pub lights: [Light; CELLS],
    /// The digit at each place of the keypad, or 0.
    pub keys: [u8; 9],
    pub lit_key: u8,
    /// A blank window over the game.
    pub cover: Option<PixelRect>,
    /// A picker with its nine buttons.
    pub picker: Option<PixelRect>,
}

impl Screen {
    pub fn of(clues: Board) -> Self {
        let (marks, lights, keys) = ([0; CELLS], [Light::Off; CELLS], [1, 2, 3, 4, 5, 6, 7, 8, 9]);
        Self { clues, board: clues, marks, lights, keys, lit_key: 0, cover: None, picker: None }
    }
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|at| (f32::from(from[at]) + (f32::from(to[at]) - f32::from(from[at])) * share).round() as u8)
}

fn fill(canvas: &mut Canvas, rect: PixelRect, [red, green, blue]: Rgb) {
    let width = canvas.0.width() as usize;
    for row in canvas.0.as_chunks_mut().0.chunks_mut(width).take(rect.bottom() as usize).skip(rect.y as usize) {
        row[rect.x as usize..width.min(rect.right() as usize)].fill([red, green, blue, 255]);
    }
}

impl Theme {
    pub const PLAIN: Self = Self {
        cell: [36.0; 2],
        font: 0,
        digit_height: 0.5,
        paper: [252; 3],
        ink: [30; 3],
        accent: [30, 90, 200],
        line_strength: 0.25,
        lines: Lines::All,
        pad: Pad::Row,
        counts: false,
        caption: false,
        grain: 0,
    };

    pub fn random(rng: &mut fastrand::Rng) -> Self {
        let (light, dark) = ([0; 3].map(|_| rng.u8(205..)), [0; 3].map(|_| rng.u8(..70)));
        let (paper, ink) = if rng.bool() { (light, dark) } else { (dark, light) };
        let width = 28.0 + rng.f32() * 40.0;
        Self {
            cell: [width, width * (0.9 + rng.f32() * 0.25)],
            font: rng.usize(..2),
            digit_height: 0.4 + rng.f32() * 0.25,
            paper,
            ink: mix(ink, paper, rng.f32() * 0.4),
            accent: mix(ink, [0; 3].map(|_| rng.u8(..)), 0.5),
            line_strength: 0.05 + rng.f32() * 0.5,
            lines: [Lines::All, Lines::NoBorder, Lines::BoxesOnly, Lines::Gaps][rng.usize(..4)],
            pad: PADS[rng.usize(..PADS.len())],
            counts: rng.bool(),
            caption: false,
            grain: if rng.u8(..4) == 0 { rng.u8(4..16) } else { 0 },
        }
    }

    pub fn grid(&self) -> Grid {
        let [cell_w, cell_h] = self.cell;
        Grid { x: 0.7 * cell_w, y: 1.3 * cell_h, cell_w, cell_h, cols: 9, rows: 9 }
    }

    /// The key at `place`, from 0. The row is where a tenth row of cells would be.
    pub fn key(&self, place: usize) -> Option<PixelRect> {
        let at = |index: usize| index as f32;
        let (right, down) = match self.pad {
            Pad::None => return None,
            Pad::Row if self.caption => (2.0 + at(place), 9.65),
            Pad::Row => (at(place), 9.15),
            Pad::FiveAndFour => (0.8 + 1.6 * (at(place % 5) + 0.5 * at(place / 5)), 9.8 + 1.3 * at(place / 5)),
            Pad::Wrapped => (0.7 + 1.3 * (at(place % 6) + 1.5 * at(place / 6)), 9.8 + 1.3 * at(place / 6)),
            Pad::LoneNine => (0.2 + 1.1 * (at(place % 8) + 3.0 * at(place / 8)), 9.8 + 1.2 * at(place / 8)),
            Pad::AfterEraser => (1.0 + 1.5 * at((place + 1) % 5), 9.8 + 1.3 * at((place + 1) / 5)),
            Pad::Square => (2.5 + 1.5 * at(place % 3), 9.5 + 1.15 * at(place / 3)),
            Pad::Calculator => (9.6 + 1.1 * at(place % 3), 4.0 - 1.2 * at(place / 3)),
            Pad::Column => (10.0, at(place)),
            Pad::TwoColumns => (9.8 + 1.5 * at(place / 5), 1.0 + 1.4 * at(place % 5)),
        };
        Some(PixelRect::between(
            self.grid().point(right + 0.04, down + 0.04),
            self.grid().point(right + 0.96, down + 0.96),
        ))
    }

    pub fn draw(&self, screen: &Screen) -> Frame {
        let mut canvas = Canvas::new((14.0 * self.cell[0]) as u32, (14.5 * self.cell[1]) as u32, self.paper);
        canvas.text(self.grid().point(2.4, -0.6), 0.5 * self.cell[1], "Level 12  03:45", (self.ink, 1.0));
        self.draw_board(&mut canvas, screen);
        self.draw_keys(&mut canvas, screen);
        if self.caption {
            canvas.text(self.grid().point(1.0, 10.15), 0.66 * self.cell[1], "Pages", (self.ink, 1.0));
        }
        if self.grain > 0 {
            let mut rng = fastrand::Rng::with_seed(1);
            canvas.0.iter_mut().for_each(|channel| *channel = channel.saturating_sub(rng.u8(..self.grain)));
        }
        screen
            .cover
            .into_iter()
            .chain(screen.picker)
            .for_each(|rect| fill(&mut canvas, rect, mix(self.paper, self.ink, 0.04)));
        if let Some(buttons) =
            screen.picker.map(|picker| Grid::filling(picker, gridling::geometry::Size { cols: 3, rows: 3 }))
        {
            for (symbol, cell) in ('1'..).zip(buttons.size().cells()) {
                self.write(&mut canvas, symbol, buttons.centre(cell), 0.25, self.ink);
            }
        }
        Frame::new(canvas.0)
    }

    fn draw_board(&self, canvas: &mut Canvas, screen: &Screen) {
        let (grid, thin) = (self.grid(), mix(self.paper, self.ink, self.line_strength));
        let gaps = self.lines == Lines::Gaps;
        for (at, cell) in SIZE.cells().enumerate() {
            let huddle = |index: usize| if gaps { (1.0 - (index % 3) as f32) * 0.04 } else { 0.0 };
            let point = |right: f32, down: f32| {
                grid.point(cell.col as f32 + huddle(cell.col) + right, cell.row as f32 + huddle(cell.row) + down)
            };
            let inset = |by: f32| PixelRect::between(point(by, by), point(1.0 - by, 1.0 - by));
            let (edge, ground) = if gaps { (0.07, mix(self.paper, self.ink, 0.12)) } else { (0.0, self.paper) };
            let tint = |share| mix(ground, self.accent, share);
            match screen.lights[at] {
                Light::Off => fill(canvas, inset(edge), ground),
                Light::Faint => fill(canvas, inset(edge), tint(0.1)),
                Light::Filled => fill(canvas, inset(edge), tint(0.3)),
                Light::Solid => fill(canvas, inset(edge), self.accent),
                Light::Outlined => [(edge, self.accent), (edge + 0.1, ground)]
                    .into_iter()
                    .for_each(|(by, colour)| fill(canvas, inset(by), colour)),
            }
            let ink = match (screen.lights[at], screen.clues.0[at]) {
                (Light::Solid, _) => self.paper,
                (_, 0) => self.accent,
                _ => self.ink,
            };
            match screen.board.0[at] {
                0 => (0..9).filter(|mark| screen.marks[at] >> (mark + 1) & 1 == 1).for_each(|mark: u8| {
                    let [right, down] = [mark % 3, mark / 3].map(|step| 0.23 + 0.27 * f32::from(step));
                    self.write(canvas, char::from(b'1' + mark), point(right, down), 0.2, ink);
                }),
                digit => self.write(canvas, char::from(b'0' + digit), point(0.5, 0.5), self.digit_height, ink),
            }
        }
        let drawn: &[u8] = match self.lines {
            Lines::All => &[1, 2, 4, 5, 7, 8, 0, 3, 6, 9],
            Lines::NoBorder => &[1, 2, 4, 5, 7, 8, 3, 6],
            Lines::BoxesOnly => &[3, 6],
            Lines::Gaps => &[],
        };
        for &line in drawn {
            let (width, colour) = if line % 3 == 0 { (2, self.ink) } else { (1, thin) };
            let PixelPos { x, y } = grid.point(line.into(), line.into());
            fill(canvas, PixelRect { x: x as u32, width, ..grid.bounds() }, colour);
            fill(canvas, PixelRect { y: y as u32, height: width, ..grid.bounds() }, colour);
        }
    }

    fn draw_keys(&self, canvas: &mut Canvas, screen: &Screen) {
        for (place, &digit) in screen.keys.iter().enumerate().filter(|(_, digit)| **digit != 0) {
            let Some(rect) = self.key(place) else { return };
            let face = if self.caption { 0.0 } else { 0.08 };
            fill(canvas, rect, mix(self.paper, self.accent, if digit == screen.lit_key { 0.4 } else { face }));
            let below = |cells: f32| PixelPos::new(rect.centre().x, rect.centre().y + cells * self.cell[1]);
            self.write(canvas, char::from(b'0' + digit), below(if self.counts { -0.1 } else { 0.0 }), 0.42, self.ink);
            if self.counts {
                let left = 9 - screen.board.0.iter().filter(|&&other| other == digit).count().min(9) as u8;
                self.write(canvas, char::from(b'0' + left), below(0.33), 0.17, self.ink);
            }
        }
    }

    /// Writes `symbol` around `centre`, in a size whose digits are `height` cells tall.
    fn write(&self, canvas: &mut Canvas, symbol: char, centre: PixelPos, height: f32, ink: Rgb) {
        const DIGIT_SHARE_OF_SIZE: f32 = 0.63;
        canvas.text_in(self.font, centre, height * self.cell[1] / DIGIT_SHARE_OF_SIZE, &symbol.to_string(), (ink, 1.0));
    }
}
