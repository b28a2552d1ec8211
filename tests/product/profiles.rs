//! Profiles as files, and what a variant changes.

use gridling::files::profiles::{Profile, Profiles};
use gridling::games::gomoku::Gomoku;
use gridling::games::sudoku::Sudoku;
use gridling::games::tiles::{self, Tiles};
use gridling::games::{Options, Pick};
use gridling::geometry::{PixelPos, PixelRect, Size};
use gridling::language::Language;
use gridling::player::Request;
use support::screens;
use support::screens::tiles::{Screen, Skin};
use tempfile::TempDir;

use crate::scenes;

fn stored(name: &str) -> Profile {
    Profiles::under("nowhere".as_ref())
        .load(&format!("{}/tests/stored/{name}.toml", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

#[test]
fn profiles_of_format_1_open_whole_and_are_saved_whole() {
    let (tiles, sudoku) = (stored("profile-1"), stored("profile-1-sudoku"));
    let Options { size, border, pick, .. } = tiles.options;
    assert_eq!(
        (tiles.game.name(), size, border),
        ("tiles", Some(Size { cols: 16, rows: 10 }), Some([0x33, 0x66, 0xCC]))
    );
    assert_eq!(pick, Some(Pick::Area(PixelRect { x: 100, y: 80, width: 400, height: 250 })));
    assert_eq!(
        (sudoku.options.pick, sudoku.options.chosen["entry"].as_str()),
        (Some(Pick::Corner(PixelPos::new(40.5, 62.0))), "digit-first")
    );
    assert_eq!(sudoku.options.keypad, Some(PixelRect { x: 40, y: 560, width: 470, height: 60 }));
    let folder = TempDir::new().unwrap();
    let profiles = Profiles::under(folder.path());
    for (name, profile) in [("每日 数独", sudoku), ("Small 1.5", tiles)] {
        profiles.save(name, &profile).unwrap();
        assert_eq!(
            format!("{:?}", profiles.load(&name.to_lowercase()).unwrap().options),
            format!("{:?}", profile.options)
        );
    }
    assert_eq!(profiles.names(), ["Small 1.5", "每日 数独"]);
    profiles.delete("small 1.5").unwrap();
    assert_eq!(profiles.names(), ["每日 数独"]);
}

#[test]
fn a_choice_that_is_a_number_needs_no_quotes() {
    let folder = TempDir::new().unwrap();
    let [profile, settings] = ["mine.toml", "settings.toml"].map(|name| folder.path().join(name));
    std::fs::write(&profile, "game = 'gomoku'\nchoices.threads = 2").unwrap();
    std::fs::write(&settings, "choices.gomoku.threads = 2").unwrap();
    assert_eq!(Profiles::under(folder.path()).load(profile.to_str().unwrap()).unwrap().options.chosen["threads"], "2");
    assert_eq!(gridling::files::settings::Settings::load(&settings).unwrap().chosen(&Gomoku)["threads"], "2");
}

#[test]
fn a_name_never_leaves_the_folder_and_suits_every_system() {
    let folder = TempDir::new().unwrap();
    for name in
        ["", "  ", "../settings", "a/b", r"a\b", "C:x", ".hidden", "..", "NUL", "com1.a", "a\nb", &"长".repeat(61)]
    {
        let saved = Profiles::under(folder.path()).save(name, &Profile { game: &Sudoku, options: Options::default() });
        assert!(saved.is_err(), "{name:?}");
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_mistake_in_a_profile_names_its_line() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.toml");
    for (text, problem) in [
        ("game = 'chess'", "expected one of"),
        ("rows = 9\ngame = 'gomoku'", "both rows and columns"),
        ("rows = 8\ncolumns = 8\ngame = 'sudoku'", "not played on 8 x 8"),
        ("border_colour = 'grey'\ngame = 'tiles'", "#E1E1E1"),
        ("border_colour = '#E1E1E1'\ngame = 'gomoku'", "border colour"),
        ("choices.entry = 'voice'\ngame = 'sudoku'", "digit-first"),
        ("colums = 9\ngame = 'tiles'", "colums"),
        ("keypad = { x = 0, y = 0, width = 4000000000, height = 60 }\ngame = 'sudoku'", "32768"),
        ("board.area = { x = 0, y = 0, width = 30000, height = 30000 }\ngame = 'tiles'", "128 million"),
        ("board = { corner = { x = nan, y = 1e30 } }\ngame = 'tiles'", "32768"),
        ("format = 2\ngame = 'tiles'", "later release"),
    ] {
        std::fs::write(&path, format!("\u{FEFF}# mine\r\n{text}")).unwrap();
        let load = || Profiles::under(folder.path()).load(path.to_str().unwrap()).err().unwrap().to_string();
        let message = Language::English.speak(load);
        assert!(message.contains("line 2: ") && message.contains(problem), "{message}");
    }
}

#[test]
fn a_profile_that_is_not_unicode_is_reported() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.toml");
    std::fs::write(&path, b"game = 'tiles'\n# caf\xE9").unwrap();
    let load = || Profiles::under(folder.path()).load(path.to_str().unwrap()).err().unwrap().to_string();
    assert!(Language::English.speak(load).contains("line 2 is not Unicode"));
}

#[test]
fn a_size_settles_the_edges_of_a_half_played_variant_of_color_tiles() {
    let size = Size { cols: 16, rows: 10 };
    let mut board = tiles::Board::deal_sized(size, &[8; 6], 5);
    board.remove(&size.cells().filter(|cell| cell.col < 2 || cell.row > 7).collect::<Vec<_>>());
    let mut frame = Screen::new(Skin::Dark, 22.0, size).draw(&board).into();
    let request = Request { options: Options { size: Some(size), ..Options::default() }, ..Request::new(&Tiles) };
    let read: tiles::Board = request.find_in(&mut frame).unwrap().reading().rows().join("/").parse().unwrap();
    assert!(read.is_like(&board));
}

#[test]
fn a_profile_with_a_size_takes_no_board_of_another() {
    let theme = screens::inarow::Theme::gomoku(1);
    let find = |side| {
        let options = Options { size: Some(Size { cols: side, rows: side }), ..Options::default() };
        Request { options, ..Request::new(&Gomoku) }.find_in(&mut scenes::in_a_row(&theme)).is_ok()
    };
    assert!(find(theme.grid.cols) && !find(theme.grid.cols + 3));
}
