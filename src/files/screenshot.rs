//! Opens a screenshot, by its content and not by its name.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use thiserror::Error;

use crate::geometry::Frame;
use crate::language::tr;

/// The most pixels that a screenshot may have. Three 8K screens have 100 million.
pub const MAX_PIXELS: u64 = 128_000_000;
/// The size of a BMP file of that many pixels, rounded up.
const MAX_BYTES: u64 = 5 * MAX_PIXELS;

/// Why a screenshot could not be opened.
#[derive(Debug, Error)]
#[error("{}: {problem}", path.display())]
pub struct ScreenshotError {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, Error)]
enum Problem {
    #[error("{}", tr!("picture-unreadable", cause = _0))]
    Unreadable(#[from] std::io::Error),
    #[error("{}", tr!("picture-empty"))]
    Empty,
    #[error("{}", tr!("picture-unknown"))]
    UnknownFormat,
    #[error("{}", tr!("picture-damaged", cause = _0))]
    Damaged(String),
    #[error("{}", tr!("picture-too-large", millions = MAX_PIXELS / 1_000_000))]
    TooLarge,
}

impl From<ImageError> for Problem {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Limits(_) => Self::TooLarge,
            other => Self::Damaged(other.to_string().trim().into()),
        }
    }
}

/// The picture in the file at `path`.
///
/// # Errors
/// If it is missing, empty, cut short, over [`MAX_PIXELS`] or no picture.
pub fn open(path: &Path) -> Result<Frame, ScreenshotError> {
    decode(path).map_err(|problem| ScreenshotError { path: path.into(), problem })
}

fn decode(path: &Path) -> Result<Frame, Problem> {
    let mut file = BufReader::new(File::open(path)?);
    let format = match file.fill_buf()? {
        [] => return Err(Problem::Empty),
        start => image::guess_format(start).ok().filter(ImageFormat::reading_enabled).ok_or(Problem::UnknownFormat)?,
    };
    if file.get_ref().metadata()?.len() > MAX_BYTES {
        return Err(Problem::TooLarge);
    }
    let mut bytes = Vec::new();
    file.take(MAX_BYTES).read_to_end(&mut bytes)?;
    // The JPEG decoder fills in what is missing with gray, and a board without its last rows
    // could be misread.
    let last = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xFF, marker]);
    if format == ImageFormat::Jpeg && last(0xD9) < last(0xDA) {
        return Err(Problem::Damaged(tr!("picture-cut-short")));
    }
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.no_limits();
    let decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(Problem::TooLarge);
    }
    Ok(Frame::new(DynamicImage::from_decoder(decoder)?.into_rgba8()))
}
