//! What each message from a job does to the window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::ViewportCommand;

use super::app::{App, Job, Task};
use super::finding::{FoundBoard, SearchResult};
use super::jobs::Message;
use super::notice::Notice;
use super::picker::Picker;
use super::preview::Preview;
use super::theme::Tone;
use crate::device::{DeviceError, Target};
use crate::games::{Mark, ReadError, Reading, Refusal};
use crate::language::tr;
use crate::player::{Event, Halt, Summary};

/// Reaching for Stop already stops play. For this long the button does not yet mean Start again.
const REACH_TIME: Duration = Duration::from_secs(2);

impl App {
    pub(super) fn receive(&mut self, message: Message) {
        match message {
            Message::Searched(look) => self.searched(look),
            Message::Read(epoch, look) if epoch == self.epoch => self.searched(look),
            Message::Screenshot(frame) => {
                if let Some(Job { task: Task::Capturing(subject), .. }) = self.job {
                    let ctx = &self.mailbox.ctx;
                    self.picker = Some(Picker::new(ctx, subject, frame));
                    ctx.send_viewport_cmd(ViewportCommand::Fullscreen(true));
                    ctx.send_viewport_cmd(ViewportCommand::Focus);
                }
            }
            Message::Player(event) => self.follow(event),
            Message::Ended(summary, recording) => {
                self.report = recording.map(Arc::new).or(self.report.take());
                self.ended(summary);
            }
            Message::Done => {
                *self.run.lock() = None;
                if self.job.take().is_some_and(|job| job.thread.join().is_err()) {
                    self.notice = Notice::new(Tone::Problem, || tr!("own-fault"));
                }
            }
            Message::Phones(phones, connected) => {
                if let Some(serial) = connected.filter(|_| self.job.is_none()) {
                    self.target = Target::Phone(Some(serial));
                    self.forget_boards();
                }
                self.phones = Some(phones);
            }
            Message::Notice(notice) => self.notice = notice,
            Message::FileChosen(path) => self.open_screenshot(path),
            Message::StartKey if self.job.is_none() && self.picker.is_none() && self.form.is_none() => self.start(None),
            Message::StartKey | Message::Read(..) => {}
        }
    }

    fn searched(&mut self, look: SearchResult) {
        let Err(error) = self.finding.take(look) else { return self.show_finding() };
        let covered = match &error {
            ReadError::Covered { grid, cells } => {
                Some(Reading { conflicts: cells.clone(), ..Reading::new(*grid, vec![Mark::EMPTY; grid.size().area()]) })
            }
            _ => None,
        };
        let region = covered.as_ref().map(|reading| reading.grid.bounds());
        self.preview =
            self.finding.seen.as_ref().map(|(frame, _)| Preview::new(&self.mailbox.ctx, frame, region, covered));
        (self.notice, self.progress) = (Notice::problem(error), None);
    }

    /// Shows the chosen board, or all that there are to choose from.
    pub(super) fn show_finding(&mut self) {
        let Some(&(ref frame, live)) = self.finding.seen.as_ref() else { return };
        let Some(FoundBoard { game, reading, progress, region, .. }) = self.finding.board().cloned() else {
            let places: Vec<_> = self.finding.boards.iter().map(|board| board.reading.grid.bounds()).collect();
            let count = places.len();
            self.preview = Some(Preview::of_several(&self.mailbox.ctx, frame, places));
            (self.notice, self.progress) = (Notice::plain(move || tr!("several-boards", count = count)), None);
            return;
        };
        let (size, faults) = (reading.grid.size(), [&reading.doubtful, &reading.conflicts]);
        self.notice = match faults.map(Vec::is_empty) {
            [false, _] => Notice::problem(Refusal::Doubtful(reading.doubtful.clone())),
            [_, false] => Notice::problem(Refusal::Conflict(reading.conflicts.clone())),
            _ if live => Notice::plain(move || tr!("found", game = game.title(), size = size)),
            _ => Notice::plain(move || tr!("found-in-screenshot", game = game.title(), size = size)),
        };
        // Where cells need checking, the board alone fills the preview.
        let shown = if faults.map(Vec::is_empty) == [true; 2] { region } else { reading.grid.bounds() };
        let mut preview = Preview::new(&self.mailbox.ctx, frame, Some(shown), Some(reading));
        preview.corrections = game.corrections();
        preview.chosen = self.finding.corrections.last().map(|&(cell, _)| cell);
        (self.preview, self.progress) = (Some(preview), Some(progress));
        self.store.settings.last_region = Some(region).filter(|_| live).or(self.store.settings.last_region);
    }

    fn follow(&mut self, event: Event) {
        let Some(preview) = &mut self.preview else { return };
        preview.tips.clear();
        match &event {
            Event::Board(reading, progress) => {
                preview.update(reading.clone());
                self.progress = Some(*progress);
                // The next Start looks for the board as it now stands.
                let board = self.finding.chosen.and_then(|chosen| self.finding.boards.get_mut(chosen));
                return board.into_iter().for_each(|board| board.reading = reading.clone());
            }
            Event::Planned(remark) => self.remark = Some(remark.clone()),
            Event::Thinking => self.remark = None,
            Event::Hint(hint) => (preview.tips, preview.faults) = (hint.tips(), Vec::new()),
            Event::NoHint(refusal) => (preview.faults, self.waiver) = (refusal.cells().into(), refusal.waiver()),
            _ => {}
        }
        let tone = match event {
            Event::NoHint(_) => Tone::Problem,
            Event::Planned(_) | Event::Hint(_) => Tone::Good,
            _ => Tone::Plain,
        };
        let words = move |event: &Event| event.message().unwrap_or_default();
        self.notice = match (&event, self.remark.clone()) {
            (Event::Playing, Some(remark)) => Notice::new(Tone::Good, move || remark.to_string()),
            (Event::OpponentsTurn, Some(remark)) => {
                Notice::plain(move || tr!("two-sentences", first = remark, second = words(&event)))
            }
            _ => Notice::new(tone, move || words(&event)),
        };
    }

    fn ended(&mut self, summary: Summary) {
        self.preview.iter_mut().for_each(|preview| preview.tips.clear());
        let tone = match &summary.ending {
            Ok(_) => {
                let tone = if summary.expected().is_some() { Tone::Plain } else { Tone::Good };
                return self.notice = Notice::new(tone, move || summary.with_effort());
            }
            Err(Halt::Stopped | Halt::Escape) => Tone::Plain,
            Err(Halt::MouseMoved | Halt::Device(DeviceError::PointerAstray(_))) => {
                self.start_allowed_at = Instant::now() + REACH_TIME;
                Tone::Plain
            }
            Err(halt) => {
                if let (Halt::Refused(refusal), Some(preview)) = (halt, &mut self.preview) {
                    (preview.faults, self.waiver) = (refusal.cells().into(), refusal.waiver());
                }
                Tone::Problem
            }
        };
        self.notice = Notice::new(tone, move || summary.to_string());
    }
}
