//! What Gridling's tests, benchmarks and trainers share. None of it is in the program.

pub mod adam;
#[cfg(target_os = "linux")]
pub mod browser;
pub mod canvas;
#[cfg(target_os = "linux")]
pub mod desk;
#[cfg(target_os = "linux")]
pub mod measure;
pub mod raster;

/// What other programs do, to be measured against.
pub mod baselines {
    pub mod scan;
    pub mod tesseract;
}

/// The real adb, and a stand-in phone for it.
#[cfg(target_os = "linux")]
pub mod phone {
    pub mod lab;
    pub mod pages;
    pub mod standin;
    pub mod wire;
}

/// Each game, painted in many looks.
pub mod screens {
    pub mod inarow;
    pub mod sudoku;
    pub mod tiles;
}

use std::sync::LazyLock;

use gridling::games::{Driver, Game, Options, ReadError, Search};
use gridling::geometry::Frame;

/// The program, which Cargo builds one folder above a test or a benchmark.
pub fn program() -> &'static str {
    static PATH: LazyLock<String> = LazyLock::new(|| {
        let name = format!("gridling{}", std::env::consts::EXE_SUFFIX);
        std::env::current_exe().unwrap().parent().unwrap().with_file_name(name).to_str().unwrap().into()
    });
    &PATH
}

/// How many seeds a test tries: `usual`, or `GRIDLING_SEEDS` for a longer run.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("GRIDLING_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(usual)
}

/// The board of `game` in `frame`.
pub fn locate(game: &'static dyn Game, frame: &Frame, options: &Options) -> Result<Driver, ReadError> {
    Driver::find(&Search::new(game, frame, options))
}
