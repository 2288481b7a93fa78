//! Checks every documented guarantee on a finished map, one cell at a time, from its recipe.

use std::collections::HashSet;

use serde_json::Value;
use tilewright::map::Role;
use tilewright::{Cell, Map, Point, Recipe, Rect};

use crate::DUNGEON_PRESETS;
use crate::common::{Floor, UNREACHED, check_level};
use crate::dungeon_checker::{check_dungeon, check_isaac, find_rooms_with_role};

/// Builds `recipe`, checks the map and returns it.
#[track_caller]
pub fn build_checked(recipe: &Recipe) -> Map {
    let map = recipe.build().unwrap_or_else(|error| panic!("{error}: {recipe:?}"));
    check_guarantees(recipe, &map);
    map
}

/// Panics unless `map` meets every guarantee that the manual gives for `recipe`.
pub fn check_guarantees(recipe: &Recipe, map: &Map) {
    let (settings, floor) = (recipe.to_value(), Floor::of(map));
    let agent_size = get_integer(&settings, "clearance");
    let checker = Checker { recipe, map, settings, floor, agent_size };
    for (key, actual) in [("width", map.grid().width()), ("height", map.grid().height())] {
        assert!([0, actual].contains(&checker.get(key)), "wrong {key}: {recipe:?}");
    }
    if let Some(stage) = map.stages().last() {
        assert!(stage.grid == *map.grid(), "the last stage is not the map: {recipe:?}");
    }
    checker.check_border();
    assert!(!checker.overlap(map.start(), map.exit()), "the start overlaps the exit: {recipe:?}");
    let marker_count = if DUNGEON_PRESETS.contains(&recipe.preset().name()) {
        check_dungeon(map, agent_size, recipe);
        checker.check_rooms();
        checker.check_prefabs()
    } else {
        checker.check_cave();
        0
    };
    checker.check_overlaps(marker_count);
    checker.check_points(marker_count);
}

fn get_integer(object: &Value, key: &str) -> u32 {
    object[key].as_u64().unwrap() as u32
}

/// Each character of a list of rows, with its position.
fn list_symbols(rows: &Value) -> impl Iterator<Item = (Point, char)> {
    (0..).zip(rows.as_array().unwrap()).flat_map(|(y, row)| {
        (0..).zip(row.as_str().unwrap().chars()).map(move |(x, symbol)| (Point::new(x, y), symbol))
    })
}

/// The 4-connected components of the open cells.
fn find_components(floor: &Floor) -> Vec<Vec<Point>> {
    let (mut unvisited, mut components) = (floor.open.clone(), Vec::new());
    for first in floor.points() {
        let (mut stack, mut component) = (vec![first], Vec::new());
        while let Some(point) = stack.pop() {
            if floor.index(point).is_some_and(|index| std::mem::take(&mut unvisited[index])) {
                component.push(point);
                stack.extend(Point::SIDES.map(|step| point + step));
            }
        }
        components.extend((!component.is_empty()).then_some(component));
    }
    components
}

struct Checker<'a> {
    recipe: &'a Recipe,
    map: &'a Map,
    settings: Value,
    floor: Floor,
    agent_size: u32,
}

impl Checker<'_> {
    fn get(&self, key: &str) -> u32 {
        get_integer(&self.settings, key)
    }

    fn get_index(&self, point: Point) -> usize {
        self.floor.index(point).unwrap()
    }

    fn list_agent_cells(&self, Point { x, y }: Point) -> impl Iterator<Item = Point> + use<> {
        Rect::new(x, y, self.agent_size, self.agent_size).points()
    }

    fn overlap(&self, first: Point, second: Point) -> bool {
        let list_indices = |point| self.list_agent_cells(point).map(|cell| self.floor.index(cell));
        let cells: HashSet<_> = list_indices(first).collect();
        list_indices(second).any(|index| cells.contains(&index))
    }

    fn check_border(&self) {
        let (grid, recipe) = (self.map.grid(), self.recipe);
        assert_eq!(self.floor.wraps, self.settings["wrap"] == true);
        let mut border = self.floor.points().filter(|&cell| !grid.bounds().inset(1).contains(cell));
        let is_solid = border.all(|cell| grid.get(cell) == Some(Cell::PermanentWall));
        assert!(self.floor.wraps || is_solid, "the border is not permanent wall: {recipe:?}");
    }

    fn check_cave(&self) {
        let Self { recipe, map, floor, .. } = self;
        for (point, symbol) in list_symbols(&self.settings["pins"]) {
            let cell = map.grid().get(point).unwrap();
            assert!(symbol != '.' || cell == Cell::PermanentFloor, "lost pin: {recipe:?}");
            assert!(symbol != '#' || cell == Cell::PermanentWall, "lost pin: {recipe:?}");
        }
        let is_usable = |point| map.grid().get(point) != Some(Cell::PermanentWall);
        let usable = Floor { open: floor.points().map(is_usable).collect(), ..*floor };
        let count_open = |floor: &Floor| floor.open.iter().filter(|&&open| open).count() as f64;
        let min_floor = self.settings["min_floor"].as_f64().unwrap();
        assert!(count_open(floor) / count_open(&usable) >= min_floor, "min_floor: {recipe:?}");

        let walkable = floor.for_agent(self.agent_size);
        let distances = walkable.distances(map.start());
        let exit_distance = distances[self.get_index(map.exit())];
        let max_distance = *distances.iter().filter(|&&it| it != UNREACHED).max().unwrap();
        let spans_map = exit_distance * 100 >= (map.grid().width() + map.grid().height()) * 92;
        assert!(exit_distance != UNREACHED, "the exit is unreachable: {recipe:?}");
        assert!(exit_distance == max_distance || spans_map, "the exit is too near: {recipe:?}");
        if self.settings["join"] == "none" {
            return;
        }

        check_level(map, self.agent_size, recipe);
        for chamber in find_components(&walkable).iter().filter(|chamber| chamber.len() >= 4) {
            let is_reached = distances[self.get_index(chamber[0])] != UNREACHED;
            assert!(is_reached, "unreachable chamber: at {:?}, {recipe:?}", chamber[0]);
        }
        let count_free_cells = |enclosure: &Vec<Point>| {
            let cells = enclosure.iter().map(|&point| self.get_index(point) as i32);
            let cells = cells.map(|index| Point::new(index % floor.width, index / floor.width));
            cells.filter(|&cell| !map.grid().get(cell).unwrap().is_permanent()).count()
        };
        let enclosures = find_components(&usable);
        let has_floor = |enclosure: &&Vec<Point>| enclosure.iter().any(|&it| floor.is_open(it));
        let kept_count = count_free_cells(enclosures.iter().find(has_floor).unwrap());
        let max_count = enclosures.iter().map(count_free_cells).max().unwrap();
        assert!(max_count <= 2 * kept_count, "a closed room erased the cave: {recipe:?}");
    }

    fn check_rooms(&self) {
        let Self { recipe, map, .. } = self;
        if recipe.preset().name() == "isaac" {
            check_isaac(map, recipe);
        }
        let count_rooms = |role| find_rooms_with_role(map, role).len() as u32;
        let room_count = map.rooms().len() as u32 - count_rooms(Role::Secret);
        assert!([0, room_count].contains(&self.get("rooms")), "wrong room count: {recipe:?}");
        assert_eq!(map.keys().len() as u32, self.get("locks"), "wrong key count: {recipe:?}");
        assert_eq!(count_rooms(Role::Secret), self.get("secret_rooms"), "{recipe:?}");
        let expected = ["treasure_rooms", "shop_rooms"].map(|key| self.get(key));
        let is_exempt = room_count < 4 && expected.iter().all(|&count| count <= 1);
        let is_exact = [Role::Treasure, Role::Shop].map(count_rooms) == expected;
        assert!(is_exact || is_exempt, "too few treasure rooms or shops: {recipe:?}");

        let max_side = Some(self.get("max_room_size")).filter(|&side| side > 0).unwrap_or(u32::MAX);
        for room in map.rooms() {
            let min_side = if room.prefab.is_some() { 1 } else { self.get("min_room_size") };
            for side in [room.bounds.width, room.bounds.height] {
                assert!((min_side..=max_side).contains(&side), "wrong room size: {recipe:?}");
            }
        }
    }

    /// Returns the number of markers, which precede the scattered points.
    fn check_prefabs(&self) -> usize {
        let Self { recipe, map, .. } = self;
        let (prefabs, mut markers) =
            (self.settings["prefabs"].as_array().unwrap(), map.points().iter());
        for (index, room) in (0..).zip(map.rooms()) {
            let is_eligible =
                |prefab: &Value| prefab["role"] == room.role.name() && prefab["weight"] != 0;
            let Some(prefab) = room.prefab.map(|index| &prefabs[index as usize]) else {
                let is_required = room.role != Role::Normal && prefabs.iter().any(is_eligible);
                assert!(!is_required, "a special room is not a prefab: {recipe:?}");
                continue;
            };
            assert!(is_eligible(prefab), "wrong prefab: {recipe:?}");
            for (offset, symbol) in list_symbols(&prefab["rows"]) {
                let cell = Point::new(room.bounds.x, room.bounds.y) + offset;
                let is_floor = self.floor.is_open(cell);
                assert!(is_floor || "#? ".contains(symbol), "lost prefab floor: {recipe:?}");
                if !".#? ".contains(symbol) {
                    let marker = markers.next().unwrap();
                    let is_covered = self.list_agent_cells(marker.position).any(|it| it == cell);
                    assert!(is_covered, "misplaced marker: {recipe:?}");
                    assert_eq!(
                        (map.tag_of(marker), marker.room),
                        (&*symbol.to_string(), Some(index))
                    );
                }
            }
        }
        map.points().len() - markers.len()
    }

    fn check_overlaps(&self, marker_count: usize) {
        let Self { recipe, map, .. } = self;
        let markers = &map.points()[..marker_count];
        let marker_cells: HashSet<_> =
            markers.iter().flat_map(|marker| self.list_agent_cells(marker.position)).collect();
        let is_on_marker =
            |point| self.list_agent_cells(point).any(|it| marker_cells.contains(&it));
        for point in map.keys().iter().map(|key| key.position).chain([map.start(), map.exit()]) {
            assert!(!is_on_marker(point), "the start, exit or a key is on a marker: {recipe:?}");
        }
    }

    fn check_points(&self, marker_count: usize) {
        let Self { recipe, map, floor, .. } = self;
        let (markers, mut remaining) = map.points().split_at(marker_count);
        let positions =
            markers.iter().map(|marker| marker.position).chain([map.start(), map.exit()]);
        let positions = positions.chain(map.keys().iter().map(|key| key.position));
        let doors = map.links().iter().map(|link| link.door).chain(map.arches().iter().copied());
        let cells =
            positions.flat_map(|it| self.list_agent_cells(it)).chain(doors.flat_map(Rect::points));
        let mut occupied: HashSet<_> = cells.map(|cell| self.get_index(cell)).collect();

        for placement in self.settings["points"].as_array().unwrap() {
            let [count, spacing, start_distance, wall_distance] =
                ["count", "spacing", "start_distance", "wall_distance"]
                    .map(|key| get_integer(placement, key));
            let distances = floor.distances(map.start());
            let agent_distances = floor.for_agent(self.agent_size).distances(map.start());
            let points;
            (points, remaining) = remaining.split_at(count as usize);
            for (index, point) in points.iter().enumerate() {
                let (position, roles) = (point.position, placement["roles"].as_array().unwrap());
                let mut cells = self.list_agent_cells(position);
                assert_eq!(placement["tag"], map.tag_of(point), "{recipe:?}");
                assert!(
                    cells.all(|it| occupied.insert(self.get_index(it))),
                    "point overlap: {recipe:?}"
                );
                assert!(agent_distances[self.get_index(position)] != UNREACHED, "{recipe:?}");
                assert!(distances[self.get_index(position)] >= start_distance, "{recipe:?}");
                assert!(
                    self.has_wall_distance(position, wall_distance),
                    "wall_distance: {recipe:?}"
                );
                let is_spaced =
                    |other| self.get_squared_distance(position, other) >= spacing.pow(2);
                assert!(
                    points[..index].iter().all(|it| is_spaced(it.position)),
                    "spacing: {recipe:?}"
                );
                if !roles.is_empty() {
                    let room = map.rooms()[point.room.unwrap() as usize];
                    let is_inside = room.bounds.contains(position);
                    assert!(
                        is_inside && roles.contains(&room.role.name().into()),
                        "roles: {recipe:?}"
                    );
                }
            }
        }
        assert!(remaining.is_empty(), "too many points: {recipe:?}");
    }

    /// Whether there is no wall within `radius` + 1/2 of any cell of the agent.
    fn has_wall_distance(&self, position: Point, radius: u32) -> bool {
        let square = Rect::new(-(radius as i32), -(radius as i32), 2 * radius + 1, 2 * radius + 1);
        let is_in_disc =
            |step: &Point| f64::from(step.x).hypot(step.y.into()) < f64::from(radius) + 0.5;
        let mut disc = square.points().filter(is_in_disc);
        disc.all(|step| self.list_agent_cells(position).all(|cell| self.floor.is_open(cell + step)))
    }

    fn get_squared_distance(&self, first: Point, second: Point) -> u32 {
        let shorten = |distance: u32, period: i32| match self.floor.wraps {
            true => distance.min(period as u32 - distance),
            false => distance,
        };
        shorten(first.x.abs_diff(second.x), self.floor.width).pow(2)
            + shorten(first.y.abs_diff(second.y), self.floor.height).pow(2)
    }
}
