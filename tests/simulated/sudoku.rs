//! Entering digits in apps of every habit. No test allows a wrong digit, even for a moment.

use std::time::Duration;

use gridling::device::Device;
use gridling::device::record::{Recorder, Replay};
use gridling::games::sudoku::{EntryProblem, SIZE, Sudoku};
use gridling::games::{Outcome, Refusal};
use gridling::geometry::{Gesture, PixelRect};
use gridling::player::{self, Controls, Halt, Request, Summary};
use support::screens::sudoku::{PADS, Pad};
use support::seeds;

use crate::apps::App;
use crate::apps::sudoku::{Habit, Habit::*, SudokuApp, Way};
use crate::device::{Intruder, Sim, Tally, ms};

type SudokuSim = Sim<SudokuApp>;

fn sim(seed: u64, clues: usize, way: Way, habits: &[Habit]) -> SudokuSim {
    let mut sim = Sim::new(SudokuApp::new(seed, clues, way, habits));
    sim.reseed(seed);
    sim.capture_time = ms(30);
    sim
}

fn play(sim: &mut SudokuSim, chosen: &[(&str, &str)]) -> Summary {
    sim.play_with(Duration::ZERO, chosen)
}

const KEY_APPS: &[&[Habit]] = &[
    &[Deselects],
    &[Picker, Preselects, VanishesWhenSolved],
    &[Hovers, IgnoresClues, Preselects, TintsPeers, Erases],
    &[MovesOn(0), TintsPeers],
    &[MovesOn(0), Deselects, Hovers],
];
const CELL_FIRST_APPS: &[&[Habit]] = &[
    &[Preselects, TintsPeers, Erases, HidesFinishedKeys, VanishesWhenSolved],
    &[Preselects, IgnoresClues, Outlines, Deselects],
    &[AutoMarks, TintsPeers, Hovers],
    &[Reflows],
    &[MovesOn(0), Erases],
];
const DIGIT_FIRST_APPS: &[&[Habit]] = &[
    &[Preselects, Hovers],
    &[Deselects, Erases, Preselects, AutoMarks],
    &[Advances, HidesFinishedKeys, VanishesWhenSolved],
];

/// Plays each kind of app after `prepare`, at full speed and at the default interval by turns. Each
/// game has to be finished, unless it `may_stop` so.
fn plays_all(on_phone: bool, usual: u64, prepare: impl Fn(&mut SudokuSim), may_stop: fn(&Halt) -> bool) {
    let kinds = [(Way::CellFirst, CELL_FIRST_APPS), (Way::DigitFirst, DIGIT_FIRST_APPS), (Way::Keys, KEY_APPS)];
    let (mut unfinished, mut finished, mut stopped) = (Vec::new(), 0, 0);
    for (way, apps) in kinds.into_iter().filter(|(way, _)| !on_phone || *way != Way::Keys) {
        for (seed, habits) in seeds(usual).flat_map(|seed| (seed * 11..).zip(apps)) {
            let mut sim = if on_phone { sim(seed, 42, way, habits).on_phone() } else { sim(seed, 42, way, habits) };
            sim.app.theme.pad = if habits.contains(&Reflows) { Pad::Row } else { PADS[seed as usize % PADS.len()] };
            sim.app.theme.counts = seed % 4 == 1;
            // Beside an app that takes keys, a keypad is only labels.
            if way == Way::Keys && seed % 3 != 0 {
                sim.app.theme.pad = Pad::None;
            }
            prepare(&mut sim);
            let ending = sim.play(ms(seed % 2 * 300)).ending;
            let game = format!("{way:?} {habits:?}, seed {seed}: {ending:?} after {} moves", sim.app.moves());
            assert_eq!(sim.tally, Tally::default(), "{game}");
            match ending {
                Ok(Outcome::Solved) if sim.app.outcome().is_some() => finished += 1,
                Err(halt) if may_stop(&halt) => stopped += 1,
                _ => unfinished.push(format!("{game}, last {:?}", &sim.inputs[sim.inputs.len().saturating_sub(6)..])),
            }
        }
    }
    assert!(unfinished.is_empty() && finished > 2 * stopped, "{finished} finished, {stopped} stopped; {unfinished:#?}");
}

fn finishes_all(on_phone: bool, prepare: impl Fn(&mut SudokuSim)) {
    plays_all(on_phone, 1, prepare, |_| false);
}

#[test]
fn learns_every_way_of_entry() {
    finishes_all(false, |_| {});
    finishes_all(true, |_| {});
}

/// Two keys in a row that do nothing could have gone elsewhere, and under a picker no click can tell a freeze from a loss.
fn is_a_question(halt: &Halt) -> bool {
    matches!(halt, Halt::KeyWentAstray | Halt::NoAnswer)
}

#[test]
fn one_gesture_in_ten_may_be_lost_on_a_desktop() {
    plays_all(false, 2, |sim| sim.loss = 0.1, is_a_question);
}

#[test]
fn one_tap_in_ten_may_be_lost_on_a_phone() {
    plays_all(true, 2, |sim| sim.loss = 0.1, is_a_question);
}

#[test]
fn a_slow_app_does_not_teach_the_wrong_way() {
    finishes_all(false, |sim| sim.lag = ms(400));
    finishes_all(true, |sim| sim.lag = ms(400));
}

#[test]
fn finishes_a_half_filled_puzzle_without_touching_its_entries() {
    finishes_all(false, |sim| {
        let entered: Vec<_> = sim.app.screen.board.empty().skip(1).step_by(2).collect();
        entered.into_iter().for_each(|at| sim.app.screen.board.0[at] = sim.app.solution.0[at]);
    });
}

#[test]
fn waits_while_a_blank_window_lies_over_the_board() {
    finishes_all(false, |sim| {
        let window = PixelRect::between(sim.app.grid().point(4.4, 4.4), sim.app.grid().point(8.0, 8.0));
        sim.intruder = Some((Intruder::Window(window), ms(200)..ms(4000)));
    });
}

#[test]
fn a_lost_click_writes_no_wrong_digit_where_the_selection_moves_on_by_itself() {
    for (way, delay) in [Way::Keys, Way::CellFirst].into_iter().flat_map(|way| [0, 150, 450].map(|delay| (way, delay)))
    {
        for after in [1, 2, 5] {
            let mut sim = sim(3, 68, way, &[MovesOn(delay), TintsPeers]);
            sim.changes.push((after, |sim| sim.loses_next = 1));
            let ending = sim.play(ms(300)).ending;
            assert_eq!((ending, &sim.tally), (Ok(Outcome::Solved), &Tally::default()), "{way:?} {delay} {after}");
        }
    }
}

#[test]
fn an_app_that_hides_its_selection_is_played_only_if_the_person_agrees() {
    for (way, pad) in [(Way::Keys, Pad::None), (Way::Keys, Pad::Row), (Way::CellFirst, Pad::Row)] {
        let hiding = || {
            let mut sim = sim(4, 70, way, &[HidesSelection]);
            sim.app.theme.pad = pad;
            sim
        };
        let mut sim = hiding();
        assert_eq!(
            play(&mut sim, &[]).ending,
            Err(Refusal::from(EntryProblem::SelectionUnseen).into()),
            "{way:?} {pad:?}"
        );
        assert_eq!((sim.inputs.len(), &sim.tally), (2, &Tally::default()));
        let mut sim = hiding();
        let ending = play(&mut sim, &[waiver_of(EntryProblem::SelectionUnseen)]).ending;
        assert_eq!((ending, sim.tally), (Ok(Outcome::Solved), Tally::default()), "{way:?} {pad:?}");
    }
}

#[test]
fn digits_after_a_caption_are_clicked_only_if_the_person_agrees() {
    let mut links = sim(4, 70, Way::Keys, &[HasLinks]);
    links.loses_next = 1;
    assert_eq!((play(&mut links, &[]).ending, links.tally), (Ok(Outcome::Solved), Tally::default()));
    let keypad = || {
        let mut sim = sim(4, 70, Way::CellFirst, &[]);
        sim.app.theme.caption = true;
        sim
    };
    assert_eq!(play(&mut keypad(), &[]).ending, Err(Refusal::from(EntryProblem::KeypadInDoubt).into()));
    assert_eq!(play(&mut keypad(), &[waiver_of(EntryProblem::KeypadInDoubt)]).ending, Ok(Outcome::Solved));
}

#[test]
fn a_cell_that_the_person_selects_in_a_pause_gets_no_digit_of_another() {
    for (way, habits) in [(Way::Keys, &[TintsPeers][..]), (Way::CellFirst, &[Outlines])] {
        for gestures in 1..22 {
            let mut sim = sim(7, 66, way, habits);
            sim.meddling = Some((gestures, |sim| {
                let other = sim.app.screen.board.empty().max_by_key(|&at| sim.app.solution.0[at]).unwrap();
                sim.app.take(Gesture::Click(sim.app.grid().centre(SIZE.cell(other))), sim.now);
            }));
            assert_eq!(
                (play(&mut sim, &[]).ending, sim.tally.wrong),
                (Ok(Outcome::Solved), 0),
                "{way:?} after {gestures}"
            );
        }
    }
}

#[test]
fn a_recorded_run_replays_at_any_pace() {
    for way in [Way::Keys, Way::CellFirst, Way::DigitFirst] {
        let (mut game, request) = (sim(8, 62, way, &[Hovers]), Request::new(&Sudoku));
        game.changes.push((4, |game| game.loses_next = 1));
        let play = |device: &mut dyn Device, interval| {
            player::find_and_play(device, &request, &Controls::new(interval), Duration::ZERO, &mut |_| {})
        };
        let mut recorder = Recorder::new(&mut game);
        let original = play(&mut recorder, Duration::ZERO);
        let mut replay = Replay::new(recorder.finish(request.setup(Duration::ZERO), original.tag()));
        let again = play(&mut replay, Duration::from_millis(700));
        assert_eq!(
            (again.ending, again.clicks, replay.declined().is_none()),
            (Ok(Outcome::Solved), original.clicks, true),
            "{way:?}"
        );
    }
}

#[test]
fn a_phone_needs_few_looks() {
    for (way, habits) in
        [(Way::CellFirst, CELL_FIRST_APPS[0]), (Way::CellFirst, &[Outlines]), (Way::DigitFirst, &[Preselects])]
    {
        let habits: Vec<_> = habits.iter().copied().filter(|&habit| habit != VanishesWhenSolved).collect();
        let mut game = sim(3, 26, way, &habits).on_phone();
        assert_eq!(game.app.screen.board.empty().count(), 55);
        assert_eq!(play(&mut game, &[]).ending, Ok(Outcome::Solved));
        assert!(game.looks <= 20, "{way:?} {habits:?}: {} looks, {} taps", game.looks, game.inputs.len());
    }
}

#[test]
fn takes_the_way_that_the_person_chose() {
    for (way, name) in [(Way::Keys, "keys"), (Way::CellFirst, "cell-first"), (Way::DigitFirst, "digit-first")] {
        let mut game = sim(4, 60, way, &[Preselects]);
        assert_eq!(play(&mut game, &[("entry", name)]).ending, Ok(Outcome::Solved), "{name}");
        assert_eq!((game.tally.wrong, game.app.screen.board), (0, game.app.solution));
    }
    let mut game = sim(4, 60, Way::CellFirst, &[]);
    assert_eq!(play(&mut game, &[("entry", "keys")]).ending, Err(Refusal::NoWayToEnter.into()));
    assert_eq!(game.app.screen.board, game.app.screen.clues);
}

#[test]
fn notices_notes_mode() {
    for way in [Way::Keys, Way::CellFirst, Way::DigitFirst] {
        for habits in [&[NotesMode][..], &[NotesMode, AutoMarks, TintsPeers]] {
            let mut game = sim(5, 30, way, habits);
            assert_eq!(
                play(&mut game, &[]).ending,
                Err(Refusal::from(EntryProblem::NotesMode).into()),
                "{way:?} {habits:?}"
            );
            assert_eq!(game.tally.wrong, 0);
        }
    }
}

#[test]
fn touches_nothing_unless_the_solution_is_the_only_one() {
    let refusal = |change: &dyn Fn(&mut SudokuSim)| {
        let mut game = sim(6, 24, Way::CellFirst, &[]);
        change(&mut game);
        let ending = play(&mut game, &[]).ending;
        assert_eq!(game.inputs.len(), 0);
        match ending {
            Err(Halt::Refused(refusal)) => refusal,
            other => panic!("{other:?}"),
        }
    };
    assert_eq!(
        refusal(&|game| game.app.screen.board = game.app.screen.board.without(0..18)),
        Refusal::SeveralSolutions
    );
    assert!(
        matches!(refusal(&|game| game.app.screen.board.0[..2].fill(7)), Refusal::Conflict(cells) if cells.len() >= 2)
    );
    let plausible_but_wrong = |game: &mut SudokuSim| {
        let entries = game.app.screen.clues.empty().flat_map(|at| (1..=9).map(move |digit| (at, digit)));
        let mut boards = entries.filter(|&(at, digit)| digit != game.app.solution.0[at]).map(|(at, digit)| {
            let mut board = game.app.screen.clues;
            board.0[at] = digit;
            board
        });
        game.app.screen.board = boards.find(|board| board.conflicts().is_empty()).unwrap();
    };
    assert_eq!(refusal(&plausible_but_wrong), Refusal::NoSolution);
}

#[test]
fn a_phone_with_no_keypad_gets_one_tap() {
    let mut game = sim(6, 24, Way::CellFirst, &[]).on_phone();
    game.app.theme.pad = Pad::None;
    assert_eq!((play(&mut game, &[]).ending, game.inputs.len()), (Err(Refusal::NoWayToEnter.into()), 1));
}

#[test]
fn a_keypad_that_pops_up_is_played() {
    let kinds: [(&[Habit], Pad); 4] = [
        (&[KeysPopUp], Pad::Row),
        (&[KeysPopUp, HidesSelection], Pad::FiveAndFour),
        (&[Picker, Erases], Pad::None),
        (&[Picker, PickerStays, TintsPeers], Pad::None),
    ];
    for ((seed, (habits, pad)), on_phone) in (0..).zip(kinds).flat_map(|kind| [(kind, false), (kind, true)]) {
        let mut game = sim(seed, 66, Way::CellFirst, habits);
        game = if on_phone { game.on_phone() } else { game };
        game.app.theme.pad = pad;
        game.changes.push((3, |game| game.loses_next = 1));
        let ending = game.play(ms(seed % 2 * 300)).ending;
        assert_eq!((ending, game.tally), (Ok(Outcome::Solved), Tally::default()), "{habits:?}, phone: {on_phone}");
    }
}

#[test]
fn a_typed_digit_is_seen_once_it_shows() {
    for habits in [&[Picker, PickerStays][..], &[ShowsOnLeaving, AutoMarks]] {
        let mut game = sim(2, 61, Way::Keys, habits);
        game.app.theme.pad = Pad::None;
        let summary = game.play(ms(300));
        assert_eq!((&summary.ending, game.tally), (&Ok(Outcome::Solved), Tally::default()), "{habits:?}");
        assert!(summary.time < ms(20 * 1100), "the wait is learnt once: {summary:?}");
    }
}

#[test]
fn the_cells_under_a_floating_button_are_left_out_and_named() {
    let mut game = sim(2, 62, Way::CellFirst, &[]);
    let (grid, hidden) = (game.app.grid(), [70, 71, 79, 80]);
    game.app.screen.cover = Some(PixelRect::between(grid.point(7.4, 7.4), grid.point(9.1, 9.1)));
    let message = play(&mut game, &[]).to_string();
    assert!(message.contains(&format!("8,8={}", game.app.solution.0[80])), "{message}");
    assert!(game.app.screen.board.empty().all(|at| hidden.contains(&at)) && game.tally == Tally::default());
    let button = game.app.screen.cover.unwrap();
    assert!(game.inputs.iter().filter_map(|(_, input)| input.pressed_at()).all(|pos| !button.contains(pos)));
}

#[test]
fn a_floating_button_gets_no_click_after_its_cells_are_corrected() {
    let (mut game, mut request) = (sim(2, 62, Way::CellFirst, &[]), Request::new(&Sudoku));
    let (grid, clues) = (game.app.grid(), game.app.screen.clues.marks());
    let button = PixelRect::between(grid.point(7.4, 7.4), grid.point(9.1, 9.1));
    game.app.screen.cover = Some(button);
    request.corrections = [70, 71, 79, 80].map(|at| (SIZE.cell(at), clues[at].symbol)).to_vec();
    let message = game.play_as(Duration::ZERO, &request).to_string();
    assert!(message.contains(&format!("8,7={}", game.app.solution.0[79])), "{message}");
    assert!(game.inputs.iter().filter_map(|(_, input)| input.pressed_at()).all(|pos| !button.contains(pos)));
}

#[test]
fn a_keypad_that_stays_open_after_a_pause_is_moved_to_a_known_cell() {
    for gestures in 6..14 {
        let mut game = sim(3, 64, Way::CellFirst, &[Picker, PickerFollows, IgnoresClues, HidesSelection]);
        game.app.theme.pad = Pad::None;
        game.meddling = Some((gestures, |_| {}));
        assert_eq!((game.play(ms(300)).ending, game.tally.wrong), (Ok(Outcome::Solved), 0), "after {gestures}");
    }
}

#[test]
fn fills_an_ambiguous_puzzle_when_the_person_agrees() {
    let mut game = sim(6, 60, Way::CellFirst, &[]);
    game.app.screen.clues = game.app.screen.clues.without(0..18);
    game.app.screen.board = game.app.screen.clues;
    assert_eq!(play(&mut game, &[("ambiguous", "play")]).ending, Ok(Outcome::Solved));
    assert!(game.app.screen.board.empty().count() == 0 && game.app.screen.board.conflicts().is_empty());
}

fn waiver_of(problem: EntryProblem) -> (&'static str, &'static str) {
    Refusal::from(problem).waiver().map(|waiver| (waiver.key, waiver.value)).unwrap()
}

#[test]
fn a_selection_is_told_from_peers_that_are_outlined_in_its_colour() {
    for pad in [Pad::LoneNine, Pad::AfterEraser] {
        let mut game = sim(5, 50, Way::CellFirst, &[OutlinesPeers]);
        game.app.theme.pad = pad;
        let summary = game.play(ms(300));
        assert_eq!(
            (summary.ending, summary.ignored, game.tally),
            (Ok(Outcome::Solved), 1, Tally::default()),
            "{pad:?}"
        );
    }
}
