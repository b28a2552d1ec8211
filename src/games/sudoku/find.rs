//! Finds the 9 x 9 cells of a puzzle in a picture.
//!
//! Lattices come from the cells' own areas and, where those are missing or textured, from the
//! digits. A lattice may take in a keypad or labels, or miss a borderless rim. So every block of
//! 9 x 9 on it is scored by its cells, its digits and its box lines, and the best must win clearly.

use std::cell::RefCell;
use std::ops::Range;

use super::PROFILE;
use super::read::{Print, Sheet, spot};
use super::rules::{Board, SIZE};
use crate::games::{Pick, ReadError};
use crate::geometry::{Cell, CellRect, Frame, Grid, PixelPos, PixelRect, Size};
use crate::vision::digits::{self, Content, Guess};
use crate::vision::edges::Edges;
use crate::vision::glyphs;
use crate::vision::lattice::Lattice;
use crate::vision::probe::Axis;
use crate::vision::rulings;
use crate::vision::stats::middle;

/// The least side of a cell, in pixels, that leaves room for a readable digit.
const MIN_CELL: f32 = 13.0;
/// How many times longer than wide a cell may be.
const MAX_ASPECT: f32 = 1.5;
/// The fewest cells of a lattice that are worth reading.
const MIN_MEMBERS: usize = 10;
/// The rows or columns of such a lattice: most of a board, up to a board with a keypad or labels.
const SPANS: std::ops::RangeInclusive<usize> = 6..=15;
/// With this many members a lattice is as good as whole, and of two whole ones the larger is tried first.
const WHOLE_MEMBERS: usize = 45;
/// A lattice with this share of its cells as members is a real grid, and no chance pattern over something else.
const SOLID: f32 = 0.6;
/// Of the lattices found in one way, so many of the likeliest are read. A screen of icons has dozens.
const MAX_TRIED: usize = 4;
/// How far apart two fits of one cell may be, in cells, and still read the same.
const SAME_CELL: f32 = 0.1;
/// How far a board's edge may lie outside the picture, in cells.
const OVERHANG: f32 = 0.3;
/// How far a picked corner or edge may be from the board's, in cells.
const PICK_SLACK: f32 = 1.5;

/// What a block earns for each cell that is part of the lattice. A digit earns 1.
const MEMBER_SCORE: f32 = 0.5;
/// What it loses for each digit in conflict, and each cell that holds something else.
const FAULT_SCORE: f32 = 1.5;
/// What it earns, each way, for box lines that are far heavier than the rest.
const BOX_SCORE: f32 = 10.0;
/// The lead over the next block that leaves no doubt.
const CLEAR_LEAD: f32 = 3.0;
/// With no more cells in doubt than this, a whole lattice is the board, and no other is tried.
const FEW_DOUBTFUL: usize = 4;
/// With more cells in doubt than this, the grid holds something other than a puzzle's digits.
const MAX_DOUBTFUL: usize = 20;
/// A puzzle shows at least this many different digits. A proper one shows 8.
const MIN_DIFFERENT: usize = 6;
/// With more than this share of its digits in conflict, a grid of numbers is not a puzzle.
const MAX_CONFLICTING: f32 = 0.6;

/// The puzzle in `frame`, at `pick` if there is one.
///
/// # Errors
/// Why nothing there is a playable board.
pub fn board(frame: &Frame, pick: Option<Pick>) -> Result<Sheet, ReadError> {
    let edges = Edges::of(frame);
    let by_cells = edges.layers().map(|layer| layer.lattices().to_vec());
    // Where a real grid has turned out to hold no digits, as a board for stones does, nothing is read again.
    let barren = RefCell::new(Vec::<Lattice>::new());
    let is_barren = |pos: PixelPos| pick.is_none() && barren.borrow().iter().any(|lattice| is_among(lattice, pos));
    let near_pick = |rect: PixelRect| match pick {
        Some(Pick::Area(area)) => area.grown(rect.height as f32).contains(rect.centre()),
        _ => !is_barren(rect.centre()),
    };
    let by_digits =
        edges.outlines().map(|outlines| glyphs::lattices(&glyphs::find(frame, outlines, near_pick)).collect());
    let by_hand = pick.and_then(|pick| match pick {
        Pick::Area(area) => Some(vec![Lattice { grid: Grid::filling(area, SIZE), members: SIZE.cells().collect() }]),
        Pick::Corner(_) => None,
    });
    let (most, mut fruitless) = (if pick.is_some() { usize::MAX } else { MAX_TRIED }, Vec::<Grid>::new());
    let mut best: Result<Sheet, ReadError> = Err(ReadError::NoBoard);
    for lattice in
        by_cells.chain(by_digits).chain(by_hand).flat_map(|lattices| promising(lattices).into_iter().take(most))
    {
        if is_barren(lattice.grid.bounds().centre()) || fruitless.iter().any(|tried| has_cells_of(tried, &lattice.grid))
        {
            continue;
        }
        let Some(survey) = Survey::of(frame, &lattice) else {
            let (members, cells) = (lattice.members.len(), lattice.grid.size().area());
            barren
                .borrow_mut()
                .extend((members >= WHOLE_MEMBERS && members as f32 >= SOLID * cells as f32).then_some(lattice));
            continue;
        };
        let found = in_survey(frame, &survey, pick);
        fruitless.extend((pick.is_none() && matches!(found, Err(ReadError::NoBoard))).then_some(survey.grid));
        match (found, &best) {
            // Trying other fits of the same cells until one is free of doubt would only hide the doubt.
            (Ok(sheet), _)
                if sheet.doubtful().count() == 0
                    || (lattice.members.len() >= WHOLE_MEMBERS && sheet.doubtful().count() <= FEW_DOUBTFUL) =>
            {
                return Ok(sheet);
            }
            (Ok(sheet), Ok(known)) if sheet.doubtful().count() >= known.doubtful().count() => {}
            (Ok(sheet), _) => best = Ok(sheet),
            (Err(error), Err(ReadError::NoBoard)) => best = Err(error),
            (Err(_), _) => {}
        }
    }
    best
}

/// Those of `lattices` that could be a board, the likeliest first.
fn promising(mut lattices: Vec<Lattice>) -> Vec<Lattice> {
    lattices.retain(|Lattice { grid, members }| {
        members.len() >= MIN_MEMBERS
            && [grid.cols, grid.rows].iter().all(|span| SPANS.contains(span))
            && grid.pitch() >= MIN_CELL
            && grid.aspect() <= MAX_ASPECT
    });
    lattices.sort_by_key(|lattice| {
        std::cmp::Reverse((lattice.members.len().min(WHOLE_MEMBERS), lattice.grid.cell_w as u32))
    });
    lattices
}

/// Whether the cells of `part` are all but exactly cells of `whole`, so that reading them would tell nothing new.
fn has_cells_of(whole: &Grid, part: &Grid) -> bool {
    [Cell::new(0, 0), Cell::new(part.rows - 1, part.cols - 1)].map(|corner| part.centre(corner)).into_iter().all(
        |centre| {
            whole.cell_at(centre).is_some_and(|cell| whole.centre(cell).distance(centre) <= SAME_CELL * whole.pitch())
        },
    ) && (whole.pitch() / part.pitch() - 1.0).abs() <= SAME_CELL
}

/// Whether `pos` is on a member of `lattice`, or next to one.
fn is_among(lattice: &Lattice, pos: PixelPos) -> bool {
    let is_near = |a: Cell, b: Cell| a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1;
    lattice.grid.cell_at(pos).is_some_and(|cell| lattice.members.iter().any(|&member| is_near(member, cell)))
}

fn in_survey(frame: &Frame, survey: &Survey, pick: Option<Pick>) -> Result<Sheet, ReadError> {
    let firsts = Size { cols: survey.grid.cols - 8, rows: survey.grid.rows - 8 }.cells();
    let mut blocks: Vec<_> =
        firsts.map(|first| CellRect::at(first, SIZE)).map(|block| (survey.score(&block), block)).collect();
    blocks.retain(|(_, block)| pick.is_none_or(|pick| is_picked(&survey.grid.part(block), pick)));
    blocks.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (score, block) = blocks.first().ok_or(ReadError::NoBoard)?;
    let (grid, guesses) = (survey.grid.part(block), block.cells().map(|cell| survey.guess(cell)).collect::<Vec<_>>());
    if !is_puzzle(&survey.board(block)) {
        return Err(ReadError::NoBoard);
    }
    let corners = [OVERHANG, 9.0 - OVERHANG].map(|inset| grid.point(inset, inset));
    if blocks.get(1).is_some_and(|(second, _)| score - second < CLEAR_LEAD)
        || !corners.into_iter().all(|corner| frame.rect().contains(corner))
    {
        return Err(ReadError::EdgesInDoubt);
    }
    let sheet = Sheet::from_guesses(frame, grid, &guesses);
    let mut cells = sheet.covered(frame);
    if sheet.doubtful().count() > MAX_DOUBTFUL {
        cells = sheet.doubtful().map(|at| SIZE.cell(at)).collect();
    }
    if cells.is_empty() { Ok(sheet) } else { Err(ReadError::Covered { grid, cells }) }
}

fn is_picked(grid: &Grid, pick: Pick) -> bool {
    let near = |picked, cells: f32| grid.point(cells, cells).distance(picked) <= PICK_SLACK * grid.cell_w;
    match pick {
        Pick::Corner(corner) => near(corner, 0.0),
        // The rectangle may take in much besides the board, but may cut off little of it.
        Pick::Area(area) => [0.5, 8.5].iter().all(|&at| area.grown(0.5 * grid.cell_w).contains(grid.point(at, at))),
    }
}

fn is_puzzle(board: &Board) -> bool {
    let digits = board.filled().count();
    digits >= PROFILE.fewest_digits
        && (1..=9).filter(|digit| board.0.contains(digit)).count() >= MIN_DIFFERENT
        && board.conflicts().len() as f32 <= MAX_CONFLICTING * digits as f32
}

/// What is known of a lattice and of the cells around it.
struct Survey {
    /// Large enough for every block that is worth scoring.
    grid: Grid,
    members: Vec<bool>,
    guesses: Vec<Guess>,
    /// The digit that each cell surely holds at full size, or 0.
    digits: Vec<u8>,
    /// The typical weight of each line between columns, and between rows.
    lines: [Vec<f32>; 2],
}

impl Survey {
    /// `None` if the lattice's own cells hold too few digits to go on.
    fn of(frame: &Frame, lattice: &Lattice) -> Option<Self> {
        let [cols, rows] = [lattice.grid.cols, lattice.grid.rows].map(|span| 9usize.saturating_sub(span) + 1);
        let grid = lattice.grid.grown(Size { cols, rows });
        let (size, own) = (grid.size(), CellRect::at(Cell::new(rows, cols), lattice.grid.size()));
        let mut guesses: Vec<_> = size.cells().map(|cell| Guess::blank(grid.centre(cell))).collect();
        // A board on the lattice has most of its cells among the middle 9 x 9, and so some digit.
        let middle_of = |span: &Range<usize>| {
            span.start + span.len().saturating_sub(9) / 2..span.end - span.len().saturating_sub(9) / 2
        };
        let heart = CellRect { rows: middle_of(&own.rows), cols: middle_of(&own.cols) };
        let ring = |cell: Cell| usize::from(!heart.contains(cell)) + usize::from(!own.contains(cell));
        for (outwards, fewest) in [1, PROFILE.fewest_digits / 2, 0].into_iter().enumerate() {
            let wanted = |&cell: &Cell| ring(cell) == outwards && frame.rect().contains(grid.centre(cell));
            let cells = size.cells().filter(wanted);
            for (cell, guess) in cells.clone().zip(digits::read(frame, cells.map(|cell| spot(&grid, cell)))) {
                guesses[size.index(cell)] = guess;
            }
            if guesses.iter().filter_map(|guess| guess.digit(PROFILE.confidence)).count() < fewest {
                return None;
            }
        }
        let in_own: Vec<_> = own.cells().map(|cell| guesses[size.index(cell)]).collect();
        let print = Print::of(&lattice.grid, &in_own);
        let digits =
            guesses.iter().map(|&guess| print.judge(guess)).map(|seen| if seen.is_sure() { seen.digit } else { 0 });
        let mut members = vec![false; size.area()];
        lattice.members.iter().for_each(|cell| members[size.index(Cell::new(cell.row + rows, cell.col + cols))] = true);
        let lines = [(Axis::Down, size.cols, own.rows), (Axis::Across, size.rows, own.cols)];
        let lines = lines.map(|(axis, count, beside)| {
            let weights =
                |line| beside.clone().filter_map(move |along| rulings::weight(frame, &grid, axis, line, along));
            (0..=count).map(|line| middle(weights(line))).collect()
        });
        Some(Self { grid, members, digits: digits.collect(), guesses, lines })
    }

    fn guess(&self, cell: Cell) -> Guess {
        self.guesses[self.grid.size().index(cell)]
    }

    fn board(&self, block: &CellRect) -> Board {
        let mut board = Board::EMPTY;
        board
            .0
            .iter_mut()
            .zip(block.cells())
            .for_each(|(digit, cell)| *digit = self.digits[self.grid.size().index(cell)]);
        board
    }

    fn score(&self, block: &CellRect) -> f32 {
        let board = self.board(block);
        let members = block.cells().filter(|&cell| self.members[self.grid.size().index(cell)]).count();
        let strange = block.cells().filter(|&cell| self.guess(cell).best() == Content::Other).count();
        let boxes = boxiness(&self.lines[0][block.cols.start..]) + boxiness(&self.lines[1][block.rows.start..]);
        board.filled().count() as f32 + MEMBER_SCORE * members as f32 + BOX_SCORE * boxes
            - FAULT_SCORE * (board.conflicts().len() + strange) as f32
    }
}

/// From 1 where the third and sixth of `lines` far outweigh the others, to -1 where others outweigh them.
fn boxiness(lines: &[f32]) -> f32 {
    /// A weight that is small for a line, so that noise where there is none decides nothing.
    const NOISE: f32 = 10.0;
    let [first, second, boxes] = [[1, 4, 7].as_slice(), &[2, 5, 8], &[3, 6]]
        .map(|set| set.iter().map(|&line| lines[line]).sum::<f32>() / set.len() as f32);
    let others = first.max(second);
    (boxes - others) / (boxes.max(others) + NOISE)
}
