//! Recipes stored with release 0.1.0 open whole and generate the maps that it generated.
//!
//! That release's command wrote `complete/NAME.json` from `partial/NAME.json`, and both digest
//! files. They are never regenerated.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::Value;
use tilewright::Recipe;
use tilewright::recipe::{Preset, seed_from_text};

const FIXTURE_DIRECTORY: &str = "tests/data/release-0.1.0/recipes";

/// The digest labels that depend on heights near rivers, which 0.1.0 computed wrongly.
const RIVER_DEPENDENT_LABELS: [&str; 4] = ["height:", "level:", "biome:", "tiles:"];

fn read_fixture(relative_path: &str) -> String {
    fs::read_to_string(Path::new(FIXTURE_DIRECTORY).join(relative_path)).expect(relative_path)
}

fn open_recipe(directory: &str, name: &str) -> Recipe {
    Recipe::from_json(&read_fixture(&format!("{directory}/{name}.json"))).expect(name)
}

/// Each fixture's name and its digest in 0.1.0.
fn read_digests() -> Vec<(String, String)> {
    let text = read_fixture("digests.txt");
    let pairs = text.lines().map(|line| line.split_once(' ').unwrap());
    pairs.map(|(name, digest)| (name.into(), digest.into())).collect()
}

#[track_caller]
fn assert_digest(recipe: &Recipe, expected: &str, name: &str) {
    let has_rivers = recipe.get("river_chance").is_ok_and(|probability| probability != 0.0);
    let is_stable = |hash: &&str| {
        !has_rivers || !RIVER_DEPENDENT_LABELS.iter().any(|label| hash.starts_with(label))
    };
    let actual = recipe.digest().expect(name);
    let [actual, expected] =
        [&actual, expected].map(|digest| Vec::from_iter(digest.split(' ').filter(is_stable)));
    assert_eq!(actual, expected, "{name}");
}

/// Asserts that `actual` has every value of `expected`. Objects may have gained keys.
#[track_caller]
fn assert_contains(actual: &Value, expected: &Value, path: &str) {
    match (actual, expected) {
        (Value::Object(_), Value::Object(properties)) => {
            for (key, expected) in properties {
                assert_contains(&actual[key], expected, &format!("{path}.{key}"));
            }
        }
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
                assert_contains(actual, expected, &format!("{path}.{index}"));
            }
        }
        _ => assert_eq!(actual, expected, "{path}"),
    }
}

#[test]
fn complete_recipes_keep_every_value_and_their_maps() {
    for (name, digest) in read_digests() {
        let recipe = open_recipe("complete", &name);
        let stored = serde_json::from_str(&read_fixture(&format!("complete/{name}.json"))).unwrap();
        assert_contains(&recipe.to_value(), &stored, &name);
        assert_digest(&recipe, &digest, &name);
    }
}

#[test]
fn partial_recipes_get_the_released_defaults() {
    for (name, _) in read_digests() {
        let [partial, complete] = ["partial", "complete"].map(|kind| open_recipe(kind, &name));
        assert_eq!(partial.to_value(), complete.to_value(), "{name}");
    }
}

#[test]
fn a_preset_name_and_a_seed_keep_their_map() {
    let text = read_fixture("preset-digests.txt");
    let mut checked_presets = BTreeSet::new();
    for line in text.lines() {
        let [preset, seed, digest] = Vec::from_iter(line.splitn(3, ' ')).try_into().unwrap();
        let recipe = Recipe::new(preset, seed_from_text(seed)).unwrap();
        assert_digest(&recipe, digest, &format!("{preset}, seed {seed}"));
        checked_presets.insert(Preset::named(preset).unwrap().name());
    }
    assert_eq!(checked_presets.len(), 9, "0.1.0 has nine presets");
}

#[test]
fn every_fixture_has_a_digest() {
    for directory in ["partial", "complete"] {
        let entries = fs::read_dir(Path::new(FIXTURE_DIRECTORY).join(directory)).unwrap();
        let paths = entries.map(|entry| entry.unwrap().path());
        let recipes = paths.filter(|path| path.extension().is_some_and(|it| it == "json"));
        assert_eq!(recipes.count(), read_digests().len(), "{directory}");
    }
}
