//! `gridling play`, `gridling hint` and `gridling replay`.

use std::io::Write;
use std::time::Duration;

use anyhow::Context;
use serde_json::json;

use super::live::LiveRun;
use super::output::{ExitStatus, complain, say};
use super::{args, progress};
use crate::device::record::{Recorder, Recording, Replay};
use crate::device::{Device, DeviceError};
use crate::games::{Action, GAMES};
use crate::language::{Language, tr};
use crate::player::{self, Controls, Detected, Event, Halt, Request, Summary};
use crate::ui::Overlay;

/// How often a step that was asked for checks whether the one before has been made.
const STEP_POLL: Duration = Duration::from_millis(20);

pub fn run(args: &args::Play) -> anyhow::Result<ExitStatus> {
    let live = LiveRun::new(&args.live)?;
    let LiveRun { controls, think, .. } = &live;
    args.record.as_deref().map(Recording::prepare).transpose()?;
    args.interval.inspect(|&millis| controls.set_interval(Duration::from_millis(millis)));
    if args.step {
        step_on_enter(controls.clone());
    }
    let play = |device: &mut dyn Device, request: &Request| {
        let way = if args.step { player::step } else { player::play };
        request
            .find_on(device)
            .map_or_else(Summary::from, |mut board| way(device, &mut board, controls, *think, &mut teller()))
    };
    let played = live.run(|device, request| {
        let game = Some(request.game.name());
        if args.record.is_none() {
            return (game, play(device, &request), None);
        }
        let mut recorder = Recorder::new(device);
        let summary = play(&mut recorder, &request);
        let recording = recorder.finish(request.setup(controls.interval()), summary.tag());
        (game, summary, Some(recording).filter(Recording::has_pictures))
    });
    let (game, summary, recording) = played.unwrap_or_else(|halt| (live.game(), halt.into(), None));
    // The result is printed even if the recording cannot be stored, and the other way round.
    let status = report(game, &summary, args.json);
    match (recording, &args.record) {
        (Some(recording), Some(folder)) => recording.save(folder)?,
        (None, Some(_)) => complain(tr!("record-nothing")),
        (_, None) => {}
    }
    status
}

pub fn hint(args: &args::Hint) -> anyhow::Result<ExitStatus> {
    let live = LiveRun::new(&args.live)?;
    let followed = live.run(|device, request| {
        let driver = request.find_in(&mut device.capture(None)?)?;
        let mut overlay = Overlay::on(device, None).filter(|_| live.settings.overlay && !args.no_overlay);
        let mut tell = |event: Event| match (event.message(), event) {
            (_, Event::Hint(hint)) => {
                writeln!(std::io::stdout(), "{}", Action::list(&hint.moves)).unwrap_or_else(|_| live.controls.stop());
            }
            (None, _) | (_, Event::Thinking) => {}
            (Some(message), _) => say(message),
        };
        let marker = overlay.as_mut().map(|overlay| overlay as _);
        Ok(player::hint(device, Detected::new(request, driver), marker, &live.controls, live.think, &mut tell))
    });
    let summary = followed.flatten().unwrap_or_else(Summary::from);
    Ok(match &summary.ending {
        Ok(_) => {
            say(summary);
            ExitStatus::Done
        }
        // Hints go on until the person has had enough, so that is no failure.
        Err(Halt::Stopped) => ExitStatus::Done,
        Err(halt) => {
            complain(halt);
            ExitStatus::FellShort
        }
    })
}

pub fn replay(args: &args::Replay) -> anyhow::Result<ExitStatus> {
    let recording = Recording::open(&args.folder)?;
    let request = Request::recorded(&recording.setup, GAMES).with_context(|| tr!("replay-unknown-game"))?;
    let controls = Controls::new(Duration::from_millis(recording.setup.interval_ms));
    say(tr!("replay-ended-with", ending = recording.ending));
    let mut device = Replay::new(recording);
    let mut summary = player::find_and_play(&mut device, &request, &controls, Duration::ZERO, &mut teller());
    // No picture follows until the recorded gesture is made, so to the player the game seems frozen.
    let has_no_reason = matches!(
        summary.ending,
        Ok(_) | Err(Halt::NoAnswer | Halt::NoEffect(_) | Halt::Device(DeviceError::RecordingEnded))
    );
    if let Some(declined) = device.declined().filter(|_| has_no_reason) {
        summary.ending = Err(declined.into());
    }
    report(Some(request.game.name()), &summary, args.json)
}

/// Each line of standard input asks for one more step, and its end for none.
fn step_on_enter(controls: Controls) {
    std::thread::spawn(move || {
        let await_pause = || {
            while !controls.is_paused() {
                std::thread::sleep(STEP_POLL);
            }
        };
        for _ in std::io::stdin().lines().map_while(Result::ok) {
            await_pause();
            controls.resume();
        }
        await_pause();
        controls.stop();
    });
}

/// Passes events on to standard error, under a line of progress if that is a terminal.
fn teller() -> impl FnMut(Event) {
    let line = progress::start(None);
    move |event| match event {
        Event::Board(_, progress) => line.set_message(progress.to_string()),
        Event::Thinking => line.set_message(tr!("thinking")),
        Event::Playing => {}
        Event::Stepped => line.suspend(|| say(tr!("stepped-terminal"))),
        event => line.suspend(|| event.message().into_iter().for_each(say)),
    }
}

fn report(game: Option<&str>, summary: &Summary, as_json: bool) -> anyhow::Result<ExitStatus> {
    let mut out = std::io::stdout();
    if as_json {
        let mut fields = json!(summary.ending.as_ref().ok());
        fields["result"] = json!(if summary.ending.is_ok() { summary.tag() } else { "stopped" });
        if let Some(expected) = summary.expected() {
            fields["expected"] = json!(expected.tag());
        }
        fields["game"] = json!(game);
        fields["message"] = json!(Language::English.speak(|| summary.to_string()));
        fields["clicks"] = json!(summary.clicks);
        fields["ignored"] = json!(summary.ignored);
        fields["unconfirmed"] = json!(summary.unconfirmed);
        fields["ms"] = json!(summary.time.as_millis());
        writeln!(out, "{fields}")?;
    } else if summary.ending.is_ok() {
        writeln!(out, "{}", summary.with_effort())?;
    }
    if summary.ending.is_ok() {
        return Ok(ExitStatus::Done);
    }
    complain(summary);
    Ok(ExitStatus::FellShort)
}
