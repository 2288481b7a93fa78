//! The tarball for Unity's package manager.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

use crate::bundle::Bundle;
use crate::platform::{Platform, Target};
use crate::unity::meta::{self, Plugin};
use crate::{native, notices, root, unity};

const LICENSE: &str = "\
Tilewright is under the [MIT licence](LICENSE-MIT) or the [Apache License 2.0](LICENSE-APACHE), at
your option. Its binaries contain [third-party code](THIRD-PARTY-NOTICES.txt).
";

const MANUAL_INDEX: &str = "# Tilewright\n\nThe manual begins at [Unity](docs/unity.md).\n";

pub fn write(sh: &Shell, targets: &[Target], output_directory: &Path) -> Result<Vec<PathBuf>> {
    let mut libraries = Vec::new();
    for &target in targets {
        let platform = target.platform()?;
        if Plugin::from_platform(platform).is_some() {
            libraries.push((platform, native::build(sh, "tilewright", target)?));
        }
    }
    Ok(vec![write_with(sh, &libraries, output_directory)?])
}

/// Writes the package around libraries that are already built.
pub fn write_with(
    sh: &Shell,
    libraries: &[(Platform, PathBuf)],
    output_directory: &Path,
) -> Result<PathBuf> {
    let mut bundle = unity::list_assets(unity::PACKAGE)?;
    bundle.add_directory("Samples~/LevelsAndWorld/", unity::SAMPLE)?;
    add_manual(sh, &mut bundle)?;
    // The Package Manager links to files with these names.
    let changelog = sh.read_file("CHANGELOG.md")?;
    bundle.add("CHANGELOG.md", changelog.replace("](docs/", "](Documentation~/docs/"));
    bundle.add("LICENSE.md", LICENSE);
    notices::add(sh, &mut bundle, "", "tilewright")?;
    for (platform, library) in libraries {
        let Some(plugin) = Plugin::from_platform(*platform) else { continue };
        let name = format!("Plugins/{}/{}", plugin.platform, platform.library_file("tilewright"));
        bundle.add(format!("{name}.meta"), plugin.format_meta(&name));
        bundle.add_file(name, library)?;
    }
    for (name, contents) in meta::create_missing(&bundle) {
        bundle.add(name, contents);
    }

    let files = bundle.files.into_iter().map(|(name, bytes)| (format!("package/{name}"), bytes));
    let path = output_directory.join("tilewright-unity.tgz");
    Bundle { files: files.collect() }.write(&path)?;
    Ok(path)
}

/// Adds docs/ and the files of the repository that its pages link to.
fn add_manual(sh: &Shell, bundle: &mut Bundle) -> Result<()> {
    bundle.add("Documentation~/index.md", MANUAL_INDEX);
    bundle.add_directory("Documentation~/docs/", "docs")?;
    for page in sh.read_dir("docs")?.into_iter().filter(|path| path.is_file()) {
        let text = sh.read_file(page)?;
        for path in text.split("](../").skip(1).filter_map(|link| link.split([')', '#']).next()) {
            if root().join(path).is_dir() {
                bundle.add_directory(&format!("Documentation~/{path}/"), path)?;
            } else {
                bundle.add_file(format!("Documentation~/{path}"), path)?;
            }
        }
    }
    Ok(())
}
