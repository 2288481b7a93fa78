//! The mapping between the library's tile indices and the tiles of a `TileSet`.

use std::collections::BTreeMap;

use tilewright::autotile::NO_TILE;
use tilewright::{Error, ErrorKind};

use crate::prelude::*;

/// A tile of a `TileSet`, with the integer widths of `tile_map_data`. It sorts in sheet order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct AtlasTile {
    pub source: u16,
    pub y: u16,
    pub x: u16,
    pub alternative: u16,
}

impl AtlasTile {
    pub fn new(source_id: i64, coords: Vector2i, alternative: i64) -> Result<Self> {
        Ok(Self {
            source: narrow(source_id, "source_id")?,
            x: narrow(coords.x.into(), "atlas_coords.x")?,
            y: narrow(coords.y.into(), "atlas_coords.y")?,
            alternative: narrow(alternative, "alternative")?,
        })
    }

    pub fn coords(self) -> Vector2i {
        Vector2i::new(self.x.into(), self.y.into())
    }
}

/// Assigns indices to tiles in the order of their first insertion.
#[derive(Default)]
pub struct Atlas {
    pub tiles: Vec<AtlasTile>,
    indices: BTreeMap<AtlasTile, u16>,
}

impl Atlas {
    pub fn insert(&mut self, tile: AtlasTile) -> Result<u16> {
        let index = self.find_index(tile).unwrap_or(self.tiles.len() as u16);
        if index == NO_TILE {
            let message = format!("a tileset has at most {NO_TILE} tiles");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        if self.indices.insert(tile, index).is_none() {
            self.tiles.push(tile);
        }
        Ok(index)
    }

    /// Inserts the tile at row-major `index` of a block that starts at `origin`.
    pub fn insert_from_block(
        &mut self,
        source_id: i64,
        origin: Vector2i,
        columns: u32,
        index: u32,
    ) -> Result<u16> {
        let x = origin.x.saturating_add_unsigned(index % columns);
        let y = origin.y.saturating_add_unsigned(index / columns);
        self.insert(AtlasTile::new(source_id, Vector2i::new(x, y), 0)?)
    }

    pub fn find_index(&self, tile: AtlasTile) -> Option<u16> {
        self.indices.get(&tile).copied()
    }

    pub fn get_tile(&self, index: u16) -> Option<AtlasTile> {
        self.tiles.get(usize::from(index)).copied()
    }
}
