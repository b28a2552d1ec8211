//! What `play` and `hint` share: the settings, the keys that stop, and finding the board that is meant.

use std::num::NonZeroU8;
use std::time::Duration;

use super::output::{complain, say};
use super::{args, profile};
use crate::device::{Device, Target, desktop};
use crate::files::settings::Settings;
use crate::hotkey;
use crate::language::tr;
use crate::player::{self, Controls, Halt, MAX_BOARDS, Request};

pub struct LiveRun {
    pub settings: Settings,
    pub controls: Controls,
    pub think: Duration,
    device: Target,
    requests: Vec<Request>,
    board: Option<NonZeroU8>,
}

impl LiveRun {
    pub fn new(args: &args::Live) -> anyhow::Result<Self> {
        let settings = super::settings::load();
        let mut requests = profile::requests(&settings, args.game, args.profile.as_deref())?;
        args.choosing.choices.apply(requests.iter_mut().map(|request| (request.game, &mut request.options)))?;
        let controls = Controls::new(settings.interval());
        // Ctrl-C asks for a stop, so that the process never ends in the middle of a click.
        let on_signal = controls.clone();
        ctrlc::set_handler(move || on_signal.stop())?;
        let think = args.choosing.think.map_or(settings.think(), Duration::from_millis);
        Ok(Self { settings, controls, think, device: args.device.clone(), requests, board: args.board })
    }

    /// The game, if only one can be meant.
    pub fn game(&self) -> Option<&'static str> {
        (self.requests.len() == 1).then(|| self.requests[0].game.name())
    }

    /// Runs `work` on the device, with the request for the board that is meant, while the hotkey pauses.
    pub fn run<T: Send>(&self, work: impl FnOnce(&mut dyn Device, Request) -> T + Send) -> Result<T, Halt> {
        self.device.check_watchable()?;
        // A phone needs no display, and leaves the keyboard to the person.
        let key = self.settings.hotkey().filter(|_| self.device == Target::Desktop && desktop::has_global_keys());
        let controls = self.controls.clone();
        hotkey::while_listening(
            key,
            move || controls.toggle_pause(),
            complain,
            || {
                let mut device = self.device.open(self.settings.adb(), self.controls.stop_flag())?;
                let request = self.choose(device.as_mut())?;
                Ok(work(device.as_mut(), request))
            },
        )
    }

    /// A game that is named is played with no question. Otherwise the screen has to leave no doubt.
    fn choose(&self, device: &mut dyn Device) -> Result<Request, Halt> {
        if let ([only], None) = (&self.requests[..], self.board) {
            return Ok(Request { last_region: self.settings.last_region, ..only.on(device)? });
        }
        let mut frame = device.capture(None)?;
        let requests = self.requests.iter().map(|request| request.on(device)).collect::<Result<Vec<_>, _>>()?;
        let mut boards = player::boards(&mut frame, &requests, MAX_BOARDS)?;
        let doubt = match self.board {
            Some(number) => (usize::from(number.get()) > boards.len()).then_some(Halt::WhichBoard(boards.len())),
            None => player::doubt(&boards, false),
        };
        let chosen = self.board.map_or(0, |number| usize::from(number.get()) - 1);
        for (index, board) in boards.iter().enumerate().filter(|(index, _)| doubt.is_some() || chosen == *index) {
            let (grid, game) = (board.driver.reading().grid, board.request.game.title());
            say(tr!(
                "board-listed",
                number = index + 1,
                game = game,
                size = grid.size(),
                x = grid.x.round(),
                y = grid.y.round()
            ));
        }
        doubt.map_or_else(|| Ok(boards.swap_remove(chosen).request), Err)
    }
}
