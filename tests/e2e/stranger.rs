//! Another program on the desk. It counts the clicks and keys that it gets.

use gridling::geometry::{Frame, PixelRect};
use support::desk::{Desk, eventually};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, CreateGCAux, CreateWindowAux, EventMask, GrabMode, GrabStatus, ImageFormat, PropMode,
    Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_DEPTH_FROM_PARENT, CURRENT_TIME, NONE};

/// Its windows and grabs end with it.
pub struct Stranger {
    connection: RustConnection,
    root: Window,
    inputs: usize,
}

impl Stranger {
    pub fn new(desk: &Desk) -> Self {
        let (connection, screen) = x11rb::connect(Some(desk.display())).unwrap();
        Self { root: connection.setup().roots[screen].root, connection, inputs: 0 }
    }

    fn open(&self, rect: PixelRect, class: WindowClass, looks: CreateWindowAux, title: &str) -> Window {
        let (connection, window) = (&self.connection, self.connection.generate_id().unwrap());
        let (x, y, width, height) = (rect.x as i16, rect.y as i16, rect.width as u16, rect.height as u16);
        let looks = looks.event_mask(EventMask::BUTTON_PRESS | EventMask::KEY_PRESS);
        connection
            .create_window(COPY_DEPTH_FROM_PARENT, window, self.root, x, y, width, height, 0, class, 0, &looks)
            .unwrap();
        connection
            .change_property8(PropMode::REPLACE, window, AtomEnum::WM_NAME, AtomEnum::STRING, title.as_bytes())
            .unwrap();
        connection.map_window(window).unwrap().check().unwrap();
        window
    }

    /// An ordinary window that shows `picture` at the picture's place, and has the focus.
    pub fn window(self, desk: &Desk, picture: &Frame) -> Self {
        let (connection, rect) = (&self.connection, picture.rect());
        let (pixmap, pen) = (connection.generate_id().unwrap(), connection.generate_id().unwrap());
        connection.create_pixmap(24, pixmap, self.root, rect.width as u16, rect.height as u16).unwrap();
        connection.create_gc(pen, pixmap, &CreateGCAux::new()).unwrap();
        let bytes: Vec<u8> = picture.image().pixels().flat_map(|pixel| [pixel[2], pixel[1], pixel[0], 0]).collect();
        connection
            .put_image(ImageFormat::Z_PIXMAP, pixmap, pen, rect.width as u16, rect.height as u16, 0, 0, 0, 24, &bytes)
            .unwrap();
        self.open(rect, WindowClass::INPUT_OUTPUT, CreateWindowAux::new().background_pixmap(pixmap), "Stranger");
        desk.move_to(&desk.window("^Stranger$"), rect.x as i32, rect.y as i32);
        self
    }

    /// A window over the whole screen that draws nothing.
    pub fn clear_window(self) -> Self {
        let all = PixelRect { x: 0, y: 0, width: 4000, height: 4000 };
        self.open(all, WindowClass::INPUT_ONLY, CreateWindowAux::new().override_redirect(1), "");
        self
    }

    /// Takes the keyboard, as a launcher does.
    pub fn grab_keyboard(self) -> Self {
        let grab = || self.connection.grab_keyboard(false, self.root, CURRENT_TIME, GrabMode::ASYNC, GrabMode::ASYNC);
        eventually("the keyboard", || (grab().unwrap().reply().unwrap().status == GrabStatus::SUCCESS).then_some(()));
        self
    }

    /// Takes the pointer too, as a screen lock does.
    pub fn lock(self) -> Self {
        let (events, mode) = (EventMask::BUTTON_PRESS, GrabMode::ASYNC);
        let grab = || self.connection.grab_pointer(false, self.root, events, mode, mode, NONE, NONE, CURRENT_TIME);
        eventually("the pointer", || (grab().unwrap().reply().unwrap().status == GrabStatus::SUCCESS).then_some(()));
        self.grab_keyboard()
    }

    /// The clicks and keys so far.
    pub fn inputs(&mut self) -> usize {
        self.connection.sync().unwrap();
        let events = std::iter::from_fn(|| self.connection.poll_for_event().unwrap());
        self.inputs += events.filter(|event| matches!(event, Event::ButtonPress(_) | Event::KeyPress(_))).count();
        self.inputs
    }
}
