//! The JSON Schemas of recipe files, for text editors and code generators.

use serde_json::{Value, json};

use super::json::{FORMAT, merge_objects};
use super::preset::Preset;

impl Preset {
    /// The JSON Schema of this preset's recipe files.
    pub fn schema(&self) -> Value {
        let (name, help, settings) = (self.name(), self.help(), self.settings_schema());
        let header = json!({
            "$schema": {"description": "Where an editor finds this schema.", "type": "string"},
            "format": create_format_schema(),
            "preset": {"description": help, "const": name},
            "seed": {
                "description": "A 64-bit integer, or any other text, which is hashed.",
                "type": ["string", "integer"],
                "default": "0",
            },
        });
        let mut schema = json!({
            "title": name,
            "description": help,
            "type": "object",
            "properties": merge_objects(header, settings["properties"].clone()),
            "required": ["preset"],
            "additionalProperties": false,
        });
        if let Some(definitions) = settings.get("$defs") {
            schema["$defs"] = definitions.clone();
        }
        schema
    }

    /// The JSON Schema of all recipe files: one of the presets' schemas.
    pub fn schema_of_all() -> Value {
        let mut schema = json!({
            "$schema": "https://json-schema.org/draft/2020-12/schema",
            "title": "Tilewright recipe",
        });
        let mut alternatives = Vec::from_iter(Self::all().iter().map(Self::schema));
        // A `$ref` is resolved from the document's root.
        for preset_schema in alternatives.iter_mut().filter_map(Value::as_object_mut) {
            if let Some(definitions) = preset_schema.shift_remove("$defs") {
                schema["$defs"] = merge_objects(definitions, schema["$defs"].take());
            }
        }
        schema["oneOf"] = alternatives.into();
        schema
    }
}

pub fn create_format_schema() -> Value {
    json!({
        "description": "The version of the recipe format.",
        "type": "integer",
        "minimum": 1,
        "maximum": FORMAT,
    })
}
