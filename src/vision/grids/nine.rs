//! Finds boards of three by three: nine tiles of any shape, or four lines that cross.

use super::{Basis, Candidate};
use crate::geometry::{Cell, CellRect, Frame, Grid, PixelPos, PixelRect, Size};
use crate::vision::blobs::Blob;
use crate::vision::edges::{CellLayer, Edges};
use crate::vision::lattice::{self, Lattice};
use crate::vision::probe::{Axis, Cut};
use crate::vision::stats::{middle, quantile};
use crate::vision::strokes::{self, Stroke};

const SIZE: Size = Size { cols: 3, rows: 3 };
/// The least side of a cell, in pixels. Smaller grids are icons.
const MIN_PITCH: f32 = 28.0;
/// The part of a tile, or of the space between lines, that is clear of its border.
const INSIDE: f32 = 0.92;
/// The fewest tiles that must be found whole. Large pieces cut the others up.
const MIN_TILES: usize = 5;
/// The least contrast of such a piece.
const MIN_PIECE: u8 = 14;
/// How many more tiles of the same size may be near a board: its buttons or its scores. With more it is part of a table.
const MAX_NEIGHBOURS: usize = 2;
/// How many times larger or smaller than a cell such a tile is.
const NEIGHBOUR_RATIO: f32 = 1.2;
/// How far from a third of a line's length another may cross it, in cells.
const MAX_OVERHANG: f32 = 0.35;
/// How many times wider than high a cell may be, or higher than wide.
const MAX_ASPECT: f32 = 1.7;
/// Steps that count as the edge of a line: for faint lines, and for lines on a picture.
const LINE_THRESHOLDS: [u8; 2] = [8, 36];

/// How many times the contrast of the quieter parts of the cells a line has.
const LINE_OVER_GRAIN: f32 = 2.5;

pub fn find(frame: &Frame) -> Vec<Candidate> {
    let large_blobs = |layer: &CellLayer| {
        layer.blobs().iter().copied().filter(|blob| blob.width.min(blob.height) >= MIN_PITCH / 2.0).collect()
    };
    let blobs: Vec<Vec<Blob>> = Edges::of(frame).layers().map(large_blobs).collect();
    let tiled = blobs
        .iter()
        .flat_map(|blobs| lattice::among(blobs).into_iter().flat_map(|lattice| tiles(frame, &lattice, blobs)));
    let [across, down] = Axis::BOTH.map(|axis| strokes::find(frame, axis, LINE_THRESHOLDS, (2.5 * MIN_PITCH) as u32));
    let lined = across.iter().zip(&down).flat_map(|(across, down)| crossed_lines(across, down));
    // Few pictures have two dashed lines across, and the search down is the slower.
    let dashed = |axis| strokes::find_dashed(frame, axis, LINE_THRESHOLDS[1], (2.5 * MIN_PITCH) as u32);
    let across = Some(dashed(Axis::Across)).filter(|across| !pairs(across).is_empty());
    let lined = lined.chain(across.map(|across| crossed_lines(&across, &dashed(Axis::Down))).unwrap_or_default());
    let lined = lined.filter(|(grid, _)| lines_stand_out(frame, grid));
    let is_board = |(grid, windows): &(Grid, Vec<PixelRect>)| {
        grid.pitch() >= MIN_PITCH
            && grid.aspect() <= MAX_ASPECT
            && windows.iter().all(|&window| frame.rect().intersection(window) == Some(window))
            && blobs.iter().all(|blobs| stands_alone(grid, windows[SIZE.area() / 2], blobs))
    };
    lined
        .chain(tiled)
        .filter(is_board)
        .map(|(grid, insides)| Candidate { grid, basis: Basis::Insides(insides) })
        .collect()
}

/// Whether the lines of `grid` are more than its cells have all over. A coarse texture has steps along any line.
fn lines_stand_out(frame: &Frame, grid: &Grid) -> bool {
    let contrasts = |lines: &'static [f32]| {
        let places = lines.iter().flat_map(|&line| (0..9).map(move |at| ((at as f32 + 0.5) / 3.0, line)));
        places.flat_map(|place| Axis::BOTH.map(|axis| (axis, place))).map(|(axis, (along, line))| {
            let (right, down) = axis.orient(along, line);
            f32::from(Cut::across(frame, axis, grid.point(right, down), 0.14 * grid.pitch()).contrast())
        })
    };
    // Pieces may take up the rest.
    let grain = quantile(contrasts(&[0.25, 0.5, 0.75, 1.25, 1.5, 1.75, 2.25, 2.5, 2.75]), 0.25);
    middle(contrasts(&[1.0, 2.0])) >= LINE_OVER_GRAIN * grain
}

fn stands_alone(grid: &Grid, window: PixelRect, blobs: &[Blob]) -> bool {
    let around = grid.grown(Size { cols: 1, rows: 1 });
    let alike = |found: f32, inside: u32| (found * INSIDE / inside as f32).ln().abs() <= NEIGHBOUR_RATIO.ln();
    let neighbours = blobs.iter().filter(|blob| {
        let is_beside = grid.cell_at(blob.centre).is_none() && around.cell_at(blob.centre).is_some();
        is_beside && alike(blob.width, window.width) && alike(blob.height, window.height)
    });
    neighbours.count() <= MAX_NEIGHBOURS
}

/// The blocks of three by three that hold most of `lattice`.
fn tiles(frame: &Frame, lattice: &Lattice, blobs: &[Blob]) -> Vec<(Grid, Vec<PixelRect>)> {
    if lattice.members.len() >= 2 * SIZE.area() {
        return Vec::new();
    }
    let firsts = Size { cols: lattice.grid.cols.saturating_sub(2), rows: lattice.grid.rows.saturating_sub(2) };
    let board = |first: Cell| {
        let block = CellRect::at(first, SIZE);
        let members = lattice.members.iter().filter(|&&cell| block.contains(cell)).count();
        if members < MIN_TILES || 2 * members <= lattice.members.len() {
            return None;
        }
        let grid = lattice.grid.part(&block);
        // A cell's tile is the largest blob around its middle; the inside of a ring is a smaller one.
        let tile = |cell: Cell| {
            let fits = |blob: &&Blob| {
                blob.centre.distance(grid.centre(cell)) <= 0.2 * grid.pitch()
                    && blob.width <= 1.1 * grid.cell_w
                    && blob.height <= 1.1 * grid.cell_h
            };
            blobs.iter().filter(fits).max_by(|a, b| a.width.total_cmp(&b.width)).copied()
        };
        let found: Vec<_> = SIZE.cells().map(tile).collect();
        // Where a piece has cut a tile up, there is something to see. Stones in a huddle have bare gaps instead.
        let is_gap = |cell: Cell| {
            Axis::BOTH
                .into_iter()
                .all(|axis| Cut::across(frame, axis, grid.centre(cell), 0.4 * grid.cell_w).contrast() < MIN_PIECE)
        };
        if SIZE.cells().zip(&found).any(|(cell, tile)| tile.is_none() && is_gap(cell)) {
            return None;
        }
        // Where pieces replace their tiles, most blobs are the insides of rings. One may be swollen under the pointer.
        let width = quantile(found.iter().flatten().map(|blob| blob.width), 0.99);
        let height = quantile(found.iter().flatten().map(|blob| blob.height), 0.99);
        let window = |(cell, tile): (Cell, &Option<Blob>)| {
            let whole = tile.filter(|tile| tile.width >= 0.9 * width && tile.height >= 0.9 * height);
            let tile = whole.unwrap_or(Blob { centre: grid.centre(cell), width, height });
            PixelRect::centred(tile.centre, INSIDE * tile.width, INSIDE * tile.height)
        };
        Some((grid, SIZE.cells().zip(&found).map(window).collect()))
    };
    firsts.cells().filter_map(board).collect()
}

/// The boards made by two lines across and two down that cut each other into thirds.
fn crossed_lines(across: &[Stroke], down: &[Stroke]) -> Vec<(Grid, Vec<PixelRect>)> {
    let [across, down] = [across, down].map(pairs);
    let cuts_in_thirds = |cutters: [&Stroke; 2], lines: [&Stroke; 2]| {
        let (first, second) = (cutters[0].place(), cutters[1].place());
        let pitch = second - first;
        lines.iter().all(|line| {
            let ends = [first - line.along.start, line.along.end - second];
            ends.iter().all(|end| (end / pitch - 1.0).abs() <= MAX_OVERHANG)
        })
    };
    let mut boards = Vec::new();
    for (rows, cols) in across.iter().flat_map(|&rows| down.iter().map(move |&cols| (rows, cols))) {
        if cuts_in_thirds(rows, cols) && cuts_in_thirds(cols, rows) {
            let ([xs, ys], [cell_w, cell_h]) =
                ([insides(cols, rows), insides(rows, cols)], [cols, rows].map(|[a, b]| b.place() - a.place()));
            let grid =
                Grid { x: cols[0].place() - cell_w, y: rows[0].place() - cell_h, cell_w, cell_h, cols: 3, rows: 3 };
            let window = |cell: Cell| {
                let ((left, right), (top, bottom)) = (xs[cell.col], ys[cell.row]);
                let centre = PixelPos::new(left.midpoint(right), top.midpoint(bottom));
                PixelRect::centred(centre, INSIDE * (right - left), INSIDE * (bottom - top))
            };
            boards.push((grid, SIZE.cells().map(window).collect()));
        }
    }
    boards
}

/// Strokes that run side by side with at most one between them, which may be a line through a win.
fn pairs(strokes: &[Stroke]) -> Vec<[&Stroke; 2]> {
    let with_next = |(at, first): (usize, _)| {
        let beside = strokes[at + 1..].iter().filter(move |second| Stroke::runs_beside(first, second));
        beside.take(2).map(move |second| [first, second])
    };
    strokes.iter().enumerate().flat_map(with_next).collect()
}

/// The three spaces that `cutters` leave along `lines`. The outer ones are no wider than the middle one.
fn insides([first, second]: [&Stroke; 2], lines: [&Stroke; 2]) -> [(f32, f32); 3] {
    let width = second.aside.start - first.aside.end;
    let start = lines[0].along.start.min(lines[1].along.start).max(first.aside.start - width);
    let end = lines[0].along.end.max(lines[1].along.end).min(second.aside.end + width);
    [(start, first.aside.start), (first.aside.end, second.aside.start), (second.aside.end, end)]
}
