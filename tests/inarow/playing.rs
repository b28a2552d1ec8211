//! The real player against simulated apps. No test allows a wrong click.

use std::time::Duration;

use gridling::games::gomoku::Gomoku;
use gridling::games::inarow::{Board, Side};
use gridling::games::tictactoe::TicTacToe;
use gridling::games::{Game, Outcome, Refusal};
use gridling::geometry::{Cell, Grid};
use gridling::player::{Event, Halt, Summary};

use crate::paint::{LastMove, Pieces, Style, Theme};
use crate::simulated::App;

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

/// A small wooden board, with stones on crossings or in cells and nothing to tell which.
fn wooden(style: Style) -> App {
    let theme = Theme::gomoku(0);
    let theme = Theme {
        grid: Grid { cell_w: 26.0, cell_h: 26.0, cols: 12, rows: 12, ..theme.grid },
        style,
        pieces: Pieces::Stones { shaded: false, numbered: false },
        last_move: LastMove::Dot,
        radius: 0.42,
        colours: [[20; 3], [245; 3]],
        page: [220, 180, 100],
        ground: [220, 180, 100],
        line: [50, 35, 15],
        grain: 0.0,
        stars: false,
        ..theme
    };
    App::new(theme, 1)
}

fn both_games() -> [App; 2] {
    let mut noughts = noughts(1);
    noughts.careful = true;
    [wooden(Style::Crossings), noughts]
}

fn noughts(seed: u64) -> App {
    App::new(Theme::tictactoe(seed), seed)
}

fn run(app: &mut App, chosen: &[(&str, &str)]) -> Summary {
    let game: &dyn Game = if app.theme.grid.cols == 3 { &TicTacToe } else { &Gomoku };
    let summary = app.run(game, chosen);
    assert_eq!(app.wrong_clicks, 0, "{} in {:?}", app.board, app.theme);
    summary
}

/// Plays to the end, which must be reported as the app has it, and must not be a loss.
fn finish(app: &mut App, chosen: &[(&str, &str)]) -> Summary {
    let summary = run(app, chosen);
    assert_eq!(summary.ending.clone().map(Some), Ok(app.outcome()), "{} in {:?}", app.board, app.theme);
    assert_ne!(summary.ending, Ok(Outcome::Lost), "{}", app.board);
    summary
}

#[test]
fn tictactoe_is_played_in_many_themes_from_either_side() {
    for seed in 0..32 {
        let mut app = noughts(seed);
        (app.human, app.turn) = (Side::BOTH[seed as usize % 2], Side::BOTH[seed as usize / 2 % 2]);
        (app.careful, app.preview) = (seed % 8 < 4, [0.0, 0.4, 1.0][seed as usize % 3]);
        let begins = if app.turn == app.human { "me" } else { "opponent" };
        finish(&mut app, &[("begins", begins)]);
    }
}

#[test]
fn gomoku_is_won_in_many_themes() {
    for (seed, theme) in (0..).map(Theme::gomoku).filter(|theme| theme.grid.cols <= 15).take(10).enumerate() {
        let mut app = App::new(theme, seed as u64);
        (app.careful, app.preview) = (true, [0.0, 0.4, 1.0][seed % 3]);
        assert_eq!(finish(&mut app, &[]).ending, Ok(Outcome::Won));
    }
}

#[test]
fn the_first_stone_tells_crossings_from_cells() {
    for (style, side) in [(Style::Crossings, 12), (Style::Cells, 12), (Style::Crossings, 15), (Style::Cells, 14)] {
        for turn in Side::BOTH {
            let mut app = wooden(style);
            (app.theme.grid.cols, app.theme.grid.rows, app.turn) = (side, side, turn);
            app.board = Board::empty(side);
            finish(&mut app, &[("begins", if turn == Side::X { "me" } else { "opponent" })]);
        }
    }
}

#[test]
fn with_equal_counts_our_first_piece_tells_our_side() {
    for human in Side::BOTH {
        let mut app = wooden(Style::Crossings);
        (app.human, app.turn) = (human, human);
        [(5, 5), (6, 6), (5, 6), (7, 5)].into_iter().for_each(|(row, col)| app.place(Cell::new(row, col)));
        assert_eq!(finish(&mut app, &[]).ending, Ok(Outcome::Won));
    }
}

#[test]
fn a_chosen_side_waits_for_its_turn_and_a_wrong_one_stops_the_game() {
    let mut app = wooden(Style::Crossings);
    app.place(Cell::new(5, 5));
    app.delay = seconds(5);
    finish(&mut app, &[("side", "x")]);

    let mut app = wooden(Style::Crossings);
    [Cell::new(5, 5), Cell::new(6, 6)].into_iter().for_each(|cell| app.place(cell));
    let summary = run(&mut app, &[("side", "o")]);
    assert!(matches!(summary.ending, Err(Halt::Refused(Refusal::WentWrong(_)))), "{summary:?}");
    assert_eq!(summary.clicks, 1);
}

#[test]
fn a_slow_opponent_is_awaited_with_the_mouse_free() {
    let mut app = noughts(2);
    app.delay = seconds(100);
    assert_eq!(finish(&mut app, &[]).ignored, 0);
    assert!(app.events.contains(&Event::OpponentsTurn));
}

#[test]
fn a_preview_under_the_persons_pointer_is_no_piece() {
    for opacity in [0.4, 1.0] {
        for mut app in both_games() {
            // The pointer rests on the board at the start, and again during the opponent's turn.
            (app.preview, app.pointer) = (opacity, app.theme.grid.centre(Cell::new(0, 1)));
            app.twists = vec![(3, |app| {
                app.pointer = app.theme.grid.centre(app.board.empties().last().unwrap());
                app.moved_at = app.now + seconds(20);
            })];
            finish(&mut app, &[]);
        }
    }
}

#[test]
fn a_lost_click_is_made_again_even_where_its_preview_looks_real() {
    for preview in [0.0, 1.0] {
        for mut app in both_games() {
            (app.preview, app.deaf_for) = (preview, 1);
            app.twists = vec![(3, |app| app.deaf_for = 2)];
            assert_eq!(finish(&mut app, &[]).clicks, app.board.count(app.human) + 3);
        }
    }
}

#[test]
fn an_app_that_takes_no_click_is_given_up_on() {
    for preview in [0.0, 1.0] {
        for mut app in both_games() {
            (app.preview, app.deaf_for) = (preview, usize::MAX);
            let summary = run(&mut app, &[]);
            assert!(summary.ending.is_err() && summary.clicks <= 8, "{summary:?}");
        }
    }
}

#[test]
fn a_piece_that_flickers_is_not_clicked_twice() {
    for mut app in both_games() {
        app.flicker = Duration::from_millis(400);
        finish(&mut app, &[]);
    }
}

#[test]
fn an_undo_is_followed() {
    let undo_one: fn(&mut App) = |app| app.undo();
    for undo in [undo_one, |app| (0..2).for_each(|_| app.undo()), |app| (0..3).for_each(|_| app.undo())] {
        let mut app = wooden(Style::Cells);
        app.twists = vec![(7, undo)];
        finish(&mut app, &[]);
    }
}

#[test]
fn a_preview_of_the_opponents_first_piece_does_not_change_our_side() {
    for mut app in both_games() {
        // A person who plays the other side at the same screen hovers for a while before moving.
        app.twists = vec![(1, |app| {
            (app.preview, app.preview_side) = (1.0, Some(!app.human));
            app.pointer = app.theme.grid.centre(app.board.empties().last().unwrap());
            app.moved_at = app.now + seconds(6);
        })];
        app.twists.insert(0, (1, |app| app.preview = 0.0));
        finish(&mut app, &[]);
    }
}

#[test]
fn a_new_game_is_played_with_the_side_that_it_gives_us() {
    for mut app in both_games() {
        app.twists = vec![(3, |app| {
            (0..3).for_each(|_| app.undo());
            app.human = Side::O;
        })];
        finish(&mut app, &[]);
        assert_eq!(app.human, Side::O);
    }
}

#[test]
fn a_dialog_and_a_moved_window_are_outlasted() {
    for mut app in both_games() {
        app.twists = vec![
            (3, |app| app.theme.grid.x += 0.45 * app.theme.grid.cell_w),
            (1, |app| app.dialog_until = app.now + seconds(5)),
        ];
        finish(&mut app, &[]);
        assert!(app.events.contains(&Event::BoardLost));
    }
}

#[test]
fn the_result_is_known_where_a_dialog_hides_the_last_move() {
    for mut app in both_games() {
        app.hides_result = true;
        finish(&mut app, &[]);
    }
}

#[test]
fn a_lost_position_is_played_out_and_reported() {
    for hides_result in [false, true] {
        let mut app = noughts(3);
        (app.board, app.turn, app.human) = ("x.o/.o./x.x".parse().unwrap(), Side::O, Side::O);
        (app.careful, app.hides_result) = (true, hides_result);
        assert_eq!(run(&mut app, &[]).ending, Ok(Outcome::Lost));
    }
}

#[test]
fn a_finished_game_is_not_reported_as_ours() {
    let mut app = noughts(3);
    app.board = "xxx/oo./...".parse().unwrap();
    assert_eq!(run(&mut app, &[]).ending, Err(Halt::Refused(Refusal::AlreadyOver)));
}

#[test]
fn two_moves_at_once_by_the_opponent_stop_the_game() {
    let mut app = wooden(Style::Crossings);
    app.twists = vec![(3, |app| {
        (0..3).for_each(|col| app.board[Cell::new(0, col)] = Some(Side::O));
        app.turn = Side::X;
    })];
    let ending = run(&mut app, &[]).ending;
    assert!(matches!(ending, Err(Halt::Refused(Refusal::Unexplained(_)))), "{ending:?}");
}

#[test]
fn a_move_that_would_win_for_the_side_we_guessed_is_no_win_for_the_side_we_are() {
    let mut app = noughts(3);
    (app.board, app.turn, app.human, app.careful) = ("xx./oo./...".parse().unwrap(), Side::O, Side::O, true);
    let summary = run(&mut app, &[]);
    assert_eq!(summary.ending.map(Some), Ok(app.outcome()), "{}", app.board);
}

#[test]
fn an_unexplained_change_is_not_taken_for_the_opponents_winning_move() {
    let mut app = wooden(Style::Crossings);
    for (col, row) in (2..6).zip([7, 9, 7, 9]) {
        [Cell::new(row, 2 * col), Cell::new(2, col)].into_iter().for_each(|cell| app.place(cell));
    }
    app.twists = vec![(9, |app| {
        app.board[Cell::new(11, 1)] = Some(Side::X);
        app.delay = seconds(100);
    })];
    let ending = run(&mut app, &[]).ending;
    assert!(matches!(ending, Err(Halt::Refused(Refusal::Unexplained(_)))), "{ending:?}");
}

#[test]
fn a_piece_that_stays_half_drawn_while_the_opponent_thinks_is_outwaited() {
    for seed in 0..6 {
        let mut app = noughts(seed);
        (app.freezes, app.preview, app.delay) = (true, 0.61, seconds(14));
        finish(&mut app, &[]);
    }
}
