//! Validates input against a schema, coerces it to the declared types, and fills in defaults.
//!
//! A general JSON Schema validator would reject `1.0` for true and `"80"` for 80, which engines
//! write and people type, and its messages would not list the allowed values.

use serde_json::{Map, Value};

use super::defaults::create_number;
use super::{Choice, Node, Property, Schema, Type, Union, check_depth, join_key};
use crate::automaton::Counts;
use crate::base::error::{Error, Result, error};
use crate::recipe::messages::{format_value, truncate_text, unknown_name_error};
use crate::recipe::{parse_encoded_int64, strict_json};

/// Real numbers are rounded to four decimals, so a round trip through an `f32` changes nothing.
const ROUNDING_SCALE: f64 = 1e4;
/// The JSON Schema `format` of text such as `B5678/S45678`.
const RULE_FORMAT: &str = "automaton_rule";

impl Schema {
    /// Returns complete settings in canonical form.
    pub fn normalize(&self, values: Map<String, Value>) -> Result<Value> {
        self.normalize_value(&self.root, values.into(), "", None)
    }

    /// Returns `value` in canonical form. `key` is its dotted key, and `default` supplies the
    /// properties that it omits.
    pub(super) fn normalize_value(
        &self,
        node: &Node,
        value: Value,
        key: &str,
        default: Option<&Value>,
    ) -> Result<Value> {
        let value_type = &self.resolve(node).value_type;
        let value = match value {
            Value::String(text) => parse_text(text, value_type, key)?,
            value => value,
        };
        let type_error = |value: &Value, expected: &str| {
            let or_null = if node.is_optional() { ", or null" } else { "" };
            error!(Recipe, "`{key}` is {}, but must be {expected}{or_null}", format_value(value))
        };
        match (value_type, value) {
            (_, Value::Null) if node.is_optional() => Ok(Value::Null),
            (Type::Boolean, value) => match value.as_bool().map(f64::from).or(value.as_f64()) {
                Some(0.0) => Ok(false.into()),
                Some(1.0) => Ok(true.into()),
                _ => Err(type_error(&value, "true or false")),
            },
            (&Type::Number { is_integer, minimum, maximum }, value) => {
                let number = value.as_f64().and_then(|number| round_number(number, is_integer));
                let number = number.filter(|number| (minimum..=maximum).contains(number));
                number.map(|number| create_number(number, is_integer)).ok_or_else(|| {
                    let noun = if is_integer { "a whole number" } else { "a number" };
                    type_error(&value, &format!("{noun} from {minimum} to {maximum}"))
                })
            }
            (Type::Text { max_length, format }, Value::String(text)) => {
                check_text(&text, *max_length, format.as_deref(), key).map(|()| text.into())
            }
            (Type::Choice(choices), value) => {
                Ok(choices[find_choice(choices, &value, key)?].name.as_str().into())
            }
            (Type::List { item, max_length }, Value::Array(items)) => {
                self.normalize_list(item, *max_length, items, key)
            }
            (Type::Object(properties), Value::Object(input)) => {
                for name in input.keys() {
                    find_property(properties, key, name)?;
                }
                self.normalize_properties(properties, input, Map::new(), key, default)
            }
            (Type::Union(union), Value::Object(input)) => {
                self.normalize_union(union, input, key, default)
            }
            (Type::Text { .. }, value) => Err(type_error(&value, "text")),
            (Type::List { .. }, value) => Err(type_error(&value, "a list in [ ]")),
            (_, value) => Err(type_error(&value, "an object in { }")),
        }
    }

    fn normalize_list(
        &self,
        item_node: &Node,
        max_length: Option<u64>,
        items: Vec<Value>,
        key: &str,
    ) -> Result<Value> {
        let length = items.len() as u64;
        if let Some(max_length) = max_length.filter(|&max_length| length > max_length) {
            return Err(error!(
                Limit,
                "`{key}` has {length} entries, but the limit is {max_length}"
            ));
        }
        check_depth(key, 1)?;
        let normalize_item =
            |(index, item)| self.normalize_value(item_node, item, &format!("{key}.{index}"), None);
        items.into_iter().enumerate().map(normalize_item).collect()
    }

    fn normalize_union(
        &self,
        union: &Union,
        mut input: Map<String, Value>,
        key: &str,
        default: Option<&Value>,
    ) -> Result<Value> {
        let tag_key = join_key(key, &union.tag);
        let index = match input.shift_remove(&union.tag) {
            Some(tag) => find_choice(&union.choices, &tag, &tag_key)?,
            None => default.and_then(|default| union.find_variant(default)).ok_or_else(|| {
                let names = join_names(union.choices.iter());
                error!(Recipe, "`{tag_key}` is missing, but must be one of: {names}")
            })?,
        };
        for name in input.keys() {
            union.find_property(index, key, name)?;
        }
        let (output, default) =
            (union.create_tagged_object(index), union.filter_default(default, index));
        self.normalize_properties(&union.variants[index], input, output, key, default)
    }

    /// Appends each of `properties` to `output`, in declaration order.
    fn normalize_properties(
        &self,
        properties: &[Property],
        mut input: Map<String, Value>,
        mut output: Map<String, Value>,
        object_key: &str,
        object_default: Option<&Value>,
    ) -> Result<Value> {
        check_depth(object_key, 1)?;
        for property in properties {
            let get_key = || join_key(object_key, &property.name);
            let value =
                match (input.swap_remove(&property.name), property.get_default(object_default)) {
                    (Some(value), default) => {
                        self.normalize_value(&property.node, value, &get_key(), default)?
                    }
                    (None, Some(default)) => default.clone(),
                    (None, None) => return Err(error!(Recipe, "`{}` is missing", get_key())),
                };
            output.insert(property.name.clone(), value);
        }
        Ok(output.into())
    }
}

/// Parses text that was given for a value of another type. Unparsable text is returned as it is.
fn parse_text(text: String, value_type: &Type, key: &str) -> Result<Value> {
    let trimmed = text.trim();
    Ok(match value_type {
        Type::Text { .. } | Type::Choice(_) => text.into(),
        Type::List { .. } | Type::Object(_) | Type::Union(_) if trimmed.starts_with(['[', '{']) => {
            strict_json::parse_value(trimmed)
                .map_err(|cause| error!(Recipe, "`{key}` is not valid JSON: {cause}"))?
        }
        _ => parse_scalar(trimmed).unwrap_or_else(|| text.into()),
    })
}

fn parse_scalar(text: &str) -> Option<Value> {
    if let Some(integer) = text.parse().ok().or_else(|| parse_encoded_int64(text)) {
        return Some(integer.into());
    }
    if let Ok(number) = text.parse::<f64>() {
        return number.is_finite().then(|| number.into());
    }
    let keywords = [("true", true.into()), ("false", false.into()), ("null", Value::Null)];
    keywords.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, value)| value)
}

/// Returns `None` if an integer is expected and `number` has a fractional part.
fn round_number(number: f64, is_integer: bool) -> Option<f64> {
    match is_integer {
        true => (number.fract() == 0.0).then_some(number),
        // Adding zero turns -0 into 0.
        false => Some((number * ROUNDING_SCALE).round() / ROUNDING_SCALE + 0.0),
    }
}

fn check_text(text: &str, max_length: Option<u64>, format: Option<&str>, key: &str) -> Result<()> {
    let length = text.chars().count() as u64;
    if let Some(limit) = max_length.filter(|&limit| length > limit) {
        return Err(error!(Limit, "`{key}` is {length} characters long, but the limit is {limit}"));
    }
    if format == Some(RULE_FORMAT) {
        let add_key = |cause: Error| cause.to_string().replacen("`rule`", &format!("`{key}`"), 1);
        text.parse::<Counts>().map_err(|cause| error!(Recipe, "{}", add_key(cause)))?;
    }
    Ok(())
}

/// The index of the choice that `value` names, ignoring case and surrounding white space.
pub(super) fn find_choice(choices: &[Choice], value: &Value, key: &str) -> Result<usize> {
    let name = value.as_str().unwrap_or_default().trim();
    choices.iter().position(|choice| choice.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
        let (value, names) = (format_value(value), join_names(choices.iter()));
        error!(Recipe, "`{key}` is {value}, but must be one of: {names}")
    })
}

pub(super) fn find_property<'a>(
    properties: &'a [Property],
    object_key: &str,
    name: &str,
) -> Result<&'a Property> {
    properties.iter().find(|property| property.name == name).ok_or_else(|| {
        let known_names = properties.iter().map(|property| property.name.as_str());
        unknown_name_error("setting", &join_key(object_key, ""), name, known_names)
    })
}

impl Union {
    /// A property of the variant at `index`. The error lists the other variants that have it.
    pub(super) fn find_property(&self, index: usize, key: &str, name: &str) -> Result<&Property> {
        find_property(&self.variants[index], key, name).map_err(|unknown_name| {
            let has_name = |properties: &[Property]| properties.iter().any(|it| it.name == name);
            let variants = self.choices.iter().zip(&self.variants);
            let owners = variants.filter(|(_, properties)| has_name(properties));
            let owners = join_names(owners.map(|(choice, _)| choice));
            if owners.is_empty() {
                return unknown_name;
            }
            let (key, tag) = (join_key(key, &truncate_text(name)), &self.tag);
            let variant = &self.choices[index].name;
            error!(Recipe, "`{key}` is not a setting of {variant}; these {tag}s have it: {owners}")
        })
    }
}

fn join_names<'a>(choices: impl Iterator<Item = &'a Choice>) -> String {
    Vec::from_iter(choices.map(|choice| choice.name.as_str())).join(", ")
}
