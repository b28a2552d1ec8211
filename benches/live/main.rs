//! Whole games on a virtual desktop of 1920 x 1080: `cargo bench --bench live [-- tiles|sudoku|waiting]`. It needs Linux.

#![allow(dead_code, clippy::unwrap_used, reason = "it borrows a part of the tests' helpers")]

#[cfg(target_os = "linux")]
#[path = "../../tests/e2e/browser.rs"]
mod browser;
#[cfg(target_os = "linux")]
#[path = "../../tests/e2e/desk.rs"]
mod desk;
#[cfg(target_os = "linux")]
#[path = "../support/measure.rs"]
mod measure;
#[cfg(target_os = "linux")]
#[path = "../support/scan.rs"]
mod scan;
#[cfg(target_os = "linux")]
mod solo;
#[cfg(target_os = "linux")]
mod stopwatch;
#[cfg(target_os = "linux")]
#[path = "../support/tesseract.rs"]
mod tesseract;
#[cfg(target_os = "linux")]
mod tiles;
#[cfg(target_os = "linux")]
mod waiting;

#[cfg(not(target_os = "linux"))]
fn main() {
    eprintln!("This benchmark needs Xvfb.");
}

#[cfg(target_os = "linux")]
fn main() {
    let asked: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let desk = measure::own_desk();
    let parts = [("tiles", tiles::run as fn(&desk::Desk)), ("sudoku", solo::run), ("waiting", waiting::run)];
    for (_, run) in parts.iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|asked| asked == name)) {
        run(&desk);
    }
}
