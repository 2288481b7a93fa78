use serde_json::{Value, json};
use tilewright::recipe::Editable;

use crate::{assert_error, open_example};

#[test]
fn setting_a_property_of_a_null_optional_creates_it_and_null_clears_it() {
    let mut document = open_example(&json!({"pipeline": [{"type": "pools"}]})).unwrap();
    let original = document.to_value();
    assert_eq!(document.get("start").unwrap(), Value::Null);
    assert_error(document.get("start.x"), "`start.x` does not exist: `start` is null");

    document.set_value("start.x", 7.into()).unwrap();
    assert_eq!(document.get("start").unwrap(), json!({"x": 7, "y": 1}));
    document.set_value("pipeline.0.where.not.rect.width", "6".into()).unwrap();
    let rect = document.get("pipeline.0.where.not.rect").unwrap();
    assert_eq!(rect, json!({"x": 0, "y": 0, "width": 6, "height": 10}));

    document.set_value("start", Value::Null).unwrap();
    document.set_value("pipeline.0.where", "null".into()).unwrap();
    assert_eq!(document.to_value(), original);
}

#[test]
fn switching_the_variant_keeps_changed_values_that_it_accepts() {
    let switch = |step: Value, variant: &str| {
        let mut document = open_example(&json!({"pipeline": [step]})).unwrap();
        document.set_value("pipeline.0.type", variant.into()).unwrap();
        assert_eq!(document.get("pipeline.0.type").unwrap(), variant);
        document.get("pipeline.0").unwrap()
    };
    let expected = json!({"type": "automaton", "rule": "B5678/S45678", "steps": 1, "where": null});
    assert_eq!(switch(json!({"type": "pools", "coverage": 0.5}), "automaton"), expected);

    let step = json!({"type": "pools", "steps": 4, "where": {"roles": ["boss"]}});
    let switched = switch(step, "automaton");
    assert_eq!([&switched["steps"], &switched["where"]["roles"]], [&json!(4), &json!(["boss"])]);
    assert_eq!(switch(json!({"type": "automaton", "steps": 50}), "pools")["steps"], 2);
    assert_eq!(switch(json!({"type": "pools", "coverage": 0.5}), "pools")["coverage"], 0.5);
}

#[test]
fn a_failed_set_names_the_key_and_changes_nothing() {
    let mut document = open_example(&json!({"pipeline": [{"type": "pools"}]})).unwrap();
    let original = document.to_value();
    let deep_key = format!("pipeline.0.where{}", ".not".repeat(10_000));
    for (key, value, expected) in [
        ("start.x", json!(0), "`start.x` is 0, but must be a whole number from 1 to 999"),
        ("start.z", json!(1), "`start.z` is not a setting"),
        ("width", json!(null), "`width` is null"),
        ("title.0", json!("a"), "`title.0` does not exist"),
        ("pipeline.0.type", json!(null), "`pipeline.0.type` is null, but must be one of"),
        ("pipeline.0.type.x", json!(1), "`pipeline.0.type.x` does not exist"),
        ("pipeline.0.rule", json!("B/S"), "these types have it: automaton"),
        ("pipeline.1.type", json!("pools"), "the list has 1 entries"),
        ("pipeline.", json!(1), "does not exist"),
        ("", json!(1), "is not a setting"),
        (&deep_key, json!(null), "more than 32 levels deep"),
    ] {
        assert_error(document.set_value(key, value), expected);
        assert_eq!(document.to_value(), original, "{key}");
    }
}
