//! Keeps track of moves that are sent and not confirmed.
//!
//! A move that shows no effect was either ignored or is queued in a frozen game, and sending it
//! again would then be a miss. Games take input in order, so the way to tell is to send another,
//! independent move: once that shows, the first is known to be lost. With no such move, another
//! sign of life has to do. Time alone never does.

use std::time::Duration;

use super::pace::{Pacer, ms};
use crate::games::driver::MoveId;
use crate::geometry::{Gesture, PixelPos};

/// Moves that may be under way at once, where they overlap: a frame each, for as long as a browser takes to show one.
const OVERLAP: usize = 6;
/// When a move is late enough to try another, at the least.
const OVERDUE: Duration = ms(250);
/// Other moves that may be tried while one is late.
const PROBES: usize = 2;
/// How long a move may still take to show after a sign of life.
const GRACE: Duration = ms(250);
/// The same where moves overlap, and each look may tell.
const OVERLAP_GRACE: Duration = ms(100);
/// How long a game that is alive gets to show a move, if it has shown no later one. It may be asking a server.
const PATIENCE: Duration = ms(3000);
/// The moves that a board gets before it has answered any. It may be a mere picture.
const TRIES: usize = 2;
/// How long the first of them is waited for: longer than a page that is loading stays frozen.
const FIRST_ANSWER_TIME: Duration = ms(11_000);
/// How long a game that has answered before may stay silent.
const SILENCE: Duration = ms(30_000);
/// Moves ignored in a row before giving up.
const MAX_IGNORED: usize = 7;
/// Moves closer than this may fall into one frame of the game, and some games then keep only the last.
const CROWDED: Duration = ms(34);

/// A move that has been sent.
pub struct SentMove {
    pub id: MoveId,
    /// Its gestures, but for hovers.
    pub inputs: Vec<Gesture>,
    /// Where its button came up, if it left the pointer there.
    pub released_at: Option<PixelPos>,
    pub at: Duration,
    /// Whether the system is known to keep it from most games.
    pub may_be_swallowed: bool,
}

struct AwaitedMove {
    sent_move: SentMove,
    /// When the game was last seen to be at work on the moves before it.
    waiting_since: Duration,
    crowded: bool,
    /// Whether it was sent because an earlier one was late.
    is_probe: bool,
    /// When a later move was seen to be made.
    overtaken: Option<Duration>,
    /// When the game was seen to be alive in another way.
    alive_at: Option<Duration>,
}

/// Why more moves would be blind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    /// The board has answered none.
    NeverAnswered,
    /// The game is alive, and takes none.
    Ignoring,
    /// The game shows no sign of life.
    Frozen,
}

/// What a look has told of the sent moves.
#[derive(Default)]
pub struct Review {
    pub made: Vec<SentMove>,
    pub ignored: Vec<MoveId>,
}

#[derive(Default)]
pub struct Outbox {
    /// Whether a move may follow others that are not confirmed, on a picture of its own.
    overlaps: bool,
    sent: Vec<AwaitedMove>,
    pub pace: Pacer,
    /// A running average of the time from a move to seeing it.
    latency: Duration,
    ignored_in_a_row: usize,
    /// Whether a move has worked since the board was last read.
    proven: bool,
    /// When each move was sent, for as long as none has worked.
    tries: Vec<Duration>,
    pub has_answered: bool,
    pub ignored: usize,
}

impl Outbox {
    pub fn new(overlaps: bool) -> Self {
        Self { overlaps, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.sent.len()
    }

    /// Whether the next move would overlap others.
    pub fn is_streaming(&self, now: Duration) -> bool {
        self.overlaps && self.proven && !self.sent.is_empty() && !self.is_overdue(now)
    }

    /// Whether a move is late or has been overtaken for no plain reason, so that the next should be firmer.
    pub fn is_in_doubt(&self, now: Duration) -> bool {
        self.is_overdue(now) || self.sent.iter().any(|sent| sent.overtaken.is_some() && !sent.crowded)
    }

    /// Whether the next move is the last that a silent board gets.
    fn is_last_try(&self) -> bool {
        self.tries.len() + 1 == TRIES
    }

    fn is_overdue(&self, now: Duration) -> bool {
        self.unanswered().next_back().is_some_and(|last| now >= last.waiting_since + OVERDUE.max(3 * self.latency))
    }

    /// Whether another move may be sent before these are confirmed, where `batch` of them go on one picture.
    pub fn has_room(&self, now: Duration, batch: usize) -> bool {
        // Until one move has worked, more would only multiply a mistake.
        let usual = match (self.proven, self.overlaps) {
            (false, _) => 1,
            (true, false) => batch,
            (true, true) => OVERLAP,
        };
        let probes = self.unanswered().filter(|sent| sent.is_probe).count();
        // A move that is known to be lost holds up no other.
        let has_room =
            if self.is_overdue(now) { probes < PROBES } else { probes == 0 && self.unanswered().count() < usual };
        self.tries.len() < TRIES && has_room
    }

    /// Notes a move that has to be confirmed.
    pub fn add(&mut self, sent_move: SentMove) {
        self.sent.retain(|sent| sent.sent_move.id != sent_move.id);
        let close = self.sent.last_mut().filter(|last| self.overlaps && sent_move.at < last.sent_move.at + CROWDED);
        let crowded = close.map(|last| last.crowded = true).is_some();
        self.tries.extend((!sent_move.may_be_swallowed && !self.has_answered).then_some(sent_move.at));
        let (alive_at, is_probe) = (sent_move.may_be_swallowed.then_some(sent_move.at), self.is_overdue(sent_move.at));
        self.sent.push(AwaitedMove {
            waiting_since: sent_move.at,
            crowded,
            is_probe,
            overtaken: None,
            alive_at,
            sent_move,
        });
    }

    /// Takes the moves that are no longer `pending` as made, and some others as ignored.
    /// The picture that says so is from some moment between `earliest` and `now`.
    pub fn review(&mut self, pending: &[MoveId], earliest: Duration, now: Duration) -> Review {
        let is_made = |sent: &AwaitedMove| !pending.contains(&sent.sent_move.id);
        let mut made = Vec::new();
        if let Some(latest) = self.sent.iter().rposition(is_made) {
            self.latency =
                (3 * self.latency + now.saturating_sub(self.sent[latest].sent_move.at).min(PATIENCE / 4)) / 4;
            self.sent[..latest].iter_mut().for_each(|sent| sent.overtaken = sent.overtaken.or(Some(now)));
            // A game that has just thawed is still working through the rest.
            self.sent[latest..].iter_mut().for_each(|sent| (sent.waiting_since, sent.is_probe) = (now, false));
            made.extend(self.sent.extract_if(.., |sent| is_made(sent)).map(|sent| sent.sent_move));
            (self.ignored_in_a_row, self.proven, self.has_answered) = (0, true, true);
            self.tries.clear();
            self.pace.confirmed();
        }
        let grace = if self.overlaps { OVERLAP_GRACE.max(self.latency).min(GRACE) } else { GRACE };
        let is_last_try = self.is_last_try();
        let deadline = |sent: &AwaitedMove| match (sent.overtaken, sent.alive_at) {
            (Some(overtaken), _) => Some(overtaken + grace),
            (None, Some(alive_at)) => Some((alive_at + GRACE).max(sent.waiting_since + PATIENCE)),
            (None, None) => is_last_try.then_some(sent.waiting_since + FIRST_ANSWER_TIME),
        };
        let ignored: Vec<AwaitedMove> =
            self.sent.extract_if(.., |sent| deadline(sent).is_some_and(|due| earliest >= due)).collect();
        if !ignored.is_empty() {
            self.ignored += ignored.len();
            // A move that a later one overtook is no sign of a dead game, and one lost tap can spoil a batch.
            self.ignored_in_a_row += ignored.iter().filter(|sent| sent.overtaken.is_none()).count().min(2);
            let crowded = ignored.iter().all(|sent| sent.crowded);
            // The game may not keep up, and a second such surprise could be a miss.
            self.overlaps &= !crowded;
            self.pace.ignored(crowded);
        }
        Review { made, ignored: ignored.into_iter().map(|sent| sent.sent_move.id).collect() }
    }

    fn unanswered(&self) -> impl DoubleEndedIterator<Item = &AwaitedMove> {
        self.sent.iter().filter(|sent| sent.overtaken.is_none())
    }

    /// The last move, if it has waited `time` with no sign of life.
    pub fn unanswered_for(&self, time: Duration, now: Duration) -> Option<&SentMove> {
        let last = self.unanswered().next_back().filter(|last| last.alive_at.is_none())?;
        (now >= last.waiting_since + time).then_some(&last.sent_move)
    }

    /// Whether `gesture` belongs to a move that is unanswered.
    pub fn would_repeat(&self, gesture: Gesture) -> bool {
        self.unanswered().flat_map(|sent| &sent.sent_move.inputs).any(|input| input.is_like(gesture))
    }

    /// The game has been seen to be alive since each of the moves was sent.
    pub fn saw_life(&mut self, now: Duration) {
        self.sent.iter_mut().for_each(|sent| sent.alive_at = sent.alive_at.or(Some(now)));
    }

    /// The game has not been watched for a while, and that time does not count against it.
    pub fn wait_afresh(&mut self, now: Duration) {
        self.sent.iter_mut().for_each(|sent| sent.waiting_since = now);
    }

    /// Why no more moves are worth sending at `now`, if that is so.
    pub fn silence(&self, now: Duration) -> Option<Silence> {
        if let [first, last] = self.tries[..] {
            let is_over = self.sent.is_empty() || now >= (first + FIRST_ANSWER_TIME).max(last + PATIENCE);
            return is_over.then_some(Silence::NeverAnswered);
        }
        let is_frozen = self.unanswered().any(|sent| now >= sent.waiting_since + SILENCE);
        (self.ignored_in_a_row >= MAX_IGNORED).then_some(Silence::Ignoring).or(is_frozen.then_some(Silence::Frozen))
    }

    /// Whether a move may still be on its way.
    pub fn may_still_land(&self, now: Duration) -> bool {
        self.sent.iter().any(|sent| now < sent.waiting_since + PATIENCE / 2)
    }

    /// Forgets the sent moves, because the board has been read afresh.
    pub fn clear(&mut self) {
        self.sent.clear();
        self.proven = false;
    }
}
