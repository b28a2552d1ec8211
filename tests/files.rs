//! The command line and the settings, on files as people really have them.

#![expect(clippy::unwrap_used, reason = "a failure in a helper should fail its test")]

#[path = "support/canvas.rs"]
mod canvas;
#[path = "support/tiles_screen.rs"]
mod screen;

use std::io::{Cursor, Write};
use std::process::{Command, Stdio};

use gridling::files::settings::Settings;
use gridling::games::tiles::Board;
use gridling::geometry::{Cell, PixelRect};
use image::{DynamicImage, ImageFormat};
use screen::{Screen, Skin};

/// The exit status, standard output and standard error, with no display.
fn gridling(args: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridling"));
    command.env("GRIDLING_LANGUAGE", "en");
    command.args(args).env_remove("DISPLAY").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It may refuse the input before reading all of it.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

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

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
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

#[test]
fn board_text_reads_the_same_however_it_was_saved() {
    let clean = "a.a/.../b.b\n\n.a.\nb.b\n.a.\n";
    let expected = gridling(&["solve", "tiles"], clean.as_bytes());
    assert_eq!((expected.0, expected.1.lines().count(), expected.1.lines().last()), (0, 2, Some("1,1")));
    let untidy = "\u{FEFF}\r\n\r\n A.A / ... / B.B \r\n. A .\r\nB . B\t\r\n. a .";
    for bytes in
        [untidy.as_bytes().to_vec(), clean.replace('\n', "\r").into_bytes(), utf16(&clean.replace('\n', "\r\n"))]
    {
        assert_eq!(gridling(&["solve", "tiles"], &bytes), expected);
    }
}

#[test]
fn a_bad_board_names_its_line() {
    let cases = [
        ("a.a/b.b\n\nab.\na.\n".into(), "line 4: row 2 has 2 cells"),
        ("\n\na?a/b.b".into(), "line 3: '?' is not a cell"),
        (format!("{}/", "a".repeat(65)), "line 1: the board is 65 x 1, and the limit is 64 x 64"),
        ("a".repeat(1_000_000), "line 1: it is too long"),
        ("a.\n".repeat(1000), "line 129: a board has at most"),
        (String::new(), "holds no board"),
    ];
    for (text, cause) in cases {
        let (status, _, message) = gridling(&["solve", "tiles"], text.as_bytes());
        assert!(status == 2 && message.contains(cause), "{cause}: {message}");
    }
}

#[test]
fn a_board_with_no_full_clear_gets_its_best_score_and_a_word() {
    let (status, clicks, message) = gridling(&["solve", "tiles"], b"a.ab/...b");
    assert!(status == 0 && clicks == "0,1\n" && message.contains("leaves 2 of the tiles"), "{message}");
    assert_eq!(gridling(&["solve", "tiles"], b"aa/..").0, 1, "nothing scores at all");
}

fn settings_file(bytes: &[u8]) -> tempfile::TempPath {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file.into_temp_path()
}

#[test]
fn settings_of_format_1_open_whole() {
    let settings =
        Settings::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/settings-1.toml").as_ref()).unwrap();
    assert_eq!((settings.game().unwrap().name(), settings.interval_ms, settings.think_ms), ("sudoku", 120, 900));
    assert_eq!((settings.hotkey(), settings.adb()), ("Ctrl+Alt+G".parse().ok(), Some(r"C:\tools\adb.exe".as_ref())));
    assert_eq!(settings.last_region, Some(PixelRect { x: 185, y: 73, width: 575, height: 375 }));
    assert_eq!(settings.chosen(settings.game().unwrap())["entry"], "keys");
}

#[test]
fn settings_from_notepad_load_and_keep_their_comments() {
    let text = "# 我的设置\r\ninterval_ms = 120 # slow\r\nlater_key = true\r\n";
    let ansi = encoding_rs::GBK.encode(text).0.into_owned();
    for bytes in [format!("\u{FEFF}{text}").into_bytes(), utf16(text), ansi, text.replace('\n', "").into_bytes()] {
        let path = settings_file(&bytes);
        let before = Settings::load(&path).unwrap();
        assert_eq!((before.interval_ms, before.hotkey.as_str()), (120, "F8"));
        let mut after = before.clone();
        (after.interval_ms, after.last_region) = (40, Some(PixelRect { x: 1, y: 2, width: 3, height: 4 }));
        after.choices.entry("sudoku".into()).or_default().insert("entry".into(), "keys".into());
        after.save(&before, &path).unwrap();
        assert_eq!(Settings::load(&path).unwrap(), after);
        let saved = std::fs::read_to_string(&path).unwrap();
        assert!(
            ["# 我的设置", "interval_ms = 40 # slow", "later_key = true", "format = 1"]
                .iter()
                .all(|kept| saved.contains(kept)),
            "{saved}"
        );
    }
}

#[test]
fn a_choice_is_taken_in_any_case_and_a_mistyped_one_is_pointed_out() {
    let settings = Settings::load(&settings_file(b"[choices.gomoku]\nrule = ' Exactly-Five'\nside = 'white'")).unwrap();
    assert_eq!(settings.chosen(&gridling::games::gomoku::Gomoku), [("rule".into(), "exactly-five".into())].into());
    assert!(
        matches!(&settings.mistakes().collect::<Vec<_>>()[..], [only] if only.contains("\"side\" can be auto, x, o"))
    );
}

#[test]
fn saving_keeps_what_was_edited_while_the_window_was_open() {
    let (path, before) = (settings_file(b"hotkey = 'F2'"), Settings::default());
    let mut after = before.clone();
    after.interval_ms = 10;
    after.save(&before, &path).unwrap();
    let loaded = Settings::load(&path).unwrap();
    assert_eq!((loaded.interval_ms, loaded.hotkey.as_str()), (10, "F2"));
}

#[test]
fn broken_settings_name_their_line_and_are_never_overwritten() {
    let mistakes = [
        "interval_ms = ",
        "interval_ms = 5000",
        "game = 'chess'",
        "hotkey = 'Escape'",
        "format = 2",
        "last_region = 3",
    ];
    for text in mistakes.map(|mistake| format!("# mine\n\n{mistake}\nthink_ms = 5\n")) {
        let path = settings_file(text.as_bytes());
        let message = Settings::load(&path).unwrap_err().to_string();
        assert!(message.contains("line 3: "), "{message}");
        let mut changed = Settings::default();
        changed.think_ms += 1;
        assert!(changed.save(&Settings::default(), &path).is_err());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), text);
    }
}
