//! The window without a screen. The harness also fails any control that has no name, and any missing glyph.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{DroppedFile, Event, Key, Modifiers, accesskit::Role};
use egui_kittest::kittest::{NodeT, Queryable};
use gridling::files::profiles::Profiles;
use gridling::files::settings::{Mode, Opened, Settings};
use gridling::geometry::Frame;
use gridling::language::Language;
use gridling::ui::{self, App};
use tempfile::TempDir;

use crate::scenes;

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

struct Window {
    ui: egui_kittest::Harness<'static, App>,
    folder: TempDir,
}

impl Window {
    fn open(settings: &str) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("settings.toml"), settings).unwrap();
        let path = folder.path().to_owned();
        let ui = egui_kittest::Harness::builder().with_size(ui::SIZE).with_max_steps(20);
        Self { ui: ui.build_eframe(move |creation| App::new(&creation.egui_ctx, &path)), folder }
    }

    fn press(&mut self, label: &str) {
        self.ui.get_by_role_and_label(Role::Button, label).click();
        self.ui.run();
    }

    fn key(&mut self, key: Key) {
        self.ui.key_press(key);
        self.ui.run();
    }

    fn drop_picture(&mut self, picture: &Frame) {
        let path = self.folder.path().join("截图.png");
        picture.image().save(&path).unwrap();
        self.ui.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    }

    #[track_caller]
    fn wait_for(&mut self, words: &str) {
        for _ in 0..3000 {
            self.ui.run();
            if self.ui.query_all_by_label_contains(words).next().is_some() {
                return;
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        panic!("the window never showed {words:?}: {:?}", self.ui.root());
    }

    fn settings(&self) -> Settings {
        Settings::load(&self.folder.path().join("settings.toml")).unwrap()
    }

    fn focused(&self) -> Option<String> {
        self.ui.query_all_by(|node| node.is_focused()).next().and_then(|node| node.accesskit_node().label())
    }
}

/// Another test switches the language of the whole process.
fn in_english(test: impl FnOnce(Window)) {
    Language::English.speak(|| test(Window::open("")));
}

#[test]
fn auto_names_the_game_in_a_dropped_picture_and_asks_which_of_several() {
    in_english(|mut window| {
        window.ui.get_by_label("Game: Auto");
        window.drop_picture(&scenes::desktop(&[scenes::sudoku(1), scenes::tiles(1)]));
        window.wait_for("There are 2 boards");
        window.press("2  Sudoku");
        window.wait_for("The screenshot shows Sudoku, 9 x 9");
        window.ui.get_by_label("Game: Auto: Sudoku");
        window.press("Choose another board");
        window.key(Key::Num1);
        window.wait_for("200 tiles left");
    });
}

#[test]
fn tab_reaches_every_control_from_the_top_down() {
    in_english(|mut window| {
        let mut reached = Vec::new();
        for _ in 0..13 {
            window.key(Key::Tab);
            reached.extend(window.focused());
        }
        let expected = "Game: Auto|Device: This screen|Options|Auto-locate|Pick manually|Play it all|Step by step|Hints only|Start|\
            Click interval|Click interval in milliseconds|Practice|Open screenshot";
        assert_eq!(reached.join("|"), expected);
        window.ui.key_press_modifiers(Modifiers::COMMAND, Key::Num3);
        window.wait_for("Mark the hint over the game");
        assert_eq!(window.settings().mode, Mode::Hint);
    });
}

#[test]
fn a_menu_is_worked_by_keyboard() {
    in_english(|mut window| {
        [Key::Tab, Key::Enter, Key::Tab, Key::Tab, Key::Tab].into_iter().for_each(|key| window.key(key));
        assert_eq!(window.focused().as_deref(), Some("Sudoku"));
        window.key(Key::Enter);
        assert_eq!(window.settings().game, "sudoku");
    });
}

#[test]
fn a_cell_is_corrected_by_keyboard() {
    in_english(|mut window| {
        let puzzle = gridling::games::sudoku::generate(1, 36).0;
        window.drop_picture(&scenes::sudoku(1));
        window.wait_for("45 cells left");
        window.ui.get_by_label("Preview of the board").focus();
        window.ui.run();
        let at = puzzle.empty().next().unwrap();
        (0..at).for_each(|_| window.key(Key::ArrowRight));
        let taken = puzzle.0[..9].iter().find(|&&digit| digit != 0).unwrap();
        window.ui.event(Event::Text(taken.to_string()));
        window.wait_for("conflict");
        window.key(Key::Delete);
        window.wait_for("45 cells left");
    });
}

#[test]
fn a_profile_is_saved_chosen_and_deleted() {
    in_english(|mut window| {
        window.press("Game: Auto");
        window.press("Save as a profile…");
        window.press("Save");
        window.wait_for("Give the profile a name");
        window.ui.get_by_label("Name").focus();
        window.ui.get_by_label("Name").type_text("练习");
        ["Game: Sudoku", "Enter digits by: Keypad, then cell", "Save"]
            .into_iter()
            .for_each(|label| window.press(label));
        let profiles = Profiles::under(window.folder.path());
        assert_eq!(profiles.load("练习").unwrap().options.chosen["entry"], "digit-first");
        assert_eq!(window.settings().profile, "练习");
        ["Game: 练习", "Auto", "Game: Auto", "练习", "Game: 练习", "Edit this profile…", "Delete"]
            .into_iter()
            .for_each(|label| window.press(label));
        assert!(profiles.names().is_empty() && window.settings().profile.is_empty());
    });
}

#[test]
fn switching_the_language_rewords_all_that_is_on_show() {
    let mut window = Window::open("game = 'sudoku'");
    window.drop_picture(&scenes::sudoku(1));
    window.wait_for("The screenshot shows");
    window.press("Options");
    window.press("Language: 简体中文");
    window.wait_for("截图中是数独");
    window.ui.get_by_label("填数方式: 先点数字，再点格子");
    assert_eq!(window.settings().language, "zh-CN");
    window.press("语言 / Language: English");
    window.wait_for("The screenshot shows");
}

#[test]
fn a_mode_in_doubt_is_hints_only_until_one_is_chosen() {
    for (label, mode) in [("Play it all", Mode::Play), ("Hints only", Mode::Hint)] {
        Language::English.speak(|| {
            let mut window = Window::open("mode = hint\ngame = 'sudoku'\nthem = 'dark'\n");
            window.wait_for("line 3: there is no key \"them\", but there is \"theme\"");
            window.drop_picture(&scenes::sudoku(1));
            for words in ["45 cells left", "Game: Sudoku", "Mark the hint over the game", "because line 1 of"] {
                window.wait_for(words);
            }
            window.press(label);
            assert!(window.ui.query_by_label_contains("No clicks until").is_none());
            let path = window.folder.path().join("settings.toml");
            assert_eq!((window.settings().mode, Opened::at(&path).doubt), (mode, None));
            assert!(std::fs::read_to_string(path).unwrap().contains("# mode = hint"));
        });
    }
}

#[test]
fn settings_from_a_later_release_give_hints_only() {
    Language::English.speak(|| {
        let mut window = Window::open("format = 2\nmode = 'play'");
        for words in ["a later release", "No clicks until you choose a mode", "Mark the hint over the game"] {
            window.wait_for(words);
        }
        window.press("Play it all");
        window.ui.get_by_label("Click interval in milliseconds");
        let kept = std::fs::read_to_string(window.folder.path().join("settings.toml")).unwrap();
        assert_eq!(kept, "format = 2\nmode = 'play'");
    });
}

#[test]
fn an_idle_window_asks_for_no_frame() {
    in_english(|mut window| {
        window.drop_picture(&scenes::tiles(1));
        window.wait_for("200 tiles left");
        window.ui.run_steps(8);
        assert!(window.ui.output().viewport_output.values().all(|viewport| viewport.repaint_delay == Duration::MAX));
    });
}
