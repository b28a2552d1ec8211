//! A playable tic-tac-toe: the cat against the rabbit.

mod art;
mod game;

use std::time::Duration;

use eframe::egui::{
    self, Align2, Color32, Context, FontId, Frame, Key, Margin, Panel, Pos2, Rect, RichText, Sense, StrokeKind, Ui,
    Vec2, WidgetInfo, accesskit::Role, pos2, vec2,
};

use super::model::{Model, Score, Stage, WindowStyle};
use crate::games::Game;
use crate::games::inarow::{End, Side};
use crate::games::tictactoe::TicTacToe;
use crate::geometry::{Cell, Grid};
use crate::language::tr;
use art::{INK, SKY};
use game::{Level, Series, Tally};

/// The window's size at first.
const WINDOW: Vec2 = vec2(480.0, 660.0);
/// The room around the board and the controls.
const MARGIN: i8 = 16;
/// How long the cover stays unless it is skipped, in seconds.
const COVER_TIME: f64 = 1.6;
/// How long the computer seems to think, in seconds.
const REPLY_TIME: f64 = 0.4;
/// The height of the status, the tally and the buttons under the board.
const FOOTER: f32 = 120.0;
const TILE: Color32 = Color32::from_rgb(0xFF, 0xFB, 0xF2);
const HOVERED: Color32 = Color32::from_rgb(0xFF, 0xF4, 0xE0);
const WINNING: Color32 = Color32::from_rgb(0xFF, 0xEE, 0xB0);
const ACCENT: Color32 = Color32::from_rgb(0x2F, 0x8F, 0x83);

struct TicTacToePractice {
    series: Series,
    /// Whether the cover still shows.
    has_cover: bool,
    /// When the computer moves.
    reply_at: Option<f64>,
}

/// A first game as the cat, against an opponent whose choices follow from `seed`.
pub fn deal(seed: u64) -> Box<dyn Model> {
    Box::new(TicTacToePractice { series: Series::new(seed), has_cover: true, reply_at: None })
}

impl TicTacToePractice {
    fn status(&self) -> String {
        let other = art::name(!self.series.person);
        match self.series.end() {
            Some(End::Win { side, .. }) if side == self.series.person => tr!("animals-you-win"),
            Some(End::Win { .. }) => tr!("animals-other-wins", animal = other),
            Some(End::Draw) => tr!("animals-draw"),
            None if self.series.turn() == Some(self.series.person) => tr!("your-turn"),
            None => tr!("animals-thinking", animal = other),
        }
    }

    fn tally(&self) -> String {
        let Tally { won, drawn, lost } = self.series.tally;
        tr!("animals-tally", won = won, drawn = drawn, lost = lost)
    }

    fn choose(&mut self, side: Side) {
        if side != self.series.person {
            self.series.person = side;
            self.series.play_again();
        }
    }

    /// The two cards by which the person chooses an animal.
    fn cards(&mut self, ui: &mut Ui) {
        ui.columns_const(|columns: &mut [Ui; 2]| {
            for (ui, side) in columns.iter_mut().zip(Side::BOTH) {
                let (response, painter) = ui.allocate_painter(vec2(ui.available_width(), 64.0), Sense::CLICK);
                let (card, chosen) = (response.rect, side == self.series.person);
                let fill = Color32::from_white_alpha(if chosen || response.hovered() { 200 } else { 70 });
                painter.rect(card, 14.0, fill, (if chosen { 2.5 } else { 0.0 }, ACCENT), StrokeKind::Inside);
                art::face(&painter, card.left_center() + vec2(38.0, 0.0), 24.0, side);
                let animal = art::name(side);
                let text = if chosen {
                    tr!("animals-you-are", animal = animal)
                } else {
                    tr!("animals-play-as", animal = animal)
                };
                response.widget_info(|| WidgetInfo::selected(Role::RadioButton, true, chosen, &text));
                painter.text(
                    card.left_center() + vec2(72.0, 0.0),
                    Align2::LEFT_CENTER,
                    text,
                    FontId::proportional(16.0),
                    INK,
                );
                if response.clicked() {
                    self.choose(side);
                }
            }
        });
    }

    fn footer(&mut self, ui: &mut Ui) {
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(self.status()).size(24.0).color(INK));
            ui.label(RichText::new(tr!("animals-you-have", tally = self.tally())).color(INK));
        });
        ui.horizontal(|ui| {
            ui.label(tr!("opponent"));
            ui.selectable_value(&mut self.series.level, Level::Easy, tr!("easy"));
            ui.selectable_value(&mut self.series.level, Level::Perfect, tr!("perfect"));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if ui.button(if self.series.end().is_some() { tr!("play-again") } else { tr!("start-over") }).clicked()
                {
                    self.series.play_again();
                }
            });
        });
        ui.vertical_centered(|ui| ui.weak(tr!("animals-how")));
    }
}

impl Model for TicTacToePractice {
    fn style(&self) -> WindowStyle {
        WindowStyle { size: WINDOW, background: SKY, margin: 0.0 }
    }

    fn title(&self) -> String {
        match self.has_cover {
            true => tr!("practice-title", game = TicTacToe.title()),
            false => tr!("animals-title", status = self.status(), tally = self.tally()),
        }
    }

    fn grid(&self, stage: &Stage) -> Grid {
        let room = stage.rect.shrink2(vec2(1.0, 0.5) * f32::from(MARGIN));
        let pitch = (room.size().min_elem() / 3.0).floor().max(1.0);
        let corner = room.center().round() - Vec2::splat(1.5 * pitch);
        Grid { x: corner.x, y: corner.y, cell_w: pitch, cell_h: pitch, cols: 3, rows: 3 }
    }

    fn draw(&self, stage: &Stage) {
        if self.has_cover {
            return art::cover(stage.painter, stage.rect);
        }
        let (grid, is_our_turn) = (self.grid(stage), self.series.turn() == Some(self.series.person));
        let line = if let Some(End::Win { line, .. }) = self.series.end() { line } else { Vec::new() };
        for cell in grid.size().cells() {
            let (centre, piece) = (pos2(grid.centre(cell).x, grid.centre(cell).y), self.series.board[cell]);
            let fill = match piece {
                _ if line.contains(&cell) => WINNING,
                None if is_our_turn && stage.hovered == Some(cell) => HOVERED,
                _ => TILE,
            };
            let (tile, cursor) =
                (Rect::from_center_size(centre, Vec2::splat(0.92 * grid.cell_w)), stage.cursor == Some(cell));
            stage.painter.rect(
                tile,
                0.12 * grid.cell_w,
                fill,
                (if cursor { 3.0 } else { 0.0 }, ACCENT),
                StrokeKind::Outside,
            );
            piece.into_iter().for_each(|side| art::face(stage.painter, centre, 0.35 * grid.cell_w, side));
        }
    }

    fn click(&mut self, cell: Cell, _: f64) {
        if !std::mem::take(&mut self.has_cover) {
            self.series.play(self.series.person, cell);
        }
    }

    fn score(&self) -> Score {
        let Series { board, person, illegal_moves, .. } = &self.series;
        let outcome = self.series.end().map(|end| end.outcome_for(*person));
        Score { moves: board.count(*person), mistakes: *illegal_moves, outcome, is_thinking: false }
    }

    fn controls(&mut self, ui: &mut Ui) {
        if !self.has_cover {
            let frame =
                |top, bottom| Frame::NONE.fill(SKY).inner_margin(Margin { top, bottom, ..Margin::same(MARGIN) });
            ui.spacing_mut().item_spacing.y = 8.0;
            Panel::top("animals").show_separator_line(false).frame(frame(MARGIN, 0)).show(ui, |ui| self.cards(ui));
            let footer = Panel::bottom("status").exact_size(FOOTER).show_separator_line(false);
            footer.frame(frame(0, MARGIN / 2)).show(ui, |ui| self.footer(ui));
        }
    }

    fn tick(&mut self, ctx: &Context, now: f64) {
        self.has_cover &= now < COVER_TIME;
        let is_waiting = self.series.turn() == Some(!self.series.person);
        self.reply_at = is_waiting.then(|| self.reply_at.unwrap_or(now + REPLY_TIME));
        if self.reply_at.take_if(|at| now >= *at).is_some() {
            self.series.reply();
        }
        if let Some(due) = self.reply_at.or(self.has_cover.then_some(COVER_TIME)) {
            ctx.request_repaint_after(Duration::from_secs_f64(due - now));
        }
    }

    fn click_beside(&mut self, _: Pos2, _: &Stage) {
        self.has_cover = false;
    }

    fn key(&mut self, key: Key) -> bool {
        match key {
            _ if self.has_cover => self.has_cover = false,
            Key::Enter | Key::Space if self.series.end().is_some() => self.series.play_again(),
            Key::C => self.choose(Side::X),
            Key::R => self.choose(Side::O),
            Key::E => self.series.level = Level::Easy,
            Key::P => self.series.level = Level::Perfect,
            _ => return false,
        }
        true
    }
}
