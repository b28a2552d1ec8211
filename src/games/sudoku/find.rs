//! Finds the 9 x 9 cells of a puzzle in a picture.
//!
//! Lattices come from the cells' own areas and, where those are missing or textured, from the
//! digits. A lattice may take in a keypad or labels, or miss a borderless rim. So every block of
//! 9 x 9 on it is scored by its cells, its digits and its box lines, and the best must win clearly.

use std::ops::Range;

use super::board::{Board, SIZE};
use super::config::CONFIG;
use super::read::{MAX_HIDDEN, Print, Sheet, spot};
use crate::games::{Found, Pick, ReadError, Reading, Search, is_picked};
use crate::geometry::{Cell, CellRect, Frame, Grid, Size};
use crate::vision::digits::{self, Content, Guess};
use crate::vision::grids::{Basis, Candidate, GridQuery, LatticeLimits, Source};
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

pub fn grids(search: &Search) -> GridQuery {
    let given = search.earlier.map(Source::Given).or(search.dragged(SIZE));
    GridQuery {
        sources: [Source::Cells, Source::Digits].into_iter().chain(given).collect(),
        min_pitch: MIN_CELL,
        lattices: LatticeLimits {
            min_members: MIN_MEMBERS,
            whole_members: WHOLE_MEMBERS,
            spans: SPANS,
            max_aspect: MAX_ASPECT,
            most: if search.options.pick.is_some() { usize::MAX } else { MAX_TRIED },
        },
    }
}

/// The puzzle at `candidate`.
///
/// # Errors
/// Why nothing there is a playable board.
pub fn learn(candidate: &Candidate, search: &Search) -> Result<Found<Sheet>, ReadError> {
    let members = if let Basis::Members(members) = &candidate.basis { members.clone() } else { SIZE.cells().collect() };
    let lattice = Lattice { grid: candidate.grid, members };
    let (is_whole, is_unaided) = (lattice.members.len() >= WHOLE_MEMBERS, search.options.pick.is_none());
    let Some(survey) = DigitSurvey::of(search.frame, &lattice) else {
        // A real grid with no digits is something like a board for stones.
        if is_unaided && is_whole && lattice.members.len() as f32 >= SOLID * lattice.grid.size().area() as f32 {
            search.rule_out_digits_on(lattice);
        }
        return Err(ReadError::NoBoard);
    };
    let (found, tried) = (in_survey(search.frame, &survey, search.options.pick), survey.grid);
    if is_unaided && matches!(found, Err(ReadError::NoBoard)) {
        search.rule_out(move |other| has_cells_of(&tried, other));
    }
    let sheet = found?;
    let doubtful: Vec<_> = sheet.doubtful().map(|at| SIZE.cell(at)).collect();
    // Trying other fits of the same cells until one is free of doubt would only hide the doubt.
    if is_whole && doubtful.len() <= FEW_DOUBTFUL && search.wants(&sheet.grid) && search.earlier.is_none() {
        search.rule_out(|_| true);
    }
    Ok(Found { reading: Reading { doubtful, ..Reading::new(sheet.grid, sheet.board().marks()) }, reader: sheet })
}

/// Whether the cells of `part` are all but exactly cells of `whole`, so that reading them would tell nothing new.
fn has_cells_of(whole: &Grid, part: &Grid) -> bool {
    [Cell::new(0, 0), Cell::new(part.rows - 1, part.cols - 1)].map(|corner| part.centre(corner)).into_iter().all(
        |centre| {
            whole.cell_at(centre).is_some_and(|cell| whole.centre(cell).distance(centre) <= SAME_CELL * whole.pitch())
        },
    ) && (whole.pitch() / part.pitch() - 1.0).abs() <= SAME_CELL
}

fn in_survey(frame: &Frame, survey: &DigitSurvey, pick: Option<Pick>) -> Result<Sheet, ReadError> {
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
    let mut sheet = Sheet::from_guesses(frame, grid, &guesses);
    let mut cells = sheet.covered(frame);
    if cells.len() <= MAX_HIDDEN && cells.iter().all(|a| cells.iter().all(|&b| a.steps_to(b) <= 1)) {
        cells.drain(..).for_each(|cell| sheet.cells[SIZE.index(cell)].confidence = 0.0);
    }
    if sheet.doubtful().count() > MAX_DOUBTFUL {
        cells = sheet.doubtful().map(|at| SIZE.cell(at)).collect();
    }
    if cells.is_empty() { Ok(sheet) } else { Err(ReadError::Covered { grid, cells }) }
}

fn is_puzzle(board: &Board) -> bool {
    let digits = board.filled().count();
    digits >= CONFIG.fewest_digits
        && (1..=9).filter(|digit| board.0.contains(digit)).count() >= MIN_DIFFERENT
        && board.conflicts().len() as f32 <= MAX_CONFLICTING * digits as f32
}

/// What is known of a lattice and of the cells around it.
struct DigitSurvey {
    /// Large enough for every block that is worth scoring.
    grid: Grid,
    members: Vec<bool>,
    guesses: Vec<Guess>,
    /// The digit that each cell surely holds at full size, or 0.
    digits: Vec<u8>,
    /// The typical weight of each line between columns, and between rows.
    lines: [Vec<f32>; 2],
}

impl DigitSurvey {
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
        for (outwards, fewest) in [1, CONFIG.fewest_digits / 2, 0].into_iter().enumerate() {
            let wanted = |&cell: &Cell| ring(cell) == outwards && frame.rect().contains(grid.centre(cell));
            let cells = size.cells().filter(wanted);
            for (cell, guess) in cells.clone().zip(digits::read(frame, cells.map(|cell| spot(&grid, cell)))) {
                guesses[size.index(cell)] = guess;
            }
            if guesses.iter().filter_map(|guess| guess.digit(CONFIG.confidence)).count() < fewest {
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
        let strange =
            block.cells().filter(|&cell| matches!(self.guess(cell).best(), Content::Other | Content::Digit(0))).count();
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
