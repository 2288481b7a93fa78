//! Writes the native exports, and the JSON form of the structs that they return.

use super::tables::get_field_name;
use super::{Export, Output, STATUS_SCALE};
use crate::codegen::NOTICE;
use crate::codegen::model::{Return, Struct, Type};

pub fn write_exports(exports: &[Export], structs: &[&Struct]) -> String {
    let header = format!(
        "//! {NOTICE}
//!
//! Safety: GameMaker passes what the `.yy` declares, and every other pointer that reaches the C API
//! is a reference or a slice with its length.

#![allow(unsafe_op_in_unsafe_fn, clippy::all, reason = \"generated calls to C functions\")]

use std::ffi::c_char;
use std::ptr::null;

use tilewright::capi::*;

use crate::arguments::*;
use crate::calls::*;
use crate::helpers;
use crate::json::{{WriteJson, write_object}};
use crate::results::{{Result, return_json, return_number}};
use crate::staging::{{AlignedBytes, stage_output, take_input}};

pub const STATUS_SCALE: f64 = {STATUS_SCALE}.0;
"
    );
    let items =
        exports.iter().map(write_export).chain(structs.iter().copied().map(write_json_impl));
    items.fold(header, |text, item| text + "\n" + &item)
}

fn write_export(export: &Export) -> String {
    let get_type = |is_pointer| if is_pointer { "*const c_char" } else { "f64" };
    let arguments = export.native_arguments.iter();
    let parameters: Vec<_> =
        arguments.map(|it| format!("{}: {}", it.name, get_type(it.is_pointer))).collect();
    let is_json = export.output.is_json();
    let statements = export.rust_statements.iter().cloned().chain([write_result(export)]);
    format!(
        "#[unsafe(no_mangle)]\nunsafe extern \"C\" fn twgm_{}({}) -> {} {{\n    {}(|| {{\n{}    }})\n}}\n",
        export.name,
        parameters.join(", "),
        get_type(is_json),
        if is_json { "return_json" } else { "return_number" },
        statements.map(|line| format!("        {line}\n")).collect::<String>(),
    )
}

/// The expression that calls the function, and gives a `Result` of what the export returns.
fn write_result(export: &Export) -> String {
    let call = |outputs: &str| {
        let prefix = if export.is_helper { "helpers::" } else { "tw_" };
        let arguments = export.c_arguments.iter().map(String::as_str).chain([outputs]);
        let arguments: Vec<_> = arguments.filter(|it| !it.is_empty()).collect();
        format!("{prefix}{}({})", export.name, arguments.join(", "))
    };
    let call_through =
        |reader: &str, outputs: &str| format!("{reader}|{outputs}| {})", call(outputs));
    let list_outputs = "out, out_count, out_total";
    let result = match &export.output {
        _ if export.is_helper => call(""),
        Output::None => format!("check_status({})", call("")),
        Output::Direct(Return::Text) => {
            format!("Ok(borrow_text({}, \"text\")?.to_string_lossy().into_owned())", call(""))
        }
        Output::Direct(_) => format!("Ok({})", call("")),
        Output::Value(_) => call_through("read_value(", "out"),
        Output::Text => call_through("read_text(", list_outputs),
        Output::List(_) => call_through("read_list(", list_outputs),
        Output::Bytes => {
            format!("AlignedBytes::copy_from(&{}?)", call_through("read_list(", list_outputs))
        }
        Output::Array { count, .. } => {
            call_through(&format!("read_array({count}, "), "out, out_count")
        }
    };
    match &export.output {
        output if output.is_json() => result,
        Output::None => format!("{result}.map(|()| 0.0)"),
        Output::Value(Type::Handle(_)) => format!("{result}.map(|handle| handle.id.into())"),
        Output::Bytes | Output::Array { .. } => format!("{result}.map(stage_output)"),
        _ => format!("{result}.map(f64::from)"),
    }
}

fn write_json_impl(item: &Struct) -> String {
    let write_field =
        |name: &str| format!("(\"{}\", &self.{name})", get_field_name(&item.name, name));
    let fields: Vec<_> = item.fields.iter().map(|field| write_field(&field.name)).collect();
    format!(
        "impl WriteJson for {} {{
    fn write_json(&self, json: &mut Vec<u8>) {{
        write_object(json, &[{}]);
    }}
}}
",
        item.name,
        fields.join(", ")
    )
}
