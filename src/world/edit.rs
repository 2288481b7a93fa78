//! Editing the surface and the cave plane, and removing edits.

use std::sync::RwLockWriteGuard;

use super::World;
use super::storage::edit_store::{EditKey, EditStore, EditValue};
use super::storage::plane::Plane;
use super::tile::Tile;
use crate::base::error::{Result, ensure};
use crate::base::geometry::Point;
use crate::base::lock::ignore_poison;

pub(super) fn check_cave(cave: u32, exists: bool) -> Result<()> {
    ensure!(exists, Argument, "`cave` is {cave}, which is not the id of a cave here");
    Ok(())
}

pub(super) fn encode_byte(byte: u8) -> EditValue {
    u64::from(byte).to_le_bytes()
}

pub(super) fn encode_surface(mut tile: Tile) -> Result<EditValue> {
    tile.check_fields()?;
    tile.set_height(tile.height);
    Ok(bytemuck::cast(Tile { cave_depth: 0, ..tile }))
}

impl World {
    /// Replaces the surface at a position. The tile's `level` is computed from its `height`, and
    /// its `cave_depth` is ignored.
    pub fn set_tile(&self, point: Point, tile: Tile) -> Result<()> {
        self.set_edit(Plane::Surface, point, encode_surface(tile)?)
    }

    /// Digs the cave plane to a depth, or fills it with 0.
    pub fn set_cave_depth(&self, point: Point, depth: u8) -> Result<()> {
        self.set_edit(Plane::Cave, point, encode_byte(depth))
    }

    /// Removes the edit at a position, if there is one.
    pub fn revert(&self, plane: Plane, point: Point) -> Result<()> {
        let key = self.create_edit_key(plane, point)?;
        let mut edits = self.lock_edits();
        if edits.remove(key) {
            self.cache.evict_chunk(key.chunk);
        }
        Ok(())
    }

    /// Removes every edit.
    pub fn clear_edits(&self) {
        self.replace_edits(EditStore::default());
    }

    /// The number of positions that are edited, in all planes.
    pub fn edit_count(&self) -> usize {
        ignore_poison(self.edits.read()).count()
    }

    /// Cached chunks include their edits. They are inserted under the read lock and updated under
    /// this write lock, so none can become stale.
    pub(super) fn lock_edits(&self) -> RwLockWriteGuard<'_, EditStore> {
        ignore_poison(self.edits.write())
    }

    fn set_edit(&self, plane: Plane, point: Point, value: EditValue) -> Result<()> {
        let key = self.create_edit_key(plane, point)?;
        let mut edits = self.lock_edits();
        edits.insert(key, value)?;
        self.cache.update_tile(key.chunk, key.index.into(), |tile| plane.apply(value, tile));
        Ok(())
    }

    pub(super) fn replace_edits(&self, new: EditStore) {
        let mut edits = self.lock_edits();
        for chunk in edits.iterate_chunks().chain(new.iterate_chunks()) {
            self.cache.evict_chunk(chunk);
        }
        *edits = new;
    }

    fn create_edit_key(&self, plane: Plane, point: Point) -> Result<EditKey> {
        if let Plane::Dungeon(cave) = plane {
            // An edit can be reverted even if its cave does not exist, as after a migration.
            check_cave(cave, cave < self.caves.id_limit())?;
            return EditKey::in_dungeon(cave, point);
        }
        let Point { x, y } = self.wrap(point);
        Ok(EditKey::new(plane, [x, y]))
    }
}
