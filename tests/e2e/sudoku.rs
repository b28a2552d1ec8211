//! One whole Sudoku in each of Debian's three and in the practice window, judged by the app's own record.

use std::fs;
use std::process::{Command, Stdio};

use gridling::games::sudoku::{Board, SIZE, generate};
use serde_json::json;
use support::desk::{Desk, Process, eventually, pause};

const CLUES: usize = 30;

fn desk() -> Desk {
    Desk::new(1024, 800)
}

fn start(command: &mut Command) -> Process {
    // No desktop services are running, and the apps must not wait for them.
    let alone = [("NO_AT_BRIDGE", "1"), ("GSETTINGS_BACKEND", "memory"), ("QT_XCB_GL_INTEGRATION", "none")];
    Process::start(command.envs(alone).stdout(Stdio::null()).stderr(Stdio::null()))
}

/// The focused window, once its title has `words`. A search by name misses KSudoku's windows, which set no plain title.
#[track_caller]
fn focused(desk: &Desk, words: &str) -> String {
    eventually(words, || {
        Some(desk.run("xdotool", &["getactivewindow"])).filter(|window| desk.title(window).contains(words))
    })
}

/// Plays with no setting changed, as soon as the app has drawn its board.
fn play(desk: &Desk, title: &str) -> String {
    let window = focused(desk, title);
    pause(1500);
    let attempt = || Some(desk.play(&["sudoku"]).result()).filter(|(_, result)| result["clicks"] != 0);
    let (status, result) = eventually("a board", attempt);
    assert_eq!(status, 0, "{result}");
    window
}

/// Answers the save `dialog` that is about to open, and returns what the app saves.
fn save(desk: &Desk, dialog: &str, is_whole: impl Fn(&str) -> bool) -> String {
    focused(desk, dialog);
    desk.hands("sleep 1 key ctrl+a type --delay 50 played.xml");
    desk.hands("sleep 0.5 key Return");
    eventually("the saved game", || {
        fs::read_to_string(desk.home().join("played.xml")).ok().filter(|text| is_whole(text))
    })
}

/// Checks that `entries` of a cell and a digit were all right, and that they complete `puzzle`.
fn assert_completes(mut puzzle: Board, solution: Board, entries: impl Iterator<Item = (usize, u8)>) {
    for (at, digit) in entries {
        assert_eq!(digit, solution.0[at], "a wrong digit went into {}", SIZE.cell(at));
        puzzle.0[at] = digit;
    }
    assert_eq!(puzzle, solution);
}

pub fn solo(desk: &Desk, puzzle: Board) -> Process {
    // In a game id, `a` is one empty cell and `_` ends a number.
    let cells = puzzle.0.map(|digit| if digit == 0 { "a".to_owned() } else { format!("{digit}_") });
    start(desk.command("/usr/games/sgt-solo").arg(format!("3x3:{}", cells.concat())).current_dir(desk.home()))
}

#[test]
fn solo_takes_keys() {
    let (desk, (puzzle, solution)) = (desk(), generate(1, CLUES));
    let _solo = solo(&desk, puzzle);
    play(&desk, "Solo");
    desk.hands(&format!("key F10 sleep 0.5 key --delay 80 {} Return", "Down ".repeat(6)));
    let saved = save(&desk, "file to save", |text| text.contains("STATEPOS") && text.ends_with('\n'));
    let entries = saved.lines().filter(|line| line.starts_with("MOVE")).map(|line| {
        let numbers: Vec<usize> =
            line.rsplit('R').next().unwrap().split(',').map(|number| number.parse().unwrap()).collect();
        (9 * numbers[1] + numbers[0], numbers[2] as u8)
    });
    assert_completes(puzzle, solution, entries);
}

#[test]
fn gnome_sudoku_opens_a_picker_and_hides_the_solved_board() {
    // The picker of the last cell lies on our own digits alone, which must not be taken for erased.
    let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let (desk, puzzle) = (desk(), puzzle.parse::<Board>().unwrap());
    let games = desk.home().join(".local/share/gnome-sudoku");
    let clue = |at: usize| json!({"position": [at / 9, at % 9], "value": puzzle.0[at], "fixed": true, "earmarks": []});
    let cells: Vec<_> = puzzle.filled().map(clue).collect();
    fs::create_dir_all(&games).unwrap();
    let game = json!({"difficulty_category": "Easy Difficulty", "time_elapsed": 0.0, "cells": cells});
    fs::write(games.join("savefile"), game.to_string()).unwrap();
    let _gnome = start(desk.command("/usr/games/gnome-sudoku").env("DBUS_SESSION_BUS_ADDRESS", "disabled:"));
    play(&desk, "Sudoku");
    let finished = games.join("finished").join(puzzle.line().replace('.', "0") + ".save");
    eventually("the record of a finished game", || finished.exists().then_some(()));
}

#[test]
fn ksudoku_is_digit_first() {
    let (desk, (puzzle, solution)) = (desk(), generate(3, CLUES));
    // Its files count cells down the columns, and write 1 as `b`.
    let turned = |at: usize| at % 9 * 9 + at / 9;
    let [values, answers] = [puzzle, solution]
        .map(|board| (0..81).map(|at| char::from(b"_bcdefghij"[usize::from(board.0[turned(at)])])).collect::<String>());
    let game = format!(
        r#"<!DOCTYPE ksudoku><ksudoku><game><puzzle><graph order="9" type="sudoku" specific-type="Plain"/>
        <values>{values}</values><solution>{answers}</solution></puzzle><history/></game></ksudoku>"#
    );
    let file = desk.home().join("start.xml");
    fs::write(&file, game).unwrap();
    let mut ksudoku = desk.command("dbus-run-session");
    ksudoku.args(["--", "/usr/games/ksudoku", "-qwindowgeometry", "800x700"]).arg(&file).current_dir(desk.home());
    let _ksudoku = start(ksudoku.env("KDE_FORK_SLAVES", "1").env("XDG_RUNTIME_DIR", desk.home()));
    // Now and then it opens at a tiny size, whatever it was told.
    desk.hands(&format!("sleep 1 windowsize {} 800 700", focused(&desk, "KSudoku")));
    let window = play(&desk, "KSudoku");
    focused(&desk, "Information");
    desk.hands("key Return");
    eventually("the congratulations to close", || (focused(&desk, "KSudoku") == window).then_some(()));
    desk.hands("sleep 0.5 key ctrl+s");
    let saved = save(&desk, "Save", |text| text.contains("</ksudoku>"));
    let entries = saved.split("<simple-event").skip(1).map(|event| {
        let number =
            |name: &str| event.split(name).nth(1).unwrap().split('"').nth(1).unwrap().parse::<usize>().unwrap();
        (turned(number("index=")), number("value=") as u8)
    });
    assert_completes(puzzle, solution, entries);
}

#[test]
fn the_practice_game_is_cell_first() {
    let desk = desk();
    let _practice = desk.gridling(&["practice", "sudoku", "--seed", "4"]);
    let window = play(&desk, "empty, mistakes 0");
    assert_eq!(
        eventually("a win", || Some(desk.title(&window)).filter(|title| title.contains("solved"))),
        "Sudoku practice - solved, mistakes 0"
    );
}
