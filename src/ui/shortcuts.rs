//! The keys that work anywhere in the window. Tab, Space and Enter reach every control besides.

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers, Popup, Response};

use super::app::App;
use super::picker::Subject;
use crate::files::settings::Mode;
use crate::language::tr;

const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

pub const LOCATE: KeyboardShortcut = command(Key::L);
pub const PICK: KeyboardShortcut = command(Key::P);
pub const GO: KeyboardShortcut = command(Key::Enter);
pub const OPEN: KeyboardShortcut = command(Key::O);
pub const MODES: [(Mode, KeyboardShortcut); 3] =
    [(Mode::Play, command(Key::Num1)), (Mode::Step, command(Key::Num2)), (Mode::Hint, command(Key::Num3))];

/// Gives a control a tooltip that ends with its shortcut.
pub fn explain(control: Response, tip: String, shortcut: KeyboardShortcut) -> Response {
    let keys = control.ctx.format_shortcut(&shortcut);
    control.on_hover_text(tr!("tip-with-keys", tip = tip, keys = keys))
}

impl App {
    pub(super) fn follow_shortcuts(&mut self, ctx: &Context) {
        if self.form.is_some() {
            return;
        }
        let pressed = |shortcut| ctx.input_mut(|input| input.consume_shortcut(&shortcut));
        if pressed(GO) {
            self.go();
        }
        if let Some(job) = &self.job {
            if ctx.input(|input| input.key_pressed(Key::Escape)) && !Popup::is_any_open(ctx) {
                job.controls.stop();
            }
        } else if pressed(LOCATE) {
            self.locate();
        } else if pressed(PICK) {
            self.pick(Subject::Board);
        } else if pressed(OPEN) {
            self.mailbox.choose_screenshot();
        } else if let Some((mode, _)) = MODES.into_iter().find(|&(_, shortcut)| pressed(shortcut)) {
            self.store.choose_mode(mode);
        } else if self.finding.is_undecided() && !ctx.text_edit_focused() {
            let is_pressed = |index: &usize| {
                Key::from_name(&(index + 1).to_string())
                    .is_some_and(|key| pressed(KeyboardShortcut::new(Modifiers::NONE, key)))
            };
            if let Some(index) = (0..self.finding.boards.len()).find(is_pressed) {
                self.choose_board(Some(index));
            }
        }
    }
}
