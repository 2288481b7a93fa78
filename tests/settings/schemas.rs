use serde_json::{Value, json};
use tilewright::Recipe;
use tilewright::recipe::{Editable, Preset, SettingsDocument};

use crate::{assert_error, derive_example_schema};

const EXAMPLE_SCHEMA_PATH: &str = "tests/data/example-settings.schema.json";

#[test]
fn the_stored_example_schema_is_current() {
    let expected = format!("{:#}\n", derive_example_schema());
    if std::env::var_os("TILEWRIGHT_UPDATE").is_some() {
        std::fs::write(EXAMPLE_SCHEMA_PATH, &expected).unwrap();
    }
    let is_current = std::fs::read_to_string(EXAMPLE_SCHEMA_PATH).unwrap() == expected;
    assert!(is_current, "{EXAMPLE_SCHEMA_PATH} is stale: rerun with TILEWRIGHT_UPDATE=1");
}

/// Editors and code generators rely on each of these annotations.
fn check_annotations(schema: &Value, path: &str) {
    let has_help =
        |schema: &Value| schema["description"].as_str().is_some_and(|help| !help.contains('\n'));
    if schema.get("$ref").is_some() || schema.get("const").is_some() {
        return;
    }
    if let Some(alternatives) = schema["anyOf"].as_array() {
        return check_annotations(&alternatives[0], path);
    }
    if let Some(alternatives) = schema["oneOf"].as_array() {
        assert!(alternatives.iter().all(has_help), "{path} has an alternative without help");
        return alternatives.iter().for_each(|alternative| check_annotations(alternative, path));
    }
    match schema["type"].as_str().expect(path) {
        "integer" | "number" => {
            let [minimum, maximum] = ["minimum", "maximum"].map(|key| schema[key].as_f64());
            assert!(minimum.expect(path) < maximum.expect(path), "{path}");
        }
        "string" => assert!(schema["maxLength"].is_u64(), "{path} has no limit"),
        "array" => {
            assert!(schema["maxItems"].is_u64(), "{path} has no limit");
            check_annotations(&schema["items"], path);
        }
        "object" => {
            for (key, property) in schema["properties"].as_object().unwrap() {
                let is_tag = property.get("const").is_some();
                assert!(is_tag || has_help(property), "{path}.{key} needs one line of help");
                check_annotations(property, &format!("{path}.{key}"));
            }
        }
        type_name => assert_eq!(type_name, "boolean", "{path}"),
    }
}

#[test]
fn every_setting_has_help_and_limits() {
    check_annotations(&derive_example_schema(), "example");
    for preset in Preset::all() {
        check_annotations(preset.settings_schema(), preset.name());
    }
}

#[test]
fn schema_defaults_equal_each_presets_defaults() {
    for preset in Preset::all() {
        let schema = preset.settings_schema().to_string();
        let document = SettingsDocument::from_json(&schema, "{}").unwrap();
        let recipe = Recipe::new(preset.name(), 0).unwrap();
        assert_eq!(document.describe_fields(), recipe.describe_fields(), "{preset:?}");
    }
}

#[test]
fn a_union_may_be_tagged_by_another_key() {
    let variant = |name: &str| json!({"properties": {"preset": {"const": name}}});
    let union = json!({"oneOf": [variant("cave"), variant("bsp")], "default": {"preset": "cave"}});
    let schema = json!({"type": "object", "properties": {"dungeon": union}}).to_string();
    let mut document = SettingsDocument::from_json(&schema, r#"{"dungeon": {}}"#).unwrap();
    assert_eq!(document.get("dungeon.preset").unwrap(), "cave");
    document.set_value("dungeon.preset", "bsp".into()).unwrap();
    assert_eq!(document.to_value(), json!({"dungeon": {"preset": "bsp"}}));
}

#[test]
fn an_unsupported_schema_is_an_error() {
    let reference = json!({"$ref": "#/$defs/Loop"});
    let required_loop = json!({"type": "object", "properties": {"a": reference, "b": reference}});
    let optional_loop = json!({"anyOf": [reference, {"type": "null"}]});
    let boolean = json!({"type": "boolean"});
    for (property, definition, expected) in [
        (json!({"type": "integer"}), &boolean, "needs `minimum` <= `maximum`"),
        (json!({"type": "array"}), &boolean, "expected a known `type`"),
        (json!({"type": "string", "enum": ["a"]}), &boolean, "must be `oneOf`"),
        (json!({"oneOf": []}), &boolean, "not empty"),
        (json!({"oneOf": [{"properties": {}}]}), &boolean, "needs a `const` tag"),
        (json!({"$ref": "other.json"}), &boolean, "must be in `$defs`"),
        (reference.clone(), &reference, "cannot be a reference"),
        (reference.clone(), &optional_loop, "cannot be a reference or optional"),
        (optional_loop.clone(), &required_loop, "values with no default"),
    ] {
        let schema = json!({
            "type": "object", "properties": {"value": property}, "$defs": {"Loop": definition}
        });
        let document = SettingsDocument::from_json(&schema.to_string(), "{}");
        assert_error(document.and_then(|document| document.describe_fields()), expected);
    }
}
