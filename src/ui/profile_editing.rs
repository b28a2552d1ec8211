//! Opens the profile form, and saves or deletes what it holds.

use eframe::egui::{Context, Id, Modal};

use super::app::App;
use super::notice::Notice;
use super::profile_form::{Decision, ProfileForm};
use super::store::GameSelection;
use super::theme::Tone;
use crate::files::profiles::colour_text;
use crate::games::{GAMES, Pick};
use crate::geometry::Size;
use crate::language::tr;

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
        self.select(GameSelection::Profile(self.store.profiles.find(&form.name).unwrap_or_default()));
        self.notice = Notice::new(Tone::Good, move || tr!("profile-saved", path = path.display()));
        Ok(())
    }

    fn delete_profile(&mut self) -> Result<(), String> {
        self.store.profiles.delete(&self.store.settings.profile).map_err(|error| error.to_string())?;
        self.select(GameSelection::Auto);
        Ok(())
    }
}
