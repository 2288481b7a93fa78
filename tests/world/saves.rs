//! Saves that open by themselves, and edits that move to a retuned world.

use tilewright::{Cell, ErrorKind, Point, Recipe};
use xxhash_rust::xxh64::xxh64;

use crate::common::recipe;
use crate::region::open;
use crate::release_saves::Fixture;

/// Replaces text with other text of the same length, and recomputes the checksum.
pub fn replace_in_save(save: &[u8], from: &str, to: &str) -> Vec<u8> {
    let mut body = save[..save.len() - 8].to_vec();
    let start = body.windows(from.len()).position(|it| it == from.as_bytes()).unwrap();
    body[start..][..from.len()].copy_from_slice(to.as_bytes());
    [&body[..], &xxh64(&body, 0).to_le_bytes()].concat()
}

/// A format 1 fixture, its recipe, and the same edits in the current format.
fn read_fixture(name: &str) -> (Fixture, Recipe, Vec<u8>) {
    let fixture = Fixture::read(name);
    let recipe = fixture.get_recipe();
    let world = recipe.open_world().unwrap();
    world.load_edits(&fixture.save).unwrap();
    fixture.check_edits(&world);
    (fixture, recipe, world.save_edits().unwrap())
}

#[test]
fn a_save_holds_its_recipe() {
    let (fixture, mut expected, save) = read_fixture("retuned");
    expected.set("cache_megabytes", "64").unwrap();
    assert_eq!(Recipe::from_save(&save).unwrap().to_json(), expected.to_json());
    assert_eq!(Recipe::open_save(&save).unwrap().save_edits().unwrap(), save);

    let unknown_key = replace_in_save(&save, "oceans", "oceanz");
    let other_width = replace_in_save(&save, ":1009", ":1010");
    for (bytes, cause) in
        [(&fixture.save, "format 1"), (&unknown_key, "oceanz"), (&other_width, "another world")]
    {
        let error = Recipe::open_save(bytes).unwrap_err();
        assert!(error.kind() == ErrorKind::Data && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_save_of_either_format_migrates_to_a_retuned_world() {
    let (fixture, mut recipe, save) = read_fixture("world_small");
    recipe.set("swamp_from", "0.71").unwrap();
    let error = recipe.open_world().unwrap().load_edits(&save).unwrap_err();
    assert!(error.to_string().contains("`swamp_from` is 0.7 in the save and 0.71 here"), "{error}");
    for bytes in [&fixture.save, &save] {
        let world = recipe.open_world().unwrap();
        assert_eq!(world.migrate_edits(&bytes[1..]).unwrap_err().kind(), ErrorKind::Data);
        assert_eq!(world.migrate_edits(bytes).unwrap(), 0);
        fixture.check_edits(&world);
        assert!(Recipe::from_save(&world.save_edits().unwrap()).unwrap().is_same_world(&recipe));
    }
}

#[test]
fn edits_that_do_not_fit_are_counted_by_migration_and_refused_by_reopening() {
    let world = open("world_small", 1, "");
    let cave = world.caves(world.bounds()).unwrap()[0].id;
    world.dungeon(cave, &recipe("cave", 0, "")).unwrap();
    world.set_dungeon_cell(cave, Point::new(1, 1), Cell::Floor).unwrap();
    world.set_cave_depth(Point::new(4000, 5), 9).unwrap();
    world.set_cave_depth(Point::new(0, 5), 8).unwrap();
    for settings in ["width=4000", "seed=2"] {
        let retuned = recipe("world_small", 1, settings);
        assert_eq!(retuned.reopen_world(&world).unwrap_err().kind(), ErrorKind::Data);
        let migrated = retuned.open_world().unwrap();
        assert_eq!(migrated.migrate_edits(&world.save_edits().unwrap()).unwrap(), 1);
        assert_eq!((migrated.edit_count(), migrated.tile(Point::new(0, 5)).cave_depth), (2, 8));
        Recipe::open_save(&migrated.save_edits().unwrap()).unwrap();
    }
    let reopened = recipe("world_small", 1, "swamp_from=0.8").reopen_world(&world).unwrap();
    assert_eq!((reopened.edit_count(), world.edit_count()), (3, 3));
}

#[test]
fn recipes_are_the_same_world_if_only_the_cache_or_preset_name_differs() {
    let small = recipe("world_small", 1, "");
    assert!(small.is_same_world(&recipe("world", 1, "width=4096 height=2048 cache_megabytes=9")));
    assert!(!small.is_same_world(&recipe("world_small", 2, "")));
    assert!(!small.is_same_world(&recipe("world_small", 1, "swamp_from=0.71")));
    assert!(!recipe("cave", 1, "").is_same_world(&recipe("cave", 1, "")));
}
