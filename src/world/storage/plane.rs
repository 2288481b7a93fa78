//! The planes that edits are keyed by.

/// One of the planes that share a world's coordinates, or the dungeon under a cave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Plane {
    /// All of a tile but its `cave_depth`.
    Surface,
    /// A tile's `cave_depth`.
    Cave,
    /// The level under the cave with this id. Its positions are its own, and do not wrap.
    Dungeon(u32),
}

impl Plane {
    /// 0 is the surface, 1 the cave plane, and 2 + n the dungeon of cave n.
    pub fn from_number(number: u32) -> Self {
        match number {
            0 => Self::Surface,
            1 => Self::Cave,
            _ => Self::Dungeon(number - 2),
        }
    }

    pub(crate) fn number(self) -> u32 {
        match self {
            Self::Surface => 0,
            Self::Cave => 1,
            Self::Dungeon(cave) => cave + 2,
        }
    }
}
