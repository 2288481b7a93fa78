//! Recipes as JSON files.

use once_cell::sync::Lazy;
use serde_json::{Map, Value, json};

use super::file_schema::create_format_schema;
use super::messages::format_value;
use super::schema::Schema;
use super::{Recipe, check_length, seed, strict_json};
use crate::base::error::{Result, ensure, error};

/// The version of the recipe format that this release writes.
pub const FORMAT: u32 = 1;

impl Recipe {
    /// Reads a recipe. Only `preset` is required; other keys take the preset's defaults.
    pub fn from_json(text: &str) -> Result<Self> {
        let mut values = parse_document("recipe", text)?;
        values.shift_remove("$schema");
        if let Some(format) = values.shift_remove("format") {
            check_format(format)?;
        }
        let seed = values.shift_remove("seed").map_or(Ok(0), |seed| seed::from_json(&seed))?;
        let mut recipe = match values.shift_remove("preset") {
            Some(Value::String(name)) => Self::new(&name, seed)?,
            other => {
                let found = other.as_ref().map_or("missing".into(), format_value);
                return Err(error!(
                    Recipe,
                    "`preset` is {found}, but must be a name such as \"cave\""
                ));
            }
        };
        values.keys().try_for_each(|key| recipe.preset.check_key(key))?;
        let values = recipe.preset.get_parsed_schema().normalize(values)?;
        recipe.settings = recipe.settings.with_json(&values)?;
        Ok(recipe)
    }

    /// The complete recipe, with every setting.
    pub fn to_value(&self) -> Value {
        let (preset, seed) = (self.preset.name(), self.seed.to_string());
        let header = json!({"format": FORMAT, "preset": preset, "seed": seed});
        merge_objects(header, self.settings.to_json())
    }

    /// [`Recipe::to_value`] as indented text.
    pub fn to_json(&self) -> String {
        format!("{:#}", self.to_value())
    }
}

/// Parses a JSON object as editors and engines save it. `noun` names it in errors.
pub(super) fn parse_document(noun: &str, text: &str) -> Result<Map<String, Value>> {
    check_length(noun, text)?;
    // Notepad writes a byte-order mark, and a file saved from a C string ends in NUL.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\0');
    strict_json::parse_object(text).map_err(|cause| {
        // Quotes the text at the error, since it may come from memory and not from a file.
        let line = text.lines().nth(cause.line().saturating_sub(1)).unwrap_or_default();
        match &line[line.floor_char_boundary(cause.column().saturating_sub(1))..] {
            "" => error!(Recipe, "the {noun}'s JSON is not valid: {cause}"),
            rest => error!(Recipe, "the {noun}'s JSON is not valid: {cause}, at: {rest:.30}"),
        }
    })
}

fn check_format(format: Value) -> Result<()> {
    static SCHEMA: Lazy<Schema> = Lazy::new(|| {
        let schema = json!({"type": "object", "properties": {"format": create_format_schema()}});
        Schema::parse(&schema).expect("the schema of `format` is supported")
    });
    ensure!(
        format.as_f64().is_none_or(|format| format <= FORMAT.into()),
        Recipe,
        "`format` is {format}, but this release reads up to {FORMAT}; update Tilewright"
    );
    SCHEMA.normalize(Map::from_iter([("format".into(), format)])).map(drop)
}

/// The entries of `first`, followed by those of `second`.
pub(super) fn merge_objects(mut first: Value, mut second: Value) -> Value {
    if let (Some(first), Some(second)) = (first.as_object_mut(), second.as_object_mut()) {
        first.append(second);
    }
    first
}
