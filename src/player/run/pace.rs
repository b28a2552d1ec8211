//! How soon one move may follow another, and how long each part of it takes. A game that ignores moves slows it down.

use std::time::Duration;

pub const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// One frame of the usual display. Many games take one click in each, at most.
pub const FRAME: Duration = Duration::from_micros(16_667);
/// The least time between overlapping moves: once the game has drawn a new frame, and while it has not.
const STREAM_GAP: [Duration; 2] = [ms(12), ms(25)];
/// How long a click is held: an eighth of the interval within these, and longer once one is ignored.
const PRESS: [Duration; 2] = [ms(2), ms(36)];
/// A longer press could end more than 100 ms after a stop.
const MAX_PRESS: Duration = ms(56);
/// From a click to a key: the interval within these. Sooner than the longer, a key can overtake the click in some games.
const KEY_DELAY: [Duration; 2] = [ms(4), ms(30)];
/// The most that ignored moves slow the pace to.
const MAX_SPACING: Duration = ms(500);
/// After so many confirmed moves, one that was lost in a crowd is chance, and no reason to slow down.
const CALM_RUN: usize = 5;

/// How long the parts of one move take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touch {
    /// How long a click is held.
    pub press: Duration,
    /// How long a key waits after the pointer's last gesture.
    pub key_delay: Duration,
}

#[derive(Default)]
pub struct Pace {
    last_move: Option<Duration>,
    /// Whether the picture has changed since then.
    has_drawn: bool,
    /// The least time between moves, and the least press, that this game has shown it needs.
    spacing: Duration,
    press: Duration,
    /// Confirmed moves since the last that was ignored.
    calm_run: usize,
}

impl Pace {
    /// How to make the next move. While an earlier one is `in_doubt`, it is firmer.
    /// Only on a device that `keeps_order` may a key follow a click closely.
    pub fn touch(&self, interval: Duration, in_doubt: bool, keeps_order: bool) -> Touch {
        let needed = if in_doubt { self.firmer_press() } else { self.press };
        let may_hurry = keeps_order && needed.is_zero();
        Touch {
            press: (interval / 8).clamp(PRESS[0], PRESS[1]).max(needed),
            key_delay: if may_hurry { interval.clamp(KEY_DELAY[0], KEY_DELAY[1]) } else { KEY_DELAY[1] },
        }
    }

    /// How long after `now` the next move may go. A `streaming` move overlaps others, and goes in step with the game's frames.
    pub fn due_in(&self, now: Duration, interval: Duration, streaming: bool) -> Duration {
        let frame = if streaming { STREAM_GAP[usize::from(!self.has_drawn)] } else { Duration::ZERO };
        self.last_move.map_or(Duration::ZERO, |last| (last + interval.max(self.spacing).max(frame)).saturating_sub(now))
    }

    pub fn moved(&mut self, at: Duration) {
        (self.last_move, self.has_drawn) = (Some(at), false);
    }

    pub fn saw_new_picture(&mut self) {
        self.has_drawn = true;
    }

    pub fn confirmed(&mut self) {
        (self.spacing, self.calm_run) = (self.spacing * 7 / 8, self.calm_run + 1);
    }

    /// The game ignored `count` moves. If they were `crowded`, their closeness to others explains that better than their press.
    pub fn ignored(&mut self, count: usize, crowded: bool) {
        if !crowded {
            self.press = self.firmer_press();
        }
        if !crowded || count > 1 || self.calm_run < CALM_RUN {
            self.spacing = (2 * self.spacing + ms(30)).min(MAX_SPACING);
        }
        self.calm_run = 0;
    }

    fn firmer_press(&self) -> Duration {
        (2 * self.press + ms(20)).min(MAX_PRESS)
    }
}
