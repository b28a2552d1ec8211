//! Tells whether one crossing has a stone.
//!
//! A stone hides the lines. That holds for a white stone on a white board too, and it does not hold
//! for star points, wood grain, a watermark or a see-through preview.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::crossings::Crossings;
use super::site::{DISTINCT, GRAIN, PieceLook, Site};
use crate::geometry::{Cell, Frame, Rgb};
use crate::vision::colour::{channel_gap, project};
use crate::vision::palette::{median, share};
use crate::vision::probe::{Axis, Cut, colour_at};

/// Where along each arm of a crossing its line is looked for, in cells: outside a star point, inside any stone.
const ARM_STATIONS: [f32; 2] = [0.19, 0.26];
/// How strong a line may be against the usual one. A preview dims it; an outer line is bolder.
const LINE_STRENGTH: std::ops::Range<f32> = 0.25..3.0;
/// How far a line's colour may stray from the usual, against its strength.
const MAX_STRAY: f32 = 0.5;
/// Colours this close are one paint.
const SAME_PAINT: u8 = 12;
/// The circles on which a stone's colour is sampled, in cells. Numbers and last-move marks are mostly inside them.
pub const BODY: [f32; 3] = [0.19, 0.24, 0.29];
/// The circles that are sampled besides, for a stone that is mostly under a mark.
const RIM: [f32; 2] = [0.34, 0.39];
/// Where in each quarter turn a circle is sampled, clear of the lines.
const TURNS: [f32; 4] = [0.075, 0.11, 0.14, 0.175];
/// A stone covers this share of its samples, and an empty crossing leaves this share bare.
const MOST: f32 = 0.75;
/// The share of directions in which a drawn outline is met.
const ALL_ROUND: f32 = 0.9;
/// A stone of the usual size hides the lines this far out, in cells.
pub const FULL_SIZE: f32 = 0.31;
/// A stone of the board's own colour has an outline or shadow that differs from it by this much.
const OUTLINE: u8 = 14;
/// An outline is followed in so many steps, and is dashed if it stops or starts this often. A shadow does so twice.
const RAYS: u8 = 96;
const MIN_DASH_ENDS: usize = 10;

/// The sine and cosine of each of the [`TURNS`] in each quarter.
static DIRECTIONS: LazyLock<[[(f32, f32); TURNS.len()]; 4]> =
    LazyLock::new(|| [0.0, 0.25, 0.5, 0.75].map(|quarter| TURNS.map(|turn| ((quarter + turn) * TAU).sin_cos())));

/// One crossing in one picture.
pub struct CrossingView<'a> {
    /// The board.
    pub crossings: &'a Crossings,
    /// The picture.
    pub frame: &'a Frame,
    /// Which crossing.
    pub cell: Cell,
    /// The size of stone that is looked for, against the usual.
    pub scale: f32,
    /// The colour of the board around it.
    pub ground: Rgb,
}

impl CrossingView<'_> {
    /// What is on it.
    pub fn site(&self) -> Site {
        let (body, ground) = (self.circles(&BODY), self.ground);
        let (bare, rim) = (share(&body, ground, GRAIN), self.circles(&RIM));
        // A large stone has room for a large number, so its colour is taken further out.
        let is_large = share(&rim, ground, GRAIN) <= 1.0 - MOST && bare <= 1.0 - MOST;
        let colour = median(&if is_large { [self.circles(&BODY[1..]), rim.clone()].concat() } else { body.clone() });
        let stone = || Site::Piece(PieceLook::stone(colour, ground, [&body[..], &rim].concat()));
        // The digits on a stone may pass for a line at one station, and a star point may hide it at one.
        let show_at =
            |stations: [f32; 2]| stations.into_iter().all(|station| self.share_of_arms_shown(&[station]) >= MOST);
        let unbroken = show_at(ARM_STATIONS);
        // A faint preview may carry a number, which leaves its lines clear only further out. On a
        // stone of a distinct colour, what shows there is its own outline.
        let is_faint = channel_gap(colour, ground) <= DISTINCT;
        let is_see_through = || unbroken || (is_faint && show_at([ARM_STATIONS[1], FULL_SIZE]));
        let lines = || self.share_of_arms_shown(&ARM_STATIONS);
        let has_contrast = |cut: Cut, axis: Axis| {
            f32::from(cut.contrast()) >= LINE_STRENGTH.start * length(self.crossings.ridges[axis as usize])
        };
        match bare {
            _ if bare <= 1.0 - MOST && is_see_through() => Site::Veil(colour),
            _ if bare <= 1.0 - MOST => stone(),
            _ if share(&self.circles(&BODY[..1]), ground, DISTINCT) <= 1.0 - MOST => Site::Sign,
            _ if unbroken => Site::Empty,
            _ if bare >= MOST && lines() < MOST && self.has_dashed_outline() => Site::Sign,
            _ if bare >= 0.5 && self.share_of_arms_shown(&[FULL_SIZE]) <= 0.5 && self.outline() >= ALL_ROUND => stone(),
            _ if lines() >= MOST || (bare >= MOST && lines() > 1.0 - MOST) => Site::Empty,
            _ if share(&body, ground, DISTINCT) < MOST => Site::Sign,
            _ if self.outline() >= 0.5 => stone(),
            // A double or framed outer line does not look like the others, but it is there.
            _ if self.share_of_arms(&ARM_STATIONS, has_contrast) >= MOST => Site::Empty,
            _ => Site::Covered,
        }
    }

    /// The colours on circles of `radii` around the crossing, all those of one direction together.
    pub fn circles(&self, radii: &[f32]) -> Vec<Rgb> {
        // Beyond the outer lines there may be a frame or a label, so only the quarters on the board count.
        let steps = [(1, 1), (1, -1), (-1, -1), (-1, 1)].map(|step| self.crossings.grid().size().step(self.cell, step));
        let quarters = (0..4).filter(|&quarter| steps[quarter].is_some());
        let angles = quarters.flat_map(|quarter| DIRECTIONS[quarter]);
        let places = angles.flat_map(|(sin, cos)| radii.iter().map(move |radius| (radius * cos, radius * sin)));
        let point = |(x, y): (f32, f32)| self.crossings.point(self.cell, self.scale * x, self.scale * y);
        let mut colours = Vec::with_capacity(4 * TURNS.len() * radii.len());
        places.for_each(|place| colours.push(colour_at(self.frame, point(place))));
        colours
    }

    /// The share of directions in which something is met on the way out from the crossing.
    fn outline(&self) -> f32 {
        let pixel = 1.0 / (self.crossings.grid().cell_w * self.scale);
        let radii: Vec<_> = std::iter::successors(Some(BODY[0]), |radius| Some(radius + pixel))
            .take_while(|&radius| radius < 0.55)
            .collect();
        let colours = self.circles(&radii);
        let rays = colours.chunks(radii.len());
        rays.clone().filter(|ray| share(ray, self.ground, OUTLINE) < 1.0).count() as f32 / rays.len() as f32
    }

    /// Whether `colour` reaches the middle of a square beside the crossing, as a button does and few stones.
    pub fn fills_a_square(&self, colour: Rgb) -> bool {
        let size = self.crossings.grid().size();
        let squares =
            [(1, 1), (1, -1), (-1, -1), (-1, 1)].into_iter().filter(|&step| size.step(self.cell, step).is_some());
        let mut middles =
            squares.map(|(down, right)| self.crossings.point(self.cell, right as f32 / 2.0, down as f32 / 2.0));
        middles.any(|middle| channel_gap(colour_at(self.frame, middle), colour) <= SAME_PAINT)
    }

    /// Whether a ring of dashes lies around the crossing, as a cursor has and no stone.
    fn has_dashed_outline(&self) -> bool {
        let steps = (0.5 - BODY[0]) * self.crossings.grid().cell_w;
        let ink = |ray: u8| {
            let (sin, cos) = (TAU * f32::from(ray) / f32::from(RAYS)).sin_cos();
            let radii = (0..steps as usize).map(|step| BODY[0] + (0.5 - BODY[0]) * step as f32 / steps);
            let colours =
                radii.map(|radius| colour_at(self.frame, self.crossings.point(self.cell, radius * cos, radius * sin)));
            colours.map(|colour| channel_gap(colour, self.ground)).max().unwrap_or(0)
        };
        // The rays beside each line would meet it.
        let inks: Vec<_> = (0..RAYS).filter(|ray| (3..RAYS / 4 - 2).contains(&(ray % (RAYS / 4)))).map(ink).collect();
        let strongest = inks.iter().copied().max().unwrap_or(0);
        let clear = inks.iter().filter(|&&ink| ink <= strongest / 3 || ink >= strongest / 3 * 2);
        let is_dash: Vec<_> = clear.map(|&ink| ink > strongest / 2).collect();
        strongest > DISTINCT && is_dash.windows(2).filter(|pair| pair[0] != pair[1]).count() >= MIN_DASH_ENDS
    }

    /// The share of the lines out of the crossing that show at any of `stations`.
    pub fn share_of_arms_shown(&self, stations: &[f32]) -> f32 {
        self.share_of_arms(stations, |cut, axis| {
            let usual = self.crossings.ridges[axis as usize];
            let (strength, stray) = project(cut.ridge(), usual);
            // Over artwork, a line keeps its colour and not its step.
            let has_its_colour = self
                .crossings
                .colours
                .is_some_and(|colours| channel_gap(cut.centre(), colours[axis as usize]) <= SAME_PAINT)
                && cut.ends().into_iter().all(|end| channel_gap(end, cut.centre()) > GRAIN);
            has_its_colour || (LINE_STRENGTH.contains(&strength) && stray <= MAX_STRAY * strength * length(usual))
        })
    }

    /// The share of the lines out of the crossing that pass `test` at any of `stations`.
    fn share_of_arms(&self, stations: &[f32], test: impl Fn(Cut, Axis) -> bool) -> f32 {
        let (mut arms, mut passed) = (0.0, 0.0);
        for axis in Axis::BOTH {
            for way in [-1, 1] {
                let (right, down) = axis.orient(way, 0);
                if self.crossings.grid().size().step(self.cell, (down, right)).is_some() {
                    let cut = |station: f32| {
                        self.crossings.arm(self.frame, self.cell, axis, way as f32 * station * self.scale)
                    };
                    arms += 1.0;
                    passed += f32::from(stations.iter().any(|&station| test(cut(station), axis)));
                }
            }
        }
        passed / arms
    }
}

fn length(step: [f32; 3]) -> f32 {
    step.iter().map(|part| part * part).sum::<f32>().sqrt()
}
