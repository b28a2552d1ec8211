//! Reads a board at a grid that may hold one.

use super::config::CONFIG;
use super::field::ClearArea;
use super::survey::{CellKind, ColourSurvey};
use super::watch::TilesWatch;
use super::{Board, Colour};
use crate::games::{Found, Mark, ReadError, Reading, Search};
use crate::geometry::{Cell, CellRect, Size};
use crate::vision::grids::{Basis, Candidate, GridQuery, LatticeLimits, Source};

/// A lattice with fewer blobs is not worth a survey.
const MIN_BLOBS: usize = 12;
/// One click takes at most so many tiles, and an undo gives as many back.
pub const MOST_TAKEN: usize = 4;

/// A board, and how it looked.
pub struct FoundTiles {
    pub board: Board,
    pub watch: TilesWatch,
}

pub fn reading_of(board: &Board, watch: &TilesWatch) -> Reading {
    let mark = |colour: Colour| Mark { symbol: colour.letter(), colour: Some(watch.rgb(colour)) };
    Reading::new(watch.grid, board.size().cells().map(|cell| board.get(cell).map_or(Mark::EMPTY, mark)).collect())
}

impl From<FoundTiles> for Found<FoundTiles> {
    fn from(found: FoundTiles) -> Self {
        Self { reading: reading_of(&found.board, &found.watch), reader: found }
    }
}

fn usual_size(search: &Search) -> Size {
    search.options.size.unwrap_or(CONFIG.size)
}

pub fn grids(search: &Search) -> GridQuery {
    let size = usual_size(search);
    let known = search.earlier.map_or_else(|| CONFIG.border(size, search.options.border), Source::Given);
    GridQuery {
        sources: [known, Source::Cells].into_iter().chain(search.dragged(size)).collect(),
        min_pitch: 0.0,
        // A lattice may take in a margin of two cells.
        lattices: LatticeLimits { min_members: MIN_BLOBS, spans: 1..=Board::MAX_SIDE + 4, ..LatticeLimits::default() },
    }
}

/// The board at `candidate`.
pub fn learn(Candidate { grid, basis }: &Candidate, search: &Search) -> Result<Found<FoundTiles>, ReadError> {
    let size = usual_size(search);
    let survey = ColourSurvey::of(search.frame, grid, size)?;
    let field = ClearArea::of(&survey)?;
    let is_framed = |block: &CellRect| matches!(basis, Basis::Border) && survey.grid.part(block).coincides_with(grid);
    let block = field
        .placements(size)
        .find(is_framed)
        .map_or_else(|| field.settle(search.frame, size, search.options.pick), Ok)?;
    playable(&survey, &block).map(Found::from)
}

/// The board at `candidate` of a game that was interrupted with `tiles` left: a position that `goes_on` with it, or
/// any position in the same place. Another board elsewhere is someone else's game.
pub fn learn_again(
    candidate: &Candidate,
    search: &Search,
    was: &TilesWatch,
    tiles: usize,
    goes_on: impl Fn(&Board) -> bool,
) -> Result<Found<FoundTiles>, ReadError> {
    let survey = ColourSurvey::of(search.frame, &candidate.grid, was.grid.size())?;
    let field = ClearArea::of(&survey)?;
    let boards = || field.placements(was.grid.size()).filter_map(|block| extract(&survey, &block).ok());
    // With no tiles it is a blank window, and with more than an undo gives back, a new game.
    let is_in_place = |found: &FoundTiles| {
        found.watch.grid.coincides_with(&was.grid) && (1..=tiles + MOST_TAKEN).contains(&found.board.tile_count())
    };
    let found = boards().find(|found| goes_on(&found.board)).or_else(|| boards().find(is_in_place));
    // A dialog's veil leaves the board readable, but takes the clicks.
    found.filter(|found| found.watch.has_colours_of(was)).map(Found::from).ok_or(ReadError::NoBoard)
}

/// The board in `block`, if a game could have dealt it.
fn playable(survey: &ColourSurvey, block: &CellRect) -> Result<FoundTiles, ReadError> {
    let found = extract(survey, block)?;
    let empty = block.size().area() - found.board.tile_count();
    // On a grid with no empty cell, the commonest colour of tile would be taken for the empty one.
    let commonest = found.board.colour_counts().into_iter().max().unwrap_or(0);
    if commonest < 2 || empty * 4 < commonest * 5 { Err(ReadError::NoBoard) } else { Ok(found) }
}

/// The board in `block`, with its colours lettered in reading order.
fn extract(survey: &ColourSurvey, block: &CellRect) -> Result<FoundTiles, ReadError> {
    let mut order = Vec::new();
    for cell in block.cells() {
        match survey.kind(cell) {
            CellKind::Tile(colour) if !order.contains(&colour) => order.push(colour),
            _ => {}
        }
    }
    if order.len() > CONFIG.max_colours {
        return Err(ReadError::TooManyColours { found: order.len(), most: CONFIG.max_colours });
    }
    let board = Board::from_fn(block.size(), |cell| {
        let kind = survey.kind(Cell::new(block.rows.start + cell.row, block.cols.start + cell.col));
        order.iter().position(|&colour| CellKind::Tile(colour) == kind).and_then(Colour::new)
    });
    let colours = order.iter().map(|&colour| survey.colours[colour].clone()).collect();
    Ok(FoundTiles { board: board.ok_or(ReadError::NoBoard)?, watch: TilesWatch::new(survey, block, colours) })
}
