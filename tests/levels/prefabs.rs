//! Hand-drawn rooms.

use proptest::prelude::*;
use serde_json::{Value, json};
use tilewright::map::Role;
use tilewright::{ErrorKind, Point, Recipe};

use crate::checker::build_checked;
use crate::common::{recipe, seeded, sweep};
use crate::dungeon_checker::{check_dungeon, find_rooms_with_role};
use crate::{DUNGEON_PRESETS, assert_refused};

/// Walled all round, with a second wall just inside.
const VAULT: [&str; 9] = [
    "###########",
    "###########",
    "##.......##",
    "##.......##",
    "##...B...##",
    "##.......##",
    "##......é##",
    "###########",
    "###########",
];

fn create_prefab_recipe(preset: &str, seed: u64, settings: &str, prefabs: Value) -> Recipe {
    let mut recipe = recipe(preset, seed, settings);
    recipe.set_value("prefabs", prefabs).unwrap();
    recipe
}

#[test]
fn a_sealed_prefab_is_opened_once_and_keeps_its_markers() {
    for preset in DUNGEON_PRESETS {
        for (seed, clearance) in (0..60).zip([1, 2, 3].into_iter().cycle()) {
            let prefabs =
                json!([{"role": "secret", "rows": VAULT}, {"role": "boss", "rows": VAULT}]);
            let settings = format!("clearance={clearance} secret_rooms=0");
            let map = create_prefab_recipe(preset, seed, &settings, prefabs).build().unwrap();
            check_dungeon(&map, clearance, &(preset, seed));
            let boss = find_rooms_with_role(&map, Role::Boss)[0];
            let room = map.rooms()[boss as usize];
            assert_eq!((room.prefab, room.bounds.width, room.bounds.height), (Some(1), 11, 9));

            let (corner, back) = (Point::new(room.bounds.x, room.bounds.y), clearance as i32 - 1);
            let found: Vec<_> =
                map.points().iter().map(|at| (map.tag_of(at), at.position - corner)).collect();
            assert_eq!(found, [("B", Point::new(5, 4)), ("é", Point::new(8 - back, 6 - back))]);
            let symbols = VAULT.iter().flat_map(|row| row.chars());
            let mut carved = 0;
            for (cell, symbol) in room.bounds.points().zip(symbols) {
                let is_floor = map.grid().get(cell).unwrap().is_floor();
                assert!(is_floor || symbol == '#');
                carved += u32::from(is_floor && symbol == '#');
            }
            if preset == "isaac" {
                assert_eq!(carved, 2 * clearance, "one door, straight through both walls: {seed}");
            }
        }
    }
}

#[test]
fn corridors_use_an_existing_prefab_opening() {
    let rows = ["#####", "#...#", "#....", "#...#", "#####"];
    for seed in 0..40 {
        let map = create_prefab_recipe("isaac", seed, "", json!([{"role": "shop", "rows": rows}]))
            .build()
            .unwrap();
        let bounds = map.rooms()[find_rooms_with_role(&map, Role::Shop)[0] as usize].bounds;
        assert_eq!(
            bounds.points().filter(|&cell| map.grid().get(cell).unwrap().is_floor()).count(),
            10
        );
    }
}

#[test]
fn prefabs_are_chosen_by_fraction_and_weight() {
    let prefabs = json!([{"weight": 3}, {"weight": 0}, {"weight": 1}]);
    let map =
        create_prefab_recipe("bsp", 1, "rooms=2000 prefab_share=0.4", prefabs).build().unwrap();
    let count = |index| map.rooms().iter().filter(|room| room.prefab == Some(index)).count();
    assert!((530..670).contains(&count(0)) && count(1) == 0 && (150..250).contains(&count(2)));
    assert!(map.rooms().iter().all(|room| room.prefab.is_none() || room.role == Role::Normal));
}

#[test]
fn bad_prefabs_are_refused_by_name() {
    let large = vec![".".repeat(40); 30];
    let row = |first| String::from_iter((first..first + 20).filter_map(char::from_u32));
    let ideographs: Vec<_> = (0..13).map(|y| row(0x4E00 + 20 * y)).collect();
    for preset in DUNGEON_PRESETS {
        for (settings, rows, cause) in [
            ("", json!(ideographs), "marker characters to over 256"),
            ("rooms=6 secret_rooms=100 attempts=1", json!(["..", "."]), "row 1 has 1"),
            ("", json!(["....", "...", "...."]), "row 1 has 3 characters, but row 0 has 4"),
            ("", json!([]), "empty"),
            ("", json!(["###"]), "no floor"),
            ("", json!(["..#."]), "(3, 0) that is cut off"),
            ("", json!(["..\t."]), "invisible"),
            ("clearance=2", json!(["...."]), "`clearance` of 2"),
            ("clearance=2", json!(["...x", "..##"]), "'x' at (3, 0), unreachable"),
            ("max_room_size=20", json!(large), "40 x 30, larger than any room"),
            ("width=30", json!(large), "raise `width`"),
            ("width=60 height=50", json!(large), "40 x 30"),
        ] {
            let prefabs = json!([{}, {"name": "crypt", "rows": rows}]);
            assert_refused(
                &create_prefab_recipe(preset, 1, settings, prefabs),
                &["`prefabs.1` (\"crypt\")", cause],
            );
        }
    }
}

fn prefab_rows() -> impl Strategy<Value = Vec<String>> {
    let symbol = prop_oneof![30 => Just('.'), 3 => Just('#'), 1 => Just('?'), 1 => Just('m')];
    (1..14usize, 1..14usize, any::<bool>()).prop_flat_map(move |(width, height, walled)| {
        let row = prop::collection::vec(symbol.clone(), width).prop_map(String::from_iter);
        prop::collection::vec(row, height).prop_map(move |rows| {
            let wall = ["#".repeat(width + 2)];
            let framed = rows.iter().map(|row| format!("#{row}#")).collect();
            if walled { [wall.to_vec(), framed, wall.to_vec()].concat() } else { rows }
        })
    })
}

proptest! {
    #![proptest_config(seeded(sweep(600)))]

    #[test]
    fn any_prefab_gives_a_valid_dungeon_or_is_refused_by_name(
        preset in prop::sample::select(&DUNGEON_PRESETS[..]),
        rows in prefab_rows(),
        (clearance, band, size) in (1..4u32, 0..4u32, 3..20u32),
        seed: u64,
    ) {
        let prefabs = Role::ALL.map(|role| json!({"role": role.name(), "rows": rows}));
        let settings = format!("rooms=8 locks=2 secret_rooms=1 clearance={clearance} band={band} room_size={size}");
        match create_prefab_recipe(preset, seed, &settings, json!(prefabs)).build() {
            Ok(map) => _ = check_dungeon(&map, clearance, &settings),
            Err(error) => {
                prop_assert_eq!(error.kind(), ErrorKind::Recipe);
                prop_assert!(error.to_string().starts_with("`prefabs.0`"), "{error}");
            }
        }
    }
}

#[test]
fn the_documented_recipe_builds() {
    let page = include_str!("../../docs/dungeons.md");
    let text = page.split("```json").nth(1).unwrap().split("```").next().unwrap();
    let map = Recipe::from_json(text).unwrap().build().unwrap();
    check_dungeon(&map, 1, &"the manual");
    assert_eq!(map.tags(), ["T", "bat", "dragon"]);
    assert_eq!(map.points().len(), 14);
}

#[test]
fn the_start_the_exit_and_keys_move_to_the_floor_nearest_a_central_marker() {
    let rows =
        ["#########", "#.......#", "#.......#", "#...T...#", "#.......#", "#.......#", "#########"];
    let prefabs = json!(Role::ALL.map(|role| json!({"role": role.name(), "rows": rows})));
    for preset in DUNGEON_PRESETS {
        for (seed, clearance) in (0..20).zip([1, 2].into_iter().cycle()) {
            let settings = format!("clearance={clearance} locks=3 prefab_share=1");
            let map =
                build_checked(&create_prefab_recipe(preset, seed, &settings, prefabs.clone()));
            for (position, role) in [(map.start(), Role::Start), (map.exit(), Role::Boss)] {
                let offset =
                    position - map.rooms()[find_rooms_with_role(&map, role)[0] as usize].centre;
                assert_eq!(offset.x.abs() + offset.y.abs(), 1, "{preset} {seed}");
            }
        }
    }
}

#[test]
fn a_prefab_with_no_floor_clear_of_markers_is_refused_by_name() {
    let prefabs = json!([{"name": "den", "role": "boss", "rows": vec!["m".repeat(5); 5]}]);
    let recipe = create_prefab_recipe("bsp", 1, "width=13 height=7 rooms=2", prefabs);
    assert_refused(&recipe, &["`prefabs.0` (\"den\")", "the exit"]);
}
