//! Finds a k-in-a-row board in a picture and reads its pieces, with no template of any app.
//!
//! `ruled` and `nine` find where a board may be. `crossings` (with `spot`) and `cells` (with `ink`
//! and `figure`) describe each of its places, and `sides` sorts what they found into two sides.

mod cells;
mod crossings;
mod figure;
mod ink;
mod look;
mod nine;
mod ruled;
mod sides;
mod spot;

use serde::Deserialize;

pub use sides::Seen;

use crate::games::{Pick, ReadError};
use crate::geometry::{Cell, Frame, Grid, PixelRect};
use cells::Cells;
use crossings::Crossings;

/// How far from a board's corner a person's click may be, in cells.
const CORNER_SLACK: f32 = 1.5;
/// A board that is clear in this share of its places is a covered board, and not something else.
const MOSTLY_CLEAR: f32 = 0.55;
/// A watermark or coarse grain may show in one of this many cells of a board that is plainly for stones.
const MAX_WATERMARK: usize = 4;

/// A preview and a mark may veil this many more crossings. More are under something see-through, which takes clicks.
const MAX_VEILED: usize = 2;

/// Which boards a game is played on.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Profile {
    /// The fewest places each way.
    pub min_side: usize,
    /// The most places each way.
    pub max_side: usize,
    /// The least distance between two places, in pixels.
    pub min_cell: f32,
}

/// Where a board's pieces go.
#[derive(Clone, Debug)]
enum Layout {
    Crossings(Crossings),
    Cells(Cells),
}

impl Layout {
    fn grid(&self) -> Grid {
        match self {
            Self::Crossings(crossings) => crossings.grid(),
            Self::Cells(cells) => cells.grid(),
        }
    }

    fn read(&self, frame: &Frame) -> Seen {
        let survey = match self {
            Self::Crossings(crossings) => crossings.survey(frame),
            Self::Cells(cells) => cells.survey(frame),
        };
        sides::sort(&survey, self.grid().size())
    }
}

/// A board on a canvas. Until it has a piece, it may be unknown whether pieces go on its crossings or in its cells.
#[derive(Clone, Debug)]
pub struct Place {
    /// The ways in which it may be played, the likeliest first. There are one or two.
    layouts: Vec<Layout>,
    /// Whether the board itself shows that the first is right, as star points do.
    certain: bool,
    /// The crossings that were veiled when it was first read, as by a watermark.
    watermark: Option<Vec<Cell>>,
}

impl Place {
    /// Where its places most likely are.
    pub fn grid(&self) -> Grid {
        self.layouts[0].grid()
    }

    /// The pixels that reading it looks at.
    pub fn bounds(&self) -> PixelRect {
        self.layouts.iter().map(|layout| layout.grid().bounds()).fold(self.grid().bounds(), PixelRect::union)
    }

    /// The other way in which it may be played, if nothing speaks against that yet.
    pub fn rival(&self) -> Option<Grid> {
        self.layouts.get(1).filter(|_| !self.certain).map(Layout::grid)
    }

    /// Whether its pieces most likely go on crossings.
    pub fn on_crossings(&self) -> bool {
        matches!(self.layouts[0], Layout::Crossings(_))
    }

    /// Takes the likeliest way to be right from now on.
    pub fn settle(&mut self) {
        self.layouts.truncate(1);
    }

    /// Reads the board, in the way that explains its pieces best. That way becomes the likeliest.
    pub fn read(&mut self, frame: &Frame) -> Seen {
        let mut seen = self.read_best_way(frame);
        if self.on_crossings() {
            let watermark = self.watermark.get_or_insert_with(|| seen.veiled.clone());
            let veiled: Vec<Cell> = seen.veiled.iter().copied().filter(|cell| !watermark.contains(cell)).collect();
            if veiled.len() > MAX_VEILED {
                seen.doubtful.extend(veiled);
                seen.doubtful.sort_unstable();
            }
        }
        seen
    }

    fn read_best_way(&mut self, frame: &Frame) -> Seen {
        let first = self.layouts[0].read(frame);
        let Some(second) = self.layouts.get(1).map(|layout| layout.read(frame)) else { return first };
        let pieces = |seen: &Seen| if seen.is_playable() { seen.board.pieces().count() } else { 0 };
        let things = |seen: &Seen| seen.board.pieces().count() + seen.doubtful.len();
        // A stone on a crossing reaches into four cells, and so may its mark and a preview.
        let explains =
            |right: &Seen, wrong: &Seen| pieces(right) > pieces(wrong) && 4 * (pieces(right) + 2) >= things(wrong);
        let blind = things(&first) == 0
            && things(&second) > if self.certain { self.grid().size().area() / MAX_WATERMARK } else { 0 };
        if explains(&second, &first) || blind {
            self.layouts.reverse();
            self.certain = false;
            return second;
        }
        first
    }
}

/// Every board that `frame` may hold, the largest first, each as it reads.
pub fn boards(frame: &Frame, profile: &Profile, pick: Option<Pick>) -> impl Iterator<Item = (Place, Seen)> {
    let mut places = match profile.max_side {
        3 => nine::find(frame, profile.min_cell),
        _ => ruled::find(frame, &(profile.min_side..=profile.max_side), profile.min_cell),
    };
    places.retain(|place| {
        let grid = place.grid();
        grid.pitch() >= profile.min_cell
            && pick.is_none_or(|pick| match pick {
                Pick::Corner(pos) => pos.distance(grid.point(0.0, 0.0)) <= CORNER_SLACK * grid.cell_w,
                Pick::Area(area) => area.contains(grid.bounds().centre()),
            })
    });
    // Whole steps keep near-equal finds of one board in the order of their finders.
    places.sort_by_key(|place| std::cmp::Reverse(((place.grid().bounds().width as f32).log2() * 4.0) as i32));
    if let (Some(Pick::Area(area)), 3) = (pick, profile.max_side) {
        let is_roomy = |area: &PixelRect| area.width.min(area.height) as f32 >= 3.0 * profile.min_cell;
        places.extend(area.intersection(frame.rect()).filter(is_roomy).and_then(|area| nine::filling(frame, area)));
    }
    places.into_iter().map(|mut place| {
        let seen = place.read(frame);
        (place, seen)
    })
}

/// The largest board in `frame`, or the one that a person picked.
///
/// # Errors
/// If there is none, or it is partly covered. A smaller board is then not taken in its place, as it may be a logo.
pub fn locate(frame: &Frame, profile: &Profile, pick: Option<Pick>) -> Result<(Place, Seen), ReadError> {
    let mut fault: Option<(Grid, ReadError)> = None;
    for (place, seen) in boards(frame, profile, pick) {
        let grid = place.grid();
        if fault.as_ref().is_some_and(|(larger, _)| !larger.coincides_with(&grid)) {
            continue;
        }
        if seen.is_playable() {
            return Ok((place, seen));
        }
        let clear = 1.0 - seen.doubtful.len() as f32 / grid.size().area() as f32;
        if fault.is_none()
            && clear >= MOSTLY_CLEAR
            && seen.doubtful.len() <= 2 * seen.board.pieces().count() + grid.cols
        {
            let [x, o] = super::Side::BOTH.map(|side| seen.board.count(side));
            let error = match seen.doubtful.is_empty() {
                true => ReadError::UnevenSides { counts: [x, o] },
                false => ReadError::Covered { grid, cells: seen.doubtful },
            };
            fault = Some((grid, error));
        }
    }
    Err(fault.map_or(ReadError::NoBoard, |(_, error)| error))
}
