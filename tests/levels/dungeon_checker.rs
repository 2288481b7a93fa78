//! Checks a dungeon's room graph, depths and locks against its cells.

use std::collections::BTreeSet;
use std::fmt::Debug;

use tilewright::map::{LinkKind, Role};
use tilewright::{Map, Point, Rect};

use crate::common::{Floor, UNREACHED, check_level};

/// Checks the level guarantees, the graph, and solvability. Returns the agent's distances.
#[track_caller]
pub fn check_dungeon(map: &Map, clearance: u32, label: &dyn Debug) -> Vec<u32> {
    let (distances, floor) = (check_level(map, clearance, label), Floor::of(map));
    let centres = map.rooms().iter().map(|room| room.centre);
    let keys = map.keys().iter().map(|key| key.position);
    for position in centres.chain(keys).chain(map.points().iter().map(|point| point.position)) {
        let distance = distances[floor.index(position).unwrap()];
        assert!(distance != UNREACHED, "the agent cannot reach {position:?}: {label:?}");
    }
    let rooms = check_graph(map, &floor, label);
    let room_at = |position: Point| rooms[floor.index(position).unwrap()] as u32;
    for (end, role) in [(map.start(), Role::Start), (map.exit(), Role::Boss)] {
        assert_eq!(find_rooms_with_role(map, role), [room_at(end)], "{role:?}: {label:?}");
    }
    assert!(map.keys().iter().all(|key| room_at(key.position) == key.room), "{label:?}");
    assert!(map.points().iter().all(|at| at.room == Some(room_at(at.position))), "{label:?}");
    check_depths(map, label);
    if map.links().iter().any(|link| link.kind != LinkKind::Open) {
        check_solvable(map, &floor, clearance, label);
    }
    distances
}

pub fn find_rooms_with_role(map: &Map, role: Role) -> Vec<u32> {
    (0..).zip(map.rooms()).filter(|(_, room)| room.role == role).map(|(at, _)| at).collect()
}

/// The rooms that a room is linked to, secret ones included.
pub fn list_neighbours(map: &Map, room: u32) -> Vec<u32> {
    let links = map.links().iter().filter(|link| link.rooms.contains(&room));
    links.map(|link| link.rooms[0] + link.rooms[1] - room).collect()
}

/// Assigns `label` to the unlabelled `open` cells that are reachable from `from`.
fn flood_fill(floor: &Floor, open: &[bool], labels: &mut [i32], from: Point, label: i32) {
    let width = floor.width as usize;
    let mut pending = vec![floor.index(from).unwrap()];
    labels[pending[0]] = label;
    while let Some(at) = pending.pop() {
        for next in [at - width, at - 1, at + 1, at + width] {
            if open[next] && labels[next] < 0 {
                labels[next] = label;
                pending.push(next);
            }
        }
    }
}

/// With the doors closed, the regions of floor must be exactly the rooms, and each door must
/// separate its two rooms. Returns each cell's room.
fn check_graph(map: &Map, floor: &Floor, label: &dyn Debug) -> Vec<i32> {
    let index = |point: Point| floor.index(point).unwrap();
    let mut open = floor.open.clone();
    for cell in map.links().iter().flat_map(|link| link.door.points()) {
        assert!(std::mem::take(&mut open[index(cell)]), "a door is wall, or shared: {label:?}");
    }
    let mut rooms = vec![-1; open.len()];
    for (number, room) in (0..).zip(map.rooms()) {
        assert!(room.bounds.contains(room.centre), "room {number} is off centre: {label:?}");
        assert!(rooms[index(room.centre)] < 0, "room {number} opens into another: {label:?}");
        flood_fill(floor, &open, &mut rooms, room.centre, number);
    }
    let width = floor.width as usize;
    for at in (0..open.len()).filter(|&at| open[at]) {
        assert!(rooms[at] >= 0, "some floor is in no room: {label:?}");
        let apart = |corner: usize| rooms[corner] < 0 || rooms[corner] == rooms[at];
        assert!(
            apart(at + width - 1) && apart(at + width + 1),
            "rooms meet at a corner: {label:?}"
        );
    }
    let mut pairs = BTreeSet::new();
    for link in map.links() {
        let pair = BTreeSet::from(link.rooms.map(|room| room as i32));
        for cell in link.door.points() {
            let beside = Point::SIDES.map(|step| rooms[index(cell + step)]);
            let found: BTreeSet<_> = beside.into_iter().filter(|&room| room >= 0).collect();
            assert_eq!(found, pair, "a door does not separate its rooms: {label:?}");
        }
        assert!(pair.len() == 2 && pairs.insert(pair), "a link is listed twice: {label:?}");
    }
    for link in map.links() {
        link.door.points().for_each(|cell| rooms[index(cell)] = link.rooms[0] as i32);
    }
    assert!(map.room_layer().unwrap() == rooms, "the room layer is wrong: {label:?}");
    rooms
}

/// Each room but the start is one deeper than the shallowest that leads to it.
fn check_depths(map: &Map, label: &dyn Debug) {
    let rooms = map.rooms();
    let mut depths: Vec<_> =
        rooms.iter().map(|room| if room.role == Role::Start { 0 } else { u32::MAX }).collect();
    for link in map.links() {
        let [near, far] = link.rooms.map(|room| rooms[room as usize]);
        let secret = far.role == Role::Secret;
        let is_forward = near.role != Role::Secret && (secret || near.depth <= far.depth);
        assert!(is_forward, "a link runs backward: {label:?}");
        assert_eq!(link.kind == LinkKind::Secret, secret, "{label:?}");
        let depth = &mut depths[link.rooms[1] as usize];
        *depth = (near.depth + 1).min(*depth);
    }
    assert!(rooms.iter().map(|room| room.depth).eq(depths), "a depth is wrong: {label:?}");
}

/// Checks that the agent can collect each key in order without secret doors, and that a one-cell
/// agent that uses every secret door cannot bypass a lock.
fn check_solvable(map: &Map, floor: &Floor, clearance: u32, label: &dyn Debug) {
    let locked = (0..).zip(map.links()).filter(|(_, link)| link.kind == LinkKind::Locked);
    let opened: BTreeSet<_> = map.keys().iter().map(|key| key.link).collect();
    assert!(
        locked.map(|(at, _)| at).eq(opened.iter().copied()) && opened.len() == map.keys().len()
    );

    let find_reachable = |closed: &[Rect], side: u32| {
        let mut floor = floor.clone();
        for cell in closed.iter().flat_map(|door| door.points()) {
            floor.open[(cell.y * floor.width + cell.x) as usize] = false;
        }
        let positions = if side == 1 { floor } else { floor.for_agent(side) };
        let mut reached = vec![-1; positions.open.len()];
        flood_fill(&positions, &positions.open, &mut reached, map.start(), 0);
        move |position: Point| reached[positions.index(position).unwrap()] == 0
    };
    let secret = map.links().iter().filter(|link| link.kind == LinkKind::Secret);
    let secret: Vec<_> = secret.map(|link| link.door).collect();
    let locks: Vec<_> = map.keys().iter().map(|key| map.links()[key.link as usize].door).collect();
    for (key_index, key) in map.keys().iter().enumerate() {
        let closed = [&secret, &locks[key_index..]].concat();
        assert!(
            find_reachable(&closed, clearance)(key.position),
            "key {key_index} is unreachable: {label:?}"
        );
        assert!(
            !find_reachable(&locks[key_index..=key_index], 1)(map.exit()),
            "lock {key_index} can be bypassed: {label:?}"
        );
        assert!(![map.start(), map.exit()].contains(&key.position), "{label:?}");
    }
    let reached = find_reachable(&secret, clearance);
    for room in map.rooms() {
        assert_eq!(reached(room.centre), room.role != Role::Secret, "secret doors: {label:?}");
    }
}

/// The rules of a floor plan in The Binding of Isaac.
#[track_caller]
pub fn check_isaac(map: &Map, label: &dyn Debug) {
    let mut squares = BTreeSet::new();
    let list_squares = |room: u32| {
        let room = map.rooms()[room as usize];
        room.plan.points().filter(move |&square| Some(square) != room.notch)
    };
    for (number, room) in (0..).zip(map.rooms()) {
        assert!(
            list_squares(number).all(|Point { x, y }| x >= 0 && y >= 0 && squares.insert((x, y)))
        );
        if matches!(room.role, Role::Boss | Role::Treasure | Role::Shop) {
            assert_eq!(
                list_neighbours(map, number).len(),
                1,
                "{:?} is no dead end: {label:?}",
                room.role
            );
        }
    }
    let touch = |[a, b]: [u32; 2]| {
        list_squares(a).any(|a| list_squares(b).any(|b| Point::SIDES.contains(&(a - b))))
    };
    assert!(map.links().iter().all(|link| touch(link.rooms)), "a link skips a square: {label:?}");
    let boss = find_rooms_with_role(map, Role::Boss)[0];
    let public = map.rooms().iter().filter(|room| room.role != Role::Secret);
    assert_eq!(
        public.map(|room| room.depth).max(),
        Some(map.rooms()[boss as usize].depth),
        "{label:?}"
    );
    for other in
        [find_rooms_with_role(map, Role::Start), find_rooms_with_role(map, Role::Secret)].concat()
    {
        assert!(!touch([boss, other]), "the boss is beside room {other}: {label:?}");
    }
}
