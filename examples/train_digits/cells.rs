//! Invents cells as puzzle apps draw them.
//!
//! The numbers here are ranges to draw from, in cells unless they say otherwise. They are wider
//! than what apps use, so that an app that nobody has seen falls inside them.

use fastrand::Rng;
use gridling::geometry::{Frame, PixelPos};
use gridling::vision::digits::{Colour, Content, Patch, Spot, contrast};

use crate::canvas::{Canvas, mix, rounded_box};
use crate::fonts::{Face, OTHERS};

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

    /// Writes `text` around `centre`, with an 8 `height` tall.
    fn write(&mut self, text: &[char], centre: [f32; 2], height: f32, ink: Colour) {
        let heavy = if self.sometimes(0.08) { self.between(0.0, 0.035) } else { 0.0 };
        let (stretch, bold) = (1.0 + self.about_zero(0.3), heavy + self.about_zero(0.025).max(-0.01));
        let (slant, tilt) =
            if self.sometimes(0.25) { (self.about_zero(0.25), self.about_zero(0.12)) } else { (0.0, 0.0) };
        let mut layers = vec![([0.0; 2], bold, ink)];
        if self.sometimes(0.15) {
            // An outline or a shadow, in a colour that leaves the digit readable.
            let colour = mix(self.paper, ink.map(|channel| 255.0 - channel), self.between(0.3, 1.0));
            let (shift, spread) = (self.between(0.0, 0.07) * height, self.between(0.0, 0.08));
            layers.insert(0, ([shift; 2], bold + spread, colour));
        }
        let face = self.face;
        self.written = height * text.iter().map(|symbol| face[symbol].height).fold(0.0, f32::max);
        let advance = |symbol: &char| (face[symbol].width + 0.12) * height * stretch;
        let mut left = centre[0] - text.iter().map(advance).sum::<f32>() / 2.0;
        for symbol in text {
            let (glyph, width) = (&face[symbol], advance(symbol));
            for &(shift, bold, colour) in &layers {
                let centre = [left + width / 2.0 + shift[0], centre[1] + shift[1]];
                let reach = [width / 2.0 + 0.2 * height, (glyph.height / 2.0 + 0.15) * height];
                let [across, down] = [(height * stretch).recip(), height.recip()];
                self.canvas.paint(centre, reach, colour, |[x, y]| {
                    (glyph.distance((x + slant * y) * across, (y + tilt * x) * down) - bold) * height
                });
            }
            left += width;
        }
    }

    /// Paints something, and returns what it is, and a digit's middle.
    fn content(&mut self) -> (Content, [f32; 2]) {
        // Fewer than 7 pixels leave no digit to read.
        let height = self.between(0.16, 0.85).max(7.0 / self.canvas.scale);
        // A small digit far from the middle would be a pencil mark.
        let slack = (0.5 - height / 2.0).min(0.4 * height).min(0.18);
        let (centre, mut ink) = ([self.about_zero((0.4 * height).min(0.16)), self.about_zero(slack)], self.ink());
        let digit = self.any_digit();
        let content = match self.rng.u8(..100) {
            0..62 => {
                self.small_print_beside(height);
                if height < 0.55 && self.sometimes(0.1) {
                    self.highlight(centre, height);
                    ink = self.ink();
                }
                self.write(&[digit], centre, height, ink);
                Content::Digit(digit as u8 - b'0')
            }
            62..71 => self.blank(ink),
            71..92 => self.marks(ink),
            _ => self.other(digit, centre, height.max(0.42), ink),
        };
        (content, centre)
    }

    /// A disc or box that only just holds a digit, and becomes its paper.
    fn highlight(&mut self, centre: [f32; 2], height: f32) {
        let half = height * self.between(0.68, 1.2);
        let (width, radius) = if self.rng.bool() { (half, half) } else { (half * self.between(0.7, 1.0), 0.1 * half) };
        self.paper = self.shade();
        self.canvas.paint_box(centre, [width, half], radius, self.paper);
    }

    /// A cage's sum, or the count on a key.
    fn small_print_beside(&mut self, height: f32) {
        if self.sometimes(0.12) && height > 0.35 {
            let (small, ink) = (self.between(0.12, 0.27), self.ink());
            let text = [self.any_digit(), self.any_digit()];
            let [across, down] = [0, 1].map(|_| self.between(0.27, 0.4) * if self.rng.bool() { 1.0 } else { -1.0 });
            if self.sometimes(0.3) {
                let below = height / 2.0 + small / 2.0 + self.between(0.12, 0.25);
                self.write(&text[..1], [0.0, below], small, ink);
            } else {
                let length = self.rng.usize(1..=if small < 0.22 { 2 } else { 1 });
                self.write(&text[..length], [across, down], small, ink);
            }
        }
    }

    fn blank(&mut self, ink: Colour) -> Content {
        match self.rng.u8(..20) {
            // A text cursor.
            0 => {
                let (centre, half) = ([self.about_zero(0.3), 0.0], [0.5 / self.canvas.scale, self.between(0.3, 0.45)]);
                self.canvas.paint_box(centre, half, 0.0, ink);
            }
            // Corners that mark the selection.
            4 => {
                let (half, gap, width) = (self.between(0.36, 0.47), self.between(0.1, 0.3), self.between(0.015, 0.04));
                self.canvas.paint([0.0; 2], [0.55; 2], ink, |at| {
                    (rounded_box(at, [half; 2], 0.0).abs() - width).max(gap - at[0].abs().min(at[1].abs()))
                });
            }
            // A dot or a glow.
            1..=3 => {
                let (radius, colour) = (self.between(0.03, 0.35), self.shade());
                self.canvas.softness *= self.between(1.0, 8.0);
                self.canvas.paint_box([0.0; 2], [radius; 2], radius, colour);
            }
            _ => {}
        }
        Content::Blank
    }

    fn marks(&mut self, ink: Colour) -> Content {
        let mut digits: Vec<char> = ('1'..='9').collect();
        self.rng.shuffle(&mut digits);
        let most = if self.sometimes(0.6) { 3 } else { 9 };
        digits.truncate(self.rng.usize(1..=most));
        digits.sort_unstable();
        let (step, mut height) = (self.between(0.22, 0.35), self.between(0.12, 0.28));
        match self.rng.u8(..16) {
            // Each at its place in a square of nine. One alone in the middle is a small digit.
            0..6 if digits != ['5'] => {
                for digit in digits {
                    let place = digit as u8 - b'1';
                    let centre = [place % 3, place / 3].map(|at| (f32::from(at) - 1.0) * step);
                    self.mark(&[digit], centre, height.min(step * 0.9), ink);
                }
            }
            // In a row through the middle.
            6..8 if digits.len() > 1 => {
                height = self.between(0.17, 0.36).min(1.4 / digits.len() as f32);
                let centre = [self.about_zero(0.05), self.about_zero(0.08)];
                self.mark(&digits, centre, height, ink);
            }
            // Packed into a small table of their own, anywhere in the cell.
            10..13 if digits.len() > 1 => {
                let cols = self.rng.usize(2..=4).max(digits.len().div_ceil(3));
                let table = [cols, digits.len().div_ceil(cols)].map(|count| (count - 1) as f32);
                height = height.min(0.8 / (table[0].max(table[1]) + 1.0));
                let steps = [self.between(0.75, 1.6), self.between(1.15, 1.7)].map(|step| step * height);
                let first = [0, 1].map(|axis| {
                    let room = (0.45 - (table[axis] * steps[axis] + height) / 2.0).max(0.0);
                    self.between(-room, room) - table[axis] * steps[axis] / 2.0
                });
                for (place, digit) in digits.into_iter().enumerate() {
                    let [col, row] = [place % cols, place / cols].map(|at| at as f32);
                    self.mark(&[digit], [first[0] + col * steps[0], first[1] + row * steps[1]], height, ink);
                }
            }
            // Around a circle.
            13..16 => {
                let (radius, turn) = (self.between(0.2, 0.36), self.rng.f32() * std::f32::consts::TAU);
                height = height.min(0.75 * radius);
                for digit in digits {
                    let (down, across) = (turn + f32::from(digit as u8) * std::f32::consts::TAU / 9.0).sin_cos();
                    self.mark(&[digit], [across * radius, down * radius], height, ink);
                }
            }
            // In rows from a corner.
            _ => {
                let (length, way) = (self.rng.usize(3..=5), if self.sometimes(0.8) { 1.0 } else { -1.0 });
                for (row, text) in digits.chunks(length).enumerate() {
                    let across = (text.len() as f32 * 0.38 * height - 0.43).min(0.0);
                    self.mark(text, [across, way * ((row as f32 * 1.25 + 0.5) * height - 0.43)], height, ink);
                }
            }
        }
        Content::Marks
    }

    fn mark(&mut self, text: &[char], centre: [f32; 2], height: f32, ink: Colour) {
        if self.sometimes(0.12) {
            let (colour, half) = (self.shade(), height * self.between(0.6, 1.0));
            let spot = [centre[0] + self.about_zero(0.1 * (text.len() - 1) as f32), centre[1]];
            self.canvas.paint_box(spot, [half; 2], half * self.rng.f32().sqrt(), colour);
        }
        self.write(text, centre, height, ink);
    }

    fn other(&mut self, digit: char, centre: [f32; 2], height: f32, ink: Colour) -> Content {
        let symbol = char::from(OTHERS.as_bytes()[self.rng.usize(..OTHERS.len())]);
        match self.rng.u8(..10) {
            0..5 => self.write(&[symbol], centre, height, ink),
            5..8 => {
                let text = [digit, if self.rng.bool() { symbol } else { self.any_digit() }, symbol];
                let length = self.rng.usize(2..=3);
                self.write(&text[..length], centre, height.max(0.46), ink);
            }
            // Under the edge of a window.
            _ => {
                self.write(&[digit], centre, height, ink);
                let (side, colour) = (self.rng.usize(..4), self.ink());
                let edge = centre[side % 2] * if side < 2 { -1.0 } else { 1.0 } + self.about_zero(0.12) * height;
                self.band(side, edge + 0.5 - self.size[side % 2] / 2.0, 1.0, colour, None);
            }
        }
        Content::Other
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
