//! The jobs that use a device: finding boards, a picture to pick on, and playing.

use std::thread::JoinHandle;
use std::time::Duration;

use super::aside::Aside;
use super::finding::Look;
use super::jobs::{Message, Post};
use super::notice::Notice;
use super::overlay::Overlay;
use super::theme::Tone;
use crate::device::record::{Recorder, Recording};
use crate::device::{Device, SystemKind, Target};
use crate::files::settings::{Mode, Settings};
use crate::games::ReadError;
use crate::geometry::{Frame, PixelRect};
use crate::language::tr;
use crate::player::{self, Controls, Detected, Halt, MAX_BOARDS, Request};

/// How long the Ctrl of Ctrl+Enter may still be down, where the desktop does not tell.
const KEYS_UP_TIME: Duration = Duration::from_millis(700);

pub struct Errand {
    pub post: Post,
    pub target: Target,
    pub settings: Settings,
    pub controls: Controls,
    /// Whether a run can be ended while the window is hidden.
    pub has_hotkey: bool,
    /// What a search of the whole screen looks for.
    pub requests: Vec<Request>,
    pub chosen: Option<Chosen>,
}

/// The board in the preview.
pub struct Chosen {
    pub request: Request,
    /// Its text form, which is what the request's corrections are for.
    pub rows: Vec<String>,
    /// The places of the boards that were passed over.
    pub others: Vec<PixelRect>,
}

/// A picture and the boards in it.
struct Sighting {
    frame: Frame,
    found: Result<Vec<Detected>, ReadError>,
    /// Whether it is of the chosen board alone.
    again: bool,
}

/// Tells the window when it is dropped, by a panic too, so that the window need not keep asking.
struct Farewell(Post);

impl Drop for Farewell {
    fn drop(&mut self) {
        self.0.send(Message::Done);
    }
}

impl Errand {
    fn spawn(self, job: impl FnOnce(&Self, &mut Aside) -> Result<(), Halt> + Send + 'static) -> JoinHandle<()> {
        std::thread::spawn(move || {
            let _farewell = Farewell(self.post.clone());
            let device = self.target.open(self.settings.adb(), self.controls.stop_flag()).map_err(Halt::from);
            if let Err(halt) = device.and_then(|device| job(&self, &mut Aside::new(device, self.post.ctx.clone()))) {
                self.post.send(Message::Ended(halt.into(), None));
            }
        })
    }

    /// Finds the boards and shows them.
    pub fn locate(self) -> JoinHandle<()> {
        self.spawn(|errand, aside| {
            let sighting = errand.look(aside)?;
            errand.show(aside, &sighting);
            Ok(())
        })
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

    /// Finds the board again and, if there is no doubt that it is the one meant, plays it or gives hints.
    pub fn start(self, by_hotkey: bool) -> JoinHandle<()> {
        self.spawn(move |errand, aside| {
            let Self { post, settings, controls, .. } = errand;
            let clicks = settings.mode != Mode::Hint;
            errand.target.check_watchable()?;
            // Esc counts from the moment of Start, also while the window steps aside.
            aside.control(clicks)?;
            if clicks && aside.traits().system == SystemKind::Wayland {
                aside.sleep(KEYS_UP_TIME);
            }
            let mut sighting = errand.look(aside)?;
            if let (Err(ReadError::Covered { grid, .. }), true) = (&sighting.found, clicks && by_hotkey) {
                player::uncover(aside, grid)?;
                sighting = errand.look(aside)?;
            }
            errand.show(aside, &sighting);
            let Ok(mut found) = sighting.found else { return Ok(()) };
            // Anything else has been shown now, and waits for a choice or for another Start.
            let is_plain = player::doubt(&found, errand.requests.len() == 1 || !clicks).is_none();
            if !(sighting.again || (errand.chosen.is_none() && is_plain)) {
                return Ok(());
            }
            if !clicks && aside.is_hidden() && !errand.has_hotkey {
                post.send(Message::Notice(Notice::new(Tone::Problem, || tr!("no-room"))));
                return Ok(());
            }
            let mut board = found.remove(0);
            let (think, tell) = (settings.think(), &mut |event| post.send(Message::Player(event)));
            let ended = match settings.mode {
                Mode::Hint => {
                    let mut overlay = Overlay::on(aside, Some(post.ctx.clone())).filter(|_| settings.overlay);
                    let marker = overlay.as_mut().map(|overlay| overlay as _);
                    Message::Ended(player::hint(aside, board, marker, controls, think, tell), None)
                }
                Mode::Step => {
                    aside.return_the_pointer(controls.clone());
                    Message::Ended(player::step(aside, board.session.as_mut(), controls, think, tell), None)
                }
                Mode::Play => {
                    // A replay begins by finding the board, so the recording begins with the picture that it was found in.
                    aside.repeat(sighting.frame);
                    let mut recorder = Recorder::new(aside);
                    recorder.capture(None)?;
                    let setup = board.request.setup(controls.interval());
                    let summary = player::play(&mut recorder, board.session.as_mut(), controls, think, tell);
                    let recording = recorder.finish(setup, summary.tag());
                    Message::Ended(summary, Some(recording).filter(Recording::has_pictures))
                }
            };
            post.send(ended);
            Ok(())
        })
    }

    /// Searches the screen, and behind the window too if need be.
    fn look(&self, aside: &mut Aside) -> Result<Sighting, Halt> {
        let sighting = self.search(aside)?;
        let is_clear = |found: &Vec<Detected>| found.iter().all(|board| !aside.crowds(board.session.region()));
        let is_lost = self.chosen.is_some() && !sighting.again;
        if !aside.is_on_screen() || (!is_lost && sighting.found.as_ref().is_ok_and(is_clear)) {
            return Ok(sighting);
        }
        aside.hide();
        self.search(aside)
    }

    fn search(&self, aside: &mut Aside) -> Result<Sighting, Halt> {
        let mut frame = aside.capture(None)?;
        let Some(Chosen { request, rows, others }) = &self.chosen else {
            let requests: Vec<_> = self.requests.iter().map(|request| request.on(aside)).collect::<Result<_, _>>()?;
            return Ok(Sighting { found: player::boards(&mut frame, &requests, MAX_BOARDS), frame, again: false });
        };
        let found = player::find_again(&mut frame, &request.on(aside)?, rows, others);
        let (found, again) = match found {
            Ok(board) => (Ok(vec![board]), true),
            // With the board gone, whatever else there is gets shown, and waits for another Start.
            Err(ReadError::NoBoard) => (player::boards(&mut frame, &self.requests, MAX_BOARDS), false),
            Err(error) => (Err(error), true),
        };
        Ok(Sighting { frame, found, again })
    }

    /// Tells the window, and moves it off the board.
    fn show(&self, aside: &mut Aside, Sighting { frame, found, again }: &Sighting) {
        self.post.send(Message::Looked(Look::new(frame.clone(), true, found.as_deref(), *again)));
        if let Ok([board]) = found.as_deref() {
            aside.show_clear_of(board.session.region());
        }
    }
}
