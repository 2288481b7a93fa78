use rand::prelude::*;
use serde_json::{Value, json};
use tilewright::Recipe;
use tilewright::recipe::{Editable, Field, FieldKind, Preset};

use crate::example::ExampleSettings;
use crate::open_example;

/// Every field of the tree, in pre-order.
fn flatten_fields(fields: &[Field]) -> Vec<&Field> {
    let subtrees = fields.iter().map(|field| [vec![field], flatten_fields(&field.children)]);
    subtrees.flatten().flatten().collect()
}

fn find_field(settings: &dyn Editable, key: &str) -> Field {
    let fields = settings.describe_fields().unwrap();
    flatten_fields(&fields).into_iter().find(|field| field.key == key).expect(key).clone()
}

#[test]
fn only_the_fields_of_the_current_values_are_listed() {
    let values = json!({"pipeline": [{"type": "mirror", "where": {}}]});
    let fields = open_example(&values).unwrap().describe_fields().unwrap();
    let actual = Vec::from_iter(flatten_fields(&fields).into_iter().map(|it| (&*it.key, it.kind)));
    let expected = [
        ("width", FieldKind::Integer),
        ("start", FieldKind::Object),
        ("movement", FieldKind::Object),
        ("movement.jump_height", FieldKind::Integer),
        ("movement.jump_distance", FieldKind::Integer),
        ("title", FieldKind::Text),
        ("pipeline", FieldKind::List),
        ("pipeline.0", FieldKind::Object),
        ("pipeline.0.type", FieldKind::Choice),
        ("pipeline.0.vertical", FieldKind::Boolean),
        ("pipeline.0.where", FieldKind::Object),
        ("pipeline.0.where.terrains", FieldKind::TextList),
        ("pipeline.0.where.roles", FieldKind::ChoiceList),
        ("pipeline.0.where.rect", FieldKind::Object),
        ("pipeline.0.where.not", FieldKind::Object),
    ];
    assert_eq!(actual, expected);
}

#[test]
fn fields_carry_their_defaults() {
    let document = open_example(&json!({"movement": {"jump_height": 9}})).unwrap();
    let expected = json!({
        "key": "movement.jump_height", "name": "jump_height", "kind": "integer",
        "help": "The jump's height in cells.", "value": 9, "default": 5,
        "minimum": 0.0, "maximum": 16.0,
    });
    assert_eq!(json!(find_field(&document, "movement.jump_height")), expected);
    assert_eq!(find_field(&document, "start").enabled_value, Some(json!({"x": 1, "y": 1})));
    let pools =
        json!({"type": "pools", "terrain": "water", "coverage": 0.1, "steps": 2, "where": null});
    assert_eq!(find_field(&document, "pipeline").new_item, Some(pools));

    let recipe = Recipe::new("roguebasin", 0).unwrap();
    assert_eq!(find_field(&recipe, "passes.1.steps").default, 3);
    assert_eq!(find_field(&recipe, "passes").new_item.unwrap()["steps"], 1);
    assert_eq!(find_field(&recipe, "passes.0.rule").format.unwrap(), "automaton_rule");
}

/// Each value that an editor's controls offer for `field`.
fn list_offered_values(field: &Field) -> Vec<Value> {
    let mut values = vec![field.default.clone()];
    values.extend(field.enabled_value.iter().flat_map(|value| [value.clone(), Value::Null]));
    values.extend([field.minimum, field.maximum].into_iter().flatten().map(Value::from));
    values.extend(field.choices.iter().map(|choice| match field.kind {
        FieldKind::ChoiceList => json!([choice.name]),
        _ => json!(choice.name),
    }));
    if let (Some(item), Some(items)) = (&field.new_item, field.value.as_array())
        && Some(items.len() as u64) < field.max_length
    {
        values.push(items.iter().chain([item]).cloned().collect());
    }
    values
}

/// Applies random offered edits, and calls `check` with the document after each.
fn edit_randomly(settings: &mut dyn Editable, edit_count: u32, check: impl Fn(Value)) {
    let mut random = StdRng::seed_from_u64(1);
    for _ in 0..edit_count {
        let tree = settings.describe_fields().unwrap();
        let fields = flatten_fields(&tree);
        let field = fields.choose(&mut random).unwrap();
        assert_eq!(settings.get(&field.key).unwrap(), field.value, "{}", field.key);
        let value = list_offered_values(field).choose(&mut random).unwrap().clone();
        settings.set_value(&field.key, value).unwrap();
        check(settings.to_value());
    }
}

#[test]
fn every_offered_edit_gives_settings_that_serde_reads_back_unchanged() {
    edit_randomly(&mut open_example(&json!({})).unwrap(), 3000, |values| {
        let typed: ExampleSettings = serde_json::from_value(values.clone()).unwrap();
        assert_eq!(json!(typed), values);
    });
    for preset in Preset::all() {
        edit_randomly(&mut Recipe::new(preset.name(), 0).unwrap(), 200, |values| {
            assert_eq!(Recipe::from_json(&values.to_string()).unwrap().to_value(), values);
        });
    }
}
