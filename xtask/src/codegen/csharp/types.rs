//! The C API's constants and structs, as C# enums and structs with the same layout.

use heck::ToUpperCamelCase;

use super::names::{document, parameter_name, public_type, type_name};
use super::syntax::{block, documented, file};
use crate::codegen::model::{Api, Constant, Enum, Field, Handle, Scalar, Struct, Type};

const LAYOUT: &str = "[StructLayout(LayoutKind.Sequential)]";

/// The structs that games compare, and use as keys.
const EQUATABLE_STRUCTS: [&str; 2] = ["CellRect", "Point"];

/// An enum for each of the API's, and the other constants as members of `Library`.
pub fn emit_constants(api: &Api) -> String {
    let mut types: Vec<_> = api.enums.iter().map(|item| declare_enum(api, item)).collect();
    let others = api.constants.iter().filter(|constant| api.enum_of(&constant.ty).is_none());
    let members = others.map(|Constant { name, docs, value, .. }| {
        let name = name.trim_start_matches("TW_").to_upper_camel_case();
        document(api, docs, &format!("public const int {name} = {value};"))
    });
    types.push(block("public static partial class Library", &Vec::from_iter(members)));
    file(&[], &types)
}

fn declare_enum(api: &Api, item: &Enum) -> String {
    let members = api.enum_members(item).map(|Constant { name, docs, value, .. }| {
        let name = name[item.prefix.len()..].to_upper_camel_case();
        document(api, docs, &format!("{name} = {value},"))
    });
    let base = if item.repr == Scalar::U8 { " : byte" } else { "" };
    let head = format!("public enum {}{base}", type_name(&item.name));
    document(api, &item.docs, &block(&head, &Vec::from_iter(members)))
}

pub fn emit_structs(api: &Api) -> String {
    let structs = api.structs.iter().map(|item| declare_struct(api, item));
    let types =
        Vec::from_iter(structs.chain(api.handles.iter().map(|item| declare_handle(api, item))));
    file(&["System.Runtime.InteropServices"], &types)
}

fn declare_handle(api: &Api, Handle { name, docs }: &Handle) -> String {
    let members = ["public int Id;\n".into(), format!("public {name}(int id) => Id = id;\n")];
    document(api, docs, &block(&format!("{LAYOUT}\ninternal partial struct {name}"), &members))
}

fn declare_struct(api: &Api, Struct { name, docs, fields, .. }: &Struct) -> String {
    let name = type_name(name);
    let mut members: Vec<_> = fields.iter().map(|field| declare_field(api, field)).collect();
    let has_arrays = fields.iter().any(|field| field.array_length.is_some());
    if !has_arrays {
        members.push(declare_constructor(name, fields));
    }
    // Unity serializes only public fields, so it would store part of any other struct.
    let is_serializable = !has_arrays && !fields.iter().any(|field| is_property(api, &field.ty));
    let serializable = if is_serializable { "[System.Serializable]\n" } else { "" };
    let mut head = format!("{serializable}{LAYOUT}\npublic partial struct {name}");
    if EQUATABLE_STRUCTS.contains(&name) {
        head += &format!(" : System.IEquatable<{name}>");
        members.extend(declare_equality(name, fields));
    }
    document(api, docs, &block(&head, &members))
}

fn declare_constructor(name: &str, fields: &[Field]) -> String {
    let (mut parameters, mut body) = (Vec::new(), String::new());
    for field in fields {
        let parameter = parameter_name(&field.name);
        body += &format!("{} = {parameter};\n", field.name.to_upper_camel_case());
        parameters.push(format!("{} {parameter}", public_type(&field.ty)));
    }
    let head = format!("public {name}({}) : this()", parameters.join(", "));
    documented("Sets every field.", &block(&head, &[body]))
}

fn declare_equality(name: &str, fields: &[Field]) -> Vec<String> {
    let names = Vec::from_iter(fields.iter().map(|field| field.name.to_upper_camel_case()));
    let equal = Vec::from_iter(names.iter().map(|it| format!("{it} == other.{it}"))).join(" && ");
    let operator = |symbol, result| {
        format!("public static bool operator {symbol}({name} a, {name} b) => {result};")
    };
    let inherited = [
        format!("readonly bool Equals({name} other) => {equal}"),
        format!(
            "override readonly bool Equals(object obj) => obj is {name} other && Equals(other)"
        ),
        format!(
            "override readonly int GetHashCode() => System.HashCode.Combine({})",
            names.join(", ")
        ),
    ];
    let mut members = vec![
        documented("Whether every field is the same.", &operator("==", "a.Equals(b)")),
        documented("Whether any field differs.", &operator("!=", "!a.Equals(b)")),
    ];
    members.extend(inherited.map(|member| format!("/// <inheritdoc/>\npublic {member};\n")));
    members
}

/// Whether the public type is narrower than the C field, so that a property must convert it.
fn is_property(api: &Api, ty: &Type) -> bool {
    *ty == Type::Flag || api.enum_of(ty).is_some_and(|item| Some(item.repr) != ty.scalar())
}

fn declare_field(api: &Api, field: &Field) -> String {
    let ty = public_type(&field.ty);
    let (public, private) = (field.name.to_upper_camel_case(), parameter_name(&field.name));
    let (storage, declaration) = if let Some(length) = field.array_length {
        let items = Vec::from_iter((0..length).map(|index| format!("{private}{index}"))).join(", ");
        let getter = format!("public {ty}[] {public} => new[] {{ {items} }};");
        (format!("private {ty} {items};\n\n"), getter)
    } else if is_property(api, &field.ty) {
        let accessors = match field.ty {
            Type::Flag => format!("get => {private} != 0; set => {private} = value ? 1 : 0;"),
            _ => format!("get => ({ty}){private}; set => {private} = (int)value;"),
        };
        (format!("private int {private};\n\n"), format!("public {ty} {public} {{ {accessors} }}"))
    } else {
        (String::new(), format!("public {ty} {public};"))
    };
    storage + &document(api, &field.docs, &declaration)
}
