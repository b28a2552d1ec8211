//! The game's sizes and border, from `config/tiles.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::geometry::{Grid, PixelPos, Rgb, Size};
use crate::vision::border::Outline;
use crate::vision::grids::Source;

pub static CONFIG: LazyLock<TilesConfig> =
    LazyLock::new(|| toml::from_str(include_str!("../../../config/tiles.toml")).expect("the embedded file is valid"));

#[derive(Deserialize)]
pub struct TilesConfig {
    pub size: Size,
    pub min_cells: usize,
    pub max_colours: usize,
    border: Border,
}

#[derive(Deserialize)]
struct Border {
    colour: Rgb,
    tolerance: u8,
    width: f32,
    height: f32,
    first_cell: PixelPos,
    pitch: f32,
}

impl TilesConfig {
    /// The classic frame around a board of `size`. A variant's has the same margins, and may have another `colour`.
    pub fn border(&self, size: Size, colour: Option<Rgb>) -> Source {
        let Border { tolerance, first_cell, pitch, .. } = self.border;
        let width = self.border.width + pitch * (size.cols as f32 - self.size.cols as f32);
        let height = self.border.height + pitch * (size.rows as f32 - self.size.rows as f32);
        let [x, y, cell] = [first_cell.x, first_cell.y, pitch].map(|length| length / width);
        Source::Border {
            outline: Outline { colour: colour.unwrap_or(self.border.colour), tolerance, aspect: height / width },
            inside: Grid { x, y, cell_w: cell, cell_h: cell, cols: size.cols, rows: size.rows },
        }
    }
}
