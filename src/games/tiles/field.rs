//! Settles where a board begins and ends among the cells of a survey.

use std::ops::Range;

use super::config::CONFIG;
use super::survey::{CellKind, ColourSurvey};
use crate::games::{Direction, Pick, ReadError};
use crate::geometry::{Cell, CellRect, Frame, PixelPos, Size};
use crate::vision::surround::is_framed;

/// With fewer tiles, nothing is said to be a covered or a small board.
const MIN_TILES: usize = 12;
/// Tiles this dense reach every edge of their board.
const FRESH_DENSITY: f32 = 0.3;
/// A board with odd counts has this many times more empty cells than tiles of any colour. Otherwise it is
/// some other game, whose commonest piece has been taken for the empty cell.
const EMPTY_OVER_COLOUR: usize = 2;
/// Two colours of piece on a grid are some other game.
const MIN_COLOURS: usize = 3;

type BlockSide = fn(&CellRect) -> &Range<usize>;
const ROWS: BlockSide = |block| &block.rows;
const COLS: BlockSide = |block| &block.cols;

/// The block of a survey with the most tiles and nothing foreign. The board lies within it.
pub struct ClearArea<'a> {
    survey: &'a ColourSurvey,
    clean: CellRect,
    /// The smallest block that holds its tiles.
    tiles: Option<CellRect>,
}

impl<'a> ClearArea<'a> {
    pub fn of(survey: &'a ColourSurvey) -> Result<Self, ReadError> {
        let Size { cols, rows } = survey.grid.size();
        let mut best = ((0, 0), None);
        for top in 0..rows {
            // For each column, its tiles from `top` down, until something foreign comes.
            let mut columns = vec![Some(0); cols];
            for row in top..rows {
                for (col, tiles) in columns.iter_mut().enumerate() {
                    let kind = survey.kind(Cell::new(row, col));
                    *tiles =
                        tiles.filter(|_| kind != CellKind::Foreign).map(|n| n + usize::from(kind != CellKind::Empty));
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
    pub fn placements(&self, size: Size) -> impl Iterator<Item = CellRect> {
        let blocks = self.clean.cells().map(move |first| CellRect::at(first, size));
        blocks.filter(|block| self.clean.holds(block) && self.tiles.as_ref().is_none_or(|tiles| block.holds(tiles)))
    }

    /// How far the top-left corner of `block` is from `corner`.
    pub fn distance(&self, block: &CellRect, corner: PixelPos) -> f32 {
        self.survey.grid.part(block).point(0.0, 0.0).distance(corner)
    }

    /// Where the board begins and ends, given the `size` that is usual.
    pub fn settle(&self, frame: &Frame, size: Size, pick: Option<Pick>) -> Result<CellRect, ReadError> {
        let tiles = self.tiles.clone().ok_or(ReadError::NoBoard)?;
        let usual: Vec<CellRect> = self.placements(size).collect();
        let colours = self.colour_counts(&tiles);
        // Tiles go in pairs, so an odd count is the sign of a board that is partly hidden.
        let paired = colours.iter().all(|count| count % 2 == 0);
        let is_shown =
            |block: &CellRect| self.shows_edges_of(block, &usual, paired) && !self.has_tiles_beside(block, &tiles);
        if let Some(block) = usual.iter().find(|&block| *block == tiles || is_shown(block)) {
            return Ok(block.clone());
        }
        self.check_nothing_is_cut_off(pick)?;
        let count: usize = colours.iter().sum();
        let fresh = count as f32 >= FRESH_DENSITY * tiles.size().area() as f32;
        let nearly_usual = !usual.is_empty() && tiles.size().area() * 5 >= size.area() * 4;
        if tiles.size().area() < CONFIG.min_cells && (fresh || usual.is_empty()) {
            return Err(if count >= MIN_TILES {
                ReadError::TooSmall { size: tiles.size() }
            } else {
                ReadError::NoBoard
            });
        }
        if colours.len() < MIN_COLOURS && pick.is_none() {
            return Err(ReadError::NoBoard);
        }
        let is_whole = || {
            colours.iter().all(|&own| EMPTY_OVER_COLOUR * own <= tiles.size().area() - count)
                && is_framed(frame, &self.survey.grid.part(&tiles))
        };
        let nearest =
            |corner| usual.iter().min_by(|a, b| self.distance(a, corner).total_cmp(&self.distance(b, corner)));
        match pick {
            Some(_) if fresh && !nearly_usual => Ok(tiles),
            Some(Pick::Corner(corner)) => Ok(nearest(corner).cloned().unwrap_or(tiles)),
            Some(Pick::Area(area)) => Ok(nearest(area.min()).cloned().unwrap_or(tiles)),
            None if fresh && !nearly_usual && (paired || is_whole()) => Ok(tiles),
            None => Err(ReadError::EdgesInDoubt),
        }
    }

    /// Whether the empty cells around the tiles show that the board is `block`, of all the `usual`
    /// placements.
    fn shows_edges_of(&self, block: &CellRect, usual: &[CellRect], paired: bool) -> bool {
        let pattern = self.pattern();
        let margin = |axis: BlockSide| {
            let (before, after) = (axis(block).start - axis(&pattern).start, axis(&pattern).end - axis(block).end);
            (before == after && before <= 1).then_some(before)
        };
        let settled = |axis: BlockSide| margin(axis).is_some() || usual.iter().all(|other| axis(other) == axis(block));
        let centred = margin(ROWS).is_some() && margin(ROWS) == margin(COLS);
        let cells_show = self.survey.ground.is_checkered() || self.survey.core.holds(block);
        *block == self.clean && paired || centred || cells_show && paired && settled(ROWS) && settled(COLS)
    }

    /// Whether tiles of the board's colours lie just outside `block`, on a side that a board with all of `tiles` could
    /// reach. A hover mark in an outer line shuts that line out, and the margin opposite would take its place.
    fn has_tiles_beside(&self, block: &CellRect, tiles: &CellRect) -> bool {
        let inside: Vec<CellKind> = tiles.cells().map(|cell| self.survey.kind(cell)).collect();
        let is_ours = |cell| self.survey.is_tile(cell) && inside.contains(&self.survey.kind(cell));
        let size = self.survey.grid.size();
        let shifts = Direction::ALL.map(|way| size.step(Cell::new(block.rows.start, block.cols.start), way.step()));
        let shifted = shifts.into_iter().flatten().map(|first| CellRect::at(first, block.size()));
        let mut beside = shifted.filter(|shifted| shifted.holds(tiles)).flat_map(|shifted| shifted.cells());
        beside.any(|cell| size.contains(cell) && !block.contains(cell) && is_ours(cell))
    }

    /// The field with the lines beside it in which its pattern of empty cells goes on under a timer
    /// or a score. Games that draw such a margin put the board in the middle of it.
    fn pattern(&self) -> CellRect {
        let CellRect { rows, cols } = self.clean.clone();
        let size = self.survey.grid.size();
        let goes_on = |line: CellRect| {
            let empty: Vec<bool> = line.cells().map(|cell| self.survey.kind(cell) == CellKind::Empty).collect();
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
        let inside: Vec<CellKind> = self.clean.cells().map(|cell| survey.kind(cell)).collect();
        let ours = |&cell: &Cell| survey.is_tile(cell) && inside.contains(&survey.kind(cell)) && picked(cell);
        let tiles = survey.grid.size().cells().filter(ours);
        match CellRect::around(tiles.clone()) {
            Some(all) if tiles.clone().any(|cell| !self.clean.contains(cell)) => {
                if tiles.count() < MIN_TILES || all.size().area() < CONFIG.min_cells {
                    return Err(ReadError::NoBoard);
                }
                let foreign = all.cells().filter(|&cell| survey.kind(cell) == CellKind::Foreign);
                let cells = foreign.map(|cell| Cell::new(cell.row - all.rows.start, cell.col - all.cols.start));
                Err(ReadError::Covered { grid: survey.grid.part(&all), cells: cells.collect() })
            }
            _ => Ok(()),
        }
    }

    fn colour_counts(&self, block: &CellRect) -> Vec<usize> {
        let count = |colour| block.cells().filter(|&cell| self.survey.kind(cell) == CellKind::Tile(colour)).count();
        (0..self.survey.colours.len()).map(count).filter(|&count| count > 0).collect()
    }
}
