//! Our licences, and those of the code that is compiled into a library.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use license_fetcher::Package;
use license_fetcher::build::config::ConfigBuilder;
use license_fetcher::build::fetcher::package_list_with_licenses;
use xshell::{Shell, cmd};

use crate::bundle::Bundle;

const PREAMBLE: &str = "\
The binaries in this package contain the Rust standard library (MIT OR Apache-2.0, copyright The
Rust Project Developers) and code from the crates below. The source of each is published under its
name and version in Rust's package registry.
";

/// Adds LICENSE-MIT, LICENSE-APACHE and THIRD-PARTY-NOTICES.txt for a workspace crate's library.
/// `prefix` is empty or ends in `/`.
pub fn add(sh: &Shell, bundle: &mut Bundle, prefix: &str, package: &str) -> Result<()> {
    for name in ["LICENSE-MIT", "LICENSE-APACHE"] {
        bundle.add_file(format!("{prefix}{name}"), name)?;
    }
    bundle.add(format!("{prefix}THIRD-PARTY-NOTICES.txt"), format_notices(sh, package)?);
    Ok(())
}

/// Each distinct licence text once, under the crates that use it.
fn format_notices(sh: &Shell, package: &str) -> Result<String> {
    let mut crates_by_text = BTreeMap::<String, Vec<String>>::new();
    for dependency in fetch_linked_crates(sh, package)? {
        let Package { name, version, license_identifier, repository, .. } = &dependency;
        let licence = license_identifier.as_ref().context(format!("{name} has no licence"))?;
        let credit =
            format!("{name} {version} ({licence}) {}", repository.as_deref().unwrap_or(""));
        let mut texts = Vec::from_iter(dependency.license_texts.iter().map(|(_, text)| &**text));
        if texts.is_empty() {
            // The crate was published without licence files, so use the standard texts.
            let expression = spdx::Expression::parse_mode(licence, spdx::ParseMode::LAX)?;
            let ids = expression.requirements().filter_map(|it| it.req.license.id());
            texts.extend(ids.map(|id| id.text()));
        }
        for text in texts {
            crates_by_text.entry(text.trim().into()).or_default().push(credit.clone());
        }
    }
    let rule = "=".repeat(100);
    let format_section = |(text, crates): (_, Vec<_>)| {
        format!("\n{rule}\n{}\n{rule}\n\n{text}\n", crates.join("\n"))
    };
    Ok(PREAMBLE.to_owned() + &String::from_iter(crates_by_text.into_iter().map(format_section)))
}

/// The third-party crates that are linked on any platform, with their licence files.
fn fetch_linked_crates(sh: &Shell, package: &str) -> Result<Vec<Package>> {
    let options = ["--no-default-features", "--target=all", "--edges=normal,no-proc-macro"];
    let tree = cmd!(sh, "cargo tree --package {package} --prefix=none {options...}").read()?;
    // A parenthesis follows a workspace crate and a repeated entry.
    let mut linked = BTreeSet::from_iter(tree.lines().filter(|line| !line.ends_with(')')));
    let directory = crate::native::find_package(package)?.manifest_path.with_file_name("");
    let config = ConfigBuilder::from_path(directory).build()?;
    // The fetcher also lists procedural macros and the command's dependencies.
    let mut crates = package_list_with_licenses(config)?.0;
    crates.retain(|it| linked.remove(format!("{} v{}", it.name, it.version).as_str()));
    ensure!(linked.is_empty(), "no licence was fetched for {linked:?}");
    Ok(crates)
}

#[test]
fn notices_cover_linked_crates_only() {
    let sh = crate::tools::create_shell().unwrap();
    let notices = format_notices(&sh, "tilewright").unwrap();
    assert!(notices.contains("\nrand_chacha ") && notices.contains("Permission is hereby granted"));
    assert!(!notices.contains("\nclap ") && !notices.contains("\nserde_derive "));
    let notices = format_notices(&sh, "tilewright-godot").unwrap();
    assert!(notices.contains("\ngodot-core ") && notices.contains("Mozilla Public License"));
}
