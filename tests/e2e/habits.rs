//! Small pages of our own, each with a habit of other people's games, judged by the page's own tally.

use serde_json::{Value, json};
use support::browser;
use support::desk::{Desk, pause};

/// Plays the page of `game` in each of its `habits`. Each game has to reach the state `end`, with no wrong input.
#[track_caller]
fn finishes(game: &str, habits: &[&str], end: &str) {
    let desk = Desk::new(900, 720);
    let address = format!("file://{}/tests/e2e/pages/{game}.html?{}", env!("CARGO_MANIFEST_DIR"), habits.join(","));
    let _chromium = browser::chromium(&desk, 1.0, &address);
    let mut failures = Vec::new();
    for (number, habit) in habits.iter().enumerate() {
        let window = desk.window(&format!("^Page .*\"{habit}\""));
        pause(if number == 0 { 1500 } else { 400 });
        let (status, result) = desk.play(&[game, "--interval", "50", "--think", "50"]).result();
        pause(200);
        let title = desk.title(&window);
        let tally: Value = serde_json::from_str(&title[title.find('{').unwrap()..=title.rfind('}').unwrap()]).unwrap();
        if (status, &tally) != (0, &json!({"habit": habit, "wrong": 0, "state": end})) {
            failures.push(format!("{tally} {result}"));
        }
        desk.hands("mousemove 880 700 key F2");
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn sudoku_takes_digits_in_any_way() {
    finishes("sudoku", &["under", "over", "ring", "typed", "marks", "long-press"], "solved");
}

#[test]
fn gomoku_is_won_whatever_the_habits() {
    finishes("gomoku", &["pulse", "confirm", "row-off", "caro", "notice", "button"], "won");
}

#[test]
fn tiles_are_cleared_whatever_the_habits() {
    finishes("tiles", &["band", "disc", "long-press", "odd"], "over");
}
