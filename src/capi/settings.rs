//! Settings editors
//!
//! These stateless functions describe and change a recipe's JSON, for building a settings form.

use libc::{c_char, size_t};

use super::aliases::Nullable;
use super::boundary::{read_input_text, write_output_text};
use super::status::{TwStatus, catch_errors};
use crate::base::error::Result;
use crate::recipe::{Editable, Recipe, SettingsDocument};

/// Parses `json` as a recipe if `schema` is null, and otherwise as settings of that schema.
unsafe fn parse_settings(schema: *const c_char, json: *const c_char) -> Result<Box<dyn Editable>> {
    // SAFETY: the module's contract.
    let json = unsafe { read_input_text(json, "json") }?;
    if schema.is_null() {
        return Ok(Box::new(Recipe::from_json(json)?));
    }
    // SAFETY: the module's contract.
    Ok(Box::new(SettingsDocument::from_json(unsafe { read_input_text(schema, "schema") }?, json)?))
}

/// Writes the fields that an editor shows for a recipe.
///
/// - `schema`: NULL for a recipe, or the JSON Schema of other settings; at most 32 MiB.
/// - `json`: the recipe, or those settings; at most 32 MiB.
/// - `text`: a JSON array of fields, each with its dotted key, kind, value, default, limits, help
///   and children. docs/settings.md lists them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_recipe_describe_fields(
    schema: Nullable<*const c_char>,
    json: *const c_char,
    text: *mut c_char,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let fields = unsafe { parse_settings(schema, json) }?.describe_fields()?;
        let fields = serde_json::to_string(&fields).expect("fields serialize to JSON");
        // SAFETY: the module's contract.
        unsafe { write_output_text(&fields, text, count, total) }
    })
}

/// Writes a copy of a recipe with one setting changed.
///
/// - `schema`: NULL for a recipe, or the JSON Schema of other settings; at most 32 MiB.
/// - `json`: the recipe, or those settings; at most 32 MiB.
/// - `key`: the setting's dotted path. Setting a union's "type" switches its variant.
/// - `value_json`: the new value as JSON, at most 32 MiB. "null" clears an optional setting.
/// - `text`: the complete recipe as JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_recipe_set_value(
    schema: Nullable<*const c_char>,
    json: *const c_char,
    key: *const c_char,
    value_json: *const c_char,
    text: *mut c_char,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (mut settings, key, value_json) = unsafe {
            let settings = parse_settings(schema, json)?;
            (settings, read_input_text(key, "key")?, read_input_text(value_json, "value_json")?)
        };
        settings.set_json(key, value_json)?;
        // SAFETY: the module's contract.
        unsafe { write_output_text(&format!("{:#}", settings.to_value()), text, count, total) }
    })
}
