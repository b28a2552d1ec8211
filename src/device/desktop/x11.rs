//! X11, over one connection that stays open.
//!
//! xcap is not used here: it opens twenty connections for each region, and divides the monitors'
//! places by `Xft.dpi` although captures and the pointer are in pixels.

use std::error::Error;

use image::RgbaImage;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{
    ConnectionExt as _, GrabMode, ImageFormat, InputFocus, KeyButMask, Keycode, ModMask, Window,
};
use x11rb::rust_connection::RustConnection;

use super::System;
use crate::device::{DeviceError, Layout, Monitor, SystemKind};
use crate::geometry::{DesktopPos, Frame, PixelRect};
use crate::language::tr;

const ESCAPE_KEYSYM: u32 = 0xff1b;

type XResult<T> = Result<T, Box<dyn Error>>;

pub struct X11 {
    connection: RustConnection,
    root: Window,
    /// Where the top eight bits of red, green and blue are in a pixel.
    shifts: [u32; 3],
    /// The keys that give Esc, while it is taken. Some people have two.
    escapes: Vec<Keycode>,
    /// The top-level window that was last clicked.
    target: Window,
}

impl X11 {
    pub fn open() -> Result<Self, DeviceError> {
        let (connection, screen) = x11rb::connect(None).map_err(|error| DeviceError::NoDisplay(error.to_string()))?;
        let screen = &connection.setup().roots[screen];
        let mut visuals = screen.allowed_depths.iter().flat_map(|depth| &depth.visuals);
        let visual = visuals.find(|visual| visual.visual_id == screen.root_visual && screen.root_depth >= 24);
        let visual = visual.ok_or_else(|| DeviceError::capture(tr!("x11-few-colours")))?;
        let shifts = [visual.red_mask, visual.green_mask, visual.blue_mask]
            .map(|mask| 24_u32.saturating_sub(mask.leading_zeros()));
        Ok(Self { root: screen.root, connection, shifts, escapes: Vec::new(), target: x11rb::NONE })
    }

    /// The monitors, with the root window last so that the canvas is the root window itself.
    fn monitors(&self) -> XResult<Vec<Monitor>> {
        let listed = self.connection.randr_get_monitors(self.root, true)?.reply()?.monitors;
        let root = self.connection.get_geometry(self.root)?.reply()?;
        let rects = listed.iter().map(|m| (m.x, m.y, m.width, m.height)).chain([(0, 0, root.width, root.height)]);
        let on_root = rects.filter(|&(x, y, ..)| x >= 0 && y >= 0);
        Ok(on_root.map(|(x, y, w, h)| Monitor::in_pixels(x.into(), y.into(), w.into(), h.into())).collect())
    }

    fn picture(&self, PixelRect { x, y, width, height }: PixelRect) -> XResult<Frame> {
        let (left, top, w, h) = (x.try_into()?, y.try_into()?, width.try_into()?, height.try_into()?);
        let mut data =
            self.connection.get_image(ImageFormat::Z_PIXMAP, self.root, left, top, w, h, u32::MAX)?.reply()?.data;
        let [red, green, blue] = self.shifts;
        for pixel in data.as_chunks_mut().0 {
            let word = u32::from_le_bytes(*pixel);
            *pixel = ((word >> red & 0xff) | (word >> green & 0xff) << 8 | (word >> blue & 0xff) << 16 | 0xff << 24)
                .to_le_bytes();
        }
        Ok(Frame::at(x, y, RgbaImage::from_raw(width, height, data).ok_or(tr!("x11-few-colours"))?))
    }

    /// Raw events tell of Esc even where the window manager has grabbed it, as many do with Alt.
    fn watch_escape(&mut self, take: bool) -> XResult<()> {
        let connection = &self.connection;
        for key in self.escapes.drain(..) {
            connection.ungrab_key(key, self.root, ModMask::ANY)?;
        }
        if take {
            connection.xinput_xi_query_version(2, 2)?.reply()?;
            let keys = connection.setup().min_keycode..=connection.setup().max_keycode;
            let map = connection.get_keyboard_mapping(*keys.start(), keys.end() - keys.start() + 1)?.reply()?;
            let symbols = map.keysyms.chunks(map.keysyms_per_keycode.into());
            self.escapes.extend(keys.zip(symbols).filter(|(_, of)| of.contains(&ESCAPE_KEYSYM)).map(|(key, _)| key));
            // One at a time, because a grab for any modifiers fails if a single combination is held.
            for (&key, modifiers) in self.escapes.iter().flat_map(|key| (0..=u8::MAX).map(move |bits| (key, bits))) {
                connection
                    .grab_key(false, self.root, modifiers.into(), key, GrabMode::ASYNC, GrabMode::ASYNC)?
                    .ignore_error();
            }
            let events = xinput::EventMask {
                deviceid: xinput::Device::ALL_MASTER.into(),
                mask: vec![XIEventMask::RAW_KEY_PRESS],
            };
            connection.xinput_xi_select_events(self.root, &[events])?.check()?;
        }
        Ok(connection.flush()?)
    }

    fn window_under_pointer(&self) -> XResult<Option<Window>> {
        let window = self.connection.query_pointer(self.root)?.reply()?.child;
        // A pop-up never has the focus itself: it belongs to the window that was clicked before.
        let is_popup = self.connection.get_window_attributes(window)?.reply()?.override_redirect;
        Ok((!is_popup).then_some(window))
    }

    fn focused_top_level(&self) -> XResult<Window> {
        let mut window = self.connection.get_input_focus()?.reply()?.focus;
        if window == u32::from(InputFocus::POINTER_ROOT) {
            return Ok(self.connection.query_pointer(self.root)?.reply()?.child);
        }
        loop {
            match self.connection.query_tree(window)?.reply()?.parent {
                parent if parent == self.root => return Ok(window),
                parent => window = parent,
            }
        }
    }
}

impl System for X11 {
    fn kind(&self) -> SystemKind {
        SystemKind::X11
    }

    fn capture(&mut self, layout: &mut Layout, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        if region.is_none() {
            *layout = Layout::new(&self.monitors().map_err(DeviceError::capture)?);
        }
        self.picture(region.unwrap_or_else(|| layout.canvas())).map_err(DeviceError::capture)
    }

    fn take_escape(&mut self, take: bool) -> Result<(), DeviceError> {
        self.escape_pressed();
        self.watch_escape(take)
            .map_err(|error| DeviceError::Input(tr!("x11-no-xinput", cause = error), SystemKind::X11))
    }

    fn escape_pressed(&mut self) -> bool {
        let events = std::iter::from_fn(|| self.connection.poll_for_event().ok().flatten());
        let is_escape = |key: u32| self.escapes.iter().any(|&escape| u32::from(escape) == key);
        events.filter(|event| matches!(event, Event::XinputRawKeyPress(press) if is_escape(press.detail))).count() > 0
    }

    /// A window manager that grabs clicks freezes the pointer until it has passed one on. The button
    /// counts as down until then, and a key that is sent sooner overtakes the click.
    fn is_busy(&mut self) -> bool {
        let held = KeyButMask::SHIFT | KeyButMask::CONTROL | KeyButMask::MOD1 | KeyButMask::MOD4 | KeyButMask::BUTTON1;
        let pointer = self.connection.query_pointer(self.root).ok().and_then(|asked| asked.reply().ok());
        pointer.is_some_and(|pointer| pointer.mask.intersects(held))
    }

    fn aim(&mut self, _: DesktopPos) {
        self.target = self.window_under_pointer().map_or(x11rb::NONE, |window| window.unwrap_or(self.target));
    }

    fn target_has_focus(&mut self) -> bool {
        self.focused_top_level().is_ok_and(|window| window == self.target)
    }

    fn input_settings(&self) -> enigo::Settings {
        // enigo sends each event through every back end that connects, so Wayland's must not.
        enigo::Settings { linux_delay: 0, wayland_display: Some("none".into()), ..Default::default() }
    }
}
