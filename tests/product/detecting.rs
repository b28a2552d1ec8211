//! Naming the game, and keeping to the board that was chosen.

use gridling::games::driver::Strategy;
use gridling::games::gomoku::Gomoku;
use gridling::games::inarow::{Board, Side};
use gridling::games::sudoku::Sudoku;
use gridling::games::text::{BoardText, TextError};
use gridling::games::tictactoe::TicTacToe;
use gridling::games::{Evidence, GAMES, Game, Options, Pick, ReadError, Reading, Rules, Search};
use gridling::geometry::{Cell, Frame, Grid, PixelPos, PixelRect, Size};
use gridling::player::{self, Detected, Halt, MAX_BOARDS, Request};
use gridling::vision::grids::GridQuery;
use support::canvas::Canvas;
use support::screens::inarow::Theme;

use crate::scenes::{desktop, in_a_row, sudoku, tiles};

fn boards(frame: &Frame, pick: Option<Pick>) -> Vec<Detected> {
    let mut requests: Vec<_> = GAMES.iter().map(|&game| Request::new(game)).collect();
    requests.iter_mut().for_each(|request| request.options.pick = pick);
    player::boards(&mut frame.clone(), &requests, MAX_BOARDS).unwrap()
}

fn names(found: &[Detected]) -> Vec<&str> {
    found.iter().map(|board| board.request.game.name()).collect()
}

#[test]
fn every_board_is_listed_once_and_found_again_by_its_own_request() {
    let windows = [in_a_row(&Theme::tictactoe(1)), sudoku(1), tiles(1), in_a_row(&Theme::gomoku(1)), sudoku(2)];
    let mut frame = desktop(&windows);
    let found = boards(&frame, None);
    assert_eq!(names(&found), ["tiles", "sudoku", "sudoku", "gomoku", "tictactoe"]);
    for Detected { request, driver, .. } in found {
        assert!(request.find_in(&mut frame).unwrap().reading().shows_same_as(&driver.reading()));
    }
}

#[test]
fn a_keypad_of_three_by_three_is_no_second_board() {
    for pad in support::screens::sudoku::PADS {
        let screen = support::screens::sudoku::Screen::of(gridling::games::sudoku::generate(1, 36).0);
        let frame = support::screens::sudoku::Theme { pad, ..support::screens::sudoku::Theme::PLAIN }.draw(&screen);
        assert_eq!(names(&boards(&frame, None)), ["sudoku"]);
    }
}

#[test]
fn text_a_calendar_a_table_of_numbers_and_icons_are_no_boards() {
    type Fill = fn(&mut Canvas, PixelPos, usize, &mut fastrand::Rng);
    const INK: ([u8; 3], f32) = ([30; 3], 1.0);
    let pages: [(usize, usize, [f32; 2], bool, Fill); 4] = [
        (40, 20, [14.0, 24.0], false, |page, at, _, rng| page.text(at, 18.0, &rng.lowercase().to_string(), INK)),
        (7, 5, [70.0, 64.0], true, |page, at, day, _| page.text(at, 22.0, &(day % 31 + 1).to_string(), INK)),
        (9, 16, [64.0, 26.0], true, |page, at, _, rng| page.text(at, 16.0, &rng.u32(..9999).to_string(), INK)),
        (9, 7, [64.0, 64.0], false, |page, at, _, rng| {
            page.rect(at, (22.0, 22.0), 9.0, ([rng.u8(..), rng.u8(..), rng.u8(..)], 1.0))
        }),
    ];
    let requests: Vec<_> = GAMES.iter().map(|&game| Request::new(game)).collect();
    for (cols, rows, [cell_w, cell_h], ruled, fill) in pages {
        let (mut page, mut rng) = (Canvas::new(700, 580, [255; 3]), fastrand::Rng::with_seed(1));
        let grid = Grid { x: 50.0, y: 50.0, cell_w, cell_h, cols, rows };
        grid.size().cells().enumerate().for_each(|(number, cell)| fill(&mut page, grid.centre(cell), number, &mut rng));
        if ruled {
            page.rule(&grid, 1.0, [190; 3], true);
        }
        assert!(player::boards(&mut page.into(), &requests, MAX_BOARDS).is_err(), "{cols} x {rows}");
    }
}

#[test]
fn only_a_lone_board_with_something_on_it_is_played_unasked() {
    let doubt = |windows: &[Frame], named| player::doubt(&boards(&desktop(windows), None), named);
    let empty = || Frame::from(Theme::tictactoe(1).paint(&Board::empty(3), None));
    let mut covered = Canvas(tiles(1).image().clone());
    covered.rect(PixelPos::new(280.0, 210.0), (70.0, 40.0), 6.0, ([40, 40, 60], 1.0));
    assert_eq!((doubt(&[tiles(1)], false), doubt(&[empty()], true)), (None, None));
    assert_eq!(doubt(&[tiles(1), sudoku(1)], false), Some(Halt::WhichBoard(2)));
    assert_eq!(doubt(&[empty()], false), Some(Halt::UnconvincingBoard));
    assert_eq!(doubt(&[sudoku(1), covered.into()], false), Some(Halt::CoveredRival));
    let chosen = boards(&desktop(&[empty()]), None).remove(0);
    let mut elsewhere = desktop(&[Frame::plain(empty().rect(), [250; 3]), empty()]);
    assert!(player::find_again(&mut elsewhere, &chosen.request, &chosen.driver.reading().rows(), &[]).is_err());
}

#[test]
fn go_and_a_paused_sudoku_are_not_played_as_gomoku_unasked() {
    let evidence = |side: usize, stones: &[(usize, usize)]| {
        let plain = Theme::gomoku(1);
        let theme = Theme { grid: Grid { cols: side, rows: side, ..plain.grid }, stars: false, ..plain };
        let moves = stones.iter().zip(Side::BOTH.into_iter().cycle());
        let board = moves.fold(Board::empty(side), |board, (&(row, col), side)| board.with(Cell::new(row, col), side));
        let found = boards(&theme.paint(&board, None).into(), None);
        assert_eq!((names(&found), player::doubt(&found, true)), (vec!["gomoku"], None));
        assert_eq!(player::doubt(&found, false).is_none(), found[0].evidence() == Evidence::Strong);
        found[0].evidence()
    };
    assert_eq!(evidence(19, &[(3, 3), (15, 15), (3, 16), (15, 2), (16, 4), (13, 2)]), Evidence::Against);
    assert_eq!(evidence(19, &[(3, 15), (15, 3)]), Evidence::Weak);
    assert_eq!(evidence(13, &[(3, 3), (9, 9), (3, 9), (9, 3)]), Evidence::Weak);
    assert_eq!(evidence(9, &[(4, 4)]), Evidence::Weak);
    assert_eq!(evidence(19, &[(9, 9), (8, 10), (9, 10)]), Evidence::Strong);
    assert_eq!(evidence(15, &[(7, 7)]), Evidence::Strong);
}

/// Another game whose empty board looks like Gomoku's, and speaks this much for it.
struct Lookalike(Evidence);

impl Game for Lookalike {
    fn name(&self) -> &'static str {
        "lookalike"
    }

    fn evidence(&self, _: &Reading) -> Evidence {
        self.0
    }

    delegate::delegate! {
        to Gomoku {
            fn allows(&self, size: Size) -> bool;
            fn rules(&self, board: &BoardText, options: &Options) -> Result<Box<dyn Rules>, TextError>;
            fn grids(&self, search: &Search) -> GridQuery;
            fn find(&self, search: &Search) -> Result<Box<dyn Strategy>, ReadError>;
        }
    }
}

#[test]
fn the_game_with_the_best_evidence_gets_a_board_and_a_tie_is_asked_about() {
    let theme = Theme::gomoku(1);
    let found = |rival: &'static Lookalike| {
        let mut empty = theme.paint(&Board::empty(theme.grid.cols), None).into();
        player::boards(&mut empty, &[Request::new(&Gomoku), Request::new(rival)], MAX_BOARDS).unwrap()
    };
    assert_eq!(names(&found(&Lookalike(Evidence::Strong))), ["lookalike"]);
    assert_eq!(names(&found(&Lookalike(Evidence::Against))), ["gomoku"]);
    assert_eq!(player::doubt(&found(&Lookalike(Evidence::Weak)), false), Some(Halt::WhichBoard(2)));
}

#[test]
fn the_reason_is_that_of_the_likeliest_game() {
    let covered = |cols, rows, doubts| {
        let grid = Grid { x: 0.0, y: 0.0, cell_w: 20.0, cell_h: 20.0, cols, rows };
        ReadError::Covered { grid, cells: grid.size().cells().take(doubts).collect() }
    };
    for (likelier, other) in [
        (covered(15, 15, 2), covered(23, 15, 215)),
        (covered(15, 15, 2), ReadError::EdgesInDoubt),
        (covered(23, 15, 60), covered(3, 3, 1)),
        (ReadError::ColoursUnclear, ReadError::NoBoard),
    ] {
        assert_eq!(other.clone().or_likelier(likelier.clone()), likelier);
        assert_eq!(likelier.clone().or_likelier(other), likelier);
    }
}

#[test]
fn a_pick_names_the_game_under_it() {
    let frame = desktop(&[tiles(1), sudoku(1), in_a_row(&Theme::gomoku(1))]);
    for board in boards(&frame, None) {
        let bounds = board.driver.reading().grid.bounds();
        for pick in [Pick::Area(bounds.grown(9.0)), Pick::Corner(bounds.min())] {
            assert_eq!(names(&boards(&frame, Some(pick))), [board.request.game.name()]);
        }
    }
}

#[test]
fn a_chosen_board_is_followed_when_it_moves_and_never_swapped_for_another() {
    let blank = Frame::plain(sudoku(1).rect(), [250; 3]);
    // Two copies of one puzzle read the same, so only their places tell them apart.
    let mut found = boards(&desktop(&[sudoku(1), sudoku(1), blank.clone()]), None);
    found.sort_by_key(|board| board.driver.region().x);
    let (rows, others) = (found[0].driver.reading().rows(), [found[1].driver.region()]);
    let again = |windows: &[Frame]| {
        player::find_again(&mut desktop(windows), &found[0].request, &rows, &others)
            .map(|board| board.driver.region().x)
    };
    assert_eq!(
        again(&[sudoku(3), sudoku(1), blank.clone()]),
        Ok(found[0].driver.region().x),
        "a new game in its place"
    );
    assert_eq!(again(&[blank.clone(), sudoku(1), sudoku(2)]), Err(ReadError::NoBoard));
    assert!(again(&[blank, sudoku(1), sudoku(1)]).unwrap() > others[0].right());
}

#[test]
fn a_saved_pick_finds_no_board_on_a_blank_window() {
    let mut request = Request::new(&TicTacToe);
    request.options.pick = Some(Pick::Area(PixelRect { x: 50, y: 50, width: 300, height: 300 }));
    let mut frame = Frame::plain(PixelRect { x: 0, y: 0, width: 400, height: 400 }, [255; 3]);
    assert_eq!(request.find_in(&mut frame).err(), Some(ReadError::NoBoard));
}

#[test]
fn a_picked_keypad_counts_however_far_it_is_from_where_the_board_last_was() {
    let (whole, grid) = (sudoku(1), support::screens::sudoku::Theme::PLAIN.grid());
    let keys = whole.crop(PixelRect::between(grid.point(0.0, 9.15), grid.point(9.0, 10.15))).unwrap();
    let mut frame =
        Frame::plain(PixelRect { x: 0, y: 0, width: 1500, height: 600 }, support::screens::sudoku::Theme::PLAIN.paper);
    frame.paste(&whole.crop(grid.bounds().grown(4.0)).unwrap());
    let moved = Frame::at(1100, 100, keys.image().clone());
    frame.paste(&moved);
    let mut request = Request::new(&Sudoku);
    request.last_region = Some(request.find_in(&mut frame).unwrap().region());
    request.options.keypad = Some(moved.rect().grown(12.0));
    assert_eq!(request.find_in(&mut frame).unwrap().reading().keys.len(), 9);
}
