//! The cell grid, stored as two bit planes, and the algorithms on bit planes.

mod bfs;
mod bfs_backtrace;
mod bit_block;
mod bit_plane;
mod byte_conversion;
mod cancellation;
mod connected_components;
mod edge_margin;
mod morphology;
mod transpose;

use std::borrow::Cow;

pub(crate) use bfs::{Bfs, FrontierBlock};
pub(crate) use bfs_backtrace::BfsBacktrace;
pub(crate) use bit_block::BitBlock;
pub(crate) use bit_plane::{BitPlane, set_bits};
pub(crate) use cancellation::CancellationToken;
pub(crate) use connected_components::{ConnectedComponents, RowRun};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::base::error::{Result, ensure, error};
use crate::base::geometry::{Point, Rect};

/// The maximum width and height of a map, in cells.
pub const MAX_SIDE: u32 = 16_384;

/// The state of one cell. Permanent cells count as neighbours, but no automaton changes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Cell {
    /// Walkable.
    Floor = 0,
    /// Solid.
    Wall = 1,
    /// Floor that no automaton changes.
    PermanentFloor = 2,
    /// Wall that no automaton or tunnel changes.
    PermanentWall = 3,
}

impl Cell {
    /// Every state, indexed by its value.
    pub const ALL: [Self; 4] = [Self::Floor, Self::Wall, Self::PermanentFloor, Self::PermanentWall];

    /// Whether the cell is walkable.
    pub fn is_floor(self) -> bool {
        self as u8 & 1 == 0
    }

    /// Whether automata and tunnels leave the cell unchanged.
    pub fn is_permanent(self) -> bool {
        self as u8 & 2 != 0
    }
}

/// What lies outside a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Edge {
    /// Floor.
    Floor = 0,
    /// Wall.
    #[default]
    Wall = 1,
    /// A copy of the nearest cell.
    Nearest = 2,
    /// The opposite side of the map.
    Wrap = 3,
}

impl Edge {
    /// Every mode, indexed by its value.
    pub const ALL: [Self; 4] = [Self::Floor, Self::Wall, Self::Nearest, Self::Wrap];

    /// Maps `coordinate` into an axis of `size` cells. Returns `None` if it is outside and the mode
    /// is constant floor or wall.
    #[inline]
    pub fn resolve(self, coordinate: i32, size: u32) -> Option<u32> {
        match self {
            _ if (coordinate as u32) < size => Some(coordinate as u32),
            Self::Floor | Self::Wall => None,
            Self::Nearest => Some(if coordinate < 0 { 0 } else { size - 1 }),
            Self::Wrap => Some(coordinate.rem_euclid(size as i32) as u32),
        }
    }

    /// [`Edge::resolve`] on both axes of a map.
    #[inline]
    pub(crate) fn resolve_point(self, point: Point, map: Rect) -> Option<Point> {
        Some(Point::new(
            self.resolve(point.x, map.width)? as i32,
            self.resolve(point.y, map.height)? as i32,
        ))
    }

    /// The mode of a generated level: `Wrap` if it wraps, else `Wall`.
    pub(crate) fn for_level(wraps: bool) -> Self {
        if wraps { Self::Wrap } else { Self::Wall }
    }
}

/// Rejects a `width` or `height` outside 1 to [`MAX_SIDE`].
pub(crate) fn check_size(width: u32, height: u32) -> Result<()> {
    for (name, side) in [("width", width), ("height", height)] {
        ensure!(
            (1..=MAX_SIDE).contains(&side),
            Limit,
            "`{name}` is {side}, but must be from 1 to {MAX_SIDE}"
        );
    }
    Ok(())
}

/// A rectangle of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    /// Set where the cell is floor.
    pub(crate) floor: BitPlane,
    /// Set where the cell is not permanent. So the planes' zero padding is permanent wall.
    pub(crate) free: BitPlane,
}

impl Grid {
    /// A grid with every cell in one state.
    pub fn new(width: u32, height: u32, cell: Cell) -> Result<Self> {
        check_size(width, height)?;
        let mut grid =
            Self { floor: BitPlane::new(width, height)?, free: BitPlane::new(width, height)? };
        if cell != Cell::PermanentWall {
            grid.fill(grid.bounds(), cell);
        }
        Ok(grid)
    }

    /// A copy, or an error if memory has run out.
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { floor: self.floor.try_clone()?, free: self.free.try_clone()? })
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.floor.width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.floor.height()
    }

    /// The rectangle that covers the grid.
    pub fn bounds(&self) -> Rect {
        self.floor.bounds()
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        self.width() as usize * self.height() as usize
    }

    /// The number of floor cells, permanent or not.
    pub fn floor_count(&self) -> usize {
        self.floor.count()
    }

    /// The cells that are not permanent wall.
    pub(crate) fn get_usable_mask(&self) -> Result<Cow<'_, BitPlane>> {
        let mut usable = Cow::Borrowed(&self.free);
        if !self.floor.is_subset_of(&self.free) {
            usable = Cow::Owned(self.free.try_clone()?);
            usable.to_mut().combine(&self.floor, |free, floor| free | floor);
        }
        Ok(usable)
    }

    /// The cell at `point`, or `None` outside the grid.
    pub fn get(&self, point: Point) -> Option<Cell> {
        self.bounds().contains(point).then(|| {
            Cell::ALL[usize::from(!self.floor.get(point)) | usize::from(!self.free.get(point)) << 1]
        })
    }

    /// The cell at `point`, or an error outside the grid.
    pub fn cell(&self, point @ Point { x, y }: Point) -> Result<Cell> {
        let (width, height) = (self.width(), self.height());
        self.get(point).ok_or_else(|| {
            error!(Argument, "cell ({x}, {y}) is outside the {width} x {height} map")
        })
    }

    /// Changes one cell, permanent or not.
    pub fn set(&mut self, point: Point, cell: Cell) -> Result<()> {
        self.cell(point)?;
        self.floor.set(point, cell.is_floor());
        self.free.set(point, !cell.is_permanent());
        Ok(())
    }

    /// Changes every cell of `rect` that lies inside the grid.
    pub fn fill(&mut self, rect: Rect, cell: Cell) {
        self.floor.fill(rect, cell.is_floor());
        self.free.fill(rect, !cell.is_permanent());
    }
}
