//! X11, over one connection that stays open.
//!
//! xcap is not used here: it opens twenty connections for each region, and divides the monitors'
//! places by `Xft.dpi` although captures and the pointer are in pixels.

mod stack;

use std::error::Error;

use image::RgbaImage;
use x11rb::connection::Connection;
use x11rb::errors::{ConnectionError, ReplyError};
use x11rb::protocol::Event;
use x11rb::protocol::randr::ConnectionExt as _;
use x11rb::protocol::xinput::{self, ConnectionExt as _, XIEventMask};
use x11rb::protocol::xproto::{ConnectionExt as _, GrabMode, ImageFormat, KeyButMask, Keycode, ModMask, Window};
use x11rb::rust_connection::RustConnection;

use super::{Input, Keys, System, SystemWindow};
use crate::device::{DeviceError, Layout, Monitor, SystemKind, WindowId};
use crate::geometry::{DesktopPos, Frame, PixelRect};
use crate::language::tr;
use stack::Stack;

const ESCAPE_KEYSYM: u32 = 0xff1b;

type XResult<T> = Result<T, Box<dyn Error>>;

pub struct X11 {
    connection: RustConnection,
    root: Window,
    /// Where the top eight bits of red, green and blue are in a pixel.
    shifts: [u32; 3],
    /// The keys that give Esc, while it is taken. Some people have two.
    escapes: Vec<Keycode>,
    /// What has been pressed since it was last asked for.
    pressed: Keys,
    stack: Stack,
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
        let (root, stack) = (screen.root, Stack::new(&connection, screen.root).map_err(failure)?);
        Ok(Self { root, connection, shifts, escapes: Vec::new(), pressed: Keys::default(), stack })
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

    fn take_events(&mut self) {
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            match event {
                Event::XinputRawKeyPress(press) if self.escapes.iter().any(|&key| u32::from(key) == press.detail) => {
                    self.pressed.escape = true;
                }
                Event::XinputRawKeyPress(_) => self.pressed.other = true,
                _ => self.stack.forget(),
            }
        }
    }
}

/// A broken connection means that the server has gone, and any other error that it would not give a picture.
fn failure(error: Box<dyn Error>) -> DeviceError {
    let is_lost = error.is::<ConnectionError>() || matches!(error.downcast_ref(), Some(ReplyError::ConnectionError(_)));
    if is_lost { DeviceError::DisplayLost } else { DeviceError::capture(error) }
}

impl System for X11 {
    fn kind(&self) -> SystemKind {
        SystemKind::X11
    }

    fn capture(&mut self, layout: &mut Layout, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        if region.is_none() {
            *layout = Layout::new(&self.monitors().map_err(failure)?);
        }
        self.picture(region.unwrap_or_else(|| layout.canvas())).map_err(failure)
    }

    fn take_escape(&mut self, take: bool) -> Result<(), DeviceError> {
        self.keys_pressed();
        self.watch_escape(take).map_err(|error| match failure(error) {
            DeviceError::Capture(cause) => DeviceError::Input(tr!("x11-no-xinput", cause = cause), SystemKind::X11),
            lost => lost,
        })
    }

    fn keys_pressed(&mut self) -> Keys {
        self.take_events();
        std::mem::take(&mut self.pressed)
    }

    /// A window manager that grabs clicks freezes the pointer until it has passed one on. The button
    /// counts as down until then, and a key that is sent sooner overtakes the click.
    fn is_busy(&mut self) -> bool {
        let held = KeyButMask::SHIFT | KeyButMask::CONTROL | KeyButMask::MOD1 | KeyButMask::MOD4 | KeyButMask::BUTTON1;
        let pointer = self.connection.query_pointer(self.root).ok().and_then(|asked| asked.reply().ok());
        pointer.is_some_and(|pointer| pointer.mask.intersects(held))
    }

    fn input(&mut self) -> Result<Input, DeviceError> {
        self.stack.input(&self.connection).map_err(failure)
    }

    fn windows(&mut self) -> Result<Vec<SystemWindow>, DeviceError> {
        self.take_events();
        self.stack.windows(&self.connection).map_err(failure)
    }

    fn window_at(&mut self, pos: DesktopPos) -> Result<Option<WindowId>, DeviceError> {
        self.stack.window_at(&self.connection, pos).map_err(failure)
    }

    fn give_focus(&mut self, window: WindowId) -> Result<bool, DeviceError> {
        self.stack.activate(&self.connection, window).map_err(failure)
    }

    fn input_settings(&self) -> enigo::Settings {
        // enigo sends each event through every back end that connects, so Wayland's must not.
        enigo::Settings { linux_delay: 0, wayland_display: Some("none".into()), ..Default::default() }
    }
}
