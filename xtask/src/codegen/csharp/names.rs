//! The C# names of the C API's types and constants.

use heck::{ToLowerCamelCase, ToUpperCamelCase};

use super::syntax::documented;
use crate::codegen::docs::rewrite_constants;
use crate::codegen::model::{Api, Scalar, Type};

/// Structs whose names without `Tw` would clash with Unity's types.
const RENAMED: &[(&str, &str)] = &[
    ("TwKey", "DoorKey"),
    ("TwRect", "CellRect"),
    ("TwTile", "WorldTile"),
    ("TwVector", "TorusVector"),
];

/// The C# keywords that are likely names for a parameter.
const KEYWORDS: &str = "base checked class default event fixed lock new object out params string";

/// The name of a struct or an enum. A handle keeps its C name, because its class has the short one.
pub fn type_name(c_name: &str) -> &str {
    let renamed = RENAMED.iter().find(|(name, _)| *name == c_name);
    renamed.map_or(c_name.trim_start_matches("Tw"), |(_, name)| name)
}

pub fn parameter_name(c_name: &str) -> String {
    let name = c_name.to_lower_camel_case();
    if KEYWORDS.split(' ').any(|keyword| keyword == name) { format!("@{name}") } else { name }
}

/// The type in a P/Invoke declaration, which has the same representation as in C.
pub fn raw_type(ty: &Type) -> &str {
    match ty {
        Type::Handle(name) => name,
        Type::Struct(name) => type_name(name),
        _ => ty.scalar().map_or("", scalar_type),
    }
}

/// The type that users see. Counts and sizes are `int`, as everywhere in C#.
pub fn public_type(ty: &Type) -> &str {
    match ty {
        Type::Flag => "bool",
        Type::Enum { name, .. } => type_name(name),
        Type::Scalar(Scalar::U32) => "int",
        _ => raw_type(ty),
    }
}

pub fn scalar_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::I8 => "sbyte",
        Scalar::Char | Scalar::U8 => "byte",
        Scalar::I16 => "short",
        Scalar::U16 => "ushort",
        Scalar::I32 => "int",
        Scalar::U32 => "uint",
        Scalar::I64 => "long",
        Scalar::U64 => "ulong",
        Scalar::F32 => "float",
        Scalar::F64 => "double",
        Scalar::Size => "nuint",
    }
}

/// The name of the enum whose members have exactly these C# names, if there is one.
pub fn find_enum_with_members<'a>(api: &'a Api, members: &[String]) -> Option<&'a str> {
    let found = api.enums.iter().find(|item| {
        let names =
            api.enum_members(item).map(|it| it.name[item.prefix.len()..].to_upper_camel_case());
        names.eq(members.iter().cloned())
    });
    found.map(|item| type_name(&item.name))
}

/// `docs`, with each constant under its C# name.
pub fn translate_docs(api: &Api, docs: &str) -> String {
    rewrite_constants(docs, |name| {
        match api.enums.iter().find_map(|item| Some((item, name.strip_prefix(&item.prefix)?))) {
            Some((item, "")) => type_name(&item.name).into(),
            Some((item, member)) => {
                format!("{}.{}", type_name(&item.name), member.to_upper_camel_case())
            }
            None => format!("Library.{}", name.trim_start_matches("TW_").to_upper_camel_case()),
        }
    })
}

/// A declaration under the C API's docs.
pub fn document(api: &Api, docs: &str, declaration: &str) -> String {
    documented(&translate_docs(api, docs), declaration)
}
