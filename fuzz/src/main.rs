//! Runs the fuzz target that the environment variable `TARGET` names.

#![no_main]

#[path = "../../tests/common/mod.rs"]
mod common;
#[path = "../../tests/fuzz/targets/mod.rs"]
mod targets;

use std::sync::LazyLock;

use arbitrary::Unstructured;

static TARGET: LazyLock<fn(&mut Unstructured)> = LazyLock::new(|| {
    // libFuzzer's hook aborts at once, before the targets can say what their input was.
    drop(std::panic::take_hook());
    targets::find_target(&std::env::var("TARGET").unwrap_or_default())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(&mut Unstructured::new(bytes)));
