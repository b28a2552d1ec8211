//! The three menus along the top of the window: the game, the device and the options.

use eframe::egui::{Button, Key, TextEdit, Ui, vec2};

use super::app::App;
use super::picker::Subject;
use super::store::GameSelection;
use super::theme;
use super::widgets::{menu, millis, note, one_of, selector};
use crate::device::Target;
use crate::device::adb::AdbError;
use crate::files::settings::{AUTO, MAX_THINK_MS, Theme};
use crate::games::{self, GAMES, Game};
use crate::language::{Language, tr};
use crate::viewport::can_draw;

const MENU_WIDTH: f32 = 290.0;

fn title(selection: &GameSelection) -> String {
    match selection {
        GameSelection::Auto => tr!("auto"),
        GameSelection::Game(name) => games::named(name).map(Game::title).unwrap_or_default(),
        GameSelection::Profile(name) => name.clone(),
    }
}

impl App {
    pub(super) fn selectors(&mut self, ui: &mut Ui) {
        let (idle, room) = (self.job.is_none(), ui.available_width());
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (6.0, 7.0);
        let selected = match (self.store.selection(), self.game()) {
            (GameSelection::Auto, Some(found)) => tr!("auto-found", game = found.title()),
            (selection, _) => title(&selection),
        };
        let games = selector(ui, idle, 0.445 * room, tr!("game"), selected).on_hover_text(tr!("game-tip"));
        menu(&games, 190.0, |ui| self.games(ui));
        let devices = selector(ui, idle, 0.315 * room, tr!("device"), self.name_of(&self.target))
            .on_hover_text(tr!("device-tip"));
        if devices.clicked() {
            self.list_phones(None);
        }
        menu(&devices, MENU_WIDTH, |ui| self.devices(ui));
        let options = ui.add_enabled(idle, Button::new(tr!("options")).min_size(vec2(ui.available_width(), 0.0)));
        menu(&options.on_hover_text(tr!("options-tip")), MENU_WIDTH, |ui| self.options(ui));
    }

    fn games(&mut self, ui: &mut Ui) {
        let built_in =
            std::iter::once(GameSelection::Auto).chain(GAMES.iter().map(|game| GameSelection::Game(game.name())));
        let profiles = self.store.profiles.names().into_iter().map(GameSelection::Profile);
        for group in [built_in.collect::<Vec<_>>(), profiles.collect()].into_iter().filter(|group| !group.is_empty()) {
            for selection in group {
                if ui
                    .add(Button::selectable(self.store.selection() == selection, title(&selection)).truncate())
                    .clicked()
                {
                    self.select(selection);
                    ui.close();
                }
            }
            ui.separator();
        }
        let label = if self.store.profile.is_some() { tr!("profile-edit") } else { tr!("profile-new") };
        if ui.button(label).on_hover_text(tr!("profile-tip")).clicked() {
            self.open_form();
            ui.close();
        }
    }

    fn name_of(&self, target: &Target) -> String {
        let Target::Phone(Some(serial)) = target else { return tr!("this-screen") };
        let phone = self.phones.iter().flatten().flatten().find(|phone| phone.serial == *serial);
        phone.and_then(|phone| phone.model.as_ref()).map_or(serial.clone(), |model| format!("{model} ({serial})"))
    }

    fn devices(&mut self, ui: &mut Ui) {
        let phones = self.phones.iter().flatten().flatten().map(|phone| Target::Phone(Some(phone.serial.clone())));
        for target in std::iter::once(Target::Desktop).chain(phones).collect::<Vec<_>>() {
            let name = self.name_of(&target);
            let entry = ui.selectable_value(&mut self.target, target, name);
            if entry.changed() {
                self.forget_boards();
            }
            if entry.clicked() {
                ui.close();
            }
        }
        ui.horizontal(|ui| {
            let field =
                TextEdit::singleline(&mut self.address).hint_text("127.0.0.1:5555").desired_width(MENU_WIDTH - 96.0);
            let field = ui.add(field).accessible_name(tr!("address"));
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if ui.button(tr!("connect")).on_hover_text(tr!("connect-tip")).clicked() || entered {
                self.phones = None;
                self.list_phones(Some(self.address.clone()));
            }
        });
        let problems = match &self.phones {
            None => vec![tr!("looking-for-phones")],
            Some(Err(error)) => vec![error.to_string()],
            Some(Ok(phones)) if phones.is_empty() => vec![AdbError::NoPhone.to_string()],
            Some(Ok(phones)) => phones.iter().filter_map(|phone| Some(phone.problem()?.to_string())).collect(),
        };
        problems.into_iter().for_each(|problem| note(ui, problem));
    }

    fn options(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 5.0;
        let settings = &mut self.store.settings;
        // A language without a font is still offered, by its tag, and choosing it says what to install.
        let name =
            |language: Language| if can_draw(ui.ctx(), language) { language.own_name() } else { language.tag().into() };
        let languages = Language::ALL.map(|language| (language.tag(), name(language)));
        let languages = std::iter::once((AUTO, tr!("as-system"))).chain(languages);
        if let Some(tag) = one_of(ui, tr!("language"), settings.language.as_str(), languages) {
            settings.language = tag.into();
            settings.language().adopt();
            // The rest of this frame would be drawn before the font has been checked for.
            ui.ctx().request_discard("the language has changed");
        }
        let themes =
            [(Theme::Auto, tr!("as-system")), (Theme::Light, tr!("theme-light")), (Theme::Dark, tr!("theme-dark"))];
        if let Some(theme) = one_of(ui, tr!("theme"), settings.theme, themes) {
            settings.theme = theme;
            theme::choose(ui.ctx(), theme);
        }
        ui.separator();
        ui.horizontal(|ui| {
            let label = ui.label(tr!("think"));
            ui.add(millis(&mut settings.think_ms, MAX_THINK_MS)).labelled_by(label.id).on_hover_text(tr!("think-tip"));
        });
        match self.game() {
            Some(game) => self.choices(ui, game),
            None => note(ui, tr!("choices-later")),
        }
        if self.hotkey.is_some() {
            note(ui, tr!("hotkey-is", key = self.store.settings.hotkey));
        }
    }

    fn choices(&mut self, ui: &mut Ui, game: &'static dyn Game) {
        let options = self.store.settings.wanted(self.store.profile.as_ref(), Some(game)).remove(0).options;
        for choice in game.choices() {
            let values = choice.values.iter().map(|&value| (value, choice.label_of(value)));
            if let Some(value) = one_of(ui, choice.label(), options.value(choice), values) {
                self.store.choose(game, choice, value);
            }
        }
        if game.has_keypad() && ui.button(tr!("pick-keypad")).on_hover_text(tr!("pick-keypad-tip")).clicked() {
            ui.close();
            self.pick(Subject::Keypad);
        }
    }
}
