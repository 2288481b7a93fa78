//! The dungeons under caves, and the level that each one's edits belong to.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::sync::{Arc, Mutex, RwLock, Weak};

use xxhash_rust::xxh64::xxh64;

use super::World;
use super::edit::{check_cave, encode_byte};
use super::storage::edit_store::{EditKey, EditStore};
use super::storage::level_identity::LevelIdentity;
use super::storage::plane::Plane;
use crate::base::error::{Result, ensure};
use crate::base::geometry::{Point, Rect};
use crate::base::lock::ignore_poison;
use crate::grid::Cell;
use crate::map::{DigRecorder, Map};

/// What a world needs from the recipe of a dungeon. [`Recipe`](crate::Recipe) implements it.
pub trait DungeonRecipe {
    /// Builds the level with `seed` instead of the recipe's own.
    fn build_with_seed(&self, seed: u64) -> Result<Map>;

    /// The complete recipe as JSON, without its seed.
    fn to_seedless_json(&self) -> String;

    /// Whether `json`, which any release may have written, has the same preset and settings.
    fn matches_json(&self, json: &str) -> bool;
}

/// Lets a reference or smart pointer to a recipe be passed as one.
impl<T: Deref<Target: DungeonRecipe>> DungeonRecipe for T {
    fn build_with_seed(&self, seed: u64) -> Result<Map> {
        (**self).build_with_seed(seed)
    }

    fn to_seedless_json(&self) -> String {
        (**self).to_seedless_json()
    }

    fn matches_json(&self, json: &str) -> bool {
        (**self).matches_json(json)
    }
}

/// A world's dungeon state that is not saved.
#[derive(Default)]
pub struct BuiltDungeons {
    /// The level last built for each cave id.
    levels: BTreeMap<u32, LevelIdentity>,
    /// Shared by consecutive builds from one recipe.
    last_recipe_json: Arc<str>,
    /// One for each map that records digging in this world.
    dig_targets: Vec<Weak<DigTarget>>,
}

impl BuiltDungeons {
    fn share_recipe_json(&mut self, json: String) -> Arc<str> {
        if *self.last_recipe_json != json {
            self.last_recipe_json = json.into();
        }
        self.last_recipe_json.clone()
    }

    fn create_dig_recorder(&mut self, target: DigTarget) -> DigRecorder {
        let target = Arc::new(target);
        self.dig_targets.retain(|target| target.strong_count() > 0);
        self.dig_targets.push(Arc::downgrade(&target));
        DigRecorder(Some(Arc::new(move |point| target.record_dig(point))))
    }
}

/// Where one dungeon map records digging.
struct DigTarget {
    cave: u32,
    level: LevelIdentity,
    /// The edits of the world that built the map, then of each world reopened from it. They are
    /// weak because a map can outlive its worlds.
    stores: Mutex<Vec<Weak<RwLock<EditStore>>>>,
}

impl DigTarget {
    fn record_dig(&self, point: Point) -> Result<()> {
        let Self { cave, ref level, .. } = *self;
        let mut stores: Vec<_> =
            ignore_poison(self.stores.lock()).iter().filter_map(Weak::upgrade).collect();
        // A global lock order prevents deadlock between maps that share stores.
        stores.sort_by_key(Arc::as_ptr);
        let mut guards: Vec<_> = stores.iter().map(|store| ignore_poison(store.write())).collect();
        for saved in guards.iter().filter_map(|edits| edits.dungeon_levels.get(&cave)) {
            check_level(
                cave,
                saved.has_same_cells(level)
                    || saved.supersedes(level)
                    || saved.recipe_json == level.recipe_json,
            )?;
        }
        for edits in &mut guards {
            record_cell(edits, cave, Some(level.clone()), point, Cell::Floor)?;
        }
        Ok(())
    }
}

impl World {
    /// Builds a level recipe with the seed of a cave's dungeon, and applies that dungeon's edits.
    /// [`Map::dig`] on the result records an edit in this world.
    ///
    /// Once the dungeon has edits, a recipe that generates other cells is a `Data` error.
    pub fn dungeon(&self, cave: u32, recipe: &impl DungeonRecipe) -> Result<Map> {
        check_cave(cave, self.caves.exists(&self.surface, cave))?;
        let seed = self.caves.dungeon_seed(cave);
        let mut map = recipe.build_with_seed(seed)?;
        let (grid, json) = (map.grid_mut(), recipe.to_seedless_json());
        let (size, cell_hash) = ([grid.width(), grid.height()], xxh64(&grid.to_cells()?, 0));

        let mut built = ignore_poison(self.built_dungeons.lock());
        let recipe_json = built.share_recipe_json(json);
        let level =
            LevelIdentity { recipe_json, seed, size, cell_hash, ..LevelIdentity::default() };
        let mut edits = self.lock_edits();
        bind_edits(&mut edits, cave, &level, recipe)?;
        for (point, cell) in iterate_cells(&edits, cave, grid.bounds()) {
            grid.set(point, cell)?;
        }
        built.levels.insert(cave, level.clone());
        let stores = Mutex::new(vec![Arc::downgrade(&self.edits)]);
        map.dig_recorder = built.create_dig_recorder(DigTarget { cave, level, stores });
        Ok(map)
    }

    /// Records a change to the dungeon under a cave, for [`World::dungeon`] to apply.
    ///
    /// The edit belongs to the level of the dungeon's other edits or, if it has none, to the one
    /// last built. If that level is unknown, it belongs to the next one built. `point` must be
    /// inside the edits' level, or else the one last built.
    pub fn set_dungeon_cell(&self, cave: u32, point: Point, cell: Cell) -> Result<()> {
        check_cave(cave, self.caves.exists(&self.surface, cave))?;
        let built = ignore_poison(self.built_dungeons.lock());
        let mut edits = self.lock_edits();
        let saved_level = edits.dungeon_levels.get(&cave);
        let has_unbound_edits = saved_level.is_none() && edits.has_plane(Plane::Dungeon(cave));
        let level = saved_level.or(built.levels.get(&cave)).cloned();
        if let Some(level) = &level {
            check_position(cave, level, point)?;
        }
        // Unbound edits were loaded after the last build, which says nothing about their level.
        record_cell(&mut edits, cave, level.filter(|_| !has_unbound_edits), point, cell)
    }

    /// Removes every edit of a cave's dungeon, after which any recipe can build it.
    pub fn clear_dungeon_edits(&self, cave: u32) -> Result<()> {
        check_cave(cave, cave < self.caves.id_limit())?;
        self.lock_edits().clear_dungeon(cave);
        Ok(())
    }

    /// The level that a dungeon's edits belong to, if it is known.
    pub(crate) fn get_dungeon_level(&self, cave: u32) -> Result<Option<LevelIdentity>> {
        check_cave(cave, self.caves.exists(&self.surface, cave))?;
        Ok(ignore_poison(self.edits.read()).dungeon_levels.get(&cave).cloned())
    }

    /// Makes the dungeon maps of `previous` also record digging in this newly opened world, where
    /// their cave id has the same dungeon seed.
    pub(super) fn adopt_built_dungeons(&self, previous: &Self) {
        let source = ignore_poison(previous.built_dungeons.lock());
        let mut built = ignore_poison(self.built_dungeons.lock());
        built.levels = source.levels.clone();
        built.levels.retain(|&cave, level| self.has_dungeon_seed(cave, level.seed));
        for target in source.dig_targets.iter().filter_map(Weak::upgrade) {
            if self.has_dungeon_seed(target.cave, target.level.seed) {
                let mut stores = ignore_poison(target.stores.lock());
                stores.retain(|store| store.strong_count() > 0);
                stores.push(Arc::downgrade(&self.edits));
                built.dig_targets.push(Arc::downgrade(&target));
            }
        }
    }

    fn has_dungeon_seed(&self, cave: u32, seed: u64) -> bool {
        cave < self.caves.id_limit() && self.caves.dungeon_seed(cave) == seed
    }
}

fn check_position(cave: u32, level: &LevelIdentity, point @ Point { x, y }: Point) -> Result<()> {
    let [width, height] = level.size;
    ensure!(
        level.get_bounds().contains(point),
        Argument,
        "(`x`, `y`) is ({x}, {y}), outside the {width} x {height} dungeon of `cave` {cave}"
    );
    Ok(())
}

fn check_level(cave: u32, is_same_level: bool) -> Result<()> {
    ensure!(
        is_same_level,
        Data,
        "the dungeon of `cave` {cave} has edits from another level recipe; build it from that \
         recipe, which the world stores, or clear the dungeon's edits"
    );
    Ok(())
}

/// Makes a dungeon's edits belong to `level`, unless they belong to another.
fn bind_edits(
    edits: &mut EditStore,
    cave: u32,
    level: &LevelIdentity,
    recipe: &dyn DungeonRecipe,
) -> Result<()> {
    let count_inside = |it: &LevelIdentity| iterate_cells(edits, cave, it.get_bounds()).count();
    let (is_inferred, superseded_hashes) = match edits.dungeon_levels.get(&cave) {
        None if !edits.has_plane(Plane::Dungeon(cave)) => return Ok(()),
        None => (true, BTreeSet::new()),
        Some(saved) if saved.has_same_cells(level) => return Ok(()),
        // A release that fixes a wrong map changes a recipe's cells, which must not lock a player
        // out.
        Some(saved) if recipe.matches_json(&saved.recipe_json) => {
            (saved.is_inferred, saved.superseded_hashes.clone())
        }
        // If this level contains edits that the inferred one does not, either the inference or
        // those edits are wrong. So both levels stay buildable.
        Some(saved) => {
            let has_more_edits = saved.is_inferred && count_inside(level) > count_inside(saved);
            check_level(cave, has_more_edits || saved.supersedes(level))?;
            (true, saved.superseded_hashes.iter().copied().chain([saved.cell_hash]).collect())
        }
    };
    let level = LevelIdentity { is_inferred, superseded_hashes, ..level.clone() };
    edits.dungeon_levels.insert(cave, level);
    Ok(())
}

/// A dungeon's edits within `bounds`. Any others stay stored, and have no effect.
fn iterate_cells(
    edits: &EditStore,
    cave: u32,
    bounds: Rect,
) -> impl Iterator<Item = (Point, Cell)> {
    edits.iterate_plane(Plane::Dungeon(cave)).filter_map(move |(key, value)| {
        let [x, y] = key.position();
        let point = Point::new(x, y);
        bounds.contains(point).then_some((point, Cell::ALL[usize::from(value[0])]))
    })
}

fn record_cell(
    edits: &mut EditStore,
    cave: u32,
    level: Option<LevelIdentity>,
    point: Point,
    cell: Cell,
) -> Result<()> {
    edits.insert(EditKey::in_dungeon(cave, point)?, encode_byte(cell as u8))?;
    if let Some(level) = level {
        let level =
            LevelIdentity { is_inferred: false, superseded_hashes: BTreeSet::new(), ..level };
        edits.dungeon_levels.insert(cave, level);
    }
    Ok(())
}
