//! Opens a screenshot, by its content and not by its name.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use thiserror::Error;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::{bytestream::ZCursor, options::DecoderOptions};

use super::transparency;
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

/// The picture in the file at `path`, upright and opaque.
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
    let mut reader = ImageReader::with_format(Cursor::new(&bytes), format);
    reader.no_limits();
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(Problem::TooLarge);
    }
    if format == ImageFormat::Jpeg && is_cut_short(&bytes) {
        return Err(Problem::Damaged(tr!("picture-cut-short")));
    }
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let mut image = image.into_rgba8();
    transparency::flatten(&mut image);
    Ok(Frame::new(image))
}

/// `image` fills in what a JPEG lacks with gray, and a board without its last rows could be misread.
fn is_cut_short(jpeg: &[u8]) -> bool {
    let options = DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(jpeg), options);
    decoder.set_incremental_mode(true);
    decoder.decode().is_err_and(|error| error.is_recoverable_eof())
}
