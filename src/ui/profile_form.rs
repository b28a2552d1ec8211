//! The form in which a board or a variant is saved by name.

use eframe::egui::{Button, Checkbox, Context, DragValue, Id, Key, Modal, ScrollArea, TextEdit, Ui};

use super::app::App;
use super::menus::one_of;
use super::notice::Notice;
use super::store::Selection;
use super::theme::Tone;
use crate::files::profiles::{Profile, Profiles, colour_text, parse_colour};
use crate::games::text::MAX_SIDE;
use crate::games::{self, GAMES, Game, Options, Pick};
use crate::geometry::Size;
use crate::language::tr;

const WIDTH: f32 = 290.0;
/// What the form leaves of the window's height, for its heading, its buttons and the margins.
const CLEARANCE: f32 = 156.0;

pub struct ProfileForm {
    name: String,
    /// The name of the profile that is being edited.
    editing: Option<String>,
    game: &'static dyn Game,
    /// The place and the choices.
    options: Options,
    keeps_place: bool,
    has_size: bool,
    size: Size,
    /// Empty for the game's own.
    border: String,
    problem: Option<String>,
    is_new: bool,
}

enum Decision {
    Save,
    Delete,
    Cancel,
}

impl ProfileForm {
    fn profile(&self) -> Result<Profile, String> {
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

    fn show(&mut self, ui: &mut Ui, profiles: &Profiles) -> Option<Decision> {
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

impl App {
    /// Opens the form, filled in from the selection and the board that is shown.
    pub(super) fn open_form(&mut self) {
        let game = self.game().unwrap_or(GAMES[0]);
        let mut options = self.store.settings.wanted(self.store.profile.as_ref(), Some(game)).remove(0).options;
        let board = self.finding.board().filter(|_| self.finding.is_live());
        let keeps_place = options.pick.is_some()
            || (board.is_some() && (self.finding.pick.is_some() || self.finding.boards.len() > 1));
        options.pick =
            board.map(|board| board.pick.unwrap_or(Pick::Area(board.reading.grid.bounds()))).or(options.pick);
        options.keypad = self.finding.keypad.or(options.keypad);
        let editing = self.store.profile.is_some().then(|| self.store.settings.profile.clone());
        let size = options.size.or(self.finding.board().map(|board| board.reading.grid.size()));
        self.form = Some(ProfileForm {
            name: editing.clone().unwrap_or_default(),
            editing,
            game,
            keeps_place: keeps_place || (options.pick.is_some() && options.keypad.is_some()),
            has_size: options.size.is_some(),
            size: size.unwrap_or(Size { cols: 15, rows: 15 }),
            border: options.border.map(colour_text).unwrap_or_default(),
            options,
            problem: None,
            is_new: true,
        });
    }

    pub(super) fn show_form(&mut self, ctx: &Context) {
        let Some(mut form) = self.form.take() else { return };
        let profiles = self.store.profiles.clone();
        let modal = Modal::new(Id::unique("profile")).show(ctx, |ui| form.show(ui, &profiles));
        let dismissed = modal.should_close();
        let done = match modal.inner {
            Some(Decision::Save) => self.save_profile(&form),
            Some(Decision::Delete) => self.delete_profile(),
            None if !dismissed => return self.form = Some(form),
            _ => Ok(()),
        };
        self.form = done.err().map(|problem| ProfileForm { problem: Some(problem), ..form });
    }

    fn save_profile(&mut self, form: &ProfileForm) -> Result<(), String> {
        let path = self.store.profiles.save(&form.name, &form.profile()?).map_err(|error| error.problem)?;
        self.select(Selection::Profile(self.store.profiles.find(&form.name).unwrap_or_default()));
        self.notice = Notice::new(Tone::Good, move || tr!("profile-saved", path = path.display()));
        Ok(())
    }

    fn delete_profile(&mut self) -> Result<(), String> {
        self.store.profiles.delete(&self.store.settings.profile).map_err(|error| error.to_string())?;
        self.select(Selection::Auto);
        Ok(())
    }
}
