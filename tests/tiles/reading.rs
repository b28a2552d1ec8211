//! Pictures of boards, and of things that are not boards.

use std::time::Duration;

use gridling::games::tiles::{Board, Colour, Tiles, solve::solve};
use gridling::games::{Budget, Options, ReadError};
use gridling::geometry::{Cell, CellRect, Frame, Pick, PixelPos, PixelRect, Size};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, RgbaImage};
use support::canvas::Canvas;
use support::screens::tiles::{SKINS, Screen, Skin};

const USUAL: Size = Size { cols: 23, rows: 15 };

/// Whether the picture is read as `board` at `screen`. Any other reading is a fault.
#[track_caller]
fn read(image: RgbaImage, pick: Option<Pick>, screen: &Screen, board: &Board) -> Result<(), ReadError> {
    let reading = support::locate(&Tiles, &Frame::new(image), &Options { pick, ..Options::default() })?.reading();
    let found: Board = reading.rows().join("/").parse().unwrap();
    assert!(
        found.is_like(board) && reading.grid.coincides_with(&screen.grid),
        "{screen:?} misread as {:?}\n{found}\n{board}",
        reading.grid
    );
    Ok(())
}

fn half_played(seed: u64, clicks: usize) -> Board {
    let mut board = Board::deal(seed);
    let plan = solve(&board, &Budget::new(Duration::ZERO)).clicks;
    plan.into_iter().take(clicks).for_each(|cell| drop(board.click(cell)));
    board
}

/// A usual board whose top two rows and last column are empty.
fn with_empty_edges() -> Board {
    let mut board = Board::deal(3);
    board.remove(&USUAL.cells().filter(|cell| cell.row < 2 || cell.col == 22).collect::<Vec<_>>());
    board
}

fn jpeg(image: RgbaImage, quality: u8) -> RgbaImage {
    let mut bytes = Vec::new();
    DynamicImage::from(image)
        .into_rgb8()
        .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, quality))
        .unwrap();
    image::load_from_memory(&bytes).unwrap().into_rgba8()
}

fn night_light(mut image: RgbaImage) -> RgbaImage {
    for pixel in image.pixels_mut() {
        (pixel[1], pixel[2]) = ((f32::from(pixel[1]) * 0.82) as u8, (f32::from(pixel[2]) * 0.6) as u8);
    }
    image
}

/// The cases in which the board is refused, of those that `spoil` makes of each skin at each zoom.
fn refusals(zooms: &[f32], shapes: bool, spoil: impl Fn(RgbaImage) -> RgbaImage) -> Vec<String> {
    let cases = SKINS.into_iter().flat_map(|skin| zooms.iter().map(move |&zoom| (skin, zoom)));
    let refusal = |(seed, (skin, zoom)): (u64, (Skin, f32))| {
        let (screen, board) = (Screen { shapes, ..Screen::new(skin, 25.0 * zoom, USUAL) }, Board::deal(seed));
        read(spoil(screen.draw(&board).0), None, &screen, &board)
            .err()
            .map(|error| format!("{skin:?} at {zoom}: {error}"))
    };
    (0..).zip(cases).filter_map(refusal).collect()
}

#[test]
fn every_skin_is_read_at_every_zoom() {
    assert_eq!(refusals(&[0.5, 0.67, 0.9, 1.0, 1.1, 1.25, 1.75, 4.0], false, |image| image), [""; 0]);
}

#[test]
fn shapes_on_tiles_do_not_matter() {
    assert_eq!(refusals(&[0.5, 0.67, 1.0, 1.25, 3.0], true, |image| image), [""; 0]);
}

#[test]
fn a_night_light_does_not_matter() {
    assert_eq!(refusals(&[0.67, 1.0, 1.5], false, night_light), [""; 0]);
}

#[test]
fn jpeg_noise_does_not_matter() {
    assert_eq!(refusals(&[0.67, 1.0, 1.5], false, |image| jpeg(image, 70)), [""; 0]);
}

#[test]
fn a_ruined_picture_may_be_refused_but_is_never_misread() {
    let refused = refusals(&[0.5, 0.55, 0.8], true, |image| jpeg(night_light(image), 25));
    assert!(refused.len() < 3 * SKINS.len(), "some were read, so that this checks something");
}

#[test]
fn half_played_boards_are_placed_by_their_frame_or_their_empty_cells() {
    for skin in SKINS.into_iter().filter(|&skin| skin != Skin::Bare) {
        for board in [half_played(1, 30), half_played(2, 70), half_played(3, 88), with_empty_edges()] {
            let screen = Screen::new(skin, 27.5, USUAL);
            assert_eq!(read(screen.draw(&board).0, None, &screen, &board), Ok(()), "{skin:?} {board}");
        }
    }
}

#[test]
fn a_board_whose_edges_nothing_shows_needs_a_pick() {
    let (screen, board) = (Screen::new(Skin::Bare, 25.0, USUAL), with_empty_edges());
    let picked = |pick| read(screen.draw(&board).0, pick, &screen, &board);
    assert_eq!(picked(None), Err(ReadError::EdgesInDoubt));
    assert_eq!(picked(Some(Pick::Corner(screen.grid.point(0.3, -0.3)))), Ok(()));
    assert_eq!(picked(Some(Pick::Area(screen.grid.bounds().grown(9.0)))), Ok(()));
    assert!(picked(Some(Pick::Corner(screen.grid.point(12.0, 9.0)))).is_err(), "the middle is no corner");
}

#[test]
fn a_hover_mark_in_an_outer_line_does_not_shift_the_board_into_its_margin() {
    let screen = Screen::new(Skin::Today, 25.0, USUAL);
    let lines: [fn(usize) -> Cell; 4] =
        [|at| Cell::new(at, 0), |at| Cell::new(at, 22), |at| Cell::new(0, at), |at| Cell::new(14, at)];
    for line in lines {
        // The line holds one pair and so does the rest, so that no count gives the shift away.
        let (dealt, is_in_line) = (Board::deal(3), |cell| (0..23).any(|at| line(at) == cell));
        let inside = |colour| dealt.tiles().filter(move |&(cell, own)| own == colour && !is_in_line(cell));
        let is_odd_one =
            |cell, colour| inside(colour).count() % 2 == 1 && inside(colour).nth(9) == Some((cell, colour));
        let tile = |cell| match dealt.get(cell) {
            _ if is_in_line(cell) => Colour::new(0).filter(|_| cell == line(3) || cell == line(8)),
            tile => tile.filter(|&colour| !is_odd_one(cell, colour)),
        };
        let board = Board::from_fn(USUAL, tile).unwrap();
        let mut canvas = screen.draw(&board);
        canvas.rect(screen.grid.centre(line(5)), (12.5, 12.5), 0.0, ([0; 3], 0.13));
        assert!(matches!(read(canvas.0, None, &screen, &board), Ok(()) | Err(ReadError::Covered { .. })));
    }
}

#[test]
fn other_sizes_and_counts_of_colours_are_read() {
    let boards: [(usize, usize, &[usize]); 4] =
        [(10, 8, &[12; 4]), (12, 20, &[20; 7]), (32, 20, &[30; 12]), (9, 9, &[16; 3])];
    for skin in [Skin::Today, Skin::Dark, Skin::Pastel, Skin::Bare] {
        for (cols, rows, counts) in boards {
            let board = Board::deal_sized(Size { cols, rows }, counts, 5);
            let screen = Screen::new(skin, 30.0, board.size());
            assert_eq!(read(screen.draw(&board).0, None, &screen, &board), Ok(()), "{skin:?} {cols} x {rows}");
        }
    }
}

fn refusal(canvas: Canvas) -> ReadError {
    support::locate(&Tiles, &Frame::new(canvas.0), &Options::default()).map(|driver| driver.reading().grid).unwrap_err()
}

#[test]
fn what_is_not_playable_is_refused_with_the_reason() {
    let screen = Screen::new(Skin::Today, 25.0, USUAL);
    let mut title = Board::deal(1);
    title.remove(&CellRect::at(Cell::new(3, 3), Size { cols: 17, rows: 8 }).cells().collect::<Vec<_>>());
    let mut canvas = screen.draw(&title);
    canvas.text(screen.grid.point(11.5, 7.0), 60.0, "Play now", ([240, 60, 60], 1.0));
    assert!(matches!(refusal(canvas), ReadError::Covered { .. }));

    let figure = Board::deal_sized(Size { cols: 6, rows: 5 }, &[4; 4], 2);
    assert!(matches!(refusal(Screen::new(Skin::Today, 25.0, figure.size()).draw(&figure)), ReadError::TooSmall { .. }));

    let palette = Board::deal_sized(USUAL, &[8; 24], 3);
    assert!(matches!(refusal(screen.draw(&palette)), ReadError::TooManyColours { .. }));

    let mut rng = fastrand::Rng::with_seed(4);
    let match_three = Board::from_fn(Size { cols: 9, rows: 9 }, |_| Colour::new(rng.usize(..5))).unwrap();
    refusal(Screen::new(Skin::Dark, 40.0, match_three.size()).draw(&match_three));
    assert_eq!(refusal(Canvas::new(1, 1, [0; 3])), ReadError::NoBoard);
}

#[test]
fn a_cell_lit_by_the_pointer_is_not_a_tile() {
    let (screen, board) = (Screen::new(Skin::Today, 25.0, USUAL), Board::deal(1));
    let lit = USUAL.cells().skip(170).find(|&cell| board.get(cell).is_none()).unwrap();
    let mut canvas = screen.draw(&board);
    canvas.rect(screen.grid.centre(lit), (12.5, 12.5), 0.0, ([0; 3], 0.13));
    assert!(matches!(refusal(canvas), ReadError::Covered { cells, .. } if cells == [lit]));
}

#[test]
fn a_board_that_is_partly_hidden_is_refused() {
    let mut rng = fastrand::Rng::with_seed(9);
    for (seed, skin) in (0..60).zip(SKINS.into_iter().cycle()) {
        let screen = Screen::new(skin, 25.0, USUAL);
        let mut canvas = screen.draw(&Board::deal(seed));
        let centre = screen.grid.point(23.0 * rng.f32(), 15.0 * rng.f32());
        let half = (40.0 + 150.0 * rng.f32(), 40.0 + 200.0 * rng.f32());
        canvas.rect(centre, (half.0 + 2.0, half.1 + 2.0), 0.0, ([120; 3], 1.0));
        canvas.rect(centre, half, 0.0, ([[255; 3], [187; 3], [240; 3], [30; 3]][rng.usize(..4)], 1.0));
        canvas.text(centre, 16.0, "Cancel", ([90; 3], 1.0));
        let found = support::locate(&Tiles, &Frame::new(canvas.0), &Options::default());
        assert!(found.is_err(), "{skin:?} under {centre:?} {half:?}: {:?}", found.map(|driver| driver.reading().grid));
    }
    let screen = Screen::new(Skin::Today, 25.0, USUAL);
    let cut = PixelRect::between(PixelPos::new(0.0, 0.0), screen.grid.point(30.0, 11.0));
    let frame = Frame::new(screen.draw(&Board::deal(1)).0).crop(cut).unwrap();
    assert_eq!(
        support::locate(&Tiles, &frame, &Options::default()).err(),
        Some(ReadError::EdgesInDoubt),
        "the screen's edge"
    );
}

#[test]
fn a_variant_is_found_by_its_own_size_and_border() {
    let (size, red) = (Size { cols: 16, rows: 12 }, [200, 30, 30]);
    let mut board = Board::deal_sized(size, &[12; 6], 1);
    board.remove(&size.cells().filter(|cell| cell.row < 3 || cell.col > 12).collect::<Vec<_>>());
    let screen = Screen::new(Skin::Bare, 25.0, size);
    let mut frame = Frame::plain(PixelRect { x: 0, y: 0, width: 560, height: 520 }, [255; 3]);
    // The classic margins: 3 and 6 pixels at the sides, 46 and 45 above and below.
    let border = PixelRect { x: screen.grid.x as u32 - 3, y: screen.grid.y as u32 - 46, width: 409, height: 391 };
    frame.paste(&Frame::plain(border, red));
    frame.paste(&Frame::new(screen.draw(&board).0).crop(border.grown(-1.0)).unwrap());
    assert_ne!(support::locate(&Tiles, &frame, &Options::default()).map(|found| found.reading().grid.size()), Ok(size));
    let variant = Options { size: Some(size), border: Some(red), ..Options::default() };
    let reading = support::locate(&Tiles, &frame, &variant).unwrap().reading();
    assert!(
        reading.grid.coincides_with(&screen.grid) && reading.rows().join("/").parse::<Board>().unwrap().is_like(&board)
    );
}

#[test]
fn a_fresh_board_of_another_size_may_have_odd_counts_unless_a_window_cuts_it() {
    let board = Board::deal_sized(Size { cols: 18, rows: 12 }, &[21, 19, 20, 23, 17, 20], 5);
    for skin in [Skin::Dark, Skin::Pastel, Skin::Bare] {
        let screen = Screen::new(skin, 30.0, board.size());
        assert_eq!(read(screen.draw(&board).0, None, &screen, &board), Ok(()), "{skin:?}");
        for edge in [12.0, 12.4, 14.8] {
            let mut frame = Frame::new(screen.draw(&board).0);
            let window = PixelRect::between(screen.grid.point(edge, -3.0), screen.grid.point(22.0, 15.0));
            frame.paste(&Frame::plain(window, [200, 210, 230]));
            assert!(support::locate(&Tiles, &frame, &Options::default()).is_err(), "{skin:?} {edge}");
        }
    }
}
