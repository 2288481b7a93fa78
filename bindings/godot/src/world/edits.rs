//! Changing a world, and saving the changes.

use tilewright::capi::TW_PLANE_DUNGEON;
use tilewright::world::Plane;
use tilewright::{Cell, Recipe, World};

use super::TilewrightWorld;
use crate::generator::TilewrightGenerator;
use crate::map::TilewrightMap;
use crate::prelude::*;
use crate::records::TilewrightTile;

impl TilewrightWorld {
    /// Edits one cell, or the whole world, and emits `changed` if that succeeded.
    fn edit<T>(
        mut this: Gd<Self>,
        position: Option<Vector2i>,
        edit: impl FnOnce(&World) -> Result<T>,
    ) -> CallResult<T> {
        let own = this.bind();
        let to_rect = |position| Rect2i::new(own.wrap_cell(position), Vector2i::ONE);
        let (output, rect) = (edit(&own.world)?, position.map_or(own.bounds, to_rect));
        // A listener may change a property of the world.
        drop(own);
        this.emit_signal("changed", vslice![rect]);
        Ok(output)
    }
}

#[godot_api(secondary)]
impl TilewrightWorld {
    /// Opens the world whose recipe is in the bytes of [method save_edits], with its edits.
    #[func]
    fn open_save(bytes: PackedByteArray) -> CallResult<Gd<Self>> {
        Ok(Self::wrap(Recipe::open_save(bytes.as_slice())?, Recipe::from_save(bytes.as_slice())?))
    }

    /// A new generator with this world's recipe.
    #[func]
    fn get_generator(&self) -> Gd<TilewrightGenerator> {
        TilewrightGenerator::from_recipe(self.recipe.clone())
    }

    /// Replaces the cache with an empty one, for a generator that gives the same world.
    #[func]
    fn _reopen(&mut self, generator: Option<Gd<TilewrightGenerator>>) -> CallResult<()> {
        let recipe = TilewrightGenerator::require_recipe(generator)?;
        (self.world, self.recipe) = (recipe.reopen_world(&self.world)?.into(), recipe);
        Ok(())
    }

    /// Replaces the surface at a position. The tile's level is computed from its height.
    #[func(gd_self)]
    fn set_tile(
        this: Gd<Self>,
        position: Vector2i,
        tile: Option<Gd<TilewrightTile>>,
    ) -> CallResult<()> {
        let tile = require(tile, "tile")?.bind().to_tile()?;
        Self::edit(this, Some(position), |world| world.set_tile(to_point(position), tile))
    }

    /// Digs the cave plane to a depth from 1 to 255, or fills it with 0.
    #[func(gd_self)]
    fn set_cave_depth(this: Gd<Self>, position: Vector2i, depth: i64) -> CallResult<()> {
        let depth = narrow(depth, "depth")?;
        Self::edit(this, Some(position), |world| world.set_cave_depth(to_point(position), depth))
    }

    /// Records a cell of the dungeon under a cave, for [method build_dungeon] to apply.
    #[func]
    fn set_dungeon_cell(&self, cave_id: i64, position: Vector2i, cell: i64) -> CallResult<()> {
        let (cave, cell) = (narrow(cave_id, "cave_id")?, parse_enum(&Cell::ALL, cell, "cell")?);
        Ok(self.world.set_dungeon_cell(cave, to_point(position), cell)?)
    }

    /// Builds a generator's level with the seed of a cave's dungeon, and applies its edits.
    /// [method TilewrightMap.dig] on that map is recorded in this world.
    #[func]
    fn build_dungeon(
        &self,
        cave_id: i64,
        generator: Option<Gd<TilewrightGenerator>>,
    ) -> CallResult<Gd<TilewrightMap>> {
        let recipe = TilewrightGenerator::require_recipe(generator)?;
        let map = self.world.dungeon(narrow(cave_id, "cave_id")?, &recipe)?;
        Ok(TilewrightMap::wrap(map))
    }

    /// Removes the edit at a position of a `Tilewright.PLANE_`, if there is one. For a dungeon, add
    /// the cave's id to [constant Tilewright.PLANE_DUNGEON].
    #[func(gd_self)]
    fn revert(this: Gd<Self>, plane: i64, position: Vector2i) -> CallResult<()> {
        let (plane, point) = (narrow(plane, "plane")?, to_point(position));
        let revert = |world: &World| world.revert(Plane::from_number(plane), point);
        match plane >= TW_PLANE_DUNGEON {
            true => Ok(revert(&this.bind().world)?),
            false => Self::edit(this, Some(position), revert),
        }
    }

    /// Removes every edit.
    #[func(gd_self)]
    fn clear_edits(mut this: Gd<Self>) {
        let bounds = this.bind().bounds;
        this.bind().world.clear_edits();
        this.emit_signal("changed", vslice![bounds]);
    }

    /// Removes the edits of a cave's dungeon, which can then be built from another recipe.
    #[func]
    fn clear_dungeon_edits(&self, cave_id: i64) -> CallResult<()> {
        Ok(self.world.clear_dungeon_edits(narrow(cave_id, "cave_id")?)?)
    }

    /// The recipe that the edits of a cave's dungeon belong to, or `null` if there is none.
    #[func]
    fn get_dungeon_generator(&self, cave_id: i64) -> Option<Gd<TilewrightGenerator>> {
        let recipe =
            narrow(cave_id, "cave_id").and_then(|id| Recipe::from_dungeon(&self.world, id));
        log_error(recipe)?.map(TilewrightGenerator::from_recipe)
    }

    /// The number of positions that are edited, in all planes.
    #[func]
    fn get_edit_count(&self) -> i64 {
        self.world.edit_count() as i64
    }

    /// The recipe and every edit, as bytes for [method load_edits] or [method open_save].
    #[func]
    fn save_edits(&self) -> CallResult<PackedByteArray> {
        pack_bytes(&self.world.save_edits()?)
    }

    /// Replaces every edit with those of a save. One that is damaged, or is from another world, is
    /// refused, and the edits stay as they were.
    #[func(gd_self)]
    fn load_edits(this: Gd<Self>, bytes: PackedByteArray) -> CallResult<()> {
        Self::edit(this, None, |world| world.load_edits(bytes.as_slice()))
    }

    /// As [method load_edits], but accepts the save of a world with other settings. Returns the
    /// number of edits that were skipped because they do not fit, or -1 for an error.
    #[func(gd_self)]
    fn migrate_edits(this: Gd<Self>, bytes: PackedByteArray) -> CallResult<i64> {
        Ok(Self::edit(this, None, |world| world.migrate_edits(bytes.as_slice()))? as i64)
    }
}
