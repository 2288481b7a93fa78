//! Fuzz targets. Each derives its input from arbitrary bytes, and panics if a guarantee fails.

mod arguments;
mod calls;
mod draw;
mod edits;
mod recipes;

use arbitrary::Unstructured;
use tilewright::{Error, ErrorKind};

pub fn find_target(name: &str) -> fn(&mut Unstructured) {
    match name {
        "recipes" => recipes::fuzz_json,
        "rules" => recipes::fuzz_rule,
        "prefabs" => recipes::fuzz_prefabs,
        "edits" => edits::fuzz_save,
        "calls" => calls::fuzz_call_sequence,
        _ => panic!("the targets are recipes, rules, prefabs, edits and calls"),
    }
}

/// Asserts that an error is not internal, and names a setting or a position in the text.
#[track_caller]
fn check_error(error: &Error, input: &dyn std::fmt::Debug) {
    let message = error.to_string();
    let names_cause = message.contains('`') || message.contains("at line");
    assert!(names_cause && error.kind() != ErrorKind::Internal, "{message}: {input:?}");
}
