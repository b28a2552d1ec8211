//! Looks at a board whose pieces sit inside its cells.
//!
//! Each cell is compared with its own background, so that a tint for the last move or for the
//! pointer changes nothing. A cell counts only while the borders around it are in view.

use std::cell::RefCell;

use super::pixels::CellPixels;
use super::site::{Form, PieceLook, Site, Sites};
use crate::geometry::{Cell, Frame, Grid, PixelPos, PixelRect, Rgb};
use crate::vision::colour::channel_gap;
use crate::vision::palette::{commonest, median, median_near, share};
use crate::vision::probe::{Axis, Cut};
use crate::vision::stats::{middle, quantile, spread};

/// Colours this close are the same background.
const SAME_GROUND: u8 = 18;
/// A cell stands on the board's colour if that shows in this share of it: the corners around a large stone.
const MIN_BOARD_SHARE: f32 = 0.12;
/// How many pixels of each cell are sampled to find its background.
const SAMPLES: usize = 96;
/// The least step from the background that is ink.
const MIN_INK: u8 = 20;
/// How many times the board's usual unevenness ink must be.
const INK_OVER_GRAIN: u8 = 5;
/// A board that is this uneven has knots and streaks too, which ink has to exceed.
const WOOD_GRAIN: u8 = 4;
const MIN_INK_ON_WOOD: u8 = 48;
/// A plain cell this far from the colour of other plain cells is filled in, and not just tinted.
const FILLED: u8 = 70;
/// A board of this side has cells so large that a piece seldom fills one.
const ROOMY: usize = 3;
/// The least size of a drawing that is a piece there, against its cell.
const MIN_ANY_DRAWING: f32 = 0.3;
/// Where along the side of a cell its border is looked for. A round cell has it only near the middle.
const STATIONS: [f32; 3] = [-0.12, 0.0, 0.12];
const DASH_STATIONS: [f32; 9] = [-0.31, -0.27, -0.19, -0.06, 0.03, 0.08, 0.17, 0.22, 0.33];
/// The share of the usual contrast at which a border still shows.
const FAINTEST: f32 = 0.35;
/// A border with this much contrast always shows: a tile may change colour when it is played.
const PLAIN_BORDER: f32 = 12.0;
/// Borders fainter than this are noise.
const MIN_BORDER: u8 = 5;

/// The cells of a board, and how their borders stand out.
#[derive(Clone, Debug)]
pub struct Cells {
    grid: Grid,
    /// The inside of each cell.
    windows: Vec<PixelRect>,
    /// The least contrast of a border.
    border: f32,
    takes_any_drawing: bool,
    /// Each cell as it was last read. A move changes few, and the rest need not be read again.
    last: RefCell<Vec<Option<CellReading>>>,
}

/// What a cell's pixels were found to hold, given the background and the least ink.
#[derive(Clone, Debug)]
struct CellReading {
    patch: CellPixels,
    against: (Rgb, u8),
    site: Site,
}

impl Cells {
    /// The cells of `grid`, each with its inside in `windows`, if borders part them.
    pub fn new(frame: &Frame, grid: Grid, windows: Vec<PixelRect>) -> Option<Self> {
        let cells =
            Self { grid, last: vec![None; windows.len()].into(), windows, border: 0.0, takes_any_drawing: false };
        let usual = middle(grid.size().cells().flat_map(|cell| cells.borders(frame, cell)));
        (usual >= MIN_BORDER).then(|| Self { border: (FAINTEST * f32::from(usual)).clamp(3.0, PLAIN_BORDER), ..cells })
    }

    /// Where the cells are.
    pub const fn grid(&self) -> Grid {
        self.grid
    }

    /// From now on, any large drawing is a piece. Until a board is known to be a game, most are the digits of a keypad.
    pub const fn take_any_drawing(&mut self) {
        self.takes_any_drawing = self.grid.cols <= ROOMY;
    }

    /// What is in each cell.
    pub fn survey(&self, frame: &Frame) -> Sites {
        let patches: Vec<_> = self.windows.iter().map(|&window| CellPixels::of(frame, window)).collect();
        let samples: Vec<_> = patches.iter().map(|patch| spread(patch.pixels(), SAMPLES)).collect();
        let board = commonest(&spread(&samples.concat(), 8 * SAMPLES), SAME_GROUND);
        let grounds: Vec<_> = patches
            .iter()
            .zip(&samples)
            .map(|(patch, samples)| {
                let around_a_stone = self.grid.cols > ROOMY && share(&patch.corners(), board, SAME_GROUND) >= 0.75;
                if around_a_stone && share(samples, board, SAME_GROUND) < MIN_BOARD_SHARE {
                    board
                } else {
                    ground_of(samples, board)
                }
            })
            .collect();
        let grain = middle(samples.iter().zip(&grounds).map(|(samples, &ground)| {
            middle(samples.iter().map(|&colour| channel_gap(colour, ground)).filter(|&step| step <= 2 * SAME_GROUND))
        }));
        let threshold =
            grain.saturating_mul(INK_OVER_GRAIN).max(if grain >= WOOD_GRAIN { MIN_INK_ON_WOOD } else { MIN_INK });

        let size = self.grid.size();
        let site = |(cell, (patch, &ground)): (Cell, (&CellPixels, &Rgb))| {
            let site = self.site(size.index(cell), patch, (ground, threshold));
            // A played tile may take another colour, and its cross or ring that of the empty ones.
            let corners = patch.corners();
            let is_recoloured = site != Site::Empty && !site.is_glyph() && share(&corners, ground, FILLED) == 0.0;
            let on_tile = (is_recoloured && size.cols <= ROOMY).then(|| patch.site(median(&corners), threshold));
            let site = on_tile.filter(Site::is_glyph).unwrap_or(site);
            // A tint over a winning line can hide borders, and so can stones that touch. So a cell with a piece needs none.
            let is_round_stone =
                site.look().is_some_and(|look| look.form == Form::Solid) && share(&corners, board, SAME_GROUND) >= 0.75;
            if site.is_glyph() || is_round_stone || self.is_fenced(frame, cell) { site } else { Site::Covered }
        };
        let mut sites: Vec<_> = size.cells().zip(patches.iter().zip(&grounds)).map(site).collect();
        let plain: Vec<_> = (0..sites.len()).filter(|&at| sites[at] == Site::Empty).map(|at| grounds[at]).collect();
        let ground = if plain.is_empty() { board } else { commonest(&plain, SAME_GROUND) };

        // A cell of another colour is a tile under a cross or a ring, or else a stone that fills it.
        let is_filled = |&at: &usize| channel_gap(grounds[at], ground) > FILLED && self.is_fenced(frame, size.cell(at));
        let filled: Vec<_> = (0..sites.len()).filter(is_filled).collect();
        let glyphs = filled.iter().filter(|&&at| sites[at].is_glyph()).count();
        // Among stones, a ring on a tile is a stone with a frame around it.
        let stones = sites.iter().filter_map(Site::look).filter(|look| look.form == Form::Solid).count();
        let tiles = glyphs > stones.max(filled.iter().filter(|&&at| sites[at] != Site::Empty).count() / 2);
        for &at in &filled {
            let is_flat = sites[at] == Site::Empty;
            if is_flat && (tiles || (filled.len() == 1 && size.cols <= ROOMY)) {
                // It may be the tile under the pointer, but as well a piece or a pop-up. Parking the pointer tells.
                sites[at] = Site::Covered;
            } else if !tiles && (is_flat || size.cols > ROOMY) {
                sites[at] = Site::Piece(PieceLook::stone(median(&patches[at].body()), ground, samples[at].clone()));
            }
        }
        for cell in size.cells() {
            let around = (-1..=1).flat_map(|down| (-1..=1).filter_map(move |right| size.step(cell, (down, right))));
            let is_stone = |other: Cell| sites[size.index(other)].look().is_some_and(|look| look.form == Form::Solid);
            if sites[size.index(cell)] == Site::Fringe && around.clone().any(is_stone) {
                sites[size.index(cell)] = Site::Empty;
            }
        }
        for site in sites.iter_mut().filter(|_| self.takes_any_drawing) {
            if let Site::Piece(look @ PieceLook { form: Form::Scrawl, extent: MIN_ANY_DRAWING.., .. }) = site {
                look.form = Form::Drawing;
            }
        }
        Sites { sites, ground }
    }

    fn site(&self, at: usize, patch: &CellPixels, against: (Rgb, u8)) -> Site {
        let last = &mut self.last.borrow_mut()[at];
        last.take_if(|last| last.against != against || last.patch != *patch);
        last.get_or_insert_with(|| CellReading {
            patch: patch.clone(),
            against,
            site: patch.site(against.0, against.1),
        })
        .site
        .clone()
    }

    fn is_fenced(&self, frame: &Frame, cell: Cell) -> bool {
        let borders = self.borders(frame, cell);
        2 * borders.iter().filter(|&&contrast| f32::from(contrast) >= self.border).count() >= borders.len()
    }

    /// The contrast on the way from `cell` to each cell beside it.
    fn borders(&self, frame: &Frame, cell: Cell) -> Vec<u8> {
        let size = self.grid.size();
        let border = |(axis, way): (Axis, isize)| {
            let (right, down) = axis.orient(0, way);
            let other = size.step(cell, (down, right))?;
            let (first, second) =
                (self.windows[size.index(cell.min(other))], self.windows[size.index(cell.max(other))]);
            let (from, to) =
                (axis.orient(first.max().x, first.max().y).1, axis.orient(second.min().x, second.min().y).1);
            let (along, length) = axis.orient((first.centre().x, first.width), (first.centre().y, first.height)).0;
            let contrast = |station: f32| {
                let (x, y) = axis.orient(along + station * length as f32, from.midpoint(to));
                Cut::across(frame, axis, PixelPos::new(x, y), (to - from) / 2.0 + 1.0).contrast()
            };
            let usual = middle(STATIONS.map(contrast));
            // Most of those may have fallen between the dashes of a line.
            Some(if usual < MIN_BORDER {
                quantile(DASH_STATIONS.map(|at| contrast(at).into()), 0.7) as u8
            } else {
                usual
            })
        };
        Axis::BOTH.into_iter().flat_map(|axis| [(axis, -1), (axis, 1)]).filter_map(border).collect()
    }
}

/// The background of a cell with these `samples`, on a board whose commonest colour is `board`.
fn ground_of(samples: &[Rgb], board: Rgb) -> Rgb {
    if share(samples, board, SAME_GROUND) >= MIN_BOARD_SHARE {
        // A shaded cell is only partly near the board's colour, so the search is made again from there.
        median_near(samples, median_near(samples, board, SAME_GROUND), SAME_GROUND)
    } else {
        commonest(samples, SAME_GROUND)
    }
}
