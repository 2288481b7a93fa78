//! Default values, including those of a new list item, a new variant and a newly set optional.
//!
//! The default of an object overrides those of its properties, so that two settings of one type
//! can have different defaults. Functions pass it down as `default`.

use serde_json::{Map, Value};

use super::{Node, Property, Schema, Type, Union};
use crate::base::error::{Result, error};

/// The maximum number of values without a declared default in one constructed value. It stops a
/// type that requires itself.
const MAX_CONSTRUCTED_VALUES: u32 = 256;

impl Property {
    /// The declared default of this property, in an object whose default is `object_default`.
    pub(super) fn get_default<'a>(
        &'a self,
        object_default: Option<&'a Value>,
    ) -> Option<&'a Value> {
        object_default.and_then(|object| object.get(&self.name)).or(self.node.default.as_ref())
    }
}

impl Schema {
    /// `default`, or else a valid value of `node`: null, zero, empty or the first choice.
    pub(super) fn create_default(&self, node: &Node, default: Option<&Value>) -> Result<Value> {
        DefaultBuilder::new(self).build_value(node, default)
    }

    /// The value that the optional `node` takes when it stops being null.
    pub(super) fn create_non_null(&self, node: &Node, default: Option<&Value>) -> Result<Value> {
        self.create_default(self.resolve(node), default.filter(|value| !value.is_null()))
    }

    /// The default value of the variant at `index`, in a union whose default is `default`.
    pub(super) fn create_variant(
        &self,
        union: &Union,
        index: usize,
        default: Option<&Value>,
    ) -> Result<Value> {
        match union.filter_default(default, index) {
            Some(default) => Ok(default.clone()),
            None => DefaultBuilder::new(self).build_variant(union, index),
        }
    }
}

struct DefaultBuilder<'a> {
    schema: &'a Schema,
    remaining_count: u32,
}

impl<'a> DefaultBuilder<'a> {
    fn new(schema: &'a Schema) -> Self {
        Self { schema, remaining_count: MAX_CONSTRUCTED_VALUES }
    }

    fn build_value(&mut self, node: &Node, default: Option<&Value>) -> Result<Value> {
        if let Some(default) = default.or(node.default.as_ref()) {
            return Ok(default.clone());
        }
        self.remaining_count = self.remaining_count.checked_sub(1).ok_or_else(|| {
            error!(Limit, "`schema` requires over {MAX_CONSTRUCTED_VALUES} values with no default")
        })?;
        Ok(match &node.value_type {
            Type::Boolean => false.into(),
            &Type::Number { is_integer, minimum, maximum } => {
                create_number(0_f64.clamp(minimum, maximum), is_integer)
            }
            Type::Text { .. } => "".into(),
            Type::Choice(choices) => choices[0].name.as_str().into(),
            Type::List { .. } => Value::Array(Vec::new()),
            Type::Object(properties) => self.build_object(Map::new(), properties)?,
            Type::Union(union) => self.build_variant(union, 0)?,
            Type::Optional(_) => Value::Null,
            Type::Reference(_) => self.build_value(self.schema.resolve(node), None)?,
        })
    }

    fn build_variant(&mut self, union: &Union, index: usize) -> Result<Value> {
        self.build_object(union.create_tagged_object(index), &union.variants[index])
    }

    fn build_object(
        &mut self,
        mut object: Map<String, Value>,
        properties: &[Property],
    ) -> Result<Value> {
        for Property { name, node } in properties {
            object.insert(name.clone(), self.build_value(node, None)?);
        }
        Ok(object.into())
    }
}

impl Union {
    /// An object that holds only the tag of the variant at `index`.
    pub(super) fn create_tagged_object(&self, index: usize) -> Map<String, Value> {
        Map::from_iter([(self.tag.clone(), self.choices[index].name.as_str().into())])
    }
}

pub(super) fn create_number(number: f64, is_integer: bool) -> Value {
    if is_integer { (number as i64).into() } else { number.into() }
}
