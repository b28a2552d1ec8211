//! Each gesture, as a real X server hands it to a window.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use gridling::device::desktop::Desktop;
use gridling::device::{Device, DeviceError};
use gridling::geometry::{Gesture, Key, PixelPos};
use support::desk::{Desk, eventually};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt as _, CreateWindowAux, EventMask, InputFocus, KeyButMask, WindowClass};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

/// Set in the copy of this program that runs on the desk, because a desktop is named only by the environment.
const ON_DESK: &str = "GRIDLING_TEST_ON_DESK";
const PRESS: Duration = Duration::from_millis(10);

/// A window over the whole screen, which has the focus.
struct Witness(RustConnection);

impl Witness {
    fn open() -> Self {
        let (connection, screen) = x11rb::connect(None).unwrap();
        let (root, window) = (connection.setup().roots[screen].root, connection.generate_id().unwrap());
        let events =
            EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE | EventMask::BUTTON_MOTION | EventMask::KEY_PRESS;
        let looks = CreateWindowAux::new().override_redirect(1).event_mask(events);
        connection.create_window(0, window, root, 0, 0, 400, 300, 0, WindowClass::INPUT_OUTPUT, 0, &looks).unwrap();
        connection.map_window(window).unwrap();
        connection.set_input_focus(InputFocus::PARENT, window, x11rb::CURRENT_TIME).unwrap().check().unwrap();
        Self(connection)
    }

    fn next(&self) -> String {
        eventually("an event", || {
            Some(match self.0.poll_for_event().unwrap()? {
                Event::ButtonPress(at) => format!("down {} at {},{}", at.detail, at.event_x, at.event_y),
                Event::ButtonRelease(at) => format!("up {} at {},{}", at.detail, at.event_x, at.event_y),
                Event::MotionNotify(at) => format!("{},{}", at.event_x, at.event_y),
                Event::KeyPress(key) => {
                    format!("key {:x}", self.0.get_keyboard_mapping(key.detail, 1).unwrap().reply().unwrap().keysyms[0])
                }
                _ => return None,
            })
        })
    }

    /// The events up to a key or the release of a button.
    fn gesture(&self) -> Vec<String> {
        let mut events = vec![self.next()];
        while !events.last().is_some_and(|last| last.starts_with("up") || last.starts_with("key")) {
            events.push(self.next());
        }
        events.dedup();
        events
    }

    fn is_button_down(&self) -> bool {
        self.0.sync().unwrap();
        self.0.query_pointer(self.0.setup().roots[0].root).unwrap().reply().unwrap().mask.contains(KeyButMask::BUTTON1)
    }
}

#[test]
fn keys_the_right_button_and_drags_arrive_and_a_stopped_drag_goes_back() {
    if std::env::var_os(ON_DESK).is_none() {
        let (desk, thread) = (Desk::new(400, 300), std::thread::current());
        let mut copy = desk.command(std::env::current_exe().unwrap());
        let output = copy.args(["--exact", thread.name().unwrap()]).env(ON_DESK, "1").output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        return assert!(said.contains("1 passed"), "{said}");
    }
    let (witness, stop) = (Witness::open(), Arc::new(AtomicBool::new(false)));
    let mut desktop = Desktop::open(Arc::clone(&stop)).unwrap();
    desktop.capture(None).unwrap();
    desktop.control(true).unwrap();
    let mut made = |gesture| (desktop.perform(gesture, PRESS), witness.gesture());
    let (from, to) = (PixelPos::new(20.0, 30.0), PixelPos::new(140.0, 90.0));
    assert_eq!(made(Gesture::RightClick(from)).1, ["down 3 at 20,30", "up 3 at 20,30"]);
    let keys = [Key::Left, Key::Up, Key::Right, Key::Down, Key::W, Key::A, Key::S, Key::D];
    let symbols = ["ff51", "ff52", "ff53", "ff54", "77", "61", "73", "64"];
    assert_eq!(keys.map(|key| made(Gesture::Key(key)).1.concat()), symbols.map(|symbol| format!("key {symbol}")));

    let (result, events) = made(Gesture::Drag { from, to });
    assert!(result.is_ok() && events.contains(&"80,60".into()), "{events:?}");
    assert_eq!([&events[0], &events[events.len() - 1]], ["down 1 at 20,30", "up 1 at 140,90"]);

    stop.store(true, Relaxed);
    let (result, events) = made(Gesture::Drag { from, to });
    assert_eq!((result, events.last().unwrap().as_str()), (Err(DeviceError::Interrupted), "up 1 at 20,30"));
    assert!(!events.contains(&"80,60".into()) && !witness.is_button_down(), "{events:?}");
}
