//! The real player against simulated apps. No test allows a wrong digit, even for a moment.

use std::time::Duration;

use gridling::device::Device;
use gridling::device::record::{Recorder, Replay};
use gridling::games::sudoku::Sudoku;
use gridling::games::{Outcome, Refusal};
use gridling::geometry::PixelRect;
use gridling::player::{self, Controls, Halt, Request};

use crate::app::{App, Habit, Habit::*, Way};
use crate::draw::{PADS, Pad};
use crate::seeds;

const KEY_APPS: &[&[Habit]] = &[
    &[Deselects],
    &[Picker, Preselects, VanishesWhenSolved],
    &[Hovers, IgnoresClues, Preselects, TintsPeers, Erases],
    &[HidesSelection],
];
const CELL_FIRST_APPS: &[&[Habit]] = &[
    &[Preselects, TintsPeers, Erases, HidesFinishedKeys, VanishesWhenSolved],
    &[Preselects, IgnoresClues, Outlines, Deselects],
    &[AutoMarks, TintsPeers, Hovers],
    &[Reflows],
];
const DIGIT_FIRST_APPS: &[&[Habit]] = &[
    &[Preselects, Hovers],
    &[Deselects, Erases, Preselects, AutoMarks],
    &[Advances, HidesFinishedKeys, VanishesWhenSolved],
];

/// Plays each of `apps` after `prepare`, and returns the games that were left unfinished.
fn play_all(way: Way, apps: &[&[Habit]], usual: u64, prepare: impl Fn(&mut App)) -> Vec<String> {
    let mut unfinished = Vec::new();
    for (seed, habits) in seeds(usual).flat_map(|seed| (seed * 10..).zip(apps)) {
        let mut app = App::new(seed, 42, way, habits);
        app.theme.pad = if habits.contains(&Reflows) { Pad::Row } else { PADS[seed as usize % PADS.len()] };
        app.theme.counts = seed % 4 == 1;
        // Beside an app that takes keys, a keypad is only labels.
        if way == Way::Keys && seed % 3 != 0 {
            app.theme.pad = Pad::None;
        }
        prepare(&mut app);
        let ending = app.play(&[]).ending;
        let game = format!("{way:?} {habits:?}, seed {seed}: {ending:?}");
        assert_eq!(app.faults, 0, "{game}");
        if ending != Ok(Outcome::Solved) || app.screen.board != app.solution {
            unfinished.push(game);
        }
    }
    unfinished
}

fn finishes_all(touch_only: bool, usual: u64, prepare: impl Fn(&mut App)) {
    let kinds = [(Way::CellFirst, CELL_FIRST_APPS), (Way::DigitFirst, DIGIT_FIRST_APPS), (Way::Keys, KEY_APPS)];
    let prepare = |app: &mut App| {
        app.touch_only = touch_only;
        prepare(app);
    };
    let possible = kinds.into_iter().filter(|(way, _)| !touch_only || *way != Way::Keys);
    let unfinished: Vec<_> = possible.flat_map(|(way, apps)| play_all(way, apps, usual, prepare)).collect();
    assert!(unfinished.is_empty(), "{unfinished:#?}");
}

#[test]
fn learns_every_way_of_entry() {
    finishes_all(false, 1, |_| {});
    finishes_all(true, 1, |_| {});
}

#[test]
fn one_gesture_in_ten_may_be_lost_on_a_desktop() {
    finishes_all(false, 2, |app| app.loss = 0.1);
}

#[test]
fn one_tap_in_ten_may_be_lost_on_a_phone() {
    finishes_all(true, 2, |app| app.loss = 0.1);
}

#[test]
fn a_slow_app_does_not_teach_the_wrong_way() {
    finishes_all(false, 1, |app| app.lag = Duration::from_millis(400));
    finishes_all(true, 1, |app| app.lag = Duration::from_millis(400));
}

#[test]
fn finishes_a_half_filled_puzzle_without_touching_its_entries() {
    finishes_all(false, 1, |app| {
        let entered: Vec<_> = app.screen.board.empty().skip(1).step_by(2).collect();
        entered.into_iter().for_each(|at| app.screen.board.0[at] = app.solution.0[at]);
    });
}

#[test]
fn waits_while_a_blank_window_lies_over_the_board() {
    finishes_all(false, 1, |app| {
        let window = PixelRect::between(app.theme.grid().point(4.4, 4.4), app.theme.grid().point(8.0, 8.0));
        // It opens while the first digit is awaited, when no click is on its way.
        app.pop_up = Some((window, Duration::from_millis(200)..Duration::from_secs(4)));
    });
}

#[test]
fn a_cell_that_the_person_selects_in_a_pause_gets_no_digit_of_another() {
    for (way, habits) in [(Way::Keys, &[TintsPeers][..]), (Way::CellFirst, &[HidesSelection])] {
        for gestures in 1..22 {
            let mut app = App::new(7, 66, way, habits);
            app.meddles_after = Some(gestures);
            assert_eq!((app.play(&[]).ending, app.faults), (Ok(Outcome::Solved), 0), "{way:?} after {gestures}");
        }
    }
}

#[test]
fn a_recorded_run_replays_at_any_pace() {
    for way in [Way::Keys, Way::CellFirst, Way::DigitFirst] {
        let (mut app, request) = (App::new(8, 62, way, &[Hovers]), Request::new(&Sudoku));
        app.loss = 0.1;
        let play = |device: &mut dyn Device, interval| {
            player::find_and_play(device, &request, &Controls::new(interval), Duration::ZERO, &mut |_| {})
        };
        let mut recorder = Recorder::new(&mut app);
        let original = play(&mut recorder, Duration::ZERO);
        let mut replay = Replay::new(recorder.finish(request.setup(Duration::ZERO), original.to_string()));
        let again = play(&mut replay, Duration::from_millis(700));
        assert_eq!(
            (again.ending, again.clicks, replay.is_complete()),
            (Ok(Outcome::Solved), original.clicks, true),
            "{way:?}"
        );
    }
}

#[test]
fn a_phone_needs_few_looks() {
    for (way, habits) in [(Way::CellFirst, CELL_FIRST_APPS[0]), (Way::CellFirst, &[Outlines]), (Way::DigitFirst, &[])] {
        let habits: Vec<_> = habits.iter().copied().filter(|&habit| habit != VanishesWhenSolved).collect();
        let mut app = App::new(3, 26, way, &habits);
        app.touch_only = true;
        assert_eq!(app.screen.board.empty().count(), 55);
        assert_eq!(app.play(&[]).ending, Ok(Outcome::Solved));
        assert!(app.looks <= 20, "{way:?} {habits:?}: {} looks, {} taps", app.looks, app.gestures);
    }
}

#[test]
fn takes_the_way_that_the_person_chose() {
    for (way, name) in [(Way::Keys, "keys"), (Way::CellFirst, "cell-first"), (Way::DigitFirst, "digit-first")] {
        let mut app = App::new(4, 60, way, &[Preselects]);
        assert_eq!(app.play(&[("entry", name)]).ending, Ok(Outcome::Solved), "{name}");
        assert_eq!((app.faults, app.screen.board), (0, app.solution));
    }
    let mut app = App::new(4, 60, Way::CellFirst, &[]);
    assert_eq!(app.play(&[("entry", "keys")]).ending, Err(Refusal::NoKeypad.into()));
    assert_eq!(app.screen.board, app.screen.clues);
}

#[test]
fn notices_notes_mode() {
    for way in [Way::Keys, Way::CellFirst, Way::DigitFirst] {
        for habits in [&[NotesMode][..], &[NotesMode, AutoMarks, TintsPeers]] {
            let mut app = App::new(5, 30, way, habits);
            assert_eq!(app.play(&[]).ending, Err(Refusal::NotesMode.into()), "{way:?} {habits:?}");
            assert_eq!(app.faults, 0);
        }
    }
}

#[test]
fn touches_nothing_unless_the_solution_is_the_only_one() {
    let refusal = |change: &dyn Fn(&mut App)| {
        let mut app = App::new(6, 24, Way::CellFirst, &[]);
        change(&mut app);
        let ending = app.play(&[]).ending;
        assert_eq!(app.gestures, 0);
        match ending {
            Err(Halt::Refused(refusal)) => refusal,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(refusal(&|app| app.screen.board = app.screen.board.without(0..18)), Refusal::SeveralSolutions);
    assert!(matches!(refusal(&|app| app.screen.board.0[..2].fill(7)), Refusal::Conflict(cells) if cells.len() >= 2));
    let plausible_but_wrong = |app: &mut App| {
        let entries = app.screen.clues.empty().flat_map(|at| (1..=9).map(move |digit| (at, digit)));
        let mut boards = entries.filter(|&(at, digit)| digit != app.solution.0[at]).map(|(at, digit)| {
            let mut board = app.screen.clues;
            board.0[at] = digit;
            board
        });
        app.screen.board = boards.find(|board| board.conflicts().is_empty()).unwrap();
    };
    assert_eq!(refusal(&plausible_but_wrong), Refusal::NoSolution);
    assert_eq!(refusal(&|app| (app.touch_only, app.theme.pad) = (true, Pad::None)), Refusal::NoKeypad);
}

#[test]
fn fills_an_ambiguous_puzzle_when_the_person_agrees() {
    let mut app = App::new(6, 60, Way::CellFirst, &[]);
    app.screen.clues = app.screen.clues.without(0..18);
    app.screen.board = app.screen.clues;
    assert_eq!(app.play(&[("ambiguous", "play")]).ending, Ok(Outcome::Solved));
    assert!(app.screen.board.empty().count() == 0 && app.screen.board.conflicts().is_empty());
}
