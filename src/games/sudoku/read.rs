//! Reads the digits of a grid whose place is known.
//!
//! The network reads each cell alone. What only the whole board can tell is added here: how tall
//! its digits are, so that a smaller one is a pencil mark, and whether its box lines are whole.

use super::board::{Board, CELLS, SIZE};
use super::seen::{SAME_INK, SeenCell};
use super::specimens::Specimens;
use crate::geometry::{Cell, Frame, Grid, PixelPos};
use crate::vision::digits::{self, Colour, Content, Guess, Spot, contrast};
use crate::vision::probe::Axis;
use crate::vision::rulings;
use crate::vision::stats::middle;

/// A cell with less confidence than this is read again from other views.
const BEYOND_DOUBT: f32 = 0.995;
/// Those views: how far right and down, and how large, in cells.
const VIEWS: [[f32; 3]; 3] = [[0.0, 0.0, 0.85], [0.03, -0.03, 1.0], [-0.03, 0.03, 0.93]];
/// Where digits are lower than this share of a cell, the views close in until they are not.
const LEAST_VIEWED_HEIGHT: f32 = 0.42;
/// The closest that they get, in cells.
const CLOSEST_VIEW: f32 = 0.5;
/// The chance at which a digit counts towards the board's print.
const LIKELY: f32 = 0.6;
/// The digit that sets the board's height is this far down the list from the tallest, so that
/// neither a few enlarged digits nor any number of pencil marks decide.
const HEIGHT_RANK: usize = 7;
/// A digit lower than this share of that height is a pencil mark.
const MARK_HEIGHT: f32 = 0.64;
/// One that is taller, but lower than this share, could be either.
const FULL_HEIGHT: f32 = 0.70;
/// So could one that is lower than this share, and in the ink of the pencil marks.
const TALL: f32 = 0.88;
/// An old-style 1 or 2 has at least this share of the height.
const OLD_STYLE_HEIGHT: f32 = 0.55;
/// Box lines that are drawn beside this share of their cells are meant to be whole.
const WHOLE_LINES: f32 = 0.7;
/// A floating button hides at most so many cells.
pub const MAX_HIDDEN: usize = 4;

/// Where the network looks for `cell`.
pub fn spot(grid: &Grid, cell: Cell) -> Spot {
    Spot { centre: grid.centre(cell), width: grid.cell_w, height: grid.cell_h }
}

/// How a board draws its digits.
#[derive(Clone, Debug)]
pub struct Print {
    /// In pixels.
    height: f32,
    /// The same for 1 and 2, which are lower in old-style figures.
    low_height: f32,
    /// From the middle of a cell to the middle of its digit, in pixels.
    offset: [f32; 2],
    /// The inks of pencil marks that no tall digit has.
    mark_inks: Vec<Colour>,
}

impl Print {
    /// The print of the digits among `guesses`, which are for all cells of `grid`.
    pub fn of(grid: &Grid, guesses: &[Guess]) -> Self {
        let digits: Vec<_> =
            grid.size().cells().zip(guesses).filter(|(_, guess)| guess.digit(LIKELY).is_some()).collect();
        let mut heights: Vec<_> = digits.iter().map(|(_, guess)| guess.height).collect();
        heights.sort_by(|a, b| b.total_cmp(a));
        let height = heights.get(HEIGHT_RANK).or(heights.first()).copied().unwrap_or(0.0);
        // A proper puzzle has a 1 or a 2 among its clues, so the tallest of them is no pencil mark.
        let low = guesses.iter().filter(|guess| matches!(guess.digit(LIKELY), Some(1 | 2)));
        let low_height = low.map(|guess| guess.height).filter(|&low| low >= OLD_STYLE_HEIGHT * height).reduce(f32::max);
        let tall = digits.iter().filter(|(_, guess)| guess.height >= TALL * height);
        let offset = [|at: PixelPos| at.x, |at: PixelPos| at.y]
            .map(|axis| middle(tall.clone().map(|&(cell, guess)| axis(guess.centre) - axis(grid.centre(cell)))));
        let marks = guesses.iter().filter(|guess| guess.best() == Content::Marks).map(|guess| guess.ink);
        let mark_inks = marks.filter(|&ink| tall.clone().all(|(_, guess)| contrast(ink, guess.ink) >= SAME_INK));
        Self { height, low_height: low_height.unwrap_or(height).min(height), offset, mark_inks: mark_inks.collect() }
    }

    /// The height of the digit in `guess`, as a share of what it should be.
    fn stature(&self, guess: &Guess) -> f32 {
        guess.height / if matches!(guess.best(), Content::Digit(1 | 2)) { self.low_height } else { self.height }
    }

    /// What `guess` amounts to on a board with this print.
    pub fn judge(&self, mut guess: Guess) -> SeenCell {
        let stature = self.stature(&guess);
        if stature < MARK_HEIGHT {
            guess.demote_to_marks();
        }
        let mut seen = SeenCell::of(guess);
        let is_pencilled = self.mark_inks.iter().any(|&ink| contrast(ink, guess.ink) < SAME_INK);
        if seen.digit != 0 && stature < if is_pencilled { TALL } else { FULL_HEIGHT } {
            (seen.confidence, seen.is_undersized) = (seen.confidence / 2.0, true);
        }
        seen
    }

    /// Judges the first `guess` at `cell`, after reading it again if there is any doubt.
    pub fn confirm(&self, frame: &Frame, grid: &Grid, cell: Cell, guess: Guess) -> SeenCell {
        let first = self.judge(guess);
        if first.confidence >= BEYOND_DOUBT {
            return first;
        }
        let Spot { centre, width, height } = spot(grid, cell);
        // Up close, the middle one of several pencil marks would pass for a digit.
        let closest = if first.digit == 0 { 1.0 } else { CLOSEST_VIEW };
        let zoom = (self.height / height / LEAST_VIEWED_HEIGHT).clamp(closest, 1.0);
        let views = VIEWS.map(|[right, down, size]| Spot {
            centre: PixelPos::new(centre.x + self.offset[0] + right * width, centre.y + self.offset[1] + down * height),
            width: width * size * zoom,
            height: height * size * zoom,
        });
        let mut views: Vec<_> = digits::read(frame, views).into_iter().map(|guess| self.judge(guess).guess).collect();
        // The first view adds nothing to much closer ones.
        views.extend((zoom > 1.0 - CLOSEST_VIEW / 2.0).then_some(first.guess));
        let mut pooled = views[0].pooled(&views[1..]);
        pooled.height = middle(views.iter().map(|view| view.height));
        self.judge(pooled)
    }
}

/// All cells of a board in one picture.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Where they are.
    pub grid: Grid,
    /// How their digits are drawn.
    print: Print,
    specimens: Specimens,
    /// What they hold, in reading order.
    pub cells: Vec<SeenCell>,
}

impl Sheet {
    /// The sheet for a first guess at each cell of `grid`.
    pub fn from_guesses(frame: &Frame, grid: Grid, guesses: &[Guess]) -> Self {
        let print = Print::of(&grid, guesses);
        let cells = SIZE.cells().zip(guesses).map(|(cell, &guess)| print.confirm(frame, &grid, cell, guess));
        let mut cells: Vec<_> = cells.collect();
        Self { specimens: Specimens::settle_all(frame, &mut cells, print.height), cells, grid, print }
    }

    /// Takes a first `guess` at `cell` in a later picture.
    pub fn update(&mut self, frame: &Frame, cell: Cell, guess: Guess) {
        self.cells[SIZE.index(cell)] = self.specimens.settle(frame, self.print.confirm(frame, &self.grid, cell, guess));
    }

    /// The likeliest board.
    pub fn board(&self) -> Board {
        Board(std::array::from_fn(|at| self.cells[at].digit))
    }

    /// The cells that cannot be relied on.
    pub fn doubtful(&self) -> impl Iterator<Item = usize> {
        (0..CELLS).filter(|&at| !self.cells[at].is_sure())
    }

    /// The cells that look empty beside a break in the box lines: something blank lies over them.
    pub fn covered(&self, frame: &Frame) -> Vec<Cell> {
        let mut covered = Vec::new();
        for lines in [[3, 6], [0, 9]] {
            let (mut drawn, mut breaks) = (0, Vec::new());
            for axis in Axis::BOTH {
                for (line, along) in lines.into_iter().flat_map(|line| (0..9).map(move |along| (line, along))) {
                    match rulings::weight(frame, &self.grid, axis, line, along) {
                        Some(0.0) => breaks.push([line.max(1) - 1, line.min(8)].map(|beside| {
                            let (col, row) = axis.orient(along, beside);
                            Cell::new(row, col)
                        })),
                        Some(_) => drawn += 1,
                        None => {}
                    }
                }
            }
            if drawn as f32 >= WHOLE_LINES * (drawn + breaks.len()) as f32 {
                let is_empty = |&cell: &Cell| self.cells[SIZE.index(cell)].digit == 0;
                covered.extend(breaks.into_iter().filter(|beside| beside.iter().all(is_empty)).flatten());
            }
        }
        covered.sort_unstable();
        covered.dedup();
        covered
    }
}
