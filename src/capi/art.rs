//! Starter art
//!
//! The library draws tile sheets of its own, so that a map can be shown before your game has art.

use libc::size_t;

use super::boundary::{
    check_output, check_output_slice, parse_byte, parse_enum, parse_tile_index, read_input,
    write_output_list,
};
use super::status::{TwStatus, catch_errors};
use super::tileset::{TwSheetOrder, TwTileset, parse_order};
use crate::art::{Palette, Sheet, TILE_SIZE};
use crate::base::error::Result;

/// A material of the starter art.
pub type TwPalette = u32;

/// Palette: cave wall.
pub const TW_PALETTE_ROCK: TwPalette = 0;
/// Palette: cave floor.
pub const TW_PALETTE_EARTH: TwPalette = 1;
/// Palette: dungeon wall.
pub const TW_PALETTE_BRICK: TwPalette = 2;
/// Palette: dungeon floor.
pub const TW_PALETTE_FLAGSTONE: TwPalette = 3;
/// Palette: grassland.
pub const TW_PALETTE_GRASS: TwPalette = 4;
/// Palette: undergrowth and bushes.
pub const TW_PALETTE_FOREST: TwPalette = 5;
/// Palette: reeds and puddles.
pub const TW_PALETTE_SWAMP: TwPalette = 6;
/// Palette: desert or beach.
pub const TW_PALETTE_SAND: TwPalette = 7;
/// Palette: tundra.
pub const TW_PALETTE_SNOW: TwPalette = 8;
/// Palette: volcanic ground.
pub const TW_PALETTE_ASH: TwPalette = 9;
/// Palette: sea or river.
pub const TW_PALETTE_WATER: TwPalette = 10;
/// Palette: molten rock.
pub const TW_PALETTE_LAVA: TwPalette = 11;
/// As a sheet's ground: none, so that its tiles are clear around the terrain.
pub const TW_PALETTE_NONE: TwPalette = 255;

/// Describes a sheet of starter art: one terrain in a built-in order, followed by rows of variants.
/// Sheets of one order have one size, so they can be stacked.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwSheet {
    /// The layout of its tiles.
    pub order: TwSheetOrder,
    /// The terrain's material.
    pub palette: TwPalette,
    /// The material under the terrain.
    pub ground: TwPalette,
}

/// The size of a sheet.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwSheetInfo {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// The side of a tile, in pixels.
    pub tile_size: u32,
    /// The number of tile slots, including unused ones.
    pub tile_count: u32,
}

/// What one tile of a sheet is for.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TwSheetTile {
    /// Its tile index in the sheet, counting row by row.
    pub index: u32,
    /// The terrain's mask, or -1 for plain ground.
    pub mask: i32,
    /// Its relative probability among the tiles for the same mask.
    pub weight: f32,
}

unsafe fn read_sheet(sheet: *const TwSheet) -> Result<Sheet> {
    // SAFETY: the module's contract.
    let TwSheet { order, palette, ground } = unsafe { read_input(sheet, "sheet") }?;
    let ground = (ground != TW_PALETTE_NONE).then(|| parse_enum(&Palette::ALL, ground, "ground"));
    Ok(Sheet::new(
        parse_order(order)?,
        parse_enum(&Palette::ALL, palette, "palette")?,
        ground.transpose()?,
    ))
}

/// Gets a sheet's size.
///
/// - `sheet`: the sheet's order and palettes.
/// - `out`: its size in pixels and in tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sheet_info(sheet: *const TwSheet, out: *mut TwSheetInfo) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (sheet, out) = unsafe { (read_sheet(sheet)?, check_output(out, "out")?) };
        out.write(TwSheetInfo {
            width: sheet.width(),
            height: sheet.height(),
            tile_size: TILE_SIZE,
            tile_count: sheet.tile_count(),
        });
        Ok(())
    })
}

/// Draws a sheet.
///
/// - `sheet`: the sheet's order and palettes.
/// - `bytes`: width x height x 4 bytes, row by row: red, green, blue and alpha, not premultiplied.
///   tw_sheet_info() gives the size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sheet_pixels(
    sheet: *const TwSheet,
    bytes: *mut u8,
    count: size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let pixels = unsafe { read_sheet(sheet) }?.pixels().into_flattened();
        // SAFETY: the module's contract.
        unsafe { check_output_slice(bytes, count, pixels.len() as u64, "bytes") }?
            .copy_from_slice(&pixels);
        Ok(())
    })
}

/// Lists the tiles on a sheet.
///
/// - `sheet`: the sheet's order and palettes.
/// - `tiles`: the index, mask and weight of each tile that is drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sheet_tiles(
    sheet: *const TwSheet,
    tiles: *mut TwSheetTile,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let list = unsafe { read_sheet(sheet) }?.tiles().into_iter().map(|tile| TwSheetTile {
            index: tile.index.into(),
            mask: tile.mask.map_or(-1, i32::from),
            weight: tile.weight,
        });
        // SAFETY: the module's contract.
        unsafe { write_output_list(&Vec::from_iter(list), tiles, count, total, "tiles") }
    })
}

/// Creates the tileset that draws a map with a sheet: its terrain for walls, and its ground for
/// floor.
///
/// - `sheet`: the sheet's order and palettes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sheet_tileset(sheet: *const TwSheet, out: *mut TwTileset) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        let (sheet, out) = unsafe { (read_sheet(sheet)?, check_output(out, "out")?) };
        out.write(TwTileset::new(sheet.tileset()));
        Ok(())
    })
}

/// Adds a sheet's tiles to a tileset.
///
/// - `sheet`: the sheet's palettes and order, which must suit the tileset's scheme.
/// - `terrain`: the terrain id that the sheet's `palette` draws, from 0 to 255.
/// - `ground`: the terrain id that the sheet's `ground` draws if it has one, from 0 to 255.
/// - `first`: the index to give the sheet's tile 0. The last index must be less than TW_NO_TILE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_sheet_add_to(
    sheet: *const TwSheet,
    tileset: TwTileset,
    terrain: u32,
    ground: u32,
    first: u32,
) -> TwStatus {
    tileset.modify(|tileset| {
        // SAFETY: the module's contract.
        let sheet = unsafe { read_sheet(sheet) }?;
        sheet.add_to(
            tileset,
            parse_byte(terrain, "terrain")?,
            parse_byte(ground, "ground")?,
            parse_tile_index(first, "first")?,
        )
    })
}
