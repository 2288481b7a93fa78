//! Each platform's shipped library gives the recorded digests.

use anyhow::{Result, bail, ensure};
use xshell::{Cmd, Shell, cmd};

use super::{Archive, stress};
use crate::platform::Target;
use crate::{native, record};

const X86_LEVELS: [&str; 4] = ["sse2", "sse4.2", "avx2", "avx512"];

/// A level that the CPU lacks runs as the best one that it has.
pub fn check_host(sh: &Shell, archive: &Archive) -> Result<()> {
    let program = archive.link(sh, "digests")?;
    let check_level = |level| check_digests(sh, sh.cmd(&program).env("TILEWRIGHT_SIMD", level));
    X86_LEVELS.into_iter().try_for_each(check_level)
}

pub fn check_cross_targets(sh: &Shell) -> Result<()> {
    let windows = Archive::unpack(sh, Target::Windows)?;
    windows.check_library()?;
    check_digests(sh, cmd!(sh, "wine").arg(windows.link(sh, "digests")?))?;
    stress::check_unloading(sh, &windows, cmd!(sh, "wine"))?;

    let wasm = Archive::unpack(sh, Target::Wasm)?.get_library_path()?;
    check_digests(sh, cmd!(sh, "node tests/ship/digests.mjs {wasm}"))?;

    let arm = Archive::unpack(sh, Target::LinuxArm64)?;
    arm.check_library()?;
    let program = arm.link(sh, "digests")?;
    check_digests(sh, cmd!(sh, "qemu-aarch64 -L /usr/aarch64-linux-gnu {program}"))
}

/// Nothing here can run these, and macOS's code is that of iOS and of the other x86 systems.
pub fn check_mobile_targets_compile(sh: &Shell) -> Result<()> {
    for target in [Target::Android, Target::Ios] {
        let cargo = native::create_cargo_command(sh, "check", target, target.label())?;
        // Apart from the libraries that are being built meanwhile, so as not to wait for them.
        cargo.env("CARGO_TARGET_DIR", "target/check").arg("--no-default-features").run()?;
    }
    Ok(())
}

fn check_digests(sh: &Shell, program: Cmd) -> Result<()> {
    let (name, recorded) = (program.to_string(), sh.read_file(record::PATH)?);
    let actual = program.stdin(&recorded).read()?;
    for (line_number, (recorded, actual)) in (1..).zip(recorded.lines().zip(actual.lines())) {
        if recorded != actual {
            bail!(
                "{name}\n{}:{line_number}\n  recorded {recorded}\n  actual   {actual}",
                record::PATH
            );
        }
    }
    ensure!(actual.lines().count() == recorded.lines().count(), "{name} stopped early");
    println!("{name}: the digests match");
    Ok(())
}
