//! Recorded runs, played again. Each folder in `tests/recordings` is a regression test.

use std::path::Path;
use std::time::Duration;

use gridling::device::DeviceError;
use gridling::device::record::{Recorder, Recording, Replay};
use gridling::games::Action;
use gridling::games::tiles::Board;
use gridling::geometry::{Cell, PixelRect};
use gridling::language::Language;
use gridling::player::{self, Controls, Event, Halt, Request, Summary};
use serde_json::{Value, json};
use support::screens::tiles::Skin;

use crate::apps::tiles::{Hover, TilesApp};
use crate::apps::{self, App, GAMES};
use crate::device::{Cover, Intruder, STRANGERS_COLOUR, Sim, ms, seconds};

fn tiles(skin: Skin, seed: u64) -> Sim<TilesApp> {
    let mut sim = Sim::new(TilesApp::new(skin, Board::deal(seed)));
    sim.app.hover = Hover::Cell;
    sim
}

fn replay(recording: Recording) -> (Summary, bool) {
    let request = Request::recorded(&recording.setup, &GAMES).unwrap();
    let controls = Controls::new(ms(recording.setup.interval_ms));
    // Format 1 did not keep a Sudoku's digits, and its ending was a sentence.
    let may_think = request.game.has_keypad() && recording.ending.ends_with('.');
    let mut device = Replay::new(recording);
    let mut has_thought = false;
    let summary = player::find_and_play(&mut device, &request, &controls, Duration::ZERO, &mut |event| {
        has_thought |= event == Event::Thinking;
    });
    assert!(!has_thought || may_think, "{} thought in a replay", request.game.name());
    (summary, device.declined().is_none())
}

fn record<A: App + ?Sized>(sim: &mut Sim<A>, folder: &Path) -> Summary {
    let (request, mut recorder) = (Request::new(sim.app.game()), Recorder::new(sim));
    let summary = player::find_and_play(&mut recorder, &request, &Controls::new(ms(60)), ms(100), &mut |_| {});
    recorder.finish(request.setup(ms(60)), summary.tag()).save(folder).unwrap();
    summary
}

#[test]
fn every_stored_recording_ends_as_it_did() {
    let folders: Vec<_> = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings").read_dir().unwrap().collect();
    assert!(!folders.is_empty());
    for folder in folders.into_iter().map(|entry| entry.unwrap().path()) {
        let recording = Recording::open(&folder).unwrap();
        let (expected, (summary, complete)) = (recording.ending.clone(), replay(recording));
        let ends_alike = match expected.as_str() {
            // A person's stop is not in the pictures, so such a run just comes to the end of them.
            "interrupted" => summary.ending == Err(DeviceError::RecordingEnded.into()),
            tag_or_sentence => {
                [summary.tag(), &Language::English.speak(|| summary.to_string())].contains(&tag_or_sentence)
            }
        };
        assert!(ends_alike && complete, "{}: {summary:?}", folder.display());
    }
}

#[test]
fn a_report_holds_only_the_games_window_and_its_ending_as_a_tag() {
    for app in GAMES.iter().flat_map(|&game| apps::samples(game, 1, false)) {
        let (mut sim, folder) = (Sim::boxed(app), tempfile::tempdir().unwrap());
        // One window lies right beside the board from the start, and later on it.
        let beside = PixelRect { x: sim.board().right() + 12, width: 60, ..sim.board() };
        sim.intruder = Some((Intruder::Window(beside), Duration::ZERO..Duration::MAX));
        sim.changes.push((2, |sim| sim.intruder = Some((Intruder::Window(sim.board()), sim.for_the_next(seconds(3))))));
        let tag = Language::Chinese.speak(|| record(&mut sim, folder.path())).tag();
        assert_eq!(
            (Recording::open(folder.path()).unwrap().ending.as_str(), Some(tag)),
            (tag, sim.app.outcome().map(|end| end.tag()))
        );
        for picture in folder.path().read_dir().unwrap().filter_map(|entry| image::open(entry.unwrap().path()).ok()) {
            let strangers = picture.into_rgb8().pixels().filter(|pixel| pixel.0 == STRANGERS_COLOUR).count();
            assert_eq!(strangers, 0, "{}", sim.app.game().name());
        }
    }
}

#[test]
fn a_run_of_every_game_replays_on_a_desktop_and_a_phone() {
    for on_phone in [false, true] {
        for app in GAMES.iter().flat_map(|&game| apps::samples(game, 2, on_phone)) {
            let (mut sim, folder) =
                (if on_phone { Sim::boxed(app).on_phone() } else { Sim::boxed(app) }, tempfile::tempdir().unwrap());
            let original = record(&mut sim, folder.path());
            let (again, complete) = replay(Recording::open(folder.path()).unwrap());
            assert!(original.ending.is_ok() && complete, "{}: {original:?} {again:?}", sim.app.game().name());
            assert_eq!((again.ending, again.clicks), (original.ending, original.clicks));
        }
    }
}

#[test]
fn a_recording_that_allows_no_move_on_a_picture_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    record(&mut Sim::new(apps::tiles::sample(1)), folder.path());
    let manifest = folder.path().join("run.json");
    let text = std::fs::read_to_string(&manifest).unwrap();
    std::fs::write(&manifest, text.replace(r#""moves_per_look":1"#, r#""moves_per_look":0"#)).unwrap();
    assert!(Recording::open(folder.path()).unwrap_err().to_string().contains("nonzero"));
}

#[test]
fn a_troubled_run_replays_click_for_click_and_keeps_only_the_board() {
    let (mut game, folder) = (tiles(Skin::Today, 4), tempfile::tempdir().unwrap());
    (game.loss, game.cover) = (0.1, Some((Cover::Dialog, ms(1010)..ms(3000))));
    game.changes.push((40, |game| game.app.screen.grid.x += 21.0));
    let original = record(&mut game, folder.path());
    let (again, complete) = replay(Recording::open(folder.path()).unwrap());
    assert!(complete && original.ending.is_ok() && original.ignored > 0, "{original:?} {again:?}");
    assert_eq!((again.ending, again.clicks, again.ignored), (original.ending, original.clicks, original.ignored));
    for path in
        folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("run.json"))
    {
        assert!(image::image_dimensions(path).unwrap().0 <= 28 * 16, "the screen is {} wide", game.app.screen.size.0);
    }
    assert!(Recording::prepare(folder.path()).unwrap_err().to_string().contains("not empty"));
}

#[test]
fn a_run_replays_whatever_pace_and_order_the_player_would_choose() {
    let (mut game, folder) = (tiles(Skin::Today, 5), tempfile::tempdir().unwrap());
    game.lag = ms(200);
    let original = record(&mut game, folder.path());
    // The same clicks, planned in another order: of two neighbours that commute, the second comes first.
    let manifest = folder.path().join("run.json");
    let mut run: Value = serde_json::from_slice(&std::fs::read(&manifest).unwrap()).unwrap();
    let plan = run["events"].as_array_mut().unwrap().iter_mut().find_map(|event| event.get_mut("moves")).unwrap();
    let moves = Action::parse_list(plan.as_str().unwrap()).unwrap();
    let (mut clicks, mut board): (Vec<Cell>, _) =
        (moves.into_iter().filter_map(Action::clicked).collect(), Board::deal(5));
    for pair in clicks.as_chunks_mut().0 {
        let ([a, b], mut other) = (*pair, board.clone());
        let swapped = (other.click(b), other.click(a));
        if (board.click(a), board.click(b)) == (swapped.1, swapped.0) {
            *pair = [b, a];
        }
    }
    assert_ne!(std::mem::replace(plan, json!(Cell::list(&clicks))), json!(Cell::list(&clicks)));
    for interval in [0, 900] {
        run["setup"]["interval_ms"] = json!(interval);
        std::fs::write(&manifest, run.to_string()).unwrap();
        let (again, complete) = replay(Recording::open(folder.path()).unwrap());
        assert_eq!((again.ending, again.clicks, complete), (original.ending.clone(), original.clicks, true));
    }
}

#[test]
fn a_replay_notices_a_different_click() {
    let folder = tempfile::tempdir().unwrap();
    record(&mut tiles(Skin::Dark, 4), folder.path());
    let manifest = folder.path().join("run.json");
    let text = std::fs::read_to_string(&manifest).unwrap();
    std::fs::write(&manifest, text.replacen(r#"{"click":{"x":"#, r#"{"click":{"x":1"#, 1)).unwrap();
    let ending = replay(Recording::open(folder.path()).unwrap()).0.ending;
    assert!(matches!(ending, Err(Halt::Device(DeviceError::Diverged { number: 1, .. }))), "{ending:?}");
}
