//! Tilesets
//!
//! A tileset maps a terrain and a mask of its neighbours to tile indices. Create one from a
//! standard sheet order, or add its tiles yourself. It holds at most 2^18 tiles, including
//! variants.

use std::sync::RwLock;

use libc::size_t;

use super::boundary::{
    check_disjoint, check_output, check_output_slice, parse_byte, parse_enum, parse_tile_index,
    read_input_slice, write_output_list,
};
use super::handles::HandleTable;
use super::status::{TwStatus, catch_errors};
use crate::autotile::{self, Order, Scheme, Tileset};
use crate::base::error::Result;
use crate::base::lock::ignore_poison;

static TILESETS: HandleTable<RwLock<Tileset>> = HandleTable::new("tileset");

/// Which neighbours determine a tile.
pub type TwScheme = u32;

/// Scheme: 47 tiles, by sides and corners. A corner counts only with both its sides.
pub const TW_SCHEME_BLOB: TwScheme = 0;
/// Scheme: 16 tiles, by sides.
pub const TW_SCHEME_EDGES: TwScheme = 1;
/// Scheme: 16 tiles, one on each cell, by the corners of its blob mask, as in Godot's "Match Corners".
pub const TW_SCHEME_CORNERS: TwScheme = 2;
/// Scheme: 16 tiles, drawn half a tile up and left of the cells. Tile (x, y) lies on the top-left
/// corner of cell (x, y), so a grid needs one more column and row of tiles than it has cells.
pub const TW_SCHEME_DUAL_GRID: TwScheme = 3;

/// Where a sheet has the tile for each mask.
pub type TwSheetOrder = u32;

/// Sheet order: Godot's 12 x 4 blob template.
pub const TW_ORDER_GODOT: TwSheetOrder = 0;
/// Sheet order: GameMaker's 47-tile template.
pub const TW_ORDER_GAMEMAKER_47: TwSheetOrder = 1;
/// Sheet order: GameMaker's 16-tile corner template.
pub const TW_ORDER_GAMEMAKER_16: TwSheetOrder = 2;
/// Sheet order: the Tuts+ blob order, whose slot 0 is not used.
pub const TW_ORDER_TUTSPLUS: TwSheetOrder = 3;
/// Sheet order: the 4 x 4 dual grid.
pub const TW_ORDER_DUAL_GRID: TwSheetOrder = 4;
/// Sheet order: 16 edge tiles, numbered N 1, E 2, S 4, W 8.
pub const TW_ORDER_EDGES: TwSheetOrder = 5;
/// Sheet order: 16 edge tiles, numbered N 1, W 2, E 4, S 8.
pub const TW_ORDER_TUTSPLUS_EDGES: TwSheetOrder = 6;

/// The terrain of a map's floor, permanent or not.
pub const TW_TERRAIN_FLOOR: u32 = 0;
/// The terrain of a map's walls, permanent or not.
pub const TW_TERRAIN_WALL: u32 = 1;
/// The tile index for a cell that has nothing to draw, unless its tileset sets another.
pub const TW_NO_TILE: u16 = 65535;
const _: () = assert!(TW_NO_TILE == autotile::NO_TILE);

/// The tiles of one layer: for each terrain (0 to 255) and mask, the tile indices (0 to 65535)
/// that can show it. A mask has the same bit for the same neighbour in every scheme.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwTileset {
    /// 0 is never valid.
    pub id: u32,
}

impl TwTileset {
    pub(super) fn new(tileset: Tileset) -> Self {
        Self { id: TILESETS.insert(RwLock::new(tileset)) }
    }

    pub(super) fn read<T>(self, operation: impl FnOnce(&Tileset) -> Result<T>) -> Result<T> {
        let shared = TILESETS.get(self.id)?;
        let tileset = ignore_poison(shared.read());
        operation(&tileset)
    }

    pub(super) fn modify(self, operation: impl FnOnce(&mut Tileset) -> Result<()>) -> TwStatus {
        catch_errors(|| {
            let shared = TILESETS.get(self.id)?;
            let mut tileset = ignore_poison(shared.write());
            operation(&mut tileset)
        })
    }
}

/// The properties of a tileset.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwTilesetInfo {
    /// Which neighbours determine a tile.
    pub scheme: TwScheme,
    /// The tile index for cells that have nothing to draw.
    pub empty: u32,
}

/// The properties of a sheet order.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwOrderInfo {
    /// The scheme that it is designed for. Dual-grid sheets also suit TW_SCHEME_CORNERS.
    pub scheme: TwScheme,
    /// The number of slots, unused ones included.
    pub slot_count: u32,
    /// The slots in one row of the template.
    pub columns: u32,
    /// The usual tile index of slot 0: 1 in GameMaker's orders, else 0.
    pub first_tile: u32,
}

pub(super) fn parse_order(order: u32) -> Result<Order> {
    parse_enum(&Order::ALL, order, "order")
}

/// Gets the size and the scheme of a sheet order.
///
/// - `order`: the sheet order.
/// - `out`: its properties.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_order_info(order: TwSheetOrder, out: *mut TwOrderInfo) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (order, out) = (parse_order(order)?, unsafe { check_output(out, "out") }?);
        out.write(TwOrderInfo {
            scheme: order.scheme() as u32,
            slot_count: order.slots().len() as u32,
            columns: order.columns(),
            first_tile: order.first_tile().into(),
        });
        Ok(())
    })
}

/// Lists the mask of each slot of a sheet order.
///
/// - `order`: the sheet order.
/// - `masks`: a mask from 0 to 255 for each slot, or -1 for an unused slot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_order_masks(
    order: TwSheetOrder,
    masks: *mut i32,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        let slots = parse_order(order)?.slots().into_iter().map(|mask| mask.map_or(-1, i32::from));
        // SAFETY: the module's contract.
        unsafe { write_output_list(&Vec::from_iter(slots), masks, count, total, "masks") }
    })
}

/// Creates a tileset with no tiles.
///
/// - `scheme`: which neighbours determine a tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tileset_new(scheme: TwScheme, out: *mut TwTileset) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(TwTileset::new(Tileset::new(parse_enum(&Scheme::ALL, scheme, "scheme")?)));
        Ok(())
    })
}

/// Creates a tileset for a sheet that holds one terrain. In GameMaker's orders, tile indices start
/// at 1, and the empty tile is 0.
///
/// - `order`: the sheet's order.
/// - `terrain`: the terrain id that the sheet draws, from 0 to 255.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tileset_from_order(
    order: TwSheetOrder,
    terrain: u32,
    out: *mut TwTileset,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(TwTileset::new(Tileset::from_order(
            parse_order(order)?,
            parse_byte(terrain, "terrain")?,
        )));
        Ok(())
    })
}

/// Gets a tileset's scheme and empty tile.
///
/// - `out`: the tileset's properties.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tileset_info(tileset: TwTileset, out: *mut TwTilesetInfo) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(tileset.read(|tileset| {
            Ok(TwTilesetInfo { scheme: tileset.scheme() as u32, empty: tileset.empty().into() })
        })?);
        Ok(())
    })
}

/// Adds a tile for one mask. Several tiles for the same mask are variants.
///
/// - `terrain`: a terrain id, from 0 to 255.
/// - `mask`: a mask that the tileset's scheme can produce, from 0 to 255.
/// - `tile`: a tile index, from 0 to 65535.
/// - `weight`: its relative probability among the variants; finite and not negative.
#[unsafe(no_mangle)]
pub extern "C" fn tw_tileset_add_tile(
    tileset: TwTileset,
    terrain: u32,
    mask: u32,
    tile: u32,
    weight: f32,
) -> TwStatus {
    tileset.modify(|tileset| {
        tileset.add_tile(
            parse_byte(terrain, "terrain")?,
            parse_byte(mask, "mask")?,
            parse_tile_index(tile, "tile")?,
            weight,
        )
    })
}

/// Adds a tile for every mask that has none of its own. Plain ground needs no other tiles.
///
/// - `terrain`: a terrain id, from 0 to 255.
/// - `tile`: a tile index, from 0 to 65535.
/// - `weight`: its relative probability among the variants; finite and not negative.
#[unsafe(no_mangle)]
pub extern "C" fn tw_tileset_add_plain(
    tileset: TwTileset,
    terrain: u32,
    tile: u32,
    weight: f32,
) -> TwStatus {
    tileset.modify(|tileset| {
        tileset.add_plain(parse_byte(terrain, "terrain")?, parse_tile_index(tile, "tile")?, weight)
    })
}

/// Adds every tile of a template.
///
/// - `terrain`: a terrain id, from 0 to 255.
/// - `order`: the template's order, which must suit the tileset's scheme.
/// - `first`: the tile index of slot 0. The last slot's index must be less than TW_NO_TILE.
/// - `columns`: the width in tiles of the sheet that contains the template, which is at least the
///   order's `columns`; or 0 if the tile indices are consecutive.
#[unsafe(no_mangle)]
pub extern "C" fn tw_tileset_add_sheet(
    tileset: TwTileset,
    terrain: u32,
    order: TwSheetOrder,
    first: u32,
    columns: u32,
) -> TwStatus {
    tileset.modify(|tileset| {
        tileset.add_sheet(
            parse_byte(terrain, "terrain")?,
            parse_order(order)?,
            parse_tile_index(first, "first")?,
            columns,
        )
    })
}

/// Adds a tile for each slot of a sheet order, from a table of tile indices.
///
/// - `terrain`: a terrain id, from 0 to 255.
/// - `order`: the table's order, which must suit the tileset's scheme.
/// - `tiles`: exactly one tile index for each slot. TW_NO_TILE omits a slot; at least one must
///   remain.
/// - `weight`: each tile's relative probability among its variants; finite and not negative.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tileset_add_table(
    tileset: TwTileset,
    terrain: u32,
    order: TwSheetOrder,
    tiles: *const u16,
    count: size_t,
    weight: f32,
) -> TwStatus {
    tileset.modify(|tileset| {
        // SAFETY: the module's contract.
        let tiles = unsafe { read_input_slice(tiles, count, "tiles") }?;
        tileset.add_table(parse_byte(terrain, "terrain")?, parse_order(order)?, tiles, weight)
    })
}

/// Makes one terrain treat another as itself, and draw no transition tiles against it.
///
/// - `terrain`: the terrain id whose tiles change, from 0 to 255.
/// - `other`: the terrain id that it joins, from 0 to 255. Its own tiles do not change.
#[unsafe(no_mangle)]
pub extern "C" fn tw_tileset_join(tileset: TwTileset, terrain: u32, other: u32) -> TwStatus {
    tileset.modify(|tileset| {
        tileset.join(parse_byte(terrain, "terrain")?, parse_byte(other, "other")?);
        Ok(())
    })
}

/// Sets the tile for cells that have nothing to draw.
///
/// - `tile`: a tile index, from 0 to 65535.
#[unsafe(no_mangle)]
pub extern "C" fn tw_tileset_set_empty(tileset: TwTileset, tile: u32) -> TwStatus {
    tileset.modify(|tileset| parse_tile_index(tile, "tile").map(|tile| tileset.set_empty(tile)))
}

/// Lists the masks that a terrain has no tile for. Each is drawn with the tiles of the most similar
/// mask.
///
/// - `terrain`: a terrain id, from 0 to 255.
/// - `masks`: at most 47 masks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tileset_missing(
    tileset: TwTileset,
    terrain: u32,
    masks: *mut u8,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        let missing =
            tileset.read(|tileset| Ok(tileset.missing(parse_byte(terrain, "terrain")?)))?;
        // SAFETY: the module's contract.
        unsafe { write_output_list(&missing, masks, count, total, "masks") }
    })
}

/// Converts the tiles of a painted layer back to terrain ids.
///
/// - `tiles`: `count` tile indices.
/// - `other`: the terrain id for tiles that the tileset does not have, from 0 to 255.
/// - `terrains`: the terrain id of each tile. It must not overlap `tiles`.
/// - `count`: the number of elements in both `tiles` and `terrains`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tileset_terrains_of(
    tileset: TwTileset,
    tiles: *const u16,
    other: u32,
    terrains: *mut u8,
    count: size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let tiles = unsafe { read_input_slice(tiles, count, "tiles") }?;
        check_disjoint(tiles, terrains, count, "terrains")?;
        // SAFETY: the module's contract, and the buffers are disjoint.
        let terrains = unsafe { check_output_slice(terrains, count, count as u64, "terrains") }?;
        tileset.read(|tileset| tileset.terrains_of(tiles, parse_byte(other, "other")?, terrains))
    })
}

/// Frees a tileset.
#[unsafe(no_mangle)]
pub extern "C" fn tw_tileset_free(tileset: TwTileset) -> TwStatus {
    catch_errors(|| TILESETS.remove(tileset.id).map(drop))
}

/// Gets the highest tile index that a tileset can draw, to check it against an engine's sheet.
///
/// - `out`: that index, counting the empty tile unless it is TW_NO_TILE; 0 if there is no tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_tileset_get_max_tile(tileset: TwTileset, out: *mut u32) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let out = unsafe { check_output(out, "out") }?;
        out.write(tileset.read(|tileset| Ok(tileset.find_max_tile().into()))?);
        Ok(())
    })
}
