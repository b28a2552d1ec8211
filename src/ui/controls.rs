//! Lays out the window's controls.

use std::time::Instant;

use eframe::egui::{
    self, Button, Color32, ComboBox, DragValue, Frame, Key, Margin, Popup, PopupCloseBehavior, ProgressBar, Response,
    RichText, ScrollArea, Shape, Slider, Stroke, TextEdit, Ui, vec2,
};

use super::app::{App, Task};
use super::picker::Subject;
use super::preview::Preview;
use super::theme::{ACCENT, STOP};
use crate::device::Target;
use crate::device::adb::AdbError;
use crate::files::settings::{MAX_INTERVAL_MS, MAX_THINK_MS};
use crate::games::{GAMES, Options, Progress};

/// The room that the preview leaves for the progress bar and the message.
pub const STATUS_HEIGHT: f32 = 84.0;
const MARGIN: i8 = 12;
const MENU_WIDTH: f32 = 270.0;

/// A panel under `button` that stays open while it is being used.
fn menu(button: &Response, contents: impl FnOnce(&mut Ui)) {
    Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.set_width(MENU_WIDTH);
        contents(ui);
    });
}

impl App {
    pub(super) fn show_controls(&mut self, ui: &mut Ui) {
        let frame = |top, bottom| {
            Frame::NONE.fill(ui.visuals().panel_fill).inner_margin(Margin { left: MARGIN, right: MARGIN, top, bottom })
        };
        let (lower, upper) = (frame(4, MARGIN), frame(MARGIN, 0));
        egui::Panel::bottom("commands").frame(lower).show_separator_line(false).resizable(false).show(ui, |ui| {
            self.commands(ui);
            self.interval(ui);
            self.extras(ui);
        });
        egui::CentralPanel::no_frame().frame(upper).show(ui, |ui| {
            ui.add_enabled_ui(self.job.is_none(), |ui| ui.horizontal(|ui| self.selectors(ui)));
            if let Some((cell, symbol)) =
                ui.vertical_centered(|ui| Preview::show(self.preview.as_mut(), ui, self.job.is_none())).inner
            {
                self.correct(cell, symbol);
            }
            self.status(ui);
        });
    }

    fn selectors(&mut self, ui: &mut Ui) {
        let before = (self.settings.game.clone(), self.target.clone());
        ComboBox::from_id_salt("game").width(108.0).selected_text(self.settings.game().title()).show_ui(ui, |ui| {
            for game in GAMES {
                ui.selectable_value(&mut self.settings.game, game.name().into(), game.title());
            }
        });
        let devices = ui.add_sized([116.0, 26.0], Button::new(self.name_of(&self.target)).truncate().right_text("   "));
        // The arrow of a combo box, which the fonts lack.
        let tip = devices.rect.right_center() + vec2(-17.0, 3.5);
        let arrow = vec![tip, tip + vec2(-5.0, -7.0), tip + vec2(5.0, -7.0)];
        ui.painter().add(Shape::convex_polygon(arrow, ui.visuals().text_color(), Stroke::NONE));
        if devices.clicked() {
            self.list_phones(None);
        }
        menu(&devices, |ui| self.devices(ui));
        menu(&ui.add(Button::new("Options").min_size(vec2(ui.available_width(), 0.0))), |ui| self.options(ui));
        if before != (self.settings.game.clone(), self.target.clone()) {
            self.forget_board();
        }
    }

    fn name_of(&self, target: &Target) -> String {
        let Target::Phone(Some(serial)) = target else { return "This screen".into() };
        let phone = self.phones.iter().flatten().flatten().find(|phone| phone.serial == *serial);
        phone.and_then(|phone| phone.model.as_ref()).map_or(serial.clone(), |model| format!("{model} ({serial})"))
    }

    fn devices(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let field = ui.add(
                TextEdit::singleline(&mut self.address).hint_text("127.0.0.1:5555").desired_width(MENU_WIDTH - 96.0),
            );
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.button("Connect").on_hover_text("Connect to an emulator, or to a phone over Wi-Fi.").clicked()
                || entered
            {
                self.phones = None;
                self.list_phones(Some(self.address.clone()));
            }
        });
        let phones = self.phones.iter().flatten().flatten().map(|phone| Target::Phone(Some(phone.serial.clone())));
        for target in std::iter::once(Target::Desktop).chain(phones).collect::<Vec<_>>() {
            let name = self.name_of(&target);
            if ui.selectable_value(&mut self.target, target, name).clicked() {
                ui.close();
            }
        }
        let problems = match &self.phones {
            None => vec!["Looking for phones…".into()],
            Some(Err(error)) => vec![error.to_string()],
            Some(Ok(phones)) if phones.is_empty() => vec![AdbError::NoPhone.to_string()],
            Some(Ok(phones)) => phones.iter().filter_map(|phone| Some(phone.problem()?.to_string())).collect(),
        };
        problems.into_iter().for_each(|problem| drop(ui.weak(problem)));
    }

    fn options(&mut self, ui: &mut Ui) {
        let game = self.settings.game();
        ui.horizontal(|ui| {
            ui.label("Thinking time");
            ui.add(DragValue::new(&mut self.settings.think_ms).range(0..=MAX_THINK_MS).speed(10).suffix(" ms"));
        });
        let options = Options { chosen: self.settings.chosen(game), ..Options::default() };
        for choice in game.choices() {
            ui.label(choice.label);
            ui.horizontal_wrapped(|ui| {
                for &(value, label) in choice.values {
                    if ui.add(Button::new(label).selected(options.value(choice) == value)).clicked() {
                        self.settings
                            .choices
                            .entry(game.name().into())
                            .or_default()
                            .insert(choice.key.into(), value.into());
                    }
                }
            });
        }
        if game.has_keypad() && ui.button("Pick the keypad manually").clicked() {
            ui.close();
            self.begin(Task::Shooting(Subject::Keypad));
        }
        if self.hotkey.is_some() {
            ui.weak(format!("{} starts and pauses from any window.", self.settings.hotkey));
        }
    }

    fn status(&mut self, ui: &mut Ui) {
        let share = |left: usize, total: usize| 1.0 - left as f32 / total.max(1) as f32;
        let (done, words) = match self.progress {
            Some(Progress::Tiles { left, total }) => (share(left, total), format!("{left} tiles left")),
            Some(Progress::Cells { left, total }) => (share(left, total), format!("{left} cells left")),
            Some(Progress::Moves(made)) => (0.0, format!("{made} moves made")),
            None => (0.0, "No board yet".into()),
        };
        ui.spacing_mut().interact_size.y = 16.0;
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Min), |ui| {
            ui.allocate_ui_with_layout(vec2(96.0, 16.0), egui::Layout::right_to_left(egui::Align::Center), |ui| {
                ui.set_min_width(96.0);
                ui.label(words);
            });
            if self.waiver.is_none() {
                let fill = if done > 0.0 { ACCENT } else { Color32::TRANSPARENT };
                ui.add(ProgressBar::new(done).desired_height(14.0).fill(fill));
            } else if ui.add_sized([ui.available_width(), 16.0], Button::new("Play anyway").small()).clicked() {
                self.play_anyway();
            }
        });
        let (tone, words) = &self.notice;
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| ui.colored_label(tone.colour(ui.visuals()), words));
    }

    fn commands(&mut self, ui: &mut Ui) {
        let idle = self.job.is_none();
        ui.columns_const(|[left, right]| {
            let button = |ui: &mut Ui, label: &str, tip: &str| {
                ui.add_enabled_ui(idle, |ui| ui.add_sized([ui.available_width(), 32.0], Button::new(label)))
                    .inner
                    .on_hover_text(tip)
                    .clicked()
            };
            if button(left, "Auto-locate", "Find the board on the screen, and show it here.") {
                self.begin(Task::Locating);
            }
            if button(right, "Pick manually", "Point out the board on a screenshot.") {
                self.begin(Task::Shooting(Subject::Board));
            }
        });
        let wait = self.start_allowed_at.saturating_duration_since(Instant::now());
        let (label, fill) = match &self.job {
            Some(job) if self.is_doing(Task::Playing) && job.controls.is_paused() => ("Stop (paused)", STOP),
            Some(_) => ("Stop", STOP),
            None if wait.is_zero() => ("Start", ACCENT),
            None => {
                ui.ctx().request_repaint_after(wait);
                ("Stopped", Color32::GRAY)
            }
        };
        let button = Button::new(RichText::new(label).size(18.0).color(Color32::WHITE)).fill(fill);
        if ui.add_sized([ui.available_width(), 42.0], button).clicked() {
            match &self.job {
                Some(job) => job.controls.stop(),
                None if wait.is_zero() => self.begin(Task::Playing),
                None => {}
            }
        }
    }

    fn interval(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let label = ui.label("Click interval");
            ui.spacing_mut().interact_size.x = 72.0;
            ui.spacing_mut().slider_width = ui.available_width() - 80.0;
            let slider = Slider::new(&mut self.settings.interval_ms, 0..=MAX_INTERVAL_MS).suffix(" ms");
            ui.add(slider).labelled_by(label.id).on_hover_text("The least time between two moves.");
        });
    }

    fn extras(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if ui.button("Practice").on_hover_text("Open a game of our own to try it on.").clicked() {
                self.post.open_practice(self.settings.game());
            }
            let open = ui.add_enabled(self.job.is_none(), Button::new("Open screenshot"));
            if open.on_hover_text("See what is read in a picture. You can also drop one here.").clicked() {
                self.post.choose_screenshot();
            }
            let save = ui.add_enabled(
                self.report.is_some(),
                Button::new("Save report").min_size(vec2(ui.available_width(), 0.0)),
            );
            if save.on_hover_text("Store the board's region and the clicks of the last run.").clicked() {
                self.report.iter().for_each(|report| self.post.save_report(report.clone()));
            }
        });
    }
}
