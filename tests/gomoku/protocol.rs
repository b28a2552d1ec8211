//! The real program as a manager of the Gomocup protocol meets it.

use std::io::Write;
use std::process::{Command, Stdio};

const GRIDLING: &str = env!("CARGO_BIN_EXE_gridling");
/// Four of the opponent's from 3,2 down to 3,5, closed at the top, and three of the engine's elsewhere.
const THEIR_FOUR: &str = "BOARD\n3,2,2\n3,1,1\n3,3,2\n9,9,1\n3,4,2\n12,9,1\n3,5,2\nDONE\n";

/// What the engine answers to `script`, without its messages.
fn converse(command: &mut Command, script: &[u8]) -> Vec<String> {
    let mut engine = command.env_remove("DISPLAY").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    engine.stdin.take().unwrap().write_all(script).unwrap();
    let output = engine.wait_with_output().unwrap();
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().filter(|line| !line.starts_with("MESSAGE ")).map(str::to_owned).collect()
}

fn answers(script: &str) -> Vec<String> {
    converse(Command::new(GRIDLING).arg("engine"), format!("INFO timeout_turn 0\n{script}").as_bytes())
}

fn first_words(script: &str) -> Vec<String> {
    answers(script).iter().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn x_runs_along_the_width_and_a_listed_stone_is_named_by_its_owner() {
    assert_eq!(answers(&format!("START 20\n{THEIR_FOUR}")), ["OK", "3,6"]);
    let ours = "BOARD\n0,0,2\n1,0,1\n2,0,1\n3,0,1\n4,0,1\n3,2,2\n3,3,2\n3,4,2\n3,5,2\nDONE\n";
    assert_eq!(answers(&format!("START 15\n{ours}")), ["OK", "5,0"]);
}

#[test]
fn under_the_name_pbrain_it_is_the_engine_with_no_argument() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join(format!("pbrain-gridling{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(GRIDLING, &program).unwrap();
    let said = converse(&mut Command::new(program), b"ABOUT\r\nstart 15\r\n\r\nBEGIN\r\nEND\r\n");
    assert!(said[0].starts_with(r#"name="Gridling", version=""#), "{said:?}");
    assert_eq!(said[1..], ["OK", "7,7"]);
}

#[test]
fn it_keeps_the_game_through_turns_takebacks_and_restarts() {
    let said =
        answers(&format!("START 15\n{THEIR_FOUR}TURN 3,6\nTAKEBACK 3,6\nTAKEBACK 3,5\nTURN 3,5\nRESTART\nBEGIN\n"));
    assert_eq!(said, ["OK", "3,6", "ERROR 3,6 is not an empty point", "OK", "OK", "3,6", "OK", "7,7"]);
}

#[test]
fn six_wins_only_under_rule_zero() {
    let board = "BOARD\n0,0,1\n1,0,1\n2,0,1\n4,0,1\n5,0,1\n3,1,1\n3,2,2\n3,3,2\n3,4,2\n3,5,2\n9,9,2\n12,9,2\nDONE\n";
    assert_eq!(answers(&format!("START 15\n{board}INFO rule 1\n{board}")), ["OK", "3,0", "3,6"]);
}

#[test]
fn it_refuses_rules_and_boards_that_it_lacks() {
    for rule in ["2", "4", "8", "9", "renju"] {
        assert_eq!(
            first_words(&format!("START 15\nINFO rule {rule}\nBEGIN\nINFO rule 0\nBEGIN\n")),
            ["OK", "ERROR", "7,7"]
        );
    }
    let boards = "START 4\nSTART 27\nRECTSTART 15,20\nRECTSTART 26,26\nSWAP2BOARD\n7,7\nDONE\nBEGIN\n";
    assert_eq!(first_words(boards), ["ERROR", "ERROR", "ERROR", "OK", "ERROR", "13,13"]);
}

#[test]
fn a_bad_command_gets_one_answer_and_changes_nothing() {
    assert_eq!(first_words("BEGIN\nTURN 1,1\nRESTART\nBOARD\n1,1,1\nDONE\n"), ["ERROR"; 4]);
    let long = "x".repeat(10_000);
    for (bad, expected) in [
        ("START", "ERROR"),
        ("START 99999999999999999999999", "ERROR"),
        ("TURN", "ERROR"),
        ("TURN -1,3", "ERROR"),
        ("TURN 15,0", "ERROR"),
        ("TURN 1,2,3", "ERROR"),
        ("TAKEBACK 0,0", "ERROR"),
        ("TAKEBACK 99,99", "ERROR"),
        ("BOARD\n1,1,1\n1,1,2\nDONE", "ERROR"),
        ("BOARD\n1,1,3\n2,2,1\nDONE", "ERROR"),
        ("BOARD\n1,1\nDONE", "ERROR"),
        ("BOARD\n1,1,1\nwhat\n2,2,2\nDONE", "ERROR"),
        ("DONE", "UNKNOWN"),
        ("落子 7,7", "UNKNOWN"),
        (&long, "UNKNOWN"),
    ] {
        let script = format!("START 15\nINFO\nINFO time_left soon\nINFO colour blue\n{bad}\nBEGIN\n");
        assert_eq!(first_words(&script), ["OK", expected, "7,7"], "{bad:.40}");
    }
    assert_eq!(
        converse(Command::new(GRIDLING).arg("engine"), b"START 9\nINFO folder \xd6\xd0\nBEGIN\n"),
        ["OK", "4,4"]
    );
}

#[test]
fn it_still_moves_with_no_time_left_and_next_to_no_memory() {
    let said = answers(
        "INFO timeout_turn 9999999\nINFO time_left -5\nINFO max_memory 1\nINFO thread_num 999\nSTART 15\nTURN 7,7\n",
    );
    assert!(said.len() == 2 && said[1] != "7,7" && said[1].contains(','), "{said:?}");
}

#[test]
fn end_cuts_a_search_short() {
    // Without that, this would think for an hour.
    assert_eq!(answers("INFO timeout_turn 3600000\nSTART 15\nTURN 0,0\nEND\nABOUT\n").len(), 2);
}
