//! The library as we ship it: installed as a user would, on each platform, and under stress.

mod archive;
mod install;
mod platforms;
mod stress;

use anyhow::{Result, anyhow};
use xshell::{Shell, cmd};

use super::Suite;
use crate::platform::Target;
use crate::tools;
use archive::Archive;

pub const SUITE: Suite = Suite { name: "ship", test, lint, bench: None };

fn test(sh: &Shell) -> Result<()> {
    // Optimising a library keeps only one core busy.
    let cross_thread =
        std::thread::spawn(|| platforms::check_cross_targets(&tools::create_shell()?));
    let host_result = check_host_target(sh);
    host_result
        .and(cross_thread.join().map_err(|_| anyhow!("the other platforms' checks panicked"))?)
}

fn check_host_target(sh: &Shell) -> Result<()> {
    let archive = Archive::unpack(sh, Target::Host)?;
    archive.check_library()?;
    platforms::check_host(sh, &archive)?;
    install::check(sh, &archive)?;
    stress::check(sh, &archive)?;
    platforms::check_mobile_targets_compile(sh)
}

fn lint(sh: &Shell) -> Result<()> {
    let scripts = cmd!(sh, "git ls-files .ci/run *.sh").read()?;
    let options = ["--external-sources", "--source-path=SCRIPTDIR"];
    cmd!(sh, "shellcheck {options...}").args(scripts.lines()).run()?;
    cmd!(sh, "cargo clippy --locked --package tilewright-fuzz -- -D warnings").run()?;
    Ok(cmd!(sh, "actionlint").run()?)
}
