//! Locates and runs external programs.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::Shell;

use crate::root;

/// Where the scripts in .ci/install put what is not a Debian package.
pub fn get_install_directory() -> PathBuf {
    let default_directory = || env::home_dir().unwrap_or_default().join(".cache/tilewright");
    env::var_os("TILEWRIGHT_TOOLS").map_or_else(default_directory, PathBuf::from)
}

/// A shell in the root directory of the repository that finds the installed tools.
pub fn create_shell() -> Result<Shell> {
    let sh = Shell::new()?;
    sh.change_dir(root());
    let path = env::var_os("PATH").unwrap_or_default();
    let directories =
        [get_install_directory().join("bin")].into_iter().chain(env::split_paths(&path));
    sh.set_var("PATH", env::join_paths(directories)?);
    // `cargo run` adds target/debug, whose library would be loaded instead of the one under test.
    let library_path = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let external_paths =
        env::split_paths(&library_path).filter(|directory| !directory.starts_with(root()));
    sh.set_var("LD_LIBRARY_PATH", env::join_paths(external_paths)?);
    sh.set_var("WINEPREFIX", get_install_directory().join("wine"));
    sh.set_var("WINEDEBUG", "-all");
    Ok(sh)
}

/// The path of a program, or an error that says how to install it.
pub fn require_program(sh: &Shell, program: &str, install_hint: &str) -> Result<PathBuf> {
    let path = which::which_in(program, sh.var_os("PATH"), root()).ok();
    path.with_context(|| format!("`{program}` is missing: install it with {install_hint}"))
}

/// An empty directory for a check's files, which are kept for inspection.
pub fn create_scratch_directory(sh: &Shell, name: &str) -> Result<PathBuf> {
    let path = root().join("target/scratch").join(name);
    sh.remove_path(&path)?;
    Ok(sh.create_dir(path)?)
}
