//! The fields of a tile, and the layers that they are read as.

use bytemuck::{Pod, Zeroable};

use crate::base::error::{Result, ensure};

use crate::base::output::Output;

/// The lowest height of land. Level 0 begins here.
pub const SEA_LEVEL: i16 = 3;
/// The height units in one level.
pub const LEVEL_HEIGHT: i16 = 14;

/// One position, on the surface and in the cave plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Tile {
    /// The height of the ground, or of the bed under water.
    pub height: i16,
    /// floor((height - 3) / 14). Sea is below 0, and land is not.
    pub level: i8,
    /// A [`Surface`] number.
    pub surface: u8,
    /// A [`Biome`] number. Water has the biome of its climate too.
    pub biome: u8,
    /// 0 to 255 stands for 0 to 1.
    pub temperature: u8,
    /// 0 to 255 stands for 0 to 1.
    pub moisture: u8,
    /// The cave plane: 0 is rock, and any other number is floor that many levels down.
    pub cave_depth: u8,
}

impl Tile {
    /// Whether it is sea or river.
    pub fn is_water(self) -> bool {
        self.surface == Surface::Sea as u8 || self.surface == Surface::River as u8
    }

    /// Refuses a `surface`, `biome` or `height` that is out of range.
    pub(super) fn check_fields(self) -> Result<()> {
        for (name, value, count) in
            [("surface", self.surface, Surface::ALL.len()), ("biome", self.biome, Biome::ALL.len())]
        {
            let last = count - 1;
            ensure!(
                usize::from(value) < count,
                Argument,
                "`{name}` is {value}, but must be from 0 to {last}"
            );
        }
        let height = self.height;
        let (lowest, highest) =
            (SEA_LEVEL - 128 * LEVEL_HEIGHT, SEA_LEVEL + 128 * LEVEL_HEIGHT - 1);
        ensure!(
            (lowest..=highest).contains(&height),
            Argument,
            "`height` is {height}, but must be from {lowest} to {highest}"
        );
        Ok(())
    }

    /// Changes the height, and the level with it.
    #[inline]
    pub(super) fn set_height(&mut self, height: i16) {
        self.height = height;
        self.level = (height - SEA_LEVEL).div_euclid(LEVEL_HEIGHT) as i8;
    }
}

/// Declares an enum whose options are numbered from 0 and have names.
macro_rules! named {
    ($(#[$help:meta])* $kind:ident { $($(#[$about:meta])* $option:ident $name:literal,)+ }) => {
        $(#[$help])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum $kind {
            $($(#[$about])* $option,)+
        }

        impl $kind {
            /// Every option, in the order of their numbers.
            pub const ALL: [Self; [$($name),+].len()] = [$(Self::$option),+];

            /// The option's name, in lower case.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$option => $name,)+
                }
            }
        }
    };
}

named! {
    /// What covers a tile.
    Surface {
        /// Dry ground.
        Land "land",
        /// Water below level 0.
        Sea "sea",
        /// Running water, joined to the sea.
        River "river",
        /// One of the three steps down to a cave.
        Stair "stair",
    }
}

named! {
    /// What grows on a tile.
    Biome {
        /// Cold.
        Tundra "tundra",
        /// Temperate and dry.
        Grassland "grassland",
        /// Temperate or warm, and wet.
        Forest "forest",
        /// Temperate, low and very wet.
        Swamp "swamp",
        /// Warm and dry, or hot.
        Desert "desert",
        /// The hottest regions.
        Volcano "volcano",
    }
}

named! {
    /// One byte of each tile, to read, draw or autotile.
    Layer {
        /// The [`Biome`] number on land, and 6 for sea, 7 for river and 8 for stair.
        Terrain "terrain",
        /// The [`Surface`] number.
        Surface "surface",
        /// The [`Biome`] number.
        Biome "biome",
        /// The level plus 1, or 0 for any level below 0.
        Level "level",
        /// The cave plane: 0 for rock and 1 for floor.
        Cave "cave",
        /// The cave plane: 0 for rock, or the floor's depth.
        CaveDepth "cave_depth",
        /// 128 plus half the height.
        Height "height",
        /// The temperature.
        Temperature "temperature",
        /// The moisture.
        Moisture "moisture",
    }
}

impl Layer {
    /// This layer's byte of a tile.
    #[inline(always)]
    pub fn of(self, tile: Tile) -> u8 {
        match self {
            Self::Terrain if tile.surface == Surface::Land as u8 => tile.biome,
            Self::Terrain => tile.surface.wrapping_add(Biome::ALL.len() as u8 - 1),
            Self::Surface => tile.surface,
            Self::Biome => tile.biome,
            Self::Level => (i16::from(tile.level) + 1).max(0) as u8,
            Self::Cave => u8::from(tile.cave_depth != 0),
            Self::CaveDepth => tile.cave_depth,
            Self::Height => ((tile.height >> 1) + 128).clamp(0, 255) as u8,
            Self::Temperature => tile.temperature,
            Self::Moisture => tile.moisture,
        }
    }

    /// This layer's byte of each tile.
    pub(super) fn extract(self, tiles: &[Tile], bytes: &mut Output<u8>) {
        bytes.write_iter(tiles.iter().map(|&tile| self.of(tile)));
    }
}
