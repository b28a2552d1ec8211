//! Decodes what Android's `screencap` prints.

use image::{ImageFormat, RgbaImage};

use super::AdbError;
use crate::geometry::Frame;
use crate::language::tr;

/// Phones with several displays print a warning before the picture; it is shorter than this.
const MAX_PREAMBLE: usize = 4096;
/// Width, height and pixel format, and from Android 9 on the colour space.
const HEADER_LENGTHS: [usize; 2] = [12, 16];

type ToRgba = fn(&[u8]) -> [u8; 4];

/// How a capture is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// Plain pixels: no work for the phone, but ten megabytes to send.
    Raw,
    /// A PNG file.
    Png,
}

impl Encoding {
    pub(super) const fn command(self) -> &'static [&'static str] {
        match self {
            Self::Raw => &["screencap"],
            Self::Png => &["screencap", "-p"],
        }
    }
}

pub fn decode(sent: &[u8], encoding: Encoding) -> Result<RgbaImage, AdbError> {
    let mut starts = (0..sent.len().min(MAX_PREAMBLE)).map(|start| &sent[start..]);
    let picture = match encoding {
        Encoding::Raw => starts.find_map(raw),
        Encoding::Png => starts
            .find(|data| data.starts_with(b"\x89PNG"))
            .and_then(|data| image::load_from_memory_with_format(data, ImageFormat::Png).ok())
            .map(image::DynamicImage::into_rgba8),
    };
    picture.ok_or_else(|| {
        let words: String =
            sent.iter().take(200).map(|&byte| char::from(byte)).take_while(|c| matches!(c, ' '..='~')).collect();
        AdbError::NoPicture(if words.len() > 8 { words } else { tr!("adb-stray-bytes", bytes = sent.len()) })
    })
}

/// The picture, if `data` is a header and exactly the pixels that it announces.
fn raw(data: &[u8]) -> Option<RgbaImage> {
    let [width, height, format] = data.as_chunks().0.first_chunk()?.map(u32::from_le_bytes);
    let (bytes, to_rgba): (usize, ToRgba) = match format {
        1 | 2 => (4, |p| [p[0], p[1], p[2], 255]),
        3 => (3, |p| [p[0], p[1], p[2], 255]),
        4 => (2, |p| [p[1] & 0xF8, p[1] << 5 | (p[0] >> 3 & 0x1C), p[0] << 3, 255]),
        5 => (4, |p| [p[2], p[1], p[0], 255]),
        _ => return None,
    };
    let length = (width as usize).checked_mul(height as usize)?.checked_mul(bytes).filter(|&length| length > 0)?;
    let pixels = &data[data.len().checked_sub(length).filter(|header| HEADER_LENGTHS.contains(header))?..];
    // Nearly every phone sends this format, which needs no conversion.
    let rgba = if format == 1 { pixels.to_vec() } else { pixels.chunks_exact(bytes).flat_map(to_rgba).collect() };
    RgbaImage::from_raw(width, height, rgba)
}

/// Whether the screen shows nothing between its status and navigation bars.
pub fn is_black(frame: &Frame) -> bool {
    let rect = frame.rect();
    let (top, side) = (rect.height / 8, rect.width as usize / 8);
    let mut pixels = (top..rect.height - top).flat_map(|y| &frame.row(y)[side..rect.width as usize - side]);
    pixels.all(|pixel| pixel[..3].iter().all(|&channel| channel < 8))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(preamble: &str, header: &[u32], pixels: &[u8]) -> Vec<u8> {
        preamble
            .bytes()
            .chain(header.iter().flat_map(|word| word.to_le_bytes()))
            .chain(pixels.iter().copied())
            .collect()
    }

    #[test]
    fn every_pixel_format_gives_the_same_colours() {
        let orange_and_blue = [248, 128, 0, 255, 0, 0, 248, 255];
        let formats: [(u32, &[u8]); 4] = [
            (1, &orange_and_blue),
            (3, &[248, 128, 0, 0, 0, 248]),
            (4, &[0x00, 0xFC, 0x1F, 0x00]),
            (5, &[0, 128, 248, 255, 248, 0, 0, 255]),
        ];
        for (format, pixels) in formats {
            for header in [&[2, 1, format][..], &[2, 1, format, 1]] {
                let picture = decode(&sent("[Warning] Multiple displays\n", header, pixels), Encoding::Raw).unwrap();
                assert_eq!(picture.as_raw(), &orange_and_blue, "{header:?}");
            }
        }
    }

    #[test]
    fn a_cut_picture_or_a_message_is_no_picture() {
        assert!(decode(&sent("", &[20, 10, 1], &[0; 700]), Encoding::Raw).is_err());
        let said = "Capturing failed.";
        assert_eq!(decode(said.as_bytes(), Encoding::Png), Err(AdbError::NoPicture(said.into())));
    }
}
