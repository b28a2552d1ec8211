//! Settings files, tidy and broken.

use std::io::Write;
use std::path::Path;

use gridling::files::settings::{Doubt, Mode, Opened, Settings};
use gridling::geometry::PixelRect;

use crate::utf16;

fn settings_file(bytes: &[u8]) -> tempfile::TempPath {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file.into_temp_path()
}

#[test]
fn settings_of_format_1_open_whole() {
    let Opened { settings, mistakes, doubt } =
        Opened::at(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored/settings-1.toml").as_ref());
    assert_eq!((mistakes, doubt), (Vec::new(), None));
    assert_eq!((settings.game().unwrap().name(), settings.interval_ms, settings.think_ms), ("sudoku", 120, 900));
    assert_eq!((settings.hotkey(), settings.adb()), ("Ctrl+Alt+G".parse().ok(), Some(r"C:\tools\adb.exe".as_ref())));
    assert_eq!(settings.last_region, Some(PixelRect { x: 185, y: 73, width: 575, height: 375 }));
    assert_eq!(settings.chosen(settings.game().unwrap())["entry"], "keys");
}

#[test]
fn settings_from_notepad_load_and_keep_their_comments() {
    let text = "# 我的设置\r\ninterval_ms = 120 # slow\r\nlater_key = true\r\n";
    for bytes in [format!("\u{FEFF}{text}").into_bytes(), utf16(text), text.replace('\n', "").into_bytes()] {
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
    let Opened { settings, mistakes, .. } = open("[choices.gomoku]\nrule = ' Exactly-Five'\nside = 'white'");
    assert_eq!(settings.chosen(&gridling::games::gomoku::Gomoku), [("rule".into(), "exactly-five".into())].into());
    assert!(matches!(&mistakes[..], [only] if only.contains("line 3: \"side\" can be auto, x, o")));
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

fn open(text: &str) -> Opened {
    Opened::at(&settings_file(text.as_bytes()))
}

/// Makes `change` to the settings at `path`, and returns the file.
fn save(path: &Path, change: impl FnOnce(&mut Settings)) -> String {
    let before = Opened::at(path).settings;
    let mut after = before.clone();
    change(&mut after);
    after.save(&before, path).unwrap();
    let facts = |settings: &Settings| (settings.mode, settings.interval_ms, settings.think_ms, settings.last_region);
    assert_eq!(facts(&Opened::at(path).settings), facts(&after));
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn a_bad_line_is_named_costs_no_other_and_survives_saving() {
    for (mistake, words) in [
        ("interval_ms = ", ""),
        ("interval_ms = 5000", "0 to 1000"),
        ("interval_ms ＝ ５０", ""),
        ("intervall_ms = 50", "there is \"interval_ms\""),
        ("later_key = true", "no key \"later_key\""),
        ("game = 'chess'", "tiles"),
        ("game = \"tiles", ""),
        ("profile = \"\"\"mine", ""),
        ("overlay = false", "duplicate"),
        ("hotkey = 'Escape'", "Esc"),
        ("adb = \"C:\\platform-tools\\adb.exe\"", ""),
        ("last_region = 3", ""),
        ("last_region = { x = 0, y = 0, width = 4000000000, height = 9 }", "32768"),
        ("choices = { sudoku = { entry = 'keys' }", ""),
        ("choices.sodoku.entry = 'keys'", "there is \"sudoku\""),
        ("<<<<<<< \u{1B}", ""),
    ] {
        let text = format!("# mine\noverlay = true\n{mistake}\nthink_ms = 5\nmode = 'step'\n");
        let Opened { settings, mistakes, doubt } = open(&text);
        assert!(matches!(&mistakes[..], [one] if one.starts_with("line 3: ") && one.contains(words)), "{mistakes:?}");
        assert_eq!((settings.think_ms, settings.interval_ms, settings.mode, doubt), (5, 300, Mode::Step, None));
        let saved = save(&settings_file(text.as_bytes()), |settings| settings.think_ms = 6);
        assert_eq!(saved, text.replace("think_ms = 5", "think_ms = 6") + "format = 1\n");
    }
}

#[test]
fn values_may_span_lines_and_a_bad_heading_takes_only_its_own() {
    let text = "mode = 'hint'\nchoices.sudoku = {\n entry = 'keys',\n}\n[choices.gomoku\ninterval_ms = 1\n\
        [last_region]\nx = 1\ny = 2\nwidth = 3\nheight = 4\n";
    let Opened { settings, mistakes, doubt } = open(text);
    assert_eq!(mistakes.iter().map(|mistake| &mistake[..6]).collect::<Vec<_>>(), ["line 5", "line 6"]);
    assert_eq!((settings.choices["sudoku"]["entry"].as_str(), settings.interval_ms, doubt), ("keys", 300, None));
    assert_eq!(settings.last_region, Some(PixelRect { x: 1, y: 2, width: 3, height: 4 }));
    let saved = save(&settings_file(text.as_bytes()), |settings| settings.interval_ms = 7);
    assert!(text.lines().all(|line| saved.contains(line)), "{saved}");
}

#[test]
fn a_line_that_may_be_the_modes_means_hints_until_a_mode_is_saved() {
    for (text, line) in [
        ("mode = hint", 1),
        ("mode = 'hnit'", 1),
        ("mode: 'hint'", 1),
        ("mode = “hint”", 1),
        ("Mode = 'hint'", 1),
        ("mdoe = 'x'", 1),
        ("start = 'hint'", 1),
        ("模式 = '提示'", 1),
        ("think_ms = 5 mode = 'hint'", 1),
        ("mode = 'play'\nmode = 'hint'", 2),
        ("mode = 'play'\nmoed = 'hint'", 2),
        ("[choices.sudoku]\nmode = 'hint'", 2),
        ("[settings]\nmode = 'hint'", 2),
    ] {
        let Opened { settings, doubt, .. } = open(text);
        assert_eq!((settings.mode, doubt), (Mode::Hint, Some(Doubt::Line(line))), "{text}");
        let path = settings_file(text.as_bytes());
        save(&path, |settings| settings.interval_ms = 7);
        assert!(Opened::at(&path).doubt.is_some(), "{text}");
        let saved = save(&path, |settings| settings.mode = Mode::Play);
        assert!(text.lines().all(|line| saved.contains(line) || line == "mode = 'play'"), "{saved}");
    }
    for text in ["interval_ms =", "later_key = 1", "profile = 'hint", "[choices.sudoku]\nhints = 'some'"] {
        assert_eq!(open(text).doubt, None, "{text}");
    }
}

#[test]
fn a_bad_line_that_the_window_replaces_stays_as_a_comment() {
    let saved = save(&settings_file(b"format = 1\ninterval_ms = 5 s\n"), |settings| settings.interval_ms = 7);
    assert_eq!(saved, "format = 1\ninterval_ms = 7\n# interval_ms = 5 s\n");
}

#[test]
fn a_file_that_cannot_be_read_means_hints_and_is_never_overwritten() {
    for (bytes, cause) in [
        (encoding_rs::GBK.encode("mode = 'play'\n# 我的设置").0.into_owned(), "line 2 is not Unicode"),
        (utf16("mode = 'play'")[2..].to_vec(), "save it as UTF-8"),
        (b"mode = 'play'\noops\nformat = 2".to_vec(), "later release"),
        (utf16(&"#\n".repeat(300_000)), "over 1 MB"),
        (b"words\n".repeat(1000), "over 500 lines"),
    ] {
        let path = settings_file(&bytes);
        let Opened { mut settings, mistakes, doubt } = Opened::at(&path);
        assert!(matches!(&mistakes[..], [one] if one.contains(cause)), "{mistakes:?}");
        assert_eq!((settings.mode, doubt), (Mode::Hint, Some(Doubt::File)));
        settings.think_ms += 1;
        assert!(settings.save(&Settings::default(), &path).is_err());
        assert!(std::fs::read(&path).unwrap() == bytes);
    }
}
