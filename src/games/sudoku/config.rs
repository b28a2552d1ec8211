//! `config/sudoku.toml`, which explains each field.

use std::sync::LazyLock;
use std::time::Duration;

use serde::Deserialize;

pub static CONFIG: LazyLock<SudokuConfig> =
    LazyLock::new(|| toml::from_str(include_str!("../../../config/sudoku.toml")).expect("the embedded file is valid"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SudokuConfig {
    pub confidence: f32,
    pub fewest_digits: usize,
    settle_ms: u64,
}

impl SudokuConfig {
    pub const fn settle(&self) -> Duration {
        Duration::from_millis(self.settle_ms)
    }
}
