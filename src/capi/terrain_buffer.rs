//! Terrain buffers
//!
//! A terrain buffer is a grid of your own terrain ids that the library stores, for hosts that cannot
//! keep an array at a fixed address. From C, tw_autotile_grid() reads your array without a copy.

use std::sync::RwLock;

use libc::size_t;

use super::aliases::{Nullable, RectBuffer};
use super::autotile::{RectOutput, TwTerrainGrid};
use super::boundary::{check_output, check_output_slice, parse_byte, read_input, read_input_slice};
use super::geometry::TwRect;
use super::handles::HandleTable;
use super::status::{TwStatus, catch_errors};
use super::tileset::TwTileset;
use crate::autotile::TerrainGrid;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::lock::ignore_poison;

static TERRAIN_BUFFERS: HandleTable<RwLock<TerrainGrid>> = HandleTable::new("terrain_buffer");

/// A stored grid of terrain ids.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwTerrainBuffer {
    /// 0 is never valid.
    pub id: u32,
}

impl TwTerrainBuffer {
    pub(super) fn read<T>(self, operation: impl FnOnce(&TerrainGrid) -> Result<T>) -> Result<T> {
        let shared = TERRAIN_BUFFERS.get(self.id)?;
        let grid = ignore_poison(shared.read());
        operation(&grid)
    }
}

/// Creates a terrain buffer from a copy of your ids.
///
/// - `grid`: its bounds and surroundings.
/// - `terrains`: exactly one id for each cell of those bounds, row by row.
/// - `out`: the buffer, to free with tw_terrain_buffer_free().
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_terrain_buffer_new(
    grid: *const TwTerrainGrid,
    terrains: *const u8,
    count: size_t,
    out: *mut TwTerrainBuffer,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (grid, ids) =
            unsafe { (read_input(grid, "grid")?, read_input_slice(terrains, count, "terrains")?) };
        let grid = TerrainGrid::new(grid.try_into()?, ids)?;
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(TwTerrainBuffer { id: TERRAIN_BUFFERS.insert(RwLock::new(grid)) });
        Ok(())
    })
}

/// Gets one cell's terrain.
///
/// - `x`: a column within the bounds.
/// - `y`: a row within the bounds.
/// - `out`: the terrain id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_terrain_buffer_get_cell(
    terrain_buffer: TwTerrainBuffer,
    x: i32,
    y: i32,
    out: *mut u8,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(terrain_buffer.read(|grid| grid.get_cell(Point::new(x, y)))?);
        Ok(())
    })
}

/// Changes one cell's terrain.
///
/// - `x`: a column within the bounds.
/// - `y`: a row within the bounds.
/// - `terrain`: an id from 0 to 255.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_buffer_set_cell(
    terrain_buffer: TwTerrainBuffer,
    x: i32,
    y: i32,
    terrain: u32,
) -> TwStatus {
    catch_errors(|| {
        let (grid, terrain) =
            (TERRAIN_BUFFERS.get(terrain_buffer.id)?, parse_byte(terrain, "terrain")?);
        ignore_poison(grid.write()).set_cell(Point::new(x, y), terrain)
    })
}

/// Writes every cell's terrain.
///
/// - `terrains`: one id for each cell of the bounds, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_terrain_buffer_read_terrains(
    terrain_buffer: TwTerrainBuffer,
    terrains: *mut u8,
    count: size_t,
) -> TwStatus {
    catch_errors(|| {
        terrain_buffer.read(|grid| {
            let area = grid.ids().len() as u64;
            // SAFETY: the module's contract.
            unsafe { check_output_slice(terrains, count, area, "terrains") }?
                .copy_from_slice(grid.ids());
            Ok(())
        })
    })
}

/// Writes the tiles that tw_autotile_grid() gives for the stored ids.
///
/// - `seed`: picks the variants; any value.
/// - `rect`: at most 2^29 cells in the coordinates of the bounds, or NULL for the whole grid.
/// - `tiles`: one for each cell of `rect`, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_terrain_buffer_read_tiles(
    terrain_buffer: TwTerrainBuffer,
    tileset: TwTileset,
    seed: u64,
    rect: Nullable<*const TwRect>,
    tiles: RectBuffer<u16>,
    count: size_t,
) -> TwStatus {
    let rect_output = RectOutput { rect, buffer: tiles, count, name: "tiles" };
    catch_errors(|| {
        // SAFETY: the module's contract.
        terrain_buffer.read(|grid| unsafe {
            rect_output.fill(tileset, &grid.terrains(), &[], |tileset, terrains, rect, tiles| {
                tileset.tiles(terrains, seed, rect, tiles)
            })
        })
    })
}

/// Writes the masks from which tw_terrain_buffer_read_tiles() chooses.
///
/// - `rect`: at most 2^29 cells in the coordinates of the bounds, or NULL for the whole grid.
/// - `masks`: one for each cell of `rect`, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_terrain_buffer_read_masks(
    terrain_buffer: TwTerrainBuffer,
    tileset: TwTileset,
    rect: Nullable<*const TwRect>,
    masks: RectBuffer<u8>,
    count: size_t,
) -> TwStatus {
    let rect_output = RectOutput { rect, buffer: masks, count, name: "masks" };
    catch_errors(|| {
        // SAFETY: the module's contract.
        terrain_buffer.read(|grid| unsafe {
            rect_output.fill(tileset, &grid.terrains(), &[], |tileset, terrains, rect, masks| {
                tileset.masks(terrains, rect, masks)
            })
        })
    })
}

/// Frees a terrain buffer.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_buffer_free(terrain_buffer: TwTerrainBuffer) -> TwStatus {
    catch_errors(|| TERRAIN_BUFFERS.remove(terrain_buffer.id).map(drop))
}
