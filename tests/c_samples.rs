//! The C samples, compiled by `cc` and linked to the shared library.

#![cfg(unix)]

#[path = "common/c_compiler.rs"]
mod c_compiler;

use std::path::Path;
use std::process::Command;

use c_compiler::{compile_program, list_samples, run_command};

fn run_sample(source: &Path) -> String {
    let directory = tempfile::tempdir().unwrap();
    run_command(&mut Command::new(compile_program(source, &[], directory.path())))
}

#[test]
fn every_sample_runs() {
    for source in list_samples() {
        assert!(!run_sample(&source).is_empty(), "{source:?}");
    }
}

#[test]
fn c_gets_the_same_map_as_rust() {
    let output = run_sample(Path::new("samples/c/recipe.c"));
    let (message, rest) = output.split_once('\n').unwrap();
    assert_eq!(message, "`hieght` is not a setting; did you mean `height`?");
    let (rows, json) = rest.split_at(rest.find('{').unwrap());
    let cells =
        tilewright::Recipe::from_json(json).unwrap().build().unwrap().grid().to_cells().unwrap();
    assert_eq!(
        rows.replace('\n', ""),
        cells.iter().map(|cell| if cell & 1 == 0 { '.' } else { '#' }).collect::<String>()
    );
}
