//! The dungeon presets meet their guarantees for every seed and setting.

use proptest::prelude::*;
use tilewright::map::Role;
use tilewright::{Cell, ErrorKind, Map, Point};

use crate::common::{Floor, UNREACHED, recipe, seeded, sweep};
use crate::dungeon_checker::{check_dungeon, check_isaac, find_rooms_with_role, list_neighbours};
use crate::{DUNGEON_PRESETS, assert_refused};

/// Most seeds have the default settings. The others vary the clearance, locks and secrets.
fn check_many_seeds(preset: &str, rooms: usize) {
    let recipes = [
        (1, ""),
        (2, "clearance=2"),
        (1, ""),
        (3, "clearance=3"),
        (1, ""),
        (1, "locks=2 secret_rooms=2"),
        (1, ""),
        (2, "clearance=2 locks=1 secret_rooms=1"),
    ];
    let mut recipes = recipes.map(|(clearance, text)| (clearance, text, recipe(preset, 0, text)));
    let mut exit_percentages = Vec::new();
    for seed in 0..sweep(10_000) {
        let (clearance, settings, recipe) = &mut recipes[seed as usize % 8];
        recipe.set_seed(seed.into());
        let (map, label) = (recipe.build().unwrap(), (preset, seed, &settings));
        let distances = check_dungeon(&map, *clearance, &label);
        assert_eq!(
            map.rooms().len() - find_rooms_with_role(&map, Role::Secret).len(),
            rooms,
            "{label:?}"
        );
        assert_eq!(
            [Role::Treasure, Role::Shop].map(|role| find_rooms_with_role(&map, role).len()),
            [1, 1]
        );
        let farthest = distances.iter().filter(|&&distance| distance != UNREACHED).max().unwrap();
        let exit = distances[(map.exit().y * map.grid().width() as i32 + map.exit().x) as usize];
        exit_percentages.push(100 * exit / farthest);
        match preset {
            "isaac" => check_isaac(&map, &label),
            "rooms_and_mazes" => check_openings(&map, &label),
            _ => {}
        }
    }
    exit_percentages.sort_unstable();
    let [minimum, low, median] =
        [0, 1, 50].map(|percent| exit_percentages[exit_percentages.len() * percent / 100]);
    println!(
        "{preset}: the exit is at least {minimum}% of the maximum distance; 1 in 100: {low}%; median: {median}%"
    );
    assert!(minimum >= 40 && low >= 55 && median >= 80, "the exit is too near");
}

#[test]
fn isaac_holds_for_many_seeds() {
    check_many_seeds("isaac", 14);
}

#[test]
fn bsp_holds_for_many_seeds() {
    check_many_seeds("bsp", 16);
}

#[test]
fn rooms_and_mazes_holds_for_many_seeds() {
    check_many_seeds("rooms_and_mazes", 16);
}

/// Every gap in a room's wall is a door or an arch.
fn check_openings(map: &Map, label: &dyn std::fmt::Debug) {
    let listed: Vec<_> =
        map.links().iter().map(|link| link.door).chain(map.arches().iter().copied()).collect();
    for room in map.rooms() {
        let edge_cells = room.bounds.points().filter(|&cell| !room.bounds.inset(1).contains(cell));
        for outside in edge_cells.flat_map(|cell| Point::SIDES.map(|step| cell + step)) {
            let is_gap =
                !room.bounds.contains(outside) && map.grid().get(outside).unwrap().is_floor();
            assert!(!is_gap || listed.iter().any(|door| door.contains(outside)), "{label:?}");
        }
    }
}

fn settings() -> impl Strategy<Value = (&'static str, u32, String)> {
    let side = || prop_oneof![2 => Just(0), 1 => 1..40u32, 3 => 40..170u32];
    let size = (side(), side(), prop_oneof![Just(0), 1..45u32], 3..26u32, 3..9u32);
    let limit = prop_oneof![2 => Just(0), 1 => 3..30u32];
    let walls = (limit, 1..5u32, 0..6u32, 0.0..=1.0, 0.0..=1.0);
    let rule = prop::sample::select(vec!["B5678/S45678", "B/S", "B3/S23", "B012345678/S012345678"]);
    let rooms = (0..4u32, 0..3u32, 0..3u32, prop_oneof![Just(0), 0..7u32], 0.0..=1.0, 0.0..=1.0);
    let clearance = prop_oneof![4 => 1..4u32, 1 => 4..9u32];
    (prop::sample::select(&DUNGEON_PRESETS[..]), clearance, size, walls, rule, rooms).prop_map(
        |(preset, clearance, size, walls, rule, (secret, treasure, shops, locks, a, b))| {
            let ((width, height, rooms, typical, minimum), (maximum, corridor, band, wall, variety)) = (size, walls);
            let preset_settings = match preset {
                "isaac" => format!("big_rooms={a}"),
                "bsp" => format!("loops={a}"),
                _ => format!("loops={a} winding={b} dead_ends={b}"),
            };
            let text = format!(
                "clearance={clearance} width={width} height={height} rooms={rooms} room_size={typical} \
                 min_room_size={minimum} max_room_size={maximum} corridor_width={corridor} band={band} \
                 wall_fraction={wall} variety={variety} passes.0.rule={rule} secret_rooms={secret} \
                 treasure_rooms={treasure} shop_rooms={shops} locks={locks} attempts=10 {preset_settings}"
            );
            (preset, clearance, text)
        },
    )
}

proptest! {
    #![proptest_config(seeded(sweep(2500)))]

    #[test]
    fn any_settings_give_a_valid_dungeon_or_name_the_cause(
        (preset, clearance, settings) in settings(),
        seed: u64,
    ) {
        let recipe = recipe(preset, seed, &settings);
        let number = |key: &str| recipe.get(key).unwrap().as_u64().unwrap() as u32;
        let map = match recipe.build() {
            Ok(map) => map,
            Err(error) => {
                prop_assert!(matches!(error.kind(), ErrorKind::Impossible | ErrorKind::Recipe));
                prop_assert!(error.to_string().starts_with('`'), "{error}");
                return Ok(());
            }
        };
        check_dungeon(&map, clearance, &settings);
        if preset == "isaac" {
            check_isaac(&map, &settings);
        }
        let secret = find_rooms_with_role(&map, Role::Secret).len() as u32;
        prop_assert_eq!([secret, map.keys().len() as u32], ["secret_rooms", "locks"].map(number));
        let (grid, rooms) = (map.grid(), map.rooms().len() as u32 - secret);
        for (key, got) in [("width", grid.width()), ("height", grid.height()), ("rooms", rooms)] {
            prop_assert!([0, got].contains(&number(key)), "`{key}` came out as {got}");
        }
        let maximum = Some(number("max_room_size")).filter(|&maximum| maximum > 0).unwrap_or(u32::MAX);
        for side in map.rooms().iter().flat_map(|room| [room.bounds.width, room.bounds.height]) {
            prop_assert!((number("min_room_size")..=maximum).contains(&side), "a room's side is {side}");
        }
    }
}

#[test]
fn crisp_rooms_are_exactly_their_bounds() {
    for preset in ["bsp", "rooms_and_mazes"] {
        for seed in 0..50 {
            let map = recipe(preset, seed, "band=0 variety=0").build().unwrap();
            let mut cells = map.rooms().iter().flat_map(|room| room.bounds.points());
            assert!(cells.all(|cell| map.grid().get(cell) == Some(Cell::PermanentFloor)));
        }
    }
}

#[test]
fn loops_are_a_fraction_of_the_links() {
    for preset in ["bsp", "rooms_and_mazes"] {
        for (loops, links) in [("0", 40), ("0.25", 50), ("0.5", 60)] {
            let map = recipe(preset, 1, &format!("rooms=41 loops={loops}")).build().unwrap();
            assert_eq!(map.links().len(), links, "{preset}");
        }
    }
}

#[test]
fn isaac_counts_rooms_from_the_level_number() {
    for (level, min_count) in (1..).zip([7, 10, 12, 15, 18, 20]) {
        let count = |seed| {
            let settings = format!("level={level} secret_rooms=0");
            recipe("isaac", seed, &settings).build().unwrap().rooms().len()
        };
        let counts: std::collections::BTreeSet<_> = (0..30).map(count).collect();
        assert_eq!(counts, [min_count, min_count + 1].into());
    }
}

#[test]
fn isaac_secret_rooms_often_open_into_several() {
    let doors = |seed| {
        let map = recipe("isaac", seed, "").build().unwrap();
        list_neighbours(&map, find_rooms_with_role(&map, Role::Secret)[0]).len()
    };
    assert!((0..200).filter(|&seed| doors(seed) >= 2).count() > 160);
}

#[test]
fn many_locks_get_a_long_enough_path() {
    for preset in DUNGEON_PRESETS {
        for seed in 0..40 {
            let map = recipe(preset, seed, "rooms=16 locks=11").build().unwrap();
            check_dungeon(&map, 1, &(preset, seed));
            assert_eq!(map.keys().len(), 11);
        }
        assert_refused(&recipe(preset, 1, "rooms=10 locks=10"), &["`locks` is 10", "9 links"]);
    }
}

#[test]
fn stages_show_each_step_and_change_nothing() {
    for preset in DUNGEON_PRESETS {
        let plain = recipe(preset, 3, "band=2 passes.0.steps=2").build().unwrap();
        let map = recipe(preset, 3, "band=2 passes.0.steps=2 stages=true").build().unwrap();
        assert_eq!(
            (map.grid(), map.rooms(), map.links()),
            (plain.grid(), plain.rooms(), plain.links())
        );
        let stages = &map.stages()[usize::from(preset == "rooms_and_mazes")..];
        let names: Vec<_> = stages.iter().map(|stage| &stage.name).collect();
        assert_eq!(
            names,
            ["plan", "permanent cells", "band", "pass 1, step 1", "pass 1, step 2", "result"]
        );
        assert_eq!(&stages[5].grid, map.grid());
        for cell in map.grid().bounds().points() {
            let [before, after] = [&stages[1].grid, map.grid()].map(|grid| grid.get(cell).unwrap());
            assert!(before == after || !before.is_permanent() && !after.is_permanent(), "{preset}");
        }
    }
}

#[test]
fn the_distance_layer_follows_the_cells_and_the_room_layer_does_not() {
    for (preset, settings) in
        [("bsp", "clearance=2"), ("cave", "wrap=true"), ("mines", "join=none")]
    {
        let mut map = recipe(preset, 5, settings).build().unwrap();
        let rooms = map.room_layer().unwrap();
        assert_eq!(rooms.iter().all(|&room| room == Map::NO_VALUE), preset != "bsp");
        for _ in 0..2 {
            let expected = Floor::of(&map).distances(map.start());
            assert!(map.distance_layer().unwrap().into_iter().map(i32::cast_unsigned).eq(expected));
            assert_eq!(map.room_layer().unwrap(), rooms);
            let middle = map.grid().bounds().inset(8);
            map.grid_mut().fill(middle, Cell::Floor);
        }
        assert_eq!(map.read_distance_layer(&mut [0; 9]).unwrap_err().kind(), ErrorKind::Buffer);
    }
}
