//! Masks, and the ways in which tiles depend on them.

use strum::{EnumCount, VariantArray};

use bit::*;

/// The bits of a mask, clockwise from north. A set bit means that the terrain goes on that way.
pub mod bit {
    /// North.
    pub const N: u8 = 1;
    /// North-east.
    pub const NE: u8 = 2;
    /// East.
    pub const E: u8 = 4;
    /// South-east.
    pub const SE: u8 = 8;
    /// South.
    pub const S: u8 = 16;
    /// South-west.
    pub const SW: u8 = 32;
    /// West.
    pub const W: u8 = 64;
    /// North-west.
    pub const NW: u8 = 128;
    /// The four sides.
    pub const SIDES: u8 = N | E | S | W;
    /// The four corners.
    pub const CORNERS: u8 = NE | SE | SW | NW;
}

/// Which neighbours decide a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Scheme {
    /// 47 tiles: sides and corners. A corner counts only with both its sides.
    Blob = 0,
    /// 16 tiles: sides only.
    Edges = 1,
    /// 16 tiles, one on each cell: the corners of [`Scheme::Blob`] alone, as in Godot's "Match
    /// Corners". Terrain that is one cell thin has no corners.
    Corners = 2,
    /// 16 tiles, drawn half a tile up and left of the cells. Tile (x, y) lies on the top-left
    /// corner of cell (x, y), and shows the four cells that meet there.
    DualGrid = 3,
}

impl Scheme {
    /// Every scheme, in the order of its number.
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    /// The bits that its masks can have.
    pub const fn bits(self) -> u8 {
        match self {
            Self::Blob => SIDES | CORNERS,
            Self::Edges => SIDES,
            Self::Corners | Self::DualGrid => CORNERS,
        }
    }

    /// Whether a tile can have this mask.
    pub fn has(self, mask: u8) -> bool {
        mask & !self.bits() == 0 && (self != Self::Blob || clear_isolated_corners(mask) == mask)
    }

    /// Every mask that a tile can have, in ascending order.
    pub fn masks(self) -> impl Iterator<Item = u8> + Clone {
        (0..=u8::MAX).filter(move |&mask| self.has(mask))
    }

    pub(super) fn describe(self) -> &'static str {
        match self {
            Self::Blob => "the blob scheme, where a corner needs both its sides",
            Self::Edges => "the edges scheme, whose bits are N 1, E 4, S 16 and W 64",
            Self::Corners | Self::DualGrid => {
                "a corner scheme, whose bits are NE 2, SE 8, SW 32 and NW 128"
            }
        }
    }
}

/// Clears each corner that lacks one of its sides.
pub(super) const fn clear_isolated_corners(mask: u8) -> u8 {
    mask & (SIDES | mask.rotate_left(1) & mask.rotate_right(1))
}

/// The visual difference between two masks. One wrong side is worse than all four corners.
pub(super) fn compute_mask_distance(a: u8, b: u8) -> u32 {
    5 * ((a ^ b) & SIDES).count_ones() + ((a ^ b) & CORNERS).count_ones()
}
