//! Finds large square blocks of squares with lines between them.

use std::ops::RangeInclusive;

use super::{Basis, Candidate};
use crate::geometry::{Frame, Grid};
use crate::vision::edges::Edges;
use crate::vision::extent::{self, Ruling};
use crate::vision::lattice::Lattice;

/// A lattice with fewer squares is not worth tracing, even on the most crowded board. One with more is graph paper or a table.
const SQUARES: RangeInclusive<usize> = 12..=2704;
/// The least side of a square, in pixels. Below it, lines cannot be followed between pieces.
const MIN_PITCH: f32 = 12.0;
/// How many times wider than high a square may be, or higher than wide.
const MAX_ASPECT: f32 = 1.25;
/// With no block of this many squares each way, coarse textures are searched too.
const LARGE_SIDE: usize = 8;

pub fn find(frame: &Frame) -> Vec<Candidate> {
    let edges = Edges::of(frame);
    let boards = among(frame, edges.lattices());
    if boards.iter().any(|board| board.grid.cols >= LARGE_SIDE) {
        return boards;
    }
    boards.into_iter().chain(among(frame, edges.coarse_lattices().iter())).collect()
}

fn among<'a>(frame: &Frame, lattices: impl Iterator<Item = &'a Lattice>) -> Vec<Candidate> {
    let mut rulings: Vec<Ruling> = Vec::new();
    let mut lattices: Vec<_> = lattices.filter(|lattice| lattice.grid.pitch() >= MIN_PITCH).collect();
    // Of two finds of one board, that with more squares is the more exact.
    lattices.sort_by_key(|lattice| std::cmp::Reverse(lattice.members.len()));
    for lattice in lattices {
        let bounds = lattice.grid.bounds();
        let is_known = rulings.iter().map(|known| known.squares).any(|known| {
            known.cols == known.rows && known.bounds().grown(known.cell_w).intersection(bounds) == Some(bounds)
        });
        if !is_known && SQUARES.contains(&lattice.members.len()) && lattice.grid.aspect() <= MAX_ASPECT {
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
    boards.map(|&ruling| Candidate { grid: ruling.squares, basis: Basis::Lines(ruling) }).collect()
}
