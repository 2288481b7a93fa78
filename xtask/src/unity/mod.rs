//! The files of the Unity package and its sample that are written from the core.

pub mod meta;
mod settings;

use std::env::consts::EXE_SUFFIX;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::bundle::Bundle;
use crate::codegen::model::Api;
use crate::{codegen, root, tools};

pub const PACKAGE: &str = "bindings/unity";
pub const SAMPLE: &str = "samples/unity";

/// Settings of every supported shape, whose classes the tests use.
const EXAMPLE_SCHEMA: &str = "tests/data/example-settings.schema.json";

/// Writes the generated files, gives each new asset a .meta file, and removes those left over.
pub fn update(sh: &Shell) -> Result<()> {
    codegen::write(sh)?;
    for (path, contents) in generate_files(sh)?.files {
        sh.write_file(path, contents)?;
    }
    for directory in [PACKAGE, SAMPLE] {
        let assets = list_assets(directory)?;
        for (name, contents) in meta::create_missing(&assets) {
            sh.write_file(format!("{directory}/{name}"), contents)?;
        }
        for name in meta::find_orphans(&assets) {
            sh.remove_path(format!("{directory}/{name}"))?;
        }
    }
    Ok(())
}

/// Fails if [`update`] would change a file.
pub fn check_current(sh: &Shell) -> Result<()> {
    let mut stale = generate_files(sh)?.files;
    stale.retain(|path, contents| sh.read_binary_file(path).ok().as_ref() != Some(contents));
    let mut names: Vec<String> = stale.into_keys().collect();
    for directory in [PACKAGE, SAMPLE] {
        let assets = list_assets(directory)?;
        names.extend(meta::create_missing(&assets).into_keys().chain(meta::find_orphans(&assets)));
    }
    ensure!(names.is_empty(), "{} out of date: run `cargo xtask unity`", names.join(", "));
    Ok(())
}

/// The files of a directory that Unity sees.
pub fn list_assets(directory: &str) -> Result<Bundle> {
    let mut bundle = Bundle::default();
    bundle.add_directory("", directory)?;
    bundle.files.retain(|name, _| !meta::is_hidden(name));
    Ok(bundle)
}

fn generate_files(sh: &Shell) -> Result<Bundle> {
    cmd!(sh, "cargo build --quiet").run()?;
    let tilewright = root().join(format!("target/debug/tilewright{EXE_SUFFIX}"));
    let schema = serde_json::from_str(&cmd!(sh, "{tilewright} schema").read()?)?;
    let api = Api::load()?;
    let scratch = tools::create_scratch_directory(sh, "unity-generated")?;
    let sheet = scratch.join("sheet.png");
    cmd!(sh, "{tilewright} sheet --palette brick --output {sheet}").quiet().run()?;

    let mut bundle = Bundle::default();
    let directory = format!("{PACKAGE}/Runtime/Core/Generated");
    bundle.add(format!("{directory}/Settings.g.cs"), settings::generate_presets(&schema, &api)?);
    let example_schema = serde_json::from_str(&sh.read_file(EXAMPLE_SCHEMA)?)?;
    let example = settings::generate_class("example", &example_schema, &api)?;
    bundle.add(format!("{PACKAGE}/Tests~/Tests/ExampleSettings.g.cs"), example);
    bundle.add_file(format!("{SAMPLE}/Bricks.png"), sheet)?;
    Ok(bundle)
}
