//! Registers every preset's settings as properties of the class.
//!
//! Only registered properties get a static type, completion, a help page and a tooltip.

#![expect(
    unsafe_code,
    reason = "the `godot` crate has no safe call for indexed properties or help"
)]

use std::collections::BTreeMap;
use std::sync::LazyLock;

use godot::register::info::PropertyUsageFlags;
use godot::sys;
use tilewright::Recipe;
use tilewright::recipe::{Editable, Field, Preset};

use super::TilewrightGenerator;
use crate::prelude::*;
use crate::settings::inspector::describe_field;

/// Each setting's field in each preset that has it. A property's index is its position here.
pub static SETTINGS: LazyLock<BTreeMap<String, Vec<(&str, Field)>>> = LazyLock::new(|| {
    let mut settings = BTreeMap::<_, Vec<_>>::new();
    for name in Preset::all().iter().map(Preset::name) {
        for field in Recipe::new(name, 0).and_then(|it| it.describe_fields()).unwrap_or_default() {
            settings.entry(field.key.clone()).or_default().push((name, field));
        }
    }
    settings
});

/// A setting's static type, which is Variant unless it is one scalar type, and its getter's name.
fn select_type(uses: &[(&str, Field)]) -> (VariantType, &'static str) {
    let get_type = |field: &Field| match field.enabled_value.is_some() || field.new_item.is_some() {
        true => VariantType::NIL,
        false => describe_field("", field).variant_type,
    };
    let first = get_type(&uses[0].1);
    match uses.iter().all(|(_, field)| get_type(field) == first).then_some(first) {
        Some(VariantType::INT) => (first, "_get_int_at"),
        Some(VariantType::FLOAT) => (first, "_get_float_at"),
        Some(VariantType::BOOL) => (first, "_get_bool_at"),
        Some(VariantType::STRING) => (first, "_get_string_at"),
        _ => (VariantType::NIL, "_get_at"),
    }
}

pub fn register_settings() {
    for (index, (key, uses)) in (0..).zip(&*SETTINGS) {
        let (variant_type, getter) = select_type(uses);
        let mut property = describe_field(key, &uses[0].1);
        property.variant_type = variant_type;
        // The inspector shows only the selected preset's settings, from a list of its own.
        property.usage = match variant_type {
            VariantType::NIL => PropertyUsageFlags::NIL_IS_VARIANT,
            _ => PropertyUsageFlags::NONE,
        };
        let (setter, getter) = (StringName::from("_set_at"), StringName::from(getter));
        // SAFETY: the class and its accessors are registered, and Godot copies each argument.
        unsafe {
            sys::interface_fn!(classdb_register_extension_class_property_indexed)(
                sys::get_library(),
                TilewrightGenerator::class_id().string_sys(),
                &property.property_sys(),
                setter.string_sys(),
                getter.string_sys(),
                index,
            );
        }
    }
}

/// Replaces the class's help page with one that also has the settings.
pub fn register_help() {
    let heading = format!(r#"<class name="{}""#, TilewrightGenerator::class_id());
    let members: String = SETTINGS.iter().map(|(key, uses)| format_member(key, uses)).collect();
    for page in godot::docs::__gather_xml_docs().filter(|page| page.contains(&heading)) {
        let page = page.replace("</members>", &format!("{members}</members>"));
        let (text, length) = (page.as_ptr().cast(), page.len() as i64);
        // SAFETY: the editor is running, and `text` is valid for `length` bytes.
        unsafe { sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(text, length) };
    }
}

/// A setting's XML element, with a paragraph for each group of presets that share its help.
fn format_member(key: &str, uses: &[(&str, Field)]) -> String {
    let mut presets_by_help = BTreeMap::<_, Vec<_>>::new();
    for (preset, field) in uses {
        let field = add_list_item(preset, field).unwrap_or_else(|| field.clone());
        presets_by_help.entry(format_help(&field)).or_default().push(*preset);
    }
    let paragraphs =
        presets_by_help.iter().map(|(help, it)| format!("[i]{}:[/i] {help}", it.join(", ")));
    let text = Vec::from_iter(paragraphs).join("[br][br]");
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let type_name = match select_type(uses).0 {
        VariantType::NIL => "Variant",
        variant_type => variant_type.godot_type_name(),
    };
    format!(r#"<member name="{key}" type="{type_name}">{text}</member>"#)
}

/// A list's field with the fields of a new item as its children, for their help.
fn add_list_item(preset: &str, list: &Field) -> Option<Field> {
    let mut recipe = Recipe::new(preset, 0).ok()?;
    recipe.set_value(&list.key, [list.new_item.clone()?].into()).ok()?;
    let mut field = recipe.describe_fields().ok()?.into_iter().find(|it| it.key == list.key)?;
    Some(Field { children: field.children.pop()?.children, ..field })
}

/// A field's help, then that of its choices and children, as BBCode.
fn format_help(field: &Field) -> String {
    let choices = field.choices.iter().map(|choice| (&choice.name, to_bbcode(&choice.help)));
    let children = field.children.iter().map(|child| (&child.name, format_help(child)));
    let items =
        choices.chain(children).map(|(name, help)| format!("[br]- [code]{name}[/code]: {help}"));
    to_bbcode(&field.help) + &items.collect::<String>()
}

fn to_bbcode(markdown: &str) -> String {
    let escaped = markdown.replace('[', "[lb]");
    let spans = escaped.split('`').zip([false, true].into_iter().cycle());
    spans
        .map(|(span, is_code)| if is_code { format!("[code]{span}[/code]") } else { span.into() })
        .collect()
}
