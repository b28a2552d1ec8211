//! One shell on the phone, kept open for taps.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::program::Running;
use super::{Adb, AdbError};
use crate::language::tr;

/// How long a tap may take. Before Android 12 each one starts a virtual machine.
const TAP_LIMIT: Duration = Duration::from_secs(8);
/// Printed with the exit status after each command.
const DONE: &str = "gridling-status:";

pub struct Shell {
    adb: Adb,
    call: Running,
    lines: Receiver<String>,
}

impl Shell {
    pub fn open(adb: &Adb, serial: &str) -> Result<Self, AdbError> {
        let mut call = adb.spawn(&["-s", serial, "shell"], Stdio::piped)?;
        let (sender, lines) = mpsc::channel();
        let out =
            call.0.stdout.take().into_iter().flat_map(|out| BufReader::new(out).split(b'\n').map_while(Result::ok));
        std::thread::spawn(move || {
            out.map(|line| String::from_utf8_lossy(&line).trim().to_owned()).try_for_each(|line| sender.send(line))
        });
        Ok(Self { adb: adb.clone(), call, lines })
    }

    /// Runs an `input` command and waits for it, so that no tap is still queued after a stop.
    pub fn input(&mut self, command: &str) -> Result<(), AdbError> {
        let closed = || AdbError::Failed(tr!("adb-shell-closed"));
        let pipe = self.call.0.stdin.as_mut().ok_or_else(closed)?;
        pipe.write_all(format!("{command} 2>&1; echo {DONE}$?\n").as_bytes()).map_err(|_| closed())?;
        let mut complaint = None;
        loop {
            let line = self.adb.receive(&self.lines, TAP_LIMIT)?.ok_or_else(closed)?;
            // Old shells echo the command, where no number follows the marker.
            match (line.rsplit_once(DONE).and_then(|(_, status)| status.parse::<u8>().ok()), complaint.take()) {
                (Some(0), None) => return Ok(()),
                (Some(status), said) => {
                    return Err(AdbError::TapRefused(said.unwrap_or(format!("exit status {status}"))));
                }
                (None, said) => complaint = said.or(Some(line).filter(|line| line.contains("Exception:"))),
            }
        }
    }
}
