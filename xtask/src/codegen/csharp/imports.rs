//! The P/Invoke declarations.

use super::names::{parameter_name, raw_type, scalar_type};
use super::syntax::{block, file};
use crate::codegen::model::{Api, Function, Parameter, Return};

/// iOS links the library statically.
const LIBRARY_NAME: &str = r#"#if UNITY_IOS && !UNITY_EDITOR
private const string DllName = "__Internal";
#else
private const string DllName = "tilewright";
#endif
"#;

const ATTRIBUTE: &str =
    "[DllImport(DllName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]";

pub fn emit_imports(api: &Api) -> String {
    let mut members = vec![LIBRARY_NAME.into()];
    members.extend(api.functions.iter().map(declare_import));
    let class = block("internal static unsafe partial class Native", &members);
    file(&["System.Runtime.InteropServices"], &[class])
}

fn declare_import(Function { name, parameters, returns, .. }: &Function) -> String {
    let declare_parameter = |Parameter { name, role, ty, .. }: &Parameter| {
        let pointer = if role.is_pointer() { "*" } else { "" };
        format!("{}{pointer} {}", raw_type(ty), parameter_name(name))
    };
    let parameters = Vec::from_iter(parameters.iter().map(declare_parameter)).join(", ");
    let returns = match *returns {
        Return::Status => "int",
        Return::Scalar(scalar) => scalar_type(scalar),
        Return::Text => "byte*",
    };
    format!("{ATTRIBUTE}\ninternal static extern {returns} {name}({parameters});\n")
}
