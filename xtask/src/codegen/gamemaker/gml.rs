//! Writes the GML wrappers of the exports, and a constructor for each struct that they return.

use anyhow::{Result, ensure};

use super::export::GmlParameter;
use super::tables::{self, CLASSES, HANDLE_CONSTRUCTORS, PUBLIC_NAMES, get_field_name, get_kind};
use super::{Export, Output, SCRIPT_DIRECTORY};
use crate::codegen::model::{Api, Field, Return, Role, Scalar, Struct, Type};
use crate::codegen::{Files, NOTICE};

/// How GML code reaches an export.
enum Visibility {
    /// Through `__tw_free_handle`.
    Destructor,
    /// As `__tw_NAME`, from the hand-written scripts.
    Private,
    Function(String),
    Method(String),
}

pub fn write_scripts(api: &Api, exports: &[Export], structs: &[&Struct]) -> Result<Files> {
    let mut hand_written = String::new();
    for entry in std::fs::read_dir(crate::root().join(SCRIPT_DIRECTORY))? {
        let path = entry?.path();
        if path.is_file() {
            hand_written += &std::fs::read_to_string(path)?;
        }
    }
    let exports: Vec<_> =
        exports.iter().map(|it| (it, get_visibility(it, &hand_written))).collect();
    let writer = Writer { api, exports: &exports };

    let mut functions = vec![write_destructor(&exports)];
    for (export, visibility) in &exports {
        if matches!(visibility, Visibility::Private | Visibility::Function(_)) {
            functions.push(writer.write_wrapper(export, visibility)?);
        }
    }
    let classes: Result<_> = CLASSES.iter().map(|class| writer.write_methods(class)).collect();
    // TwRect's constructor takes its fields, and is hand-written.
    let shapes = structs.iter().filter(|it| it.name != "TwRect").map(|it| writer.write_shape(it));
    let scripts = [
        ("tw_functions", "The wrappers of native functions, apart from methods.", functions),
        ("tw_methods", "The methods that each class inherits from the C API.", classes?),
        (
            "tw_shapes",
            "The fields of results, for Feather. A result is a plain struct of the same shape.",
            shapes.collect(),
        ),
    ];
    let create_file = |(name, summary, items): (&str, &str, Vec<String>)| {
        let text = format!("// {NOTICE}\n// {summary}\n\n{}", items.join("\n"));
        (format!("{SCRIPT_DIRECTORY}/generated/{name}.gml"), text)
    };
    Ok(scripts.map(create_file).into())
}

fn get_visibility(export: &Export, hand_written: &str) -> Visibility {
    let (name, receiver) = (&export.name, export.receiver.as_deref().unwrap_or_default());
    let method_name = name.strip_prefix(&format!("{}_", get_kind(receiver))).unwrap_or(name);
    let public_name = tables::find_entry(PUBLIC_NAMES, name);
    if method_name == "free" {
        Visibility::Destructor
    } else if export.is_helper || hand_written.contains(&format!("__tw_{name}(")) {
        Visibility::Private
    } else if CLASSES.iter().any(|class| class.0 == receiver) {
        Visibility::Method(public_name.unwrap_or(method_name).into())
    } else {
        Visibility::Function(public_name.map_or(format!("tw_{name}"), Into::into))
    }
}

fn write_destructor(exports: &[(&Export, Visibility)]) -> String {
    let write_case = |(export, _): &(&Export, Visibility)| {
        let (name, kind) = (&export.name, export.name.trim_end_matches("_free"));
        format!("        case \"{kind}\": __tw_native_{name}(_handle); break;\n")
    };
    let cases = exports.iter().filter(|it| matches!(it.1, Visibility::Destructor)).map(write_case);
    format!(
        "/// @ignore
/// @desc Frees a native object, unless it has been freed already.
/// @param {{String}} _kind
/// @param {{Real}} _handle
function __tw_free_handle(_kind, _handle) {{
    switch (_kind) {{
{}    }}
}}
",
        cases.collect::<String>()
    )
}

struct Writer<'a> {
    api: &'a Api,
    exports: &'a [(&'a Export, Visibility)],
}

impl Writer<'_> {
    fn write_methods(&self, &(handle, class, parent): &(&str, &str, &str)) -> Result<String> {
        let mut methods = Vec::new();
        for (export, visibility) in self.exports {
            if matches!(visibility, Visibility::Method(_))
                && export.receiver.as_deref() == Some(handle)
            {
                methods.push(indent(self.write_wrapper(export, visibility)?.lines()));
            }
        }
        let (kind, methods) = (get_kind(handle), methods.join("\n"));
        Ok(format!(
            "/// @ignore\n/// @desc The parent of {class}.\n\
             function __{handle}Methods() : {parent}(\"{kind}\") constructor {{\n{methods}}}\n"
        ))
    }

    fn write_wrapper(&self, export: &Export, visibility: &Visibility) -> Result<String> {
        let is_method = matches!(visibility, Visibility::Method(_));
        let is_public = !matches!(visibility, Visibility::Private);
        let mut lines = vec![match is_public {
            true => format!("/// @desc {}", self.translate_docs(&export.docs)),
            false => "/// @ignore".into(),
        }];
        let mut parameters = Vec::new();
        for parameter in &export.gml_parameters[usize::from(is_method)..] {
            let (name, default) =
                (&parameter.name, tables::find_default(&export.name, &parameter.name));
            let label = default.map_or(format!("_{name}"), |_| format!("[_{name}]"));
            lines.push(match is_public {
                true => {
                    let docs = self.describe_value(&parameter.docs, &parameter.ty);
                    format!("/// @param {{{}}} {label} {docs}", get_parameter_type(parameter))
                }
                false => format!("/// @param {{Any}} {label}"),
            });
            parameters.push(default.map_or(label, |value| format!("_{name} = {value}")));
        }
        if let Output::Array { ty, .. } = &export.output {
            let element = match ty.rust_name().strip_prefix('i') {
                _ if matches!(ty, Type::Struct(_)) => format!("a {}", ty.rust_name()),
                Some(bits) => format!("a buffer_s{bits}"),
                None => format!("a buffer_{}", ty.rust_name()),
            };
            lines.push(self.translate_docs(&format!(
                "/// @param {{Id.Buffer}} [_target] Receives {element} for each element, row by row. \
                 Without it, you get a new buffer to delete."
            )));
            parameters.push("_target = undefined".into());
        }

        let (mut body, return_type) = write_body(export, is_public, is_method)?;
        let output_docs = match &export.output {
            _ if !is_public => String::new(),
            Output::Value(ty @ Type::Enum { .. }) => self.describe_value(&export.output_docs, ty),
            Output::Bytes => "A new buffer, for you to save and delete.".into(),
            _ => capitalize(self.translate_docs(&export.output_docs)),
        };
        lines.extend(return_type.map(|name| format!("/// @returns {{{name}}} {output_docs}")));
        let parameters = parameters.join(", ");
        lines.push(match visibility {
            Visibility::Method(name) => format!("static {name} = function({parameters}) {{"),
            Visibility::Function(name) => format!("function {name}({parameters}) {{"),
            _ => format!("function __tw_{}({parameters}) {{", export.name),
        });
        if is_method {
            body = body.replace(&format!("_{}.__", export.gml_parameters[0].name), "self.__");
        }
        let head: String = lines.iter().map(|line| format!("{}\n", line.trim_end())).collect();
        Ok(format!("{head}{body}}}{}\n", if is_method { ";" } else { "" }))
    }

    fn write_shape(&self, item: &Struct) -> String {
        let write_field = |field: &Field| {
            let mut value = match (&field.ty, tables::find_default(&item.name, &field.name)) {
                (_, Some(default)) => default.into(),
                (Type::Struct(name), _) if name == "TwRect" => "tw_rect(0, 0, 0, 0)".into(),
                (Type::Struct(name), _) => format!("new {name}()"),
                (Type::Scalar(Scalar::U64), _) => "\"0\"".into(),
                _ => "0".to_owned(),
            };
            if field.array_length.is_some() {
                value = format!("[{value}]");
            }
            let docs = self.describe_value(&field.docs, &field.ty);
            format!(
                "    /// {docs}\n    self.{} = {value};\n",
                get_field_name(&item.name, &field.name)
            )
        };
        let fields: String = item.fields.iter().map(write_field).collect();
        let (name, docs) = (&item.name, self.translate_docs(&item.docs));
        format!("/// @desc {docs}\nfunction {name}() constructor {{\n{fields}}}\n")
    }

    fn describe_value(&self, docs: &str, ty: &Type) -> String {
        capitalize(self.translate_docs(&self.api.describe_value(docs, ty)))
    }

    /// Joins the lines, and gives each public function its GML name.
    fn translate_docs(&self, docs: &str) -> String {
        let docs = docs.split_whitespace().collect::<Vec<_>>().join(" ");
        let docs = self.exports.iter().fold(docs, |docs, (export, visibility)| {
            let c_name = format!("tw_{}()", export.name);
            match visibility {
                Visibility::Method(name) | Visibility::Function(name) => {
                    docs.replace(&c_name, &format!("{name}()"))
                }
                Visibility::Destructor => docs.replace(&c_name, "free()"),
                Visibility::Private => docs,
            }
        });
        tables::PHRASES.iter().fold(docs, |docs, (c_phrase, phrase)| docs.replace(c_phrase, phrase))
    }
}

/// The wrapper's statements, and the JSDoc type of what they return.
fn write_body(
    export: &Export,
    is_public: bool,
    is_method: bool,
) -> Result<(String, Option<String>)> {
    let arguments: Vec<_> = export.native_arguments.iter().map(|it| &*it.gml_expression).collect();
    let check = if export.output.is_json() { "__tw_parse_result" } else { "__tw_check_number" };
    let call = format!("{check}(__tw_native_{}({}))", export.name, arguments.join(", "));
    let mut statements = export.gml_statements.clone();
    if tables::WORLD_EDITS.contains(&&*export.name) {
        statements.push("_world.__revision += 1;".into());
    }
    let (result, return_type) = match &export.output {
        Output::None => {
            statements.push(format!("{call};"));
            let receiver = export.receiver.clone().filter(|_| is_method);
            ("self".into(), receiver.map(|handle| get_type_name(&Type::Handle(handle))))
        }
        Output::Value(ty @ Type::Handle(class)) if is_public => {
            let name = &export.name;
            ensure!(HANDLE_CONSTRUCTORS.contains(&&**class), "`tw_{name}` needs a GML wrapper");
            (format!("new {class}({call})"), Some(get_type_name(ty)))
        }
        Output::Value(Type::Flag) => (format!("{call} != 0"), Some("Bool".into())),
        Output::Value(Type::Handle(_)) | Output::Direct(Return::Scalar(_)) => {
            (call, Some("Real".into()))
        }
        Output::Value(Type::Scalar(Scalar::U64)) | Output::Direct(_) | Output::Text => {
            (call, Some("String".into()))
        }
        Output::Value(_) if export.is_helper => (call, Some("Any".into())),
        Output::Value(ty) => (call, Some(get_type_name(ty))),
        Output::List(ty) => (call, Some(format!("Array<{}>", get_type_name(ty)))),
        Output::Bytes => (format!("__tw_read_output({call}, undefined)"), Some("Id.Buffer".into())),
        Output::Array { .. } => {
            (format!("__tw_read_output({call}, _target)"), Some("Id.Buffer".into()))
        }
    };
    statements.extend(return_type.as_ref().map(|_| format!("return {result};")));
    Ok((indent(statements.iter().map(String::as_str)), return_type))
}

fn get_parameter_type(parameter: &GmlParameter) -> String {
    match (parameter.role, &parameter.ty) {
        (Role::InputText, _) => "String".into(),
        (Role::InputArray | Role::InputUncounted, ty) => format!("Array<{}>", get_type_name(ty)),
        (_, Type::Scalar(Scalar::U64)) => "Real|String".into(),
        (_, ty) => get_type_name(ty),
    }
}

fn get_type_name(ty: &Type) -> String {
    match ty {
        Type::Handle(name) | Type::Struct(name) => {
            let class = CLASSES.iter().find(|class| class.0 == name);
            format!("Struct.{}", class.map_or(&**name, |class| class.1))
        }
        Type::Flag => "Bool".into(),
        Type::Scalar(_) | Type::Enum { .. } => "Real".into(),
    }
}

fn capitalize(mut text: String) -> String {
    text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    text
}

fn indent<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(|line| format!("    {line}\n")).collect()
}
