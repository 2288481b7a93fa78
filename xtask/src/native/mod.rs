//! Builds a crate's native library as we ship it.

mod toolchain;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cargo_metadata::{MetadataCommand, Package};
use xshell::Shell;

use crate::platform::{Platform, Target};
use crate::root;

pub use toolchain::create_cargo_command;

/// Browsers download this library, so it does not pad addresses to five bytes.
const WASM_LINK_FLAGS: &[&str] = &["-Clink-arg=--compress-relocations"];

/// Builds a workspace crate without its default features, and returns the file that a game loads
/// or, on iOS, links. Desktop systems' static and import libraries are in the same directory.
pub fn build(sh: &Shell, package: &str, target: Target) -> Result<PathBuf> {
    let platform = target.platform()?;
    let stem = find_library_stem(package)?;
    let file = platform.library_file(&stem);
    let profile = if package == "tilewright" { "c-library" } else { "release" };
    // Naming the crate types leaves out `rlib`, with which cargo would skip link-time optimisation.
    let crate_types = match platform {
        Platform::Wasm | Platform::AndroidArm64 => "cdylib",
        Platform::IosArm64 => "staticlib",
        _ => "cdylib,staticlib",
    };
    for triple in target.triples() {
        create_cargo_command(sh, "rustc", target, triple)?
            .args(["--profile", profile, "--no-default-features", "--package", package])
            .args(["--lib", "--crate-type", crate_types, "--"])
            .args(get_install_name_flag(platform, &file))
            .args(if platform == Platform::Wasm { WASM_LINK_FLAGS } else { &[] })
            .run()?;
    }
    if target == Target::Macos {
        write_universal_binary(sh, profile, &file)?;
        write_universal_binary(sh, profile, format!("lib{stem}.a"))?;
    }
    Ok(get_output_directory(target, target.label(), profile).join(file))
}

/// Fails, before anything is built, if a target needs a tool that is missing.
pub fn check_tools(sh: &Shell, targets: &[Target]) -> Result<()> {
    for &target in targets {
        for triple in target.triples() {
            drop(create_cargo_command(sh, "rustc", target, triple)?);
        }
    }
    Ok(())
}

/// The directory that holds a build's artifacts.
pub fn get_output_directory(target: Target, triple: &str, profile: &str) -> PathBuf {
    toolchain::get_target_directory(target).join(triple).join(profile)
}

pub fn find_package(name: &str) -> Result<Package> {
    let workspace = MetadataCommand::new().current_dir(root()).no_deps().exec()?;
    let package = workspace.packages.into_iter().find(|package| package.name == name);
    package.with_context(|| format!("the workspace has no crate `{name}`"))
}

fn find_library_stem(package: &str) -> Result<String> {
    let library = find_package(package)?.targets.into_iter().find(|target| target.is_cdylib());
    Ok(library.with_context(|| format!("the crate `{package}` has no cdylib"))?.name)
}

/// Without a soname or install name, a program records the path at which it linked the library.
fn get_install_name_flag(platform: Platform, file: &str) -> Option<String> {
    match platform {
        Platform::LinuxX64 | Platform::LinuxArm64 | Platform::AndroidArm64 => {
            Some(format!("-Clink-arg=-Wl,-soname,{file}"))
        }
        Platform::Macos => Some(format!("-Clink-arg=-Wl,-install_name,@rpath/{file}")),
        Platform::WindowsX64 | Platform::Wasm | Platform::IosArm64 => None,
    }
}

fn write_universal_binary(sh: &Shell, profile: &str, file: impl AsRef<Path>) -> Result<()> {
    let target = Target::Macos;
    let mut universal = fat_macho::FatWriter::new();
    for triple in target.triples() {
        universal
            .add(sh.read_binary_file(get_output_directory(target, triple, profile).join(&file))?)?;
    }
    let directory = sh.create_dir(get_output_directory(target, target.label(), profile))?;
    Ok(universal.write_to_file(directory.join(file))?)
}
