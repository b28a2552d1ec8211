//! Proposes the grids that a picture may hold, for every game.
//!
//! Each kind is looked for once a picture, when a game first asks for it. A proposal knows no
//! rules: it may run past a board or stop short of its edge, and the game decides what is there.

mod nine;
mod ruled;

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::border::Outline;
use super::edges::Edges;
use super::extent::Ruling;
use super::glyphs;
use super::lattice::Lattice;
use crate::geometry::{Cell, Frame, Grid, PixelRect};

/// A place where a board may be.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Its cells.
    pub grid: Grid,
    /// What speaks for it.
    pub basis: Basis,
}

/// What a [`Candidate`] rests on.
#[derive(Clone, Debug)]
pub enum Basis {
    /// These of its cells were found, each as an area or a digit.
    Members(Vec<Cell>),
    /// Lines run between its cells.
    Lines(Ruling),
    /// Each cell was measured, and has this inside.
    Insides(Vec<PixelRect>),
    /// A known border lies around it.
    Border,
    /// A person dragged a rectangle around it, or it was there before.
    Given,
}

/// A way to find grids.
#[derive(Clone, Copy, Debug)]
pub enum Source {
    /// Areas of one size at even steps.
    Cells,
    /// Lone digits at even steps, where cells have no edges or are textured.
    Digits,
    /// A square block of squares with lines between them, the largest first.
    Lines,
    /// Nine tiles, or four lines that cross, the largest first.
    ThreeByThree,
    /// The grid that lies at `inside` in each such `outline`, in shares of the outline's width.
    Border {
        /// The border.
        outline: Outline,
        /// The grid within a border that is one pixel wide.
        inside: Grid,
    },
    /// This grid.
    Given(Grid),
}

/// The grids that a game wants to try.
#[derive(Clone, Debug)]
pub struct GridQuery {
    /// Where to look, in order.
    pub sources: Vec<Source>,
    /// The least side of a cell, in pixels.
    pub min_pitch: f32,
    /// Which lattices of cells or digits are worth trying.
    pub lattices: LatticeLimits,
}

/// Which lattices are worth trying.
#[derive(Clone, Debug)]
pub struct LatticeLimits {
    /// The fewest members.
    pub min_members: usize,
    /// With so many members one is as good as whole, and of two whole ones the larger comes first.
    pub whole_members: usize,
    /// Their rows and columns.
    pub spans: RangeInclusive<usize>,
    /// How many times longer than wide a cell may be.
    pub max_aspect: f32,
    /// How many are tried of those that were found in one way.
    pub most: usize,
}

impl Default for LatticeLimits {
    fn default() -> Self {
        Self { min_members: 0, whole_members: usize::MAX, spans: 2..=usize::MAX, max_aspect: 1.3, most: usize::MAX }
    }
}

/// The grids in `frame` that `query` asks for and that are `near` the wanted place, the likeliest first.
/// Only print that `may_be_digit` is read.
pub fn propose<'a>(
    frame: &'a Frame,
    query: &'a GridQuery,
    near: &'a dyn Fn(&Grid) -> bool,
    may_be_digit: &'a dyn Fn(PixelRect) -> bool,
) -> impl Iterator<Item = Candidate> + 'a {
    let is_wanted = move |grid: &Grid| grid.pitch() >= query.min_pitch && near(grid);
    let shortlist = move |lattices: &[Lattice]| query.lattices.shortlist(lattices, is_wanted);
    let rounds = query.sources.iter().flat_map(|source| (0..source.rounds()).map(move |round| (source, round)));
    let proposed = rounds.flat_map(move |(&source, round)| match source {
        Source::Cells => Edges::of(frame).layer(round).map(|layer| shortlist(layer.lattices())).unwrap_or_default(),
        Source::Digits => {
            let digits = glyphs::find(frame, Edges::of(frame).outlines_in(round), may_be_digit);
            shortlist(&glyphs::lattices(&digits).collect::<Vec<_>>())
        }
        Source::Lines => frame.remembered(|| Ruled(largest_first(ruled::find(frame)))).0.clone(),
        Source::ThreeByThree => frame.remembered(|| Nines(largest_first(nine::find(frame)))).0.clone(),
        Source::Border { outline, inside } => {
            outline.find(frame).into_iter().map(|rect| within(rect, inside)).collect()
        }
        Source::Given(grid) => vec![Candidate { grid, basis: Basis::Given }],
    });
    proposed.filter(move |candidate| is_wanted(&candidate.grid))
}

/// What a picture remembers of each search.
struct Ruled(Vec<Candidate>);
struct Nines(Vec<Candidate>);

impl Source {
    /// In how many ways it looks, from the faintest edges up.
    const fn rounds(&self) -> usize {
        if matches!(self, Self::Cells | Self::Digits) { Edges::LEVELS } else { 1 }
    }
}

impl LatticeLimits {
    fn shortlist(&self, lattices: &[Lattice], is_wanted: impl Fn(&Grid) -> bool) -> Vec<Candidate> {
        let fits = |Lattice { grid, members }: &&Lattice| {
            members.len() >= self.min_members
                && [grid.cols, grid.rows].iter().all(|span| self.spans.contains(span))
                && grid.aspect() <= self.max_aspect
                && is_wanted(grid)
        };
        let mut fitting: Vec<_> = lattices.iter().filter(fits).collect();
        fitting.sort_by_key(|lattice| {
            Reverse((lattice.members.len().min(self.whole_members), lattice.grid.cell_w as u32))
        });
        let candidate =
            |lattice: &Lattice| Candidate { grid: lattice.grid, basis: Basis::Members(lattice.members.clone()) };
        fitting.into_iter().take(self.most).map(candidate).collect()
    }
}

/// Sizes count in whole steps, so that near-equal finds of one board keep the order of their finders.
fn largest_first(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    candidates.sort_by_key(|candidate| Reverse(((candidate.grid.bounds().width as f32).log2() * 4.0) as i32));
    candidates
}

fn within(border: PixelRect, inside: Grid) -> Candidate {
    let scale = border.width as f32;
    let (x, y) = (border.x as f32 + inside.x * scale, border.y as f32 + inside.y * scale);
    let grid = Grid { x, y, cell_w: inside.cell_w * scale, cell_h: inside.cell_h * scale, ..inside };
    Candidate { grid, basis: Basis::Border }
}
