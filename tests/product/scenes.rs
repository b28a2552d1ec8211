//! Pictures of one game, and of a desktop with several.

use gridling::games::inarow::{self, Side};
use gridling::games::{sudoku, tiles};
use gridling::geometry::{Cell, Frame, PixelRect};
use support::screens;

pub fn tiles(seed: u64) -> Frame {
    let board = tiles::Board::deal(seed);
    screens::tiles::Screen::new(screens::tiles::Skin::Today, 20.0, board.size()).draw(&board).into()
}

pub fn sudoku(seed: u64) -> Frame {
    screens::sudoku::Theme::PLAIN.draw(&screens::sudoku::Screen::of(sudoku::generate(seed, 36).0))
}

pub fn in_a_row(theme: &screens::inarow::Theme) -> Frame {
    let board = inarow::Board::empty(theme.grid.cols).with(Cell::new(1, 1), Side::X).with(Cell::new(0, 2), Side::O);
    theme.paint(&board, None).into()
}

/// `windows` side by side.
pub fn desktop(windows: &[Frame]) -> Frame {
    let width = windows.iter().map(|window| window.rect().width + 40).sum::<u32>() + 40;
    let height = windows.iter().map(|window| window.rect().height).max().unwrap() + 80;
    let (mut desktop, mut x) = (Frame::plain(PixelRect { x: 0, y: 0, width, height }, [58, 84, 110]), 40);
    for window in windows {
        desktop.paste(&Frame::at(x, 40, window.image().clone()));
        x += window.rect().width + 40;
    }
    desktop
}
