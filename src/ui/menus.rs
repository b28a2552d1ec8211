//! The three menus along the top of the window: the game, the device and the options.

use eframe::egui::{
    Align, Button, DragValue, Key, Layout, Popup, PopupCloseBehavior, Response, ScrollArea, Shape, Stroke, TextEdit,
    Ui, vec2,
};

use super::app::App;
use super::picker::Subject;
use super::store::Selection;
use super::theme;
use crate::device::Target;
use crate::device::adb::AdbError;
use crate::files::settings::{AUTO, MAX_THINK_MS, Theme};
use crate::games::{self, GAMES, Game};
use crate::language::{Language, tr};
use crate::viewport::can_draw;

const MENU_WIDTH: f32 = 290.0;
/// What a menu leaves of the window's height, for its button and the margins.
const MENU_CLEARANCE: f32 = 72.0;

/// A panel at `button` that stays open while it is being used.
pub fn menu(button: &Response, width: f32, contents: impl FnOnce(&mut Ui)) {
    let popup = Popup::from_toggle_button_response(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.layout(Layout::top_down_justified(Align::Min)).show(|ui| {
        ui.set_width(width);
        // With the focus inside, Tab goes through the menu and not through what lies under it.
        ui.memory_mut(|memory| memory.set_modal_layer(ui.layer_id()));
        let height = ui.ctx().content_rect().height() - MENU_CLEARANCE;
        ui.set_max_height(height);
        ScrollArea::vertical().max_height(height).show(ui, contents);
    });
}

/// A remark in a menu, whose layout would otherwise stretch its lines.
fn note(ui: &mut Ui, words: String) {
    ui.with_layout(Layout::top_down(Align::Min), |ui| ui.weak(words));
}

/// A field for a time of up to `most` milliseconds.
pub fn millis(value: &mut u64, most: u64) -> DragValue<'_> {
    DragValue::new(value).range(0..=most).speed(10).suffix(format!(" {}", tr!("milliseconds")))
}

/// A row of buttons under `label`, one for each of `values`. Returns the one that was pressed.
pub fn one_of<T: PartialEq>(
    ui: &mut Ui,
    label: String,
    now: T,
    values: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    ui.weak(&label);
    let row = ui.horizontal_wrapped(|ui| {
        let mut press = |(value, name): &(T, String)| {
            ui.add(Button::new(name).selected(*value == now)).accessible_name(format!("{label}: {name}")).clicked()
        };
        values.into_iter().filter(&mut press).last()
    });
    row.inner.map(|(value, _)| value)
}

/// A button that shows what is selected, and opens a menu.
fn selector(ui: &mut Ui, enabled: bool, width: f32, name: String, selected: String) -> Response {
    let name = format!("{name}: {selected}");
    let button = Button::new(selected).truncate().right_text("  ");
    let response = ui.add_enabled_ui(enabled, |ui| ui.add_sized([width, ui.spacing().interact_size.y], button)).inner;
    // The arrow of a combo box, which the fonts lack.
    let tip = response.rect.right_center() + vec2(-12.0, 3.0);
    let arrow = vec![tip, tip + vec2(-4.5, -6.0), tip + vec2(4.5, -6.0)];
    ui.painter().add(Shape::convex_polygon(arrow, ui.visuals().weak_text_color(), Stroke::NONE));
    response.accessible_name(name)
}

fn title(selection: &Selection) -> String {
    match selection {
        Selection::Auto => tr!("auto"),
        Selection::Game(name) => games::named(name).map(Game::title).unwrap_or_default(),
        Selection::Profile(name) => name.clone(),
    }
}

impl App {
    pub(super) fn selectors(&mut self, ui: &mut Ui) {
        let (idle, room) = (self.job.is_none(), ui.available_width());
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (6.0, 7.0);
        let selected = match (self.store.selection(), self.game()) {
            (Selection::Auto, Some(found)) => tr!("auto-found", game = found.title()),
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
        let built_in = std::iter::once(Selection::Auto).chain(GAMES.iter().map(|game| Selection::Game(game.name())));
        let profiles = self.store.profiles.names().into_iter().map(Selection::Profile);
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
