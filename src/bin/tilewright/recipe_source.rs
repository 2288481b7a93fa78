//! Loads the recipe named on the command line, and applies `--seed` and `--set` to it.

use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use quick_xml::events::Event;
use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;
use tilewright::Recipe;
use tilewright::recipe::{MAX_TEXT_BYTES, Preset};

use crate::input::decode_text;

#[derive(Args)]
pub struct RecipeSource {
    /// A preset's name, a recipe file, or a .json or .tmx map that this command wrote
    #[arg(value_name = "PRESET|RECIPE.json", required = true)]
    name: Option<PathBuf>,
    /// A 64-bit integer, or any other text [default: the recipe's, or 0]
    #[arg(short, long, allow_negative_numbers = true)]
    seed: Option<String>,
    /// Change a setting; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = parse_assignment)]
    settings: Vec<(String, String)>,
}

impl RecipeSource {
    pub fn load_recipe(&self) -> Result<Recipe> {
        let path = self.name.as_deref().context("name a preset or a recipe file")?;
        let name = path.to_string_lossy();
        let is_path = name.contains(['.', '/', '\\']) || path.is_file();
        let mut recipe = if is_path && Preset::named(&name).is_err() {
            read_recipe(path).with_context(|| format!("cannot read {name}"))?
        } else {
            Recipe::new(&name, 0)?
        };
        for (key, value) in &self.settings {
            recipe.set(key, value)?;
        }
        if let Some(seed) = &self.seed {
            recipe.set("seed", seed)?;
        }
        Ok(recipe)
    }

    /// Whether the recipe is read from the file at `path`.
    pub fn is_file(&self, path: &Path) -> bool {
        let resolve = |path| fs::canonicalize(path).ok();
        resolve(path).is_some_and(|path| self.name.as_deref().and_then(resolve) == Some(path))
    }
}

fn read_recipe(path: &Path) -> Result<Recipe> {
    let bytes = read_prefix(path)?;
    if let Some(json) = find_embedded_recipe(&bytes)? {
        return Ok(Recipe::from_json(&json)?);
    }
    ensure!(bytes.len() <= MAX_TEXT_BYTES, "it is over the limit of {MAX_TEXT_BYTES} bytes");
    Ok(Recipe::from_json(&decode_text(&bytes)?)?)
}

/// Reads one byte more than a recipe may have. An exported map can be far larger, but its recipe
/// comes first.
fn read_prefix(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The recipe's JSON if `bytes` is the start of an exported map.
fn find_embedded_recipe(bytes: &[u8]) -> Result<Option<String>> {
    // A prefix may end inside a character.
    let is_truncated = bytes.len() > MAX_TEXT_BYTES;
    let text = if is_truncated { encoding_rs::UTF_8.decode(bytes).0 } else { decode_text(bytes)? };
    if text.trim_start().starts_with('<') {
        return find_recipe_property(&text).map(Some);
    }
    let mut recipe = None;
    // The visitor stops early, which the deserializer reports as an error. `Recipe::from_json`
    // reports the syntax errors of a recipe file.
    serde_json::Deserializer::from_str(&text).deserialize_map(RecipeKeyVisitor(&mut recipe)).ok();
    Ok(recipe)
}

fn find_recipe_property(tmx: &str) -> Result<String> {
    let mut reader = quick_xml::Reader::from_str(tmx);
    loop {
        match reader.read_event()? {
            Event::Empty(element) if element.name().as_ref() == b"property" => {
                let name = element.try_get_attribute("name")?;
                if name.is_some_and(|name| *name.value == *b"recipe")
                    && let Some(value) = element.try_get_attribute("value")?
                {
                    return Ok(value.unescape_value()?.into());
                }
            }
            Event::Eof => bail!("it is XML, but not a Tiled map with a `recipe` property"),
            _ => {}
        }
    }
}

/// Stores the value of the `recipe` key, unless a `preset` key marks the object as a recipe itself.
struct RecipeKeyVisitor<'a>(&'a mut Option<String>);

impl<'de> Visitor<'de> for RecipeKeyVisitor<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()?.filter(|key| key != "preset") {
            if key == "recipe" {
                *self.0 = Some(entries.next_value::<&RawValue>()?.get().into());
                break;
            }
            entries.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

fn parse_assignment(text: &str) -> Result<(String, String)> {
    let (key, value) = text.split_once('=').context("write it as KEY=VALUE, such as width=60")?;
    Ok((key.trim().into(), value.into()))
}
