//! What lies around every practice game: a frame counter, which F3 turns on and off, and a check for fonts.

use std::io::Write;

use eframe::egui::util::History;
use eframe::egui::{Align2, Area, Context, Frame, Id, Key, Ui};

use crate::language::tr;

/// The frames of this many seconds are counted.
const SPAN: f32 = 1.0;
/// More than any display shows in that time.
const MAX_FRAMES: usize = 1000;

pub struct Counted {
    game: Box<dyn eframe::App>,
    shown: bool,
    frames: History<()>,
}

impl Counted {
    pub fn new(game: Box<dyn eframe::App>, shown: bool) -> Self {
        Self { game, shown, frames: History::new(0..MAX_FRAMES, SPAN) }
    }
}

impl eframe::App for Counted {
    fn logic(&mut self, ctx: &Context, frame: &mut eframe::Frame) {
        self.game.logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        if crate::viewport::avoid_boxes(ui.ctx()) {
            // Nobody may be reading.
            let _ = writeln!(std::io::stderr(), "gridling: {}", tr!("no-chinese-font"));
        }
        self.game.ui(ui, frame);
        self.shown ^= ui.input(|input| input.key_pressed(Key::F3));
        if self.shown {
            self.frames.add(ui.input(|input| input.time), ());
            let words = tr!("frames-a-second", rate = self.frames.rate().unwrap_or_default().round());
            let corner = Area::new(Id::unique("frames")).anchor(Align2::RIGHT_TOP, [-2.0, 2.0]).interactable(false);
            corner.show(ui.ctx(), |ui| {
                Frame::menu(ui.style()).show(ui, |ui| ui.add(eframe::egui::Label::new(words).extend()))
            });
            // A game draws only when something changes, which would say nothing of its rate.
            ui.ctx().request_repaint();
        }
    }
}
