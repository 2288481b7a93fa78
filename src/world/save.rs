//! Saving a world's edits, and loading them into the same world or a retuned one.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Map as JsonObject;

use super::World;
use super::edit::{encode_byte, encode_surface};
use super::storage::edit_store::{EditKey, EditStore, EditValue};
use super::storage::level_identity::LevelIdentity;
use super::storage::plane::Plane;
use super::storage::save_format::{DungeonEntry, Metadata, Record, Save, write_save};
use crate::base::error::{Error, Result, ensure, error};
use crate::base::geometry::Point;
use crate::base::lock::ignore_poison;
use crate::base::memory;
use crate::grid::Cell;

/// An upper bound on the memory that writing a save takes for each dungeon, apart from its recipe.
const DUNGEON_ENTRY_BYTES: usize = 1024;

/// The JSON of the world recipe that a save holds.
pub(crate) fn read_save_recipe(bytes: &[u8]) -> Result<String> {
    Save::parse(bytes)?.metadata.recipe.ok_or_else(|| {
        error!(
            Data,
            "`bytes` is a format 1 save, which holds no recipe; open its world and load the edits"
        )
    })
}

impl World {
    /// The world's recipe and every edit, as bytes for [`World::load_edits`] or
    /// [`Recipe::open_save`](crate::Recipe::open_save).
    pub fn save_edits(&self) -> Result<Vec<u8>> {
        let edits = ignore_poison(self.edits.read());
        let records = edits.iterate_all().map(|(key, value)| Record {
            plane: key.plane.number(),
            position: key.position(),
            value,
        });
        write_save(self.fingerprint, &self.create_metadata(&edits)?, records, edits.count())
    }

    /// Replaces every edit with those of a save. A save that is damaged, or is from a world with
    /// another seed or other settings, is refused, and the edits stay as they were.
    pub fn load_edits(&self, bytes: &[u8]) -> Result<()> {
        let save = Save::parse(bytes)?;
        if save.fingerprint != self.fingerprint {
            return Err(self.describe_mismatch(save.metadata.recipe.as_deref()));
        }
        let (edits, skipped_count) = self.decode_edits(&save)?;
        ensure!(skipped_count == 0, Data, "`bytes` is damaged: it has edits outside its own world");
        self.replace_edits(edits);
        Ok(())
    }

    /// As [`World::load_edits`], but accepts a save from a world with other settings or another
    /// seed. Returns the number of edits that it skipped: those outside this world, and those of a
    /// dungeon that is known to have had another seed.
    pub fn migrate_edits(&self, bytes: &[u8]) -> Result<usize> {
        let (edits, skipped_count) = self.decode_edits(&Save::parse(bytes)?)?;
        self.replace_edits(edits);
        Ok(skipped_count)
    }

    /// Copies every edit of `previous` into this newly opened world.
    pub(crate) fn inherit_edits(self, previous: &Self) -> Result<Self> {
        let skipped_count = self.migrate_edits(&previous.save_edits()?)?;
        ensure!(
            skipped_count == 0,
            Data,
            "{skipped_count} edits do not fit a world with this `seed`, `width`, `height` and \
             `cave_spacing`; migrate a save to skip them"
        );
        self.adopt_built_dungeons(previous);
        Ok(self)
    }

    fn create_metadata(&self, edits: &EditStore) -> Result<Metadata> {
        memory::check_available(edits.dungeon_levels.len() * DUNGEON_ENTRY_BYTES)?;
        let mut metadata =
            Metadata { recipe: Some(self.recipe_json.clone()), ..Metadata::default() };
        let mut recipe_indices = BTreeMap::new();
        for (&cave, level) in &edits.dungeon_levels {
            let LevelIdentity { ref recipe_json, seed, size, cell_hash, is_inferred, .. } = *level;
            let recipe_index = *recipe_indices.entry(recipe_json).or_insert_with(|| {
                metadata.level_recipes.push(recipe_json.to_string());
                metadata.level_recipes.len() - 1
            });
            let superseded_hashes = level.superseded_hashes.clone();
            let entry = DungeonEntry {
                cave,
                recipe_index,
                seed,
                size,
                cell_hash,
                is_inferred,
                superseded_hashes,
            };
            metadata.dungeons.push(entry);
        }
        Ok(metadata)
    }

    /// The edits of a save that fit this world, and the number that do not.
    fn decode_edits(&self, save: &Save) -> Result<(EditStore, usize)> {
        let mut levels = decode_levels(&save.metadata)?;
        let has_same_seed: BTreeMap<u32, bool> = (levels.iter())
            .map(|(&cave, level)| (cave, level.seed == self.caves.dungeon_seed(cave)))
            .collect();
        let (mut edits, mut skipped_count) = (EditStore::default(), 0);
        for (index, record) in save.iterate_records().enumerate() {
            let (plane, [x, y]) = (Plane::from_number(record.plane), record.position);
            let create_damage_error =
                || error!(Data, "`bytes` is damaged: edit {index} is not valid");
            let value = validate_value(plane, record.value).ok_or_else(create_damage_error)?;
            let key = match plane {
                Plane::Dungeon(cave) => {
                    let key = EditKey::in_dungeon(cave, Point::new(x, y))
                        .map_err(|_| create_damage_error())?;
                    (cave < self.caves.id_limit() && has_same_seed.get(&cave) != Some(&false))
                        .then_some(key)
                }
                _ => self.bounds().contains(Point::new(x, y)).then(|| EditKey::new(plane, [x, y])),
            };
            match key {
                Some(key) => edits.insert(key, value)?,
                None => skipped_count += 1,
            }
        }
        levels.retain(|&cave, _| {
            cave < self.caves.id_limit() && edits.has_plane(Plane::Dungeon(cave))
        });
        edits.dungeon_levels = levels;
        Ok((edits, skipped_count))
    }

    /// The error for a save of another world. It names the first setting that differs.
    fn describe_mismatch(&self, saved_json: Option<&str>) -> Error {
        let parse = |json: &str| serde_json::from_str::<JsonObject<_, _>>(json).unwrap_or_default();
        let (saved, current) = (parse(saved_json.unwrap_or_default()), parse(&self.recipe_json));
        let difference = current.iter().find_map(|(key, value)| {
            let saved = saved.get(key).filter(|&saved| saved != value)?;
            (key != "preset" && key != "format").then(|| {
                format!("`{key}` is {:.40} in the save and {value} here", saved.to_string())
            })
        });
        error!(
            Data,
            "`bytes` holds the edits of another world: {}; migrate the edits to load them anyway",
            difference.as_deref().unwrap_or("its seed or settings differ")
        )
    }
}

fn decode_levels(metadata: &Metadata) -> Result<BTreeMap<u32, LevelIdentity>> {
    let recipes: Vec<Arc<str>> =
        metadata.level_recipes.iter().map(|it| it.as_str().into()).collect();
    let decode = |entry: &DungeonEntry| {
        let DungeonEntry { cave, recipe_index, seed, size, cell_hash, is_inferred, .. } = *entry;
        let superseded_hashes = entry.superseded_hashes.clone();
        let recipe_json = (recipes.get(recipe_index).cloned())
            .ok_or_else(|| error!(Data, "`bytes` is damaged: cave {cave} has no level recipe"))?;
        Ok((
            cave,
            LevelIdentity { recipe_json, seed, size, cell_hash, is_inferred, superseded_hashes },
        ))
    };
    metadata.dungeons.iter().map(decode).collect()
}

fn validate_value(plane: Plane, value: EditValue) -> Option<EditValue> {
    match plane {
        Plane::Surface => encode_surface(bytemuck::cast(value)).ok(),
        Plane::Cave => Some(encode_byte(value[0])),
        Plane::Dungeon(_) => {
            Cell::ALL.get(usize::from(value[0])).map(|&cell| encode_byte(cell as u8))
        }
    }
}
