//! The recorded digests, through the command.

#![cfg(feature = "cli")]

use std::process::{Command, Output};

use serde_json::Value;
use tilewright::recipe::Preset;
use tilewright::{Recipe, simd};

const RECORD: &str = include_str!("../src/bin/tilewright/recorded.txt");

fn run_verify(arguments: &[&str]) -> (bool, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewright"));
    let Output { status, stdout, stderr } = command.arg("verify").args(arguments).output().unwrap();
    (status.success(), String::from_utf8([stdout, stderr].concat()).unwrap())
}

#[test]
fn every_simd_level_gives_the_recorded_digests() {
    let (passed, report) = run_verify(&[]);
    assert!(passed, "generated output has changed: {report}");
    assert!(simd::levels().all(|(name, _)| report.contains(&format!("{name}: all "))), "{report}");
}

#[test]
fn the_record_has_complete_recipes_of_every_preset() {
    let lines = RECORD.lines().filter(|line| line.starts_with('{'));
    let saved: Vec<Value> = lines.map(|line| serde_json::from_str(line).unwrap()).collect();
    for preset in Preset::all() {
        assert!(saved.iter().any(|recipe| recipe["preset"] == preset.name()), "{preset:?}");
    }
    for recipe in saved {
        assert_eq!(Recipe::from_json(&recipe.to_string()).unwrap().to_value(), recipe);
    }
}

#[test]
fn users_record_and_verify_their_own_recipes() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("levels.txt");
    let file = path.to_str().unwrap();
    std::fs::write(file, "\u{feff}{\"preset\":\"mines\"}\r\n1\r\n\r\nred dragon\r\n").unwrap();
    assert!(!run_verify(&[file]).0);
    assert!(run_verify(&["--record", file]).0);
    assert!(run_verify(&[file]).1.contains(": all 2 maps match"));

    let recorded = std::fs::read_to_string(file).unwrap();
    let digest = Recipe::from_json(r#"{"preset":"mines","seed":"red dragon"}"#).unwrap().digest();
    assert!(recorded.ends_with(&format!("red dragon {}\n", digest.unwrap())));
    std::fs::write(file, recorded.replace("\"spiky\":true", "\"spiky\":false")).unwrap();
    let (passed, report) = run_verify(&[file]);
    assert!(!passed && report.contains("line 1 differs") && report.contains("seed 1"), "{report}");
}
