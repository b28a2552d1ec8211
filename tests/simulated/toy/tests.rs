//! What the toy gets for nothing, besides the fault suite: ways of sliding, hints, steps and `solve`.

use std::time::Duration;

use gridling::device::Device;
use gridling::games::driver::{Advice, Adviser};
use gridling::games::text::BoardText;
use gridling::games::{Budget, Game, Options, Outcome, Refusal};
use gridling::geometry::{Gesture, Key};
use gridling::player::{self, Controls, Event, Request};

use super::model::deal_token;
use super::{Toy, deal};
use crate::apps::App;
use crate::apps::practice::PracticeApp;
use crate::device::{Sim, Tally, ms};

fn token(seed: u64) -> Sim<PracticeApp> {
    Sim::new(PracticeApp::new(&Toy, deal_token, seed))
}

#[test]
fn a_slide_is_made_by_the_first_way_that_works() {
    let [arrow, letter] = [Key::Right, Key::D].map(Gesture::Key);
    for (mut sim, expected) in [(token(0), vec![arrow; 5]), (token(1), [vec![arrow], vec![letter; 5]].concat())] {
        assert_eq!((sim.play(ms(100)).ending, &sim.tally), (Ok(Outcome::Solved), &Tally::default()));
        assert_eq!(sim.inputs.iter().map(|&(_, gesture)| gesture).collect::<Vec<_>>(), expected);
    }
    let mut phone = token(0).on_phone();
    assert_eq!((phone.play(ms(300)).ending, phone.inputs.len()), (Ok(Outcome::Solved), 5));
    assert!(phone.inputs.iter().all(|(_, gesture)| matches!(gesture, Gesture::Drag { .. })));
}

#[test]
fn a_move_that_must_not_be_repeated_is_not_even_in_a_game_that_is_alive() {
    for mut sim in [token(0), token(0).on_phone()] {
        sim.has_clock = true;
        sim.changes.push((2, |sim| sim.loses_next = 1));
        assert_eq!(sim.play(ms(300)).ending, Err(Refusal::NotRepeated.into()));
        assert_eq!((sim.inputs.len(), sim.app.moves()), (3, 2));
    }
}

#[test]
fn it_is_solved_hinted_and_played_step_by_step() {
    let (options, budget) = (Options::default(), Budget::new(Duration::ZERO));
    let mut rules = Toy.rules(&BoardText::on_line(1, "g.r/b.y/.t."), &options).unwrap();
    assert_eq!(rules.answer(&budget).text, "0,0 0,2! 1,0>1,2 right");

    let mut sim = token(0);
    let board = Request::new(&Toy).find_in(&mut sim.capture(None).unwrap()).unwrap().reading().board();
    let Ok(Advice::Move(hint)) = Adviser::new(&Toy, &options).advise(board, &budget) else {
        panic!("there is no hint")
    };
    assert_eq!(hint.to_string(), "Slide right.");

    let (mut sim, controls, mut pauses) = (Sim::new(PracticeApp::new(&Toy, deal, 1)), Controls::default(), 0);
    let mut driver = Request::new(&Toy).find_on(&mut sim).unwrap();
    let summary = player::step(&mut sim, &mut driver, &controls, Duration::ZERO, &mut |event| {
        if event == Event::Stepped {
            pauses += 1;
            controls.resume();
        }
    });
    assert_eq!((summary.ending, pauses), (Ok(Outcome::Solved), 5));
}
