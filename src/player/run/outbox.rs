//! Keeps track of moves that are sent and not confirmed.
//!
//! A move that shows no effect was either ignored or is queued in a frozen game, and sending it
//! again would then be a miss. Games take input in order, so the way to tell is to send another,
//! independent move: once that shows, the first is known to be lost. Only where there are too few
//! such moves does time decide.

use std::time::Duration;

use super::pace::{Pace, ms};
use crate::games::{MoveId, Repeat};

/// Moves that may be under way at once, where they overlap: a frame each, for as long as a browser takes to show one.
pub const OVERLAP: usize = 6;
/// When a move is late enough to try another, at the least.
const OVERDUE: Duration = ms(250);
/// Other moves that may be tried while one is late.
const PROBES: usize = 2;
/// So many independent moves in a row are not all lost by chance. The game is frozen or dead, and none is repeated.
const TELLING: usize = 4;
/// How long an earlier move may still take to show after a later one has, at the least.
const GRACE: Duration = ms(250);
/// The same where moves overlap, and each look may tell.
const OVERLAP_GRACE: Duration = ms(100);
/// When a move is taken for ignored, if getting it twice does no harm.
const HARMLESS_PATIENCE: Duration = ms(500);
/// The same if it does.
const PATIENCE: Duration = ms(3000);
/// The same if the game has let several go by, which a freeze explains better.
const FROZEN_PATIENCE: Duration = ms(8000);
/// When a game that answers none of [`TELLING`] moves is given up: if none has ever worked, and otherwise.
const DEAD_AFTER: [Duration; 2] = [FROZEN_PATIENCE, ms(20_000)];
/// Moves ignored in a row before giving up: if none has ever worked, and otherwise.
const MAX_IGNORED: [usize; 2] = [5, 7];
/// Moves closer than this may fall into one frame of the game, and some games then keep only the last.
const CROWDED: Duration = ms(34);

struct Sent {
    id: MoveId,
    at: Duration,
    /// When the game was last seen to be at work on the moves before it.
    waiting_since: Duration,
    repeat: Repeat,
    crowded: bool,
    /// When a later move was seen to be made.
    overtaken: Option<Duration>,
}

#[derive(Default)]
pub struct Outbox {
    /// How many moves go on one picture.
    batch: usize,
    /// Whether a move may follow others that are not confirmed, on a picture of its own.
    overlaps: bool,
    sent: Vec<Sent>,
    pub pace: Pace,
    /// A running average of the time from a move to seeing it.
    latency: Duration,
    ignored_in_a_row: usize,
    /// Whether a move has worked since the board was last read.
    proven: bool,
    pub confirmed: usize,
    pub ignored: usize,
}

impl Outbox {
    pub fn new(batch: usize, overlaps: bool) -> Self {
        Self { batch, overlaps: overlaps && batch == 1, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.sent.len()
    }

    /// Whether the next move would overlap others.
    pub fn is_streaming(&self) -> bool {
        self.overlaps && self.proven && !self.sent.is_empty()
    }

    /// Whether a move is late or has been overtaken for no plain reason, so that the next should be firmer.
    pub fn is_in_doubt(&self, now: Duration) -> bool {
        self.is_overdue(now) || self.sent.iter().any(|sent| sent.overtaken.is_some() && !sent.crowded)
    }

    fn is_overdue(&self, now: Duration) -> bool {
        self.sent.last().is_some_and(|last| now >= last.waiting_since + OVERDUE.max(3 * self.latency))
    }

    /// Whether another move may be sent before these are confirmed.
    pub fn has_room(&self, now: Duration) -> bool {
        // Until one move has worked, more would only multiply a mistake.
        let usual = match (self.proven, self.overlaps) {
            (false, _) => 1,
            (true, false) => self.batch,
            (true, true) => OVERLAP,
        };
        let most = if self.overlaps { (usual + PROBES).max(TELLING) } else { usual + PROBES };
        self.sent.len() < if self.is_overdue(now) { most } else { usual }
    }

    /// Notes a move that began at `at`. With no `id` there is nothing to confirm.
    pub fn add(&mut self, id: Option<MoveId>, repeat: Repeat, at: Duration) {
        self.pace.moved(at);
        self.sent.retain(|sent| Some(sent.id) != id);
        let close = self.sent.last_mut().filter(|last| self.overlaps && at < last.at + CROWDED);
        let crowded = close.map(|last| last.crowded = true).is_some();
        self.sent.extend(id.map(|id| Sent { id, at, waiting_since: at, repeat, crowded, overtaken: None }));
    }

    /// Takes the moves that are no longer `pending` as made, and returns those now taken for ignored.
    /// The picture that says so is from some moment between `earliest` and `now`.
    pub fn review(&mut self, pending: &[MoveId], earliest: Duration, now: Duration) -> Vec<MoveId> {
        if let Some(latest) = self.sent.iter().rposition(|sent| !pending.contains(&sent.id)) {
            self.latency = (3 * self.latency + now.saturating_sub(self.sent[latest].at).min(PATIENCE / 4)) / 4;
            self.sent[..latest].iter_mut().for_each(|sent| sent.overtaken = sent.overtaken.or(Some(now)));
            // A game that has just thawed is still working through the rest.
            self.sent[latest..].iter_mut().for_each(|sent| sent.waiting_since = now);
            self.confirmed += self.sent.extract_if(.., |sent| !pending.contains(&sent.id)).count();
            (self.ignored_in_a_row, self.proven) = (0, true);
            self.pace.confirmed();
        }
        let unanswered = self.unanswered().count();
        let grace = if self.overlaps { OVERLAP_GRACE.max(self.latency).min(GRACE) } else { GRACE };
        let patience = match unanswered {
            ..=1 => Some(PATIENCE),
            TELLING.. if self.overlaps => None,
            _ => Some(FROZEN_PATIENCE),
        };
        let deadline = |sent: &Sent| match (sent.overtaken, sent.repeat) {
            (Some(overtaken), _) => Some(overtaken + grace),
            (None, Repeat::Harmless) => Some(sent.waiting_since + HARMLESS_PATIENCE.max(3 * self.latency)),
            (None, Repeat::Costly) => patience.map(|patience| sent.waiting_since + patience),
        };
        let ignored: Vec<Sent> =
            self.sent.extract_if(.., |sent| deadline(sent).is_some_and(|due| earliest >= due)).collect();
        if !ignored.is_empty() {
            self.ignored += ignored.len();
            // A move that a later one overtook is no sign of a dead game, and one lost tap can spoil a batch.
            self.ignored_in_a_row += ignored.iter().filter(|sent| sent.overtaken.is_none()).count().min(2);
            self.pace.ignored(ignored.len(), ignored.iter().all(|sent| sent.crowded));
        }
        ignored.into_iter().map(|sent| sent.id).collect()
    }

    fn unanswered(&self) -> impl Iterator<Item = &Sent> {
        self.sent.iter().filter(|sent| sent.overtaken.is_none())
    }

    /// Whether so many moves in a row had no effect by `now` that more would be clicking blind.
    pub fn is_hopeless(&self, now: Duration) -> bool {
        let has_worked = usize::from(self.confirmed > 0);
        let telling = self.unanswered().nth(TELLING - 1).filter(|_| self.overlaps);
        self.ignored_in_a_row >= MAX_IGNORED[has_worked]
            || telling.is_some_and(|sent| now >= sent.waiting_since + DEAD_AFTER[has_worked])
    }

    /// Whether a move that must not be made twice may still be on its way.
    pub fn may_still_land(&self, now: Duration) -> bool {
        self.sent.iter().any(|sent| sent.repeat == Repeat::Costly && now < sent.waiting_since + PATIENCE / 2)
    }

    /// Forgets the sent moves, because the board has been read afresh.
    pub fn clear(&mut self) {
        self.sent.clear();
        self.proven = false;
    }
}
