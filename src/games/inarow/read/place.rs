//! A board on a canvas, and whether its pieces go on crossings or in cells.

use super::button;
use super::cells::Cells;
use super::crossings::Crossings;
use super::sides::{self, SeenPieces};
use crate::geometry::{Cell, Frame, Grid, PixelRect, Size};
use crate::vision::colour::channel_gap;
use crate::vision::extent::Ruling;
use crate::vision::grids::{Basis, Candidate};
use crate::vision::palette::median;
use crate::vision::probe::colour_at;

/// A watermark or coarse grain may show in one of this many cells of a board that is plainly for stones.
const MAX_WATERMARK: usize = 4;
/// A preview and a mark may veil this many more crossings. More are under something see-through, which takes clicks.
const MAX_VEILED: usize = 2;
/// A floating button hides at most so many places.
const MAX_HIDDEN: usize = 9;
/// The part of a cell that is clear of its lines, and the same in a dragged rectangle, which is rough.
const INSIDE: f32 = 0.84;
const ROUGHLY_INSIDE: f32 = 0.7;
/// The sizes of most boards.
const USUAL: [usize; 2] = [15, 19];
/// How far outside the outer lines a board for stones still has its own colour, in cells.
const MARGIN: f32 = 0.22;
/// Colours this close are the same board.
const SAME_BOARD: u8 = 40;

/// Where a board's pieces go.
#[derive(Clone, Debug)]
enum Placement {
    Crossings(Crossings),
    Cells(Cells),
}

impl Placement {
    fn grid(&self) -> Grid {
        match self {
            Self::Crossings(crossings) => crossings.grid(),
            Self::Cells(cells) => cells.grid(),
        }
    }

    fn read(&self, frame: &Frame) -> SeenPieces {
        let survey = match self {
            Self::Crossings(crossings) => crossings.survey(frame),
            Self::Cells(cells) => cells.survey(frame),
        };
        sides::sort(&button::cover(survey, frame, &self.grid()), self.grid().size())
    }
}

/// A board on a canvas. Until it has a piece, it may be unknown whether pieces go on its crossings or in its cells.
#[derive(Clone, Debug)]
pub struct BoardPlace {
    /// The ways in which it may be played, the likeliest first. There are one or two.
    layouts: Vec<Placement>,
    /// Whether the board itself shows that the first is right, as star points do.
    certain: bool,
    /// The crossings that were veiled when it was first read, as by a watermark.
    watermark: Option<Vec<Cell>>,
}

impl BoardPlace {
    /// The board at `candidate`, in each layout that `allows` the size of.
    pub fn at(frame: &Frame, candidate: &Candidate, allows: impl Fn(Size) -> bool) -> Option<Self> {
        let insides = match &candidate.basis {
            Basis::Lines(ruling) => return ruled(frame, ruling, allows),
            Basis::Insides(insides) => insides.clone(),
            Basis::Members(_) | Basis::Border | Basis::Given => insides(&candidate.grid, ROUGHLY_INSIDE),
        };
        let cells = Cells::new(frame, candidate.grid, insides)?;
        Some(Self { layouts: vec![Placement::Cells(cells)], certain: true, watermark: None })
    }

    /// Where its places most likely are.
    pub fn grid(&self) -> Grid {
        self.layouts[0].grid()
    }

    /// The pixels that reading it looks at.
    pub fn bounds(&self) -> PixelRect {
        self.layouts.iter().map(|layout| layout.grid().bounds()).fold(self.grid().bounds(), PixelRect::union)
    }

    /// Whether it may be played in the other way too, as far as is known.
    pub fn is_layout_in_doubt(&self) -> bool {
        self.layouts.len() > 1 && !self.certain
    }

    /// Whether its pieces most likely go on crossings.
    pub fn on_crossings(&self) -> bool {
        matches!(self.layouts[0], Placement::Crossings(_))
    }

    /// It is known to be a game, so whatever is drawn on it is meant as a piece.
    pub fn take_any_drawing(&mut self) {
        for layout in &mut self.layouts {
            if let Placement::Cells(cells) = layout {
                cells.take_any_drawing();
            }
        }
    }

    /// Takes the likeliest way to be right from now on.
    pub fn settle(&mut self) {
        self.layouts.truncate(1);
    }

    /// Reads the board, in the way that explains its pieces best. That way becomes the likeliest.
    pub fn read(&mut self, frame: &Frame) -> SeenPieces {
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

    fn read_best_way(&mut self, frame: &Frame) -> SeenPieces {
        let first = self.layouts[0].read(frame);
        let Some(second) = self.layouts.get(1).map(|layout| layout.read(frame)) else { return first };
        let fewest_doubts = first.doubtful.len().min(second.doubtful.len());
        // A floating button leaves a few doubts either way.
        let is_clear =
            |seen: &SeenPieces| seen.board.is_balanced() && seen.doubtful.len() <= fewest_doubts.min(MAX_HIDDEN);
        let pieces = |seen: &SeenPieces| if is_clear(seen) { seen.board.pieces().count() } else { 0 };
        let things = |seen: &SeenPieces| seen.board.pieces().count() + seen.doubtful.len();
        // A stone on a crossing reaches into four cells, and so may its mark and a preview.
        let explains = |right: &SeenPieces, wrong: &SeenPieces| {
            pieces(right) > pieces(wrong) && 4 * (pieces(right) + 2) + right.doubtful.len() >= things(wrong)
        };
        let [own, other] = [&first, &second].map(|seen| things(seen) + seen.veiled.len());
        // So does a frame around a crossing, with which some apps ask for a second click.
        let on_crossings = self.on_crossings();
        let is_framed =
            if on_crossings { own == 0 && is_one_block(&second) } else { other == 0 && is_one_block(&first) };
        if is_framed && on_crossings {
            return first;
        }
        let blind =
            own == 0 && things(&second) > if self.certain { self.grid().size().area() / MAX_WATERMARK } else { 0 };
        // On the rim it is more likely a button, which says nothing of where pieces go.
        let is_button = second
            .doubtful
            .iter()
            .any(|cell| cell.row.min(cell.col) == 0 || cell.row.max(cell.col) + 1 == second.board.size().cols);
        let is_one_mark = !is_button && !self.certain && pieces(&first) == 0 && other == 1 && (2..=4).contains(&own);
        if explains(&second, &first) || blind || is_one_mark || is_framed {
            self.layouts.reverse();
            self.certain = false;
            return second;
        }
        first
    }
}

/// Whether all that is `seen` is something unclear in four places that meet at a corner.
fn is_one_block(seen: &SeenPieces) -> bool {
    let is_close = |cell: &Cell| seen.doubtful.iter().all(|other| other.steps_to(*cell) <= 1);
    seen.board.is_empty() && seen.doubtful.len() == 4 && seen.doubtful.iter().all(is_close)
}

/// The middle `share` of each cell.
fn insides(grid: &Grid, share: f32) -> Vec<PixelRect> {
    let inside = |cell| PixelRect::centred(grid.centre(cell), share * grid.cell_w, share * grid.cell_h);
    grid.size().cells().map(inside).collect()
}

fn ruled(frame: &Frame, ruling: &Ruling, allows: impl Fn(Size) -> bool) -> Option<BoardPlace> {
    let squares = ruling.squares;
    let margin = has_margin(frame, &squares);
    // Lines that run out to the edge of the board leave only the inner crossings to play on.
    let inner = !ruling.bordered || (!margin && USUAL.contains(&(squares.cols - 1)));
    let (shift, lines) = if inner { (0.5, squares.cols - 1) } else { (-0.5, squares.cols + 1) };
    let corner = squares.point(shift, shift);
    let points = Grid { x: corner.x, y: corner.y, cols: lines, rows: lines, ..squares };

    let reach = [0.5 - MARGIN, lines as f32 - 0.5 + MARGIN];
    let has_room = reach.into_iter().all(|at| frame.rect().contains(points.point(at, at)));
    let crossings = (has_room && allows(points.size())).then(|| Crossings::new(frame, points)).flatten();
    let cells = allows(squares.size()).then(|| Cells::new(frame, squares, insides(&squares, INSIDE))).flatten();

    let certain = crossings.as_ref().is_some_and(|crossings| ruling.stubs || crossings.has_stars(frame));
    let usual_for_stones = lines % 2 == 1 && lines <= USUAL[1] && (margin || USUAL.contains(&lines));
    let mut layouts: Vec<_> =
        crossings.map(Placement::Crossings).into_iter().chain(cells.map(Placement::Cells)).collect();
    if !certain && !usual_for_stones {
        layouts.reverse();
    }
    (!layouts.is_empty()).then_some(BoardPlace { layouts, certain, watermark: None })
}

/// Whether the board's colour goes on past its outer lines, as it does to leave room for stones.
fn has_margin(frame: &Frame, squares: &Grid) -> bool {
    let side = squares.cols as f32;
    let colour_along = |inset: f32| {
        let along = (0..squares.cols).map(|at| at as f32 + 0.5);
        let places = along.flat_map(|at| [(at, inset), (at, side - inset), (inset, at), (side - inset, at)]);
        median(&places.map(|(right, down)| colour_at(frame, squares.point(right, down))).collect::<Vec<_>>())
    };
    let wanted = squares.bounds().grown(MARGIN * squares.cell_w);
    frame.rect().intersection(wanted) == Some(wanted)
        && channel_gap(colour_along(-MARGIN), colour_along(0.5)) <= SAME_BOARD
}
