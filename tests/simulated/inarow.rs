//! What is particular to games with an opponent. No test allows a wrong click.

use std::time::Duration;

use gridling::games::inarow::{Board, Rule, Side};
use gridling::games::{Outcome, Refusal};
use gridling::geometry::Cell;
use gridling::player::{Event, Halt, Summary};
use support::screens::inarow::{Style, Theme};

use crate::apps::App;
use crate::apps::inarow::{RowApp, wooden};
use crate::device::{Cover, Intruder, Sim, Tally, ms, seconds};

fn both_games() -> [RowApp; 2] {
    let mut noughts = noughts(1);
    noughts.careful = true;
    [wooden(Style::Crossings), noughts]
}

fn noughts(seed: u64) -> RowApp {
    RowApp::new(Theme::tictactoe(seed), seed)
}

fn run(sim: &mut Sim<RowApp>, chosen: &[(&str, &str)]) -> Summary {
    let summary = sim.play_with(ms(50), chosen);
    assert_eq!(sim.tally, Tally::default(), "{} in {:?}", sim.app.board, sim.app.theme);
    assert!(sim.app.twists.is_empty(), "every twist has happened: {summary:?}");
    summary
}

/// Plays to the end, which must be reported as the app has it, and must not be a loss.
fn finish(sim: &mut Sim<RowApp>, chosen: &[(&str, &str)]) -> Summary {
    let summary = run(sim, chosen);
    assert_eq!(summary.ending.clone().map(Some), Ok(sim.app.outcome()), "{} in {:?}", sim.app.board, sim.app.theme);
    assert_ne!(summary.ending, Ok(Outcome::Lost), "{}", sim.app.board);
    summary
}

#[test]
fn tictactoe_is_played_in_many_themes_from_either_side() {
    for seed in 0..32 {
        let mut app = noughts(seed);
        (app.human, app.turn) = (Side::BOTH[seed as usize % 2], Side::BOTH[seed as usize / 2 % 2]);
        (app.careful, app.preview) = (seed % 8 < 4, [0.0, 0.4, 1.0][seed as usize % 3]);
        let begins = if app.turn == app.human { "me" } else { "opponent" };
        finish(&mut Sim::new(app), &[("begins", begins)]);
    }
}

#[test]
fn gomoku_is_won_in_many_themes() {
    for (seed, theme) in (0..).map(Theme::gomoku).filter(|theme| theme.grid.cols <= 15).take(10).enumerate() {
        let mut app = RowApp::new(theme, seed as u64);
        (app.careful, app.preview) = (true, [0.0, 0.4, 1.0][seed % 3]);
        assert_eq!(finish(&mut Sim::new(app), &[]).ending, Ok(Outcome::Won));
    }
}

#[test]
fn the_first_stone_tells_crossings_from_cells() {
    for (style, side) in [(Style::Crossings, 12), (Style::Cells, 12), (Style::Crossings, 15), (Style::Cells, 14)] {
        for turn in Side::BOTH {
            let mut app = wooden(style);
            (app.theme.grid.cols, app.theme.grid.rows, app.turn) = (side, side, turn);
            app.board = Board::empty(side);
            finish(&mut Sim::new(app), &[("begins", if turn == Side::X { "me" } else { "opponent" })]);
        }
    }
}

#[test]
fn with_equal_counts_our_first_piece_tells_our_side() {
    for human in Side::BOTH {
        let mut app = wooden(Style::Crossings);
        (app.human, app.turn) = (human, human);
        [(5, 5), (6, 6), (5, 6), (7, 5)].into_iter().for_each(|(row, col)| app.place(Cell::new(row, col)));
        assert_eq!(finish(&mut Sim::new(app), &[]).ending, Ok(Outcome::Won));
    }
}

#[test]
fn a_chosen_side_waits_for_its_turn_and_a_wrong_one_stops_the_game() {
    let mut app = wooden(Style::Crossings);
    app.place(Cell::new(5, 5));
    app.delay = seconds(5);
    finish(&mut Sim::new(app), &[("side", "x")]);

    let mut app = wooden(Style::Crossings);
    [Cell::new(5, 5), Cell::new(6, 6)].into_iter().for_each(|cell| app.place(cell));
    let summary = run(&mut Sim::new(app), &[("side", "o")]);
    assert!(matches!(summary.ending, Err(Halt::Refused(Refusal::WentWrong(_)))), "{summary:?}");
    assert_eq!(summary.clicks, 1);
}

#[test]
fn a_slow_opponent_is_awaited_with_the_mouse_free() {
    let mut app = noughts(2);
    app.delay = seconds(100);
    let mut sim = Sim::new(app);
    assert_eq!(finish(&mut sim, &[]).ignored, 0);
    assert!(sim.events.contains(&Event::OpponentsTurn));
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
            finish(&mut Sim::new(app), &[]);
        }
    }
}

#[test]
fn a_lost_click_is_made_again_even_where_its_preview_looks_real() {
    for mut sim in both_games().map(Sim::new) {
        (sim.app.preview, sim.loses_next) = (1.0, 1);
        sim.changes.push((2, |sim| sim.loses_next = 2));
        assert_eq!(finish(&mut sim, &[]).clicks, sim.app.moves() + 3);
    }
}

#[test]
fn a_lost_click_is_not_repeated_where_nothing_shows_that_the_app_is_alive() {
    for mut sim in both_games().map(Sim::new) {
        sim.changes.push((2, |sim| sim.loses_next = 1));
        let summary = run(&mut sim, &[]);
        assert_eq!((summary.ending, summary.clicks), (Err(Halt::NoAnswer), 3));
    }
}

#[test]
fn a_table_that_shows_the_pointer_and_takes_no_piece_gets_two_clicks() {
    for mut sim in both_games().map(Sim::new) {
        (sim.app.preview, sim.loses_next) = (1.0, usize::MAX);
        let summary = run(&mut sim, &[]);
        assert!(summary.ending.is_err() && summary.clicks == 2, "{summary:?}");
    }
}

#[test]
fn a_piece_that_flickers_is_not_clicked_twice() {
    for mut app in both_games() {
        app.flicker = Duration::from_millis(400);
        finish(&mut Sim::new(app), &[]);
    }
}

#[test]
fn an_undo_is_followed() {
    let undo_one: fn(&mut RowApp) = |app| app.undo();
    for undo in [undo_one, |app| (0..2).for_each(|_| app.undo()), |app| (0..3).for_each(|_| app.undo())] {
        let mut app = wooden(Style::Cells);
        app.twists = vec![(7, undo)];
        finish(&mut Sim::new(app), &[]);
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
        finish(&mut Sim::new(app), &[]);
    }
}

#[test]
fn a_new_game_is_played_with_the_side_that_it_gives_us() {
    for mut app in both_games() {
        app.twists = vec![(3, |app| {
            (0..3).for_each(|_| app.undo());
            app.human = Side::O;
        })];
        let mut sim = Sim::new(app);
        finish(&mut sim, &[]);
        assert_eq!(sim.app.human, Side::O);
    }
}

/// Whatever we play, the opponent can win with the next move.
fn lost_position() -> Sim<RowApp> {
    let mut app = noughts(3);
    (app.board, app.turn, app.human, app.careful) = ("x.o/.o./x.x".parse().unwrap(), Side::O, Side::O, true);
    Sim::new(app)
}

#[test]
fn a_lost_position_is_played_out_and_reported() {
    for (final_cover, tag) in [(None, "lost"), (Some((Cover::Dialog, false)), "unconfirmed")] {
        let mut sim = lost_position();
        sim.final_cover = final_cover;
        let summary = run(&mut sim, &[]);
        assert_eq!((summary.tag(), summary.ending), (tag, Ok(Outcome::Lost)));
    }
}

#[test]
fn a_covered_board_on_the_opponents_turn_is_waited_for() {
    let covers: [crate::device::Change<RowApp>; 2] = [
        |sim| sim.intruder = Some((Intruder::Window(sim.board()), sim.now + ms(600)..sim.now + seconds(200))),
        |sim| sim.cover = Some((Cover::Dialog, sim.now + ms(600)..sim.now + seconds(10))),
    ];
    for cover in covers {
        let mut sim = lost_position();
        sim.app.delay = seconds(210);
        sim.changes.push((3, cover));
        assert_eq!(run(&mut sim, &[]).tag(), "lost");
        assert!(sim.events.contains(&Event::BoardLost));
    }
}

#[test]
fn a_dialog_that_eats_the_winning_click_gives_no_win() {
    for cover in [Cover::Dialog, Cover::Toast] {
        for seed in 0..6 {
            let mut sim = Sim::new(noughts(seed));
            sim.final_cover = Some((cover, true));
            let tag = run(&mut sim, &[]).tag();
            assert!(tag != "won" || sim.app.outcome() == Some(Outcome::Won), "{cover:?}, seed {seed}");
        }
    }
}

#[test]
fn a_finished_game_is_not_reported_as_ours() {
    let mut app = noughts(3);
    app.board = "xxx/oo./...".parse().unwrap();
    assert_eq!(run(&mut Sim::new(app), &[]).ending, Err(Halt::Refused(Refusal::AlreadyOver)));
}

#[test]
fn two_moves_at_once_by_the_opponent_stop_the_game() {
    let mut app = wooden(Style::Crossings);
    app.twists = vec![(3, |app| {
        (0..3).for_each(|col| app.board[Cell::new(0, col)] = Some(Side::O));
        app.turn = Side::X;
    })];
    let ending = run(&mut Sim::new(app), &[]).ending;
    assert!(matches!(ending, Err(Halt::Refused(Refusal::Unexplained(_)))), "{ending:?}");
}

#[test]
fn a_move_that_would_win_for_the_side_we_guessed_is_no_win_for_the_side_we_are() {
    let mut app = noughts(3);
    (app.board, app.turn, app.human, app.careful) = ("xx./oo./...".parse().unwrap(), Side::O, Side::O, true);
    let mut sim = Sim::new(app);
    let summary = run(&mut sim, &[]);
    assert_eq!(summary.ending.map(Some), Ok(sim.app.outcome()), "{}", sim.app.board);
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
    let ending = run(&mut Sim::new(app), &[]).ending;
    assert!(matches!(ending, Err(Halt::Refused(Refusal::Unexplained(_)))), "{ending:?}");
}

#[test]
fn a_piece_that_stays_half_drawn_while_the_opponent_thinks_is_outwaited() {
    for seed in 0..6 {
        let mut app = noughts(seed);
        (app.freezes, app.preview, app.delay) = (true, 0.61, seconds(14));
        finish(&mut Sim::new(app), &[]);
    }
}

#[test]
fn a_second_click_that_confirms_a_move_is_learnt_once() {
    for (on_phone, preview) in [(true, 0.0), (false, 0.0), (false, 0.25)] {
        let app = RowApp { wants_two_clicks: true, preview, ..wooden(Style::Crossings) };
        let mut sim = if on_phone { Sim::new(app).on_phone() } else { Sim::new(app) };
        assert_eq!(finish(&mut sim, &[]).clicks, 2 * sim.app.moves());
        let mut waits = sim.inputs.chunks(2).skip(2).map(|pair| pair[1].0 - pair[0].0);
        assert!(waits.all(|wait| wait < ms(1400)), "{:?}", sim.inputs);
    }
}

#[test]
fn clicks_that_land_a_row_off_are_reported_and_aimed_better() {
    for slip in [-0.7, 0.6] {
        let mut app = RowApp { slip, ..wooden(Style::Crossings) };
        [Cell::new(5, 5), Cell::new(9, 9)].into_iter().for_each(|cell| app.place(cell));
        let mut sim = Sim::new(app);
        finish(&mut sim, &[]);
        let remarks = sim.events.iter().filter_map(Event::message).filter(|words| words.contains("landed on"));
        assert_eq!(remarks.count(), 1, "{slip}");
    }
}

#[test]
fn an_end_that_flashes_for_ever_is_reported() {
    for mut app in both_games() {
        app.celebrates = true;
        let mut sim = Sim::new(app);
        assert!(finish(&mut sim, &[]).time < seconds(60));
    }
}

#[test]
fn play_goes_on_after_a_line_that_the_app_takes_for_no_win() {
    let lines = [(Rule::Caro, "oxx.xxo"), (Rule::ExactlyFive, "xxx.xx."), (Rule::FiveOrMore, "oxx.xxo")];
    for (rule, line) in lines {
        let mut app = RowApp { rule, ..wooden(Style::Crossings) };
        for (col, symbol) in (2..).zip(line.chars()) {
            app.board[Cell::new(2, col)] = Side::BOTH.into_iter().find(|side| side.symbol() == symbol);
        }
        for col in 0..app.board.count(Side::X) - app.board.count(Side::O) {
            app.board[Cell::new(10 - col % 2 * 2, 1 + 2 * col)] = Some(Side::O);
        }
        let mut sim = Sim::new(app);
        let summary = finish(&mut sim, &[]);
        assert_eq!((summary.tag(), summary.clicks > 1), ("won", rule != Rule::FiveOrMore), "{rule:?}");
    }
}

#[test]
fn a_floating_button_on_a_corner_is_played_around() {
    for stones in [&[Cell::new(4, 4), Cell::new(5, 5)][..], &[]] {
        let mut app = wooden(Style::Crossings);
        stones.iter().for_each(|&cell| app.place(cell));
        app.button = Some(app.theme.grid.point(10.9, 11.1));
        assert_eq!(finish(&mut Sim::new(app), &[]).ending, Ok(Outcome::Won));
    }
}
