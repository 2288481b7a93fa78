//! The tree of fields that an editor shows for the current settings.

use serde::Serialize;
use serde_json::Value;

use super::{Choice, Node, Property, Schema, Type, Union, join_key};
use crate::base::error::Result;

/// The control that edits a [`Field`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FieldKind {
    /// True or false.
    Boolean,
    /// An integer from `minimum` to `maximum`.
    Integer,
    /// A real number from `minimum` to `maximum`.
    Number,
    /// Text of up to `max_length` characters.
    Text,
    /// One of `choices`.
    Choice,
    /// Up to `max_length` rows of text, edited as a whole.
    TextList,
    /// A subset of `choices`, edited as a whole.
    ChoiceList,
    /// Up to `max_length` items, which are its `children`.
    List,
    /// A group of `children`. In a union, the first is a choice that selects the others.
    #[default]
    Object,
}

/// One setting, property or list item, with everything that an editor needs to show it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Field {
    /// The dotted key that gets and sets it, such as `passes.0.steps`.
    pub key: String,
    /// The last segment of `key`.
    pub name: String,
    /// The control that edits it.
    pub kind: FieldKind,
    /// One line of help.
    pub help: String,
    /// The current value. Null only in an optional field, which then has no children.
    pub value: Value,
    /// The value that reverting the field sets.
    pub default: Value,
    /// The smallest allowed number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimum: Option<f64>,
    /// The largest allowed number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maximum: Option<f64>,
    /// The maximum number of characters in text, or of items in a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_length: Option<u64>,
    /// The syntax of text that has one: `automaton_rule`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<String>,
    /// The allowed values of a choice, or of each item in a list of choices.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
    /// In a list, the value to append as a new item.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub new_item: Option<Value>,
    /// In an optional field, the value to set in place of null. `None` in any other field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub enabled_value: Option<Value>,
    /// The properties of an object, or the items of a list.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Field>,
}

impl Schema {
    /// The top-level fields of complete `settings`.
    pub fn describe_fields(&self, settings: &Value) -> Result<Vec<Field>> {
        let root = self.describe_field(&self.root, "", "", settings, Some(&Value::Null))?;
        Ok(root.children)
    }

    fn describe_field(
        &self,
        node: &Node,
        parent_key: &str,
        name: &str,
        value: &Value,
        default: Option<&Value>,
    ) -> Result<Field> {
        let resolved = self.resolve(node);
        let enabled_value = node.is_optional().then(|| self.create_non_null(node, default));
        let mut field = Field {
            key: join_key(parent_key, name),
            name: name.into(),
            help: if node.help.is_empty() { &resolved.help } else { &node.help }.clone(),
            value: value.clone(),
            default: self.create_default(node, default)?,
            enabled_value: enabled_value.transpose()?,
            ..Field::default()
        };
        match &resolved.value_type {
            Type::Boolean => field.kind = FieldKind::Boolean,
            &Type::Number { is_integer, minimum, maximum } => {
                field.kind = if is_integer { FieldKind::Integer } else { FieldKind::Number };
                (field.minimum, field.maximum) = (Some(minimum), Some(maximum));
            }
            Type::Text { max_length, format } => {
                field.kind = FieldKind::Text;
                (field.max_length, field.format) = (*max_length, format.clone());
            }
            Type::Choice(choices) => {
                (field.kind, field.choices) = (FieldKind::Choice, choices.clone());
            }
            Type::List { item, max_length } => {
                field.max_length = *max_length;
                self.describe_list(&mut field, item)?;
            }
            Type::Object(properties) if !value.is_null() => {
                field.children = self.describe_properties(&field, properties, default)?;
            }
            Type::Union(union) if !value.is_null() => self.describe_union(&mut field, union)?,
            _ => {}
        }
        Ok(field)
    }

    fn describe_list(&self, list: &mut Field, item_node: &Node) -> Result<()> {
        list.new_item = Some(self.create_default(item_node, None)?);
        match &item_node.value_type {
            Type::Text { .. } => list.kind = FieldKind::TextList,
            Type::Choice(choices) => {
                (list.kind, list.choices) = (FieldKind::ChoiceList, choices.clone());
            }
            _ => {
                list.kind = FieldKind::List;
                for (index, item) in list.value.as_array().into_iter().flatten().enumerate() {
                    let (name, default) = (index.to_string(), list.default.get(index));
                    let child = self.describe_field(item_node, &list.key, &name, item, default)?;
                    list.children.push(child);
                }
            }
        }
        Ok(())
    }

    fn describe_union(&self, object: &mut Field, union: &Union) -> Result<()> {
        let index = union.get_variant(&object.value)?;
        let default_index = union.find_variant(&object.default).unwrap_or(0);
        let tag = Field {
            key: join_key(&object.key, &union.tag),
            name: union.tag.clone(),
            kind: FieldKind::Choice,
            help: union.choices[index].help.clone(),
            value: union.choices[index].name.as_str().into(),
            default: union.choices[default_index].name.as_str().into(),
            choices: union.choices.clone(),
            ..Field::default()
        };
        let default = union.filter_default(Some(&object.default), index);
        object.children = self.describe_properties(object, &union.variants[index], default)?;
        object.children.insert(0, tag);
        Ok(())
    }

    fn describe_properties(
        &self,
        object: &Field,
        properties: &[Property],
        object_default: Option<&Value>,
    ) -> Result<Vec<Field>> {
        let describe_property = |property: &Property| {
            let (Property { name, node }, default) =
                (property, property.get_default(object_default));
            self.describe_field(node, &object.key, name, &object.value[name], default)
        };
        properties.iter().map(describe_property).collect()
    }
}
