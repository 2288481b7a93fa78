//! Unity's P/Invoke declarations, constants, structs and safe wrappers.

mod imports;
pub mod names;
pub mod syntax;
mod types;
mod wrappers;

use anyhow::Result;

use super::Files;
use super::model::Api;

pub const DIRECTORY: &str = "bindings/unity/Runtime/Core/Generated";

pub fn emit(api: &Api) -> Result<Files> {
    Ok(vec![
        (format!("{DIRECTORY}/Native.g.cs"), imports::emit_imports(api)),
        (format!("{DIRECTORY}/Constants.g.cs"), types::emit_constants(api)),
        (format!("{DIRECTORY}/Structs.g.cs"), types::emit_structs(api)),
        (format!("{DIRECTORY}/Wrappers.g.cs"), wrappers::emit_wrappers(api)?),
    ])
}
