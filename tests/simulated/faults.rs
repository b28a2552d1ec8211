//! Every fault, in every game. A game that is added to `GAMES` is played here too.

use std::time::Duration;

use gridling::device::{Person, SystemKind};
use gridling::geometry::{Gesture, PixelRect};
use gridling::player::{Event, Halt, Obstacle, Summary};
use support::seeds;

use crate::apps::{self, App, GAMES};
use crate::device::{Change, Cover, Intruder, Sim, Tally, ms, seconds};

type AnySim = Sim<dyn App>;

const DEFAULT: Duration = ms(300);
const BOTH: &[Duration] = &[Duration::ZERO, DEFAULT];

#[derive(Clone, Copy, PartialEq)]
enum On {
    Desktop,
    Phone,
    Both,
}

/// Plays each sample of each game at each of `intervals`, after `prepare`, and fails with all that `check` rejects.
#[track_caller]
fn in_every_game(
    on: On,
    intervals: &[Duration],
    prepare: impl Fn(&mut AnySim),
    check: impl Fn(&AnySim, &Summary) -> bool,
) {
    let devices = [On::Desktop, On::Phone].into_iter().filter(|&device| on == device || on == On::Both);
    let mut failures = Vec::new();
    for (device, seed) in devices.flat_map(|device| seeds(1).map(move |seed| (device, seed + 1))) {
        for (&game, &interval) in GAMES.iter().flat_map(|game| intervals.iter().map(move |interval| (game, interval))) {
            for (number, app) in apps::samples(game, seed, device == On::Phone).into_iter().enumerate() {
                let mut sim = if device == On::Phone { Sim::boxed(app).on_phone() } else { Sim::boxed(app) };
                sim.reseed(seed);
                prepare(&mut sim);
                let summary = sim.play(interval);
                if !check(&sim, &summary) {
                    let Sim { system, tally, under_way, inputs, .. } = &sim;
                    failures.push(format!(
                        "{} {number} on {system:?}, seed {seed}, {interval:?}: {summary:?}, {tally:?}, {under_way} under way, {} sent, {} made",
                        game.name(),
                        inputs.len(),
                        sim.app.moves()
                    ));
                }
            }
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

fn after_two_moves(change: Change<dyn App>) -> impl Fn(&mut AnySim) {
    move |sim| sim.changes.push((2, change))
}

/// Whether no input went wrong, but for what was under way as the screen changed.
fn is_clean(sim: &AnySim) -> bool {
    let most = if sim.controls.interval() < DEFAULT { 16 } else { 1 };
    sim.tally == Tally::default() && sim.under_way <= most && sim.changes.is_empty()
}

/// Whether the game was also played to its end, and that was reported as seen.
fn is_finished(sim: &AnySim, summary: &Summary) -> bool {
    is_clean(sim)
        && summary.expected().is_none()
        && summary.ending.clone().ok().is_some_and(|ending| Some(ending) == sim.app.outcome())
}

fn sent_during(sim: &AnySim, time: &std::ops::Range<Duration>) -> usize {
    sim.inputs.iter().filter(|(at, _)| *at > time.start && *at < time.end).count()
}

#[test]
fn with_no_fault_no_move_is_taken_for_ignored() {
    // The first key may be a try in a game that has only a keypad.
    in_every_game(On::Both, BOTH, |_| {}, |sim, summary| is_finished(sim, summary) && summary.ignored <= 1);
}

#[test]
fn lost_input_is_made_again_or_asked_about() {
    let is_asked = |summary: &Summary| matches!(summary.ending, Err(Halt::NoAnswer | Halt::KeyWentAstray));
    in_every_game(
        On::Both,
        BOTH,
        |sim| sim.loss = 0.15,
        |sim, summary| is_finished(sim, summary) || (is_clean(sim) && is_asked(summary)),
    );
    in_every_game(On::Desktop, BOTH, after_two_moves(|sim| sim.loses_next = 1), is_finished);
}

#[test]
fn a_running_clock_shows_that_a_tap_was_lost() {
    let prepare = |sim: &mut AnySim| {
        sim.has_clock = true;
        sim.changes.push((2, |sim| sim.loses_next = 1));
    };
    in_every_game(On::Phone, &[DEFAULT], prepare, is_finished);
}

#[test]
fn late_input_is_not_sent_twice() {
    for lag in [ms(120), ms(700)] {
        in_every_game(On::Both, BOTH, |sim| sim.lag = lag, is_finished);
    }
}

#[test]
fn a_slow_game_that_reads_the_pointer_once_a_frame_gets_no_wrong_click() {
    let prepare = |sim: &mut AnySim| (sim.frame_time, sim.polls_pointer, sim.capture_time) = (ms(91), true, ms(2));
    in_every_game(On::Desktop, &[Duration::ZERO, ms(50), DEFAULT], prepare, is_finished);
}

#[test]
fn a_game_that_swallows_the_click_that_focuses_it_is_played() {
    for system in [SystemKind::Mac, SystemKind::X11] {
        let prepare = |sim: &mut AnySim| (sim.swallows_focus_click, sim.system) = (true, system);
        in_every_game(On::Desktop, &[DEFAULT], prepare, is_finished);
    }
}

#[test]
fn a_game_that_needs_a_long_press_gets_one() {
    in_every_game(On::Desktop, BOTH, |sim| sim.least_press = ms(45), is_finished);
    let check = |sim: &AnySim, summary: &Summary| is_finished(sim, summary) && summary.ignored <= 1;
    in_every_game(On::Desktop, &[DEFAULT], |sim| sim.least_press = ms(45), check);
}

#[test]
fn nothing_is_repeated_in_a_freeze() {
    let freezes: [Change<dyn App>; 2] = [
        |sim| sim.frozen = sim.now + ms(20)..sim.now + seconds(4),
        |sim| sim.frozen = sim.now + ms(800)..sim.now + seconds(11),
    ];
    let has_no_repeat = |sim: &AnySim| {
        let frozen: Vec<Gesture> =
            sim.inputs.iter().filter(|(at, _)| sim.frozen.contains(at)).map(|&(_, gesture)| gesture).collect();
        // A keypad's key serves every cell of a batch.
        let on_board = |gesture: &&Gesture| matches!(gesture, Gesture::Click(pos) if sim.board().contains(*pos));
        frozen.iter().filter(on_board).all(|gesture| frozen.iter().filter(|other| other.is_like(*gesture)).count() == 1)
    };
    for freeze in freezes {
        in_every_game(On::Both, BOTH, after_two_moves(freeze), |sim, summary| {
            is_finished(sim, summary) && has_no_repeat(sim)
        });
    }
}

#[test]
fn a_game_that_reads_the_pointer_late_gets_no_wrong_click_after_a_freeze() {
    let prepare = |sim: &mut AnySim| {
        (sim.frame_time, sim.polls_pointer) = (ms(33), true);
        sim.changes.push((2, |sim| sim.frozen = sim.now + ms(50)..sim.now + seconds(6)));
    };
    // A click that only selects a cell lands on the clue that the pointer is parked on, and never shows.
    let is_asked =
        |sim: &AnySim, summary: &Summary| sim.app.game().has_keypad() && summary.ending == Err(Halt::NoAnswer);
    in_every_game(On::Desktop, BOTH, prepare, |sim, summary| {
        is_finished(sim, summary) || (is_clean(sim) && is_asked(sim, summary))
    });
}

#[test]
fn nothing_is_repeated_in_a_freeze_from_the_start() {
    let check = |sim: &AnySim, summary: &Summary| is_clean(sim) && (is_finished(sim, summary) || sim.inputs.len() <= 2);
    in_every_game(On::Both, &[DEFAULT], |sim| sim.frozen = Duration::ZERO..seconds(9), check);
}

#[test]
fn a_game_that_stays_frozen_is_asked_about() {
    let freeze: Change<dyn App> = |sim| sim.frozen = sim.now + ms(20)..Duration::MAX;
    let check =
        |sim: &AnySim, summary: &Summary| summary.ending == Err(Halt::NoAnswer) && sent_during(sim, &sim.frozen) <= 4;
    let at_our_turn = |sim: &mut AnySim| {
        sim.changes.push((2, freeze));
        // An opponent who never moves is waited for, so this one has answered before the freeze.
        sim.app.hasten();
    };
    in_every_game(On::Both, &[DEFAULT], at_our_turn, check);
}

#[test]
fn a_still_picture_gets_two_tries_at_most() {
    let check = |sim: &AnySim, summary: &Summary| {
        summary.ending.is_err() && (1..=2).contains(&sim.inputs.len()) && is_clean(sim)
    };
    in_every_game(On::Both, BOTH, |sim| sim.is_picture = true, check);
}

#[test]
fn a_board_that_goes_with_the_first_click_has_no_result() {
    let prepare = |sim: &mut AnySim| {
        sim.changes.push((0, |sim| sim.cover = Some((Cover::Advert, sim.now..Duration::MAX))));
    };
    in_every_game(On::Phone, &[DEFAULT], prepare, |sim, summary| {
        summary.ending == Err(Halt::BoardGone) && sim.inputs.len() == 1
    });
}

#[test]
fn a_cover_is_waited_out() {
    let covers: [Change<dyn App>; 2] = [
        |sim| sim.cover = Some((Cover::Dialog, sim.for_the_next(seconds(4)))),
        |sim| sim.cover = Some((Cover::Advert, sim.for_the_next(seconds(4)))),
    ];
    for cover in covers {
        let check = |sim: &AnySim, summary: &Summary| {
            // At a short interval a phone gets a batch of taps on one picture.
            let may_stray = sim.is_phone() && sim.controls.interval() < DEFAULT;
            summary.ending.clone().ok() == sim.app.outcome()
                && sim.tally.wrong == 0
                && (may_stray || sim.tally.astray + sim.under_way <= 3)
        };
        in_every_game(On::Both, BOTH, after_two_moves(cover), check);
    }
}

#[test]
fn an_advert_gets_one_move_at_the_default_interval_whenever_it_comes() {
    for delay in (0..700).step_by(70) {
        let prepare = |sim: &mut AnySim| sim.cover = Some((Cover::Advert, ms(5000 + delay)..ms(9000)));
        let check = |sim: &AnySim, summary: &Summary| {
            // A digit is two taps.
            let most = if sim.app.game().has_keypad() { 2 } else { 1 };
            (summary.ending.is_ok() || summary.ending == Err(Halt::NoAnswer))
                && sim.tally.wrong == 0
                && sim.tally.astray <= most
        };
        in_every_game(On::Phone, &[DEFAULT], prepare, check);
    }
}

#[test]
fn no_gesture_reaches_another_program() {
    let intruders: [Change<dyn App>; 4] = [
        |sim| sim.intruder = Some((Intruder::Window(sim.board()), sim.for_the_next(seconds(6)))),
        |sim| sim.intruder = Some((Intruder::ClearWindow, sim.for_the_next(seconds(6)))),
        |sim| sim.intruder = Some((Intruder::Launcher, sim.for_the_next(seconds(6)))),
        |sim| sim.intruder = Some((Intruder::ScreenLock, sim.now + ms(150)..sim.now + seconds(6))),
    ];
    for intruder in intruders {
        in_every_game(On::Desktop, BOTH, after_two_moves(intruder), is_finished);
    }
}

#[test]
fn a_window_or_a_grab_that_stays_is_named() {
    for (intruder, obstacle) in [(Intruder::ClearWindow, Obstacle::OtherWindow), (Intruder::ScreenLock, Obstacle::Grab)]
    {
        let prepare = |sim: &mut AnySim| sim.intruder = Some((intruder, Duration::ZERO..Duration::MAX));
        let check =
            |sim: &AnySim, summary: &Summary| summary.ending == Err(Halt::Blocked(obstacle)) && sim.inputs.is_empty();
        in_every_game(On::Desktop, &[DEFAULT], prepare, check);
    }
}

#[test]
fn a_chat_box_in_the_games_window_gets_one_key_at_most() {
    let check = |sim: &AnySim, summary: &Summary| match sim.tally.astray + sim.under_way {
        0 => is_finished(sim, summary),
        strays => strays == 1 && summary.ending == Err(Halt::KeyWentAstray),
    };
    in_every_game(On::Desktop, BOTH, after_two_moves(|sim| sim.chat = sim.now..Duration::MAX), check);
}

#[test]
fn the_focus_is_not_taken_from_someone_who_has_gone_to_another_window() {
    let check = |sim: &AnySim, summary: &Summary| {
        is_finished(sim, summary)
            && summary.time > seconds(40)
            && sim.events.contains(&Event::Blocked(Obstacle::Elsewhere))
    };
    in_every_game(On::Desktop, BOTH, after_two_moves(|sim| sim.away = sim.for_the_next(seconds(40))), check);
}

#[test]
fn nothing_is_sent_while_someone_types() {
    let check = |sim: &AnySim, summary: &Summary| {
        let (_, typing) = sim.person.clone().unwrap();
        is_finished(sim, summary) && sent_during(sim, &(typing.start..typing.end + seconds(2))) == 0
    };
    in_every_game(
        On::Desktop,
        BOTH,
        after_two_moves(|sim| sim.person = Some((Person::Typed, sim.for_the_next(seconds(5))))),
        check,
    );
    in_every_game(On::Desktop, &[DEFAULT], |sim| sim.person = Some((Person::Typed, Duration::ZERO..seconds(5))), check);
}

#[test]
fn nothing_is_sent_while_a_modifier_is_down() {
    let check = |sim: &AnySim, summary: &Summary| is_finished(sim, summary) && sent_during(sim, &sim.modifier) == 0;
    in_every_game(On::Desktop, BOTH, after_two_moves(|sim| sim.modifier = sim.for_the_next(ms(1900))), check);
}

#[test]
fn nothing_follows_a_stop() {
    for (person, halt) in [(Person::PressedEscape, Halt::Escape), (Person::SentSignal, Halt::Stopped)] {
        let check = |sim: &AnySim, summary: &Summary| {
            summary.ending == Err(halt.clone()) && sent_during(sim, &(ms(240)..Duration::MAX)) == 0 && sim.now < ms(340)
        };
        in_every_game(On::Desktop, BOTH, |sim| sim.person = Some((person, ms(240)..Duration::MAX)), check);
    }
}

#[test]
fn a_moved_window_is_followed() {
    in_every_game(On::Desktop, &[DEFAULT], after_two_moves(|sim| sim.origin = [53, 27]), is_finished);
}

#[test]
fn a_board_that_goes_with_the_last_move_gives_an_unconfirmed_result() {
    for eats_the_move in [false, true] {
        let check = |sim: &AnySim, summary: &Summary| {
            let is_right =
                if eats_the_move { sim.app.outcome().is_none() } else { summary.expected() == sim.app.outcome() };
            summary.tag() == "unconfirmed" && is_right && sim.tally == Tally::default()
        };
        let prepare = |sim: &mut AnySim| sim.final_cover = Some((Cover::Advert, eats_the_move));
        in_every_game(On::Both, BOTH, prepare, check);
    }
}

#[test]
fn a_board_that_goes_sooner_gives_no_result() {
    let check = |_: &AnySim, summary: &Summary| summary.ending == Err(Halt::BoardGone);
    let prepare =
        |sim: &mut AnySim| sim.changes.push((1, |sim| sim.cover = Some((Cover::Advert, sim.now..Duration::MAX))));
    in_every_game(On::Both, &[DEFAULT], prepare, check);
}

#[test]
fn a_window_on_a_corner_of_the_board_gets_no_click() {
    let corner: Change<dyn App> = |sim| {
        let board = sim.board();
        let corner = PixelRect { x: board.x + board.width / 2, y: board.y + board.height / 2, ..board };
        sim.intruder = Some((Intruder::Window(corner), sim.for_the_next(seconds(8))));
    };
    in_every_game(On::Desktop, BOTH, after_two_moves(corner), is_finished);
}
