//! Tells how long something has stayed the same, and so whether a picture has settled.

use std::time::Duration;

/// The last value of something that is looked at again and again.
#[derive(Clone, Debug)]
pub struct Steady<T> {
    value: Option<T>,
    since: Duration,
}

impl<T> Default for Steady<T> {
    fn default() -> Self {
        Self { value: None, since: Duration::ZERO }
    }
}

impl<T: Clone + PartialEq> Steady<T> {
    /// Takes what is seen at `now`, and returns whether it has changed.
    pub fn see(&mut self, value: &T, now: Duration) -> bool {
        let has_changed = self.value.as_ref() != Some(value);
        if has_changed {
            (self.value, self.since) = (Some(value.clone()), now);
        }
        has_changed
    }

    /// What was last seen.
    pub const fn value(&self) -> Option<&T> {
        self.value.as_ref()
    }

    /// For how long that has been so at `now`.
    pub const fn time(&self, now: Duration) -> Duration {
        now.saturating_sub(self.since)
    }
}
