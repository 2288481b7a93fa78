//! Builds the [`Api`] from the Rust declarations in src/capi. Comments never determine a type.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use heck::ToSnakeCase;
use syn::{Expr, ExprLit, FnArg, GenericArgument, Item, Lit, Pat, PathArguments, ReturnType, UnOp};

use super::docs::{read_docs, split_parameter_docs};
use super::model::*;

impl Api {
    /// Parses the modules of src/capi, in the order that mod.rs declares them.
    pub fn load() -> Result<Self> {
        let parse_module = |name: &str| -> Result<syn::File> {
            let path = crate::root().join(format!("src/capi/{name}.rs"));
            let text = std::fs::read_to_string(&path).with_context(|| format!("reading {path:?}"));
            syn::parse_file(&text?).with_context(|| format!("parsing {path:?}"))
        };
        let mut modules = Vec::new();
        for item in parse_module("mod")?.items {
            if let Item::Mod(module) = item {
                let name = module.ident.to_string();
                modules.push((name.clone(), parse_module(&name)?));
            }
        }
        parse_modules(&modules)
    }
}

fn parse_modules(modules: &[(String, syn::File)]) -> Result<Api> {
    let items: Vec<_> = (modules.iter())
        .flat_map(|(module, file)| file.items.iter().map(move |item| (module.as_str(), item)))
        .filter(|(_, item)| is_exported(item))
        .collect();
    let mut parser = Parser::default();
    items.iter().for_each(|(module, item)| parser.declare(module, item));
    for (module, item) in &items {
        parser.define(module, item).with_context(|| format!("in src/capi/{module}.rs"))?;
    }
    let mut api = parser.api;
    for (module, file) in modules {
        if items.iter().any(|(owner, item)| owner == module && !matches!(item, Item::Type(_))) {
            let docs = read_docs(&file.attrs);
            let (title, introduction) = docs.split_once('\n').unwrap_or((&docs, ""));
            let (title, introduction) = (title.trim_end_matches('.').into(), introduction.into());
            api.topics.push(Topic { module: module.clone(), title, introduction });
        }
    }
    api.structs.sort_by_key(|item| modules.iter().position(|(module, _)| *module == item.module));
    Ok(api)
}

fn is_exported(item: &Item) -> bool {
    match item {
        Item::Const(item) => item.ident.to_string().starts_with("TW_"),
        Item::Struct(item) => item.ident.to_string().starts_with("Tw"),
        Item::Type(item) => item.ident.to_string().starts_with("Tw"),
        Item::Fn(item) => item.sig.abi.is_some(),
        _ => false,
    }
}

#[derive(Default)]
struct Parser<'a> {
    api: Api,
    aliases: BTreeMap<String, &'a syn::ItemType>,
    structs: BTreeMap<String, (&'a str, &'a syn::ItemStruct)>,
    /// The names of the constants of each type.
    constants: BTreeMap<String, BTreeSet<String>>,
}

/// A parameter's type, before its neighbours determine its [`Role`].
#[derive(Clone, Copy, PartialEq)]
enum Passing {
    Value,
    ConstPointer,
    MutPointer(Extent),
}

impl<'a> Parser<'a> {
    /// The first pass, which records names so that declarations may come in any order.
    fn declare(&mut self, module: &'a str, item: &'a Item) {
        match item {
            Item::Type(item) => drop(self.aliases.insert(item.ident.to_string(), item)),
            Item::Struct(item) => drop(self.structs.insert(item.ident.to_string(), (module, item))),
            Item::Const(item) => {
                let names = self.constants.entry(split_path(&item.ty).0).or_default();
                names.insert(item.ident.to_string());
            }
            _ => {}
        }
    }

    fn define(&mut self, module: &str, item: &Item) -> Result<()> {
        match item {
            Item::Const(item) => self.define_constant(module, item).context(item.ident.to_string()),
            Item::Type(item) => self.define_enum(item).context(item.ident.to_string()),
            Item::Struct(item) => self.define_struct(&item.ident.to_string()),
            Item::Fn(item) => {
                self.define_function(module, item).context(item.sig.ident.to_string())
            }
            _ => Ok(()),
        }
    }

    fn define_constant(&mut self, module: &str, item: &syn::ItemConst) -> Result<()> {
        self.api.constants.push(Constant {
            name: item.ident.to_string(),
            docs: read_docs(&item.attrs),
            module: module.into(),
            value: parse_integer(&item.expr)?,
            ty: self.resolve_type(&item.ty)?,
        });
        Ok(())
    }

    fn define_enum(&mut self, item: &syn::ItemType) -> Result<()> {
        if let Type::Enum { name, repr } = self.resolve_name(item.ident.to_string(), None)? {
            let members = &self.constants[&name];
            let first = members.first().context("the enum has no constants")?;
            let mut prefixes = first.rmatch_indices('_').map(|(index, _)| &first[..=index]);
            let prefix = prefixes.find(|prefix| members.iter().all(|it| it.starts_with(prefix)));
            let prefix = prefix.filter(|&prefix| prefix != "TW_");
            let prefix = prefix.context("its constants must share a prefix such as TW_EDGE_")?;
            let docs = read_docs(&item.attrs);
            self.api.enums.push(Enum { name, docs, prefix: prefix.into(), repr });
        }
        Ok(())
    }

    /// Defines a struct after the structs in its fields, unless it is defined already.
    fn define_struct(&mut self, name: &str) -> Result<()> {
        let (module, item) = self.structs[name];
        let (name, docs) = (name.to_owned(), read_docs(&item.attrs));
        if is_handle(item) {
            self.api.handles.push(Handle { name, docs });
        } else if self.api.find_struct(&name).is_none() {
            let (fields, layout, size_on_i386) = self.lay_out_fields(item).context(name.clone())?;
            self.api.structs.push(Struct {
                name,
                docs,
                module: module.into(),
                fields,
                layout,
                size_on_i386,
            });
        }
        Ok(())
    }

    /// Returns the fields, the struct's layout, and its size on i386.
    fn lay_out_fields(&mut self, item: &syn::ItemStruct) -> Result<(Vec<Field>, Layout, usize)> {
        let (mut fields, mut size, mut alignment) = (Vec::new(), 0usize, 1);
        for field in &item.fields {
            let name = field.ident.as_ref().context("fields must have names")?.to_string();
            let (element, array_length) = match &field.ty {
                syn::Type::Array(array) => {
                    (&*array.elem, Some(parse_integer(&array.len)? as usize))
                }
                other => (other, None),
            };
            let ty = self.resolve_type(element).context(name.clone())?;
            if let Type::Struct(name) = &ty {
                self.define_struct(name)?;
            }
            let layout = self.api.layout_of(&ty).context("a field cannot be a size_t")?;
            let offset = size.next_multiple_of(layout.alignment);
            let nested = self.api.find_struct(ty.c_name());
            ensure!(
                offset == size.next_multiple_of(layout.alignment.min(4))
                    && nested.is_none_or(|nested| nested.size_on_i386 == layout.size),
                "the padding around `{name}` differs between 32-bit and 64-bit targets: put 8-byte \
                 fields first"
            );
            size = offset + layout.size * array_length.unwrap_or(1);
            alignment = alignment.max(layout.alignment);
            fields.push(Field { name, docs: read_docs(&field.attrs), ty, array_length, offset });
        }
        let layout = Layout { size: size.next_multiple_of(alignment), alignment };
        Ok((fields, layout, size.next_multiple_of(alignment.min(4))))
    }

    fn define_function(&mut self, module: &str, item: &syn::ItemFn) -> Result<()> {
        let (docs, mut parameter_docs) = split_parameter_docs(&read_docs(&item.attrs));
        let inputs = item.sig.inputs.iter().map(|input| self.parse_parameter(input));
        let (mut parameters, passing): (Vec<_>, Vec<_>) = inputs.collect::<Result<_>>()?;
        assign_roles(&mut parameters, &passing)?;
        for index in 0..parameters.len() {
            let written = parameter_docs.remove(&parameters[index].name);
            parameters[index].docs = written.unwrap_or_else(|| default_docs(&parameters, index));
        }
        let unknown: Vec<_> = parameter_docs.keys().collect();
        ensure!(unknown.is_empty(), "the docs describe {unknown:?}, which are not parameters");
        let returns = match &item.sig.output {
            ReturnType::Type(_, ty) if split_path(ty).0 == "TwStatus" => Return::Status,
            ReturnType::Type(_, ty) if matches!(**ty, syn::Type::Ptr(_)) => Return::Text,
            ReturnType::Type(_, ty) => {
                Return::Scalar(self.resolve_type(ty)?.scalar().context("it must return TwStatus")?)
            }
            ReturnType::Default => bail!("it must return TwStatus"),
        };
        let (name, module) = (item.sig.ident.to_string(), module.into());
        self.api.functions.push(Function { name, docs, module, parameters, returns });
        Ok(())
    }

    fn parse_parameter(&self, input: &FnArg) -> Result<(Parameter, Passing)> {
        let FnArg::Typed(input) = input else { bail!("it cannot take `self`") };
        let Pat::Ident(pattern) = &*input.pat else { bail!("parameters must have names") };
        let (declared, is_nullable) = match split_path(&input.ty) {
            (name, Some(pointer)) if name == "Nullable" => (pointer, true),
            _ => (&*input.ty, false),
        };
        let (alias, argument) = split_path(declared);
        let (element, passing) = match (declared, alias.as_str(), argument) {
            (_, "MapBuffer", Some(element)) => (element, Passing::MutPointer(Extent::Map)),
            (_, "RectBuffer", Some(element)) => (element, Passing::MutPointer(Extent::Rect)),
            (syn::Type::Ptr(pointer), ..) if pointer.mutability.is_some() => {
                (&*pointer.elem, Passing::MutPointer(Extent::Other))
            }
            (syn::Type::Ptr(pointer), ..) => (&*pointer.elem, Passing::ConstPointer),
            _ => (declared, Passing::Value),
        };
        let name = pattern.ident.to_string();
        let ty = self.resolve_type(element).context(name.clone())?;
        Ok((Parameter { name, docs: String::new(), role: Role::Value, ty, is_nullable }, passing))
    }

    fn resolve_type(&self, ty: &syn::Type) -> Result<Type> {
        let (name, argument) = split_path(ty);
        self.resolve_name(name, argument)
    }

    /// `argument` overrides the storage of an enum, as in `TwCell<u32>`.
    fn resolve_name(&self, name: String, argument: Option<&syn::Type>) -> Result<Type> {
        if let Some(scalar) = Scalar::from_rust_name(&name) {
            return Ok(Type::Scalar(scalar));
        }
        if let Some((_, item)) = self.structs.get(&name) {
            return Ok(if is_handle(item) { Type::Handle(name) } else { Type::Struct(name) });
        }
        let alias = self.aliases.get(&name);
        let alias = alias.with_context(|| format!("`{name}` is not a type of the C API"))?;
        let default = alias.generics.type_params().find_map(|parameter| parameter.default.as_ref());
        let target = self.resolve_type(argument.or(default).unwrap_or(&alias.ty))?;
        Ok(match target.scalar() {
            _ if name == "TwFlag" => Type::Flag,
            Some(repr) if name != "TwStatus" && self.constants.contains_key(&name) => {
                Type::Enum { name, repr }
            }
            _ => target,
        })
    }
}

fn assign_roles(parameters: &mut [Parameter], passing: &[Passing]) -> Result<()> {
    const TOTAL: Passing = Passing::MutPointer(Extent::Other);
    let is_size: Vec<_> = parameters.iter().map(|it| it.ty == Type::Scalar(Scalar::Size)).collect();
    let is_size_at = |index, kind| passing.get(index) == Some(&kind) && is_size[index];
    for (index, parameter) in parameters.iter_mut().enumerate() {
        let has_count = is_size_at(index + 1, Passing::Value);
        let has_total = has_count && is_size_at(index + 2, TOTAL);
        let follows_pointer = |gap| index >= gap && passing[index - gap] != Passing::Value;
        parameter.role = match (passing[index], &parameter.ty) {
            (Passing::Value, Type::Handle(_)) if index == 0 => Role::Receiver,
            (Passing::Value, Type::Struct(name)) => bail!("pass {name} as `*const {name}`"),
            (Passing::Value, _) if is_size[index] && follows_pointer(1) => Role::Count,
            (TOTAL, _) if is_size[index] && follows_pointer(2) && is_size[index - 1] => Role::Total,
            _ if is_size[index] => bail!("size_t is only for a pointer's `count` and `total`"),
            (Passing::Value, _) => Role::Value,
            (Passing::ConstPointer, _) if has_count => Role::InputArray,
            (Passing::ConstPointer, Type::Scalar(Scalar::Char)) => Role::InputText,
            (Passing::ConstPointer, Type::Struct(_)) => Role::Input,
            (Passing::ConstPointer, _) => Role::InputUncounted,
            (Passing::MutPointer(_), Type::Scalar(Scalar::Char)) if has_total => Role::OutputText,
            (Passing::MutPointer(_), _) if has_total => Role::OutputList,
            (Passing::MutPointer(extent), _) if has_count => Role::OutputBuffer(extent),
            (Passing::MutPointer(_), _) => Role::Output,
        };
    }
    Ok(())
}

/// The docs of a parameter that follows one of the API's conventions, or "" for any other.
fn default_docs(parameters: &[Parameter], index: usize) -> String {
    let Parameter { role, ty, .. } = &parameters[index];
    let describe = |handle: &str| handle["Tw".len()..].to_snake_case().replace('_', " ");
    match (role, ty) {
        (Role::Receiver | Role::Value, Type::Handle(name)) => format!("The {}.", describe(name)),
        (Role::Output, Type::Handle(name)) => format!("The new {}.", describe(name)),
        (Role::Count, _) => match &parameters[index - 1] {
            Parameter { role: Role::InputArray, name, .. } => {
                format!("The number of elements in `{name}`.")
            }
            Parameter { role: Role::OutputText, name, .. } => {
                format!("The capacity of `{name}`, in bytes.")
            }
            Parameter { name, .. } => format!("The capacity of `{name}`, in elements."),
        },
        (Role::Total, _) if parameters[index - 2].role == Role::OutputText => {
            "The length of the text in bytes, including its NUL. May be NULL.".into()
        }
        (Role::Total, _) => "The number of elements in the result. May be NULL.".into(),
        _ => String::new(),
    }
}

fn is_handle(item: &syn::ItemStruct) -> bool {
    let is_id = |field: &syn::Field| {
        field.ident.as_ref().is_some_and(|name| name == "id") && split_path(&field.ty).0 == "u32"
    };
    item.fields.len() == 1 && item.fields.iter().all(is_id)
}

/// The name and the first type argument of `Name<Argument>`. Other kinds of type have no name.
pub fn split_path(ty: &syn::Type) -> (String, Option<&syn::Type>) {
    let syn::Type::Path(path) = ty else { return (String::new(), None) };
    let Some(segment) = path.path.segments.last() else { return (String::new(), None) };
    if let PathArguments::AngleBracketed(list) = &segment.arguments
        && let Some(GenericArgument::Type(argument)) = list.args.first()
    {
        return (segment.ident.to_string(), Some(argument));
    }
    (segment.ident.to_string(), None)
}

fn parse_integer(expression: &Expr) -> Result<i64> {
    match expression {
        Expr::Lit(ExprLit { lit: Lit::Int(literal), .. }) => Ok(literal.base10_parse()?),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => Ok(-parse_integer(&unary.expr)?),
        _ => bail!("the value must be an integer literal"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_source(source: &str) -> Result<Api> {
        let source = format!("pub type TwStatus = i32; pub struct TwMap {{ id: u32 }} {source}");
        parse_modules(&[("test".into(), syn::parse_file(&source)?)])
    }

    #[test]
    fn roles_come_from_the_signature() {
        let api = parse_source(
            r#"pub struct TwRect { x: i32 }
            extern "C" fn tw_all(
                map: TwMap, other: TwMap, rect: Nullable<*const TwRect>, key: *const c_char,
                ids: *const u8, rects: *const TwRect, count: size_t, out: *mut u8,
                cells: RectBuffer<u8>, count: size_t, list: *mut u8, count: size_t,
                total: *mut size_t, text: *mut c_char, count: size_t, total: *mut size_t,
            ) -> TwStatus {}"#,
        );
        let parameters = &api.unwrap().functions.remove(0).parameters;
        let roles: Vec<_> = parameters.iter().map(|it| format!("{:?}", it.role)).collect();
        let expected = "Receiver Value Input InputText InputUncounted InputArray Count Output \
            OutputBuffer(Rect) Count OutputList Count Total OutputText Count Total";
        assert_eq!(roles.join(" "), expected);
        assert!(parameters.iter().all(|it| it.is_nullable == (it.name == "rect")));
    }

    #[test]
    fn types_come_from_aliases_and_never_from_comments() {
        let api = parse_source(
            "pub type TwCell<Repr = u8> = Repr; pub type TwFlag = u32;
            pub const TW_CELL_FLOOR: TwCell = 0; pub const TW_CELL_PERMANENT_WALL: TwCell = 3;
            pub struct TwRule { narrow: TwCell, wide: TwCell<u32>, flag: TwFlag,
                /// A TW_CELL_ value.
                plain: u16 }",
        )
        .unwrap();
        let cell = |repr| Type::Enum { name: "TwCell".into(), repr };
        let fields = api.structs[0].fields.iter().map(|field| (field.ty.clone(), field.offset));
        let types = [cell(Scalar::U8), cell(Scalar::U32), Type::Flag, Type::Scalar(Scalar::U16)];
        assert!(fields.eq(types.into_iter().zip([0, 4, 8, 12])));
        assert_eq!((api.structs[0].layout.size, &*api.enums[0].prefix), (16, "TW_CELL_"));
    }

    #[test]
    fn unportable_declarations_are_errors() {
        for (source, expected) in [
            ("pub struct TwA { x: u32, y: u64 }", "32-bit"),
            ("pub struct TwA { y: u64, x: u32 } pub struct TwB { a: TwA }", "32-bit"),
            ("pub struct TwA { x: size_t }", "size_t"),
            ("extern fn tw_a(x: bool) -> TwStatus {}", "`bool`"),
            ("extern fn tw_a(x: size_t) -> TwStatus {}", "size_t"),
            ("/// - `y`: the row.\nextern fn tw_a(x: u32) -> TwStatus {}", "not parameters"),
        ] {
            let message = format!("{:#}", parse_source(source).unwrap_err());
            assert!(message.contains(expected), "{source}: {message}");
        }
    }
}
