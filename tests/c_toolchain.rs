//! The header and the C samples under strict C and C++ compilers and Valgrind.
//! `cargo xtask test core` installs those and runs this.

#![cfg(unix)]

#[path = "common/c_compiler.rs"]
mod c_compiler;

use std::process::Command;

use c_compiler::{compile_program, list_samples, run_command};

const STRICT_FLAGS: [&str; 5] = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"];

#[test]
fn the_header_is_clean_c99_and_cpp() {
    for (compiler, language, standard) in
        [("cc", "c", "-std=c99"), ("c++", "c++", "-std=c++11"), ("c++", "c++", "-std=c++20")]
    {
        let mut command = Command::new(compiler);
        command.args(["-fsyntax-only", standard, "-x", language]).args(STRICT_FLAGS);
        run_command(command.arg("include/tilewright.h"));
    }
}

#[test]
fn every_sample_runs_clean_under_valgrind() {
    let directory = tempfile::tempdir().unwrap();
    let options = ["--error-exitcode=1", "--leak-check=full", "--errors-for-leak-kinds=definite"];
    for source in list_samples() {
        let program = compile_program(&source, &STRICT_FLAGS, directory.path());
        let expected = run_command(&mut Command::new(&program));
        let actual = run_command(Command::new("valgrind").args(options).arg(&program));
        assert!(!expected.is_empty() && actual == expected, "{source:?}");
    }
}
