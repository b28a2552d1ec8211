//! A playable tic-tac-toe: the cat against the rabbit.

mod art;
mod game;

use std::time::Duration;

use eframe::egui::{
    self, Align2, Color32, Event, FontId, Key, Rect, RichText, Sense, StrokeKind, Ui, Vec2, WidgetInfo,
    accesskit::Role, pos2, vec2,
};

use super::Title;
use super::cursor::Cursor;
use crate::games::inarow::{End, Side};
use crate::geometry::Cell;
use crate::language::tr;
use art::{INK, SKY};
use game::{Level, Series, Tally};

/// The window's size at first.
pub const WINDOW: Vec2 = vec2(480.0, 660.0);
/// How long the cover stays unless it is skipped, in seconds.
const COVER_TIME: f64 = 1.6;
/// How long the computer seems to think, in seconds.
const REPLY_TIME: f64 = 0.4;
/// The height of the status, the tally and the buttons under the board.
const FOOTER: f32 = 112.0;
const TILE: Color32 = Color32::from_rgb(0xFF, 0xFB, 0xF2);
const HOVERED: Color32 = Color32::from_rgb(0xFF, 0xF4, 0xE0);
const WINNING: Color32 = Color32::from_rgb(0xFF, 0xEE, 0xB0);
const ACCENT: Color32 = Color32::from_rgb(0x2F, 0x8F, 0x83);

pub struct TicTacToePractice {
    series: Series,
    /// When the cover goes. It is set by the first frame.
    cover_until: Option<f64>,
    /// When the computer moves.
    reply_at: Option<f64>,
    cursor: Cursor,
    title: Title,
}

impl TicTacToePractice {
    /// A first game as the cat, against an opponent whose choices follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self {
            series: Series::new(seed),
            cover_until: None,
            reply_at: None,
            cursor: Cursor::default(),
            title: Title::default(),
        }
    }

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

    /// Shows the cover while it lasts, and returns whether it does.
    fn cover(&mut self, ui: &Ui, now: f64) -> bool {
        let until = *self.cover_until.get_or_insert(now + COVER_TIME);
        if now >= until {
            return false;
        }
        art::cover(&ui.painter().with_clip_rect(ui.ctx().content_rect()), ui.ctx().content_rect());
        let is_press = |event: &Event| {
            matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. })
        };
        let until = if ui.input(|input| input.events.iter().any(is_press)) { now } else { until };
        self.cover_until = Some(until);
        ui.ctx().request_repaint_after(Duration::from_secs_f64(until - now));
        true
    }

    fn let_the_computer_move(&mut self, ui: &Ui, now: f64) {
        let waiting = self.series.turn() == Some(!self.series.person);
        self.reply_at = waiting.then(|| self.reply_at.unwrap_or(now + REPLY_TIME));
        if let Some(at) = self.reply_at {
            ui.ctx().request_repaint_after(Duration::from_secs_f64((at - now).max(0.0)));
            if now >= at {
                self.series.reply();
                self.reply_at = None;
            }
        }
    }

    fn choose(&mut self, side: Side) {
        if side != self.series.person {
            self.series.person = side;
            self.series.play_again();
        }
    }

    fn keys(&mut self, ui: &Ui) {
        for cell in self.cursor.follow(ui, self.series.board.size()) {
            match self.series.end() {
                Some(_) => self.series.play_again(),
                None => self.series.play(self.series.person, cell),
            }
        }
        for event in ui.input(|input| input.events.clone()) {
            let Event::Key { key, pressed: true, .. } = event else { continue };
            match key {
                Key::C => self.choose(Side::X),
                Key::R => self.choose(Side::O),
                Key::E => self.series.level = Level::Easy,
                Key::P => self.series.level = Level::Perfect,
                _ => {}
            }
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

    fn board(&mut self, ui: &mut Ui) {
        let room = vec2(ui.available_width(), (ui.available_height() - FOOTER).max(60.0));
        let (response, painter) = ui.allocate_painter(room, Sense::CLICK);
        let response = response.accessible_name(tr!("board"));
        let (pitch, size) = ((room.min_elem() / 3.0).floor(), self.series.board.size());
        let tile = |cell: Cell| {
            let centre =
                response.rect.center().round() + (pos2(cell.col as f32, cell.row as f32) - pos2(1.0, 1.0)) * pitch;
            Rect::from_center_size(centre, Vec2::splat(0.92 * pitch))
        };
        for pos in super::presses(ui, &response) {
            size.cells()
                .filter(|&cell| tile(cell).contains(pos))
                .for_each(|cell| self.series.play(self.series.person, cell));
        }
        let our_turn = self.series.turn() == Some(self.series.person);
        let line = if let Some(End::Win { line, .. }) = self.series.end() { line } else { Vec::new() };
        for cell in size.cells() {
            let (rect, piece) = (tile(cell), self.series.board[cell]);
            let hovered = our_turn && piece.is_none() && response.hover_pos().is_some_and(|pos| rect.contains(pos));
            let fill = if line.contains(&cell) {
                WINNING
            } else if hovered {
                HOVERED
            } else {
                TILE
            };
            let cursor = if self.cursor.0 == Some(cell) { 3.0 } else { 0.0 };
            painter.rect(rect, 0.12 * pitch, fill, (cursor, ACCENT), StrokeKind::Outside);
            piece.into_iter().for_each(|side| art::face(&painter, rect.center(), 0.35 * pitch, side));
        }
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

impl eframe::App for TicTacToePractice {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        ui.ctx().set_theme(egui::Theme::Light);
        let now = ui.input(|input| input.time);
        egui::CentralPanel::no_frame().frame(egui::Frame::NONE.fill(SKY).inner_margin(16)).show(ui, |ui| {
            if self.cover(ui, now) {
                return;
            }
            ui.spacing_mut().item_spacing.y = 8.0;
            self.keys(ui);
            self.cards(ui);
            self.board(ui);
            self.footer(ui);
            self.let_the_computer_move(ui, now);
            let title = tr!("animals-title", status = self.status(), tally = self.tally());
            self.title.set(ui.ctx(), title);
        });
    }
}
