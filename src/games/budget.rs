//! How long a game may think, and how fast its moves will be made.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// How fast moves are made. The default is a person's: only the number of moves counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speed {
    /// From one move to the next.
    pub move_time: Duration,
    /// How many are sent by the time that the first shows, where they overlap.
    pub moves_under_way: usize,
}

impl Default for Speed {
    fn default() -> Self {
        Self { move_time: Duration::MAX, moves_under_way: 1 }
    }
}

/// A thinking time that began when it was made, and that a stop cuts short.
#[derive(Clone, Debug)]
pub struct Budget {
    began: Instant,
    time: Duration,
    stop: Option<Arc<AtomicBool>>,
    speed: Speed,
}

impl Budget {
    /// `time` from now.
    pub fn new(time: Duration) -> Self {
        Self { began: Instant::now(), time, stop: None, speed: Speed::default() }
    }

    /// The same time, ending early once `stop` is set.
    pub fn stopped_by(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// The same time, for moves that will be made at `speed`.
    pub fn for_moves_at(self, speed: Speed) -> Self {
        Self { speed, ..self }
    }

    /// How fast the moves will be made. Thinking longer than it saves is a loss.
    pub const fn speed(&self) -> Speed {
        self.speed
    }

    /// The time that remains.
    pub fn left(&self) -> Duration {
        if self.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed)) {
            return Duration::ZERO;
        }
        self.time.saturating_sub(self.began.elapsed())
    }

    /// Whether it is time to answer. A search asks at least every few milliseconds.
    pub fn is_spent(&self) -> bool {
        self.left().is_zero()
    }
}
