//! The record of the C ABI, which a release may add to but never change.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use xshell::Shell;

use super::model::{Api, Field, Function, Parameter, Return};

const PATH: &str = "tests/ship/abi.txt";

/// Adds the new declarations to the record.
pub fn record(sh: &Shell) -> Result<()> {
    let declarations = list_declarations(&Api::load()?);
    find_additions(&declarations)?;
    Ok(sh.write_file(PATH, declarations.into_iter().map(|line| line + "\n").collect::<String>())?)
}

/// The declarations that are not in the record. It is an error if a recorded one is missing.
fn find_additions(declarations: &BTreeSet<String>) -> Result<Vec<String>> {
    let record = std::fs::read_to_string(crate::root().join(PATH))?;
    let recorded: BTreeSet<_> = record.lines().map(String::from).collect();
    let missing: Vec<_> = recorded.difference(declarations).collect();
    ensure!(missing.is_empty(), "changing or removing these breaks programs: {missing:#?}");
    Ok(declarations.difference(&recorded).cloned().collect())
}

/// Each constant, type and function as one line of C.
fn list_declarations(api: &Api) -> BTreeSet<String> {
    let constants = api.constants.iter().filter(|constant| constant.name != "TW_ABI_VERSION");
    let mut lines = BTreeSet::from(["typedef int32_t TwStatus;".into()]);
    lines.extend(constants.map(|item| format!("#define {} {}", item.name, item.value)));
    let declare_struct = |name, fields: &str| format!("typedef struct {{ {fields}}} {name};");
    lines.extend(api.handles.iter().map(|item| declare_struct(&item.name, "uint32_t id; ")));
    for item in &api.structs {
        let fields: String = item.fields.iter().map(declare_field).collect();
        lines.insert(declare_struct(&item.name, &fields));
    }
    lines.extend(api.functions.iter().map(declare_function));
    lines
}

fn declare_field(Field { name, ty, array_length, .. }: &Field) -> String {
    let length = array_length.map(|length| format!("[{length}]")).unwrap_or_default();
    format!("{} {name}{length}; ", ty.c_name())
}

fn declare_function(Function { name, parameters, returns, .. }: &Function) -> String {
    let parameters: Vec<_> = parameters.iter().map(declare_parameter).collect();
    let parameters = if parameters.is_empty() { "void".into() } else { parameters.join(", ") };
    match returns {
        Return::Status => format!("TwStatus {name}({parameters});"),
        Return::Scalar(scalar) => format!("{} {name}({parameters});", scalar.c_name()),
        Return::Text => format!("const char *{name}({parameters});"),
    }
}

fn declare_parameter(Parameter { name, role, ty, .. }: &Parameter) -> String {
    match ty.c_name() {
        ty if role.is_output() => format!("{ty} *{name}"),
        ty if role.is_pointer() => format!("const {ty} *{name}"),
        ty => format!("{ty} {name}"),
    }
}

#[test]
fn the_api_matches_the_record() {
    let additions = find_additions(&list_declarations(&Api::load().unwrap())).unwrap();
    assert!(additions.is_empty(), "run `cargo xtask record abi` to add {additions:#?}");
}

/// A C compiler checks the model against the header: every prototype, value, size and offset.
#[cfg(unix)]
#[test]
fn a_c_compiler_agrees_with_the_model() {
    let api = Api::load().unwrap();
    let mut source = format!("#include \"{}\"\n", super::header::PATH);
    source.extend(api.functions.iter().map(|function| declare_function(function) + "\n"));
    let mut conditions = Vec::new();
    conditions.extend(api.constants.iter().map(|item| format!("{} == {}", item.name, item.value)));
    for super::model::Struct { name, fields, layout, size_on_i386, .. } in &api.structs {
        let size = format!("sizeof(void *) == 4 ? {size_on_i386} : {}", layout.size);
        conditions.push(format!("sizeof({name}) == ({size})"));
        for field in fields {
            conditions.push(format!("offsetof({name}, {}) == {}", field.name, field.offset));
        }
    }
    source.extend(conditions.iter().map(|it| format!("_Static_assert({it}, \"{it}\");\n")));
    let sh = crate::tools::create_shell().unwrap();
    let targets = if cfg!(target_arch = "x86_64") { &[None, Some("-m32")][..] } else { &[None] };
    for &target in targets {
        let compile = xshell::cmd!(sh, "cc {target...} -ffreestanding -fsyntax-only -I. -x c -");
        compile.stdin(&source).run().unwrap();
    }
}
