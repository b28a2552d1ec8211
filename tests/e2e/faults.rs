//! Whole games in Chromium while the page misbehaves, judged by the page's own tally.

use std::process::Command;

use support::browser::{Browser, Setup, Tally};
use support::desk::{Desk, Process};

fn play(desk: &Desk, browser: &Browser, setup: Setup, interval: u64) -> (i32, serde_json::Value, Tally) {
    browser.deal(setup);
    let (status, result) = desk.play(&["tiles", "--interval", &interval.to_string()]).result();
    (status, result, browser.tally())
}

#[track_caller]
fn scores_200(zoom: f32, setup: &Setup) -> Tally {
    let scale = zoom.max(1.0);
    let desk = Desk::new((640.0 * scale) as u32 + 440, (460.0 * scale) as u32 + 260);
    let browser = Browser::open(&desk, zoom);
    // At full speed, and at a pace where most clicks are confirmed long before the next.
    let tallies = [0, 80].map(|interval| {
        let (status, result, tally) =
            play(&desk, &browser, Setup { seed: setup.seed + interval / 80, ..setup.clone() }, interval);
        assert_eq!((status, tally.score, tally.misses, tally.strays), (0, 200, 0, 0), "{result} {tally:?}");
        assert_eq!(tally.faults, setup.faults.len());
        tally
    });
    tallies[0].clone()
}

fn with(faults: &[(usize, u64, &'static str)]) -> Setup {
    Setup { seed: 10, faults: faults.into(), ..Setup::default() }
}

#[test]
fn one_click_in_ten_is_ignored() {
    assert!(scores_200(1.0, &Setup { ignore: 0.1, ..with(&[]) }).dropped >= 2);
}

#[test]
fn the_page_freezes_with_a_click_queued() {
    assert_eq!(scores_200(1.0, &with(&[(5, 0, "freeze"), (25, 30, "freeze"), (55, 70, "freeze")])).under_way, 0);
}

#[test]
fn a_popup_covers_the_board() {
    scores_200(1.0, &with(&[(10, 30, "popup"), (52, 70, "popup")]));
}

#[test]
fn the_board_jumps_and_is_zoomed() {
    scores_200(1.0, &with(&[(10, 30, "jump"), (30, 70, "zoom"), (50, 10, "jump")]));
}

#[test]
fn tiles_hop_and_fall_back() {
    scores_200(1.0, &Setup { hops: true, ..with(&[]) });
}

#[test]
fn the_page_reads_the_pointer_eleven_times_a_second() {
    scores_200(1.0, &Setup { frame_ms: 85, ..with(&[]) });
}

#[test]
fn the_browser_is_zoomed() {
    for zoom in [0.67, 1.25, 3.0] {
        assert_eq!(scores_200(zoom, &with(&[])).under_way, 0);
    }
}

#[test]
fn a_board_that_never_answers_gets_two_clicks() {
    let desk = Desk::new(1024, 720);
    let (status, result, tally) = play(&desk, &Browser::open(&desk, 1.0), Setup { ignore: 1.0, ..with(&[]) }, 0);
    assert!(result["message"].as_str().unwrap().contains("clicks have no effect"), "{result}");
    assert_eq!((status, tally.strays), (1, 0));
    assert_eq!(tally.clicks, 2);
}

#[test]
#[ignore = "takes some twenty minutes"]
fn soak_of_100_games_with_faults_at_random() {
    let desk = Desk::new(1100, 740);
    let browser = Browser::open(&desk, 1.0);
    let (mut perfect, mut sums) = (0, [0; 6]);
    for seed in 1000..1100 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let ignore = if rng.bool() { 0.1 * rng.f64() } else { 0.0 };
        let fault = |rng: &mut fastrand::Rng| {
            (rng.usize(1..58), rng.u64(..100), ["freeze", "popup", "jump", "zoom"][rng.usize(..4)])
        };
        let setup = Setup {
            seed,
            ignore,
            faults: (0..rng.usize(1..=3)).map(|_| fault(&mut rng)).collect(),
            ..Setup::default()
        };
        let (status, result, tally) = play(&desk, &browser, setup.clone(), [0, 0, 20, 60][rng.usize(..4)]);
        eprintln!("game {seed}: score {}", tally.score);
        if (status, tally.score, tally.misses, tally.strays) == (0, 200, 0, 0) {
            perfect += 1;
        } else {
            println!("{setup:?} {result} {tally:?}");
        }
        let counts = [tally.clicks, tally.dropped, tally.faults, tally.under_way, tally.misses, tally.strays];
        sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
    }
    println!("{perfect} of 100 perfect; clicks, ignored, faults, astray while under way, misses, strays: {sums:?}");
    assert_eq!(perfect, 100);
}

#[test]
#[ignore = "takes some fifteen minutes"]
fn soak_of_200_games_with_hopping_tiles_half_on_a_busy_machine() {
    let desk = Desk::new(1100, 740);
    let browser = Browser::open(&desk, 1.0);
    let cores = std::thread::available_parallelism().unwrap().get();
    let mut perfect = 0;
    for seed in 2000..2200 {
        let spinners = (0..cores * (seed as usize % 2))
            .map(|_| Process::start(Command::new("sh").args(["-c", "while :; do :; done"])));
        let _busy: Vec<_> = spinners.collect();
        let (status, result, tally) = play(&desk, &browser, Setup { seed, hops: true, ..Setup::default() }, 0);
        if (status, tally.score, tally.misses, tally.strays) == (0, 200, 0, 0) {
            perfect += 1;
        } else {
            println!("seed {seed}: {result} {tally:?}");
        }
    }
    println!("{perfect} of 200 perfect");
    assert_eq!(perfect, 200);
}
