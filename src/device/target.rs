//! Names a device, as `--device` does.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::adb::{Adb, Phone};
use super::desktop::Desktop;
use super::{Device, DeviceError};
use crate::language::tr;

/// Which device to play on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Target {
    /// This computer.
    #[default]
    Desktop,
    /// The phone with this serial, or the only one.
    Phone(Option<String>),
}

impl Target {
    /// Opens the device on this thread, with the `adb` that the settings name. Setting `stop` ends
    /// a drag, and any call that a phone is slow to answer.
    ///
    /// # Errors
    /// If it is not there, or not ready.
    pub fn open(&self, adb: Option<&Path>, stop: Arc<AtomicBool>) -> Result<Box<dyn Device>, DeviceError> {
        Ok(match self {
            Self::Desktop => Box::new(Desktop::open(stop)?),
            Self::Phone(serial) => Box::new(Phone::open(Adb::find(adb, stop)?, serial.as_deref())?),
        })
    }

    /// Checks that its screen can be watched, as playing and hints need.
    ///
    /// # Errors
    /// If this desktop gives only single screenshots.
    pub fn check_watchable(&self) -> Result<(), DeviceError> {
        if *self == Self::Desktop { super::desktop::check_watchable() } else { Ok(()) }
    }
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text, text.strip_prefix("adb:")) {
            ("desktop", _) => Ok(Self::Desktop),
            ("adb", _) => Ok(Self::Phone(None)),
            (_, Some(serial)) if !serial.is_empty() => Ok(Self::Phone(Some(serial.into()))),
            _ => Err(tr!("expected-device")),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Desktop => f.write_str("desktop"),
            Self::Phone(None) => f.write_str("adb"),
            Self::Phone(Some(serial)) => write!(f, "adb:{serial}"),
        }
    }
}
