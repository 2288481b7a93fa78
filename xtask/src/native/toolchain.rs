//! Selects the compiler, linker and flags for a target.

use std::env::{self, consts::OS};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Cmd, Shell, cmd};

use crate::platform::Target;
use crate::{root, tools};

/// `cargo SUBCOMMAND`, set up for one of a target's triples.
pub fn create_cargo_command<'a>(
    sh: &'a Shell,
    subcommand: &str,
    target: Target,
    triple: &str,
) -> Result<Cmd<'a>> {
    let is_linking = subcommand != "check";
    let uses_zig =
        is_linking && matches!(target, Target::Linux | Target::LinuxArm64 | Target::Macos);
    let mut cargo =
        if uses_zig { create_zigbuild_command(sh)? } else { cmd!(sh, "cargo") }.arg(subcommand);
    let glibc = if uses_zig && target != Target::Macos { ".2.17" } else { "" };
    cargo = cargo
        .args(["--locked", "--target", &format!("{triple}{glibc}")])
        .env("CARGO_TARGET_DIR", get_target_directory(target))
        .env("CARGO_ENCODED_RUSTFLAGS", get_rustflags(target, triple).join("\x1f"));

    if is_linking && target == Target::Windows {
        tools::require_program(sh, "x86_64-w64-mingw32-gcc", "your system's MinGW-w64 package")?;
    }
    if is_linking && target == Target::Ios {
        tools::require_program(sh, "xcrun", "Xcode, on macOS")?;
    }
    if is_linking && target == Target::Android {
        cargo = cargo.env("CARGO_TARGET_AARCH64_LINUX_ANDROID_LINKER", find_android_linker()?);
    }
    with_standard_library(sh, cargo, triple)
}

/// The host's triple is also that of a portable target, whose files must not replace its own.
pub fn get_target_directory(target: Target) -> PathBuf {
    root().join(if target == Target::Host { "target" } else { "target/cross" })
}

fn get_rustflags(target: Target, triple: &str) -> Vec<String> {
    let cargo_home = env::var("CARGO_HOME").unwrap_or_else(|_| ".cargo".into());
    // Panic messages name source files, and should not name the builder's directories.
    let mut flags = vec![
        format!("--remap-path-prefix={cargo_home}=cargo"),
        format!("--remap-path-prefix={}=tools", tools::get_install_directory().display()),
        format!("--remap-path-prefix={}=target", get_target_directory(target).display()),
    ];
    let target_flag = match target {
        Target::Wasm => Some("-Ctarget-feature=+simd128"),
        Target::Android => Some("-Clink-arg=-Wl,-z,max-page-size=16384"),
        Target::Windows => Some("-Clink-arg=-Wl,--no-insert-timestamp"),
        // Players may not have the Visual C++ run time.
        _ if triple.ends_with("msvc") => Some("-Ctarget-feature=+crt-static"),
        _ => None,
    };
    flags.extend(target_flag.map(String::from));
    flags
}

fn create_zigbuild_command(sh: &Shell) -> Result<Cmd<'_>> {
    let install_hint = "`pip install cargo-zigbuild ziglang`, or build with `--target host`";
    Ok(sh.cmd(tools::require_program(sh, "cargo-zigbuild", install_hint)?))
}

fn find_android_linker() -> Result<PathBuf> {
    let ndk = env::var_os("ANDROID_NDK_HOME");
    let ndk = ndk.context("the Android NDK is missing: set ANDROID_NDK_HOME to its directory")?;
    let system = if OS == "macos" { "darwin" } else { OS };
    let suffix = if OS == "windows" { ".cmd" } else { "" };
    let directory = Path::new(&ndk).join(format!("toolchains/llvm/prebuilt/{system}-x86_64/bin"));
    let linker = directory.join(format!("aarch64-linux-android21-clang{suffix}"));
    ensure!(linker.exists(), "the Android NDK has no {}", linker.display());
    Ok(linker)
}

/// Uses the default compiler if it has the triple's standard library, and else the one that
/// .ci/install/ship.sh installs, which can also build that library from source.
fn with_standard_library<'a>(sh: &'a Shell, cargo: Cmd<'a>, triple: &str) -> Result<Cmd<'a>> {
    if has_standard_library(sh, Path::new("rustc"), triple)? {
        return Ok(cargo);
    }
    let rustc = tools::get_install_directory().join("rust/bin/rustc");
    ensure!(rustc.exists(), "Rust for {triple} is missing: run `rustup target add {triple}`");
    let cargo = cargo.env("RUSTC", &rustc);
    if has_standard_library(sh, &rustc, triple)? {
        return Ok(cargo);
    }
    Ok(cargo.env("RUSTC_BOOTSTRAP", "1").env("CARGO_UNSTABLE_BUILD_STD", "std,panic_unwind"))
}

fn has_standard_library(sh: &Shell, rustc: &Path, triple: &str) -> Result<bool> {
    let directory = cmd!(sh, "{rustc} --print target-libdir --target {triple}").read()?;
    Ok(Path::new(&directory).exists())
}
