//! Recipes: a preset, its settings and a seed.
//!
//! A generator's settings are the fields of one struct. Their types, ranges, defaults and doc
//! comments become a JSON Schema, which validates all input and describes the settings to editors.

mod digest;
mod editable;
mod encoded_number;
mod file_schema;
mod json;
mod messages;
mod preset;
mod schema;
mod seed;
mod settings;
mod strict_json;
mod world;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use editable::{Editable, SettingsDocument};
pub use encoded_number::parse_encoded_int64;
pub use json::FORMAT;
pub use preset::Preset;
use schema::Schema;
pub use schema::{Choice, Field, FieldKind, derive_schema};
pub use seed::{seed_from_float, seed_from_text};
use serde_json::Value;
use settings::Settings;

use crate::base::error::{Result, ensure, error};
use crate::grid::Grid;
use crate::level::{self, LevelGenerator, Pins};
use crate::map::Map;

/// The maximum number of bytes in a recipe or in one setting's value.
pub const MAX_TEXT_BYTES: usize = 1 << 25;

/// Everything that determines a map. Cheap to clone.
#[derive(Clone)]
pub struct Recipe {
    preset: &'static Preset,
    seed: u64,
    settings: Arc<dyn Settings>,
}

impl fmt::Debug for Recipe {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.to_value())
    }
}

impl Recipe {
    /// The named preset with its default settings.
    pub fn new(preset: &str, seed: u64) -> Result<Self> {
        let preset = Preset::named(preset)?;
        Ok(Self { preset, seed, settings: preset.create_defaults() })
    }

    /// The preset that this recipe was created from.
    pub fn preset(&self) -> &'static Preset {
        self.preset
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Changes the seed.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// Changes a setting from text: a number, `true`, a word, `null` to clear an optional setting,
    /// or JSON for a list or object. A dotted key such as `passes.0.steps` addresses a nested value,
    /// and setting a union's `type` switches its variant. On error the recipe is unchanged.
    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        check_length(key, text)?;
        if key == "seed" {
            return self.set_value(key, text.into());
        }
        self.update_settings(key, |schema, values| schema.set_text(values, key, text))
    }

    /// As [`Recipe::set`], from a JSON value.
    pub fn set_value(&mut self, key: &str, value: Value) -> Result<()> {
        if key == "seed" {
            self.seed = seed::from_json(&value)?;
            return Ok(());
        }
        self.update_settings(key, |schema, values| schema.set_value(values, key, value))
    }

    fn update_settings(
        &mut self,
        key: &str,
        update: impl FnOnce(&Schema, &mut Value) -> Result<()>,
    ) -> Result<()> {
        ensure!(key != "preset", Recipe, "`preset` cannot be set; make a new generator from it");
        self.preset.check_key(key)?;
        let mut values = self.settings.to_json();
        update(self.preset.get_parsed_schema(), &mut values)?;
        self.settings = self.settings.with_json(&values)?;
        Ok(())
    }

    /// Sets `pins` from a grid: its permanent cells are pinned, and the rest left to the generator.
    pub fn pin(&mut self, grid: &Grid) -> Result<()> {
        self.set_value("pins", Pins::rows_from_grid(grid)?.into())
    }

    /// A setting's value. Keys are as in [`Recipe::set`].
    pub fn get(&self, key: &str) -> Result<Value> {
        if key == "seed" {
            return Ok(self.seed.to_string().into());
        }
        self.preset.check_key(key)?;
        self.preset.get_parsed_schema().get_value(self.settings.to_json(), key)
    }

    /// Builds the level.
    pub fn build(&self) -> Result<Map> {
        self.build_cancellable(&AtomicBool::new(false))
    }

    /// Builds the level, stopping soon after another thread sets `cancelled`.
    pub fn build_cancellable(&self, cancelled: &AtomicBool) -> Result<Map> {
        Ok(Map { seed: self.seed, ..level::build_level(self.as_level()?, self.seed, cancelled)? })
    }

    /// Validates the settings without building, and returns a lower bound on the level's width and
    /// height. It is exact for caves, and wherever `width` or `height` is set.
    pub fn get_min_level_size(&self) -> Result<[u32; 2]> {
        level::get_min_size(self.as_level()?)
    }

    fn as_level(&self) -> Result<&dyn LevelGenerator> {
        let name = self.preset.name();
        let as_level = self.preset.as_level.ok_or_else(|| {
            error!(Recipe, "`preset` is {name}, which is a world: open it instead of building it")
        })?;
        Ok(as_level(&*self.settings))
    }
}

fn check_length(name: &str, text: &str) -> Result<()> {
    let length = text.len();
    ensure!(
        length <= MAX_TEXT_BYTES,
        Limit,
        "`{name}` is {length} bytes long, but the limit is {MAX_TEXT_BYTES}"
    );
    Ok(())
}
