//! Identifies the level that a dungeon's edits belong to.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::base::geometry::Rect;

/// Identifies a generated level, before edits.
#[derive(Clone, Default)]
pub struct LevelIdentity {
    /// The complete recipe, without its seed.
    pub recipe_json: Arc<str>,
    pub seed: u64,
    pub size: [u32; 2],
    /// XXH64 of the cells, one byte each.
    pub cell_hash: u64,
    /// The edits were recorded with no known level, and this is the first one built afterwards.
    pub is_inferred: bool,
    /// The `cell_hash` of each level that was inferred before this one.
    pub superseded_hashes: BTreeSet<u64>,
}

impl LevelIdentity {
    pub fn get_bounds(&self) -> Rect {
        Rect::new(0, 0, self.size[0], self.size[1])
    }

    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.size == other.size && self.cell_hash == other.cell_hash
    }

    pub fn supersedes(&self, other: &Self) -> bool {
        self.superseded_hashes.contains(&other.cell_hash)
    }
}
