//! Jobs that take time but need no device, each on a thread of its own. Results come back as [`Message`]s.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::Sender;
use std::time::SystemTime;

use eframe::egui::{Context, ViewportId};

use super::finding::SearchResult;
use super::notice::Notice;
use super::theme::Tone;
use crate::device::adb::{Adb, AdbError, Listed};
use crate::device::record::Recording;
use crate::files::screenshot;
use crate::games::Game;
use crate::geometry::Frame;
use crate::language::{Language, tr};
use crate::player::{self, Detected, Event, MAX_BOARDS, Request, Summary};

/// What a job tells the window.
pub enum Message {
    /// The screen was searched for boards.
    Searched(SearchResult),
    /// A picture was searched, for the window as it was at this [`App::epoch`](super::App).
    Read(u64, SearchResult),
    /// A picture of the screen to pick on.
    Screenshot(Frame),
    Player(Event),
    /// A job on a device has ended, with the recording if it was a run.
    Ended(Summary, Option<Recording>),
    /// The thread of a job on a device is about to end, in whatever way.
    Done,
    /// The phones, and the one that was just connected.
    Phones(Result<Vec<Listed>, AdbError>, Option<String>),
    Notice(Notice),
    /// A screenshot was chosen in the dialog.
    FileChosen(PathBuf),
    StartKey,
}

/// The way from a job to the window.
#[derive(Clone)]
pub struct Mailbox {
    pub ctx: Context,
    pub sender: Sender<Message>,
    /// How many file dialogs are open. The window must not stay on top of them.
    pub dialogs: Arc<AtomicUsize>,
}

fn survey(requests: &[Request], mut frame: Frame, live: bool) -> SearchResult {
    let found = player::boards(&mut frame, requests, MAX_BOARDS);
    SearchResult::new(frame, live, found.as_deref(), false)
}

impl Mailbox {
    pub fn send(&self, message: Message) {
        // The window may have closed meanwhile.
        let _ = self.sender.send(message);
        self.ctx.request_repaint_of(ViewportId::ROOT);
    }

    /// Runs `job`, and posts what it returns, if anything.
    fn spawn(&self, job: impl FnOnce() -> Option<Message> + Send + 'static) {
        let mailbox = self.clone();
        std::thread::spawn(move || job().map(|message| mailbox.send(message)));
    }

    /// Has a dialog `ask` for a path, and posts what is made of that.
    fn ask(
        &self,
        ask: impl FnOnce() -> Option<PathBuf> + Send + 'static,
        then: impl FnOnce(PathBuf) -> Message + Send + 'static,
    ) {
        let mailbox = self.clone();
        self.dialogs.fetch_add(1, Relaxed);
        self.spawn(move || {
            let path = ask();
            mailbox.dialogs.fetch_sub(1, Relaxed);
            mailbox.ctx.request_repaint_of(ViewportId::ROOT);
            path.map(then)
        });
    }

    /// Searches a picture of the screen that is already at hand.
    pub fn search(&self, epoch: u64, requests: Vec<Request>, frame: Frame) {
        self.spawn(move || Some(Message::Read(epoch, survey(&requests, frame, true))));
    }

    /// Reads the chosen board again, after the person has said more about it.
    pub fn read_again(&self, epoch: u64, request: Request, mut frame: Frame, live: bool) {
        self.spawn(move || {
            let found = request.find_in(&mut frame).map(|driver| vec![Detected::new(request, driver)]);
            Some(Message::Read(epoch, SearchResult::new(frame, live, found.as_deref(), true)))
        });
    }

    pub fn choose_screenshot(&self) {
        let dialog = rfd::FileDialog::new().set_title(tr!("dialog-open"));
        let dialog = dialog.add_filter(tr!("dialog-pictures"), &["png", "jpg", "jpeg", "bmp", "webp"]);
        let dialog = dialog.add_filter(tr!("dialog-all-files"), &["*"]);
        self.ask(|| dialog.pick_file(), Message::FileChosen);
    }

    pub fn open_screenshot(&self, epoch: u64, requests: Vec<Request>, path: PathBuf) {
        self.spawn(move || {
            Some(match screenshot::open(&path) {
                Ok(frame) => Message::Read(epoch, survey(&requests, frame, false)),
                Err(error) => Message::Notice(Notice::problem(error)),
            })
        });
    }

    pub fn save_report(&self, recording: Arc<Recording>) {
        let save = move |parent: PathBuf| {
            let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
            let folder = parent.join(format!("gridling-report-{seconds}"));
            Message::Notice(match recording.save(&folder) {
                Ok(()) => Notice::new(Tone::Good, move || tr!("report-saved", path = folder.display())),
                Err(error) => Notice::problem(error),
            })
        };
        self.ask(|| rfd::FileDialog::new().set_title(tr!("dialog-report")).pick_folder(), save);
    }

    pub fn open_practice(&self, game: &'static dyn Game) {
        self.spawn(move || {
            let open = |own| {
                let mut command = Command::new(own);
                #[cfg(windows)]
                std::os::windows::process::CommandExt::creation_flags(
                    &mut command,
                    windows_sys::Win32::System::Threading::DETACHED_PROCESS,
                );
                command.args(["practice", game.name(), "--language", Language::current().tag()]).status()
            };
            let error = std::env::current_exe().and_then(open).err()?;
            Some(Message::Notice(Notice::new(Tone::Problem, move || tr!("practice-failed", cause = error))))
        });
    }

    /// Lists the phones, after connecting to `address` if there is one.
    pub fn list_phones(&self, adb: Option<PathBuf>, address: Option<String>) {
        self.spawn(move || {
            let mut connected = None;
            let phones = Adb::find(adb.as_deref(), Arc::default()).and_then(|adb| {
                connected = address.map(|address| adb.connect(&address)).transpose()?;
                adb.devices()
            });
            Some(Message::Phones(phones, connected))
        });
    }
}
