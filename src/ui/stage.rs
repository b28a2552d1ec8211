//! The middle of the window: the preview, the progress or the boards to choose from, and the message.

use eframe::egui::{Align, Button, Color32, Layout, ProgressBar, ScrollArea, Ui, accesskit::Live, vec2};

use super::app::App;
use super::preview::{Preview, PreviewCommand};
use super::theme::ACCENT;
use crate::games::Progress;
use crate::language::tr;

/// The room that the preview leaves for the progress bar and the message.
const STATUS_HEIGHT: f32 = 96.0;
const ROW_HEIGHT: f32 = 18.0;

impl App {
    pub(super) fn stage(&mut self, ui: &mut Ui) {
        let (height, idle) = (ui.available_height() - STATUS_HEIGHT, self.job.is_none());
        match ui.vertical_centered(|ui| Preview::show(self.preview.as_mut(), ui, height, idle)).inner {
            Some(PreviewCommand::Correct(cell, symbol)) => self.correct(cell, symbol),
            Some(PreviewCommand::Choose(index)) => self.choose_board(Some(index)),
            None => {}
        }
        if !self.finding.is_undecided() {
            ui.scope(|ui| self.progress(ui));
        }
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            let message = ui.colored_label(self.notice.tone.colour(ui.visuals()), self.notice.words());
            ui.ctx().accesskit_node_builder(message.id, |node| node.set_live(Live::Polite));
            if self.finding.is_undecided() {
                ui.add_enabled_ui(idle, |ui| ui.horizontal_wrapped(|ui| self.boards(ui)));
            }
        });
    }

    fn boards(&mut self, ui: &mut Ui) {
        let buttons = self.finding.boards.iter().enumerate().filter(|(index, board)| {
            let label = format!("{}  {}", index + 1, board.game.title());
            ui.button(label).on_hover_text(board.reading.grid.size().to_string()).clicked()
        });
        if let Some((index, _)) = buttons.last() {
            self.choose_board(Some(index));
        }
    }

    fn progress(&mut self, ui: &mut Ui) {
        let done = match self.progress {
            Some(Progress { done, total: Some(total), .. }) => done as f32 / total.max(1) as f32,
            _ => 0.0,
        };
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (ROW_HEIGHT, 0.0);
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), ROW_HEIGHT),
            Layout::right_to_left(Align::Center),
            |ui| {
                let words = ui.label(match (self.progress, self.finding.board()) {
                    // Only Gridling's own moves are counted, and "0 moves" would look wrong in a game under way.
                    (Some(Progress { done: 0, total: None, .. }), Some(board)) => board.reading.grid.size().to_string(),
                    (Some(progress), _) => progress.to_string(),
                    (None, _) => tr!("no-board-yet"),
                });
                let rest = [ui.available_width(), ROW_HEIGHT];
                if self.waiver.is_some() && self.job.is_none() {
                    if ui
                        .add_sized(rest, Button::new(tr!("play-anyway")))
                        .on_hover_text(tr!("play-anyway-tip"))
                        .clicked()
                    {
                        self.start(self.waiver);
                    }
                } else if self.finding.boards.len() > 1 && self.job.is_none() {
                    if ui.add_sized(rest, Button::new(tr!("another-board"))).clicked() {
                        self.choose_board(None);
                    }
                } else {
                    let fill = if done > 0.0 { ACCENT } else { Color32::TRANSPARENT };
                    ui.add(ProgressBar::new(done).desired_height(14.0).fill(fill)).labelled_by(words.id);
                }
            },
        );
    }
}
