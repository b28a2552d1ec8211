//! Every way to stop or pause `gridling play`, seen from the page that gets the clicks.

use std::time::SystemTime;

use support::browser::{Browser, Setup};
use support::desk::{Desk, Process, pause};

/// No click may follow a stop by more than this many milliseconds.
const PROMISE: f64 = 100.0;

fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs_f64() * 1000.0
}

fn playing(desk: &Desk, browser: &Browser) -> Process {
    browser.deal(Setup::default());
    let player = desk.play(&["tiles", "--interval", "120", "--think", "0"]);
    browser.when("three clicks", |tally| tally.clicks >= 3);
    player
}

#[test]
fn each_way_to_stop_ends_the_clicks_and_frees_the_button() {
    let desk = Desk::new(1024, 720);
    let browser = Browser::open(&desk, 1.0);
    let by_hand = [
        "key Escape",
        "key shift+Escape",
        "key ctrl+Escape",
        "key alt+Escape",
        "mousemove_relative 9 7 sleep 0.02 mousemove_relative 9 7",
    ];
    for way in by_hand.into_iter().chain(["INT", "TERM"]) {
        let player = playing(&desk, &browser);
        if by_hand.contains(&way) {
            desk.hands(way)
        } else {
            player.signal(way)
        }
        let (stopped, (status, result), tally) = (now(), player.result(), browser.tally());
        let expected = match way.split(' ').next() {
            Some("key") => "Esc",
            Some("mousemove_relative") => "mouse",
            _ => "Stopped.",
        };
        assert!(status == 1 && result["message"].as_str().unwrap().contains(expected), "{way}: {result}");
        assert!(tally.presses.iter().all(|&press| press <= stopped + PROMISE), "{way} at {stopped}: {tally:?}");
        assert_eq!((tally.down, tally.escapes, tally.misses, tally.strays), (false, 0, 0, 0), "{way}");
    }
    desk.hands("key Escape");
    browser.when("Esc to be the page's again", |tally| tally.escapes == 1);
}

#[test]
fn esc_ends_a_long_think_before_any_click() {
    let desk = Desk::new(1024, 720);
    let browser = Browser::open(&desk, 1.0);
    browser.deal(Setup::default());
    let mut player = desk.play(&["tiles", "--think", "600000"]);
    support::desk::eventually("Esc to be taken", || {
        desk.hands("key Escape sleep 0.3");
        player.0.try_wait().unwrap()
    });
    let (status, result) = player.result();
    assert_eq!((status, result["message"].as_str(), browser.tally().clicks), (1, Some("Stopped by Esc."), 0));
}

#[test]
fn the_chosen_key_pauses_and_resumes() {
    let desk = Desk::new(1024, 720);
    desk.write_settings("hotkey = 'Ctrl+F9'");
    let browser = Browser::open(&desk, 1.0);
    let player = playing(&desk, &browser);
    desk.hands("key ctrl+F9 sleep 0.4 mousemove 900 600 key Escape");
    let paused = browser.tally();
    pause(800);
    assert_eq!((browser.tally().clicks, paused.escapes), (paused.clicks, 1), "the mouse and Esc are the person's");
    assert!(paused.score < 200);
    desk.hands("key ctrl+F9");
    assert_eq!((player.result().0, browser.tally().score), (0, 200));
}
