//! Sudoku through its public face: solving text, and reading pictures.

#[path = "../support/canvas.rs"]
mod canvas;
#[allow(dead_code, reason = "the simulated apps use the rest")]
mod draw;
mod reading;
mod solving;

/// How many seeds a test tries: `usual`, or `GRIDLING_SEEDS` for a longer run.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("GRIDLING_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(usual)
}
