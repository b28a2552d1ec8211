//! Tesseract as a reader of Sudoku cells.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use gridling::geometry::{Cell, Frame, Grid, PixelRect};

/// Tesseract gets the inside of a cell, without this much of each edge.
const CELL_INSET: f32 = 0.1;

/// Saves each of `cells` as a picture in `folder`.
pub fn save_cells(frame: &Frame, grid: &Grid, cells: &[Cell], folder: &Path) -> Result<Vec<PathBuf>> {
    let save = |cell: &Cell| {
        let corner = |inset: f32| grid.point(cell.col as f32 + inset, cell.row as f32 + inset);
        let inside = frame.crop(PixelRect::between(corner(CELL_INSET), corner(1.0 - CELL_INSET))).context("no cell")?;
        let file = folder.join(format!("{}-{}.png", cell.row, cell.col));
        image::DynamicImage::from(inside.image().clone()).into_rgb8().save(&file)?;
        Ok(file)
    };
    cells.iter().map(save).collect()
}

/// Prints the digit in a picture, or in each that a text file lists. One thread is its quickest for this.
pub fn command(file: &Path) -> Command {
    let mut command = Command::new("tesseract");
    command.arg(file).args(["stdout", "--psm", "10", "-c", "tessedit_char_whitelist=123456789"]);
    command.env("OMP_THREAD_LIMIT", "1");
    command
}
