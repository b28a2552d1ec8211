//! What other threads may change while a game is being played.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Stop, pause and the click interval of one run. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Controls {
    stop: Arc<AtomicBool>,
    paused: Arc<AtomicBool>,
    interval_ms: Arc<AtomicU64>,
}

impl Controls {
    /// Controls for a run with at least `interval` between two moves.
    pub fn new(interval: Duration) -> Self {
        let controls = Self::default();
        controls.set_interval(interval);
        controls
    }

    /// Ends the run, whatever it is doing.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether the run has been told to end.
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }

    /// The flag that [`Self::stop`] sets, for work that takes long.
    pub fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stop)
    }

    /// Pauses the run, or lets it go on.
    pub fn toggle_pause(&self) {
        self.paused.fetch_xor(true, Relaxed);
    }

    /// Pauses the run.
    pub fn pause(&self) {
        self.paused.store(true, Relaxed);
    }

    /// Lets a paused run go on.
    pub fn resume(&self) {
        self.paused.store(false, Relaxed);
    }

    /// Whether the run has been told to pause.
    pub fn is_paused(&self) -> bool {
        self.paused.load(Relaxed)
    }

    /// Changes the least time between two moves, from the next move on.
    pub fn set_interval(&self, interval: Duration) {
        self.interval_ms.store(interval.as_millis() as u64, Relaxed);
    }

    /// The least time between two moves.
    pub fn interval(&self) -> Duration {
        Duration::from_millis(self.interval_ms.load(Relaxed))
    }
}
