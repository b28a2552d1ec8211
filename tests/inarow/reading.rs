//! Boards in many themes are read right or refused, and other grids are no board.

use std::time::Duration;

use fastrand::Rng;
use gridling::games::driver::Sight;
use gridling::games::gomoku::Gomoku;
use gridling::games::inarow::{Board, Side};
use gridling::games::text::BoardText;
use gridling::games::tictactoe::TicTacToe;
use gridling::games::{Action, Clarity, Game, Options, Pick, ReadError, SeenBoard};
use gridling::geometry::{Cell, Frame, Grid, PixelPos, Size};
use support::canvas::Canvas;
use support::screens::inarow::{Pieces, Style, Theme};

/// Seeds whose preview is nearly the colour of some real pieces.
const HARD_SEEDS: [u64; 2] = [189, 246];

/// A board of `pieces` that huddle as in a game, and its last move.
fn position(rng: &mut Rng, side: usize, pieces: usize) -> (Board, Option<Cell>) {
    let mut board = Board::empty(side);
    let middle = Cell::new(rng.usize(..side), rng.usize(..side));
    let mut cells: Vec<_> = board.size().cells().collect();
    cells.sort_by_cached_key(|cell| cell.row.abs_diff(middle.row).max(cell.col.abs_diff(middle.col)) + rng.usize(..5));
    cells.iter().zip(Side::BOTH.into_iter().cycle()).take(pieces).for_each(|(&cell, side)| board[cell] = Some(side));
    (board, pieces.checked_sub(1).map(|last| cells[last]))
}

/// Whether the reading is right, up to the names of the sides; `None` if it is refused.
fn is_read_right(game: &'static dyn Game, frame: &Frame, grid: &Grid, board: &Board) -> Option<bool> {
    let reading = support::locate(game, frame, &Options::default()).ok()?.reading();
    let (found, expected) = (reading.rows().join("/"), board.to_string());
    let swapped = expected.replace('x', "-").replace('o', "x").replace('-', "o");
    Some(reading.grid.coincides_with(grid) && (found == expected || found == swapped))
}

/// Reads a position in each of `count` themes. None may be wrong, and `most_refused` may be refused.
/// `GRIDLING_SEEDS` asks for a longer run.
fn check_themes(game: &'static dyn Game, theme: fn(u64) -> Theme, count: u64, most_refused: usize) {
    let share_refused = most_refused as f64 / count as f64;
    let count = std::env::var("GRIDLING_SEEDS").map_or(count, |count| count.parse().unwrap());
    let (mut wrong, mut refused) = (Vec::new(), Vec::new());
    for seed in (0..count).chain(HARD_SEEDS.into_iter().filter(|&seed| seed >= count)) {
        let (theme, rng) = (theme(seed), &mut Rng::with_seed(!seed));
        let most = if theme.grid.cols == 3 { 9 } else { [2, 12, 60][rng.usize(..3)] };
        // Nothing on a bare board need tell its crossings from its cells; playing on it does.
        let pieces = rng.usize(usize::from(theme.grid.cols > 3 && !theme.stars)..=most);
        let (board, last) = position(rng, theme.grid.cols, pieces);
        let mut canvas = theme.paint(&board, last);
        let hovered = board.empties().nth(rng.usize(..4)).filter(|_| pieces >= 2 && seed % 3 == 0);
        hovered.into_iter().for_each(|cell| theme.piece(&mut canvas, (cell, board.to_move()), pieces + 1, 0.4));
        let frame = Frame::from(canvas);
        let result = is_read_right(game, &frame, &theme.grid, &board);
        match result {
            Some(true) => {}
            Some(false) => wrong.push(seed),
            None => refused.push(seed),
        }
    }
    println!("{}: {} wrong and {} refused of {count}", game.name(), wrong.len(), refused.len());
    assert!(
        wrong.is_empty() && refused.len() as f64 / count as f64 <= share_refused,
        "wrong: {wrong:?}, refused: {refused:?}"
    );
}

#[test]
fn gomoku_is_read_in_many_themes() {
    check_themes(&Gomoku, Theme::gomoku, 60, 3);
}

#[test]
fn tictactoe_is_read_in_many_themes() {
    check_themes(&TicTacToe, Theme::tictactoe, 100, 1);
}

fn assert_no_board(canvas: Canvas, what: &str) {
    let frame = Frame::from(canvas);
    for game in [&Gomoku as &dyn Game, &TicTacToe] {
        let found = support::locate(game, &frame, &Options::default()).map(|driver| driver.reading().rows());
        assert!(found.is_err(), "{what} was read as {}: {found:?}", game.name());
    }
}

const PAPER: [u8; 3] = [255; 3];
const INK: ([u8; 3], f32) = ([20; 3], 1.0);

#[test]
fn a_spreadsheet_is_no_board() {
    for (cell_w, cell_h, cols, rows, filled) in
        [(80.0, 22.0, 9, 9, 0), (24.0, 24.0, 34, 22, 0), (40.0, 36.0, 12, 12, 30)]
    {
        let grid = Grid { x: 30.0, y: 30.0, cell_w, cell_h, cols, rows };
        let (mut canvas, mut rng) = (Canvas::new(900, 640, PAPER), Rng::with_seed(filled));
        canvas.rule(&grid, 1.0, [200; 3], true);
        for cell in rng.choose_multiple(grid.size().cells(), filled as usize) {
            canvas.text(grid.centre(cell), 18.0, &rng.u32(..200).to_string(), INK);
        }
        assert_no_board(canvas, "a spreadsheet");
    }
}

#[test]
fn a_calculator_or_a_dial_is_no_board() {
    for (cols, keys) in [(4, "789/456x123-0.=+"), (3, "123456789*0#"), (3, "123456789"), (3, "789456120")] {
        for rounding in [0.0, 36.0] {
            let grid = Grid { x: 40.0, y: 90.0, cell_w: 80.0, cell_h: 80.0, cols, rows: keys.len() / cols };
            let mut canvas = Canvas::new(420, 460, [60; 3]);
            for (cell, key) in grid.size().cells().zip(keys.chars()) {
                canvas.rect(grid.centre(cell), (36.0, 36.0), rounding, ([235; 3], 1.0));
                canvas.text(grid.centre(cell), 44.0, &key.to_string(), INK);
            }
            assert_no_board(canvas, keys);
        }
    }
}

#[test]
fn a_sudoku_is_no_board() {
    for seed in 0..12 {
        let grid = Grid { x: 30.0, y: 30.0, cell_w: 48.0, cell_h: 48.0, cols: 9, rows: 9 };
        let (mut canvas, mut rng) = (Canvas::new(500, 500, PAPER), Rng::with_seed(seed));
        canvas.rule(&grid, 1.0, [rng.u8(120..235); 3], true);
        canvas.rule(&Grid { cell_w: 144.0, cell_h: 144.0, cols: 3, rows: 3, ..grid }, 3.0, INK.0, true);
        // As many entries as givens, in a second colour, make the counts look like a game's.
        for (cell, ink) in
            rng.choose_multiple(grid.size().cells(), 34).into_iter().zip([INK.0, [30, 90, 220]].iter().cycle())
        {
            canvas.text(grid.centre(cell), 30.0 + seed as f32, &rng.u32(1..10).to_string(), (*ink, 1.0));
        }
        assert_no_board(canvas, "a Sudoku");
    }
}

#[test]
fn a_board_under_a_dialog_is_refused() {
    for seed in 0..30 {
        let (game, theme): (&dyn Game, _) =
            if seed % 2 == 0 { (&Gomoku, Theme::gomoku(seed)) } else { (&TicTacToe, Theme::tictactoe(seed)) };
        let (board, last) = position(&mut Rng::with_seed(seed), theme.grid.cols, 4);
        let (mut canvas, bounds) = (theme.paint(&board, last), theme.grid.bounds());
        let half = 0.3 * bounds.width as f32;
        // The hardest dialog to notice has the board's own colour.
        canvas.rect(bounds.centre(), (half, 0.7 * half), 4.0, (theme.ground, 1.0));
        canvas.text(bounds.centre(), half / 4.0, "Play again?", (theme.colours[0], 1.0));
        assert!(support::locate(game, &canvas.into(), &Options::default()).is_err(), "seed {seed}");
    }
}

#[test]
fn a_line_through_a_win_hides_neither_side() {
    let themes =
        (0..).map(Theme::tictactoe).filter(|theme| theme.style == Style::Open && theme.colours[0] == theme.colours[1]);
    for (theme, text) in themes.zip(["oo./xxx/...", "xx./ooo/x..", "ox./ox./.x.", "xo./xo./.ox"]) {
        let board: Board = text.parse().unwrap();
        let (mut canvas, pitch) = (theme.paint(&board, None), theme.grid.cell_w);
        let half = if board[Cell::new(1, 2)].is_some() { (1.45 * pitch, 2.0) } else { (2.0, 1.45 * pitch) };
        canvas.rect(theme.grid.bounds().centre(), half, 0.0, (theme.colours[0], 1.0));
        assert_eq!(is_read_right(&TicTacToe, &canvas.into(), &theme.grid, &board), Some(true), "{text}");
    }
}

#[test]
fn a_pick_chooses_between_two_boards() {
    let large = Theme::tictactoe(1);
    let small = Grid { x: large.grid.bounds().right() as f32 + 200.0, cell_w: 40.0, cell_h: 40.0, ..large.grid };
    let mut canvas = Canvas::new(900, 600, PAPER);
    [large.grid, small].iter().for_each(|grid| canvas.rule(grid, 2.0, INK.0, false));
    let frame = Frame::from(canvas);
    let found = |pick| {
        support::locate(&TicTacToe, &frame, &Options { pick, ..Options::default() }).map(|driver| driver.reading().grid)
    };
    assert!(found(None).unwrap().coincides_with(&large.grid));
    assert!(found(Some(Pick::Corner(small.point(0.1, -0.2)))).unwrap().coincides_with(&small));
    assert!(found(Some(Pick::Area(small.bounds().grown(9.0)))).unwrap().coincides_with(&small));
    assert_eq!(found(Some(Pick::Corner(PixelPos::new(890.0, 590.0)))), Err(ReadError::NoBoard));
}

#[test]
fn a_freehand_board_is_read_inside_a_dragged_rectangle() {
    let theme =
        Theme { page: PAPER, colours: [INK.0; 2], pieces: Pieces::Letters, radius: 0.25, ..Theme::tictactoe(1) };
    let (grid, board) = (theme.grid, "x.o/.x./o..".parse::<Board>().unwrap());
    let mut canvas = Canvas::new(600, 600, PAPER);
    for (line, along) in [1.0, 2.0].into_iter().flat_map(|line| (0..600).map(move |step| (line, step as f32 / 200.0))) {
        let aside = line + 0.07 * (2.5 * along + line).sin();
        [grid.point(along, aside), grid.point(aside, along)].into_iter().for_each(|at| canvas.disc(at, 2.0, INK));
    }
    board.pieces().for_each(|piece| theme.piece(&mut canvas, piece, 0, 1.0));
    let options = Options { pick: Some(Pick::Area(grid.bounds().grown(5.0))), ..Options::default() };
    assert_eq!(
        support::locate(&TicTacToe, &canvas.into(), &options).unwrap().reading().rows().join("/"),
        board.to_string()
    );
}

#[test]
fn tiny_pictures_are_no_board() {
    for (width, height) in [(1, 1), (2, 300), (300, 2), (7, 7)] {
        assert_no_board(Canvas::new(width, height, PAPER), "a sliver");
    }
}

#[test]
fn a_cross_or_a_black_stone_is_x() {
    let has_stones = |theme: &Theme| matches!(theme.pieces, Pieces::Stones { .. }) && theme.colours[1][2] > 240;
    let has_crosses = |theme: &Theme| matches!(theme.pieces, Pieces::Strokes { .. } | Pieces::Letters);
    let stones = (0..).map(Theme::gomoku).filter(has_stones).take(4).map(|theme| (&Gomoku as &dyn Game, theme));
    let crosses = (0..).map(Theme::tictactoe).filter(has_crosses).take(4).map(|theme| (&TicTacToe as &dyn Game, theme));
    for (game, theme) in stones.chain(crosses) {
        let (board, _) = position(&mut Rng::with_seed(1), theme.grid.cols, 4);
        let reading = support::locate(game, &theme.paint(&board, None).into(), &Options::default()).unwrap().reading();
        assert_eq!(reading.rows().join("/"), board.to_string(), "{theme:?}");
    }
}

#[test]
fn a_see_through_panel_that_comes_over_empty_crossings_hides_the_board() {
    let theme =
        (0..).map(Theme::gomoku).find(|theme| theme.stars && theme.grid.cols == 15 && theme.grain > 0.0).unwrap();
    let mut canvas = theme.paint(&Board::empty(15), None);
    let mut driver = support::locate(&Gomoku, &canvas.clone().into(), &Options::default()).unwrap();
    assert_eq!(driver.observe(&canvas.clone().into(), Duration::ZERO), Sight::InView);
    let pitch = theme.grid.cell_w;
    canvas.rect(theme.grid.point(7.0, 11.0), (3.0 * pitch, pitch), 0.0, ([0; 3], 0.4));
    assert_eq!(driver.observe(&canvas.into(), Duration::from_secs(1)), Sight::Lost);
}

/// White paper with gray lines, and plain stones on the crossings.
fn paper() -> Theme {
    let grid = Grid { x: 50.0, y: 50.0, cell_w: 32.0, cell_h: 32.0, cols: 15, rows: 15 };
    let (pieces, colours) = (Pieces::Stones { shaded: false, numbered: false }, [[20; 3], [250, 250, 248]]);
    let plain = Theme { grid, pieces, colours, style: Style::Crossings, radius: 0.4, ..Theme::gomoku(0) };
    Theme { page: [252; 3], ground: [252; 3], line: [150; 3], line_width: 2.0, grain: 0.0, stars: true, ..plain }
}

/// Reads a game in `theme`, after `decorate` has drawn on the bare board.
#[track_caller]
fn assert_is_read(theme: &Theme, pieces: usize, decorate: impl Fn(&mut Canvas)) {
    let (mut canvas, mut board) = (theme.canvas(), Board::empty(15));
    decorate(&mut canvas);
    for (number, side) in (0..pieces).zip(Side::BOTH.into_iter().cycle()) {
        let cell = Cell::new(5 + number / 4, 5 + number * 3 % 4);
        board[cell] = Some(side);
        theme.piece(&mut canvas, (cell, side), number, 1.0);
    }
    assert_eq!(is_read_right(&Gomoku, &canvas.into(), &theme.grid, &board), Some(true));
}

fn rule_again(canvas: &mut Canvas, theme: &Theme) {
    let corner = theme.grid.point(0.5, 0.5);
    canvas.rule(&Grid { x: corner.x, y: corner.y, cols: 14, rows: 14, ..theme.grid }, 2.0, theme.line, true);
}

#[test]
fn artwork_under_the_lines_is_no_stone() {
    assert_is_read(&paper(), 10, |canvas| {
        canvas.disc(paper().grid.point(8.2, 8.7), 105.0, ([200, 55, 75], 1.0));
        rule_again(canvas, &paper());
    });
}

#[test]
fn coarse_wood_is_read_with_stones_and_without() {
    let wood = Theme { ground: [190, 150, 95], line: [15; 3], stars: false, ..paper() };
    for pieces in [0, 10] {
        assert_is_read(&wood, pieces, |canvas| {
            let (mut rng, bounds) = (Rng::with_seed(1), wood.grid.bounds());
            for _ in 0..30_000 {
                let (x, y) = (rng.u32(bounds.x..bounds.right()), rng.u32(bounds.y..bounds.bottom()));
                (0..4).for_each(|along| canvas.blend((x + along) as i32, y as i32, [150, 110, 55], 0.8));
            }
            rule_again(canvas, &wood);
        });
    }
}

#[test]
fn a_double_frame_and_dashed_lines_are_read() {
    let (theme, middle) = (paper(), paper().grid.bounds().centre());
    assert_is_read(&theme, 9, |canvas| {
        let half = 7.0 * 32.0 + 6.0;
        canvas.shape(middle, (half + 2.0, half + 2.0), (theme.line, 1.0), |x, y| {
            (x.abs().max(y.abs()) - half).abs() - 1.0
        });
    });
    assert_is_read(&theme, 9, |canvas| {
        let is_gap = |x: f32, y: f32| (x + y).rem_euclid(6.0) < 2.0;
        canvas.shape(middle, (230.0, 230.0), (theme.ground, 1.0), |x, y| if is_gap(x, y) { -1.0 } else { 1.0 });
    });
}

#[test]
fn a_ring_of_dashes_is_no_stone() {
    assert_is_read(&paper(), 10, |canvas| {
        let centre = paper().grid.centre(Cell::new(4, 6));
        canvas.disc(centre, 12.8, (paper().ground, 1.0));
        canvas.shape(centre, (14.0, 14.0), ([30, 150, 240], 1.0), |x, y| {
            if (12.0 * y.atan2(x)).sin() > 0.6 { 1.0 } else { (x.hypot(y) - 12.0).abs() - 1.0 }
        });
    });
}

#[test]
fn stones_that_touch_and_hide_the_borders_of_their_cells_are_read() {
    let (colours, line) = ([[0; 3], [200; 3]], [0; 3]);
    let theme = Theme { style: Style::Cells, radius: 0.51, stars: false, colours, line, line_width: 1.0, ..paper() };
    let mut board = Board::empty(15);
    for (at, cell) in (Size { cols: 6, rows: 3 }).cells().enumerate() {
        board[Cell::new(5 + cell.row, 4 + cell.col)] = Some(Side::BOTH[at % 6 / 3]);
    }
    assert_eq!(is_read_right(&Gomoku, &theme.paint(&board, None).into(), &theme.grid, &board), Some(true));
}

#[test]
fn tictactoe_is_read_between_dashed_lines_and_in_brush_strokes() {
    let grid = Grid { x: 40.0, y: 40.0, cell_w: 120.0, cell_h: 120.0, cols: 3, rows: 3 };
    let mut canvas = Canvas::new(440, 440, [250; 3]);
    canvas.rule(&grid, 4.0, [120, 190, 250], false);
    let is_gap =
        |x: f32, y: f32| [x, y].iter().any(|along| along.rem_euclid(10.0) < 4.0 && (along.abs() - 60.0).abs() > 3.0);
    canvas.shape(grid.bounds().centre(), (190.0, 190.0), ([250; 3], 1.0), |x, y| if is_gap(x, y) { -1.0 } else { 1.0 });
    canvas.ring(grid.centre(Cell::new(1, 1)), 35.0, 9.0, ([30; 3], 1.0));
    canvas.shape(grid.centre(Cell::new(0, 0)), (25.0, 42.0), ([30; 3], 1.0), |x, y| {
        ((x - 0.4 * y).abs() - 6.0).min((x + 0.45 * y).abs() - 3.5).max(y.abs() - 42.0)
    });
    assert_eq!(is_read_right(&TicTacToe, &canvas.into(), &grid, &"x../.o./...".parse().unwrap()), Some(true));
}

#[test]
fn a_glow_around_each_stone_and_a_frame_around_the_last_change_no_side() {
    let (colours, line) = ([[30, 225, 100], [240, 160, 40]], [60; 3]);
    let dark = Theme { style: Style::Cells, stars: false, colours, page: [10; 3], ground: [10; 3], line, ..paper() };
    let grid = Grid { cell_w: 48.0, cell_h: 48.0, cols: 13, rows: 13, ..dark.grid };
    let theme = Theme { grid, radius: 0.33, ..dark };
    let (board, mut canvas) = (position(&mut Rng::with_seed(1), 13, 8).0, theme.canvas());
    for (cell, side) in board.pieces() {
        (17..38).for_each(|radius| canvas.disc(grid.centre(cell), radius as f32, (colours[side], 0.014)));
    }
    board.pieces().for_each(|piece| theme.piece(&mut canvas, piece, 1, 1.0));
    canvas.shape(grid.centre(board.pieces().next().unwrap().0), (20.0, 20.0), ([90, 190, 250], 1.0), |x, y| {
        (x.abs().max(y.abs()) - 17.0).abs() - 1.0
    });
    assert_eq!(is_read_right(&Gomoku, &canvas.into(), &grid, &board), Some(true));
}

/// White tiles between black lines.
fn plain_tictactoe() -> (Grid, Canvas) {
    let grid = Grid { x: 40.0, y: 40.0, cell_w: 120.0, cell_h: 120.0, cols: 3, rows: 3 };
    let mut canvas = Canvas::new(440, 440, [255; 3]);
    canvas.rule(&grid, 6.0, [0; 3], false);
    (grid, canvas)
}

#[test]
fn a_played_tile_may_change_its_colour() {
    let (grid, mut canvas) = plain_tictactoe();
    for (cell, colour, letter) in [(Cell::new(0, 0), [250, 0, 0], "X"), (Cell::new(2, 1), [0, 0, 250], "O")] {
        canvas.rect(grid.centre(cell), (57.0, 57.0), 0.0, (colour, 1.0));
        canvas.text(grid.centre(cell), 140.0, letter, ([255; 3], 1.0));
    }
    assert_eq!(is_read_right(&TicTacToe, &canvas.into(), &grid, &"x../.../.o.".parse().unwrap()), Some(true));
}

#[test]
fn any_two_drawings_are_pieces_on_a_board_that_was_found_empty() {
    let (grid, mut canvas) = plain_tictactoe();
    let mut driver = support::locate(&TicTacToe, &canvas.clone().into(), &Options::default()).unwrap();
    for (cell, drawing) in [(Cell::new(0, 0), "§"), (Cell::new(1, 1), "¶"), (Cell::new(2, 2), "§")] {
        canvas.text_in(1, grid.centre(cell), 90.0, drawing, ([90, 40, 20], 1.0));
    }
    let frame = Frame::from(canvas);
    assert!(support::locate(&TicTacToe, &frame, &Options::default()).is_err(), "they could be the signs on a keypad");
    (0..2).for_each(|seconds| assert_eq!(driver.observe(&frame, Duration::from_secs(seconds)), Sight::InView));
    assert!(["x../.o./..x", "o../.x./..o"].contains(&driver.reading().rows().join("/").as_str()));
}

/// A bare board of 15 lines with no star points.
fn bare_gomoku() -> (Grid, Canvas) {
    let squares = Grid { x: 50.0, y: 50.0, cell_w: 26.0, cell_h: 26.0, cols: 14, rows: 14 };
    let mut canvas = Canvas::new(470, 470, [215, 175, 115]);
    canvas.rule(&squares, 1.0, [30; 3], true);
    (Grid { x: 37.0, y: 37.0, cols: 15, rows: 15, ..squares }, canvas)
}

#[test]
fn a_round_button_on_a_bare_board_is_no_stone() {
    for (right, down, radius) in [(14.25, 14.25, 22.0), (14.5, 14.5, 20.0), (0.75, 14.25, 22.0), (14.3, 7.0, 22.0)] {
        let (grid, mut canvas) = bare_gomoku();
        canvas.disc(grid.point(right, down), radius, ([230, 30, 100], 1.0));
        let found = support::locate(&Gomoku, &canvas.into(), &Options::default()).unwrap().reading();
        assert!(found.board().filled().count() == 0 && !found.doubtful.is_empty(), "{right} {down}: {found:?}");
    }
}

#[test]
fn a_frame_around_a_crossing_does_not_cover_the_board() {
    let (grid, mut canvas) = bare_gomoku();
    let mut driver = support::locate(&Gomoku, &canvas.clone().into(), &Options::default()).unwrap();
    canvas.shape(grid.centre(Cell::new(7, 7)), (14.0, 14.0), ([255, 0, 0], 1.0), |x, y| {
        (x.abs().max(y.abs()) - 12.0).abs() - 1.0
    });
    assert_eq!(driver.observe(&canvas.into(), Duration::ZERO), Sight::InView);
    assert!(driver.reading().grid.coincides_with(&grid));
}

#[test]
fn a_win_is_seen_where_its_painted_line_puts_our_other_stones_in_doubt() {
    let rows = ["xxxx.....", "xxx......", "ooo.ooo..", "o........"].into_iter().chain(["........."; 5]);
    let text = rows.collect::<Vec<_>>().join("/");
    let rules = Gomoku.rules(&BoardText::on_line(1, &text), &Options::default()).unwrap();
    let won: Vec<char> = text.replacen("xxxx.", "xxxxx", 1).replace('/', "").chars().collect();
    let (size, doubtful) = (Size { cols: 9, rows: 9 }, (0..3).map(|col| Cell::new(1, col)).collect());
    let mut seen = SeenBoard { size, symbols: won.clone(), doubtful };
    seen.symbols[9..12].fill('.');
    assert_eq!(rules.clarify(&[Action::Click(Cell::new(0, 4))], &mut seen), Clarity::Plain);
    assert_eq!((seen.symbols, seen.doubtful), (won, Vec::new()));
}
