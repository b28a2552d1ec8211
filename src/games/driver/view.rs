//! What the last picture of a board showed, and whether that has settled.

use std::collections::VecDeque;
use std::time::Duration;

use super::Steady;
use crate::games::{Action, Clarity, Mark, Reading, Rules, SeenBoard};
use crate::geometry::{Frame, Rgb};

/// A picture that has not changed for this long has finished its animation.
const STILL: Duration = Duration::from_millis(120);
/// Where something always moves, as a pulsing mark does, a reading counts once it has held this long.
const STEADY: Duration = Duration::from_millis(600);
/// Where it never holds, as while a winning line pulses, one counts that has come so often among so many.
const RECURRENCES: usize = 3;
const READINGS_KEPT: usize = 48;
/// A hover mark and a last-move mark can make this many cells doubtful. More is something over the board.
const MAX_DOUBTS: usize = 2;

/// A board, and the colours that its symbols stand for.
#[derive(Clone)]
pub struct ColouredBoard {
    pub board: SeenBoard,
    colours: Vec<Option<Rgb>>,
}

impl ColouredBoard {
    pub fn of(reading: &Reading) -> Self {
        Self { board: reading.board(), colours: reading.marks.iter().map(|mark| mark.colour).collect() }
    }

    pub fn marks(&self) -> Vec<Mark> {
        self.board.symbols.iter().zip(&self.colours).map(|(&symbol, &colour)| Mark { symbol, colour }).collect()
    }
}

pub struct View {
    picture: Steady<Frame>,
    /// What it reads as, or nothing under a shade.
    reading: Steady<Option<SeenBoard>>,
    /// Each new reading since the last move that was confirmed.
    recent: VecDeque<SeenBoard>,
    /// The last board that was read, as the rules have clarified it.
    pub seen: ColouredBoard,
    pub clarity: Clarity,
}

impl View {
    /// The view of a board that has just been found.
    pub fn new(seen: ColouredBoard) -> Self {
        Self {
            picture: Steady::default(),
            reading: Steady::default(),
            recent: VecDeque::new(),
            seen,
            clarity: Clarity::Plain,
        }
    }

    /// Takes a picture, and returns whether it is a new one.
    pub fn see(&mut self, frame: &Frame, now: Duration) -> bool {
        self.picture.see(frame, now)
    }

    /// Takes what the new picture reads as.
    pub fn read_as(&mut self, reading: Option<&Reading>, rules: &dyn Rules, sent: &[Action], now: Duration) {
        self.clarity = reading.map_or(Clarity::Covered, |reading| {
            let earlier = std::mem::replace(&mut self.seen, ColouredBoard::of(reading));
            let clarity = rules.clarify(sent, &mut self.seen.board);
            // A piece that a mark hides keeps its colour.
            for cell in reading.doubtful.iter().filter(|cell| !self.seen.board.doubtful.contains(cell)) {
                let at = self.seen.board.size.index(*cell);
                self.seen.colours[at] = earlier.colours.get(at).copied().flatten();
            }
            clarity
        });
        if self.reading.see(&reading.map(|_| self.seen.board.clone()), now) && reading.is_some() {
            self.recent.push_front(self.seen.board.clone());
            self.recent.truncate(READINGS_KEPT);
        }
    }

    /// The last picture.
    pub const fn picture(&self) -> Option<&Frame> {
        self.picture.value()
    }

    /// The game has moved on, so earlier readings say nothing of later ones.
    pub fn forget_readings(&mut self) {
        self.recent.clear();
    }

    /// Whether the board keeps coming back to this reading.
    pub fn pulses(&self) -> bool {
        self.recent.iter().filter(|&board| *board == self.seen.board).count() >= RECURRENCES
    }

    /// For how long the board has read the same.
    pub fn steady_time(&self, now: Duration) -> Duration {
        self.reading.time(now)
    }

    /// Whether its animations are over.
    pub fn has_settled(&self, now: Duration) -> bool {
        self.picture.time(now) >= STILL || self.steady_time(now) >= STEADY || self.pulses()
    }

    /// Whether something lies over the board.
    pub fn is_covered(&self) -> bool {
        self.clarity == Clarity::Covered || self.seen.board.doubtful.len() > MAX_DOUBTS
    }
}
