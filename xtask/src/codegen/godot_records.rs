//! A Godot class for each C struct that the addon returns as a plain record.

use anyhow::{Context, Result};

use super::docs::rewrite_constants;
use super::model::{Api, Field, Scalar, Type};
use super::{Files, NOTICE};

const PATH: &str = "bindings/godot/src/generated/records.rs";

/// Each struct, and the fields that scripts may set. A class with any has a constructor.
const RECORDS: &[(&str, &[&str])] = &[
    ("TwCave", &[]),
    ("TwChunk", &[]),
    ("TwHall", &[]),
    ("TwKey", &[]),
    ("TwLink", &[]),
    ("TwRoom", &[]),
    ("TwThemeSheet", &[]),
    ("TwTile", &["height", "surface", "biome", "temperature", "moisture"]),
];

pub fn emit(api: &Api) -> Result<Files> {
    let mut text = format!("// {NOTICE}\n");
    for &(name, writable) in RECORDS {
        let record = api.find_struct(name).with_context(|| format!("{name} is not a struct"))?;
        let (mut fields, mut values) = (String::new(), String::new());
        for Field { name, docs, ty, array_length, .. } in &record.fields {
            let (godot_type, value) = match array_length {
                None => convert_value(ty, &format!("source.{name}")),
                Some(_) => {
                    let (item_type, item) = convert_value(ty, "item");
                    let items = format!("source.{name}.iter().map(|&item| {item}).collect()");
                    (format!("Array<{item_type}>"), items)
                }
            };
            let docs = match ty {
                Type::Flag => convert_docs(docs),
                _ => convert_docs(&api.describe_value(docs, ty)),
            };
            let access = if writable.contains(&name.as_str()) { "var" } else { "var(no_set)" };
            fields += &format!("    /// {docs}\n    #[{access}]\n    pub {name}: {godot_type},\n");
            values += &format!("            {name}: {value},\n");
        }
        let (class, docs) = (get_class_name(name), convert_docs(&record.docs));
        let init = if writable.is_empty() { "no_init" } else { "init" };
        text += &format!(
            "
/// {docs}
#[derive(GodotClass, Debug)]
#[class(tool, {init})]
pub struct {class} {{
{fields}}}

impl_to_string!({class});

impl {class} {{
    pub fn wrap(source: impl Into<tilewright::capi::{name}>) -> Gd<Self> {{
        let source = source.into();
        Gd::from_object(Self {{
{values}        }})
    }}
}}
"
        );
    }
    Ok(vec![(PATH.into(), text)])
}

/// The Godot type of a C value, and the expression that converts `value` to it.
fn convert_value(ty: &Type, value: &str) -> (String, String) {
    let (godot_type, expression) = match (ty, ty.rust_name()) {
        (Type::Flag, _) => ("bool", format!("{value} != 0")),
        (_, "TwPoint") => ("Vector2i", format!("Vector2i::new({value}.x, {value}.y)")),
        (_, "TwRect") => ("Rect2i", format!("to_rect2i({value}.into())")),
        (Type::Struct(name), _) => {
            let class = get_class_name(name);
            return (format!("Gd<{class}>"), format!("{class}::wrap({value})"));
        }
        (Type::Scalar(Scalar::U64), _) => ("i64", format!("{value}.cast_signed()")),
        (Type::Scalar(Scalar::F32 | Scalar::F64), _) => ("f64", format!("{value}.into()")),
        _ => ("i64", format!("{value}.into()")),
    };
    (godot_type.into(), expression)
}

fn get_class_name(struct_name: &str) -> String {
    struct_name.replacen("Tw", "Tilewright", 1)
}

fn convert_docs(docs: &str) -> String {
    let docs =
        docs.replace('\n', " ").replace("tw_tileset_join()", "[method TilewrightTileset.join]");
    rewrite_constants(&docs, |name| match name.replacen("TW_", "Tilewright.", 1) {
        prefix if prefix.ends_with('_') => format!("`{prefix}`"),
        constant => format!("[constant {constant}]"),
    })
}
