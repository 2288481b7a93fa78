//! Coverage-guided fuzzing, with libFuzzer and the stable compiler.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::platform::Target;

const COVERAGE_FLAGS: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table";

/// Keeps the corpus, and any input that fails, in target/fuzz.
pub fn run(sh: &Shell, target: &str, minutes: u32) -> Result<()> {
    let corpus = sh.create_dir(format!("target/fuzz/{target}"))?;
    let (host, seconds) = (Target::Host.label(), (60 * minutes).to_string());
    cmd!(sh, "cargo run --package tilewright-fuzz --target {host} -- {corpus}")
        .args(["-len_control=0", "-max_len=2048", "-timeout=60", "-print_final_stats=1"])
        .arg(format!("-max_total_time={seconds}"))
        .arg(format!("-artifact_prefix=target/fuzz/{target}-"))
        .env("RUSTFLAGS", COVERAGE_FLAGS)
        .env("TARGET", target)
        .run()?;
    Ok(())
}
