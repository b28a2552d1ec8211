//! Tic-tac-toe against plain minimax, in every position.

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use gridling::games::text::{BoardText, TextError};
use gridling::games::tictactoe::TicTacToe;
use gridling::games::{Answer, Budget, Game, Options};

/// Nine symbols. These tests share no code with the game.
type Cells = [u8; 9];

const LINES: [[usize; 3]; 8] = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];

fn is_won(cells: &Cells) -> bool {
    LINES.iter().any(|line| cells[line[0]] != b'.' && line.iter().all(|&at| cells[at] == cells[line[0]]))
}

fn empties(cells: &Cells) -> Vec<usize> {
    (0..9).filter(|&at| cells[at] == b'.').collect()
}

fn after(cells: &Cells, at: usize) -> Cells {
    let mut next = *cells;
    next[at] = if empties(cells).len() % 2 == 1 { b'x' } else { b'o' };
    next
}

fn successors(cells: &Cells) -> Vec<Cells> {
    if is_won(cells) { Vec::new() } else { empties(cells).into_iter().map(|at| after(cells, at)).collect() }
}

/// The value for the side to move: the sooner a win, the higher.
fn minimax(cells: &Cells, known: &mut HashMap<Cells, i32>) -> i32 {
    if let Some(&value) = known.get(cells) {
        return value;
    }
    let end = if is_won(cells) { -1 - empties(cells).len() as i32 } else { 0 };
    let value = successors(cells).iter().map(|next| -minimax(next, known)).max().unwrap_or(end);
    known.insert(*cells, value);
    value
}

fn our_move(cells: &Cells) -> Cells {
    let text = cells.chunks(3).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/");
    let answer = solve(&text);
    let (row, col) = answer.as_ref().unwrap().text.split_once(',').unwrap();
    let at = 3 * row.parse::<usize>().unwrap() + col.parse::<usize>().unwrap();
    assert_eq!(cells[at], b'.', "{text}");
    after(cells, at)
}

#[test]
fn the_move_is_perfect_in_all_4520_unfinished_positions() {
    let known = &mut HashMap::new();
    minimax(&[b'.'; 9], known);
    let unfinished: BTreeSet<Cells> = known.keys().copied().filter(|cells| !successors(cells).is_empty()).collect();
    assert_eq!(unfinished.len(), 4520);
    for cells in &unfinished {
        let (value, chosen, text) = (minimax(cells, known), our_move(cells), String::from_utf8_lossy(cells));
        assert_eq!(-minimax(&chosen, known), value, "{text}");
        let sets_a_trap = |next: &Cells, known: &mut _| successors(next).iter().any(|reply| minimax(reply, known) > 0);
        if value == 0 && successors(cells).iter().any(|next| minimax(next, known) == 0 && sets_a_trap(next, known)) {
            assert!(sets_a_trap(&chosen, known), "{text} has a drawn move that lets the opponent go wrong");
        }
    }
}

#[test]
fn a_finished_or_misshapen_board_gets_no_move() {
    assert_eq!(solve("xxx/oo./...").unwrap().shortfall.unwrap(), "the game is over: x has won");
    assert_eq!(solve("xxo/oox/xox").unwrap().shortfall.unwrap(), "the game is over: it is drawn");
    assert!(solve("x.../..../..../....").unwrap_err().problem.contains("3 rows and columns"));
}

fn solve(text: &str) -> Result<Answer, TextError> {
    Ok(TicTacToe.rules(&BoardText::on_line(1, text), &Options::default())?.answer(&Budget::new(Duration::ZERO)))
}
