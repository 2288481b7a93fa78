//! Derives a JSON Schema from a settings struct.

use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};
use schemars::{JsonSchema, json_schema};
use serde::Serialize;
use serde_json::{Map, Value};

/// The JSON Schema of `T`, with the fields of `defaults` as the defaults of its properties.
///
/// Only recursive types use `$ref`, into `$defs`. An optional value is `anyOf` its type and null.
pub fn derive_schema<T: Serialize + JsonSchema>(defaults: &T) -> Value {
    let options = SchemaSettings::draft2020_12().with(|options| options.inline_subschemas = true);
    let mut generator = options.into_generator();
    let mut derived = generator.subschema_for::<T>().to_value();
    let defaults = serde_json::to_value(defaults).expect("settings serialize to JSON");
    let Value::Object(mut properties) = defaults else { panic!("settings are a struct") };
    // The serialized keys are in declaration order, which schemars loses for flattened fields.
    for (name, property) in &mut properties {
        let default = std::mem::replace(property, derived["properties"][name].take());
        property["default"] = default;
    }
    let mut schema = json_schema!({"type": "object"});
    schema.insert("properties".into(), properties.into());
    let definitions = generator.take_definitions(false);
    if !definitions.is_empty() {
        schema.insert("$defs".into(), definitions.into());
    }
    RecursiveTransform(rewrite_nullable_type).transform(&mut schema);
    schema.to_value()
}

/// Rewrites `"type": [T, "null"]` as `anyOf`, the form that schemars uses for other optionals.
fn rewrite_nullable_type(schema: &mut schemars::Schema) {
    let Some(Value::Array(types)) = schema.get_mut("type") else { return };
    let inner_type = types.swap_remove(0);
    schema.insert("type".into(), inner_type);
    let mut inner = std::mem::take(schema.ensure_object());
    let take_entry = |key| inner.shift_remove_entry(key);
    let annotations: Map<_, _> =
        ["description", "default"].into_iter().filter_map(take_entry).collect();
    *schema = json_schema!({"anyOf": [inner, {"type": "null"}]});
    schema.ensure_object().extend(annotations);
}
