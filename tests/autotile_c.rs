//! Autotiling and the starter art through the C API, with good input and bad.

#![expect(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "calls the C API")]

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use tilewright::art::{Palette, Sheet};
use tilewright::autotile::{MAX_TILES, Order};
use tilewright::capi::*;

#[track_caller]
fn assert_ok(status: TwStatus) {
    assert_eq!(status, TW_OK, "{:?}", unsafe { CStr::from_ptr(tw_last_error()) });
}

/// Checks a status, and that its message names the cause.
#[track_caller]
fn assert_fails(status: TwStatus, expected: TwStatus, cause: &str) {
    let message = unsafe { CStr::from_ptr(tw_last_error()) }.to_string_lossy();
    assert!(status == expected && message.contains(cause), "{status}: {message}");
}

const CELLS: [u8; 6] = [1, 3, 0, 1, 2, 0];
const GRID: TwTerrainGrid =
    TwTerrainGrid { bounds: rect(0, 0, 3, 2), outside: 0, period_x: 0, period_y: 0 };
const SHEET: TwSheet =
    TwSheet { order: TW_ORDER_GODOT, palette: TW_PALETTE_ROCK, ground: TW_PALETTE_EARTH };

const fn rect(x: i32, y: i32, width: u32, height: u32) -> TwRect {
    TwRect { x, y, width, height }
}

fn create_map_and_tileset() -> (TwMap, TwTileset) {
    let (mut map, mut tileset) = Default::default();
    assert_ok(unsafe { tw_map_from_cells(CELLS.as_ptr(), 3, 2, &mut map) });
    assert_ok(unsafe {
        tw_tileset_from_order(TW_ORDER_GAMEMAKER_47, TW_TERRAIN_WALL, &mut tileset)
    });
    (map, tileset)
}

fn count_missing_masks(tileset: TwTileset, terrain: u32) -> usize {
    let mut total = 0;
    assert_ok(unsafe { tw_tileset_missing(tileset, terrain, null_mut(), 0, &mut total) });
    total
}

#[test]
fn a_map_is_masked_tiled_dug_and_tiled_again() {
    let (map, tileset) = create_map_and_tileset();
    let (mut masks, mut mask, mut tiles) = ([0; 6], 0, [9; 6]);
    unsafe {
        assert_ok(tw_autotile_masks(map, TW_EDGE_FLOOR, masks.as_mut_ptr(), 6));
        assert_eq!(masks, [20, 64, 31, 1, 28, 127]);
        assert_ok(tw_autotile_mask(map, 0, 0, TW_EDGE_WALL, &mut mask));
        assert_eq!(mask, 247);
        assert_ok(tw_autotile_map(tileset, map, TW_EDGE_FLOOR, 0, null(), tiles.as_mut_ptr(), 6));
        assert_eq!(tiles, [36, 46, 0, 45, 0, 0]);

        assert_ok(tw_map_set_cell(map, 0, 1, TW_CELL_FLOOR.into()));
        let (mut around, mut total) = (TwRect::default(), 0);
        assert_ok(tw_autotile_affected(
            tileset,
            &GRID.bounds,
            0,
            &rect(0, 1, 1, 1),
            &mut around,
            1,
            &mut total,
        ));
        assert_eq!((around, total), (rect(0, 0, 2, 2), 1));
        assert_ok(tw_autotile_map(tileset, map, TW_EDGE_FLOOR, 0, &around, tiles.as_mut_ptr(), 4));
        assert_eq!(tiles[..4], [44, 46, 0, 0]);
        assert_ok(tw_autotile_map_masks(
            tileset,
            map,
            TW_EDGE_FLOOR,
            &rect(0, 0, 2, 1),
            masks.as_mut_ptr(),
            2,
        ));
        assert_eq!(masks[..2], [4, 64]);
    }
}

#[test]
fn a_grid_is_tiled_from_a_table_of_ones_own() {
    let (ids, mut tileset, mut info) = ([7, 7, 8], TwTileset::default(), TwTilesetInfo::default());
    let grid = TwTerrainGrid { bounds: rect(-50, 9, 3, 1), ..GRID };
    let (mut tiles, mut masks, mut read_back) = ([0; 4], [0; 3], [0; 4]);
    unsafe {
        assert_ok(tw_tileset_new(TW_SCHEME_EDGES, &mut tileset));
        assert_ok(tw_tileset_add_tile(tileset, 7, 4, 100, 1.0));
        assert_ok(tw_tileset_add_tile(tileset, 7, 68, 101, 1.0));
        assert_ok(tw_tileset_add_plain(tileset, 8, 102, 1.0));
        assert_ok(tw_tileset_join(tileset, 7, 8));
        assert_ok(tw_tileset_set_empty(tileset, 5));
        assert_ok(tw_tileset_info(tileset, &mut info));
        assert_ok(tw_autotile_grid(
            tileset,
            ids.as_ptr(),
            &grid,
            0,
            &rect(-50, 9, 4, 1),
            tiles.as_mut_ptr(),
            4,
        ));
        assert_ok(tw_autotile_grid_masks(
            tileset,
            ids.as_ptr(),
            &grid,
            null(),
            masks.as_mut_ptr(),
            3,
        ));
        assert_ok(tw_tileset_terrains_of(tileset, tiles.as_ptr(), 1, read_back.as_mut_ptr(), 4));
    }
    assert_eq!(info, TwTilesetInfo { scheme: TW_SCHEME_EDGES, empty: 5 });
    assert_eq!((tiles, masks, read_back), ([100, 101, 102, 5], [4, 68, 0], [7, 7, 8, 1]));
    assert_eq!([count_missing_masks(tileset, 7), count_missing_masks(tileset, 8)], [14, 0]);
}

#[test]
fn a_sheet_order_is_described() {
    let (mut info, mut masks) = (TwOrderInfo::default(), [0; 48]);
    assert_ok(unsafe { tw_order_info(TW_ORDER_GODOT, &mut info) });
    assert_ok(unsafe { tw_order_masks(TW_ORDER_GODOT, masks.as_mut_ptr(), 48, null_mut()) });
    assert_eq!(
        info,
        TwOrderInfo { scheme: TW_SCHEME_BLOB, slot_count: 48, columns: 12, first_tile: 0 }
    );
    assert_eq!(masks[20..24], [31, 119, -1, 245]);
}

#[test]
fn rectangles_may_be_empty_or_as_far_out_as_coordinates_go() {
    let (map, tileset) = create_map_and_tileset();
    assert_ok(tw_tileset_add_tile(tileset, 1, 255, 1, 1.0));
    let mut tiles = [9; 4];
    for far in [i32::MIN, i32::MAX] {
        let (rect, grid) = (
            rect(far, far, 2, 2),
            TwTerrainGrid { bounds: rect(!far, !far, 3, 2), outside: TW_OUTSIDE_WRAP, ..GRID },
        );
        unsafe {
            assert_ok(tw_autotile_grid(
                tileset,
                [1; 6].as_ptr(),
                &grid,
                0,
                &rect,
                tiles.as_mut_ptr(),
                4,
            ));
            assert_eq!(tiles, [1; 4]);
            assert_ok(tw_autotile_map(
                tileset,
                map,
                TW_EDGE_FLOOR,
                0,
                &rect,
                tiles.as_mut_ptr(),
                4,
            ));
            assert_eq!(tiles, [0; 4]);
        }
    }
    assert_ok(unsafe {
        tw_autotile_map(tileset, map, 0, 0, &rect(0, 0, 0, 7), tiles.as_mut_ptr(), 0)
    });
    assert_ok(unsafe {
        tw_autotile_map(tileset, map, 0, 0, &rect(0, 0, 7, 0), tiles.as_mut_ptr(), 0)
    });
}

#[test]
fn bad_tiling_calls_write_nothing() {
    let (map, tileset) = create_map_and_tileset();
    let (mut masks, mut tiles) = ([77; 6], [77; 7]);
    let (bytes, out, ids) = (masks.as_mut_ptr(), tiles.as_mut_ptr(), CELLS.as_ptr());
    let huge = rect(0, 0, u32::MAX, u32::MAX);
    unsafe {
        assert_fails(tw_autotile_mask(map, 3, 0, 0, bytes), TW_ERROR_ARGUMENT, "(3, 0)");
        assert_fails(tw_autotile_mask(map, 0, i32::MIN, 0, bytes), TW_ERROR_ARGUMENT, "outside");
        assert_fails(tw_autotile_mask(map, 0, 0, 4, bytes), TW_ERROR_ARGUMENT, "`edge`");
        assert_fails(tw_autotile_mask(map, 0, 0, 0, null_mut()), TW_ERROR_POINTER, "`out`");
        assert_fails(tw_autotile_masks(map, 4, bytes, 6), TW_ERROR_ARGUMENT, "`edge`");
        assert_fails(tw_autotile_masks(map, 0, bytes, 5), TW_ERROR_BUFFER, "`count`");
        assert_fails(tw_autotile_masks(map, 0, null_mut(), 6), TW_ERROR_POINTER, "`masks`");
        assert_fails(
            tw_autotile_masks(TwMap { id: tileset.id }, 0, bytes, 6),
            TW_ERROR_HANDLE,
            "`map`",
        );

        assert_fails(
            tw_autotile_map(tileset, map, 9, 0, null(), out, 6),
            TW_ERROR_ARGUMENT,
            "`edge`",
        );
        assert_fails(
            tw_autotile_map(tileset, map, 0, 0, null(), out, 5),
            TW_ERROR_BUFFER,
            "`count`",
        );
        assert_fails(
            tw_autotile_map(tileset, map, 0, 0, null(), out.byte_add(1), 6),
            TW_ERROR_POINTER,
            "aligned",
        );
        assert_fails(
            tw_autotile_map(tileset, map, 0, 0, &huge, out, usize::MAX),
            TW_ERROR_LIMIT,
            "`rect`",
        );
        assert_fails(
            tw_autotile_map(TwTileset { id: map.id }, map, 0, 0, null(), out, 6),
            TW_ERROR_HANDLE,
            "`tileset`",
        );

        for (grid, status, cause) in [
            (TwTerrainGrid { outside: 258, ..GRID }, TW_ERROR_ARGUMENT, "`outside`"),
            (TwTerrainGrid { bounds: huge, ..GRID }, TW_ERROR_LIMIT, "`width`"),
            (TwTerrainGrid::default(), TW_ERROR_LIMIT, "`width`"),
        ] {
            assert_fails(tw_autotile_grid(tileset, ids, &grid, 0, null(), out, 6), status, cause);
        }
        assert_fails(
            tw_autotile_grid(tileset, null(), &GRID, 0, null(), out, 6),
            TW_ERROR_POINTER,
            "`terrains`",
        );
        assert_fails(
            tw_autotile_grid(tileset, ids, null(), 0, null(), out, 6),
            TW_ERROR_POINTER,
            "`grid`",
        );
        assert_fails(
            tw_autotile_grid_masks(tileset, bytes, &GRID, null(), bytes, 6),
            TW_ERROR_ARGUMENT,
            "overlaps",
        );
        assert_fails(
            tw_tileset_terrains_of(tileset, out, 0, out.cast(), 6),
            TW_ERROR_ARGUMENT,
            "overlaps",
        );
        assert_fails(
            tw_autotile_affected(tileset, null(), 0, &huge, null_mut(), 0, &mut 0),
            TW_ERROR_POINTER,
            "`bounds`",
        );
        assert_fails(
            tw_autotile_affected(tileset, &huge, 0, &huge, null_mut(), 0, &mut 0),
            TW_ERROR_LIMIT,
            "`bounds`",
        );

        assert_ok(tw_tileset_free(tileset));
        assert_fails(
            tw_autotile_map(tileset, map, 0, 0, null(), out, 6),
            TW_ERROR_HANDLE,
            "`tileset`",
        );
        assert_fails(tw_tileset_free(tileset), TW_ERROR_HANDLE, "`tileset`");
    }
    assert_eq!((masks, tiles), ([77; 6], [77; 7]));
}

#[test]
fn bad_tiles_leave_a_tileset_as_it_was() {
    let (_, tileset) = create_map_and_tileset();
    let mut out = TwTileset::default();
    for weight in [f32::NAN, f32::INFINITY, -1.0] {
        assert_fails(tw_tileset_add_tile(tileset, 0, 0, 0, weight), TW_ERROR_ARGUMENT, "`weight`");
        assert_fails(tw_tileset_add_plain(tileset, 0, 0, weight), TW_ERROR_ARGUMENT, "`weight`");
    }
    assert_fails(tw_tileset_add_tile(tileset, 256, 0, 0, 1.0), TW_ERROR_ARGUMENT, "`terrain`");
    assert_fails(tw_tileset_add_tile(tileset, 0, 2, 0, 1.0), TW_ERROR_ARGUMENT, "both its sides");
    assert_fails(tw_tileset_add_tile(tileset, 0, 256, 0, 1.0), TW_ERROR_ARGUMENT, "`mask`");
    assert_fails(tw_tileset_add_tile(tileset, 0, 0, 65536, 1.0), TW_ERROR_ARGUMENT, "`tile`");
    assert_fails(
        tw_tileset_add_sheet(tileset, 0, TW_ORDER_EDGES, 0, 0),
        TW_ERROR_ARGUMENT,
        "`order`",
    );
    assert_fails(
        tw_tileset_add_sheet(tileset, 0, TW_ORDER_GODOT, 0, 11),
        TW_ERROR_ARGUMENT,
        "`columns`",
    );
    assert_fails(
        tw_tileset_add_sheet(tileset, 0, TW_ORDER_GODOT, 0, u32::MAX),
        TW_ERROR_ARGUMENT,
        "`columns`",
    );
    assert_fails(
        tw_tileset_add_sheet(tileset, 0, TW_ORDER_GODOT, 65500, 0),
        TW_ERROR_ARGUMENT,
        "`first`",
    );
    assert_fails(tw_tileset_join(tileset, 0, 256), TW_ERROR_ARGUMENT, "`other`");
    unsafe {
        assert_fails(
            tw_tileset_add_table(tileset, 0, TW_ORDER_GODOT, [0; 47].as_ptr(), 47, 1.0),
            TW_ERROR_ARGUMENT,
            "48 slots",
        );
        assert_fails(
            tw_tileset_add_table(tileset, 0, TW_ORDER_GODOT, null(), 48, 1.0),
            TW_ERROR_POINTER,
            "`tiles`",
        );
        assert_fails(tw_tileset_missing(tileset, 0, &mut 0, 1, null_mut()), TW_ERROR_BUFFER, "47");
        assert_fails(tw_tileset_new(4, &mut out), TW_ERROR_ARGUMENT, "`scheme`");
        assert_fails(tw_tileset_from_order(7, 0, &mut out), TW_ERROR_ARGUMENT, "`order`");
        assert_fails(tw_sheet_add_to(&SHEET, tileset, 0, 2, 65500), TW_ERROR_ARGUMENT, "`first`");
        assert_fails(
            tw_sheet_add_to(&TwSheet { order: TW_ORDER_EDGES, ..SHEET }, tileset, 0, 2, 0),
            TW_ERROR_ARGUMENT,
            "`order`",
        );
    }
    (47..MAX_TILES - 1).for_each(|_| assert_ok(tw_tileset_add_plain(tileset, 9, 0, 1.0)));
    assert_fails(
        tw_tileset_add_sheet(tileset, 0, TW_ORDER_GODOT, 0, 0),
        TW_ERROR_LIMIT,
        "`tileset`",
    );
    assert_fails(unsafe { tw_sheet_add_to(&SHEET, tileset, 0, 2, 0) }, TW_ERROR_LIMIT, "`tileset`");
    assert_eq!((count_missing_masks(tileset, 0), out.id), (47, 0));
}

#[test]
fn starter_art_comes_with_its_tileset() {
    let (mut info, mut tileset, mut total) = (TwSheetInfo::default(), TwTileset::default(), 0);
    let (mut bytes, mut tiles) = (vec![0; 192 * 96 * 4], [TwSheetTile::default(); 72]);
    let out = bytes.as_mut_ptr();
    unsafe {
        assert_ok(tw_sheet_info(&SHEET, &mut info));
        assert_ok(tw_sheet_pixels(&SHEET, out, bytes.len()));
        assert_ok(tw_sheet_tiles(&SHEET, tiles.as_mut_ptr(), 72, &mut total));
        assert_ok(tw_sheet_tileset(&SHEET, &mut tileset));
        assert_ok(tw_sheet_add_to(
            &TwSheet { ground: TW_PALETTE_NONE, ..SHEET },
            tileset,
            2,
            3,
            72,
        ));

        assert_fails(tw_sheet_pixels(&SHEET, out, 9), TW_ERROR_BUFFER, "`count`");
        assert_fails(tw_sheet_info(null(), &mut info), TW_ERROR_POINTER, "`sheet`");
        assert_fails(
            tw_sheet_info(&TwSheet { palette: TW_PALETTE_NONE, ..SHEET }, &mut info),
            TW_ERROR_ARGUMENT,
            "`palette`",
        );
        assert_fails(
            tw_sheet_info(&TwSheet { ground: 12, ..SHEET }, &mut info),
            TW_ERROR_ARGUMENT,
            "`ground`",
        );
    }
    assert_eq!(info, TwSheetInfo { width: 192, height: 96, tile_size: 16, tile_count: 72 });
    assert_eq!(
        bytes,
        Sheet::new(Order::Godot, Palette::Rock, Some(Palette::Earth)).pixels().as_flattened()
    );
    assert_eq!((total, tiles[0].mask, tiles[70].mask, tiles[70].index), (71, 16, -1, 71));
    assert_eq!([0, 1, 2, 3].map(|terrain| count_missing_masks(tileset, terrain)), [0, 0, 0, 47]);
}
