//! Draws whole screens: a page of text or a wallpaper, and a game on it.

use gridling::games::gomoku::Gomoku;
use gridling::games::inarow::{self, Side};
use gridling::games::sudoku::{Sudoku, generate};
use gridling::games::tictactoe::TicTacToe;
use gridling::games::tiles::{self, Tiles, solve::solve};
use gridling::games::{Budget, Game};
use gridling::geometry::{Cell, Frame, Grid, PixelPos, PixelRect};
use image::{Rgba, RgbaImage};
use support::canvas::Canvas;
use support::screens;
use support::screens::tiles::{Screen, Skin};

/// Seeds that nothing was tuned on.
const SEED: u64 = 2_000_000;
/// Each game with its smallest, its usual and its largest cell, as far as 1080 rows allow.
pub const PITCHES: [(&dyn Game, [f32; 3]); 4] = [
    (&Tiles, [12.0, 25.0, 50.0]),
    (&Sudoku, [24.0, 56.0, 100.0]),
    (&Gomoku, [14.0, 36.0, 62.0]),
    (&TicTacToe, [40.0, 100.0, 280.0]),
];

/// Prose with numbers in it from edge to edge, which is the most work for a search for digits.
pub fn text(width: u32, height: u32) -> Frame {
    let (mut canvas, mut rng) = (Canvas::new(width, height, [255; 3]), fastrand::Rng::with_seed(SEED));
    let words: Vec<&str> = include_str!("../../LICENSE-APACHE").split_whitespace().collect();
    for line in 0..height / 22 {
        let mut text = String::new();
        while text.len() < width as usize / 8 {
            text +=
                &if rng.u8(..12) == 0 { rng.u8(..20).to_string() } else { words[rng.usize(..words.len())].to_owned() };
            text.push(' ');
        }
        canvas.text(PixelPos::new(width as f32 / 2.0, 11.0 + 22.0 * line as f32), 17.0, &text, ([20; 3], 1.0));
    }
    Frame::new(canvas.0)
}

/// Screens of 1920 x 1080 with no board.
pub fn boardless() -> [(&'static str, Frame); 4] {
    let mut rng = fastrand::Rng::with_seed(SEED);
    let picture = |shade: &mut dyn FnMut(u32, u32) -> [u8; 3]| {
        Frame::new(RgbaImage::from_fn(1920, 1080, |x, y| {
            let [r, g, b] = shade(x, y);
            Rgba([r, g, b, 255])
        }))
    };
    let wave = |x: u32, y: u32, length: f32| 110.0 + 50.0 * ((x as f32 / length).sin() + (y as f32 / length).cos());
    [
        ("text", text(1920, 1080)),
        (
            "grainy wallpaper",
            picture(&mut |x, y| [31.0, 57.0, 93.0].map(|length| wave(x, y, length) as u8 + rng.u8(..14))),
        ),
        ("noise", picture(&mut |_, _| [rng.u8(..), rng.u8(..), rng.u8(..)])),
        ("checkerboard of 15 px", picture(&mut |x, y| [if (x / 15 + y / 15) % 2 == 0 { 102 } else { 153 }; 3])),
    ]
}

/// A window with a board of `game`, and how many of its cells hold something.
pub fn window(game: &dyn Game, pitch: f32, half_played: bool) -> (Frame, usize) {
    let mut rng = fastrand::Rng::with_seed(SEED);
    if game.name() == Tiles.name() {
        let mut board = tiles::Board::deal(SEED);
        let plan = solve(&board, &Budget::new(Default::default())).clicks;
        plan.iter().take(if half_played { plan.len() / 2 } else { 0 }).for_each(|&cell| drop(board.click(cell)));
        return (Frame::new(Screen::new(Skin::Today, pitch, board.size()).draw(&board).0), board.tile_count());
    }
    if game.name() == Sudoku.name() {
        let (clues, solution) = generate(SEED, 28);
        let mut screen = screens::sudoku::Screen::of(clues);
        clues.empty().step_by(2).filter(|_| half_played).for_each(|at| screen.board.0[at] = solution.0[at]);
        let theme = screens::sudoku::Theme { cell: [pitch; 2], ..screens::sudoku::Theme::PLAIN };
        let area = PixelRect::between(theme.grid().point(-0.2, -0.2), theme.grid().point(9.2, 10.4));
        return (theme.draw(&screen).crop(area).unwrap(), screen.board.filled().count());
    }
    let (side, pieces, mut theme) = match game.name() == Gomoku.name() {
        true => (
            15,
            40,
            (SEED..).map(screens::inarow::Theme::gomoku).find(|theme| theme.stars && theme.grain > 0.0).unwrap(),
        ),
        false => (3, 4, screens::inarow::Theme { line_width: 3.0, ..screens::inarow::Theme::tictactoe(SEED) }),
    };
    theme.grid = Grid { x: 30.0, y: 30.0, cell_w: pitch, cell_h: pitch, cols: side, rows: side };
    let mut board = inarow::Board::empty(side);
    let mut cells: Vec<Cell> = board.size().cells().collect();
    rng.shuffle(&mut cells);
    let moves = cells.into_iter().zip(Side::BOTH.into_iter().cycle()).take(if half_played { pieces } else { 0 });
    moves.for_each(|(cell, side)| board[cell] = Some(side));
    (Frame::new(theme.paint(&board, None).0), board.pieces().count())
}

/// `page` with `window` in its middle, or else against its bottom right corner.
pub fn with_window(page: &Frame, window: &Frame, in_the_middle: bool) -> Frame {
    let (outer, inner) = (page.rect(), window.rect());
    let [x, y] = [(outer.width, inner.width), (outer.height, inner.height)]
        .map(|(outer, inner)| outer.saturating_sub(inner) / if in_the_middle { 2 } else { 1 });
    let mut screen = page.clone();
    screen.paste(&Frame::at(x, y, window.image().clone()));
    screen
}
