//! The style and types of all JavaScript. Each file's tests belong to the suite that it serves.

use anyhow::Result;
use xshell::{Shell, cmd};

use super::Suite;

pub const SUITE: Suite = Suite { name: "javascript", test: |_| Ok(()), lint, bench: None };

fn lint(sh: &Shell) -> Result<()> {
    cmd!(sh, "npm exec --no -- biome ci --error-on-warnings").run()?;
    Ok(cmd!(sh, "npm exec --no -- tsc").run()?)
}
