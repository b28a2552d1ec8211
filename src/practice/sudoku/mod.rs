//! A playable Sudoku.

mod game;
mod look;

use eframe::egui::{self, Event, Key, PointerButton, Sense, Vec2, vec2};

use super::{Title, bar, page};
use crate::language::tr;
use game::{Level, Round, Selection};
use look::{STAGE, Scene};

const BAR_HEIGHT: f32 = 36.0;
const MARGIN: f32 = 16.0;
/// The side of a cell at first.
const CELL: f32 = 52.0;
/// The window's size at first.
pub const WINDOW: Vec2 = vec2(STAGE.x * CELL + 2.0 * MARGIN, STAGE.y * CELL + 2.0 * MARGIN + BAR_HEIGHT);

pub struct SudokuPractice {
    seed: u64,
    level: Level,
    round: Round,
    title: Title,
}

impl SudokuPractice {
    pub fn new(seed: u64) -> Self {
        let level = Level::Medium;
        Self { seed, level, round: Round::new(seed, level), title: Title::default() }
    }

    fn controls(&mut self, ui: &mut egui::Ui) {
        let mut new_game = ui.button(tr!("new-game")).clicked();
        for (level, name) in [(Level::Easy, tr!("easy")), (Level::Medium, tr!("medium")), (Level::Hard, tr!("hard"))] {
            new_game |= ui.selectable_value(&mut self.level, level, name).changed();
        }
        ui.separator();
        let mut digit_first = matches!(self.round.selection, Selection::Digit(_));
        let switched = ui.checkbox(&mut digit_first, tr!("sudoku-digit-first")).changed();
        ui.checkbox(&mut self.round.notes, tr!("sudoku-notes"));
        if ui.selectable_label(self.round.selection == Selection::Digit(Some(0)), tr!("sudoku-erase")).clicked() {
            self.round.press(0);
        }
        if new_game {
            self.seed = self.seed.wrapping_add(1);
            self.round = Round::new(self.seed, self.level);
        }
        if new_game || switched {
            self.round.selection = if digit_first { Selection::Digit(None) } else { Selection::Cell(None) };
        }
    }

    fn stage(&mut self, ui: &mut egui::Ui) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let scene = Scene::new(&painter, response.rect);
        // In order, because a click and its digit can come within one frame.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                    scene.cell_at(pos).into_iter().for_each(|at| self.round.click(at));
                    scene.key_at(pos).into_iter().for_each(|digit| self.round.press(digit));
                }
                Event::Key { key, pressed: true, .. } => self.key(key),
                _ => {}
            }
        }
        scene.draw(&self.round);
    }

    fn key(&mut self, key: Key) {
        match key {
            Key::ArrowLeft => self.round.step(-1),
            Key::ArrowRight => self.round.step(1),
            Key::ArrowUp => self.round.step(-9),
            Key::ArrowDown => self.round.step(9),
            Key::Backspace | Key::Delete => self.round.press(0),
            Key::N => self.round.notes ^= true,
            _ => key.name().parse().into_iter().for_each(|digit| self.round.press(digit)),
        }
    }
}

impl eframe::App for SudokuPractice {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        bar(ui, BAR_HEIGHT, |ui| self.controls(ui));
        page(ui, MARGIN, |ui| self.stage(ui));
        let left = self.round.board.empty().count();
        let state = if self.round.is_solved() { tr!("sudoku-solved") } else { tr!("sudoku-empty", left = left) };
        let title = tr!("sudoku-title", state = state, mistakes = self.round.mistakes);
        self.title.set(ui.ctx(), title);
    }
}
