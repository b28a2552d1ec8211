//! What can go wrong with a phone, and what to do about it.

use crate::language::tr;
use thiserror::Error;

/// Why a phone cannot be used. A text in a variant is a serial, an address or adb's own words.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum AdbError {
    /// The program is nowhere to be found.
    #[error("{}", tr!("adb-missing"))]
    NoAdb,
    /// The program does not run.
    #[error("{}", tr!("adb-cannot-run", program = program, cause = cause))]
    CannotRun {
        /// Its path.
        program: String,
        /// What the system said.
        cause: String,
    },
    /// adb lists nothing.
    #[error("{}", tr!("adb-no-phone"))]
    NoPhone,
    /// adb does not list the phone that was named.
    #[error("{}", tr!("adb-not-listed", serial = _0))]
    NotListed(String),
    /// It is not clear which phone is meant.
    #[error("{}", tr!("adb-several", serials = _0.join(", ")))]
    SeveralPhones(Vec<String>),
    /// The phone does not trust this computer yet.
    #[error("{}", tr!("adb-unauthorised", serial = _0))]
    Unauthorised(String),
    /// The phone does not answer.
    #[error("{}", tr!("adb-offline", serial = _0))]
    Offline(String),
    /// The computer does not let adb use the phone.
    #[error("{}", tr!("adb-no-permission", serial = _0))]
    NoPermission(String),
    /// The phone went away.
    #[error("{}", tr!("adb-unplugged", serial = _0))]
    Unplugged(String),
    /// Captures show nothing.
    #[error("{}", tr!("adb-black-screen"))]
    BlackScreen,
    /// The phone does not let adb tap.
    #[error("{}", tr!("adb-tap-refused", cause = _0))]
    TapRefused(String),
    /// A capture was not a picture.
    #[error("{}", tr!("adb-no-picture", cause = _0))]
    NoPicture(String),
    /// Nothing answers at an address.
    #[error("{}", tr!("adb-cannot-connect", cause = _0))]
    CannotConnect(String),
    /// A call ran out of time.
    #[error("{}", tr!("adb-timed-out", seconds = _0))]
    TimedOut(u64),
    /// A call failed in some other way.
    #[error("{}", tr!("adb-failed", cause = _0))]
    Failed(String),
    /// Stop came during a call.
    #[error("{}", tr!("stopped"))]
    Stopped,
}
