//! The real adb client and server, in a network namespace that has only loopback.

use std::os::unix::fs::MetadataExt;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

/// Set in the copy of this program that runs inside the namespace.
const INSIDE: &str = "GRIDLING_TEST_NAMESPACE";

/// A home folder for adb. Its server ends with the namespace.
pub struct Lab {
    pub home: TempDir,
}

impl Lab {
    /// Runs this program again with `args` in new network and process namespaces, where it gets a lab.
    /// The first copy gets `None` once the second has passed.
    pub fn enter(args: &[&str]) -> Option<Self> {
        let home = TempDir::new().unwrap();
        if std::env::var_os(INSIDE).is_some() {
            assert!(Command::new("ip").args(["link", "set", "lo", "up"]).status().unwrap().success());
            return Some(Self { home });
        }
        let mut unshare = Command::new("unshare");
        unshare.args((home.path().metadata().unwrap().uid() != 0).then_some("--map-root-user"));
        unshare.args(["--net", "--pid", "--fork", "--kill-child"]).arg(std::env::current_exe().unwrap()).args(args);
        let output = unshare.env(INSIDE, "1").env("HOME", home.path()).stdin(Stdio::null()).output().unwrap();
        print!("{}", String::from_utf8_lossy(&output.stdout));
        assert!(output.status.success(), "in its own namespace: {}", String::from_utf8_lossy(&output.stderr));
        None
    }

    /// The program, with no display.
    pub fn gridling(&self, args: &[&str]) -> Command {
        let mut command = Command::new(crate::program());
        command.args(args).env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", self.home.path());
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Connects to `address`, and gives what was said.
    pub fn connect(&self, address: &str) -> (i32, String) {
        said(&self.gridling(&["devices", "--connect", address]).output().unwrap())
    }

    /// Plays `game` at full speed on the only phone.
    pub fn play(&self, game: &str) -> Command {
        self.gridling(&["play", game, "--device", "adb", "--interval", "0"])
    }
}

/// The exit status, and all that was printed.
pub fn said(output: &Output) -> (i32, String) {
    (output.status.code().unwrap(), String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into())
}
