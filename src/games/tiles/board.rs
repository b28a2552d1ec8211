//! The board and what a click does to it, written plainly, and the text form.

use std::fmt;
use std::str::FromStr;

use crate::games::text::{BoardText, TextError};
use crate::geometry::{Cell, Size};
use crate::language::tr;

const DIRECTIONS: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, -1), (0, 1)];

/// One of up to 26 tile colours, written `a` to `z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(u8);

impl Colour {
    /// How many there are.
    pub const COUNT: usize = 26;

    /// The colour numbered `index` from 0, if there is one.
    pub fn new(index: usize) -> Option<Self> {
        (index < Self::COUNT).then_some(Self(index as u8))
    }

    /// Its number, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its letter.
    pub const fn letter(self) -> char {
        (b'a' + self.0) as char
    }
}

/// A position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    cells: Vec<Option<Colour>>,
}

impl Board {
    /// The most rows or columns, because the solver keeps each in one word.
    pub const MAX_SIDE: usize = 64;

    /// The board of `size` with `tile` in each cell, unless it is larger than [`Self::MAX_SIDE`].
    pub fn from_fn(size: Size, tile: impl FnMut(Cell) -> Option<Colour>) -> Option<Self> {
        (size.cols.max(size.rows) <= Self::MAX_SIDE).then(|| Self { size, cells: size.cells().map(tile).collect() })
    }

    /// The usual game: 20 tiles each of 10 colours, at random on 23 x 15 cells.
    pub fn deal(seed: u64) -> Self {
        Self::deal_sized(Size { cols: 23, rows: 15 }, &[20; 10], seed)
    }

    /// A random board with as many tiles of each colour as `counts` gives.
    ///
    /// # Panics
    /// If the tiles do not fit, or the board is over the limits.
    pub fn deal_sized(size: Size, counts: &[usize], seed: u64) -> Self {
        assert!(counts.len() <= Colour::COUNT && counts.iter().sum::<usize>() <= size.area());
        let mut cells: Vec<_> = (0..).zip(counts).flat_map(|(index, &count)| vec![Colour::new(index); count]).collect();
        cells.resize(size.area(), None);
        fastrand::Rng::with_seed(seed).shuffle(&mut cells);
        Self::from_fn(size, |cell| cells[size.index(cell)]).expect("the size is within the limit")
    }

    /// Its size.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// The tile in `cell`, if any.
    pub fn get(&self, cell: Cell) -> Option<Colour> {
        self.cells[self.size.index(cell)]
    }

    /// Every tile, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Colour)> {
        self.size.cells().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// The number of tiles.
    pub fn tile_count(&self) -> usize {
        self.cells.iter().flatten().count()
    }

    /// The number of tiles of each colour, by [`Colour::index`].
    pub fn colour_counts(&self) -> [usize; Colour::COUNT] {
        let mut counts = [0; Colour::COUNT];
        self.tiles().for_each(|(_, colour)| counts[colour.index()] += 1);
        counts
    }

    /// The cells in each direction from `cell`, out to the edge.
    pub fn rays(&self, cell: Cell) -> impl Iterator<Item = impl Iterator<Item = Cell> + Clone> {
        let size = self.size;
        DIRECTIONS
            .into_iter()
            .map(move |way| std::iter::successors(size.step(cell, way), move |&at| size.step(at, way)))
    }

    /// The cells that a click on `cell` looks along, each way up to and including the first tile.
    pub fn in_sight(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        DIRECTIONS.into_iter().flat_map(move |direction| {
            let onwards = move |&at: &Cell| self.get(at).is_none().then(|| self.size.step(at, direction)).flatten();
            std::iter::successors(onwards(&cell), onwards)
        })
    }

    /// The tiles that a click on `cell` would take.
    pub fn taken_by(&self, cell: Cell) -> Vec<Cell> {
        let seen: Vec<Cell> = self.in_sight(cell).filter(|&at| self.get(at).is_some()).collect();
        let matched = |&a: &Cell| seen.iter().any(|&b| a != b && self.get(a) == self.get(b));
        seen.iter().copied().filter(matched).collect()
    }

    /// Clicks `cell`, and returns the tiles that it took.
    pub fn click(&mut self, cell: Cell) -> Vec<Cell> {
        let taken = self.taken_by(cell);
        self.remove(&taken);
        taken
    }

    /// Empties `cells`.
    pub fn remove(&mut self, cells: &[Cell]) {
        for &cell in cells {
            self.cells[self.size.index(cell)] = None;
        }
    }

    /// Whether `later` is this position with some tiles gone, whatever it calls the colours.
    pub fn has_come_to(&self, later: &Self) -> bool {
        let kept = self.cells.iter().zip(&later.cells).map(|(tile, later)| later.and(*tile));
        Self { size: self.size, cells: kept.collect() }.is_like(later)
    }

    /// Whether `other` is the same position but for the names of the colours.
    pub fn is_like(&self, other: &Self) -> bool {
        let first_places = |board: &Self| {
            let mut first = [None; Colour::COUNT];
            let places = board.cells.iter().enumerate();
            places.map(|(at, tile)| tile.map(|colour| *first[colour.index()].get_or_insert(at))).collect::<Vec<_>>()
        };
        self.size == other.size && first_places(self) == first_places(other)
    }
}

impl TryFrom<&BoardText> for Board {
    type Error = TextError;

    fn try_from(text: &BoardText) -> Result<Self, TextError> {
        let (size, cells) = text.cells(
            || tr!("text-cells-tiles"),
            |symbol| match symbol {
                '.' => Some(None),
                'a'..='z' => Some(Some(Colour(symbol as u8 - b'a'))),
                _ => None,
            },
        )?;
        Self::from_fn(size, |cell| cells[size.index(cell)])
            .ok_or_else(|| text.error(tr!("text-too-large", size = size, most = Self::MAX_SIDE)))
    }
}

impl FromStr for Board {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        Self::try_from(&BoardText::on_line(1, text))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |row: &[Option<Colour>]| row.iter().map(|tile| tile.map_or('.', Colour::letter)).collect::<String>();
        f.write_str(&self.cells.chunks(self.size.cols).map(row).collect::<Vec<_>>().join("/"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_middle_click(text: &str) -> String {
        let mut board: Board = text.parse().unwrap();
        board.click(Cell::new(1, 2));
        board.to_string()
    }

    #[test]
    fn a_click_takes_the_nearest_tiles_that_share_a_colour() {
        assert_eq!(after_middle_click("..b../a...a/..c.."), "..b../...../..c..", "a pair");
        assert_eq!(after_middle_click("..a../a..bb/..b.."), "...../....b/.....", "two pairs");
        assert_eq!(after_middle_click("..a../a...a/..c.."), "...../...../..c..", "three");
        assert_eq!(after_middle_click("..b../ad..a/..c.."), "..b../ad..a/..c..", "a blocked pair");
        assert_eq!(after_middle_click("...../a.b.a/....."), "...../a.b.a/.....", "a click on a tile");
    }

    #[test]
    fn likeness_ignores_only_the_names_of_colours() {
        let like = |a: &str, b: &str| a.parse::<Board>().unwrap().is_like(&b.parse().unwrap());
        assert!(like("ab./.ba", "xc./.cx"));
        assert!(!like("ab./.ba", "aa./.aa"));
        assert!(!like("ab./.ba", "ab./b.a"));
    }
}
