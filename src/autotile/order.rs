//! The layouts that tile sheets commonly have.

use strum::{EnumCount, IntoStaticStr, VariantArray};

use super::Scheme;
use super::bit::*;
use crate::base::error::{Result, error};

/// Which mask each slot of a tile sheet shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Order {
    /// Godot's 12 x 4 blob template.
    Godot = 0,
    /// GameMaker's 47-tile template.
    #[strum(serialize = "gamemaker47")]
    GameMaker47 = 1,
    /// GameMaker's 16-tile corner template.
    #[strum(serialize = "gamemaker16")]
    GameMaker16 = 2,
    /// The Tuts+ blob order.
    #[strum(serialize = "tutsplus")]
    TutsPlus = 3,
    /// The 4 x 4 dual grid.
    DualGrid = 4,
    /// 16 edge tiles, numbered N 1, E 2, S 4, W 8.
    Edges = 5,
    /// 16 edge tiles, numbered N 1, W 2, E 4, S 8.
    #[strum(serialize = "tutsplus_edges")]
    TutsPlusEdges = 6,
}

/// Marks an unused slot. A corner without its sides is no blob mask.
const GAP: u8 = NE;

#[rustfmt::skip]
const GODOT: [u8; 48] = [
    16, 20, 84, 80, 213,  92, 116,  87, 28, 125, 124, 112,
    17, 21, 85, 81,  29, 127, 253, 113, 31, 119, GAP, 245,
     1,  5, 69, 65,  23, 223, 247, 209, 95, 255, 221, 241,
     0,  4, 68, 64, 117,  71, 197,  93,  7, 199, 215, 193,
];

#[rustfmt::skip]
const GAMEMAKER: [u8; 47] = [
    255, 127, 253, 125, 247, 119, 245, 117,
    223,  95, 221,  93, 215,  87, 213,  85,
     31,  29,  23,  21, 124, 116,  92,  84,
    241, 209, 113,  81, 199,  71, 197,  69,
     17,  68,  28,  20, 112,  80, 193,  65,
      7,   5,  16,   4,   1,  64,   0,
];

const DUAL_GRID: [u8; 16] = [4, 10, 13, 12, 9, 14, 15, 7, 2, 3, 11, 5, 0, 8, 6, 1];

/// The mask for a number whose bits, lowest first, stand for `weights`.
fn number_to_mask(number: u8, weights: &[u8]) -> u8 {
    (0..).zip(weights).map(|(bit_index, weight)| (number >> bit_index & 1) * weight).sum()
}

impl Order {
    /// Every order, in the order of its number.
    pub const ALL: [Self; Self::COUNT] = *Self::VARIANTS.first_chunk().unwrap();

    /// The order with this [`Order::name`].
    pub fn named(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|order| order.name() == name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            error!(Argument, "`order` is {name:?}, but must be one of {names}")
        })
    }

    /// A short name, such as `gamemaker47`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The scheme that it is made for. Corner sheets also suit [`Scheme::Corners`].
    pub fn scheme(self) -> Scheme {
        match self {
            Self::Godot | Self::GameMaker47 | Self::TutsPlus => Scheme::Blob,
            Self::GameMaker16 | Self::DualGrid => Scheme::DualGrid,
            Self::Edges | Self::TutsPlusEdges => Scheme::Edges,
        }
    }

    /// The tiles in one row of the template.
    pub fn columns(self) -> u32 {
        match self {
            Self::Godot => 12,
            Self::GameMaker47 | Self::GameMaker16 | Self::TutsPlus => 8,
            Self::DualGrid | Self::Edges | Self::TutsPlusEdges => 4,
        }
    }

    /// The usual tile index of slot 0. It is 1 in GameMaker, where tile 0 is always empty.
    pub fn first_tile(self) -> u16 {
        matches!(self, Self::GameMaker47 | Self::GameMaker16).into()
    }

    /// The mask of each slot, row by row, or `None` for a slot that is not used.
    pub fn slots(self) -> Vec<Option<u8>> {
        let blob = |masks: &[u8]| masks.iter().map(|&mask| (mask != GAP).then_some(mask)).collect();
        let counted = |weights| (0..16).map(move |number| Some(number_to_mask(number, weights)));
        match self {
            Self::Godot => blob(&GODOT),
            Self::GameMaker47 => blob(&GAMEMAKER),
            Self::GameMaker16 => counted(&[NW, NE, SW, SE]).rev().collect(),
            Self::TutsPlus => {
                // Masks rise by their value in reading order, but the lone tile comes last.
                let rising = (1..=u8::MAX)
                    .map(|number| number_to_mask(number, &[NW, N, NE, W, E, SW, S, SE]));
                let masks = rising.filter(|&mask| Scheme::Blob.has(mask));
                [None].into_iter().chain(masks.chain([0]).map(Some)).collect()
            }
            Self::DualGrid => {
                DUAL_GRID.map(|number| Some(number_to_mask(number, &[NW, NE, SW, SE]))).into()
            }
            Self::Edges => counted(&[N, E, S, W]).collect(),
            Self::TutsPlusEdges => counted(&[N, W, E, S]).collect(),
        }
    }
}
