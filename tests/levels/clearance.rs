//! Caves for agents larger than one cell.

use tilewright::Point;

use crate::checker::build_checked;
use crate::common::recipe;
use crate::{CAVE_PRESETS, assert_refused};

#[test]
fn chambers_created_by_widening_are_reachable() {
    let map =
        build_checked(&recipe("roguebasin", 1, "width=256 height=256 clearance=3 stages=true"));
    assert!(map.stages().iter().any(|stage| stage.name == "clearance, round 2"));
    for seed in 0..300 {
        build_checked(&recipe("cave", seed, "passes=[] clearance=2"));
    }
}

#[test]
fn the_start_never_overlaps_the_exit() {
    for seed in 0..100 {
        for settings in ["", "wrap=true", "join=none min_floor=0"] {
            build_checked(&recipe(
                "mines",
                seed,
                &format!("width=16 height=16 clearance=3 {settings}"),
            ));
        }
    }
    for preset in CAVE_PRESETS {
        assert_refused(
            &recipe(preset, 1, "width=7 height=7 clearance=3"),
            &["`width`", "`clearance`"],
        );
    }
}

#[test]
fn a_key_beside_the_start_keeps_its_position_from_release_0_1_0() {
    let map = build_checked(&recipe("rooms_and_mazes", 152, "clearance=3 locks=8 rooms=12"));
    assert_eq!([map.start(), map.keys()[0].position], [Point::new(7, 23), Point::new(9, 21)]);
}

#[test]
fn a_seed_retried_for_a_pinned_alcove_keeps_its_map_from_release_0_1_0() {
    let alcove = ["###", "#. ", "#..", "#..", "#.#", "#.#", "#.#", "###"];
    let mut pins = vec![String::new(); 9];
    pins.extend(alcove.map(|row| format!("{row:>13}")));
    let mut recipe = recipe("cave", 898, "clearance=3 width=15 height=24 passes=[]");
    recipe.set("pins", &serde_json::to_string(&pins).unwrap()).unwrap();
    let map = build_checked(&recipe);
    assert_eq!([map.start(), map.exit()], [Point::new(4, 18), Point::new(9, 1)]);
}
