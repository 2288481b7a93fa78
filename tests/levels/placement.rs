//! Tagged points, in dungeons and caves.

use std::collections::HashSet;

use proptest::prelude::*;
use serde_json::json;
use tilewright::map::Role;
use tilewright::{ErrorKind, Point, Rect};

use crate::assert_refused;
use crate::common::{Floor, UNREACHED, check_level, recipe, seeded, sweep};
use crate::dungeon_checker::check_dungeon;

const LEVELS: [(&str, &str); 7] = [
    ("cave", ""),
    ("cave", "wrap=true"),
    ("mines", ""),
    ("blobs", ""),
    ("isaac", "locks=1"),
    ("bsp", ""),
    ("rooms_and_mazes", "locks=2"),
];

fn squared_distance(floor: &Floor, a: Point, b: Point) -> i32 {
    let along =
        |gap: i32, size: i32| if floor.wraps { gap.abs().min(size - gap.abs()) } else { gap };
    along(a.x - b.x, floor.width).pow(2) + along(a.y - b.y, floor.height).pow(2)
}

proptest! {
    #![proptest_config(seeded(sweep(500)))]

    #[test]
    fn points_meet_their_conditions(
        (preset, settings) in prop::sample::select(&LEVELS[..]),
        (clearance, count, spacing) in (1..4u32, 0..14usize, 0..9i32),
        (start_distance, wall_distance) in (0..40u32, 0..3i32),
        roles in prop::sample::subsequence(&Role::ALL[..], 0..4),
        seed: u64,
    ) {
        let is_cave = ["cave", "mines", "blobs"].contains(&preset);
        let roles = if is_cave { Vec::new() } else { roles };
        let mut recipe = recipe(preset, seed, &format!("{settings} clearance={clearance} attempts=8"));
        let bats = json!({
            "tag": "bat", "count": count, "spacing": spacing, "start_distance": start_distance,
            "wall_distance": wall_distance, "roles": roles,
        });
        recipe.set_value("points", json!([bats, {"tag": "gold", "count": 5}])).unwrap();
        let map = match recipe.build() {
            Ok(map) => map,
            Err(error) => {
                prop_assert_eq!(error.kind(), ErrorKind::Impossible);
                prop_assert!(error.to_string().starts_with("`points."), "{error}");
                return Ok(());
            }
        };
        let check = if is_cave { check_level } else { check_dungeon };
        let (agent_distances, floor) = (check(&map, clearance, &preset), Floor::of(&map));
        let distances = floor.distances(map.start());
        let tags: Vec<_> = map.points().iter().map(|point| map.tag_of(point)).collect();
        prop_assert_eq!(tags, [vec!["bat"; count], vec!["gold"; 5]].concat());

        let agent_cells = |Point { x, y }| Rect::new(x, y, clearance, clearance).points();
        let others = map.keys().iter().map(|key| key.position).chain([map.start(), map.exit()]);
        let occupied = others.flat_map(agent_cells).chain(map.links().iter().flat_map(|link| link.door.points()));
        let mut occupied: HashSet<_> = occupied.map(|cell| floor.index(cell)).collect();
        for point in map.points() {
            prop_assert!(agent_distances[floor.index(point.position).unwrap()] != UNREACHED);
            prop_assert!(agent_cells(point.position).all(|cell| occupied.insert(floor.index(cell))));
            prop_assert_eq!(point.room.is_none(), is_cave);
        }
        for (index, bat) in map.points()[..count].iter().enumerate() {
            let position = bat.position;
            prop_assert!(distances[floor.index(position).unwrap()] >= start_distance);
            let mut earlier = map.points()[..index].iter();
            prop_assert!(earlier.all(|other| squared_distance(&floor, position, other.position) >= spacing.pow(2)));
            let near = Rect::new(-2, -2, 5, 5).points();
            for step in near.filter(|step| step.x.pow(2) + step.y.pow(2) <= wall_distance.pow(2)) {
                prop_assert!(agent_cells(position).all(|cell| floor.is_open(cell + step)));
            }
            if let Some(room) = bat.room.filter(|_| !roles.is_empty()) {
                let room = map.rooms()[room as usize];
                prop_assert!(roles.contains(&room.role) && room.bounds.contains(position));
            }
        }
    }
}

#[test]
fn points_that_fit_leave_the_level_alone_and_spread_over_it() {
    for (preset, settings) in LEVELS {
        let plain = recipe(preset, 2, settings).build().unwrap();
        let map =
            recipe(preset, 2, &format!(r#"{settings} points=[{{"count":300}}]"#)).build().unwrap();
        assert_eq!(map.grid(), plain.grid());
        let (floor, middle) = (Floor::of(&map), map.grid().width() as i32 / 2);
        let west = floor.points().filter(|&cell| cell.x < middle && floor.is_open(cell)).count();
        let found = map.points().iter().filter(|point| point.position.x < middle).count();
        assert!(found.abs_diff(300 * west / map.grid().floor_count()) < 35, "{preset}");
    }
}

#[test]
fn every_vacant_cell_can_be_taken_and_no_more() {
    let vacant = recipe("mines", 4, "").build().unwrap().grid().floor_count() - 2;
    let filled = |count| recipe("mines", 4, &format!(r#"attempts=1 points=[{{"count":{count}}}]"#));
    assert_eq!(filled(vacant).build().unwrap().points().len(), vacant);
    assert_refused(&filled(vacant + 1), &["`points.0.count`", &format!("the last had {vacant}")]);
}

#[test]
fn impossible_points_name_the_cause() {
    let assert_error = |preset, points, words| {
        assert_refused(&recipe(preset, 1, &format!("points={points}")), words)
    };
    assert_error("cave", r#"[{"roles":["boss"]}]"#, &["`points.0.roles`", "no rooms"]);
    assert_error(
        "cave",
        r#"[{},{"tag":"orc","count":9,"spacing":90}]"#,
        &["`points.1.count` is 9", "orc"],
    );
    assert_error("bsp", r#"[{"start_distance":9999}]"#, &["`start_distance`"]);
    assert_error("bsp", r#"[{"roles":["secret"]}]"#, &["`roles`"]);
}
