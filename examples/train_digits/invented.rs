//! Invents faces that few fonts have: the digits of tiny pixel fonts, and of seven-segment displays.

use fastrand::Rng;

use crate::fonts::{Face, Glyph};

/// The faces in a family.
const FACES: usize = 24;

/// The ways in which each digit is drawn in five rows of pixels, and in seven.
const FIVE_ROWS: [&[&str]; 10] = [
    &["###/#.#/#.#/#.#/###", ".#./#.#/#.#/#.#/.#.", ".##./#..#/#..#/#..#/.##."],
    &[".#./##./.#./.#./###", "##/.#/.#/.#/.#", "##./.#./.#./.#./###", ".#/##/.#/.#/.#"],
    &["###/..#/###/#../###", "##./..#/.#./#../###", "###./...#/.##./#.../####"],
    &["###/..#/###/..#/###", "##./..#/.#./..#/##.", "###/..#/.##/..#/###", "###./...#/.##./...#/###."],
    &["#.#/#.#/###/..#/..#", "#..#/#..#/####/...#/...#", "..#./.##./#.#./####/..#."],
    &["###/#../###/..#/###", "###/#../##./..#/##.", "####/#.../###./...#/###."],
    &["###/#../###/#.#/###", ".##/#../###/#.#/###", "#../#../###/#.#/###", ".##./#.../###./#..#/.##."],
    &["###/..#/..#/..#/..#", "###/..#/.#./.#./.#.", "####/...#/..#./.#../.#.."],
    &["###/#.#/###/#.#/###", ".##./#..#/.##./#..#/.##."],
    &["###/#.#/###/..#/###", "###/#.#/###/..#/..#", "###/#.#/###/..#/##.", ".##./#..#/.###/...#/.##."],
];
const SEVEN_ROWS: [&[&str]; 10] = [
    &[".###./#...#/#..##/#.#.#/##..#/#...#/.###.", ".###./#...#/#...#/#...#/#...#/#...#/.###."],
    &[".#./##./.#./.#./.#./.#./###", "..#../.##../..#../..#../..#../..#../#####", ".#/##/.#/.#/.#/.#/.#"],
    &[".###./#...#/....#/...#./..#../.#.../#####", ".###./#...#/....#/.###./#..../#..../#####"],
    &[".###./#...#/....#/..##./....#/#...#/.###.", "#####/...#./..#../...#./....#/#...#/.###."],
    &["...#./..##./.#.#./#..#./#####/...#./...#.", "#...#/#...#/#...#/#####/....#/....#/....#"],
    &["#####/#..../####./....#/....#/#...#/.###.", "#####/#..../#..../####./....#/....#/####."],
    &["..##./.#.../#..../####./#...#/#...#/.###.", ".###./#...#/#..../####./#...#/#...#/.###."],
    &["#####/....#/...#./..#../.#.../.#.../.#...", "#####/#...#/....#/...#./..#../..#../..#.."],
    &[".###./#...#/#...#/.###./#...#/#...#/.###."],
    &[".###./#...#/#...#/.####/....#/...#./.##..", ".###./#...#/#...#/.####/....#/#...#/.###."],
];

/// The segments that each digit lights, clockwise from `a` at the top, with `g` in the middle.
const SEGMENTS: [&[&str]; 10] = [
    &["abcdef"],
    &["bc"],
    &["abdeg"],
    &["abcdg"],
    &["bcfg"],
    &["acdfg"],
    &["acdefg", "acdefg", "cdefg"],
    &["abc", "abc", "abcf"],
    &["abcdefg"],
    &["abcdfg", "abcdfg", "abcfg"],
];

/// Families of such faces: two of each kind, so that they are drawn often enough among the fonts.
pub fn families(rng: &mut Rng) -> Vec<Vec<Face>> {
    let kinds: [fn(&mut Rng) -> Face; 3] = [|rng| pixels(rng, &FIVE_ROWS), |rng| pixels(rng, &SEVEN_ROWS), segments];
    kinds.repeat(2).into_iter().map(|face| (0..FACES).map(|_| face(rng)).collect()).collect()
}

fn pixels(rng: &mut Rng, digits: &[&[&str]; 10]) -> Face {
    // A bold pixel font smears each pixel to the right, which closes the holes of a narrow one.
    let (aspect, wants_bold) = (0.85 + 0.5 * rng.f32(), rng.bool());
    let glyph = |ways: &[&str]| {
        let rows: Vec<&[u8]> = ways[rng.usize(..ways.len())].split('/').map(str::as_bytes).collect();
        let (side, smear) = (1.0 / rows.len() as f32, usize::from(wants_bold && rows.len() > 5));
        Glyph::painted((rows[0].len() + smear) as f32 * side * aspect, 1.0, |x, y| {
            let (row, col) = (rows[(y / side) as usize], (x / side / aspect) as usize);
            f32::from((col.saturating_sub(smear)..=col).any(|col| row.get(col) == Some(&b'#')))
        })
    };
    Face { glyphs: ('0'..).zip(digits.map(glyph)).collect(), has_segments: false }
}

/// Every glyph has the width of the 8, so that it lies on its own segments there.
fn segments(rng: &mut Rng) -> Face {
    let (width, half, gap) = (0.48 + 0.16 * rng.f32(), 0.04 + 0.04 * rng.f32(), 0.025 * rng.f32());
    let glyph = |ways: &[&str]| {
        let lit = ways[rng.usize(..ways.len())];
        Glyph::painted(width, 1.0, |x, y| {
            let (upper, lower, right) = (0.25 + half / 2.0, 0.75 - half / 2.0, width - half);
            let level = |middle: f32| (x - width / 2.0, y - middle, width / 2.0 - half);
            let upright = |side: f32, middle: f32| (y - middle, x - side, 0.25 - half / 2.0);
            let covers = |segment| {
                let (along, aside, reach) = match segment {
                    'a' => level(half),
                    'b' => upright(right, upper),
                    'c' => upright(right, lower),
                    'd' => level(1.0 - half),
                    'e' => upright(half, lower),
                    'f' => upright(half, upper),
                    _ => level(0.5),
                };
                aside.abs() <= half && along.abs() + aside.abs() <= reach - gap
            };
            f32::from(lit.chars().any(covers))
        })
    };
    Face { glyphs: ('0'..).zip(SEGMENTS.map(glyph)).collect(), has_segments: true }
}
