//! Recipes and worlds: opening one, reading the recipes of a save, and building dungeons.

use super::Recipe;
use crate::base::error::{Error, Result, error};
use crate::map::Map;
use crate::world::{self, DungeonRecipe, World};

impl Recipe {
    /// Opens the world.
    pub fn open_world(&self) -> Result<World> {
        let name = self.preset.name();
        let settings = self.settings.downcast().ok_or_else(|| {
            error!(Recipe, "`preset` is {name}, which is a level: build it instead of opening it")
        })?;
        World::open(settings, self.seed, self.to_json_without("cache_megabytes"))
    }

    /// Opens the world with a copy of every edit of `previous`, whose settings may differ. It is a
    /// `Data` error if [`World::migrate_edits`] would skip an edit.
    ///
    /// If the seed is the same, dungeon maps built from `previous` record digging in both worlds.
    pub fn reopen_world(&self, previous: &World) -> Result<World> {
        self.open_world()?.inherit_edits(previous)
    }

    /// Whether both recipes are worlds with the same seed and the same settings, apart from
    /// `cache_megabytes`. Each then loads the other's saves.
    pub fn is_same_world(&self, other: &Self) -> bool {
        let get_fingerprint = |recipe: &Self| {
            Some(recipe.settings.downcast::<world::Settings>()?.fingerprint(recipe.seed))
        };
        get_fingerprint(self).is_some_and(|it| Some(it) == get_fingerprint(other))
    }

    /// The world recipe in bytes from [`World::save_edits`], with the default `cache_megabytes`.
    pub fn from_save(bytes: &[u8]) -> Result<Self> {
        let recipe = Self::from_json(&world::read_save_recipe(bytes)?).map_err(to_data_error)?;
        match recipe.preset.is_level() {
            true => Err(error!(Data, "`bytes` is damaged: its recipe is not a world")),
            false => Ok(recipe),
        }
    }

    /// Opens the world in bytes from [`World::save_edits`], with its edits.
    pub fn open_save(bytes: &[u8]) -> Result<World> {
        let world = Self::from_save(bytes)?.open_world()?;
        world.load_edits(bytes).map(|()| world)
    }

    /// The level recipe that a dungeon's edits belong to, with the dungeon's seed. `None` if the
    /// dungeon has no edits, or their level is not yet known.
    pub fn from_dungeon(world: &World, cave: u32) -> Result<Option<Self>> {
        let Some(level) = world.get_dungeon_level(cave)? else { return Ok(None) };
        let recipe = Self::from_json(&level.recipe_json).map_err(to_data_error)?;
        Ok(Some(Self { seed: level.seed, ..recipe }))
    }

    fn to_json_without(&self, key: &str) -> String {
        let mut json = self.to_value();
        json.as_object_mut().expect("a recipe is an object").shift_remove(key);
        json.to_string()
    }
}

impl DungeonRecipe for Recipe {
    fn build_with_seed(&self, seed: u64) -> Result<Map> {
        Self { seed, ..self.clone() }.build()
    }

    fn to_seedless_json(&self) -> String {
        self.to_json_without("seed")
    }

    fn matches_json(&self, json: &str) -> bool {
        Self::from_json(json).is_ok_and(|other| other.to_seedless_json() == self.to_seedless_json())
    }
}

fn to_data_error(cause: Error) -> Error {
    error!(Data, "the recipe in the save cannot be read: {cause}")
}
