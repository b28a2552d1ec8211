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
use support::screens::inarow::Theme;
use support::screens::tiles::Skin;

use crate::apps::App;
use crate::apps::inarow::RowApp;
use crate::apps::sudoku::{Habit, SudokuApp, Way};
use crate::apps::tiles::{Hover, TilesApp};
use crate::device::Sim;

/// Asks for the next step at each pause, until `most` are made. Gives the ending, if the game has one, and the pauses.
fn step(app: &mut dyn Device, game: &'static dyn Game, most: usize) -> (Option<Outcome>, usize) {
    let (mut driver, controls, mut pauses) = (Request::new(game).find_on(app).unwrap(), Controls::default(), 0);
    let mut listen = |event| {
        if event == Event::Stepped {
            pauses += 1;
            if pauses < most { controls.resume() } else { controls.stop() }
        }
    };
    (player::step(app, &mut driver, &controls, Duration::ZERO, &mut listen).ending.ok(), pauses)
}

#[test]
fn a_step_in_color_tiles_is_one_click_that_worked() {
    let small = || Sim::new(TilesApp::new(Skin::Today, Board::deal_sized(Size { cols: 23, rows: 15 }, &[6; 5], 3)));
    let mut sim = small();
    (sim.loses_next, sim.app.hover) = (1, Hover::Cell);
    assert_eq!(step(&mut sim, &Tiles, 3), (None, 3));
    assert_eq!((sim.inputs.len(), sim.tally.wrong), (4, 0), "the lost click is no step");
    let mut sim = small();
    assert_eq!(step(&mut sim, &Tiles, usize::MAX), (Some(Outcome::Cleared { score: 30 }), sim.inputs.len() - 1));
}

#[test]
fn a_step_in_sudoku_is_one_digit_whatever_it_takes_to_enter() {
    for (way, habit, touch_only) in [
        (Way::Keys, Habit::Picker, false),
        (Way::CellFirst, Habit::Hovers, false),
        (Way::DigitFirst, Habit::Preselects, true),
    ] {
        let mut sim = Sim::new(SudokuApp::new(2, 50, way, &[habit]));
        if touch_only {
            sim = sim.on_phone();
        }
        let before = sim.app.screen.board.filled().count();
        assert_eq!(step(&mut sim, &Sudoku, 5), (None, 5), "{way:?} {:?}", sim.inputs);
        sim.sleep(Duration::from_secs(2));
        assert_eq!((sim.app.screen.board.filled().count() - before, sim.tally.wrong), (5, 0), "{way:?}");
    }
}

#[test]
fn parking_the_pointer_is_no_step_and_the_side_is_kept_between_steps() {
    let noughts = || {
        let mut sim = Sim::new(RowApp::new(Theme::tictactoe(1), 1));
        (sim.app.human, sim.app.turn, sim.app.careful, sim.app.preview) = (Side::O, Side::O, true, 1.0);
        sim
    };
    let mut sim = noughts();
    assert_eq!((step(&mut sim, &TicTacToe, 2), sim.app.board.count(Side::O)), ((None, 2), 2));
    let mut sim = noughts();
    let (ending, _) = step(&mut sim, &TicTacToe, usize::MAX);
    assert!(
        ending == sim.app.outcome() && matches!(ending, Some(Outcome::Won | Outcome::Drawn)) && sim.tally.wrong == 0
    );
}
