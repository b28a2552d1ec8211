//! Tells a click that was lost from one that only looks so.
//!
//! A taken tile may hop and fall back through its own cell, and is then where it was for a moment.
//! So a click counts as lost only once one of its tiles has lain still for longer than that.

use std::time::Duration;

use super::plan::PlannedClick;
use crate::games::driver::MoveId;
use crate::games::tiles::watch::CellView;
use crate::geometry::{Cell, Size};

/// No tile in the air stays in its own cell for this long, or for this many new pictures.
const REST_TIME: Duration = Duration::from_millis(300);
const REST_PICTURES: u64 = 6;
/// How often one click may do nothing: before any repeat has worked, and in a game that is known to lose clicks.
const MAX_FAILURES: usize = 4;
const MAX_FAILURES_IF_LOSSY: usize = 7;

#[derive(Clone, Copy)]
struct Moment {
    time: Duration,
    picture: u64,
}

/// Since when each cell has been undisturbed.
pub struct Rests {
    size: Size,
    since: Vec<Option<Moment>>,
    /// How many pictures have differed from the one before.
    pictures: u64,
    /// Whether nothing is in the air over the board.
    is_calm: bool,
    sent_at: Vec<(MoveId, Duration)>,
}

impl Rests {
    pub fn new(size: Size) -> Self {
        Self { size, since: vec![None; size.area()], pictures: 0, is_calm: false, sent_at: Vec::new() }
    }

    /// Takes the `views` of a new look, and those of the one `before` if the board was in view.
    /// The pointer may disturb the cells that are `hovered`.
    pub fn update(
        &mut self,
        views: &[CellView],
        before: Option<&[CellView]>,
        hovered: impl Iterator<Item = bool>,
        now: Duration,
    ) {
        self.pictures += u64::from(before != Some(views));
        self.is_calm = views.iter().zip(hovered).all(|(view, hovered)| hovered || view.is_intact());
        for (since, view) in self.since.iter_mut().zip(views) {
            let kept = since.filter(|_| before.is_some());
            *since = kept.or(Some(Moment { time: now, picture: self.pictures })).filter(|_| view.is_untouched());
        }
    }

    pub fn sent(&mut self, id: MoveId, now: Duration) {
        self.sent_at.retain(|&(other, _)| other != id);
        self.sent_at.push((id, now));
    }

    /// Whether the tiles of `step` show that it was not made.
    pub fn shows_lost(&self, step: &PlannedClick, now: Duration) -> bool {
        let sent_at = self.sent_at.iter().find(|&&(id, _)| id == step.id).map(|&(_, at)| at);
        let has_rested = |since: Moment| {
            let is_long = now >= since.time + REST_TIME || sent_at.is_some_and(|sent_at| since.time <= sent_at);
            // In a game that has frozen, a tile may hang just there.
            is_long && (self.is_calm || self.pictures >= since.picture + REST_PICTURES)
        };
        step.takes.iter().filter_map(|&cell| self.since[self.size.index(cell)]).any(has_rested)
    }
}

/// The clicks that did nothing. One that never works is wrong, and not lost.
#[derive(Default)]
pub struct Repeats {
    failed: Vec<Cell>,
    has_one_worked: bool,
}

impl Repeats {
    /// Notes that `click` did nothing, and returns whether it is worth making again.
    pub fn may_repeat(&mut self, click: Cell) -> bool {
        self.failed.push(click);
        let most = if self.has_one_worked { MAX_FAILURES_IF_LOSSY } else { MAX_FAILURES };
        self.failed.iter().filter(|&&failed| failed == click).count() < most
    }

    pub fn worked(&mut self, click: Cell) {
        self.has_one_worked |= self.failed.extract_if(.., |failed| *failed == click).count() > 0;
    }
}
