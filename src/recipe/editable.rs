//! The interface that settings editors use, for recipes and for settings of any other schema.

use serde_json::Value;

use super::schema::{Field, Schema};
use super::{Recipe, check_length, json, strict_json};
use crate::base::error::{Result, error};

/// Settings that an editor can show and change. Keys are dotted, as in [`Recipe::set`].
pub trait Editable {
    /// The fields that apply to the current values, in display order.
    fn describe_fields(&self) -> Result<Vec<Field>>;

    /// One value.
    fn get(&self, key: &str) -> Result<Value>;

    /// Changes one value. On error nothing changes.
    fn set_value(&mut self, key: &str, value: Value) -> Result<()>;

    /// As [`Editable::set_value`], from JSON text.
    fn set_json(&mut self, key: &str, value_json: &str) -> Result<()> {
        check_length(key, value_json)?;
        let value = strict_json::parse_value(value_json)
            .map_err(|cause| error!(Recipe, "`{key:.60}` is not valid JSON: {cause}"))?;
        self.set_value(key, value)
    }

    /// The complete JSON document.
    fn to_value(&self) -> Value;
}

impl Editable for Recipe {
    fn describe_fields(&self) -> Result<Vec<Field>> {
        self.preset.get_parsed_schema().describe_fields(&self.settings.to_json())
    }

    fn get(&self, key: &str) -> Result<Value> {
        Recipe::get(self, key)
    }

    fn set_value(&mut self, key: &str, value: Value) -> Result<()> {
        Recipe::set_value(self, key, value)
    }

    fn to_value(&self) -> Value {
        Recipe::to_value(self)
    }
}

/// Validated settings of a caller's schema. They belong to no preset, and generate nothing.
#[derive(Clone, Debug)]
pub struct SettingsDocument {
    schema: Schema,
    values: Value,
}

impl SettingsDocument {
    /// Validates the object `values_json`, and fills in its defaults. `schema_json` is in the form
    /// that [`derive_schema`](super::derive_schema) writes.
    pub fn from_json(schema_json: &str, values_json: &str) -> Result<Self> {
        let schema = Schema::parse(&json::parse_document("schema", schema_json)?.into())?;
        let values = schema.normalize(json::parse_document("document", values_json)?)?;
        Ok(Self { schema, values })
    }
}

impl Editable for SettingsDocument {
    fn describe_fields(&self) -> Result<Vec<Field>> {
        self.schema.describe_fields(&self.values)
    }

    fn get(&self, key: &str) -> Result<Value> {
        self.schema.get_value(self.values.clone(), key)
    }

    fn set_value(&mut self, key: &str, value: Value) -> Result<()> {
        let mut values = self.values.clone();
        self.schema.set_value(&mut values, key, value)?;
        self.values = values;
        Ok(())
    }

    fn to_value(&self) -> Value {
        self.values.clone()
    }
}
