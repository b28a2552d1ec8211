//! The files that people bring and keep: screenshots, text and settings.

pub mod screenshot;
pub mod settings;

use std::io::Read;

/// `bytes` as UTF-8 text, whether they came with a byte-order mark, as UTF-16 or as neither.
pub fn as_text(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes)
}
