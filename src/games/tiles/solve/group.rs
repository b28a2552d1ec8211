//! Tiles that one click can take together, once whatever lies between is gone.

use super::bits::{Layout, Spot, Take};
use crate::vision::mask::ones;

/// The most fours that are listed. The usual board has about 2,400; the largest have millions.
const MAX_FOURS: usize = 20_000;
/// No limit on the usual board, where a row and a column hold about 22 tiles.
const MAX_BLOCKERS: usize = 32;

/// A click and the tiles that it is meant to take.
#[derive(Clone, Copy)]
pub struct Group {
    pub click: Spot,
    pub take: Take,
    /// The cells that must be empty, along the click's line and across it.
    path: [u64; 2],
}

impl Group {
    /// Each of the tiles in `take` has to share a line with `click`, one way or the other.
    pub fn new(click: Spot, take: Take) -> Self {
        let between = |a: u8, b: u8| (u64::MAX << a.min(b)) & (u64::MAX >> (63 - a.max(b))) & !(1 << b);
        let mut path = [0; 2];
        for tile in take.spots() {
            if tile.line == click.line {
                path[0] |= between(click.bit, tile.bit);
            } else {
                path[1] |= between(click.line, tile.line);
            }
        }
        Self { click, take, path }
    }

    /// Whether the click would take these tiles and no others in `position`, which still has them all.
    #[inline]
    pub fn is_ready(&self, layout: &Layout, position: &[u64]) -> bool {
        let [along, across] = layout.words_through(position, self.click);
        let count = self.take.spots().len();
        (along & self.path[0]) | (across & self.path[1]) == 0
            && (count == 4 || layout.take(position, self.click).spots().len() == count)
    }

    /// The tiles that are in its way at the start.
    #[inline]
    pub fn blockers(&self, layout: &Layout) -> impl Iterator<Item = Spot> + use<> {
        let ([along, across], click) = (layout.words_through(&layout.start, self.click), self.click);
        let on_line = ones(along & self.path[0]).map(move |bit| Spot { bit: bit as u8, ..click });
        on_line.chain(ones(across & self.path[1]).map(move |line| Spot { line: line as u8, ..click }))
    }

    /// A click that takes just `a` and `b` in `position`, if there is one.
    #[inline]
    pub fn pair(layout: &Layout, position: &[u64], a: Spot, b: Spot) -> Option<Self> {
        let ready = |click| Some(Self::new(click, Take::of(&[a, b]))).filter(|pair| pair.is_ready(layout, position));
        let between = |a: u8, b: u8| a.min(b) + 1..a.max(b);
        if a.line == b.line {
            between(a.bit, b.bit).find_map(|bit| ready(Spot { bit, ..a }))
        } else if a.bit == b.bit {
            between(a.line, b.line).find_map(|line| ready(Spot { line, ..a }))
        } else {
            ready(Spot { bit: b.bit, ..a }).or_else(|| ready(Spot { bit: a.bit, ..b }))
        }
    }

    /// The groups of four on the board. Tiles never move, so they are all known at the start.
    pub fn fours(layout: &Layout) -> Vec<Self> {
        let centres: Vec<_> = layout.spots().map(|centre| (centre, layout.rays(centre))).collect();
        let mut fours = Vec::new();
        for blockers in 0..=MAX_BLOCKERS {
            if fours.len() < MAX_FOURS {
                centres.iter().for_each(|(centre, rays)| list_fours(layout, *centre, rays, blockers, &mut fours));
            }
        }
        fours
    }
}

/// Adds the fours around `centre` that have exactly `blockers` tiles in front of them.
fn list_fours(layout: &Layout, centre: Spot, rays: &[Vec<Spot>; 4], blockers: usize, fours: &mut Vec<Group>) {
    let depths = |ray: usize, most: usize| 0..rays[ray].len().min(most + 1);
    for a in depths(0, blockers) {
        for b in depths(1, blockers - a) {
            for d in depths(3, blockers - a - b) {
                let Some(&third) = rays[2].get(blockers - a - b - d) else { continue };
                let tiles = [rays[0][a], rays[1][b], third, rays[3][d]];
                if tiles.iter().fold(0_u32, |odd, &tile| odd ^ 1 << layout.code(tile)) == 0 {
                    fours.push(Group::new(centre, Take::of(&tiles)));
                }
            }
        }
    }
}
