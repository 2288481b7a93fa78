use serde_json::{Value, json};
use tilewright::ErrorKind;
use tilewright::recipe::Editable;

use crate::example::ExampleSettings;
use crate::{assert_error, open_example};

#[test]
fn partial_input_is_completed_as_serde_would_complete_it() {
    let pipeline = json!([
        {"type": "pools", "where": {"roles": ["boss"], "not": {"rect": {"x": 4}}}},
        {"steps": 3, "type": "automaton"},
        {"type": "nested", "pipeline": [{"type": "mirror", "where": null}]},
    ]);
    let input = json!({"start": {"x": 4, "y": 5}, "pipeline": pipeline});
    let expected = ExampleSettings {
        start: serde_json::from_value(input["start"].clone()).unwrap(),
        pipeline: serde_json::from_value(pipeline).unwrap(),
        ..ExampleSettings::default()
    };
    let complete = open_example(&input).unwrap().to_value();
    assert_eq!(complete, serde_json::to_value(&expected).unwrap());
    assert_eq!(serde_json::from_value::<ExampleSettings>(complete.clone()).unwrap(), expected);
    assert_eq!(open_example(&complete).unwrap().to_value(), complete);
}

#[test]
fn a_partial_object_takes_the_defaults_of_its_setting() {
    let document = open_example(&json!({"movement": {"jump_distance": 9}})).unwrap();
    assert_eq!(document.get("movement").unwrap(), json!({"jump_height": 5, "jump_distance": 9}));
}

#[test]
fn values_are_coerced_at_every_depth() {
    let canonical = json!({"title": "null", "pipeline": [
        {"type": "mirror", "vertical": true, "where": {"not": {"rect": {"x": 4}}}},
        {"type": "pools", "coverage": 0.47},
    ]});
    let as_typed = json!({"title": "null", "start": "null", "pipeline": [
        {"type": " Mirror", "vertical": 1.0, "where": {"not": "{\"rect\": {\"x\": \"4\"}}"}},
        "{\"type\": \"POOLS\", \"coverage\": 0.469999998807907}",
    ]});
    let [expected, actual] = [canonical, as_typed].map(|it| open_example(&it).unwrap().to_value());
    assert_eq!(actual, expected);
    assert_eq!(actual["title"], "null");
}

#[test]
fn errors_name_the_dotted_key() {
    for (step, expected) in [
        (json!({}), "`pipeline.1.type` is missing, but must be one of: pools, automaton, mirror"),
        (json!({"type": "pool"}), "`pipeline.1.type` is \"pool\", but must be one of: pools"),
        (json!({"type": 2}), "`pipeline.1.type` is 2"),
        (json!(null), "`pipeline.1` is null, but must be an object"),
        (json!({"type": "pools", "coverage": 2}), "`pipeline.1.coverage` is 2, but must be"),
        (json!({"type": "pools", "coverge": 0}), "`pipeline.1.coverge` is not a setting; did you"),
        (json!({"type": "automaton", "rule": "B9/S"}), "`pipeline.1.rule` is \"B9/S\""),
        (
            json!({"type": "mirror", "steps": 1}),
            "`pipeline.1.steps` is not a setting of mirror; these types have it: pools, automaton",
        ),
        (
            json!({"type": "mirror", "where": 3}),
            "`pipeline.1.where` is 3, but must be an object in { }, or null",
        ),
        (
            json!({"type": "nested", "pipeline": [{"type": "pools", "where": {"not": {"roles": ["x"]}}}]}),
            "`pipeline.1.pipeline.0.where.not.roles.0` is \"x\"",
        ),
    ] {
        assert_error(open_example(&json!({"pipeline": [{"type": "pools"}, step]})), expected);
    }
    assert_error(open_example(&json!({"start": {"x": 4}})), "`start.y` is missing");
    assert_error(open_example(&json!({"movement": null})), "`movement` is null");
}

#[test]
fn recursion_has_a_depth_limit() {
    let open_negations = |count| {
        let condition = (0..count).fold(Value::Null, |inner, _| json!({"not": inner}));
        open_example(&json!({"pipeline": [{"type": "pools", "where": condition}]}))
    };
    open_negations(29).unwrap().describe_fields().unwrap();
    assert_eq!(open_negations(30).unwrap_err().kind(), ErrorKind::Limit);
    assert_error(open_negations(100), "more than 32 levels deep");
}
