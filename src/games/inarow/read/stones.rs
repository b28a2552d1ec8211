//! Looks at a board whose stones sit on the crossings of its lines.

use super::crossings::Crossings;
use super::site::{DISTINCT, GRAIN, PieceLook, Site, Sites};
use super::spot::{BODY, CrossingView, FULL_SIZE};
use crate::geometry::{Cell, Frame, PixelPos, Rgb};
use crate::vision::colour::channel_gap;
use crate::vision::palette::{median, share};
use crate::vision::probe::colour_at;
use crate::vision::stats::middle;

/// A game has at most this many times more stones on the outer lines than inside them.
const EDGE_OVER_INNER: usize = 6;
/// The lines along each edge that a floating button may lie on.
const RIM_LINES: usize = 3;
/// How much ink a star point adds, against that of a plain crossing.
const STAR_INK: f32 = 0.2;
/// Where no stone is that large, everything is looked for this much nearer the crossing.
const SMALL: f32 = 0.7;
/// The least pitch, in pixels, at which a small stone can be told from a star point.
const MIN_PITCH_FOR_SMALL: f32 = 24.0;
/// A thing of its own colour that covers less than this, against the stones, is a sign.
const MIN_COVER: f32 = 0.85;

impl Crossings {
    /// What is on each crossing.
    pub fn survey(&self, frame: &Frame) -> Sites {
        let size = self.grid().size();
        // The middle of the square below and right of each crossing, or of the last square.
        let square = |cell: Cell| {
            let (right, down) = ((cell.col + 1).min(size.cols - 1), (cell.row + 1).min(size.rows - 1));
            colour_at(frame, self.grid().point(right as f32, down as f32))
        };
        let squares: Vec<_> = size.cells().map(square).collect();
        let ground = median(&squares);
        let spot = |cell: Cell, scale: f32| {
            let around = (-2..2).flat_map(|down| (-2..2).filter_map(move |right| size.step(cell, (down, right))));
            let local = median(&around.map(|other| squares[size.index(other)]).collect::<Vec<_>>());
            let ground = if channel_gap(local, ground) < DISTINCT { local } else { ground };
            CrossingView { crossings: self, frame, cell, scale, ground }
        };
        let sites = |scale: f32| size.cells().map(|cell| spot(cell, scale).site()).collect::<Vec<_>>();
        let stones =
            |sites: &[Site]| size.cells().filter(|&cell| sites[size.index(cell)].look().is_some()).collect::<Vec<_>>();
        let usual = sites(1.0);
        let found = stones(&usual);
        let full_size = found.iter().filter(|&&cell| spot(cell, 1.0).share_of_arms_shown(&[FULL_SIZE]) < 0.5).count();
        let small = (2 * full_size <= found.len() && self.grid().cell_w >= MIN_PITCH_FOR_SMALL).then(|| sites(SMALL));
        let mut sites = small.filter(|small| stones(small).len() > found.len()).unwrap_or(usual);
        demote_signs(&mut sites);
        // A floating button passes for stones. But those of a side are not all along the rim.
        let is_inner =
            |cell: &Cell| cell.row.min(cell.col) >= RIM_LINES && cell.row.max(cell.col) + RIM_LINES < size.cols;
        let colour = |cell: Cell| sites[size.index(cell)].look().map_or(ground, |look| look.colour);
        let (inner, mut buttons): (Vec<_>, Vec<_>) = stones(&sites).into_iter().partition(is_inner);
        buttons.retain(|&cell| {
            inner
                .iter()
                .map(|&other| colour(other))
                .chain([ground])
                .all(|other| channel_gap(other, colour(cell)) > DISTINCT)
                && spot(cell, 1.0).fills_a_square(colour(cell))
        });
        buttons.into_iter().for_each(|cell| sites[size.index(cell)] = Site::Covered);
        // The corners of a double or ornate frame are all alike, and no signs.
        let corners = [0, size.cols - 1, size.area() - size.cols, size.area() - 1];
        if corners.iter().all(|&at| matches!(sites[at], Site::Sign | Site::Covered)) {
            corners.into_iter().for_each(|at| sites[at] = Site::Empty);
        }
        // A frame that hides the outer lines looks like a row of stones, but no game is played along the edge.
        let found = stones(&sites);
        let inner =
            found.iter().filter(|cell| cell.row.min(cell.col) > 0 && cell.row.max(cell.col) + 1 < size.cols).count();
        if found.len() > EDGE_OVER_INNER * (inner + 1) {
            found.iter().for_each(|&cell| sites[size.index(cell)] = Site::Covered);
        }
        Sites { sites, ground }
    }

    /// Whether four crossings, placed alike from the corners, have star points.
    pub fn has_stars(&self, frame: &Frame) -> bool {
        let ink = |cell: Cell| {
            let spot = CrossingView { crossings: self, frame, cell, scale: 1.0, ground: Rgb::default() };
            let ground = median(&spot.circles(&BODY));
            let reach = (BODY[0] * self.grid().cell_w) as i32;
            let centre = self.point(cell, 0.0, 0.0);
            let near = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x as f32, y as f32)));
            let inks =
                near.map(|(x, y)| channel_gap(colour_at(frame, PixelPos::new(centre.x + x, centre.y + y)), ground));
            inks.filter(|&ink| ink > GRAIN).map(f32::from).sum::<f32>()
        };
        let last = self.grid().cols - 1;
        (2..=4).any(|near| {
            [(near, near), (near, last - near), (last - near, near), (last - near, last - near)].into_iter().all(
                |(row, col)| {
                    // Lines differ in weight, so each is compared with other crossings of itself.
                    let plain = ink(Cell::new(row + 1, col + 1));
                    let lines = ink(Cell::new(row, col + 1)) + ink(Cell::new(row + 1, col)) - plain;
                    ink(Cell::new(row, col)) > lines + STAR_INK * plain
                },
            )
        })
    }
}

/// Turns into a sign whatever is both smaller than the stones and of a colour that none of them has.
fn demote_signs(sites: &mut [Site]) {
    let cover = |look: &PieceLook| 1.0 - share(&look.palette, look.ground, GRAIN);
    let stones: Vec<_> = sites.iter().filter_map(Site::look).map(|look| (look.colour, cover(look))).collect();
    let is_sign = |look: &PieceLook| {
        let alike = stones.iter().filter(|stone| channel_gap(stone.0, look.colour) <= DISTINCT).count();
        let smallest = stones.iter().filter(|stone| channel_gap(stone.0, look.colour) > DISTINCT).map(|stone| stone.1);
        // The other side's first stones are few too, but a sign is outnumbered by both sides.
        4 * alike < stones.len()
            && channel_gap(look.colour, look.ground) > DISTINCT
            && cover(look) < MIN_COVER * middle(smallest)
    };
    sites.iter_mut().filter(|site| site.look().is_some_and(is_sign)).for_each(|site| *site = Site::Sign);
}
