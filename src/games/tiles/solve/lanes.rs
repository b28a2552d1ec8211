//! Looks at every cell of many positions at once.
//!
//! A colour's code is spread over five bit planes. Sliding the planes through the empty cells gives,
//! for a whole line in one word, the colour seen in each direction; comparing those gives the
//! scoring clicks. Each position has a lane of its own, so the compiler turns every step into vector
//! instructions.

use num_traits::{AsPrimitive, PrimInt, WrappingAdd};

use super::bits::Layout;

/// Positions looked at together.
pub const LANES: usize = 16;
/// Bits in a colour's code.
const PLANES: usize = 5;

/// A word that holds a line. The narrower it is, the more lanes fit a vector register.
pub trait Word: PrimInt + WrappingAdd + AsPrimitive<u64> + AsPrimitive<u16> + Default + Send + Sync {
    /// The low bits of `word`.
    fn narrow(word: u64) -> Self;
}

impl<W: PrimInt + WrappingAdd + AsPrimitive<u64> + AsPrimitive<u16> + Default + Send + Sync> Word for W
where
    u64: AsPrimitive<W>,
{
    fn narrow(word: u64) -> Self {
        word.as_()
    }
}

/// How many cells of each lane's position show promise, and of what kind.
#[derive(Default)]
pub struct Prospects {
    /// Empty cells where a click takes four tiles.
    pub fours: [u16; LANES],
    /// Tiles that stand on such a cell.
    pub blocked_fours: [u16; LANES],
    /// Empty cells that see four tiles, of which at least two match.
    pub half_fours: [u16; LANES],
    /// Pairs of touching tiles of one colour, which no click can take together.
    pub touching: [u16; LANES],
}

/// Working space for [`LANES`] positions.
pub struct Lanes<W> {
    planes: Vec<[W; PLANES]>,
    on_board: W,
    /// The tiles of each line, to be filled in before [`Self::survey`].
    pub tiles: Vec<[W; LANES]>,
    /// The cells of each line where a click scores, as of the last [`Self::survey`].
    pub scoring: Vec<[W; LANES]>,
    seen_above: Vec<[[W; LANES]; PLANES]>,
}

impl<W: Word> Lanes<W> {
    pub fn new(layout: &Layout) -> Self {
        let mut planes = vec![[W::zero(); PLANES]; layout.lines];
        for spot in layout.spots() {
            for (plane, word) in planes[usize::from(spot.line)].iter_mut().enumerate() {
                *word = *word | W::narrow((layout.code(spot) as u64 >> plane & 1) << spot.bit);
            }
        }
        let lines = vec![[W::zero(); LANES]; layout.lines];
        Self {
            planes,
            on_board: W::narrow(u64::MAX >> (64 - layout.bits)),
            tiles: lines.clone(),
            scoring: lines,
            seen_above: vec![[[W::zero(); LANES]; PLANES]; layout.lines],
        }
    }

    /// Puts `position` in `lane`.
    pub fn load(&mut self, lane: usize, position: &[u64]) {
        self.tiles.iter_mut().zip(position).for_each(|(line, &word)| line[lane] = W::narrow(word));
    }

    /// Finds the scoring cells and the prospects of every lane, with the widest vectors at hand.
    pub fn survey(&mut self) -> Prospects {
        survey(self)
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn survey<W: Word>(lanes: &mut Lanes<W>) -> Prospects {
    let Lanes { planes, on_board, tiles, scoring, seen_above } = lanes;
    let mut seen = [[W::zero(); LANES]; PLANES];
    for ((above, tiles), planes) in seen_above.iter_mut().zip(&*tiles).zip(&*planes) {
        *above = seen;
        look_past(&mut seen, tiles, planes);
    }
    let mut prospects = Prospects::default();
    let mut below = [[W::zero(); LANES]; PLANES];
    let mut tiles_below = [W::zero(); LANES];
    for line in (0..tiles.len()).rev() {
        let (here, above, planes, on_board) = (tiles[line], seen_above[line], planes[line], *on_board);
        let mut scores = [W::zero(); LANES];
        for lane in 0..LANES {
            let (tiles, empty) = (here[lane], !here[lane] & on_board);
            let own: [W; PLANES] = per_plane(|plane| planes[plane] & tiles);
            let up: [W; PLANES] = per_plane(|plane| above[plane][lane]);
            let down: [W; PLANES] = per_plane(|plane| below[plane][lane]);
            // Adding carries a bit through the empty cells above it.
            let left: [W; PLANES] = per_plane(|plane| empty.wrapping_add(&(own[plane] << 1)) ^ empty);
            let right: [W; PLANES] = per_plane(|plane| slide_down(own[plane], empty));
            let (has_up, has_down, has_left, has_right) = (any(up), any(down), any(left), any(right));
            let (left_right, up_down) = (same(left, right) & has_left, same(up, down) & has_up);
            let (left_up, right_down) = (same(left, up) & has_up, same(right, down) & has_down);
            let (left_down, right_up) = (same(left, down) & has_down, same(right, up) & has_up);
            let pair = left_right | up_down | left_up | right_down | left_down | right_up;
            let four = (left_right & up_down) | (left_up & right_down) | (left_down & right_up);
            let surrounded = has_up & has_down & has_left & has_right;
            let touching = ((same(own, right) & (tiles >> 1)) | (same(own, down) & tiles_below[lane])) & tiles;
            scores[lane] = pair & empty;
            prospects.fours[lane] = add_ones(prospects.fours[lane], four & empty);
            prospects.blocked_fours[lane] = add_ones(prospects.blocked_fours[lane], four & tiles);
            prospects.half_fours[lane] = add_ones(prospects.half_fours[lane], pair & surrounded & empty);
            prospects.touching[lane] = add_ones(prospects.touching[lane], touching);
        }
        scoring[line] = scores;
        look_past(&mut below, &here, &planes);
        tiles_below = here;
    }
    prospects
}

/// Replaces the colours in `seen` by those of a line's tiles, where it has any.
#[inline(always)]
fn look_past<W: Word>(seen: &mut [[W; LANES]; PLANES], tiles: &[W; LANES], planes: &[W; PLANES]) {
    for plane in 0..PLANES {
        for lane in 0..LANES {
            seen[plane][lane] = (planes[plane] & tiles[lane]) | (seen[plane][lane] & !tiles[lane]);
        }
    }
}

/// Copies each bit of `word` down through the `empty` cells below it, and one further.
#[inline(always)]
fn slide_down<W: Word>(word: W, empty: W) -> W {
    let (mut word, mut open) = (word >> 1, empty >> 1);
    for step in 0..(8 * size_of::<W>()).ilog2() {
        word = word | (open & (word >> (1 << step)));
        open = open & (open >> (1 << step));
    }
    word
}

#[inline(always)]
fn per_plane<W>(word: impl Fn(usize) -> W) -> [W; PLANES] {
    [word(0), word(1), word(2), word(3), word(4)]
}

#[inline(always)]
fn any<W: Word>([a, b, c, d, e]: [W; PLANES]) -> W {
    a | b | c | d | e
}

#[inline(always)]
fn same<W: Word>(a: [W; PLANES], b: [W; PLANES]) -> W {
    !any(per_plane(|plane| a[plane] ^ b[plane]))
}

#[inline(always)]
fn add_ones<W: Word>(total: u16, word: W) -> u16 {
    total.wrapping_add(word.count_ones() as u16)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tiles::Board;
    use crate::geometry::Size;

    fn agrees_with_the_plain_rules<W: Word>(size: Size, seed: u64) {
        let board = Board::deal_sized(size, &vec![size.area() / 50 + 1; 2 + seed as usize % 25], seed);
        let layout = Layout::of(&board);
        let (mut lanes, lane) = (Lanes::<W>::new(&layout), seed as usize % LANES);
        lanes.load(lane, &layout.start);
        let prospects = lanes.survey();
        for spot in layout.spots() {
            let word: u64 = lanes.scoring[usize::from(spot.line)][lane].as_();
            assert_eq!(word >> spot.bit & 1 == 1, !board.taken_by(layout.cell(spot)).is_empty(), "{spot:?} on {board}");
        }
        let fours = size.cells().filter(|&cell| board.taken_by(cell).len() == 4).count();
        assert_eq!(usize::from(prospects.fours[lane]), fours, "{board}");
    }

    #[test]
    fn finds_the_scoring_cells_that_the_plain_rules_find() {
        for seed in 0..50 {
            agrees_with_the_plain_rules::<u16>(Size { cols: 23, rows: 16 - seed as usize % 9 }, seed);
            agrees_with_the_plain_rules::<u64>(Size { cols: 64 - seed as usize, rows: 64 }, seed);
        }
    }
}
