//! Everything that takes time, each on a thread of its own. Results come back as [`Message`]s.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};

use eframe::egui::{Context, ViewportId};

use super::aside::Aside;
use super::theme::Tone;
use crate::device::adb::{Adb, AdbError, Listed};
use crate::device::record::{Recorder, Recording};
use crate::device::{Device, Target};
use crate::files::screenshot;
use crate::games::{Game, Progress, ReadError, Reading, Session};
use crate::geometry::{Frame, PixelRect};
use crate::player::{self, Controls, Event, Halt, Request, Summary};

/// What a job tells the window.
pub enum Message {
    /// A picture was searched for a board.
    Looked(Look),
    /// A picture of the screen to pick on.
    Shot(Frame),
    Player(Event),
    /// A job on a device has ended, with the recording if it was a run.
    Ended(Summary, Option<Recording>),
    /// The thread of a job on a device is about to end, in whatever way.
    Done,
    /// The phones, and the one that was just connected.
    Phones(Result<Vec<Listed>, AdbError>, Option<String>),
    Notice(Tone, String),
    /// A screenshot was chosen in the dialog.
    Chosen(PathBuf),
    StartKey,
}

/// The result of searching a picture.
pub struct Look {
    /// What was asked, less any pick or correction that no longer applied.
    pub request: Request,
    pub frame: Frame,
    /// Whether the picture is of the device, and not from a file.
    pub live: bool,
    pub found: Result<Board, ReadError>,
}

/// A board that was found.
pub struct Board {
    pub reading: Reading,
    pub progress: Progress,
    pub region: PixelRect,
    pub corrections: &'static [char],
}

impl Look {
    fn of(request: &Request, mut frame: Frame, live: bool) -> Self {
        let board = |session: Box<dyn Session>| Board {
            reading: session.reading(),
            progress: session.progress(),
            region: session.region(),
            corrections: session.corrections(),
        };
        Self { request: request.clone(), found: request.find_in(&mut frame).map(board), frame, live }
    }

    fn rows(&self) -> Option<Vec<String>> {
        self.found.as_ref().ok().map(|board| board.reading.rows())
    }

    fn region(&self) -> Option<PixelRect> {
        self.found.as_ref().ok().map(|board| board.region)
    }
}

/// The way from a job to the window.
#[derive(Clone)]
pub struct Post {
    pub ctx: Context,
    pub sender: Sender<Message>,
}

/// A job on a device.
pub struct Errand {
    pub post: Post,
    pub target: Target,
    pub adb: Option<PathBuf>,
    pub request: Request,
    pub controls: Controls,
    /// The board in the preview, which is the one that the request's corrections are for.
    pub shown: Option<Vec<String>>,
}

/// Tells the window when it is dropped, by a panic too, so that the window need not keep asking.
struct Farewell(Post);

impl Drop for Farewell {
    fn drop(&mut self) {
        self.0.send(Message::Done);
    }
}

impl Post {
    pub fn send(&self, message: Message) {
        // The window may have closed meanwhile.
        let _ = self.sender.send(message);
        self.ctx.request_repaint_of(ViewportId::ROOT);
    }

    /// Runs `job`, and posts what it returns, if anything.
    fn spawn(&self, job: impl FnOnce() -> Option<Message> + Send + 'static) {
        let post = self.clone();
        std::thread::spawn(move || job().map(|message| post.send(message)));
    }

    /// Searches a picture that is already at hand.
    pub fn read(&self, request: Request, frame: Frame, live: bool) {
        self.spawn(move || Some(Message::Looked(Look::of(&request, frame, live))));
    }

    pub fn choose_screenshot(&self) {
        let dialog = rfd::FileDialog::new().set_title("Open a screenshot");
        let dialog =
            dialog.add_filter("Pictures", &["png", "jpg", "jpeg", "bmp", "webp"]).add_filter("All files", &["*"]);
        self.spawn(move || dialog.pick_file().map(Message::Chosen));
    }

    pub fn open_screenshot(&self, request: Request, path: PathBuf) {
        self.spawn(move || {
            Some(match screenshot::open(&path) {
                Ok(frame) => Message::Looked(Look::of(&request, frame, false)),
                Err(error) => Message::Notice(Tone::Problem, error.to_string()),
            })
        });
    }

    pub fn save_report(&self, recording: Arc<Recording>) {
        self.spawn(move || {
            let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
            let parent = rfd::FileDialog::new().set_title("Choose where to save the report").pick_folder()?;
            let folder = parent.join(format!("gridling-report-{seconds}"));
            Some(match recording.save(&folder) {
                Ok(()) => Message::Notice(Tone::Good, format!("The report is in {}.", folder.display())),
                Err(error) => Message::Notice(Tone::Problem, error.to_string()),
            })
        });
    }

    pub fn open_practice(&self, game: &'static dyn Game) {
        self.spawn(move || {
            let ended =
                std::env::current_exe().and_then(|own| Command::new(own).args(["practice", game.name()]).status());
            let advice = "Run `gridling practice` in a terminal to see why.";
            ended.err().map(|error| {
                Message::Notice(Tone::Problem, format!("The practice game did not open ({error}). {advice}"))
            })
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

impl Errand {
    fn spawn(self, job: impl FnOnce(&mut Self, &mut Aside) -> Result<(), Halt> + Send + 'static) -> JoinHandle<()> {
        let mut errand = self;
        std::thread::spawn(move || {
            let _farewell = Farewell(errand.post.clone());
            let device = errand.target.open(errand.adb.as_deref(), errand.controls.stop_flag()).map_err(Halt::from);
            let done = device.and_then(|device| {
                let mut aside = Aside::new(device, errand.post.ctx.clone());
                errand.request = errand.request.on(&aside);
                job(&mut errand, &mut aside)
            });
            if let Err(halt) = done {
                errand.post.send(Message::Ended(halt.into(), None));
            }
        })
    }

    /// Finds the board and shows it.
    pub fn locate(self) -> JoinHandle<()> {
        self.spawn(|errand, aside| errand.look(aside).map(drop))
    }

    /// Takes a picture of the screen without the window.
    pub fn shoot(self) -> JoinHandle<()> {
        self.spawn(|errand, aside| {
            if errand.target == Target::Desktop {
                aside.hide();
            }
            errand.post.send(Message::Shot(aside.capture(None)?));
            Ok(())
        })
    }

    /// Finds the board and plays it, recording the run in memory for a report.
    pub fn play(self, think: Duration) -> JoinHandle<()> {
        self.spawn(move |errand, aside| {
            // Esc counts from the moment of Start, also while the window steps aside.
            aside.control(true)?;
            let Some(region) = errand.look(aside)? else { return Ok(()) };
            errand.request.last_region = Some(region);
            let setup = errand.request.setup(errand.controls.interval());
            let mut recorder = Recorder::new(aside);
            let mut tell = |event| errand.post.send(Message::Player(event));
            let summary = player::find_and_play(&mut recorder, &errand.request, &errand.controls, think, &mut tell);
            let recording = recorder.finish(setup, summary.to_string());
            errand.post.send(Message::Ended(summary, Some(recording).filter(Recording::has_pictures)));
            Ok(())
        })
    }

    /// Finds the board, looking behind the window if need be and then moving that off the board.
    fn look(&mut self, aside: &mut Aside) -> Result<Option<PixelRect>, Halt> {
        let mut look = Look::of(&self.request, aside.capture(None)?, true);
        if aside.is_on_screen() && look.region().is_none_or(|region| aside.crowds(region)) {
            aside.hide();
            look = Look::of(&self.request, aside.capture(None)?, true);
        }
        // A picked board that has moved is followed, but no other board is taken in its place.
        if look.found.is_err() && self.request.options.pick.is_some() {
            let mut anywhere = self.request.clone();
            (anywhere.options.pick, anywhere.options.keypad) = (None, None);
            let moved = Look::of(&anywhere, look.frame.clone(), true);
            if moved.rows().is_some() && moved.rows() == self.shown {
                (self.request, look) = (anywhere, moved);
            }
        }
        if look.rows() != self.shown && !std::mem::take(&mut self.request.corrections).is_empty() {
            look = Look::of(&self.request, look.frame, true);
        }
        let region = look.region();
        self.post.send(Message::Looked(look));
        region.inspect(|&region| aside.show_clear_of(region));
        Ok(region)
    }
}
