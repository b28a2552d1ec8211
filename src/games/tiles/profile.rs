//! The game's sizes and border, from `config/tiles.toml`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::geometry::{Frame, Grid, PixelPos, Rgb, Size};
use crate::vision::border::Outline;

pub static PROFILE: LazyLock<Profile> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../config/tiles.toml")).expect("the embedded profile is valid")
});

#[derive(Deserialize)]
pub struct Profile {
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

impl Profile {
    /// Where the board would be in each classic frame that the picture shows.
    pub fn framed_grids(&self, frame: &Frame) -> impl Iterator<Item = Grid> {
        let Border { colour, tolerance, width, height, first_cell, pitch } = self.border;
        Outline { colour, tolerance, aspect: height / width }.find(frame).into_iter().map(move |outline| {
            let scale = outline.width as f32 / width;
            Grid {
                x: outline.x as f32 + first_cell.x * scale,
                y: outline.y as f32 + first_cell.y * scale,
                cell_w: pitch * scale,
                cell_h: pitch * scale,
                cols: self.size.cols,
                rows: self.size.rows,
            }
        })
    }
}
