//! The Godot addon, and the sample game with the addon in it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

use crate::bundle::Bundle;
use crate::platform::{Platform, Target};
use crate::{native, notices, root};

pub const CRATE: &str = "tilewright-godot";
const ADDON: &str = "addons/tilewright/";

pub fn write(sh: &Shell, targets: &[Target], directory: &Path) -> Result<Vec<PathBuf>> {
    let paths =
        ["tilewright-godot.zip", "tilewright-godot-sample.zip"].map(|name| directory.join(name));
    let mut bundle = bundle_addon(sh, targets)?;
    bundle.write(&paths[0])?;
    bundle.add_directory("", "samples/godot")?;
    bundle.write(&paths[1])?;
    Ok(paths.into())
}

fn bundle_addon(sh: &Shell, targets: &[Target]) -> Result<Bundle> {
    let mut bundle = Bundle::default();
    bundle.add_directory(ADDON, format!("bindings/godot/{ADDON}"))?;
    add_manual(&mut bundle)?;
    notices::add(sh, &mut bundle, ADDON, CRATE)?;
    let mut libraries = String::new();
    for &target in targets {
        let platform = target.platform()?;
        let Some(tags) = get_feature_tags(platform) else { continue };
        let name = format!("bin/{tags}/{}", platform.library_file("tilewright_godot"));
        bundle.add_file(format!("{ADDON}{name}"), native::build(sh, CRATE, target)?)?;
        libraries += &format!("{tags} = \"{name}\"\n");
    }
    let manifest = bundle.files.entry(format!("{ADDON}tilewright.gdextension")).or_default();
    manifest.extend(libraries.into_bytes());
    Ok(bundle)
}

/// Adds docs/. A file that a page links to outside it goes to docs/source/, and the link follows it.
fn add_manual(bundle: &mut Bundle) -> Result<()> {
    let mut manual = Bundle::default();
    manual.add_directory("", "docs")?;
    for (name, mut contents) in manual.files {
        if name.ends_with(".md") {
            let page = String::from_utf8(contents)?;
            for link in page.split("](../").skip(1) {
                let path = link.split([')', '#']).next().unwrap_or_default();
                let copy = format!("{ADDON}docs/source/{path}");
                match root().join(path).is_dir() {
                    true => {
                        bundle.add_directory(&format!("{}/", copy.trim_end_matches('/')), path)?
                    }
                    false => bundle.add_file(copy, path)?,
                }
            }
            contents = page.replace("](../", "](source/").into();
        }
        bundle.add(format!("{ADDON}docs/{name}"), contents);
    }
    // Without this file, Godot would import the manual's images and export them with the game.
    bundle.add(format!("{ADDON}docs/.gdignore"), "");
    Ok(())
}

/// What Godot calls a platform. One library serves its editor, and its debug and release builds.
fn get_feature_tags(platform: Platform) -> Option<&'static str> {
    match platform {
        Platform::WindowsX64 => Some("windows.x86_64"),
        Platform::LinuxX64 => Some("linux.x86_64"),
        Platform::LinuxArm64 => Some("linux.arm64"),
        Platform::Macos => Some("macos"),
        Platform::AndroidArm64 => Some("android.arm64"),
        Platform::IosArm64 => Some("ios.arm64"),
        Platform::Wasm => None,
    }
}

#[test]
fn every_link_in_the_packaged_manual_resolves() -> Result<()> {
    let mut bundle = Bundle::default();
    add_manual(&mut bundle)?;
    let directory = format!("{ADDON}docs/");
    let is_page = |name: &str| name.ends_with(".md") && !name.contains("/source/");
    for (name, contents) in bundle.files.iter().filter(|(name, _)| is_page(name)) {
        let page = str::from_utf8(contents)?;
        let prose: String = page.split("```").step_by(2).collect();
        for link in prose.split("](").skip(1).filter(|link| !link.starts_with("http")) {
            let target = directory.clone() + link.split([')', '#']).next().unwrap_or_default();
            assert!(bundle.files.keys().any(|file| file.starts_with(&target)), "{name}: {target}");
        }
    }
    Ok(())
}
