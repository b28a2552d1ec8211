//! The settings, as a command reads them.

use super::output::complain;
use crate::files::settings::{Opened, Settings};
use crate::language::tr;

/// The good lines of the settings. The bad ones are pointed out.
pub fn load() -> Settings {
    let path = Settings::path();
    let Opened { settings, mistakes, .. } = Opened::at(&path);
    mistakes.iter().for_each(|mistake| complain(format_args!("{}: {mistake}", path.display())));
    settings
}

/// Nothing clicks while the settings may have been meant to forbid it.
pub fn ensure_mode_is_known() -> anyhow::Result<()> {
    let Some(doubt) = Opened::at(&Settings::path()).doubt else { return Ok(()) };
    load();
    anyhow::bail!(tr!("doubt-in-terminal", doubt = doubt))
}
