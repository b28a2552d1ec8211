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
    /// Where a board of `size` would be in each classic frame that the picture shows. A variant's
    /// frame has the same margins, and may have another `colour`.
    pub fn framed_grids(&self, frame: &Frame, size: Size, colour: Option<Rgb>) -> impl Iterator<Item = Grid> {
        let Border { tolerance, first_cell, pitch, .. } = self.border;
        let colour = colour.unwrap_or(self.border.colour);
        let width = self.border.width + pitch * (size.cols as f32 - self.size.cols as f32);
        let height = self.border.height + pitch * (size.rows as f32 - self.size.rows as f32);
        Outline { colour, tolerance, aspect: height / width }.find(frame).into_iter().map(move |outline| {
            let scale = outline.width as f32 / width;
            Grid {
                x: outline.x as f32 + first_cell.x * scale,
                y: outline.y as f32 + first_cell.y * scale,
                cell_w: pitch * scale,
                cell_h: pitch * scale,
                cols: size.cols,
                rows: size.rows,
            }
        })
    }
}
