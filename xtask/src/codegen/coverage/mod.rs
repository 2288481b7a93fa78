//! Tests that each binding has every function of the C API, or an exemption that says why not.

mod godot;

use anyhow::Result;
use walkdir::WalkDir;

use super::model::Api;

/// A function's name, or a pattern with one `*`, and the reason that the binding lacks it.
type Exemption = (&'static str, &'static str);

/// The text of every file under `directory` whose extension is `extension`.
fn read_sources(directory: &str, extension: &str) -> Result<Vec<String>> {
    let mut sources = Vec::new();
    for entry in WalkDir::new(crate::root().join(directory)) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|found| found == extension) {
            sources.push(std::fs::read_to_string(path)?);
        }
    }
    Ok(sources)
}

/// Whether some line of code, as opposed to a `//` comment, contains `call`.
fn contains_call(sources: &[String], call: &str) -> bool {
    let mut lines = sources.iter().flat_map(|source| source.lines());
    lines.any(|line| line.split("//").next().is_some_and(|code| code.contains(call)))
}

/// The functions that are neither bound nor exempt, and the exemptions that are not needed.
fn find_problems(
    api: &Api,
    exemptions: &[Exemption],
    is_bound: impl Fn(&str) -> bool,
) -> Vec<String> {
    let matches = |pattern: &str, name: &str| match pattern.split_once('*') {
        Some((prefix, suffix)) => name.starts_with(prefix) && name.ends_with(suffix),
        None => name == pattern,
    };
    let names = api.functions.iter().map(|function| function.name.as_str());
    let unbound: Vec<_> = names.filter(|name| !is_bound(name)).collect();
    let missing = unbound.iter().filter(|name| !exemptions.iter().any(|it| matches(it.0, name)));
    let unused = exemptions.iter().filter(|it| !unbound.iter().any(|name| matches(it.0, name)));
    let missing = missing.map(|name| format!("{name} is neither bound nor exempt"));
    missing.chain(unused.map(|(name, _)| format!("the exemption of {name} is unused"))).collect()
}

#[track_caller]
fn assert_covered(exemptions: &[Exemption], is_bound: impl Fn(&str) -> bool) {
    let problems = find_problems(&Api::load().unwrap(), exemptions, is_bound);
    assert!(problems.is_empty(), "see xtask/src/codegen/coverage: {problems:#?}");
}

#[test]
fn unity_calls_every_function() {
    let sources = read_sources("bindings/unity/Runtime/Core", "cs").unwrap();
    assert_covered(&[], |name| contains_call(&sources, &format!("Native.{name}(")));
}

#[test]
fn gamemaker_calls_every_function() {
    let sources = read_sources("bindings/gamemaker/gml", "gml").unwrap();
    assert_covered(super::gamemaker::SUPERSEDED, |name| {
        contains_call(&sources, &format!("{}(", name.replacen("tw_", "__tw_native_", 1)))
    });
}

#[test]
fn godot_has_a_member_for_every_function() {
    let members = godot::list_members().unwrap();
    assert_covered(godot::EXEMPTIONS, |name| godot::has_counterpart(&members, name));
}

#[test]
fn a_missing_function_and_an_unused_exemption_are_reported() {
    let exemptions = [("tw_job_*", "unbound"), ("tw_map_free", "bound")];
    let is_bound = |name: &str| name != "tw_map_dig" && name != "tw_job_wait";
    assert_eq!(
        find_problems(&Api::load().unwrap(), &exemptions, is_bound),
        ["tw_map_dig is neither bound nor exempt", "the exemption of tw_map_free is unused"]
    );
}
