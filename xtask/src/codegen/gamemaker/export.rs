//! Plans one export: how each parameter travels from GML through doubles and strings to C.

use anyhow::{Context, Result, bail, ensure};

use super::tables::{self, INPUT_COUNTS, get_field_name, get_kind};
use crate::codegen::model::{Api, Extent, Function, Parameter, Return, Role, Scalar, Type};

#[derive(Default)]
pub struct Export {
    /// Without `tw_`.
    pub name: String,
    pub docs: String,
    pub is_helper: bool,
    /// The handle type of the first parameter.
    pub receiver: Option<String>,
    pub gml_parameters: Vec<GmlParameter>,
    /// What the GML wrapper runs before the native call.
    pub gml_statements: Vec<String>,
    pub native_arguments: Vec<NativeArgument>,
    /// What the export runs before the C call.
    pub rust_statements: Vec<String>,
    pub c_arguments: Vec<String>,
    pub output: Output,
    pub output_docs: String,
}

pub struct GmlParameter {
    /// Without its leading underscore.
    pub name: String,
    pub docs: String,
    pub ty: Type,
    pub role: Role,
}

pub struct NativeArgument {
    pub name: String,
    /// Whether GameMaker passes a string or an address, rather than a double.
    pub is_pointer: bool,
    pub gml_expression: String,
}

#[derive(Default)]
pub enum Output {
    #[default]
    None,
    /// A value that the function returns in place of a status.
    Direct(Return),
    Value(Type),
    Text,
    List(Type),
    /// A list of bytes, which is staged.
    Bytes,
    /// An array, which is staged. `count` is a Rust expression.
    Array {
        ty: Type,
        count: String,
    },
}

impl Output {
    /// Whether the export returns JSON, rather than a double.
    pub fn is_json(&self) -> bool {
        use Type::{Scalar as S, Struct};
        matches!(
            self,
            Self::Direct(Return::Text)
                | Self::Text
                | Self::List(_)
                | Self::Value(Struct(_) | S(Scalar::U64))
        )
    }
}

impl Export {
    pub fn plan(api: &Api, function: &Function, is_helper: bool) -> Result<Self> {
        let name = function.name.trim_start_matches("tw_").into();
        let mut export = Self { name, docs: function.docs.clone(), is_helper, ..Self::default() };
        if function.returns != Return::Status {
            export.output = Output::Direct(function.returns);
        }
        let has_value_output = function.parameters.iter().any(|it| it.role == Role::Output);
        // An input array's length can depend on parameters that follow it.
        let mut array_statements = Vec::new();
        for (index, parameter) in function.parameters.iter().enumerate() {
            match parameter.role {
                Role::InputArray | Role::InputUncounted => {
                    ensure!(array_statements.is_empty(), "only one input array can be staged");
                    array_statements = export.add_input_array(api, parameter)?;
                }
                Role::OutputBuffer(_) if has_value_output => export.add_direct_buffer(parameter),
                Role::Count | Role::Total => {}
                role if role.is_output() => export.set_output(parameter)?,
                _ => {
                    let needs_rect = function.parameters[index..]
                        .iter()
                        .any(|it| it.role == Role::OutputBuffer(Extent::Rect));
                    export.add_input(api, parameter, parameter.is_nullable && !needs_rect)?;
                }
            }
        }
        export.rust_statements.extend(array_statements);
        let arguments = &export.native_arguments;
        let max_count = if arguments.iter().any(|it| it.is_pointer) { 4 } else { 16 };
        ensure!(arguments.len() <= max_count, "GameMaker can pass it only {max_count} arguments");
        Ok(export)
    }

    fn add_gml_parameter(&mut self, name: &str, parameter: &Parameter) {
        let (docs, ty, role) = (parameter.docs.clone(), parameter.ty.clone(), parameter.role);
        self.gml_parameters.push(GmlParameter { name: name.into(), docs, ty, role });
    }

    fn add_native_argument(&mut self, name: &str, is_pointer: bool, gml_expression: String) {
        self.native_arguments.push(NativeArgument {
            name: name.into(),
            is_pointer,
            gml_expression,
        });
    }

    /// Adds a number that only GameMaker needs.
    fn add_size_parameter(&mut self, name: &str, docs: &str) {
        let (docs, ty, role) = (docs.into(), Type::Scalar(Scalar::U32), Role::Value);
        self.gml_parameters.push(GmlParameter { name: name.into(), docs, ty, role });
        self.add_native_argument(name, false, format!("_{name}"));
        self.rust_statements.push(format!("let {name} = u32::from_real({name}, \"{name}\")?;"));
    }

    fn add_input(&mut self, api: &Api, parameter: &Parameter, is_nullable: bool) -> Result<()> {
        let name = &parameter.name;
        let mut c_argument = name.clone();
        let value = match (&parameter.ty, parameter.role) {
            (_, Role::InputText) => {
                self.add_native_argument(
                    name,
                    true,
                    format!("__tw_check_string(_{name}, \"{name}\")"),
                );
                if is_nullable {
                    c_argument =
                        format!("if {name}.is_empty() {{ null() }} else {{ {name}.as_ptr() }}");
                } else if !self.is_helper {
                    c_argument = format!("{name}.as_ptr()");
                }
                format!("borrow_text({name}, \"{name}\")?")
            }
            (Type::Scalar(Scalar::Char), _) => {
                self.add_native_argument(name, true, format!("_{name}"));
                format!("check_address({name}, \"{name}\")?")
            }
            (Type::Handle(handle), role) => {
                let id = if role == Role::Receiver {
                    self.receiver = Some(handle.clone());
                    format!("_{name}.__handle")
                } else {
                    format!("__tw_get_handle(_{name}, \"{}\")", get_kind(handle))
                };
                self.add_native_argument(name, false, id);
                format!("{handle} {{ id: parse_handle_id({name}, \"{name}\")? }}")
            }
            (ty, role) => {
                let mut flattened = Flattened::default();
                let value = flattened.add_value(api, ty, name, &format!("_{name}"))?;
                if role == Role::Input {
                    c_argument = format!("&{name}");
                }
                if is_nullable {
                    self.add_native_argument(&format!("has_{name}"), false, format!("_has_{name}"));
                    self.gml_statements
                        .push(format!("var _has_{name} = is_undefined(_{name}) ? 0 : 1;"));
                    self.rust_statements.push(format!(
                        "let has_{name} = u32::from_real(has_{name}, \"{name}\")? != 0;"
                    ));
                    c_argument = format!("if has_{name} {{ &{name} }} else {{ null() }}");
                }
                // A vector is two parameters in GML too, which saves allocating a struct.
                let is_vector = ty.rust_name() == "TwVector";
                self.gml_statements.extend(flattened.gml_statements);
                for (leaf, expression) in flattened.leaves {
                    let expression = if is_vector {
                        self.add_gml_parameter(&leaf, parameter);
                        format!("_{leaf}")
                    } else if is_nullable {
                        format!("_has_{name} ? {expression} : 0")
                    } else {
                        expression
                    };
                    self.add_native_argument(&leaf, false, expression);
                }
                value
            }
        };
        if parameter.ty.rust_name() != "TwVector" {
            self.add_gml_parameter(name, parameter);
        }
        self.rust_statements.push(format!("let {name} = {value};"));
        self.c_arguments.push(c_argument);
        Ok(())
    }

    /// Returns the Rust statements that take the array from the staging buffer.
    fn add_input_array(&mut self, api: &Api, parameter: &Parameter) -> Result<Vec<String>> {
        let Parameter { name, ty, role, .. } = parameter;
        let count = tables::find_entry(INPUT_COUNTS, &self.name);
        ensure!(count.is_some() || *role == Role::InputArray, "add it to `INPUT_COUNTS`");
        let count = count.map_or("None".into(), |count| format!("Some({count})"));
        self.add_gml_parameter(name, parameter);
        self.c_arguments.push(format!("{name}.as_ptr()"));
        self.c_arguments.extend((*role == Role::InputArray).then(|| format!("{name}.len()")));
        let Type::Struct(_) = ty else {
            self.gml_statements.push(format!("__tw_stage_input(_{name});"));
            let element = ty.rust_name();
            return Ok(vec![format!(
                "let {name} = take_input::<{element}>(\"{name}\", {count})?;"
            )]);
        };
        let mut flattened = Flattened::default();
        let value = flattened.add_value(api, ty, name, &format!("_{name}[_i]"))?;
        ensure!(flattened.gml_statements.is_empty(), "an array's elements cannot hold a `u64`");
        let (leaves, expressions): (Vec<_>, Vec<_>) = flattened.leaves.into_iter().unzip();
        self.gml_statements.extend([
            "var _numbers = [];".into(),
            format!("for (var _i = 0; _i < array_length(_{name}); _i++) {{"),
            format!("    array_push(_numbers, {});", expressions.join(", ")),
            "}".into(),
            "__tw_stage_input(_numbers);".into(),
        ]);
        Ok(vec![
            format!("let numbers = take_input::<f64>(\"{name}\", None)?;"),
            format!(
                "let convert = |&[{}]: &[f64; {}]| Ok({value});",
                leaves.join(", "),
                leaves.len()
            ),
            format!(
                "let {name} = numbers.as_chunks().0.iter().map(convert).collect::<Result<Vec<_>>>()?;"
            ),
        ])
    }

    /// A function that also returns a value writes its buffer straight to GameMaker's memory.
    fn add_direct_buffer(&mut self, parameter: &Parameter) {
        let (name, element) = (&parameter.name, parameter.ty.rust_name());
        self.add_gml_parameter(name, parameter);
        self.add_native_argument(name, true, format!("_{name}"));
        self.add_size_parameter("size", "In bytes.");
        self.c_arguments.push(format!("{name}.cast_mut().cast()"));
        self.c_arguments.push(format!("size as usize / size_of::<{element}>()"));
    }

    fn set_output(&mut self, parameter: &Parameter) -> Result<()> {
        ensure!(matches!(self.output, Output::None), "it has several outputs");
        let ty = parameter.ty.clone();
        self.output_docs.clone_from(&parameter.docs);
        self.output = match parameter.role {
            Role::OutputText => Output::Text,
            Role::OutputList if parameter.name == "bytes" => Output::Bytes,
            Role::OutputList => Output::List(ty),
            Role::OutputBuffer(Extent::Map) => {
                let statement = "let info = read_value(|out| tw_map_info(map, out))?;";
                self.rust_statements.push(statement.into());
                Output::Array { ty, count: "u64::from(info.width) * u64::from(info.height)".into() }
            }
            Role::OutputBuffer(Extent::Rect) => {
                Output::Array { ty, count: "u64::from(rect.width) * u64::from(rect.height)".into() }
            }
            Role::OutputBuffer(Extent::Other) => {
                self.add_size_parameter("count", &parameter.docs);
                Output::Array { ty, count: "count.into()".into() }
            }
            _ => Output::Value(ty),
        };
        Ok(())
    }
}

/// A value as the doubles that carry it.
#[derive(Default)]
struct Flattened {
    /// The name and GML expression of each double.
    leaves: Vec<(String, String)>,
    gml_statements: Vec<String>,
}

impl Flattened {
    /// Returns the Rust expression that rebuilds the value. `path` is its dotted name in errors.
    fn add_value(&mut self, api: &Api, ty: &Type, path: &str, gml: &str) -> Result<String> {
        let leaf = path.replace('.', "_");
        Ok(match ty {
            Type::Struct(name) => {
                let mut fields = Vec::new();
                for field in &api.find_struct(name).context("unknown struct")?.fields {
                    ensure!(field.array_length.is_none(), "`{name}` holds an array");
                    let path = format!("{path}.{}", field.name);
                    let gml = format!("{gml}.{}", get_field_name(name, &field.name));
                    let mut value = self.add_value(api, &field.ty, &path, &gml)?;
                    // A rectangle's size is rounded down, as its position is.
                    if name == "TwRect" && field.ty.scalar() == Some(Scalar::U32) {
                        value = value.replacen(',', ".floor(),", 1);
                    }
                    fields.push(format!("{}: {value}", field.name));
                }
                format!("{name} {{ {} }}", fields.join(", "))
            }
            Type::Scalar(Scalar::U64) => {
                self.gml_statements.push(format!("var _{leaf}_bits = __tw_parse_seed({gml});"));
                let halves = ["high", "low"]
                    .map(|it| (format!("{leaf}_{it}"), format!("_{leaf}_bits.{it}")));
                self.leaves.extend(halves);
                format!("join_halves({leaf}_high, {leaf}_low, \"{path}\")?")
            }
            Type::Handle(_) => bail!("`{path}` is a handle inside a struct or an array"),
            _ => {
                let gml = if *ty == Type::Flag { format!("({gml} ? 1 : 0)") } else { gml.into() };
                self.leaves.push((leaf.clone(), gml));
                format!("{}::from_real({leaf}, \"{path}\")?", ty.rust_name())
            }
        })
    }
}
