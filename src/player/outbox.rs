//! Keeps track of moves that are sent and not confirmed, and sets the pace.
//!
//! A move that shows no effect was either ignored or is queued in a frozen game, and sending it
//! again would then be a miss. Games take input in order, so the way to tell is to send another,
//! independent move: once that shows, the first is known to be lost. Only where there is no such
//! move does time decide.

use std::time::Duration;

use crate::games::{MoveId, Repeat};

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

/// When a move is late enough to try another, at the least.
const OVERDUE: Duration = ms(250);
/// Other moves that may be tried while one is late.
const PROBES: usize = 2;
/// How long an earlier move may still take to show after a later one has.
const GRACE: Duration = ms(250);
/// When a move is taken for ignored, if getting it twice does no harm.
const HARMLESS_PATIENCE: Duration = ms(500);
/// The same if it does.
const PATIENCE: Duration = ms(3000);
/// The same if the game has let several go by, which a freeze explains better.
const FROZEN_PATIENCE: Duration = ms(8000);
/// Moves ignored in a row before giving up: if none has ever worked, and otherwise.
const MAX_IGNORED: [usize; 2] = [5, 7];
/// How long a click is held: an eighth of the interval within these, and longer once one is ignored.
const PRESS: [Duration; 2] = [ms(2), ms(36)];
/// A longer press could end more than 100 ms after a stop.
const MAX_PRESS: Duration = ms(56);
/// The most that ignored moves slow the pace to.
const MAX_SPACING: Duration = ms(500);

struct Sent {
    id: MoveId,
    at: Duration,
    repeat: Repeat,
    /// When a later move was seen to be made.
    overtaken: Option<Duration>,
}

#[derive(Default)]
pub struct Outbox {
    sent: Vec<Sent>,
    last_sent: Option<Duration>,
    /// A running average of the time from a move to seeing it.
    latency: Duration,
    /// The least time between moves, and the least press, that this game has shown it needs.
    spacing: Duration,
    press: Duration,
    ignored_in_a_row: usize,
    pub confirmed: usize,
    pub ignored: usize,
}

impl Outbox {
    pub fn len(&self) -> usize {
        self.sent.len()
    }

    pub fn press(&self, interval: Duration) -> Duration {
        (interval / 8).clamp(PRESS[0], PRESS[1]).max(self.press)
    }

    /// How long after `now` the pace allows the next move.
    pub fn due_in(&self, now: Duration, interval: Duration) -> Duration {
        self.last_sent.map_or(Duration::ZERO, |last| (last + interval.max(self.spacing)).saturating_sub(now))
    }

    /// Whether another move may be sent before these are confirmed.
    pub fn has_room(&self, now: Duration, moves_per_look: usize) -> bool {
        // Until one move has worked, a batch would only multiply a mistake.
        let batch = if self.confirmed > 0 { moves_per_look } else { 1 };
        let overdue = self.sent.last().is_some_and(|last| now >= last.at + OVERDUE.max(3 * self.latency));
        self.sent.len() < batch + if overdue { PROBES } else { 0 }
    }

    /// Notes a move that began at `at`. With no `id` there is nothing to confirm.
    pub fn add(&mut self, id: Option<MoveId>, repeat: Repeat, at: Duration) {
        self.last_sent = Some(at);
        self.sent.retain(|sent| Some(sent.id) != id);
        self.sent.extend(id.map(|id| Sent { id, at, repeat, overtaken: None }));
    }

    /// Takes the moves that are no longer `pending` as made, and returns those now taken for ignored.
    /// The picture that says so is from some moment between `earliest` and `now`.
    pub fn review(&mut self, pending: &[MoveId], earliest: Duration, now: Duration) -> Vec<MoveId> {
        if let Some(latest) = self.sent.iter().rposition(|sent| !pending.contains(&sent.id)) {
            self.latency = (3 * self.latency + now.saturating_sub(self.sent[latest].at).min(PATIENCE / 4)) / 4;
            self.sent[..latest].iter_mut().for_each(|sent| sent.overtaken = sent.overtaken.or(Some(now)));
            // A game that has just thawed is still working through the rest.
            self.sent[latest..].iter_mut().for_each(|sent| sent.at = now);
            self.confirmed += self.sent.extract_if(.., |sent| !pending.contains(&sent.id)).count();
            self.ignored_in_a_row = 0;
            self.spacing = self.spacing * 7 / 8;
        }
        let frozen = self.sent.iter().filter(|sent| sent.overtaken.is_none()).count() > 1;
        let deadline = |sent: &Sent| match (sent.overtaken, sent.repeat) {
            (Some(overtaken), _) => overtaken + GRACE,
            (None, Repeat::Harmless) => sent.at + HARMLESS_PATIENCE.max(3 * self.latency),
            (None, Repeat::Costly) => sent.at + if frozen { FROZEN_PATIENCE } else { PATIENCE },
        };
        let ignored: Vec<Sent> = self.sent.extract_if(.., |sent| earliest >= deadline(sent)).collect();
        if !ignored.is_empty() {
            self.ignored += ignored.len();
            // A move that a later one overtook is no sign of a dead game, and one lost tap can spoil a batch.
            self.ignored_in_a_row += ignored.iter().filter(|sent| sent.overtaken.is_none()).count().min(2);
            self.spacing = (2 * self.spacing + ms(30)).min(MAX_SPACING);
            self.press = (2 * self.press + ms(20)).min(MAX_PRESS);
        }
        ignored.into_iter().map(|sent| sent.id).collect()
    }

    /// Whether so many moves in a row were ignored that more would be clicking blind.
    pub fn is_hopeless(&self) -> bool {
        self.ignored_in_a_row >= MAX_IGNORED[usize::from(self.confirmed > 0)]
    }

    /// Whether a move that must not be made twice may still be on its way.
    pub fn may_still_land(&self, now: Duration) -> bool {
        self.sent.iter().any(|sent| sent.repeat == Repeat::Costly && now < sent.at + PATIENCE / 2)
    }

    /// Forgets the sent moves, because the board has been read afresh.
    pub fn clear(&mut self) {
        self.sent.clear();
    }
}
