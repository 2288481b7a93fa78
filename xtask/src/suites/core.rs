//! The library, the command and these tasks.

use anyhow::Result;
use xshell::{Shell, cmd};

use super::Suite;
use crate::native;

pub const SUITE: Suite = Suite { name: "core", test, lint, bench: Some(bench) };

/// Not the whole workspace, whose bindings compile engines' crates.
const CRATES: [&str; 2] = ["--package=tilewright", "--package=xtask"];

/// Runs what `cargo test` leaves out: the targets with `test = false`, and xtask's own tests.
fn test(sh: &Shell) -> Result<()> {
    let targets = native::find_package("tilewright")?.targets;
    let excluded = targets.iter().filter(|target| target.is_test() && !target.test);
    let options = excluded.map(|target| format!("--test={}", target.name));
    // One package at a time, each reuses what `cargo test` or `cargo xtask` has compiled.
    cmd!(sh, "cargo test --locked {options...}").run()?;
    Ok(cmd!(sh, "cargo test --locked --package=xtask").run()?)
}

fn lint(sh: &Shell) -> Result<()> {
    cmd!(sh, "cargo fmt --all --check").run()?;
    let c_files = cmd!(sh, "git ls-files *.c *.cpp").read()?;
    cmd!(sh, "clang-format --dry-run --Werror").args(c_files.lines()).run()?;
    cmd!(sh, "cargo clippy --locked {CRATES...} --all-targets -- -D warnings").run()?;
    Ok(cmd!(sh, "cargo clippy --locked --no-default-features -- -D warnings").run()?)
}

fn bench(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo bench --locked").run()?)
}
