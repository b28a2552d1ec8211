//! The real adb against the stand-in phone: `cargo bench --bench phone`. It needs Linux.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should say so at once")]
#![cfg_attr(not(target_os = "linux"), allow(unused_imports))]

use std::sync::Arc;
use std::time::{Duration, Instant};

use gridling::device::adb::{Adb, Encoding, Phone};

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("This benchmark needs Linux's network namespaces.");
}

#[cfg(target_os = "linux")]
fn main() {
    use support::phone::lab;
    use support::phone::pages::SudokuPage;
    use support::phone::standin::{Model, StandIn};

    let Some(lab) = lab::Lab::enter(&[]) else { return };
    let (capture, tap) = (Duration::from_millis(300), Duration::from_millis(30));
    let stand_in = StandIn::new(
        Model { raw_time: capture, png_time: capture, tap_time: tap, ..Model::PLAIN },
        SudokuPage::new(1080),
    );
    lab.connect(&stand_in.port.address);
    println!("55 cells at 1080 x 2400, 300 ms a capture, 30 ms a tap");
    for interval in ["0", "300"] {
        let mut play = lab.gridling(&["play", "sudoku", "--device", "adb", "--interval", interval]);
        let began = Instant::now();
        let (status, words) = lab::said(&play.output().unwrap());
        let (time, mut state) = (began.elapsed().as_secs_f32(), stand_in.state());
        assert!(status == 0 && state.page.is_solved() && state.page.wrong_digits == 0, "{words}");
        let captures = state.raw_captures + state.png_captures;
        println!("  at interval {interval}: {time:.2} s, {captures} captures, {} taps", state.taps);
        (state.page, state.raw_captures, state.png_captures, state.taps) = (SudokuPage::new(1080), 0, 0, 0);
    }

    stand_in.state().model = Model::PLAIN;
    let phone = Phone::open(Adb::find(None, Arc::default()).unwrap(), None).unwrap();
    for encoding in [Encoding::Raw, Encoding::Png] {
        let mut times = [(); 11].map(|()| {
            let began = Instant::now();
            phone.screenshot(encoding).unwrap();
            began.elapsed()
        });
        times.sort();
        println!(
            "{encoding:?} capture with no added delay, the stand-in's own work included: {:.1?} at the median",
            times[5]
        );
    }
}
