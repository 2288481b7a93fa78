//! C# classes of typed settings, from a JSON Schema.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use heck::ToUpperCamelCase;
use serde_json::Value;

use crate::codegen::csharp::names::find_enum_with_members;
use crate::codegen::csharp::syntax::{block, documented, file};
use crate::codegen::model::Api;

/// The keys of a recipe that are not settings of its preset.
const HEADER_KEYS: [&str; 4] = ["$schema", "format", "preset", "seed"];

/// Unity's serializer stores null, subclasses and recursive types only by reference.
const SERIALIZE_REFERENCE: &str =
    "#if UNITY_5_3_OR_NEWER\n[UnityEngine.SerializeReference]\n#endif\n";

const USINGS: [&str; 2] = ["System", "System.Collections.Generic"];

/// A class for each preset of the recipe schema.
pub fn generate_presets(schema: &Value, api: &Api) -> Result<String> {
    let mut generator = ClassGenerator::new(schema, api);
    let (mut types, mut instances) = (Vec::new(), String::new());
    let mut format = &Value::Null;
    for preset in schema["oneOf"].as_array().context("the schema lists no presets")? {
        let name = get_class_name(get_text(&preset["title"]));
        let mut members = generator.declare_members(preset, &HEADER_KEYS, String::new())?;
        let declaration = format!("public override string Preset => {};", preset["title"]);
        members.push(format!("/// <inheritdoc/>\n{declaration}\n"));
        types.push(declare_class(preset, &name, "PresetSettings", &members));
        instances += &format!("    new {name}(),\n");
        format = &preset["properties"]["format"]["maximum"];
    }
    let all =
        format!("public static PresetSettings[] All() => new PresetSettings[]\n{{\n{instances}}};");
    let members = [
        format!("private const int Format = {format};\n"),
        documented("The default settings of every preset.", &all),
    ];
    types.push(block("public abstract partial class PresetSettings", &members));
    types.extend(generator.declarations.into_values());
    Ok(file(&USINGS, &types))
}

/// The class for the schema of one object, and the types that it uses.
pub fn generate_class(name: &str, schema: &Value, api: &Api) -> Result<String> {
    let mut generator = ClassGenerator::new(schema, api);
    generator.get_type(name, schema)?;
    Ok(file(&USINGS, &Vec::from_iter(generator.declarations.into_values())))
}

struct ClassGenerator<'a> {
    api: &'a Api,
    /// The root schema, which holds `$defs`.
    root: &'a Value,
    /// By type name, the part of its schema that determines its members.
    shapes: BTreeMap<String, &'a Value>,
    declarations: BTreeMap<String, String>,
}

struct FieldType {
    name: String,
    /// The C# function that converts parsed JSON to this type.
    reader: String,
    is_class: bool,
    /// Whether the field needs [`SERIALIZE_REFERENCE`].
    is_reference: bool,
}

impl FieldType {
    fn from_value(name: impl Into<String>, reader: impl Into<String>) -> Self {
        Self { name: name.into(), reader: reader.into(), is_class: false, is_reference: false }
    }
}

impl<'a> ClassGenerator<'a> {
    fn new(root: &'a Value, api: &'a Api) -> Self {
        Self { api, root, shapes: BTreeMap::new(), declarations: BTreeMap::new() }
    }

    /// An object's fields, and its `Save` and `Load` methods. `save` is the start of the former.
    fn declare_members(
        &mut self,
        object: &'a Value,
        skipped_keys: &[&str],
        mut save: String,
    ) -> Result<Vec<String>> {
        let (mut members, mut load) = (Vec::new(), String::new());
        let properties = object["properties"].as_object().context("an object has no properties")?;
        for (key, schema) in properties.iter().filter(|it| !skipped_keys.contains(&it.0.as_str())) {
            let name = key.to_upper_camel_case();
            let ty = self.get_type(key, schema).with_context(|| format!("in `{key}`"))?;
            let default = self.format_literal(key, schema, schema.get("default"))?;
            let number = find_optional(schema).unwrap_or(schema);
            let (range, limits) = match (&number["minimum"], &number["maximum"]) {
                (Value::Number(min), Value::Number(max)) => {
                    (format!(" From {min} to {max}."), format!(", {min}, {max}"))
                }
                _ => Default::default(),
            };
            let (help, reference) =
                (get_help(schema), ty.is_reference.then_some(SERIALIZE_REFERENCE));
            let attributes =
                format!("[Setting({}{limits})]\n{}", Value::from(help), reference.unwrap_or(""));
            let field = format!("{attributes}public {} {name} = {default};", ty.name);
            members.push(documented(&format!("{help}{range}"), &field));
            let is_wrapped = find_optional(schema).is_some() && !ty.is_class;
            let value = if is_wrapped {
                format!("{name}.HasValue ? (object){name}.Value : null")
            } else {
                name.clone()
            };
            save += &format!("values[\"{key}\"] = {value};\n");
            load += &format!("{name} = {}(values[\"{key}\"]);\n", ty.reader);
        }
        for (head, body) in [
            ("Dictionary<string, object> Save", save + "return values;\n"),
            ("SettingGroup Load", load + "return this;\n"),
        ] {
            let head = format!("internal override {head}(Dictionary<string, object> values)");
            members.push(block(&head, &[body]));
        }
        Ok(members)
    }

    /// The type of the setting `key`. Declares it if it is new.
    fn get_type(&mut self, key: &str, schema: &'a Value) -> Result<FieldType> {
        if let Some(inner) = find_optional(schema) {
            let ty = self.get_type(key, inner)?;
            let FieldType { name, reader, .. } = &ty;
            if ty.is_class {
                let reader = format!("Json.OrDefault<{name}>({reader})");
                return Ok(FieldType { reader, is_reference: true, ..ty });
            }
            ensure!(!ty.is_reference, "Unity cannot serialize an optional {name}");
            let reader = format!("Json.OrDefault<OptionalValue<{name}>>(item => {reader}(item))");
            return Ok(FieldType::from_value(format!("OptionalValue<{name}>"), reader));
        }
        let (definition, schema) = self.resolve(schema);
        let key = definition.unwrap_or(key);
        let variants = schema["oneOf"].as_array().map(Vec::as_slice);
        let fits_int = |limit: &Value| limit.as_f64().is_none_or(|it| it.abs() <= i32::MAX.into());
        Ok(match (get_text(&schema["type"]), variants) {
            (_, Some(choices @ [first, ..])) if first["const"].is_string() => {
                let name = self.declare_enum(key, schema, choices)?;
                FieldType::from_value(&name, format!("Json.ToChoice<{name}>"))
            }
            (_, Some(variants)) => {
                let name = self.declare_union(key, schema, variants)?;
                FieldType {
                    reader: format!("{name}.Read"),
                    name,
                    is_class: true,
                    is_reference: true,
                }
            }
            ("object", _) => {
                let name = get_class_name(key);
                if self.reserve_name(&name, schema)? {
                    let members = self.declare_members(schema, &[], String::new())?;
                    let class = declare_class(schema, &name, "SettingGroup", &members);
                    self.declarations.insert(name.clone(), class);
                }
                let (reader, is_reference) =
                    (format!("Json.ToGroup<{name}>"), definition.is_some());
                FieldType { name, reader, is_class: true, is_reference }
            }
            ("array", _) => {
                let item = self.get_type(to_singular(key), &schema["items"])?;
                let reader = format!("Json.ListOf<{}>({})", item.name, item.reader);
                FieldType { name: format!("List<{}>", item.name), reader, is_class: false, ..item }
            }
            ("integer", _) if fits_int(&schema["minimum"]) && fits_int(&schema["maximum"]) => {
                FieldType::from_value("int", "Convert.ToInt32")
            }
            ("integer", _) => FieldType::from_value("long", "Convert.ToInt64"),
            ("number", _) => FieldType::from_value("double", "Convert.ToDouble"),
            ("boolean", _) => FieldType::from_value("bool", "Convert.ToBoolean"),
            ("string", _) => FieldType::from_value("string", "Convert.ToString"),
            _ => bail!("{schema} has no C# type"),
        })
    }

    /// The entry of `$defs` that `schema` refers to or is a copy of, with its name; or else `schema`.
    fn resolve(&self, schema: &'a Value) -> (Option<&'a str>, &'a Value) {
        let mut definitions = self.root["$defs"].as_object().into_iter().flatten();
        let found = definitions.find(|(name, definition)| {
            schema["$ref"] == format!("#/$defs/{name}")
                || !get_shape(schema).is_null() && get_shape(schema) == get_shape(definition)
        });
        found.map_or((None, schema), |(name, definition)| (Some(name), definition))
    }

    /// Returns whether `name` is new, so that the caller must declare it.
    fn reserve_name(&mut self, name: &str, schema: &'a Value) -> Result<bool> {
        let previous = self.shapes.insert(name.into(), get_shape(schema));
        ensure!(
            previous.is_none_or(|shape| shape == get_shape(schema)),
            "two different types would both be called {name}"
        );
        Ok(previous.is_none())
    }

    /// Returns the name of the enum for `choices`: the C API's, if it has the same members.
    fn declare_enum(&mut self, key: &str, schema: &'a Value, choices: &[Value]) -> Result<String> {
        let names = choices.iter().map(|choice| get_text(&choice["const"]).to_upper_camel_case());
        let names = Vec::from_iter(names);
        if let Some(name) = find_enum_with_members(self.api, &names) {
            return Ok(name.into());
        }
        let name = key.to_upper_camel_case();
        if self.reserve_name(&name, schema)? {
            let declare_member = |(choice, name)| documented(get_help(choice), &format!("{name},"));
            let members = Vec::from_iter(choices.iter().zip(&names).map(declare_member));
            let declaration = block(&format!("public enum {name}"), &members);
            let help = format!("The values of the setting `{key}`.");
            self.declarations.insert(name.clone(), documented(&help, &declaration));
        }
        Ok(name)
    }

    /// Declares an abstract class with a subclass for each variant, and returns its name.
    fn declare_union(
        &mut self,
        key: &str,
        union: &'a Value,
        variants: &'a [Value],
    ) -> Result<String> {
        let base = get_class_name(key);
        if !self.reserve_name(&base, union)? {
            return Ok(base);
        }
        let (mut tag_key, mut cases) = ("", String::new());
        for variant in variants {
            let tag;
            (tag_key, tag) = find_tag(variant)?;
            let name = get_variant_name(tag, &base);
            self.reserve_name(&name, variant)?;
            let save = format!("values[\"{tag_key}\"] = {tag};\n");
            let members = self.declare_members(variant, &[tag_key], save)?;
            self.declarations.insert(name.clone(), declare_class(variant, &name, &base, &members));
            cases += &format!("    {tag} => Json.ToGroup<{name}>(value),\n");
        }
        let reader = format!(
            "internal static {base} Read(object value) => \
             ((Dictionary<string, object>)value)[\"{tag_key}\"] switch\n{{\n{cases}    \
             var tag => throw new ArgumentException($\"{{tag}} is no variant of {base}.\"),\n}};\n"
        );
        let class = block(
            &format!("[Serializable]\npublic abstract class {base} : SettingGroup"),
            &[reader],
        );
        self.declarations.insert(base.clone(), documented(get_help(union), &class));
        Ok(base)
    }

    /// The C# expression for `value`. Without a value, a required setting gets its first valid one.
    fn format_literal(
        &mut self,
        key: &str,
        schema: &'a Value,
        value: Option<&Value>,
    ) -> Result<String> {
        if let Some(inner) = find_optional(schema) {
            return match value {
                None | Some(Value::Null) => Ok("default".into()),
                _ => self.format_literal(key, inner, value),
            };
        }
        let mut name = self.get_type(key, schema)?.name;
        let (definition, mut schema) = self.resolve(schema);
        let key = definition.unwrap_or(key);
        let mut tag_key = "";
        if schema["oneOf"][0]["properties"].is_object() {
            let mut variants = schema["oneOf"].as_array().into_iter().flatten();
            let is_selected = |variant: &&Value| {
                find_tag(variant).is_ok_and(|(key, tag)| value.is_none_or(|it| it[key] == *tag))
            };
            schema = variants.find(is_selected).context("a default is no variant of its union")?;
            let tag;
            (tag_key, tag) = find_tag(schema)?;
            name = get_variant_name(tag, &name);
        }
        let first_valid = schema.get("minimum").or(schema["oneOf"][0].get("const"));
        let items: Result<Vec<_>> = match value.or(first_valid) {
            None if name == "string" => return Ok("\"\"".into()),
            None => Ok(Vec::new()),
            Some(Value::String(choice)) if name != "string" => {
                return Ok(format!("{name}.{}", choice.to_upper_camel_case()));
            }
            Some(Value::Array(items)) => (items.iter())
                .map(|item| self.format_literal(to_singular(key), &schema["items"], Some(item)))
                .collect(),
            Some(Value::Object(fields)) => (fields.iter().filter(|(key, _)| *key != tag_key))
                .map(|(key, value)| {
                    let literal =
                        self.format_literal(key, &schema["properties"][key], Some(value))?;
                    Ok(format!("{} = {literal}", key.to_upper_camel_case()))
                })
                .collect(),
            Some(scalar) => return Ok(scalar.to_string()),
        };
        Ok(match items?.join(", ") {
            items if items.is_empty() => format!("new {name}()"),
            items => format!("new {name} {{ {items} }}"),
        })
    }
}

fn declare_class(schema: &Value, name: &str, base: &str, members: &[String]) -> String {
    let head = format!("[Serializable]\npublic sealed class {name} : {base}");
    documented(get_help(schema), &block(&head, members))
}

/// For an optional setting, the schema of its value.
fn find_optional(schema: &Value) -> Option<&Value> {
    (schema["anyOf"][1]["type"] == "null").then(|| &schema["anyOf"][0])
}

/// The key and value of the constant property that identifies a variant of a union.
fn find_tag(variant: &Value) -> Result<(&str, &Value)> {
    let mut properties = variant["properties"].as_object().into_iter().flatten();
    let tag = properties.find_map(|(key, schema)| Some((key.as_str(), schema.get("const")?)));
    tag.context("a variant has no constant property")
}

/// An object's properties, or the variants of a union or a choice; or else null.
fn get_shape(schema: &Value) -> &Value {
    schema.get("properties").unwrap_or(&schema["oneOf"])
}

fn get_class_name(key: &str) -> String {
    format!("{}Settings", key.to_upper_camel_case())
}

fn get_variant_name(tag: &Value, base: &str) -> String {
    get_text(tag).to_upper_camel_case() + base
}

/// The name of an item of the list `key`.
fn to_singular(key: &str) -> &str {
    key.strip_suffix(if key.ends_with("sses") { "es" } else { "s" }).unwrap_or(key)
}

fn get_help(schema: &Value) -> &str {
    get_text(&schema["description"])
}

fn get_text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
