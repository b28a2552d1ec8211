//! How long a game may think.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A thinking time that began when it was made, and that a stop cuts short.
#[derive(Clone, Debug)]
pub struct Budget {
    began: Instant,
    time: Duration,
    stop: Option<Arc<AtomicBool>>,
}

impl Budget {
    /// `time` from now.
    pub fn new(time: Duration) -> Self {
        Self { began: Instant::now(), time, stop: None }
    }

    /// The same time, ending early once `stop` is set.
    pub fn stopped_by(self, stop: Arc<AtomicBool>) -> Self {
        Self { stop: Some(stop), ..self }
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
