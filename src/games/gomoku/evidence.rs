//! Tells Gomoku from Go and from a paused Sudoku, by where the stones lie.

use crate::games::{Evidence, Mark, Reading};
use crate::geometry::Cell;

/// A blank Sudoku has 9 cells and 10 lines each way, and its pause sign reads as a stone or two.
const SUDOKU_LINES: usize = 10;
const LEAST_STONES_ON_SMALL: usize = 6;
/// Go is played on 19 lines, and mostly on the four along each edge. Gomoku stays near the middle.
const GO_LINES: usize = 19;
const EDGE_LINES: usize = 4;
const GO_EDGE_SHARE: f32 = 0.4;
/// Stones that are this close belong to one fight.
const REACH: usize = 2;

pub fn weigh(reading: &Reading) -> Evidence {
    let size = reading.grid.size();
    let stones: Vec<Cell> = size.cells().filter(|&cell| reading.marks[size.index(cell)] != Mark::EMPTY).collect();
    let inner = EDGE_LINES..size.cols.saturating_sub(EDGE_LINES);
    let on_edges = stones.iter().filter(|stone| !inner.contains(&stone.row) || !inner.contains(&stone.col)).count();
    let is_edgy = size.cols == GO_LINES && on_edges as f32 > GO_EDGE_SHARE * stones.len() as f32;
    let half = |line: usize| 2 * line / size.cols;
    let mut quarters: Vec<_> = stones.iter().map(|stone| (half(stone.row), half(stone.col))).collect();
    quarters.sort_unstable();
    quarters.dedup();
    match is_edgy {
        true if quarters.len() > 2 => Evidence::Against,
        true => Evidence::Weak,
        false if 2 * largest_group(stones.clone()) <= stones.len() => Evidence::Weak,
        false => Evidence::of_pieces(reading, if size.cols <= SUDOKU_LINES { LEAST_STONES_ON_SMALL } else { 1 }),
    }
}

fn largest_group(mut stones: Vec<Cell>) -> usize {
    let mut largest = 0;
    while let Some(first) = stones.pop() {
        let (mut unvisited, mut count) = (vec![first], 0);
        while let Some(at) = unvisited.pop() {
            count += 1;
            unvisited.extend(stones.extract_if(.., |stone| stone.steps_to(at) <= REACH));
        }
        largest = largest.max(count);
    }
    largest
}
