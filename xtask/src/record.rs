//! Writes the ABI record and the recorded digests, which tests compare against.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::codegen::abi;
use crate::select_by_name;

/// The digests that `tilewright verify` checks.
pub const PATH: &str = "src/bin/tilewright/recorded.txt";

/// Partial recipes, one per line. The record holds their complete form.
const RECIPES: &str = include_str!("../templates/recorded-recipes.txt");

/// The ends of the range, a number that a double cannot hold, and text.
const SEEDS: [&str; 8] =
    ["7", "18446744073709551615", "höhle", "0", "1", "606", "4294967296", "-3494269252759342425"];
/// A world's digest covers far more cells than a level's.
const WORLD_SEEDS: usize = 3;

pub fn write(sh: &Shell, names: &[String]) -> Result<()> {
    type Write = fn(&Shell) -> Result<()>;
    let records: [(&str, Write); 2] = [("abi", abi::record), ("digests", write_digests)];
    select_by_name(&records, names, |(name, _)| name)?
        .into_iter()
        .try_for_each(|(_, write)| write(sh))
}

fn write_digests(sh: &Shell) -> Result<()> {
    let entries = RECIPES.lines().map(|recipe| {
        let count = if recipe.contains("\"world") { WORLD_SEEDS } else { SEEDS.len() };
        format!("{recipe}\n{}\n", SEEDS[..count].join("\n"))
    });
    let temporary_path = "target/recorded.txt";
    sh.write_file(temporary_path, entries.collect::<String>())?;
    cmd!(sh, "cargo run --quiet -- verify --record {temporary_path}").run()?;
    Ok(sh.copy_file(temporary_path, PATH)?)
}
