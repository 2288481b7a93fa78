//! The C# member that calls each C function: from members.toml, or else from the function's name.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use heck::{ToSnakeCase, ToUpperCamelCase};
use serde::Deserialize;

use crate::codegen::csharp::names::{parameter_name, type_name};
use crate::codegen::model::{Api, Function, Parameter, Return, Role, Type};

/// members.toml, whose first comment describes each key.
#[derive(Deserialize)]
pub struct Table {
    pub types: BTreeMap<String, TypeOptions>,
    #[serde(flatten)]
    members: BTreeMap<String, MemberOptions>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TypeOptions {
    pub kind: Option<String>,
    pub summary: Option<String>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MemberOptions {
    function: String,
    pub summary: Option<String>,
    pub arguments: BTreeMap<String, String>,
    pub precondition: Option<String>,
    pub capacity: Option<String>,
    pub initializer: Option<String>,
    pub storage: Option<Storage>,
    pub fields: BTreeMap<String, String>,
}

/// When a property that stores its value calls its function.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Storage {
    Lazy,
    Eager,
}

pub struct Member<'a> {
    pub function: &'a Function,
    pub access: String,
    pub owner: String,
    pub name: String,
    /// `None` for a property.
    pub parameters: Option<Vec<PublicParameter>>,
    pub options: MemberOptions,
}

/// A parameter of a C# method, written as `[TYPE] NAME [= DEFAULT]`.
pub struct PublicParameter {
    pub ty: Option<String>,
    pub name: String,
    pub default: Option<String>,
}

impl Table {
    pub fn load() -> Result<Self> {
        Ok(toml::from_str(include_str!("members.toml"))?)
    }

    /// At least one member for each function that returns a status.
    pub fn list_members<'a>(&self, api: &'a Api) -> Result<Vec<Member<'a>>> {
        let mut members = Vec::new();
        for (signature, options) in &self.members {
            let member = Member::parse(api, signature, options.clone());
            members.push(member.with_context(|| format!("in members.toml, at {signature}"))?);
        }
        for function in api.functions.iter().filter(|it| it.returns == Return::Status) {
            if !members.iter().any(|member| member.function.name == function.name) {
                members.push(Member::from_function(api, function));
            }
        }
        Ok(members)
    }
}

impl<'a> Member<'a> {
    /// Parses `[ACCESS] TYPE.NAME[(PARAMETERS)]`.
    fn parse(api: &'a Api, signature: &str, options: MemberOptions) -> Result<Self> {
        let function = api.functions.iter().find(|function| function.name == options.function);
        let function = function.with_context(|| format!("no function {}", options.function))?;
        for name in options.arguments.keys() {
            ensure!(function.parameters.iter().any(|it| it.name == *name), "no parameter {name}");
        }
        let (head, list) = signature.split_once('(').unzip();
        let head = head.unwrap_or(signature);
        let (access, path) = head.split_once(' ').unwrap_or(("public", head));
        let (owner, name) = path.split_once('.').context("expected TYPE.NAME")?;
        let parameters = list.map(|list| {
            list.trim_end_matches(')').split_terminator(", ").map(PublicParameter::parse).collect()
        });
        let (access, owner, name) = (access.into(), owner.into(), name.into());
        Ok(Self { function, access, owner, name, parameters, options })
    }

    /// `tw_OBJECT_VERB_NOUN` is `Object.VerbNoun`, or a member of `Library` if OBJECT is no handle.
    fn from_function(api: &'a Api, function: &'a Function) -> Self {
        let owners = api.handles.iter().map(|handle| type_name(&handle.name));
        let matches = owners.filter_map(|owner| {
            Some((owner, function.name.strip_prefix(&format!("tw_{}_", owner.to_snake_case()))?))
        });
        let fallback = ("Library", function.name.trim_start_matches("tw_"));
        let (owner, action) = matches.min_by_key(|(_, action)| action.len()).unwrap_or(fallback);
        let name = if action == "new" { owner.into() } else { action.to_upper_camel_case() };
        let (access, owner, options) = ("public".into(), owner.into(), MemberOptions::default());
        let mut member = Self { function, access, owner, name, parameters: None, options };
        let inputs = function.parameters.iter().filter(|it| member.needs_argument(it));
        let parameters = inputs.map(|it| PublicParameter::parse(&parameter_name(&it.name)));
        member.parameters = Some(parameters.collect());
        member
    }

    /// Whether `parameter` is the first input that has the owner's type, and so receives `this`.
    pub fn is_receiver(&self, parameter: &Parameter) -> bool {
        let has_owner_type = |it: &&Parameter| {
            matches!(&it.ty, Type::Handle(name) | Type::Struct(name) if type_name(name) == self.owner)
                && !it.role.is_output()
        };
        self.function
            .parameters
            .iter()
            .find(has_owner_type)
            .is_some_and(|it| it.name == parameter.name)
    }

    /// The C# expression that is passed for `parameter`.
    pub fn get_argument(&self, parameter: &Parameter) -> String {
        match self.options.arguments.get(&parameter.name) {
            Some(expression) => expression.clone(),
            None if self.is_receiver(parameter) => "this".into(),
            None => parameter_name(&parameter.name),
        }
    }

    /// The C parameter to which a C# parameter is passed unchanged.
    pub fn find_parameter(&self, name: &str) -> Option<&'a Parameter> {
        self.function.parameters.iter().find(|parameter| self.get_argument(parameter) == name)
    }

    /// Whether the caller, and not the wrapper, supplies `parameter`.
    fn needs_argument(&self, parameter: &Parameter) -> bool {
        use Role::{Count, Output, OutputList, OutputText, Total};
        !matches!(parameter.role, Output | OutputList | OutputText | Count | Total)
            && !self.is_receiver(parameter)
    }
}

impl PublicParameter {
    fn parse(text: &str) -> Self {
        let (declaration, default) = text.split_once(" = ").unzip();
        let declaration = declaration.unwrap_or(text);
        let (ty, name) = declaration.rsplit_once(' ').unzip();
        let name = name.unwrap_or(declaration).into();
        Self { ty: ty.map(Into::into), name, default: default.map(Into::into) }
    }
}
