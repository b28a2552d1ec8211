//! What the player asks of a board on the screen.

use std::str::FromStr;
use std::time::Duration;

use super::{Budget, Outcome, ReadError, Refusal, Remark};
use crate::geometry::{Cell, Frame, Gesture, Grid, PixelRect, Rgb};

/// One board on a screen, from being found to its last move.
///
/// The player captures [`region`](Self::region), passes it to [`observe`](Self::observe) and, only
/// if the board is in view, asks for what is [`next`](Self::next).
pub trait Session: Send {
    /// The board as last confirmed.
    fn reading(&self) -> Reading;

    /// What has to be captured to follow the game.
    fn region(&self) -> PixelRect;

    /// How far the game has come.
    fn progress(&self) -> Progress;

    /// Compares a picture of the region with what is expected, and confirms the pending moves that
    /// it shows. `now` is on the device's clock.
    fn observe(&mut self, frame: &Frame, now: Duration) -> Sight;

    /// What to do, given the last picture. A move that is returned gets sent at once. It must be
    /// right whichever of the pending moves turn out to have been taken.
    fn next(&mut self) -> Next;

    /// Whether the next move only prepares another, as selecting a cell does. It then neither waits
    /// for the interval nor counts towards it.
    fn prepares_next(&self) -> bool {
        false
    }

    /// Chooses moves, after [`Next::Think`].
    ///
    /// # Errors
    /// Why the board must not be played.
    fn think(&mut self, budget: &Budget) -> Result<Option<Remark>, Refusal>;

    /// Whether [`next`](Self::next) offers a stream of independent moves from one plan, which are worth
    /// sending a frame apart, with no wait for each to show.
    fn overlaps_moves(&self) -> bool {
        false
    }

    /// A move takes a `turn`, and where moves overlap, `lag` of them are sent by the time that the first shows.
    fn expect_pace(&mut self, _turn: Duration, _lag: usize) {}

    /// In a replay, the click or key that the recorded run made next. A session that finds it right makes that one.
    fn prefer(&mut self, _gesture: Option<Gesture>) {}

    /// Play was paused, or the board was out of view: someone else may have clicked meanwhile.
    fn interrupted(&mut self) {}

    /// What the last [`think`](Self::think) chose, where that depends on the speed of the machine.
    fn decision(&self) -> Vec<Cell> {
        Vec::new()
    }

    /// Puts the [`decision`](Self::decision) of a recorded run in place of the one just made.
    fn adopt(&mut self, _decision: &[Cell]) {}

    /// The moves that were sent and are not yet confirmed. A move with no visible effect is never listed.
    fn pending(&self) -> Vec<MoveId>;

    /// The game ignored this move: it is no longer pending, and may be made again or in another way.
    fn ignored(&mut self, id: MoveId);

    /// This move was held back, because it would not have reached the game. Only a first part of it may have been made.
    fn withheld(&mut self, id: MoveId);

    /// A reason of this game's own why its moves show nothing.
    fn why_unanswered(&self) -> Option<Refusal> {
        None
    }

    /// Whether the game now waits for an opponent, or will once the pending move is made.
    fn is_opponents_turn(&self) -> bool {
        false
    }

    /// Finds and reads the board again in a picture of the whole canvas, after it has stayed out
    /// of view. On success no move is pending.
    ///
    /// # Errors
    /// Why the picture does not show this game's board; the session is then unchanged.
    fn resume(&mut self, frame: &Frame) -> Result<(), ReadError>;

    /// Whether [`next`](Self::next) is sure to be [`Next::Finished`], which need not wait for the interval.
    fn is_finished(&self) -> bool {
        false
    }

    /// How the game is expected to end, if only its last move is unconfirmed: many games hide the board at that moment.
    fn outcome_if_gone(&self) -> Option<Outcome>;

    /// The symbols that a person may correct a cell to; none if this game's readings are final.
    fn corrections(&self) -> &'static [char] {
        &[]
    }

    /// Takes a person's word for what `cell` shows.
    fn correct(&mut self, _cell: Cell, _symbol: char) {}
}

/// A board as it was read from a picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    /// Where it is.
    pub grid: Grid,
    /// What each cell holds, in reading order.
    pub marks: Vec<Mark>,
    /// Cells that could not be read with confidence. With any, the reading is refused.
    pub doubtful: Vec<Cell>,
    /// Cells that break the rules.
    pub conflicts: Vec<Cell>,
    /// The keys that were found beside the board.
    pub keys: Vec<(char, PixelRect)>,
}

impl Reading {
    /// A reading with no doubt, conflict or key.
    pub fn new(grid: Grid, marks: Vec<Mark>) -> Self {
        Self { grid, marks, doubtful: Vec::new(), conflicts: Vec::new(), keys: Vec::new() }
    }

    /// Whether `other` has the same symbols and doubts in the same place.
    pub fn shows_same_as(&self, other: &Self) -> bool {
        self.grid.coincides_with(&other.grid) && self.rows() == other.rows() && self.doubtful == other.doubtful
    }

    /// Whether this is still the game that read as `earlier`, and `cell` reads as it did then.
    pub fn is_unchanged_at(&self, cell: Cell, earlier: &Self) -> bool {
        let seen = |reading: &Self| {
            (reading.marks.get(reading.grid.size().index(cell)).copied(), reading.doubtful.contains(&cell))
        };
        let filled = || earlier.marks.iter().zip(&self.marks).filter(|(then, _)| **then != Mark::EMPTY);
        seen(self) == seen(earlier) && 2 * filled().filter(|(then, now)| then == now).count() >= filled().count()
    }

    /// The board of a game, by way of the text form.
    pub(super) fn parse<Board: FromStr>(&self) -> Result<Board, Refusal> {
        let filled = || self.grid.size().cells().zip(&self.marks).filter(|(_, mark)| **mark != Mark::EMPTY);
        self.rows().join("/").parse().map_err(|_| Refusal::Unexplained(filled().map(|(cell, _)| cell).collect()))
    }

    /// The rows of the board's text form.
    pub fn rows(&self) -> Vec<String> {
        self.marks.chunks(self.grid.cols).map(|row| row.iter().map(|mark| mark.symbol).collect()).collect()
    }
}

/// What one cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Its character in the text form.
    pub symbol: char,
    /// The colour that it stands for, where the symbol is only a name.
    pub colour: Option<Rgb>,
}

impl Mark {
    /// An empty cell.
    pub const EMPTY: Self = Self { symbol: '.', colour: None };
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Tiles to clear.
    Tiles {
        /// Still on the board.
        left: usize,
        /// On the board at the start.
        total: usize,
    },
    /// Cells to fill.
    Cells {
        /// Still empty.
        left: usize,
        /// Empty at the start.
        total: usize,
    },
    /// Our moves so far, in a game of unknown length.
    Moves(usize),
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
    /// Call [`Session::think`], then look again.
    Think,
    /// Send this.
    Move(Move),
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

/// Gestures that are sent together and confirmed together.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// How [`Session::pending`] lists it.
    pub id: MoveId,
    /// What to do, in order.
    pub gestures: Vec<Gesture>,
}
