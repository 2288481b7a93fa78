//! World tiles and caves
//!
//! These are the values that the world functions read and write. A layer presents one property of
//! each tile as a byte, which can serve as a terrain id.

use bytemuck::{Pod, Zeroable};

use super::geometry::{TwPoint, TwRect};
use crate::world::{self, Cave, Hall};

/// The minimum width and height of a world, in tiles.
pub const TW_MIN_WORLD_SIDE: u32 = 32;
/// The maximum width and height of a world, in tiles.
pub const TW_MAX_WORLD_SIDE: u32 = 1048576;
/// The side in tiles of the chunks that a world is generated in. Reads aligned to it are fastest.
pub const TW_CHUNK_SIDE: u32 = 64;
const _: () = assert!(
    TW_MIN_WORLD_SIDE == world::MIN_SIDE
        && TW_MAX_WORLD_SIDE == world::MAX_SIDE
        && TW_CHUNK_SIDE == world::CHUNK_SIDE
);

/// What covers a world's tile.
pub type TwSurface = u8;

/// Surface: dry ground.
pub const TW_SURFACE_LAND: TwSurface = 0;
/// Surface: water below level 0.
pub const TW_SURFACE_SEA: TwSurface = 1;
/// Surface: running water, joined to the sea.
pub const TW_SURFACE_RIVER: TwSurface = 2;
/// Surface: one of the three steps down to a cave.
pub const TW_SURFACE_STAIR: TwSurface = 3;

/// What grows on a world's tile.
pub type TwBiome = u8;

/// Biome: cold.
pub const TW_BIOME_TUNDRA: TwBiome = 0;
/// Biome: temperate and dry.
pub const TW_BIOME_GRASSLAND: TwBiome = 1;
/// Biome: temperate or warm, and wet.
pub const TW_BIOME_FOREST: TwBiome = 2;
/// Biome: temperate, low and very wet.
pub const TW_BIOME_SWAMP: TwBiome = 3;
/// Biome: warm and dry, or hot.
pub const TW_BIOME_DESERT: TwBiome = 4;
/// Biome: the hottest regions.
pub const TW_BIOME_VOLCANO: TwBiome = 5;

/// One property of each tile of a world, as a byte.
pub type TwWorldLayer = u32;

/// Layer: the TW_BIOME_ value on land, and 6 for sea, 7 for river and 8 for stair.
pub const TW_LAYER_TERRAIN: TwWorldLayer = 0;
/// Layer: the TW_SURFACE_ value.
pub const TW_LAYER_SURFACE: TwWorldLayer = 1;
/// Layer: the TW_BIOME_ value.
pub const TW_LAYER_BIOME: TwWorldLayer = 2;
/// Layer: the level plus 1, or 0 for any level below 0.
pub const TW_LAYER_LEVEL: TwWorldLayer = 3;
/// Layer: the cave plane, as 0 for rock and 1 for floor.
pub const TW_LAYER_CAVE: TwWorldLayer = 4;
/// Layer: the cave plane, as 0 for rock or the floor's depth.
pub const TW_LAYER_CAVE_DEPTH: TwWorldLayer = 5;
/// Layer: 128 plus half the height.
pub const TW_LAYER_HEIGHT: TwWorldLayer = 6;
/// Layer: the temperature.
pub const TW_LAYER_TEMPERATURE: TwWorldLayer = 7;
/// Layer: the moisture.
pub const TW_LAYER_MOISTURE: TwWorldLayer = 8;

/// The part of a world that an edit changes.
pub type TwWorldPlane = u32;

/// Plane: all of a tile but its `cave_depth`.
pub const TW_PLANE_SURFACE: TwWorldPlane = 0;
/// Plane: a tile's `cave_depth`.
pub const TW_PLANE_CAVE: TwWorldPlane = 1;
/// Plane: add a cave's id to this for its dungeon.
pub const TW_PLANE_DUNGEON: TwWorldPlane = 2;

/// The properties of a world.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwWorldInfo {
    /// The period from west to east, in tiles.
    pub width: u32,
    /// The period from the pole at y = 0, over the equator and back, in tiles.
    pub height: u32,
    /// Where a player begins: on dry land in the temperate belt.
    pub start: TwPoint,
}

/// One position in a world, on the surface and in the cave plane.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
pub struct TwTile {
    /// The height of the ground, or of the bed under water.
    pub height: i16,
    /// floor((height - 3) / 14). Sea is below 0, and land is not.
    pub level: i8,
    /// What covers the tile.
    pub surface: TwSurface,
    /// Its biome. Water also has the biome of its climate.
    pub biome: TwBiome,
    /// From 0 (coldest) to 255.
    pub temperature: u8,
    /// From 0 (driest) to 255.
    pub moisture: u8,
    /// The cave plane: 0 is rock, and any other number is floor that many levels down.
    pub cave_depth: u8,
}

/// A chamber of a cave.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwHall {
    /// Its middle.
    pub centre: TwPoint,
    /// Every tile within this many tiles of the centre is floor.
    pub radius: u32,
    /// The depth of the floor at the centre, in levels.
    pub depth: u32,
}

/// A cave. Its positions are not wrapped: they lie together, on or near the rectangle that was
/// asked for.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TwCave {
    /// The seed of its dungeon, for any level recipe.
    pub dungeon_seed: u64,
    /// The entrance to its dungeon: the centre of the deepest hall.
    pub dungeon_entrance: TwPoint,
    /// Unique in the world, and the same in every period of it.
    pub id: u32,
    /// The number of `halls`: always 8.
    pub hall_count: u32,
    /// A square that holds all its floor.
    pub bounds: TwRect,
    /// The stairs on the surface, from the top step down. The cave's floor lies under all three.
    pub stairs: [TwPoint; 3],
    /// Two halls on each of four branches.
    pub halls: [TwHall; 8],
}

impl From<Cave> for TwCave {
    fn from(cave: Cave) -> Self {
        Self {
            dungeon_seed: cave.dungeon_seed,
            dungeon_entrance: cave.dungeon_entrance.into(),
            id: cave.id,
            hall_count: cave.halls.len() as u32,
            bounds: cave.bounds.into(),
            stairs: cave.stairs.map(TwPoint::from),
            halls: cave.halls.map(|Hall { centre, radius, depth }| TwHall {
                centre: centre.into(),
                radius,
                depth: depth.into(),
            }),
        }
    }
}
