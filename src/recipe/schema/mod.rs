//! The schema of a settings struct as a typed tree, and the operations that it drives.

mod defaults;
mod derive;
mod dotted_key;
mod fields;
mod parse;
mod validation;

use serde::Serialize;
use serde_json::Value;

pub use derive::derive_schema;
pub use fields::{Field, FieldKind};

use crate::base::error::{Result, ensure, error};

/// The maximum number of segments in a dotted key, which bounds recursive settings.
const MAX_DEPTH: usize = 32;

/// A parsed JSON Schema of settings.
#[derive(Clone, Debug)]
pub struct Schema {
    root: Node,
    /// The recursive types, indexed by [`Type::Reference`]. None is a reference or optional itself.
    definitions: Vec<Node>,
}

/// The schema of one value.
#[derive(Clone, Debug)]
struct Node {
    help: String,
    default: Option<Value>,
    value_type: Type,
}

#[derive(Clone, Debug)]
enum Type {
    Boolean,
    Number { is_integer: bool, minimum: f64, maximum: f64 },
    Text { max_length: Option<u64>, format: Option<String> },
    Choice(Vec<Choice>),
    List { item: Box<Node>, max_length: Option<u64> },
    Object(Vec<Property>),
    Union(Union),
    Optional(Box<Node>),
    Reference(usize),
}

#[derive(Clone, Debug)]
struct Property {
    name: String,
    node: Node,
}

/// One allowed value of a choice, or one variant of a union.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Choice {
    /// The value as a recipe spells it.
    pub name: String,
    /// One line of help.
    pub help: String,
}

/// An object whose tag property selects its other properties.
#[derive(Clone, Debug)]
struct Union {
    /// The tag's key, such as `type`.
    tag: String,
    choices: Vec<Choice>,
    /// The properties of each of `choices`, without the tag.
    variants: Vec<Vec<Property>>,
}

impl Union {
    /// The index of the variant that `value`'s tag names.
    fn find_variant(&self, value: &Value) -> Option<usize> {
        self.choices.iter().position(|choice| value[&self.tag] == *choice.name)
    }

    /// As [`Self::find_variant`], for a validated value. Only a bad default lacks a valid tag.
    fn get_variant(&self, value: &Value) -> Result<usize> {
        let tag = &self.tag;
        let index = self.find_variant(value);
        index.ok_or_else(|| error!(Argument, "`schema` has a default with no valid `{tag}`"))
    }

    /// `default`, if it is a value of the variant at `index`.
    fn filter_default<'a>(&self, default: Option<&'a Value>, index: usize) -> Option<&'a Value> {
        default.filter(|default| self.find_variant(default) == Some(index))
    }
}

impl Schema {
    /// Whether `name` is a top-level setting.
    pub fn has_setting(&self, name: &str) -> bool {
        let Type::Object(properties) = &self.root.value_type else { return false };
        properties.iter().any(|property| property.name == name)
    }

    /// The node that describes `node`'s non-null values: never a reference or an optional.
    fn resolve<'a>(&'a self, node: &'a Node) -> &'a Node {
        match &node.value_type {
            Type::Optional(inner) => self.resolve(inner),
            Type::Reference(index) => &self.definitions[*index],
            _ => node,
        }
    }
}

impl Node {
    fn is_optional(&self) -> bool {
        matches!(self.value_type, Type::Optional(_))
    }
}

/// The dotted key of `name` within the value at `parent_key`, which is empty for the root.
fn join_key(parent_key: &str, name: &str) -> String {
    if parent_key.is_empty() { name.into() } else { [parent_key, name].join(".") }
}

/// Fails if `key` plus `extra_segments` more segments would exceed [`MAX_DEPTH`].
fn check_depth(key: &str, extra_segments: usize) -> Result<()> {
    let is_within_limit = key.split('.').nth(MAX_DEPTH - extra_segments).is_none();
    ensure!(is_within_limit, Limit, "`{key:.60}...` is nested more than {MAX_DEPTH} levels deep");
    Ok(())
}
