//! The body of a wrapper: it converts and pins the arguments, calls C, and converts the result.

use anyhow::{Result, ensure};
use heck::ToLowerCamelCase;

use super::members::Member;
use crate::codegen::csharp::names::{public_type, raw_type, type_name};
use crate::codegen::csharp::syntax::block;
use crate::codegen::model::{Parameter, Role, Type};

#[derive(Default)]
pub struct Call {
    /// The statements before the call.
    prologue: String,
    /// The `fixed` clauses around the call.
    pins: String,
    arguments: Vec<String>,
    /// The length of the latest array, for the `Count` parameter that follows it.
    length: String,
    /// The statements after the call.
    epilogue: String,
    /// The wrapper's return type and the expression that it returns.
    result: Option<(String, String)>,
    is_list: bool,
}

/// The C# type of an input or of a caller's buffer.
pub fn get_parameter_type(Parameter { role, ty, is_nullable, .. }: &Parameter) -> String {
    let name = get_value_type(ty);
    match role {
        Role::InputText => "string".into(),
        Role::InputArray | Role::InputUncounted => format!("ReadOnlySpan<{name}>"),
        Role::OutputBuffer(_) => format!("Span<{name}>"),
        _ if *is_nullable => format!("{name}?"),
        _ => name.into(),
    }
}

fn get_value_type(ty: &Type) -> &str {
    if let Type::Handle(name) = ty { type_name(name) } else { public_type(ty) }
}

impl Call {
    pub fn new(member: &Member) -> Result<Self> {
        let mut call = Self::default();
        let precondition = &member.options.precondition;
        call.prologue.extend(precondition.iter().map(|statement| format!("{statement};\n")));
        for parameter in &member.function.parameters {
            ensure!(
                parameter.role != Role::InputUncounted || precondition.is_some(),
                "`{}` has no count, so it needs a precondition that checks its length",
                parameter.name
            );
            let argument = match parameter.role {
                Role::Count => format!("(nuint){}", call.length),
                Role::Total => "&total".into(),
                Role::Output | Role::OutputList | Role::OutputText => {
                    call.receive_result(member, parameter)?
                }
                _ => call.pass_input(parameter, &member.get_argument(parameter)),
            };
            call.arguments.push(argument);
        }
        Ok(call)
    }

    pub fn get_return_type(&self) -> &str {
        self.result.as_ref().map_or("void", |(ty, _)| ty)
    }

    pub fn format_body(&self, function_name: &str) -> String {
        let Self { prologue, pins, epilogue, .. } = self;
        let call = format!("Native.{function_name}({})", self.arguments.join(", "));
        let statement = if self.is_list {
            let attempt = block("do", &[format!("{pins}status = {call};\n")]);
            format!("{attempt}while (Interop.ResizeList(ref items, status, total));\n")
        } else {
            format!("{pins}Interop.Check({call});\n")
        };
        let result = self.result.as_ref().map(|(_, value)| format!("return {value};\n"));
        format!("{prologue}{statement}{epilogue}{}", result.unwrap_or_default())
    }

    /// Returns the argument that passes the C# expression `value`.
    fn pass_input(&mut self, parameter: &Parameter, value: &str) -> String {
        let Parameter { role, ty, is_nullable, .. } = parameter;
        let (name, raw) = (parameter.name.to_lower_camel_case(), raw_type(ty));
        match (role, ty) {
            (Role::Receiver | Role::Value, Type::Handle(_)) => {
                // Only the id crosses to C, so the finalizer could otherwise run during the call.
                self.epilogue += &format!("GC.KeepAlive({value});\n");
                match value {
                    "this" => "Raw".into(),
                    _ => {
                        format!("({value} ?? throw new ArgumentNullException(nameof({value}))).Raw")
                    }
                }
            }
            (Role::Value, Type::Flag) => format!("{value} ? 1u : 0u"),
            (Role::Value, _) if public_type(ty) == raw => value.into(),
            (Role::Value, _) => format!("({raw}){value}"),
            (Role::Input, _) if *is_nullable => {
                self.prologue += &format!("{raw} {name}Copy = {value}.GetValueOrDefault();\n");
                format!("{value}.HasValue ? &{name}Copy : null")
            }
            (Role::Input, _) => {
                self.prologue += &format!("{raw} {name}Copy = {value};\n");
                format!("&{name}Copy")
            }
            (Role::InputText, _) => {
                let null_case = is_nullable.then(|| format!("{value} == null ? null : "));
                let encoded = format!("Interop.ToUtf8({value}, nameof({value}))");
                self.prologue +=
                    &format!("byte[] {name}Utf8 = {}{encoded};\n", null_case.unwrap_or_default());
                self.pin(&name, raw, &format!("{name}Utf8"))
            }
            (Role::InputArray, _) => {
                // An empty span pins as NULL, which C would report in place of the wrong length.
                self.prologue += &format!("{raw} {name}Empty;\n");
                format!("{value}.IsEmpty ? &{name}Empty : {}", self.pin(&name, raw, value))
            }
            _ => self.pin(&name, raw, value),
        }
    }

    /// Returns the argument that points to the C# array or span `array`.
    fn pin(&mut self, name: &str, element_type: &str, array: &str) -> String {
        self.pins += &format!("fixed (void* {name}Pointer = {array}) ");
        self.length = format!("{array}.Length");
        format!("({element_type}*){name}Pointer")
    }

    /// Returns the argument that points to the local variable which receives the result.
    fn receive_result(&mut self, member: &Member, parameter: &Parameter) -> Result<String> {
        ensure!(self.result.is_none(), "`{}` is a second result", parameter.name);
        let (ty, raw) = (get_value_type(&parameter.ty), raw_type(&parameter.ty));
        if parameter.role == Role::Output {
            self.prologue += &format!("{raw} result;\n");
            let initializer = member.options.initializer.as_ref().map(|it| format!(" {{ {it} }}"));
            let (ty, value) = match parameter.ty {
                Type::Handle(_) if member.name == member.owner => (raw, "result".into()),
                Type::Handle(_) => {
                    (ty, format!("new {ty}(result){}", initializer.unwrap_or_default()))
                }
                Type::Flag => (ty, "result != 0".into()),
                _ if ty == raw => (ty, "result".into()),
                _ => (ty, format!("({ty})result")),
            };
            self.result = Some((ty.into(), value));
            return Ok("&result".into());
        }
        let items = match &member.options.capacity {
            Some(capacity) => format!("new {ty}[{capacity}]"),
            None => format!("Array.Empty<{ty}>()"),
        };
        self.prologue += &format!("{ty}[] items = {items};\nnuint total = 0;\nint status;\n");
        self.is_list = true;
        self.result = Some(match parameter.role {
            Role::OutputText => ("string".into(), "Interop.FromUtf8(items)".into()),
            _ => (format!("{ty}[]"), "items".into()),
        });
        Ok(self.pin("items", raw, "items"))
    }
}
