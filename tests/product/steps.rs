//! One move at a time, in simulated apps.

use std::time::Duration;

use gridling::device::Device;
use gridling::games::inarow::Side;
use gridling::games::sudoku::Sudoku;
use gridling::games::tictactoe::TicTacToe;
use gridling::games::tiles::{Board, Tiles};
use gridling::games::{Game, Outcome};
use gridling::geometry::Size;
use gridling::player::{self, Controls, Event, Request};

use crate::app::{self, Habit, Way};
use crate::screen::Skin;
use crate::{game, paint, simulated};

/// Asks for the next step at each pause, until `most` are made. Gives the ending, if the game has one, and the pauses.
fn step(app: &mut dyn Device, game: &'static dyn Game, most: usize) -> (Option<Outcome>, usize) {
    let (mut session, controls, mut pauses) = (Request::new(game).find_on(app).unwrap(), Controls::default(), 0);
    let mut listen = |event| {
        if event == Event::Stepped {
            pauses += 1;
            if pauses < most { controls.resume() } else { controls.stop() }
        }
    };
    (player::step(app, session.as_mut(), &controls, Duration::ZERO, &mut listen).ending.ok(), pauses)
}

#[test]
fn a_step_in_color_tiles_is_one_click_that_worked() {
    let small = || game::Game::new(Skin::Today, Board::deal_sized(Size { cols: 23, rows: 15 }, &[6; 5], 3));
    let mut app = small();
    app.loses_next = true;
    assert_eq!(step(&mut app, &Tiles, 3), (None, 3));
    assert_eq!((app.clicks.len(), app.misses), (4, 0), "the lost click is no step");
    let mut app = small();
    assert_eq!(step(&mut app, &Tiles, usize::MAX), (Some(Outcome::Cleared { score: 30 }), app.clicks.len() - 1));
}

#[test]
fn a_step_in_sudoku_is_one_digit_whatever_it_takes_to_enter() {
    for (way, habit, touch_only) in [
        (Way::Keys, Habit::Picker, false),
        (Way::CellFirst, Habit::Hovers, false),
        (Way::DigitFirst, Habit::Preselects, true),
    ] {
        let mut app = app::App::new(2, 50, way, &[habit]);
        app.touch_only = touch_only;
        let before = app.screen.board.filled().count();
        assert_eq!(step(&mut app, &Sudoku, 5), (None, 5));
        app.sleep(Duration::from_secs(2));
        assert_eq!((app.screen.board.filled().count() - before, app.faults), (5, 0), "{way:?}");
    }
}

#[test]
fn parking_the_pointer_is_no_step_and_the_side_is_kept_between_steps() {
    let noughts = || {
        let mut app = simulated::App::new(paint::Theme::tictactoe(1), 1);
        (app.human, app.turn, app.careful, app.preview) = (Side::O, Side::O, true, 1.0);
        app
    };
    let mut app = noughts();
    assert_eq!((step(&mut app, &TicTacToe, 2), app.board.count(Side::O)), ((None, 2), 2));
    let mut app = noughts();
    let (ending, _) = step(&mut app, &TicTacToe, usize::MAX);
    assert!(ending == app.outcome() && matches!(ending, Some(Outcome::Won | Outcome::Drawn)) && app.wrong_clicks == 0);
}
