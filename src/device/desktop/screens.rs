//! Capture through xcap.

use xcap::XCapResult;

use crate::device::{DeviceError, Layout, Monitor};
use crate::geometry::{DesktopPos, Frame, PixelRect};

/// How far xcap's geometry can be trusted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Geometry {
    /// It is in pointer units, and regions are captured where they are asked for.
    #[default]
    Exact,
    /// On Wayland it is scaled twice, so only a capture tells the size, and regions are cropped.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    Unreliable,
}

/// The monitors that the layout was made from.
#[derive(Default)]
pub struct Screens(Vec<xcap::Monitor>);

impl Screens {
    pub fn capture(
        &mut self,
        layout: &mut Layout,
        region: Option<PixelRect>,
        geometry: Geometry,
    ) -> Result<Frame, DeviceError> {
        match (region, geometry) {
            (Some(region), Geometry::Exact) => self.part(layout, region).map_err(DeviceError::capture),
            (Some(region), Geometry::Unreliable) => {
                self.capture(layout, None, geometry)?.crop(region).ok_or(DeviceError::OffScreen)
            }
            (None, _) => self.all(layout, geometry).map_err(DeviceError::capture),
        }
    }

    fn all(&mut self, layout: &mut Layout, geometry: Geometry) -> XCapResult<Frame> {
        self.0 = xcap::Monitor::all()?;
        let images = self.0.iter().map(xcap::Monitor::capture_image).collect::<XCapResult<Vec<_>>>()?;
        let describe = |(monitor, image): (&xcap::Monitor, &image::RgbaImage)| {
            let pixels = image.dimensions().into();
            let extent = if geometry == Geometry::Exact { [monitor.width()?, monitor.height()?] } else { pixels };
            Ok(Monitor { origin: DesktopPos { x: monitor.x()?, y: monitor.y()? }, extent, pixels })
        };
        *layout = Layout::new(&self.0.iter().zip(&images).map(describe).collect::<XCapResult<Vec<_>>>()?);
        let parts = layout.screens().zip(images).map(|(rect, image)| Frame::at(rect.x, rect.y, image));
        Ok(compose(layout.canvas(), parts.collect()))
    }

    fn part(&self, layout: &Layout, region: PixelRect) -> XCapResult<Frame> {
        let parts = self.0.iter().enumerate().filter_map(|(index, monitor)| {
            let ([x, y, width, height], rect) = layout.capture_area(index, region)?;
            Some(monitor.capture_region(x, y, width, height).map(|image| Frame::at(rect.x, rect.y, image)))
        });
        Ok(compose(region, parts.collect::<XCapResult<_>>()?))
    }
}

/// The picture of `rect` that `parts` make, black where no monitor is.
fn compose(rect: PixelRect, mut parts: Vec<Frame>) -> Frame {
    if parts.len() == 1 && parts[0].rect() == rect {
        return parts.remove(0);
    }
    let mut whole = Frame::plain(rect, [0; 3]);
    parts.iter().for_each(|part| whole.paste(part));
    whole
}
