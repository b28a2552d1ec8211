//! A playable Color Tiles.

mod art;
mod game;

use std::time::Duration;

use eframe::egui::{Context, Ui};

use super::model::{Model, Score, Stage, WindowStyle, bar};
use crate::games::Outcome;
use crate::geometry::{Cell, Grid};
use crate::language::tr;
use art::{STAGE, Scene, Skin};
use game::Round;

const MARGIN: f32 = 10.0;
/// How often the timer is redrawn while nothing flies.
const TIMER_STEP: Duration = Duration::from_millis(200);

struct TilesPractice {
    seed: u64,
    round: Round,
    skin: Skin,
}

pub fn deal(seed: u64) -> Box<dyn Model> {
    Box::new(TilesPractice { seed, round: Round::deal(seed), skin: Skin::Today })
}

impl Model for TilesPractice {
    fn style(&self) -> WindowStyle {
        WindowStyle::page(STAGE, MARGIN)
    }

    fn title(&self) -> String {
        tr!("tiles-title", score = self.round.score, misses = self.round.misses)
    }

    fn grid(&self, stage: &Stage) -> Grid {
        Scene::new(stage.painter, self.skin, stage.rect).grid()
    }

    fn draw(&self, stage: &Stage) {
        let scene = Scene::new(stage.painter, self.skin, stage.rect);
        scene.draw(&self.round, stage.now);
        stage.cursor.into_iter().for_each(|cell| scene.outline(cell));
    }

    fn click(&mut self, cell: Cell, now: f64) {
        self.round.click(cell, now);
    }

    fn score(&self) -> Score {
        let Round { board, score, hits, misses, .. } = &self.round;
        let outcome = (board.tile_count() == 0).then_some(Outcome::Cleared { score: *score });
        Score { moves: *hits, mistakes: *misses, outcome, is_thinking: false }
    }

    fn controls(&mut self, ui: &mut Ui) {
        bar(ui, |ui| {
            if ui.button(tr!("new-game")).clicked() {
                self.seed = self.seed.wrapping_add(1);
                self.round = Round::deal(self.seed);
            }
            ui.separator();
            ui.selectable_value(&mut self.skin, Skin::Today, tr!("tiles-today"));
            ui.selectable_value(&mut self.skin, Skin::Classic, tr!("tiles-classic"));
            ui.separator();
            ui.weak(tr!("tiles-how"));
        });
    }

    fn tick(&mut self, ctx: &Context, now: f64) {
        if self.round.flying(now).next().is_some() {
            ctx.request_repaint();
        } else if self.round.is_running(now) {
            ctx.request_repaint_after(TIMER_STEP);
        }
    }
}
