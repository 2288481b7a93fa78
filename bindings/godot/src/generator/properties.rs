//! The generator's properties: the stored recipe, the settings and the inspector's controls.

use std::sync::atomic::Ordering;

use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};
use tilewright::recipe::Preset;
use tilewright::{Error, Recipe};

use super::TilewrightGenerator;
use super::registration::SETTINGS;
use crate::prelude::*;
use crate::settings::inspector::{self, Control};
use crate::settings::json::to_variant;

/// The only property that is saved: the recipe's JSON.
const STORED_PROPERTY: &str = "recipe";

impl TilewrightGenerator {
    /// Invalid text is kept, so that saving writes it back unchanged.
    fn load_stored_text(&mut self, text: String) {
        let Err(cause) = Recipe::from_json(&text).map(|recipe| self.load(recipe)) else { return };
        let error = Error::new(cause.kind(), format!("the stored `recipe` is invalid: {cause}"));
        self.shared_values = Default::default();
        if self.rejected.replace((text, error)).is_none() {
            self.base_mut().notify_property_list_changed();
        }
        log_error(self.get_committed_recipe());
        self.base_mut().emit_changed();
    }

    /// The control for a property that the class does not register.
    fn find_control(&self, name: &str) -> Option<Control> {
        let is_candidate = inspector::is_derived_name(name) && !SETTINGS.contains_key(name);
        let recipe =
            is_candidate.then(|| self.get_recipe().unwrap_or_else(|_| self.recipe.clone()));
        inspector::find_control(&recipe?, name)
    }

    /// The value of the registered setting `index`, or null if the preset does not have it.
    fn get_scalar(&self, index: u32) -> Variant {
        let get = |key: &String| self.get_committed_recipe().ok()?.get(key).ok();
        to_variant(&SETTINGS.keys().nth(index as usize).and_then(get).into())
    }
}

#[godot_api]
impl IResource for TilewrightGenerator {
    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        let hint = PropertyHint::MULTILINE_TEXT;
        let mut stored = inspector::create_property(STORED_PROPERTY, VariantType::STRING, hint, "");
        // The inspector shows invalid text, so that it can be corrected.
        let (usage, controls) = match self.get_committed_recipe() {
            Ok(recipe) => (PropertyUsageFlags::STORAGE, inspector::list_properties(recipe)),
            Err(_) => (PropertyUsageFlags::DEFAULT, Vec::new()),
        };
        stored.usage = usage;
        std::iter::once(stored).chain(controls).collect()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "preset" {
            let names = Vec::from_iter(Preset::all().iter().map(Preset::name)).join(",");
            property.hint_info.hint = PropertyHint::ENUM;
            property.hint_info.hint_string = GString::from(&names);
        }
    }

    fn on_get(&self, name: StringName) -> Option<Variant> {
        if name != STORED_PROPERTY {
            return Some(self.find_control(&name.to_string())?.get_value());
        }
        let is_new = !self.is_used.load(Ordering::Relaxed)
            && self.get_recipe().is_ok_and(|it| it.to_value() == self.recipe.to_value());
        Some(if is_new { String::new() } else { self.to_json() }.to_variant())
    }

    fn on_set(&mut self, name: StringName, value: Variant) -> bool {
        if let Some(control) = self.find_control(&name.to_string()) {
            log_error(self.change(|recipe| control.set_value(recipe, &value)));
        } else if name != STORED_PROPERTY {
            return false;
        } else if value.booleanize() {
            self.load_stored_text(value.stringify().to_string());
        }
        true
    }

    fn on_property_get_revert(&self, name: StringName) -> Option<Variant> {
        Some(inspector::find_control(&self.get_recipe().ok()?, &name.to_string())?.get_default())
    }
}

// The accessors of the registered settings. GDScript takes a property's type from its getter.
#[godot_api(secondary)]
impl TilewrightGenerator {
    #[func]
    fn _set_at(&mut self, index: u32, value: Variant) {
        log_error(
            self.set_setting(
                SETTINGS.keys().nth(index as usize).cloned().unwrap_or_default(),
                value,
            ),
        );
    }

    #[func]
    fn _get_at(&mut self, index: u32) -> Variant {
        let Some((key, uses)) = SETTINGS.iter().nth(index as usize) else { return Variant::nil() };
        let value = self.get_committed_recipe().and_then(|it| it.get(key)).unwrap_or_default();
        // Every use applies pending changes, so only the listeners of `changed` need a commit.
        if self.has_listeners("changed") && !self.shared_values.is_commit_requested {
            self.shared_values.is_commit_requested = true;
            self.base_mut().call_deferred("_commit_shared_values", &[]);
        }
        self.shared_values
            .get_or_insert(key, value, |it| inspector::to_field_variant(uses[0].1.kind, it))
    }

    #[func]
    fn _get_int_at(&self, index: u32) -> i64 {
        self.get_scalar(index).try_to().unwrap_or_default()
    }

    #[func]
    fn _get_float_at(&self, index: u32) -> f64 {
        self.get_scalar(index).try_to().unwrap_or_default()
    }

    #[func]
    fn _get_bool_at(&self, index: u32) -> bool {
        self.get_scalar(index).booleanize()
    }

    #[func]
    fn _get_string_at(&self, index: u32) -> GString {
        self.get_scalar(index).try_to().unwrap_or_default()
    }
}
