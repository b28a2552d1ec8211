//! Finds lattices: blobs of one size at even steps across and down.
//!
//! Two or three neighbouring blobs suggest a pitch. The lattice then grows outwards, taking each
//! blob that sits where a cell should, and is fitted again by least squares as it grows, so that
//! the pitch comes out to a small fraction of a pixel. A lattice is only a candidate: it may run
//! past a board or stop short of its edge, and the game decides what is there.

use std::collections::BTreeSet;

use super::blobs::Blob;
use super::stats::quantile;
use crate::geometry::{Cell, Grid, PixelPos};

/// How many times the size of a blob the step to its neighbour may be.
const MAX_PITCH: f32 = 1.9;
/// How many times larger one blob of a lattice may be than the first.
const MAX_SIZE_RATIO: f32 = 1.45;
/// How far from its place a blob may sit, in cells. Thick lines push cells aside.
const MAX_OFFSET: f32 = 0.2;
/// How many cells a lattice reaches over to find its next blob.
const REACH: i32 = 3;
/// Fewer blobs than this line up by chance.
const MIN_MEMBERS: usize = 5;

/// Blobs at even steps.
#[derive(Clone, Debug)]
pub struct Lattice {
    /// The smallest grid that has a cell centred on each blob.
    pub grid: Grid,
    /// The cells that have a blob.
    pub members: Vec<Cell>,
}

/// The lattices that `blobs` form, the one with most members first.
pub fn among(blobs: &[Blob]) -> Vec<Lattice> {
    let index = Index::of(blobs);
    let (mut taken, mut joined) = (vec![false; blobs.len()], vec![false; blobs.len()]);
    let mut seeds: Vec<_> = (0..blobs.len()).map(|seed| (seed, index.steps_from(seed))).collect();
    // A pitch measured both ways is the better start.
    seeds.sort_by_key(|(_, steps)| steps.contains(&None));
    let mut lattices = Vec::new();
    for (seed, [across, down]) in seeds {
        if let (false, Some(across), Some(down)) = (taken[seed], across.or(down), down.or(across)) {
            let members = index.grow(seed, [across, down], &mut joined);
            if members.len() >= MIN_MEMBERS {
                members.iter().for_each(|member| taken[member.blob] = true);
                lattices.push(fit(blobs, &members, [across, down]));
            }
        }
    }
    lattices.sort_by_key(|lattice| std::cmp::Reverse(lattice.members.len()));
    lattices
}

/// A blob, and how many cells across and down it is from the seed.
struct Member {
    blob: usize,
    place: [i32; 2],
}

fn coordinates(blob: &Blob) -> [f32; 2] {
    [blob.centre.x, blob.centre.y]
}

fn fit(blobs: &[Blob], members: &[Member], pitch: [f32; 2]) -> Lattice {
    let [(x, cell_w, first_col, cols), (y, cell_h, first_row, rows)] = [0, 1].map(|axis| {
        let points = || members.iter().map(|member| (member.place[axis], coordinates(&blobs[member.blob])[axis]));
        // Cells that a frame cuts short, or a shadow pushes aside, would bend the line.
        let line = (0..2).fold(LineFit::through(points(), pitch[axis]), |line, _| {
            let error = |&(place, pixel): &(i32, f32)| (line.at(place) - pixel).abs();
            let usual = quantile(points().map(|point| error(&point)), 0.5);
            LineFit::through(points().filter(|point| error(point) <= 0.5 + 2.0 * usual), line.pitch())
        });
        let places = members.iter().map(|member| member.place[axis]);
        let (first, last) = places.fold((0, 0), |(low, high), at| (at.min(low), at.max(high)));
        (line.at(first) - line.pitch() / 2.0, line.pitch(), first, (last - first + 1) as usize)
    });
    let cell = |m: &Member| Cell::new((m.place[1] - first_row) as usize, (m.place[0] - first_col) as usize);
    Lattice { grid: Grid { x, y, cell_w, cell_h, cols, rows }, members: members.iter().map(cell).collect() }
}

/// A least-squares line from places to pixels along one axis.
struct LineFit {
    guess: f32,
    count: f64,
    places: f64,
    pixels: f64,
    squares: f64,
    products: f64,
}

impl LineFit {
    fn new(guess: f32) -> Self {
        Self { guess, count: 0.0, places: 0.0, pixels: 0.0, squares: 0.0, products: 0.0 }
    }

    fn through(points: impl Iterator<Item = (i32, f32)>, guess: f32) -> Self {
        let mut line = Self::new(guess);
        points.for_each(|(place, pixel)| line.add(place, pixel));
        line
    }

    fn add(&mut self, place: i32, pixel: f32) {
        let (place, pixel) = (f64::from(place), f64::from(pixel));
        self.count += 1.0;
        self.places += place;
        self.pixels += pixel;
        self.squares += place * place;
        self.products += place * pixel;
    }

    fn pitch(&self) -> f32 {
        let spread = self.count * self.squares - self.places * self.places;
        if spread == 0.0 {
            return self.guess;
        }
        ((self.count * self.products - self.places * self.pixels) / spread) as f32
    }

    fn at(&self, place: i32) -> f32 {
        (self.pixels / self.count + (f64::from(place) - self.places / self.count) * f64::from(self.pitch())) as f32
    }
}

/// Blobs by size and place, in buckets that grow with the blobs, so that a look-up costs the same at any scale.
struct Index<'a> {
    blobs: &'a [Blob],
    /// By [`Index::level`].
    levels: Vec<Buckets>,
}

/// Square buckets in reading order.
struct Buckets {
    /// Each is two to this power pixels wide.
    shift: u32,
    cols: usize,
    rows: usize,
    /// Where each begins in `blobs`, and where the last ends.
    starts: Vec<u32>,
    blobs: Vec<u32>,
}

impl Buckets {
    fn of(all: &[Blob], level: u32) -> Self {
        // Four blobs wide; the smallest blobs are sparse, and would leave most such buckets empty.
        let shift = (level + 2).max(5);
        let slots = |at: u32| coordinates(&all[at as usize]).map(|pixel| pixel as usize >> shift);
        let mut blobs: Vec<u32> =
            (0..all.len() as u32).filter(|&at| Index::level(all[at as usize].width) == level).collect();
        let [cols, rows] = [0, 1].map(|axis| blobs.iter().map(|&at| slots(at)[axis] + 1).max().unwrap_or(0));
        let bucket = |at: u32| slots(at)[1] * cols + slots(at)[0];
        blobs.sort_by_cached_key(|&at| bucket(at));
        let mut starts = vec![0; cols * rows + 1];
        blobs.iter().for_each(|&at| starts[bucket(at) + 1] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        Self { shift, cols, rows, starts, blobs }
    }

    /// The blobs in each row of the buckets that come within `radius` of `centre`.
    fn near(&self, centre: PixelPos, radius: f32) -> impl Iterator<Item = &[u32]> {
        let span = |at: f32, count: usize| {
            ((at - radius) as usize >> self.shift).min(count)..(((at + radius) as usize >> self.shift) + 1).min(count)
        };
        let cols = span(centre.x, self.cols);
        span(centre.y, self.rows).map(move |row| {
            let starts = &self.starts[row * self.cols..];
            &self.blobs[starts[cols.start] as usize..starts[cols.end] as usize]
        })
    }
}

impl<'a> Index<'a> {
    fn of(blobs: &'a [Blob]) -> Self {
        let levels = blobs.iter().map(|blob| Self::level(blob.width) + 1).max().unwrap_or(0);
        Self { blobs, levels: (0..levels).map(|level| Buckets::of(blobs, level)).collect() }
    }

    fn level(width: f32) -> u32 {
        (width as u32).max(1).ilog2()
    }

    /// Blobs about the size of `model` that may lie within `radius` of `centre`, of those that are `wanted`.
    fn near(
        &self,
        model: Blob,
        centre: PixelPos,
        radius: f32,
        wanted: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = usize> {
        let levels = Self::level(model.width / MAX_SIZE_RATIO)..=Self::level(model.width * MAX_SIZE_RATIO);
        let rows = levels
            .filter_map(|level| self.levels.get(level as usize))
            .flat_map(move |level| level.near(centre, radius));
        let alike = |a: f32, b: f32| a <= MAX_SIZE_RATIO * b && b <= MAX_SIZE_RATIO * a;
        rows.flatten().map(|&at| at as usize).filter(move |&at| {
            wanted(at) && alike(self.blobs[at].width, model.width) && alike(self.blobs[at].height, model.height)
        })
    }

    /// The steps to the next blob across and the next one down, where there is one.
    fn steps_from(&self, seed: usize) -> [Option<f32>; 2] {
        let blob = self.blobs[seed];
        let (centre, size) = (coordinates(&blob), [blob.width, blob.height]);
        let mut steps = [None; 2];
        self.near(blob, blob.centre, MAX_PITCH * blob.width.max(blob.height), |_| true).for_each(|other| {
            let there = coordinates(&self.blobs[other]);
            for (along, aside) in [(0, 1), (1, 0)] {
                let step = there[along] - centre[along];
                let in_line = (there[aside] - centre[aside]).abs() <= 0.12 * size[aside];
                let adjacent = (0.8 * size[along]..=MAX_PITCH * size[along]).contains(&step);
                if in_line && adjacent && steps[along].is_none_or(|best| step < best) {
                    steps[along] = Some(step);
                }
            }
        });
        steps
    }

    /// `joined` is working space, with nothing set before or after.
    fn grow(&self, seed: usize, pitch: [f32; 2], joined: &mut [bool]) -> Vec<Member> {
        let model = self.blobs[seed];
        let radius = (REACH as f32 + MAX_OFFSET) * pitch[0].max(pitch[1]);
        let mut lines = pitch.map(LineFit::new);
        (0..2).for_each(|axis| lines[axis].add(0, coordinates(&model)[axis]));
        let (mut members, mut filled) = (vec![Member { blob: seed, place: [0; 2] }], BTreeSet::from([[0; 2]]));
        joined[seed] = true;
        let (mut nearby, mut done) = (Vec::new(), 0);
        while let Some(from) = members.get(done) {
            done += 1;
            let centre = self.blobs[from.blob].centre;
            let free = self.near(model, centre, radius, |at| !joined[at]);
            let distances = free.map(|at| (self.blobs[at].centre.distance(centre), at));
            distances.filter(|&(distance, _)| distance <= radius).for_each(|near| nearby.push(near));
            // Nearest first, so that the fit is good by the time it has to reach far.
            nearby.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            for (_, blob) in nearby.drain(..) {
                let pixel = coordinates(&self.blobs[blob]);
                let exact = [0, 1].map(|axis| (pixel[axis] - lines[axis].at(0)) / lines[axis].pitch());
                let place = exact.map(|cells| cells.round() as i32);
                if (0..2).all(|axis| (exact[axis] - place[axis] as f32).abs() <= MAX_OFFSET) && filled.insert(place) {
                    (0..2).for_each(|axis| lines[axis].add(place[axis], pixel[axis]));
                    members.push(Member { blob, place });
                    joined[blob] = true;
                }
            }
        }
        members.iter().for_each(|member| joined[member.blob] = false);
        members
    }
}
