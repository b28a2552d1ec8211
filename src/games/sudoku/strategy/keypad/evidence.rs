//! Tells a keypad from digits that merely count up, as the links to other pages do.

use super::Keypad;
use crate::geometry::{Frame, Grid, PixelPos, PixelRect};
use crate::vision::colour::channel_gap;
use crate::vision::glyphs::Glyph;

/// Bare keys are at least this far apart, in cells of the board. Links are set as closely as words.
const LEAST_PITCH: f32 = 0.65;
/// Print that takes up this much of the reach before a row is its caption. Both are in heights of a digit.
const CAPTION_LENGTH: f32 = 1.5;
const CAPTION_REACH: f32 = 4.0;
/// How far the ink of a digit reaches from its middle, in its heights.
const INK_REACH: f32 = 0.55;
/// The edge of a button differs from its face by more than this.
const EDGE: u8 = 6;

/// How much the layout of some digits says that they are keys.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// They could well be links.
    Doubtful,
    /// They are keys, if the game takes no digit from the keyboard.
    Likely,
    /// They can hardly be anything else, or the person has pointed them out.
    Certain,
}

/// `outlines` are those of the print around `board`.
pub fn weigh(keypad: &Keypad, frame: &Frame, board: &Grid, outlines: &[PixelRect]) -> Likeness {
    let labels: Vec<_> = keypad.keys().map(|key| key.label).collect();
    let [first, ..] = labels[..] else { return Likeness::Doubtful };
    let is_row = labels.iter().all(|label| (label.centre.y - first.centre.y).abs() < first.height / 2.0);
    let is_column = labels.iter().all(|label| (label.centre.x - first.centre.x).abs() < first.height / 2.0);
    let pitch = labels.windows(2).map(|pair| pair[0].centre.distance(pair[1].centre)).fold(f32::MAX, f32::min);
    let are_buttons =
        2 * labels.windows(2).filter(|pair| has_edge_between(frame, pair[0], pair[1])).count() >= labels.len();
    let is_set_like_keys = pitch >= LEAST_PITCH * board.pitch() && !(is_row && has_caption(first, pitch, outlines));
    match (are_buttons, is_set_like_keys) {
        _ if !is_row && !is_column => Likeness::Certain,
        (true, true) => Likeness::Certain,
        (false, false) => Likeness::Doubtful,
        _ => Likeness::Likely,
    }
}

/// Whether the colour changes on the way from the ink of one digit to that of the next.
fn has_edge_between(frame: &Frame, from: Glyph, to: Glyph) -> bool {
    let (length, reach) = (from.centre.distance(to.centre), INK_REACH * from.height + 1.0);
    let colour_at = |distance: u32| {
        let along = |from: f32, to: f32| from + (to - from) * distance as f32 / length;
        frame.get(PixelPos::new(along(from.centre.x, to.centre.x), along(from.centre.y, to.centre.y)))
    };
    let colours: Vec<_> = (reach.ceil() as u32..(length - reach) as u32).filter_map(colour_at).collect();
    colours.iter().any(|&colour| channel_gap(colour, colours[0]) > EDGE)
}

/// Whether words stand just before the row that has `first` in it.
fn has_caption(first: Glyph, pitch: f32, outlines: &[PixelRect]) -> bool {
    // Finished keys may be hidden, so the row begins where its 1 would be.
    let start = first.centre.x - (f32::from(first.digit) - 1.0) * pitch - INK_REACH * first.height;
    let is_before = |rect: &&PixelRect| {
        (rect.centre().y - first.centre.y).abs() < first.height / 2.0
            && rect.height as f32 <= 2.0 * first.height
            && (0.0..pitch + CAPTION_REACH * first.height).contains(&(start - rect.right() as f32))
    };
    outlines.iter().filter(is_before).map(|rect| rect.width as f32).sum::<f32>() >= CAPTION_LENGTH * first.height
}
