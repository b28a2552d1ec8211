//! Locating and reading boards, beside one xcap capture: `cargo bench --bench reading [-- SCREENSHOT...]`. It needs Linux.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should say so at once")]

#[cfg(target_os = "linux")]
mod runs;
mod screens;

fn main() {
    #[cfg(target_os = "linux")]
    runs::main();
    #[cfg(not(target_os = "linux"))]
    eprintln!("This benchmark needs Xvfb.");
}
