//! The safe C# members that call the C functions, and the classes that own handles.

mod call;
mod members;

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use heck::{ToLowerCamelCase, ToUpperCamelCase};

use super::names::{public_type, translate_docs, type_name};
use super::syntax::{block, documented, escape_xml, file};
use crate::codegen::model::{Api, Handle, Type};
use call::{Call, get_parameter_type};
use members::{Member, PublicParameter, Storage, Table};

struct Emitter<'a> {
    api: &'a Api,
    table: Table,
    members: Vec<Member<'a>>,
}

pub fn emit_wrappers(api: &Api) -> Result<String> {
    let table = Table::load()?;
    let emitter = Emitter { api, members: table.list_members(api)?, table };
    let owners = BTreeSet::from_iter(emitter.members.iter().map(|member| &member.owner));
    let types: Result<Vec<_>> = owners.into_iter().map(|name| emitter.declare_type(name)).collect();
    Ok(file(&["System", "System.Collections.Generic"], &types?))
}

impl Emitter<'_> {
    fn declare_type(&self, name: &str) -> Result<String> {
        let handle = self.api.handles.iter().find(|handle| type_name(&handle.name) == name);
        let options = self.table.types.get(name);
        let kind = match options.and_then(|options| options.kind.as_deref()) {
            Some(kind) => kind,
            None if handle.is_some() => "sealed partial class",
            None if self.api.structs.iter().any(|it| type_name(&it.name) == name) => {
                "partial struct"
            }
            None => "static partial class",
        };
        let members = Vec::from_iter(self.members.iter().filter(|member| member.owner == name));
        let mut declarations =
            Vec::from_iter(handle.map(|it| declare_handle_members(it, &members)));
        for member in members {
            let declaration = match handle {
                Some(handle) if member.name == "Free" => Ok(declare_free(handle, member)),
                _ => self.declare_member(member, kind.ends_with("struct")),
            };
            declarations.push(declaration.with_context(|| format!("in {}", member.function.name))?);
        }
        let base = if handle.is_some() { " : NativeObject" } else { "" };
        let declaration = block(&format!("public unsafe {kind} {name}{base}"), &declarations);
        let summary = options.and_then(|options| options.summary.clone());
        Ok(match (summary, handle) {
            (Some(summary), _) => format!("/// <summary>{summary}</summary>\n{declaration}"),
            (_, Some(handle)) => documented(&self.translate_docs(&handle.docs), &declaration),
            _ => declaration,
        })
    }

    fn declare_member(&self, member: &Member, is_in_struct: bool) -> Result<String> {
        let Member { access, name, function, .. } = member;
        let call = Call::new(member)?;
        let (ty, body) = (call.get_return_type(), [call.format_body(&function.name)]);
        let docs = self.document_member(member);
        let Some(parameters) = &member.parameters else {
            let getter = block(&format!("private {ty} Fetch{name}()"), &body);
            return Ok(format!("{docs}{}\n{getter}", self.declare_property(member, ty)?));
        };
        let list: Result<Vec<_>> =
            parameters.iter().map(|it| declare_parameter(member, it)).collect();
        let list = list?.join(", ");
        if *name == member.owner {
            let names = Vec::from_iter(parameters.iter().map(|it| it.name.as_str())).join(", ");
            let factory = block(&format!("private static {ty} Create({list})"), &body);
            return Ok(format!(
                "{docs}{access} {name}({list}) : this(Create({names})) {{ }}\n\n{factory}"
            ));
        }
        // An argument that begins with a capital is a property of `this`.
        let uses_this = function
            .parameters
            .iter()
            .map(|it| member.get_argument(it))
            .any(|argument| argument == "this" || argument.starts_with(char::is_uppercase));
        let modifier = match (uses_this, is_in_struct) {
            (false, _) => "static ",
            (true, true) => "readonly ",
            (true, false) => "",
        };
        Ok(docs + &block(&format!("{access} {modifier}{ty} {name}({list})"), &body))
    }

    /// A property whose value comes from its `Fetch` method, and one for each of its `fields`.
    fn declare_property(&self, member: &Member, ty: &str) -> Result<String> {
        let Member { access, name, options, function, .. } = member;
        let mut text = match options.storage {
            None => format!("{access} {ty} {name} => Fetch{name}();\n"),
            Some(Storage::Eager) if access == "private" => {
                format!("private readonly {ty} {name};\n")
            }
            Some(Storage::Eager) => format!("{access} {ty} {name} {{ get; set; }}\n"),
            Some(Storage::Lazy) => {
                let (field, element) = (name.to_lower_camel_case(), ty.trim_end_matches("[]"));
                let getter = format!("{name} => {field} ??= Fetch{name}()");
                format!("{access} IReadOnlyList<{element}> {getter};\n\nprivate {ty} {field};\n")
            }
        };
        for (field_name, summary) in &options.fields {
            let result = function.parameters.iter().rev().find_map(|it| match &it.ty {
                Type::Struct(name) => self.api.find_struct(name),
                _ => None,
            });
            let mut fields = result.into_iter().flat_map(|it| &it.fields);
            let field = fields.find(|field| field.name == *field_name);
            let ty = public_type(&field.with_context(|| format!("no field {field_name}"))?.ty);
            let property = field_name.to_upper_camel_case();
            text += &format!("\n/// <summary>{summary}</summary>\n");
            text += &format!("public {ty} {property} => {name}.{property};\n");
        }
        Ok(text)
    }

    /// The member's own summary, or else the C function's docs with those of its parameters.
    fn document_member(&self, member: &Member) -> String {
        if let Some(summary) = &member.options.summary {
            return format!("/// <summary>{}</summary>\n", summary.trim().replace('\n', " "));
        }
        let translate = |docs: &str| escape_xml(&self.translate_docs(docs));
        let mut text = format!("/// <summary>{}</summary>\n", translate(&member.function.docs));
        for PublicParameter { name, .. } in member.parameters.iter().flatten() {
            let docs = member.find_parameter(name).map_or("", |parameter| &parameter.docs);
            let name = name.trim_start_matches('@');
            text += &format!("/// <param name=\"{name}\">{}</param>\n", translate(docs));
        }
        text
    }

    /// `docs`, with each function, handle and constant under its C# name.
    fn translate_docs(&self, docs: &str) -> String {
        let docs = self.api.handles.iter().fold(translate_docs(self.api, docs), |docs, handle| {
            docs.replace(&handle.name, type_name(&handle.name))
        });
        self.members.iter().fold(docs, |docs, member| {
            let name = if member.name == "Free" { "Dispose" } else { &member.name };
            docs.replace(
                &format!("{}()", member.function.name),
                &format!("{}.{name}", member.owner),
            )
        })
    }
}

fn declare_parameter(member: &Member, parameter: &PublicParameter) -> Result<String> {
    let PublicParameter { ty, name, default } = parameter;
    let ty = ty.clone().or_else(|| member.find_parameter(name).map(get_parameter_type));
    let ty = ty.with_context(|| format!("`{name}` is no C parameter, so it needs a type"))?;
    let default = default.as_ref().map(|value| format!(" = {value}"));
    Ok(format!("{ty} {name}{}", default.unwrap_or_default()))
}

/// The constructor that takes ownership of a handle, and the property that passes it to C.
fn declare_handle_members(Handle { name, .. }: &Handle, members: &[&Member]) -> String {
    let eager = members.iter().filter(|it| matches!(it.options.storage, Some(Storage::Eager)));
    let body = eager.map(|Member { name, .. }| format!("{name} = Fetch{name}();\n")).collect();
    let head = format!("internal {}({name} raw) : base(raw.Id)", type_name(name));
    format!("{}\ninternal {name} Raw => new {name}(Id);\n", block(&head, &[body]))
}

fn declare_free(Handle { name, .. }: &Handle, member: &Member) -> String {
    let call = format!("Native.{}(new {name}(id))", member.function.name);
    format!("private protected override int Free(int id) => {call};\n")
}
