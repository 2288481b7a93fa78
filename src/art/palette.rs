//! The materials that the art comes in.

use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::texture::{self, Texture};
use super::{Rgba, rgb};
use crate::base::error::{Result, error};

/// A material: its colours, its texture, and how it meets its surroundings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Palette {
    /// Cave wall.
    Rock = 0,
    /// Cave floor.
    Earth = 1,
    /// Dungeon wall.
    Brick = 2,
    /// Dungeon floor.
    Flagstone = 3,
    /// Grassland.
    Grass = 4,
    /// Undergrowth and bushes.
    Forest = 5,
    /// Reeds and puddles.
    Swamp = 6,
    /// Desert or beach.
    Sand = 7,
    /// Tundra.
    Snow = 8,
    /// Volcanic ground.
    Ash = 9,
    /// Sea or river.
    Water = 10,
    /// Molten rock.
    Lava = 11,
}

/// How a material stands against its surroundings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Relief {
    /// High and rough, with a face to the south.
    Cliff,
    /// High and square, likewise.
    Masonry,
    /// A thin layer.
    Turf,
    /// Sunken, with a bank to the north.
    Pool,
}

pub(super) struct Material {
    pub relief: Relief,
    pub texture: &'static Texture,
    /// The surface from dark to light. The middle one is most of it.
    pub tones: [Rgba; 5],
    /// Its edge from dark to light: outline, face and highlight.
    pub edge: [Rgba; 6],
    /// For flowers, crystals and the like.
    pub accent: Rgba,
}

impl Palette {
    /// Every palette, in the order of its number.
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    /// The palette with this [`Palette::name`].
    pub fn named(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|palette| palette.name() == name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            error!(Argument, "`palette` is {name:?}, but must be one of {names}")
        })
    }

    /// Whether it is a wall, which needs collision shapes.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Rock | Self::Brick)
    }

    /// Whether it is water or lava.
    pub fn is_liquid(self) -> bool {
        matches!(self, Self::Water | Self::Lava)
    }

    /// A short name, such as `rock`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Its main colour, for a minimap.
    pub fn colour(self) -> Rgba {
        self.material().tones[2]
    }

    /// What it usually lies on.
    pub fn usual_ground(self) -> Self {
        match self {
            Self::Brick => Self::Flagstone,
            Self::Earth | Self::Forest | Self::Swamp | Self::Sand | Self::Snow => Self::Grass,
            Self::Water => Self::Sand,
            Self::Lava => Self::Ash,
            Self::Rock | Self::Flagstone | Self::Grass | Self::Ash => Self::Earth,
        }
    }

    pub(super) fn material(self) -> Material {
        use Relief::*;
        #[rustfmt::skip]
        let (relief, texture, tones, edge, accent) = match self {
            Self::Rock => (Cliff, &texture::BEDROCK,
                [0x1f1d2e, 0x29283b, 0x2e2d42, 0x35354c, 0x474a63],
                [0x1a1623, 0x363248, 0x4c4860, 0x625f78, 0x7d819a, 0xaab1c2], 0x62c4c9),
            Self::Earth => (Turf, &texture::GRAVEL,
                [0x7d5f48, 0x9f7d5a, 0xa88661, 0xb18f69, 0xcdb088],
                [0x6b4f3d, 0x7d5f48, 0x8f6f51, 0x9f7d5a, 0xb18f69, 0xbd9c74], 0x7f9a55),
            Self::Brick => (Masonry, &texture::BEDROCK,
                [0x1b1721, 0x231e2a, 0x27212e, 0x2c2634, 0x393142],
                [0x1a131c, 0x452c33, 0x6e4543, 0x8a5a4e, 0x9c8778, 0xcdbba2], 0x4a4054),
            Self::Flagstone => (Turf, &texture::PAVING,
                [0x535868, 0x676d7d, 0x6e7584, 0x757c8b, 0x848c99],
                [0x3a3d4c, 0x474b5a, 0x535868, 0x676d7d, 0x848c99, 0x9aa2ad], 0x66855c),
            Self::Grass => (Turf, &texture::MEADOW,
                [0x43843f, 0x5ea24a, 0x66aa4e, 0x6fb253, 0x92cb66],
                [0x2f5e38, 0x3a733c, 0x43843f, 0x559946, 0x7cbd5a, 0x92cb66], 0xf6e7a1),
            Self::Forest => (Turf, &texture::THICKET,
                [0x1f4a33, 0x336e3f, 0x387643, 0x478a49, 0x69a855],
                [0x1b3d2e, 0x1f4a33, 0x285a38, 0x336e3f, 0x3f8046, 0x4d924b], 0xd8605a),
            Self::Swamp => (Turf, &texture::MARSH,
                [0x34503f, 0x536b42, 0x597245, 0x617a49, 0x869a58],
                [0x2c4036, 0x34503f, 0x425a3e, 0x536b42, 0x617a49, 0x6f8750], 0x4d8079),
            Self::Sand => (Turf, &texture::DRIFTS,
                [0xc6a56c, 0xdec486, 0xe4cb8e, 0xe9d297, 0xf5e6b6],
                [0xa58456, 0xb8965f, 0xc6a56c, 0xd6ba7c, 0xecd7a0, 0xf5e6b6], 0xb5805e),
            Self::Snow => (Turf, &texture::DRIFTS,
                [0xbccde2, 0xdfe9f3, 0xe7eff7, 0xedf4fa, 0xffffff],
                [0x7f94b5, 0x9db2cf, 0xbccde2, 0xd2dfee, 0xf5f9fd, 0xffffff], 0x8792a8),
            Self::Ash => (Turf, &texture::GRAVEL,
                [0x2f282f, 0x463c42, 0x4c4247, 0x53484c, 0x6f6263],
                [0x241e26, 0x2f282f, 0x3a3138, 0x463c42, 0x5b4f52, 0x6f6263], 0xe0662e),
            Self::Water => (Pool, &texture::WAVES,
                [0x2f68a8, 0x3778b8, 0x397cbc, 0x3d82c1, 0x7fbde3],
                [0x6b553f, 0x96764f, 0x2f68a8, 0x4b96cd, 0x6db7de, 0xdcf2f7], 0xdcf2f7),
            Self::Lava => (Pool, &texture::WAVES,
                [0xa82c1e, 0xd4491f, 0xdd5420, 0xe66324, 0xfba63a],
                [0x221a20, 0x3a2628, 0xa82c1e, 0xee7a28, 0xfba63a, 0xffdd72], 0xffdd72),
        };
        Material {
            relief,
            texture,
            tones: tones.map(rgb),
            edge: edge.map(rgb),
            accent: rgb(accent),
        }
    }
}
