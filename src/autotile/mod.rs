//! Autotiling: from cells to the tiles that draw them.
//!
//! A [`Tileset`] says which tile shows each terrain with each mask of neighbours. It tiles any
//! rectangle of [`Terrains`]: a map, or your own grid of terrain ids. A tile depends only on its
//! neighbourhood, its position and the seed, so rectangles agree wherever they meet.
//!
//! ```
//! use tilewright::autotile::{Order, Terrains, Tileset, WALL};
//!
//! let map = tilewright::Recipe::new("cave", 7)?.build()?;
//! let tileset = Tileset::from_order(Order::Godot, WALL);
//! let terrains = Terrains::of_map(map.grid(), map.edge());
//! let tiles = tileset.to_tiles(&terrains, 7, tileset.bounds(&terrains))?;
//! assert_eq!(tiles.len(), map.grid().area());
//! # Ok::<(), tilewright::Error>(())
//! ```

mod bit_masks;
mod block;
mod joins;
mod lookup;
mod order;
mod peering;
mod scheme;
mod terrain_grid;
mod terrains;
mod tile_buffer;
mod tileset;
mod tiling;
mod variants;
mod vector_kernels;
mod window;
mod window_copy;

pub use order::Order;
pub use peering::{PeeringImport, PeeringTile};
pub use scheme::{Scheme, bit};
pub use terrain_grid::{GridShape, TerrainGrid};
pub use terrains::{MAX_CELLS, Outside, Terrains};
pub use tile_buffer::{TileBuffer, TileChange};
pub use tileset::{MAX_TILES, Tileset};
pub use tiling::{mask, masks};

/// The terrain id of a map's floor, permanent or not.
pub const FLOOR: u8 = 0;
/// The terrain id of a map's walls, permanent or not.
pub const WALL: u8 = 1;
/// What a cell with nothing to draw gets, unless [`Tileset::set_empty`] says otherwise.
pub const NO_TILE: u16 = u16::MAX;
