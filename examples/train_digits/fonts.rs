//! Loads fonts, and keeps each glyph as a distance field, which draws at any size and weight.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use ab_glyph::{Font, FontVec};
use anyhow::{Context, Result, ensure};

/// Debian packages, each marked `train` or `test`.
const PACKAGES: &str = include_str!("fonts.txt");
/// Symbols that are no digit, and that no font draws like one.
pub const OTHERS: &str = "ACEFHKMNPRVWXYacehkmnprsvwx?#%+";
/// Faces with these in their names draw no plain digits, or strokes too thin to see.
const UNUSABLE: [&str; 7] = ["d050000l", "symbols", "initials", "hairline", "math", "_k.", "_i."];
/// The faces taken from one package, so that a large family does not crowd out the rest.
const FACES_PER_PACKAGE: usize = 10;
/// The height of an 8 in a field, in its pixels.
const HEIGHT: f32 = 56.0;
/// Room around a glyph in its field, for bold strokes, outlines and glows.
const MARGIN: usize = 8;

/// The distance to a glyph's outline, negative inside. Lengths are in heights of the face's 8.
pub struct Glyph {
    field: Vec<f32>,
    cols: usize,
    rows: usize,
    /// The width of its ink.
    pub width: f32,
    /// The height of its ink.
    pub height: f32,
}

/// The glyphs of one font.
pub struct Face {
    /// Every digit, and those of [`OTHERS`] that it has.
    pub glyphs: BTreeMap<char, Glyph>,
    /// Whether it is a display of seven segments, whose unlit ones may show.
    pub has_segments: bool,
}

impl Glyph {
    fn of(font: &FontVec, symbol: char, scale: f32) -> Option<Self> {
        let id = Some(font.glyph_id(symbol)).filter(|id| id.0 != 0)?;
        let outline = font.outline_glyph(id.with_scale(scale))?;
        let (width, height) = (outline.px_bounds().width(), outline.px_bounds().height());
        let mut cover = vec![0.0; (width * height) as usize];
        outline.draw(|x, y, share| cover[y as usize * width as usize + x as usize] = share.min(1.0));
        Some(Self::painted(width / HEIGHT, height / HEIGHT, |x, y| {
            cover[(y * HEIGHT) as usize * width as usize + (x * HEIGHT) as usize]
        }))
    }

    /// The glyph whose ink covers this `share` of each place, counted from its corner.
    pub fn painted(width: f32, height: f32, share: impl Fn(f32, f32) -> f32) -> Self {
        let [across, down] = [width, height].map(|length| (length * HEIGHT).round() as usize);
        let (cols, rows) = (across + 2 * MARGIN, down + 2 * MARGIN);
        let mut cover = vec![0.0; cols * rows];
        for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))) {
            cover[(y + MARGIN) * cols + x + MARGIN] = share((x as f32 + 0.5) / HEIGHT, (y as f32 + 0.5) / HEIGHT);
        }
        let outside = distances(cover.iter().copied(), cols);
        let inside = distances(cover.iter().map(|share| 1.0 - share), cols);
        let field = (0..cover.len()).map(|at| if cover[at] < 0.5 { outside[at] } else { -inside[at] } / HEIGHT);
        Self { field: field.collect(), cols, rows, width, height }
    }

    /// The distance at `x` and `y` from the middle of its ink.
    pub fn distance(&self, x: f32, y: f32) -> f32 {
        let (x, y) = (x * HEIGHT + (self.cols - 1) as f32 / 2.0, y * HEIGHT + (self.rows - 1) as f32 / 2.0);
        let (col, row) = (x as usize, y as usize);
        if x < 0.0 || y < 0.0 || col + 1 >= self.cols || row + 1 >= self.rows {
            return 1.0;
        }
        let along = |at: usize| self.field[at] + (self.field[at + 1] - self.field[at]) * (x - col as f32);
        let (above, below) = (along(row * self.cols + col), along((row + 1) * self.cols + col));
        above + (below - above) * (y - row as f32)
    }
}

/// The distance from each pixel to the covered area, by a sweep each way.
fn distances(cover: impl Iterator<Item = f32>, cols: usize) -> Vec<f32> {
    let mut field: Vec<f32> = cover.map(|share| if share > 0.02 { 0.5 - share } else { HEIGHT }).collect();
    let diagonal = std::f32::consts::SQRT_2;
    for _ in 0..2 {
        for at in cols + 1..field.len() {
            let steps = [(1, 1.0), (cols, 1.0), (cols - 1, diagonal), (cols + 1, diagonal)];
            field[at] = steps.iter().fold(field[at], |least, (back, length)| least.min(field[at - back] + length));
        }
        field.reverse();
    }
    field
}

/// The faces of each package with this `role`, from a folder that has each package unpacked under its name.
pub fn load(folder: &Path, role: &str) -> Result<Vec<Vec<Face>>> {
    let packages = PACKAGES.lines().filter_map(|line| line.strip_prefix(role)).map(str::trim);
    packages.map(|package| load_package(&folder.join(package))).collect()
}

fn load_package(folder: &Path) -> Result<Vec<Face>> {
    let mut files = Vec::new();
    find_fonts(folder, &mut files)
        .with_context(|| format!("Cannot read {}. Unpack the fonts as docs/sudoku.md says", folder.display()))?;
    files.sort();
    let step = files.len().div_ceil(FACES_PER_PACKAGE).max(1);
    let faces: Vec<_> = files.iter().step_by(step).filter_map(|file| load_face(file)).collect();
    ensure!(!faces.is_empty(), "{} holds no font with digits", folder.display());
    Ok(faces)
}

fn load_face(file: &Path) -> Option<Face> {
    let font = FontVec::try_from_vec(fs::read(file).ok()?).ok()?;
    let scale = HEIGHT / Glyph::of(&font, '8', HEIGHT)?.height;
    let glyph = |symbol| Some((symbol, Glyph::of(&font, symbol, scale)?));
    let mut glyphs: BTreeMap<_, _> = ('0'..='9').map(glyph).collect::<Option<_>>()?;
    glyphs.extend(OTHERS.chars().filter_map(glyph));
    Some(Face { glyphs, has_segments: false })
}

fn find_fonts(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (kind, name) = (entry.file_type()?, entry.file_name().to_string_lossy().to_lowercase());
        let is_font = [".ttf", ".otf", ".ttc"].iter().any(|ending| name.ends_with(ending));
        if kind.is_dir() {
            find_fonts(&entry.path(), files)?;
        } else if kind.is_file() && is_font && !UNUSABLE.iter().any(|word| name.contains(word)) {
            files.push(entry.path());
        }
    }
    Ok(())
}
