//! How soon one move may follow another, and how long each part of it takes. A game that ignores moves slows it down.

use std::collections::VecDeque;
use std::time::Duration;

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// One frame of the usual display. Many games take one click in each, at most.
pub const FRAME: Duration = Duration::from_micros(16_667);
/// A game whose pictures come further apart than this does not keep up with the display.
const SLOW_FRAME: Duration = ms(22);
/// A picture that comes sooner than this after a move was begun before the game had read it.
const DRAWING_TIME: Duration = ms(5);
/// The game's frame time is the median of so many gaps between pictures, and unknown with fewer than the least.
const GAPS_KEPT: usize = 7;
const LEAST_GAPS: usize = 3;
/// How long a click is held: a quarter of the interval within these. It is the longer until the game has
/// answered, and again once it has ignored one. Any longer could end more than 100 ms after a stop.
const MIN_PRESS: Duration = ms(2);
const MAX_PRESS: Duration = ms(56);
/// From a click to a key or to the pointer's leaving: the interval within these. Sooner than the
/// longer, a key can overtake the click, and some games take the click to be at the new place.
const LINGER: [Duration; 2] = [ms(4), ms(30)];
/// The most that ignored moves slow the pace to.
const MAX_SPACING: Duration = ms(500);

/// How long the parts of one move take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touch {
    /// How long a click is held.
    pub press: Duration,
    /// How long a key or a hover waits after the pointer's last gesture.
    pub linger: Duration,
}

impl Touch {
    /// For the steps of a glide, each of which a game has to draw a frame for.
    pub const GLIDE: Self = Self { press: Duration::ZERO, linger: LINGER[1] };
    /// For a first click, and one that is hard to make again because nothing would show that it was lost.
    pub const FIRM: Self = Self { press: MAX_PRESS, linger: LINGER[1].saturating_add(MAX_PRESS) };
}

#[derive(Default)]
pub struct Pacer {
    last_move: Option<Duration>,
    /// When the picture last changed, and the latest gaps between changes.
    last_picture: Option<Duration>,
    gaps: VecDeque<Duration>,
    /// The least time between moves, and the least press, that this game has shown it needs.
    spacing: Duration,
    press: Duration,
}

impl Pacer {
    /// How to make the next move. While an earlier one is `in_doubt`, it is firmer.
    /// Only on a device that `keeps_order` may a key follow a click closely.
    pub fn touch(&self, interval: Duration, in_doubt: bool, keeps_order: bool) -> Touch {
        let needed = if in_doubt { MAX_PRESS } else { self.press };
        let may_hurry = keeps_order && needed.is_zero();
        Touch {
            press: (interval / 4).clamp(MIN_PRESS, MAX_PRESS).max(needed),
            linger: if may_hurry { interval.clamp(LINGER[0], LINGER[1]) } else { LINGER[1] + needed },
        }
    }

    /// How long after `now` the next move may go.
    pub fn due_in(&self, now: Duration, interval: Duration) -> Duration {
        self.last_move.map_or(Duration::ZERO, |last| (last + interval.max(self.spacing)).saturating_sub(now))
    }

    /// Whether the game has had a frame in which to read the last move, so that another may overlap it.
    /// Many games read the pointer once a frame, and would take both clicks to be at the second place.
    pub fn has_had_a_frame(&self, now: Duration) -> bool {
        let (Some(last_move), Some(frame)) = (self.last_move, self.frame_time()) else { return false };
        let least = if frame < SLOW_FRAME { FRAME * 3 / 4 } else { frame * 5 / 4 };
        now >= last_move + least && self.last_picture.is_some_and(|drawn| drawn >= last_move + DRAWING_TIME)
    }

    fn frame_time(&self) -> Option<Duration> {
        let mut gaps = Vec::from(self.gaps.clone());
        gaps.sort();
        (gaps.len() >= LEAST_GAPS).then(|| gaps[gaps.len() / 2])
    }

    pub fn moved(&mut self, at: Duration) {
        self.last_move = Some(at);
    }

    pub fn saw_new_picture(&mut self, now: Duration) {
        let gap = self.last_picture.replace(now).map(|last| now.saturating_sub(last));
        // One frame may reach the screen in several parts.
        self.gaps.extend(gap.filter(|&gap| gap > FRAME / 2));
        self.gaps.drain(..self.gaps.len().saturating_sub(GAPS_KEPT));
    }

    pub fn confirmed(&mut self) {
        self.spacing = self.spacing * 7 / 8;
    }

    /// The game ignored moves. If they were `crowded`, their closeness to others explains that better than their press.
    pub fn ignored(&mut self, crowded: bool) {
        if !crowded {
            self.press = MAX_PRESS;
        }
        self.spacing = (2 * self.spacing + ms(30)).min(MAX_SPACING);
    }
}
