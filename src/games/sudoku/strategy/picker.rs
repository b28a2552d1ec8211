//! Closes a picker that has stayed open over the board, so that the digit under it can be seen.

use std::time::Duration;

use super::entry::{EntryView, SentGesture};
use super::selection::OVERDUE;
use crate::games::driver::MoveId;

/// How long an entry gets to close a picker that is known to stay open.
const STAYING_TIME: Duration = Duration::from_millis(150);
/// One may be lost. If two are, that is no way to close it.
const MAX_CLICKS: usize = 2;

#[derive(Default)]
pub struct PickerCloser {
    /// The clicks beside the picker, until that has closed.
    clicks: Vec<SentGesture>,
    /// Whether an entry has come to light only after such a click.
    stays_open: bool,
}

impl PickerCloser {
    pub fn pending(&self) -> impl Iterator<Item = MoveId> {
        self.clicks.iter().map(|click| click.id)
    }

    /// Takes in a new picture, which may be the first that `shows_an_entry`.
    pub fn see(&mut self, scene: &EntryView, shows_an_entry: bool) {
        self.clicks.iter_mut().for_each(|click| click.see(scene.watch));
        if !scene.picker_open && !self.clicks.is_empty() {
            self.clicks.clear();
            self.stays_open = shows_an_entry;
        }
    }

    /// The clue to click, once the picker has been open for `time` with nothing else to be done.
    pub fn clue_to_click(&self, scene: &EntryView, time: Duration) -> Option<usize> {
        let is_due = match self.clicks.last() {
            None => time >= if self.stays_open { STAYING_TIME } else { OVERDUE },
            Some(last) => last.age(scene.watch) >= OVERDUE && self.clicks.len() < MAX_CLICKS,
        };
        scene.beside_picker.filter(|_| scene.picker_open && is_due)
    }

    /// Whether clicks on a clue have turned out not to close it. Each of the unconfirmed `entries` counts as a
    /// try, because the player allows only a few moves to go unanswered.
    pub fn has_failed(&self, scene: &EntryView, entries: usize) -> bool {
        self.clicks.len() + entries >= MAX_CLICKS
            && self.clicks.last().is_some_and(|last| last.age(scene.watch) >= OVERDUE)
    }

    pub fn clicked(&mut self, click: SentGesture) {
        self.clicks.push(click);
    }

    /// The move `id` did nothing.
    pub fn undo(&mut self, id: MoveId) {
        self.clicks.retain(|click| click.id != id);
    }
}
