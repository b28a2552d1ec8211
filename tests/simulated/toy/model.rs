//! The toy as a practice game.

use eframe::egui::{Color32, Key, Rect, Vec2, pos2};
use gridling::games::{Action, Direction, Outcome, SeenBoard};
use gridling::geometry::{Cell, Grid};
use gridling::practice::{Model, Score, Stage, WindowStyle};

use super::rules::{after, moves};
use super::{SIZE, TILES};

const PITCH: f32 = 24.0;

struct ToyModel {
    board: SeenBoard,
    /// The key that slides the token right. A swipe does too.
    right: Key,
    score: Score,
}

/// Six tiles to click, mark and drag.
pub fn deal(seed: u64) -> Box<dyn Model> {
    let mut rows = ["g...r.", ".b..y.", "......", "..r..g", "......", "y..b.."];
    fastrand::Rng::with_seed(seed).shuffle(&mut rows);
    with_board(&rows.concat(), Key::ArrowRight)
}

/// The token alone, which the arrow slides with seed 0, and the letter with any other.
pub fn deal_token(seed: u64) -> Box<dyn Model> {
    with_board(&format!("{:.<36}", "......t"), if seed == 0 { Key::ArrowRight } else { Key::D })
}

fn with_board(symbols: &str, right: Key) -> Box<dyn Model> {
    let board = SeenBoard { symbols: symbols.chars().collect(), ..SeenBoard::empty(SIZE) };
    Box::new(ToyModel { board, right, score: Score::default() })
}

impl ToyModel {
    fn play(&mut self, action: Action) {
        match after(&self.board, action) {
            Some(board) => (self.board, self.score.moves) = (board, self.score.moves + 1),
            None => self.score.mistakes += 1,
        }
    }

    fn has_token(&self) -> bool {
        self.board.symbols.contains(&'t')
    }
}

impl Model for ToyModel {
    fn style(&self) -> WindowStyle {
        WindowStyle { size: Vec2::splat(260.0), background: Color32::WHITE, margin: 50.0 }
    }

    fn title(&self) -> String {
        String::new()
    }

    fn grid(&self, stage: &Stage) -> Grid {
        Grid {
            x: stage.rect.min.x,
            y: stage.rect.min.y,
            cell_w: PITCH,
            cell_h: PITCH,
            cols: SIZE.cols,
            rows: SIZE.rows,
        }
    }

    fn draw(&self, stage: &Stage) {
        for cell in SIZE.cells() {
            let (centre, [r, g, b]) =
                (self.grid(stage).centre(cell), TILES.iter().find(|tile| tile.0 == self.board[cell]).unwrap().1);
            let side = if stage.hovered == Some(cell) { PITCH - 2.0 } else { PITCH - 4.0 };
            stage.painter.rect_filled(
                Rect::from_center_size(pos2(centre.x, centre.y), Vec2::splat(side)),
                0.0,
                Color32::from_rgb(r, g, b),
            );
        }
    }

    fn click(&mut self, cell: Cell, _: f64) {
        // A drag begins with a press too.
        if self.board[cell] != 'b' && !self.has_token() {
            self.play(Action::Click(cell));
        }
    }

    fn right_click(&mut self, cell: Cell) {
        self.play(Action::Flag(cell));
    }

    fn drag(&mut self, from: Cell, to: Cell) {
        self.play(if self.has_token() && to.col > from.col {
            Action::Slide(Direction::Right)
        } else {
            Action::Drag(from, to)
        });
    }

    fn key(&mut self, key: Key) -> bool {
        if key == self.right {
            self.play(Action::Slide(Direction::Right));
        }
        true
    }

    fn score(&self) -> Score {
        Score { outcome: moves(&self.board).is_empty().then_some(Outcome::Solved), ..self.score }
    }
}
