//! Recorded runs, played again. Each folder in `tests/recordings` is a regression test.

use std::path::Path;
use std::time::Duration;

use gridling::device::DeviceError;
use gridling::device::record::{Recorder, Recording, Replay};
use gridling::games::tiles::{Board, Tiles};
use gridling::geometry::Cell;
use gridling::player::{self, Controls, Halt, Request, Summary};
use serde_json::{Value, json};

use crate::game::{Cover, Game, ms};
use crate::screen::Skin;

fn replay(recording: Recording) -> (Summary, bool) {
    let request = Request::recorded(&recording.setup).unwrap();
    let controls = Controls::new(ms(recording.setup.interval_ms));
    let mut device = Replay::new(recording);
    (player::find_and_play(&mut device, &request, &controls, Duration::ZERO, &mut |_| {}), device.is_complete())
}

fn record(game: &mut Game, folder: &Path) -> Summary {
    let (mut recorder, request) = (Recorder::new(game), Request::new(&Tiles));
    let summary = player::find_and_play(&mut recorder, &request, &Controls::new(ms(60)), ms(100), &mut |_| {});
    recorder.finish(request.setup(ms(60)), summary.to_string()).save(folder).unwrap();
    summary
}

#[test]
fn every_stored_recording_ends_as_it_did() {
    let folders: Vec<_> = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings").read_dir().unwrap().collect();
    assert!(!folders.is_empty());
    for folder in folders.into_iter().map(|entry| entry.unwrap().path()) {
        let recording = Recording::open(&folder).unwrap();
        let (expected, (summary, complete)) = (recording.ending.clone(), replay(recording));
        // A person's stop is not in the pictures, so such a run just comes to the end of them.
        let by_hand = [Halt::Stopped, Halt::Escape, Halt::MouseMoved].iter().any(|halt| halt.to_string() == expected);
        let expected = if by_hand { DeviceError::RecordingEnded.to_string() } else { expected };
        assert_eq!((summary.to_string(), complete), (expected, true), "{}", folder.display());
    }
}

#[test]
fn a_troubled_run_replays_click_for_click_and_keeps_only_the_board() {
    let (mut game, folder) = (Game::new(Skin::Today, Board::deal(4)), tempfile::tempdir().unwrap());
    (game.loss, game.cover) = (0.1, Some((Cover::Dialog, ms(1010)..ms(3000))));
    game.changes.push((40, |game| game.screen.grid.x += 21.0));
    let original = record(&mut game, folder.path());
    let (again, complete) = replay(Recording::open(folder.path()).unwrap());
    assert!(complete && original.ending.is_ok() && original.ignored > 0, "{original:?} {again:?}");
    assert_eq!((again.ending, again.clicks, again.ignored), (original.ending, original.clicks, original.ignored));
    for path in
        folder.path().read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("run.json"))
    {
        assert!(image::image_dimensions(path).unwrap().0 <= 28 * 16, "the screen is {} wide", game.screen.size.0);
    }
    assert!(Recording::prepare(folder.path()).unwrap_err().to_string().contains("not empty"));
}

#[test]
fn a_run_replays_whatever_pace_and_order_the_player_would_choose() {
    let (mut game, folder) = (Game::new(Skin::Today, Board::deal(5)), tempfile::tempdir().unwrap());
    game.lag = ms(200);
    let original = record(&mut game, folder.path());
    // The same clicks, planned in another order: of two neighbours that commute, the second comes first.
    let manifest = folder.path().join("run.json");
    let mut run: Value = serde_json::from_slice(&std::fs::read(&manifest).unwrap()).unwrap();
    let plan = run["events"].as_array_mut().unwrap().iter_mut().find_map(|event| event.get_mut("decision")).unwrap();
    let (mut clicks, mut board): (Vec<Cell>, _) = (serde_json::from_value(plan.clone()).unwrap(), Board::deal(5));
    for pair in clicks.as_chunks_mut().0 {
        let ([a, b], mut other) = (*pair, board.clone());
        let swapped = (other.click(b), other.click(a));
        if (board.click(a), board.click(b)) == (swapped.1, swapped.0) {
            *pair = [b, a];
        }
    }
    assert_ne!(std::mem::replace(plan, json!(clicks)), json!(clicks));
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
    record(&mut Game::new(Skin::Dark, Board::deal(4)), folder.path());
    let manifest = folder.path().join("run.json");
    let text = std::fs::read_to_string(&manifest).unwrap();
    std::fs::write(&manifest, text.replacen(r#"{"click":{"x":"#, r#"{"click":{"x":1"#, 1)).unwrap();
    let ending = replay(Recording::open(folder.path()).unwrap()).0.ending;
    assert!(matches!(ending, Err(Halt::Device(DeviceError::Diverged { number: 1, .. }))), "{ending:?}");
}
