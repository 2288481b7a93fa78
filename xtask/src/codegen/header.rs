//! The C header. cbindgen writes each declaration; the model orders and documents them.

use anyhow::{Context, Error, Result};
use cbindgen::ir::{self, Documentation, ItemContainer};
use cbindgen::{Bindings, Config};

use super::model::{Api, Constant, Function, Parameter, Role, Struct, Topic};
use super::{Files, NOTICE};
use crate::root;

pub const PATH: &str = "include/tilewright.h";

/// The columns of a comment, after its `// `.
const COMMENT_WIDTH: usize = 107;

const HANDLES_INTRODUCTION: &str = "A handle is a checked id for an object in the library. Pass each one that a function gives you \
     to the _free function of its type.";

pub fn emit(api: &Api) -> Result<Files> {
    let config = Config::from_file(root().join("cbindgen.toml")).map_err(Error::msg)?;
    let builder = cbindgen::Builder::new().with_config(config.clone());
    let mut writer = Writer::new(api, builder.with_src(root().join("src/capi/mod.rs")).generate()?);

    let mut body = format!("\n// Contents\n{}", list_topics(api));
    body += "\n#ifdef __cplusplus\nextern \"C\" {\n#endif\n";
    writer.write_type("TwStatus")?;
    writer.write_heading("Handles", HANDLES_INTRODUCTION);
    api.handles.iter().try_for_each(|handle| writer.write_type(&handle.name))?;
    api.topics.iter().try_for_each(|topic| writer.write_topic(topic))?;
    body += &writer.text;
    body += "\n#ifdef __cplusplus\n}  // extern \"C\"\n#endif";

    let autogen_warning = Some(format!("/* {NOTICE} */"));
    writer.bindings.config = Config { after_includes: Some(body), autogen_warning, ..config };
    Ok(vec![(PATH.into(), writer.render()?)])
}

fn list_topics(api: &Api) -> String {
    api.topics.iter().map(|topic| format!("//   {}\n", topic.title)).collect()
}

struct Writer<'a> {
    api: &'a Api,
    /// Holds only the declaration that is being written.
    bindings: Bindings,
    /// cbindgen's declarations that have not been written yet.
    constants: Vec<ir::Constant>,
    items: Vec<ItemContainer>,
    functions: Vec<ir::Function>,
    text: String,
}

impl<'a> Writer<'a> {
    fn new(api: &'a Api, mut bindings: Bindings) -> Self {
        let config = &mut bindings.config;
        (config.header, config.include_guard, config.sys_includes) = (None, None, Vec::new());
        Self {
            api,
            constants: std::mem::take(&mut bindings.constants),
            items: std::mem::take(&mut bindings.items),
            functions: std::mem::take(&mut bindings.functions),
            bindings,
            text: String::new(),
        }
    }

    fn write_topic(&mut self, Topic { module, title, introduction }: &Topic) -> Result<()> {
        let api = self.api;
        self.write_heading(title, introduction);
        for constant in api.constants.iter().filter(|item| item.module == *module) {
            self.write_constant(constant)?;
        }
        for item in api.structs.iter().filter(|item| item.module == *module) {
            self.write_type(&item.name)?;
        }
        let mut functions = api.functions.iter().filter(|item| item.module == *module);
        functions.try_for_each(|function| self.write_function(function))
    }

    fn write_heading(&mut self, title: &str, introduction: &str) {
        let rule = format!("// {}\n", "=".repeat(COMMENT_WIDTH));
        let lines = wrap_paragraphs(&format!("{title}\n{introduction}"));
        let comment: String = lines.iter().map(|line| format!("//{line}\n")).collect();
        self.text += &format!("\n{rule}{comment}{rule}");
    }

    fn write_constant(&mut self, constant: &Constant) -> Result<()> {
        let index = self.constants.iter().position(|it| it.export_name == constant.name);
        let index = index.with_context(|| format!("cbindgen omitted {}", constant.name))?;
        let mut declaration = self.constants.swap_remove(index);
        declaration.documentation.doc_comment = wrap_paragraphs(&constant.docs);
        self.bindings.constants.push(declaration);
        self.flush()
    }

    /// Writes a type, after the structs that it contains, unless it has been written already.
    fn write_type(&mut self, name: &str) -> Result<()> {
        let Some(index) = self.items.iter().position(|it| it.deref().export_name() == name) else {
            return Ok(());
        };
        let mut item = self.items.swap_remove(index);
        if let ItemContainer::Struct(declaration) = &mut item
            && let Some(Struct { docs, fields, .. }) = self.api.find_struct(name)
        {
            declaration.documentation.doc_comment = wrap_paragraphs(docs);
            for (declared, field) in declaration.fields.iter_mut().zip(fields) {
                self.write_type(field.ty.c_name())?;
                let element = field.ty.rust_name();
                declared.ty = load_type(&match field.array_length {
                    Some(length) => format!("[{element}; {length}]"),
                    None => element.into(),
                })?;
                let docs = self.api.describe_value(&field.docs, &field.ty);
                declared.documentation.doc_comment = wrap_paragraphs(&docs);
            }
        }
        self.bindings.items.push(item);
        self.flush()
    }

    fn write_function(&mut self, function: &Function) -> Result<()> {
        let index = self.functions.iter().position(|it| it.path.name() == function.name);
        let index = index.with_context(|| format!("cbindgen omitted {}", function.name))?;
        let mut declaration = self.functions.swap_remove(index);
        for (argument, Parameter { role, ty, .. }) in
            declaration.args.iter_mut().zip(&function.parameters)
        {
            self.write_type(ty.c_name())?;
            // The Rust signature's type aliases are for the model. C gets the types that they name.
            let pointer = if role.is_output() { "*mut" } else { "*const" };
            let pointer = if role.is_pointer() { pointer } else { "" };
            argument.ty = load_type(&format!("{pointer} {}", ty.rust_name()))?;
        }
        declaration.documentation = document_function(self.api, function);
        self.bindings.functions.push(declaration);
        self.flush()
    }

    fn flush(&mut self) -> Result<()> {
        self.text += &format!("\n{}\n", self.render()?.trim());
        self.bindings.constants.clear();
        self.bindings.items.clear();
        self.bindings.functions.clear();
        Ok(())
    }

    fn render(&self) -> Result<String> {
        let mut bytes = Vec::new();
        self.bindings.write(&mut bytes);
        Ok(String::from_utf8(bytes)?)
    }
}

fn load_type(rust: &str) -> Result<ir::Type> {
    let loaded = ir::Type::load(&syn::parse_str(rust)?).map_err(Error::msg)?;
    loaded.with_context(|| format!("`{rust}` has no C type"))
}

/// The description, then Doxygen's `@param` for each parameter. Neighbours may share one.
fn document_function(api: &Api, function: &Function) -> Documentation {
    let mut lines = wrap_paragraphs(&function.docs);
    for group in function.parameters.chunk_by(|a, b| a.docs == b.docs && a.role == b.role) {
        let Parameter { docs, role, ty, .. } = &group[0];
        let names: Vec<_> = group.iter().map(|parameter| parameter.name.as_str()).collect();
        let direction = if role.is_output() { "out" } else { "in" };
        let docs = match (role, api.enum_of(ty)) {
            (Role::Value | Role::Output, _) | (_, None) => api.describe_value(docs, ty),
            (_, Some(item)) => format!("{docs} Each is a {} constant.", item.prefix),
        };
        let text = format!("@param[{direction}] {} {docs}", names.join(","));
        let options = textwrap::Options::new(COMMENT_WIDTH).subsequent_indent("    ");
        lines.extend(textwrap::wrap(&text, options).iter().map(|line| format!(" {line}")));
    }
    Documentation { doc_comment: lines }
}

/// The lines of a comment, each without its `//`.
fn wrap_paragraphs(docs: &str) -> Vec<String> {
    let text = textwrap::fill(&docs.trim().replace('\n', "\n\n"), COMMENT_WIDTH - 2);
    text.lines().map(|line| format!(" {line}").trim_end().into()).collect()
}

#[test]
fn every_declaration_is_documented() {
    let api = Api::load().unwrap();
    let mut entries = Vec::new();
    entries.extend(api.topics.iter().map(|item| (item.module.clone(), &item.introduction)));
    entries.extend(api.constants.iter().map(|item| (item.name.clone(), &item.docs)));
    for Function { name, docs, parameters, .. } in &api.functions {
        entries.push((name.clone(), docs));
        entries.extend(parameters.iter().map(|it| (format!("{name}({})", it.name), &it.docs)));
    }
    entries.retain(|(_, docs)| docs.is_empty());
    assert!(entries.is_empty(), "these need docs in src/capi: {entries:#?}");
}
