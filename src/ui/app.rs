//! The window's state, and what each command and message does to it.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use eframe::egui::{self, Context, Key, ViewportCommand, ViewportId, WindowLevel};

use super::jobs::{Errand, Look, Message, Post};
use super::picker::{Picked, Picker, Subject};
use super::preview::Preview;
use super::theme::{self, Tone};
use crate::device::adb::{AdbError, Listed};
use crate::device::record::Recording;
use crate::device::{DeviceError, Target, desktop};
use crate::files::settings::Settings;
use crate::games::{Mark, Progress, ReadError, Reading, Refusal};
use crate::geometry::{Cell, Frame, Pick};
use crate::hotkey::Hotkey;
use crate::player::{Controls, Event, Halt, Request, Summary};

/// Reaching for Stop already stops play. For this long the button does not yet mean Start again.
const REACH_TIME: Duration = Duration::from_secs(2);

/// What the window is waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Task {
    Locating,
    Shooting(Subject),
    Playing,
}

pub struct Job {
    pub task: Task,
    pub controls: Controls,
    thread: JoinHandle<()>,
}

pub struct App {
    pub settings: Settings,
    /// What the file has of them, and what was last tried, so that a failure is not retried each frame.
    saved: Settings,
    tried: Settings,
    pub target: Target,
    /// Unknown until the list is first opened, because listing starts adb's server.
    pub phones: Option<Result<Vec<Listed>, AdbError>>,
    pub address: String,
    pub post: Post,
    inbox: Receiver<Message>,
    pub job: Option<Job>,
    /// The controls of the run, for the hotkey and Ctrl-C, which must not wait for a frame.
    run: Arc<Mutex<Option<Controls>>>,
    request: Request,
    /// The picture that the preview is of, and whether it is live, for reading it again.
    seen: Option<(Frame, bool)>,
    pub preview: Option<Preview>,
    picker: Option<Picker>,
    pub progress: Option<Progress>,
    pub notice: (Tone, String),
    pub report: Option<Arc<Recording>>,
    /// The choice with which the last refusal can be overridden for one run.
    pub waiver: Option<(&'static str, &'static str)>,
    pub start_allowed_at: Instant,
    focused: Option<bool>,
    pub hotkey: Option<Hotkey>,
}

fn lock(run: &Mutex<Option<Controls>>) -> MutexGuard<'_, Option<Controls>> {
    run.lock().unwrap_or_else(PoisonError::into_inner)
}

impl App {
    pub fn new(ctx: &Context) -> Self {
        theme::apply(ctx);
        let (sender, inbox) = mpsc::channel();
        let post = Post { ctx: ctx.clone(), sender };
        let complain = |error: &dyn std::fmt::Display| post.send(Message::Notice(Tone::Problem, error.to_string()));
        let settings = Settings::load(&Settings::path()).inspect_err(|error| complain(error)).unwrap_or_default();
        let run = Arc::<Mutex<Option<Controls>>>::default();
        let (on_key, to_window) = (Arc::clone(&run), post.clone());
        let pressed =
            move || lock(&on_key).as_ref().map_or_else(|| to_window.send(Message::StartKey), Controls::toggle_pause);
        let hotkey = settings
            .hotkey()
            .filter(|_| desktop::has_global_keys())
            .and_then(|key| Hotkey::listen(key, pressed).inspect_err(|error| complain(error)).ok());
        let (on_signal, window) = (Arc::clone(&run), ctx.clone());
        let interrupted = move || {
            lock(&on_signal).iter().for_each(Controls::stop);
            window.send_viewport_cmd_to(ViewportId::ROOT, ViewportCommand::Close);
        };
        ctrlc::set_handler(interrupted).unwrap_or_else(|error| complain(&error));
        Self {
            request: Request::new(settings.game()),
            saved: settings.clone(),
            tried: settings.clone(),
            settings,
            target: Target::Desktop,
            phones: None,
            address: String::new(),
            post,
            inbox,
            job: None,
            run,
            seen: None,
            preview: None,
            picker: None,
            progress: None,
            notice: (Tone::Plain, String::new()),
            report: None,
            waiver: None,
            start_allowed_at: Instant::now(),
            focused: None,
            hotkey,
        }
    }

    /// Forgets the board, and what the person has said about it.
    pub fn forget_board(&mut self) {
        self.request = Request::new(self.settings.game());
        (self.seen, self.preview, self.progress, self.waiver) = (None, None, None, None);
        self.say(Tone::Plain, "");
    }

    fn say(&mut self, tone: Tone, words: impl ToString) {
        self.notice = (tone, words.to_string());
    }

    fn request(&self) -> Request {
        let mut request = Request { last_region: self.settings.last_region, ..self.request.clone() };
        request.options.chosen = self.settings.chosen(request.game);
        request.options.touch_only = self.target != Target::Desktop;
        request
    }

    pub fn begin(&mut self, task: Task) {
        self.begin_with(task, None);
    }

    /// Plays in spite of the last refusal, this once.
    pub fn play_anyway(&mut self) {
        self.begin_with(Task::Playing, self.waiver);
    }

    fn begin_with(&mut self, task: Task, waiver: Option<(&str, &str)>) {
        let from_file = self.seen.as_ref().is_some_and(|(_, live)| !live);
        if task == Task::Locating || from_file {
            self.forget_board();
        }
        let mut request = self.request();
        request.options.chosen.extend(waiver.map(|(key, value)| (key.into(), value.into())));
        self.waiver = None;
        let controls = Controls::new(self.settings.interval());
        let errand = Errand {
            post: self.post.clone(),
            target: self.target.clone(),
            adb: self.settings.adb().map(PathBuf::from),
            request,
            controls: controls.clone(),
            shown: self.preview.as_ref().and_then(|preview| Some(preview.reading.as_ref()?.rows())),
        };
        let thread = match task {
            Task::Locating => errand.locate(),
            Task::Shooting(_) => errand.shoot(),
            Task::Playing => errand.play(self.settings.think()),
        };
        *lock(&self.run) = Some(controls.clone()).filter(|_| task == Task::Playing);
        self.job = Some(Job { task, controls, thread });
        self.say(Tone::Plain, "Looking at the screen…");
    }

    pub fn is_doing(&self, task: Task) -> bool {
        self.job.as_ref().is_some_and(|job| job.task == task)
    }

    pub fn list_phones(&self, address: Option<String>) {
        self.post.list_phones(self.settings.adb().map(PathBuf::from), address);
    }

    pub fn correct(&mut self, cell: Cell, symbol: char) {
        self.request.corrections.push((cell, symbol));
        self.waiver = None;
        if let Some((frame, live)) = &self.seen {
            self.post.read(self.request(), frame.clone(), *live);
        }
    }

    fn open_screenshot(&mut self, path: PathBuf) {
        if self.job.is_none() {
            self.forget_board();
            self.post.open_screenshot(self.request(), path);
        }
    }

    fn receive(&mut self, ctx: &Context, message: Message) {
        match message {
            Message::Looked(look) if look.request.game.name() == self.request.game.name() => self.looked(ctx, look),
            Message::Looked(_) => {}
            Message::Shot(frame) => {
                if let Some(Job { task: Task::Shooting(subject), .. }) = self.job {
                    self.picker = Some(Picker::new(ctx, subject, frame));
                    ctx.send_viewport_cmd(ViewportCommand::Fullscreen(true));
                    ctx.send_viewport_cmd(ViewportCommand::Focus);
                }
            }
            Message::Player(Event::Board(reading, progress)) => {
                self.preview.iter_mut().for_each(|preview| preview.update(reading.clone()));
                self.progress = Some(progress);
            }
            // The plan stays on show while it is carried out.
            Message::Player(Event::Playing) if self.notice.0 != Tone::Plain => {}
            Message::Player(event) => {
                let tone = if matches!(event, Event::Planned(_)) { Tone::Good } else { Tone::Plain };
                self.say(tone, event.message().unwrap_or_default());
            }
            Message::Ended(summary, recording) => self.ended(&summary, recording),
            Message::Done => {
                *lock(&self.run) = None;
                if self.job.take().is_some_and(|job| job.thread.join().is_err()) {
                    self.say(Tone::Problem, "Gridling met a fault of its own and has stopped. Please report it.");
                }
            }
            Message::Phones(phones, connected) => {
                if let Some(serial) = connected.filter(|_| self.job.is_none()) {
                    self.target = Target::Phone(Some(serial));
                    self.forget_board();
                }
                self.phones = Some(phones);
            }
            Message::Notice(tone, words) => self.say(tone, words),
            Message::Chosen(path) => self.open_screenshot(path),
            Message::StartKey if self.job.is_none() && self.picker.is_none() => self.begin(Task::Playing),
            Message::StartKey => {}
        }
    }

    fn looked(&mut self, ctx: &Context, Look { request, frame, live, found }: Look) {
        self.request = request;
        let preview = match found {
            Ok(board) => {
                let Reading { grid, doubtful, conflicts, .. } = &board.reading;
                match (doubtful.is_empty(), conflicts.is_empty(), live) {
                    (false, ..) => self.say(Tone::Problem, Refusal::Doubtful(doubtful.clone())),
                    (_, false, _) => self.say(Tone::Problem, Refusal::Conflict(conflicts.clone())),
                    (.., true) => self.say(
                        Tone::Plain,
                        format!("Found a {} board. Start plays it; Esc or a move of the mouse stops.", grid.size()),
                    ),
                    (.., false) => self.say(Tone::Plain, format!("The screenshot shows a {} board.", grid.size())),
                }
                // Cells that need a look get all the room, and the keypad none.
                let shown = if doubtful.is_empty() && conflicts.is_empty() { board.region } else { grid.bounds() };
                self.progress = Some(board.progress);
                self.settings.last_region = Some(board.region).filter(|_| live).or(self.settings.last_region);
                let mut preview = Preview::new(ctx, &frame, Some(shown), Some(board.reading));
                preview.corrections = board.corrections;
                preview
            }
            Err(error) => {
                self.say(Tone::Problem, &error);
                self.progress = None;
                let covered = match error {
                    ReadError::Covered { grid, cells } => {
                        Some(Reading { conflicts: cells, ..Reading::new(grid, vec![Mark::EMPTY; grid.size().area()]) })
                    }
                    _ => None,
                };
                Preview::new(ctx, &frame, covered.as_ref().map(|reading| reading.grid.bounds()), covered)
            }
        };
        (self.preview, self.seen) = (Some(preview), Some((frame, live)));
    }

    fn ended(&mut self, summary: &Summary, recording: Option<Recording>) {
        match &summary.ending {
            Ok(_) => self.say(Tone::Good, format!("{summary} {}", summary.effort())),
            Err(Halt::Stopped | Halt::Escape) => self.say(Tone::Plain, summary),
            Err(Halt::MouseMoved | Halt::Device(DeviceError::PointerAstray(_))) => {
                self.say(Tone::Plain, summary);
                self.start_allowed_at = Instant::now() + REACH_TIME;
            }
            Err(halt) => {
                self.say(Tone::Problem, summary);
                if let (Halt::Refused(refusal), Some(preview)) = (halt, &mut self.preview) {
                    preview.faults = refusal.cells().into();
                    self.waiver = refusal.waiver();
                }
            }
        }
        self.report = recording.map(Arc::new).or(self.report.take());
    }

    fn picked(&mut self, ctx: &Context, picker: Picker, picked: Picked) {
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(false));
        match (picked, picker.subject) {
            (Picked::Cancelled, _) => return self.say(Tone::Plain, "Nothing was picked."),
            (Picked::At(Pick::Area(area)), Subject::Keypad) => self.request.options.keypad = Some(area),
            (Picked::At(pick), _) => {
                self.forget_board();
                self.request.options.pick = Some(pick);
            }
        }
        self.post.read(self.request(), picker.frame, true);
    }

    fn save_settings(&mut self) {
        self.tried = self.settings.clone();
        if self.settings != self.saved {
            match self.settings.save(&self.saved, &Settings::path()) {
                Ok(()) => self.saved = self.settings.clone(),
                Err(error) => self.say(Tone::Problem, error),
            }
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        while let Ok(message) = self.inbox.try_recv() {
            self.receive(ctx, message);
        }
        if self.settings != self.tried && !ctx.input(|input| input.pointer.any_down()) {
            self.save_settings();
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        // X11 heeds this only for a window that shows, and a change of focus is the sign of one.
        let focused = ctx.input(|input| input.viewport().focused);
        if std::mem::replace(&mut self.focused, focused) != focused {
            ctx.send_viewport_cmd(ViewportCommand::WindowLevel(WindowLevel::AlwaysOnTop));
        }
        if let Some(mut picker) = self.picker.take() {
            match egui::CentralPanel::no_frame().show(ui, |ui| picker.show(ui)).inner {
                Some(picked) => self.picked(&ctx, picker, picked),
                None => self.picker = Some(picker),
            }
            return;
        }
        if let Some(path) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
            self.open_screenshot(path);
        }
        if ctx.input(|input| input.key_pressed(Key::Escape)) {
            self.job.iter().for_each(|job| job.controls.stop());
        }
        self.show_controls(ui);
        self.job.iter().for_each(|job| job.controls.set_interval(self.settings.interval()));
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
        self.save_settings();
    }
}
