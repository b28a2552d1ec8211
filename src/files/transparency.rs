//! Makes a picture opaque, as a person would want to see it.

use image::RgbaImage;

type Pixel = [u8; 4];

/// The grays that may go behind a picture, the most usual first: for dark ink, for light ink and for both.
const BACKGROUNDS: [u8; 3] = [255, 32, 160];
/// Two levels of gray or of a channel that are closer than this look alike.
const ALIKE: u8 = 32;
/// The ink that a background may hide, in pixels of outline. The smallest readable stone has more.
const STRAY: usize = 16;

/// Lays `image` on a background against which its ink shows, unless its alpha is not meant as transparency.
pub fn flatten(image: &mut RgbaImage) {
    let background = is_transparent(image).then(|| background(image));
    for [colour @ .., alpha] in image.as_chunks_mut::<4>().0 {
        if let Some(gray) = background {
            let (cover, gray) = (u16::from(*alpha), u16::from(gray));
            *colour = colour.map(|level| ((u16::from(level) * cover + gray * (255 - cover) + 127) / 255) as u8);
        }
        *alpha = u8::MAX;
    }
}

fn rows(image: &RgbaImage) -> impl Iterator<Item = &[Pixel]> {
    image.as_raw().as_chunks().0.chunks(image.width().max(1) as usize)
}

const fn is_clear(pixel: Pixel) -> bool {
    pixel[3] < 128
}

/// Screenshots may carry whatever alpha the screen held. That is noise, or it hides more edges than it draws.
fn is_transparent(image: &RgbaImage) -> bool {
    if !rows(image).flatten().any(|&pixel| is_clear(pixel)) {
        return false;
    }
    let (mut drawn, mut hidden) = (0, 0);
    for &[a, b] in rows(image).flat_map(<[Pixel]>::array_windows) {
        drawn += usize::from(is_clear(a) != is_clear(b));
        hidden += usize::from(is_clear(a) && a[3] == b[3] && (0..3).any(|at| a[at].abs_diff(b[at]) > ALIKE));
    }
    // Noise changes at every second pixel, and the densest board at every fourth.
    hidden <= drawn && drawn < image.len() / 4 * 2 / 5
}

/// The gray that hides the least of the ink beside clear pixels: white stones must not vanish on white.
fn background(image: &RgbaImage) -> u8 {
    let hidden = |gray: u8| {
        let is_lost = |pixel: Pixel| is_clear(pixel) || pixel[..3].iter().all(|level| level.abs_diff(gray) <= ALIKE);
        // The fringe of a stroke may well be lost, so a shape counts only if the pixels behind it are too.
        let vanishes = |run: &&[Pixel; 5]| is_clear(run[0]) && !is_clear(run[1]) && run.iter().copied().all(is_lost);
        rows(image).flat_map(<[Pixel]>::array_windows).filter(vanishes).count()
    };
    BACKGROUNDS.into_iter().min_by_key(|&gray| hidden(gray).max(STRAY)).unwrap_or(BACKGROUNDS[0])
}
