//! Input reaches the game and nothing else, whatever else is in its window or on the desk.

use std::fs;
use std::process::Stdio;

use gridling::games::sudoku::generate;
use gridling::geometry::{Frame, PixelPos, PixelRect};
use serde_json::{Value, json};
use support::browser::{self, Browser, Setup};
use support::canvas::Canvas;
use support::desk::{Desk, Process, eventually, pause};

use crate::stranger::Stranger;

const YELLOW: [u8; 3] = [251, 244, 199];

/// Our Sudoku page in Chromium, misbehaving as `words` say.
fn sudoku_page(desk: &Desk, words: &str) -> Process {
    let page = desk.home().join("sudoku.html");
    fs::write(&page, include_str!("sudoku.html")).unwrap();
    let chromium = browser::chromium(desk, 1.0, &format!("file://{}?{words}", page.display()));
    desk.window("^Page ");
    pause(1500);
    chromium
}

fn tally(desk: &Desk) -> Value {
    let title = desk.title(&desk.window("^Page "));
    serde_json::from_str(&title[title.find('{').unwrap()..=title.rfind('}').unwrap()]).unwrap()
}

/// Plays that page with no setting changed, and gives the exit status, the result and the page's tally.
fn play_page(words: &str) -> (i32, Value, Value) {
    let desk = Desk::new(900, 720);
    let _page = sudoku_page(&desk, words);
    let (status, result) = desk.play(&["sudoku"]).result();
    pause(300);
    (status, result, tally(&desk))
}

fn counts(tally: &Value) -> Value {
    json!([tally["left"], tally["wrong"], tally["strays"]])
}

#[test]
fn links_under_a_sudoku_are_no_keypad() {
    let (status, result, tally) = play_page("links");
    assert_eq!((status, &result["result"], counts(&tally)), (0, &json!("solved"), json!([0, 0, 0])), "{result}");
}

#[test]
fn lost_clicks_write_no_wrong_digit_where_the_selection_moves_on() {
    let (status, result, tally) = play_page("moves-on");
    assert_eq!((status, counts(&tally)), (0, json!([0, 0, 0])), "{result}");
    assert!(result["ignored"].as_u64().unwrap() >= 3, "{result}");
}

#[test]
fn a_chat_box_gets_one_digit() {
    let (status, result, tally) = play_page("chat");
    assert_eq!((status, counts(&tally)), (1, json!([17, 0, 1])), "{result}");
    assert!(result["message"].as_str().unwrap().contains("chat box"), "{result}");
}

#[test]
fn a_dialog_that_eats_the_last_digit_leaves_the_result_unconfirmed() {
    let (status, result, tally) = play_page("dialog");
    assert_eq!((status, counts(&tally)), (0, json!([1, 0, 0])), "{result}");
    assert_eq!((&result["result"], &result["expected"]), (&json!("unconfirmed"), &json!("solved")));
}

#[test]
fn a_picture_of_a_sudoku_gets_two_clicks() {
    let (status, result, tally) = play_page("picture-links");
    assert_eq!((status, &tally["inputs"], counts(&tally)), (1, &json!(2), json!([20, 0, 0])), "{result}");
}

#[test]
fn a_calculator_beside_solo_gets_nothing_and_stays_out_of_the_report() {
    let desk = Desk::new(1024, 800);
    let _solo = crate::sudoku::solo(&desk, generate(1, 60).0);
    let solo = desk.window("Solo");
    desk.move_to(&solo, 20, 20);
    let mut keys = Canvas::new(200, 200, YELLOW);
    for digit in 0..9_u8 {
        let centre = PixelPos::new(40.0 + 60.0 * f32::from(digit % 3), 160.0 - 60.0 * f32::from(digit / 3));
        keys.rect(centre, (26.0, 26.0), 4.0, ([220; 3], 1.0));
        keys.text(centre, 30.0, &(digit + 1).to_string(), ([0; 3], 1.0));
    }
    let beside = desk.place(&solo).x + desk.place(&solo).width + 2;
    let mut calculator = Stranger::new(&desk).window(&desk, &Frame::at(beside as u32, 150, keys.0));
    let report = desk.home().join("report");
    let (status, result) = desk.play(&["--interval", "50", "--record", report.to_str().unwrap()]).result();
    assert_eq!((status, &result["result"], calculator.inputs()), (0, &json!("solved"), 0), "{result}");
    for picture in report.read_dir().unwrap().filter_map(|entry| image::open(entry.unwrap().path()).ok()) {
        assert!(picture.into_rgb8().pixels().all(|pixel| pixel.0 != YELLOW));
    }
    assert_eq!(desk.run(support::program(), &["replay", report.to_str().unwrap()]).split('.').next(), Some("Solved"));
}

#[test]
fn a_launcher_a_clear_window_and_a_lock_get_one_gesture_at_most() {
    let desk = Desk::new(900, 720);
    let _page = sudoku_page(&desk, "");
    let player = desk.play(&["sudoku"]);
    let left = || tally(&desk)["left"].as_u64().unwrap();
    for intrude in [Stranger::grab_keyboard, Stranger::clear_window, Stranger::lock] {
        let before = left();
        eventually("two more digits", || (left() + 2 <= before).then_some(()));
        let mut stranger = intrude(Stranger::new(&desk));
        pause(3000);
        assert!(stranger.inputs() <= 1 && left() > 0, "{} inputs", stranger.inputs());
    }
    let (status, result) = player.result();
    pause(300);
    assert_eq!((status, counts(&tally(&desk))), (0, json!([0, 0, 0])), "{result}");
}

#[test]
fn a_person_who_types_on_the_opponents_turn_keeps_the_focus() {
    let desk = Desk::new(1280, 760);
    let _game = desk.gridling(&["practice", "gomoku", "--seed", "1"]);
    let game = desk.window("Your turn, move 0");
    desk.move_to(&game, 0, 20);
    let player = desk.play(&["gomoku", "--think", "100"]);
    desk.window("move [2-9]");
    let page = Frame::plain(PixelRect { x: 1000, y: 100, width: 60, height: 60 }, YELLOW);
    let mut editor = Stranger::new(&desk).window(&desk, &page);
    pause(1500);
    let title = desk.title(&game);
    desk.hands(&format!("type --delay 150 {}", "a".repeat(20)));
    pause(4000);
    assert_eq!((editor.inputs(), desk.title(&game)), (20, title));
    desk.hands(&format!("windowactivate {game}"));
    assert_eq!(player.result().1["result"], "won");
}

#[test]
fn quitting_or_suspending_leaves_no_button_down() {
    let desk = Desk::new(1024, 720);
    let browser = Browser::open(&desk, 1.0);
    for signal in ["QUIT", "TSTP"].repeat(3) {
        // The page ignores most clicks, so that the presses grow long and fill much of the time.
        browser.deal(Setup { seed: 3, ignore: 0.5, ..Setup::default() });
        let player = desk.play(&["tiles", "--interval", "0", "--think", "0"]);
        browser.when("the button to be down", |tally| tally.down || tally.clicks > 12);
        player.signal(signal);
        pause(400);
        let tally = browser.tally();
        assert!(!tally.down, "{signal}");
        player.signal("CONT");
        pause(400);
        assert_eq!(browser.tally().clicks, tally.clicks, "{signal}: it does not click on an old picture");
    }
}

#[test]
fn a_lost_x_server_is_named() {
    let desk = Desk::new(1024, 720);
    let (_game, window) = desk.practice_tiles(20, 40);
    let player = desk.play(&["tiles"]);
    eventually("a click", || (desk.tally(&window).0 > 0).then_some(()));
    drop(desk);
    let (status, result) = player.result();
    assert!(
        status == 1 && result["message"].as_str().unwrap().contains("connection to the desktop is lost"),
        "{result}"
    );
}

#[test]
fn a_wayland_desktop_that_gives_only_screenshots_is_not_watched() {
    for command in ["hint", "play"] {
        let mut gridling = std::process::Command::new(support::program());
        let gnome = [("XDG_SESSION_TYPE", "wayland"), ("SWAYSOCK", "/nonexistent"), ("I3SOCK", "/nonexistent")];
        let output = gridling.args([command, "--language", "en"]).envs(gnome).stdin(Stdio::null()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains("flashes the screen"), "{said}");
    }
}
