//! A dungeon's rooms, and the links between them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Map;
use crate::base::geometry::{Point, Rect};
use crate::grid::BitPlane;

/// The purpose of a room.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Role {
    /// A room with no special purpose.
    #[default]
    Normal = 0,
    /// The room that holds the start.
    Start = 1,
    /// The room that holds the exit.
    Boss = 2,
    /// A treasure room.
    Treasure = 3,
    /// A shop.
    Shop = 4,
    /// A room that only secret doors lead to.
    Secret = 5,
}

impl Role {
    /// Every role, indexed by its value.
    pub const ALL: [Self; 6] =
        [Self::Normal, Self::Start, Self::Boss, Self::Treasure, Self::Shop, Self::Secret];

    /// The role's name in recipes and JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// One room of a dungeon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Room {
    /// Its purpose.
    pub role: Role,
    /// Its bounding rectangle, excluding corridors.
    pub bounds: Rect,
    /// A walkable position near its middle: the top-left cell of an agent of side `clearance`.
    pub centre: Point,
    /// The minimum number of links from the start, without passing through a secret room.
    pub depth: u32,
    /// Its rectangle on a minimap: in floor plan squares for `isaac`, and in cells for the others.
    pub plan: Rect,
    /// The square of `plan` that an L-shaped room leaves out.
    pub notch: Option<Point>,
    /// Its index in the recipe's `prefabs`, if it is a prefab.
    pub prefab: Option<u32>,
}

/// The kind of a link's door.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum LinkKind {
    /// Always passable.
    #[default]
    Open = 0,
    /// Hidden until the player finds it.
    Secret = 1,
    /// Passable only with its key.
    Locked = 2,
}

impl LinkKind {
    /// The kind's name in JSON.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// The only direct connection between two rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Link {
    /// The two room indices. The second room is at least as deep, or is secret.
    pub rooms: [u32; 2],
    /// The kind of its door.
    pub kind: LinkKind,
    /// The door's cells: floor, one cell thick, with wall at both ends. Closing them cuts the link.
    pub door: Rect,
}

/// The key to one locked link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Key {
    /// The top-left cell of an agent of side `clearance`.
    pub position: Point,
    /// The index of the room that contains it.
    pub room: u32,
    /// The index of the link that it unlocks.
    pub link: u32,
}

/// A dungeon's rooms, links, keys and arches. It is empty for a cave.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    pub rooms: Vec<Room>,
    pub links: Vec<Link>,
    pub keys: Vec<Key>,
    pub arches: Vec<Rect>,
    /// The floor as it was built, so that digging does not merge rooms.
    pub floor: Option<BitPlane>,
}

impl Map {
    /// The rooms, including secret ones. Other types refer to a room by its index here. Caves have
    /// none.
    pub fn rooms(&self) -> &[Room] {
        &self.layout.rooms
    }

    /// The links between rooms. Rooms meet in no other way.
    pub fn links(&self) -> &[Link] {
        &self.layout.links
    }

    /// One key for each locked link, in the order that a player meets the locks.
    pub fn keys(&self) -> &[Key] {
        &self.layout.keys
    }

    /// In `rooms_and_mazes`, the doorways from rooms into their own corridors. With the links'
    /// doors, they are all the openings in the rooms' walls.
    pub fn arches(&self) -> &[Rect] {
        &self.layout.arches
    }
}
