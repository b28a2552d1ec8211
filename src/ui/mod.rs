//! The window.

/// Opens it.
pub fn open() -> anyhow::Result<()> {
    anyhow::bail!("no window yet")
}
