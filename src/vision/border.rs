//! Finds thin rectangular outlines of a known colour and shape, at any scale.

use crate::geometry::{Frame, PixelPos, PixelRect, Rgb};

use super::colour::channel_gap;

/// The narrowest outline that is looked for. Rows are probed at half this step.
const MIN_WIDTH: u32 = 192;
/// The share of each side that has the colour; a pointer or a label may hide the rest.
const MIN_COVERAGE: f32 = 0.9;

/// What an outline looks like.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    /// Its colour.
    pub colour: Rgb,
    /// How far a channel may be from that.
    pub tolerance: u8,
    /// Its height over its width.
    pub aspect: f32,
}

impl Outline {
    /// The outer edges of each such outline in `frame`, from the top.
    pub fn find(self, frame: &Frame) -> Vec<PixelRect> {
        let rect = frame.rect();
        let mut found = Vec::new();
        for y in rect.y..rect.bottom() {
            let row = frame.row(y);
            let on = |&&[r, g, b, _]: &&[u8; 4]| channel_gap([r, g, b], self.colour) <= self.tolerance;
            let mut probe = 0;
            while probe < row.len() {
                let ahead = row[probe..].iter().take_while(on).count();
                if ahead > 0 {
                    let behind = row[..probe].iter().rev().take_while(on).count();
                    let (x, width) = (rect.x + (probe - behind) as u32, (behind + ahead) as u32);
                    found.extend(self.below(frame, PixelRect { x, y, width, height: 1 }));
                }
                probe += ahead + MIN_WIDTH as usize / 2;
            }
        }
        found
    }

    /// The outline whose top edge is `top`, if there is one.
    fn below(self, frame: &Frame, top: PixelRect) -> Option<PixelRect> {
        let covers = |from: PixelPos, to: PixelPos| {
            let point = |t: f32| PixelPos::new(from.x + t * (to.x - from.x), from.y + t * (to.y - from.y));
            let colours = (0..=40).filter_map(|step| frame.get(point(step as f32 / 40.0)));
            colours.filter(|&colour| channel_gap(colour, self.colour) <= self.tolerance).count() as f32
                >= MIN_COVERAGE * 41.0
        };
        let (left, right, y) = (top.x as f32 + 0.5, top.right() as f32 - 0.5, top.y as f32 + 0.5);
        let across = |y: f32| covers(PixelPos::new(left, y), PixelPos::new(right, y));
        let expected = top.width as f32 * self.aspect;
        // The colour just above or well below the edge means a filled area, not an outline.
        if top.width < MIN_WIDTH || across(y - 1.0) || across(y + expected / 50.0) {
            return None;
        }
        let heights = (expected * 0.99) as u32..=(expected * 1.01).ceil() as u32;
        let height = heights.rev().find(|&height| across(y + height as f32 - 1.0))?;
        let down = |x: f32| covers(PixelPos::new(x, y), PixelPos::new(x, y + height as f32 - 1.0));
        (down(left) && down(right)).then_some(PixelRect { height, ..top })
    }
}
