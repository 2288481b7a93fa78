//! A short, seeded run of each fuzz target. `cargo xtask fuzz` runs them guided by coverage.

#[path = "../common/mod.rs"]
mod common;
mod targets;

use arbitrary::Unstructured;
use rand::{RngCore, SeedableRng, rngs::StdRng};

fn run_target(name: &str, cases: u32) {
    let (target, mut bytes) = (targets::find_target(name), [0; 2048]);
    for case in 0..common::sweep(cases) {
        StdRng::seed_from_u64(case.into()).fill_bytes(&mut bytes);
        let result = std::panic::catch_unwind(|| target(&mut Unstructured::new(&bytes)));
        assert!(result.is_ok(), "case {case} failed");
    }
}

#[test]
fn recipes() {
    run_target("recipes", 500);
}

#[test]
fn rules() {
    run_target("rules", 5000);
}

#[test]
fn prefabs() {
    run_target("prefabs", 1000);
}

#[test]
fn edits() {
    run_target("edits", 400);
}

#[test]
fn calls() {
    run_target("calls", 40);
}
