//! The jobs that use a device: finding boards, a picture to pick on, and playing.

use std::thread::JoinHandle;
use std::time::Duration;

use super::finding::SearchResult;
use super::jobs::{Mailbox, Message};
use super::notice::Notice;
use super::overlay::Overlay;
use super::theme::Tone;
use super::window_dodger::WindowDodger;
use crate::device::record::{Recorder, Recording};
use crate::device::{Device, SystemKind, Target};
use crate::files::settings::{Mode, Settings};
use crate::games::ReadError;
use crate::geometry::{Frame, PixelRect};
use crate::language::tr;
use crate::player::{self, Controls, Detected, Halt, MAX_BOARDS, Request, Uncovering};

/// How long the Ctrl of Ctrl+Enter may still be down, where the desktop does not tell.
const KEYS_UP_TIME: Duration = Duration::from_millis(700);

pub struct DeviceJob {
    pub mailbox: Mailbox,
    pub target: Target,
    pub settings: Settings,
    pub controls: Controls,
    /// Whether a run can be ended while the window is hidden.
    pub has_hotkey: bool,
    /// What a search of the whole screen looks for.
    pub requests: Vec<Request>,
    pub chosen: Option<ChosenBoard>,
}

/// The board in the preview.
pub struct ChosenBoard {
    pub request: Request,
    /// Its text form, which is what the request's corrections are for.
    pub rows: Vec<String>,
    /// The places of the boards that were passed over.
    pub others: Vec<PixelRect>,
}

/// A picture and the boards in it.
struct ScreenSearch {
    frame: Frame,
    found: Result<Vec<Detected>, ReadError>,
    /// Whether it is of the chosen board alone.
    again: bool,
}

/// Tells the window when it is dropped, by a panic too, so that the window need not keep asking.
struct DoneSignal(Mailbox);

impl Drop for DoneSignal {
    fn drop(&mut self) {
        self.0.send(Message::Done);
    }
}

impl DeviceJob {
    fn spawn(self, job: impl FnOnce(&Self, &mut WindowDodger) -> Result<(), Halt> + Send + 'static) -> JoinHandle<()> {
        std::thread::spawn(move || {
            let _done = DoneSignal(self.mailbox.clone());
            let device = self.target.open(self.settings.adb(), self.controls.stop_flag()).map_err(Halt::from);
            if let Err(halt) =
                device.and_then(|device| job(&self, &mut WindowDodger::new(device, self.mailbox.ctx.clone())))
            {
                self.mailbox.send(Message::Ended(halt.into(), None));
            }
        })
    }

    /// Finds the boards and shows them.
    pub fn locate(self) -> JoinHandle<()> {
        self.spawn(|job, dodger| {
            let search = job.look(dodger)?;
            job.show(dodger, &search);
            Ok(())
        })
    }

    /// Takes a picture of the screen without the window.
    pub fn capture_for_picking(self) -> JoinHandle<()> {
        self.spawn(|job, dodger| {
            if job.target == Target::Desktop {
                dodger.hide();
            }
            job.mailbox.send(Message::Screenshot(dodger.capture(None)?));
            Ok(())
        })
    }

    /// Finds the board again and, if there is no doubt that it is the one meant, plays it or gives hints.
    pub fn start(self) -> JoinHandle<()> {
        self.spawn(move |job, dodger| {
            let Self { mailbox, settings, controls, .. } = job;
            let clicks = settings.mode != Mode::Hint;
            job.target.check_watchable()?;
            // Esc counts from the moment of Start, also while the window steps aside.
            dodger.control(clicks)?;
            if clicks && dodger.traits().system == SystemKind::Wayland {
                dodger.sleep(KEYS_UP_TIME);
            }
            let mut search = job.look(dodger)?;
            for way in Uncovering::on(dodger).iter().filter(|_| clicks) {
                let Some(grid) = way.board_of(search.found.as_ref().err()) else { break };
                let picture = way.picture(dodger, &grid, search.frame.rect())?;
                dodger.repeat(picture);
                search = job.search(dodger)?;
            }
            job.show(dodger, &search);
            let Ok(mut found) = search.found else { return Ok(()) };
            // Anything else has been shown now, and waits for a choice or for another Start.
            let is_plain = player::doubt(&found, job.requests.len() == 1 || !clicks).is_none();
            if !(search.again || (job.chosen.is_none() && is_plain)) {
                return Ok(());
            }
            if !clicks && dodger.is_hidden() && !job.has_hotkey {
                mailbox.send(Message::Notice(Notice::new(Tone::Problem, || tr!("no-room"))));
                return Ok(());
            }
            let mut board = found.remove(0);
            let (think, tell) = (settings.think(), &mut |event| mailbox.send(Message::Player(event)));
            let ended = match settings.mode {
                Mode::Hint => {
                    let mut overlay = Overlay::on(dodger, Some(mailbox.ctx.clone())).filter(|_| settings.overlay);
                    let marker = overlay.as_mut().map(|overlay| overlay as _);
                    Message::Ended(player::hint(dodger, board, marker, controls, think, tell), None)
                }
                Mode::Step => {
                    dodger.return_the_pointer(controls.clone());
                    Message::Ended(player::step(dodger, &mut board.driver, controls, think, tell), None)
                }
                Mode::Play => {
                    // A replay begins by finding the board, so the recording begins with the picture that it was found in.
                    dodger.repeat(search.frame);
                    let mut recorder = Recorder::new(dodger);
                    recorder.capture(None)?;
                    let setup = board.request.setup(controls.interval());
                    let summary = player::play(&mut recorder, &mut board.driver, controls, think, tell);
                    let recording = recorder.finish(setup, summary.tag());
                    Message::Ended(summary, Some(recording).filter(Recording::has_pictures))
                }
            };
            mailbox.send(ended);
            Ok(())
        })
    }

    /// Searches the screen, and behind the window too if need be.
    fn look(&self, dodger: &mut WindowDodger) -> Result<ScreenSearch, Halt> {
        let search = self.search(dodger)?;
        let is_clear = |found: &Vec<Detected>| found.iter().all(|board| !dodger.crowds(board.driver.region()));
        let is_lost = self.chosen.is_some() && !search.again;
        if !dodger.is_on_screen() || (!is_lost && search.found.as_ref().is_ok_and(is_clear)) {
            return Ok(search);
        }
        dodger.hide();
        self.search(dodger)
    }

    fn search(&self, dodger: &mut WindowDodger) -> Result<ScreenSearch, Halt> {
        let mut frame = dodger.capture(None)?;
        let Some(ChosenBoard { request, rows, others }) = &self.chosen else {
            let requests: Vec<_> = self.requests.iter().map(|request| request.on(dodger)).collect::<Result<_, _>>()?;
            return Ok(ScreenSearch { found: player::boards(&mut frame, &requests, MAX_BOARDS), frame, again: false });
        };
        let found = player::find_again(&mut frame, &request.on(dodger)?, rows, others);
        let (found, again) = match found {
            Ok(board) => (Ok(vec![board]), true),
            // With the board gone, whatever else there is gets shown, and waits for another Start.
            Err(ReadError::NoBoard) => (player::boards(&mut frame, &self.requests, MAX_BOARDS), false),
            Err(error) => (Err(error), true),
        };
        Ok(ScreenSearch { frame, found, again })
    }

    /// Tells the window, and moves it off the board.
    fn show(&self, dodger: &mut WindowDodger, ScreenSearch { frame, found, again }: &ScreenSearch) {
        self.mailbox.send(Message::Searched(SearchResult::new(frame.clone(), true, found.as_deref(), *again)));
        if let Ok([board]) = found.as_deref() {
            dodger.show_clear_of(board.driver.region());
        }
    }
}
