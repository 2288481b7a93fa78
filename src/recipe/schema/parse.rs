//! Parses the subset of JSON Schema that [`derive_schema`](super::derive_schema) writes.

use serde_json::Value;

use super::{Choice, Node, Property, Schema, Type, Union};
use crate::base::error::{Error, Result, error};
use crate::recipe::messages::format_value;

impl Schema {
    pub fn parse(json: &Value) -> Result<Self> {
        let definitions = || json["$defs"].as_object().into_iter().flatten();
        let parser = Parser { definition_names: definitions().map(|(name, _)| &**name).collect() };
        let parse_definition = |(_, json)| match parser.parse_node(json)? {
            Node { value_type: Type::Reference(_) | Type::Optional(_), .. } => {
                Err(schema_error(json, "a definition cannot be a reference or optional"))
            }
            node => Ok(node),
        };
        let definitions = definitions().map(parse_definition).collect::<Result<_>>()?;
        let root = parser.parse_node(json)?;
        match root.value_type {
            Type::Object(_) => Ok(Self { root, definitions }),
            _ => Err(schema_error(json, "the root must be an object")),
        }
    }
}

struct Parser<'a> {
    definition_names: Vec<&'a str>,
}

impl Parser<'_> {
    fn parse_node(&self, json: &Value) -> Result<Node> {
        let value_type = self.parse_type(json)?;
        let is_optional = matches!(value_type, Type::Optional(_));
        let default = json.get("default").cloned().or(is_optional.then_some(Value::Null));
        Ok(Node { help: get_help(json), default, value_type })
    }

    fn parse_type(&self, json: &Value) -> Result<Type> {
        let require = |requirement| schema_error(json, requirement);
        let type_name = json["type"].as_str();
        if let Some(alternatives) = json.get("oneOf") {
            return match alternatives.as_array().map(Vec::as_slice) {
                Some(variants @ [first, ..]) if first.get("properties").is_some() => {
                    self.parse_union(variants).map(Type::Union)
                }
                Some(choices @ [_, ..]) => {
                    let choices = choices.iter().map(|json| parse_choice(json, json));
                    choices.collect::<Result<_>>().map(Type::Choice)
                }
                _ => Err(require("`oneOf` must be a list that is not empty")),
            };
        }
        Ok(match type_name {
            Some("boolean") => Type::Boolean,
            Some("integer" | "number") => {
                let range = json["minimum"].as_f64().zip(json["maximum"].as_f64());
                let (minimum, maximum) = range
                    .filter(|(minimum, maximum)| minimum <= maximum)
                    .ok_or_else(|| require("a number needs `minimum` <= `maximum`"))?;
                Type::Number { is_integer: type_name == Some("integer"), minimum, maximum }
            }
            Some("string") if json.get("enum").is_some() => {
                return Err(require("a choice must be `oneOf` described `const` values"));
            }
            Some("string") => Type::Text {
                max_length: json["maxLength"].as_u64(),
                format: json["format"].as_str().map(String::from),
            },
            Some("array") => Type::List {
                item: self.parse_node(&json["items"])?.into(),
                max_length: json["maxItems"].as_u64(),
            },
            Some("object") => Type::Object(self.parse_properties(json, None)?),
            _ => match (json["anyOf"].as_array().map(Vec::as_slice), json["$ref"].as_str()) {
                (Some([inner, null]), _) if null["type"] == "null" => {
                    Type::Optional(self.parse_node(inner)?.into())
                }
                (_, Some(reference)) => {
                    let name = reference.strip_prefix("#/$defs/");
                    let index = self.definition_names.iter().position(|&it| Some(it) == name);
                    Type::Reference(index.ok_or_else(|| require("`$ref` must be in `$defs`"))?)
                }
                _ => return Err(require("expected a known `type`, `oneOf`, `anyOf` or `$ref`")),
            },
        })
    }

    fn parse_properties(&self, json: &Value, tag: Option<&str>) -> Result<Vec<Property>> {
        let properties = json["properties"].as_object().into_iter().flatten();
        properties
            .filter(|(name, _)| Some(name.as_str()) != tag)
            .map(|(name, json)| Ok(Property { name: name.clone(), node: self.parse_node(json)? }))
            .collect()
    }

    /// The tag is the property that has a `const`.
    fn parse_union(&self, variants: &[Value]) -> Result<Union> {
        let mut properties = variants[0]["properties"].as_object().into_iter().flatten();
        let (tag, _) = properties
            .find(|(_, property)| property.get("const").is_some())
            .ok_or_else(|| schema_error(&variants[0], "a variant needs a `const` tag"))?;
        let choices = variants.iter().map(|json| parse_choice(json, &json["properties"][tag]));
        let properties = variants.iter().map(|json| self.parse_properties(json, Some(tag)));
        Ok(Union {
            tag: tag.clone(),
            choices: choices.collect::<Result<_>>()?,
            variants: properties.collect::<Result<_>>()?,
        })
    }
}

fn parse_choice(json: &Value, constant: &Value) -> Result<Choice> {
    let name = constant["const"].as_str();
    let name = name.ok_or_else(|| schema_error(json, "an alternative needs a string `const`"))?;
    Ok(Choice { name: name.into(), help: get_help(json) })
}

fn get_help(json: &Value) -> String {
    json["description"].as_str().unwrap_or_default().into()
}

fn schema_error(json: &Value, requirement: &str) -> Error {
    error!(Argument, "`schema` is not supported at {}: {requirement}", format_value(json))
}
