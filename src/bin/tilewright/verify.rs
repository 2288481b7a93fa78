//! Checks that recipes give the digests that were recorded for them.
//!
//! A record is text. A line that starts with `{` is a recipe, and each line after it is a seed, a
//! space and that seed's digest.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use tilewright::{Recipe, simd};

use crate::input::decode_text;
use crate::output;

const BUILT_IN_RECORD: &str = include_str!("recorded.txt");

/// A recipe, and the seeds and digests under it.
struct Entry<'a> {
    recipe: Recipe,
    line: usize,
    digests: Vec<(&'a str, &'a str)>,
}

/// Checks a record, or the built-in one, with each SIMD level that the CPU supports.
pub fn check_digests(path: Option<&Path>) -> Result<()> {
    let text = path.map_or(Ok(BUILT_IN_RECORD.into()), read_record)?;
    let entries = parse_record(&text)?;
    let count: usize = entries.iter().map(|entry| entry.digests.len()).sum();
    for (name, level) in simd::levels() {
        let error = entries.par_iter().find_map_first(|entry| {
            simd::with_level(level, || entry.check()).err().map(|error| (entry.line, error))
        });
        if let Some((line, error)) = error {
            return Err(error.context(format!("the recipe on line {line} differs with {name}")));
        }
        output::print(&format!("{name}: all {count} maps match\n"))?;
    }
    Ok(())
}

/// Completes a record's recipes, and gives each of its seeds this release's digest.
pub fn record_digests(path: &Path) -> Result<()> {
    let text = read_record(path)?;
    output::check_writable(path)?;
    let entries = parse_record(&text)?;
    let recorded = entries.par_iter().map(|entry| {
        entry
            .format_with_digests()
            .with_context(|| format!("the recipe on line {} fails", entry.line))
    });
    let recorded = recorded.collect::<Result<String>>()?;
    output::write(Some(path), |out| Ok(out.write_all(recorded.as_bytes())?))
}

fn read_record(path: &Path) -> Result<String> {
    let read = || anyhow::Ok(decode_text(&fs::read(path)?)?.into_owned());
    read().with_context(|| format!("cannot read {}", path.display()))
}

fn parse_record(text: &str) -> Result<Vec<Entry<'_>>> {
    let mut entries = Vec::<Entry>::new();
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim));
    for (line, content) in lines.filter(|(_, content)| !content.is_empty()) {
        if content.starts_with('{') {
            let recipe = Recipe::from_json(content);
            let recipe =
                recipe.with_context(|| format!("line {line} must be a complete recipe"))?;
            entries.push(Entry { recipe, line, digests: Vec::new() });
        } else {
            let entry = entries.last_mut().context("a record must begin with a recipe")?;
            entry.digests.push(split_seed_and_digest(content));
        }
    }
    ensure!(!entries.is_empty(), "the record is empty");
    if let Some(Entry { line, .. }) = entries.iter().find(|entry| entry.digests.is_empty()) {
        bail!("the recipe on line {line} has no seeds under it");
    }
    Ok(entries)
}

/// A seed may be several words, and have no digest yet.
fn split_seed_and_digest(line: &str) -> (&str, &str) {
    let digest_start = ["cells:", "height:"].into_iter().find_map(|label| {
        line.rfind(label).filter(|&index| line[..index].ends_with(char::is_whitespace))
    });
    let (seed, digest) = line.split_at(digest_start.unwrap_or(line.len()));
    (seed.trim_end(), digest)
}

impl Entry<'_> {
    fn compute_digest(&self, seed: &str) -> Result<String> {
        let mut recipe = self.recipe.clone();
        recipe.set("seed", seed)?;
        recipe.digest().with_context(|| format!("seed {seed}"))
    }

    fn check(&self) -> Result<()> {
        for &(seed, recorded) in &self.digests {
            ensure!(!recorded.is_empty(), "seed {seed} has no digest; add it with `--record`");
            let found = self.compute_digest(seed)?;
            let is_match = found.split_whitespace().eq(recorded.split_whitespace());
            ensure!(is_match, "seed {seed}\n  recorded {recorded}\n  found    {found}");
        }
        Ok(())
    }

    fn format_with_digests(&self) -> Result<String> {
        let mut text = format!("{}\n", self.recipe.to_value());
        for (seed, _) in &self.digests {
            text += &format!("{seed} {}\n", self.compute_digest(seed)?);
        }
        Ok(text)
    }
}
