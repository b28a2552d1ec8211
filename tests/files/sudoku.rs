//! The ways to write a Sudoku, whole and damaged.

use crate::gridling;

const PUZZLE: &str = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
const SOLUTION: &str = "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
const STATISTICS: &str = "The solution to the puzzle is unique.\nTime: 9.482 milliseconds\nNumber of Givens: 30\nDifficulty: Easy\n\
    1. Round: 1 - Mark given (Row: 1 - Column: 1 - Value: 5)\n2 puzzles generated in 0.018254 seconds.\n";

/// `cells` as a grid, with these marks between cells, boxes and bands.
fn grid(cells: &str, [cell, boxes, bands]: [&str; 3]) -> String {
    let mut text = String::new();
    for (count, symbol) in (1..).zip(cells.chars()) {
        text.push(symbol);
        text += if count % 9 == 0 {
            "\n"
        } else if count % 3 == 0 {
            boxes
        } else {
            cell
        };
        text += if count == 27 || count == 54 { bands } else { "" };
    }
    text
}

/// `puzzle`, whose solution is `solution`, in every form.
fn forms(puzzle: &str, solution: &str) -> Vec<String> {
    let (plain, readable) = (["", "", ""], [" ", " | ", "-------|-------|-------\n"]);
    let (rows, zeros) = (grid(puzzle, plain), puzzle.replace('.', "0"));
    let widen = |symbol: char| char::from_u32(symbol as u32 + 0xFEE0).unwrap();
    let mut forms = vec![
        format!("# hard ones\n{puzzle} # the first\n"),
        format!("{puzzle} ED=1.2/1.2/1.2\n"),
        format!("{puzzle}\t5\n"),
        format!("0000183b305c {zeros}  1.2\n"),
        format!("Monday: {}\n", puzzle.replace('.', "-")),
        format!("quizzes,solutions\n{zeros},{solution}\n"),
        format!("id;name;puzzle\n7;\"Hard; very\";\"{puzzle}\"\n"),
        format!("Puzzle,Solution,Time (milliseconds),Difficulty\n{puzzle},{solution},5.274,Easy,\n"),
        format!("{puzzle}\n{solution}\n{STATISTICS}"),
        format!("{rows}\n{}\n{STATISTICS}", grid(solution, plain)),
        format!("{}\n{}\n{STATISTICS}", grid(puzzle, readable), grid(solution, readable)),
        format!("Grid 01\n{}", grid(&zeros, plain)),
        format!("#Aanonymous\n#DA puzzle\n{rows}\n"),
        format!("[Puzzle]\n{rows}[State]\n{}", grid(&format!("{}{}", &solution[..9], &puzzle[9..]), plain)),
        format!("第 1 题\n{}", grid(&zeros.chars().map(widen).collect::<String>(), ["", "　", ""])),
        format!("*-----------*\n{}*-----------*\n\n", grid(puzzle, ["", "|", "|---+---+---|\n"])),
        format!("[[{}]]\n\n", grid(&zeros, [", ", ", ", ""]).trim().replace('\n', "],\n [")),
        grid(puzzle, ["", "!", "---!---!---\n"]) + "\n",
        grid(puzzle, [" ", " │ ", "──────┼───────┼──────\n"]) + "\n",
        grid(puzzle, [" ", "  ", "\n"]) + "\n",
        grid(puzzle, [" ", " ", ""]).replace('\n', " ") + "\n",
        grid(&zeros, [",", ",", ""]).replace('\n', ",") + "\n",
        format!("```text\n{rows}```\n"),
        grid(puzzle, [",", ",", ""]).replace('.', "").replace('\n', ",\n") + "\n",
        grid(puzzle, [",", ",", ""]).replace('.', "").replace('5', "5.0") + "\n",
        rows.replace('\n', "/") + "\n",
    ];
    forms.extend(["X", "-", "_", "*"].map(|empty| rows.replace('.', empty) + "\n"));
    for comma in [",", ";", "\t"] {
        forms.push(grid(puzzle, [comma, comma, ""]).replace('.', "") + "\n");
        forms.push(format!("A,B,C,D,E,F,G,H,I\n{},,,,,,,,\n", grid(&zeros, [",", ",", ""])).replace(',', comma));
    }
    forms
}

fn solve(text: &str) -> (i32, String, String) {
    gridling(&["solve", "sudoku", "--set", "ambiguous=play"], text.as_bytes())
}

#[test]
fn every_form_gives_one_answer_for_each_puzzle() {
    for form in forms(PUZZLE, SOLUTION) {
        assert_eq!(solve(form.trim_end_matches('\n')), (0, format!("{SOLUTION}\n"), String::new()), "{form}");
        assert_eq!(solve(&form.repeat(2).replace('\n', "\r\n")).1, format!("{SOLUTION}\n").repeat(2), "{form}");
    }
}

#[test]
fn an_empty_row_is_not_taken_for_ruling_or_a_gap() {
    for row in [0, 3, 8] {
        let puzzle = format!("{}.........{}", &SOLUTION[..9 * row], &SOLUTION[9 * row + 9..]).replace("672", "6.2");
        for form in forms(&puzzle, SOLUTION) {
            assert_eq!(solve(&form).1, format!("{SOLUTION}\n"), "{form}");
        }
    }
}

#[test]
fn a_damaged_puzzle_is_refused_with_its_line() {
    let (rows, short) = (grid(PUZZLE, ["", "", ""]), &PUZZLE[1..]);
    for (text, line) in [
        (format!("{PUZZLE}\n{short}"), 2),
        (format!("{PUZZLE}\n{PUZZLE}1"), 2),
        (format!("{short} 5"), 1),
        (format!("{} ED=1.2", &PUZZLE[..15]), 1),
        (format!("puzzle,solution\n{short},{SOLUTION}"), 2),
        (format!("1,{PUZZLE},easy\n2,53..7,easy"), 2),
        (format!("{PUZZLE}\n{}", PUZZLE.replace('.', "o")), 2),
        (format!("Grid 01\n{}", &rows[1..]), 2),
        (format!("{}Grid 02\n{rows}", &rows[10..]), 1),
        (format!("{}\n{rows}", &rows[..60]), 1),
        (format!("{rows}.........\n"), 1),
        (grid(PUZZLE, [",", ",", ""]).replace("9,8", "9,NaN"), 3),
        (grid(PUZZLE, [",", ",", ""]).replace('.', "").replace("6,,,1", "6,,,,1"), 2),
        (rows.replace("8...6", "8.ab6"), 4),
        (grid(PUZZLE, [",", ",", ""]).replace('.', "").replace("9,8", "9,,8"), 3),
        (grid(PUZZLE, [",", ",", ""]).replace("9,8", "98,."), 3),
    ] {
        let (status, _, message) = solve(&text);
        assert!(status == 2 && message.contains(&format!("line {line}: ")), "{text}\n{message}");
    }
}

#[test]
fn a_full_grid_that_is_not_the_last_puzzles_solution_is_answered() {
    let other = SOLUTION.chars().rev().collect::<String>();
    assert_eq!(solve(&format!("{PUZZLE}\n{other}\n{other}")).1, format!("{SOLUTION}\n{other}\n{other}\n"));
}
