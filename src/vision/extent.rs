//! Finds how far the lines of a lattice really run.
//!
//! A lattice gives the pitch, but pieces hide some of its squares and chance adds others. Here a
//! column of squares counts as ruled if the lines across it can be followed from one side of it to
//! the other, and a row likewise. A frame or labels around a board fail that, since no line runs
//! out to them.

use std::ops::Range;

use super::colour::channel_gap;
use super::lattice::Lattice;
use super::palette::median;
use super::probe::{Axis, Cut, colour_at};
use super::stats::{middle, spread};
use crate::geometry::{Frame, Grid, PixelPos, Rgb};

/// How far to each side of a line it is looked for, in cells.
pub const REACH: f32 = 0.15;
/// Where along the side of a square its line is looked for.
const STATIONS: [f32; 5] = [0.17, 0.33, 0.5, 0.67, 0.83];
/// The share of the usual contrast at which a line still shows: one that falls between two pixels has half.
const FAINTEST: f32 = 0.35;
/// Less contrast than this is noise.
const NOISE: f32 = 4.0;
/// The share of its lines that a ruled strip shows at each station, unless pieces hide the rest.
const MIN_SHOWN: f32 = 0.35;
/// Colours this close to that between the lines are the bare board.
const SAME_GROUND: u8 = 28;
/// The share of lines that counts as most of them.
const MOST: f32 = 0.7;
/// How many crowded strips in a row are passed over.
const MAX_CROWDED: i32 = 6;
/// No board has more strips than this each side of its middle, so tracing stops there.
const MAX_STRIPS: i32 = 40;

/// A block of squares with lines between them.
#[derive(Clone, Copy, Debug)]
pub struct Ruling {
    /// The squares.
    pub squares: Grid,
    /// Whether the lines stick out a little past the squares on every side.
    pub stubs: bool,
    /// Whether a line runs round the outside.
    pub bordered: bool,
}

/// Follows the lines of `lattice` as far as they go.
pub fn trace(frame: &Frame, lattice: &Lattice) -> Option<Ruling> {
    let samples = spread(&lattice.members, 48);
    let ground = median(&samples.iter().map(|&cell| colour_at(frame, lattice.grid.centre(cell))).collect::<Vec<_>>());
    let mut tracer = Tracer { frame, grid: lattice.grid, least: 0.0, ground };
    let usual = Axis::BOTH.map(|axis| {
        middle(samples.iter().map(|cell| {
            let (along, line) = axis.orient(cell.col as f32, cell.row as f32);
            tracer.contrast(axis, along + 0.5, line)
        }))
    });
    tracer.least = (FAINTEST * usual[0].min(usual[1])).max(NOISE);

    let core = |mut places: Vec<usize>| {
        places.sort_unstable();
        places[places.len() / 8] as i32..places[places.len() * 7 / 8] as i32 + 1
    };
    let mut cols = core(lattice.members.iter().map(|cell| cell.col).collect());
    let mut rows = core(lattice.members.iter().map(|cell| cell.row).collect());
    // Each way is followed again only if the lines to follow have changed since.
    let first_rows = rows.clone();
    cols = tracer.ruled(Axis::Across, cols, &rows)?;
    rows = tracer.ruled(Axis::Down, rows, &cols)?;
    if rows != first_rows {
        let first_cols = cols.clone();
        cols = tracer.ruled(Axis::Across, cols, &rows)?;
        if cols != first_cols {
            rows = tracer.ruled(Axis::Down, rows, &cols)?;
        }
    }
    let sides = [(Axis::Across, &cols, &rows), (Axis::Down, &rows, &cols)];
    let stubs = sides.iter().all(|&(axis, strips, others)| {
        let beyond = STATIONS[..2].iter().flat_map(|out| [strips.start as f32 - out, strips.end as f32 + out]);
        beyond.into_iter().all(|along| tracer.reaches(MOST, Trace::Shown, axis, along, others))
    });
    let is_drawn = |axis, strips: &Range<i32>, line| {
        tracer.count(axis, strips, line, Trace::Shown) > tracer.count(axis, strips, line, Trace::Missing)
    };
    // Grain can make a lattice of the wrong pitch, whose strips the lines cross all the same.
    if !sides.iter().all(|&(axis, strips, others)| others.clone().skip(1).all(|line| is_drawn(axis, strips, line))) {
        return None;
    }
    let bordered = sides
        .iter()
        .all(|&(axis, strips, others)| is_drawn(axis, strips, others.start) && is_drawn(axis, strips, others.end));
    let PixelPos { x, y } = lattice.grid.point(cols.start as f32, rows.start as f32);
    Some(Ruling { squares: Grid { x, y, cols: cols.len(), rows: rows.len(), ..lattice.grid }, stubs, bordered })
}

/// What is found where a line should be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Trace {
    Shown,
    /// Something else, such as a piece or the page around the board.
    Hidden,
    /// The bare board.
    Missing,
}

/// Places are in cells from the corner of `grid`: `along` a line, and which `line`.
struct Tracer<'a> {
    frame: &'a Frame,
    grid: Grid,
    /// The least contrast of a line.
    least: f32,
    /// The colour between the lines.
    ground: Rgb,
}

impl Tracer<'_> {
    fn cut(&self, axis: Axis, along: f32, line: f32) -> Option<Cut> {
        let (right, down) = axis.orient(along, line);
        let centre = self.grid.point(right, down);
        let reach = REACH * axis.orient(self.grid.cell_w, self.grid.cell_h).1;
        self.frame.rect().grown(1.0).contains(centre).then(|| Cut::across(self.frame, axis, centre, reach))
    }

    fn contrast(&self, axis: Axis, along: f32, line: f32) -> f32 {
        self.cut(axis, along, line).map_or(0.0, |cut| cut.contrast().into())
    }

    fn trace_at(&self, axis: Axis, along: f32, line: f32) -> Trace {
        let Some(cut) = self.cut(axis, along, line) else { return Trace::Missing };
        let contrast = f32::from(cut.contrast());
        // A busy picture has contrast everywhere, so a line must also stand out from a square beside it.
        let stands_out = || [-0.5, 0.5].iter().any(|off| 1.5 * self.contrast(axis, along, line + off) < contrast);
        match contrast >= self.least {
            true if stands_out() => Trace::Shown,
            false if channel_gap(cut.centre(), self.ground) <= SAME_GROUND => Trace::Missing,
            _ => Trace::Hidden,
        }
    }

    /// Whether at least `share` of the lines between `others` are as `wanted` at `along`. It looks no longer than it must.
    fn reaches(&self, share: f32, wanted: Trace, axis: Axis, along: f32, others: &Range<i32>) -> bool {
        let lines = others.len().saturating_sub(1);
        let needed = (1..=lines).find(|&count| count as f32 / lines as f32 >= share).unwrap_or(lines + 1);
        let (mut found, mut left) = (0, lines);
        for line in others.clone().skip(1) {
            if found >= needed || found + left < needed {
                break;
            }
            found += usize::from(self.trace_at(axis, along, line as f32) == wanted);
            left -= 1;
        }
        found >= needed
    }

    /// Whether that holds at every station of `strip` for the lines that are shown.
    fn shows(&self, share: f32, axis: Axis, strip: i32, others: &Range<i32>) -> bool {
        STATIONS.iter().all(|at| self.reaches(share, Trace::Shown, axis, strip as f32 + at, others))
    }

    /// Whether the lines between `others` cross `strip`.
    fn is_ruled(&self, axis: Axis, strip: i32, others: &Range<i32>) -> bool {
        let mostly = |wanted, at: f32| self.reaches(MOST, wanted, axis, strip as f32 + at, others);
        // Stones may hide every line near its crossings, but they leave its middle, and that of the lines each side.
        let is_between_stones = || {
            mostly(Trace::Shown, STATIONS[STATIONS.len() / 2])
                && !STATIONS.iter().any(|&at| mostly(Trace::Missing, at))
                && (strip..=strip + 1)
                    .all(|line| 2 * self.count(axis.other(), others, line, Trace::Shown) >= others.len())
        };
        self.shows(MIN_SHOWN, axis, strip, others) || is_between_stones()
    }

    /// In the middle of how many of `strips` the `line` along `axis` is as `wanted`.
    fn count(&self, axis: Axis, strips: &Range<i32>, line: i32, wanted: Trace) -> usize {
        strips.clone().filter(|&strip| self.trace_at(axis, strip as f32 + 0.5, line as f32) == wanted).count()
    }

    /// The run of strips, in or around `core`, that the lines between `others` cross.
    fn ruled(&self, axis: Axis, core: Range<i32>, others: &Range<i32>) -> Option<Range<i32>> {
        let is_ruled = |strip: &i32| self.is_ruled(axis, *strip, others);
        let half = core.start.midpoint(core.end);
        let start = (half..core.end).chain((core.start..half).rev()).find(is_ruled)?;
        let [first, last] = [-1, 1].map(|way| {
            let next = |&from: &i32| {
                let is_crowded = |strip: i32| self.shows(f32::EPSILON, axis, strip, others);
                let beyond = (1..=MAX_CROWDED).map(|step| from + way * step).map(|strip| (strip, is_ruled(&strip)));
                let mut passable = beyond.take_while(|&(strip, ruled)| ruled || is_crowded(strip));
                passable.find_map(|(strip, ruled)| ruled.then_some(strip))
            };
            let strips = std::iter::successors(Some(start), next);
            strips.take_while(|strip| (strip - start).abs() <= MAX_STRIPS).last().unwrap_or(start)
        });
        Some(first..last + 1)
    }
}
