//! Run-time queries on a map, compared with a reference BFS.

use tilewright::{Cell, ErrorKind, Map, Point, Rect};

use crate::assert_refused;
use crate::common::{Floor, recipe};

#[test]
fn distances_and_paths_from_anywhere() {
    let levels = [("rooms_and_mazes", ""), ("cave", "wrap=true"), ("mines", "join=none")];
    for (preset, settings) in levels {
        let map = recipe(preset, 5, settings).build().unwrap();
        let (floor, mut layer) = (Floor::of(&map), vec![0; map.grid().area()]);
        let positions: Vec<_> =
            floor.points().step_by(layer.len() / 19).chain([map.exit()]).collect();
        for &from in &positions {
            let expected = floor.distances(from);
            map.read_distance_layer_from(from, &mut layer).unwrap();
            assert!(layer.iter().map(|distance| distance.cast_unsigned()).eq(expected));
            for &to in &positions {
                let path = map.path(from, to).unwrap();
                assert_eq!(path.len() as i32, layer[floor.index(to).unwrap()] + 1);
                assert!(path.is_empty() || (path[0], path[path.len() - 1]) == (from, to));
                for pair in path.windows(2) {
                    let beside = Point::SIDES.map(|step| floor.index(pair[0] + step));
                    assert!(floor.is_open(pair[1]) && beside.contains(&floor.index(pair[1])));
                }
            }
        }
        assert_eq!(map.path(map.start(), Map::NOWHERE).unwrap_err().kind(), ErrorKind::Argument);
    }
}

#[test]
fn a_filled_door_blocks_the_path_and_can_be_dug_but_the_border_cannot() {
    let mut map = recipe("isaac", 5, "locks=1").build().unwrap();
    let (door, before) = (map.links()[map.keys()[0].link as usize].door, map.clone());
    for rect in [Rect::new(-1, 0, 2, 2), Rect::new(1, 1, u32::MAX, 1)] {
        assert_eq!(map.fill(rect, Cell::Floor).unwrap_err().kind(), ErrorKind::Argument);
    }
    assert!(![Point::new(0, 0), Map::NOWHERE, map.start()].into_iter().any(|at| map.dig(at)));
    assert_eq!(map, before);
    map.fill(door, Cell::Wall).unwrap();
    assert_eq!(map.path(map.start(), map.exit()).unwrap(), []);
    assert!(map.dig(Point::new(door.x, door.y)));
    assert_ne!(map.path(map.start(), map.exit()).unwrap(), []);
}

#[test]
fn room_at_matches_the_room_layer() {
    for preset in ["rooms_and_mazes", "cave"] {
        let map = recipe(preset, 5, "").build().unwrap();
        let room = |at| map.room_at(at).unwrap().map_or(Map::NO_VALUE, u32::cast_signed);
        assert!(map.grid().bounds().points().map(room).eq(map.room_layer().unwrap()));
        assert_eq!(room(Point::new(i32::MAX, -7)), Map::NO_VALUE);
    }
}

#[test]
fn points_for_a_role_that_no_room_has_are_an_error() {
    let recipe = recipe("bsp", 7, r#"width=80 height=21 points=[{"roles":["normal"]}]"#);
    assert_refused(&recipe, &["`points.0.roles`", "4 rooms", "`rooms`"]);
}

#[test]
fn a_lock_in_a_cave_names_the_presets_that_have_locks() {
    let message = recipe("cave", 7, "").set("locks", "1").unwrap_err().to_string();
    assert!(message.ends_with("these presets have it: isaac, bsp, rooms_and_mazes"), "{message}");
}
