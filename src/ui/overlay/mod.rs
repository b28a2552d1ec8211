//! The mark over the game: translucent, never focused, and transparent to the mouse.
//!
//! On X11 and Windows its window has exactly the shape of the mark, so that it needs no transparency:
//! without a compositor the mark is opaque, and the game around it shows all the same.

mod picture;
pub(super) mod viewport;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use std::any::Any;

use eframe::egui::Context;

use crate::device::{Device, Layout, SystemKind};
use crate::games::driver::Tip;
use crate::geometry::{DesktopPos, Grid, PixelPos, PixelRect};
use crate::player::Marker;
use picture::Picture;

/// How much of the game the mark hides, where the desktop can blend.
const OPACITY: f32 = 0.85;

/// A picture on the screen, which goes when this is dropped.
type Shown = Box<dyn Any>;
/// Shows a picture whose first and last pixels are at these places.
type Show = Box<dyn Fn(Picture, [DesktopPos; 2]) -> Option<Shown>>;

/// Marks hints over the game.
pub struct Overlay {
    show: Show,
    shown: Option<Shown>,
}

impl Overlay {
    /// The overlay for `device`, if it can have one. A phone cannot, Wayland lets no program place a
    /// window, and macOS needs the `window` of Gridling to make one.
    pub fn on(device: &dyn Device, window: Option<Context>) -> Option<Self> {
        let show: Show = match (device.traits().system, window) {
            #[cfg(target_os = "linux")]
            (SystemKind::X11, _) => Box::new(|picture, [corner, _]| Some(Box::new(x11::show(&picture, corner).ok()?))),
            #[cfg(windows)]
            (SystemKind::Windows, _) => Box::new(|picture, [corner, _]| Some(Box::new(windows::show(picture, corner)))),
            (SystemKind::Mac, Some(ctx)) => {
                Box::new(move |picture, corners| Some(Box::new(viewport::show(&ctx, picture, corners))))
            }
            _ => return None,
        };
        Some(Self { show, shown: None })
    }
}

impl Marker for Overlay {
    fn show(&mut self, layout: &Layout, grid: &Grid, tips: &[Tip]) -> Vec<PixelRect> {
        self.hide();
        let screen = layout.screens().find(|screen| screen.contains(grid.bounds().centre()));
        let Some(picture) = screen.and_then(|screen| Picture::of(grid, tips, screen)) else { return Vec::new() };
        let (covered, end) = (picture.covered(), picture.bounds.max());
        let corners =
            layout.to_desktop(picture.bounds.min()).zip(layout.to_desktop(PixelPos::new(end.x - 1.0, end.y - 1.0)));
        self.shown = corners.and_then(|corners| (self.show)(picture, corners.into()));
        if self.shown.is_some() { covered } else { Vec::new() }
    }

    fn hide(&mut self) {
        self.shown = None;
    }
}
