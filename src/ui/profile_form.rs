//! The form in which a board or a variant is saved by name.

use eframe::egui::{Button, Checkbox, DragValue, Key, ScrollArea, TextEdit, Ui};

use super::theme::Tone;
use super::widgets::one_of;
use crate::files::profiles::{Profile, Profiles, parse_colour};
use crate::games::text::MAX_SIDE;
use crate::games::{self, GAMES, Game, Options};
use crate::geometry::Size;
use crate::language::tr;

const WIDTH: f32 = 290.0;
/// What the form leaves of the window's height, for its heading, its buttons and the margins.
const CLEARANCE: f32 = 156.0;

pub struct ProfileForm {
    pub name: String,
    /// The name of the profile that is being edited.
    pub editing: Option<String>,
    pub game: &'static dyn Game,
    /// The place and the choices.
    pub options: Options,
    pub keeps_place: bool,
    pub has_size: bool,
    pub size: Size,
    /// Empty for the game's own.
    pub border: String,
    pub problem: Option<String>,
    pub is_new: bool,
}

pub enum Decision {
    Save,
    Delete,
    Cancel,
}

impl ProfileForm {
    pub fn profile(&self) -> Result<Profile, String> {
        let border = Some(self.border.trim()).filter(|text| self.game.has_border() && !text.is_empty());
        let mut options = self.options.clone();
        (options.size, options.border) = (self.has_size.then_some(self.size), border.map(parse_colour).transpose()?);
        (options.pick, options.keypad) = if self.keeps_place { (options.pick, options.keypad) } else { (None, None) };
        Ok(Profile { game: self.game, options })
    }

    fn fields(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let label = ui.label(tr!("profile-name"));
            let name = ui.add(TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY)).labelled_by(label.id);
            if std::mem::take(&mut self.is_new) {
                name.request_focus();
            }
        });
        let titles = GAMES.iter().map(|game| (game.name(), game.title()));
        if let Some(game) = one_of(ui, tr!("game"), self.game.name(), titles).and_then(games::named) {
            self.game = game;
            self.options.chosen.retain(|key, value| games::choice(game, key, value).is_ok());
        }
        let place =
            ui.add_enabled(self.options.pick.is_some(), Checkbox::new(&mut self.keeps_place, tr!("profile-place")));
        place.on_hover_text(tr!("profile-place-tip")).on_disabled_hover_text(tr!("profile-place-none"));
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.has_size, tr!("profile-has-size")).on_hover_text(tr!("profile-has-size-tip"));
            for (side, name) in [(&mut self.size.cols, tr!("columns")), (&mut self.size.rows, tr!("rows"))] {
                ui.add_enabled(self.has_size, DragValue::new(side).range(2..=MAX_SIDE).speed(0.1))
                    .accessible_name(&name);
                ui.label(name);
            }
        });
        if self.game.has_border() {
            ui.horizontal(|ui| {
                let label = ui.label(tr!("profile-border"));
                let field = TextEdit::singleline(&mut self.border).hint_text("#E1E1E1").desired_width(90.0);
                ui.add(field).labelled_by(label.id).on_hover_text(tr!("profile-border-tip"));
            });
        }
        for choice in self.game.choices() {
            let values = choice.values.iter().map(|&value| (value, choice.label_of(value)));
            let chosen = one_of(ui, choice.label(), self.options.value(choice), values);
            self.options.chosen.extend(chosen.map(|value| (choice.key.into(), value.into())));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, profiles: &Profiles) -> Option<Decision> {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.heading(tr!("profile"));
        let was_typing = ui.ctx().text_edit_focused();
        let height = ui.ctx().content_rect().height() - CLEARANCE;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| self.fields(ui));
        if let Some(problem) = &self.problem {
            ui.colored_label(Tone::Problem.colour(ui.visuals()), problem);
        }
        ui.separator();
        let existing = profiles.find(&self.name);
        let replaces = existing.is_some() && existing != self.editing;
        // Enter saves, but only the button that says so replaces another profile.
        let entered = was_typing && !replaces && ui.input(|input| input.key_pressed(Key::Enter));
        let buttons = ui.horizontal(|ui| {
            let save = ui.add(Button::new(if replaces { tr!("replace") } else { tr!("save") }));
            let cancel = ui.button(tr!("cancel"));
            let delete = self.editing.is_some() && ui.button(tr!("delete")).on_hover_text(tr!("delete-tip")).clicked();
            [
                (save.clicked() || entered, Decision::Save),
                (cancel.clicked(), Decision::Cancel),
                (delete, Decision::Delete),
            ]
        });
        buttons.inner.into_iter().find_map(|(pressed, decision)| pressed.then_some(decision))
    }
}
