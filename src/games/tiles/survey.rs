//! Sorts the cells on and around a lattice into empty cells, tiles by colour, and everything else.
//!
//! Nothing is known in advance. The commonest look on each colour of a checkerboard is the empty
//! one; the cells that cover it are clustered by colour; and whatever fits neither, such as a timer,
//! a title or the page around the game, is foreign.

use super::band::Band;
use super::config::CONFIG;
use super::ground::Ground;
use crate::games::ReadError;
use crate::geometry::{Cell, CellRect, Frame, Grid, Size};
use crate::vision::colour::{self, Lab, channel_gap};
use crate::vision::patch::{Patch, SPOTS};
use crate::vision::stats::quantile;

/// Scattered tiles have fewer neighbours of their own colour than this; a bar or a panel has more.
const MAX_ALIKE_NEIGHBOURS: f32 = 1.45;
/// So many cells in a row, each within this of the last, are a timer bar more likely than tiles.
const MIN_BAR_CELLS: usize = 4;
const MAX_BAR_STEP: u8 = 24;
/// Among more tiles than this, or than a third of the cells, no colour is down to its last: that cell is lit by the pointer.
const MAX_TILES_WITH_LONE: usize = 90;
/// A colour with one or two cells is its own only if it is at least this far from the others.
const MIN_RARE_DISTANCE: f32 = 0.045;

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellKind {
    Empty,
    /// A tile, by its place in [`ColourSurvey::colours`].
    Tile(usize),
    Foreign,
}

/// One colour of tile.
#[derive(Clone, Debug)]
pub struct TileLook {
    pub colour: Lab,
    pub patch: Patch,
}

/// The cells of a lattice and of enough around it to hold the usual board.
pub struct ColourSurvey {
    pub grid: Grid,
    /// The lattice that it was learnt from.
    pub core: CellRect,
    pub ground: Ground,
    pub band: Option<Band>,
    pub colours: Vec<TileLook>,
    patches: Vec<Option<Patch>>,
    kinds: Vec<CellKind>,
}

impl ColourSurvey {
    /// Learns the looks from the cells of `lattice`, and sorts those and the ones around it.
    pub fn of(frame: &Frame, lattice: &Grid, usual: Size) -> Result<Self, ReadError> {
        let margin = Size {
            cols: usual.cols.saturating_sub(lattice.cols) + 2,
            rows: usual.rows.saturating_sub(lattice.rows) + 2,
        };
        let grid = lattice.grown(margin);
        let core = CellRect::at(Cell::new(margin.rows, margin.cols), lattice.size());
        let mut patches = vec![None; grid.size().area()];
        core.cells().for_each(|cell| patches[grid.size().index(cell)] = Patch::of(frame, &grid, cell));
        let cells: Vec<_> = core.cells().filter_map(|cell| Some((cell, patches[grid.size().index(cell)]?))).collect();
        let ground = Ground::learn(&cells).ok_or(ReadError::NoBoard)?;
        let mut filled: Vec<_> = cells.iter().copied().filter(|(cell, patch)| ground.is_filled(*cell, patch)).collect();
        let (band, lit) = Band::find(&filled).unzip();
        for &cell in lit.iter().flatten() {
            patches[grid.size().index(cell)] = Some(ground.look(cell));
            filled.retain(|&(other, _)| other != cell);
        }
        let (colours, slack) = learn_colours(&without_bars(&filled), cells.len())?;
        for cell in grid.size().cells().filter(|&cell| !core.contains(cell)) {
            patches[grid.size().index(cell)] = Patch::of(frame, &grid, cell);
        }
        let kind = |(cell, patch): (Cell, &Option<Patch>)| match patch {
            Some(patch) if ground.is_empty(cell, patch) => CellKind::Empty,
            Some(patch) if ground.is_filled(cell, patch) => {
                colour_of(patch, &colours, slack).map_or(CellKind::Foreign, CellKind::Tile)
            }
            _ => CellKind::Foreign,
        };
        let kinds = grid.size().cells().zip(&patches).map(kind).collect();
        Ok(Self { grid, core, ground, band, colours, patches, kinds })
    }

    pub fn kind(&self, cell: Cell) -> CellKind {
        self.kinds[self.grid.size().index(cell)]
    }

    pub fn patch(&self, cell: Cell) -> Option<Patch> {
        self.patches[self.grid.size().index(cell)]
    }

    pub fn is_tile(&self, cell: Cell) -> bool {
        matches!(self.kind(cell), CellKind::Tile(_))
    }
}

/// `filled`, which is in reading order, without its long level runs of one colour.
fn without_bars(filled: &[(Cell, Patch)]) -> Vec<(Cell, Patch)> {
    let runs = filled.chunk_by(|(a, first), (b, second)| {
        (a.row, a.col + 1) == (b.row, b.col) && channel_gap(first.ground(), second.ground()) <= MAX_BAR_STEP
    });
    runs.filter(|run| run.len() < MIN_BAR_CELLS).flatten().copied().collect()
}

/// The tile colours among the `filled` ones of so many `cells`, and how far a tile's patch may be from that of its colour.
fn learn_colours(filled: &[(Cell, Patch)], cells: usize) -> Result<(Vec<TileLook>, f32), ReadError> {
    let rims: Vec<Lab> = filled.iter().map(|(_, patch)| patch.rim()).collect();
    let mut clusters = colour::cluster(&rims).ok_or(ReadError::ColoursUnclear)?;
    clusters.sort_by_key(|cluster| std::cmp::Reverse(cluster.members.len()));
    // Parts of letters and dialogs are less even than tiles are.
    let unevenness = |patch: &Patch| patch.distance(&Patch([patch.mean(); SPOTS]));
    let most_uneven = 2.0 * quantile(filled.iter().map(|(_, patch)| unevenness(patch)), 0.75) + 8.0;
    let (mut looks, mut deviations) = (Vec::<TileLook>::new(), Vec::new());
    for cluster in clusters {
        let members = || cluster.members.iter().map(|&at| filled[at]);
        let Some(patch) = Patch::median(members().map(|(_, patch)| patch)) else { continue };
        let touches = |a: Cell, b: Cell| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1;
        let neighbours: usize = members().map(|(a, _)| members().filter(|(b, _)| touches(a, *b)).count()).sum();
        let is_tile = match cluster.members.len() {
            1 if filled.len() > MAX_TILES_WITH_LONE.min(cells / 3) => false,
            ..=2 => {
                unevenness(&patch) <= most_uneven
                    && looks.iter().all(|look| look.colour.distance(cluster.centre) >= MIN_RARE_DISTANCE)
            }
            count => neighbours as f32 <= MAX_ALIKE_NEIGHBOURS * count as f32,
        };
        if is_tile {
            deviations.extend(members().map(|(_, member)| member.distance(&patch)));
            looks.push(TileLook { colour: cluster.centre, patch });
        }
    }
    if looks.len() > 2 * CONFIG.max_colours {
        return Err(ReadError::TooManyColours { found: looks.len(), most: CONFIG.max_colours });
    }
    Ok((looks, 10.0 + 2.0 * quantile(deviations, 0.9)))
}

/// The colour that `patch` has, if it is clearly nearer to one than to all others.
fn colour_of(patch: &Patch, colours: &[TileLook], slack: f32) -> Option<usize> {
    let rim = patch.rim();
    let distance = |at: usize| colours[at].colour.distance(rim);
    let nearest = (0..colours.len()).min_by(|&a, &b| distance(a).total_cmp(&distance(b)))?;
    let clear = (0..colours.len()).all(|other| other == nearest || distance(other) >= 2.0 * distance(nearest));
    (clear && patch.distance(&colours[nearest].patch) <= slack).then_some(nearest)
}
