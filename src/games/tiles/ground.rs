//! How the empty cells of a board look: the commonest look on each colour of a checkerboard.

use crate::geometry::{Cell, Rgb};
use crate::vision::colour::{Lab, channel_gap};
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

impl Ground {
    /// From the commonest look among `cells`.
    pub fn learn(cells: &[(Cell, Patch)]) -> Option<Self> {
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

    /// Whether `patch` shows `cell` with nothing in it.
    pub fn is_empty(&self, cell: Cell, patch: &Patch) -> bool {
        channel_gap(patch.ground(), self.look(cell).ground()) <= self.cell_slack
            && self.covered_spots(cell, patch) <= MAX_SPECKS
    }

    /// Whether `patch` is filled with something, and not merely the other colour of the checkerboard.
    pub fn is_filled(&self, cell: Cell, patch: &Patch) -> bool {
        let beside = Cell::new(cell.row, cell.col + 1);
        self.covered_spots(cell, patch) >= MIN_TILE_SPOTS && self.covered_spots(beside, patch) >= SPOTS / 2
    }
}

/// The one of `colours` that most others are near. Nearness counts, so that it is the very colour and not one beside it.
pub fn mode_of(colours: &[Rgb]) -> Option<Rgb> {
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

/// Which colour of a checkerboard `cell` is on.
pub const fn shade_of(cell: Cell) -> usize {
    (cell.row + cell.col) % 2
}
