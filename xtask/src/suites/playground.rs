//! The playground as it is packaged, in headless Chromium.

use std::thread;

use anyhow::Result;
use xshell::{Shell, cmd};

use super::Suite;
use crate::platform::Target;
use crate::server::Server;
use crate::{native, packages, root, tools};

/// The `javascript` suite checks its style and types.
pub const SUITE: Suite = Suite { name: "playground", test, lint: |_| Ok(()), bench: Some(bench) };

fn test(sh: &Shell) -> Result<()> {
    let chromium = match sh.var_os("CHROMIUM") {
        Some(path) => path.into(),
        None => tools::require_program(sh, "chromium", "your package manager, or set CHROMIUM")?,
    };
    cmd!(sh, "cargo build --locked").run()?;
    let server = Server::new(packages::playground::bundle(sh)?, 0)?;
    let url = server.url();
    thread::spawn(move || server.run());

    let tests = cmd!(sh, "git ls-files samples/playground/tests/*.test.js").read()?;
    Ok(cmd!(sh, "node --test --test-concurrency=2 --test-reporter=spec")
        .args(tests.lines())
        .env("CHROMIUM", chromium)
        .env("PLAYGROUND_URL", url)
        .env("BUILT", root().join("target/debug"))
        .env("SCRATCH", tools::create_scratch_directory(sh, "playground")?)
        .run()?)
}

fn bench(sh: &Shell) -> Result<()> {
    let wasm = native::build(sh, "tilewright", Target::Wasm)?;
    Ok(cmd!(sh, "node benches/wasm.mjs {wasm}").run()?)
}
