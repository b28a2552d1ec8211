//! Colours and spacing, in light and dark.

use eframe::egui::{Color32, Context, CornerRadius, FontId, Stroke, TextStyle, ThemePreference, Visuals, vec2};

use crate::files::settings::Theme;

pub const ACCENT: Color32 = Color32::from_rgb(0x1F, 0x8A, 0x70);
pub const STOP: Color32 = Color32::from_rgb(0xD1, 0x43, 0x4F);
pub const DOUBT: Color32 = Color32::from_rgb(0xF0, 0x9A, 0x1A);
/// Strong, and rare in games.
pub const HINT: Color32 = Color32::from_rgb(0xD6, 0x00, 0x7E);

/// How a message is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Problem,
}

impl Tone {
    pub fn colour(self, visuals: &Visuals) -> Color32 {
        match (self, visuals.dark_mode) {
            (Self::Plain, _) => visuals.text_color(),
            (Self::Good, true) => Color32::from_rgb(0x5E, 0xD6, 0xB0),
            (Self::Good, false) => Color32::from_rgb(0x12, 0x70, 0x58),
            (Self::Problem, true) => Color32::from_rgb(0xFF, 0xA1, 0x8F),
            (Self::Problem, false) => Color32::from_rgb(0xB3, 0x26, 0x1E),
        }
    }
}

pub fn choose(ctx: &Context, theme: Theme) {
    ctx.set_theme(match theme {
        Theme::Auto => ThemePreference::System,
        Theme::Light => ThemePreference::Light,
        Theme::Dark => ThemePreference::Dark,
    });
}

pub fn apply(ctx: &Context) {
    ctx.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(8.0, 8.0);
        style.spacing.button_padding = vec2(10.0, 5.0);
        style.spacing.interact_size.y = 26.0;
        style.spacing.tooltip_width = 290.0;
        style.interaction.selectable_labels = false;
        for text in [TextStyle::Body, TextStyle::Button] {
            style.text_styles.insert(text, FontId::proportional(13.5));
        }
        let visuals = &mut style.visuals;
        let [panel, well, button, text] = match visuals.dark_mode {
            true => [(0x1E, 0x22, 0x29), (0x14, 0x17, 0x1C), (0x33, 0x39, 0x45), (0xDD, 0xE1, 0xE8)],
            false => [(0xF6, 0xF7, 0xF9), (0xE6, 0xE9, 0xEE), (0xDF, 0xE3, 0xEA), (0x25, 0x2A, 0x33)],
        }
        .map(|(r, g, b)| Color32::from_rgb(r, g, b));
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (panel, panel, well);
        (visuals.selection.bg_fill, visuals.selection.stroke.color) = (ACCENT, Color32::WHITE);
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        (widgets.inactive.weak_bg_fill, widgets.inactive.bg_fill) = (button, button);
        (widgets.inactive.fg_stroke.color, widgets.noninteractive.fg_stroke.color) = (text, text);
        // The control that has the keyboard is drawn as active, and must show even on a coloured button.
        widgets.active.bg_stroke = Stroke::new(2.0, text);
        for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active, &mut widgets.open] {
            state.corner_radius = CornerRadius::same(7);
        }
    });
}
