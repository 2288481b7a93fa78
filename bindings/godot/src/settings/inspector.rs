//! The inspector's properties for the core's tree of fields.
//!
//! The key `passes.0.steps` is the property `passes/0/steps`. A list also has `passes_count`, and
//! an optional value `start_enabled`.

use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use serde_json::Value;
use tilewright::recipe::{Editable, Field, FieldKind};

use super::json::{to_json, to_variant};
use crate::prelude::*;

/// The aspect of a field that a control edits.
#[derive(Clone, Copy)]
enum Aspect {
    Value,
    /// A list of choices, as one bit for each.
    Flags,
    Count,
    Enabled,
}

/// One property in the inspector.
pub struct Control {
    name: String,
    aspect: Aspect,
    field: Field,
}

fn list_controls(fields: Vec<Field>) -> Vec<Control> {
    let mut controls = Vec::new();
    for mut field in fields {
        let (path, children) = (field.key.replace('.', "/"), std::mem::take(&mut field.children));
        let mut add = |suffix, aspect| {
            controls.push(Control {
                name: format!("{path}{suffix}"),
                aspect,
                field: field.clone(),
            });
        };
        if field.enabled_value.is_some() {
            add("_enabled", Aspect::Enabled);
        }
        match field.kind {
            _ if field.value.is_null() => {}
            FieldKind::Object => {}
            FieldKind::List => add("_count", Aspect::Count),
            // A top-level setting's own name is the property that scripts see as an array.
            FieldKind::ChoiceList if field.key == field.name => add("_flags", Aspect::Flags),
            FieldKind::ChoiceList => add("", Aspect::Flags),
            _ => add("", Aspect::Value),
        }
        controls.extend(list_controls(children));
    }
    controls
}

/// Whether `name` could be a control other than the value of a top-level setting.
pub fn is_derived_name(name: &str) -> bool {
    name.contains('/') || ["_count", "_enabled", "_flags"].iter().any(|it| name.ends_with(it))
}

pub fn find_control(settings: &dyn Editable, name: &str) -> Option<Control> {
    list_controls(settings.describe_fields().ok()?).into_iter().find(|it| it.name == name)
}

pub fn list_properties(settings: &dyn Editable) -> Vec<PropertyInfo> {
    let controls = list_controls(log_error(settings.describe_fields()).unwrap_or_default());
    controls.iter().map(Control::describe).collect()
}

pub fn create_property(
    name: &str,
    variant_type: VariantType,
    hint: PropertyHint,
    text: &str,
) -> PropertyInfo {
    PropertyInfo {
        variant_type,
        class_name: StringName::default(),
        property_name: name.into(),
        hint_info: PropertyHintInfo { hint, hint_string: text.into() },
        usage: PropertyUsageFlags::EDITOR,
    }
}

/// The property that holds a field's value.
pub fn describe_field(name: &str, field: &Field) -> PropertyInfo {
    let bounds = field.minimum.zip(field.maximum).unwrap_or_default();
    let format_range = |step| format!("{},{},{step}", bounds.0, bounds.1);
    let choices = Vec::from_iter(field.choices.iter().map(|it| it.name.as_str())).join(",");
    let (variant_type, hint, text) = match field.kind {
        FieldKind::Boolean => (VariantType::BOOL, PropertyHint::NONE, choices),
        FieldKind::Integer => (VariantType::INT, PropertyHint::RANGE, format_range("1")),
        FieldKind::Number => (VariantType::FLOAT, PropertyHint::RANGE, format_range("0.001")),
        FieldKind::Text => (VariantType::STRING, PropertyHint::NONE, choices),
        FieldKind::Choice => (VariantType::STRING, PropertyHint::ENUM, choices),
        FieldKind::TextList => (VariantType::PACKED_STRING_ARRAY, PropertyHint::NONE, choices),
        FieldKind::ChoiceList => (VariantType::INT, PropertyHint::FLAGS, choices),
        FieldKind::List | FieldKind::Object => (VariantType::NIL, PropertyHint::NONE, choices),
    };
    create_property(name, variant_type, hint, &text)
}

impl Control {
    fn describe(&self) -> PropertyInfo {
        let create =
            |variant_type| create_property(&self.name, variant_type, PropertyHint::NONE, "");
        let (label, path) = (GString::from(&self.field.name), self.field.key.replace('.', "/"));
        match self.aspect {
            Aspect::Value | Aspect::Flags => describe_field(&self.name, &self.field),
            Aspect::Enabled => create(VariantType::BOOL),
            Aspect::Count => PropertyInfo {
                class_name: StringName::from(&format!("{},{path}/", label.capitalize())),
                usage: PropertyUsageFlags::EDITOR | PropertyUsageFlags::ARRAY,
                ..create(VariantType::INT)
            },
        }
    }

    pub fn get_value(&self) -> Variant {
        self.to_variant(&self.field.value)
    }

    /// The value that the revert button sets.
    pub fn get_default(&self) -> Variant {
        self.to_variant(&self.field.default)
    }

    fn to_variant(&self, value: &Value) -> Variant {
        let items = value.as_array().map_or(&[][..], Vec::as_slice);
        match self.aspect {
            Aspect::Value => to_field_variant(self.field.kind, value),
            Aspect::Count => (items.len() as i64).to_variant(),
            Aspect::Enabled => (!value.is_null()).to_variant(),
            Aspect::Flags => {
                let flags = self.field.choices.iter().map(|it| items.contains(&it.name[..].into()));
                flags.rfold(0, |bits, is_set| bits << 1 | i64::from(is_set)).to_variant()
            }
        }
    }

    pub fn set_value(&self, settings: &mut dyn Editable, variant: &Variant) -> Result<()> {
        let Field { key, value, max_length, choices, new_item, enabled_value, .. } = &self.field;
        let type_error = |_| argument_error(format!("`{}` must be an int", self.name));
        let to_integer = || narrow::<u32>(variant.try_to().map_err(type_error)?, &self.name);
        let new_value = match self.aspect {
            Aspect::Value => to_json(variant, key)?,
            Aspect::Enabled if !variant.booleanize() => Value::Null,
            Aspect::Enabled if value.is_null() => enabled_value.clone().into(),
            Aspect::Enabled => value.clone(),
            Aspect::Count => {
                let count = u64::from(to_integer()?).min(max_length.unwrap_or(u16::MAX.into()));
                let items = value.as_array().into_iter().flatten().chain(new_item.iter().cycle());
                items.take(count as usize).cloned().collect()
            }
            Aspect::Flags => {
                let bits = to_integer()?;
                let selected = (0..32).zip(choices).filter(|(bit, _)| bits >> bit & 1 == 1);
                selected.map(|(_, choice)| choice.name.as_str()).collect()
            }
        };
        settings.set_value(key, new_value)
    }
}

/// As [`to_variant`], but a list of text is a `PackedStringArray`.
pub fn to_field_variant(kind: FieldKind, value: &Value) -> Variant {
    match value.as_array().filter(|_| kind == FieldKind::TextList) {
        Some(rows) => {
            let rows = rows.iter().filter_map(Value::as_str).map(GString::from);
            rows.collect::<PackedStringArray>().to_variant()
        }
        None => to_variant(value),
    }
}
