//! Lays monitors out on one canvas, and converts between canvas pixels and pointer positions.
//!
//! Windows and X11 count the pointer in pixels, so their canvas is the desktop moved until no
//! coordinate is negative. macOS counts it in points, of which each monitor has its own number of
//! pixels; there the monitors' places are scaled by the densest one, so that none overlap.

use crate::geometry::{DesktopPos, PixelPos, PixelRect};

/// A monitor as the system describes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Monitor {
    /// Its top-left corner.
    pub origin: DesktopPos,
    /// Its width and height in pointer units.
    pub extent: [u32; 2],
    /// The width and height of a capture of it.
    pub pixels: [u32; 2],
}

impl Monitor {
    /// A monitor whose pointer unit is the pixel.
    pub const fn in_pixels(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { origin: DesktopPos { x, y }, extent: [width, height], pixels: [width, height] }
    }

    fn density(&self) -> f32 {
        self.pixels[0] as f32 / self.extent[0].max(1) as f32
    }
}

/// Where each monitor lies on the canvas.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    screens: Vec<(Monitor, PixelRect)>,
}

impl Layout {
    /// The layout of `monitors`.
    pub fn new(monitors: &[Monitor]) -> Self {
        let left = monitors.iter().map(|monitor| monitor.origin.x).min().unwrap_or(0);
        let top = monitors.iter().map(|monitor| monitor.origin.y).min().unwrap_or(0);
        let densest = monitors.iter().map(Monitor::density).fold(1.0, f32::max);
        let place = |monitor: &Monitor| {
            let [x, y] =
                [monitor.origin.x - left, monitor.origin.y - top].map(|at| (at as f32 * densest).ceil() as u32);
            (*monitor, PixelRect { x, y, width: monitor.pixels[0], height: monitor.pixels[1] })
        };
        Self { screens: monitors.iter().map(place).collect() }
    }

    /// The part of the canvas that each monitor shows, in the order that they were given.
    pub fn screens(&self) -> impl Iterator<Item = PixelRect> {
        self.screens.iter().map(|(_, rect)| *rect)
    }

    /// The whole canvas.
    pub fn canvas(&self) -> PixelRect {
        self.screens().fold(PixelRect::default(), PixelRect::union)
    }

    /// Where to put the pointer for it to be on `pos`, if a monitor shows that.
    pub fn to_desktop(&self, pos: PixelPos) -> Option<DesktopPos> {
        let (monitor, rect) = self.screens.iter().find(|(_, rect)| rect.contains(pos))?;
        let [x, y] = [pos.x - rect.x as f32, pos.y - rect.y as f32].map(|at| (at / monitor.density()) as i32);
        Some(DesktopPos { x: monitor.origin.x + x, y: monitor.origin.y + y })
    }

    /// The part of the canvas that a window between two corners covers, on each monitor.
    pub fn to_canvas(&self, min: DesktopPos, max: DesktopPos) -> impl Iterator<Item = PixelRect> {
        self.screens.iter().filter_map(move |(monitor, rect)| {
            let pixel = |at: DesktopPos| {
                let [x, y] = [at.x - monitor.origin.x, at.y - monitor.origin.y].map(|at| at as f32 * monitor.density());
                PixelPos::new(rect.x as f32 + x, rect.y as f32 + y)
            };
            PixelRect::between(pixel(min), pixel(max)).intersection(*rect)
        })
    }

    /// What to capture of monitor `index` to get all that it shows of `region`: the rectangle in
    /// pointer units from its corner, and the part of the canvas that this gives.
    pub fn capture_area(&self, index: usize, region: PixelRect) -> Option<([u32; 4], PixelRect)> {
        let (monitor, rect) = self.screens.get(index)?;
        let (part, density) = (rect.intersection(region)?, monitor.density());
        let [x, y] = [part.x - rect.x, part.y - rect.y].map(|at| (at as f32 / density) as u32);
        let [right, bottom] =
            [part.right() - rect.x, part.bottom() - rect.y].map(|at| (at as f32 / density).ceil() as u32);
        let units = [x, y, right.min(monitor.extent[0]) - x, bottom.min(monitor.extent[1]) - y];
        let [x, y, width, height] = units.map(|at| (at as f32 * density).round() as u32);
        Some((units, PixelRect { x: rect.x + x, y: rect.y + y, width, height }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pointer(layout: &Layout, x: f32, y: f32) -> Option<(i32, i32)> {
        layout.to_desktop(PixelPos::new(x, y)).map(|pos| (pos.x, pos.y))
    }

    /// A Retina laptop, with a plain monitor to its left and one above.
    fn mixed_mac() -> Layout {
        let laptop = Monitor { origin: DesktopPos { x: 0, y: 0 }, extent: [1440, 900], pixels: [2880, 1800] };
        Layout::new(&[laptop, Monitor::in_pixels(-1920, 0, 1920, 1080), Monitor::in_pixels(0, -1080, 1920, 1080)])
    }

    #[test]
    fn a_monitor_left_of_and_above_the_primary_one_has_negative_positions() {
        let layout = Layout::new(&[Monitor::in_pixels(0, 0, 3840, 2160), Monitor::in_pixels(-1280, -200, 1280, 1024)]);
        assert_eq!(layout.canvas(), PixelRect { x: 0, y: 0, width: 5120, height: 2360 });
        assert_eq!(pointer(&layout, 10.5, 20.5), Some((-1270, -180)));
        assert_eq!(pointer(&layout, 1280.0, 200.0), Some((0, 0)));
        assert_eq!(pointer(&layout, 2000.0, 100.0), None, "no monitor is there");
    }

    #[test]
    fn retina_pixels_become_points_and_plain_ones_stay() {
        let layout = mixed_mac();
        let screens: Vec<_> = layout.screens().collect();
        assert!((0..3).all(|a| (0..a).all(|b| screens[a].intersection(screens[b]).is_none())));
        let within =
            |index: usize, x: f32, y: f32| pointer(&layout, screens[index].x as f32 + x, screens[index].y as f32 + y);
        assert_eq!(within(0, 2000.0, 1000.0), Some((1000, 500)));
        assert_eq!(within(1, 1000.0, 500.0), Some((-920, 500)));
        assert_eq!(within(2, 1000.0, 500.0), Some((1000, -580)));
    }

    #[test]
    fn a_retina_region_is_asked_for_in_whole_points() {
        let layout = mixed_mac();
        let region = PixelRect { x: 3840 + 101, y: 2160 + 50, width: 200, height: 99 };
        let got = PixelRect { x: 3840 + 100, y: 2160 + 50, width: 202, height: 100 };
        assert_eq!(layout.capture_area(0, region), Some(([50, 25, 101, 50], got)));
        assert_eq!(layout.capture_area(1, region), None);
    }

    #[test]
    fn a_window_across_two_monitors_covers_a_part_of_each() {
        let parts: Vec<_> = mixed_mac().to_canvas(DesktopPos { x: -100, y: 10 }, DesktopPos { x: 50, y: 20 }).collect();
        let expected = [
            PixelRect { x: 3840, y: 2180, width: 100, height: 20 },
            PixelRect { x: 1820, y: 2170, width: 100, height: 10 },
        ];
        assert_eq!(parts, expected);
    }
}
