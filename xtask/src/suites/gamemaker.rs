//! The GameMaker extension, run by a mock of the GameMaker runner.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::Suite;
use crate::packages::gamemaker::{CRATE, Library};
use crate::platform::{Platform, Target};
use crate::{native, tools};

pub const SUITE: Suite = Suite { name: "gamemaker", test, lint, bench: Some(bench) };

const TEST_DIRECTORY: &str = "bindings/gamemaker/test";
/// If this variable holds the path of a Linux build, the suite tests only that, and builds nothing.
const PREBUILT_LIBRARY_VARIABLE: &str = "GAMEMAKER_LIBRARY";

fn test(sh: &Shell) -> Result<()> {
    let binaries = match sh.var_os(PREBUILT_LIBRARY_VARIABLE) {
        Some(path) => vec![(Platform::LinuxX64, path.into())],
        None => vec![build_unoptimized(sh, Target::Host)?, build_unoptimized(sh, Target::Windows)?],
    };
    write_projects(sh, &binaries)?;
    let flags = ["--expose-gc", "--test-reporter=spec"];
    cmd!(sh, "node {flags...} {TEST_DIRECTORY}/files.test.js").run()?;
    for platform in &["linux", "windows"][..binaries.len()] {
        cmd!(sh, "node {flags...} {TEST_DIRECTORY}/all.js")
            .env("GAMEMAKER_PLATFORM", platform)
            .run()?;
    }
    Ok(())
}

/// An optimized build would take minutes, and the core's own tests cover it.
fn build_unoptimized(sh: &Shell, target: Target) -> Result<(Platform, PathBuf)> {
    let (platform, triple) = (target.platform()?, target.label());
    native::create_cargo_command(sh, "build", target, triple)?
        .args(["--package", CRATE, "--config=profile.dev.opt-level=0"])
        .run()?;
    let directory = native::get_output_directory(target, triple, "debug");
    Ok((platform, directory.join(platform.library_file("tilewright_gamemaker"))))
}

fn lint(sh: &Shell) -> Result<()> {
    Ok(cmd!(sh, "cargo clippy --locked --package {CRATE} -- -D warnings").run()?)
}

fn bench(sh: &Shell) -> Result<()> {
    write_projects(sh, &[(Target::Host.platform()?, native::build(sh, CRATE, Target::Host)?)])?;
    Ok(cmd!(sh, "node {TEST_DIRECTORY}/bench.js").run()?)
}

/// Writes the package and the sample to the directory that test/paths.js names.
fn write_projects(sh: &Shell, binaries: &[(Platform, PathBuf)]) -> Result<()> {
    let directory = tools::create_scratch_directory(sh, "gamemaker")?;
    let library = Library::collect_assets(sh, binaries)?;
    library.build_package().write(&directory.join("tilewright.yymps"))?;
    library.build_sample()?.write(&directory.join("sample"))
}
