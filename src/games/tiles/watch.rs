//! Compares a picture with how the board should look, seeing through the game's own effects.
//!
//! Tiles that were just taken fall across other cells, and the pointer may light up its row and
//! column. Neither is waited for: each spot of each cell is judged alone, and a spot that is wrong is
//! excused if a falling tile could have coloured it so. What is left over is a dialog, another window
//! or a board that has moved or changed.

use super::band::Band;
use super::survey::{ColourSurvey, TileLook};
use super::{Board, Colour};
use crate::geometry::{Cell, CellRect, Frame, Grid, Rgb, Size};
use crate::vision::colour::{Lab, channel_gap, project, step};
use crate::vision::patch::{MIDDLE, Patch, SPOTS};

/// How far a spot of a tile may be from how it was read, in channel levels.
const TILE_SLACK: u8 = 24;
/// How far gloss and symbols take a spot of a falling tile from the tile's average colour.
const FALLING_SLACK: f32 = 60.0;
/// With this many spots wrong, a cell shows something else.
const MOST_SPOTS: u32 = 10;
/// How much of a cell may be disturbed for each falling tile, and besides those, in cells.
const CELLS_PER_FALLING_TILE: u32 = 2;
const STRAY_CELLS: u32 = 2;
/// Falling tiles do not hide a square of this many cells each way, however many they are. A veil or a dialog does.
const HIDDEN_SIDE: usize = 3;
/// How far the colours of tiles and of empty cells may drift before the board counts as veiled.
const TILE_DRIFT: f32 = 0.04;
const GROUND_DRIFT: f32 = 0.02;

/// How a board looked when it was read.
pub struct TilesWatch {
    pub grid: Grid,
    /// By [`Colour::index`].
    colours: Vec<TileLook>,
    ground: Lab,
    empty_slack: u8,
    band: Option<Band>,
    /// For each cell, as it was and as it is when empty.
    looks: Vec<(Patch, Patch)>,
}

/// The colours of the spots in the middle of a cell.
pub type MiddleColours = [Rgb; MIDDLE.len()];

/// The spots of one cell, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellView {
    /// Those that look as they should.
    right: u16,
    /// Those that show the empty cell where a tile should be.
    bare: u16,
    /// Those that nothing in the game explains.
    foreign: u16,
    /// Whether the pointer's band lies behind it.
    is_lit: bool,
    /// The colours where a click lands.
    pub middle: MiddleColours,
}

impl CellView {
    /// Whether a click here lands on the cell itself.
    pub fn is_clickable(self) -> bool {
        self.right.count_ones() >= 14 && self.shows_middle()
    }

    /// How many spots show its tile or the ground.
    const fn known_spots(self) -> u32 {
        (self.right | self.bare).count_ones()
    }

    /// Whether nothing lies where a click lands.
    pub fn shows_middle(self) -> bool {
        MIDDLE.iter().all(|spot| self.right >> spot & 1 == 1)
    }

    /// Whether it is beyond doubt as it should be, given whether it should have a tile.
    pub fn is_plain(self, has_tile: bool) -> bool {
        if has_tile { self.is_intact() } else { self.is_clickable() }
    }

    /// Whether all of it is as it should be.
    pub fn is_untouched(self) -> bool {
        self.right == u16::MAX
    }

    /// Whether most of it is as it should be.
    pub fn is_intact(self) -> bool {
        self.right.count_ones() >= MOST_SPOTS && !self.shows_ground()
    }

    /// Whether enough of it shows to be sure that it holds nothing new.
    pub fn is_recognisable(self) -> bool {
        self.right.count_ones() >= 4
    }

    /// Whether half of it is as it should be, and falling tiles explain the rest.
    pub fn is_half_clear(self) -> bool {
        self.right.count_ones() >= 8 && self.is_only_crossed()
    }

    /// Whether falling tiles explain what hides it, but for the edges of their shadows.
    pub fn is_only_crossed(self) -> bool {
        self.foreign.count_ones() <= 4 && !self.shows_ground()
    }

    /// The same view, now that the cell should be empty.
    pub const fn emptied(self) -> Self {
        Self { right: self.bare, bare: 0, ..self }
    }

    /// Whether its tile has begun to leave.
    pub fn shows_ground(self) -> bool {
        self.bare.count_ones() >= 4
    }
}

/// What may be disturbing the picture.
pub struct Effects {
    /// Tiles that were just taken, or are about to be.
    pub leaving: Vec<(Cell, Colour)>,
    /// The cell that the pointer was last put on. Some games leave its mark there when it goes.
    pub pointer: Option<Cell>,
}

impl Effects {
    /// Whether a hover effect could show on `cell`.
    pub fn may_hover_on(&self, cell: Cell) -> bool {
        self.pointer.is_some_and(|pointer| pointer.row == cell.row || pointer.col == cell.col)
    }
}

impl TilesWatch {
    pub fn new(survey: &ColourSurvey, block: &CellRect, colours: Vec<TileLook>) -> Self {
        let look = |cell| {
            let was = survey.patch(cell).unwrap_or_else(|| survey.ground.look(cell));
            (was, if survey.is_tile(cell) { survey.ground.look(cell) } else { was })
        };
        Self {
            grid: survey.grid.part(block),
            colours,
            ground: survey.ground.colour(),
            empty_slack: survey.ground.spot_slack,
            band: survey.band.map(|band| band.counted_from(Cell::new(block.rows.start, block.cols.start))),
            looks: block.cells().map(look).collect(),
        }
    }

    /// How `colour` looks on the screen.
    pub fn rgb(&self, colour: Colour) -> Rgb {
        self.colours[colour.index()].colour.into()
    }

    /// Whether the empty cells are pure white and most colours have a channel at its limit, as where
    /// an HDR desktop is captured. Pale tiles then look like empty cells.
    pub fn is_washed_out(&self) -> bool {
        let is_white = self.looks.iter().all(|(_, empty)| empty.ground() == [u8::MAX; 3]);
        let clipped = self.colours.iter().filter(|look| look.patch.ground().contains(&u8::MAX));
        is_white && 4 * clipped.count() >= 3 * self.colours.len()
    }

    /// Whether this board is drawn in colours that `earlier` had.
    pub fn has_colours_of(&self, earlier: &Self) -> bool {
        let known = |look: &TileLook| earlier.colours.iter().any(|old| old.colour.distance(look.colour) <= TILE_DRIFT);
        self.ground.distance(earlier.ground) <= GROUND_DRIFT && self.colours.iter().all(known)
    }

    /// Whether the `view` of the emptied cell at `at` has a spot of ground that its tile would hide.
    pub fn shows_beneath(&self, at: usize, view: CellView) -> bool {
        let (tile, empty) = &self.looks[at];
        (0..).zip(tile.gaps(empty)).any(|(spot, gap)| gap / 2 > self.empty_slack && view.right >> spot & 1 == 1)
            || view.is_clickable()
    }

    /// Each cell of `board` as `frame` shows it, or `None` if the board is not in plain view.
    pub fn look(&self, frame: &Frame, board: &Board, effects: &Effects) -> Option<Vec<CellView>> {
        let is_falling = |at: usize| effects.leaving.iter().any(|(_, colour)| colour.index() == at);
        let falling: Vec<Rgb> =
            (0..self.colours.len()).filter(|&at| is_falling(at)).map(|at| self.colours[at].patch.mean()).collect();
        let (mut disturbed_spots, mut under_pointer, mut elsewhere) = (0, 0, 0);
        let mut views = Vec::with_capacity(self.looks.len());
        for (cell, (tile, empty)) in board.size().cells().zip(&self.looks) {
            let seen = Patch::of(frame, &self.grid, cell)?;
            let view_on = |empty| self.view(&seen, board.get(cell).map(|_| tile), empty, &falling);
            let plain = view_on(empty);
            let lit = self.band.as_ref().filter(|_| !plain.is_untouched()).map(|band| view_on(band.look(cell)));
            let lit = lit.filter(|lit| lit.known_spots() > plain.known_spots() && lit.known_spots() >= MOST_SPOTS);
            let view = lit.map_or(plain, |lit| CellView { is_lit: true, ..lit });
            views.push(view);
            if view.bare.count_ones() >= MOST_SPOTS && effects.leaving.iter().all(|(leaving, _)| *leaving != cell) {
                return None;
            }
            let hovered = effects.may_hover_on(cell);
            *(if hovered { &mut under_pointer } else { &mut elsewhere }) +=
                usize::from(view.foreign.count_ones() >= MOST_SPOTS);
            disturbed_spots += if hovered { 0 } else { view.right.count_zeros() };
        }
        let leaving = effects.leaving.len();
        // Falling tiles that overlap mix their colours, so a foreign cell or two may come with them.
        // The pointer explains those in its row and column only if there are none elsewhere.
        // Before the first click, the person's pointer may have left its mark on any one cell.
        let in_view = (elsewhere <= usize::from(effects.pointer.is_none())
            || elsewhere + under_pointer <= leaving.min(2))
            && disturbed_spots <= (STRAY_CELLS + CELLS_PER_FALLING_TILE * leaving as u32) * SPOTS as u32;
        (in_view && !hides_a_block(&views, board.size())).then_some(views)
    }

    /// Learns the game's band, if these `views` of `frame` show one in the row or the column of the `pointer`.
    pub fn learn_band(&mut self, frame: &Frame, board: &Board, views: &[CellView], pointer: Cell) {
        let view = |cell: Cell| views[board.size().index(cell)];
        let band_in = |is_in_line: &dyn Fn(&Cell) -> bool| {
            let line = || board.size().cells().filter(is_in_line).filter(|&cell| cell != pointer);
            let empty = || line().filter(|&cell| board.get(cell).is_none());
            // A line with no tile in view may lie under a window.
            let shows_a_tile = line().any(|cell| board.get(cell).is_some() && view(cell).is_intact());
            if !shows_a_tile || empty().any(|cell| view(cell).is_intact()) {
                return None;
            }
            Band::under_the_pointer(
                &empty().filter_map(|cell| Some((cell, Patch::of(frame, &self.grid, cell)?))).collect::<Vec<_>>(),
            )
        };
        self.band = self
            .band
            .or_else(|| band_in(&|cell| cell.row == pointer.row).or_else(|| band_in(&|cell| cell.col == pointer.col)));
    }

    fn view(&self, seen: &Patch, tile: Option<&Patch>, empty: &Patch, falling: &[Rgb]) -> CellView {
        let mut view = CellView { middle: MIDDLE.map(|spot| seen.0[spot]), ..CellView::default() };
        for (spot, &colour) in seen.0.iter().enumerate() {
            let from_empty = channel_gap(colour, empty.0[spot]);
            let from_tile = tile.map(|tile| channel_gap(colour, tile.0[spot]));
            let bare = from_tile.is_some_and(|gap| {
                from_empty <= self.empty_slack && gap > self.empty_slack.max(2 * from_empty.min(127))
            });
            let right = !bare
                && from_tile.map_or(from_empty <= self.empty_slack, |gap| gap <= TILE_SLACK.max(self.empty_slack));
            let mut under = tile.into_iter().chain([empty]).map(|patch| patch.0[spot]);
            let excused =
                right || bare || under.any(|under| falling.iter().any(|&over| self.is_blend(colour, under, over)));
            view.right |= u16::from(right) << spot;
            view.bare |= u16::from(bare) << spot;
            view.foreign |= u16::from(!excused) << spot;
        }
        view
    }

    /// Whether `colour` is `under` with some share of `over` on top.
    fn is_blend(&self, colour: Rgb, under: Rgb, over: Rgb) -> bool {
        let (moved, full) = (step(under, colour), step(under, over));
        let share = project(moved, full).0.clamp(0.0, 1.0);
        let slack = f32::from(self.empty_slack) + share * FALLING_SLACK;
        (0..3).all(|channel| (moved[channel] - share * full[channel]).abs() <= slack)
    }
}

/// Whether a square of [`HIDDEN_SIDE`] cells shows next to nothing of the board.
fn hides_a_block(views: &[CellView], size: Size) -> bool {
    let is_hidden = |view: CellView| view.known_spots() <= 1 || view.is_lit;
    let firsts =
        Size { cols: size.cols.saturating_sub(HIDDEN_SIDE - 1), rows: size.rows.saturating_sub(HIDDEN_SIDE - 1) };
    let block = |first| CellRect::at(first, Size { cols: HIDDEN_SIDE, rows: HIDDEN_SIDE });
    firsts.cells().any(|first| block(first).cells().all(|cell| is_hidden(views[size.index(cell)])))
}
