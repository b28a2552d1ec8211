//! Finds the board: tries each classic frame and each lattice, and settles where its edges are.

use super::profile::PROFILE;
use super::survey::{Kind, Survey};
use super::watch::Watch;
use super::{Board, Colour};
use crate::games::{Pick, ReadError};
use crate::geometry::{Cell, CellRect, Frame, Grid, PixelPos, Size};
use crate::vision::blobs::Edges;
use crate::vision::lattice;

/// A lattice with fewer blobs is not worth a survey.
const MIN_BLOBS: usize = 12;
/// How many times longer than wide a cell may be.
const MAX_STRETCH: f32 = 1.3;
/// How many cells from the first one a picked corner may be: people click the frame's corner too.
const PICK_REACH: f32 = 4.0;
/// Tiles this dense reach every edge of their board.
const FRESH_DENSITY: f32 = 0.3;
/// Two colours of piece on a grid are some other game.
const MIN_COLOURS: usize = 3;

/// A board, and how it looked.
pub struct Found {
    pub board: Board,
    pub watch: Watch,
}

/// The board in `frame`, at `pick` if there is one.
pub fn find(frame: &Frame, pick: Option<Pick>) -> Result<Found, ReadError> {
    let dragged = match pick {
        Some(Pick::Area(area)) => Some(Grid::filling(area, PROFILE.size)),
        _ => None,
    };
    let near_pick = |grid: &Grid| match pick {
        Some(Pick::Area(area)) => grid.bounds().intersection(area).is_some(),
        _ => true,
    };
    let known = PROFILE.framed_grids(frame).map(|grid| (grid, true));
    let guessed = lattices(frame).chain(dragged).map(|grid| (grid, false));
    first_found(known.chain(guessed).filter(|(grid, _)| near_pick(grid)), |(grid, is_whole)| {
        let survey = Survey::of(frame, &grid, PROFILE.size)?;
        let field = Field::of(&survey)?;
        let framed =
            field.placements(PROFILE.size).find(|block| is_whole && survey.grid.part(block).coincides_with(&grid));
        let block = framed.map_or_else(|| field.settle(pick), Ok)?;
        let reach = |grid: Grid| PICK_REACH * grid.cell_w;
        match pick {
            Some(Pick::Corner(corner)) if field.distance(&block, corner) > reach(survey.grid) => {
                Err(ReadError::NoBoard)
            }
            _ => playable(&survey, &block),
        }
    })
}

/// The board of an interrupted game: one of the `expected` positions anywhere, or any position in
/// the same place. Another board elsewhere is someone else's game.
pub fn find_again(frame: &Frame, was: &Watch, expected: &[Board]) -> Result<Found, ReadError> {
    let size = was.grid.size();
    first_found(std::iter::once(was.grid).chain(lattices(frame)), |grid| {
        let survey = Survey::of(frame, &grid, size)?;
        let field = Field::of(&survey)?;
        let boards = || field.placements(size).filter_map(|block| extract(&survey, &block).ok());
        let found = boards()
            .find(|found| expected.iter().any(|board| board.is_like(&found.board)))
            .or_else(|| boards().find(|found| found.watch.grid.coincides_with(&was.grid)));
        // A dialog's veil leaves the board readable, but takes the clicks.
        found.filter(|found| found.watch.has_colours_of(was)).ok_or(ReadError::NoBoard)
    })
}

fn lattices(frame: &Frame) -> impl Iterator<Item = Grid> {
    let edges = std::iter::once_with(|| Edges::of(frame));
    let all =
        edges.flat_map(|edges| lattice::THRESHOLDS.into_iter().flat_map(move |t| lattice::among(&edges.blobs(t))));
    all.filter(|lattice| lattice.members.len() >= MIN_BLOBS).map(|lattice| lattice.grid).filter(|grid| {
        grid.cell_w.max(grid.cell_h) <= MAX_STRETCH * grid.cell_w.min(grid.cell_h)
            && grid.cols.max(grid.rows) <= Board::MAX_SIDE + 4
    })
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

/// The block of a survey with the most tiles and nothing foreign. The board lies within it.
struct Field<'a> {
    survey: &'a Survey,
    clean: CellRect,
    /// The smallest block that holds its tiles.
    tiles: Option<CellRect>,
}

impl<'a> Field<'a> {
    fn of(survey: &'a Survey) -> Result<Self, ReadError> {
        let Size { cols, rows } = survey.grid.size();
        let mut best = ((0, 0), None);
        for top in 0..rows {
            // For each column, its tiles from `top` down, until something foreign comes.
            let mut columns = vec![Some(0); cols];
            for row in top..rows {
                for (col, tiles) in columns.iter_mut().enumerate() {
                    let kind = survey.kind(Cell::new(row, col));
                    *tiles = tiles.filter(|_| kind != Kind::Foreign).map(|n| n + usize::from(kind != Kind::Empty));
                }
                let mut left = 0;
                for run in columns.split(Option::is_none) {
                    let block = CellRect { rows: top..row + 1, cols: left..left + run.len() };
                    let worth = (run.iter().flatten().sum::<usize>(), block.size().area());
                    if worth > best.0 {
                        best = (worth, Some(block));
                    }
                    left += run.len() + 1;
                }
            }
        }
        let clean = best.1.ok_or(ReadError::NoBoard)?;
        let tiles = CellRect::around(clean.cells().filter(|&cell| survey.is_tile(cell)));
        Ok(Self { survey, clean, tiles })
    }

    /// Every way that a board of `size` fits the field and holds all its tiles.
    fn placements(&self, size: Size) -> impl Iterator<Item = CellRect> {
        self.clean.cells().map(move |first| CellRect::at(first, size)).filter(|block| {
            let last = |block: &CellRect| Cell::new(block.rows.end - 1, block.cols.end - 1);
            let first = |block: &CellRect| Cell::new(block.rows.start, block.cols.start);
            self.clean.contains(last(block))
                && self.tiles.as_ref().is_none_or(|tiles| block.contains(first(tiles)) && block.contains(last(tiles)))
        })
    }

    fn distance(&self, block: &CellRect, corner: PixelPos) -> f32 {
        self.survey.grid.part(block).point(0.0, 0.0).distance(corner)
    }

    /// Where the board begins and ends.
    fn settle(&self, pick: Option<Pick>) -> Result<CellRect, ReadError> {
        let tiles = self.tiles.clone().ok_or(ReadError::NoBoard)?;
        let mut usual: Vec<CellRect> = self.placements(PROFILE.size).collect();
        if usual.len() > 1 {
            let pattern = self.pattern();
            let even = |outer: &std::ops::Range<usize>, inner: &std::ops::Range<usize>| {
                inner.start - outer.start == outer.end - inner.end && inner.start - outer.start <= 1
            };
            let fixed = |axis: fn(&CellRect) -> &std::ops::Range<usize>, block: &CellRect| {
                usual.iter().all(|other| axis(other) == axis(block)) || even(axis(&pattern), axis(block))
            };
            let centred = usual.iter().find(|block| fixed(|b| &b.rows, block) && fixed(|b| &b.cols, block));
            usual = centred.map_or_else(|| usual.clone(), |block| vec![block.clone()]);
        }
        if let [only] = usual.as_slice() {
            return Ok(only.clone());
        }
        self.check_nothing_is_cut_off(pick)?;
        let count = tiles.cells().filter(|&cell| self.survey.is_tile(cell)).count();
        let fresh = count as f32 >= FRESH_DENSITY * tiles.size().area() as f32;
        let nearly_usual = !usual.is_empty() && tiles.size().area() * 5 >= PROFILE.size.area() * 4;
        if tiles.size().area() < PROFILE.min_cells && (fresh || usual.is_empty()) {
            return Err(if count >= MIN_BLOBS {
                ReadError::TooSmall { size: tiles.size() }
            } else {
                ReadError::NoBoard
            });
        }
        let colours = self.colour_counts(&tiles);
        if colours.len() < MIN_COLOURS && pick.is_none() {
            return Err(ReadError::NoBoard);
        }
        let nearest =
            |corner| usual.iter().min_by(|a, b| self.distance(a, corner).total_cmp(&self.distance(b, corner)));
        match pick {
            Some(_) if fresh && !nearly_usual => Ok(tiles),
            Some(Pick::Corner(corner)) => Ok(nearest(corner).cloned().unwrap_or(tiles)),
            Some(Pick::Area(area)) => Ok(nearest(area.min()).cloned().unwrap_or(tiles)),
            // Tiles go in pairs, so an odd count is the sign of a board that is partly hidden.
            None if fresh && !nearly_usual && colours.iter().all(|count| count % 2 == 0) => Ok(tiles),
            None => Err(ReadError::EdgesInDoubt),
        }
    }

    /// The field with the lines beside it in which its pattern of empty cells goes on under a timer
    /// or a score. Games that draw such a margin put the board in the middle of it.
    fn pattern(&self) -> CellRect {
        let CellRect { rows, cols } = self.clean.clone();
        let size = self.survey.grid.size();
        let goes_on = |line: CellRect| {
            let empty: Vec<bool> = line.cells().map(|cell| self.survey.kind(cell) == Kind::Empty).collect();
            usize::from(empty.windows(2).filter(|pair| pair[0] && pair[1]).count() * 5 >= empty.len())
        };
        let row = |at: Option<usize>| {
            at.filter(|&at| at < size.rows).map_or(0, |at| goes_on(CellRect { rows: at..at + 1, cols: cols.clone() }))
        };
        let col = |at: Option<usize>| {
            at.filter(|&at| at < size.cols).map_or(0, |at| goes_on(CellRect { rows: rows.clone(), cols: at..at + 1 }))
        };
        CellRect {
            rows: rows.start - row(rows.start.checked_sub(1))..rows.end + row(Some(rows.end)),
            cols: cols.start - col(cols.start.checked_sub(1))..cols.end + col(Some(cols.end)),
        }
    }

    /// Tiles of the field's colours outside it mean that something lies across the board.
    fn check_nothing_is_cut_off(&self, pick: Option<Pick>) -> Result<(), ReadError> {
        let survey = self.survey;
        let picked = |cell: Cell| !matches!(pick, Some(Pick::Area(area)) if !area.contains(survey.grid.centre(cell)));
        let inside: Vec<Kind> = self.clean.cells().map(|cell| survey.kind(cell)).collect();
        let ours = |&cell: &Cell| survey.is_tile(cell) && inside.contains(&survey.kind(cell)) && picked(cell);
        let tiles = survey.grid.size().cells().filter(ours);
        match CellRect::around(tiles.clone()) {
            Some(all) if tiles.clone().any(|cell| !self.clean.contains(cell)) => {
                if tiles.count() < MIN_BLOBS || all.size().area() < PROFILE.min_cells {
                    return Err(ReadError::NoBoard);
                }
                let foreign = all.cells().filter(|&cell| survey.kind(cell) == Kind::Foreign);
                let cells = foreign.map(|cell| Cell::new(cell.row - all.rows.start, cell.col - all.cols.start));
                Err(ReadError::Covered { grid: survey.grid.part(&all), cells: cells.collect() })
            }
            _ => Ok(()),
        }
    }

    fn colour_counts(&self, block: &CellRect) -> Vec<usize> {
        let count = |colour| block.cells().filter(|&cell| self.survey.kind(cell) == Kind::Tile(colour)).count();
        (0..self.survey.colours.len()).map(count).filter(|&count| count > 0).collect()
    }
}

/// The board in `block`, if a game could have dealt it.
fn playable(survey: &Survey, block: &CellRect) -> Result<Found, ReadError> {
    let found = extract(survey, block)?;
    let mut counts = [0; Colour::COUNT];
    found.board.tiles().for_each(|(_, colour)| counts[colour.index()] += 1);
    let empty = block.size().area() - found.board.tile_count();
    // On a grid with no empty cell, the commonest colour of tile would be taken for the empty one.
    let commonest = counts.into_iter().max().unwrap_or(0);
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
