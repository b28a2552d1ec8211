//! Reads the pieces of a k-in-a-row board, with no template of any app.
//!
//! `place` works out where pieces go. `stones` (with `crossings` and `spot`) and `cells` (with `ink`,
//! `figure` and `pixels`) describe each such place, and `sides` sorts what they found into two sides.

mod button;
mod cells;
mod crossings;
mod figure;
mod ink;
mod pixels;
mod place;
mod sides;
mod site;
mod spot;
mod stones;

use super::Side;
use crate::games::{Found, Mark, ReadError, Reader, Reading, Search};
use crate::geometry::{Cell, Frame, Grid, PixelPos, PixelRect, Rgb};
use crate::language::{Phrase, tr};
use crate::vision::colour::channel_gap;
use crate::vision::grids::Candidate;
use place::BoardPlace;
use sides::SeenPieces;

/// A board that is clear in this share of its places is a covered board, and not something else.
const MOSTLY_CLEAR: f32 = 0.55;
/// A board whose colour is further than this from what it was lies under a shade.
const SAME_BOARD: u8 = 24;
/// Where to click, right of and below a crossing, while pieces may go on it or in the cell there. The
/// first suits both kinds of app; the second is for one that wants better aim.
const EITHER_WAY: [f32; 2] = [0.2, 0.03];
/// How far right of and below a crossing to click otherwise. Some apps round down, and a pixel too few is then a whole row.
const PAST_CROSSING: f32 = 0.1;

/// Reads tic-tac-toe and Gomoku.
pub struct RowReader {
    place: BoardPlace,
    /// The colour of the bare board when it was found.
    ground: Rgb,
}

fn reading_of(seen: SeenPieces, grid: Grid) -> Reading {
    let mark = |side: Side| Mark { symbol: side.symbol(), colour: seen.colours[side] };
    let marks = grid.size().cells().map(|cell| seen.board[cell].map_or(Mark::EMPTY, mark)).collect();
    Reading { doubtful: seen.doubtful, ..Reading::new(grid, marks) }
}

/// Why a board that reads as `seen` cannot be played.
fn fault_of(seen: SeenPieces, grid: Grid) -> ReadError {
    let clear = 1.0 - seen.doubtful.len() as f32 / grid.size().area() as f32;
    let [x, o] = Side::BOTH.map(|side| seen.board.count(side));
    match seen.doubtful.len() {
        0 => ReadError::Impossible(Phrase::new(move || tr!("uneven-sides", one = x, other = o))),
        count if clear >= MOSTLY_CLEAR && count <= 2 * (x + o) + grid.cols => {
            ReadError::Covered { grid, cells: seen.doubtful }
        }
        _ => ReadError::NoBoard,
    }
}

impl Reader for RowReader {
    fn learn(candidate: &Candidate, search: &Search) -> Result<Found<Self>, ReadError> {
        let place = BoardPlace::at(search.frame, candidate, |size| search.allows(size));
        let mut place = place.filter(|place| search.wants(&place.grid())).ok_or(ReadError::NoBoard)?;
        if search.earlier.is_some() {
            place.take_any_drawing();
        }
        let (seen, grid) = (place.read(search.frame), place.grid());
        let (reading, ground) = (reading_of(seen.clone(), grid), seen.ground);
        if !seen.board.is_empty() {
            place.settle();
        }
        if !seen.is_playable() {
            let has_only_a_button = seen.board.is_balanced() && reading.can_be_played_around();
            let (fault, covered) = (fault_of(seen, grid), candidate.grid);
            // A smaller board is not taken in place of a covered one, as it may be a logo.
            if fault != ReadError::NoBoard && search.earlier.is_none() {
                search.rule_out(move |other| !other.coincides_with(&covered));
            }
            if !has_only_a_button {
                return Err(fault);
            }
        }
        place.take_any_drawing();
        Ok(Found { reader: Self { place, ground }, reading })
    }

    fn read(&mut self, frame: &Frame) -> Option<Reading> {
        let seen = self.place.read(frame);
        // With one cell left or none, the board's own colour may be nowhere but under the pointer's highlight.
        let shows_ground = seen.board.empties().count() > 1 + usize::from(!seen.doubtful.is_empty());
        let is_shaded = shows_ground && channel_gap(seen.ground, self.ground) > SAME_BOARD;
        (!is_shaded).then(|| reading_of(seen, self.place.grid()))
    }

    fn region(&self, _: &Grid) -> PixelRect {
        self.place.bounds()
    }

    fn is_like(&self, earlier: &Self) -> bool {
        channel_gap(self.ground, earlier.ground) <= SAME_BOARD
    }

    fn aim(&self, grid: &Grid, cell: Cell, failures: usize) -> PixelPos {
        let from_crossing = EITHER_WAY[failures % EITHER_WAY.len()];
        let within = match (self.place.is_layout_in_doubt(), self.place.on_crossings()) {
            (false, false) => 0.5,
            (false, true) => 0.5 + PAST_CROSSING,
            (true, true) => 0.5 + from_crossing,
            (true, false) => from_crossing,
        };
        grid.point(cell.col as f32 + within, cell.row as f32 + within)
    }

    fn trust_the_grid(&mut self) {
        self.place.settle();
    }
}
