//! The generator resource.

mod properties;
pub mod registration;
mod shared_values;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use tilewright::runtime::job::Job;
use tilewright::{Error, Recipe};

use crate::job::{JobOutput, TilewrightJob};
use crate::map::TilewrightMap;
use crate::prelude::*;
use crate::settings::inspector::list_properties;
use crate::settings::json::{to_json, to_variant};
use crate::world::TilewrightWorld;
use shared_values::SharedValues;

/// A recipe: a preset, its settings and a seed. The same recipe gives the same map everywhere.
///
/// Each setting is a property, and the inspector shows those of the selected preset. A value out of
/// range is an error, and changes nothing. A list can be assigned or changed in place. A saved
/// generator holds its complete recipe.
///
/// ```gdscript
/// var generator := TilewrightGenerator.from_preset("cave")
/// generator.seed = 7
/// generator.width = 256
/// generator.height = 256
/// var map := generator.build_dungeon()
/// map.paint_walls($Walls, 0, 0)
/// ```
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TilewrightGenerator {
    base: Base<Resource>,
    /// The kind of level or world. Each preset keeps its own settings, and all share the seed.
    #[var(get, set, usage_flags = [EDITOR])]
    preset: PhantomVar<GString>,
    /// Selects the map. For a seed from text, pass it to [method set_setting].
    #[var(get, set, usage_flags = [EDITOR])]
    seed: PhantomVar<i64>,
    #[init(val = Recipe::new("cave", 0).expect("cave is a preset"))]
    recipe: Recipe,
    /// Stored text that is not a valid recipe, and the reason. While it is set, `recipe` is unused.
    rejected: Option<(String, Error)>,
    shared_values: SharedValues,
    /// The settings of the presets that it had before, so that the editor can undo a change.
    previous_recipes: BTreeMap<&'static str, Recipe>,
    /// Godot saves only what differs from a new resource. So a new one stores no recipe, and one
    /// that was changed or built from stores all of it, defaults included.
    is_used: AtomicBool,
}

impl TilewrightGenerator {
    pub fn from_recipe(recipe: Recipe) -> Gd<Self> {
        let mut generator = Self::new_gd();
        generator.bind_mut().replace(recipe);
        generator
    }

    /// The recipe of a generator that a script has passed in.
    pub fn require_recipe(generator: Option<Gd<Self>>) -> Result<Recipe> {
        require(generator, "generator")?.bind().use_recipe()
    }

    /// The recipe without the in-place changes that are pending in `shared_values`.
    fn get_committed_recipe(&self) -> Result<&Recipe> {
        self.rejected.as_ref().map_or(Ok(&self.recipe), |(_, error)| Err(error.clone()))
    }

    fn get_recipe(&self) -> Result<Recipe> {
        self.shared_values.apply_to(self.get_committed_recipe()?.clone())
    }

    fn use_recipe(&self) -> Result<Recipe> {
        self.is_used.store(true, Ordering::Relaxed);
        self.get_recipe()
    }

    fn replace(&mut self, recipe: Recipe) {
        let old = std::mem::replace(&mut self.recipe, recipe);
        let was_rejected = self.rejected.take().is_some();
        *self.is_used.get_mut() = true;
        self.shared_values.detach_outdated(&self.recipe);
        // Listeners would build again, and lose what the player has changed.
        if !was_rejected && old.to_value() == self.recipe.to_value() {
            return;
        }
        let list_names = |it| list_properties(it).into_iter().map(|it| it.property_name);
        if self.has_listeners("property_list_changed")
            && (was_rejected
                || old.preset().name() != self.recipe.preset().name()
                || list_names(&old).ne(list_names(&self.recipe)))
        {
            self.base_mut().notify_property_list_changed();
        }
        self.base_mut().emit_changed();
    }

    fn change(&mut self, change: impl FnOnce(&mut Recipe) -> Result<()>) -> CallResult<()> {
        self._commit_shared_values();
        let mut recipe = self.get_committed_recipe()?.clone();
        Ok(change(&mut recipe).map(|()| self.replace(recipe))?)
    }

    fn has_listeners(&self, signal: &str) -> bool {
        !self.base().get_signal_connection_list(signal).is_empty()
    }

    fn load(&mut self, recipe: Recipe) {
        self.shared_values = SharedValues::default();
        self.replace(recipe);
    }
}

#[godot_api]
impl TilewrightGenerator {
    /// Creates a generator from a preset, such as `"cave"`, `"isaac"` or `"world"`.
    #[func]
    fn from_preset(preset: String, #[opt(default = 0)] seed: i64) -> CallResult<Gd<Self>> {
        Ok(Self::from_recipe(Recipe::new(&preset, seed.cast_unsigned())?))
    }

    /// Creates a generator from a recipe's JSON, as the command and the other engines write it.
    #[func]
    fn from_json(json: String) -> CallResult<Gd<Self>> {
        Ok(Self::from_recipe(Recipe::from_json(&json)?))
    }

    /// Creates a generator from the recipe in the bytes of [method TilewrightWorld.save_edits].
    #[func]
    fn from_save(bytes: PackedByteArray) -> CallResult<Gd<Self>> {
        Ok(Self::from_recipe(Recipe::from_save(bytes.as_slice())?))
    }

    /// Replaces the preset, the seed and every setting with those of a recipe's JSON.
    #[func]
    fn load_json(&mut self, json: String) -> CallResult<()> {
        Ok(Recipe::from_json(&json).map(|recipe| self.load(recipe))?)
    }

    /// The complete recipe as JSON, or the stored text if that is invalid.
    #[func]
    fn to_json(&self) -> String {
        match &self.rejected {
            Some((text, _)) => text.clone(),
            None => log_error(self.get_recipe()).as_ref().unwrap_or(&self.recipe).to_json(),
        }
    }

    /// Why the stored recipe is invalid, as that of a later release may be, or an empty string. It
    /// is saved unchanged, and builds and changes fail until [method load_json] replaces it.
    #[func]
    fn get_error(&self) -> String {
        self.get_committed_recipe().err().map(|error| error.to_string()).unwrap_or_default()
    }

    /// A line of hashes of what the recipe generates. Machines that agree on it agree on the map.
    #[func]
    fn get_digest(&self) -> CallResult<GString> {
        Ok(GString::from(&self.get_recipe()?.digest()?))
    }

    /// Changes a setting, or the `"seed"`. A key such as `"passes.0.steps"` reaches into a list.
    #[func]
    fn set_setting(&mut self, key: String, value: Variant) -> CallResult<()> {
        self.shared_values.detach(&key);
        self.change(|recipe| recipe.set_value(&key, to_json(&value, &key)?))
    }

    /// A copy of a setting's value. Keys are as in [method set_setting].
    #[func]
    fn get_setting(&self, key: String) -> CallResult<Variant> {
        Ok(to_variant(&self.get_recipe()?.get(&key)?))
    }

    /// Sets [member pins] from a map: its permanent cells are kept, and the rest are generated.
    #[func]
    fn pin(&mut self, map: Option<Gd<TilewrightMap>>) -> CallResult<()> {
        self.change(|recipe| recipe.pin(require(map, "map")?.bind().grid()))
    }

    /// Whether the preset is a world to open, and not a level to build.
    #[func]
    fn is_world(&self) -> bool {
        self.get_committed_recipe().is_ok_and(|recipe| !recipe.preset().is_level())
    }

    /// Builds the level: a cave or a dungeon.
    #[func]
    fn build_dungeon(&self) -> CallResult<Gd<TilewrightMap>> {
        Ok(TilewrightMap::wrap(self.use_recipe()?.build()?))
    }

    /// Starts [method build_dungeon] in the background, with the settings as they are now.
    #[func]
    fn start_build(&self) -> CallResult<Gd<TilewrightJob>> {
        Ok(TilewrightJob::watch(Job::build(self.use_recipe()?)?, JobOutput::Map))
    }

    /// Opens the world of a `"world"` or `"world_small"` generator.
    #[func]
    fn open_world(&self) -> CallResult<Gd<TilewrightWorld>> {
        let recipe = self.use_recipe()?;
        Ok(TilewrightWorld::wrap(recipe.open_world()?, recipe))
    }

    /// Opens the world with a copy of every edit of `previous`, whose settings may differ. An edit
    /// that does not fit the new world is an error.
    #[func]
    fn reopen_world(
        &self,
        previous: Option<Gd<TilewrightWorld>>,
    ) -> CallResult<Gd<TilewrightWorld>> {
        let (recipe, previous) = (self.use_recipe()?, require(previous, "previous")?);
        let world = recipe.reopen_world(&previous.bind().world)?;
        Ok(TilewrightWorld::wrap(world, recipe))
    }

    /// Whether both generators give worlds with the same tiles, which load each other's saves.
    #[func]
    fn is_same_world(&self, other: Option<Gd<Self>>) -> CallResult<bool> {
        let recipes = self.get_recipe().ok().zip(require(other, "other")?.bind().get_recipe().ok());
        Ok(recipes.is_some_and(|(own, other)| own.is_same_world(&other)))
    }

    #[func]
    fn get_preset(&self) -> GString {
        self.get_committed_recipe().map_or("", |recipe| recipe.preset().name()).into()
    }

    #[func]
    fn set_preset(&mut self, preset: GString) {
        self._commit_shared_values();
        self.previous_recipes.insert(self.recipe.preset().name(), self.recipe.clone());
        let defaults =
            self.get_committed_recipe().and_then(|_| Recipe::new(&preset.to_string(), 0));
        let Some(defaults) = log_error(defaults) else { return };
        let mut recipe =
            self.previous_recipes.get(defaults.preset().name()).cloned().unwrap_or(defaults);
        recipe.set_seed(self.recipe.seed());
        self.replace(recipe);
    }

    #[func]
    fn get_seed(&self) -> i64 {
        self.get_committed_recipe().map_or(0, Recipe::seed).cast_signed()
    }

    #[func]
    fn set_seed(&mut self, seed: i64) {
        log_error(self.set_setting("seed".into(), seed.to_variant()));
    }

    /// Applies the changes that scripts have made to lists in place.
    #[func]
    fn _commit_shared_values(&mut self) {
        let mut recipe = self.recipe.clone();
        if self.shared_values.commit_to(&mut recipe) {
            self.replace(recipe);
        }
    }
}
