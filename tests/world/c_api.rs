//! Worlds through the C API.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "these tests call the C API")]

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use tilewright::capi::*;
use tilewright::world::{Biome, Layer, Surface};
use tilewright::{Point, Rect};

use crate::region;

const RECT: TwRect = TwRect { x: -5, y: 700, width: 10, height: 10 };

fn open(preset: &CStr) -> (TwStatus, TwWorld) {
    let (mut generator, mut world) = Default::default();
    unsafe {
        assert_eq!(tw_generator_new(preset.as_ptr(), 3, &mut generator), TW_OK);
        let status = tw_world_open(generator, &mut world);
        tw_generator_free(generator);
        (status, world)
    }
}

#[track_caller]
fn assert_error(status: TwStatus, expected: TwStatus, expected_text: &str) {
    let message = unsafe { CStr::from_ptr(tw_last_error()) }.to_str().unwrap();
    assert!(status == expected && message.contains(expected_text), "{status}: {message}");
}

#[test]
fn c_sees_what_rust_sees() {
    let (world, rust) = (open(c"world_small").1, region::open("world_small", 3, ""));
    let (mut info, mut tile, mut tiles, mut total) =
        (TwWorldInfo::default(), TwTile::default(), [TwTile::default(); 100], 0);
    let mut caves = [TwCave::default(); 45];
    unsafe {
        assert_eq!(tw_world_info(world, &mut info), TW_OK);
        assert_eq!(tw_world_tile(world, i32::MIN, i32::MAX, &mut tile), TW_OK);
        assert_eq!(tw_world_read(world, &RECT, tiles.as_mut_ptr(), 100), TW_OK);
        assert_eq!(
            tw_world_caves(world, &rust.bounds().into(), caves.as_mut_ptr(), 45, &mut total),
            TW_OK
        );
    }
    assert_eq!(info, TwWorldInfo { width: 4096, height: 2048, start: rust.start().into() });
    assert_eq!(rust.tile(Point::new(0, -1)), bytemuck::cast(tile));
    assert_eq!(rust.to_tiles(Rect::from(RECT)).unwrap(), bytemuck::cast_slice(&tiles));
    assert!(
        rust.caves(rust.bounds())
            .unwrap()
            .into_iter()
            .map(TwCave::from)
            .eq(caves[..total].iter().copied())
    );
    assert_eq!(tw_world_free(world), TW_OK);

    assert_eq!(
        Surface::ALL.map(|it| it as u8),
        [TW_SURFACE_LAND, TW_SURFACE_SEA, TW_SURFACE_RIVER, TW_SURFACE_STAIR]
    );
    assert_eq!((Biome::Swamp as u8, Biome::Volcano as u8), (TW_BIOME_SWAMP, TW_BIOME_VOLCANO));
    assert_eq!((Layer::Cave as u32, Layer::Moisture as u32), (TW_LAYER_CAVE, TW_LAYER_MOISTURE));
}

#[test]
fn edits_are_saved_and_loaded() {
    let [first, second] = [(); 2].map(|()| open(c"world_small").1);
    let (mut tile, mut bytes, mut total, mut count) = (TwTile::default(), [0; 2000], 0, 0);
    unsafe {
        assert_eq!(tw_world_set_tile(first, 1, 2, &TwTile { height: 31, ..tile }), TW_OK);
        assert_eq!(tw_world_set_cave_depth(first, 1, 2, 9), TW_OK);
        assert_eq!(tw_world_save_edits(first, bytes.as_mut_ptr(), 2000, &mut total), TW_OK);
        assert_error(
            tw_world_load_edits(second, bytes.as_ptr(), total - 1),
            TW_ERROR_DATA,
            "damaged",
        );
        assert_eq!(tw_world_load_edits(second, bytes.as_ptr(), total), TW_OK);
        assert_eq!(tw_world_tile(second, 1, 2, &mut tile), TW_OK);
        assert_eq!(tw_world_revert(second, TW_PLANE_CAVE, 1, 2), TW_OK);
        assert_eq!((tw_world_edit_count(second, &mut count), count), (TW_OK, 1));
    }
    assert_eq!((tile.height, tile.level, tile.cave_depth), (31, 2, 9));
    assert_eq!([first, second].map(|world| tw_world_free(world)), [TW_OK; 2]);
}

#[test]
fn bad_input_is_an_error_and_writes_nothing() {
    assert_error(open(c"cave").0, TW_ERROR_RECIPE, "is a level");
    let world = open(c"world_small").1;
    let sentinel = TwTile { height: 999, ..TwTile::default() };
    let (mut tiles, mut bytes) = ([sentinel; 100], [7; 400]);
    let (out, huge) = (tiles.as_mut_ptr(), TwRect { width: u32::MAX, height: u32::MAX, ..RECT });
    let (size, mut vector) = (TwVector { x: 10.0, y: 10.0 }, TwVector::default());
    unsafe {
        assert_error(tw_world_read(world, null(), out, 100), TW_ERROR_POINTER, "`rect`");
        assert_error(tw_world_read(world, &RECT, null_mut(), 100), TW_ERROR_POINTER, "`tiles`");
        assert_error(tw_world_read(world, &RECT, out, 99), TW_ERROR_BUFFER, "100");
        assert_error(tw_world_read(world, &huge, out, 100), TW_ERROR_BUFFER, "`tiles`");
        assert_error(
            tw_world_read_layer(world, &RECT, 9, bytes.as_mut_ptr(), 400),
            TW_ERROR_ARGUMENT,
            "`layer`",
        );
        assert_error(tw_world_overview(world, &RECT, 0, 5, out, 100), TW_ERROR_ARGUMENT, "`width`");
        assert_error(
            tw_world_picture(world, &RECT, 10, 11, 0, bytes.as_mut_ptr(), 400),
            TW_ERROR_BUFFER,
            "`rgba`",
        );
        assert_error(
            tw_world_set_tile(world, 0, 0, &TwTile { biome: 6, ..sentinel }),
            TW_ERROR_ARGUMENT,
            "`biome`",
        );
        assert_error(
            tw_world_set_tile(world, 0, 0, &TwTile { height: i16::MIN, ..sentinel }),
            TW_ERROR_ARGUMENT,
            "`height`",
        );
        assert_error(tw_world_set_cave_depth(world, 0, 0, 256), TW_ERROR_ARGUMENT, "`depth`");
        assert_error(
            tw_world_set_dungeon_cell(world, u32::MAX, 0, 0, 0),
            TW_ERROR_ARGUMENT,
            "`cave`",
        );
        assert_error(
            tw_torus_wrap(&TwVector::default(), &size, &mut vector),
            TW_ERROR_ARGUMENT,
            "`width`",
        );
        assert_error(
            tw_torus_wrap(&size, &TwVector { x: f64::NAN, y: 0.0 }, &mut vector),
            TW_ERROR_ARGUMENT,
            "`point`",
        );
        assert_eq!(tw_world_read(world, &TwRect { width: 0, ..huge }, out, 0), TW_OK);
        assert_eq!(tw_world_free(world), TW_OK);
        assert_error(tw_world_tile(world, 0, 0, out), TW_ERROR_HANDLE, "`world`");
        assert_error(tw_world_free(world), TW_ERROR_HANDLE, "`world`");
    }
    assert!(tiles == [sentinel; 100] && bytes == [7; 400]);
}

#[test]
fn a_save_restores_a_dug_dungeon_without_any_stored_recipe() {
    let rust = region::open("world_small", 3, "");
    let (world, cave) = (open(c"world_small").1, rust.caves(rust.bounds()).unwrap()[0].id);
    let (mut level, mut map, mut loaded, mut generator, mut reopened) = Default::default();
    let (mut save, mut json, mut length, mut result) = ([0; 4096], [1; 4096], 0, 9);
    unsafe {
        assert_eq!(tw_generator_new(c"bsp".as_ptr(), 0, &mut level), TW_OK);
        assert_eq!(tw_world_dungeon(world, cave, level, &mut map), TW_OK);
        assert_error(
            tw_world_set_dungeon_cell(world, cave, 500, 3, 0),
            TW_ERROR_ARGUMENT,
            "(500, 3)",
        );
        let get_recipe = tw_world_get_dungeon_recipe;
        assert_eq!(get_recipe(world, cave, json.as_mut_ptr(), 4096, null_mut()), TW_OK);
        assert_eq!(json[0], 0);
        assert_eq!(tw_map_set_cell(map, 0, 0, TW_CELL_WALL.into()), TW_OK);
        assert_eq!((tw_map_dig(map, 0, 0, &mut result), result), (TW_OK, 1));
        assert_eq!(tw_world_save_edits(world, save.as_mut_ptr(), 4096, &mut length), TW_OK);

        assert_eq!(tw_world_open_save(save.as_ptr(), length, &mut loaded), TW_OK);
        assert_eq!(tw_generator_set(level, c"rooms".as_ptr(), c"17".as_ptr()), TW_OK);
        assert_error(tw_world_dungeon(loaded, cave, level, &mut map), TW_ERROR_DATA, "recipe");
        assert_eq!(get_recipe(loaded, cave, json.as_mut_ptr(), 4096, null_mut()), TW_OK);
        assert_eq!(tw_generator_from_json(json.as_ptr(), &mut level), TW_OK);
        assert_eq!(tw_world_dungeon(loaded, cave, level, &mut map), TW_OK);
        let mut cell = 9;
        assert_eq!((tw_map_cell(map, 0, 0, &mut cell), cell), (TW_OK, 0));

        assert_eq!(tw_generator_from_save(save.as_ptr(), length, &mut generator), TW_OK);
        assert_eq!((tw_generator_is_same_world(generator, level, &mut result), result), (TW_OK, 0));
        assert_eq!(tw_generator_set(generator, c"swamp_from".as_ptr(), c"0.71".as_ptr()), TW_OK);
        assert_eq!(tw_world_reopen(loaded, generator, &mut reopened), TW_OK);
        assert_eq!((tw_world_edit_count(reopened, &mut result), result), (TW_OK, 1));
        assert_eq!(tw_world_clear_dungeon_edits(reopened, cave), TW_OK);
        assert_error(
            tw_world_load_edits(reopened, save.as_ptr(), length),
            TW_ERROR_DATA,
            "`swamp_from`",
        );
        assert_eq!(tw_world_migrate_edits(reopened, save.as_ptr(), length, &mut result), TW_OK);
        assert_eq!(result, 0);
    }
}

#[test]
fn a_tiles_color_is_its_pixel_in_an_unshaded_picture() {
    let world = open(c"world_small").1;
    let (mut tiles, mut pixels, mut color) = ([TwTile::default(); 100], [0u32; 100], 0);
    let (rect, layer) = (TwRect { x: 0, y: 0, width: 4096, height: 2048 }, TW_LAYER_BIOME);
    unsafe {
        assert_eq!(tw_world_overview(world, &rect, 10, 10, tiles.as_mut_ptr(), 100), TW_OK);
        let rgba = pixels.as_mut_ptr().cast();
        assert_eq!(tw_world_picture(world, &rect, 10, 10, layer, rgba, 400), TW_OK);
        for (tile, expected) in tiles.iter().zip(pixels) {
            assert_eq!((tw_tile_get_color(tile, layer, &mut color), color), (TW_OK, expected));
        }
        let invalid = TwTile { surface: 99, ..tiles[0] };
        assert_error(
            tw_tile_get_color(&invalid, layer, &mut color),
            TW_ERROR_ARGUMENT,
            "`surface`",
        );
    }
}

#[test]
fn a_world_may_be_freed_while_threads_read_it() {
    let (world, started) = (open(c"world_small").1, std::sync::Barrier::new(4));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| {
                let mut tile = TwTile::default();
                let mut statuses =
                    (0..).map(|x| unsafe { tw_world_tile(world, x, 600, &mut tile) });
                assert_eq!(statuses.next(), Some(TW_OK));
                started.wait();
                assert_eq!(statuses.find(|&status| status != TW_OK), Some(TW_ERROR_HANDLE));
            });
        }
        started.wait();
        assert_eq!(tw_world_free(world), TW_OK);
    });
}
