//! Edits, and their saves.

use tilewright::world::{Plane, Tile};
use tilewright::{Cell, ErrorKind, Point, Rect, World};
use xxhash_rust::xxh64::xxh64;

use crate::common::recipe;
use crate::region::{RIVER, open};

const RIVER_TILE: Tile = Tile {
    height: 45,
    level: 3,
    surface: RIVER,
    biome: 2,
    temperature: 9,
    moisture: 8,
    cave_depth: 0,
};
const ACROSS_BOTH_SEAMS: Rect = Rect::new(-70, -70, 140, 140);

fn open_edited_world(settings: &str) -> World {
    let world = open("world_small", 1, settings);
    world.set_tile(Point::new(-1, -1), Tile { level: -100, cave_depth: 77, ..RIVER_TILE }).unwrap();
    world.set_cave_depth(Point::new(4095, 2047), 6).unwrap();
    world.set_cave_depth(Point::new(4096 + 3, 5), 4).unwrap();
    world
}

#[test]
fn edits_override_every_read_until_they_are_reverted() {
    let unedited = open("world_small", 1, "").to_tiles(ACROSS_BOTH_SEAMS).unwrap();
    let mut expected = unedited.clone();
    expected[69 * 140 + 69] = Tile { cave_depth: 6, ..RIVER_TILE };
    expected[75 * 140 + 73].cave_depth = 4;
    let world = open_edited_world("cache_megabytes=1");
    assert_eq!(world.edit_count(), 3);
    assert!(world.to_tiles(ACROSS_BOTH_SEAMS).unwrap() == expected);

    // Now on a cached chunk, and then after it has left the cache.
    world.set_tile(Point::new(3, 5), RIVER_TILE).unwrap();
    assert_eq!(world.tile(Point::new(3, 5)), Tile { cave_depth: 4, ..RIVER_TILE });
    (0..200).for_each(|step| _ = world.tile(Point::new(step * 64, 500 + step)));
    assert_eq!(world.tile(Point::new(3, 5 - 2048)), Tile { cave_depth: 4, ..RIVER_TILE });

    world.revert(Plane::Surface, Point::new(3 - 4096, 5)).unwrap();
    assert!(world.to_tiles(ACROSS_BOTH_SEAMS).unwrap() == expected);
    world.clear_edits();
    assert!(world.to_tiles(ACROSS_BOTH_SEAMS).unwrap() == unedited && world.edit_count() == 0);
}

#[test]
fn an_edit_is_never_lost_to_a_reader_that_is_filling_the_cache() {
    let world = open("world_small", 1, "cache_megabytes=1");
    let get_position = |step: i32| Point::new(step * 67, step * 5);
    std::thread::scope(|scope| {
        scope.spawn(|| (0..3000).for_each(|step| _ = world.tile(get_position(step))));
        for step in 0..3000 {
            world.set_cave_depth(get_position(step), 200).unwrap();
            assert_eq!(world.tile(get_position(step)).cave_depth, 200);
        }
    });
}

#[test]
fn a_save_loads_into_the_same_world_whatever_its_cache() {
    let (first, second) = (open_edited_world(""), open("world_small", 1, "cache_megabytes=2"));
    second.set_cave_depth(Point::new(9, 9), 1).unwrap();
    second.prefetch(ACROSS_BOTH_SEAMS).unwrap();
    let save = first.save_edits().unwrap();
    second.load_edits(&save).unwrap();
    assert!(
        second.to_tiles(ACROSS_BOTH_SEAMS).unwrap() == first.to_tiles(ACROSS_BOTH_SEAMS).unwrap()
    );
    assert_eq!(second.save_edits().unwrap(), save);
}

#[test]
fn a_save_is_refused_after_a_change_to_any_setting_but_the_cache() {
    let small = recipe("world_small", 1, "width=256 height=128");
    let save = small.open_world().unwrap().save_edits().unwrap();
    for (key, value) in small.to_value().as_object().unwrap() {
        let Some(number) = value.as_f64().filter(|_| key != "format") else { continue };
        let mut changed = small.clone();
        changed.set_value(key, (number - if value.is_f64() { 0.01 } else { 1.0 }).into()).unwrap();
        let loads = changed.open_world().unwrap().load_edits(&save).is_ok();
        assert_eq!(loads, key == "cache_megabytes", "{key}");
    }
}

#[test]
fn only_a_cave_that_exists_has_a_dungeon() {
    let (world, level) = (open("world_small", 1, ""), recipe("cave", 0, ""));
    let caves = world.caves(world.bounds()).unwrap();
    for id in 0..60 {
        let exists = caves.iter().any(|cave| cave.id == id);
        assert_eq!(world.dungeon(id, &level).is_ok(), exists, "{id}");
        assert_eq!(
            world.set_dungeon_cell(id, Point::new(1, 1), Cell::Floor).is_ok(),
            exists,
            "{id}"
        );
    }
}

#[test]
fn a_truncated_altered_or_foreign_save_is_refused_and_changes_nothing() {
    let save = open_edited_world("").save_edits().unwrap();
    let patch_with_checksum = |index: usize, byte: u8| {
        let mut body = save[..save.len() - 8].to_vec();
        body[index] = byte;
        [&body[..], &xxh64(&body, 0).to_le_bytes()].concat()
    };
    let mut invalid_saves: Vec<_> = (0..save.len()).map(|length| save[..length].to_vec()).collect();
    for bit in 0..save.len() * 8 {
        invalid_saves.push(save.clone());
        invalid_saves.last_mut().unwrap()[bit / 8] ^= 1 << (bit % 8);
    }
    invalid_saves.push([&save[..], &[0]].concat());
    // With a valid checksum: a later format, a wrong metadata length, malformed metadata, an
    // unknown plane, a position outside the world, and an unknown surface.
    let first_record = save.len() - 8 - 3 * 20;
    invalid_saves.extend([
        patch_with_checksum(4, 3),
        patch_with_checksum(23, 9),
        patch_with_checksum(24, b'x'),
    ]);
    invalid_saves.extend([3, 7, 15].map(|offset| patch_with_checksum(first_record + offset, 9)));
    invalid_saves.push(open_edited_world("sea_fraction=0.41").save_edits().unwrap());
    invalid_saves.push(open("world_small", 2, "").save_edits().unwrap());

    let world = open("world_small", 1, "");
    world.set_cave_depth(Point::new(9, 9), 1).unwrap();
    let before = world.save_edits().unwrap();
    for bytes in invalid_saves {
        assert_eq!(world.load_edits(&bytes).unwrap_err().kind(), ErrorKind::Data);
        assert_eq!(world.save_edits().unwrap(), before);
    }
}

#[test]
fn a_dungeon_has_its_caves_seed_and_keeps_its_edits() {
    let world = open("world_small", 1, "");
    let caves = world.caves(world.bounds()).unwrap();
    let level = |world: &World, index: usize| {
        world.dungeon(caves[index].id, &recipe("cave", 0, "")).unwrap().grid().to_cells().unwrap()
    };
    let unedited = |index: usize| {
        recipe("cave", caves[index].dungeon_seed, "").build().unwrap().grid().to_cells().unwrap()
    };
    assert!(level(&world, 0) == unedited(0));
    world.set_dungeon_cell(caves[0].id, Point::new(70, 0), Cell::Floor).unwrap();

    let reopened = open("world_small", 1, "");
    reopened.load_edits(&world.save_edits().unwrap()).unwrap();
    let mut dug = unedited(0);
    dug[70] = Cell::Floor as u8;
    assert!(level(&reopened, 0) == dug && dug != unedited(0) && level(&reopened, 1) == unedited(1));
    let error = reopened.dungeon(caves[0].id, &recipe("cave", 0, "width=60")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Data, "{error}");
}
