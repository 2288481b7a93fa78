//! Writes docs/settings.md from the settings' declarations. A test fails when it is stale.

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn write(sh: &Shell) -> Result<()> {
    let page = cmd!(sh, "cargo run --quiet --bin tilewright -- settings --markdown").read()?;
    Ok(sh.write_file("docs/settings.md", page + "\n")?)
}
