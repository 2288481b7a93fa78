//! Any generator's settings struct, behind one trait object.

use std::any::Any;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::schema::derive_schema;
use crate::base::error::{Result, error};

pub trait Settings: Any + Send + Sync {
    fn to_json(&self) -> Value;

    /// Settings of the same type, from values that the schema has normalized.
    fn with_json(&self, values: &Value) -> Result<Arc<dyn Settings>>;

    /// The JSON Schema of this type, with these values as the defaults.
    fn derive_schema(&self) -> Value;
}

impl dyn Settings {
    pub fn downcast<T: Settings>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

impl<T: Serialize + DeserializeOwned + JsonSchema + Any + Send + Sync> Settings for T {
    fn to_json(&self) -> Value {
        serde_json::to_value(self).expect("settings serialize to JSON")
    }

    fn with_json(&self, values: &Value) -> Result<Arc<dyn Settings>> {
        // Only types with their own syntax can fail here, and their errors name the setting.
        Ok(Arc::new(T::deserialize(values).map_err(|cause| error!(Recipe, "{cause}"))?))
    }

    fn derive_schema(&self) -> Value {
        derive_schema(self)
    }
}
