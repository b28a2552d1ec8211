//! Each game's practice model is played on the simulated device.

use gridling::practice::PRACTICE_GAMES;

use crate::apps::App;
use crate::apps::practice::PracticeApp;
use crate::device::{Intruder, Sim, Tally, ms, seconds};

#[test]
fn every_practice_game_is_played_to_its_end_through_a_lost_move_and_another_window() {
    for &(game, deal) in PRACTICE_GAMES {
        let mut sim = Sim::new(PracticeApp::new(game, deal, 7));
        (sim.frame_time, sim.think) = (ms(33), ms(20));
        sim.changes.push((1, |sim| sim.intruder = Some((Intruder::Window(sim.board()), sim.for_the_next(seconds(2))))));
        sim.changes.push((2, |sim| sim.loses_next = 1));
        let summary = sim.play(ms(0));
        assert!(summary.ignored >= 1 && sim.app.outcome().is_some(), "{}: {summary:?}", game.name());
        assert_eq!((summary.ending.ok(), &sim.tally), (sim.app.outcome(), &Tally::default()), "{}", game.name());
    }
}
