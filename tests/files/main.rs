//! The command line and the settings, on files as people really have them.

#![expect(clippy::unwrap_used, reason = "a failure in a helper should fail its test")]

mod boards;
mod pictures;
mod settings;
mod sudoku;

use std::io::Write;
use std::process::{Command, Stdio};

/// The exit status, standard output and standard error, with no display.
fn gridling(args: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridling"));
    command.env("GRIDLING_LANGUAGE", "en");
    command.args(args).env_remove("DISPLAY").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It may refuse the input before reading all of it.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
