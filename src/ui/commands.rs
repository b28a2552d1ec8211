//! What each of the person's commands does.

use std::path::PathBuf;
use std::time::Instant;

use eframe::egui::ViewportCommand;

use super::app::{App, Job, Task};
use super::device_job::{ChosenBoard, DeviceJob};
use super::finding::FoundBoards;
use super::notice::Notice;
use super::picker::{Picked, Picker, Subject};
use super::store::GameSelection;
use super::theme::Tone;
use crate::files::settings::Mode;
use crate::games::{Game, Pick, Waiver};
use crate::geometry::Cell;
use crate::language::tr;
use crate::player::Controls;

impl App {
    /// Forgets the boards, and what the person has said about them.
    pub(super) fn forget_boards(&mut self) {
        (self.finding, self.notice) = (FoundBoards::default(), Notice::default());
        (self.preview, self.progress, self.waiver) = (None, None, None);
        self.epoch += 1;
    }

    /// The game that is selected, or else the one that was found.
    pub(super) fn game(&self) -> Option<&'static dyn Game> {
        let selected = self.store.profile.as_ref().map(|profile| profile.game).or(self.store.settings.game());
        selected.or(self.finding.board().map(|board| board.game))
    }

    pub(super) fn select(&mut self, selection: GameSelection) {
        self.forget_boards();
        let selected = self.store.select(selection);
        self.attempt(selected);
    }

    pub(super) fn locate(&mut self) {
        self.forget_boards();
        self.begin(Task::Locating, DeviceJob::locate);
    }

    pub(super) fn pick(&mut self, subject: Subject) {
        self.begin(Task::Capturing(subject), DeviceJob::capture_for_picking);
    }

    /// Whether a run waits to be told to go on.
    pub(super) fn is_paused(&self) -> bool {
        self.job.as_ref().is_some_and(|job| job.controls.is_paused()) && self.store.settings.mode != Mode::Hint
    }

    /// What the large button does: start, go on, or stop.
    pub(super) fn go(&mut self) {
        match &self.job {
            Some(job) if self.is_paused() => job.controls.resume(),
            Some(job) => job.controls.stop(),
            None if Instant::now() >= self.start_allowed_at => self.start(None),
            None => {}
        }
    }

    /// Starts a run, with a `waiver` for the last refusal if the person has given one.
    pub(super) fn start(&mut self, waiver: Option<Waiver>) {
        if !self.finding.is_live() {
            self.forget_boards();
        }
        if self.finding.is_undecided() {
            self.notice = Notice::new(Tone::Problem, || tr!("choose-first"));
            return;
        }
        (self.report, self.remark) = (None, None);
        self.begin(Task::Playing, |mut job| {
            let chosen = job.chosen.iter_mut().map(|chosen| &mut chosen.request.options.chosen);
            chosen.for_each(|chosen| chosen.extend(waiver.map(|Waiver { key, value }| (key.into(), value.into()))));
            job.start()
        });
    }

    fn begin(&mut self, task: Task, run: impl FnOnce(DeviceJob) -> std::thread::JoinHandle<()>) {
        let controls = Controls::new(self.store.settings.interval());
        let chosen = self.finding.chosen(self.store.wanted()).zip(self.finding.board());
        let thread = run(DeviceJob {
            mailbox: self.mailbox.clone(),
            target: self.target.clone(),
            settings: self.store.settings.clone(),
            controls: controls.clone(),
            has_hotkey: self.hotkey.is_some(),
            requests: self.finding.any(self.store.wanted()),
            chosen: chosen.map(|(request, board)| ChosenBoard {
                request,
                rows: board.reading.rows(),
                others: self.finding.others(),
            }),
        });
        *self.run.lock() = Some(controls.clone()).filter(|_| task == Task::Playing);
        (self.job, self.waiver) = (Some(Job { task, controls, thread }), None);
        self.notice = Notice::plain(|| tr!("looking"));
        self.epoch += 1;
    }

    /// Takes one of several boards, or with none goes back to them all.
    pub(super) fn choose_board(&mut self, index: Option<usize>) {
        self.finding.chosen = index.filter(|&index| index < self.finding.boards.len());
        (self.finding.keypad, self.waiver) = (None, None);
        self.finding.corrections.clear();
        self.epoch += 1;
        self.show_finding();
    }

    pub(super) fn correct(&mut self, cell: Cell, symbol: char) {
        self.finding.corrections.push((cell, symbol));
        self.read_again();
    }

    fn read_again(&mut self) {
        (self.waiver, self.epoch) = (None, self.epoch + 1);
        if let Some((request, (frame, live))) = self.finding.chosen(self.store.wanted()).zip(self.finding.seen.clone())
        {
            self.mailbox.read_again(self.epoch, request, frame, live);
        }
    }

    pub(super) fn open_screenshot(&mut self, path: PathBuf) {
        if self.job.is_none() {
            self.forget_boards();
            self.mailbox.open_screenshot(self.epoch, self.finding.any(self.store.wanted()), path);
        }
    }

    pub(super) fn list_phones(&self, address: Option<String>) {
        self.mailbox.list_phones(self.store.settings.adb().map(PathBuf::from), address);
    }

    pub(super) fn picked(&mut self, picker: Picker, picked: Picked) {
        self.mailbox.ctx.send_viewport_cmd(ViewportCommand::Fullscreen(false));
        match (picked, picker.subject) {
            (Picked::Cancelled, _) => return self.notice = Notice::plain(|| tr!("nothing-picked")),
            (Picked::At(Pick::Area(area)), Subject::Keypad)
                if self.finding.is_live() && self.finding.board().is_some() =>
            {
                (self.finding.keypad, self.finding.seen) = (Some(area), Some((picker.frame, true)));
                return self.read_again();
            }
            (Picked::At(Pick::Area(area)), Subject::Keypad) => self.finding.keypad = Some(area),
            (Picked::At(pick), _) => {
                self.forget_boards();
                self.finding.pick = Some(pick);
            }
        }
        self.mailbox.search(self.epoch, self.finding.any(self.store.wanted()), picker.frame);
    }
}
