//! The GameMaker emitter: native exports, their declarations in the `.yy`, and their GML wrappers.
//!
//! A C function `tw_NAME` is exported as `twgm_NAME`, which GML sees as `__tw_native_NAME`. If a
//! hand-written script calls `__tw_NAME`, that private wrapper is generated. Otherwise the function
//! is public: a method if its first parameter is the handle of a class, or else `tw_NAME`.

mod export;
mod gml;
mod rust;
mod tables;

use anyhow::{Context, Result};

pub use export::{Export, Output};
pub use tables::SUPERSEDED;

use super::Files;
use super::model::{Api, Struct, Type};

pub const SCRIPT_DIRECTORY: &str = "bindings/gamemaker/gml";
/// A failed call that returns a number returns its status times this, which no result can be.
pub const STATUS_SCALE: u64 = 1_000_000_000_000_000;

pub fn emit(api: &Api) -> Result<Files> {
    let exports = list_exports(api)?;
    let structs = list_result_structs(api, &exports);
    let mut files = gml::write_scripts(api, &exports, &structs)?;
    let path = "bindings/gamemaker/src/generated/exports.rs";
    files.push((path.into(), rust::write_exports(&exports, &structs)));
    Ok(files)
}

pub fn list_exports(api: &Api) -> Result<Vec<Export>> {
    let helpers = tables::declare_helpers(api);
    let c_functions =
        api.functions.iter().filter(|it| tables::find_entry(SUPERSEDED, &it.name).is_none());
    let plan = |(function, is_helper)| {
        Export::plan(api, function, is_helper)
            .with_context(|| format!("cannot bind `{}` for GameMaker", function.name))
    };
    c_functions.map(|it| (it, false)).chain(helpers.iter().map(|it| (it, true))).map(plan).collect()
}

/// The structs that the exports return, directly or as fields.
fn list_result_structs<'a>(api: &'a Api, exports: &[Export]) -> Vec<&'a Struct> {
    fn contains(api: &Api, ty: &Type, name: &str) -> bool {
        let Type::Struct(outer) = ty else { return false };
        let mut fields = api.find_struct(outer).into_iter().flat_map(|it| &it.fields);
        outer == name || fields.any(|field| contains(api, &field.ty, name))
    }
    let is_returned = |item: &&Struct| {
        exports.iter().any(|export| match &export.output {
            Output::Value(ty) | Output::List(ty) => contains(api, ty, &item.name),
            _ => false,
        })
    };
    api.structs.iter().filter(is_returned).collect()
}
