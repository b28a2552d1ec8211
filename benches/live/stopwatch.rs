//! Times what the player does with each new picture.

use std::time::{Duration, Instant};

use gridling::device::desktop::Desktop;
use gridling::device::{Device, DeviceError, Person, Traits, WindowId, WindowStack};
use gridling::games::Game;
use gridling::geometry::{Frame, Gesture, PixelPos, PixelRect};
use gridling::player::{self, Controls, Event, Request};
use support::measure::spread;

struct Stopwatch {
    desktop: Desktop,
    last: Option<Frame>,
    /// When a new picture was handed over, if nothing has been done about it yet.
    handed_over: Option<Instant>,
    has_clicked: bool,
    /// In milliseconds: taking a picture, and from then to the next gesture, wait or look.
    captures: Vec<f64>,
    checks: Vec<f64>,
}

impl Stopwatch {
    fn stop(&mut self) {
        self.checks.extend(self.handed_over.take().map(|began| began.elapsed().as_secs_f64() * 1e3));
    }
}

impl Device for Stopwatch {
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        self.stop();
        let began = Instant::now();
        let frame = self.desktop.capture(region)?;
        let time = began.elapsed();
        if region.is_some() && self.last.replace(frame.clone()).as_ref() != Some(&frame) && self.has_clicked {
            self.captures.push(time.as_secs_f64() * 1e3);
            self.handed_over = Some(Instant::now());
        }
        Ok(frame)
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        self.stop();
        self.has_clicked = true;
        self.desktop.perform(gesture, press)
    }

    fn sleep(&mut self, time: Duration) {
        self.stop();
        self.desktop.sleep(time);
    }

    fn note_moves(&mut self, _: &str) {
        // Thinking is not checking.
        self.handed_over = None;
    }

    delegate::delegate! {
        to self.desktop {
            fn capture_unrecorded(&mut self, region: PixelRect) -> Result<Frame, DeviceError>;
            fn windows(&mut self) -> Result<Option<WindowStack>, DeviceError>;
            fn window_at(&mut self, pos: PixelPos) -> Result<Option<WindowId>, DeviceError>;
            fn give_focus(&mut self, window: WindowId) -> Result<bool, DeviceError>;
            fn traits(&self) -> Traits;
            fn control(&mut self, take: bool) -> Result<(), DeviceError>;
            fn person(&mut self) -> Person;
            fn is_busy(&mut self) -> bool;
        }
    }
}

/// Plays the game on the screen at interval 0, and prints what checking took.
pub fn play(game: &'static dyn Game) {
    let desktop = Desktop::open(Default::default()).unwrap();
    let mut watch = Stopwatch {
        desktop,
        last: None,
        handed_over: None,
        has_clicked: false,
        captures: Vec::new(),
        checks: Vec::new(),
    };
    let think = Duration::from_millis(50);
    let summary =
        player::find_and_play(&mut watch, &Request::new(game), &Controls::default(), think, &mut |_: Event| {});
    assert!(summary.ending.is_ok(), "{summary}");
    let (count, [_, capture, _]) = (watch.checks.len(), spread(watch.captures));
    watch.checks.sort_by(f64::total_cmp);
    let [median, ninth] = [5, 9].map(|tenths| watch.checks[count * tenths / 10]);
    println!(
        "  checking {count} new pictures: {median:.2} ms at the median, nine in ten within {ninth:.2}; capturing one: {capture:.2}"
    );
}
