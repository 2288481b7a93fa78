//! The table of functions, handles and structs for the `calls` fuzz target.

use anyhow::Result;

use super::model::{Api, Function, Return, Role, Type};
use super::{Files, NOTICE};

const PATH: &str = "tests/fuzz/targets/generated/api.rs";

pub fn emit(api: &Api) -> Result<Files> {
    let mut text = format!("// {NOTICE}\n\nfunctions! {{\n");
    for function in api.functions.iter().filter(|function| function.returns == Return::Status) {
        let arguments = function.parameters.iter().map(|parameter| match parameter.role {
            Role::Input => "draw_input()".into(),
            Role::InputText => "draw_text()".into(),
            Role::InputArray | Role::InputUncounted => "draw_array()".into(),
            role if role.is_output() => "draw_output()".into(),
            _ => draw_value(api, &parameter.ty),
        });
        text += &format!("    {}({})\n", function.name, Vec::from_iter(arguments).join(", "));
    }
    text += "}\n\nhandles! {\n";
    for handle in &api.handles {
        let is_destructor = |function: &&Function| {
            function.name.ends_with("_free") && function.parameters[0].ty.c_name() == handle.name
        };
        let destructor = api.functions.iter().find(is_destructor);
        let destructor =
            destructor.ok_or_else(|| anyhow::anyhow!("{} has no _free", handle.name))?;
        text += &format!("    {} {}\n", handle.name, destructor.name);
    }
    text += "}\n\nstructs! {\n";
    for item in &api.structs {
        let fields =
            item.fields.iter().map(|it| format!("{}: {}", it.name, draw_value(api, &it.ty)));
        text += &format!("    {} {{ {} }}\n", item.name, Vec::from_iter(fields).join(", "));
    }
    Ok(vec![(PATH.into(), text + "}\n")])
}

/// The method of the target's `Host` that draws a value of type `ty`.
fn draw_value(api: &Api, ty: &Type) -> String {
    match api.enum_of(ty) {
        Some(item) => {
            format!("draw_member(&{:?})", Vec::from_iter(api.enum_members(item).map(|it| it.value)))
        }
        None => "draw_value()".into(),
    }
}
