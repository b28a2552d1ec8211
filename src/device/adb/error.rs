//! What can go wrong with a phone, and what to do about it.

use thiserror::Error;

/// Why a phone cannot be used. A text in a variant is a serial, an address or adb's own words.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum AdbError {
    /// The program is nowhere to be found.
    #[error(
        "adb was not found. Install Android's platform tools (on Debian or Ubuntu, the package adb), or name the program as \"adb\" in the settings."
    )]
    NoAdb,
    /// The program does not run.
    #[error(
        "{program} could not be run ({cause}). Check \"adb\" in the settings, or install Android's platform tools again."
    )]
    CannotRun {
        /// Its path.
        program: String,
        /// What the system said.
        cause: String,
    },
    /// adb lists nothing.
    #[error("No phone was found. Plug it in and turn on USB debugging, or connect to an emulator's address.")]
    NoPhone,
    /// adb does not list the phone that was named.
    #[error("No phone has the serial {0}. `gridling devices` lists those that are connected.")]
    NotListed(String),
    /// It is not clear which phone is meant.
    #[error("Several phones are connected: {}. Choose one with --device adb:SERIAL.", .0.join(", "))]
    SeveralPhones(Vec<String>),
    /// The phone does not trust this computer yet.
    #[error("Phone {0} has not authorised this computer. Unlock it and accept the USB debugging prompt.")]
    Unauthorised(String),
    /// The phone does not answer.
    #[error("Phone {0} is offline. Plug it in again or restart the emulator, and wait until it has started.")]
    Offline(String),
    /// The computer does not let adb use the phone.
    #[error(
        "This user may not use phone {0}. Add a udev rule for it or join the group plugdev, then plug it in again."
    )]
    NoPermission(String),
    /// The phone went away.
    #[error("Phone {0} was unplugged or lost its connection. Connect it and start again.")]
    Unplugged(String),
    /// Captures show nothing.
    #[error(
        "The phone's screen is black. Wake and unlock it; if the app protects its screen from capture, it cannot be played."
    )]
    BlackScreen,
    /// The phone does not let adb tap.
    #[error(
        "The phone refused a tap ({0}). On Xiaomi and some other phones, also turn on \"USB debugging (Security settings)\"."
    )]
    TapRefused(String),
    /// A capture was not a picture.
    #[error("The phone sent no picture ({0}). Unlock it and try again.")]
    NoPicture(String),
    /// Nothing answers at an address.
    #[error("Could not connect ({0}). Check the address, such as 127.0.0.1:5555, and that debugging is on there.")]
    CannotConnect(String),
    /// A call ran out of time.
    #[error("adb did not answer within {0} s. Plug the phone in again, or run `adb kill-server`.")]
    TimedOut(u64),
    /// A call failed in some other way.
    #[error("adb failed ({0}). Run `adb kill-server` and try again.")]
    Failed(String),
    /// Stop came during a call.
    #[error("Stopped.")]
    Stopped,
}
