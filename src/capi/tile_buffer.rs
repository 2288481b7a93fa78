//! Tile buffers
//!
//! A tile buffer is a copy of the tiles that a layer shows. Drawing into it records only the cells
//! whose tile differs, for engines that set one tile at a time.

use std::sync::Mutex;

use libc::size_t;

use super::aliases::Nullable;
use super::boundary::{
    check_output, check_output_slice, parse_enum, parse_tile_index, read_input, read_input_slice,
};
use super::geometry::TwRect;
use super::handles::HandleTable;
use super::map::{TwEdge, TwMap};
use super::status::{TwStatus, catch_errors};
use super::terrain_buffer::TwTerrainBuffer;
use super::tileset::TwTileset;
use super::world::TwWorld;
use super::world_tiles::TwWorldLayer;
use crate::autotile::{Terrains, TileBuffer, Tileset};
use crate::base::error::Result;
use crate::base::geometry::Rect;
use crate::base::lock::ignore_poison;
use crate::base::memory;
use crate::grid::Edge;
use crate::runtime::streaming::find_affected_part;
use crate::world::Layer;

static TILE_BUFFERS: HandleTable<Mutex<TileBuffer>> = HandleTable::new("buffer");

/// The tiles of one rectangle of a layer, and which of them the engine has not set yet.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwTileBuffer {
    /// 0 is never valid.
    pub id: u32,
}

impl TwTileBuffer {
    fn with<T>(self, operation: impl FnOnce(&mut TileBuffer) -> Result<T>) -> Result<T> {
        let shared = TILE_BUFFERS.get(self.id)?;
        let mut buffer = ignore_poison(shared.lock());
        operation(&mut buffer)
    }

    /// The body of a function that draws around a nullable `changed`.
    unsafe fn draw(
        self,
        tileset: TwTileset,
        changed: *const TwRect,
        operation: impl FnOnce(&mut TileBuffer, &Tileset, Option<Rect>) -> Result<()>,
    ) -> Result<()> {
        // SAFETY: the module's contract.
        let changed = (!changed.is_null()).then(|| unsafe { read_input(changed, "changed") });
        let changed = changed.transpose()?.map(Rect::from);
        tileset.read(|tileset| self.with(|buffer| operation(buffer, tileset, changed)))
    }
}

/// A cell whose tile the engine must set.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwTileChange {
    /// The cell's index in the buffer's rectangle, row by row.
    pub cell_index: u32,
    /// Its new tile.
    pub tile: u32,
}

/// Creates the tile buffer of an empty layer.
///
/// - `rect`: the cells that it covers, in the coordinates of what it draws; at most 2^29.
/// - `empty_tile`: the engine's tile for an empty cell, from 0 to 65535. It replaces TW_NO_TILE.
/// - `out`: the buffer, to free with tw_tile_buffer_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tile_buffer_new(
    rect: *const TwRect,
    empty_tile: u32,
    out: *mut TwTileBuffer,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (rect, out) = unsafe { (read_input(rect, "rect")?, check_output(out, "out")?) };
        let buffer = TileBuffer::new(rect.into(), parse_tile_index(empty_tile, "empty_tile")?)?;
        out.write(TwTileBuffer { id: TILE_BUFFERS.insert(Mutex::new(buffer)) });
        Ok(())
    })
}

/// Declares what the layer shows now, and drops the pending changes.
///
/// - `tiles`: exactly one for each cell of the buffer, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tile_buffer_reset_tiles(
    buffer: TwTileBuffer,
    tiles: *const u16,
    count: size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let tiles = unsafe { read_input_slice(tiles, count, "tiles") }?;
        buffer.with(|buffer| buffer.reset_tiles(tiles))
    })
}

/// Draws the tiles of tw_autotile_map() into a buffer.
///
/// - `edge`: what lies outside the map.
/// - `seed`: picks the variants; any value.
/// - `changed`: the map's cells that have changed, or NULL to draw every cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tile_buffer_draw_map(
    buffer: TwTileBuffer,
    tileset: TwTileset,
    map: TwMap,
    edge: TwEdge,
    seed: u64,
    changed: Nullable<*const TwRect>,
) -> TwStatus {
    catch_errors(|| {
        let edge = parse_enum(&Edge::ALL, edge, "edge")?;
        // SAFETY: the module's contract.
        map.read(|map| unsafe {
            buffer.draw(tileset, changed, |buffer, tileset, changed| {
                buffer.draw_terrains(tileset, &Terrains::of_map(map.grid(), edge), seed, changed)
            })
        })
    })
}

/// Draws the tiles of tw_terrain_buffer_read_tiles() into a buffer.
///
/// - `seed`: picks the variants; any value.
/// - `changed`: the cells of `terrain_buffer` that have changed, or NULL to draw every cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tile_buffer_draw_terrains(
    buffer: TwTileBuffer,
    tileset: TwTileset,
    terrain_buffer: TwTerrainBuffer,
    seed: u64,
    changed: Nullable<*const TwRect>,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        terrain_buffer.read(|grid| unsafe {
            buffer.draw(tileset, changed, |buffer, tileset, changed| {
                buffer.draw_terrains(tileset, &grid.terrains(), seed, changed)
            })
        })
    })
}

/// Draws the tiles of tw_autotile_world() into a buffer.
///
/// - `layer`: the layer whose values are the terrain ids.
/// - `seed`: picks the variants; any value.
/// - `changed`: the world's cells that have changed, in any period, or NULL to draw every cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tile_buffer_draw_world(
    buffer: TwTileBuffer,
    tileset: TwTileset,
    world: TwWorld,
    layer: TwWorldLayer,
    seed: u64,
    changed: Nullable<*const TwRect>,
) -> TwStatus {
    catch_errors(|| {
        let (world, layer) = (world.get()?, parse_enum(&Layer::ALL, layer, "layer")?);
        let draw_world = |buffer: &mut TileBuffer, tileset: &Tileset, changed: Option<Rect>| {
            let (whole, periods) = (buffer.rect(), [world.width(), world.height()]);
            let part = changed.map_or(Some(whole), |it| find_affected_part(whole, it, periods));
            buffer.draw(part.unwrap_or_default(), |part| {
                let mut tiles: Vec<u16> = memory::zeroed(Tileset::area(part)?)?;
                world.autotile(tileset, layer, seed, part, &mut tiles)?;
                Ok(tiles)
            })
        };
        // SAFETY: the module's contract.
        unsafe { buffer.draw(tileset, changed, draw_world) }
    })
}

/// Gets the number of changes that are not taken yet.
///
/// - `out`: that number, in cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tile_buffer_count_changes(
    buffer: TwTileBuffer,
    out: *mut u32,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(buffer.with(|buffer| Ok(buffer.change_count() as u32))?);
        Ok(())
    })
}

/// Takes as many pending changes as fit, from the top row down. They count as made.
///
/// - `changes`: receives at most `count` changes.
/// - `out`: the number of changes that were written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tile_buffer_take_changes(
    buffer: TwTileBuffer,
    changes: *mut TwTileChange,
    count: size_t,
    out: *mut u32,
) -> TwStatus {
    catch_errors(|| {
        buffer.with(|buffer| {
            let taken_count = buffer.change_count().min(count);
            // SAFETY: the module's contract.
            let (out, changes) = unsafe {
                (
                    check_output(out, "out")?,
                    check_output_slice(changes, count, taken_count as u64, "changes")?,
                )
            };
            changes.write_iter(buffer.take_changes().map(|change| TwTileChange {
                cell_index: change.cell_index,
                tile: change.tile.into(),
            }));
            out.write(taken_count as u32);
            Ok(())
        })
    })
}

/// Frees a tile buffer.
#[unsafe(no_mangle)]
pub extern "C" fn tw_tile_buffer_free(buffer: TwTileBuffer) -> TwStatus {
    catch_errors(|| TILE_BUFFERS.remove(buffer.id).map(drop))
}
