//! Screenshots in every format, turned, see-through and damaged.

use std::io::{Cursor, Write};

use gridling::games::sudoku;
use gridling::games::tiles::Board;
use gridling::geometry::{Cell, Grid, PixelPos, PixelRect, Size};
use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbaImage};
use support::canvas::Canvas;
use support::screens::sudoku::{Screen as SudokuScreen, Theme};
use support::screens::tiles::{Screen, Skin};

use crate::gridling;

fn read(bytes: &[u8], args: &[&str]) -> (i32, String, String) {
    let mut file = tempfile::Builder::new().prefix("截图 ").suffix(".png").tempfile().unwrap();
    file.write_all(bytes).unwrap();
    gridling(&[&["read", file.path().to_str().unwrap()], args].concat(), b"")
}

fn picture() -> DynamicImage {
    let board = Board::deal(1);
    Screen::new(Skin::Today, 25.0, board.size()).draw(&board).0.into()
}

fn encoded(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn read_pipes_into_solve() {
    let (status, rows, _) = read(&encoded(&picture(), ImageFormat::Png), &[]);
    let (solved, clicks, _) = gridling(&["solve", "tiles", "--think", "0"], rows.as_bytes());
    let mut board = Board::deal(1);
    for (row, col) in clicks.split_whitespace().map(|cell| cell.split_once(',').unwrap()) {
        assert!(!board.click(Cell::new(row.parse().unwrap(), col.parse().unwrap())).is_empty());
    }
    assert_eq!((status, solved, board.tile_count()), (0, 0, 0));
}

#[test]
fn every_format_and_depth_reads_the_same_whatever_its_name() {
    let (rgba, rgb) = (picture(), DynamicImage::from(picture().into_rgb8()));
    let files = [
        encoded(&rgba, ImageFormat::Png),
        encoded(&rgba.to_rgb16().into(), ImageFormat::Png),
        encoded(&rgb, ImageFormat::Jpeg),
        encoded(&rgb, ImageFormat::Bmp),
        encoded(&rgba, ImageFormat::WebP),
    ];
    for file in files {
        let found: serde_json::Value = serde_json::from_str(&read(&file, &["--json", "--game", "tiles"]).1).unwrap();
        let rows: Vec<_> = found["board"].as_array().unwrap().iter().map(|row| row.as_str().unwrap()).collect();
        assert!(rows.join("/").parse::<Board>().unwrap().is_like(&Board::deal(1)));
        assert!(found["game"] == "tiles" && (found["grid"]["x"].as_f64().unwrap() - 58.0).abs() < 1.0, "{found}");
    }
}

#[test]
fn a_bad_picture_is_refused_with_the_cause() {
    let rgb = DynamicImage::from(picture().into_rgb8());
    let mut huge = encoded(&rgb, ImageFormat::Bmp);
    huge[18..26].copy_from_slice([20_000_u32.to_le_bytes(); 2].as_flattened());
    let mut cases = vec![(Vec::new(), "is empty"), (b"a.a/b.b".to_vec(), "not a PNG"), (huge, "128 million pixels")];
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Bmp, ImageFormat::WebP] {
        let whole = encoded(&rgb, format);
        cases.push((whole[..whole.len() * 9 / 10].to_vec(), "cut short"));
    }
    for (bytes, cause) in cases {
        let (status, out, message) = read(&bytes, &[]);
        assert!(status == 2 && out.is_empty() && message.contains(cause), "{cause}: {message}");
    }
    assert_eq!(gridling(&["read", "no such file.png"], b"").0, 2);
    assert_eq!(read(&encoded(&DynamicImage::new_rgb8(300, 200), ImageFormat::Png), &[]).0, 1);
}

/// The rows that are read from `file`, joined by `/`.
fn rows(file: &[u8], game: &str) -> String {
    read(file, &["--game", game]).1.trim().replace('\n', "/")
}

fn shows_the_deal(file: &[u8]) -> bool {
    rows(file, "tiles").parse::<Board>().is_ok_and(|board| board.is_like(&Board::deal(1)))
}

/// `image` as a JPEG whose EXIF data has `orientation`, and then `more`.
fn with_exif(image: &DynamicImage, orientation: u8, more: &[u8]) -> Vec<u8> {
    let exif = [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation, 0, 0, 0, 0, 0, 0, 0][..], more];
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 90);
    encoder.set_exif_metadata(exif.concat()).unwrap();
    image.to_rgb8().write_with_encoder(encoder).unwrap();
    file
}

#[test]
fn a_picture_is_turned_as_its_exif_data_says() {
    for (tag, inverse) in [(2, 2), (3, 3), (4, 4), (5, 5), (6, 8), (7, 7), (8, 6)] {
        let mut stored = picture();
        stored.apply_orientation(Orientation::from_exif(inverse).unwrap());
        assert!(shows_the_deal(&with_exif(&stored, tag, &[])), "orientation {tag}");
    }
}

#[test]
fn a_jpeg_may_hold_other_data_but_not_lack_its_own() {
    let thumbnail = encoded(&picture().thumbnail(40, 40).into_rgb8().into(), ImageFormat::Jpeg);
    let whole = with_exif(&picture(), 1, &thumbnail);
    for trailer in [&b"ftypmp42\xFF\xD9\xFF\xDA video"[..], &thumbnail, &[0; 100]] {
        assert!(shows_the_deal(&[&whole, trailer].concat()));
    }
    for tenths in [3, 6, 9] {
        let (status, _, message) = read(&whole[..whole.len() * tenths / 10], &[]);
        assert!(status == 2 && message.contains("cut short"), "{message}");
    }
}

fn png(mut image: RgbaImage, mut change: impl FnMut(u32, [u8; 4]) -> [u8; 4]) -> Vec<u8> {
    image.enumerate_pixels_mut().for_each(|(x, _, pixel)| pixel.0 = change(x, pixel.0));
    encoded(&image.into(), ImageFormat::Png)
}

#[test]
fn dark_or_light_ink_on_a_clear_background_is_read() {
    let puzzle = sudoku::generate(1, 36).0;
    let image = Theme::PLAIN.draw(&SudokuScreen::of(puzzle)).image().clone();
    let paper = Theme::PLAIN.paper;
    for (name, file) in [
        ("cut out", png(image.clone(), |_, pixel| if pixel[..3] == paper { [0; 4] } else { pixel })),
        ("dark", png(image.clone(), |_, [red, ..]| [0, 0, 0, 255 - red])),
        ("light", png(image.clone(), |_, [red, ..]| [255, 255, 255, 255 - red])),
    ] {
        assert_eq!(rows(&file, "sudoku").replace('/', ""), puzzle.line(), "{name}");
    }
}

#[test]
fn white_stones_without_an_outline_do_not_vanish_on_a_clear_board() {
    let grid = Grid::filling(PixelRect { x: 20, y: 20, width: 540, height: 540 }, Size { cols: 15, rows: 15 });
    let (key, mut expected) = ([255, 0, 255], vec![vec!["."; 15]; 15]);
    let mut canvas = Canvas::new(580, 580, key);
    for line in 0..15 {
        let at = 38.5 + 36.0 * line as f32;
        canvas.rect(PixelPos::new(290.5, at), (252.5, 0.5), 0.0, ([0; 3], 1.0));
        canvas.rect(PixelPos::new(at, 290.5), (0.5, 252.5), 0.0, ([0; 3], 1.0));
    }
    for (row, col, side, gray) in [(7, 7, "x", 10), (7, 8, "x", 10), (3, 4, "o", 255)] {
        canvas.disc(grid.centre(Cell::new(row, col)), 16.0, ([gray; 3], 1.0));
        expected[row][col] = side;
    }
    let file = png(canvas.0, |_, pixel| if pixel[0] == pixel[1] { pixel } else { [0; 4] });
    assert_eq!(rows(&file, "gomoku"), expected.iter().map(|row| row.concat()).collect::<Vec<_>>().join("/"));
}

#[test]
fn alpha_that_a_screen_left_behind_hides_nothing() {
    let alphas: [fn(u32) -> u8; 4] = [|_| 0, |_| 100, |x| if x < 300 { 0 } else { 255 }, |_| fastrand::u8(..)];
    fastrand::seed(1);
    for (case, alpha) in alphas.into_iter().enumerate() {
        assert!(shows_the_deal(&png(picture().into_rgba8(), |x, [r, g, b, _]| [r, g, b, alpha(x)])), "{case}");
    }
}
