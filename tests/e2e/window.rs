//! The window's buttons, pressed with the real pointer.

use std::time::Instant;

use eframe::egui::{accesskit::Role, vec2};
use gridling::files::settings::Settings;
use gridling::ui::SIZE;
use support::desk::{Desk, Place, Process, control, eventually, pause};

pub const LOCATE: &str = "Auto-locate";
pub const PICK: &str = "Pick manually";
pub const START: &str = "Start";
const WIDTH: i32 = SIZE.x as i32;

pub struct Window<'a> {
    desk: &'a Desk,
    id: String,
    _process: Process,
}

impl<'a> Window<'a> {
    pub fn open(desk: &'a Desk, x: i32, y: i32) -> Self {
        Self::of(desk, desk.gridling(&[]), x, y)
    }

    pub fn of(desk: &'a Desk, process: Process, x: i32, y: i32) -> Self {
        let id = desk.window("^Gridling$");
        desk.move_to(&id, x, y);
        Self { desk, id, _process: process }
    }

    pub fn place(&self) -> Place {
        self.desk.window("^Gridling$");
        self.desk.place(&self.id)
    }

    pub fn press(&self, label: &str) {
        self.desk.press(label);
    }

    /// Waits until the window has found a board and is ready again, and gives that board's corner.
    pub fn located(&self) -> (i32, i32) {
        let region = eventually("a board", || Settings::load(&self.desk.settings_file()).ok()?.last_region);
        pause(1000);
        (region.x as i32, region.y as i32)
    }

    /// Opens the picker, and waits until it fills the screen.
    fn pick(&self) {
        self.press(PICK);
        eventually("the picker", || (self.place().width > 2 * WIDTH).then_some(()));
        pause(600);
    }

    fn picked(&self) {
        eventually("the picker to close", || (self.place().width == WIDTH).then_some(()));
        pause(400);
    }
}

#[track_caller]
fn cleared(desk: &Desk, board: &str) {
    desk.window("score 200");
    assert_eq!(desk.tally(board), (200, 0));
}

/// The top-left corner of the first cell of today's look.
fn first_cell(desk: &Desk, board: &str) -> (i32, i32) {
    let place = desk.place(board);
    (place.x + 53, place.y + 65)
}

#[test]
fn a_newcomer_presses_practice_then_auto_locate_then_start() {
    let desk = Desk::new(1366, 768);
    let window = Window::open(&desk, 300, 100);
    window.press("Practice");
    desk.hands("sleep 0.5 key Tab sleep 0.3 key Return");
    let board = desk.window("score 0");
    desk.move_to(&board, 100, 100);
    window.press(LOCATE);
    let ((x, y), (left, top)) = (window.located(), first_cell(&desk, &board));
    assert!((x - left).abs() <= 1 && (y - top).abs() <= 1, "found behind the window at {x}, {y}");
    assert!(window.place().x > left + 575, "the window has left the board");
    assert!(desk.run("xprop", &["-id", &window.id, "_NET_WM_STATE"]).contains("ABOVE"));
    assert_eq!(desk.tally(&board), (0, 0));
    window.press(START);
    cleared(&desk, &board);
}

#[test]
fn a_click_near_the_corner_picks_that_board_of_two() {
    let desk = Desk::new(1800, 700);
    desk.write_settings("interval_ms = 20");
    let (_other_game, other) = desk.practice_tiles(0, 0);
    desk.click(desk.place(&other).x + 220, desk.place(&other).y + 518);
    desk.hands(&format!("set_window --name other {other}"));
    let (_game, board) = desk.practice_tiles(720, 90);
    let window = Window::open(&desk, 1440, 20);
    window.pick();
    desk.hands("key Escape");
    window.picked();
    assert_eq!(Settings::load(&desk.settings_file()).unwrap().last_region, None, "Esc cancels");
    window.pick();
    let (left, top) = first_cell(&desk, &board);
    desk.click(left - 7, top + 6);
    window.picked();
    let (x, y) = window.located();
    assert!((x - left).abs() <= 1 && (y - top).abs() <= 1, "snapped to {x}, {y}");
    window.press(START);
    cleared(&desk, &board);
    assert_eq!(desk.title(&other), "other", "the other game was never clicked");
}

#[test]
fn a_dragged_rectangle_picks_the_classic_look_and_the_hotkey_starts() {
    let desk = Desk::new(1200, 700);
    desk.write_settings("interval_ms = 20");
    let (_game, board) = desk.practice_tiles(40, 40);
    let Place { x, y, .. } = desk.place(&board);
    desk.click(x + 220, y + 518);
    let window = Window::open(&desk, 820, 20);
    window.pick();
    desk.hands(&format!(
        "mousemove {} {} sleep 0.2 mousedown 1 sleep 0.2 mousemove {} {} sleep 0.2 mouseup 1",
        x + 40,
        y + 50,
        x + 640,
        y + 450
    ));
    window.picked();
    assert_eq!(window.located(), (x + 51, y + 63), "the classic look's first cell");
    desk.hands(&format!("windowactivate {board} key F8"));
    cleared(&desk, &board);
}

#[test]
fn no_click_is_made_while_the_ctrl_of_the_shortcut_is_down() {
    let desk = Desk::new(1200, 700);
    let (_game, board) = desk.practice_tiles(40, 40);
    let window = Window::open(&desk, 820, 20);
    desk.hands(&format!("windowactivate {} sleep 0.5 keydown ctrl key Return", window.id));
    window.located();
    assert_eq!(desk.tally(&board), (0, 0));
    desk.hands("keyup ctrl");
    eventually("the first click", || (desk.tally(&board).0 > 0).then_some(()));
}

#[test]
fn the_slider_changes_the_pace_of_a_game_under_way() {
    let desk = Desk::new(1200, 700);
    desk.write_settings("interval_ms = 1000");
    let (_game, board) = desk.practice_tiles(40, 40);
    let window = Window::open(&desk, 820, 20);
    window.press(START);
    eventually("the first click", || (desk.tally(&board).0 > 0).then_some(()));
    let began = Instant::now();
    pause(3000);
    let (slow_score, slow_time) = (desk.tally(&board).0, began.elapsed().as_secs_f32());
    assert!(slow_score as f32 <= 4.0 * (slow_time + 2.0), "a click a second takes at most four tiles");
    desk.hands("key F8 sleep 0.4");
    desk.click_in_window(control("Click interval", Role::Slider).left_center() + vec2(2.0, 0.0));
    eventually("the setting", || (Settings::load(&desk.settings_file()).unwrap().interval_ms < 50).then_some(()));
    let (left, began) = (200 - desk.tally(&board).0, Instant::now());
    desk.hands("key F8");
    cleared(&desk, &board);
    assert!(began.elapsed().as_secs_f32() < left as f32 / 4.0 - 1.0, "the old pace could not have done it");
}

#[test]
fn the_preview_is_never_taken_for_a_game() {
    let desk = Desk::new(1600, 1000);
    let (game, _) = desk.practice_tiles(0, 0);
    let window = Window::open(&desk, 720, 0);
    window.press(LOCATE);
    window.located();
    desk.hands(&format!("windowsize {} 850 950 sleep 1", window.id));
    drop(game);
    let (status, result) = desk.play(&["tiles"]).result();
    assert!(status == 1 && result["message"].as_str().unwrap().starts_with("No board found"), "{result}");
}

#[test]
fn of_two_games_the_chosen_one_is_played_a_step_at_a_time() {
    let desk = Desk::new(1700, 760);
    desk.write_settings("interval_ms = 20");
    let _puzzle = desk.gridling(&["practice", "sudoku", "--seed", "1"]);
    let puzzle = desk.window("mistakes 0");
    desk.move_to(&puzzle, 720, 20);
    let ((_game, board), untouched) = (desk.practice_tiles(0, 20), desk.title(&puzzle));
    let window = Window::open(&desk, 1320, 20);
    window.press("Step by step");
    window.press(START);
    eventually("a board to be chosen", || {
        desk.hands("sleep 0.5 key 1");
        Settings::load(&desk.settings_file()).ok()?.last_region
    });
    assert_eq!(desk.tally(&board), (0, 0), "Start asked first");
    for _ in 0..2 {
        let (before, _) = desk.tally(&board);
        window.press(START);
        eventually("the step", || (desk.tally(&board).0 > before).then_some(()));
        eventually("the pointer to come back", || {
            desk.run("xdotool", &["getmouselocation"]).starts_with("x:14").then_some(())
        });
        pause(1000);
        assert!(desk.tally(&board).0 <= before + 4, "one click takes at most four tiles");
    }
    assert_eq!((desk.tally(&board).1, desk.title(&puzzle)), (0, untouched));
}

#[test]
fn a_hint_is_marked_over_the_game_and_clicks_go_through_it() {
    let desk = Desk::new(1200, 700);
    desk.write_settings("mode = 'hint'");
    let (_game, board) = desk.practice_tiles(40, 40);
    let window = Window::open(&desk, 820, 20);
    window.press(START);
    let (mut last, pointer) = (None, || desk.run("xdotool", &["getmouselocation"]));
    for _ in 0..3 {
        let (rested_at, (before, _)) = (pointer(), desk.tally(&board));
        // A plan may click one cell twice, so a mark that stays where it was counts after a while.
        let began = Instant::now();
        let is_new = |place: &Place| Some(*place) != last || began.elapsed().as_secs() >= 6;
        let mark = eventually("a new mark", || desk.place_of("Gridling hint").filter(is_new));
        assert_eq!((pointer(), desk.tally(&board).0), (rested_at, before), "the mouse stays the person's");
        // This is on the mark's frame, and inside the cell.
        desk.click(mark.x + mark.width / 2, mark.y + mark.height / 2 - 11);
        eventually("the click to score", || (desk.tally(&board).0 > before).then_some(()));
        last = Some(mark);
    }
    assert_eq!(desk.tally(&board).1, 0);
    desk.hands("key F8");
    eventually("the mark to go", || desk.place_of("Gridling hint").is_none().then_some(()));
}

#[test]
fn without_a_chinese_font_a_window_stays_in_english() {
    let desk = Desk::new(800, 640);
    let fonts = desk.home().join("fonts.conf");
    std::fs::write(&fonts, "<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir></fontconfig>").unwrap();
    let chinese = || {
        let mut command = desk.command(support::program());
        command.args(["practice", "tiles", "--language", "zh-CN"]);
        command
    };
    let _games = [Process::start(&mut chinese()), Process::start(chinese().env("FONTCONFIG_FILE", &fonts))];
    eventually("one game in each language", || {
        let titles = desk.run("wmctrl", &["-l"]);
        (titles.contains("得分 0") && titles.contains("score 0")).then_some(())
    });
}
