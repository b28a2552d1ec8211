//! The phones that `adb devices` lists.

use super::AdbError;

/// A phone that adb knows of.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Listed {
    /// What `--device adb:SERIAL` calls it.
    pub serial: String,
    /// Its model, once it is ready.
    pub model: Option<String>,
    /// Whether it can be used.
    pub state: State,
}

/// Whether a listed phone can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    /// It can.
    Ready,
    /// It waits for the USB debugging prompt to be accepted.
    Unauthorised,
    /// The computer denies access to its USB port.
    NoPermission,
    /// It does not answer, or is not running Android.
    Offline,
}

impl Listed {
    /// Why it cannot be used, if it cannot.
    pub fn problem(&self) -> Option<AdbError> {
        match self.state {
            State::Ready => None,
            State::Unauthorised => Some(AdbError::Unauthorised(self.serial.clone())),
            State::NoPermission => Some(AdbError::NoPermission(self.serial.clone())),
            State::Offline => Some(AdbError::Offline(self.serial.clone())),
        }
    }

    pub(super) fn parse(line: &str) -> Option<Self> {
        // A serial found over Wi-Fi may hold a space, so the state is what marks its end.
        let words: Vec<&str> = line.split_whitespace().collect();
        let (at, state) = words.iter().enumerate().skip(1).find_map(|(at, word)| match *word {
            "device" => Some((at, State::Ready)),
            "unauthorized" | "authorizing" => Some((at, State::Unauthorised)),
            "permissions" => Some((at - 1, State::NoPermission)),
            "offline" | "connecting" | "recovery" | "sideload" | "bootloader" => Some((at, State::Offline)),
            _ => None,
        })?;
        let model = words.iter().find_map(|word| word.strip_prefix("model:")).map(|model| model.replace('_', " "));
        Some(Self { serial: words[..at].join(" "), model, state })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_state_and_serials_with_spaces() {
        let listing = "List of devices attached\r\n\
            R58M12   device usb:1-2 product:x model:SM_G973F device:y transport_id:1\r\n\
            adb-1A (2)._adb-tls-connect._tcp unauthorized transport_id:2\n\
            0123 no permissions (user in plugdev group; are your udev rules wrong?); see [x] usb:1-3\n\
            emulator-5554\toffline\n\n";
        let listed: Vec<_> =
            listing.lines().filter_map(Listed::parse).map(|one| (one.serial, one.state, one.model)).collect();
        let expected = [
            ("R58M12".into(), State::Ready, Some("SM G973F".into())),
            ("adb-1A (2)._adb-tls-connect._tcp".into(), State::Unauthorised, None),
            ("0123".into(), State::NoPermission, None),
            ("emulator-5554".into(), State::Offline, None),
        ];
        assert_eq!(listed, expected);
    }
}
