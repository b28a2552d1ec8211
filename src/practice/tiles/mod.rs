//! A playable Color Tiles.

mod game;
mod look;

use std::time::Duration;

use eframe::egui::{self, Sense, Vec2, vec2};

use super::cursor::Cursor;
use super::{Title, bar, page, presses};
use crate::language::tr;
use game::Round;
use look::{Look, STAGE, Scene};

const BAR_HEIGHT: f32 = 36.0;
const MARGIN: f32 = 10.0;
/// The window's size at first, which shows the game at 100%.
pub const WINDOW: Vec2 = vec2(STAGE.x + 2.0 * MARGIN, STAGE.y + 2.0 * MARGIN + BAR_HEIGHT);
/// How often the timer is redrawn while nothing flies.
const TIMER_STEP: Duration = Duration::from_millis(200);

pub struct TilesPractice {
    seed: u64,
    round: Round,
    look: Look,
    cursor: Cursor,
    title: Title,
}

impl TilesPractice {
    pub fn new(seed: u64) -> Self {
        Self { seed, round: Round::deal(seed), look: Look::Today, cursor: Cursor::default(), title: Title::default() }
    }

    fn controls(&mut self, ui: &mut egui::Ui) {
        if ui.button(tr!("new-game")).clicked() {
            self.seed = self.seed.wrapping_add(1);
            self.round = Round::deal(self.seed);
        }
        ui.separator();
        ui.selectable_value(&mut self.look, Look::Today, tr!("tiles-today"));
        ui.selectable_value(&mut self.look, Look::Classic, tr!("tiles-classic"));
        ui.separator();
        ui.weak(tr!("tiles-how"));
    }

    fn stage(&mut self, ui: &mut egui::Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let scene = Scene::new(&painter, self.look, response.rect);
        let now = ui.input(|input| input.time);
        let keyed = self.cursor.follow(ui, self.round.board.size());
        for cell in presses(ui, &response).into_iter().filter_map(|pos| scene.cell_at(pos)).chain(keyed) {
            self.round.click(cell, now);
        }
        scene.draw(&self.round, now);
        self.cursor.0.into_iter().for_each(|cell| scene.outline(cell));
        if self.round.flying(now).next().is_some() {
            ui.ctx().request_repaint();
        } else if self.round.is_running(now) {
            ui.ctx().request_repaint_after(TIMER_STEP);
        }
    }
}

impl eframe::App for TilesPractice {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        bar(ui, BAR_HEIGHT, |ui| self.controls(ui));
        page(ui, MARGIN, |ui| self.stage(ui));
        let title = tr!("tiles-title", score = self.round.score, misses = self.round.misses);
        self.title.set(ui.ctx(), title);
    }
}
