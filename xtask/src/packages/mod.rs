//! What `cargo xtask dist` writes. A package is one file here and one entry in `PACKAGES`.

pub mod c;
pub mod gamemaker;
pub mod godot;
pub mod playground;
pub mod unity;

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

use crate::platform::Target;
use crate::{native, root, select_by_name};

/// Writes a package, with binaries for these targets, into a directory, and returns what it wrote.
type Write = fn(&Shell, &[Target], &Path) -> Result<Vec<PathBuf>>;

#[rustfmt::skip]
const PACKAGES: &[(&str, Write)] = &[
    ("c", c::write),
    ("unity", unity::write),
    ("playground", playground::write),
    ("gamemaker", gamemaker::write),
    ("godot", godot::write),
];

pub fn write(sh: &Shell, names: &[String], targets: &[Target]) -> Result<()> {
    let packages = select_by_name(PACKAGES, names, |(name, _)| name)?;
    native::check_tools(sh, targets)?;
    for (_, write) in packages {
        for path in write(sh, targets, &root().join("dist"))? {
            println!("wrote {}", path.display());
        }
    }
    Ok(())
}
