//! Rooms, links and keys
//!
//! A dungeon is a graph whose nodes are rooms and whose edges are links, each with a door. These
//! functions describe it as it was built, whatever has changed its cells since.

use libc::size_t;

use super::aliases::MapBuffer;
use super::boundary::write_output_list;
use super::geometry::{TwPoint, TwRect};
use super::map::TwMap;
use super::status::{TwStatus, catch_errors};
use crate::base::geometry::Point;
use crate::map::{Key, Link, Map, Room};

/// No room, prefab or distance.
pub const TW_NONE: i32 = -1;
const _: () = assert!(TW_NONE == Map::NO_VALUE);

/// What a room is for.
pub type TwRole = u32;

/// Role: a room with no special purpose.
pub const TW_ROLE_NORMAL: TwRole = 0;
/// Role: the room that holds the start.
pub const TW_ROLE_START: TwRole = 1;
/// Role: the room that holds the exit.
pub const TW_ROLE_BOSS: TwRole = 2;
/// Role: a treasure room.
pub const TW_ROLE_TREASURE: TwRole = 3;
/// Role: a shop.
pub const TW_ROLE_SHOP: TwRole = 4;
/// Role: a room that only secret doors lead to.
pub const TW_ROLE_SECRET: TwRole = 5;

/// Who can pass a link's door.
pub type TwLinkKind = u32;

/// Link: anyone can pass.
pub const TW_LINK_OPEN: TwLinkKind = 0;
/// Link: the door is hidden.
pub const TW_LINK_SECRET: TwLinkKind = 1;
/// Link: the door needs its key.
pub const TW_LINK_LOCKED: TwLinkKind = 2;

/// One room of a dungeon.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwRoom {
    /// What the room is for.
    pub role: TwRole,
    /// The bounding rectangle of its shape, without its corridors.
    pub bounds: TwRect,
    /// A position near its middle: the top-left cell of an agent whose side is the "clearance"
    /// setting.
    pub centre: TwPoint,
    /// The minimum number of links from the start, without passing through a secret room.
    pub depth: u32,
    /// Its rectangle on a minimap: in squares of the floor plan for "isaac", and otherwise in
    /// cells.
    pub plan: TwRect,
    /// The square of `plan` that an L-shaped room leaves out, or (-1, -1).
    pub notch: TwPoint,
    /// Its index in the recipe's "prefabs", or TW_NONE.
    pub prefab: i32,
}

/// The only direct connection between two rooms.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwLink {
    /// The index of the room on the side of the start.
    pub from: u32,
    /// The index of the other room, which is at least as deep, or is secret.
    pub to: u32,
    /// Who can pass the door.
    pub kind: TwLinkKind,
    /// The door's cells: floor, one cell thick, with wall at both ends. Closing them cuts the link.
    pub door: TwRect,
}

/// The key to one locked link.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwKey {
    /// The top-left cell of an agent whose side is the "clearance" setting.
    pub position: TwPoint,
    /// The index of the room that contains it.
    pub room: u32,
    /// The index of the link that it opens.
    pub link: u32,
}

impl From<Room> for TwRoom {
    fn from(room: Room) -> Self {
        Self {
            role: room.role as u32,
            bounds: room.bounds.into(),
            centre: room.centre.into(),
            depth: room.depth,
            plan: room.plan.into(),
            notch: room.notch.unwrap_or(Map::NOWHERE).into(),
            prefab: index_or_none(room.prefab),
        }
    }
}

impl From<Link> for TwLink {
    fn from(Link { rooms: [from, to], kind, door }: Link) -> Self {
        Self { from, to, kind: kind as u32, door: door.into() }
    }
}

impl From<Key> for TwKey {
    fn from(Key { position, room, link }: Key) -> Self {
        Self { position: position.into(), room, link }
    }
}

pub(super) fn index_or_none(number: Option<u32>) -> i32 {
    number.map_or(TW_NONE, |number| number as i32)
}

/// The body of a (buffer, count, total) function that writes one of a map's lists.
pub(super) unsafe fn write_map_list<T: Copy, C: Copy + From<T>>(
    map: TwMap,
    list: fn(&Map) -> &[T],
    buffer: *mut C,
    count: size_t,
    total: *mut size_t,
    name: &str,
) -> TwStatus {
    catch_errors(|| {
        // SAFETY: the module's contract.
        map.read(|map| unsafe { write_output_list(list(map), buffer, count, total, name) })
    })
}

/// Lists a map's rooms, including secret ones. A cave has none.
///
/// - `rooms`: the rooms. Other functions identify a room by its index in this list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_rooms(
    map: TwMap,
    rooms: *mut TwRoom,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { write_map_list(map, Map::rooms, rooms, count, total, "rooms") }
}

/// Lists the links between rooms. No two rooms are connected in any other way.
///
/// - `links`: the links, each with its door.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_links(
    map: TwMap,
    links: *mut TwLink,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { write_map_list(map, Map::links, links, count, total, "links") }
}

/// Lists one key for each locked link.
///
/// - `keys`: the keys, in the order that a player reaches their locks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_keys(
    map: TwMap,
    keys: *mut TwKey,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { write_map_list(map, Map::keys, keys, count, total, "keys") }
}

/// Lists the doorways from rooms into their own corridors, which only "rooms_and_mazes" has. These
/// and the links' doors are all the openings in its rooms' walls.
///
/// - `arches`: each doorway's cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_arches(
    map: TwMap,
    arches: *mut TwRect,
    count: size_t,
    total: *mut size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { write_map_list(map, Map::arches, arches, count, total, "arches") }
}

/// Computes the room of every cell, as the level was built. A room includes its corridors up to
/// their doors, and a door belongs to its link's `from` room.
///
/// - `layer`: width x height room indices, row by row. Walls, and all of a cave, are TW_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_room_layer(
    map: TwMap,
    layer: MapBuffer<i32>,
    count: size_t,
) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { map.fill_layer(layer, count, "layer", Map::read_room_layer) }
}

/// Gets one cell's value in tw_map_room_layer().
///
/// - `x`, `y`: any cell.
/// - `out`: a room index, or TW_NONE, as it is outside the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_room_at(map: TwMap, x: i32, y: i32, out: *mut i32) -> TwStatus {
    // SAFETY: the module's contract.
    unsafe { map.query(out, |map| map.room_at(Point::new(x, y)).map(index_or_none)) }
}
