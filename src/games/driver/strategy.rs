//! How moves get made on a screen: what the driver asks of a strategy, and what it passes on to the player.

use std::time::Duration;

use crate::games::{Action, Outcome, Progress, ReadError, Reading, Refusal, Rules, Search, Speed};
use crate::geometry::{Cell, Frame, Gesture, PixelRect};
use crate::language::Phrase;

/// A way to carry out plans on one board, and to see that each move was made.
///
/// [`TurnByTurn`](super::TurnByTurn) suits any game. Another is worth writing only for moves that
/// overlap, or that need more than the board to be checked.
pub trait Strategy: Send {
    /// The board as last confirmed.
    fn reading(&self) -> Reading;

    /// What has to be captured to follow the game.
    fn region(&self) -> PixelRect;

    /// Compares a picture of the region with what is expected, and confirms the pending moves that
    /// it shows. `now` is on the device's clock.
    fn observe(&mut self, frame: &Frame, now: Duration) -> Sight;

    /// How the game stands.
    fn status(&self, context: &Context) -> Status;

    /// What to do, given the last picture. A move that is returned gets sent at once. It must be
    /// right whichever of the pending moves turn out to have been taken.
    fn next(&mut self, context: &Context) -> Next;

    /// The rules, if it has followed the game with them. Otherwise they start from its reading.
    fn rules(&mut self) -> Option<&mut dyn Rules> {
        None
    }

    /// Takes the moves that were chosen after [`Next::Think`].
    ///
    /// # Errors
    /// Why they cannot be made in this app.
    fn carry_out(&mut self, moves: &[Action]) -> Result<(), Refusal>;

    /// Takes note of something that no picture shows.
    fn notify(&mut self, setback: Setback);

    /// Finds and reads this game's board again. On success no move is pending.
    ///
    /// # Errors
    /// Why `search` does not find it; nothing has changed then.
    fn find_again(&mut self, search: &Search) -> Result<(), ReadError>;

    /// What there is to say of the last move, once.
    fn take_remark(&mut self) -> Option<Phrase> {
        None
    }

    /// Takes a person's word for what `cell` shows.
    fn correct(&mut self, _cell: Cell, _symbol: char) {}
}

/// How the player is making moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Context {
    /// How fast.
    pub speed: Speed,
    /// In a replay, the gesture that the recorded run made next. A strategy that finds it right makes that one.
    pub recorded: Option<Gesture>,
}

/// How a game stands.
#[derive(Clone, Debug)]
pub struct Status {
    /// How far it has come.
    pub progress: Progress,
    /// The moves that were sent and are not yet confirmed. A move with no visible effect is never listed.
    pub pending: Vec<MoveId>,
    /// Whether the next move only prepares another, as selecting a cell does. It then neither waits
    /// for the interval nor counts towards it.
    pub prepares_next: bool,
    /// Whether the moves are independent, and worth sending a frame apart with no wait for each to show.
    pub overlaps_moves: bool,
    /// Whether it waits for an opponent, or will once the pending move is made.
    pub is_opponents_turn: bool,
    /// Whether the end has been seen, so that [`Next::Finished`] need not wait for the interval.
    pub is_finished: bool,
    /// How it is expected to end, if only its last move is unconfirmed: many apps hide the board at that moment.
    pub expected: Option<Outcome>,
    /// A reason of this game's own why its moves may show nothing.
    pub why_unanswered: Option<Refusal>,
}

impl Status {
    /// A game under way on our turn, one move at a time.
    pub const fn new(progress: Progress, pending: Vec<MoveId>) -> Self {
        Self {
            progress,
            pending,
            prepares_next: false,
            overlaps_moves: false,
            is_opponents_turn: false,
            is_finished: false,
            expected: None,
            why_unanswered: None,
        }
    }
}

/// Something that has kept play from going as planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setback {
    /// The game ignored this move. It is no longer pending, and may be made again or in another way.
    Ignored(MoveId),
    /// This move would not have reached the game. Only a first part of it may have been made.
    Withheld(MoveId),
    /// Play was paused, or the board was out of view: someone else may have clicked meanwhile.
    Interrupted,
}

/// Whether a picture shows the board as expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// It does, but for the game's own passing effects.
    InView,
    /// It is covered, moved, gone or different. Nothing is clicked.
    Lost,
}

/// What the player should do now.
#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    /// Have moves chosen, then look again.
    Think,
    /// Send this.
    Move(Move),
    /// Take the pointer off the board.
    Park,
    /// Do so again, in small steps over its edge: something has stayed lit.
    GlideOff,
    /// Look again soon: no move is safe until one is confirmed or an effect has passed.
    Wait,
    /// Leave the pointer to the person, and look again now and then for as long as it takes.
    OpponentsTurn,
    /// The game is over.
    Finished(Outcome),
    /// The game seems to be over in this way, but its last move does not show.
    Unconfirmed(Outcome),
    /// Playing on would be wrong.
    Refuse(Refusal),
}

/// Tells one pending move from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveId(pub usize);

impl MoveId {
    /// That of a move of the pointer alone, which is never pending.
    pub const NONE: Self = Self(usize::MAX - 1);
}

/// Gestures that are sent together and confirmed together.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// How [`Status::pending`] lists it.
    pub id: MoveId,
    /// What to do, in order.
    pub gestures: Vec<Gesture>,
}
