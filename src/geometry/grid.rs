//! Where the cells of a board lie on a canvas.

use serde::{Deserialize, Serialize};

use super::{Cell, CellRect, PixelPos, PixelRect, Size};

/// Evenly spaced cells on a canvas. Where pieces sit on crossings, each cell is centred on one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// The left edge of the first cell.
    pub x: f32,
    /// The top edge of the first cell.
    pub y: f32,
    /// From one column to the next.
    pub cell_w: f32,
    /// From one row to the next.
    pub cell_h: f32,
    /// Cells in a row.
    pub cols: usize,
    /// Cells in a column.
    pub rows: usize,
}

impl Grid {
    /// The grid of `size` that fills `area`.
    pub fn filling(area: PixelRect, size: Size) -> Self {
        Self {
            x: area.x as f32,
            y: area.y as f32,
            cell_w: area.width as f32 / size.cols as f32,
            cell_h: area.height as f32 / size.rows as f32,
            cols: size.cols,
            rows: size.rows,
        }
    }

    /// Its size in cells.
    pub const fn size(&self) -> Size {
        Size { cols: self.cols, rows: self.rows }
    }

    /// The shorter side of a cell.
    pub const fn pitch(&self) -> f32 {
        self.cell_w.min(self.cell_h)
    }

    /// How many times longer than wide a cell is.
    pub const fn aspect(&self) -> f32 {
        self.cell_w.max(self.cell_h) / self.pitch()
    }

    /// The point so many cells right of and below the top-left corner.
    #[inline]
    pub fn point(&self, right: f32, down: f32) -> PixelPos {
        PixelPos::new(self.x + right * self.cell_w, self.y + down * self.cell_h)
    }

    /// The middle of `cell`.
    pub fn centre(&self, cell: Cell) -> PixelPos {
        self.point(cell.col as f32 + 0.5, cell.row as f32 + 0.5)
    }

    /// The cell that holds `pos`, if one does.
    pub fn cell_at(&self, pos: PixelPos) -> Option<Cell> {
        let down = ((pos.y - self.y) / self.cell_h).floor() as isize;
        let right = ((pos.x - self.x) / self.cell_w).floor() as isize;
        self.size().step(Cell::new(0, 0), (down, right))
    }

    /// The pixels of all its cells.
    pub fn bounds(&self) -> PixelRect {
        PixelRect::between(self.point(0.0, 0.0), self.point(self.cols as f32, self.rows as f32))
    }

    /// The grid made of the cells in `block`.
    pub fn part(&self, block: &CellRect) -> Self {
        let PixelPos { x, y } = self.point(block.cols.start as f32, block.rows.start as f32);
        Self { x, y, cols: block.cols.len(), rows: block.rows.len(), ..*self }
    }

    /// This grid with `margin` more columns left and right, and rows above and below.
    pub fn grown(&self, margin: Size) -> Self {
        let PixelPos { x, y } = self.point(-(margin.cols as f32), -(margin.rows as f32));
        Self { x, y, cols: self.cols + 2 * margin.cols, rows: self.rows + 2 * margin.rows, ..*self }
    }

    /// Whether `other` has the same cells, to within a quarter of one.
    pub fn coincides_with(&self, other: &Self) -> bool {
        let slack = self.pitch() / 4.0;
        self.size() == other.size()
            && [(0.0, 0.0), (self.cols as f32, self.rows as f32)]
                .into_iter()
                .all(|(right, down)| self.point(right, down).distance(other.point(right, down)) <= slack)
    }
}
