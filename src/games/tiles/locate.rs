//! Finds the board: tries each classic frame and each lattice.

use super::field::Field;
use super::profile::PROFILE;
use super::survey::{Kind, Survey};
use super::watch::Watch;
use super::{Board, Colour};
use crate::games::{Options, Pick, ReadError};
use crate::geometry::{Cell, CellRect, Frame, Grid};
use crate::vision::edges::Edges;

/// A lattice with fewer blobs is not worth a survey.
const MIN_BLOBS: usize = 12;
/// How many times longer than wide a cell may be.
const MAX_STRETCH: f32 = 1.3;
/// How many cells from the first one a picked corner may be: people click the frame's corner too.
const PICK_REACH: f32 = 4.0;

/// A board, and how it looked.
pub struct Found {
    pub board: Board,
    pub watch: Watch,
}

/// The board in `frame`, at the pick if there is one.
pub fn find(frame: &Frame, options: &Options) -> Result<Found, ReadError> {
    let (pick, size) = (options.pick, options.size.unwrap_or(PROFILE.size));
    let dragged = match pick {
        Some(Pick::Area(area)) => Some(Grid::filling(area, size)),
        _ => None,
    };
    let near_pick = |grid: &Grid| match pick {
        Some(Pick::Area(area)) => grid.bounds().intersection(area).is_some(),
        _ => true,
    };
    let known = PROFILE.framed_grids(frame, size, options.border).map(|grid| (grid, true));
    let edges = Edges::of(frame);
    let guessed = lattices(&edges).chain(dragged).map(|grid| (grid, false));
    first_found(known.chain(guessed).filter(|(grid, _)| near_pick(grid)), |(grid, is_whole)| {
        let survey = Survey::of(frame, &grid, size)?;
        let field = Field::of(&survey)?;
        let framed = field.placements(size).find(|block| is_whole && survey.grid.part(block).coincides_with(&grid));
        let block = framed.map_or_else(|| field.settle(size, pick), Ok)?;
        let reach = |grid: Grid| PICK_REACH * grid.cell_w;
        match pick {
            Some(Pick::Corner(corner)) if field.distance(&block, corner) > reach(survey.grid) => {
                Err(ReadError::NoBoard)
            }
            _ => playable(&survey, &block),
        }
    })
}

/// The board of a game that was interrupted with `tiles` left: a position that `goes_on` with it anywhere, or any position in
/// the same place. Another board elsewhere is someone else's game.
pub fn find_again(
    frame: &Frame,
    was: &Watch,
    tiles: usize,
    goes_on: impl Fn(&Board) -> bool,
) -> Result<Found, ReadError> {
    let size = was.grid.size();
    let edges = Edges::of(frame);
    first_found(std::iter::once(was.grid).chain(lattices(&edges)), |grid| {
        let survey = Survey::of(frame, &grid, size)?;
        let field = Field::of(&survey)?;
        let boards = || field.placements(size).filter_map(|block| extract(&survey, &block).ok());
        let found = boards().find(|found| goes_on(&found.board)).or_else(|| {
            // With no tiles it is a blank window, and with more than an undo gives back, a new game.
            boards().find(|found| {
                found.watch.grid.coincides_with(&was.grid) && (1..=tiles + 4).contains(&found.board.tile_count())
            })
        });
        // A dialog's veil leaves the board readable, but takes the clicks.
        found.filter(|found| found.watch.has_colours_of(was)).ok_or(ReadError::NoBoard)
    })
}

fn lattices(edges: &Edges) -> impl Iterator<Item = Grid> {
    edges
        .lattices()
        .filter(|lattice| lattice.members.len() >= MIN_BLOBS)
        .map(|lattice| lattice.grid)
        .filter(|grid| grid.aspect() <= MAX_STRETCH && grid.cols.max(grid.rows) <= Board::MAX_SIDE + 4)
}

/// The first candidate that reads, or else the most telling reason why one did not.
fn first_found<T>(
    candidates: impl Iterator<Item = T>,
    read: impl Fn(T) -> Result<Found, ReadError>,
) -> Result<Found, ReadError> {
    let telling = |error: &ReadError| match error {
        ReadError::NoBoard => 0,
        ReadError::TooSmall { .. } => 1,
        ReadError::ColoursUnclear => 2,
        ReadError::TooManyColours { .. } => 3,
        ReadError::Covered { .. } => 4,
        _ => 5,
    };
    let mut reason = ReadError::NoBoard;
    for candidate in candidates {
        match read(candidate) {
            Ok(found) => return Ok(found),
            Err(error) if telling(&error) > telling(&reason) => reason = error,
            Err(_) => {}
        }
    }
    Err(reason)
}

/// The board in `block`, if a game could have dealt it.
fn playable(survey: &Survey, block: &CellRect) -> Result<Found, ReadError> {
    let found = extract(survey, block)?;
    let empty = block.size().area() - found.board.tile_count();
    // On a grid with no empty cell, the commonest colour of tile would be taken for the empty one.
    let commonest = found.board.colour_counts().into_iter().max().unwrap_or(0);
    if commonest < 2 || empty * 4 < commonest * 5 { Err(ReadError::NoBoard) } else { Ok(found) }
}

/// The board in `block`, with its colours lettered in reading order.
fn extract(survey: &Survey, block: &CellRect) -> Result<Found, ReadError> {
    let mut order = Vec::new();
    for cell in block.cells() {
        match survey.kind(cell) {
            Kind::Tile(colour) if !order.contains(&colour) => order.push(colour),
            _ => {}
        }
    }
    if order.len() > PROFILE.max_colours {
        return Err(ReadError::TooManyColours { found: order.len(), most: PROFILE.max_colours });
    }
    let board = Board::from_fn(block.size(), |cell| {
        let kind = survey.kind(Cell::new(block.rows.start + cell.row, block.cols.start + cell.col));
        order.iter().position(|&colour| Kind::Tile(colour) == kind).and_then(Colour::new)
    });
    let colours = order.iter().map(|&colour| survey.colours[colour].clone()).collect();
    Ok(Found { board: board.ok_or(ReadError::NoBoard)?, watch: Watch::new(survey, block, colours) })
}
