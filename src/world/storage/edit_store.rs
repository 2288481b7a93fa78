//! The edits in memory: a sorted list for each chunk of each plane that has any.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::level_identity::LevelIdentity;
use super::plane::Plane;
use crate::base::error::{Result, ensure};
use crate::base::geometry::Point;
use crate::base::memory;
use crate::grid;
use crate::world::chunk::{Chunk, ChunkTiles};
use crate::world::tile::Tile;

/// The maximum number of edits in one world.
pub const MAX_EDITS: usize = 1 << 24;
/// An upper bound on the memory of one edit, even if it is alone in its chunk.
const EDIT_BYTES: usize = 160;
/// The number of insertions between checks for available memory.
const EDITS_PER_CHECK: usize = 1 << 13;

/// A surface tile's bytes, or a depth or a cell followed by zeros.
pub type EditValue = [u8; size_of::<Tile>()];

#[derive(Clone, Copy)]
pub struct EditKey {
    pub plane: Plane,
    /// The key of the chunk.
    pub chunk: u32,
    /// The index of the tile in the chunk.
    pub index: u16,
}

#[derive(Default)]
pub struct EditStore {
    lists: BTreeMap<u64, Vec<(u16, EditValue)>>,
    count: usize,
    /// The level of each dungeon that has edits, by cave id, if it is known.
    pub dungeon_levels: BTreeMap<u32, LevelIdentity>,
}

fn get_list_key(plane: Plane, chunk: u32) -> u64 {
    u64::from(plane.number()) << 32 | u64::from(chunk)
}

/// As `binary_search`: the offset of `index` in `list`, or else its insertion point.
fn search_list(list: &[(u16, EditValue)], index: u16) -> Result<usize, usize> {
    // A save is sorted, so loading one always appends.
    if list.last().is_none_or(|last| last.0 < index) {
        return Err(list.len());
    }
    list.binary_search_by_key(&index, |edit| edit.0)
}

impl EditStore {
    pub fn count(&self) -> usize {
        self.count
    }

    pub fn has_plane(&self, plane: Plane) -> bool {
        self.iterate_plane(plane).next().is_some()
    }

    fn contains(&self, edit_key: EditKey) -> bool {
        search_list(self.get_list(edit_key.plane, edit_key.chunk), edit_key.index).is_ok()
    }

    pub fn insert(
        &mut self,
        edit_key @ EditKey { plane, chunk, index }: EditKey,
        value: EditValue,
    ) -> Result<()> {
        let has_capacity = self.count < MAX_EDITS || self.contains(edit_key);
        ensure!(has_capacity, Limit, "the world has {MAX_EDITS} edits, which is the limit");
        if (self.count + 1).is_multiple_of(EDITS_PER_CHECK) {
            memory::check_available(2 * EDITS_PER_CHECK * EDIT_BYTES)?;
        }
        let list = self.lists.entry(get_list_key(plane, chunk)).or_default();
        match search_list(list, index) {
            Ok(offset) => list[offset].1 = value,
            Err(offset) => {
                list.insert(offset, (index, value));
                self.count += 1;
            }
        }
        Ok(())
    }

    /// Returns whether there was an edit.
    pub fn remove(&mut self, EditKey { plane, chunk, index }: EditKey) -> bool {
        let Some(list) = self.lists.get_mut(&get_list_key(plane, chunk)) else { return false };
        let Ok(offset) = search_list(list, index) else { return false };
        list.remove(offset);
        self.count -= 1;
        if list.is_empty() {
            self.lists.remove(&get_list_key(plane, chunk));
        } else {
            list.shrink_to(4 * list.len());
        }
        if let Plane::Dungeon(cave) = plane
            && !self.has_plane(plane)
        {
            self.dungeon_levels.remove(&cave);
        }
        true
    }

    pub fn clear_dungeon(&mut self, cave: u32) {
        let plane = Plane::Dungeon(cave);
        let lists = self
            .lists
            .extract_if(get_list_key(plane, 0)..=get_list_key(plane, u32::MAX), |_, _| true);
        self.count -= lists.map(|(_, list)| list.len()).sum::<usize>();
        self.dungeon_levels.remove(&cave);
    }

    /// Applies a chunk's edits to its tiles.
    pub fn apply(&self, chunk: u32, tiles: &mut ChunkTiles) {
        for plane in [Plane::Surface, Plane::Cave] {
            for &(index, value) in self.get_list(plane, chunk) {
                plane.apply(value, &mut tiles[usize::from(index)]);
            }
        }
    }

    /// The keys of the chunks that have edits, in any plane.
    pub fn iterate_chunks(&self) -> impl Iterator<Item = u32> {
        self.lists.keys().map(|&list_key| list_key as u32)
    }

    /// Every edit, sorted by plane, chunk and index.
    pub fn iterate_all(&self) -> impl Iterator<Item = (EditKey, EditValue)> {
        self.iterate_range(0..=u64::MAX)
    }

    pub fn iterate_plane(&self, plane: Plane) -> impl Iterator<Item = (EditKey, EditValue)> {
        self.iterate_range(get_list_key(plane, 0)..=get_list_key(plane, u32::MAX))
    }

    fn iterate_range(
        &self,
        keys: RangeInclusive<u64>,
    ) -> impl Iterator<Item = (EditKey, EditValue)> {
        self.lists.range(keys).flat_map(|(&list_key, list)| {
            let (plane, chunk) = (Plane::from_number((list_key >> 32) as u32), list_key as u32);
            list.iter().map(move |&(index, value)| (EditKey { plane, chunk, index }, value))
        })
    }

    fn get_list(&self, plane: Plane, chunk: u32) -> &[(u16, EditValue)] {
        self.lists.get(&get_list_key(plane, chunk)).map_or(&[], Vec::as_slice)
    }
}

impl Plane {
    /// Applies an edit of this plane to a tile.
    pub(crate) fn apply(self, value: EditValue, tile: &mut Tile) {
        match self {
            Self::Surface => *tile = Tile { cave_depth: tile.cave_depth, ..bytemuck::cast(value) },
            Self::Cave => tile.cave_depth = value[0],
            Self::Dungeon(_) => {}
        }
    }
}

impl EditKey {
    /// `position` must be wrapped.
    pub fn new(plane: Plane, position: [i32; 2]) -> Self {
        let (chunk, index) = Chunk::locate(position);
        Self { plane, chunk, index: index as u16 }
    }

    /// Refuses a position that is outside the largest level.
    pub fn in_dungeon(cave: u32, Point { x, y }: Point) -> Result<Self> {
        let last = grid::MAX_SIDE as i32 - 1;
        ensure!(
            (0..=last).contains(&x) && (0..=last).contains(&y),
            Argument,
            "(`x`, `y`) is ({x}, {y}), but in a dungeon each must be from 0 to {last}"
        );
        Ok(Self::new(Plane::Dungeon(cave), [x, y]))
    }

    pub fn position(self) -> [i32; 2] {
        Chunk::position(self.chunk, self.index.into())
    }
}
