//! Lists the boards in a picture, of whichever games are asked for.
//!
//! Each game looks in turn. A board that is found is painted over, so that the search goes on to
//! the next one, and no other game takes a part of it for a board of its own. Where the evidence for
//! a board is not strong, the later games are asked about its place too, and the best evidence wins.

use std::borrow::Cow;

use super::{Halt, Request};
use crate::games::screen::{blank_board, blank_previews};
use crate::games::{Driver, Evidence, Pick, ReadError, is_picked, takes_up};
use crate::geometry::{Frame, Grid, PixelRect};

/// More boards than this are a gallery, and one of them is better picked by hand.
pub const MAX_BOARDS: usize = 9;

/// A board, and the request that finds it and no other.
pub struct Detected {
    /// Its game and its place.
    pub request: Request,
    /// The board.
    pub driver: Driver,
    /// Whether a partly covered board is in view besides, which may be the one that is meant.
    has_covered_rival: bool,
}

impl Detected {
    /// The board of `driver`, which `request` has found.
    pub fn new(request: Request, driver: Driver) -> Self {
        Self { request, driver, has_covered_rival: false }
    }

    fn is_bare(&self) -> bool {
        self.driver.reading().board().filled().next().is_none()
    }

    /// How much it speaks for its game.
    pub fn evidence(&self) -> Evidence {
        self.request.game.evidence(&self.driver.reading())
    }

    fn grid(&self) -> Grid {
        self.driver.reading().grid
    }

    fn is_doubtful(&self) -> bool {
        !self.driver.reading().doubtful.is_empty()
    }

    fn is_at(&self, pick: Pick) -> bool {
        let is_large_enough = if let Pick::Area(area) = pick { takes_up(&self.grid(), area) } else { true };
        is_picked(&self.grid(), pick) && is_large_enough
    }

    /// The board of `driver`, with `request` narrowed to its place.
    fn in_place(request: &Request, driver: Driver) -> Self {
        Self::new(Request { place: Some(driver.region()), ..request.clone() }, driver)
    }

    /// This board as whichever games have the best evidence for it: its own, or those of `rivals`.
    fn with_best_evidence(self, frame: &Frame, rivals: &[Request]) -> Vec<Self> {
        let place = Some(self.grid().bounds());
        let read =
            |rival| Some(Self::in_place(rival, Request { place, ..Request::clone(rival) }.locate_nearby(frame)?));
        let rivals = if self.evidence() == Evidence::Strong { &[] } else { rivals };
        let mut all: Vec<_> =
            [self].into_iter().chain(rivals.iter().filter_map(read).filter(|found| !found.is_doubtful())).collect();
        let best = all.iter().map(Self::evidence).max();
        all.retain(|found| Some(found.evidence()) == best);
        all
    }
}

/// Up to `most` boards in `frame` that one of `requests` finds, those without a doubtful cell
/// first. Any preview in the frame is blanked.
///
/// # Errors
/// Why there is none.
pub fn boards(frame: &mut Frame, requests: &[Request], most: usize) -> Result<Vec<Detected>, ReadError> {
    blank_previews(frame);
    let Some(pick) = requests.first().and_then(|request| request.options.pick) else {
        return survey(frame, requests, most);
    };
    // Any game may read a picked place, so first see which finds a board there unaided.
    if requests.len() > 1 {
        let mut unaided = requests.to_vec();
        unaided.iter_mut().for_each(|request| request.options.pick = None);
        if let Some(found) = survey(frame, &unaided, MAX_BOARDS).into_iter().flatten().find(|found| found.is_at(pick)) {
            return Ok(vec![found]);
        }
    }
    survey(frame, requests, 1)
}

/// Why a person has to say which of the boards that were `found` is to be clicked on, if they have
/// to. Having `named` the game says that its board is no table, and not that of another game.
pub fn doubt(found: &[Detected], named: bool) -> Option<Halt> {
    match found {
        [only] if only.has_covered_rival => Some(Halt::CoveredRival),
        [only] => (!named && only.evidence() != Evidence::Strong).then_some(Halt::UnconvincingBoard),
        _ => Some(Halt::WhichBoard(found.len())),
    }
}

/// The board of `request` once more, which read as `rows` when the person last saw it. It is in its
/// place, or else it has moved and reads the same. One of the `others` is never taken for it, and
/// nor is an empty board elsewhere, as all of those read the same.
///
/// # Errors
/// Why its place shows no playable board.
pub fn find_again(
    frame: &mut Frame,
    request: &Request,
    rows: &[String],
    others: &[PixelRect],
) -> Result<Detected, ReadError> {
    let is_the_same = |driver: &Driver| driver.reading().rows() == rows;
    let error = match request.find_in(frame) {
        Ok(driver) if request.corrections.is_empty() || is_the_same(&driver) => {
            return Ok(Detected::new(request.clone(), driver));
        }
        // A new game has begun there, and the corrections were for the last.
        Ok(_) => return find_again(frame, &Request { corrections: Vec::new(), ..request.clone() }, rows, others),
        Err(error) => error,
    };
    let mut anywhere = Request { place: None, ..request.clone() };
    (anywhere.options.pick, anywhere.options.keypad) = (None, None);
    let is_other = |found: &Detected| others.iter().any(|other| other.contains(found.grid().bounds().centre()));
    let mut found = survey(frame, &[anywhere], MAX_BOARDS).into_iter().flatten();
    found.find(|found| is_the_same(&found.driver) && !found.is_bare() && !is_other(found)).ok_or(error)
}

fn survey(frame: &Frame, requests: &[Request], most: usize) -> Result<Vec<Detected>, ReadError> {
    let (mut clear, mut doubtful) = (Vec::<Detected>::new(), Vec::<Detected>::new());
    let (mut rest, mut reason) = (Cow::Borrowed(frame), ReadError::NoBoard);
    let mut covered = Vec::new();
    for (index, request) in requests.iter().enumerate() {
        while clear.len() < most {
            let driver = match request.locate(&rest) {
                Ok(driver) => driver,
                Err(error) => {
                    if let ReadError::Covered { grid, .. } = &error {
                        covered.push(grid.bounds());
                    }
                    reason = reason.or_likelier(error);
                    break;
                }
            };
            let found = Detected::in_place(request, driver);
            // A box of a puzzle that could not be read is no board of its own.
            let is_part = |whole: &Detected| {
                let (whole, part) = (whole.grid().bounds(), found.grid().bounds());
                whole.contains(part.centre()) && whole.width > 2 * part.width
            };
            if doubtful.iter().any(is_part) {
                break;
            }
            // A doubtful board stays in the picture, as another game may read it with no doubt.
            if found.is_doubtful() {
                doubtful.push(found);
                break;
            }
            let reading = found.driver.reading();
            clear.extend(found.with_best_evidence(&rest, &requests[index + 1..]));
            if clear.len() < most {
                blank_board(rest.to_mut(), &reading);
            }
        }
    }
    doubtful.retain(|found| clear.iter().all(|other| !other.grid().bounds().contains(found.grid().bounds().centre())));
    clear.extend(doubtful);
    clear.truncate(most);
    // One game's board often looks like a covered board of another.
    covered.retain(|&place| clear.iter().all(|found| found.driver.region().intersection(place).is_none()));
    clear.iter_mut().for_each(|found| found.has_covered_rival = !covered.is_empty());
    if clear.is_empty() { Err(reason) } else { Ok(clear) }
}
