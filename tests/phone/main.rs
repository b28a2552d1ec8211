//! The real program and the real adb, against a stand-in phone.

#![cfg(target_os = "linux")]
#![expect(clippy::unwrap_used, reason = "a failure in a helper should fail its test")]

use std::process::Command;
use std::sync::Arc;
use std::time::Duration;

use gridling::device::adb::{Adb, Phone};
use gridling::device::{Device, DeviceError};
use gridling::geometry::{Gesture, Key, PixelPos};
use support::desk::{Desk, eventually, pause};
use support::phone::lab::{Lab, said};
use support::phone::pages::{SudokuPage, TilesPage};
use support::phone::standin::{Model, Page, StandIn};
use support::phone::wire::Welcome;

const CAPTURE_TIME: Duration = Duration::from_millis(300);

/// Runs `test` in a namespace of its own.
fn in_lab(test: impl FnOnce(&Lab)) {
    Lab::enter(&["--exact", std::thread::current().name().unwrap(), "--test-threads", "2"]).inspect(|lab| test(lab));
}

fn plugged_in<P: Page>(lab: &Lab, model: Model, page: P) -> StandIn<P> {
    let phone = StandIn::new(model, page);
    let (status, words) = lab.connect(&phone.port.address);
    assert!(status == 0 && words.contains(&format!("adb:{}\tready\tStand In", phone.port.address)), "{words}");
    phone
}

#[track_caller]
fn ends(command: &mut Command, status: i32, words: &str) {
    let said = said(&command.output().unwrap());
    assert!(said.0 == status && said.1.contains(words), "{said:?}");
}

#[test]
fn a_sudoku_is_finished_on_the_keypad_over_one_shell() {
    in_lab(|lab| {
        let phone = plugged_in(
            lab,
            Model { raw_time: CAPTURE_TIME, png_time: CAPTURE_TIME, ..Model::PLAIN },
            SudokuPage::new(540),
        );
        ends(&mut lab.play("sudoku"), 0, "Solved");
        let state = phone.state();
        assert_eq!((state.page.is_solved(), state.page.wrong_digits, state.shells), (true, 0, 1));
        assert!(state.raw_captures + state.png_captures <= 24, "{} captures", state.raw_captures + state.png_captures);
    });
}

#[test]
fn tiles_are_cleared_with_either_header_and_after_a_warning() {
    in_lab(|lab| {
        for (welcome, long_header, warns) in [(Welcome::Modern, true, true), (Welcome::Legacy, false, false)] {
            let model = Model { welcome, long_header, warns, png_time: Duration::from_secs(2), ..Model::PLAIN };
            let phone = plugged_in(lab, model, TilesPage::default());
            ends(
                &mut lab.gridling(&[
                    "play",
                    "tiles",
                    "--interval",
                    "0",
                    "--device",
                    &format!("adb:{}", phone.port.address),
                ]),
                0,
                "Cleared all 200",
            );
            let state = phone.state();
            assert_eq!((state.page.board.tile_count(), state.page.wrong_taps, state.png_captures), (0, 0, 1));
            assert!(state.raw_captures < state.taps * 4 / 5, "{} captures for {} taps", state.raw_captures, state.taps);
        }
    });
}

#[test]
fn png_is_used_where_it_is_quicker_and_a_turned_phone_is_followed() {
    in_lab(|lab| {
        let mut page = TilesPage::default();
        page.turns_after = 9;
        let phone = plugged_in(lab, Model { warns: true, raw_time: Duration::from_secs(2), ..Model::PLAIN }, page);
        ends(&mut lab.play("tiles"), 0, "Cleared all 200");
        let state = phone.state();
        assert_eq!(
            (state.page.board.tile_count(), state.page.wrong_taps, state.page.is_turned(), state.raw_captures),
            (0, 0, true, 1)
        );
    });
}

#[test]
fn the_window_connects_to_a_typed_address_and_plays_a_picked_board() {
    in_lab(|_| {
        let (desk, phone) = (Desk::new(1024, 720), StandIn::new(Model::PLAIN, TilesPage::default()));
        desk.write_settings("interval_ms = 0");
        let _program = desk.gridling(&[]);
        let window = desk.window("^Gridling$");
        desk.move_to(&window, 100, 50);
        desk.press("Device: This screen");
        desk.hands("sleep 0.5 key Tab sleep 0.2 key Tab sleep 0.2");
        desk.hands(&format!("type --delay 30 {}", phone.port.address));
        desk.hands("key Return");
        eventually("the phone", || desk.run("adb", &["devices"]).contains("\tdevice").then_some(()));
        pause(1500);
        desk.hands("key Escape sleep 0.3");
        desk.press("Pick manually");
        eventually("the picker", || (desk.place(&window).width == 1024).then_some(()));
        // The phone's 540 x 1200 screen is shown at 60%, in the middle.
        pause(600);
        desk.click(350 + 27, 36);
        eventually("the board", || {
            std::fs::read_to_string(desk.settings_file()).ok().filter(|text| text.contains("last_region"))
        });
        pause(1000);
        desk.press("Start");
        eventually("the last tile", || (phone.state().page.board.tile_count() == 0).then_some(()));
        assert_eq!(phone.state().page.wrong_taps, 0);
    });
}

#[test]
fn each_gesture_has_its_command() {
    in_lab(|lab| {
        let stand_in = plugged_in(lab, Model::PLAIN, TilesPage::default());
        let mut phone = Phone::open(Adb::find(None, Arc::default()).unwrap(), None).unwrap();
        phone.capture(None).unwrap();
        let (from, to) = (PixelPos::new(10.0, 20.0), PixelPos::new(300.0, 40.0));
        for gesture in
            [Gesture::RightClick(from), Gesture::Drag { from, to }, Gesture::Key(Key::Left), Gesture::Digit(7)]
        {
            phone.perform(gesture, Duration::ZERO).unwrap();
        }
        let off_screen = Gesture::Drag { from, to: PixelPos::new(9000.0, 40.0) };
        assert_eq!(phone.perform(off_screen, Duration::ZERO), Err(DeviceError::OffScreen));
        let commands =
            ["swipe 10 20 10 20 650", "swipe 10 20 300 40 100", "keyevent KEYCODE_DPAD_LEFT", "keyevent KEYCODE_7"];
        assert_eq!(stand_in.state().inputs, commands);
    });
}

#[test]
fn unplugging_during_play_is_named() {
    in_lab(|lab| {
        let phone =
            plugged_in(lab, Model { tap_time: Duration::from_millis(100), ..Model::PLAIN }, TilesPage::default());
        let player = lab.play("tiles").spawn().unwrap();
        eventually("the phone to be used", || (phone.state().taps >= 5).then_some(()));
        phone.port.unplug();
        let (status, words) = said(&player.wait_with_output().unwrap());
        assert!(status == 1 && words.contains("was unplugged"), "{words}");
    });
}

#[test]
fn a_call_that_hangs_ends_on_stop_or_at_its_limit() {
    in_lab(|lab| {
        let phone =
            plugged_in(lab, Model { raw_time: Duration::from_secs(3600), ..Model::PLAIN }, TilesPage::default());
        let player = lab.play("tiles").spawn().unwrap();
        eventually("the phone to be used", || (phone.state().raw_captures == 1).then_some(()));
        ends(Command::new("kill").args(["-s", "INT", &player.id().to_string()]), 0, "");
        assert_eq!(said(&player.wait_with_output().unwrap()), (1, "gridling: Stopped.\n".into()));
        phone.state().model = Model { tap_time: Duration::from_secs(3600), ..Model::PLAIN };
        ends(&mut lab.play("tiles"), 1, "did not answer within 8 s");
    });
}

#[test]
fn a_black_screen_and_refused_taps_are_named() {
    in_lab(|lab| {
        let phone = plugged_in(lab, Model { black: true, ..Model::PLAIN }, TilesPage::default());
        ends(&mut lab.play("tiles"), 1, "screen is black");
        phone.state().model = Model { refuses_taps: true, ..Model::PLAIN };
        ends(&mut lab.play("tiles"), 1, "refused a tap (java.lang.SecurityException");
    });
}

#[test]
fn no_adb_no_phone_and_several_phones_are_named() {
    in_lab(|lab| {
        ends(lab.play("tiles").env("PATH", lab.home.path()), 1, "adb was not found");
        let tools = lab.home.path().join("an sdk/platform-tools");
        std::fs::create_dir_all(&tools).unwrap();
        std::os::unix::fs::symlink(which::which("adb").unwrap(), tools.join("adb")).unwrap();
        ends(
            lab.play("tiles").env("PATH", lab.home.path()).env("ANDROID_HOME", tools.parent().unwrap()),
            1,
            "No phone was found",
        );
        std::fs::create_dir_all(lab.home.path().join(".config/gridling")).unwrap();
        std::fs::write(
            lab.home.path().join(".config/gridling/settings.toml"),
            format!("adb = '{}/adb'", tools.display()),
        )
        .unwrap();
        let phones = [(); 2].map(|()| plugged_in(lab, Model::PLAIN, TilesPage::default()));
        ends(lab.play("tiles").env("PATH", lab.home.path()), 1, "Several phones");
        assert_eq!(phones.map(|phone| phone.state().taps), [0, 0]);
    });
}

#[test]
fn unauthorised_and_offline_phones_are_named() {
    in_lab(|lab| {
        for (welcome, words) in [(Welcome::Unauthorised, "has not authorised"), (Welcome::Silent, "is offline")] {
            let phone = StandIn::new(Model { welcome, ..Model::PLAIN }, TilesPage::default());
            assert_eq!(lab.connect(&phone.port.address).0, 1);
            ends(&mut lab.gridling(&["play", "tiles", "--device", &format!("adb:{}", phone.port.address)]), 1, words);
        }
    });
}

#[test]
fn serials_and_addresses_stay_text() {
    in_lab(|lab| {
        let mark = lab.home.path().join("mark");
        let text = format!("127.0.0.1:1; touch {}", mark.display());
        ends(
            &mut lab.gridling(&["play", "tiles", "--device", &format!("adb:{text}")]),
            1,
            &format!("No phone has the serial {text}"),
        );
        ends(&mut lab.gridling(&["devices", "--connect", &text]), 1, "is not an address");
        ends(&mut lab.gridling(&["devices", "--connect", "127.0.0.1:1"]), 1, "Could not connect");
        assert!(!mark.exists());
    });
}
