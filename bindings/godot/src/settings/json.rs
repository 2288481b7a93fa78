//! Converts the values of settings between variants and JSON.

use serde_json::Value;

use crate::prelude::*;

/// The nesting limit, which ends the conversion of an array that contains itself.
const MAX_DEPTH: u32 = 64;

pub fn to_variant(value: &Value) -> Variant {
    match value {
        Value::Null => Variant::nil(),
        Value::Bool(flag) => flag.to_variant(),
        Value::Number(number) => match number.as_i64() {
            Some(integer) => integer.to_variant(),
            None => number.as_f64().unwrap_or_default().to_variant(),
        },
        Value::String(text) => text.to_variant(),
        Value::Array(items) => items.iter().map(to_variant).collect::<VarArray>().to_variant(),
        Value::Object(fields) => {
            let mut dictionary = VarDictionary::new();
            for (key, value) in fields {
                dictionary.set(&key.to_variant(), &to_variant(value));
            }
            dictionary.to_variant()
        }
    }
}

/// `key` names the setting in errors.
pub fn to_json(value: &Variant, key: &str) -> Result<Value> {
    convert_to_json(value, key, 0)
}

fn convert_to_json(value: &Variant, key: &str, depth: u32) -> Result<Value> {
    if depth > MAX_DEPTH {
        return Err(argument_error(format!("`{key}` is nested more than {MAX_DEPTH} levels deep")));
    }
    let convert_child = |value: &Variant| convert_to_json(value, key, depth + 1);
    match value.get_type() {
        VariantType::NIL => Ok(Value::Null),
        VariantType::BOOL => Ok(value.to::<bool>().into()),
        VariantType::INT => Ok(value.to::<i64>().into()),
        VariantType::FLOAT => Ok(value.to::<f64>().into()),
        VariantType::STRING | VariantType::STRING_NAME => Ok(value.to_string().into()),
        VariantType::PACKED_STRING_ARRAY => {
            Ok(value.to::<PackedStringArray>().as_slice().iter().map(GString::to_string).collect())
        }
        VariantType::ARRAY => {
            value.to::<AnyArray>().iter_shared().map(|item| convert_child(&item)).collect()
        }
        VariantType::DICTIONARY => {
            let field =
                |(name, value): (Variant, Variant)| Ok((name.to_string(), convert_child(&value)?));
            value.to::<AnyDictionary>().iter_shared().map(field).collect()
        }
        other => {
            let kind = other.godot_type_name();
            Err(argument_error(format!("`{key}` holds a {kind}, which no setting takes")))
        }
    }
}

/// Makes an array or dictionary read-only, with all those inside it.
pub fn make_read_only(value: &Variant) {
    let children: Vec<Variant> = match value.get_type() {
        VariantType::ARRAY => value.to::<AnyArray>().iter_shared().collect(),
        VariantType::DICTIONARY => {
            value.to::<AnyDictionary>().iter_shared().map(|(_, child)| child).collect()
        }
        _ => return,
    };
    if !value.call("is_read_only", &[]).booleanize() {
        value.call("make_read_only", &[]);
        children.iter().for_each(make_read_only);
    }
}
