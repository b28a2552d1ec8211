//! Finds and runs the `adb` program. Every call has a time limit and ends on Stop, and whatever a
//! person or a phone supplies is passed as an argument, never through a shell.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;

use super::{AdbError, Listed};
use crate::language::tr;

/// How long listing, connecting or starting the server may take.
const LIMIT: Duration = Duration::from_secs(12);
/// How often a call checks for Stop.
const TICK: Duration = Duration::from_millis(5);
/// More than the raw picture of an 8K screen.
const MAX_OUTPUT: u64 = 256 << 20;

/// The person's `adb`.
#[derive(Clone, Debug)]
pub struct Adb {
    program: PathBuf,
    stop: Arc<AtomicBool>,
}

/// A running call, which ends with this value.
pub(super) struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        // It has usually ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Adb {
    /// The program `named` in the settings, or else the one on `PATH` or in the Android SDK, with
    /// its server running. Setting `stop` ends any call.
    ///
    /// # Errors
    /// If there is none, or it does not run.
    pub fn find(named: Option<&Path>, stop: Arc<AtomicBool>) -> Result<Self, AdbError> {
        let found = || which::which("adb").or_else(|_| which::which_in("adb", sdk_folders(), ".")).ok();
        let adb = Self { program: named.map(PathBuf::from).or_else(found).ok_or(AdbError::NoAdb)?, stop };
        // A server that another call started would inherit its pipes, and keep them open for good.
        let mut server = adb.spawn(&["start-server"], Stdio::null)?;
        adb.until(LIMIT, || {
            let ended = server.0.try_wait().transpose();
            ended.is_none().then(|| std::thread::sleep(TICK / 5));
            ended
        })?
        .map_err(|error| AdbError::Failed(error.to_string()))?;
        Ok(adb)
    }

    /// The phones and emulators that are connected.
    ///
    /// # Errors
    /// If adb fails.
    pub fn devices(&self) -> Result<Vec<Listed>, AdbError> {
        Ok(String::from_utf8_lossy(&self.run(&["devices", "-l"], LIMIT)?).lines().filter_map(Listed::parse).collect())
    }

    /// Connects to the emulator or phone at `address`, and returns its serial.
    ///
    /// # Errors
    /// If nothing there answers.
    pub fn connect(&self, address: &str) -> Result<String, AdbError> {
        let address = crate::language::typed_address(address);
        let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || ".:-_[]%".contains(symbol);
        if address.is_empty() || address.starts_with('-') || !address.chars().all(is_plain) {
            return Err(AdbError::CannotConnect(tr!("adb-no-address", address = format!("{address:?}"))));
        }
        // A failed connect exits with 0, so only its words tell.
        let said = String::from_utf8_lossy(&self.run(&["connect", &address], LIMIT)?).trim().to_owned();
        match (said.rsplit_once("connected to "), said.rsplit_once("failed to authenticate to ")) {
            (Some((_, serial)), _) => Ok(serial.into()),
            (_, Some((_, serial))) => Err(AdbError::Unauthorised(serial.into())),
            _ => Err(AdbError::CannotConnect(said)),
        }
    }

    /// What adb prints for `args`.
    pub(super) fn run(&self, args: &[&str], limit: Duration) -> Result<Vec<u8>, AdbError> {
        let mut call = self.spawn(args, Stdio::piped)?;
        let pipes: [Option<Box<dyn Read + Send>>; 2] = [
            call.0.stdout.take().map(|pipe| Box::new(pipe) as _),
            call.0.stderr.take().map(|pipe| Box::new(pipe) as _),
        ];
        drop(call.0.stdin.take());
        let [out, errors] = pipes.map(|pipe| {
            let (done, all) = mpsc::channel();
            std::thread::spawn(move || {
                let mut bytes = Vec::new();
                pipe.map(|pipe| pipe.take(MAX_OUTPUT).read_to_end(&mut bytes));
                done.send(bytes)
            });
            all
        });
        let out = self.receive(&out, limit)?.unwrap_or_default();
        if !out.is_empty() {
            return Ok(out);
        }
        let errors = self.receive(&errors, limit)?.unwrap_or_default();
        Err(AdbError::Failed(String::from_utf8_lossy(&errors).trim().into()))
    }

    pub(super) fn spawn(&self, args: &[&str], streams: fn() -> Stdio) -> Result<Running, AdbError> {
        let mut command = Command::new(&self.program);
        command.args(args).stdin(streams()).stdout(streams()).stderr(streams());
        // Each capture would otherwise flash a console window.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(
            &mut command,
            windows_sys::Win32::System::Threading::CREATE_NO_WINDOW,
        );
        let failed = |cause: std::io::Error| AdbError::CannotRun {
            program: self.program.display().to_string(),
            cause: cause.to_string(),
        };
        command.spawn().map(Running).map_err(failed)
    }

    /// The next thing that `from` sends, or `None` once it has closed.
    pub(super) fn receive<T>(&self, from: &Receiver<T>, limit: Duration) -> Result<Option<T>, AdbError> {
        self.until(limit, || match from.recv_timeout(TICK) {
            Err(RecvTimeoutError::Timeout) => None,
            received => Some(received.ok()),
        })
    }

    fn until<T>(&self, limit: Duration, mut attempt: impl FnMut() -> Option<T>) -> Result<T, AdbError> {
        let began = Instant::now();
        while !self.stop.load(Ordering::Relaxed) {
            match attempt() {
                Some(result) => return Ok(result),
                None if began.elapsed() > limit => return Err(AdbError::TimedOut(limit.as_secs())),
                None => {}
            }
        }
        Err(AdbError::Stopped)
    }
}

/// Where the Android SDK keeps adb, as a search path.
fn sdk_folders() -> Option<OsString> {
    let named = ["ANDROID_HOME", "ANDROID_SDK_ROOT"].into_iter().filter_map(std::env::var_os).map(PathBuf::from);
    // Android Studio's own places on Linux, macOS and Windows.
    let usual = etcetera::choose_base_strategy().into_iter().flat_map(|system| {
        let home = system.home_dir();
        [home.join("Android/Sdk"), home.join("Library/Android/sdk"), system.cache_dir().join("Android/Sdk")]
    });
    std::env::join_paths(named.chain(usual).map(|sdk| sdk.join("platform-tools"))).ok()
}
