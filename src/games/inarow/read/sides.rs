//! Sorts the pieces of a board into two sides, by what they have in common with each other.
//!
//! Crosses and rings are sorted by outline, since a winning line often changes colour. Anything
//! else is sorted by colour, and pieces of one colour by outline and then as pictures. What fits
//! neither side is doubtful, never guessed.

use super::site::{Form, PieceLook, Site, Sites};
use crate::games::inarow::{Board, Side};
use crate::geometry::{Cell, Rgb, Size};
use crate::vision::colour::{channel_gap, project, step};
use crate::vision::palette::{median, share};
use crate::vision::stats::middle;

/// Pieces whose colours are this close are one side's.
const SAME_COLOUR: u8 = 36;
/// A veil this close to a side's colour is one of its stones.
const SAME_STONE: u8 = 16;
/// The mean difference at which two thumbnails still show the same picture.
const SAME_PICTURE: f32 = 16.0;
/// How many times larger than its fellows a piece may be, or smaller.
const MAX_SIZE_RATIO: f32 = 1.6;
/// How opaque a preview is.
const PREVIEW_OPACITY: std::ops::Range<f32> = 0.05..0.66;
/// Above this opacity it may as well be a thinly drawn piece.
const SURELY_PREVIEW: f32 = 0.56;
/// How far a preview's colour may be from a blend of the piece's and the board's.
const MAX_PREVIEW_STRAY: f32 = 24.0;
/// The share of a marked piece that still has its side's colour.
const MIN_VOTES: f32 = 0.15;
/// How many times more of that colour than of the other side's it has.
const MIN_MAJORITY: f32 = 2.5;
/// So few pieces of one colour may all be drawn differently. Of more, most are crosses, rings or one picture.
const FEW: usize = 4;
/// From this brightness up, a lone stone is white.
const WHITE: u8 = 170;

/// A board as one picture shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct SeenPieces {
    /// The pieces that are beyond doubt.
    pub board: Board,
    /// The places that hold something else.
    pub doubtful: Vec<Cell>,
    /// The places that count as empty, and have something see-through over them.
    pub veiled: Vec<Cell>,
    /// The colour of each side that has a piece.
    pub colours: [Option<Rgb>; 2],
    /// The colour of the bare board.
    pub ground: Rgb,
}

impl SeenPieces {
    /// Whether all of it is clear, and could have come from taking turns.
    pub fn is_playable(&self) -> bool {
        self.doubtful.is_empty() && self.board.is_balanced()
    }
}

type Piece<'a> = (Cell, &'a PieceLook);

/// The pieces of one side. It is never empty.
struct PieceKind<'a> {
    pieces: Vec<Piece<'a>>,
    colour: Rgb,
    form: Form,
    extent: f32,
}

impl<'a> PieceKind<'a> {
    fn new(pieces: Vec<Piece<'a>>) -> Self {
        let looks = || pieces.iter().map(|piece| piece.1);
        let forms = [Form::Scrawl, Form::Drawing, Form::Solid, Form::Ring, Form::Cross];
        let form = forms.into_iter().max_by_key(|&form| looks().filter(|look| look.form == form).count());
        Self {
            colour: median(&looks().map(|look| look.colour).collect::<Vec<_>>()),
            form: form.unwrap_or(Form::Scrawl),
            extent: middle(looks().map(|look| look.extent)),
            pieces,
        }
    }

    /// Whether `look` has its size, and is not a stone among crosses or rings.
    fn fits(&self, look: &PieceLook) -> bool {
        look.extent.max(self.extent) <= MAX_SIZE_RATIO * look.extent.min(self.extent)
            && (look.form != Form::Solid || !matches!(self.form, Form::Cross | Form::Ring))
    }

    /// Whether `look` needs no second look. A group can reach a stray colour by way of shades between.
    fn plainly_has(&self, look: &PieceLook) -> bool {
        self.fits(look) && (self.form != Form::Solid || same_colour_as(self, look))
    }

    /// The lower, the more it is like `x`: a cross, or else the darker piece.
    fn rank(&self) -> u8 {
        match self.form {
            Form::Cross => 0,
            Form::Ring => u8::MAX,
            _ => ((self.colour.into_iter().map(u16::from).sum::<u16>() / 3) as u8).clamp(1, u8::MAX - 1),
        }
    }
}

/// The board of `size` that `survey` shows.
pub fn sort(survey: &Sites, size: Size) -> SeenPieces {
    let sites = || size.cells().zip(&survey.sites);
    let mut pieces: Vec<_> = sites().filter_map(|(cell, site)| Some((cell, site.look()?))).collect();
    let faded = preview(&pieces).map(|(at, opacity)| (pieces.remove(at).0, opacity));
    let mut kinds = kinds(&pieces);
    kinds.sort_by_key(PieceKind::rank);
    let lone_white = matches!(&kinds[..], [only] if only.rank() >= WHITE);
    let names = if lone_white { [Side::O, Side::X] } else { Side::BOTH };

    let mut seen = SeenPieces {
        board: Board::empty(size.cols),
        doubtful: Vec::new(),
        veiled: Vec::new(),
        colours: [None; 2],
        ground: survey.ground,
    };
    for (kind, side) in kinds.iter().zip(names) {
        seen.colours[side] = Some(kind.colour);
        kind.pieces.iter().filter(|piece| kind.plainly_has(piece.1)).for_each(|piece| seen.board[piece.0] = Some(side));
    }
    for &(cell, look) in &pieces {
        seen.board[cell] = seen.board[cell].or_else(|| second_look(look, &kinds).map(|kind| names[kind]));
        seen.doubtful.extend(seen.board[cell].is_none().then_some(cell));
    }
    seen.doubtful.extend(faded.filter(|&(_, opacity)| opacity > SURELY_PREVIEW).map(|(cell, _)| cell));
    // A few signs are hints. Many are pieces of a kind that is not understood.
    let signs_are_hints = sites().filter(|(_, site)| **site == Site::Sign).count() <= 1 + pieces.len() / 4;
    for (cell, site) in sites() {
        match *site {
            Site::Veil(colour) => {
                let is_stone = |kind: &PieceKind| {
                    kind.form == Form::Solid
                        && channel_gap(kind.colour, colour) <= SAME_STONE
                        && channel_gap(kind.colour, survey.ground) > SAME_COLOUR
                };
                seen.board[cell] = kinds.iter().position(is_stone).map(|kind| names[kind]);
                seen.veiled.extend(seen.board[cell].is_none().then_some(cell));
            }
            Site::Sign if signs_are_hints => {}
            Site::Sign | Site::Fringe | Site::Covered => seen.doubtful.push(cell),
            Site::Empty | Site::Piece(_) => {}
        }
    }
    seen.doubtful.sort_unstable();
    seen
}

fn same_colour(a: &PieceLook, b: &PieceLook) -> bool {
    channel_gap(a.colour, b.colour) <= SAME_COLOUR
}

fn same_picture(a: &PieceLook, b: &PieceLook) -> bool {
    let steps = a.thumbnail.iter().zip(&b.thumbnail).map(|(&a, &b)| f32::from(channel_gap(a, b)));
    steps.sum::<f32>() <= SAME_PICTURE * a.thumbnail.len() as f32
}

/// Which piece is a faded copy of another, as the preview under the pointer is, and how opaque it is.
fn preview(pieces: &[Piece]) -> Option<(usize, f32)> {
    pieces.iter().enumerate().find_map(|(at, &(cell, faint))| {
        let others = || pieces.iter().filter(move |other| other.0 != cell).map(|other| other.1);
        let opacity_as_copy_of = |model: &PieceLook| {
            let (opacity, stray) = project(step(faint.ground, faint.colour), step(faint.ground, model.colour));
            // A lone gray stone beside black ones may as well be the other side's first.
            let could_be_a_side = faint.form == Form::Solid && others().all(|other| same_colour(other, model));
            let is_only_marked = share(&faint.palette, model.colour, SAME_STONE) >= MIN_VOTES;
            let is_alike = faint.form == model.form && stray <= MAX_PREVIEW_STRAY && opacity > 0.0;
            (is_alike && !is_only_marked && !could_be_a_side).then_some(opacity)
        };
        // A stone on a crossing has no thumbnail, and is known to be opaque.
        if faint.thumbnail.is_empty() || others().any(|other| other.form == faint.form && same_colour(other, faint)) {
            return None;
        }
        let opacity = middle(others().filter_map(opacity_as_copy_of));
        PREVIEW_OPACITY.contains(&opacity).then_some((at, opacity))
    })
}

/// The two largest groups of `pieces` that are `alike`, or fewer.
fn two_groups<'a>(pieces: &[Piece<'a>], alike: impl Fn(&PieceLook, &PieceLook) -> bool) -> Vec<Vec<Piece<'a>>> {
    let (mut rest, mut groups) = (pieces.to_vec(), Vec::new());
    for _ in Side::BOTH {
        let fellows = |piece: &&Piece| rest.iter().filter(|other| alike(piece.1, other.1)).count();
        let Some(&(_, model)) = rest.iter().max_by_key(fellows) else { break };
        groups.push(rest.extract_if(.., |other| alike(model, other.1)).collect());
    }
    groups
}

/// The sides that `pieces` fall into, without the pieces that need a second look.
fn kinds<'a>(pieces: &[Piece<'a>]) -> Vec<PieceKind<'a>> {
    let of_form = |form| pieces.iter().copied().filter(|piece| piece.1.form == form).collect::<Vec<_>>();
    let (crosses, rings) = (of_form(Form::Cross), of_form(Form::Ring));
    let drawn: Vec<_> = pieces.iter().copied().filter(|piece| piece.1.form != Form::Scrawl).collect();
    let groups = if !crosses.is_empty() && !rings.is_empty() {
        vec![crosses, rings]
    } else {
        let ways: [fn(&PieceLook, &PieceLook) -> bool; 3] = [
            |a, b| same_colour(a, b) || (a.form == Form::Cross && b.form == Form::Cross),
            |a, b| a.form == b.form || (!a.is_glyph() && !b.is_glyph()),
            |a, b| a.is_glyph() || same_picture(a, b),
        ];
        let mut splits = ways.into_iter().map(|alike| two_groups(&drawn, alike));
        // The first way that gives two sides of about one size; one stray colour does not make a side.
        let even = |groups: &Vec<Vec<Piece>>| groups.len() == 2 && 2 * groups[1].len() >= groups[0].len();
        splits.find(even).unwrap_or_else(|| two_groups(&drawn, same_colour))
    };
    let kinds: Vec<_> = groups.into_iter().map(PieceKind::new).collect();
    // Few pieces are unclear on a real board. Where most are, this is a grid of digits or letters.
    let sorted: usize = kinds.iter().map(|kind| kind.pieces.len()).sum();
    let are_pictures = |kind: &PieceKind| {
        let handwritten =
            kind.pieces.len() <= FEW && kinds.iter().any(|other| channel_gap(kind.colour, other.colour) > SAME_COLOUR);
        kind.form != Form::Drawing
            || handwritten
            || 3 * two_groups(&kind.pieces, same_picture)[0].len() >= 2 * kind.pieces.len()
    };
    if 2 * sorted > pieces.len() && kinds.iter().all(are_pictures) { kinds } else { Vec::new() }
}

/// Which of two `kinds` a marked or oddly drawn piece belongs to, by the colours in it.
fn second_look(look: &PieceLook, kinds: &[PieceKind]) -> Option<usize> {
    let [first, second] = kinds else { return None };
    if channel_gap(first.colour, second.colour) <= 2 * SAME_COLOUR {
        return None;
    }
    let votes = [first, second].map(|kind| match same_colour_as(kind, look) {
        true => 1.0,
        false => share(&look.palette, kind.colour, SAME_COLOUR),
    });
    (0..2).find(|&kind| votes[kind] >= MIN_VOTES.max(MIN_MAJORITY * votes[1 - kind]) && kinds[kind].fits(look))
}

fn same_colour_as(kind: &PieceKind, look: &PieceLook) -> bool {
    channel_gap(kind.colour, look.colour) <= SAME_COLOUR
}
