//! The window's state, and its life from opening to closing.

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::Instant;

use eframe::egui::{self, Context, ViewportCommand, ViewportId, WindowLevel};

use super::finding::FoundBoards;
use super::jobs::{Mailbox, Message};
use super::notice::Notice;
use super::picker::{Picker, Subject};
use super::preview::Preview;
use super::profile_form::ProfileForm;
use super::store::Store;
use super::{overlay, theme};
use crate::device::adb::{AdbError, Listed};
use crate::device::record::Recording;
use crate::device::{Target, desktop};
use crate::games::{Progress, Waiver};
use crate::hotkey::Hotkey;
use crate::language::{Phrase, tr};
use crate::player::Controls;

/// What the window is waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Locating,
    Capturing(Subject),
    Playing,
}

pub struct Job {
    pub task: Task,
    pub controls: Controls,
    pub thread: JoinHandle<()>,
}

/// The controls of the run, for the hotkey and Ctrl-C, which must not wait for a frame.
#[derive(Clone, Default)]
pub struct SharedControls(Arc<Mutex<Option<Controls>>>);

impl SharedControls {
    pub fn lock(&self) -> MutexGuard<'_, Option<Controls>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Gridling's window.
pub struct App {
    pub(super) store: Store,
    pub(super) target: Target,
    /// Unknown until the list is first opened, because listing starts adb's server.
    pub(super) phones: Option<Result<Vec<Listed>, AdbError>>,
    pub(super) address: String,
    pub(super) mailbox: Mailbox,
    inbox: Receiver<Message>,
    pub(super) job: Option<Job>,
    pub(super) run: SharedControls,
    pub(super) finding: FoundBoards,
    /// Counts what the person has asked to have read, so that a late answer to an earlier question is dropped.
    pub(super) epoch: u64,
    pub(super) preview: Option<Preview>,
    pub(super) picker: Option<Picker>,
    pub(super) form: Option<ProfileForm>,
    pub(super) progress: Option<Progress>,
    pub(super) notice: Notice,
    /// What the game last said of its plan. It stays on show while the plan is carried out.
    pub(super) remark: Option<Phrase>,
    pub(super) report: Option<Arc<Recording>>,
    /// The choice with which the last refusal can be overridden for one run.
    pub(super) waiver: Option<Waiver>,
    pub(super) start_allowed_at: Instant,
    /// The focus, and the level that was asked for with it.
    raised: Option<(Option<bool>, WindowLevel)>,
    pub(super) hotkey: Option<Hotkey>,
}

impl App {
    /// The window, with the settings and profiles in `folder`.
    pub fn new(ctx: &Context, folder: &Path) -> Self {
        let (store, problem) = Store::open(folder);
        crate::viewport::add_fonts(ctx);
        theme::apply(ctx);
        theme::choose(ctx, store.settings.theme);
        let (sender, inbox) = mpsc::channel();
        Self {
            store,
            target: Target::Desktop,
            phones: None,
            address: String::new(),
            mailbox: Mailbox { ctx: ctx.clone(), sender, dialogs: Arc::default() },
            inbox,
            job: None,
            run: SharedControls::default(),
            finding: FoundBoards::default(),
            epoch: 0,
            preview: None,
            picker: None,
            form: None,
            progress: None,
            notice: problem.map(Notice::problem).unwrap_or_default(),
            remark: None,
            report: None,
            waiver: None,
            start_allowed_at: Instant::now(),
            raised: None,
            hotkey: None,
        }
    }

    /// Takes the hotkey and Ctrl-C, of which a process has one each.
    pub(super) fn listen_everywhere(&mut self) {
        let (run, mailbox) = (self.run.clone(), self.mailbox.clone());
        let pressed =
            move || run.lock().as_ref().map_or_else(|| mailbox.send(Message::StartKey), Controls::toggle_pause);
        let key = self.store.settings.hotkey().filter(|_| desktop::has_global_keys());
        self.hotkey = key.and_then(|key| self.attempt(Hotkey::listen(key, pressed)));
        let (run, window) = (self.run.clone(), self.mailbox.ctx.clone());
        self.attempt(ctrlc::set_handler(move || {
            run.lock().iter().for_each(Controls::stop);
            window.send_viewport_cmd_to(ViewportId::ROOT, ViewportCommand::Close);
        }));
    }

    /// Shows the error, if `result` is one.
    pub(super) fn attempt<T>(&mut self, result: Result<T, impl std::fmt::Display + Send + 'static>) -> Option<T> {
        result.map_err(|error| self.notice = Notice::problem(error)).ok()
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        while let Ok(message) = self.inbox.try_recv() {
            self.receive(message);
        }
        if !ctx.input(|input| input.pointer.any_down()) {
            let saved = self.store.save();
            self.attempt(saved);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        // X11 heeds this only for a window that shows, and a change of focus is the sign of one.
        let focused = ctx.input(|input| input.viewport().focused);
        let level = if self.mailbox.dialogs.load(Relaxed) > 0 { WindowLevel::Normal } else { WindowLevel::AlwaysOnTop };
        if self.raised.replace((focused, level)) != Some((focused, level)) {
            ctx.send_viewport_cmd(ViewportCommand::WindowLevel(level));
        }
        if crate::viewport::avoid_boxes(&ctx) {
            self.notice = Notice::new(theme::Tone::Problem, || tr!("no-chinese-font"));
        }
        overlay::viewport::draw(&ctx);
        if let Some(mut picker) = self.picker.take() {
            match egui::CentralPanel::no_frame().show(ui, |ui| picker.show(ui)).inner {
                Some(picked) => self.picked(picker, picked),
                None => self.picker = Some(picker),
            }
            return;
        }
        if let Some(path) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            self.open_screenshot(path);
        }
        self.follow_shortcuts(&ctx);
        self.show_controls(ui);
        self.show_form(&ctx);
        self.job.iter().for_each(|job| job.controls.set_interval(self.store.settings.interval()));
    }

    /// The panels paint the whole window, and the mark's viewport has to stay clear.
    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        [0.0; 4]
    }
}

impl Drop for App {
    /// Lets a click that is under way end, so that no button stays down.
    fn drop(&mut self) {
        if let Some(job) = self.job.take() {
            job.controls.stop();
            // A panic there has been reported already.
            let _ = job.thread.join();
        }
        // There is no window left to complain in.
        let _ = self.store.save();
    }
}
