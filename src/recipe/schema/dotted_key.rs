//! Gets and sets one value of complete settings by a dotted key such as `passes.0.steps`.
//!
//! A failed call may have changed the settings, so callers pass a copy.

use serde_json::Value;

use super::validation::{find_choice, find_property};
use super::{Node, Schema, Type, Union, check_depth};
use crate::base::error::{Result, error};
use crate::recipe::messages::truncate_text;

/// What a dotted key refers to.
struct Location<'schema, 'value> {
    node: &'schema Node,
    default: Option<&'schema Value>,
    value: &'value mut Value,
    /// Set if the key names the tag of this union. The other fields then describe the union.
    tag_owner: Option<&'schema Union>,
}

/// What to do with a null optional that a key passes through.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OnNull {
    Fail,
    Create,
}

impl Schema {
    pub fn get_value(&self, mut settings: Value, key: &str) -> Result<Value> {
        let Location { value, tag_owner, .. } = self.locate(&mut settings, key, OnNull::Fail)?;
        Ok(match tag_owner {
            Some(union) => value[&union.tag].clone(),
            None => value.take(),
        })
    }

    pub fn set_value(&self, settings: &mut Value, key: &str, value: Value) -> Result<()> {
        self.assign(self.locate(settings, key, OnNull::Create)?, key, value)
    }

    /// As [`Self::set_value`] with a string, except that `null` clears any optional, even text.
    pub fn set_text(&self, settings: &mut Value, key: &str, text: &str) -> Result<()> {
        let location = self.locate(settings, key, OnNull::Create)?;
        let is_nullable = location.node.is_optional() && location.tag_owner.is_none();
        let value = if is_nullable && text.trim() == "null" { Value::Null } else { text.into() };
        self.assign(location, key, value)
    }

    fn assign(&self, location: Location, key: &str, new_value: Value) -> Result<()> {
        let Location { node, default, value, tag_owner } = location;
        *value = match tag_owner {
            Some(union) => {
                let index = find_choice(&union.choices, &new_value, key)?;
                self.switch_variant(union, value, index, default)?
            }
            None => self.normalize_value(node, new_value, key, default)?,
        };
        Ok(())
    }

    /// The variant at `index`, with each property of `old_value` that the user has changed and
    /// that the new variant accepts.
    fn switch_variant(
        &self,
        union: &Union,
        old_value: &Value,
        index: usize,
        default: Option<&Value>,
    ) -> Result<Value> {
        let old_defaults = self.create_variant(union, union.get_variant(old_value)?, default)?;
        let mut new_value = self.create_variant(union, index, default)?;
        for property in &union.variants[index] {
            let name = &property.name;
            if let Some(changed) = old_value.get(name).filter(|&old| *old != old_defaults[name])
                && let Ok(kept) = self.normalize_value(&property.node, changed.clone(), name, None)
            {
                new_value[name] = kept;
            }
        }
        Ok(new_value)
    }

    fn locate<'value>(
        &self,
        settings: &'value mut Value,
        key: &str,
        on_null: OnNull,
    ) -> Result<Location<'_, 'value>> {
        check_depth(key, 0)?;
        let not_found =
            |reason: &str| error!(Recipe, "`{}` does not exist: {reason}", truncate_text(key));
        let (mut node, mut default, mut value) = (&self.root, None, settings);
        let mut offset: usize = 0;
        for name in key.split('.') {
            let parent_key = &key[..offset.saturating_sub(1)];
            offset += name.len() + 1;
            if node.is_optional() && value.is_null() {
                if on_null == OnNull::Fail {
                    return Err(not_found(&format!("`{parent_key}` is null")));
                }
                *value = self.create_non_null(node, default)?;
            }
            let (property, object_default) = match &self.resolve(node).value_type {
                Type::Object(properties) => (find_property(properties, parent_key, name)?, default),
                Type::Union(union) if name != union.tag => {
                    let index = union.get_variant(value)?;
                    let property = union.find_property(index, parent_key, name)?;
                    (property, union.filter_default(default, index))
                }
                Type::Union(union) if offset > key.len() => {
                    return Ok(Location { node, default, value, tag_owner: Some(union) });
                }
                Type::List { item, .. } => {
                    let length = value.as_array().map_or(0, Vec::len);
                    let index = name.parse().ok().filter(|&index: &usize| index < length);
                    let index = index.ok_or_else(|| {
                        not_found(&format!("the list has {length} entries, numbered from 0"))
                    })?;
                    (node, default, value) = (item, None, &mut value[index]);
                    continue;
                }
                _ => return Err(not_found("that setting has no properties or items")),
            };
            (node, default) = (&property.node, property.get_default(object_default));
            value = value.get_mut(name).ok_or_else(|| not_found("its default omits it"))?;
        }
        Ok(Location { node, default, value, tag_owner: None })
    }
}
