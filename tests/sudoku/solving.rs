//! The solver against a plain one, and the text forms.

use std::io::Write;
use std::process::{Command, Stdio};

use gridling::games::sudoku::{Board, CELLS, Solutions, are_peers, generate, solve};
use support::seeds;

/// Up to two solutions, by trying each digit in the cell that has fewest.
fn plain_solutions(board: Board, found: &mut Vec<Board>) {
    let digits = |at: usize| {
        let taken = (0..CELLS).filter(|&peer| are_peers(at, peer)).fold(0, |all, peer| all | 1 << board.0[peer]);
        (1..=9).filter(move |digit| taken >> digit & 1 == 0)
    };
    let Some(at) = board.empty().min_by_key(|&at| digits(at).count()) else { return found.push(board) };
    for digit in digits(at) {
        if found.len() < 2 {
            let mut next = board;
            next.0[at] = digit;
            plain_solutions(next, found);
        }
    }
}

#[test]
fn agrees_with_a_plain_search() {
    let mut kinds = [0; 3];
    for seed in seeds(300) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut board, _) = generate(seed, rng.usize(24..50));
        for _ in 0..rng.usize(..4) {
            board.0[rng.usize(..CELLS)] = if rng.u8(..4) == 0 { rng.u8(1..=9) } else { 0 };
        }
        let mut plain = Vec::new();
        if board.conflicts().is_empty() {
            plain_solutions(board, &mut plain);
        }
        kinds[plain.len()] += 1;
        match (solve(&board), plain.as_slice()) {
            (Solutions::None, []) => {}
            (Solutions::One(fast), [only]) => assert_eq!(fast, *only),
            (Solutions::Several(one), [_, _]) => {
                assert!(one.empty().count() == 0 && one.conflicts().is_empty() && one.without(board.empty()) == board);
            }
            (fast, _) => panic!("{}: {fast:?}, but {} solutions", board.line(), plain.len()),
        }
    }
    assert!(kinds.iter().all(|&count| count > 10), "{kinds:?}");
}

#[test]
fn takes_empty_full_and_absurd_boards() {
    let (_, full) = generate(0, CELLS);
    assert_eq!(solve(&full), Solutions::One(full));
    assert!(matches!(solve(&Board::EMPTY), Solutions::Several(_)));
    assert_eq!(solve(&Board([5; CELLS])), Solutions::None);
}

#[test]
fn generates_the_same_proper_puzzle_for_a_seed() {
    let (puzzle, solution) = generate(7, 30);
    assert_eq!((puzzle.filled().count(), solve(&puzzle)), (30, Solutions::One(solution)));
    assert_eq!(generate(7, 30).0, puzzle);
    assert_ne!(generate(8, 30).1, solution);
}

/// The exit status, output and messages of `gridling solve sudoku`.
fn command(input: &str, flags: &[&str]) -> (Option<i32>, String, String) {
    let mut program = Command::new(env!("CARGO_BIN_EXE_gridling"));
    program.env("GRIDLING_LANGUAGE", "en");
    program.args(["solve", "sudoku"]).args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = program.spawn().expect("the program starts");
    child.stdin.take().expect("its input is piped").write_all(input.as_bytes()).expect("it reads its input");
    let done = child.wait_with_output().expect("it ends");
    (done.status.code(), String::from_utf8_lossy(&done.stdout).into(), String::from_utf8_lossy(&done.stderr).into())
}

#[test]
fn the_command_takes_every_text_form() {
    let (puzzle, solution) = generate(1, 30);
    let line = puzzle.line();
    let rows: Vec<_> = (0..9).map(|row| &line[9 * row..][..9]).collect();
    let input = format!("{line}\n{}\n{}\n{}\n\n", line.replace('.', "0"), rows.join("/"), rows.join("\r\n"));
    assert_eq!(command(&input, &[]), (Some(0), format!("{}\n", solution.line()).repeat(4), String::new()));
}

#[test]
fn the_command_says_what_is_wrong_and_keeps_answers_in_line() {
    let (puzzle, solution) = generate(1, 30);
    let (open, clash) = (".".repeat(81), format!("77{}", ".".repeat(79)));
    let (status, out, messages) = command(&format!("{open}\n{clash}\n{}\n", puzzle.line()), &[]);
    assert_eq!((status, out), (Some(1), format!("\n\n{}\n", solution.line())));
    assert!(messages.contains("line 1: This puzzle has several solutions") && messages.contains("conflict: 0,0 0,1"));

    let (status, out, _) = command(&open, &["--set", "ambiguous=play"]);
    assert_eq!((status, out.len()), (Some(0), 82));
    for (bad, problem) in [(&open[1..], "81 cells on one line"), (&clash.replace('7', "q"), "'q' is not a cell")] {
        let (status, _, messages) = command(bad, &[]);
        assert!(status == Some(2) && messages.contains(problem), "{messages}");
    }
}
