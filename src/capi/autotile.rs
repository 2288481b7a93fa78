//! Autotiling
//!
//! These functions choose a tileset's tile for each cell of a map, or of your own grid of terrain
//! ids. For a world, see tw_autotile_world().

use libc::size_t;

use super::aliases::{MapBuffer, Nullable, RectBuffer, TwFlag};
use super::boundary::{
    check_disjoint, check_output_slice, parse_enum, read_input, read_input_slice, write_output_list,
};
use super::geometry::TwRect;
use super::map::{TwEdge, TwMap};
use super::status::{TwStatus, catch_errors};
use super::tileset::TwTileset;
use crate::autotile::{self, GridShape, Outside, Terrains, Tileset};
use crate::base::error::{Error, Result, error};
use crate::base::geometry::{Point, Rect};
use crate::base::output::Output;
use crate::grid::Edge;
use crate::map::Map;

/// Outside a grid of terrains is a copy of the nearest cell.
pub const TW_OUTSIDE_NEAREST: u32 = 256;
/// Outside a grid of terrains is its opposite side.
pub const TW_OUTSIDE_WRAP: u32 = 257;

/// Describes your own grid of terrain ids.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwTerrainGrid {
    /// The grid's cells, from 1 to 2^29 of them: at (0, 0), or at its position in a larger world.
    /// If a chunk has a margin of one cell, its tiles match those of the next.
    pub bounds: TwRect,
    /// What lies outside: a terrain id from 0 to 255, TW_OUTSIDE_NEAREST or TW_OUTSIDE_WRAP.
    pub outside: u32,
    /// The width in cells of a larger world that wraps, so that a position has the same variant in
    /// every period; or 0.
    pub period_x: u32,
    /// That world's height in cells, or 0.
    pub period_y: u32,
}

impl TryFrom<TwTerrainGrid> for GridShape {
    type Error = Error;

    fn try_from(grid: TwTerrainGrid) -> Result<Self> {
        let outside = match grid.outside {
            TW_OUTSIDE_NEAREST => Outside::Nearest,
            TW_OUTSIDE_WRAP => Outside::Wrap,
            other => Outside::Terrain(other.try_into().map_err(|_| {
                error!(Argument, "`outside` is {other}, but must be from 0 to {TW_OUTSIDE_WRAP}")
            })?),
        };
        Ok(Self { bounds: grid.bounds.into(), outside, period: [grid.period_x, grid.period_y] })
    }
}

/// The arguments that give the rectangle to write and its output buffer.
pub(super) struct RectOutput<T> {
    pub rect: *const TwRect,
    pub buffer: *mut T,
    pub count: size_t,
    pub name: &'static str,
}

impl<T: Copy> RectOutput<T> {
    /// Checks the rectangle and the buffer, then lets `operation` fill it. `ids` are the caller's input, if there is one.
    pub unsafe fn fill(
        self,
        tileset: TwTileset,
        terrains: &Terrains,
        ids: &[u8],
        operation: impl FnOnce(&Tileset, &Terrains, Rect, &mut Output<T>) -> Result<()>,
    ) -> Result<()> {
        tileset.read(|tileset| {
            let rect = match self.rect.is_null() {
                true => tileset.bounds(terrains),
                // SAFETY: the module's contract.
                false => unsafe { read_input(self.rect, "rect") }?.into(),
            };
            let area = Tileset::area(rect)?;
            check_disjoint(ids, self.buffer, area.min(self.count), self.name)?;
            // SAFETY: the module's contract, and the buffers are disjoint.
            let buffer =
                unsafe { check_output_slice(self.buffer, self.count, area as u64, self.name) }?;
            operation(tileset, terrains, rect, buffer)
        })
    }

    unsafe fn fill_from_map(
        self,
        tileset: TwTileset,
        map: TwMap,
        edge: u32,
        operation: impl FnOnce(&Tileset, &Terrains, Rect, &mut Output<T>) -> Result<()>,
    ) -> TwStatus {
        catch_errors(|| {
            let edge = parse_edge(edge)?;
            // SAFETY: the module's contract.
            map.read(|map| unsafe {
                self.fill(tileset, &Terrains::of_map(map.grid(), edge), &[], operation)
            })
        })
    }

    unsafe fn fill_from_grid(
        self,
        tileset: TwTileset,
        ids: *const u8,
        grid: *const TwTerrainGrid,
        operation: impl FnOnce(&Tileset, &Terrains, Rect, &mut Output<T>) -> Result<()>,
    ) -> TwStatus {
        catch_errors(|| {
            // SAFETY: the module's contract.
            let grid = unsafe { read_input(grid, "grid") }?;
            let area = Terrains::area(grid.bounds.width, grid.bounds.height)?;
            // SAFETY: the module's contract.
            let ids = unsafe { read_input_slice(ids, area, "terrains") }?;
            // SAFETY: the module's contract.
            unsafe {
                self.fill(tileset, &GridShape::try_from(grid)?.to_terrains(ids)?, ids, operation)
            }
        })
    }
}

fn parse_edge(edge: u32) -> Result<Edge> {
    parse_enum(&Edge::ALL, edge, "edge")
}

/// Gets one cell's mask. A bit is set where the neighbour is the same kind (floor or wall) as the
/// cell. A corner's bit is set only if both adjacent sides' bits are.
///
/// - `x`, `y`: a cell inside the map.
/// - `edge`: what lies outside the map.
/// - `out`: the sum of N 1, NE 2, E 4, SE 8, S 16, SW 32, W 64 and NW 128.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_autotile_mask(
    map: TwMap,
    x: i32,
    y: i32,
    edge: TwEdge,
    out: *mut u8,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { map.query(out, |map| autotile::mask(map.grid(), Point::new(x, y), parse_edge(edge)?)) }
}

/// Writes the tw_autotile_mask() of every cell.
///
/// - `edge`: what lies outside the map.
/// - `masks`: width x height masks, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_autotile_masks(
    map: TwMap,
    edge: TwEdge,
    masks: MapBuffer<u8>,
    count: size_t,
) -> TwStatus {
    let fill = |map: &Map, masks: &mut _| autotile::masks(map.grid(), parse_edge(edge)?, masks);
    // SAFETY: the module's contract.
    unsafe { map.fill_layer(masks, count, "masks", fill) }
}

/// Writes the tiles that draw a map. Its terrains are TW_TERRAIN_FLOOR and TW_TERRAIN_WALL.
///
/// - `edge`: what lies outside the map.
/// - `seed`: chooses the variants; any value.
/// - `rect`: any rectangle of at most 2^29 cells, or NULL for the whole map: width x height tiles,
///   or (width + 1) x (height + 1) on a dual grid.
/// - `tiles`: a tile index for each cell of `rect`, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_autotile_map(
    tileset: TwTileset,
    map: TwMap,
    edge: TwEdge,
    seed: u64,
    rect: Nullable<*const TwRect>,
    tiles: RectBuffer<u16>,
    count: size_t,
) -> TwStatus {
    let rect_output = RectOutput { rect, buffer: tiles, count, name: "tiles" };
    // SAFETY: the module's contract.
    unsafe {
        rect_output.fill_from_map(tileset, map, edge, |tileset, terrains, rect, tiles| {
            tileset.tiles(terrains, seed, rect, tiles)
        })
    }
}

/// Writes the masks that tw_autotile_map() chooses tiles for: in the tileset's scheme, with its
/// joins.
///
/// - `edge`: what lies outside the map.
/// - `rect`: any rectangle of at most 2^29 cells, or NULL for the whole map.
/// - `masks`: a mask for each cell of `rect`, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_autotile_map_masks(
    tileset: TwTileset,
    map: TwMap,
    edge: TwEdge,
    rect: Nullable<*const TwRect>,
    masks: RectBuffer<u8>,
    count: size_t,
) -> TwStatus {
    let rect_output = RectOutput { rect, buffer: masks, count, name: "masks" };
    // SAFETY: the module's contract.
    unsafe { rect_output.fill_from_map(tileset, map, edge, Tileset::masks) }
}

/// As tw_autotile_map(), for your own terrain ids.
///
/// - `terrains`: a terrain id for each cell of the grid's `bounds`, row by row.
/// - `grid`: the grid's position, size and surroundings.
/// - `seed`: chooses the variants; any value.
/// - `rect`: at most 2^29 cells, in the coordinates of `bounds`; or NULL for the whole grid.
/// - `tiles`: a tile index for each cell of `rect`, row by row. It must not overlap `terrains`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_autotile_grid(
    tileset: TwTileset,
    terrains: *const u8,
    grid: *const TwTerrainGrid,
    seed: u64,
    rect: Nullable<*const TwRect>,
    tiles: RectBuffer<u16>,
    count: size_t,
) -> TwStatus {
    let rect_output = RectOutput { rect, buffer: tiles, count, name: "tiles" };
    // SAFETY: the module's contract.
    unsafe {
        rect_output.fill_from_grid(tileset, terrains, grid, |tileset, terrains, rect, tiles| {
            tileset.tiles(terrains, seed, rect, tiles)
        })
    }
}

/// Writes the masks that tw_autotile_grid() chooses tiles for.
///
/// - `terrains`: a terrain id for each cell of the grid's `bounds`, row by row.
/// - `grid`: the grid's position, size and surroundings.
/// - `rect`: at most 2^29 cells, in the coordinates of `bounds`; or NULL for the whole grid.
/// - `masks`: a mask for each cell of `rect`, row by row. It must not overlap `terrains`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_autotile_grid_masks(
    tileset: TwTileset,
    terrains: *const u8,
    grid: *const TwTerrainGrid,
    rect: Nullable<*const TwRect>,
    masks: RectBuffer<u8>,
    count: size_t,
) -> TwStatus {
    let rect_output = RectOutput { rect, buffer: masks, count, name: "masks" };
    // SAFETY: the module's contract.
    unsafe { rect_output.fill_from_grid(tileset, terrains, grid, Tileset::masks) }
}

/// Lists the rectangles to autotile again after some cells of a map or grid have changed.
///
/// - `bounds`: the cells of the map or grid. Its far edges must fit in an int32_t.
/// - `wraps`: whether the map or grid wraps.
/// - `changed`: the cells that have changed. Any outside `bounds` are ignored.
/// - `rects`: at most one rectangle, or at most four if the grid wraps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_autotile_affected(
    tileset: TwTileset,
    bounds: *const TwRect,
    wraps: TwFlag,
    changed: *const TwRect,
    rects: *mut TwRect,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (bounds, changed) =
            unsafe { (read_input(bounds, "bounds")?, read_input(changed, "changed")?) };
        let affected =
            tileset.read(|tileset| tileset.affected(bounds.into(), wraps != 0, changed.into()))?;
        // SAFETY: the module's contract.
        unsafe { write_output_list(&affected, rects, count, total, "rects") }
    })
}
