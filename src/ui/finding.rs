//! What has been found in a picture, and what the person has said about it.

use crate::files::profiles::Profile;
use crate::games::{Game, Pick, Progress, ReadError, Reading};
use crate::geometry::{Cell, Frame, PixelRect};
use crate::player::{Detected, Request};

/// A board that was found.
#[derive(Clone)]
pub struct FoundBoard {
    pub game: &'static dyn Game,
    pub reading: Reading,
    pub progress: Progress,
    pub region: PixelRect,
    /// The pick that it took to find it.
    pub pick: Option<Pick>,
    /// The corrections that still applied to it.
    corrections: Vec<(Cell, char)>,
}

impl From<&Detected> for FoundBoard {
    fn from(Detected { request, driver, .. }: &Detected) -> Self {
        Self {
            game: request.game,
            reading: driver.reading(),
            progress: driver.status().progress,
            region: driver.region(),
            pick: request.options.pick,
            corrections: request.corrections.clone(),
        }
    }
}

/// The result of searching a picture.
pub struct SearchResult {
    pub frame: Frame,
    /// Whether the picture is of the device, and not from a file.
    pub live: bool,
    pub found: Result<Vec<FoundBoard>, ReadError>,
    /// Whether this is the board that was chosen, read again.
    pub again: bool,
}

impl SearchResult {
    pub fn new(frame: Frame, live: bool, found: Result<&[Detected], &ReadError>, again: bool) -> Self {
        let found = found.map(|found| found.iter().map(FoundBoard::from).collect()).map_err(ReadError::clone);
        Self { frame, live, found, again }
    }
}

#[derive(Default)]
pub struct FoundBoards {
    /// The picture, and whether it is live.
    pub seen: Option<(Frame, bool)>,
    pub boards: Vec<FoundBoard>,
    pub chosen: Option<usize>,
    pub pick: Option<Pick>,
    pub keypad: Option<PixelRect>,
    pub corrections: Vec<(Cell, char)>,
}

impl FoundBoards {
    pub fn board(&self) -> Option<&FoundBoard> {
        self.boards.get(self.chosen?)
    }

    pub fn is_live(&self) -> bool {
        self.seen.as_ref().is_some_and(|(_, live)| *live)
    }

    /// Whether the person has yet to say which of several boards is meant.
    pub fn is_undecided(&self) -> bool {
        self.boards.len() > 1 && self.chosen.is_none()
    }

    /// A request for any board of each of `wanted`.
    pub fn any(&self, wanted: Vec<Profile>) -> Vec<Request> {
        let request = |Profile { game, mut options }| {
            (options.pick, options.keypad) = (self.pick.or(options.pick), self.keypad.or(options.keypad));
            Request { options, ..Request::new(game) }
        };
        wanted.into_iter().map(request).collect()
    }

    /// The request for the chosen board, and no other.
    pub fn chosen(&self, wanted: Vec<Profile>) -> Option<Request> {
        let board = self.board()?;
        let mut request = self.any(wanted).into_iter().find(|request| request.game.name() == board.game.name())?;
        (request.place, request.options.pick, request.corrections) =
            (Some(board.region), board.pick, self.corrections.clone());
        Some(request)
    }

    /// The places of the boards that were passed over.
    pub fn others(&self) -> Vec<PixelRect> {
        let others = self.boards.iter().enumerate().filter(|(index, _)| Some(*index) != self.chosen);
        others.map(|(_, board)| board.region).collect()
    }

    /// Takes a look in, and returns why it found nothing.
    pub fn take(&mut self, SearchResult { frame, live, found, again }: SearchResult) -> Result<(), ReadError> {
        self.seen = Some((frame, live));
        match (found, self.chosen.filter(|_| again)) {
            (Ok(mut found), Some(chosen)) => {
                let was = std::mem::replace(&mut self.boards[chosen], found.remove(0));
                self.corrections = self.boards[chosen].corrections.clone();
                // The board has moved, so the pick no longer points at it.
                if !was.reading.grid.coincides_with(&self.boards[chosen].reading.grid) {
                    (self.pick, self.keypad) = (None, None);
                }
            }
            (Ok(found), None) => {
                self.corrections.clear();
                (self.chosen, self.boards) = ((found.len() == 1).then_some(0), found);
            }
            (Err(error), _) => {
                // What was chosen stays chosen, so that another Start does not take some other board.
                return Err(error);
            }
        }
        Ok(())
    }
}
