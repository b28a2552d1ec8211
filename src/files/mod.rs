//! The files that people bring and keep: screenshots, text, settings and profiles.

pub mod place;
pub mod profiles;
pub mod screenshot;
pub mod settings;
mod toml_file;
mod transparency;

use std::io::Read;
use std::path::PathBuf;

use etcetera::BaseStrategy;

pub use toml_file::FileError;

/// Where the settings and the profiles are: `gridling` in the system's config folder.
pub fn folder() -> PathBuf {
    let folder = etcetera::base_strategy::choose_native_strategy().map(|system| system.config_dir());
    folder.unwrap_or_default().join("gridling")
}

/// `bytes` as UTF-8 text, whether they came with a byte-order mark, as UTF-16 or as neither.
/// What is not Unicode comes out as U+FFFD.
pub fn as_text(bytes: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).bom_override(true).build(bytes)
}
