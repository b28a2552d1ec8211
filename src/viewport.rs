//! What every window of the program has: the icon, fonts for each language, and the arrow keys.

use std::sync::Arc;

use anyhow::anyhow;
use eframe::egui::{Context, Event, FontId, Key, ViewportBuilder};
use egui_system_font_provider::SystemFontProvider;

use crate::language::{Language, tr};

const ICON: &[u8] = include_bytes!("../assets/icon.png");

/// Opens a window, and returns when it is closed.
pub fn open(viewport: ViewportBuilder, app: impl FnOnce(&Context) -> Box<dyn eframe::App>) -> anyhow::Result<()> {
    // The id ties the window to its desktop entry, and so to its icon on Wayland.
    let viewport = viewport.with_app_id("gridling").with_icon(eframe::icon_data::from_png_bytes(ICON)?);
    let create = |creation: &eframe::CreationContext| Ok(app(&creation.egui_ctx));
    // Dithering costs a software renderer dearly, and nothing here has a gradient that needs it.
    let options =
        eframe::NativeOptions { viewport, system_font_fallback: false, dithering: false, ..Default::default() };
    eframe::run_native("gridling", options, Box::new(create)).map_err(|error| anyhow!(tr!("no-window", cause = error)))
}

/// Takes the glyphs that egui's own fonts lack from the system's.
pub fn add_fonts(ctx: &Context) {
    // eframe's own provider goes by the system's locale, which often gives Chinese the Japanese forms.
    ctx.add_font_provider(Arc::new(SystemFontProvider::new().with_locale(Some(Language::Chinese.tag()))));
}

/// Whether there is a font for `language`. This can be asked only during a frame.
pub fn can_draw(ctx: &Context, language: Language) -> bool {
    let name = language.own_name();
    name.is_ascii() || ctx.fonts_mut(|fonts| fonts.has_glyphs(&FontId::default(), &name))
}

/// Changes to English if the language would be drawn as boxes, and returns whether it did.
pub fn avoid_boxes(ctx: &Context) -> bool {
    let lacks_font = !can_draw(ctx, Language::current());
    if lacks_font {
        Language::English.adopt();
    }
    lacks_font
}

/// The step down and right, if `event` is the press of an arrow key.
pub fn arrow(event: &Event) -> Option<(isize, isize)> {
    let Event::Key { key, pressed: true, .. } = event else { return None };
    let arrows =
        [(Key::ArrowUp, (-1, 0)), (Key::ArrowDown, (1, 0)), (Key::ArrowLeft, (0, -1)), (Key::ArrowRight, (0, 1))];
    arrows.into_iter().find(|(arrow, _)| arrow == key).map(|(_, step)| step)
}
