//! The constants of Godot's `Tilewright` class.

use anyhow::Result;

use super::docs::rewrite_constants;
use super::model::{Api, Constant};
use super::{Files, NOTICE};

const PATH: &str = "bindings/godot/src/generated/constants.rs";

/// Godot has its own error codes, and the addon contains the library, so its ABI does not matter.
const OMITTED_PREFIXES: [&str; 3] = ["TW_OK", "TW_ERROR_", "TW_ABI_VERSION"];

pub fn emit(api: &Api) -> Result<Files> {
    let is_emitted = |name: &str| !OMITTED_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    let mut text = format!("// {NOTICE}\n\n#[godot_api]\nimpl Tilewright {{\n");
    for Constant { name, docs, value, .. } in api.constants.iter().filter(|it| is_emitted(&it.name))
    {
        let docs = rewrite_constants(&docs.replace('\n', " "), |name| match strip_prefix(name) {
            short if name.ends_with('_') || !is_emitted(name) => format!("`{short}`"),
            short => format!("[constant {short}]"),
        });
        let name = strip_prefix(name);
        text += &format!("    /// {docs}\n    #[constant]\n    const {name}: i64 = {value};\n");
    }
    Ok(vec![(PATH.into(), text + "}\n")])
}

fn strip_prefix(name: &str) -> &str {
    name.trim_start_matches("TW_")
}
