//! Sorts the cells on and around a lattice into empty cells, tiles by colour, and everything else.
//!
//! Nothing is known in advance. The commonest look on each colour of a checkerboard is the empty
//! one; the cells that cover it are clustered by colour; and whatever fits neither, such as a timer,
//! a title or the page around the game, is foreign.

use super::config::CONFIG;
use crate::games::ReadError;
use crate::geometry::{Cell, CellRect, Frame, Grid, Rgb, Size};
use crate::vision::colour::{self, Lab, channel_gap};
use crate::vision::patch::{Patch, SPOTS};
use crate::vision::stats::quantile;

/// How far apart, in channel levels, two empty cells of a clean picture may be.
const EMPTY_SLACK: f32 = 4.0;
/// How far apart they are taken to be at most while the noise is measured.
const MAX_EMPTY_NOISE: u8 = 14;
/// The two colours of a checkerboard are closer than this.
const MAX_CHECKER_CONTRAST: u8 = 60;
/// The spots of an empty cell that a dot or a speck may take.
const MAX_SPECKS: usize = 4;
/// The spots that a tile covers at least; a round one leaves the corners, a pale symbol the middle.
const MIN_TILE_SPOTS: usize = 11;
/// Scattered tiles have fewer neighbours of their own colour than this; a bar or a panel has more.
const MAX_ALIKE_NEIGHBOURS: f32 = 1.45;
/// So many cells in a row, each within this of the last, are a timer bar more likely than tiles.
const MIN_BAR_CELLS: usize = 4;
const MAX_BAR_STEP: u8 = 24;
/// Among more tiles than this, no colour is down to its last: that cell is lit by the pointer.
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

/// How empty cells look.
#[derive(Clone, Debug)]
pub struct Ground {
    /// On the two colours of a checkerboard.
    looks: [Patch; 2],
    /// How far a cell's colour may be from that.
    cell_slack: u8,
    /// How far a single spot may be.
    pub spot_slack: u8,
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
    pub colours: Vec<TileLook>,
    patches: Vec<Option<Patch>>,
    kinds: Vec<CellKind>,
}

impl Ground {
    fn learn(cells: &[(Cell, Patch)]) -> Option<Self> {
        let mut alike = [Vec::new(), Vec::new()];
        for (shade, alike) in alike.iter_mut().enumerate() {
            let cells = cells.iter().filter(|(cell, _)| shade_of(*cell) == shade);
            let grounds: Vec<(Rgb, Patch)> = cells.map(|(_, patch)| (patch.ground(), *patch)).collect();
            let around =
                |centre: Rgb| grounds.iter().filter(move |(rgb, _)| channel_gap(*rgb, centre) <= MAX_EMPTY_NOISE);
            let mode = mode_of(&grounds.iter().map(|(rgb, _)| *rgb).collect::<Vec<_>>())?;
            alike.extend(around(mode).map(|(_, patch)| *patch));
        }
        let looks = [Patch::median(alike[0].iter().copied())?, Patch::median(alike[1].iter().copied())?];
        let pairs = || (0..2).flat_map(|shade| alike[shade].iter().map(move |patch| (patch, looks[shade])));
        let cell_noise = quantile(pairs().map(|(patch, look)| channel_gap(patch.ground(), look.ground()).into()), 0.6);
        let spot_noise = quantile(pairs().flat_map(|(patch, look)| patch.gaps(&look).map(f32::from)), 0.6);
        let [cell_slack, spot_slack] = [EMPTY_SLACK + 4.0 * cell_noise, EMPTY_SLACK + 2.0 + 4.0 * spot_noise];
        (channel_gap(looks[0].ground(), looks[1].ground()) <= MAX_CHECKER_CONTRAST).then_some(Self {
            looks,
            cell_slack: cell_slack as u8,
            spot_slack: spot_slack as u8,
        })
    }

    /// How `cell` of the survey looks when it is empty.
    pub fn look(&self, cell: Cell) -> Patch {
        self.looks[shade_of(cell)]
    }

    /// The colour of empty cells, between the two of a checkerboard.
    pub fn colour(&self) -> Lab {
        Lab::mean(self.looks.map(|look| look.ground().into()))
    }

    /// Whether empty cells can be told from each other, and so from a plain page.
    pub fn is_checkered(&self) -> bool {
        channel_gap(self.looks[0].ground(), self.looks[1].ground()) > self.cell_slack
    }

    fn covered_spots(&self, cell: Cell, patch: &Patch) -> usize {
        patch.gaps(&self.look(cell)).into_iter().filter(|&gap| gap > self.spot_slack).count()
    }

    fn is_empty(&self, cell: Cell, patch: &Patch) -> bool {
        channel_gap(patch.ground(), self.look(cell).ground()) <= self.cell_slack
            && self.covered_spots(cell, patch) <= MAX_SPECKS
    }

    /// Whether `patch` is filled with something, and not merely the other colour of the checkerboard.
    fn is_filled(&self, cell: Cell, patch: &Patch) -> bool {
        let beside = Cell::new(cell.row, cell.col + 1);
        self.covered_spots(cell, patch) >= MIN_TILE_SPOTS && self.covered_spots(beside, patch) >= SPOTS / 2
    }
}

/// The one of `colours` that most others are near. Nearness counts, so that it is the very colour and not one beside it.
fn mode_of(colours: &[Rgb]) -> Option<Rgb> {
    /// What an equal colour counts for.
    const FULL_SUPPORT: u8 = 20;
    /// Any colour with a fair share is among so many.
    const CANDIDATES: usize = 200;
    // A list for each channel lets the compiler compare many colours at once.
    let [reds, greens, blues] = [0, 1, 2].map(|channel| colours.iter().map(|rgb| rgb[channel]).collect::<Vec<_>>());
    let support = |&centre: &Rgb| {
        let gaps = reds.iter().zip(&greens).zip(&blues).map(|((&r, &g), &b)| channel_gap([r, g, b], centre));
        gaps.map(|gap| u32::from(if gap <= MAX_EMPTY_NOISE { FULL_SUPPORT - gap } else { 0 })).sum::<u32>()
    };
    colours.iter().copied().step_by(colours.len() / CANDIDATES + 1).max_by_key(support)
}

fn shade_of(cell: Cell) -> usize {
    (cell.row + cell.col) % 2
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
        let filled: Vec<_> = cells.iter().copied().filter(|(cell, patch)| ground.is_filled(*cell, patch)).collect();
        let (colours, slack) = learn_colours(&without_bars(&filled))?;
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
        Ok(Self { grid, core, ground, colours, patches, kinds })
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

/// The tile colours among `filled`, and how far a tile's patch may be from that of its colour.
fn learn_colours(filled: &[(Cell, Patch)]) -> Result<(Vec<TileLook>, f32), ReadError> {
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
            1 if filled.len() > MAX_TILES_WITH_LONE => false,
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
