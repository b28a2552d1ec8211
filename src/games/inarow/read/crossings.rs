//! Looks at a board whose stones sit on the crossings of its lines.

use super::look::{Look, Site, Survey};
use super::spot::{BODY, DISTINCT, FULL_SIZE, GRAIN, Spot};
use crate::geometry::{Cell, Frame, Grid, PixelPos, Rgb};
use crate::vision::colour::channel_gap;
use crate::vision::extent::REACH;
use crate::vision::probe::{Axis, Cut, colour_at};
use crate::vision::stats::{median, middle, share};

/// Lines fainter than this cannot tell a stone from none.
const MIN_RIDGE: f32 = 8.0;
/// A game has at most this many times more stones on the outer lines than inside them.
const EDGE_OVER_INNER: usize = 6;
/// How much ink a star point adds, against that of a plain crossing.
const STAR_INK: f32 = 0.2;
/// Where no stone is that large, everything is looked for this much nearer the crossing.
const SMALL: f32 = 0.7;
/// The least pitch, in pixels, at which a small stone can be told from a star point.
const MIN_PITCH_FOR_SMALL: f32 = 24.0;
/// How far from its even place a line is looked for, in cells.
const MAX_SHIFT: f32 = 0.22;
/// A thing of its own colour that covers less than this, against the stones, is a sign.
const MIN_COVER: f32 = 0.85;

/// Where a line is across its axis, and how far to each side of that the board shows again, in pixels.
#[derive(Clone, Copy, Debug)]
struct Line {
    place: f32,
    reach: f32,
}

/// The crossings of a board, and how its lines stand out.
#[derive(Clone, Debug)]
pub struct Crossings {
    grid: Grid,
    /// Where each line across really is, and each line down. Apps round them to whole pixels, or worse.
    lines: [Vec<Line>; 2],
    /// The step from the board's colour to that of a line across, and of one down.
    pub ridges: [[f32; 3]; 2],
}

impl Crossings {
    /// The crossings at the middles of the cells of `grid`, if lines join them.
    pub fn new(frame: &Frame, grid: Grid) -> Option<Self> {
        let lines = Axis::BOTH.map(|axis| (0..grid.cols).map(|line| find_line(frame, &grid, axis, line)).collect());
        let crossings = Self { grid, lines, ridges: Default::default() };
        let ridges = Axis::BOTH.map(|axis| {
            let all: Vec<_> = grid.size().cells().map(|cell| crossings.arm(frame, cell, axis, 0.5).ridge()).collect();
            [0, 1, 2].map(|channel| middle(all.iter().map(|ridge| ridge[channel])))
        });
        let show = ridges.iter().all(|ridge| ridge.iter().any(|step| step.abs() >= MIN_RIDGE));
        show.then_some(Self { ridges, ..crossings })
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

    /// What is on each crossing.
    pub fn survey(&self, frame: &Frame) -> Survey {
        let size = self.grid.size();
        // The middle of the square below and right of each crossing, or of the last square.
        let square = |cell: Cell| {
            let (right, down) = ((cell.col + 1).min(size.cols - 1), (cell.row + 1).min(size.rows - 1));
            colour_at(frame, self.grid.point(right as f32, down as f32))
        };
        let squares: Vec<_> = size.cells().map(square).collect();
        let ground = median(&squares);
        let spot = |cell: Cell, scale: f32| {
            let around = (-2..2).flat_map(|down| (-2..2).filter_map(move |right| size.step(cell, (down, right))));
            let local = median(&around.map(|other| squares[size.index(other)]).collect::<Vec<_>>());
            let ground = if channel_gap(local, ground) < DISTINCT { local } else { ground };
            Spot { crossings: self, frame, cell, scale, ground }
        };
        let sites = |scale: f32| size.cells().map(|cell| spot(cell, scale).site()).collect::<Vec<_>>();
        let stones =
            |sites: &[Site]| size.cells().filter(|&cell| sites[size.index(cell)].look().is_some()).collect::<Vec<_>>();
        let usual = sites(1.0);
        let found = stones(&usual);
        let full_size = found.iter().filter(|&&cell| spot(cell, 1.0).share_of_arms_shown(&[FULL_SIZE]) < 0.5).count();
        let small = (2 * full_size <= found.len() && self.grid.cell_w >= MIN_PITCH_FOR_SMALL).then(|| sites(SMALL));
        let mut sites = small.filter(|small| stones(small).len() > found.len()).unwrap_or(usual);
        demote_signs(&mut sites);
        // A frame that hides the outer lines looks like a row of stones, but no game is played along the edge.
        let found = stones(&sites);
        let inner =
            found.iter().filter(|cell| cell.row.min(cell.col) > 0 && cell.row.max(cell.col) + 1 < size.cols).count();
        if found.len() > EDGE_OVER_INNER * (inner + 1) {
            found.iter().for_each(|&cell| sites[size.index(cell)] = Site::Covered);
        }
        Survey { sites, ground }
    }

    /// Whether four crossings, placed alike from the corners, have star points.
    pub fn has_stars(&self, frame: &Frame) -> bool {
        let ink = |cell: Cell| {
            let spot = Spot { crossings: self, frame, cell, scale: 1.0, ground: Rgb::default() };
            let ground = median(&spot.circles(&BODY));
            let reach = (BODY[0] * self.grid.cell_w) as i32;
            let centre = self.point(cell, 0.0, 0.0);
            let near = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x as f32, y as f32)));
            let inks =
                near.map(|(x, y)| channel_gap(colour_at(frame, PixelPos::new(centre.x + x, centre.y + y)), ground));
            inks.filter(|&ink| ink > GRAIN).map(f32::from).sum::<f32>()
        };
        let last = self.grid.cols - 1;
        (2..=4).any(|near| {
            [(near, near), (near, last - near), (last - near, near), (last - near, last - near)].into_iter().all(
                |(row, col)| {
                    // Lines differ in weight, so each is compared with other crossings of itself.
                    let plain = ink(Cell::new(row + 1, col + 1));
                    let lines = ink(Cell::new(row, col + 1)) + ink(Cell::new(row + 1, col)) - plain;
                    ink(Cell::new(row, col)) > lines + STAR_INK * plain
                },
            )
        })
    }
}

/// Turns into a sign whatever is both smaller than the stones and of a colour that none of them has.
fn demote_signs(sites: &mut [Site]) {
    let cover = |look: &Look| 1.0 - share(&look.palette, look.ground, GRAIN);
    let stones: Vec<_> = sites.iter().filter_map(Site::look).map(|look| (look.colour, cover(look))).collect();
    let is_sign = |look: &Look| {
        let alike = stones.iter().filter(|stone| channel_gap(stone.0, look.colour) <= DISTINCT).count();
        let smallest = stones.iter().filter(|stone| channel_gap(stone.0, look.colour) > DISTINCT).map(|stone| stone.1);
        // The other side's first stones are few too, but a sign is outnumbered by both sides.
        4 * alike < stones.len()
            && channel_gap(look.colour, look.ground) > DISTINCT
            && cover(look) < MIN_COVER * middle(smallest)
    };
    sites.iter_mut().filter(|site| site.look().is_some_and(is_sign)).for_each(|site| *site = Site::Sign);
}

/// The line along `axis` through row or column `line` of `grid`.
fn find_line(frame: &Frame, grid: &Grid, axis: Axis, line: usize) -> Line {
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
        true => Line { place: middle(places), reach: (middle(widths) as f32 / 2.0 + 1.4).min(widest) },
        false => Line { place: axis.orient(expected.x, expected.y).1, reach: widest },
    }
}
