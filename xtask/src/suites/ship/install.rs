//! From an empty directory, each installation method gives the same map.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::Archive;
use crate::{VERSION, root};

pub fn check(sh: &Shell, archive: &Archive) -> Result<()> {
    // Outside the repository, whose workspace and configuration cargo would find.
    let temporary = sh.create_temp_dir()?;
    let directory = temporary.path();
    cmd!(sh, "cargo package --quiet --locked --no-verify --allow-dirty").run()?;
    let _directory_guard = sh.push_dir(directory);

    let root = root();
    cmd!(sh, "tar -xf {root}/target/package/tilewright-{VERSION}.crate").run()?;
    let packaged =
        generate_with_cargo(sh, directory, &["--path", &format!("tilewright-{VERSION}")])?;
    ensure!(packaged.contains("####") && packaged.contains("...."), "not a map:\n{packaged}");

    let url = format!("file://{}", root.display());
    let maps = [
        ("a git URL", generate_with_cargo(sh, directory, &["--git", &url, "tilewright"])?),
        ("pkg-config", generate_with_pkg_config(sh, directory, archive)?),
        ("CMake", generate_with_cmake(sh, directory, archive, "game")?),
        ("CMake, static", generate_with_cmake(sh, directory, archive, "static_game")?),
    ];
    for (method, map) in maps {
        ensure!(map == packaged, "the map by {method} is not the packaged command's:\n{map}");
    }
    Ok(())
}

fn generate_with_cargo(sh: &Shell, directory: &Path, source: &[&str]) -> Result<String> {
    // Unoptimised for speed, and in a directory of its own, or it would replace the tests' library.
    cmd!(sh, "cargo install --quiet --locked --debug --force --root {directory} {source...}")
        .arg("--config=profile.dev.opt-level=0")
        .env("CARGO_TARGET_DIR", root().join("target/install"))
        .run()?;
    Ok(cmd!(sh, "{directory}/bin/tilewright cave --seed 7 --bare").read()?)
}

fn generate_with_pkg_config(sh: &Shell, directory: &Path, archive: &Archive) -> Result<String> {
    let (root, flags) = (root(), archive.run_pkg_config(sh, &["--cflags", "--libs"])?);
    cmd!(sh, "cc {root}/tests/ship/game.c -o game {flags...}").run()?;
    Ok(sh.cmd(directory.join("game")).read()?)
}

fn generate_with_cmake(
    sh: &Shell,
    directory: &Path,
    archive: &Archive,
    program: &str,
) -> Result<String> {
    let (prefix, source) = (&archive.directory, root().join("tests/ship"));
    cmd!(sh, "cmake -S {source} -B build -DCMAKE_PREFIX_PATH={prefix}").ignore_stdout().run()?;
    cmd!(sh, "cmake --build build --target {program}").ignore_stdout().run()?;
    Ok(sh.cmd(directory.join("build").join(program)).read()?)
}
