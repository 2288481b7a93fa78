//! Which sheets of starter art draw a level, or a layer of a world.

use strum::{EnumCount, VariantArray};

use super::Palette;
use crate::autotile::{FLOOR, WALL};

/// A set of sheets that draws one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Theme {
    /// A level: rock on earth.
    Cave = 0,
    /// A level: brick on flagstone.
    Dungeon = 1,
    /// A level: forest on grass.
    Forest = 2,
    /// A level: water on sand.
    Islands = 3,
    /// A level: lava on ash.
    Volcano = 4,
    /// A world's biome layer.
    WorldBiomes = 5,
    /// A world's surface layer, to lie over its biomes: water and stairs.
    WorldSurfaces = 6,
    /// A world's cave layer.
    WorldCaves = 7,
}

/// One sheet of a [`Theme`], and the terrains that it draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThemeSheet {
    /// The terrain id that `palette` draws.
    pub terrain: u8,
    /// The terrain's material.
    pub palette: Palette,
    /// The material under it, or `None` for transparency.
    pub ground: Option<Palette>,
    /// The terrain id that this sheet's plain ground draws, unless another sheet draws that.
    pub ground_terrain: Option<u8>,
    /// A terrain against which `terrain` draws no transition tiles.
    pub joined_terrain: Option<u8>,
}

impl Theme {
    /// Every theme, in the order of its number.
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    /// Its sheets. The terrain ids of a world's themes are the bytes of that layer.
    pub fn list_sheets(self) -> Vec<ThemeSheet> {
        use Palette::*;
        let sheet = |terrain, palette, ground, ground_terrain, joined_terrain| ThemeSheet {
            terrain,
            palette,
            ground,
            ground_terrain,
            joined_terrain,
        };
        let level = |wall, floor| vec![sheet(WALL, wall, Some(floor), Some(FLOOR), None)];
        // `art` is a lower layer than `world`, so a test checks these against that module's enums.
        let [tundra, grassland, forest, swamp, desert, volcano] = [0, 1, 2, 3, 4, 5];
        let ([sea, river, stair], [rock, cave_floor]) = ([1, 2, 3], [0, 1]);
        match self {
            Self::Cave => level(Rock, Earth),
            Self::Dungeon => level(Brick, Flagstone),
            Self::Forest => level(Forest, Grass),
            Self::Islands => level(Water, Sand),
            Self::Volcano => level(Lava, Ash),
            Self::WorldBiomes => vec![
                sheet(tundra, Snow, Some(Grass), Some(grassland), None),
                sheet(forest, Forest, Some(Grass), None, None),
                sheet(swamp, Swamp, Some(Grass), None, None),
                sheet(desert, Sand, Some(Grass), None, Some(volcano)),
                sheet(volcano, Ash, Some(Sand), None, None),
            ],
            Self::WorldSurfaces => vec![
                sheet(sea, Water, None, None, Some(river)),
                sheet(river, Water, None, None, Some(sea)),
                sheet(stair, Flagstone, None, None, None),
            ],
            Self::WorldCaves => vec![sheet(rock, Rock, Some(Earth), Some(cave_floor), None)],
        }
    }
}
