//! `width`, `height`, `rooms` and `clearance`, alone and together.

use tilewright::map::Role;

use crate::checker::build_checked;
use crate::common::{recipe, sweep};
use crate::dungeon_checker::{check_dungeon, check_isaac, find_rooms_with_role};
use crate::{DUNGEON_PRESETS, assert_refused};

#[test]
fn any_count_of_rooms_is_exact() {
    for preset in DUNGEON_PRESETS {
        let min_count = if preset == "isaac" { 5 } else { 2 };
        let small = (min_count..30).flat_map(|rooms| (0..sweep(12)).map(move |seed| (rooms, seed)));
        for (rooms, seed) in small.chain([(77, 0), (200, 1), (200, 2), (500, 3), (1500, 4)]) {
            let label = (preset, rooms, seed);
            let map = recipe(preset, seed.into(), &format!("rooms={rooms}")).build().unwrap();
            check_dungeon(&map, 1, &label);
            assert_eq!(
                map.rooms().len() - find_rooms_with_role(&map, Role::Secret).len(),
                rooms,
                "{label:?}"
            );
            if preset == "isaac" {
                check_isaac(&map, &label);
            }
        }
    }
}

#[test]
fn a_given_size_is_exact_and_well_used() {
    let sizes = [(256, 256), (80, 50), (81, 51), (64, 64), (40, 30), (300, 40), (33, 200)];
    for preset in DUNGEON_PRESETS {
        for (width, height) in sizes {
            for (clearance, rooms) in [(1, 0), (3, 0), (1, 5), (2, 10)] {
                let settings =
                    format!("width={width} height={height} clearance={clearance} rooms={rooms}");
                for seed in 0..sweep(4) {
                    let label = (preset, seed, &settings);
                    let map = recipe(preset, seed.into(), &settings).build();
                    let map = map.unwrap_or_else(|error| panic!("{error}: {label:?}"));
                    check_dungeon(&map, clearance, &label);
                    let grid = map.grid();
                    assert_eq!((grid.width(), grid.height()), (width, height));
                    assert!(grid.floor_count() * 8 > grid.area(), "too little floor: {label:?}");
                }
            }
        }
    }
}

#[test]
fn one_side_is_fitted_to_the_other() {
    for preset in DUNGEON_PRESETS {
        for (side, rooms) in [(30, 0), (30, 60), (100, 0), (100, 200), (700, 0), (700, 6)] {
            for key in ["width", "height"] {
                let settings = format!("{key}={side} rooms={rooms}");
                let map = recipe(preset, 9, &settings).build().unwrap();
                check_dungeon(&map, 1, &(preset, &settings));
                assert_eq!(
                    if key == "width" { map.grid().width() } else { map.grid().height() },
                    side
                );
            }
        }
    }
}

/// The capacity that an error reports is achievable.
#[test]
fn the_reported_room_capacity_is_achievable() {
    for preset in DUNGEON_PRESETS {
        for (width, height) in [(20, 20), (31, 26), (50, 50), (120, 13), (128, 97), (256, 256)] {
            let size = format!("width={width} height={height}");
            let error =
                recipe(preset, 0, &format!("{size} rooms=9999")).build().unwrap_err().to_string();
            let maximum = error.split("space for ").nth(1).unwrap().split(' ').next().unwrap();
            for seed in 0..sweep(4) {
                let label = (preset, seed, &size, maximum);
                let map = recipe(preset, seed.into(), &format!("{size} rooms={maximum}")).build();
                check_dungeon(&map.unwrap_or_else(|error| panic!("{error}: {label:?}")), 1, &label);
            }
        }
    }
}

#[test]
fn impossible_sizes_name_the_cause() {
    for preset in DUNGEON_PRESETS {
        let assert_error = |settings, words| assert_refused(&recipe(preset, 1, settings), words);
        assert_error(
            "rooms=500 width=20 height=20",
            &["`rooms` is 500", "`width` is 20", "`height` is 20"],
        );
        assert_error("width=5 height=5", &["`width` is 5", "`height` is 5"]);
        assert_error("width=1", &["`width` is 1"]);
        assert_error("width=12 height=12 clearance=8", &["`clearance`"]);
        assert_error("rooms=1", &["`rooms` is 1"]);
        assert_error(
            "min_room_size=9 max_room_size=8",
            &["`max_room_size` is 8", "`min_room_size`"],
        );
        assert_error("rooms=100000 min_room_size=200", &["`rooms` is 100000", "16384"]);
    }
    assert_refused(&recipe("isaac", 1, "rooms=4"), &["`rooms` is 4", "need 5"]);
}

#[test]
fn an_automatic_size_grows_to_fit_the_special_rooms() {
    for preset in DUNGEON_PRESETS {
        for settings in [
            "treasure_rooms=20 shop_rooms=2",
            "treasure_rooms=300 shop_rooms=200 room_size=6",
            "secret_rooms=20",
            "secret_rooms=100 attempts=1",
            "secret_rooms=30 treasure_rooms=15 locks=9 width=200",
            "treasure_rooms=12 shop_rooms=3 secret_rooms=8 width=100 height=80",
        ] {
            (0..3).for_each(|seed| drop(build_checked(&recipe(preset, seed, settings))));
        }
    }
}

#[test]
fn a_fixed_size_too_small_for_the_special_rooms_is_an_error() {
    for preset in DUNGEON_PRESETS {
        assert_refused(
            &recipe(preset, 1, "rooms=10 treasure_rooms=9"),
            &["`treasure_rooms`", "`rooms` is 10"],
        );
        assert_refused(&recipe(preset, 1, "width=30 height=20 shop_rooms=50"), &["`width`"]);
    }
}
