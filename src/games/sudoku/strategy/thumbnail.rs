//! Thumbnails of cells and keys, which tell whether a click selected one.

use crate::geometry::Frame;
use crate::vision::digits::{Colour, Spot, contrast};
use crate::vision::stats::quantile;

/// The width and height of a thumbnail. Its outer ring holds the lines, and little of any digit.
const SIDE: usize = 8;
/// Two patches with less contrast than this are the same.
const SAME: f32 = 5.0;
/// This many changed patches are a change: a pencil mark, a cursor or a recoloured digit.
const FEW: usize = 2;
/// This many are a new fill or outline. A neighbour's outline or a few pencil marks take less.
const MANY: usize = 19;
/// Rings that agree in this many of their 28 patches are alike: box lines may run along two sides.
const ALIKE: usize = 12;
/// Tints are alike if they are in this many patches. A box line halves a tint, which can then match a fainter one.
const TINTED_ALIKE: usize = 20;
/// Fills with this contrast are unlike, whatever their rings.
const OTHER_FILL: f32 = 30.0;
/// Two changes are alike if they differ by less than this share of one.
const ALIKE_CHANGE: f32 = 0.4;
/// How far two rings are apart is judged by the patch that this share of them beat, so one box line does not count.
const ODD_SHARE: f32 = 0.6;
/// One of many stands out if it is this many times farther from its nearest like than any other.
const ODD_RATIO: f32 = 2.0;

/// How a cell or a key looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Thumbnail([[Colour; SIDE]; SIDE]);

impl Thumbnail {
    /// The thumbnail of `spot`.
    pub fn of(frame: &Frame, spot: Spot) -> Self {
        Self(spot.resample(frame))
    }

    /// Whether anything about it differs from `other`.
    pub fn differs_from(&self, other: &Self) -> bool {
        self.changed_patches(other) >= FEW
    }

    /// Whether its fill or outline differs from `other`'s.
    pub fn is_restyled_from(&self, other: &Self) -> bool {
        self.changed_patches(other) >= MANY
    }

    /// Whether it differs from `other` as by a pencil mark: a little, and not along its edges.
    pub fn differs_only_inside(&self, other: &Self) -> bool {
        let on_edges = self.ring_contrasts(other).filter(|&gap| gap >= SAME).count();
        self.differs_from(other) && !self.is_restyled_from(other) && on_edges < SIDE
    }

    /// Whether all within its edges is of one colour.
    pub fn is_blank(&self) -> bool {
        let mut inside = self.0[1..SIDE - 1].iter().flat_map(|row| &row[1..SIDE - 1]);
        inside.all(|&colour| contrast(colour, self.0[SIDE / 2][SIDE / 2]) < SAME)
    }

    /// Whether it has the colours of `other` where a click lands.
    pub fn has_the_middle_of(&self, other: &Self) -> bool {
        let middle = [SIDE / 2 - 1, SIDE / 2];
        middle.iter().all(|&row| middle.iter().all(|&col| contrast(self.0[row][col], other.0[row][col]) < SAME))
    }

    fn changed_patches(&self, other: &Self) -> usize {
        self.0.as_flattened().iter().zip(other.0.as_flattened()).filter(|&(&a, &b)| contrast(a, b) >= SAME).count()
    }

    fn ring(&self) -> impl Iterator<Item = Colour> {
        let on_edge = |at: usize| at == 0 || at == SIDE - 1;
        (0..SIDE * SIDE)
            .filter(move |at| on_edge(at / SIDE) || on_edge(at % SIDE))
            .map(|at| self.0[at / SIDE][at % SIDE])
    }

    fn ring_contrasts(&self, other: &Self) -> impl Iterator<Item = f32> {
        self.ring().zip(other.ring()).map(|(a, b)| contrast(a, b))
    }

    /// How far the fills are apart, judged just inside the ring, where most patches are clear of any print.
    fn fill_contrast(&self, other: &Self) -> f32 {
        let places = (1..SIDE - 1).flat_map(|at| [(1, at), (SIDE - 2, at), (at, 1), (at, SIDE - 2)]);
        quantile(places.map(|(row, col)| contrast(self.0[row][col], other.0[row][col])), 0.25)
    }

    fn less(&self, other: &Self) -> Self {
        use std::array::from_fn;
        Self(from_fn(|row| from_fn(|col| from_fn(|channel| self.0[row][col][channel] - other.0[row][col][channel]))))
    }
}

/// Whether the look at `at` was restyled as no other one is. Being in the selected cell's row
/// restyles a cell too, but along with the rest of that row. The `hovered` cell may look selected as well.
pub fn is_singled_out(at: usize, before: &[Thumbnail], after: &[Thumbnail], hovered: usize) -> bool {
    let change = after[at].less(&before[at]);
    let is_alike = |other: usize| {
        let looks_alike = after[at].ring_contrasts(&after[other]).filter(|&gap| gap < SAME).count() >= ALIKE;
        // On a texture no two cells look alike, but a highlight still tints them alike.
        let gaps = change.ring().zip(after[other].less(&before[other]).ring().collect::<Vec<_>>());
        let tinted = gaps.filter(|&(own, other)| contrast(own, other) < ALIKE_CHANGE * contrast(own, [0.0; 4]));
        // Its row may be outlined in the very colour that it is filled with.
        let is_filled_otherwise =
            after[at].fill_contrast(&after[other]).min(change.fill_contrast(&after[other].less(&before[other])))
                >= OTHER_FILL;
        (looks_alike || tinted.count() >= TINTED_ALIKE) && !is_filled_otherwise
    };
    after[at].is_restyled_from(&before[at])
        && !(0..after.len()).any(|other| other != at && other != hovered && is_alike(other))
}

/// The one of `items` whose ring is unlike all the others', if one stands out.
pub fn odd_one_out<T: Copy + PartialEq>(items: &[(T, Thumbnail)]) -> Option<T> {
    let oddness = |&(item, look): &(T, Thumbnail)| {
        let others = items.iter().filter(|(other, _)| *other != item);
        let gaps = others.map(|(_, other)| quantile(look.ring_contrasts(other), ODD_SHARE));
        (item, gaps.fold(f32::MAX, f32::min))
    };
    let mut ranked: Vec<_> = items.iter().map(oddness).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let [(item, first), (_, second), ..] = ranked[..] else { return None };
    (first >= SAME && first >= ODD_RATIO * second).then_some(item)
}
