//! What every window of the program has: the icon, fonts for each language, and the arrow keys.

use anyhow::anyhow;
use eframe::egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use eframe::egui::{Context, Event, FontData, FontFamily, Key, ViewportBuilder};

use crate::language::tr;

/// The characters of the Chinese messages. Any others, as in a profile's name, come from the system's fonts.
const CHINESE: &[u8] = include_bytes!("../assets/fonts/NotoSansSC-messages.otf");
const ICON: &[u8] = include_bytes!("../assets/icon.png");

/// Opens a window, and returns when it is closed.
pub fn open(viewport: ViewportBuilder, app: impl FnOnce(&Context) -> Box<dyn eframe::App>) -> anyhow::Result<()> {
    // The id ties the window to its desktop entry, and so to its icon on Wayland.
    let viewport = viewport.with_app_id("gridling").with_icon(eframe::icon_data::from_png_bytes(ICON)?);
    let create = |creation: &eframe::CreationContext| Ok(app(&creation.egui_ctx));
    eframe::run_native("gridling", eframe::NativeOptions { viewport, ..Default::default() }, Box::new(create))
        .map_err(|error| anyhow!(tr!("no-window", cause = error)))
}

/// Adds the glyphs that egui's own fonts lack.
pub fn add_fonts(ctx: &Context) {
    let families = [FontFamily::Proportional, FontFamily::Monospace]
        .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    ctx.add_font(FontInsert::new("chinese", FontData::from_static(CHINESE), families.into()));
}

/// The step down and right, if `event` is the press of an arrow key.
pub fn arrow(event: &Event) -> Option<(isize, isize)> {
    let Event::Key { key, pressed: true, .. } = event else { return None };
    let arrows =
        [(Key::ArrowUp, (-1, 0)), (Key::ArrowDown, (1, 0)), (Key::ArrowLeft, (0, -1)), (Key::ArrowRight, (0, 1))];
    arrows.into_iter().find(|(arrow, _)| arrow == key).map(|(_, step)| step)
}
