//! Finds large ruled boards, as Gomoku has, and works out whether pieces go on crossings or in cells.

use std::ops::RangeInclusive;

use super::cells::Cells;
use super::crossings::Crossings;
use super::{Layout, Place};
use crate::geometry::{Frame, Grid};
use crate::vision::colour::channel_gap;
use crate::vision::edges::Edges;
use crate::vision::extent::{self, Ruling};
use crate::vision::probe::colour_at;
use crate::vision::stats::median;

/// A lattice with fewer squares than this is not worth tracing, even on the most crowded board.
const MIN_SQUARES: usize = 12;
/// How many times wider than high a square may be, or higher than wide.
const MAX_ASPECT: f32 = 1.25;
/// The part of a cell that is clear of its lines.
const INSIDE: f32 = 0.84;
/// The sizes of most boards.
const USUAL: [usize; 2] = [15, 19];
/// How far outside the outer lines a board for stones still has its own colour, in cells.
const MARGIN: f32 = 0.22;
/// Colours this close are the same board.
const SAME_BOARD: u8 = 40;

/// The square ruled boards in `frame` with a side in `sides`, and squares of `min_cell` pixels or more.
pub fn find(frame: &Frame, sides: &RangeInclusive<usize>, min_cell: f32) -> Vec<Place> {
    let mut rulings: Vec<Ruling> = Vec::new();
    let edges = Edges::of(frame);
    let mut lattices: Vec<_> = edges.lattices().filter(|lattice| lattice.grid.pitch() >= min_cell).collect();
    // Of two finds of one board, that with more squares is the more exact.
    lattices.sort_by_key(|lattice| std::cmp::Reverse(lattice.members.len()));
    // One with far more squares than the largest board is graph paper or a table.
    let counts = MIN_SQUARES..=(2 * sides.end()).pow(2);
    for lattice in lattices {
        let bounds = lattice.grid.bounds();
        let is_known = rulings.iter().map(|known| known.squares).any(|known| {
            known.cols == known.rows && known.bounds().grown(known.cell_w).intersection(bounds) == Some(bounds)
        });
        if !is_known && counts.contains(&lattice.members.len()) && lattice.grid.aspect() <= MAX_ASPECT {
            let is_new = |new: &Ruling| !rulings.iter().any(|old| old.squares.coincides_with(&new.squares));
            rulings.extend(extent::trace(frame, lattice).filter(is_new));
        }
    }
    // A block that another ruling of the same pitch runs past is only a part of it.
    let is_part = |part: &Grid| {
        rulings.iter().map(|whole| &whole.squares).any(|whole| {
            whole.size().area() > part.size().area()
                && (whole.cell_w / part.cell_w - 1.0).abs() < 0.1
                && whole.bounds().contains(part.bounds().centre())
                && whole.cols == whole.rows
        })
    };
    let boards =
        rulings.iter().filter(|ruling| ruling.squares.cols == ruling.squares.rows && !is_part(&ruling.squares));
    boards.filter_map(|ruling| place(frame, ruling, sides)).collect()
}

fn place(frame: &Frame, ruling: &Ruling, sides: &RangeInclusive<usize>) -> Option<Place> {
    let squares = ruling.squares;
    let margin = has_margin(frame, &squares);
    // Lines that run out to the edge of the board leave only the inner crossings to play on.
    let inner = !ruling.bordered || (!margin && USUAL.contains(&(squares.cols - 1)));
    let (shift, lines) = if inner { (0.5, squares.cols - 1) } else { (-0.5, squares.cols + 1) };
    let corner = squares.point(shift, shift);
    let points = Grid { x: corner.x, y: corner.y, cols: lines, rows: lines, ..squares };

    let reach = [0.5 - MARGIN, lines as f32 - 0.5 + MARGIN];
    let has_room = reach.into_iter().all(|at| frame.rect().contains(points.point(at, at)));
    let crossings = (has_room && sides.contains(&lines)).then(|| Crossings::new(frame, points)).flatten();
    let window = |cell| Cells::window(squares.centre(cell), INSIDE * squares.cell_w, INSIDE * squares.cell_h);
    let windows = squares.size().cells().map(window).collect();
    let cells = sides.contains(&squares.cols).then(|| Cells::new(frame, squares, windows)).flatten();

    let certain = crossings.as_ref().is_some_and(|crossings| ruling.stubs || crossings.has_stars(frame));
    let usual_for_stones = lines % 2 == 1 && lines <= USUAL[1] && (margin || USUAL.contains(&lines));
    let mut layouts: Vec<_> = crossings.map(Layout::Crossings).into_iter().chain(cells.map(Layout::Cells)).collect();
    if !certain && !usual_for_stones {
        layouts.reverse();
    }
    (!layouts.is_empty()).then_some(Place { layouts, certain, watermark: None })
}

/// Whether the board's colour goes on past its outer lines, as it does to leave room for stones.
fn has_margin(frame: &Frame, squares: &Grid) -> bool {
    let side = squares.cols as f32;
    let colour_along = |inset: f32| {
        let along = (0..squares.cols).map(|at| at as f32 + 0.5);
        let places = along.flat_map(|at| [(at, inset), (at, side - inset), (inset, at), (side - inset, at)]);
        median(&places.map(|(right, down)| colour_at(frame, squares.point(right, down))).collect::<Vec<_>>())
    };
    let wanted = squares.bounds().grown(MARGIN * squares.cell_w);
    frame.rect().intersection(wanted) == Some(wanted)
        && channel_gap(colour_along(-MARGIN), colour_along(0.5)) <= SAME_BOARD
}
