//! The one search for a board: it tries the grids that vision proposes, and keeps the best reading or the likeliest reason.

use std::cell::RefCell;

use super::{Found, Game, Options, Pick, ReadError};
use crate::geometry::{Frame, Grid, PixelPos, PixelRect, Size};
use crate::vision::grids::{self, Candidate, Source};
use crate::vision::lattice::Lattice;

/// How far a pick may be off: so many cells, or this share of the board's width if that is more.
/// People click the corner of the frame around a board too.
const REACH_CELLS: f32 = 1.5;
const REACH_SHARE: f32 = 0.18;

/// Whether a person who made `pick` could mean the board at `grid`.
pub fn is_picked(grid: &Grid, pick: Pick) -> bool {
    let (reach, board) = (reach(grid), grid.bounds());
    match pick {
        Pick::Corner(corner) => grid.point(0.0, 0.0).distance(corner) <= reach,
        // The rectangle may take in much besides the board, but may cut off little of it.
        Pick::Area(area) => area.contains(board.centre()) && area.grown(reach).intersection(board) == Some(board),
    }
}

fn reach(grid: &Grid) -> f32 {
    grid.cell_w * REACH_CELLS.max(REACH_SHARE * grid.cols as f32)
}

/// Whether the board at `grid` is the one in `place`, and not a small picture that happens to lie there.
pub fn takes_up(grid: &Grid, place: PixelRect) -> bool {
    let board = grid.bounds();
    place.contains(board.centre()) && (2 * board.width >= place.width || 2 * board.height >= place.height)
}

/// Tells of a grid that it need not be tried.
type Exclusion = Box<dyn Fn(&Grid) -> bool>;

/// One game's search of one picture.
pub struct Search<'a> {
    /// The game.
    pub game: &'static dyn Game,
    /// The picture.
    pub frame: &'a Frame,
    /// What the game is told.
    pub options: Options,
    /// Where the board has to be.
    place: Option<PixelRect>,
    /// Where the board was, if it is being found again.
    pub earlier: Option<Grid>,
    ruled_out: RefCell<Vec<Exclusion>>,
    without_digits: RefCell<Vec<Lattice>>,
}

impl<'a> Search<'a> {
    /// A search for the board that is picked in `options`, or else for any.
    pub fn new(game: &'static dyn Game, frame: &'a Frame, options: &Options) -> Self {
        let (ruled_out, without_digits) = Default::default();
        Self { game, frame, options: options.clone(), place: None, earlier: None, ruled_out, without_digits }
    }

    /// Only for a board that takes up most of `place`.
    pub fn at(self, place: PixelRect) -> Self {
        Self { place: Some(place), ..self }
    }

    /// For a board that was at `earlier`, and may have moved since it was picked.
    pub fn again(mut self, earlier: Grid) -> Self {
        self.options.pick = None;
        Self { earlier: Some(earlier), ..self }
    }

    /// The grid of `size` that fills the rectangle which the person has dragged, if they have.
    pub fn dragged(&self, size: Size) -> Option<Source> {
        let area = self.options.picked_area()?.intersection(self.frame.rect())?;
        Some(Source::Given(Grid::filling(area, size)))
    }

    /// Whether a board at `grid` is the one that is asked for.
    pub fn wants(&self, grid: &Grid) -> bool {
        self.options.pick.is_none_or(|pick| is_picked(grid, pick))
            && self.place.is_none_or(|place| takes_up(grid, place))
    }

    /// Whether the board can have `size`.
    pub fn allows(&self, size: Size) -> bool {
        self.game.allows(size) && self.options.size.is_none_or(|wanted| wanted == size || !self.game.allows(wanted))
    }

    /// Skips each later grid that `is_hopeless`.
    pub fn rule_out(&self, is_hopeless: impl Fn(&Grid) -> bool + 'static) {
        self.ruled_out.borrow_mut().push(Box::new(is_hopeless));
    }

    /// Skips the costly search for digits on `lattice`, and any grid whose middle is there.
    pub fn rule_out_digits_on(&self, lattice: Lattice) {
        self.without_digits.borrow_mut().push(lattice);
    }

    /// The first board that `learn` reads with no doubt, or else the one with the fewest doubts.
    ///
    /// # Errors
    /// The likeliest reason why there is none.
    pub fn best<R>(
        &self,
        mut learn: impl FnMut(&Candidate) -> Result<Found<R>, ReadError>,
    ) -> Result<Found<R>, ReadError> {
        let (mut best, mut reason) = (None::<Found<R>>, ReadError::NoBoard);
        let wanted = self.game.grids(self);
        let (is_near, may_hold_digit) = (|grid: &Grid| self.is_near(grid), |print| self.may_hold_digit(print));
        for candidate in grids::propose(self.frame, &wanted, &is_near, &may_hold_digit) {
            let is_hopeless = self.ruled_out.borrow().iter().any(|is_hopeless| is_hopeless(&candidate.grid));
            if is_hopeless || self.lacks_digits_at(candidate.grid.bounds().centre()) {
                continue;
            }
            let doubts = |found: &Found<R>| found.reading.doubtful.len();
            match learn(&candidate) {
                Ok(found) if !self.wants(&found.reading.grid) => {}
                Ok(found) if doubts(&found) == 0 => return Ok(found),
                Ok(found) => best = best.into_iter().chain([found]).min_by_key(doubts),
                Err(error) => reason = reason.or_likelier(error),
            }
        }
        best.ok_or(reason)
    }

    /// Whether the board that is asked for could lie on `grid`, which may run past it or stop short of it.
    fn is_near(&self, grid: &Grid) -> bool {
        let touches = |area: PixelRect| grid.bounds().intersection(area).is_some();
        self.place.is_none_or(touches)
            && self.options.pick.is_none_or(|pick| match pick {
                Pick::Corner(corner) => grid.bounds().grown(grid.bounds().width as f32).contains(corner),
                Pick::Area(area) => touches(area),
            })
    }

    fn may_hold_digit(&self, print: PixelRect) -> bool {
        let area = self.options.picked_area().or(self.place);
        area.is_none_or(|area| area.grown(print.height as f32).contains(print.centre()))
            && !self.lacks_digits_at(print.centre())
    }

    fn lacks_digits_at(&self, pos: PixelPos) -> bool {
        self.without_digits.borrow().iter().any(|Lattice { grid, members }| {
            grid.cell_at(pos).is_some_and(|cell| members.iter().any(|&member| member.steps_to(cell) <= 1))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pick_reaches_further_on_a_board_of_many_cells() {
        let grid = |cols| Grid { x: 200.0, y: 200.0, cell_w: 20.0, cell_h: 20.0, cols, rows: 9 };
        let off = |cells: f32| Pick::Corner(PixelPos::new(200.0 - 20.0 * cells, 200.0));
        assert_eq!([1.4, 2.0].map(|cells| is_picked(&grid(9), off(cells))), [true, false]);
        assert_eq!([4.0, 4.5].map(|cells| is_picked(&grid(23), off(cells))), [true, false]);
        let cut = |cells: u32| Pick::Area(PixelRect { x: 0, y: 0, width: 380 - 20 * cells, height: 900 });
        assert_eq!([0, 1, 2].map(|cells| is_picked(&grid(9), cut(cells))), [true, true, false]);
    }
}
