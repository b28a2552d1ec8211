//! Paints what a cell holds: a digit, nothing, pencil marks, or something else.

use gridling::vision::digits::{Colour, Content};

use super::Painter;
use crate::canvas::{mix, rounded_box};
use crate::fonts::OTHERS;

impl Painter<'_> {
    /// Writes `text` around `centre`, with an 8 `height` tall.
    fn write(&mut self, text: &[char], centre: [f32; 2], height: f32, ink: Colour) {
        let heavy = if self.sometimes(0.12) { self.between(0.0, 0.04) } else { 0.0 };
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
        let face = &self.face.glyphs;
        // A thin stroke is still drawn, however few pixels the digit has.
        let hinting = (0.15 / (height * self.canvas.scale)).min(0.012);
        let unlit =
            (self.face.has_segments && self.sometimes(0.6)).then(|| mix(self.paper, ink, self.between(0.05, 0.3)));
        self.written = height * text.iter().map(|symbol| face[symbol].height).fold(0.0, f32::max);
        let advance = |symbol: &char| (face[symbol].width + 0.12) * height * stretch;
        let mut left = centre[0] - text.iter().map(advance).sum::<f32>() / 2.0;
        for symbol in text {
            let (width, own) = (advance(symbol), layers.iter().map(|&layer| (&face[symbol], layer)));
            for (glyph, (shift, bold, colour)) in
                unlit.map(|unlit| (&face[&'8'], ([0.0; 2], bold, unlit))).into_iter().chain(own)
            {
                let centre = [left + width / 2.0 + shift[0], centre[1] + shift[1]];
                let reach = [width / 2.0 + 0.2 * height, (glyph.height / 2.0 + 0.15) * height];
                let [across, down] = [(height * stretch).recip(), height.recip()];
                self.canvas.paint(centre, reach, colour, |[x, y]| {
                    (glyph.distance((x + slant * y) * across, (y + tilt * x) * down) - bold - hinting) * height
                });
            }
            left += width;
        }
    }

    /// Paints something, and returns what it is, and a digit's middle.
    pub(super) fn content(&mut self) -> (Content, [f32; 2]) {
        // Fewer than 7 pixels leave no digit to read.
        let height = self.between(0.16, 0.85).max(7.0 / self.canvas.scale);
        // A small digit far from the middle would be a pencil mark.
        let slack = (0.5 - height / 2.0).min(0.4 * height).min(0.18);
        let (centre, mut ink) = ([self.about_zero((0.4 * height).min(0.16)), self.about_zero(slack)], self.ink());
        let digit = self.rng.char('0'..='9');
        let content = match self.rng.u8(..100) {
            0..62 => {
                self.small_print_beside(height);
                if height < 0.55 && self.sometimes(0.1) {
                    self.highlight(centre, height);
                    ink = self.ink();
                }
                self.write(&[digit], centre, height, ink);
                self.slivers_beside(digit, centre, height, ink);
                Content::Digit(digit as u8 - b'0')
            }
            62..71 => self.blank(ink),
            71..92 => self.marks(ink),
            _ => self.other(digit, centre, height.max(0.42), ink),
        };
        (content, centre)
    }

    /// What is left of its neighbours, where a digit has been cut out of a number.
    fn slivers_beside(&mut self, digit: char, centre: [f32; 2], height: f32, ink: Colour) {
        for way in [-1.0, 1.0] {
            if height > 0.45 && self.sometimes(0.03) {
                let across = centre[0] + way * height * (self.face.glyphs[&digit].width / 2.0 + self.between(0.1, 0.2));
                let (down, half) = (centre[1] + self.about_zero(0.4) * height, self.between(0.05, 0.15) * height);
                self.canvas.paint_box([across, down], [0.025 * height, half], 0.0, ink);
            }
        }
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
        let has_letters = self.face.glyphs.contains_key(&symbol);
        let symbol = if has_letters { symbol } else { self.rng.char('0'..='9') };
        match self.rng.u8(if has_letters { 0..10 } else { 5..10 }) {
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
}
