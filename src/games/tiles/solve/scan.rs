//! The quickest way to some full clear: scan the cells in a random order, click whatever scores,
//! and start again if tiles are left.

use super::Line;
use super::bits::Layout;
use super::group::Group;

/// Cells to scan over all tries: some 300 tries on the usual board, where two or three are the rule.
const CELLS_TO_TRY: usize = 100_000;

/// The first full clear found, or else the best try.
pub fn first_clear(layout: &Layout) -> Line {
    let mut order: Vec<_> = layout.spots().collect();
    let mut rng = fastrand::Rng::with_seed(0);
    let mut best = Line { groups: Vec::new(), left: layout.tile_count() };
    for _ in 0..CELLS_TO_TRY / order.len().max(500) {
        rng.shuffle(&mut order);
        let (mut position, mut counts) = (layout.start.clone(), layout.counts);
        let mut this = Line { groups: Vec::new(), left: layout.tile_count() };
        // Three of an even number leave an odd one out, so they are the last resort.
        let mut stuck = false;
        while this.left > 0 {
            let before = this.left;
            for &spot in &order {
                if !spot.is_empty_in(&position) {
                    continue;
                }
                let take = layout.take(&position, spot);
                let worthwhile = match take.spots() {
                    [] => false,
                    [tile, _, _] => stuck || counts[layout.code(*tile)] % 2 == 1,
                    _ => true,
                };
                if worthwhile {
                    layout.remove(&mut position, &take);
                    take.spots().iter().for_each(|&tile| counts[layout.code(tile)] -= 1);
                    this.groups.push(Group::new(spot, take));
                    this.left -= take.spots().len();
                    stuck = false;
                }
            }
            if this.left == before && std::mem::replace(&mut stuck, true) {
                break;
            }
        }
        best = std::cmp::min_by_key(best, this, Line::cost);
        if best.left == 0 {
            break;
        }
    }
    best
}
