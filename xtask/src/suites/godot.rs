//! The Godot addon, in the real engine. Every check starts from the zips that we ship.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::{Cmd, Shell, cmd};
use zip::ZipArchive;

use super::Suite;
use crate::bundle::Bundle;
use crate::packages::godot::{self, CRATE};
use crate::platform::Target;
use crate::{native, tools};

pub const SUITE: Suite = Suite { name: "godot", test, lint, bench: Some(bench) };

const SOURCE: &str = ".ci/install/godot.sh";
const TESTS: &str = "bindings/godot/tests";

fn test(sh: &Shell) -> Result<()> {
    let directory = tools::create_scratch_directory(sh, "godot")?;
    let zips = godot::write(sh, &[Target::Host], &directory)?;

    let addon = create_project(sh, &zips[0], &format!("{TESTS}/addon"))?;
    sh.copy_file("tests/data/example-settings.schema.json", &addon)?;
    let reference = build_reference(sh, &directory)?;
    run_checks(
        create_headless_command(sh, &addon)?.args(["--script", "run.gd", "--"]).arg(reference),
    )?;
    let display = ["--rendering-driver", "opengl3", "--audio-driver", "Dummy", "--disable-vsync"];
    let under_xvfb = create_command(sh, &addon, &["xvfb-run", "--auto-servernum"])?;
    run_checks(under_xvfb.args(display).args(["--script", "run.gd"]))?;
    run_checks(create_headless_command(sh, &addon)?.args(["--editor", "--", "--check-editor"]))?;

    let template = tools::require_program(sh, "godot-template-release", SOURCE)?;
    let presets = addon.join("export_presets.cfg");
    sh.write_file(
        &presets,
        sh.read_file(&presets)?.replace("@TEMPLATE@", &template.to_string_lossy()),
    )?;
    let game = sh.create_dir(directory.join("export"))?.join("game");
    run_without_errors(
        create_headless_command(sh, &addon)?.args(["--export-release", "Linux"]).arg(&game),
    )?;
    run_checks(cmd!(sh, "timeout 300 {game} --headless"))?;

    let sample = create_project(sh, &zips[1], &format!("{TESTS}/sample"))?;
    run_checks(create_headless_command(sh, &sample)?.args([
        "--fixed-fps",
        "60",
        "--script",
        "checks/play.gd",
    ]))
}

/// GDScript's types are checked by the engine, in `test`, where its warnings count as errors.
fn lint(sh: &Shell) -> Result<()> {
    let directorys = ["bindings/godot", "samples/godot"];
    sh.cmd(tools::require_program(sh, "gdformat", SOURCE)?)
        .arg("--check")
        .args(directorys)
        .run()?;
    sh.cmd(tools::require_program(sh, "gdlint", SOURCE)?).args(directorys).run()?;
    Ok(cmd!(sh, "cargo clippy --locked --package {CRATE} --no-deps -- -D warnings").run()?)
}

fn bench(sh: &Shell) -> Result<()> {
    let zips =
        godot::write(sh, &[Target::Host], &tools::create_scratch_directory(sh, "godot-bench")?)?;
    let addon = create_project(sh, &zips[0], &format!("{TESTS}/addon"))?;
    Ok(create_headless_command(sh, &addon)?.args(["--script", "bench.gd"]).run()?)
}

/// Unpacks a zip among some files of ours, and imports the result as a new project.
fn create_project(sh: &Shell, zip: &Path, files: &str) -> Result<PathBuf> {
    let directory = zip.with_extension("");
    let mut bundle = Bundle::default();
    bundle.add_directory("", files)?;
    bundle.write(&directory)?;
    ZipArchive::new(File::open(zip)?)?.extract(&directory)?;
    // Godot 4.6 aborts at the end of an `--import` that discovers any extension.
    let extensions = directory.join(".godot/extension_list.cfg");
    sh.write_file(extensions, "res://addons/tilewright/tilewright.gdextension\n")?;
    run_without_errors(create_headless_command(sh, &directory)?.arg("--import"))?;
    Ok(directory)
}

/// A C program that prints what the C API gives. Building the addon has also built that library.
fn build_reference(sh: &Shell, directory: &Path) -> Result<PathBuf> {
    let library = native::get_output_directory(Target::Host, Target::Host.label(), "release")
        .join("deps/libtilewright.so");
    let program = directory.join("reference");
    cmd!(sh, "cc {TESTS}/reference.c -Iinclude {library} -o {program}").run()?;
    Ok(program)
}

fn create_headless_command<'a>(sh: &'a Shell, project: &Path) -> Result<Cmd<'a>> {
    Ok(create_command(sh, project, &[])?.arg("--headless"))
}

/// Runs Godot in `project`, through the `launcher` command if that is not empty.
fn create_command<'a>(sh: &'a Shell, project: &Path, launcher: &[&str]) -> Result<Cmd<'a>> {
    let godot = tools::require_program(sh, "godot", SOURCE)?;
    // The editor's settings and caches stay out of the user's own.
    let homes = ["XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"];
    let homes = homes.map(|name| (name, project.with_file_name("home")));
    Ok(cmd!(sh, "timeout 300 {launcher...} {godot} --path {project}").envs(homes))
}

/// Godot exits with 0 after most errors and after leaks, so its output decides too.
fn run_without_errors(command: Cmd) -> Result<String> {
    let command_line = command.to_string();
    let output = command.env("GODOT_SILENCE_ROOT_WARNING", "1").ignore_status().output()?;
    let [out, errors] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    let unexpected = errors.rsplit("end of expected errors").next().unwrap_or_default();
    let has_errors = unexpected.contains("ERROR") || unexpected.contains("WARNING");
    ensure!(
        output.status.success() && !has_errors,
        "`{command_line}`: {}\n{out}{errors}",
        output.status
    );
    Ok(out.into())
}

/// Runs checks that end by printing `passed:`.
fn run_checks(command: Cmd) -> Result<()> {
    let output = run_without_errors(command)?;
    let result_line = output.lines().find(|line| line.starts_with("passed:"));
    ensure!(result_line.is_some(), "the checks did not finish:\n{output}");
    println!("{}", result_line.unwrap_or_default());
    Ok(())
}
