//! Finds lattices: blobs of one size at even steps across and down.
//!
//! Two or three neighbouring blobs suggest a pitch. The lattice then grows outwards, taking each
//! blob that sits where a cell should, and is fitted again by least squares as it grows, so that
//! the pitch comes out to a small fraction of a pixel. A lattice is only a candidate: it may run
//! past a board or stop short of its edge, and the game decides what is there.

use std::borrow::Borrow;
use std::collections::{HashMap, HashSet, VecDeque};

use super::blobs::{Blob, Edges};
use super::colour::quantile;
use crate::geometry::{Cell, Grid, PixelPos};

/// Steps that count as an edge, tried in turn: for clean pictures with faint cells, for
/// compressed or shaded ones, and for textured ones.
pub const THRESHOLDS: [u8; 3] = [5, 14, 32];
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

/// The lattices at each of the [`THRESHOLDS`], worked out only as far as they are asked for.
pub fn find(edges: impl Borrow<Edges>) -> impl Iterator<Item = Lattice> {
    THRESHOLDS.into_iter().flat_map(move |threshold| among(&edges.borrow().blobs(threshold)))
}

/// The lattices that `blobs` form, the one with most members first.
pub fn among(blobs: &[Blob]) -> Vec<Lattice> {
    let index = Index::of(blobs);
    let mut taken = vec![false; blobs.len()];
    let mut seeds: Vec<_> = (0..blobs.len()).map(|seed| (seed, index.steps_from(seed))).collect();
    // A pitch measured both ways is the better start.
    seeds.sort_by_key(|(_, steps)| steps.contains(&None));
    let mut lattices = Vec::new();
    for (seed, [across, down]) in seeds {
        if let (false, Some(across), Some(down)) = (taken[seed], across.or(down), down.or(across)) {
            let members = index.grow(seed, [across, down]);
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

/// Blobs by place, in buckets that grow with the blobs, so that a look-up costs the same at any scale.
struct Index<'a> {
    blobs: &'a [Blob],
    buckets: HashMap<(u32, i32, i32), Vec<usize>>,
}

impl<'a> Index<'a> {
    fn of(blobs: &'a [Blob]) -> Self {
        let mut buckets = HashMap::<_, Vec<_>>::new();
        for (at, blob) in blobs.iter().enumerate() {
            let level = Self::level(blob.width);
            let key = (level, Self::slot(blob.centre.x, level), Self::slot(blob.centre.y, level));
            buckets.entry(key).or_default().push(at);
        }
        Self { blobs, buckets }
    }

    fn level(width: f32) -> u32 {
        (width as u32).max(1).ilog2()
    }

    fn slot(pixel: f32, level: u32) -> i32 {
        (pixel as i32) >> (level + 2)
    }

    /// Blobs about the size of `model` that may lie within `radius` of `centre`.
    fn near(&self, model: Blob, centre: PixelPos, radius: f32) -> impl Iterator<Item = usize> {
        let levels = Self::level(model.width / MAX_SIZE_RATIO)..=Self::level(model.width * MAX_SIZE_RATIO);
        let keys = levels.flat_map(move |level| {
            let span = move |at: f32| Self::slot(at - radius, level)..=Self::slot(at + radius, level);
            span(centre.x).flat_map(move |x| span(centre.y).map(move |y| (level, x, y)))
        });
        let alike = |a: f32, b: f32| a.max(b) <= MAX_SIZE_RATIO * a.min(b);
        keys.filter_map(|key| self.buckets.get(&key))
            .flatten()
            .copied()
            .filter(move |&at| alike(self.blobs[at].width, model.width) && alike(self.blobs[at].height, model.height))
    }

    /// The steps to the next blob across and the next one down, where there is one.
    fn steps_from(&self, seed: usize) -> [Option<f32>; 2] {
        let blob = self.blobs[seed];
        let (centre, size) = (coordinates(&blob), [blob.width, blob.height]);
        let mut steps = [None; 2];
        for other in self.near(blob, blob.centre, MAX_PITCH * blob.width.max(blob.height)) {
            let there = coordinates(&self.blobs[other]);
            for (along, aside) in [(0, 1), (1, 0)] {
                let step = there[along] - centre[along];
                let in_line = (there[aside] - centre[aside]).abs() <= 0.12 * size[aside];
                let adjacent = (0.8 * size[along]..=MAX_PITCH * size[along]).contains(&step);
                if in_line && adjacent && steps[along].is_none_or(|best| step < best) {
                    steps[along] = Some(step);
                }
            }
        }
        steps
    }

    fn grow(&self, seed: usize, pitch: [f32; 2]) -> Vec<Member> {
        let model = self.blobs[seed];
        let mut lines = pitch.map(LineFit::new);
        let (mut members, mut filled) = (Vec::new(), HashSet::new());
        let mut joined = HashSet::new();
        let mut queue = VecDeque::from([seed]);
        while let Some(from) = queue.pop_front() {
            let centre = self.blobs[from].centre;
            let radius = (REACH as f32 + MAX_OFFSET) * pitch[0].max(pitch[1]);
            let distance = |at: usize| self.blobs[at].centre.distance(centre);
            let mut nearby: Vec<_> = self.near(model, centre, radius).filter(|at| !joined.contains(at)).collect();
            nearby.retain(|&at| distance(at) <= radius);
            // Nearest first, so that the fit is good by the time it has to reach far.
            nearby.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            for blob in nearby {
                let pixel = coordinates(&self.blobs[blob]);
                let exact = [0, 1].map(|axis| match members.is_empty() {
                    true => 0.0,
                    false => (pixel[axis] - lines[axis].at(0)) / lines[axis].pitch(),
                });
                let place = exact.map(|cells| cells.round() as i32);
                if exact.iter().all(|cells| (cells - cells.round()).abs() <= MAX_OFFSET) && filled.insert(place) {
                    (0..2).for_each(|axis| lines[axis].add(place[axis], pixel[axis]));
                    members.push(Member { blob, place });
                    joined.insert(blob);
                    queue.push_back(blob);
                }
            }
        }
        members
    }
}
