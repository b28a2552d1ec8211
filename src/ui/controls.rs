//! Lays out the window, and the commands along its bottom.

use std::time::Instant;

use eframe::egui::{self, Button, Color32, Frame, Margin, Response, RichText, Slider, Ui, vec2};

use super::app::App;
use super::picker::Subject;
use super::shortcuts::{self, explain};
use super::theme::{ACCENT, STOP, Tone};
use super::widgets::menu;
use crate::files::settings::{MAX_INTERVAL_MS, Mode};
use crate::games::GAMES;
use crate::language::tr;

const MARGIN: i8 = 12;

/// A button as wide as there is room.
fn wide(ui: &mut Ui, height: f32, enabled: bool, button: Button) -> Response {
    ui.add_enabled_ui(enabled, |ui| ui.add_sized([ui.available_width(), height], button)).inner
}

impl App {
    pub(super) fn show_controls(&mut self, ui: &mut Ui) {
        let frame = Frame::NONE.fill(ui.visuals().panel_fill).inner_margin(Margin::same(MARGIN));
        // One column, so that Tab goes from the top to the bottom.
        egui::CentralPanel::no_frame().frame(frame).show(ui, |ui| {
            ui.horizontal(|ui| self.selectors(ui));
            // The notice would give way to the next one.
            if let Some(doubt) = self.store.doubt {
                ui.colored_label(Tone::Problem.colour(ui.visuals()), tr!("doubt-in-window", doubt = doubt));
            }
            let rows = [32.0, 26.0, 42.0, 26.0, 26.0];
            let below: f32 = rows.iter().map(|height| height + ui.spacing().item_spacing.y).sum();
            ui.allocate_ui(vec2(ui.available_width(), ui.available_height() - below), |ui| self.stage(ui));
            let [finding, modes, start, ..] = rows;
            self.finding_buttons(ui, finding);
            self.modes(ui, modes);
            self.start_button(ui, start);
            self.interval(ui);
            self.extras(ui);
        });
    }

    fn finding_buttons(&mut self, ui: &mut Ui, height: f32) {
        let idle = self.job.is_none();
        ui.columns_const(|[left, right]| {
            if explain(wide(left, height, idle, Button::new(tr!("locate"))), tr!("locate-tip"), shortcuts::LOCATE)
                .clicked()
            {
                self.locate();
            }
            if explain(wide(right, height, idle, Button::new(tr!("pick"))), tr!("pick-tip"), shortcuts::PICK).clicked()
            {
                self.pick(Subject::Board);
            }
        });
    }

    fn modes(&mut self, ui: &mut Ui, height: f32) {
        ui.columns_const(|columns: &mut [Ui; 3]| {
            for (ui, (mode, shortcut)) in columns.iter_mut().zip(shortcuts::MODES) {
                let (label, tip) = match mode {
                    Mode::Play => (tr!("mode-play"), tr!("mode-play-tip")),
                    Mode::Step => (tr!("mode-step"), tr!("mode-step-tip")),
                    Mode::Hint => (tr!("mode-hint"), tr!("mode-hint-tip")),
                };
                let button = Button::new(label).selected(self.store.settings.mode == mode).truncate();
                if explain(wide(ui, height, self.job.is_none(), button), tip, shortcut).clicked() {
                    self.store.choose_mode(mode);
                }
            }
        });
    }

    fn start_button(&mut self, ui: &mut Ui, height: f32) {
        let large = |label: String, fill| Button::new(RichText::new(label).size(18.0).color(Color32::WHITE)).fill(fill);
        let (wait, mode) = (self.start_allowed_at.saturating_duration_since(Instant::now()), self.store.settings.mode);
        let (label, tip, fill) = match &self.job {
            Some(_) if self.is_paused() && mode == Mode::Step => (tr!("next-move"), tr!("next-move-tip"), ACCENT),
            Some(_) if self.is_paused() => (tr!("resume"), tr!("resume-tip"), ACCENT),
            Some(_) => (tr!("stop"), tr!("stop-tip"), STOP),
            None if wait.is_zero() && mode == Mode::Hint => (tr!("start"), tr!("mode-hint-tip"), ACCENT),
            None if wait.is_zero() => (tr!("start"), tr!("start-tip"), ACCENT),
            None => {
                ui.ctx().request_repaint_after(wait);
                (tr!("start-held"), tr!("stopped-by-mouse"), Color32::GRAY)
            }
        };
        ui.horizontal(|ui| {
            let width = ui.available_width() * if self.is_paused() { 0.66 } else { 1.0 };
            let is_paused = self.is_paused();
            if explain(ui.add_sized([width, height], large(label, fill)), tip, shortcuts::GO).clicked() {
                self.go();
            }
            if is_paused && wide(ui, height, true, large(tr!("stop"), STOP)).on_hover_text(tr!("stop-tip")).clicked() {
                self.job.iter().for_each(|job| job.controls.stop());
            }
        });
    }

    fn interval(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if self.store.settings.mode == Mode::Hint {
                let overlay = egui::Checkbox::new(&mut self.store.settings.overlay, tr!("overlay"));
                ui.add_enabled(self.job.is_none(), overlay).on_hover_text(tr!("overlay-tip"));
                return;
            }
            let label = ui.label(tr!("interval"));
            ui.spacing_mut().interact_size.x = 76.0;
            ui.spacing_mut().slider_width = ui.available_width() - 84.0;
            let slider = Slider::new(&mut self.store.settings.interval_ms, 0..=MAX_INTERVAL_MS).show_value(false);
            ui.add(slider).labelled_by(label.id).on_hover_text(tr!("interval-tip"));
            ui.add(super::widgets::millis(&mut self.store.settings.interval_ms, MAX_INTERVAL_MS))
                .accessible_name(tr!("interval-in-ms"));
        });
    }

    fn extras(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            menu(&ui.button(tr!("practice")).on_hover_text(tr!("practice-tip")), 130.0, |ui| {
                for &game in GAMES {
                    if ui.button(game.title()).clicked() {
                        self.mailbox.open_practice(game);
                        ui.close();
                    }
                }
            });
            let open = ui.add_enabled(self.job.is_none(), Button::new(tr!("open-screenshot")));
            if explain(open, tr!("open-screenshot-tip"), shortcuts::OPEN).clicked() {
                self.mailbox.choose_screenshot();
            }
            let save = wide(ui, ui.spacing().interact_size.y, self.report.is_some(), Button::new(tr!("save-report")));
            if save.on_hover_text(tr!("save-report-tip")).on_disabled_hover_text(tr!("save-report-none")).clicked() {
                self.report.iter().for_each(|report| self.mailbox.save_report(report.clone()));
            }
        });
    }
}
