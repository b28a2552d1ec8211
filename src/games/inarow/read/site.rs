//! What one place of a board looks like, before anyone knows whose piece it is.

use crate::geometry::Rgb;

/// The side of a [`PieceLook::thumbnail`].
pub const THUMBNAIL: usize = 6;
/// Colours this close to the board's are the board's.
pub const GRAIN: u8 = 28;
/// A colour this far from the board's is no shading of it.
pub const DISTINCT: u8 = 60;

/// What is at one place.
#[derive(Clone, Debug, PartialEq)]
pub enum Site {
    /// Nothing.
    Empty,
    /// Something too slight to be a piece, such as a hint or a forbidden-point sign.
    Sign,
    /// Something that the lines show through: a preview, a watermark, or a stone whose markings look like lines.
    Veil(Rgb),
    /// Something that may be a piece.
    Piece(PieceLook),
    /// Something that reaches in from the side, as a large stone next door does.
    Fringe,
    /// Something that is no part of a board.
    Covered,
}

impl Site {
    /// How its piece looks, if it has one.
    pub const fn look(&self) -> Option<&PieceLook> {
        if let Self::Piece(look) = self { Some(look) } else { None }
    }

    /// Whether it holds a cross or a ring.
    pub fn is_glyph(&self) -> bool {
        self.look().is_some_and(PieceLook::is_glyph)
    }
}

/// The outline of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Two diagonal strokes.
    Cross,
    /// A closed stroke around nothing.
    Ring,
    /// A stone, a filled cell or a picture.
    Solid,
    /// Some other drawing as large as a piece.
    Drawing,
    /// Something small and of no known form, such as a digit. It is a piece only by likeness to others.
    Scrawl,
}

/// How a piece looks.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceLook {
    /// Its outline.
    pub form: Form,
    /// Its main colour.
    pub colour: Rgb,
    /// The colour around it.
    pub ground: Rgb,
    /// Its larger side, against the room that it has.
    pub extent: f32,
    /// Samples of all its colours.
    pub palette: Vec<Rgb>,
    /// A tiny picture of it, where it may be a picture.
    pub thumbnail: Vec<Rgb>,
}

impl PieceLook {
    /// Whether it is a cross or a ring.
    pub const fn is_glyph(&self) -> bool {
        matches!(self.form, Form::Cross | Form::Ring)
    }

    /// A stone that fills its place.
    pub fn stone(colour: Rgb, ground: Rgb, palette: Vec<Rgb>) -> Self {
        Self { form: Form::Solid, colour, ground, extent: 1.0, palette, thumbnail: Vec::new() }
    }
}

/// Every place of a board in one picture.
pub struct Sites {
    /// What each holds, in reading order.
    pub sites: Vec<Site>,
    /// The colour of the bare board.
    pub ground: Rgb,
}
