//! The window of every practice game, with its title and a frame counter, which F3 turns on and off.

use std::io::Write;

use eframe::egui::util::History;
use eframe::egui::{
    Align2, Area, CentralPanel, Context, Event, Frame, Id, Key, Label, Sense, Theme, Ui, ViewportBuilder,
    ViewportCommand,
};

use super::controller::Controller;
use super::model::{Model, WindowStyle};
use crate::language::tr;
use crate::viewport;

/// The frames of this many seconds are counted.
const SPAN: f32 = 1.0;
/// More than any display shows in that time.
const MAX_FRAMES: usize = 1000;

struct PracticeWindow {
    controller: Controller,
    title: String,
    counts_frames: bool,
    frames: History<()>,
}

/// Shows `model` under `title` until it has one of its own, and returns when the window is closed.
pub fn open(title: String, model: Box<dyn Model>, counts_frames: bool) -> anyhow::Result<()> {
    let size = model.style().size;
    let window = ViewportBuilder::default().with_title(&title).with_inner_size(size).with_min_inner_size(size / 2.0);
    viewport::open(window, |ctx| {
        viewport::add_fonts(ctx);
        ctx.set_theme(Theme::Light);
        let frames = History::new(0..MAX_FRAMES, SPAN);
        Box::new(PracticeWindow { controller: Controller::new(model), title, counts_frames, frames })
    })
}

impl PracticeWindow {
    fn count_frame(&mut self, ui: &Ui) {
        self.frames.add(ui.input(|input| input.time), ());
        let words = tr!("frames-a-second", rate = self.frames.rate().unwrap_or_default().round());
        let corner = Area::new(Id::unique("frames")).anchor(Align2::RIGHT_TOP, [-2.0, 2.0]).interactable(false);
        corner.show(ui.ctx(), |ui| Frame::menu(ui.style()).show(ui, |ui| ui.add(Label::new(words).extend())));
        // A game draws only when something changes, which would say nothing of its rate.
        ui.ctx().request_repaint();
    }
}

impl eframe::App for PracticeWindow {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        self.controller.model.tick(ctx, ctx.input(|input| input.time));
        let title = self.controller.model.title();
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if viewport::avoid_boxes(ui.ctx()) {
            // Nobody may be reading.
            let _ = writeln!(std::io::stderr(), "gridling: {}", tr!("no-chinese-font"));
        }
        let (events, now) = ui.input(|input| (input.events.clone(), input.time));
        self.controller.model.controls(ui);
        let WindowStyle { background, margin, .. } = self.controller.model.style();
        CentralPanel::no_frame().frame(Frame::NONE.fill(background).inner_margin(margin)).show(ui, |ui| {
            let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::CLICK);
            self.controller.show(&painter, response.accessible_name(tr!("board")).rect, &events, now);
        });
        // What a click has changed is acted on by the next frame's logic.
        if events.iter().any(|event| !matches!(event, Event::PointerMoved(_))) {
            ui.ctx().request_repaint();
        }
        self.counts_frames ^= ui.input(|input| input.key_pressed(Key::F3));
        if self.counts_frames {
            self.count_frame(ui);
        }
    }
}
