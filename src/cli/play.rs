//! `gridling play` and `gridling replay`.

use std::io::Write;
use std::time::Duration;

use anyhow::Context;
use global_hotkey::hotkey::HotKey;
use serde_json::json;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

use super::{Status, args};
use crate::device::record::{Recorder, Recording, Replay};
use crate::device::{Device, Target, desktop};
use crate::files::settings::Settings;
use crate::hotkey::Hotkey;
use crate::player::{self, Controls, Event, Halt, Request, Summary};

pub fn run(args: &args::Play) -> anyhow::Result<Status> {
    let settings = Settings::load(&Settings::path())?;
    let mut request = Request { last_region: settings.last_region, ..Request::new(args.game) };
    request.options.chosen = settings.chosen(args.game);
    request.options.chosen.extend(args.choosing.chosen(args.game)?);
    args.record.as_deref().map(Recording::prepare).transpose()?;
    let think = args.choosing.think.map_or(settings.think(), Duration::from_millis);
    let controls = Controls::new(args.interval.map_or(settings.interval(), Duration::from_millis));
    // Ctrl-C asks for a stop, so that the process never ends in the middle of a click.
    let on_signal = controls.clone();
    ctrlc::set_handler(move || on_signal.stop())?;

    // A phone needs no display, and leaves the keyboard to the person.
    let pause_key = settings.hotkey().filter(|_| args.device == Target::Desktop && desktop::has_global_keys());
    let (summary, recording) = with_pause_key(pause_key, &controls, || {
        let mut device = match args.device.open(settings.adb(), controls.stop_flag()) {
            Ok(device) => device,
            Err(error) => return (Halt::from(error).into(), None),
        };
        if args.record.is_none() {
            return (find_and_play(device.as_mut(), &request, &controls, think), None);
        }
        let mut recorder = Recorder::new(device.as_mut());
        let summary = find_and_play(&mut recorder, &request, &controls, think);
        let recording = recorder.finish(request.setup(controls.interval()), summary.to_string());
        (summary, Some(recording).filter(Recording::has_pictures))
    });
    recording.zip(args.record.as_ref()).map(|(recording, folder)| recording.save(folder)).transpose()?;
    report(&request, &summary, args.json)
}

pub fn replay(args: &args::Replay) -> anyhow::Result<Status> {
    let recording = Recording::open(&args.folder)?;
    let request =
        Request::recorded(&recording.setup).context("this release lacks the recorded game; update Gridling")?;
    let controls = Controls::new(Duration::from_millis(recording.setup.interval_ms));
    eprintln!("The recorded run ended with: {}", recording.ending);
    report(&request, &find_and_play(&mut Replay::new(recording), &request, &controls, Duration::ZERO), args.json)
}

fn find_and_play(device: &mut dyn Device, request: &Request, controls: &Controls, think: Duration) -> Summary {
    let mut tell = |event: Event| match event {
        Event::Thinking | Event::Playing => {}
        // Unlike `eprintln!`, this does not panic in the middle of a game when nobody is reading.
        event => drop(event.message().map(|message| writeln!(std::io::stderr(), "{message}"))),
    };
    player::find_and_play(device, request, controls, think, &mut tell)
}

fn report(request: &Request, summary: &Summary, as_json: bool) -> anyhow::Result<Status> {
    let mut out = std::io::stdout();
    if as_json {
        let mut fields =
            summary.ending.as_ref().map_or_else(|_| json!({"result": "stopped"}), |outcome| json!(outcome));
        fields["game"] = json!(request.game.name());
        fields["message"] = json!(summary.to_string());
        fields["clicks"] = json!(summary.clicks);
        fields["ignored"] = json!(summary.ignored);
        fields["unconfirmed"] = json!(summary.unconfirmed);
        fields["ms"] = json!(summary.time.as_millis());
        writeln!(out, "{fields}")?;
    } else if summary.ending.is_ok() {
        writeln!(out, "{summary} {}", summary.effort())?;
    }
    if summary.ending.is_ok() {
        return Ok(Status::Done);
    }
    eprintln!("gridling: {summary}");
    Ok(Status::FellShort)
}

/// Runs `work` on another thread while this one, the main thread, listens for the pause key.
fn with_pause_key<T: Send>(key: Option<HotKey>, controls: &Controls, work: impl FnOnce() -> T + Send) -> T {
    // Windows and macOS deliver the key through an event loop; X11's listener has its own thread.
    let events = key.filter(|_| !cfg!(target_os = "linux")).and_then(|_| windowless_event_loop());
    let waker = events.as_ref().map(EventLoop::create_proxy);
    std::thread::scope(|scope| {
        let worker = scope.spawn(move || {
            let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
            waker.map(|waker| waker.send_event(()));
            result
        });
        let controls = controls.clone();
        let hotkey = key.map(|key| Hotkey::listen(key, move || controls.toggle_pause()));
        if let Some(Err(error)) = &hotkey {
            eprintln!("gridling: {error}");
        }
        events.map(|events| events.run_app(&mut UntilWoken));
        worker.join().flatten().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn windowless_event_loop() -> Option<EventLoop<()>> {
    let mut builder = EventLoop::builder();
    // An ordinary application would take the focus from the game.
    #[cfg(target_os = "macos")]
    {
        use winit::platform::macos::{ActivationPolicy, EventLoopBuilderExtMacOS};
        builder.with_activation_policy(ActivationPolicy::Prohibited).with_activate_ignoring_other_apps(false);
    }
    builder.build().ok()
}

struct UntilWoken;

impl ApplicationHandler for UntilWoken {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}

    fn user_event(&mut self, events: &ActiveEventLoop, (): ()) {
        events.exit();
    }
}
