//! An Android phone or emulator, through the person's own `adb`. Nothing is installed on it.

mod error;
mod listed;
mod program;
mod screencap;
mod shell;

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

pub use error::AdbError;
pub use listed::{Listed, State};
pub use program::Adb;
pub use screencap::Encoding;

use super::{Device, DeviceError, SystemKind, Traits};
use crate::geometry::{Frame, Gesture, Key, PixelPos, PixelRect};
use shell::Shell;

/// A capture can take a second, and a tap a thirtieth of that.
const MOVES_PER_LOOK: NonZeroUsize = NonZeroUsize::new(16).unwrap();
/// How long a capture may take. A slow phone over Wi-Fi takes a few seconds.
const CAPTURE_LIMIT: Duration = Duration::from_secs(15);
/// A press longer than a plain tap's is asked for only after taps were ignored.
const LONGEST_TAP: Duration = Duration::from_millis(40);
/// Android takes a press for a long one after half a second at most, unless the person has chosen more.
const LONG_PRESS: Duration = Duration::from_millis(650);
/// A swipe cannot be called back, so it is over as soon as a stop has to be.
const DRAG_TIME: Duration = Duration::from_millis(100);

/// One connected phone.
pub struct Phone {
    adb: Adb,
    serial: String,
    shell: Option<Shell>,
    /// What a capture has taken in each encoding, once it has been tried.
    costs: [(Encoding, Option<Duration>); 2],
    /// The screen as of the last capture of all of it.
    screen: PixelRect,
}

impl Phone {
    /// The phone with `serial`, or the only one.
    ///
    /// # Errors
    /// If there is none or several, or it is not ready.
    pub fn open(adb: Adb, serial: Option<&str>) -> Result<Self, AdbError> {
        let serial = choose(adb.devices()?, serial)?;
        let costs = [(Encoding::Raw, None), (Encoding::Png, None)];
        Ok(Self { adb, serial, shell: None, costs, screen: PixelRect::default() })
    }

    /// The whole screen, sent in `encoding`.
    ///
    /// # Errors
    /// If the phone is gone or sends no picture.
    pub fn screenshot(&self, encoding: Encoding) -> Result<Frame, AdbError> {
        let args = [&["-s", &self.serial, "exec-out"], encoding.command()].concat();
        // exec-out exits with 0 whatever happens, so only the data tells.
        let sent = self.adb.run(&args, CAPTURE_LIMIT);
        sent.and_then(|sent| screencap::decode(&sent, encoding)).map(Frame::new).map_err(|error| self.explain(error))
    }

    /// Raw pixels are quicker over a cable and PNG over Wi-Fi, so each is timed once.
    fn quickest_screenshot(&mut self) -> Result<Frame, AdbError> {
        self.costs.sort_by_key(|(_, cost)| *cost);
        let began = Instant::now();
        match self.screenshot(self.costs[0].0) {
            Err(AdbError::NoPicture(_) | AdbError::TimedOut(_)) if self.costs[0].1.is_none() => {
                self.costs[0].1 = Some(Duration::MAX);
                self.quickest_screenshot()
            }
            result => {
                self.costs[0].1.get_or_insert(began.elapsed());
                result
            }
        }
    }

    /// The state of the phone, if that is why a call failed.
    fn explain(&self, error: AdbError) -> AdbError {
        match self.adb.devices().map(|listed| choose(listed, Some(&self.serial))) {
            Ok(Err(AdbError::NotListed(serial) | AdbError::Offline(serial))) => AdbError::Unplugged(serial),
            Ok(Err(state)) => state,
            _ => error,
        }
    }

    /// `pos` as the `input` command takes it.
    fn place(&self, pos: PixelPos) -> Result<String, DeviceError> {
        self.screen.contains(pos).then(|| format!("{} {}", pos.x as u32, pos.y as u32)).ok_or(DeviceError::OffScreen)
    }

    fn shell(&mut self) -> Result<&mut Shell, AdbError> {
        let shell = self.shell.take().map_or_else(|| Shell::open(&self.adb, &self.serial), Ok)?;
        Ok(self.shell.insert(shell))
    }
}

const fn key_name(key: Key) -> &'static str {
    match key {
        Key::Up => "DPAD_UP",
        Key::Left => "DPAD_LEFT",
        Key::Down => "DPAD_DOWN",
        Key::Right => "DPAD_RIGHT",
        Key::W => "W",
        Key::A => "A",
        Key::S => "S",
        Key::D => "D",
    }
}

fn choose(mut listed: Vec<Listed>, serial: Option<&str>) -> Result<String, AdbError> {
    listed.retain(|phone| serial.is_none_or(|serial| phone.serial == serial));
    match (listed.as_slice(), serial) {
        ([], None) => Err(AdbError::NoPhone),
        ([], Some(serial)) => Err(AdbError::NotListed(serial.into())),
        ([phone], _) => phone.problem().map_or_else(|| Ok(phone.serial.clone()), Err),
        _ => Err(AdbError::SeveralPhones(listed.into_iter().map(|phone| phone.serial).collect())),
    }
}

impl Device for Phone {
    fn capture(&mut self, region: Option<PixelRect>) -> Result<Frame, DeviceError> {
        let frame = self.quickest_screenshot()?;
        let Some(region) = region else {
            self.screen = frame.rect();
            return if screencap::is_black(&frame) { Err(AdbError::BlackScreen.into()) } else { Ok(frame) };
        };
        // Once the phone is turned, whatever lies at the old place is not the board.
        let part = frame.crop(region).filter(|_| frame.rect() == self.screen);
        Ok(part.unwrap_or_else(|| Frame::plain(region, [0; 3])))
    }

    fn perform(&mut self, gesture: Gesture, press: Duration) -> Result<(), DeviceError> {
        let swipe = |from, to, time: Duration| {
            Ok::<_, DeviceError>(format!("input swipe {} {} {}", self.place(from)?, self.place(to)?, time.as_millis()))
        };
        let command = match gesture {
            Gesture::Click(pos) if press <= LONGEST_TAP => format!("input tap {}", self.place(pos)?),
            Gesture::Click(pos) => swipe(pos, pos, press)?,
            Gesture::RightClick(pos) => swipe(pos, pos, LONG_PRESS)?,
            Gesture::Drag { from, to } => swipe(from, to, DRAG_TIME)?,
            Gesture::Hover(_) => return Ok(()),
            Gesture::Digit(digit) => format!("input keyevent KEYCODE_{digit}"),
            Gesture::Key(key) => format!("input keyevent KEYCODE_{}", key_name(key)),
        };
        Ok(self.shell().and_then(|shell| shell.input(&command)).map_err(|error| self.explain(error))?)
    }

    fn traits(&self) -> Traits {
        Traits { system: SystemKind::Android, moves_per_look: MOVES_PER_LOOK }
    }

    fn control(&mut self, take: bool) -> Result<(), DeviceError> {
        if take {
            self.shell()?;
        } else {
            self.shell = None;
        }
        Ok(())
    }
}
