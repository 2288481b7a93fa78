//! Generators, maps and automata through the C API: invalid input is an error and changes nothing.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks, reason = "these tests call the C API")]

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use tilewright::capi::*;
use tilewright::{art, autotile, map, world};

const RULE: TwRule = TwRule { birth: 0x1e0, survive: 0x1f0, alive: 1, edge: 1, order: 0 };

fn get_last_error() -> String {
    unsafe { CStr::from_ptr(tw_last_error()) }.to_str().unwrap().into()
}

#[track_caller]
fn assert_fails(status: TwStatus, expected: TwStatus, cause: &str) {
    assert_eq!(status, expected, "{}", get_last_error());
    assert!(get_last_error().contains(cause), "{}", get_last_error());
}

fn build_cave(settings: &[(&CStr, &CStr)]) -> (TwGenerator, TwMap) {
    let (mut generator, mut map) = Default::default();
    unsafe {
        assert_eq!(tw_generator_new(c"cave".as_ptr(), 7, &mut generator), TW_OK);
        for (key, value) in settings {
            assert_eq!(tw_generator_set(generator, key.as_ptr(), value.as_ptr()), TW_OK);
        }
        assert_eq!(tw_dungeon_build(generator, &mut map), TW_OK);
    }
    (generator, map)
}

fn read_cells(map: TwMap) -> Vec<u8> {
    let mut info = TwMapInfo::default();
    assert_eq!(unsafe { tw_map_info(map, &mut info) }, TW_OK);
    let mut cells = vec![9; (info.width * info.height) as usize + 70];
    assert_eq!(unsafe { tw_map_read(map, cells.as_mut_ptr(), cells.len()) }, TW_OK);
    assert_eq!(cells.split_off(cells.len() - 70), [9; 70], "wrote past the map's cells");
    cells
}

#[test]
fn null_and_misaligned_pointers_are_errors() {
    let (generator, map) = build_cave(&[]);
    let (mut new_generator, mut new_map, text) =
        (TwGenerator { id: 5 }, TwMap { id: 5 }, c"cave".as_ptr());
    let mut words = [0u32; 16];
    for (status, name) in unsafe {
        let names_cause = |status, name| (status, get_last_error().contains(name));
        [
            names_cause(tw_generator_new(null(), 1, &mut new_generator), "`preset`"),
            names_cause(tw_generator_new(text, 1, null_mut()), "`out`"),
            names_cause(tw_generator_from_json(null(), &mut new_generator), "`json`"),
            names_cause(tw_generator_set(generator, null(), text), "`key`"),
            names_cause(tw_generator_set(generator, text, null()), "`value`"),
            names_cause(tw_generator_to_json(generator, null_mut(), 9000, null_mut()), "`text`"),
            names_cause(tw_generator_to_json(generator, null_mut(), 0, null_mut()), "`total`"),
            names_cause(tw_dungeon_build(generator, null_mut()), "`out`"),
            names_cause(tw_map_from_cells(null(), 2, 2, &mut new_map), "`cells`"),
            names_cause(tw_map_info(map, null_mut()), "`out`"),
            names_cause(tw_map_info(map, words.as_mut_ptr().byte_add(1).cast()), "aligned"),
            names_cause(tw_map_read(map, null_mut(), 9000), "`cells`"),
            names_cause(tw_map_cell(map, 1, 1, null_mut()), "`out`"),
            names_cause(tw_ca_step(map, null(), 1), "`rule`"),
            names_cause(tw_rule_parse(text, null_mut()), "`out`"),
        ]
    } {
        assert_eq!((status, name), (TW_ERROR_POINTER, true));
    }
    assert_eq!((new_generator.id, new_map.id), (5, 5));
}

#[test]
fn short_buffers_are_unchanged() {
    let (generator, map) = build_cave(&[]);
    let (mut buffer, mut total) = (vec![9u8; 80 * 50], 77);
    unsafe {
        assert_fails(tw_map_read(map, buffer.as_mut_ptr(), 3999), TW_ERROR_BUFFER, "4000");
        assert_fails(
            tw_generator_get(
                generator,
                c"width".as_ptr(),
                buffer.as_mut_ptr().cast(),
                2,
                &mut total,
            ),
            TW_ERROR_BUFFER,
            "3",
        );
        assert!(buffer.iter().all(|&byte| byte == 9) && total == 77);
        assert_eq!(
            tw_generator_get(
                generator,
                c"width".as_ptr(),
                buffer.as_mut_ptr().cast(),
                3,
                &mut total
            ),
            TW_OK
        );
    }
    assert_eq!((&buffer[..4], total), (&b"80\0\x09"[..], 3));
}

#[test]
fn freed_forged_and_wrong_type_handles_are_errors() {
    let (generator, map) = build_cave(&[]);
    let (freed_generator, freed) = build_cave(&[]);
    assert_eq!((tw_map_free(freed), tw_generator_free(freed_generator)), (TW_OK, TW_OK));
    // New objects must not reuse the freed ids.
    let others: Vec<_> = (0..100).map(|_| build_cave(&[])).collect();
    for id in [0, 1, 2, u32::MAX, map.id.wrapping_add(1), generator.id, freed.id] {
        assert_fails(unsafe { tw_ca_step(TwMap { id }, &RULE, 1) }, TW_ERROR_HANDLE, "`map`");
        assert_fails(tw_map_free(TwMap { id }), TW_ERROR_HANDLE, "`map`");
    }
    for id in [0, map.id, freed_generator.id] {
        assert_fails(tw_generator_free(TwGenerator { id }), TW_ERROR_HANDLE, "`generator`");
    }
    assert_eq!(tw_generator_free(generator), TW_OK);
    assert!(others.iter().all(|&(_, other)| read_cells(other) == read_cells(map)));
}

#[test]
fn invalid_values_change_nothing() {
    let (generator, map) = build_cave(&[(c"passes", c"[]")]);
    let (before, mut out) = (read_cells(map), TwMap { id: 5 });
    unsafe {
        for (rule, name) in [
            (TwRule { birth: 512, ..RULE }, "`birth`"),
            (TwRule { survive: u32::MAX, ..RULE }, "`survive`"),
            (TwRule { alive: 2, ..RULE }, "`alive`"),
            (TwRule { edge: 4, ..RULE }, "`edge`"),
            (TwRule { order: 2, ..RULE }, "`order`"),
        ] {
            assert_fails(tw_ca_step(map, &rule, 1), TW_ERROR_ARGUMENT, name);
        }
        assert_fails(tw_ca_step(map, &RULE, u32::MAX), TW_ERROR_LIMIT, "`steps`");
        assert_fails(tw_ca_step_wide(map, &RULE, 22, 1), TW_ERROR_ARGUMENT, "`min_wide_walls`");
        assert_fails(tw_map_set_cell(map, 1, 1, 4), TW_ERROR_ARGUMENT, "`cell`");
        assert_fails(tw_map_set_cell(map, i32::MIN, 1, 0), TW_ERROR_ARGUMENT, "outside");
        assert_fails(tw_map_stage(map, 0, &mut out), TW_ERROR_ARGUMENT, "0 stages");
        assert_fails(
            tw_map_from_cells([0, 1, 2, 4].as_ptr(), 2, 2, &mut out),
            TW_ERROR_ARGUMENT,
            "4 at (1, 1)",
        );
        for (width, height) in [(0, 1), (1, 0), (16_385, 1), (u32::MAX, u32::MAX)] {
            assert_fails(
                tw_map_from_cells([0].as_ptr(), width, height, &mut out),
                TW_ERROR_LIMIT,
                "16384",
            );
        }
        assert_fails(
            tw_generator_set(generator, c"wall_fraction".as_ptr(), c"nan".as_ptr()),
            TW_ERROR_RECIPE,
            "`wall_fraction`",
        );
        assert_fails(
            tw_generator_set(generator, c"seed".as_ptr(), c"\xff".as_ptr()),
            TW_ERROR_ARGUMENT,
            "UTF-8",
        );
        assert_eq!((out.id, &read_cells(map)), (5, &before));
        assert_eq!(tw_dungeon_build(generator, &mut out), TW_OK);
    }
    assert_eq!(read_cells(out), before);
}

#[test]
fn each_thread_has_its_own_last_error() {
    assert_fails(tw_map_free(TwMap { id: 0 }), TW_ERROR_HANDLE, "`map`");
    assert_eq!(std::thread::spawn(get_last_error).join().unwrap(), "");
}

#[test]
fn pins_stages_and_cell_changes_are_read_back() {
    let (generator, mut map) = build_cave(&[(c"stages", c"true")]);
    let (mut pins, mut stage, mut count, mut cell, mut name) =
        (TwMap::default(), TwMap::default(), 0, 9, [0u8; 32]);
    unsafe {
        assert_eq!(tw_map_from_cells([0, 1, 0, 1, 2, 3].as_ptr(), 3, 2, &mut pins), TW_OK);
        assert_eq!(tw_generator_pin(generator, pins), TW_OK);
        assert_eq!(tw_dungeon_build(generator, &mut map), TW_OK);
        assert_eq!(read_cells(map)[81..83], [TW_CELL_PERMANENT_FLOOR, TW_CELL_PERMANENT_WALL]);

        assert_eq!(tw_map_stage_count(map, &mut count), TW_OK);
        assert_eq!(tw_map_stage(map, count - 1, &mut stage), TW_OK);
        assert_eq!(read_cells(stage), read_cells(map));
        assert_eq!(
            tw_map_stage_name(map, 0, name.as_mut_ptr().cast(), name.len(), null_mut()),
            TW_OK
        );
        assert!(name.starts_with(b"fill\0"));

        assert_eq!(tw_map_set_cell(map, 2, 1, TW_CELL_FLOOR.into()), TW_OK);
        assert_eq!((tw_map_cell(map, 2, 1, &mut cell), cell), (TW_OK, TW_CELL_FLOOR));
    }
}

/// Asserts that `call` writes the same `length` elements whatever the buffer held before, and
/// nothing after them.
#[track_caller]
fn assert_overwrites<T: Copy>(length: usize, call: impl Fn(*mut T, usize) -> TwStatus) {
    let [first, second] = [0x00, 0xFF].map(|byte| {
        let mut buffer = Vec::<T>::with_capacity(length + 100);
        let (pointer, element_size) = (buffer.as_mut_ptr(), size_of::<T>());
        unsafe { pointer.write_bytes(byte, length + 100) };
        assert_eq!(call(pointer, length + 100), TW_OK, "{}", get_last_error());
        let bytes: &[u8] =
            unsafe { std::slice::from_raw_parts(pointer.cast(), (length + 100) * element_size) };
        let (written, rest) = bytes.split_at(length * element_size);
        assert!(rest.iter().all(|&found| found == byte), "wrote past the result");
        written.to_vec()
    });
    assert!(first == second, "the result depends on the buffer's previous contents");
}

#[test]
fn bulk_calls_never_read_their_output() {
    let (_, map) = build_cave(&[]);
    let (mut generator, mut world, mut plain, mut varied) = Default::default();
    let sheet = TwSheet { order: TW_ORDER_GODOT, palette: 0, ground: 1 };
    let noise = TwNoise { seed: 1, width: 99, height: 99, wavelength: 9.0, gain: 0.5, octaves: 2 };
    unsafe {
        assert_eq!(tw_generator_new(c"world_small".as_ptr(), 7, &mut generator), TW_OK);
        assert_eq!(tw_world_open(generator, &mut world), TW_OK);
        assert_eq!(tw_tileset_from_order(TW_ORDER_GODOT, 1, &mut plain), TW_OK);
        assert_eq!(tw_sheet_tileset(&sheet, &mut varied), TW_OK);
        assert_overwrites(4000, |out, count| tw_map_read(map, out, count));
        assert_overwrites(4000, |out, count| tw_map_room_layer(map, out, count));
        assert_overwrites(4000, |out, count| tw_map_distance_layer(map, out, count));
        assert_overwrites(4000, |out, count| tw_autotile_masks(map, TW_EDGE_WALL, out, count));
        for (width, height) in [(64, 64), (1, 1), (7, 3), (80, 50), (129, 5), (4100, 2)] {
            let (rect, area) = (&TwRect { x: 0, y: 0, width, height }, (width * height) as usize);
            assert_overwrites(area, |out, count| tw_world_read(world, rect, out, count));
            assert_overwrites(area, |out, count| tw_world_read_layer(world, rect, 0, out, count));
            assert_overwrites(area, |out, count| tw_noise_read(&noise, rect, out, count));
            for set in [plain, varied] {
                assert_overwrites(area, |out, n| tw_autotile_map(set, map, 1, 5, rect, out, n));
                assert_overwrites(area, |out, n| tw_autotile_map_masks(set, map, 1, rect, out, n));
                assert_overwrites(area, |out, n| tw_autotile_world(set, world, 0, 5, rect, out, n));
            }
        }
        for side in [20, 100, 1000] {
            let rect = &TwRect { x: 0, y: 0, width: side, height: side };
            assert_overwrites(90, |out, n| tw_world_overview(world, rect, 10, 9, out, n));
            assert_overwrites(360, |out, n| tw_world_picture(world, rect, 10, 9, 0, out, n));
        }
    }
}

/// A `&mut [T]` or `&mut T` over a caller's output is undefined behaviour that no run can detect.
#[test]
fn the_boundary_makes_no_mutable_references_from_pointers() {
    for entry in std::fs::read_dir("src/capi").unwrap() {
        let path = entry.unwrap().path();
        let source = std::fs::read_to_string(&path).unwrap();
        for pattern in ["from_raw_parts_mut", "unsafe { &mut *", "assume_init"] {
            assert!(
                !source.contains(pattern),
                "{path:?} has `{pattern}`: use `check_output_slice`"
            );
        }
    }
}

#[test]
fn constants_have_the_values_of_the_core_enums() {
    let api: serde_json::Value = serde_json::from_str(include_str!("ship/api.json")).unwrap();
    let normalize = |name: String| name.replace(['_', '"', ' '], "").to_lowercase();
    for (prefix, variants) in [
        ("BIOME", format!("{:?}", world::Biome::ALL)),
        ("CELL", format!("{:?}", tilewright::Cell::ALL)),
        ("EDGE", format!("{:?}", tilewright::Edge::ALL)),
        ("LAYER", format!("{:?}", world::Layer::ALL)),
        ("ORDER", format!("{:?}", autotile::Order::ALL)),
        ("PALETTE", format!("{:?}", art::Palette::ALL)),
        ("ROLE", format!("{:?}", map::Role::ALL)),
        ("SCHEME", format!("{:?}", autotile::Scheme::ALL)),
        ("SURFACE", format!("{:?}", world::Surface::ALL)),
        ("THEME", format!("{:?}", art::Theme::ALL)),
    ] {
        assert_eq!(normalize(api["enums"][prefix].to_string()), normalize(variants));
    }
}

/// Asserts that `call` accepts `limit`, and rejects `beyond` with a message that contains `cause`.
#[track_caller]
fn assert_limit<T>([limit, beyond]: [T; 2], cause: &str, call: impl Fn(T) -> TwStatus) {
    assert_eq!(call(limit), TW_OK, "{}", get_last_error());
    assert_ne!(call(beyond), TW_OK);
    assert!(get_last_error().contains(cause), "{}", get_last_error());
}

#[test]
fn limits_are_those_that_the_header_states() {
    let (mut generator, mut world, mut tileset, mut map, mut info) = Default::default();
    let sheet = TwSheet { order: TW_ORDER_GODOT, palette: 0, ground: 1 };
    let (origin, rect) = (TwVector::default(), TwRect { x: 0, y: 0, width: 1, height: 1 });
    unsafe {
        assert_eq!(tw_generator_new(c"world_small".as_ptr(), 7, &mut generator), TW_OK);
        assert_eq!(tw_world_open(generator, &mut world), TW_OK);
        assert_eq!(tw_tileset_new(TW_SCHEME_BLOB, &mut tileset), TW_OK);
        assert_eq!(tw_map_from_cells([0].as_ptr(), 1, 1, &mut map), TW_OK);
        assert_eq!(tw_sheet_info(&sheet, &mut info), TW_OK);
        let set_height =
            |height| tw_world_set_tile(world, 0, 0, &TwTile { height, ..TwTile::default() });
        assert_limit([1794, 1795], "`height`", set_height);
        assert_limit([-1789, -1790], "`height`", set_height);
        assert_limit([255, 256], "`depth`", |depth| tw_world_set_cave_depth(world, 0, 0, depth));
        assert_limit([65536, 65537], "`width`", |width| {
            tw_world_overview(
                world,
                &rect,
                width,
                1,
                vec![TwTile::default(); 65537].as_mut_ptr(),
                65537,
            )
        });
        assert_limit([TW_MAX_STEPS, TW_MAX_STEPS + 1], "`steps`", |n| tw_ca_step(map, &RULE, n));
        assert_limit([21, 22], "`min_wide_walls`", |walls| tw_ca_step_wide(map, &RULE, walls, 1));
        assert_limit([255, 256], "`terrain`", |id| tw_tileset_add_plain(tileset, id, 0, 1.0));
        assert_limit([65535, 65536], "`tile`", |tile| {
            tw_tileset_add_tile(tileset, 0, 0, tile, 1.0)
        });
        assert_limit([0.0, -0.1], "`weight`", |weight| tw_tileset_add_plain(tileset, 0, 0, weight));
        assert_limit([65535 - 48, 65535 - 47], "`first`", |first| {
            tw_tileset_add_sheet(tileset, 0, TW_ORDER_GODOT, first, 0)
        });
        assert_limit([65535 - info.tile_count, 65536 - info.tile_count], "`first`", |first| {
            tw_sheet_add_to(&sheet, tileset, 1, 0, first)
        });
        assert_limit([4096, 4097], "`chunk_size`", |size| {
            tw_streamer_new(size, u32::MAX, &mut TwStreamer::default())
        });
        assert_limit([1e150, 2e150], "1e150", |x| {
            tw_torus_distance(&TwVector { x, y: 1.0 }, &origin, &origin, &mut 0.0)
        });
    }
}
