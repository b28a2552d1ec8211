//! Where the lines of a board for stones really run and cross.

use super::site::DISTINCT;
use crate::geometry::{Cell, Frame, Grid, PixelPos, Rgb};
use crate::vision::extent::REACH;
use crate::vision::palette::{median, share};
use crate::vision::probe::{Axis, Cut, colour_at};
use crate::vision::stats::middle;

/// Lines fainter than this cannot tell a stone from none.
const MIN_RIDGE: f32 = 8.0;
/// With fewer of its squares in one colour, the squares are what is played on.
const MIN_BARE: f32 = 0.6;
/// How far from its even place a line is looked for, in cells.
const MAX_SHIFT: f32 = 0.22;

/// Where a line is across its axis, and how far to each side of that the board shows again, in pixels.
#[derive(Clone, Copy, Debug)]
struct RuledLine {
    place: f32,
    reach: f32,
}

/// The crossings of a board, and how its lines stand out.
#[derive(Clone, Debug)]
pub struct Crossings {
    grid: Grid,
    /// Where each line across really is, and each line down. Apps round them to whole pixels, or worse.
    lines: [Vec<RuledLine>; 2],
    /// The step from the board's colour to that of a line across, and of one down.
    pub ridges: [[f32; 3]; 2],
    /// The colours of those lines, if most of the board is bare. Artwork may lie under the rest.
    pub colours: Option<[Rgb; 2]>,
}

impl Crossings {
    /// The crossings at the middles of the cells of `grid`, if lines join them.
    pub fn new(frame: &Frame, grid: Grid) -> Option<Self> {
        let lines = Axis::BOTH.map(|axis| (0..grid.cols).map(|line| find_line(frame, &grid, axis, line)).collect());
        let crossings = Self { grid, lines, ridges: Default::default(), colours: None };
        let ridges = Axis::BOTH.map(|axis| {
            let all: Vec<_> = grid.size().cells().map(|cell| crossings.arm(frame, cell, axis, 0.5).ridge()).collect();
            [0, 1, 2].map(|channel| middle(all.iter().map(|ridge| ridge[channel])))
        });
        let show = ridges.iter().all(|ridge| ridge.iter().any(|step| step.abs() >= MIN_RIDGE));
        let colours = Axis::BOTH.map(|axis| {
            median(&grid.size().cells().map(|cell| crossings.arm(frame, cell, axis, 0.5).centre()).collect::<Vec<_>>())
        });
        let inner = grid.size().cells().filter(|cell| cell.row > 0 && cell.col > 0);
        let squares: Vec<_> =
            inner.map(|cell| colour_at(frame, grid.point(cell.col as f32, cell.row as f32))).collect();
        let colours = Some(colours).filter(|_| share(&squares, median(&squares), DISTINCT) >= MIN_BARE);
        show.then_some(Self { ridges, colours, ..crossings })
    }

    /// The point so many cells right of and below the crossing in `cell`.
    pub fn point(&self, cell: Cell, right: f32, down: f32) -> PixelPos {
        PixelPos::new(
            self.lines[1][cell.col].place + right * self.grid.cell_w,
            self.lines[0][cell.row].place + down * self.grid.cell_h,
        )
    }

    /// A cut across the line along `axis`, `along` cells from the crossing in `cell`.
    pub fn arm(&self, frame: &Frame, cell: Cell, axis: Axis, along: f32) -> Cut {
        let (right, down) = axis.orient(along, 0.0);
        let line = self.lines[axis as usize][axis.orient(cell.col, cell.row).1];
        Cut::across(frame, axis, self.point(cell, right, down), line.reach)
    }

    /// A cell around each crossing.
    pub const fn grid(&self) -> Grid {
        self.grid
    }
}

/// The line along `axis` through row or column `line` of `grid`.
fn find_line(frame: &Frame, grid: &Grid, axis: Axis, line: usize) -> RuledLine {
    let centres = (1..grid.cols)
        .map(|along| axis.orient(along as f32, line as f32 + 0.5))
        .map(|(right, down)| grid.point(right, down));
    let found = centres.filter_map(|centre| {
        let (offset, width) = Cut::across(frame, axis, centre, MAX_SHIFT * grid.cell_w).line()?;
        Some((axis.orient(centre.x, centre.y).1.floor() + 0.5 + offset, width))
    });
    let (places, widths): (Vec<_>, Vec<_>) = found.unzip();
    let (expected, widest) = (grid.centre(Cell::new(line, line)), REACH * grid.cell_w);
    match 3 * places.len() >= grid.cols {
        true => RuledLine { place: middle(places), reach: (middle(widths) as f32 / 2.0 + 1.4).min(widest) },
        false => RuledLine { place: axis.orient(expected.x, expected.y).1, reach: widest },
    }
}
