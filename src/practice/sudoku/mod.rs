//! A playable Sudoku.

mod art;
mod game;

use eframe::egui::{Key, Pos2, Ui};

use super::model::{Model, Score, Stage, WindowStyle, bar};
use crate::games::Outcome;
use crate::games::sudoku::SIZE;
use crate::geometry::{Cell, Grid};
use crate::language::tr;
use art::{STAGE, Scene};
use game::{Level, Round, Selection};

const MARGIN: f32 = 16.0;
/// The side of a cell at first.
const CELL: f32 = 52.0;

struct SudokuPractice {
    seed: u64,
    level: Level,
    round: Round,
}

pub fn deal(seed: u64) -> Box<dyn Model> {
    Box::new(SudokuPractice { seed, level: Level::Medium, round: Round::new(seed, Level::Medium) })
}

impl SudokuPractice {
    fn buttons(&mut self, ui: &mut Ui) {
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
}

impl Model for SudokuPractice {
    fn style(&self) -> WindowStyle {
        WindowStyle::page(STAGE * CELL, MARGIN)
    }

    fn title(&self) -> String {
        let left = self.round.board.empty().count();
        let state = if self.round.is_solved() { tr!("sudoku-solved") } else { tr!("sudoku-empty", left = left) };
        tr!("sudoku-title", state = state, mistakes = self.round.mistakes)
    }

    fn grid(&self, stage: &Stage) -> Grid {
        Scene::new(stage.painter, stage.rect).grid()
    }

    fn draw(&self, stage: &Stage) {
        Scene::new(stage.painter, stage.rect).draw(&self.round);
    }

    fn click(&mut self, cell: Cell, _: f64) {
        self.round.click(SIZE.index(cell));
    }

    fn score(&self) -> Score {
        let (round, outcome) = (&self.round, self.round.is_solved().then_some(Outcome::Solved));
        let moves = round.board.filled().count() - round.clues.filled().count();
        Score { moves, mistakes: round.mistakes, outcome, is_thinking: false }
    }

    fn controls(&mut self, ui: &mut Ui) {
        bar(ui, |ui| self.buttons(ui));
    }

    fn click_beside(&mut self, pos: Pos2, stage: &Stage) {
        Scene::new(stage.painter, stage.rect).key_at(pos).into_iter().for_each(|digit| self.round.press(digit));
    }

    /// The selection is the cursor here, so every key is the game's own.
    fn key(&mut self, key: Key) -> bool {
        match key {
            Key::ArrowLeft => self.round.step(-1),
            Key::ArrowRight => self.round.step(1),
            Key::ArrowUp => self.round.step(-9),
            Key::ArrowDown => self.round.step(9),
            Key::Backspace | Key::Delete => self.round.press(0),
            Key::N => self.round.notes ^= true,
            _ => key.name().parse().into_iter().for_each(|digit| self.round.press(digit)),
        }
        true
    }
}
