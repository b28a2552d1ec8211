//! Keeps the window out of the way: out of captures, and off the board.

use std::time::Duration;

use eframe::egui::{Context, Pos2, Rect, Vec2, ViewportCommand, ViewportId, WindowLevel, pos2};

use crate::device::{Device, DeviceError, Layout, Person, Traits, WindowId, WindowStack};
use crate::geometry::{DesktopPos, Frame, Gesture, PixelPos, PixelRect};
use crate::player::Controls;

/// How long the desktop takes to redraw what a window has uncovered, its fading included.
const REDRAW_TIME: Duration = Duration::from_millis(300);
/// The room left between the window and the board, in pixels: more than a shadow or a board's frame.
const GAP: f32 = 56.0;
/// What the window's place is painted with in captures: no game has cells of this colour.
const BLANK: [u8; 3] = [0x37, 0x01, 0x45];

/// A device whose captures leave out the window, and that can move the window about.
pub struct WindowDodger {
    device: Box<dyn Device>,
    ctx: Context,
    /// While the window is hidden, where it comes back.
    hidden_at: Option<Pos2>,
    /// What the window has to keep off while there is clicking.
    board: Option<PixelRect>,
    /// The picture to give in place of the next capture.
    repeated: Option<Frame>,
    /// Whether the person has had the mouse since the window was put clear of the board.
    was_paused: bool,
    /// The controls of a run whose pauses give the pointer back.
    stepping: Option<Controls>,
    /// Where the pointer was on the window when the clicking began.
    pointer: Option<PixelPos>,
}

impl WindowDodger {
    pub fn new(device: Box<dyn Device>, ctx: Context) -> Self {
        Self {
            device,
            ctx,
            hidden_at: None,
            board: None,
            repeated: None,
            was_paused: false,
            stepping: None,
            pointer: None,
        }
    }

    /// Makes `frame` the result of the next capture.
    pub fn repeat(&mut self, frame: Frame) {
        self.repeated = Some(frame);
    }

    /// From now on, each pause puts the pointer back on the button that the person pressed.
    pub fn return_the_pointer(&mut self, controls: Controls) {
        self.stepping = Some(controls);
    }

    fn pointer_on_window(&self) -> Option<PixelPos> {
        let at = self.ctx.input_for(ViewportId::ROOT, |input| {
            Some(input.pointer.hover_pos()? + input.viewport().inner_rect?.min.to_vec2())
        })?;
        self.on_canvas(Rect::from_min_size(at, Vec2::splat(2.0))).map(PixelRect::min)
    }

    /// Pointer units to one of egui's points.
    fn scale(&self) -> f32 {
        let native = self.ctx.input_for(ViewportId::ROOT, |input| input.viewport().native_pixels_per_point);
        self.ctx.zoom_factor() * if cfg!(target_os = "macos") { 1.0 } else { native.unwrap_or(1.0) }
    }

    /// The window's place. Wayland does not tell, and then only the preview's outline protects it.
    fn outer(&self) -> Option<Rect> {
        self.ctx.input_for(ViewportId::ROOT, |input| input.viewport().outer_rect)
    }

    /// The part of the canvas that the window takes when it shows.
    fn footprint(&self) -> Option<PixelRect> {
        self.on_canvas(self.outer()?)
    }

    fn on_canvas(&self, points: Rect) -> Option<PixelRect> {
        let scale = self.scale();
        let [min, max] =
            [points.min, points.max].map(|at| DesktopPos { x: (at.x * scale) as i32, y: (at.y * scale) as i32 });
        self.device.layout().to_canvas(min, max).reduce(PixelRect::union)
    }

    /// Whether the window is on this device's screen at all.
    pub fn is_on_screen(&self) -> bool {
        self.footprint().is_some()
    }

    /// Whether the window is on or right beside `region`.
    pub fn crowds(&self, region: PixelRect) -> bool {
        self.footprint().is_some_and(|window| window.intersection(region.grown(GAP / 4.0)).is_some())
    }

    pub fn is_hidden(&self) -> bool {
        self.hidden_at.is_some()
    }

    pub fn hide(&mut self) {
        if self.hidden_at.is_none() {
            self.hidden_at = self.outer().map(|outer| outer.min);
            self.send(ViewportCommand::Visible(false));
            std::thread::sleep(REDRAW_TIME);
        }
    }

    /// Shows the hidden window again, clear of `region`. Where there is no room it stays hidden.
    pub fn show_clear_of(&mut self, region: PixelRect) {
        self.board = Some(region);
        if self.crowds(region) {
            let layout = self.device.layout();
            let place = self.footprint().and_then(|window| free_place(&layout, window, region));
            let Some(corner) = place.and_then(|place| layout.to_desktop(place)) else { return };
            self.hidden_at = Some(pos2(corner.x as f32, corner.y as f32) / self.scale());
        }
        if self.show() {
            std::thread::sleep(REDRAW_TIME);
        }
    }

    fn show(&mut self) -> bool {
        let Some(corner) = self.hidden_at.take() else { return false };
        // X11 forgets a hidden window's place and level, and some managers heed only a shown one's.
        self.send(ViewportCommand::OuterPosition(corner));
        self.send(ViewportCommand::Visible(true));
        self.send(ViewportCommand::OuterPosition(corner));
        self.send(ViewportCommand::WindowLevel(WindowLevel::AlwaysOnTop));
        true
    }

    fn send(&self, command: ViewportCommand) {
        self.ctx.send_viewport_cmd_to(ViewportId::ROOT, command);
    }
}

impl Drop for WindowDodger {
    fn drop(&mut self) {
        self.show();
    }
}

impl Device for WindowDodger {
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        if let Some(frame) = self.repeated.take() {
            return Ok(frame);
        }
        let mut frame = self.device.capture(region)?;
        let showing = self.footprint().filter(|_| self.hidden_at.is_none());
        if let Some(window) = showing.and_then(|window| window.intersection(frame.rect())) {
            frame.paste(&Frame::plain(window, BLANK));
        }
        Ok(frame)
    }

    /// A window that has no room beside the board shows during a pause, and one that was moved onto it leaves afterwards.
    fn control(&mut self, take: bool) -> Result<(), DeviceError> {
        if take {
            self.pointer = self.pointer_on_window();
            // Just after a move of our own, the window may still report its old place.
            let may_have_moved = std::mem::take(&mut self.was_paused);
            if let Some(board) = self.board.filter(|&board| may_have_moved && self.crowds(board)) {
                self.hide();
                self.show_clear_of(board);
            }
        } else {
            // After a stop the pointer is under the person's hand.
            let has_stepped = self.stepping.as_ref().is_some_and(Controls::is_paused);
            self.pointer
                .take()
                .filter(|_| has_stepped)
                .map(|pos| self.device.perform(Gesture::Hover(pos), Duration::ZERO))
                .transpose()?;
            self.was_paused = true;
            self.show();
        }
        self.device.control(take)
    }

    delegate::delegate! {
        to self.device {
            fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError>;
            fn windows(&mut self) -> Result<Option<WindowStack>, DeviceError>;
            fn window_at(&mut self, pos: PixelPos) -> Result<Option<WindowId>, DeviceError>;
            fn give_focus(&mut self, window: WindowId) -> Result<bool, DeviceError>;
            fn traits(&self) -> Traits;
            fn layout(&self) -> Layout;
            fn is_busy(&mut self) -> bool;
            fn person(&mut self) -> Person;
        }
    }
}

/// The nearest top-left corner at which `window` is wholly on a monitor and clear of `region`.
fn free_place(layout: &Layout, window: PixelRect, region: PixelRect) -> Option<PixelPos> {
    let (wide, near) = (region.grown(GAP), region.grown(GAP / 2.0));
    let (left, above) = (wide.x.saturating_sub(window.width), wide.y.saturating_sub(window.height));
    let wishes = [(wide.right(), window.y), (left, window.y), (window.x, wide.bottom()), (window.x, above)];
    let screens = layout.screens().filter(|screen| screen.width >= window.width && screen.height >= window.height);
    let places = screens.flat_map(|screen| {
        wishes.map(|(x, y)| PixelRect {
            x: x.clamp(screen.x, screen.right() - window.width),
            y: y.clamp(screen.y, screen.bottom() - window.height),
            ..window
        })
    });
    let free = places.filter(|place| place.intersection(near).is_none()).map(PixelRect::min);
    free.min_by(|a, b| a.distance(window.min()).total_cmp(&b.distance(window.min())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::Monitor;

    #[test]
    fn the_window_goes_beside_the_board_or_to_another_monitor_or_nowhere() {
        let window = PixelRect { x: 500, y: 100, width: 340, height: 560 };
        let (laptop, second) = (Monitor::in_pixels(0, 0, 1366, 768), Monitor::in_pixels(1366, 0, 1920, 1080));
        let small = PixelRect { x: 100, y: 200, width: 600, height: 400 };
        let large = PixelRect { x: 100, y: 50, width: 1100, height: 700 };
        assert_eq!(free_place(&Layout::new(&[laptop]), window, small), Some(PixelPos::new(756.0, 100.0)));
        assert_eq!(free_place(&Layout::new(&[laptop]), window, large), None);
        assert_eq!(free_place(&Layout::new(&[laptop, second]), window, large), Some(PixelPos::new(1366.0, 100.0)));
    }
}
