//! Generators
//!
//! A generator holds a recipe: a preset, its settings and a seed. Create one, change its settings,
//! and pass it to tw_dungeon_build() for a level or to tw_world_open() for a world. Settings are
//! passed as text, so new ones change no struct.

use std::sync::Mutex;

use libc::{c_char, size_t};
use serde_json::Value;

use super::aliases::{Nullable, TwFlag};
use super::boundary::{check_output, parse_enum, read_input_text, write_output_text};
use super::handles::HandleTable;
use super::map::TwMap;
use super::status::{TwStatus, catch_errors};
use crate::base::error::Result;
use crate::base::lock::ignore_poison;
use crate::recipe::{Preset, Recipe};

static GENERATORS: HandleTable<Mutex<Recipe>> = HandleTable::new("generator");

/// A recipe: a preset, its settings and a seed.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwGenerator {
    /// 0 is never valid.
    pub id: u32,
}

impl TwGenerator {
    pub(super) fn new(recipe: Recipe) -> Self {
        Self { id: GENERATORS.insert(Mutex::new(recipe)) }
    }

    /// Copies the recipe, so that a build does not hold its lock.
    pub(super) fn clone_recipe(self) -> Result<Recipe> {
        Ok(ignore_poison(GENERATORS.get(self.id)?.lock()).clone())
    }
}

/// Creates a generator from a preset, with its default settings.
///
/// - `preset`: a name from tw_preset_name(), such as "cave".
/// - `seed`: any value. The same preset and seed always give the same map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_generator_new(
    preset: *const c_char,
    seed: u64,
    out: *mut TwGenerator,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (preset, out) =
            unsafe { (read_input_text(preset, "preset")?, check_output(out, "out")?) };
        out.write(TwGenerator::new(Recipe::new(preset, seed)?));
        Ok(())
    })
}

/// Creates a generator from a recipe.
///
/// - `json`: the recipe as JSON, at most 32 MiB. Omitted settings keep their defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_generator_from_json(
    json: *const c_char,
    out: *mut TwGenerator,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (json, out) = unsafe { (read_input_text(json, "json")?, check_output(out, "out")?) };
        out.write(TwGenerator::new(Recipe::from_json(json)?));
        Ok(())
    })
}

/// Changes a setting, or the seed.
///
/// - `key`: a setting's name, "seed", or a dotted path such as "passes.0.steps".
/// - `value`: a number, "true", "false", a word, or JSON for a list or an object; at most 32 MiB.
///   tw_recipe_schema() gives each setting's range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_generator_set(
    generator: TwGenerator,
    key: *const c_char,
    value: *const c_char,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (key, value) =
            unsafe { (read_input_text(key, "key")?, read_input_text(value, "value")?) };
        ignore_poison(GENERATORS.get(generator.id)?.lock()).set(key, value)
    })
}

/// Fixes cells of a cave before it is generated, by setting "pins" from a map.
///
/// - `map`: at most 4096 cells a side, aligned with the cave's top-left corner. Its permanent cells
///   are kept, and the others are generated.
#[unsafe(no_mangle)]
pub extern "C" fn tw_generator_pin(generator: TwGenerator, map: TwMap) -> TwStatus {
    catch_errors(|| {
        map.read(|map| ignore_poison(GENERATORS.get(generator.id)?.lock()).pin(map.grid()))
    })
}

/// Writes a setting's value.
///
/// - `key`: a setting's name, "seed", or a dotted path.
/// - `text`: the value, in the form that tw_generator_set() takes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_generator_get(
    generator: TwGenerator,
    key: *const c_char,
    text: *mut c_char,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let value = match generator.clone_recipe()?.get(unsafe { read_input_text(key, "key") }?)? {
            Value::String(word) => word,
            value => value.to_string(),
        };
        // SAFETY: the module's contract.
        unsafe { write_output_text(&value, text, count, total) }
    })
}

/// Writes the complete recipe, which tw_generator_from_json() reads in this and later releases.
///
/// - `text`: the recipe as JSON, with the seed and every setting.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_generator_to_json(
    generator: TwGenerator,
    text: *mut c_char,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    catch_errors(|| unsafe {
        write_output_text(&generator.clone_recipe()?.to_json(), text, count, total)
    })
}

/// Generates the recipe's level, or samples of its world, and hashes the result. Machines and
/// releases that give the same digest generate the same map.
///
/// - `text`: one line of hashes. 512 bytes always hold it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_generator_digest(
    generator: TwGenerator,
    text: *mut c_char,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    catch_errors(|| unsafe {
        write_output_text(&generator.clone_recipe()?.digest()?, text, count, total)
    })
}

/// Gets whether a generator is for tw_world_open(), and not for tw_dungeon_build().
///
/// - `out`: whether its preset is a world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_generator_is_world(
    generator: TwGenerator,
    out: *mut TwFlag,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write((!generator.clone_recipe()?.preset().is_level()).into());
        Ok(())
    })
}

/// Frees a generator. Its maps and worlds stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn tw_generator_free(generator: TwGenerator) -> TwStatus {
    catch_errors(|| GENERATORS.remove(generator.id).map(drop))
}

/// Gets the number of presets.
///
/// - `out`: the number, which later releases may increase.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_preset_count(out: *mut u32) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        unsafe { check_output(out, "out") }.map(|out| out.write(Preset::all().len() as u32))
    })
}

/// Writes a preset's name.
///
/// - `index`: less than tw_preset_count().
/// - `text`: the name, for tw_generator_new().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_preset_name(
    index: u32,
    text: *mut c_char,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        let names: Vec<_> = Preset::all().iter().map(Preset::name).collect();
        // SAFETY: the module's contract.
        unsafe { write_output_text(parse_enum(&names, index, "index")?, text, count, total) }
    })
}

/// Writes the JSON Schema of a preset's recipes.
///
/// - `preset`: a preset's name, or NULL for a schema that is `oneOf` every preset's.
/// - `text`: the schema, with each setting's type, range, default and description.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_recipe_schema(
    preset: Nullable<*const c_char>,
    text: *mut c_char,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        let schema = if preset.is_null() {
            Preset::schema_of_all()
        } else {
            // SAFETY: the module's contract.
            Preset::named(unsafe { read_input_text(preset, "preset") }?)?.schema()
        };
        // SAFETY: the module's contract.
        unsafe { write_output_text(&schema.to_string(), text, count, total) }
    })
}
