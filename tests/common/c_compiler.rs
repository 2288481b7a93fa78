//! Compiles and runs C programs against the shared library.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Returns the standard output of a command that must succeed.
#[track_caller]
pub fn run_command(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}"));
    assert!(output.status.success(), "{command:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn list_samples() -> Vec<PathBuf> {
    let paths = std::fs::read_dir("samples/c").unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "c")).collect()
}

/// Returns the path of the executable.
pub fn compile_program(source: &Path, flags: &[&str], output_directory: &Path) -> PathBuf {
    // Cargo builds the shared library beside the test executables.
    let library_name = format!("{DLL_PREFIX}tilewright{DLL_SUFFIX}");
    let library = std::env::current_exe().unwrap().with_file_name(library_name);
    let program = output_directory.join(source.file_stem().unwrap());
    let mut compiler = Command::new("cc");
    compiler.args(["-std=c99", "-Iinclude"]).args(flags).arg(source).arg(library);
    run_command(compiler.arg("-o").arg(&program));
    program
}
