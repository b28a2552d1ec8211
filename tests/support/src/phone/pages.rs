//! The games that the stand-in phone shows.

use gridling::games::sudoku::{self, SIZE, generate};
use gridling::games::tiles::Board;
use gridling::geometry::{Frame, PixelPos, PixelRect};
use image::RgbaImage;

use crate::phone::standin::Page;
use crate::screens::sudoku::{Light, Screen, Theme};
use crate::screens::tiles::{self, Skin};

/// A Sudoku with a row of keys, entered cell first.
pub struct SudokuPage {
    theme: Theme,
    size: [u32; 2],
    screen: Screen,
    solution: sudoku::Board,
    selected: Option<usize>,
    pub wrong_digits: usize,
}

impl SudokuPage {
    /// A puzzle with 55 empty cells, on an upright screen of `width` pixels.
    pub fn new(width: u32) -> Self {
        let (puzzle, solution) =
            (0..).map(|seed| generate(seed, 26)).find(|(puzzle, _)| puzzle.empty().count() == 55).unwrap();
        let theme = Theme { cell: [width as f32 / 10.4; 2], counts: true, ..Theme::PLAIN };
        Self {
            theme,
            size: [width, width * 20 / 9],
            screen: Screen::of(puzzle),
            solution,
            selected: None,
            wrong_digits: 0,
        }
    }

    pub fn is_solved(&self) -> bool {
        self.screen.board == self.solution
    }
}

impl Page for SudokuPage {
    fn draw(&mut self) -> RgbaImage {
        self.screen.lights =
            std::array::from_fn(|at| if self.selected == Some(at) { Light::Filled } else { Light::Off });
        let mut screen =
            Frame::plain(PixelRect { x: 0, y: 0, width: self.size[0], height: self.size[1] }, self.theme.paper);
        screen.paste(&self.theme.draw(&self.screen));
        screen.image().clone()
    }

    fn tap(&mut self, pos: PixelPos) {
        self.selected = self.theme.grid().cell_at(pos).map(|cell| SIZE.index(cell)).or(self.selected);
        let digit = (1..=9).find(|&digit| self.theme.key(usize::from(digit) - 1).is_some_and(|key| key.contains(pos)));
        if let Some((digit, at)) = digit.zip(self.selected.filter(|&at| self.screen.clues.0[at] == 0)) {
            self.wrong_digits += usize::from(digit != self.solution.0[at]);
            self.screen.board.0[at] = digit;
        }
    }
}

/// Color Tiles, on a phone that may be turned.
pub struct TilesPage {
    screen: tiles::Screen,
    pub board: Board,
    pub wrong_taps: usize,
    /// The phone is turned on its side between this many captures and the next.
    pub turns_after: usize,
    captures: usize,
}

impl Default for TilesPage {
    fn default() -> Self {
        let board = Board::deal(5);
        let screen = tiles::Screen { size: (540, 1200), ..tiles::Screen::new(Skin::Today, 19.5, board.size()) };
        Self { screen, board, wrong_taps: 0, turns_after: usize::MAX, captures: 0 }
    }
}

impl TilesPage {
    pub fn is_turned(&self) -> bool {
        self.captures > self.turns_after
    }
}

impl Page for TilesPage {
    fn draw(&mut self) -> RgbaImage {
        self.captures += 1;
        if self.is_turned() {
            self.screen =
                tiles::Screen { size: (1200, 540), ..tiles::Screen::new(Skin::Today, 26.0, self.board.size()) };
        }
        self.screen.draw(&self.board).0
    }

    fn tap(&mut self, pos: PixelPos) {
        self.wrong_taps +=
            usize::from(self.screen.grid.cell_at(pos).is_none_or(|cell| self.board.click(cell).is_empty()));
    }
}
