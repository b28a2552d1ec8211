//! What to believe of the last picture of a board, given the game so far.

use std::time::Duration;

use super::Side;
use super::course::Course;
use super::read::Seen;
use crate::geometry::{Cell, Frame, Rgb};
use crate::vision::colour::channel_gap;

/// A picture that has not changed for this long has finished its animation.
const STILL: Duration = Duration::from_millis(120);
/// Where something always moves, as a pulsing mark does, a reading counts once it has held this long.
const STEADY: Duration = Duration::from_millis(600);
/// A hover mark and a last-move mark can make this many places doubtful. More is something over the board.
const MAX_DOUBTS: usize = 2;
/// A board whose colour is further than this from what it was lies under a shade.
const SAME_BOARD: u8 = 24;

/// The last picture, and what was made of it.
pub struct View {
    frame: Option<Frame>,
    /// Its reading, with the sides named as in the confirmed game.
    pub seen: Seen,
    /// Whether that takes something unclear for our winning piece.
    pub is_win_assumed: bool,
    /// The colour of the bare board when it was found.
    ground: Rgb,
    /// Since when the picture has been the same.
    still_since: Duration,
    /// Since when it has read the same.
    pub steady_since: Duration,
}

impl View {
    /// The view of a board that has just been found.
    pub const fn new(seen: Seen) -> Self {
        let (still_since, steady_since) = (Duration::ZERO, Duration::ZERO);
        Self { frame: None, ground: seen.ground, seen, is_win_assumed: false, still_since, steady_since }
    }

    /// Whether the last picture was `frame`.
    pub fn shows(&self, frame: &Frame) -> bool {
        self.frame.as_ref() == Some(frame)
    }

    /// Makes the next picture count as a new one, whatever it shows.
    pub fn forget_the_picture(&mut self) {
        self.frame = None;
    }

    /// Takes a new picture, which reads as `seen`.
    pub fn update(&mut self, frame: &Frame, mut seen: Seen, course: &Course, now: Duration) {
        let is_win_assumed = reconcile(&mut seen, course);
        let same = self.frame.is_some() && (&seen.board, &seen.doubtful) == (&self.seen.board, &self.seen.doubtful);
        let steady_since = if same { self.steady_since } else { now };
        *self = Self {
            frame: Some(frame.clone()),
            seen,
            is_win_assumed,
            ground: self.ground,
            still_since: now,
            steady_since,
        };
    }

    /// Whether its animations are over.
    pub fn has_settled(&self, now: Duration) -> bool {
        now.saturating_sub(self.still_since) >= STILL || now.saturating_sub(self.steady_since) >= STEADY
    }

    /// Whether `cell` is anything but plainly empty.
    pub fn has_something_at(&self, cell: Cell) -> bool {
        self.seen.board[cell].is_some() || self.seen.doubtful.contains(&cell)
    }

    /// Whether `seen` has the colour of this board.
    pub fn has_ground_of(&self, seen: &Seen) -> bool {
        channel_gap(seen.ground, self.ground) <= SAME_BOARD
    }

    /// Whether something lies over the board.
    pub fn is_obscured(&self) -> bool {
        let seen = &self.seen;
        // With one cell left or none, the board's own colour may be nowhere but under the pointer's highlight.
        let shaded = seen.board.empties().count() > 1 && !self.has_ground_of(seen);
        let surplus = seen.board.count(Side::X).abs_diff(seen.board.count(Side::O)).saturating_sub(1);
        shaded || seen.doubtful.len().max(surplus) > MAX_DOUBTS
    }
}

/// Names the sides of `seen` as the confirmed game does, and sees through the marks on its pieces.
/// Returns whether it took something unclear for our winning piece.
fn reconcile(seen: &mut Seen, course: &Course) -> bool {
    let (known, ours, mut is_win_assumed) = (&course.board, course.ours, false);
    if course.has_sides_swapped(&seen.board) {
        seen.swap_sides();
    }
    // Apps paint over a winning line, so a change at a winning move of ours stands for all of it. But a
    // plain piece of the other side beside plain ones of ours may mean that we were wrong about our side.
    if let Some((cell, line)) = course.winning_claim() {
        let reads_as = |cell: Cell, side| seen.board[cell] == Some(side) && !seen.doubtful.contains(&cell);
        let is_theirs = reads_as(cell, !ours) && line.iter().all(|&other| other == cell || reads_as(other, ours));
        if (seen.board[cell].is_some() || seen.doubtful.contains(&cell)) && (course.has_placed() || !is_theirs) {
            is_win_assumed = !reads_as(cell, ours);
            line.iter().for_each(|&cell| seen.board[cell] = Some(ours));
            seen.doubtful.retain(|cell| !line.contains(cell));
        }
    }
    // A mark that comes to lie on a known piece does not change whose it is.
    if seen.doubtful.len() <= MAX_DOUBTS {
        seen.doubtful.extract_if(.., |&mut cell| known[cell].is_some()).for_each(|cell| seen.board[cell] = known[cell]);
    }
    is_win_assumed
}
