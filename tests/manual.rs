//! The README and docs/: their commands run, their code is tested code, and their links resolve.

#![cfg(feature = "cli")]

use std::fs::{read_dir, read_to_string};
use std::path::PathBuf;
use std::process::Command;

fn list_files(directory: &str, extension: &str) -> Vec<PathBuf> {
    let paths = read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|actual| actual == extension)).collect()
}

fn read_pages() -> impl Iterator<Item = (PathBuf, String)> {
    list_files("docs", "md")
        .into_iter()
        .chain(["README.md".into()])
        .map(|path| (path.clone(), read_to_string(path).unwrap()))
}

/// The text of each fenced block in a language.
fn find_code_blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

#[track_caller]
fn assert_lines_are_in_source(code: &str, source: &str, page: &PathBuf) {
    for line in code.lines().map(str::trim) {
        assert!(source.contains(line), "{page:?} has a line that no test runs: {line}");
    }
}

#[test]
fn commands_run() {
    let mut count = 0;
    for (path, page) in read_pages() {
        let directory = tempfile::tempdir().unwrap();
        std::fs::write(directory.path().join("levels.txt"), "{\"preset\": \"cave\"}\n7\n").unwrap();
        for line in find_code_blocks(&page, "sh").concat().lines() {
            let Some(arguments) =
                line.strip_prefix("tilewright ").or(line.strip_prefix("cargo run --release -- "))
            else {
                continue;
            };
            let arguments = arguments.split('#').next().unwrap().split_whitespace();
            let output = Command::new(env!("CARGO_BIN_EXE_tilewright"))
                .args(arguments)
                .current_dir(&directory)
                .output()
                .unwrap();
            assert!(
                output.status.success(),
                "{path:?}: {line}\n{}",
                String::from_utf8_lossy(&output.stderr)
            );
            count += 1;
        }
    }
    assert!(count > 20);
}

#[test]
fn recipes_build() {
    let texts: Vec<_> = read_pages()
        .flat_map(|(_, page)| {
            find_code_blocks(&page, "json").into_iter().map(String::from).collect::<Vec<_>>()
        })
        .collect();
    assert!(texts.len() > 1);
    for text in texts {
        tilewright::Recipe::from_json(&text).unwrap().build().unwrap();
    }
}

#[test]
fn c_code_is_from_the_samples() {
    let samples: String =
        list_files("samples/c", "c").iter().map(|path| read_to_string(path).unwrap()).collect();
    read_pages().for_each(|(path, page)| {
        assert_lines_are_in_source(&find_code_blocks(&page, "c").concat(), &samples, &path)
    });
}

/// Each engine's own tests run the code on its page.
#[test]
fn the_readmes_engine_code_is_from_the_engine_pages() {
    let readme = read_to_string("README.md").unwrap();
    for (language, engine) in [("gdscript", "godot"), ("csharp", "unity"), ("gml", "gamemaker")] {
        let page = read_to_string(format!("docs/{engine}.md")).unwrap();
        assert_lines_are_in_source(
            find_code_blocks(&readme, language)[0],
            &find_code_blocks(&page, language).concat(),
            &"README.md".into(),
        );
    }
}

#[test]
fn links_resolve_to_files_and_headings() {
    let to_anchor = |heading: &str| {
        heading
            .trim_start_matches('#')
            .trim()
            .to_lowercase()
            .replace(' ', "-")
            .replace(['`', ',', '.', ':'], "")
    };
    for (path, page) in read_pages() {
        let prose: String = page.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target =
                if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            assert!(target.exists(), "{path:?} links to {link}");
            let has_heading = || {
                read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && to_anchor(line) == heading)
            };
            assert!(heading.is_empty() || has_heading(), "{path:?} links to {link}");
        }
    }
}
