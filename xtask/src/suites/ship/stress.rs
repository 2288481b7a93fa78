//! The host survives threads, allocation failures, and unloading.

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use super::Archive;

const VALGRIND_FLAGS: [&str; 4] =
    ["--quiet", "--error-exitcode=1", "--leak-check=full", "--show-leak-kinds=definite,indirect"];

pub fn check(sh: &Shell, archive: &Archive) -> Result<()> {
    let threads = archive.link(sh, "threads")?;
    cmd!(sh, "{threads} 1500").run()?;
    let errors = "--errors-for-leak-kinds=definite,indirect";
    cmd!(sh, "valgrind {VALGRIND_FLAGS...} {errors} --fair-sched=yes {threads} 60").run()?;
    check_unloading(sh, archive, cmd!(sh, "env"))?;
    Ok(sh.cmd(archive.link(sh, "memory")?).run()?)
}

pub fn check_unloading(sh: &Shell, archive: &Archive, launcher: Cmd) -> Result<()> {
    let program = archive.compile(sh, "unload", &archive.run_pkg_config(sh, &["--cflags"])?)?;
    Ok(launcher.arg(program).arg(archive.get_library_path()?).run()?)
}
