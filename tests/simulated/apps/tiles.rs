//! Color Tiles, with tiles that fall across the board.

use std::time::Duration;

use gridling::games::tiles::{Board, Colour, Tiles};
use gridling::games::{Game, Outcome};
use gridling::geometry::{Cell, Frame, Gesture, Grid, PixelPos, PixelRect, Size};
use support::canvas::Canvas;
use support::screens::tiles::{Screen, Skin};

use super::App;

const FLIGHT_TIME: f32 = 0.7;

/// What the pointer tints.
#[derive(Clone, Copy, PartialEq)]
pub enum Hover {
    Nothing,
    Cell,
    RowAndColumn,
    /// The empty cells of its row and column are gray.
    Band,
    /// A disc lies on it.
    Disc,
}

pub struct TilesApp {
    pub screen: Screen,
    pub board: Board,
    pub hover: Hover,
    /// Whether that stays until the pointer is seen within this many cells outside the board.
    pub stays_until: Option<f32>,
    /// How a taken tile flies, in cells and seconds: its speed upwards, half its acceleration, and its most drift.
    pub flight: [f32; 3],
    score: usize,
    moves: usize,
    falling: Vec<(Cell, Colour, Duration)>,
    pub pointer: Option<Cell>,
    /// The board with nothing on its way across it.
    resting: Option<(Board, PixelRect, Canvas)>,
    drawn: Frame,
}

pub fn sample(seed: u64) -> TilesApp {
    let board = Board::deal_sized(Size { cols: 12, rows: 9 }, &[10; 4], seed);
    TilesApp { hover: Hover::Cell, ..TilesApp::new(Skin::Dark, board) }
}

impl TilesApp {
    pub fn new(skin: Skin, board: Board) -> Self {
        let screen = Screen::new(skin, 16.0, board.size());
        Self {
            screen: Screen { size: (screen.size.0 + 120, screen.size.1 + 80), ..screen },
            board,
            hover: Hover::Nothing,
            stays_until: None,
            flight: [11.0, 35.0, 4.0],
            score: 0,
            moves: 0,
            falling: Vec::new(),
            pointer: None,
            resting: None,
            drawn: Frame::plain(PixelRect::default(), [0; 3]),
        }
    }

    fn taken_by(&self, pos: PixelPos) -> Vec<Cell> {
        self.screen.grid.cell_at(pos).map(|cell| self.board.taken_by(cell)).unwrap_or_default()
    }
}

impl App for TilesApp {
    fn game(&self) -> &'static dyn Game {
        &Tiles
    }

    fn grid(&self) -> Grid {
        self.screen.grid
    }

    fn draw(&mut self, now: Duration) -> &Frame {
        let (screen, grid) = (self.screen, self.screen.grid);
        self.resting.take_if(|(board, bounds, _)| *board != self.board || *bounds != grid.bounds());
        let resting = self.resting.get_or_insert_with(|| (self.board.clone(), grid.bounds(), screen.draw(&self.board)));
        let mut canvas = resting.2.clone();
        if let Some(cell) = self.pointer {
            let (centre, middle, half) = (grid.centre(cell), grid.bounds().centre(), grid.cell_w / 2.0);
            let bands = match self.hover {
                Hover::Nothing | Hover::Band | Hover::Disc => vec![],
                Hover::Cell => vec![(centre, (half, half))],
                Hover::RowAndColumn => vec![
                    (PixelPos::new(middle.x, centre.y), (middle.x - grid.x, half)),
                    (PixelPos::new(centre.x, middle.y), (half, middle.y - grid.y)),
                ],
            };
            bands.into_iter().for_each(|(centre, half)| canvas.rect(centre, half, 0.0, ([255, 200, 0], 0.3)));
            let is_in_band =
                |other: &Cell| self.hover == Hover::Band && (other.row == cell.row || other.col == cell.col);
            for lit in grid.size().cells().filter(is_in_band).filter(|&lit| self.board.get(lit).is_none()) {
                canvas.rect(grid.centre(lit), (half, half), 0.0, ([130, 125, 125], 1.0));
            }
            if self.hover == Hover::Disc {
                canvas.disc(centre, 0.9 * half, ([120, 0, 40], 1.0));
            }
        }
        self.falling.retain(|(.., since)| now.saturating_sub(*since).as_secs_f32() < FLIGHT_TIME);
        for &(cell, colour, since) in &self.falling {
            let (time, [rise, fall, drift]) = (now.saturating_sub(since).as_secs_f32(), self.flight);
            let drift = drift * ((cell.row * 7 + cell.col * 3) as f32 % 9.0 / 4.0 - 1.0);
            let centre =
                grid.point(cell.col as f32 + 0.5 + drift * time, cell.row as f32 + 0.5 + (fall * time - rise) * time);
            screen.tile(&mut canvas, centre, colour);
        }
        self.drawn = canvas.into();
        &self.drawn
    }

    fn take(&mut self, gesture: Gesture, now: Duration) -> bool {
        let (Gesture::Click(pos) | Gesture::Hover(pos)) = gesture else { return false };
        let grid = self.screen.grid;
        let stays = self.stays_until.is_some_and(|margin| !grid.bounds().grown(margin * grid.cell_w).contains(pos));
        self.pointer = grid.cell_at(pos).or(self.pointer.filter(|_| stays));
        if let Gesture::Hover(_) = gesture {
            return true;
        }
        let taken = self.taken_by(pos);
        self.falling.extend(taken.iter().map(|&cell| (cell, self.board.get(cell).unwrap(), now)));
        self.board.remove(&taken);
        (self.score, self.moves) = (self.score + taken.len(), self.moves + usize::from(!taken.is_empty()));
        !taken.is_empty()
    }

    fn is_ended_by(&self, gesture: Gesture) -> bool {
        matches!(gesture, Gesture::Click(pos) if self.taken_by(pos).len() == self.board.tile_count())
    }

    fn moves(&self) -> usize {
        self.moves
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.board.tile_count() == 0).then_some(Outcome::Cleared { score: self.score })
    }
}
