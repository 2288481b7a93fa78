//! The model as data: a module for the playground, and a JSON file for JavaScript and C# tests.

use anyhow::Result;
use serde_json::{Value, json};

use super::model::{Api, Enum, Extent, Field, Parameter, Return, Role, Struct, Type};
use super::{Files, NOTICE};

const JSON_PATH: &str = "tests/ship/api.json";
const MODULE_PATH: &str = "samples/playground/src/generated/api.js";

const TYPEDEFS: &str = r#"/**
 * `type` is a C type; for a pointer or an array, the element's. `enum` is a key of ENUMS.
 * @typedef {object} Declaration
 * @property {string} name
 * @property {string} type
 * @property {"scalar" | "flag" | "enum" | "handle" | "struct"} kind
 * @property {string} [enum]
 * @typedef {Declaration & { offset: number, length?: number }} Field
 * @typedef {Declaration & { role: string, extent?: "map" | "rect", nullable?: true }} Parameter
 */"#;

/// One top-level table: its name, its description, the JSDoc type of its values, and its entries.
type Table = (&'static str, &'static str, &'static str, Vec<(String, Value)>);

pub fn emit(api: &Api) -> Result<Files> {
    let mut module = format!("// {NOTICE}\n\n{TYPEDEFS}\n");
    let mut members = Vec::new();
    for (name, description, value_type, entries) in build_tables(api) {
        // One entry on each line keeps diffs readable.
        let lines =
            Vec::from_iter(entries.iter().map(|(key, value)| format!("  {key:?}: {value}")));
        let object = format!("{{\n{}\n}}", lines.join(",\n"));
        module +=
            &format!("\n/**\n * {description}\n * @type {{Record<string, {value_type}>}}\n */\n");
        module += &format!("export const {} = {object};\n", name.to_uppercase());
        members.push(format!("{name:?}: {object}"));
    }
    let json = format!("{{\n\"notice\": {NOTICE:?},\n{}\n}}\n", members.join(",\n"));
    Ok(vec![(JSON_PATH.into(), json), (MODULE_PATH.into(), module)])
}

fn build_tables(api: &Api) -> [Table; 5] {
    let constants = api.constants.iter().map(|item| (shorten(&item.name), json!(item.value)));
    let enums = api.enums.iter().map(|item| (shorten(&item.prefix), list_member_names(api, item)));
    let handles = api.handles.iter().map(|item| (item.name.clone(), json!({ "size": 4 })));
    let structs = api.structs.iter().map(|item| (item.name.clone(), describe_struct(api, item)));
    let functions = api.functions.iter().map(|item| {
        let parameters = item.parameters.iter().map(|it| describe_parameter(api, it));
        let returns = match item.returns {
            Return::Status => "TwStatus",
            Return::Scalar(scalar) => scalar.c_name(),
            Return::Text => "const char *",
        };
        (
            item.name.clone(),
            json!({ "returns": returns, "parameters": Value::from_iter(parameters) }),
        )
    });
    [
        ("constants", "The constants, without `TW_`.", "number", constants.collect()),
        ("enums", "The names of the values from 0 up, by prefix.", "string[]", enums.collect()),
        ("handles", "The handles. Each is a uint32_t id.", "{ size: number }", handles.collect()),
        (
            "structs",
            "The structs. Sizes and offsets are in bytes, on 64-bit targets and in WebAssembly.",
            "{ size: number, fields: Field[] }",
            structs.collect(),
        ),
        (
            "functions",
            "The functions. A `role` is a `Role` of xtask/src/codegen/model.rs, in snake case.",
            "{ returns: string, parameters: Parameter[] }",
            functions.collect(),
        ),
    ]
}

/// `TW_EDGE_` is `EDGE`, and `TW_NONE` is `NONE`.
fn shorten(name: &str) -> String {
    name.trim_start_matches("TW_").trim_end_matches('_').into()
}

fn list_member_names(api: &Api, item: &Enum) -> Value {
    let members = (0..).map_while(|value| api.enum_members(item).find(|it| it.value == value));
    members.map(|member| member.name[item.prefix.len()..].to_lowercase()).collect()
}

fn describe_struct(api: &Api, item: &Struct) -> Value {
    let fields = item.fields.iter().map(|Field { name, ty, offset, array_length, .. }| {
        let mut value = describe_declaration(api, name, ty);
        value["offset"] = json!(offset);
        if let Some(length) = array_length {
            value["length"] = json!(length);
        }
        value
    });
    json!({ "size": item.layout.size, "fields": Value::from_iter(fields) })
}

fn describe_parameter(api: &Api, parameter: &Parameter) -> Value {
    let mut value = describe_declaration(api, &parameter.name, &parameter.ty);
    value["role"] = json!(match parameter.role {
        Role::OutputBuffer(_) => "output_buffer".into(),
        role => heck::AsSnakeCase(format!("{role:?}")).to_string(),
    });
    if let Role::OutputBuffer(extent @ (Extent::Map | Extent::Rect)) = parameter.role {
        value["extent"] = json!(format!("{extent:?}").to_lowercase());
    }
    if parameter.is_nullable {
        value["nullable"] = json!(true);
    }
    value
}

fn describe_declaration(api: &Api, name: &str, ty: &Type) -> Value {
    let kind = match ty {
        Type::Scalar(_) => "scalar",
        Type::Flag => "flag",
        Type::Enum { .. } => "enum",
        Type::Handle(_) => "handle",
        Type::Struct(_) => "struct",
    };
    let mut value = json!({ "name": name, "type": ty.c_name(), "kind": kind });
    if let Some(item) = api.enum_of(ty) {
        value["enum"] = json!(shorten(&item.prefix));
    }
    value
}
