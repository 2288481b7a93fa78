//! Settings of any schema as Godot properties.

pub mod inspector;
pub mod json;

use godot::register::info::PropertyInfo;
use tilewright::recipe::{Editable, SettingsDocument};

use crate::prelude::*;

/// Validated settings of your own JSON Schema, which the inspector shows as it does a generator's.
///
/// It generates nothing. Store it with [method to_json].
#[derive(GodotClass)]
#[class(tool, no_init)]
pub struct TilewrightSettingsDocument {
    base: Base<RefCounted>,
    document: SettingsDocument,
}

#[godot_api]
impl IRefCounted for TilewrightSettingsDocument {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        inspector::list_properties(&self.document)
    }

    fn on_get(&self, name: StringName) -> Option<Variant> {
        Some(inspector::find_control(&self.document, &name.to_string())?.get_value())
    }

    fn on_set(&mut self, name: StringName, value: Variant) -> bool {
        let control = inspector::find_control(&self.document, &name.to_string());
        log_error(control.as_ref().map_or(Ok(()), |it| it.set_value(&mut self.document, &value)));
        self.base_mut().notify_property_list_changed();
        control.is_some()
    }
}

#[godot_api]
impl TilewrightSettingsDocument {
    /// Validates the object `json` against `schema`, and fills in its defaults.
    #[func]
    fn from_json(schema: String, json: String) -> CallResult<Gd<Self>> {
        let document = SettingsDocument::from_json(&schema, &json)?;
        Ok(Gd::from_init_fn(|base| Self { base, document }))
    }

    /// Every value, as JSON.
    #[func]
    fn to_json(&self) -> String {
        self.document.to_value().to_string()
    }
}
