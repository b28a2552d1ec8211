//! Invents cells as puzzle apps draw them.
//!
//! The numbers here are ranges to draw from, in cells unless they say otherwise. They are wider
//! than what apps use, so that an app that nobody has seen falls inside them.

mod content;

use fastrand::Rng;
use gridling::geometry::{Frame, PixelPos};
use gridling::vision::digits::{Colour, Content, Patch, Spot, contrast};

use crate::canvas::{Canvas, mix, rounded_box};
use crate::fonts::Face;

/// A patch and the truth about it.
pub struct Sample {
    /// What the network sees.
    pub patch: Patch,
    /// What it shows.
    pub content: Content,
    /// The height of its print less a half, and a digit's offsets to the right and down, in spots.
    pub geometry: [f32; 3],
}

/// One random cell in a font from `families`.
pub fn sample(rng: &mut Rng, families: &[Vec<Face>]) -> Sample {
    let family = &families[rng.usize(..families.len())];
    let face = &family[rng.usize(..family.len())];
    let mut painter = Painter::new(rng.fork(), face);
    painter.backdrop();
    let (content, centre) = painter.content();
    painter.finish(content, centre)
}

struct Painter<'a> {
    rng: Rng,
    canvas: Canvas,
    face: &'a Face,
    /// The colour behind the middle of the cell.
    paper: Colour,
    /// The most that texture strays from that colour.
    roughness: f32,
    /// The width and height of the cell.
    size: [f32; 2],
    /// The height of the last thing written.
    written: f32,
}

impl<'a> Painter<'a> {
    fn new(mut rng: Rng, face: &'a Face) -> Self {
        let paper = any_colour(&mut rng);
        let scale = 14.0 + rng.f32() * 40.0;
        let softness = if rng.f32() < 0.75 { 0.7 + rng.f32() * 0.5 } else { 1.0 + rng.f32() * scale / 30.0 };
        Self {
            rng,
            canvas: Canvas::new(scale, softness, paper),
            face,
            paper,
            roughness: 0.0,
            size: [1.0; 2],
            written: 0.0,
        }
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + self.rng.f32() * (high - low)
    }

    /// Up to `most` either way, and more often little.
    fn about_zero(&mut self, most: f32) -> f32 {
        (self.rng.f32() - self.rng.f32()) * most
    }

    fn sometimes(&mut self, chance: f32) -> bool {
        self.rng.f32() < chance
    }

    fn any_digit(&mut self) -> char {
        self.rng.char('1'..='9')
    }

    /// A colour that can be read on the paper.
    fn ink(&mut self) -> Colour {
        let least = (if self.sometimes(0.25) { 28.0 } else { 70.0 } + 2.0 * self.roughness).min(110.0);
        loop {
            let colour = any_colour(&mut self.rng);
            if contrast(colour, self.paper) >= least {
                return colour;
            }
        }
    }

    /// Any colour, or often one near the paper's.
    fn shade(&mut self) -> Colour {
        let share = if self.sometimes(0.5) { self.between(0.05, 0.4) } else { 1.0 };
        mix(self.paper, any_colour(&mut self.rng), share)
    }

    fn backdrop(&mut self) {
        // Digits are read close up too, and on keys, where the edges are far away.
        if self.sometimes(0.15) {
            self.size = [self.between(0.85, 1.5), self.between(0.9, 1.5)];
        }
        self.neighbours();
        if self.sometimes(0.35) {
            self.badge();
        }
        if self.sometimes(0.3) {
            self.roughness = self.between(2.0, 24.0);
            for _ in 0..self.rng.usize(1..=2) {
                let finest = if self.sometimes(0.5) { 4 } else { 30 };
                let count = [self.rng.usize(1..finest), self.rng.usize(1..finest)];
                self.canvas.mottle(&mut self.rng, count, self.roughness);
            }
        }
        if self.sometimes(0.05) {
            // The gloss on a button.
            let (colour, offset) = (mix(self.paper, [255.0; 4], self.between(0.1, 0.4)), self.about_zero(0.2));
            self.band(1, offset, 1.0, colour, None);
            self.roughness = self.roughness.max(contrast(colour, self.paper));
        }
        for _ in 0..if self.sometimes(0.1) { self.rng.usize(1..=4) } else { 0 } {
            // Part of a picture that shows through the board.
            let (centre, radius) = ([self.between(-1.0, 1.0), self.between(-1.0, 1.0)], self.between(0.3, 1.2));
            let (colour, width) = (mix(self.paper, any_colour(&mut self.rng), 0.22), self.between(0.02, 0.4));
            self.canvas.paint(centre, [2.0; 2], colour, |at| rounded_box(at, [radius; 2], radius).abs() - width);
            self.roughness = self.roughness.max(contrast(colour, self.paper));
        }
        if self.sometimes(0.85) {
            self.lines();
        }
    }

    /// A band along one `side`, whose middle is `offset` outside the edge of the cell.
    fn band(&mut self, side: usize, offset: f32, width: f32, colour: Colour, dash: Option<f32>) {
        let (axis, way) = (side % 2, if side < 2 { -1.0 } else { 1.0 });
        let (mut centre, mut reach) = ([0.0; 2], [1.0; 2]);
        (centre[axis], reach[axis]) = (way * (self.size[axis] / 2.0 + offset), width / 2.0);
        self.canvas.paint(centre, reach, colour, |at| match dash {
            Some(dash) if ((at[1 - axis] + 2.0) / dash) as u32 % 2 == 1 => 1.0,
            _ => at[axis].abs() - width / 2.0,
        });
    }

    fn neighbours(&mut self) {
        for side in 0..4 {
            if self.sometimes(0.25) {
                let colour = self.shade();
                self.band(side, 0.2, 0.4, colour, None);
            }
        }
    }

    fn lines(&mut self) {
        let (thin, thick) = (self.shade(), any_colour(&mut self.rng));
        let (width, caged) = (self.between(0.01, 0.07), self.sometimes(0.06));
        for side in 0..4 {
            let (width, colour) = if self.sometimes(0.3) { (self.between(0.03, 0.2), thick) } else { (width, thin) };
            self.band(side, 0.0, width, colour, None);
            if caged && self.sometimes(0.6) {
                let (inset, dash) = (self.between(0.06, 0.12), self.between(0.04, 0.1));
                self.band(side, -inset, 0.025, thick, Some(dash));
            }
        }
    }

    /// A disc, tile or outline: how apps draw selections, clues and keys.
    fn badge(&mut self) {
        let half = self.between(0.34, 0.52);
        let radius = if self.sometimes(0.45) { half } else { self.between(0.0, 0.25) };
        let (colour, softness) = (self.shade(), self.canvas.softness);
        let filled = self.sometimes(0.7);
        if filled {
            if self.sometimes(0.2) {
                self.canvas.softness *= self.between(2.0, 12.0);
            }
            self.canvas.paint_box([0.0; 2], [half; 2], radius, colour);
            (self.paper, self.canvas.softness) = (colour, softness);
        }
        if !filled || self.sometimes(0.25) {
            let (colour, width) = (self.shade(), self.between(0.01, 0.045));
            let half = half.max(0.4);
            self.canvas.paint([0.0; 2], [0.6; 2], colour, |at| rounded_box(at, [half; 2], radius).abs() - width);
        }
    }

    fn finish(mut self, content: Content, centre: [f32; 2]) -> Sample {
        // The grid that the reader finds is never exactly the one that the app drew.
        let (shift, zoom) = ([self.about_zero(0.1), self.about_zero(0.1)], 1.0 + self.about_zero(0.08));
        let quality = self.sometimes(0.12).then(|| self.rng.u8(45..95));
        let scale = self.canvas.scale;
        let frame = Frame::new(self.canvas.finish(quality));
        let middle = frame.rect().centre();
        let spot = Spot::square(PixelPos::new(middle.x + shift[0] * scale, middle.y + shift[1] * scale), scale * zoom);
        let geometry = [self.written / zoom - 0.5, (centre[0] - shift[0]) / zoom, (centre[1] - shift[1]) / zoom];
        Sample { patch: Patch::of(&frame, spot), content, geometry }
    }
}

/// Near white, near black, a gray, or any colour at all.
fn any_colour(rng: &mut Rng) -> Colour {
    let (low, spread) = match rng.u8(..4) {
        0 => (220.0, 35.0),
        1 => (0.0, 50.0),
        2 => (rng.f32() * 225.0, 30.0),
        _ => (0.0, 255.0),
    };
    std::array::from_fn(|_| low + rng.f32() * spread)
}
