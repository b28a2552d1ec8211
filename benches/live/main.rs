//! Whole games on a virtual desktop of 1920 x 1080: `cargo bench --bench live [-- tiles|sudoku|waiting]`. It needs Linux.

#![allow(clippy::unwrap_used, reason = "a benchmark that cannot run should say so at once")]

#[cfg(target_os = "linux")]
mod solo;
#[cfg(target_os = "linux")]
mod stopwatch;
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
    use support::{desk, measure};

    let asked: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with("--")).collect();
    let desk = measure::own_desk();
    let parts = [("tiles", tiles::run as fn(&desk::Desk)), ("sudoku", solo::run), ("waiting", waiting::run)];
    for (_, run) in parts.iter().filter(|(name, _)| asked.is_empty() || asked.iter().any(|asked| asked == name)) {
        run(&desk);
    }
}
